#include "common/map_files.h"

#include "common/basics.h"
#include "common/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef HAVE_MAP_SERVER
#include <replan/map_server.h>
#endif

file_kind kind_of_file(const char *path) {
    static const struct {
        const char *ending;
        file_kind kind;
    } kinds[] = {{".map", GRID_FILE},
                 {".yaml", ROBOT_FILE},
                 {".yml", ROBOT_FILE},
                 {".gr", GRAPH_FILE},
                 {".scen", SCENARIO_FILE}};
    const char *const ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(kinds); i++)
        if (same_ignoring_case(ending, kinds[i].ending)) return kinds[i].kind;
    return OTHER_FILE;
}

const char *base_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\') name = path + 1;
    return name;
}

static bool lies_beside(const char *path, const char *neighbour) {
    char beside[FILENAME_MAX];
    (void)snprintf(beside, sizeof beside, "%.*s%s", (int)(base_name(neighbour) - neighbour),
                   neighbour, base_name(path));
    struct stat one, other;
    return stat(path, &one) == 0 && stat(beside, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool file_mentions(const char *path, const char *word) {
    FILE *const file = fopen(path, "r");
    if (!file) return false;
    bool found = false;
    for (char line[FILENAME_MAX]; !found && fgets(line, sizeof line, file);)
        found = strstr(line, word);
    (void)fclose(file);
    return found;
}

bool check_picture_name(const char *picture, const char *input, problem *why) {
    if (!picture) return true;
    if (kind_of_file(picture) != OTHER_FILE)
        return FAIL_USAGE(why, "%s is a name for a map; a picture's ends in .png", picture);
    if (input && kind_of_file(input) == ROBOT_FILE && lies_beside(picture, input) &&
        file_mentions(input, base_name(picture)))
        return FAIL_USAGE(why, "%s is the map's own image; give the picture another name", picture);
    return true;
}

static uint8_t *allocate_cells(int32_t width, int32_t height, problem *why) {
    uint8_t *const cells = malloc((size_t)width * (size_t)height);
    if (!cells) fail_with(why, RP_OUT_OF_MEMORY);
    return cells;
}

uint8_t *load_grid_file(const char *path, rp_grid_def def, rp_grid **grid, problem *why) {
    rp_file_error error;
    const rp_status status = rp_grid_load(path, &def, grid, &error);
    if (status != RP_OK) {
        fail_in_file(why, status, path, &error);
        return nullptr;
    }
    const rp_rect bounds = rp_grid_bounds(*grid);
    uint8_t *const cells = allocate_cells(bounds.width, bounds.height, why);
    if (cells) rp_grid_read(*grid, bounds, cells, (size_t)bounds.width);
    return cells;
}

uint8_t *load_robot_file(const char *path, rp_costmap *map, problem *why) {
#ifdef HAVE_MAP_SERVER
    rp_costmap *loaded = nullptr;
    rp_file_error error;
    const rp_status status = rp_map_server_load(path, nullptr, &loaded, &error);
    if (status != RP_OK) {
        fail_in_file(why, status, path, &error);
        return nullptr;
    }
    *map = *loaded;
    uint8_t *const cells = allocate_cells(map->width, map->height, why);
    if (cells) memcpy(cells, loaded->data, (size_t)map->width * (size_t)map->height);
    map->data = cells;
    rp_map_server_destroy(loaded);
    return cells;
#else
    (void)map;
    (void)FAIL(why, RP_UNSUPPORTED, "%s: this build lacks libyaml or libpng, which it takes", path);
    return nullptr;
#endif
}

rp_robot_def robot_of_radius(double radius, const rp_costmap *map) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = isnan(radius) ? ASSUMED_RADIUS : radius;
    def.spacing = map->resolution;
    return def;
}
