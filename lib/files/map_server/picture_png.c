/* PNG of every colour type and depth. Values are taken as stored, with no gamma correction. */
#include "files/map_server/picture.h"

#include <png.h>

enum { DEFLATE_BEST_RATIO = 1032, LONGEST_TAIL = 1 << 14 };

typedef struct png_reader {
    rp_picture *picture;
    png_structp png;
    png_infop info;
    uint8_t *row;
    size_t row_size;
    size_t allowance; /* how many more bytes of the file libpng may read */
    rp_status failure;
} png_reader;

static void fail(png_structp png, png_const_charp message) {
    png_reader *const in = png_get_error_ptr(png);
    char fault[128];
    (void)snprintf(fault, sizeof fault, "is a damaged PNG file: %.100s", message);
    in->failure = feof(in->picture->file) || ferror(in->picture->file)
                      ? rp_picture_truncated(in->picture)
                      : rp_picture_refuse(in->picture, RP_MALFORMED_FILE, fault);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp, png_const_charp) {}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_reader *const in = png_get_error_ptr(png);
    if (size > in->allowance) png_error(png, "it has far more data than pixels");
    in->allowance -= size;
    if (fread(bytes, 1, size, in->picture->file) < size) png_error(png, "it ends early");
}

/* After the last row, libpng inflates whatever else the stream holds, which may be gigabytes. */
// NOLINTNEXTLINE(readability-non-const-parameter): libpng sets the type
static void after_row(png_structp png, png_row_infop, png_bytep) {
    ((png_reader *)png_get_error_ptr(png))->allowance = LONGEST_TAIL;
}

/* `pixel` is grey, grey and alpha, RGB or RGBA. */
static int8_t occupancy_of(const rp_picture *picture, const uint8_t *pixel, size_t channels) {
    if (channels % 2 == 0 && pixel[channels - 1] < UINT8_MAX && picture->transparent_is_unknown)
        return RP_OCCUPANCY_UNKNOWN;
    return picture->occupancy[channels < 3 ? pixel[0] : rp_grey_of(pixel[0], pixel[1], pixel[2])];
}

/* Reads the pixels that lie on a lattice: the whole image, or one pass of an interlaced one. */
static void read_lattice(png_reader *in, int left, int top, int x_step, int y_step) {
    const rp_picture *const picture = in->picture;
    const size_t channels = png_get_channels(in->png, in->info);
    if ((size_t)left >= picture->width) return;
    for (size_t y = (size_t)top; y < picture->height; y += (size_t)y_step) {
        in->allowance = SIZE_MAX;
        png_read_row(in->png, in->row, nullptr);
        int8_t *const cells = rp_picture_row(picture, y);
        const uint8_t *pixel = in->row;
        for (size_t x = (size_t)left; x < picture->width; x += (size_t)x_step, pixel += channels)
            cells[x] = occupancy_of(picture, pixel, channels);
    }
}

static rp_status decode(png_reader *in) {
    png_structp png = in->png;
    png_set_read_fn(png, nullptr, read_bytes);
    png_set_read_user_transform_fn(png, after_row);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours have better messages */
    /* Text and colour profiles are skipped without being inflated. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, in->info);
    const unsigned bits =
        (unsigned)png_get_bit_depth(png, in->info) * png_get_channels(png, in->info);
    RP_TRY(rp_picture_allocate(in->picture, png_get_image_width(png, in->info),
                               png_get_image_height(png, in->info),
                               in->picture->file_size * DEFLATE_BEST_RATIO * 8 / bits));

    png_set_expand(png);
    png_set_scale_16(png);
    png_read_update_info(png, in->info);
    in->row_size = png_get_rowbytes(png, in->info);
    in->row = rp_allocate(in->picture->memory, in->row_size, 1);
    if (!in->row) return RP_OUT_OF_MEMORY;

    if (png_get_interlace_type(png, in->info) == PNG_INTERLACE_NONE) {
        read_lattice(in, 0, 0, 1, 1);
        return RP_OK;
    }
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
        read_lattice(in, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass),
                     PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass));
    return RP_OK;
}

/* libpng reports a fault by jumping back here. */
static rp_status decode_or_fail(png_reader *in) {
    if (setjmp(png_jmpbuf(in->png))) return in->failure;
    return decode(in);
}

rp_status rp_picture_read_png(rp_picture *picture) {
    png_reader in = {.picture = picture, .allowance = SIZE_MAX};
    in.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &in, fail, ignore_warning);
    in.info = in.png ? png_create_info_struct(in.png) : nullptr;
    const rp_status status = in.info ? decode_or_fail(&in) : RP_OUT_OF_MEMORY;
    png_destroy_read_struct(&in.png, &in.info, nullptr);
    rp_release(picture->memory, in.row, in.row_size, 1);
    return status;
}
