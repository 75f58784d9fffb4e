/* The map_server reader, on files that it writes to its working folder. */
#include <replan/map_server.h>

#include <png.h>
#include <stdio.h>
#include <string.h>

#include "map_server/bmp_writer.h"
#include "support/ledger.h"
#include "support/testing.h"

#define IMAGE "image: picture\n"
#define FRAME "resolution: 0.05\norigin: [-1.5, 2, 0.25]\n"
#define LEVELS "occupied_thresh: 0.65\nfree_thresh: 0.196\n"
#define USUAL IMAGE FRAME LEVELS "negate: 0\n"
#define BYTES(text) text, sizeof(text) - 1

/* The picture in most tests, from its top row; and the map that it gives, from its bottom row. */
#define GREYS "\x00\xfe\xcd\xfe\xfe\x00"
static const int8_t CELLS[] = {0, 0, 100, 100, 0, -1};

static void save(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static rp_costmap *load(const char *yaml) {
    save("map.yaml", yaml, strlen(yaml));
    rp_costmap *map = nullptr;
    rp_file_error error;
    (void)rp_map_server_load("./map.yaml", nullptr, &map, &error);
    assert_string_equal(error.message, "");
    return map;
}

static void assert_cells(const char *yaml, const int8_t *cells, size_t count) {
    rp_costmap *map = load(yaml);
    assert_int_equal((size_t)map->width * (size_t)map->height, count);
    assert_memory_equal(map->data, cells, count);
    rp_map_server_destroy(map);
}

static size_t assert_refused(const char *yaml, rp_status status, const char *words) {
    save("map.yaml", yaml, strlen(yaml));
    ledger accounts = {};
    const rp_allocator allocator = ledger_allocator(&accounts);
    rp_costmap *map = nullptr;
    rp_file_error error;
    assert_status(rp_map_server_load("map.yaml", &allocator, &map, &error), status);
    if (!strstr(error.message, words)) fail_msg("\"%s\" lacks \"%s\"", error.message, words);
    assert_status(rp_map_server_load("map.yaml", &allocator, &map, nullptr), status);
    assert_null(map);
    assert_int_equal(accounts.held, 0);
    assert_in_range(accounts.peak, 0, 100000);
    return error.line;
}

typedef struct png_form {
    int colour, depth, interlace;
    uint32_t width, height;
    bool
        unfinished; /* the file then ends after `raw_size` bytes of the stream, given as they are */
    size_t raw_size;
} png_form;

/* `samples` has a byte for each sample of up to 8 bits. A palette's last entry is transparent. */
static void save_png(png_form form, const char *samples) {
    FILE *file = fopen("picture", "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, form.width, form.height, form.depth, form.colour, form.interlace,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 1.0);
    if (form.colour == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{0, 0, 0}, {254, 254, 254}, {9, 9, 9}}, 3);
        png_set_tRNS(png, info, (png_byte[]){255, 255, 128}, 3, nullptr);
    }
    png_write_info(png, info);
    if (form.unfinished) {
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)samples, form.raw_size);
    } else {
        png_set_packing(png);
        const size_t stride = (size_t)form.width * png_get_channels(png, info) << form.depth / 16;
        for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
            for (size_t y = 0; y < form.height; y++)
                png_write_row(png, (png_const_bytep)samples + y * stride);
        png_write_end(png, nullptr);
    }
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

static void assert_png(int colour, int depth, const char *samples, const int8_t *cells) {
    for (int interlace = PNG_INTERLACE_NONE; interlace <= PNG_INTERLACE_ADAM7; interlace++) {
        save_png((png_form){colour, depth, interlace, 3, 2, false, 0}, samples);
        assert_cells(USUAL, cells, sizeof CELLS);
    }
}

static void assert_pnm(const char *bytes, size_t size) {
    save("picture", bytes, size);
    assert_cells(USUAL, CELLS, sizeof CELLS);
}

static void save_bmp(bmp_form form, const char *rows, size_t size) {
    const bmp_file file = bmp_file_of(form, rows, size);
    save("picture", file.bytes, file.size);
}

