/* Puts BMP files together byte by byte, so that the tests owe nothing to the decoder's library. */
#ifndef TESTS_MAP_SERVER_BMP_WRITER_H
#define TESTS_MAP_SERVER_BMP_WRITER_H

#include <stddef.h>
#include <stdint.h>

/* The versions of the header, by their sizes. */
enum { BMP_V2 = 12, BMP_V3 = 40, BMP_V3_RGB = 52, BMP_V3_RGBA = 56, BMP_V4 = 108, BMP_V5 = 124 };
enum { BMP_FILE_SIZE_AT = 2, BMP_OFFSET_AT = 10, BMP_HEADER_AT = 14, BMP_WIDTH_AT = 18 };
enum { BMP_PLANES_AT = 26, BMP_BITS_AT = 28, BMP_CODING_AT = 30, BMP_COLOURS_AT = 46 };
enum { BMP_RED_AT = 54, BMP_GREEN_AT = 58, BMP_BLUE_AT = 62, BMP_ALPHA_AT = 66 };
enum { BMP_PLAIN, BMP_RLE8, BMP_RLE4, BMP_MASKS, BMP_JPEG, BMP_PNG };

typedef struct bmp_form {
    uint32_t header, bits, coding;
    int32_t width, height; /* with a negative height, the top row comes first */
} bmp_form;

typedef struct bmp_file {
    uint8_t bytes[2048];
    size_t size;
} bmp_file;

/* `rows` is stored as it is, so it brings its own padding. A palette begins with the greys 0, 254
 * and 205. Masks describe blue, green, red and, from V3_RGBA on, alpha: a byte each. */
bmp_file bmp_file_of(bmp_form form, const char *rows, size_t size);

/* Overwrites `size` bytes with a little-endian number. */
void bmp_put_at(bmp_file *file, size_t at, size_t value, size_t size);

#endif
