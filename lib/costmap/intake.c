#include "costmap/intake.h"

#include "costmap/placement.h"

const char *rp_range_error(const rp_setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(settings[i].value >= settings[i].least && settings[i].value <= settings[i].most))
            return settings[i].error;
    return nullptr;
}

const char *rp_rules_error(const rp_cost_rules *rules) {
    if (!rules->already_inflated) {
        if (!rp_is_amount(rules->cost_scaling)) return "cost_scaling is negative or not finite";
        if (rules->lethal_occupancy < 1 || rules->lethal_occupancy > 100)
            return "lethal_occupancy is not from 1 to 100";
    }
    if ((unsigned)rules->unknown > RP_UNKNOWN_LAST_RESORT)
        return "unknown is not an rp_unknown_space";
    if (!rp_is_amount(rules->beyond_edge)) return "beyond_edge is negative or not finite";
    return nullptr;
}

const char *rp_allocator_error(rp_allocator allocator) {
    return !allocator.allocate != !allocator.release
               ? "the allocator has only one of its two functions"
               : nullptr;
}

rp_status rp_need_map(const rp_inflated_map *map, const char **why) {
    return map->given ? RP_OK
                      : rp_refuse(why, RP_INVALID_ARGUMENT, "no costmap has been synced yet");
}

rp_status rp_take_costmap(rp_inflated_map *map, const rp_costmap *latest, bool *continuous,
                          const char **why) {
    *continuous = true;
    RP_TRY(rp_check_costmap(&map->rules, latest, why));
    return rp_report(why, rp_inflated_map_sync(map, latest, continuous));
}

rp_status rp_take_window(rp_inflated_map *map, rp_rect window, const void *data, size_t stride,
                         const char **why) {
    RP_TRY(rp_need_map(map, why));
    if (!data || window.width < 0 || window.height < 0 || stride < (size_t)window.width)
        return rp_refuse(why, RP_INVALID_ARGUMENT,
                         "the window has no data, a negative size, or a stride below its width");
    if (rp_rect_is_empty(window)) return rp_report(why, RP_OK);
    const rp_rect whole = {0, 0, map->shown.width, map->shown.height};
    if (!rp_same_rect(rp_rect_clip(window, 0, whole), window))
        return rp_refuse(why, RP_OUTSIDE_MAP, "the window reaches outside the costmap");
    rp_inflated_map_sync_window(map, window, data, stride);
    return rp_report(why, RP_OK);
}

double rp_cells_beyond_edge(const rp_inflated_map *map, rp_pose pose) {
    const rp_costmap *const shown = &map->shown;
    const rp_vector point = rp_point_of(shown, pose);
    return rp_apart(point, (rp_vector){rp_clamped(point.x, 0, shown->width),
                                       rp_clamped(point.y, 0, shown->height)});
}

bool rp_is_in_reach(const rp_inflated_map *map, rp_pose pose) {
    const rp_costmap *const shown = &map->shown;
    if (!rp_grows(&map->rules)) return rp_is_on_map(shown, rp_point_of(shown, pose));
    return rp_cells_beyond_edge(map, pose) <=
           rp_lesser(map->rules.beyond_edge / shown->resolution, RP_GRID_MAX_SIDE);
}

rp_rect rp_annex_with(const rp_inflated_map *map, rp_rect annex, rp_pose pose) {
    const rp_vector point = rp_point_of(&map->shown, pose);
    if (rp_is_on_map(&map->shown, point)) return annex;
    return rp_rect_union(annex, (rp_rect){map->shown_cells.x + (int32_t)floor(point.x),
                                          map->shown_cells.y + (int32_t)floor(point.y), 1, 1});
}
