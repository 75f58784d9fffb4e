#include "files/map_server/bmp_header.h"

enum { FIELD = 4 };
/* V3 with three masks or with four, as Adobe's programs write it. */
enum { V3_RGB = RP_BMP_V3 + 3 * FIELD, V3_RGBA = RP_BMP_V3 + 4 * FIELD };
enum { V2_HEIGHT_AT = 20, V2_PLANES_AT = 22, V2_BITS_AT = 24 };

typedef struct header_reader {
    rp_picture *picture;
    rp_bmp_header *header;
    uint8_t bytes[RP_BMP_HEADER_AT + RP_BMP_V5]; /* zero where a version lacks the field */
    uint32_t taken, version, width, height;
} header_reader;

static uint32_t two_bytes(const header_reader *in, size_t at) {
    return in->bytes[at] | (uint32_t)in->bytes[at + 1] << 8;
}

static uint32_t four_bytes(const header_reader *in, size_t at) {
    return two_bytes(in, at) | two_bytes(in, at + 2) << 16;
}

static rp_status malformed(const header_reader *in, const char *fault) {
    return rp_picture_refuse(in->picture, RP_MALFORMED_FILE, fault);
}

static rp_status unsupported(const header_reader *in, const char *fault) {
    return rp_picture_refuse(in->picture, RP_UNSUPPORTED, fault);
}

static rp_status take(header_reader *in, uint32_t size) {
    if (fread(in->bytes + in->taken, 1, size, in->picture->file) < size)
        return rp_picture_truncated(in->picture);
    in->taken += size;
    return RP_OK;
}

static rp_status read_fields(header_reader *in) {
    RP_TRY(take(in, RP_BMP_HEADER_AT + FIELD));
    const uint32_t version = in->version = four_bytes(in, RP_BMP_HEADER_AT);
    if (version != RP_BMP_V2 && version != RP_BMP_V3 && version != V3_RGB && version != V3_RGBA &&
        version != RP_BMP_V4 && version != RP_BMP_V5)
        return unsupported(in, "has a BMP header of an unknown version");
    RP_TRY(take(in, version - FIELD));
    if (four_bytes(in, RP_BMP_FILE_SIZE_AT) > in->picture->file_size)
        return rp_picture_truncated(in->picture);

    const bool oldest = version == RP_BMP_V2;
    if (two_bytes(in, oldest ? V2_PLANES_AT : RP_BMP_PLANES_AT) != 1)
        return malformed(in, "has a number of planes other than 1");
    in->width = oldest ? two_bytes(in, RP_BMP_WIDTH_AT) : four_bytes(in, RP_BMP_WIDTH_AT);
    if (in->width > INT32_MAX) return malformed(in, "has a negative width");
    const uint32_t height = oldest ? two_bytes(in, V2_HEIGHT_AT) : four_bytes(in, RP_BMP_HEIGHT_AT);
    in->header->top_down = height > INT32_MAX;
    in->height = in->header->top_down ? 0 - height : height;
    in->header->bits = two_bytes(in, oldest ? V2_BITS_AT : RP_BMP_BITS_AT);
    in->header->rows_offset = four_bytes(in, RP_BMP_ROWS_OFFSET_AT);
    return RP_OK;
}

static rp_status check_coding(const header_reader *in) {
    const uint32_t coding = four_bytes(in, RP_BMP_CODING_AT), bits = in->header->bits;
    if (coding == RP_BMP_RLE8 || coding == RP_BMP_RLE4)
        return unsupported(in, "is a run-length coded BMP file; save it uncompressed, or as a PNG");
    if (coding == RP_BMP_JPEG || coding == RP_BMP_PNG)
        return unsupported(in, "is a JPEG or PNG inside a BMP file");
    if (coding != RP_BMP_PLAIN && coding != RP_BMP_MASKED)
        return unsupported(in, "is a BMP file with an unknown compression");
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return unsupported(in, "does not have 1, 4, 8, 16, 24 or 32 bits a pixel");
    if (coding == RP_BMP_MASKED && bits != 16 && bits != 32)
        return malformed(in, "has colour masks, but not 16 or 32 bits a pixel");
    return RP_OK;
}

