/* Units that stand on blocked ground, as when a building has fallen on them. The game finds a way
 * out only for those that have orders, so the crowd asks for each one's itself. */
#include "crowd/crowd.h"

static rp_outcome find_exit(rp_crowd *crowd, const rp_walker *walker, rp_exit *found) {
    const rp_cell cell = rp_cell_of_walker(walker);
    const rp_goal here = rp_goal_at(cell);
    rp_exit_request request = {&crowd->game->land, walker->layer, cell, {&here, 1}};
    if (walker->order != RP_NOBODY) {
        const rp_router *const router =
            rp_destination_of(crowd->game, rp_unit_of(crowd, walker))->router;
        if (router && rp_has_begun(router)) request.goals = rp_targets(router);
    }
    rp_meter meter = rp_meter_with_limit(RP_NO_LIMIT, 0);
    return rp_find_exit(&crowd->exits, &request, &meter, found);
}

/* A way out may run along the edge, where the middle of a large square is off the map. */
static rp_point on_map(const rp_crowd *crowd, rp_point point) {
    const rp_rect bounds = crowd->game->land.bounds;
    return (rp_point){RP_MIN(point.x, bounds.width * RP_CELL_PARTS - 1),
                      RP_MIN(point.y, bounds.height * RP_CELL_PARTS - 1)};
}

/* A large body that hangs over the map's edge has only to walk to its nearest cell. */
bool rp_lead_out(rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    const bool was_blocked = course->bearing == RP_WAY_OUT;
    if (rp_is_open_at(walker, walker->body.position)) {
        if (was_blocked) *course = (rp_course){};
        return true;
    }
    const rp_cell cell = rp_cell_of_walker(walker);
    if (was_blocked && !course->is_stale && !crowd->map_changed && rp_same_cell(cell, course->cell))
        return true;
    const bool is_blocked = *rp_weight_at(rp_grid_of(walker), cell) == RP_BLOCKED;
    rp_exit found = {.next = cell};
    const bool failed = is_blocked && find_exit(crowd, walker, &found) != RP_DONE;
    const bool stranded = walker->body.speed == 0 || (is_blocked && rp_same_cell(found.next, cell));
    *course =
        (rp_course){.waypoint = stranded ? walker->body.position
                                         : on_map(crowd, rp_stand_at(walker->layer, found.next)),
                    .cell = cell,
                    .bearing = RP_WAY_OUT,
                    .is_stale = failed,
                    .cut_off = stranded};
    if (walker->stance == RP_AT_REST) walker->stance = RP_MARCHING;
    return !failed;
}
