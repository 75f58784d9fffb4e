/* The searches of one planning call, which share its budget. */
#include "robot/robot.h"

rp_status rp_search_in_budget(rp_robot *robot, rp_grid_planner *planner, uint64_t most_work,
                              rp_cell start, rp_goals goals, rp_grid_path *path) {
    rp_budget budget = robot->budget;
    if (budget.work > 0 && robot->spent >= budget.work) {
        *path = (rp_grid_path){.cost = INFINITY, .exact_cost = RP_INFINITE, .stats = path->stats};
        return RP_PENDING;
    }
    if (budget.work > 0) budget.work -= robot->spent;
    if (most_work > 0 && (budget.work == 0 || budget.work > most_work)) budget.work = most_work;
    rp_grid_planner_set_budget(planner, budget);
    const rp_status status = rp_grid_plan_to_any(planner, start, goals.items, goals.count, path);
    robot->spent += path->stats.work;
    return status;
}

static rp_status search_from(rp_robot *robot, const rp_escape *escape, rp_grid_path *path) {
    const rp_targets *const targets = &robot->targets;
    if (targets->cells.count == 0) return RP_GOAL_BLOCKED;
    const rp_status status = rp_search_in_budget(robot, robot->planner, 0, escape->cell,
                                                 rp_goals_in(&targets->cells), path);
    if (status != RP_OK && status != RP_NEAR_GOAL) return status;
    /* An open cell may be as near as the body gets to a goal that lies in it. */
    const rp_cell end = path->cells[path->count - 1];
    const rp_target *const target = rp_target_served_by(targets, end);
    return !target ? RP_GOAL_BLOCKED : rp_reaches(target, end) ? RP_OK : RP_NEAR_GOAL;
}

/* The dead end on whose side an escape plainly is; or `count`. */
static size_t side_of(const rp_robot *robot, const rp_escape *escape) {
    const rp_dead_ends *const ends = &robot->dead_ends;
    size_t side = 0;
    while (side < ends->count &&
           rp_grid_line_cost(robot->rules.grid, ends->cells[side], escape->cell) == RP_INFINITE)
        side++;
    return side;
}

static rp_status try_each_side(rp_robot *robot, const rp_escapes *escapes, const rp_escape **taken,
                               rp_grid_path *path) {
    rp_dead_ends *const ends = &robot->dead_ends;
    const rp_escape *near = NULL, *last_tried = NULL;
    rp_status status = RP_NO_PATH;
    for (const rp_escape *escape = escapes->items; escape < escapes->items + escapes->count;
         escape++) {
        const size_t side = side_of(robot, escape);
        if (side == ends->count) {
            *taken = last_tried = escape;
            status = search_from(robot, escape, path);
            if (status != RP_NO_PATH && status != RP_NEAR_GOAL && status != RP_GOAL_BLOCKED)
                return status;
            if (side == RP_MOST_ESCAPES) return status;
            ends->cells[side] = escape->cell;
            ends->leads_near[ends->count++] = status == RP_NEAR_GOAL;
        }
        if (!near && ends->leads_near[side]) near = escape;
    }
    if (last_tried && (!near || near == last_tried)) return status;
    *taken = near ? near : escapes->items;
    return search_from(robot, *taken, path);
}

rp_status rp_search_from_escapes(rp_robot *robot, const rp_escapes *escapes,
                                 const rp_escape **taken, rp_grid_path *path) {
    *taken = escapes->items;
    const rp_status status = try_each_side(robot, escapes, taken, path);
    if (status != RP_PENDING) robot->dead_ends.count = 0;
    return status;
}
