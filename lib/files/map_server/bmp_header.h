/* Reads what comes before a BMP file's pixels, and refuses all that could not be decoded. */
#ifndef RP_FILES_MAP_SERVER_BMP_HEADER_H
#define RP_FILES_MAP_SERVER_BMP_HEADER_H

#include "files/map_server/picture.h"

/* Where the fields lie in a file, from V3 of the header on. */
enum {
    RP_BMP_FILE_SIZE_AT = 2,
    RP_BMP_ROWS_OFFSET_AT = 10,
    RP_BMP_HEADER_AT = 14, /* it begins with its size, which tells its version */
    RP_BMP_WIDTH_AT = 18,
    RP_BMP_HEIGHT_AT = 22,
    RP_BMP_PLANES_AT = 26,
    RP_BMP_BITS_AT = 28,
    RP_BMP_CODING_AT = 30,
    RP_BMP_COLOURS_AT = 46,
    RP_BMP_MASKS_AT = 54
};
enum { RP_BMP_V2 = 12, RP_BMP_V3 = 40, RP_BMP_V4 = 108, RP_BMP_V5 = 124 };
enum { RP_BMP_PLAIN, RP_BMP_RLE8, RP_BMP_RLE4, RP_BMP_MASKED, RP_BMP_JPEG, RP_BMP_PNG };
enum { RP_BMP_RED, RP_BMP_GREEN, RP_BMP_BLUE, RP_BMP_ALPHA, RP_BMP_CHANNELS };
enum { RP_BMP_MAX_COLOURS = 256 };

typedef struct rp_bmp_header {
    uint32_t bits, rows_offset;
    size_t row_size; /* with its padding */
    bool top_down;

    uint32_t masks[RP_BMP_CHANNELS]; /* for 16 and 32 bits; otherwise zero */
    bool alpha_may_be_padding;

    uint32_t colours; /* at least one for up to 8 bits; otherwise zero */
    uint8_t greys[RP_BMP_MAX_COLOURS];
} rp_bmp_header;

/* Also allocates the picture's cells, once the file is known to hold every row. */
rp_status rp_bmp_read_header(rp_picture *picture, rp_bmp_header *header);

#endif
