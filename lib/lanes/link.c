#include "lanes/link.h"

#include "grid/lines.h"

rp_status rp_linker_init(rp_linker *linker, const rp_inflated_map *map) {
    *linker = (rp_linker){.map = map};
    const rp_grid_planner_def def = rp_grid_planner_defaults();
    return rp_grid_planner_create(map->weights.grid, &def, &linker->planner);
}

void rp_linker_destroy(rp_linker *linker) {
    if (!linker->map) return;
    rp_grid_planner_destroy(linker->planner);
    RP_ARRAY_RELEASE(linker->map->memory, linker->corners);
}

bool rp_polyline_add(rp_polyline *line, rp_memory *memory, rp_vector point) {
    if (line->count > 0 && rp_squared_distance(rp_polyline_end(line), point) == 0) return true;
    if (line->count > 1) {
        const rp_vector before = line->items[line->count - 2], last = rp_polyline_end(line);
        const rp_vector in = rp_offset(before, last), out = rp_offset(last, point);
        line->count -= rp_dot(in, out) > 0 && fabs(rp_cross(in, out)) < RP_HAIR / 1000;
    }
    return RP_ARRAY_PUSH(memory, *line, point);
}

double rp_polyline_length(const rp_polyline *line, size_t first) {
    double length = 0;
    for (size_t i = first + 1; i < line->count; i++)
        length += rp_apart(line->items[i - 1], line->items[i]);
    return length;
}

static rp_status add(const rp_linker *linker, rp_polyline *line, rp_vector point) {
    return rp_polyline_add(line, linker->map->memory, point) ? RP_OK : RP_OUT_OF_MEMORY;
}

rp_status rp_link_to(rp_linker *linker, rp_polyline *line, rp_vector to) {
    const rp_inflated_map *const map = linker->map;
    const rp_vector from = rp_polyline_end(line);
    if (rp_line_is_clear(map, RP_OBSTACLES, from, to)) return add(linker, line, to);

    rp_cell start, goal;
    if (!rp_find_foothold(map, from, &start) || !rp_find_foothold(map, to, &goal))
        return RP_NO_PATH;
    rp_grid_path path;
    const rp_status status = rp_grid_plan(linker->planner, start, goal, &path);
    linker->work += path.stats.work;
    RP_TRY(status);
    if (!RP_ARRAY_RESERVE(map->memory, linker->corners, path.count)) return RP_OUT_OF_MEMORY;
    const rp_cell *const corners = linker->corners.items;
    const size_t count =
        rp_smooth(map->weights.grid, RP_WIDE_LINE, path.cells, path.count, linker->corners.items)
            .count;

    /* Smoothing keeps half a cell more than the body needs, and knows only the centres of cells. */
    for (size_t i = 0; i < count; i++) {
        const rp_vector next = i + 1 < count ? rp_centre_of(map, corners[i + 1]) : to;
        const bool at_an_end = i == 0 || i + 1 == count;
        if (!at_an_end || !rp_line_is_clear(map, RP_OBSTACLES, rp_polyline_end(line), next))
            RP_TRY(add(linker, line, rp_centre_of(map, corners[i])));
    }
    return add(linker, line, to);
}