static void every_pgm_and_ppm_form_gives_the_same_map(void **) {
    assert_pnm(BYTES("P5\n# CREATOR: a saver\n3 2\n255\n" GREYS));
    assert_pnm(BYTES("P5\r3 2\r255\r" GREYS));
    assert_pnm(BYTES("P5\r\n3 2\r\n255\r\n" GREYS));
    assert_pnm(BYTES("P5 3 2 65535\n\0\0\xfe\xfe\xcd\xcd\xfe\xfe\xfe\xfe\0\0"));
    assert_pnm(BYTES("P2\r\n3#wide\r\n2\t255\r\n0 254 205 # top\r\n\r\n254 254 0"));
    assert_pnm(BYTES("P2 3 2 10 0 10 5 10 10 0\n"));
    assert_pnm(BYTES("P3 3 2 255 0 0 255  255 255 0  0 255 0  254 254 254  254 254 254  255 0 0"));
    assert_pnm(BYTES("P6 3 2 255\n\0\0\0\xfe\xfe\xfe\xcd\xcd\xcd\xfe\xfe\xfe\xfe\xfe\xfe\0\0\0"));
}

static void every_png_form_gives_the_same_map(void **) {
    assert_png(PNG_COLOR_TYPE_GRAY, 8, GREYS, CELLS);
    assert_png(PNG_COLOR_TYPE_GRAY, 1, "\0\1\1\1\1\0", (const int8_t[]){0, 0, 100, 100, 0, 0});
    assert_png(PNG_COLOR_TYPE_GRAY, 4, "\0\xf\x8\xf\xf\0", CELLS);
    assert_png(PNG_COLOR_TYPE_GRAY, 16, "\0\0\xfe\xfe\xcd\xcd\xfe\xfe\xfe\xfe\0\0", CELLS);
    assert_png(PNG_COLOR_TYPE_GRAY_ALPHA, 8, "\0\xff\xfe\xff\0\xfe\xfe\xff\xfe\xff\0\xff", CELLS);
    assert_png(PNG_COLOR_TYPE_PALETTE, 2, "\0\1\2\1\1\0", CELLS);
    assert_png(PNG_COLOR_TYPE_RGB, 8, "\0\0\xff\xff\xff\0\0\xff\0\xfe\xfe\xfe\xfe\xfe\xfe\xff\0\0",
               CELLS);
    assert_png(PNG_COLOR_TYPE_RGBA, 8,
               "\0\0\0\xff\xfe\xfe\xfe\xff\xfe\xfe\xfe\0\xfe\xfe\xfe\xff\xfe\xfe\xfe\xff\0\0\0\xff",
               CELLS);
}

/* The usual picture's rows in a BMP file, where the bottom one usually comes first. */
#define BOTTOM_8 "\1\1\0\0"
#define TOP_8 "\0\1\2\0"
#define BOTTOM_24 "\xfe\xfe\xfe\xfe\xfe\xfe\0\0\0\0\0\0"
#define TOP_24 "\0\0\0\xfe\xfe\xfe\xcd\xcd\xcd\0\0\0"
#define BOTTOM_32 "\xfe\xfe\xfe\xff\xfe\xfe\xfe\xff\0\0\0\xff"
#define TOP_32 "\0\0\0\xff\xfe\xfe\xfe\xff\0\0\0\xfe" /* the last is a little transparent */

#if READS_BMP
static void assert_bmp(bmp_form form, const char *rows, size_t size) {
    save_bmp(form, rows, size);
    assert_cells(USUAL, CELLS, sizeof CELLS);
}

