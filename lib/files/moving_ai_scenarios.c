/* Moving AI .scen files: a version, then on each line a bucket, a map's name, its width and height,
 * a start, a goal and a length. */
#include <replan/files.h>

#include "files/text.h"

#include <string.h>

enum { NUMBERS_AFTER_NAME = 7 };

/* No published file has fewer than two decimals, but many leave off final zeros. */
static const double coarsest_precision = 0.01;
/* The library's diagonal differs from sqrt 2 by a little less than this share. */
static const double cost_rounding = 2e-6;

typedef struct list {
    rp_scenarios view; /* first, so that a pointer to it is a pointer to the whole */
    rp_memory memory;
    RP_ARRAY(rp_scenario) scenarios;
    RP_ARRAY(char) names; /* one terminated name for each scenario, in order */
} list;

/* A name may hold spaces, so it is whatever comes before the line's last numbers. */
static rp_span take_name(rp_text *text) {
    rp_span name = text->line;
    for (int i = 0; i < NUMBERS_AFTER_NAME; i++) {
        name = rp_span_trim(name);
        while (name.begin < name.end && !rp_is_space(name.end[-1])) name.end--;
    }
    text->line.begin = name.end;
    return rp_span_trim(name);
}

static rp_status read_name(rp_text *text, list *read) {
    const rp_span name = take_name(text);
    const size_t size = rp_span_size(name);
    if (size == 0 || memchr(name.begin, '\0', size))
        return RP_TEXT_MALFORMED(text, "expected 9 fields: bucket, map, width, height, start x and "
                                       "y, goal x and y, and length");
    for (const char *letter = name.begin; letter < name.end; letter++)
        if (!RP_ARRAY_PUSH(&read->memory, read->names, *letter)) return RP_OUT_OF_MEMORY;
    return RP_ARRAY_PUSH(&read->memory, read->names, '\0') ? RP_OK : RP_OUT_OF_MEMORY;
}

static rp_status read_int32(rp_text *text, const char *what, int32_t low, int32_t high,
                            int32_t *value) {
    int64_t wide = 0;
    RP_TRY(rp_text_integer(text, what, low, high, &wide));
    *value = (int32_t)wide;
    return RP_OK;
}

static rp_status read_scenario(rp_text *text, list *read) {
    rp_scenario it = {.line = text->line_number};
    int32_t bucket = 0;
    double precision = 0;
    RP_TRY(read_int32(text, "the bucket", 0, INT32_MAX, &bucket));
    RP_TRY(read_name(text, read));
    RP_TRY(read_int32(text, "the width", 1, RP_GRID_MAX_SIDE, &it.width));
    RP_TRY(read_int32(text, "the height", 1, RP_GRID_MAX_SIDE, &it.height));
    RP_TRY(read_int32(text, "the start's x", 0, it.width - 1, &it.start.x));
    RP_TRY(read_int32(text, "the start's y", 0, it.height - 1, &it.start.y));
    RP_TRY(read_int32(text, "the goal's x", 0, it.width - 1, &it.goal.x));
    RP_TRY(read_int32(text, "the goal's y", 0, it.height - 1, &it.goal.y));
    RP_TRY(rp_text_decimal(text, "the length", &it.length, &precision));
    if (it.length < 0) return RP_TEXT_MALFORMED(text, "the length is negative");
    it.tolerance = RP_MIN(precision, coarsest_precision) / 2 + cost_rounding * it.length;
    return RP_ARRAY_PUSH(&read->memory, read->scenarios, it) ? RP_OK : RP_OUT_OF_MEMORY;
}

static rp_status read_version(rp_text *text) {
    rp_text_next_line(text);
    const rp_span key = rp_text_word(text);
    if (!rp_span_is(key, "version")) return rp_text_expected(text, "\"version 1\"", key);
    double version = 0;
    RP_TRY(rp_text_decimal(text, "the version", &version, nullptr));
    if (version != 1) return RP_TEXT_MALFORMED(text, "only version 1 is known");
    return rp_text_end_of_line(text);
}

static rp_status fill(rp_text *text, list *read) {
    RP_TRY(read_version(text));
    while (rp_text_next_line(text)) RP_TRY(read_scenario(text, read));

    const char *name = read->names.items;
    for (size_t i = 0; i < read->scenarios.count; i++, name += strlen(name) + 1)
        read->scenarios.items[i].map = name;
    read->view = (rp_scenarios){read->scenarios.items, read->scenarios.count};
    return text->failure;
}

static rp_status read_list(rp_text *text, rp_scenarios **scenarios) {
    list *read = rp_allocate(&text->memory, 1, sizeof *read);
    if (!read) return RP_OUT_OF_MEMORY;
    *read = (list){.memory = text->memory};
    const rp_status status = fill(text, read);
    if (status == RP_OK)
        *scenarios = &read->view;
    else
        rp_scenarios_destroy(&read->view);
    return status;
}

static rp_status read_scenarios(rp_text_source source, const rp_allocator *allocator,
                                rp_scenarios **scenarios, rp_file_error *error) {
    rp_text text;
    if (scenarios) *scenarios = nullptr;
    rp_status status =
        rp_text_open(&text, source, allocator ? *allocator : (rp_allocator){}, error);
    if (status == RP_OK) status = scenarios ? read_list(&text, scenarios) : RP_INVALID_ARGUMENT;
    return rp_text_close(&text, status);
}

rp_status rp_scenarios_load(const char *path, const rp_allocator *allocator,
                            rp_scenarios **scenarios, rp_file_error *error) {
    return read_scenarios(rp_text_file(path), allocator, scenarios, error);
}

rp_status rp_scenarios_parse(const char *bytes, size_t size, const rp_allocator *allocator,
                             rp_scenarios **scenarios, rp_file_error *error) {
    return read_scenarios(rp_text_bytes(bytes, size), allocator, scenarios, error);
}

void rp_scenarios_destroy(rp_scenarios *scenarios) {
    if (!scenarios) return;
    list *whole = (list *)scenarios;
    rp_memory memory = whole->memory;
    RP_ARRAY_RELEASE(&memory, whole->scenarios);
    RP_ARRAY_RELEASE(&memory, whole->names);
    rp_release(&memory, whole, 1, sizeof *whole);
}