static rp_status check_masks(const header_reader *in) {
    uint64_t used = 0;
    for (size_t channel = 0; channel < RP_BMP_CHANNELS; channel++) {
        uint32_t mask = in->header->masks[channel];
        if (!mask && channel == RP_BMP_ALPHA) break;
        if (!mask) return malformed(in, "has an empty colour mask");
        if (mask & used) return malformed(in, "has colour masks that overlap");
        used |= mask;
        if (used >> in->header->bits) return malformed(in, "has a colour mask outside its pixel");
        while (!(mask & 1)) mask >>= 1;
        if (mask & (mask + 1)) return malformed(in, "has a colour mask with a gap in it");
        if (mask > UINT8_MAX) return unsupported(in, "has a colour mask of more than 8 bits");
    }
    return RP_OK;
}

static rp_status read_masks(header_reader *in) {
    static const uint32_t usual_16[RP_BMP_CHANNELS] = {0x7c00, 0x3e0, 0x1f, 0};
    static const uint32_t usual_32[RP_BMP_CHANNELS] = {0xff0000, 0xff00, 0xff, 0xff000000};
    rp_bmp_header *const header = in->header;
    if (four_bytes(in, RP_BMP_CODING_AT) == RP_BMP_PLAIN) {
        header->alpha_may_be_padding = header->bits == 32;
        memcpy(header->masks, header->bits == 32 ? usual_32 : usual_16, sizeof header->masks);
        return RP_OK;
    }
    if (in->version == RP_BMP_V3) RP_TRY(take(in, V3_RGB - RP_BMP_V3)); /* they follow it */
    for (size_t channel = 0; channel < RP_BMP_CHANNELS; channel++)
        header->masks[channel] = four_bytes(in, RP_BMP_MASKS_AT + channel * FIELD);
    return check_masks(in);
}

static rp_status check_offset(const header_reader *in) {
    if (in->header->rows_offset < in->taken)
        return malformed(in, "has a pixel offset that lies inside its header");
    if (in->header->rows_offset > in->picture->file_size)
        return malformed(in, "is truncated, or has a pixel offset that lies past its end");
    return RP_OK;
}

static rp_status read_palette(const header_reader *in, uint32_t most) {
    rp_bmp_header *const header = in->header;
    const uint32_t entry_size = in->version == RP_BMP_V2 ? 3 : 4;
    const uint32_t room = (header->rows_offset - in->taken) / entry_size;
    const uint32_t stated = four_bytes(in, RP_BMP_COLOURS_AT);
    if (stated > most) return malformed(in, "has a palette larger than its pixels can index");
    /* V2 states no count, and its palette ends where the pixels begin. */
    header->colours = stated ? stated : in->version == RP_BMP_V2 ? RP_MIN(room, most) : most;
    if (room == 0 || header->colours > room)
        return malformed(in, "has a pixel offset that leaves no room for its palette");
    for (size_t i = 0; i < header->colours; i++) {
        uint8_t entry[4];
        if (fread(entry, 1, entry_size, in->picture->file) < entry_size)
            return rp_picture_truncated(in->picture);
        header->greys[i] = rp_grey_of(entry[2], entry[1], entry[0]);
    }
    return RP_OK;
}

rp_status rp_bmp_read_header(rp_picture *picture, rp_bmp_header *header) {
    *header = (rp_bmp_header){};
    header_reader in = {.picture = picture, .header = header};
    RP_TRY(read_fields(&in));
    RP_TRY(check_coding(&in));
    if (header->bits == 16 || header->bits == 32) RP_TRY(read_masks(&in));
    RP_TRY(check_offset(&in));
    if (header->bits <= 8) RP_TRY(read_palette(&in, UINT32_C(1) << header->bits));

    const uint64_t row_size = ((uint64_t)in.width * header->bits + 31) / 32 * 4;
    const uint64_t rows = row_size ? (picture->file_size - header->rows_offset) / row_size : 0;
    RP_TRY(rp_picture_allocate(picture, in.width, in.height, RP_MIN(rows, in.height) * in.width));
    header->row_size = (size_t)row_size;
    return RP_OK;
}
