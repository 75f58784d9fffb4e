/* The input is a map_server YAML file, and then "%" and the image, which is saved as "image". */
#include <replan/map_server.h>

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <zlib.h>

#include "fuzz/readers.h"

static void save(const char *name, const uint8_t *bytes, size_t size) {
    (void)remove(name); /* some file systems make each overwriting wait for the disk */
    FILE *const file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

/* Or hardly any change to a PNG file would get past its chunks' checksums. */
static void mend_checksums(uint8_t *png, size_t size) {
    enum { SIGNATURE = 8, FIELD = 4, FRAMING = 3 * FIELD };
    for (size_t at = SIGNATURE; at + FRAMING <= size;) {
        const uint32_t length = png_get_uint_32(png + at);
        if (length > size - at - FRAMING) return;
        const uLong sum = crc32(0, png + at + FIELD, FIELD + length);
        at += FRAMING + length;
        png_save_uint_32(png + at - FIELD, (png_uint_32)sum);
    }
}

static void save_image(const uint8_t *bytes, size_t size) {
    uint8_t *const copy = malloc(size + 1);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    if (png_sig_cmp(copy, 0, size) == 0) mend_checksums(copy, size);
    save("image", copy, size);
    free(copy);
}

static void assert_map_is_sound(const rp_costmap *map) {
    assert_true(map->width > 0 && map->height > 0 && map->resolution > 0);
    assert_true(isfinite(map->resolution) && isfinite(map->origin.yaw));
    assert_true(isfinite(map->origin.x) && isfinite(map->origin.y));
    const int8_t *const cells = map->data;
    for (int32_t i = 0; i < map->width * map->height; i++)
        if (cells[i] < -1 || cells[i] > 100) fail_msg("cell %d is %d", i, cells[i]);
}

void try_input(const uint8_t *bytes, size_t size) {
    const uint8_t *const mark = memchr(bytes, '%', size);
    const size_t yaml_size = mark ? (size_t)(mark - bytes) : size;
    /* The YAML may name no file outside the working folder, not even by an escape. */
    if (memchr(bytes, '/', yaml_size) || memchr(bytes, '\\', yaml_size)) return;
    save("map.yaml", bytes, yaml_size);
    save_image(mark ? mark + 1 : bytes, mark ? size - yaml_size - 1 : 0);

    ledger accounts = {};
    const rp_allocator allocator = ledger_allocator(&accounts);
    rp_costmap *map;
    rp_file_error error;
    const rp_status status = rp_map_server_load("map.yaml", &allocator, &map, &error);
    assert_outcome_is_clear(status, map, &error);
    if (map) assert_map_is_sound(map);
    rp_map_server_destroy(map);
    assert_memory_was_modest(&accounts, size, 20000); /* 1032 for deflate, 8 pixels to a byte */
}
