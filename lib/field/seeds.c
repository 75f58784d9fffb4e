#include "field/seeds.h"

#include "field/expand.h"
#include "field/spot.h"

enum {
    /* In a shared field the goals' g begins well above zero, so that it can drift either way as
     * they move. A higher start leaves less of 31 bits for the path. */
    FIRST_GOAL_G = 1 << 26,
    MOST_DRIFT = 1 << 24,
    /* How far behind the goals a move is measured. Further back keeps more of the field as it was,
     * and makes the probe costlier. */
    ANCHOR_STEPS = 32,
    PROBE_UNITS = 48, /* goals that take longer to find have gone too far for the field to help */
    WORK_PER_GOAL_TILE = RP_WORK_PER_TILE / 4
};

void rp_begin_search(rp_field *field) {
    rp_pages_clear(&field->tiles);
    field->queue.count = 0;
    field->seeding = rp_goal_cursor_on(field->grid);
    field->goal_tiles = field->wave_first = field->stuck.tile = field->stale_tiles = nullptr;
    field->horizon = field->goal_g = field->shared ? FIRST_GOAL_G : 0;
    field->km = field->credit = 0;
    rp_fit_heuristic(field, field->grid->lightest);
    field->changes = rp_changes_from_now(field->grid);
    field->epoch = 1;
    field->withdrawals++;
    field->proven = RP_UNPROVEN;
    field->next_look = 0;
    field->confined = field->unseeding = field->started_over = field->deep = field->failed = false;
}

static rp_outcome seed_tile(void *context, const rp_goal *, rp_tile_mask *mask, rp_meter *) {
    rp_field *const field = context;
    rp_tile *const tile = rp_touch_tile(field, mask->corner);
    if (!tile) return RP_NO_MEMORY;
    if (!tile->has_goal) {
        memset(tile->goals, 0, sizeof tile->goals);
        tile->next_with_goal = field->goal_tiles;
        field->goal_tiles = tile;
    }
    for (int y = 0; y < RP_TILE_SIDE; y++) tile->goals[y] |= mask->rows[y];
    tile->has_goal = tile->unsettled = true;
    tile->goal_g = field->goal_g;
    const rp_focus focus = rp_focus_on(field, tile);
    const rp_cell nearest = rp_rect_nearest(rp_tile_rect((rp_cell){0, 0}), focus.start);
    rp_queue_tile(field, tile, (uint32_t)rp_distance(focus.heuristic, nearest, focus.start));
    field->proven = RP_UNPROVEN;
    return field->failed ? RP_NO_MEMORY : RP_DONE;
}

/* A goal that goes is like a cell that grows heavier: it is raised when a walk runs into it. */
rp_outcome rp_seed_goals(rp_field *field, rp_meter *meter) {
    for (; field->unseeding && field->goal_tiles;
         field->goal_tiles = field->goal_tiles->next_with_goal) {
        if (!rp_meter_pay(meter, WORK_PER_GOAL_TILE)) return RP_PAUSED;
        field->goal_tiles->has_goal = false;
        rp_flag_marks(field, field->goal_tiles);
    }
    field->unseeding = false;
    rp_goal_cursor_follow(&field->seeding, field->grid);
    return rp_goals_visit(rp_goals_in(&field->goals), &field->seeding, meter, WORK_PER_GOAL_TILE,
                          seed_tile, field);
}

/* Lists mostly lose and gain goals at one place, so it is enough to look at the ends. */
static bool share_a_goal(rp_goals a, rp_goals b) {
    const rp_goal first = a.items[0], last = a.items[a.count - 1];
    for (size_t i = 0; i < b.count; i++)
        if (rp_same_goal(first, b.items[i]) || rp_same_goal(last, b.items[i])) return true;
    return false;
}

/* The cell of a marked path that lies ANCHOR_STEPS before its end, or else its first. */
static rp_spot anchor_on_path(const rp_field *field, rp_spot from, rp_meter *meter) {
    rp_spot behind = from;
    for (size_t steps = 0; is_marked(field, from) && marked_step(from) != RP_ARRIVED; steps++) {
        from = step_from(from, marked_step(from));
        if (steps >= ANCHOR_STEPS) behind = step_from(behind, marked_step(behind));
        rp_meter_charge(meter, RP_WORK_PER_STEP);
    }
    return behind;
}

static rp_outcome begin_with(rp_field *field, rp_goals goals) {
    field->guard = (rp_guard){};
    rp_begin_search(field);
    return RP_ARRAY_ASSIGN(field->tiles.memory, field->goals, goals.items, goals.count)
               ? RP_DONE
               : RP_NO_MEMORY;
}

static rp_outcome probe_cost(rp_field *field, rp_goals goals, rp_cell from, rp_meter *meter,
                             int64_t *cost) {
    if (!field->probe) {
        field->probe = rp_allocate(field->tiles.memory, 1, sizeof *field->probe);
        if (!field->probe) return RP_NO_MEMORY;
        rp_field_init(field->probe, field->grid, field->tiles.memory, false);
    }
    rp_field_reset(field->probe, field->grid);
    RP_DO(begin_with(field->probe, goals));
    rp_meter allowance = rp_meter_start((rp_budget){.work = PROBE_UNITS}, 0);
    rp_query query = rp_query_on(&allowance);
    query.bound_only = true; /* which is exact in a new field */
    const rp_outcome outcome = rp_field_solve(field->probe, from, &query);
    rp_meter_charge(meter, allowance.spent);
    *cost = query.cost;
    return outcome == RP_DONE || outcome == RP_NO_MEMORY ? outcome : RP_START_OVER;
}

/* When a target moves, the cost from all that lies well behind it changes by about the same. This
 * gives the new goals the g that leaves a cell on the rear's path as it was, and so most of the
 * field too. Any g would be right. */
static rp_outcome follow_goals(rp_field *field, rp_goals goals, rp_cell rear, rp_meter *meter) {
    const rp_spot from = spot_of(field, rear);
    if (!field->shared || !is_marked(field, from)) return RP_START_OVER;
    const rp_spot anchor = anchor_on_path(field, from, meter);
    if (rp_grid_weight(field->grid, cell_at(anchor)) == RP_BLOCKED) return RP_START_OVER;
    int64_t cost;
    RP_DO(probe_cost(field, goals, cell_at(anchor), meter, &cost));
    const int64_t drift = anchor.tile->g[place_of(anchor)] - cost - FIRST_GOAL_G;
    if (drift < -MOST_DRIFT || drift > MOST_DRIFT) return RP_START_OVER;
    field->goal_g = (uint32_t)(FIRST_GOAL_G + drift);
    return RP_DONE;
}

rp_outcome rp_field_set_goals(rp_field *field, rp_goals goals, rp_cell rear, rp_meter *meter) {
    if (RP_ARRAY_EQUALS(field->goals, goals.items, goals.count)) return RP_DONE;
    if (field->goals.count == 0) return begin_with(field, goals);
    if (!share_a_goal(rp_goals_in(&field->goals), goals)) {
        const rp_outcome outcome = follow_goals(field, goals, rear, meter);
        if (outcome == RP_START_OVER) return begin_with(field, goals);
        RP_DO(outcome);
    }
    field->unseeding = true;
    field->withdrawals++;
    field->seeding = rp_goal_cursor_on(field->grid);
    field->proven = RP_UNPROVEN;
    return RP_ARRAY_ASSIGN(field->tiles.memory, field->goals, goals.items, goals.count)
               ? RP_DONE
               : RP_NO_MEMORY;
}
