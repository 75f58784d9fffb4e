/* Reads the YAML as a stream of events, so that no document is built and no alias expanded. */
#include "files/map_server/settings.h"

#include <errno.h>
#include <string.h>
#include <yaml.h>

#include "files/text.h"

enum { LARGEST_FILE = 1 << 16, DEEPEST_NESTING = 16 };

typedef struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    int depth;
    rp_text text; /* its line is the current event's scalar */
    rp_map_settings *settings;
    size_t free_threshold_line;
} reader;

static rp_status refuse_syntax(reader *in) {
    const yaml_parser_t *parser = &in->parser;
    if (parser->error == YAML_MEMORY_ERROR) return RP_OUT_OF_MEMORY;
    const size_t line = parser->error == YAML_READER_ERROR ? 0 : parser->problem_mark.line + 1;
    return RP_FILE_FAIL(in->text.error, RP_MALFORMED_FILE, line, "this is not YAML: %s",
                        parser->problem);
}

static bool at(const reader *in, yaml_event_type_t type) { return in->event.type == type; }

static rp_status advance(reader *in) {
    yaml_event_delete(&in->event);
    if (!yaml_parser_parse(&in->parser, &in->event)) return refuse_syntax(in);
    const bool scalar = at(in, YAML_SCALAR_EVENT);
    const char *const value = scalar ? (const char *)in->event.data.scalar.value : "";
    in->text.line = (rp_span){value, value + (scalar ? in->event.data.scalar.length : 0)};
    in->text.line_number = in->event.start_mark.line + 1;

    if (at(in, YAML_ALIAS_EVENT))
        return RP_TEXT_MALFORMED(&in->text, "YAML aliases are not read; write the value out");
    in->depth += at(in, YAML_SEQUENCE_START_EVENT) || at(in, YAML_MAPPING_START_EVENT);
    in->depth -= at(in, YAML_SEQUENCE_END_EVENT) || at(in, YAML_MAPPING_END_EVENT);
    if (in->depth <= DEEPEST_NESTING) return RP_OK;
    return RP_TEXT_REFUSE(&in->text, RP_TOO_LARGE, "the YAML is nested more than %d deep",
                          DEEPEST_NESTING);
}

/* Moves to the last event of a key or value of the outermost mapping. */
static rp_status skip_node(reader *in) {
    while (in->depth > 1) RP_TRY(advance(in));
    return RP_OK;
}

static bool is_any(rp_span word, const char *const *keywords) {
    while (*keywords && !rp_span_is(word, *keywords)) keywords++;
    return *keywords != nullptr;
}

static rp_status read_number(reader *in, const char *what, double *value) {
    RP_TRY(rp_text_decimal(&in->text, what, value, nullptr));
    return rp_text_end_of_line(&in->text);
}

static rp_status read_image(reader *in) {
    const size_t size = rp_span_size(in->text.line);
    if (size == 0) return rp_text_expected(&in->text, "the image's name", in->text.line);
    if (size >= sizeof in->settings->image)
        return RP_TEXT_MALFORMED(&in->text, "the image's name is too long");
    memcpy(in->settings->image, in->text.line.begin, size);
    return RP_OK;
}

static rp_status read_resolution(reader *in) {
    RP_TRY(read_number(in, "the resolution", &in->settings->resolution));
    if (in->settings->resolution > 0) return RP_OK;
    return RP_TEXT_MALFORMED(&in->text, "the resolution must be above zero");
}

static rp_status read_origin(reader *in) {
    static const char *const no_yaw[] = {"nan", "-nan", ".nan", nullptr};
    static const char *const names[] = {"the origin's x", "the origin's y", "the origin's yaw"};
    double values[RP_COUNT_OF(names)] = {};
    size_t count = 0;
    if (at(in, YAML_SEQUENCE_START_EVENT)) {
        RP_TRY(advance(in));
        for (; count < RP_COUNT_OF(names) && at(in, YAML_SCALAR_EVENT); count++) {
            if (count < 2 || !is_any(in->text.line, no_yaw))
                RP_TRY(read_number(in, names[count], &values[count]));
            RP_TRY(advance(in));
        }
    }
    in->settings->origin = (rp_pose){values[0], values[1], values[2]};
    if (count == RP_COUNT_OF(names) && at(in, YAML_SEQUENCE_END_EVENT)) return RP_OK;
    return RP_TEXT_MALFORMED(&in->text, "the origin must be three numbers, as in [-1.5, 2.0, 0]");
}

static rp_status read_negate(reader *in) {
    static const char *const yes[] = {"true", "yes", "on", "y", nullptr};
    static const char *const no[] = {"false", "no", "off", "n", nullptr};
    double number = is_any(in->text.line, yes);
    if (number == 0 && !is_any(in->text.line, no)) RP_TRY(read_number(in, "negate", &number));
    in->settings->negate = number != 0;
    return RP_OK;
}

/* Past 1, a free threshold would make every wall free, and an occupied one every wall unknown. */
static rp_status read_threshold(reader *in, const char *key, double *value) {
    RP_TRY(read_number(in, key, value));
    if (*value >= 0 && *value <= 1) return RP_OK;
    return RP_TEXT_MALFORMED(&in->text, "%s must be from 0 to 1", key);
}

static rp_status read_occupied_threshold(reader *in) {
    return read_threshold(in, "occupied_thresh", &in->settings->occupied_threshold);
}

