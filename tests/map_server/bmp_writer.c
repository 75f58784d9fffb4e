#include "map_server/bmp_writer.h"

#include <string.h>

#include "support/testing.h"

void bmp_put_at(bmp_file *file, size_t at, size_t value, size_t size) {
    for (size_t i = 0; i < size; i++) file->bytes[at + i] = (uint8_t)(value >> 8 * i);
}

static void put(bmp_file *file, size_t value, size_t size) {
    bmp_put_at(file, file->size, value, size);
    file->size += size;
}

static void put_header(bmp_file *file, bmp_form form, size_t rows_size) {
    const size_t side_size = form.header == BMP_V2 ? 2 : 4;
    put(file, form.header, 4);
    put(file, (uint32_t)form.width, side_size);
    put(file, (uint32_t)form.height, side_size);
    put(file, 1, 2); /* planes */
    put(file, form.bits, 2);
    if (form.header == BMP_V2) return;
    put(file, form.coding, 4);
    put(file, rows_size, 4);
    file->size = BMP_HEADER_AT + BMP_V3;
    if (form.coding == BMP_MASKS) {
        for (int shift = 16; shift >= 0; shift -= 8) put(file, (size_t)UINT8_MAX << shift, 4);
        if (form.header >= BMP_V3_RGBA) put(file, 0xff000000, 4);
    }
    if (form.header > BMP_V3) file->size = BMP_HEADER_AT + (size_t)form.header;
}

bmp_file bmp_file_of(bmp_form form, const char *rows, size_t size) {
    static const uint32_t palette[UINT8_MAX + 1] = {0, 0xfefefe, 0xcdcdcd};
    bmp_file file = {"BM", BMP_HEADER_AT};
    put_header(&file, form, size);
    for (size_t i = 0; form.bits <= 8 && i < (size_t)1 << form.bits; i++)
        put(&file, palette[i], form.header == BMP_V2 ? 3 : 4);
    bmp_put_at(&file, BMP_OFFSET_AT, file.size, 4);
    assert_true(size <= sizeof file.bytes - file.size);
    memcpy(file.bytes + file.size, rows, size);
    file.size += size;
    bmp_put_at(&file, BMP_FILE_SIZE_AT, file.size, 4);
    return file;
}