static void every_bmp_form_gives_the_same_map(void **) {
    const uint32_t headers[] = {BMP_V2, BMP_V3, BMP_V3_RGB, BMP_V3_RGBA, BMP_V4, BMP_V5};
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        const uint32_t header = headers[i];
        save_bmp((bmp_form){header, 1, BMP_PLAIN, 3, 2}, BYTES("\xc0\0\0\0\x60\0\0\0"));
        assert_cells(USUAL, (const int8_t[]){0, 0, 100, 100, 0, 0}, sizeof CELLS);
        assert_bmp((bmp_form){header, 4, BMP_PLAIN, 3, 2}, BYTES("\x11\0\0\0\x01\x20\0\0"));
        assert_bmp((bmp_form){header, 8, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_8 TOP_8));
        assert_bmp((bmp_form){header, 24, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_24 TOP_24));
        if (header == BMP_V2) continue;
        assert_bmp((bmp_form){header, 8, BMP_PLAIN, 3, -2}, BYTES(TOP_8 BOTTOM_8));
        assert_bmp((bmp_form){header, 24, BMP_PLAIN, 3, -2}, BYTES(TOP_24 BOTTOM_24));
        assert_bmp((bmp_form){header, 16, BMP_PLAIN, 3, 2},
                   BYTES("\xff\x7f\xff\x7f\0\0\0\0\0\0\xff\x7f\x10\x42\0\0"));
        if (header < BMP_V3_RGBA) continue;
        assert_bmp((bmp_form){header, 32, BMP_MASKS, 3, 2}, BYTES(BOTTOM_32 TOP_32));
        assert_bmp((bmp_form){header, 32, BMP_MASKS, 3, -2}, BYTES(TOP_32 BOTTOM_32));
    }
    /* Cyan is light enough to be unknown, and yellow to be free, only if blue comes first. */
    assert_bmp((bmp_form){BMP_V3, 24, BMP_PLAIN, 3, 2},
               BYTES(BOTTOM_24 "\xff\0\0\0\xff\xff\xff\xff\0\0\0\0"));
}

static void a_bmps_fourth_byte_may_be_alpha_or_padding(void **) {
#define ZERO_FOURTHS BYTES("\0\0\0\0\xfe\xfe\xfe\0\0\0\0\0\xfe\xfe\xfe\0")
    save_bmp((bmp_form){BMP_V4, 32, BMP_MASKS, 4, 1}, ZERO_FOURTHS);
    assert_cells(USUAL "mode: scale", (const int8_t[]){-1, -1, -1, -1}, 4);
    assert_cells(USUAL "mode: raw", (const int8_t[]){0, -1, 0, -1}, 4);
    save_bmp((bmp_form){BMP_V3, 32, BMP_MASKS, 4, 1}, ZERO_FOURTHS);
    assert_cells(USUAL, (const int8_t[]){100, 0, 100, 0}, 4);
    save_bmp((bmp_form){BMP_V3, 32, BMP_PLAIN, 4, 1}, ZERO_FOURTHS);
    assert_cells(USUAL, (const int8_t[]){100, 0, 100, 0}, 4);
    assert_bmp((bmp_form){BMP_V3, 32, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_32 TOP_32));
}

static void a_bmps_masks_and_offset_are_followed(void **) {
    bmp_file file = bmp_file_of((bmp_form){BMP_V3, 16, BMP_MASKS, 3, 2},
                                BYTES("gap\xff\xff\xff\xff\0\0\0\0\0\0\xff\xff\x10\x84\0\0"));
    bmp_put_at(&file, BMP_RED_AT, 0xf800, 4);
    bmp_put_at(&file, BMP_GREEN_AT, 0x7e0, 4);
    bmp_put_at(&file, BMP_BLUE_AT, 0x1f, 4);
    bmp_put_at(&file, BMP_OFFSET_AT, file.size - 16, 4);
    save("picture", file.bytes, file.size);
    assert_cells(USUAL, CELLS, sizeof CELLS);
}

/* Only the last pixel in the file has any alpha, or none has. */
static void assert_large_bmp(size_t width, size_t height, bool top_down, bool alpha) {
    const size_t count = width * height;
    const bmp_form form = {BMP_V3, 32, BMP_PLAIN, (int32_t)width,
                           top_down ? -(int32_t)height : (int32_t)height};
    const bmp_file head = bmp_file_of(form, "", 0);
    static uint8_t bytes[1 << 19];
    static int8_t cells[1 << 16];
    memcpy(bytes, head.bytes, head.size);
    for (size_t i = 0; i < count; i++) {
        const bool wall = i % 11 == 0, opaque = alpha && i == count - 1;
        memset(bytes + head.size + 4 * i, wall ? 0 : 254, 3);
        bytes[head.size + 4 * i + 3] = opaque ? 255 : 0;
        const size_t row = top_down ? height - 1 - i / width : i / width;
        cells[row * width + i % width] = (int8_t)(alpha && !opaque ? -1 : wall ? 100 : 0);
    }
    save("picture", bytes, head.size + 4 * count);
    assert_cells(USUAL, cells, count);
}

