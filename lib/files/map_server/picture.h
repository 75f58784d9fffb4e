/* Turns an image file into occupancy values, a row at a time. */
#ifndef RP_FILES_MAP_SERVER_PICTURE_H
#define RP_FILES_MAP_SERVER_PICTURE_H

#include "base/memory.h"
#include "files/error.h"

/* A small PNG can stand for a great many pixels, so this is what bounds a reader's memory. */
enum { RP_PICTURE_MAX_PIXELS = 1 << 27 };

constexpr int RP_OCCUPANCY_UNKNOWN = -1;
constexpr int RP_OCCUPANCY_FULL = 100;

typedef struct rp_picture {
    FILE *file;
    const char *name;
    rp_memory *memory;
    rp_file_error *error;
    int8_t occupancy[UINT8_MAX + 1]; /* by grey */
    bool transparent_is_unknown;

    uint64_t file_size;
    size_t width, height;
    int8_t *cells; /* from the bottom row up; the caller releases them, even after a failure */
} rp_picture;

/* Reads whichever type of image the file holds, whatever its name. */
rp_status rp_picture_read(rp_picture *picture);

/* The rest is for the readers of each type. */

rp_status rp_picture_read_png(rp_picture *picture);
rp_status rp_picture_read_bmp(rp_picture *picture);
/* Takes a PGM or PPM file's magic number, and returns its digit; or 0 if there is none. */
char rp_read_pnm_kind(FILE *file);
rp_status rp_picture_read_pnm(rp_picture *picture, char kind);

/* Refuses the image, with the rest of a sentence that begins with its name. */
static inline rp_status rp_picture_refuse(const rp_picture *picture, rp_status status,
                                          const char *fault) {
    return RP_FILE_FAIL(picture->error, status, 0, "the image \"%.100s\" %.130s", picture->name,
                        fault);
}

rp_status rp_picture_truncated(const rp_picture *picture);

/* Allocates the cells, unless they are too many or more than the file could describe. */
rp_status rp_picture_allocate(rp_picture *picture, uint32_t width, uint32_t height,
                              uint64_t most_pixels);

/* The cells for a row of the image, counted from its top. */
static inline int8_t *rp_picture_row(const rp_picture *picture, size_t row) {
    return picture->cells + (picture->height - 1 - row) * picture->width;
}

/* Rec. 601 luma. */
static inline uint8_t rp_grey_of(uint32_t red, uint32_t green, uint32_t blue) {
    return (uint8_t)((299 * red + 587 * green + 114 * blue + 500) / 1000);
}

#endif
