#include "files/map_server/picture.h"

#include <inttypes.h>
#include <string.h>

#include "files/text.h"

enum { LONGEST_SIGNATURE = 4 };

static const struct {
    const char *signature, *name;
} other_types[] = {
    {"\xff\xd8\xff", "JPEG"},
    {"GIF8", "GIF"},
    {"II*", "TIFF"},
    {"MM", "TIFF"},
    {"P1", "PBM"},
    {"P4", "PBM"},
    {"P7", "PAM"},
    {"RIFF", "WebP"},
    {"<", "SVG"},
    {"%PDF", "PDF"},
    {"vers", "Git LFS pointer"},
};

rp_status rp_picture_truncated(const rp_picture *picture) {
    if (ferror(picture->file))
        return rp_picture_refuse(picture, RP_UNREADABLE_FILE, "cannot be read");
    return rp_picture_refuse(picture, RP_MALFORMED_FILE, "is truncated");
}

rp_status rp_picture_allocate(rp_picture *picture, uint32_t width, uint32_t height,
                              uint64_t most_pixels) {
    const uint64_t pixels = (uint64_t)width * height;
    if (pixels == 0) return rp_picture_refuse(picture, RP_MALFORMED_FILE, "has no pixels");
    if (pixels > RP_PICTURE_MAX_PIXELS || RP_MAX(width, height) > RP_GRID_MAX_SIDE) {
        char fault[128];
        (void)snprintf(fault, sizeof fault,
                       "is %" PRIu32 " x %" PRIu32 "; the limit is %d pixels, and %d on a side",
                       width, height, RP_PICTURE_MAX_PIXELS, RP_GRID_MAX_SIDE);
        return rp_picture_refuse(picture, RP_TOO_LARGE, fault);
    }
    if (pixels > most_pixels) return rp_picture_truncated(picture);
    picture->width = width;
    picture->height = height;
    picture->cells = rp_allocate(picture->memory, (size_t)pixels, 1);
    return picture->cells ? RP_OK : RP_OUT_OF_MEMORY;
}

static bool begins_with(const char *text, const char *signature) {
    return strncmp(text, signature, strlen(signature)) == 0;
}

static rp_status refuse_type(const rp_picture *picture, const char *head) {
    char fault[80] = "is not a PGM, PPM, PNG or BMP file";
    for (size_t i = 0; i < RP_COUNT_OF(other_types); i++)
        if (begins_with(head, other_types[i].signature))
            (void)snprintf(fault, sizeof fault, "is a %s file, not a PGM, PPM, PNG or BMP one",
                           other_types[i].name);
    return rp_picture_refuse(picture, RP_UNSUPPORTED, fault);
}

rp_status rp_picture_read(rp_picture *picture) {
    FILE *const file = picture->file;
    char head[LONGEST_SIGNATURE + 1] = {};
    const size_t head_size = fread(head, 1, LONGEST_SIGNATURE, file);
    if (head_size == 0 && feof(file))
        return rp_picture_refuse(picture, RP_MALFORMED_FILE, "is empty");
    if (head_size < LONGEST_SIGNATURE) return rp_picture_truncated(picture);
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    const long mark = begins_with(head, RP_BYTE_ORDER_MARK) ? (long)strlen(RP_BYTE_ORDER_MARK) : 0;
    if (size < LONGEST_SIGNATURE || fseek(file, mark, SEEK_SET) != 0)
        return rp_picture_refuse(picture, RP_UNREADABLE_FILE, "is not a regular file");
    picture->file_size = (uint64_t)size;

    if (begins_with(head, "\x89PNG")) return rp_picture_read_png(picture);
    if (begins_with(head, "BM")) return rp_picture_read_bmp(picture);
    const char kind = rp_read_pnm_kind(file);
    return kind ? rp_picture_read_pnm(picture, kind) : refuse_type(picture, head);
}
