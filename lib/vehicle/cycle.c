/* One planning call, on arguments that have been checked. */
#include "costmap/intake.h"
#include "field/tile.h"
#include "vehicle/vehicle.h"

/* Each job mends one stretch, so this is only to be sure that a call ends. */
enum { MOST_MENDS = 16, MOST_PATHS = 2 * MOST_MENDS };

/* Running jobs */

static rp_status refuse_search(rp_vehicle *vehicle) {
    return rp_refuse(&vehicle->error, RP_TOO_LARGE,
                     "the search needs over 2^21 poses, or the path costs more than "
                     "50,000 cells of free space");
}

static rp_outcome adopt_path(rp_drive *call, rp_job_kind kind) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_job *const job = &vehicle->job;
    rp_held_path *const held = &vehicle->held;
    const bool leads_from_here = job->first <= held->place.segment;
    RP_DO(rp_splice(held, job->first, job->end, &vehicle->shortcuts.path, &vehicle->memory));
    vehicle->journey.reaches = job->reaches;
    vehicle->journey.mended |= kind == RP_MEND && job->most_cost == INFINITY;
    vehicle->journey.stuck = false;
    rp_find_own_place(call, leads_from_here ? job->ends.from : call->ends.from);
    return RP_DONE;
}

static rp_status work_on_path(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_job *const job = &vehicle->job;
    for (int32_t paths = 0; paths < MOST_PATHS;) {
        if (job->kind == RP_NO_JOB) {
            const rp_status status = rp_choose_job(call, paths < MOST_MENDS);
            if (status != RP_PENDING) return status;
        }
        rp_outcome outcome = rp_run_job(call);
        if (outcome == RP_PAUSED) break;
        const rp_job_kind kind = job->kind;
        rp_end_job(vehicle);
        if (outcome == RP_DONE) outcome = adopt_path(call, kind);
        if (outcome == RP_NO_MEMORY || (outcome == RP_OVERFLOWED && kind == RP_FIRST_PATH)) {
            rp_forget_searches(vehicle);
            return outcome == RP_NO_MEMORY ? RP_OUT_OF_MEMORY : refuse_search(vehicle);
        }
        if (outcome != RP_DONE && kind == RP_MEND && job->most_cost == INFINITY)
            rp_note_stuck(vehicle);
        paths += outcome == RP_DONE;
    }
    return RP_PENDING;
}

/* Answering */

static rp_status wait_on_path(rp_drive *call, size_t blocked) {
    const rp_vehicle *const vehicle = call->vehicle;
    const rp_cell blocker = blocked == RP_NO_SEGMENT
                                ? rp_blocker_of_goal(call, rp_end_of(&vehicle->held))
                                : rp_blocker_of_segment(&vehicle->held, &call->pricer, blocked);
    call->path->blocked_by = rp_shown_cell(&vehicle->map, blocker);
    RP_TRY(rp_show_wait(call, blocked));
    return RP_WAITING;
}

static rp_status answer(rp_drive *call, rp_status status) {
    const rp_vehicle *const vehicle = call->vehicle;
    if (status == RP_WAITING) return wait_on_path(call, rp_blocked_segment(&vehicle->held));
    const bool is_whole = vehicle->held.segments.count > 0 &&
                          rp_first_fault(call) == RP_NO_SEGMENT && !rp_ends_too_far_off(call);
    if (!is_whole || (status != RP_OK && status != RP_PENDING)) return status;
    if (call->patient && !vehicle->journey.reaches)
        return status == RP_PENDING ? status : wait_on_path(call, RP_NO_SEGMENT);
    RP_TRY(rp_show_path(call));
    return status == RP_OK && !vehicle->journey.reaches ? RP_NEAR_GOAL : status;
}

/* Whether even the cheapest way that there could be between two poses is too much for a field. */
static bool is_too_far(const rp_vehicle *vehicle, rp_pose pose, rp_pose goal) {
    const rp_inflated_map *const map = &vehicle->map;
    if (map->rules.unknown == RP_UNKNOWN_BLOCKED) return false;
    /* The field joins open cells near the body's centre, and not the axle. */
    const double slack =
        2 * (rp_outer_radius(&vehicle->outline) / map->shown.resolution + (RP_ESCAPE_CELLS + 2));
    const double cells = rp_apart(rp_point_of(&map->shown, pose), rp_point_of(&map->shown, goal));
    const double beyond =
        rp_lesser(rp_cells_beyond_edge(map, pose) + rp_cells_beyond_edge(map, goal), cells);
    const double unknown = rp_unknown_weight(map);
    const double least = (beyond - slack) * unknown + (cells - beyond) * rp_free_weight(map);
    return least * (double)RP_GRID_COST_SCALE > RP_DEEP;
}

/* Pads a map that grows, so that it holds the whole body at both ends. */
static rp_status take_ends(rp_vehicle *vehicle, rp_pose pose, rp_pose goal) {
    rp_inflated_map *const map = &vehicle->map;
    if (!rp_is_in_reach(map, pose)) return RP_START_OUTSIDE;
    if (!rp_is_in_reach(map, goal)) return RP_GOAL_OUTSIDE;
    if (!rp_grows(&map->rules)) return RP_OK;
    const double reach =
        fmin(rp_outer_radius(&vehicle->outline), (double)RP_GRID_MAX_SIDE * map->costs.resolution);
    rp_rect annex = {};
    for (int32_t i = 0; i < 8; i++) {
        const rp_pose end = i & 4 ? goal : pose;
        annex = rp_annex_with(
            map, annex,
            (rp_pose){end.x + (i & 1 ? reach : -reach), end.y + (i & 2 ? reach : -reach), 0});
    }
    if (is_too_far(vehicle, pose, goal)) return refuse_search(vehicle);
    const rp_status status = rp_inflated_map_annex(map, annex);
    if (status != RP_TOO_LARGE) return status;
    return rp_refuse(&vehicle->error, status, "no grid could reach a pose so far beyond the edge");
}

rp_status rp_run_drive(rp_vehicle *vehicle, rp_pose pose, rp_pose goal, bool any_yaw,
                       rp_vehicle_path *path) {
    RP_TRY(take_ends(vehicle, pose, goal));
    rp_clear_underfoot(&vehicle->underfoot, &vehicle->map, &vehicle->outline, rp_axle_at(pose),
                       2 * vehicle->outline.inscribed_radius);
    rp_drive call = {.vehicle = vehicle,
                     .pose = pose,
                     .ends = {.from = rp_axle_at(pose), .to = rp_axle_at(goal), .any_yaw = any_yaw},
                     .meter = rp_meter_start(vehicle->budget, vehicle->debt),
                     .path = path};
    rp_pricer_init(&call.pricer, &vehicle->map, &vehicle->outline, &vehicle->kinematics,
                   &call.unmetered);
    rp_refresh_under(&call.pricer, &vehicle->map, call.ends.from, (rp_motion){});
    rp_refresh_under(&call.pricer, &vehicle->map, call.ends.to,
                     (rp_motion){0, any_yaw ? 2 * RP_PI : 0});
    if (!rp_pricer_start_at(&call.pricer, call.ends.from)) {
        path->blocked_by = rp_shown_cell(&vehicle->map, call.pricer.sweeper.blocker);
        return RP_START_BLOCKED;
    }
    rp_take_goal(&call, goal);
    rp_take_pose(&call);
    const rp_status status = answer(&call, work_on_path(&call));
    path->work = rp_units_of(rp_meter_paid(&call.meter));
    vehicle->debt = rp_meter_debt(&call.meter);
    rp_count_wait(&vehicle->journey.waits, status);
    return status;
}
