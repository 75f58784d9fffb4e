/* HPA*: a search over portals picks a corridor of tiles, and the tile engine finds the cheapest
 * path within it. Whatever the hierarchy cannot answer goes to the tile engine alone, so a path is
 * found whenever there is one. */
#include <math.h>

#include "planner/planner.h"

enum {
    SHORT_TRIP = 96, /* cells along either axis; on a shorter one an exact search is as fast */
    /* On a trip shorter than this, a portal's few cells of error can pick the wrong street. So a
     * path must be shown to be within so many percent, or else is searched for exactly. A longer
     * limit catches the odd bad path, and makes a third of those trips cost two searches. */
    CHECKED_TRIP = 192,
    MOST_PERCENT = 5
};

/* To the nearest box round a goal. */
static int64_t distance_to(const rp_grid *grid, rp_goals goals, rp_cell from, rp_metric metric) {
    int64_t least = RP_INFINITE;
    for (const rp_goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        const rp_rect box = rp_rect_clip(goal->area, goal->range, grid->bounds);
        if (rp_rect_is_empty(box)) continue;
        const int64_t distance = rp_distance(metric, from, rp_rect_nearest(box, from));
        least = RP_MIN(least, distance);
    }
    return least;
}

static int64_t steps_to_targets(const rp_grid_planner *planner) {
    return distance_to(planner->grid, planner->targets, planner->start, (rp_metric){1, 0});
}

bool rp_hierarchy_suits(const rp_grid_planner *planner) {
    return rp_hierarchy_covers(planner->hierarchy, planner->grid) &&
           steps_to_targets(planner) >= SHORT_TRIP;
}

static rp_outcome begin_level(rp_grid_planner *planner, const rp_level *level, rp_meter *meter) {
    const rp_landmarks *const landmarks = planner->guide.landmarks;
    rp_landmark_guide *const guide =
        rp_landmarks_cover(landmarks, planner->grid) && !landmarks->featureless ? &planner->guide
                                                                                : nullptr;
    if (guide) guide->base.aim(&guide->base, planner->start, meter);
    planner->refinement = (rp_refinement){.lightened_at = planner->grid->lightened_at};
    return rp_portal_search_begin(planner->portals, level, planner->start, guide, meter);
}

static rp_outcome begin_hierarchy(rp_grid_planner *planner, rp_cell, rp_query *query) {
    const rp_hierarchy *const hierarchy = planner->hierarchy;
    if (hierarchy->blocks.count > 0 && steps_to_targets(planner) >= RP_LONG_TRIP) {
        const rp_outcome outcome = begin_level(planner, &hierarchy->blocks, query->meter);
        if (outcome != RP_UNREACHABLE) return outcome;
    }
    return begin_level(planner, &hierarchy->tiles, query->meter);
}

static rp_outcome find_corridor(rp_grid_planner *planner, rp_meter *meter) {
    const rp_hierarchy *const hierarchy = planner->hierarchy;
    rp_portal_search *const search = planner->portals;
    rp_outcome outcome = rp_portal_search_run(search, rp_roots(planner), meter);
    if (outcome == RP_UNREACHABLE && search->level == &hierarchy->blocks &&
        rp_hierarchy_suits(planner)) {
        RP_DO(begin_level(planner, &hierarchy->tiles, meter));
        outcome = rp_portal_search_run(search, rp_roots(planner), meter);
    }
    RP_DO(outcome);
    RP_DO(rp_field_set_goals(&planner->field, rp_roots(planner), planner->start, meter));
    planner->refinement.has_corridor = true;
    return rp_lay_corridor(search, &planner->field, meter);
}

static int64_t cost_on_open_ground(const rp_grid_planner *planner) {
    const rp_grid *const grid = planner->grid;
    return distance_to(grid, planner->targets, planner->start,
                       rp_metric_of(grid->moves, grid->lightest));
}

static int64_t least_cost(const rp_grid_planner *planner) {
    const rp_portal_search *const search = planner->portals;
    const bool holds = planner->refinement.lightened_at == planner->grid->lightened_at &&
                       rp_same_cell(search->start, planner->start);
    const int64_t open = cost_on_open_ground(planner);
    return holds ? RP_MAX(search->least_estimate, open) : open;
}

static bool is_in_doubt(const rp_grid_planner *planner, int64_t cost) {
    return steps_to_targets(planner) < CHECKED_TRIP &&
           100 * cost > (100 + MOST_PERCENT) * least_cost(planner);
}

static rp_outcome run_hierarchy(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    rp_outcome outcome = RP_DONE;
    if (!planner->refinement.has_corridor) outcome = find_corridor(planner, query->meter);
    if (outcome == RP_DONE) outcome = rp_field_solve(&planner->field, far_end, query);
    if (outcome == RP_UNREACHABLE || outcome == RP_TOO_DEEP ||
        (outcome == RP_DONE && is_in_doubt(planner, query->cost)))
        return rp_hand_over(planner, &rp_field_engine, RP_DSTAR_LITE, far_end, query);
    query->cost = RP_MIN(query->cost, query->upper_bound); /* the last path may still be better */
    return outcome;
}

const rp_engine rp_hierarchy_engine = {.begin = begin_hierarchy,
                                       .run = run_hierarchy,
                                       .trace = rp_trace_field,
                                       .read_tile = rp_read_field_tile};

int64_t rp_hierarchy_excess(const rp_grid_planner *planner) {
    return planner->session.path.cost - least_cost(planner);
}

/* What is left of a path is no further from the cheapest than the whole was. */
void rp_describe_excess(const rp_grid_planner *planner, rp_stats *stats) {
    const int64_t cost = planner->session.path.cost, open = cost_on_open_ground(planner);
    const int64_t least = RP_MAX(cost - planner->excess, open);
    stats->algorithm = RP_HIERARCHICAL;
    if (least >= cost) return;
    stats->quality = least > 0 ? RP_WITHIN_FACTOR : RP_ANY_PATH;
    stats->factor = least > 0 ? nextafter((double)cost / (double)least, INFINITY) : 0;
}
