#include <replan/map_server.h>

#include <errno.h>
#include <math.h>
#include <string.h>

#include "files/map_server/picture.h"
#include "files/map_server/settings.h"

typedef struct loaded_map {
    rp_costmap costmap; /* first, since it is what the caller holds */
    rp_memory memory;
    int8_t *cells;
    size_t cell_count;
} loaded_map;

/* Nav2 works in float, all but the span between the thresholds. In double, a grey that lies on a
 * threshold may fall on its other side. */
static int8_t occupancy_of_grey(const rp_map_settings *settings, int grey) {
    if (settings->mode == RP_MODE_RAW)
        return (int8_t)(grey <= RP_OCCUPANCY_FULL ? grey : RP_OCCUPANCY_UNKNOWN);
    const float lightness = (float)grey / UINT8_MAX;
    const float darkness = settings->negate ? lightness : 1 - lightness;
    const float low = (float)settings->free_threshold, high = (float)settings->occupied_threshold;
    if (darkness <= low) return 0;
    if (darkness >= high) return RP_OCCUPANCY_FULL;
    if (settings->mode == RP_MODE_TRINARY) return RP_OCCUPANCY_UNKNOWN;
    const float span = (float)(settings->occupied_threshold - settings->free_threshold);
    return (int8_t)lroundf((darkness - low) / span * RP_OCCUPANCY_FULL);
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) name--;
    return name;
}

static FILE *open_beside(const char *neighbour, const char *name) {
    char path[2 * FILENAME_MAX];
    const int folder_size = (int)(base_name(neighbour) - neighbour);
    (void)snprintf(path, sizeof path, "%.*s%s", folder_size, neighbour, name);
    return fopen(path, "rb");
}

/* Map savers write absolute paths, which mean nothing once the map is on another machine. */
static FILE *open_image(const char *yaml_path, const char *name) {
    if (!is_absolute(name)) return open_beside(yaml_path, name);
    FILE *const file = fopen(name, "rb");
    return file || errno != ENOENT ? file : open_beside(yaml_path, base_name(name));
}

static rp_status read_map(const char *path, loaded_map *map, rp_file_error *error) {
    rp_map_settings settings;
    RP_TRY(rp_map_settings_load(path, &map->memory, &settings, error));
    rp_picture picture = {.file = open_image(path, settings.image),
                          .name = settings.image,
                          .memory = &map->memory,
                          .error = error,
                          .transparent_is_unknown = settings.mode != RP_MODE_RAW};
    if (!picture.file)
        return RP_FILE_FAIL(error, RP_UNREADABLE_FILE, 0,
                            "the image \"%.160s\" cannot be opened: %s", settings.image,
                            strerror(errno));
    for (int grey = 0; grey <= UINT8_MAX; grey++)
        picture.occupancy[grey] = occupancy_of_grey(&settings, grey);

    const rp_status status = rp_picture_read(&picture);
    (void)fclose(picture.file); /* it was only read, so nothing can be lost */
    map->cells = picture.cells;
    map->cell_count = picture.width * picture.height;
    map->costmap = (rp_costmap){.data = picture.cells,
                                .format = RP_OCCUPANCY,
                                .width = (int32_t)picture.width,
                                .height = (int32_t)picture.height,
                                .resolution = settings.resolution,
                                .origin = settings.origin};
    return status;
}

static rp_status load(const char *path, rp_allocator allocator, rp_costmap **map,
                      rp_file_error *error) {
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, allocator));
    loaded_map *const loaded = rp_allocate(&memory, 1, sizeof *loaded);
    if (!loaded) return RP_OUT_OF_MEMORY;
    *loaded = (loaded_map){.memory = memory};
    const rp_status status = read_map(path, loaded, error);
    if (status == RP_OK)
        *map = &loaded->costmap;
    else
        rp_map_server_destroy(&loaded->costmap);
    return status;
}

rp_status rp_map_server_load(const char *path, const rp_allocator *allocator, rp_costmap **map,
                             rp_file_error *error) {
    rp_file_error_clear(error);
    if (map) *map = nullptr;
    if (!path || !map) return rp_file_error_finish(error, RP_INVALID_ARGUMENT);
    return rp_file_error_finish(error,
                                load(path, allocator ? *allocator : (rp_allocator){}, map, error));
}

void rp_map_server_destroy(rp_costmap *map) {
    if (!map) return;
    loaded_map *const loaded = (loaded_map *)map;
    rp_memory memory = loaded->memory;
    rp_release(&memory, loaded->cells, loaded->cell_count, 1);
    rp_release(&memory, loaded, 1, sizeof *loaded);
}
