/* One cycle: where the robot is, and whether it cleans or turns back. */
#include "coverage/coverage.h"

/* The most of a charge that may go on the trip to where the robot left off, and back. More reaches
 * floor further off, in more trips. */
constexpr double MOST_TRANSIT = 0.8;

static rp_status hand_over(rp_coverage *coverage, double spacing, const rp_pose *end,
                           rp_coverage_path *path) {
    const rp_polyline *const track = &coverage->track;
    const rp_robot_state *const where = &coverage->where;
    rp_poses *const poses = &coverage->poses;
    rp_clear_poses(poses);
    rp_pose at = where->pose;
    for (size_t i = 1; i < track->count; i++) {
        const bool is_end = end && i + 1 == track->count;
        RP_TRY(rp_draw_poses(coverage->robot, poses, spacing, &at,
                             is_end ? *end : rp_pose_of(&coverage->chart.frame, track->items[i])));
        if (i == 1 && (where->backs_out || !rp_line_is_clear(&coverage->robot->map, RP_OBSTACLES,
                                                             where->at, where->lead.point)))
            poses->escaping = poses->list.count;
    }
    if (!RP_ARRAY_PUSH(&coverage->robot->memory, poses->list, end ? *end : at))
        return RP_OUT_OF_MEMORY;
    path->poses = poses->list.items;
    path->count = poses->list.count;
    path->escaping = poses->escaping;
    path->length = poses->length;
    path->planned_area = (double)coverage->plan.promised * coverage->chart.frame.resolution *
                         coverage->chart.frame.resolution;
    return RP_OK;
}

/* The range that the way home calls for, with the next cycle's move out and back. */
static double range_needed(const rp_coverage *coverage) {
    const rp_coverage_def *const def = &coverage->def;
    return (coverage->where.way_home + 2 * coverage->where.stride) * (1 + def->range_margin) +
           def->range_reserve;
}

/* Lays the track for a robot that need not charge, planning first if that is called for. */
static rp_status go_on(rp_coverage *coverage, double range, rp_coverage_path *path) {
    const rp_coverage_def *const def = &coverage->def;
    rp_sweep_plan *const plan = &coverage->plan;
    const double farthest =
        MOST_TRANSIT * (range - range_needed(coverage)) / (2 + def->range_margin);
    rp_status drafting = RP_OK;
    /* Laying the track may find that nothing more of the plan can be reached. */
    for (bool again = true; again;) {
        if (!path->replanned && drafting == RP_OK && rp_needs_plan(coverage))
            drafting = rp_replan(coverage, path);
        if (drafting == RP_OUT_OF_MEMORY) return drafting;
        again = !rp_plan_has_ended(plan);
        if (coverage->resuming && isfinite(range))
            RP_TRY(rp_skip_far_places(coverage, rp_cells_in(coverage, farthest)));
        RP_TRY(rp_lay_plan_track(coverage, rp_cells_in(coverage, def->horizon)));
        again &= rp_plan_has_ended(plan);
    }
    coverage->resuming &= drafting == RP_PENDING;
    return drafting;
}

/* Whatever has come to stand by it, and whichever way it faces. */
static bool stays_docked(const rp_coverage *coverage) {
    return (coverage->phase == RP_CHARGING || coverage->phase == RP_FINISHED) &&
           rp_has_arrived_at(coverage, rp_point_of(&coverage->chart.frame, coverage->where.dock));
}

/* A charge that reaches none of the floor would be followed by another, for ever. */
static void give_up_plan(rp_coverage *coverage) {
    rp_end_draft(coverage);
    rp_chart_mark_planned(&coverage->chart);
    coverage->plan = (rp_sweep_plan){.corners = coverage->plan.corners};
    coverage->plan.corners.count = 0;
    coverage->resuming = false;
}

static rp_status go_home(rp_coverage *coverage, rp_status status, const rp_robot_path *home,
                         rp_coverage_path *path) {
    if (home->arrived || stays_docked(coverage)) {
        coverage->phase = coverage->must_charge ? RP_CHARGING : RP_FINISHED;
        coverage->undocking = true;
        return RP_OK;
    }
    coverage->phase = RP_RETURNING;
    if (status != RP_OK && coverage->where.astray) {
        RP_TRY(rp_begin_track(coverage));
        return hand_over(coverage, coverage->def.spacing, nullptr, path);
    }
    path->poses = home->poses;
    path->count = home->count;
    path->escaping = home->escaping;
    path->length = home->length;
    return status;
}

/* `homing` is how the search for the way `home` ended. */
static rp_status choose_path(rp_coverage *coverage, double range, rp_status homing,
                             const rp_robot_path *home, rp_coverage_path *path) {
    const rp_status footing = rp_find_footing(coverage);
    if (coverage->phase == RP_CLEANING) rp_advance_on_plan(coverage);

    const bool runs_low = isfinite(range) && range <= range_needed(coverage);
    if (runs_low && range > 0 && coverage->resuming && stays_docked(coverage))
        give_up_plan(coverage);
    const bool has_work = coverage->plan.stale || !rp_plan_has_ended(&coverage->plan);
    coverage->must_charge |= runs_low && (has_work || rp_needs_plan(coverage));
    if (coverage->must_charge || runs_low) return go_home(coverage, homing, home, path);
    if (footing != RP_OK)
        return coverage->phase == RP_CLEANING ? footing : go_home(coverage, homing, home, path);

    const rp_status status = go_on(coverage, range, path);
    if (status != RP_OK && status != RP_PENDING) return status;
    if (rp_plan_has_ended(&coverage->plan)) {
        if (status == RP_OK) return go_home(coverage, homing, home, path);
        coverage->phase = RP_CLEANING;
        return status;
    }
    coverage->phase = RP_CLEANING;
    RP_TRY(hand_over(coverage, coverage->def.spacing, nullptr, path));
    return status;
}

rp_status rp_run_coverage(rp_coverage *coverage, rp_pose pose, rp_pose dock, double range,
                          rp_coverage_path *path) {
    const rp_vector deviation = rp_deviation_of(coverage, pose); /* while the last path stands */
    rp_robot_path home;
    const rp_status homing = rp_robot_plan(coverage->robot, pose, dock, &home);
    if (homing == RP_START_OUTSIDE || homing == RP_GOAL_OUTSIDE || homing == RP_OUT_OF_MEMORY)
        return homing;
    rp_note_move(coverage, pose, dock);
    if (homing == RP_OK) path->way_home = coverage->where.way_home = home.length;
    const rp_status status = choose_path(coverage, range, homing, &home, path);
    rp_guard_corners(coverage, deviation, path);
    return status;
}

rp_status rp_give_route(rp_coverage *coverage, rp_coverage_path *path) {
    RP_TRY(rp_find_footing(coverage));
    RP_TRY(rp_lay_plan_track(coverage, INFINITY));
    const rp_pose dock = coverage->where.dock;
    const rp_vector entry = rp_entry_of(coverage), end = rp_point_of(&coverage->chart.frame, dock);
    rp_cell blocker;
    const bool docks = rp_is_usable(coverage, entry) && rp_is_on_map(&coverage->chart.frame, end) &&
                       rp_approach_is_clear(coverage->robot, entry, entry, end, &blocker);
    if (docks) {
        RP_TRY(rp_link_to(&coverage->linker, &coverage->track, entry));
        if (!RP_ARRAY_PUSH(&coverage->robot->memory, coverage->track, end)) return RP_OUT_OF_MEMORY;
    }
    return hand_over(coverage, 0, docks ? &dock : nullptr, path);
}