static void a_bmp_of_many_strips_keeps_its_order(void **) {
    for (int choice = 0; choice < 4; choice++) {
        assert_large_bmp(301, 200, choice & 1, choice & 2);
        assert_large_bmp(20000, 3, choice & 1, choice & 2);
        assert_large_bmp(1, 40000, choice & 1, choice & 2);
    }
}

static void assert_changed_bmp_refused(bmp_file file, size_t at, uint32_t value, rp_status status,
                                       const char *words) {
    bmp_put_at(&file, at, value, at == BMP_PLANES_AT || at == BMP_BITS_AT ? 2 : 4);
    save("picture", file.bytes, file.size);
    assert_refused(USUAL, status, words);
}

static void an_index_past_a_bmps_palette_is_refused(void **) {
    for (uint32_t bits = 1; bits <= 8; bits = bits == 1 ? 4 : 2 * bits) {
        const bmp_file file = bmp_file_of((bmp_form){BMP_V3, bits, BMP_PLAIN, 1, 1}, "\xff\0\0", 4);
        assert_changed_bmp_refused(file, BMP_COLOURS_AT, (1U << bits) - 1, RP_MALFORMED_FILE,
                                   "past its palette");
    }
    /* What pads a row is no index. */
    bmp_file file =
        bmp_file_of((bmp_form){BMP_V3, 4, BMP_PLAIN, 3, 2}, BYTES("\x11\x0f\xff\xff\x01\x2f\0\0"));
    bmp_put_at(&file, BMP_COLOURS_AT, 3, 4);
    save("picture", file.bytes, file.size);
    assert_cells(USUAL, CELLS, sizeof CELLS);
}

static void a_bmp_cut_anywhere_is_refused(void **) {
    bmp_file files[] = {
        bmp_file_of((bmp_form){BMP_V2, 1, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_8 TOP_8)),
        bmp_file_of((bmp_form){BMP_V3, 24, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_24 TOP_24)),
        bmp_file_of((bmp_form){BMP_V3, 32, BMP_MASKS, 3, -2}, BYTES(TOP_32 BOTTOM_32)),
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        bmp_put_at(&files[i], BMP_FILE_SIZE_AT, 0, 4); /* or that alone would give it away */
        for (size_t length = 1; length < files[i].size; length++) {
            save("picture", files[i].bytes, length);
            assert_refused(USUAL, RP_MALFORMED_FILE, "is truncated");
        }
    }
}

