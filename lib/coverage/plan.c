/* Places on the plan. */
#include "coverage/coverage.h"

bool rp_is_usable(const rp_coverage *coverage, rp_vector point) {
    const rp_inflated_map *const map = &coverage->robot->map;
    rp_cell cell;
    if (!rp_is_on_map(&map->costs, point)) return false;
    bool near_room = false; /* which is quick to tell */
    for (int32_t i = 0; i < RP_CELLS_BESIDE; i++)
        near_room |= rp_chart_has_room(&coverage->chart, rp_cell_beside(map, point, i));
    return near_room && rp_find_foothold(map, point, &cell) &&
           rp_chart_has_room(&coverage->chart, cell);
}

/* The plan brushes walls, which may now be drawn a little nearer. A point that they have taken
 * moves to the nearest centre that has room, or all its line along the wall would be passed over.
 */
static rp_vector carried_over(const rp_inflated_map *map, const rp_costmap *old, rp_vector point) {
    const rp_vector same = rp_point_of(&map->costs, rp_pose_of(old, point));
    const rp_vector at = {rp_clamped(same.x, 0.5, map->costs.width - 0.5),
                          rp_clamped(same.y, 0.5, map->costs.height - 0.5)};
    if (rp_line_is_clear(map, RP_OBSTACLES, at, at)) return at;
    const rp_cell under = rp_cell_under(at);
    rp_vector nearest = at;
    double least = INFINITY;
    for (int32_t i = 0; i < 9; i++) {
        const rp_vector centre = rp_middle_of((rp_cell){under.x + i % 3 - 1, under.y + i / 3 - 1});
        if (rp_apart(at, centre) >= least || !rp_is_on_map(&map->costs, centre) ||
            !rp_line_is_clear(map, RP_OBSTACLES, centre, centre))
            continue;
        least = rp_apart(at, centre);
        nearest = centre;
    }
    return nearest;
}

void rp_carry_plan_over(rp_coverage *coverage, const rp_costmap *old) {
    rp_sweep_plan *const plan = &coverage->plan;
    if (rp_plan_has_ended(plan)) return;
    for (size_t i = plan->reached.next; i < plan->corners.count; i++)
        plan->corners.items[i] = carried_over(&coverage->robot->map, old, plan->corners.items[i]);
    plan->reached.point = carried_over(&coverage->robot->map, old, plan->reached.point);
}

double rp_step_along(const rp_sweep_plan *plan, rp_plan_place *place, double most) {
    const rp_vector corner = plan->corners.items[place->next];
    const double length = rp_apart(place->point, corner);
    const bool gets_there = length <= most;
    place->point = gets_there ? corner : rp_between(place->point, corner, most / length);
    place->next += gets_there;
    return rp_lesser(length, most);
}

double rp_seek_usable(const rp_coverage *coverage, rp_plan_place *place, double least) {
    const rp_sweep_plan *const plan = &coverage->plan;
    double gone = 0;
    while (!rp_is_past_end(plan, *place) && (gone < least || !rp_is_usable(coverage, place->point)))
        gone += rp_step_along(plan, place, rp_greater(least - gone, 1));
    return gone;
}