static rp_status read_free_threshold(reader *in) {
    in->free_threshold_line = in->text.line_number;
    return read_threshold(in, "free_thresh", &in->settings->free_threshold);
}

static rp_status check_threshold_order(const reader *in) {
    const rp_map_settings *const settings = in->settings;
    if (settings->mode == RP_MODE_RAW) return RP_OK; /* it uses neither */
    if (settings->free_threshold <= settings->occupied_threshold) return RP_OK;
    return RP_FILE_FAIL(in->text.error, RP_MALFORMED_FILE, in->free_threshold_line,
                        "free_thresh is above occupied_thresh, so walls could be read as free");
}

static rp_status read_mode(reader *in) {
    static const char *const names[] = {
        [RP_MODE_TRINARY] = "trinary", [RP_MODE_SCALE] = "scale", [RP_MODE_RAW] = "raw"};
    for (size_t mode = 0; mode < RP_COUNT_OF(names); mode++) {
        in->settings->mode = (rp_map_mode)mode;
        if (rp_span_is(in->text.line, names[mode])) return RP_OK;
    }
    return rp_text_expected(&in->text, "the mode trinary, scale or raw", in->text.line);
}

static const struct {
    const char *name;
    rp_status (*read)(reader *in);
    bool required;
} keys[] = {
    {"image", read_image, true},
    {"resolution", read_resolution, true},
    {"origin", read_origin, true},
    {"negate", read_negate, true},
    {"occupied_thresh", read_occupied_threshold, true},
    {"free_thresh", read_free_threshold, true},
    {"mode", read_mode, false},
};

static rp_status read_entry(reader *in, bool *seen) {
    size_t key = 0;
    while (key < RP_COUNT_OF(keys) && !rp_span_is(in->text.line, keys[key].name)) key++;
    RP_TRY(skip_node(in));
    RP_TRY(advance(in));
    if (key == RP_COUNT_OF(keys)) return skip_node(in);
    if (seen[key])
        return RP_TEXT_MALFORMED(&in->text, "the key \"%s\" is given twice", keys[key].name);
    seen[key] = true;
    return keys[key].read(in);
}

static rp_status read_document(reader *in) {
    do RP_TRY(advance(in));
    while (at(in, YAML_STREAM_START_EVENT) || at(in, YAML_DOCUMENT_START_EVENT));
    if (!at(in, YAML_MAPPING_START_EVENT))
        return RP_TEXT_MALFORMED(&in->text, "expected keys, such as \"image: map.pgm\"");

    bool seen[RP_COUNT_OF(keys)] = {false};
    RP_TRY(advance(in));
    while (in->depth > 0) {
        RP_TRY(read_entry(in, seen));
        RP_TRY(advance(in));
    }
    for (size_t key = 0; key < RP_COUNT_OF(keys); key++)
        if (keys[key].required && !seen[key])
            return RP_FILE_FAIL(in->text.error, RP_MALFORMED_FILE, 0, "the key \"%s\" is missing",
                                keys[key].name);
    return check_threshold_order(in);
}

/* Text from a web page may have one where YAML needs a space, and the two look alike. */
static void blame_no_break_space(const unsigned char *bytes, size_t size, rp_file_error *error) {
    static const char mark[] = ":\xc2\xa0";
    size_t line = 1;
    bool in_comment = false;
    for (size_t i = 0; i + strlen(mark) <= size; i++) {
        line += bytes[i] == '\n';
        in_comment = bytes[i] == '#' || (in_comment && bytes[i] != '\n');
        if (in_comment || memcmp(bytes + i, mark, strlen(mark)) != 0) continue;
        (void)RP_FILE_FAIL(error, RP_MALFORMED_FILE, line,
                           "a no-break space follows the colon; type a plain one");
        return;
    }
}

static rp_status parse(const unsigned char *bytes, size_t size, rp_map_settings *settings,
                       rp_file_error *error) {
    if (size > LARGEST_FILE)
        return RP_FILE_FAIL(error, RP_TOO_LARGE, 0, "the YAML file is longer than %d bytes",
                            LARGEST_FILE);
    if (size == 0) return RP_FILE_FAIL(error, RP_MALFORMED_FILE, 0, "the file is empty");
    reader in = {.text = {.error = error}, .settings = settings};
    if (!yaml_parser_initialize(&in.parser)) return RP_OUT_OF_MEMORY;
    yaml_parser_set_input_string(&in.parser, bytes, size);
    const rp_status status = read_document(&in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    if (status == RP_MALFORMED_FILE) blame_no_break_space(bytes, size, error);
    return status;
}

rp_status rp_map_settings_load(const char *path, rp_memory *memory, rp_map_settings *settings,
                               rp_file_error *error) {
    *settings = (rp_map_settings){.mode = RP_MODE_TRINARY};
    unsigned char *const bytes = rp_allocate(memory, LARGEST_FILE + 1, 1);
    if (!bytes) return RP_OUT_OF_MEMORY;
    FILE *const file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, LARGEST_FILE + 1, file) : 0;
    rp_status status = RP_UNREADABLE_FILE;
    if (file && !ferror(file))
        status = parse(bytes, size, settings, error);
    else
        (void)RP_FILE_FAIL(error, status, 0, "%s", strerror(errno));
    if (file) (void)fclose(file); /* it was only read, so nothing can be lost */
    rp_release(memory, bytes, LARGEST_FILE + 1, 1);
    return status;
}
