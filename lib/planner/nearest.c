/* Goal tolerance: where no goal can be reached, the nearest cells that can take its place. */
#include "planner/planner.h"

static rp_status route_within(rp_grid_planner *planner, rp_query *query, int64_t widened) {
    if (widened != planner->goals.widened) {
        planner->goals.widened = widened;
        rp_forget_searches(planner);
    }
    return rp_find_route(planner, query);
}

/* The least squared distance past those ruled out, up to `most`, of a cell that may be reached. */
static int64_t nearest_candidate(const rp_grid_planner *planner, int64_t most) {
    const rp_nearest *const nearest = &planner->nearest;
    const rp_goals disc = {planner->goals.items, planner->goals.count, most};
    int64_t least = RP_INFINITE;
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(&disc, planner->grid, &cursor, &mask);) {
        rp_flood_rule_out(&nearest->proof, &mask);
        for (int32_t y = 0; y < RP_TILE_SIDE; y++)
            for (int32_t x = 0; mask.rows[y] >> x != 0; x++) {
                if ((mask.rows[y] >> x & 1) == 0) continue;
                const rp_cell cell = {mask.corner.x + x, mask.corner.y + y};
                const int64_t gap = rp_goals_squared_gap(&disc, cell);
                if (gap > nearest->ruled_out && gap <= most) least = RP_MIN(least, gap);
            }
    }
    return least;
}

/* Looks in discs that double, from where the last answer lay, so that the time depends on how far
 * off the answer is and not on the tolerance. */
static int64_t next_ring(const rp_grid_planner *planner) {
    int64_t range = 0;
    for (size_t i = 0; i < planner->goals.count; i++)
        range = RP_MAX(range, planner->goals.items[i].range);
    const int64_t limit =
        (range + planner->nearest.tolerance) * (range + planner->nearest.tolerance);
    for (int64_t most = RP_MAX(planner->goals.widened, 2);; most *= 2) {
        const int64_t ring = nearest_candidate(planner, RP_MIN(most, limit));
        if (ring != RP_INFINITE || most >= limit) return ring;
    }
}

rp_status rp_find_nearest_route(rp_grid_planner *planner, rp_query *query, bool goal_is_open) {
    rp_nearest *const nearest = &planner->nearest;
    if (nearest->tolerance == 0) return route_within(planner, query, 0);
    for (;;) {
        if (nearest->ruled_out < 0) {
            const rp_status status = goal_is_open ? route_within(planner, query, 0) : RP_NO_PATH;
            if (status != RP_NO_PATH) return status;
            nearest->ruled_out = 0;
            rp_flood_clear(&nearest->proof);
        }
        rp_goals ruled_out = {planner->goals.items, planner->goals.count, nearest->ruled_out};
        rp_status status = rp_flood_run(&nearest->proof, &ruled_out, query->start, query->meter);
        if (status == RP_OK) { /* a path may have opened to something nearer */
            nearest->ruled_out = -1;
            continue;
        }
        if (status != RP_NO_PATH) return status;

        const int64_t ring = next_ring(planner);
        if (ring == RP_INFINITE) return RP_NO_PATH;
        status = route_within(planner, query, ring);
        if (status != RP_NO_PATH) return status == RP_OK ? RP_NEAR_GOAL : status;
        ruled_out.widened = nearest->ruled_out = ring;
        RP_TRY(rp_flood_add_goals(&nearest->proof, &ruled_out));
    }
}
