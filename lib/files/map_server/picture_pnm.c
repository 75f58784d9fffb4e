/* PGM and PPM, in text (P2, P3) and in binary (P5, P6), of any depth. */
#include "files/map_server/picture.h"

#include "files/text.h"

typedef struct pnm {
    rp_picture *picture;
    bool binary;
    uint32_t channels, white;
} pnm;

static bool is_digit(int c) { return c >= '0' && c <= '9'; }

/* The next character, with a comment counting as the line ending that closes it. */
static int next_character(FILE *file) {
    int c = getc(file);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF) c = getc(file);
    return c;
}

static int next_visible_character(FILE *file) {
    int c = next_character(file);
    while (c != EOF && rp_is_space((char)c)) c = next_character(file);
    return c;
}

char rp_read_pnm_kind(FILE *file) {
    if (rp_lower_case((char)next_visible_character(file)) != 'p') return 0;
    const int c = getc(file);
    return (char)(c == '2' || c == '3' || c == '5' || c == '6' ? c : 0);
}

/* Takes one character after the digits too, and leaves it in `*after`. */
static rp_status read_number(const rp_picture *picture, uint32_t *value, int *after) {
    int c = next_visible_character(picture->file);
    if (c == EOF) return rp_picture_truncated(picture);
    uint64_t number = 0;
    for (; is_digit(c); c = next_character(picture->file))
        number = RP_MIN(10 * number + (uint64_t)(c - '0'), UINT32_MAX);
    *value = (uint32_t)number;
    *after = c;
    if (c == EOF || rp_is_space((char)c)) return RP_OK;
    return rp_picture_refuse(picture, RP_MALFORMED_FILE, "has other text where a number belongs");
}

static size_t bytes_per_sample(const pnm *in) {
    return in->binary && in->white > UINT8_MAX ? 2 : 1;
}

static rp_status read_header(pnm *in) {
    rp_picture *const picture = in->picture;
    uint32_t width = 0, height = 0;
    int last = 0;
    RP_TRY(read_number(picture, &width, &last));
    RP_TRY(read_number(picture, &height, &last));
    RP_TRY(read_number(picture, &in->white, &last));
    if (in->white == 0 || in->white > UINT16_MAX)
        return rp_picture_refuse(picture, RP_MALFORMED_FILE, "has a maximum outside 1 to 65535");

    const uint64_t left = picture->file_size - (uint64_t)ftell(picture->file);
    const uint64_t pixel_size = in->channels * bytes_per_sample(in);
    RP_TRY(rp_picture_allocate(picture, width, height, left / pixel_size));
    /* One character ends the header, but programs on Windows write two. */
    if (last == '\r' && left > pixel_size * width * height) {
        const int c = getc(picture->file);
        if (c != '\n') (void)ungetc(c, picture->file);
    }
    return RP_OK;
}

static rp_status read_sample(const pnm *in, uint32_t *level) {
    uint32_t value = 0;
    int c = 0;
    if (!in->binary) RP_TRY(read_number(in->picture, &value, &c));
    for (size_t i = 0; in->binary && i < bytes_per_sample(in); i++) {
        c = getc(in->picture->file);
        if (c == EOF) return rp_picture_truncated(in->picture);
        value = value << 8 | (uint32_t)c;
    }
    if (value > in->white)
        return rp_picture_refuse(in->picture, RP_MALFORMED_FILE, "has a value above its maximum");
    *level = (value * UINT8_MAX + in->white / 2) / in->white;
    return RP_OK;
}

static rp_status read_greys(const pnm *in, uint8_t *greys) {
    const size_t width = in->picture->width;
    if (in->binary && in->channels == 1 && in->white == UINT8_MAX) /* what map savers write */
        return fread(greys, 1, width, in->picture->file) == width
                   ? RP_OK
                   : rp_picture_truncated(in->picture);
    for (size_t x = 0; x < width; x++) {
        uint32_t levels[3] = {};
        for (size_t i = 0; i < in->channels; i++) RP_TRY(read_sample(in, &levels[i]));
        greys[x] =
            in->channels == 1 ? (uint8_t)levels[0] : rp_grey_of(levels[0], levels[1], levels[2]);
    }
    return RP_OK;
}

rp_status rp_picture_read_pnm(rp_picture *picture, char kind) {
    pnm in = {picture, .binary = kind >= '5', .channels = kind == '3' || kind == '6' ? 3 : 1};
    RP_TRY(read_header(&in));
    for (size_t y = 0; y < picture->height; y++) {
        int8_t *const row = rp_picture_row(picture, y);
        RP_TRY(read_greys(&in, (uint8_t *)row));
        for (size_t x = 0; x < picture->width; x++) row[x] = picture->occupancy[(uint8_t)row[x]];
    }
    return RP_OK;
}
