/* Uncompressed BMP. stb_image decodes a strip of rows at a time, each as a small file with a header
 * that we write. That bounds the memory, and keeps from stb the headers that it misreads. */
#include "files/map_server/bmp_header.h"
#include "files/map_server/stb_bmp.h"

enum { STRIP_PIXELS = 1 << 14, FIELD = 4, PALETTE_AT = RP_BMP_HEADER_AT + RP_BMP_V4 };

typedef struct bmp_reader {
    const rp_picture *picture;
    rp_bmp_header header;
    uint8_t *strip;
    size_t rows_at, strip_rows;
    bool all_clear; /* every alpha so far is zero */
} bmp_reader;

static void put(uint8_t *field, size_t value) {
    for (size_t i = 0; i < FIELD; i++) field[i] = (uint8_t)(value >> 8 * i);
}

static void write_header(const bmp_reader *in) {
    uint8_t *const strip = in->strip;
    memset(strip, 0, in->rows_at);
    strip[0] = 'B';
    strip[1] = 'M';
    put(strip + RP_BMP_ROWS_OFFSET_AT, in->rows_at);
    put(strip + RP_BMP_HEADER_AT, RP_BMP_V4);
    put(strip + RP_BMP_WIDTH_AT, in->picture->width);
    strip[RP_BMP_PLANES_AT] = 1;
    strip[RP_BMP_BITS_AT] = (uint8_t)in->header.bits;
    strip[RP_BMP_CODING_AT] = in->header.masks[RP_BMP_RED] ? RP_BMP_MASKED : RP_BMP_PLAIN;
    for (size_t channel = 0; channel < RP_BMP_CHANNELS; channel++)
        put(strip + RP_BMP_MASKS_AT + channel * FIELD, in->header.masks[channel]);
    /* stb checks no index, so it gets a full palette, in which each index is its own blue. */
    for (size_t i = 0; PALETTE_AT + i * FIELD < in->rows_at; i++)
        put(strip + PALETTE_AT + i * FIELD, i);
}

static rp_status take_row(bmp_reader *in, const rp_stb_pixel *pixels, int8_t *cells) {
    const rp_picture *const picture = in->picture;
    const uint32_t colours = in->header.colours;
    for (size_t x = 0; x < picture->width; x++) {
        const rp_stb_pixel pixel = pixels[x];
        if (colours && pixel.blue >= colours)
            return rp_picture_refuse(picture, RP_MALFORMED_FILE,
                                     "has a pixel whose index lies past its palette");
        cells[x] = picture->occupancy[colours ? in->header.greys[pixel.blue]
                                              : rp_grey_of(pixel.red, pixel.green, pixel.blue)];
        if (pixel.alpha != UINT8_MAX) cells[x] = RP_OCCUPANCY_UNKNOWN;
        if (pixel.alpha) in->all_clear = false;
    }
    return RP_OK;
}

/* `first` counts in the file's order of rows. */
static rp_status read_strip(bmp_reader *in, size_t first, size_t count) {
    const rp_picture *const picture = in->picture;
    const size_t size = count * in->header.row_size;
    if (fread(in->strip + in->rows_at, 1, size, picture->file) < size)
        return rp_picture_truncated(picture);
    put(in->strip + RP_BMP_HEIGHT_AT, 0 - count); /* as top-down, so that stb keeps the order */
    rp_stb_pixel *const pixels = rp_stb_decode(in->strip, in->rows_at + size);
    rp_status status = pixels ? RP_OK : RP_OUT_OF_MEMORY;
    for (size_t i = 0; i < count && status == RP_OK; i++) {
        const size_t row = in->header.top_down ? first + i : picture->height - 1 - (first + i);
        status = take_row(in, pixels + i * picture->width, rp_picture_row(picture, row));
    }
    rp_stb_release(pixels);
    return status;
}

static rp_status read_rows(bmp_reader *in) {
    const rp_picture *const picture = in->picture;
    if (fseek(picture->file, (long)in->header.rows_offset, SEEK_SET) != 0)
        return rp_picture_refuse(picture, RP_UNREADABLE_FILE, "cannot be read");
    write_header(in);
    for (size_t first = 0; first < picture->height; first += in->strip_rows)
        RP_TRY(read_strip(in, first, RP_MIN(in->strip_rows, picture->height - first)));
    return RP_OK;
}

static rp_status read_pixels(bmp_reader *in) {
    if (!in->picture->transparent_is_unknown) in->header.masks[RP_BMP_ALPHA] = 0;
    RP_TRY(read_rows(in));
    /* With no mask for it, a fourth byte is alpha to some writers, and zero padding to others. */
    if (!in->header.alpha_may_be_padding || !in->all_clear) return RP_OK;
    in->header.masks[RP_BMP_ALPHA] = 0;
    return read_rows(in);
}

rp_status rp_picture_read_bmp(rp_picture *picture) {
    bmp_reader in = {.picture = picture, .all_clear = true};
    RP_TRY(rp_bmp_read_header(picture, &in.header));
    in.rows_at = PALETTE_AT + (in.header.colours ? (size_t)FIELD << in.header.bits : 0);
    in.strip_rows = RP_MIN(picture->height, (STRIP_PIXELS + picture->width - 1) / picture->width);
    const size_t size = in.rows_at + in.strip_rows * in.header.row_size;
    in.strip = rp_allocate(picture->memory, size, 1);
    const rp_status status = in.strip ? read_pixels(&in) : RP_OUT_OF_MEMORY;
    rp_release(picture->memory, in.strip, size, 1);
    return status;
}
