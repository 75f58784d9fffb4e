#include "common/map_files.h"

#include "common/basics.h"
#include "common/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        return NULL;
    }
    const rp_rect bounds = rp_grid_bounds(*grid);
    uint8_t *const cells = allocate_cells(bounds.width, bounds.height, why);
    if (cells) rp_grid_read(*grid, bounds, cells, (size_t)bounds.width);
    return cells;
}

uint8_t *load_robot_file(const char *path, rp_costmap *map, problem *why) {
#ifdef HAVE_MAP_SERVER
    rp_costmap *loaded = NULL;
    rp_file_error error;
    const rp_status status = rp_map_server_load(path, NULL, &loaded, &error);
    if (status != RP_OK) {
        fail_in_file(why, status, path, &error);
        return NULL;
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
    return NULL;
#endif
}

rp_robot_def robot_of_radius(double radius, const rp_costmap *map) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = isnan(radius) ? ASSUMED_RADIUS : radius;
    /* Costs fall off over the usual distance beyond the body, as far as the cell size allows. */
    const double reach = def.inflation_radius + (def.radius - ASSUMED_RADIUS);
    const double limit = (RP_ROBOT_MAX_INFLATION - 1) * map->resolution;
    def.inflation_radius = MAX(MIN(reach, limit), def.radius);
    def.spacing = map->resolution;
    return def;
}
