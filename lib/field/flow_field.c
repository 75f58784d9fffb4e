#include "field/flow_field.h"

#include <string.h>

#include "field/expand.h"
#include "field/stages.h"
#include "field/walk.h"

enum {
    /* The goals' g begins well above zero, so that it can drift either way as they move. */
    FIRST_GOAL_G = 1 << 26,
    MOST_DRIFT = 1 << 24,
    ANCHOR_STEPS = 32,
    PROBE_UNITS = 48,
    FOCUS_SLACK = RP_TILE_SIDE / 2,
    WORK_PER_GOAL_TILE = RP_WORK_PER_TILE / 4,
    /* Values of `proven` that prove nothing. After a change, an audit must come before g moves. */
    UNAUDITED = -1,
    UNPROVEN = 0
};

void rp_flow_field_init(rp_flow_field *flow, const rp_grid *grid, rp_memory *memory) {
    *flow = (rp_flow_field){.proven = UNPROVEN};
    rp_pages_init(&flow->tiles, memory, sizeof(rp_tile));
    rp_pages_init(&flow->probe_tiles, memory, sizeof(rp_tile));
    rp_flow_field_forget(flow, grid);
}

void rp_flow_field_destroy(rp_flow_field *flow) {
    rp_field_destroy(&flow->field);
    rp_field_destroy(&flow->probe);
    rp_pages_destroy(&flow->tiles);
    rp_pages_destroy(&flow->probe_tiles);
    RP_ARRAY_RELEASE(flow->tiles.memory, flow->goal_list);
}

static void renew_field(rp_field *field, const rp_grid *grid, const rp_goals *goals,
                        rp_pages *tiles) {
    const rp_field old = *field;
    rp_field_init(field, grid, goals, tiles);
    field->queue = old.queue;
    field->loose = old.loose;
    field->queue.count = field->loose.count = 0;
    rp_pages_clear(tiles);
}

void rp_flow_field_forget(rp_flow_field *flow, const rp_grid *grid) {
    renew_field(&flow->field, grid, &flow->goals, &flow->tiles);
    renew_field(&flow->probe, grid, NULL, &flow->probe_tiles);
    flow->field.aimed_by_owner = true;
    flow->goal_list.count = flow->goals.count = 0;
}

void rp_flow_field_rest(rp_flow_field *flow) {
    flow->field.guard = (rp_repair_guard){.horizon = flow->field.goal_g};
}

static rp_status begin(rp_flow_field *flow, rp_cell middle, rp_status (*how)(rp_field *, rp_cell)) {
    flow->field.goal_g = FIRST_GOAL_G;
    flow->proven = UNPROVEN;
    RP_TRY(how(&flow->field, middle));
    flow->field.guard.horizon = FIRST_GOAL_G;
    return RP_OK;
}

/* Changing the goals */

static bool same_goals(const rp_goals *a, const rp_goals *b) {
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

/* Lists mostly lose and gain goals at one place, so it is enough to look at the ends. */
static bool share_a_goal(const rp_goals *a, const rp_goals *b) {
    const rp_goal first = a->items[0], last = a->items[a->count - 1];
    for (size_t i = 0; i < b->count; i++)
        if (rp_same_goal(first, b->items[i]) || rp_same_goal(last, b->items[i])) return true;
    return false;
}

/* The cell of a marked path that lies ANCHOR_STEPS before its end, or else its first. */
static spot anchor_on_way(const rp_field *field, spot from, uint64_t *work) {
    spot behind = from;
    for (size_t steps = 0; rp_is_marked(field, from) && marked_step(from) != RP_ARRIVED; steps++) {
        from = step_from(from, marked_step(from));
        if (steps >= ANCHOR_STEPS) behind = step_from(behind, marked_step(behind));
        *work += RP_WORK_PER_STEP;
    }
    return behind;
}

/* When a target moves, the cost from all that lies well behind it changes by about the same. This
 * gives the new goals the g that leaves a cell on the rear's path as it was, and so most of the
 * field and its marks too. Any g would be right. RP_NO_PATH means that they have gone too far. */
static rp_status follow_goals(rp_flow_field *flow, const rp_goals *goals, rp_cell rear,
                              uint64_t *work) {
    rp_field *const field = &flow->field;
    const spot from = spot_of(field, rear);
    if (!rp_is_marked(field, from)) return RP_NO_PATH;
    const spot anchor = anchor_on_way(field, from, work);
    if (*rp_weight_at(field->grid, cell_at(anchor)) == RP_BLOCKED) return RP_NO_PATH;

    rp_meter meter = rp_meter_start((rp_budget){.work = PROBE_UNITS});
    rp_query query = {.start = cell_at(anchor), .upper_bound = RP_INFINITE, .meter = &meter};
    flow->probe.goals = goals;
    RP_TRY(rp_field_begin(&flow->probe, query.start));
    const rp_status status = rp_field_answer(&flow->probe, &query);
    *work += meter.spent;
    if (status != RP_OK) return status == RP_OUT_OF_MEMORY ? status : RP_NO_PATH;

    const int64_t drift = anchor.tile->g[place_of(anchor)] - query.cost - FIRST_GOAL_G;
    if (drift < -MOST_DRIFT || drift > MOST_DRIFT) return RP_NO_PATH;
    field->goal_g = (uint32_t)(FIRST_GOAL_G + drift);
    return RP_OK;
}

/* A goal that goes is like a cell that grows heavier: it is raised when a walk runs into it. */
static void unseed_goals(rp_field *field, uint64_t *work) {
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(field->goals, field->grid, &cursor, &mask);) {
        rp_tile *const tile = rp_field_tile(field, mask.corner);
        tile->has_goal = false;
        rp_flag_marks(field, tile);
        *work += WORK_PER_GOAL_TILE;
    }
}

