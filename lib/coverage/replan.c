/* When a new plan is called for, and laying it out over as many cycles as the budget takes. */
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

void rp_end_draft(rp_coverage *coverage) {
    rp_draft_destroy(&coverage->draft);
    rp_map_snapshot_destroy(coverage->snapshot);
    coverage->snapshot = nullptr;
}

rp_status rp_keep_map_for_draft(rp_coverage *coverage, const rp_costmap *next) {
    const rp_inflated_map *const map = &coverage->robot->map;
    if (!coverage->draft.memory || coverage->snapshot || rp_same_frame(&map->costs, next))
        return RP_OK;
    coverage->snapshot = rp_take_map_snapshot(map);
    if (!coverage->snapshot) return RP_OUT_OF_MEMORY;
    coverage->draft.linker = &coverage->snapshot->linker;
    return RP_OK;
}

rp_status rp_follow_frame(rp_coverage *coverage, const rp_costmap *states) {
    rp_chart *const chart = &coverage->chart;
    rp_sweep_plan *const plan = &coverage->plan;
    if (!states && rp_chart_fits(chart)) return RP_OK;
    const rp_costmap old = chart->frame;
    RP_TRY(rp_chart_fit(chart, &coverage->zones, coverage->def.tool_width, states));
    if (states || old.resolution != chart->frame.resolution) {
        rp_end_draft(coverage);
        plan->stale = true;
    }
    if (states) plan->corners.count = 0;
    rp_carry_plan_over(coverage, &old);
    return RP_OK;
}

/* How many cells may stay unswept. */
static double allowance_of(const rp_coverage *coverage) {
    return (1 - coverage->def.thoroughness) * (double)coverage->chart.counts.floor;
}

bool rp_needs_plan(const rp_coverage *coverage) {
    const rp_sweep_plan *const plan = &coverage->plan;
    const rp_chart *const chart = &coverage->chart;
    const double changed = (double)chart->counts.changed;
    if (plan->stale) return true;
    if (!rp_plan_has_ended(plan))
        return changed > MUCH_SHARE * (double)chart->counts.left &&
               changed * chart->frame.resolution * chart->frame.resolution > MUCH_AREA;
    const double swept_since = (double)(chart->swept - plan->swept_before);
    const bool fell_short = plan->gapped || (double)chart->counts.left > allowance_of(coverage);
    return changed > LEAST_PATCH * 4 * chart->reach * chart->reach ||
           (fell_short && plan->promised > 0 &&
            swept_since >= LEAST_YIELD * (double)plan->promised);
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
    const rp_draft_job job = {.reach = chart->reach - RP_HAIR,
                              .overlap = rp_cells_in(coverage, coverage->def.overlap),
                              .start = start,
                              .end = rp_is_usable(coverage, entry) ? entry : start,
                              .left = chart->counts.left,
                              .allowance = (int64_t)(allowed - margin)};
    rp_chart_mark_planned(chart);
    return rp_draft_init(&coverage->draft, &coverage->linker, &chart->cells, &job);
}

rp_status rp_replan(rp_coverage *coverage, rp_coverage_path *path) {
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
        if (coverage->snapshot) rp_carry_plan_over(coverage, &coverage->snapshot->map.costs);
        path->replanned = true;
    }
    rp_end_draft(coverage);
    return status;
}
