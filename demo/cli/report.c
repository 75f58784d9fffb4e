/* Write errors are not checked here, but once, when the program ends. */
#include "cli/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { KEY_WIDTH = 18, FIRST_COLUMN_WIDTH = 23, COLUMN_WIDTH = 15, PLACES_AT_EACH_END = 3 };

report report_begin(bool json) { return (report){.json = json}; }

void report_end(report *out) {
    if (out->json) printf("}\n");
}

/* The size of the well-formed UTF-8 sequence that `text` begins with, or 0. */
static int character_size(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    const int size = 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    const int low = text[0] == 0xe0 ? 0xa0 : text[0] == 0xf0 ? 0x90 : 0x80;
    const int high = text[0] == 0xed ? 0x9f : text[0] == 0xf4 ? 0x8f : 0xbf;
    if (text[1] < low || text[1] > high) return 0;
    for (int i = 2; i < size; i++)
        if (text[i] >> 6 != 2) return 0;
    return size;
}

static void print_json_string(const char *text) {
    printf("\"");
    while (*text) {
        const unsigned char first = (unsigned char)*text;
        const int size = character_size((const unsigned char *)text);
        if (size == 0 || first < ' ' || first == '"' || first == '\\')
            printf("\\u%04x", size == 0 ? 0xfffdU : first);
        else
            printf("%.*s", size, text);
        text += MAX(size, 1);
    }
    printf("\"");
}

static void print_key(report *out, const char *key) {
    if (out->json)
        printf("%s\"%s\": ", out->needs_comma ? ", " : out->in_table ? "" : "{", key);
    else
        printf("%-*s", KEY_WIDTH, key);
    out->needs_comma = true;
}

static void add_to_row(report *out, const char *key, const char *text) {
    const size_t used = strlen(out->row);
    const int width = used == 0 ? -FIRST_COLUMN_WIDTH : COLUMN_WIDTH;
    if (!out->heading_done) printf("%*s", width, key);
    (void)snprintf(out->row + used, sizeof out->row - used, "%*s", width, text);
}

/* `text` goes into JSON as it is. */
static void report_value(report *out, const char *key, const char *text) {
    if (out->in_table && !out->json) {
        add_to_row(out, key, text);
        return;
    }
    print_key(out, key);
    printf("%s%s", text, out->json ? "" : "\n");
}

void report_text(report *out, const char *key, const char *text) {
    report_value(out, key, out->json ? "" : text);
    if (out->json) print_json_string(text);
}

void report_status(report *out, rp_status status) {
    report_text(out, "status", rp_status_name(status));
}

void report_integer(report *out, const char *key, int64_t value) {
    char text[24];
    (void)snprintf(text, sizeof text, "%" PRId64, value);
    report_value(out, key, text);
}

void report_number(report *out, const char *key, double value, int decimals) {
    char text[48];
    (void)snprintf(text, sizeof text, fabs(value) < 1e20 ? "%.*f" : "%.*e", decimals, value);
    report_value(out, key, isfinite(value) ? text : out->json ? "null" : "-");
}

void report_milliseconds(report *out, const char *key, double seconds) {
    report_number(out, key, 1e3 * seconds, 3);
}

static void print_place(const report *out, notation written, point place) {
    if (written == AS_NODE_IDS)
        printf("%.0f", place.x);
    else if (written == IN_CELLS)
        printf(out->json ? "[%.0f, %.0f]" : "%.0f,%.0f", place.x, place.y);
    else
        printf(out->json ? "[%.15g, %.15g]" : "%.3f,%.3f", place.x, place.y);
}

void report_place(report *out, const char *key, notation written, point place) {
    print_key(out, key);
    print_place(out, written, place);
    if (!out->json) printf("\n");
}

/* Moves on to the next item of a list that is to be printed, and prints what comes before it. Begin
 * with `*index` at SIZE_MAX. False at the list's end. */
static bool next_item(report *out, const char *key, size_t count, size_t *index) {
    if (!out->json && count == 0) return false;
    const bool shorten = !out->json && count > (size_t)4 * PLACES_AT_EACH_END;
    if (++*index == 0) {
        print_key(out, key);
        if (out->json) printf("[");
    }
    if (shorten && *index == PLACES_AT_EACH_END) {
        printf(" ...");
        *index = count - PLACES_AT_EACH_END;
    }
    if (*index < count) {
        if (*index > 0) printf(out->json ? ", " : " ");
        return true;
    }
    if (shorten) printf(" (--json lists all %zu)", count);
    printf(out->json ? "]" : "\n");
    return false;
}

void report_places(report *out, const char *key, notation written, const point *places,
                   size_t count) {
    for (size_t i = SIZE_MAX; next_item(out, key, count, &i);) print_place(out, written, places[i]);
}

void report_poses(report *out, const char *key, const rp_pose *poses, size_t count) {
    for (size_t i = SIZE_MAX; next_item(out, key, count, &i);)
        printf(out->json ? "[%.15g, %.15g, %.15g]" : "%.3f,%.3f,%.3f", poses[i].x, poses[i].y,
               poses[i].yaw);
}

/* These write backwards from `end`, and return where the text then begins. */
static char *digits_before(char *end, uint32_t value) {
    do *--end = (char)('0' + value % 10);
    while (value /= 10);
    return end;
}

static char *comma_before(char *end) {
    *--end = ' ';
    *--end = ',';
    return end;
}

/* A fleet's paths have millions of cells, on which printf() is several times as slow. */
static void print_cell(rp_cell cell, bool is_first) {
    char text[32];
    char *const end = text + sizeof text, *at = end;
    *--at = ']';
    at = comma_before(digits_before(at, (uint32_t)cell.y));
    at = digits_before(at, (uint32_t)cell.x);
    *--at = '[';
    if (!is_first) at = comma_before(at);
    (void)fwrite(at, 1, (size_t)(end - at), stdout);
}

void report_paths(report *out, const char *key, const rp_timed_path *paths, size_t count) {
    for (size_t i = SIZE_MAX; out->json && next_item(out, key, count, &i);) {
        printf("[");
        for (size_t step = 0; step < paths[i].count; step++)
            print_cell(paths[i].cells[step], step == 0);
        printf("]");
    }
}

void report_flags(report *out, const char *key, const bool *flags, size_t count) {
    for (size_t i = SIZE_MAX; next_item(out, key, count, &i);) printf(flags[i] ? "true" : "false");
}

void report_begin_table(report *out, const char *key) {
    if (out->json) report_value(out, key, "[");
    *out = (report){.json = out->json, .in_table = true};
}

void report_begin_row(report *out) {
    if (out->json) printf(out->heading_done ? ", {" : "{");
    out->needs_comma = false;
    out->row[0] = '\0';
}

void report_end_row(report *out) {
    if (out->json)
        printf("}");
    else
        printf("%s%s\n", out->heading_done ? "" : "\n", out->row);
    out->heading_done = true;
}

void report_end_table(report *out) {
    if (out->json) printf("]");
    out->in_table = false;
    out->needs_comma = true;
}