static rp_status change_goals(rp_flow_field *flow, const rp_goals *goals,
                              rp_flow_field_extent extent, uint64_t *work) {
    rp_status kept = RP_NO_PATH;
    if (flow->goals.count > 0)
        kept = share_a_goal(&flow->goals, goals) ? RP_OK
                                                 : follow_goals(flow, goals, extent.rear, work);
    if (kept == RP_OUT_OF_MEMORY) return kept;
    if (kept == RP_OK) unseed_goals(&flow->field, work);

    if (!RP_ARRAY_RESERVE(flow->tiles.memory, flow->goal_list, goals->count))
        return RP_OUT_OF_MEMORY;
    memcpy(flow->goal_list.items, goals->items, goals->count * sizeof *goals->items);
    flow->goals = (rp_goals){flow->goal_list.items, goals->count, 0};
    if (kept == RP_OK) {
        flow->proven = UNAUDITED;
        return rp_seed_goals(&flow->field);
    }
    RP_TRY(begin(flow, extent.middle, rp_field_begin));
    *work += (uint64_t)flow->tiles.count * WORK_PER_GOAL_TILE;
    return RP_OK;
}

rp_status rp_flow_field_aim(rp_flow_field *flow, const rp_goals *goals, rp_flow_field_extent extent,
                            uint64_t *work) {
    if (!same_goals(&flow->goals, goals)) RP_TRY(change_goals(flow, goals, extent, work));
    if (rp_span(extent.middle, flow->field.start) > FOCUS_SLACK) {
        rp_move_start(&flow->field, extent.middle);
        flow->proven = RP_MIN(flow->proven, UNPROVEN);
    }
    return RP_OK;
}

/* Answering */

static int64_t key_of(const rp_field *field, rp_cell cell, int64_t g) {
    return g + rp_distance(field->heuristic, cell, field->start);
}

/* Walks leave no marks behind when they pause, since other starts would take those for a path. The
 * steps that were paid for are free the next time. */
static rp_status walk_from(rp_field *field, rp_cell start, rp_meter *meter) {
    const rp_status status = rp_walk_on(field, start, meter);
    rp_abandon_walk(field);
    return status;
}

static rp_status repair(rp_flow_field *flow, rp_cell start, rp_meter *meter) {
    rp_field *const field = &flow->field;
    if (rp_has_changes(&field->changes, field->grid)) {
        flow->proven = UNAUDITED;
        RP_TRY(rp_catch_up(field, meter));
    }
    if (flow->proven == UNAUDITED) {
        RP_TRY(rp_audit(field, meter));
        flow->proven = UNPROVEN;
    }
    rp_tidy_queue(field);
    for (;;) {
        int64_t g;
        RP_TRY(rp_settle(field, start, meter, &g));
        RP_TRY(rp_audit(field, meter));
        const int64_t least =
            field->queue.count > 0 ? field->queue.items[0].key - field->km : RP_INFINITE;
        flow->proven = RP_MAX(flow->proven, least);
        if (rp_is_marked(field, spot_of(field, start))) return RP_OK;
        const rp_status walked = walk_from(field, start, meter);
        if (walked != RP_NO_PATH) return walked;
        RP_TRY(rp_raise_where_stuck(field, key_of(field, start, g)));
    }
}

rp_status rp_flow_field_certify(rp_flow_field *flow, rp_cell start, rp_meter *meter) {
    for (;;) {
        const rp_status status = repair(flow, start, meter);
        if (status != RP_OVERRUN) return status;
        RP_TRY(begin(flow, flow->field.start, rp_start_over));
    }
}

rp_flow_step rp_flow_step_from(const rp_flow_field *flow, rp_cell start) {
    const rp_field *const field = &flow->field;
    const spot at = spot_of(field, start);
    if (!rp_is_marked(field, at)) return (rp_flow_step){RP_UNCERTIFIED, RP_INFINITE};
    const int64_t g = at.tile->g[place_of(at)];
    const bool sure = key_of(field, start, g) <= flow->proven && !field->stale_tiles &&
                      field->loose.count == 0 && !rp_has_changes(&field->changes, field->grid);
    return (rp_flow_step){marked_step(at), sure ? g - field->goal_g : RP_INFINITE};
}

size_t rp_flow_field_trace(const rp_flow_field *flow, rp_cell start, rp_cell *cells, size_t room) {
    const rp_field *const field = &flow->field;
    size_t count = 0;
    for (spot at = spot_of(field, start); count < room && rp_is_marked(field, at);
         at = step_from(at, marked_step(at))) {
        cells[count++] = cell_at(at);
        if (marked_step(at) == RP_ARRIVED) break;
    }
    return count;
}
