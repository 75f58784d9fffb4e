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
    TICKS_PER_GOAL_TILE = RP_TICKS_PER_TILE / 4,
    /* Values of `proven` that prove nothing. After a change, an audit must come before g moves. */
    UNAUDITED = -1,
    UNPROVEN = 0
};

void rp_crowd_init(rp_crowd *crowd, const rp_grid *grid, rp_memory *memory) {
    *crowd = (rp_crowd){.proven = UNPROVEN};
    rp_pages_init(&crowd->tiles, memory, sizeof(rp_tile));
    rp_pages_init(&crowd->probe_tiles, memory, sizeof(rp_tile));
    rp_crowd_forget(crowd, grid);
}

void rp_crowd_destroy(rp_crowd *crowd) {
    rp_field_destroy(&crowd->field);
    rp_field_destroy(&crowd->probe);
    rp_pages_destroy(&crowd->tiles);
    rp_pages_destroy(&crowd->probe_tiles);
    RP_ARRAY_RELEASE(crowd->tiles.memory, crowd->goal_list);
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

void rp_crowd_forget(rp_crowd *crowd, const rp_grid *grid) {
    renew_field(&crowd->field, grid, &crowd->goals, &crowd->tiles);
    renew_field(&crowd->probe, grid, NULL, &crowd->probe_tiles);
    crowd->field.aimed_by_owner = true;
    crowd->goal_list.count = crowd->goals.count = 0;
}

void rp_crowd_rest(rp_crowd *crowd) {
    crowd->field.guard = (rp_repair_guard){.horizon = crowd->field.goal_g};
}

static rp_status begin(rp_crowd *crowd, rp_cell middle, rp_status (*how)(rp_field *, rp_cell)) {
    crowd->field.goal_g = FIRST_GOAL_G;
    crowd->proven = UNPROVEN;
    RP_TRY(how(&crowd->field, middle));
    crowd->field.guard.horizon = FIRST_GOAL_G;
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

/* The cell of a marked way that lies ANCHOR_STEPS before its end, or else its first. */
static spot anchor_on_way(const rp_field *field, spot from, uint64_t *ticks) {
    spot behind = from;
    for (size_t steps = 0; rp_is_marked(field, from) && marked_step(from) != RP_ARRIVED; steps++) {
        from = step_from(from, marked_step(from));
        if (steps >= ANCHOR_STEPS) behind = step_from(behind, marked_step(behind));
        *ticks += RP_TICKS_PER_STEP;
    }
    return behind;
}

/* When a target moves, the cost from all that lies well behind it changes by about the same. This
 * gives the new goals the g that leaves a cell on the rear's way as it was, and so most of the
 * field and its marks too. Any g would be right. RP_NO_PATH means that they have gone too far. */
static rp_status follow_goals(rp_crowd *crowd, const rp_goals *goals, rp_cell rear,
                              uint64_t *ticks) {
    rp_field *const field = &crowd->field;
    const spot from = spot_of(field, rear);
    if (!rp_is_marked(field, from)) return RP_NO_PATH;
    const spot anchor = anchor_on_way(field, from, ticks);
    if (*rp_weight_at(field->grid, cell_at(anchor)) == RP_BLOCKED) return RP_NO_PATH;

    rp_meter meter = rp_meter_start((rp_budget){.work = PROBE_UNITS});
    rp_question question = {.start = cell_at(anchor), .cost_in_hand = RP_INFINITE, .meter = &meter};
    crowd->probe.goals = goals;
    RP_TRY(rp_field_begin(&crowd->probe, question.start));
    const rp_status status = rp_field_answer(&crowd->probe, &question);
    *ticks += meter.spent;
    if (status != RP_OK) return status == RP_OUT_OF_MEMORY ? status : RP_NO_PATH;

    const int64_t drift = anchor.tile->g[place_of(anchor)] - question.cost - FIRST_GOAL_G;
    if (drift < -MOST_DRIFT || drift > MOST_DRIFT) return RP_NO_PATH;
    field->goal_g = (uint32_t)(FIRST_GOAL_G + drift);
    return RP_OK;
}

/* A goal that goes is like a cell that grows heavier: it is raised when a walk runs into it. */
static void unseed_goals(rp_field *field, uint64_t *ticks) {
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(field->goals, field->grid, &cursor, &mask);) {
        rp_tile *const tile = rp_field_tile(field, mask.corner);
        tile->has_goal = false;
        rp_doubt_tile(field, tile);
        *ticks += TICKS_PER_GOAL_TILE;
    }
}

static rp_status change_goals(rp_crowd *crowd, const rp_goals *goals, rp_crowd_extent extent,
                              uint64_t *ticks) {
    rp_status kept = RP_NO_PATH;
    if (crowd->goals.count > 0)
        kept = share_a_goal(&crowd->goals, goals) ? RP_OK
                                                  : follow_goals(crowd, goals, extent.rear, ticks);
    if (kept == RP_OUT_OF_MEMORY) return kept;
    if (kept == RP_OK) unseed_goals(&crowd->field, ticks);

    if (!RP_ARRAY_RESERVE(crowd->tiles.memory, crowd->goal_list, goals->count))
        return RP_OUT_OF_MEMORY;
    memcpy(crowd->goal_list.items, goals->items, goals->count * sizeof *goals->items);
    crowd->goals = (rp_goals){crowd->goal_list.items, goals->count, 0};
    if (kept == RP_OK) {
        crowd->proven = UNAUDITED;
        return rp_seed_goals(&crowd->field);
    }
    RP_TRY(begin(crowd, extent.middle, rp_field_begin));
    *ticks += (uint64_t)crowd->tiles.count * TICKS_PER_GOAL_TILE;
    return RP_OK;
}

rp_status rp_crowd_aim(rp_crowd *crowd, const rp_goals *goals, rp_crowd_extent extent,
                       uint64_t *ticks) {
    if (!same_goals(&crowd->goals, goals)) RP_TRY(change_goals(crowd, goals, extent, ticks));
    if (rp_span(extent.middle, crowd->field.start) > FOCUS_SLACK) {
        rp_move_start(&crowd->field, extent.middle);
        crowd->proven = RP_MIN(crowd->proven, UNPROVEN);
    }
    return RP_OK;
}

/* Answering */

static int64_t key_of(const rp_field *field, rp_cell cell, int64_t g) {
    return g + rp_distance(field->heuristic, cell, field->start);
}

/* Walks leave no marks behind when they pause, since other starts would take those for a way. The
 * steps that were paid for are free the next time. */
static rp_status walk_from(rp_field *field, rp_cell start, rp_meter *meter) {
    const rp_status status = rp_walk_on(field, start, meter);
    rp_abandon_walk(field);
    return status;
}

static rp_status repair(rp_crowd *crowd, rp_cell start, rp_meter *meter) {
    rp_field *const field = &crowd->field;
    if (rp_watch_has_news(&field->watch, field->grid)) {
        crowd->proven = UNAUDITED;
        RP_TRY(rp_catch_up(field, meter));
    }
    if (crowd->proven == UNAUDITED) {
        RP_TRY(rp_audit(field, meter));
        crowd->proven = UNPROVEN;
    }
    rp_tidy_queue(field);
    for (;;) {
        int64_t g;
        RP_TRY(rp_settle(field, start, meter, &g));
        RP_TRY(rp_audit(field, meter));
        const int64_t least =
            field->queue.count > 0 ? field->queue.items[0].key - field->km : RP_INFINITE;
        crowd->proven = RP_MAX(crowd->proven, least);
        if (rp_is_marked(field, spot_of(field, start))) return RP_OK;
        const rp_status walked = walk_from(field, start, meter);
        if (walked != RP_NO_PATH) return walked;
        RP_TRY(rp_raise_where_stuck(field, key_of(field, start, g)));
    }
}

rp_status rp_crowd_certify(rp_crowd *crowd, rp_cell start, rp_meter *meter) {
    for (;;) {
        const rp_status status = repair(crowd, start, meter);
        if (status != RP_OVERRUN) return status;
        RP_TRY(begin(crowd, crowd->field.start, rp_start_over));
    }
}

rp_crowd_way rp_crowd_way_from(const rp_crowd *crowd, rp_cell start) {
    const rp_field *const field = &crowd->field;
    const spot at = spot_of(field, start);
    if (!rp_is_marked(field, at)) return (rp_crowd_way){RP_UNCERTIFIED, RP_INFINITE};
    const int64_t g = at.tile->g[place_of(at)];
    const bool sure = key_of(field, start, g) <= crowd->proven && !field->doubted &&
                      field->loose.count == 0 && !rp_watch_has_news(&field->watch, field->grid);
    return (rp_crowd_way){marked_step(at), sure ? g - field->goal_g : RP_INFINITE};
}

size_t rp_crowd_trace(const rp_crowd *crowd, rp_cell start, rp_cell *cells, size_t room) {
    const rp_field *const field = &crowd->field;
    size_t count = 0;
    for (spot at = spot_of(field, start); count < room && rp_is_marked(field, at);
         at = step_from(at, marked_step(at))) {
        cells[count++] = cell_at(at);
        if (marked_step(at) == RP_ARRIVED) break;
    }
    return count;
}
