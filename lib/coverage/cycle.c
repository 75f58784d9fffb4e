/* One cycle: where the robot is, whether it cleans or turns back, and when to plan again. */
#include "coverage/coverage.h"

/* A plan aims to leave this share of what it may, since a robot cuts corners. */
constexpr double AIM = 0.85;

/* The floor has changed enough for a new plan when so many square metres have, and this share of
 * what is left. Less follows a growing map more closely, and plans more often. */
constexpr double MUCH_AREA = 1;
constexpr double MUCH_SHARE = 0.1;

/* After a plan's end, this many squares of the tool's width are change enough. */
constexpr double LEAST_PATCH = 0.25;

/* A plan that swept less than this share of what it would have is not tried again. */
constexpr double LEAST_YIELD = 0.25;

/* The most of a charge that may go on the trip to where the robot left off, and back. More reaches
 * floor further off, in more trips. */
constexpr double MOST_TRANSIT = 0.8;

rp_status rp_follow_frame(rp_coverage *coverage, const rp_costmap *states) {
    rp_chart *const chart = &coverage->chart;
    rp_sweep_plan *const plan = &coverage->plan;
    if (!states && rp_chart_fits(chart)) return RP_OK;
    const rp_costmap old = chart->frame;
    RP_TRY(rp_chart_fit(chart, &coverage->zones, coverage->def.tool_width, states));
    rp_draft_destroy(&coverage->draft); /* the plan is stale while there is one */
    plan->stale |= states || old.resolution != chart->frame.resolution;
    if (states) plan->corners.count = 0;
    rp_carry_plan_over(coverage, &old);
    return RP_OK;
}

/* How many cells may stay unswept. */
static double allowance_of(const rp_coverage *coverage) {
    return (1 - coverage->def.thoroughness) * (double)coverage->chart.counts.floor;
}

static bool needs_plan(const rp_coverage *coverage) {
    const rp_sweep_plan *const plan = &coverage->plan;
    const rp_chart *const chart = &coverage->chart;
    const double unforeseen = (double)chart->counts.unforeseen;
    if (plan->stale) return true;
    if (!rp_plan_has_ended(plan))
        return unforeseen > MUCH_SHARE * (double)chart->counts.left &&
               unforeseen * chart->frame.resolution * chart->frame.resolution > MUCH_AREA;
    const double yield = (double)(chart->swept - plan->swept_before);
    const bool fell_short = plan->gapped || (double)chart->counts.left > allowance_of(coverage);
    return unforeseen > LEAST_PATCH * 4 * chart->reach * chart->reach ||
           (fell_short && plan->promised > 0 && yield >= LEAST_YIELD * (double)plan->promised);
}

static rp_status begin_draft(rp_coverage *coverage) {
    rp_chart *const chart = &coverage->chart;
    const rp_vector start = coverage->where.lead.point, entry = rp_entry_of(coverage);
    const double allowed = allowance_of(coverage), excess = (double)chart->counts.left - allowed;
    /* To make up a small shortfall, a small margin will do; but with none, the plan might end so
     * near that the robot would count as there already. */
    const double square = 4 * chart->reach * chart->reach;
    const double margin = excess > 0 ? rp_lesser(excess + square, (1 - AIM) * allowed) : 0;
    /* With a hair less reach, rounding loses none of the cells at a lane's very edge. */
    const rp_job job = {.reach = chart->reach - RP_HAIR,
                        .overlap = rp_cells_in(coverage, coverage->def.overlap),
                        .start = start,
                        .end = rp_is_usable(coverage, entry) ? entry : start,
                        .left = chart->counts.left,
                        .allowance = (int64_t)(allowed - margin)};
    rp_chart_foresee(chart);
    return rp_draft_init(&coverage->draft, &coverage->linker, &chart->cells, &job);
}

/* Lays out as much of a new plan as the budget allows, and takes it up once it is whole. */
static rp_status replan(rp_coverage *coverage, rp_coverage_path *path) {
    rp_draft *const draft = &coverage->draft;
    rp_sweep_plan *const plan = &coverage->plan;
    rp_meter meter = rp_meter_start(coverage->budget, 0);
    plan->stale = true;
    rp_status status = draft->memory ? RP_OK : begin_draft(coverage);
    if (status == RP_OK) status = rp_draft_run(draft, &meter);
    path->work = rp_units_of(meter.spent);
    if (status == RP_PENDING) return status;
    if (status == RP_OK) {
        const rp_polyline spent = plan->corners;
        *plan = (rp_sweep_plan){.corners = draft->path,
                                .reached = {draft->job.start, 1},
                                .promised = draft->job.left - draft->left,
                                .swept_before = coverage->chart.swept};
        draft->path = spent;
        path->replanned = true;
    }
    rp_draft_destroy(draft);
    return status;
}

static rp_status hand_over(rp_coverage *coverage, double spacing, const rp_pose *end,
                           rp_coverage_path *path) {
    const rp_polyline *const track = &coverage->track;
    const rp_whereabouts *const where = &coverage->where;
    rp_poses *const poses = &coverage->poses;
    *poses = (rp_poses){.list = poses->list};
    poses->list.count = 0;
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
        if (!path->replanned && drafting == RP_OK && needs_plan(coverage))
            drafting = replan(coverage, path);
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
           rp_is_at_hand(coverage, rp_point_of(&coverage->chart.frame, coverage->where.dock));
}

/* A charge that reaches none of the floor would be followed by another, for ever. */
static void give_up_plan(rp_coverage *coverage) {
    rp_draft_destroy(&coverage->draft);
    rp_chart_foresee(&coverage->chart);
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

rp_status rp_run_coverage(rp_coverage *coverage, rp_pose pose, rp_pose dock, double range,
                          rp_coverage_path *path) {
    rp_robot_path home;
    const rp_status homing = rp_robot_plan(coverage->robot, pose, dock, &home);
    if (homing == RP_START_OUTSIDE || homing == RP_GOAL_OUTSIDE || homing == RP_OUT_OF_MEMORY)
        return homing;
    rp_note_move(coverage, pose, dock);
    if (homing == RP_OK) path->way_home = coverage->where.way_home = home.length;
    const rp_status footing = rp_find_footing(coverage);
    if (coverage->phase == RP_CLEANING) rp_advance_on_plan(coverage);

    const bool runs_low = isfinite(range) && range <= range_needed(coverage);
    if (runs_low && range > 0 && coverage->resuming && stays_docked(coverage))
        give_up_plan(coverage);
    const bool has_work = coverage->plan.stale || !rp_plan_has_ended(&coverage->plan);
    coverage->must_charge |= runs_low && (has_work || needs_plan(coverage));
    if (coverage->must_charge || runs_low) return go_home(coverage, homing, &home, path);
    if (footing != RP_OK)
        return coverage->phase == RP_CLEANING ? footing : go_home(coverage, homing, &home, path);

    const rp_status status = go_on(coverage, range, path);
    if (status != RP_OK && status != RP_PENDING) return status;
    if (rp_plan_has_ended(&coverage->plan)) {
        if (status == RP_OK) return go_home(coverage, homing, &home, path);
        coverage->phase = RP_CLEANING;
        return status;
    }
    coverage->phase = RP_CLEANING;
    RP_TRY(hand_over(coverage, coverage->def.spacing, nullptr, path));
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
