#include "costmap/placement.h"

enum {
    /* Unknown cells round a map that grows, beyond the reach of the grid's edge. More lets a path
     * swing wider round the outside. */
    PADDING = 16,
    /* An annex is made of squares of this side. Larger ones are laid out anew less often. */
    ANNEX_SIDE = 64
};

static const char *costmap_error(const rp_costmap *map) {
    if (!map || !map->data) return "the costmap or its data is null";
    if ((unsigned)map->format > RP_OCCUPANCY) return "the costmap's format is not a known one";
    if (map->width <= 0 || map->height <= 0) return "the costmap's width or height is not positive";
    if (!isnormal(map->resolution) || map->resolution < 0)
        return "the resolution is not a positive number";
    if (!rp_pose_is_finite(map->origin)) return "the costmap's origin is NaN or infinite";
    /* Past this, a double cannot place a point to within a millionth of a cell. */
    if (fmax(fabs(map->origin.x), fabs(map->origin.y)) / map->resolution > 4e9 ||
        !isfinite(map->resolution * 1e10))
        return "the costmap's origin is too far off for its resolution";
    return nullptr;
}

bool rp_fits_a_grid(rp_rect bounds) {
    return RP_MAX(bounds.width, bounds.height) <= RP_GRID_MAX_SIDE &&
           (int64_t)bounds.width * bounds.height <= RP_GRID_MAX_CELLS;
}

rp_rect rp_padded_bounds(const rp_cost_rules *rules, double resolution, rp_rect cells) {
    return rp_grows(rules)
               ? rp_rect_widen(cells, 2 * rp_inflation_reach(rules, resolution) + PADDING)
               : cells;
}

rp_rect rp_round_annex(rp_rect cells) {
    if (rp_rect_is_empty(cells)) return (rp_rect){};
    const int32_t left = rp_round_down(cells.x, ANNEX_SIDE),
                  top = rp_round_down(cells.y, ANNEX_SIDE);
    return (rp_rect){left, top,
                     rp_round_down(cells.x + cells.width - 1, ANNEX_SIDE) + ANNEX_SIDE - left,
                     rp_round_down(cells.y + cells.height - 1, ANNEX_SIDE) + ANNEX_SIDE - top};
}

rp_status rp_check_costmap(const rp_cost_rules *rules, const rp_costmap *latest, const char **why) {
    *why = costmap_error(latest);
    if (*why) return RP_INVALID_ARGUMENT;
    const rp_rect cells = {0, 0, latest->width, latest->height};
    if (!rp_fits_a_grid(cells) ||
        !rp_fits_a_grid(rp_padded_bounds(rules, latest->resolution, cells)))
        *why = "the costmap has more cells than a grid may";
    else if (rp_inflation_reach(rules, latest->resolution) > RP_ROBOT_MAX_INFLATION)
        *why = rules->layers == RP_BOTH_LAYERS
                   ? "half the body's width, with inflation_distance, is over 127 cells"
                   : "the radius or inflation_radius is over 127 cells";
    return *why ? RP_TOO_LARGE : RP_OK;
}

/* False if the latest costmap is on another scale, or turned, or too far off. A move by part of a
 * cell is rounded, which is sound since whatever then differs is taken as a change. */
static bool locate(const rp_inflated_map *map, const rp_costmap *latest, rp_rect *shown) {
    if (!map->given || latest->resolution != map->shown.resolution ||
        latest->origin.yaw != map->shown.origin.yaw)
        return false;
    const rp_vector move = rp_point_of(&map->shown, latest->origin);
    const double x = map->shown_cells.x + round(move.x), y = map->shown_cells.y + round(move.y);
    const double limit = RP_GRID_MAX_COORDINATE - 4 * RP_GRID_MAX_SIDE;
    if (!(fabs(x) < limit && fabs(y) < limit)) return false;
    shown->x = (int32_t)x;
    shown->y = (int32_t)y;
    return true;
}

rp_placement rp_place_costmap(const rp_inflated_map *map, const rp_costmap *latest) {
    rp_placement place = {.shown = {0, 0, latest->width, latest->height}};
    place.continuous = locate(map, latest, &place.shown);

    /* A map that has jumped clear of the last one leaves the annex behind. */
    if (place.continuous && !rp_rect_is_empty(rp_rect_clip(map->shown_cells, 0, place.shown)))
        place.annex = map->annex;
    place.bounds =
        rp_padded_bounds(&map->rules, latest->resolution, rp_rect_union(place.shown, place.annex));
    if (!rp_fits_a_grid(place.bounds)) {
        place.annex = (rp_rect){};
        place.bounds = rp_padded_bounds(&map->rules, latest->resolution, place.shown);
    }
    return place;
}
