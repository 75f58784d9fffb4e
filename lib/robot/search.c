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

static rp_status search_to_targets(rp_robot *robot, rp_cell start, rp_grid_path *path) {
    const rp_targets *const targets = &robot->targets;
    if (targets->cells.count == 0) return RP_GOAL_BLOCKED;
    const rp_status status =
        rp_search_in_budget(robot, robot->planner, 0, start, rp_goals_in(&targets->cells), path);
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

static bool is_dead_end(rp_status status) {
    return status == RP_NO_PATH || status == RP_NEAR_GOAL || status == RP_GOAL_BLOCKED;
}

/* What the last search of this call found, and from where. */
typedef struct attempt {
    rp_escape *from;
    rp_status status; /* RP_START_BLOCKED before the first */
    rp_grid_path *path;
} attempt;

static void try_escape(rp_robot *robot, const rp_escape *escape, attempt *last) {
    *last->from = *escape;
    last->status = search_to_targets(robot, escape->cell, last->path);
}

/* False once one of them is no dead end. */
static bool try_new_sides(rp_robot *robot, const rp_escapes *escapes, attempt *last) {
    rp_dead_ends *const ends = &robot->dead_ends;
    for (size_t i = 0; i < escapes->count && ends->count < RP_MOST_ESCAPES; i++) {
        if (side_of(robot, &escapes->items[i]) < ends->count) continue;
        try_escape(robot, &escapes->items[i], last);
        if (!is_dead_end(last->status)) return false;
        ends->cells[ends->count] = last->from->cell;
        ends->leads_near[ends->count++] = last->status == RP_NEAR_GOAL;
    }
    return true;
}

/* The best of the dead ends. */
static const rp_escape *last_resort(const rp_robot *robot, const rp_escapes *escapes) {
    for (size_t i = 0; i < escapes->count; i++) {
        const size_t side = side_of(robot, &escapes->items[i]);
        if (side < robot->dead_ends.count && robot->dead_ends.leads_near[side])
            return &escapes->items[i];
    }
    return escapes->items;
}

rp_status rp_search_from(rp_robot *robot, rp_vector at, double yaw, rp_escape *taken,
                         rp_grid_path *path) {
    attempt last = {taken, RP_START_BLOCKED, path};
    rp_escapes escapes;
    rp_find_escapes(robot, (rp_escape_query){.at = at, .yaw = yaw, .best_only = true}, &escapes);
    if (escapes.count > 0 && try_new_sides(robot, &escapes, &last)) {
        rp_find_escapes(robot, (rp_escape_query){.at = at, .yaw = yaw, .best_only = false},
                        &escapes);
        if (try_new_sides(robot, &escapes, &last)) {
            const rp_escape *const best = last_resort(robot, &escapes);
            if (last.status == RP_START_BLOCKED ||
                rp_squared_distance(best->point, taken->point) > 0)
                try_escape(robot, best, &last);
        }
    }
    if (last.status != RP_PENDING) robot->dead_ends.count = 0;
    return last.status;
}