static void a_fault_in_a_bmps_header_is_named(void **) {
    const bmp_file indexed =
        bmp_file_of((bmp_form){BMP_V3, 8, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_8 TOP_8));
    const bmp_file masked =
        bmp_file_of((bmp_form){BMP_V4, 32, BMP_MASKS, 3, 2}, BYTES(BOTTOM_32 TOP_32));
    const rp_status bad = RP_MALFORMED_FILE;
    const struct {
        const bmp_file *file;
        uint32_t at, value;
        rp_status status;
        const char *words;
    } faults[] = {
        {&indexed, BMP_FILE_SIZE_AT, 5000, bad, "is truncated"},
        {&indexed, BMP_HEADER_AT, 64, RP_UNSUPPORTED, "unknown version"},
        {&indexed, BMP_WIDTH_AT, 0, bad, "no pixels"},
        {&indexed, BMP_WIDTH_AT, UINT32_MAX, bad, "negative width"},
        {&indexed, BMP_WIDTH_AT, 1 << 20, bad, "is truncated"},
        {&indexed, BMP_WIDTH_AT, (1 << 20) + 1, RP_TOO_LARGE, "1048577 x 2"},
        {&indexed, BMP_PLANES_AT, 3, bad, "planes"},
        {&indexed, BMP_BITS_AT, 23, RP_UNSUPPORTED, "bits a pixel"},
        {&indexed, BMP_CODING_AT, BMP_RLE8, RP_UNSUPPORTED, "run-length"},
        {&indexed, BMP_CODING_AT, BMP_RLE4, RP_UNSUPPORTED, "run-length"},
        {&indexed, BMP_CODING_AT, BMP_JPEG, RP_UNSUPPORTED, "inside a BMP"},
        {&indexed, BMP_CODING_AT, BMP_PNG, RP_UNSUPPORTED, "inside a BMP"},
        {&indexed, BMP_CODING_AT, 11, RP_UNSUPPORTED, "unknown compression"},
        {&indexed, BMP_CODING_AT, BMP_MASKS, bad, "not 16 or 32 bits"},
        {&indexed, BMP_COLOURS_AT, 257, bad, "palette larger"},
        {&indexed, BMP_OFFSET_AT, 53, bad, "inside its header"},
        {&indexed, BMP_OFFSET_AT, 1077, bad, "no room for its palette"},
        {&indexed, BMP_OFFSET_AT, UINT32_MAX, bad, "past its end"},
        {&masked, BMP_GREEN_AT, 0, bad, "empty colour mask"},
        {&masked, BMP_ALPHA_AT, 0x1800000, bad, "overlap"},
        {&masked, BMP_BLUE_AT, 0xf7, bad, "gap"},
        {&masked, BMP_RED_AT, 0x3ff00000, RP_UNSUPPORTED, "more than 8 bits"},
        {&masked, BMP_BITS_AT, 16, bad, "outside its pixel"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        assert_changed_bmp_refused(*faults[i].file, faults[i].at, faults[i].value, faults[i].status,
                                   faults[i].words);
    save_bmp((bmp_form){BMP_V3, 1, BMP_PLAIN, 16000, 16000}, BYTES(TOP_8));
    assert_refused(USUAL, RP_TOO_LARGE, "16000 x 16000");
    save_bmp((bmp_form){BMP_V3, 1, BMP_PLAIN, 1, INT32_MIN}, BYTES(TOP_8));
    assert_refused(USUAL, RP_TOO_LARGE, "1 x 2147483648");
}
#else
static void a_build_without_stb_says_so(void **) {
    save_bmp((bmp_form){BMP_V3, 24, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_24 TOP_24));
    assert_refused(USUAL, RP_UNSUPPORTED, "this build lacks stb_image");
}
#endif

static void modes_and_negation_follow_nav2(void **) {
    save_png((png_form){PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, 5, 1, false, 0},
             "\x33\xff\x64\xff\x65\xff\xcc\xff\x0a\x00");
#define EXACT IMAGE FRAME "occupied_thresh: 0.8\nfree_thresh: 0.2\n"
    assert_cells(EXACT "negate: false", (const int8_t[]){100, -1, -1, 0, -1}, 5);
    assert_cells(EXACT "negate: True", (const int8_t[]){0, -1, -1, 100, -1}, 5);
    assert_cells(EXACT "negate: 0\nmode: Scale", (const int8_t[]){100, 68, 67, 0, -1}, 5);
    assert_cells(EXACT "negate: 1\nmode: RAW", (const int8_t[]){51, 100, -1, -1, 10}, 5);
}

/* In exact arithmetic, these greys have occupancies of 0.2, 0.4, 0.6 and 0.8. */
static void greys_on_a_threshold_fall_as_in_nav2s_floats(void **) {
    save("picture", BYTES("P2 4 1 255 204 153 102 51"));
#define BETWEEN(free, occupied) IMAGE FRAME "free_thresh: " #free "\noccupied_thresh: " #occupied
    assert_cells(BETWEEN(0.1, 0.2) "\nnegate: 0", (const int8_t[]){-1, 100, 100, 100}, 4);
    assert_cells(BETWEEN(0.2, 0.4) "\nnegate: 0", (const int8_t[]){0, -1, 100, 100}, 4);
    assert_cells(BETWEEN(0.4, 0.6) "\nnegate: 0", (const int8_t[]){0, 0, 100, 100}, 4);
    assert_cells(BETWEEN(0.6, 0.8) "\nnegate: 0", (const int8_t[]){0, 0, 0, 100}, 4);
    assert_cells(BETWEEN(0.2, 0.4) "\nnegate: 1", (const int8_t[]){100, 100, 100, 0}, 4);
    assert_cells(BETWEEN(0.1, 0.9) "\nnegate: 0\nmode: scale", (const int8_t[]){12, 37, 63, 88}, 4);

    save("picture", BYTES("P2 4 1 255 206 205 90 89"));
    assert_cells(USUAL, (const int8_t[]){0, -1, -1, 100}, 4);
}

static void a_free_threshold_above_the_occupied_one_is_refused(void **) {
    save("picture", BYTES("P2 2 1 255 128 100"));
    const char *const cause = "free_thresh is above occupied_thresh";
    assert_int_equal(assert_refused(BETWEEN(1, 0.65) "\nnegate: 0", RP_MALFORMED_FILE, cause), 4);
    assert_int_equal(assert_refused(IMAGE FRAME "occupied_thresh: 0.196\nfree_thresh: 0.65\n"
                                                "negate: 0\nmode: scale",
                                    RP_MALFORMED_FILE, cause),
                     5);
    assert_cells(BETWEEN(0.5, 0.5) "\nnegate: 0\nmode: scale", (const int8_t[]){0, 100}, 2);
    assert_cells(BETWEEN(1, 0) "\nnegate: 0\nmode: raw", (const int8_t[]){-1, 100}, 2);
}

static void yaml_may_be_written_in_any_style(void **) {
    save("picture", BYTES("P5 3 2 255\n" GREYS));
    rp_costmap *map = load("\xef\xbb\xbf---\r\n# a map\r\nImage:\t'/another/machine/picture'\r\n"
                           "extra: {a: [1, 2], image: no}\r\n\r\nresolution: 5e-2 # metres\r\n"
                           "origin:\r\n- -1.5\r\n- +2.\r\n- -nan\r\nnegate: 0\r\n" LEVELS);
    assert_true(map->resolution == 0.05 && map->format == RP_OCCUPANCY);
    assert_true(map->origin.x == -1.5 && map->origin.y == 2 && map->origin.yaw == 0);
    assert_memory_equal(map->data, CELLS, sizeof CELLS);
    rp_map_server_destroy(map);
    assert_cells("image: C:\\maps\\picture\nnegate: 0\n" FRAME LEVELS, CELLS, sizeof CELLS);
    map = load(USUAL);
    assert_true(map->origin.yaw == 0.25);
    rp_map_server_destroy(map);
}

static void a_fault_in_the_yaml_is_named(void **) {
    const rp_status bad = RP_MALFORMED_FILE;
    assert_refused(IMAGE FRAME LEVELS, bad, "\"negate\" is missing");
    assert_refused(FRAME LEVELS "negate: 0", bad, "\"image\" is missing");
    assert_int_equal(assert_refused(IMAGE "resolution: 0\n", bad, "resolution must be above"), 2);
    assert_refused("resolution: 0,05", bad, "0,05");
    assert_refused("resolution: .nan", bad, "resolution");
    assert_refused("resolution: [1]", bad, "resolution");
    assert_refused("origin: [1, 2]", bad, "three numbers");
    assert_refused("origin: [1,5, 2,5, 0]", bad, "three numbers");
    assert_refused("origin: [nan, 2, 0]", bad, "origin's x");
    assert_refused("free_thresh: 25", bad, "free_thresh must be from 0 to 1");
    assert_refused("mode: binary", bad, "binary");
    assert_int_equal(assert_refused(USUAL IMAGE, bad, "twice"), 7);
    assert_refused("image: 'open", bad, "not YAML");
    assert_refused("", bad, "is empty");
    assert_refused("a map", bad, "expected keys");
#define NO_BREAK "\xc2\xa0"
    assert_int_equal(assert_refused("image:" NO_BREAK "picture\n" FRAME, bad, "no-break space"), 1);
    assert_int_equal(assert_refused(IMAGE "# a\nnegate:" NO_BREAK "0\n" FRAME, bad, "no-break"), 3);
    assert_refused("# note:" NO_BREAK "\nresolution: 0", bad, "resolution must be above");
    assert_refused("image:", bad, "the image's name");
    assert_refused("origin: 0", bad, "three numbers");
    assert_refused("negate: maybe", bad, "negate must be");
    assert_refused("free_thresh: low", bad, "free_thresh must be a number");
    assert_refused("occupied_thresh: -0.1", bad, "from 0 to 1");
    assert_int_equal(assert_refused("image: \xff", bad, "not YAML"), 0);
    const char *const broken[] = {"@", "{@", "origin: [@", "origin: [1, @", "[@]: 1", "a: 1\n@"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++)
        assert_refused(broken[i], bad, "not YAML");
    static char long_name[FILENAME_MAX + 8] = "image: ";
    memset(long_name + 7, 'a', FILENAME_MAX);
    assert_refused(long_name, bad, "too long");
}

static void a_yaml_file_that_cannot_be_read_is_refused(void **) {
    rp_costmap *map;
    rp_file_error error;
    assert_status(rp_map_server_load("absent.yaml", nullptr, &map, &error), RP_UNREADABLE_FILE);
    assert_non_null(strstr(error.message, "No such file"));
    assert_status(rp_map_server_load(".", nullptr, &map, nullptr), RP_UNREADABLE_FILE);
    assert_status(rp_map_server_load(nullptr, nullptr, &map, nullptr), RP_INVALID_ARGUMENT);
    assert_status(rp_map_server_load("map.yaml", nullptr, nullptr, nullptr), RP_INVALID_ARGUMENT);
}

static void a_fault_in_the_image_is_named(void **) {
    assert_refused("image: absent.pgm\nnegate: 0\n" FRAME LEVELS, RP_UNREADABLE_FILE, "absent.pgm");
    assert_refused("image: .\nnegate: 0\n" FRAME LEVELS, RP_UNREADABLE_FILE, "cannot be");
    const struct {
        const char *file;
        rp_status status;
        const char *cause;
    } files[] = {
        {"\xff\xd8\xff\xe0", RP_UNSUPPORTED, "JPEG"},
        {"P4 1 1\n1", RP_UNSUPPORTED, "PBM"},
        {"", RP_MALFORMED_FILE, "is empty"},
        {"P5", RP_MALFORMED_FILE, "truncated"},
        {"P5 3 # and no more", RP_MALFORMED_FILE, "truncated"},
        {"P5 3 2 255\n12345", RP_MALFORMED_FILE, "\"picture\" is truncated"},
        {"P2 3 2 255\n1 2 3 4 5", RP_MALFORMED_FILE, "truncated"},
        {"P2 1 1 9\n10", RP_MALFORMED_FILE, "above its maximum"},
        {"P2 1 1 0\n0", RP_MALFORMED_FILE, "maximum outside"},
        {"P2 1 1 65536\n0", RP_MALFORMED_FILE, "maximum outside"},
        {"P2 0 1 255\n", RP_MALFORMED_FILE, "no pixels"},
        {"P5 -3 2 255\n123456", RP_MALFORMED_FILE, "number"},
        {"P5 3 2 white\n123456", RP_MALFORMED_FILE, "number"},
        {"P5 1048577 1 255\n", RP_TOO_LARGE, "on a side"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        save("picture", files[i].file, strlen(files[i].file));
        assert_refused(USUAL, files[i].status, files[i].cause);
    }
    save_png((png_form){PNG_COLOR_TYPE_GRAY, 8, 0, 3, 2, true, 0}, nullptr);
    assert_refused(USUAL, RP_MALFORMED_FILE, "truncated");
    save("picture", BYTES("\x89PNG and then something else"));
    assert_refused(USUAL, RP_MALFORMED_FILE, "damaged");
}

static void what_claims_to_be_huge_is_refused_in_little_memory(void **) {
    save("picture", BYTES("P5 99999999999 99999999999 255\n"));
    assert_refused(USUAL, RP_TOO_LARGE, "limit");
    save("picture", BYTES("P5 10000 10000 255\n"));
    assert_refused(USUAL, RP_MALFORMED_FILE, "truncated");
    save_png((png_form){PNG_COLOR_TYPE_GRAY, 1, 0, 16000, 16000, true, 0}, nullptr);
    assert_refused(USUAL, RP_TOO_LARGE, "16000 x 16000");
    save_png((png_form){PNG_COLOR_TYPE_GRAY, 1, 0, 10000, 10000, true, 0}, nullptr);
    assert_refused(USUAL, RP_MALFORMED_FILE, "truncated");

    assert_refused("a: &a [*a]", RP_MALFORMED_FILE, "alias");
    static char yaml[100000] = "a: ";
    memset(yaml + 3, '[', 60000);
    assert_refused(yaml, RP_TOO_LARGE, "nested");
    memset(yaml, '#', sizeof yaml - 1);
    assert_refused(yaml, RP_TOO_LARGE, "longer");
}

static void data_past_the_last_pixel_is_not_inflated(void **) {
    /* A stream of stored blocks, each of 65535 zeros, for an image of one pixel. */
    static uint8_t stream[2 + 3 * (5 + UINT16_MAX)] = {0x78, 0x01};
    for (size_t at = 2; at < sizeof stream; at += 5 + UINT16_MAX)
        stream[at + 1] = stream[at + 2] = UINT8_MAX;
    save_png((png_form){PNG_COLOR_TYPE_GRAY, 8, 0, 1, 1, true, sizeof stream},
             (const char *)stream);
    assert_refused(USUAL, RP_MALFORMED_FILE, "more data than pixels");
}

static void fail_each_allocation() {
    save("map.yaml", BYTES(USUAL));
    rp_status status = RP_OUT_OF_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        ledger accounts = {.fail_at = failing};
        const rp_allocator allocator = ledger_allocator(&accounts);
        rp_costmap *map = nullptr;
        status = rp_map_server_load("map.yaml", &allocator, &map, nullptr);
        assert_status(status, accounts.allocations < failing ? RP_OK : RP_OUT_OF_MEMORY);
        rp_map_server_destroy(map);
        assert_int_equal(accounts.held, 0);
    }
}

static void any_allocation_may_fail(void **) {
    save_png((png_form){PNG_COLOR_TYPE_GRAY, 8, 0, 3, 2, false, 0}, GREYS);
    fail_each_allocation();
    if (!READS_BMP) return;
    save_bmp((bmp_form){BMP_V3, 8, BMP_PLAIN, 3, 2}, BYTES(BOTTOM_8 TOP_8));
    fail_each_allocation();
}

static void assert_row_of_table(const char *row) {
    const int name_size = (int)strcspn(row, "\t");
    char path[1024], found[256];
    (void)snprintf(path, sizeof path, TEST_DATA "/ros/%.*s", name_size, row);
    rp_costmap *map = nullptr;
    assert_ok(rp_map_server_load(path, nullptr, &map, nullptr));
    int counts[UINT8_MAX + 1] = {};
    for (int32_t i = 0; i < map->width * map->height; i++)
        counts[((const uint8_t *)map->data)[i]]++;
    (void)snprintf(found, sizeof found, "%.*s\t%d\t%d\t%d\t%d\t%d\n", name_size, row, map->width,
                   map->height, counts[0], counts[100], counts[UINT8_MAX]);
    assert_string_equal(found, row);
    rp_map_server_destroy(map);
}

static void public_maps_have_their_known_counts(void **) {
    FILE *table = fopen(TEST_DATA "/ros/expected.tsv", "r");
    if (!table) skip();
    char row[256];
    size_t rows = 0;
    for (; fgets(row, sizeof row, table); rows++)
        if (rows > 0) assert_row_of_table(row);
    assert_int_equal(fclose(table), 0);
    assert_true(rows > 1);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pgm_and_ppm_form_gives_the_same_map),
        cmocka_unit_test(every_png_form_gives_the_same_map),
#if READS_BMP
        cmocka_unit_test(every_bmp_form_gives_the_same_map),
        cmocka_unit_test(a_bmps_fourth_byte_may_be_alpha_or_padding),
        cmocka_unit_test(a_bmps_masks_and_offset_are_followed),
        cmocka_unit_test(a_bmp_of_many_strips_keeps_its_order),
        cmocka_unit_test(an_index_past_a_bmps_palette_is_refused),
        cmocka_unit_test(a_bmp_cut_anywhere_is_refused),
        cmocka_unit_test(a_fault_in_a_bmps_header_is_named),
#else
        cmocka_unit_test(a_build_without_stb_says_so),
#endif
        cmocka_unit_test(modes_and_negation_follow_nav2),
        cmocka_unit_test(greys_on_a_threshold_fall_as_in_nav2s_floats),
        cmocka_unit_test(a_free_threshold_above_the_occupied_one_is_refused),
        cmocka_unit_test(yaml_may_be_written_in_any_style),
        cmocka_unit_test(a_fault_in_the_yaml_is_named),
        cmocka_unit_test(a_yaml_file_that_cannot_be_read_is_refused),
        cmocka_unit_test(a_fault_in_the_image_is_named),
        cmocka_unit_test(what_claims_to_be_huge_is_refused_in_little_memory),
        cmocka_unit_test(data_past_the_last_pixel_is_not_inflated),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(public_maps_have_their_known_counts),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
