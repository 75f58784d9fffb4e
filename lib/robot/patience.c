/* When a blocked route is worth waiting for. */
#include "costmap/waiting.h"
#include "robot/robot.h"

static bool has_waited(const rp_robot *robot, double seconds) {
    return rp_seconds_in(robot->trip.waits, robot->def.period) >= seconds;
}

bool rp_has_patience(const rp_robot *robot) { return !has_waited(robot, robot->def.patience); }

/* A passer-by has known ground behind, where a wall that has just come into view has none. */
static bool stands_on_known_ground(const rp_inflated_map *map, rp_stretch blocked) {
    const rp_grid *const grid = map->weights.grid;
    const rp_cell cell = rp_find_blockage(grid, blocked).beyond;
    return rp_rect_holds(grid->bounds, cell) &&
           map->given[(cell.y - grid->bounds.y) * map->costs.width + cell.x - grid->bounds.x] !=
               RP_COST_UNKNOWN;
}

static bool is_longer_through_unknown(const rp_robot *robot, rp_stretch blocked, rp_stretch rival) {
    const rp_inflated_map *const map = &robot->map;
    if (!rp_unknown_is_costly(&map->rules) || robot->def.switch_margin == 0 ||
        rp_stretch_length(rival) <= rp_stretch_length(blocked))
        return false;
    for (size_t i = 1; i < rival.count; i++)
        if (!rp_line_is_clear(map, RP_UNKNOWN_SPACE, rp_centre_of(map, rival.corners[i - 1]),
                              rp_centre_of(map, rival.corners[i])))
            return true;
    return false;
}

bool rp_is_worth_waiting_for(const rp_robot *robot, rp_stretch blocked, const rp_stretch *rival) {
    const bool willing =
        rp_has_patience(robot) || (rival && !has_waited(robot, robot->def.hesitation) &&
                                   is_longer_through_unknown(robot, blocked, *rival));
    return willing && stands_on_known_ground(&robot->map, blocked);
}

void rp_spend_patience(rp_robot *robot, rp_status status) {
    robot->trip.waiting = status == RP_WAITING;
    rp_count_wait(&robot->trip.waits, status);
}
