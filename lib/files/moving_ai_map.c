/* Moving AI .map files: a header of keys and values, the line "map", then a letter for each cell.
 */
#include <replan/files.h>

#include "files/text.h"

#include <inttypes.h>

typedef struct map {
    int64_t width, height;
    RP_ARRAY(uint8_t) weights; /* grows row by row, since the header may lie */
} map;

/* Each is 1 more than the weight, so that 0 is left for letters that mean nothing. */
enum { NOT_TERRAIN = 0, WALL = RP_BLOCKED + 1, GROUND = WALL + 1 };

static const uint8_t terrain_of[UINT8_MAX + 1] = {
    ['.'] = GROUND, ['G'] = GROUND, ['g'] = GROUND, ['S'] = GROUND, ['s'] = GROUND, ['@'] = WALL,
    ['O'] = WALL,   ['o'] = WALL,   ['T'] = WALL,   ['t'] = WALL,   ['W'] = WALL,   ['w'] = WALL,
};

static rp_status read_side(rp_text *text, const char *what, int64_t *side) {
    if (*side != 0) return RP_TEXT_MALFORMED(text, "%s is given twice", what);
    RP_TRY(rp_text_integer(text, what, 1, INT64_MAX, side));
    if (*side <= RP_GRID_MAX_SIDE) return RP_OK;
    return RP_TEXT_REFUSE(text, RP_TOO_LARGE, "%s is past the limit of %d cells", what,
                          RP_GRID_MAX_SIDE);
}

static rp_status read_setting(rp_text *text, rp_span key, map *read) {
    if (rp_span_is(key, "width")) return read_side(text, "the width", &read->width);
    if (rp_span_is(key, "height")) return read_side(text, "the height", &read->height);
    if (!rp_span_is(key, "type"))
        return rp_text_expected(text, "\"type\", \"height\", \"width\" or \"map\"", key);
    const rp_span type = rp_text_word(text);
    return rp_span_is(type, "octile") ? RP_OK : rp_text_expected(text, "\"octile\"", type);
}

static rp_status read_header(rp_text *text, map *read) {
    for (;;) {
        rp_text_next_line(text);
        const rp_span key = rp_text_word(text);
        if (rp_span_is(key, "map")) break;
        RP_TRY(read_setting(text, key, read));
        RP_TRY(rp_text_end_of_line(text));
    }
    if (read->width == 0 || read->height == 0)
        return RP_TEXT_MALFORMED(text, "the header gives no %s", read->width ? "height" : "width");
    if (read->width * read->height > RP_GRID_MAX_CELLS)
        return RP_TEXT_REFUSE(text, RP_TOO_LARGE,
                              "%" PRId64 "x%" PRId64 " is past the limit of %d cells", read->width,
                              read->height, RP_GRID_MAX_CELLS);
    return rp_text_end_of_line(text);
}

static rp_status refuse_letter(rp_text *text, size_t x) {
    char what[64];
    (void)snprintf(what, sizeof what, "one of . G S @ O T W in column %zu", x + 1);
    return rp_text_expected(text, what, (rp_span){text->line.begin + x, text->line.begin + x + 1});
}

static rp_status read_row(rp_text *text, map *read) {
    const size_t width = (size_t)read->width, size = rp_span_size(text->line);
    if (size != width)
        return RP_TEXT_MALFORMED(text, "the row has %zu cells, but the width is %zu", size, width);
    if (!RP_ARRAY_RESERVE(&text->memory, read->weights, read->weights.count + width))
        return RP_OUT_OF_MEMORY;

    const unsigned char *const letters = (const unsigned char *)text->line.begin;
    uint8_t *const row = read->weights.items + read->weights.count;
    for (size_t x = 0; x < width; x++) {
        const uint8_t terrain = terrain_of[letters[x]];
        if (terrain == NOT_TERRAIN) return refuse_letter(text, x);
        row[x] = (uint8_t)(terrain - 1);
    }
    read->weights.count += width;
    return RP_OK;
}

static rp_status read_map(rp_text *text, map *read) {
    RP_TRY(read_header(text, read));
    for (int64_t y = 0; y < read->height; y++) {
        if (!rp_text_next_line(text))
            return RP_TEXT_MALFORMED(text, "the file ends after %" PRId64 " of %" PRId64 " rows", y,
                                     read->height);
        RP_TRY(read_row(text, read));
    }
    if (!rp_text_next_line(text)) return text->failure;
    return RP_TEXT_MALFORMED(text, "there are more rows than the height, %" PRId64, read->height);
}

static rp_status read_grid(rp_text_source source, const rp_grid_def *settings, rp_grid **grid,
                           rp_file_error *error) {
    rp_grid_def def = settings ? *settings : rp_grid_defaults();
    rp_text text;
    map read = {};
    if (grid) *grid = nullptr;
    rp_status status = rp_text_open(&text, source, def.allocator, error);
    if (status == RP_OK) status = grid ? read_map(&text, &read) : RP_INVALID_ARGUMENT;
    if (status == RP_OK) {
        def.width = (int32_t)read.width;
        def.height = (int32_t)read.height;
        def.weights = read.weights.items;
        status = rp_grid_create(&def, grid);
    }
    RP_ARRAY_RELEASE(&text.memory, read.weights);
    return rp_text_close(&text, status);
}

rp_status rp_grid_load(const char *path, const rp_grid_def *def, rp_grid **grid,
                       rp_file_error *error) {
    return read_grid(rp_text_file(path), def, grid, error);
}

rp_status rp_grid_parse(const char *bytes, size_t size, const rp_grid_def *def, rp_grid **grid,
                        rp_file_error *error) {
    return read_grid(rp_text_bytes(bytes, size), def, grid, error);
}
