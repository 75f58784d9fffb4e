/* The tile engine's main loop: the paper's Main and ComputeShortestPath. */
#include "field/field.h"

#include <string.h>

#include "field/expand.h"
#include "field/spot.h"
#include "field/stages.h"
#include "field/walk.h"

enum {
    WORK_PER_REKEY = RP_WORK_PER_TILE / 8,
    WORK_PER_WIPE = RP_WORK_PER_TILE / 4,
    WORK_PER_NOTICE = RP_WORK_PER_TILE / 8,
    CREDIT_PER_REKEY = 12 * WORK_PER_REKEY, /* since the wider search serves every later start */
    MOST_CREDIT = 256 * RP_WORK_PER_TILE,
    /* A raise goes this many cells past what the start needs, since its cost is about to grow. */
    WAVE_MARGIN = 2 * RP_TILE_SIDE,
    LEAST_ALLOWANCE = 24,       /* tiles */
    WITHDRAWALS_PER_WALKED = 4, /* tiles, which take about as long */
    LEAST_SAMPLE = 32,          /* tiles grown lighter, before a sweep is judged by them */
    MOST_RESTARTS = 16
};

#define MOST_KM (INT64_C(1) << 40)

static const rp_tile_kernel *kernel_for(rp_kernel kernel) {
#if defined(RP_HAS_X86_KERNELS)
    if (kernel == RP_KERNEL_AVX2) return &rp_kernel_avx2;
    if (kernel == RP_KERNEL_AVX512) return &rp_kernel_avx512;
#elif defined(RP_HAS_NEON_KERNEL)
    if (kernel == RP_KERNEL_NEON) return &rp_kernel_neon;
#endif
    (void)kernel;
    return &rp_kernel_plain;
}

void rp_field_init(rp_field *field, const rp_grid *grid, const rp_goals *goals, rp_pages *tiles) {
    *field = (rp_field){.grid = grid,
                        .goals = goals,
                        .tiles = tiles,
                        .kernel = kernel_for(grid->kernel),
                        .sides_needed = rp_sides_needed(grid->moves)};
}

void rp_field_destroy(rp_field *field) {
    RP_ARRAY_RELEASE(field->tiles->memory, field->queue);
    RP_ARRAY_RELEASE(field->tiles->memory, field->loose);
}

/* Sets a heuristic of at most `weight` a cell. On a long map it is less, to fit in 31 bits. */
static void fit_heuristic(rp_field *field, uint32_t weight) {
    const rp_grid *const grid = field->grid;
    field->reach = RP_MAX(grid->frame.width, grid->frame.height);
    const rp_metric unit = rp_metric_of(grid->moves, 1);
    const uint32_t costliest = (unit.along + unit.across) * (uint32_t)(field->reach + RP_TILE_SIDE);
    field->heuristic = rp_metric_of(grid->moves, RP_MIN(weight, RP_FAR / costliest));
}

rp_status rp_seed_goals(rp_field *field) {
    rp_goal_cursor cursor = {0, 0};
    for (rp_tile_mask mask; rp_goals_next_tile(field->goals, field->grid, &cursor, &mask);) {
        rp_tile *const tile = rp_touch_tile(field, mask.corner);
        if (!tile) return RP_OUT_OF_MEMORY;
        if (!tile->has_goal) memset(tile->goals, 0, sizeof tile->goals);
        for (int y = 0; y < RP_TILE_SIDE; y++) tile->goals[y] |= mask.rows[y];
        tile->has_goal = tile->unsettled = true;
        tile->goal_g = field->goal_g;
        const rp_focus focus = rp_focus_on(field, tile);
        const rp_cell nearest =
            rp_rect_nearest((rp_rect){0, 0, RP_TILE_SIDE, RP_TILE_SIDE}, focus.start);
        rp_queue_tile(field, tile, (uint32_t)rp_distance(focus.heuristic, nearest, focus.start));
    }
    return field->failed ? RP_OUT_OF_MEMORY : RP_OK;
}

rp_status rp_field_begin(rp_field *field, rp_cell start) {
    rp_pages_clear(field->tiles);
    field->queue.count = field->loose.count = 0;
    field->start = start;
    field->km = field->credit = 0;
    fit_heuristic(field, field->grid->lightest);
    field->changes = rp_changes_from_now(field->grid);
    field->wave_first = field->stuck_in = field->stale_tiles = NULL;
    field->epoch = 1;
    field->walk = (rp_walk){.under_way = false};
    field->guard = (rp_repair_guard){0, 0, 0, 0};
    field->started_over = field->deep = field->failed = false;
    return rp_seed_goals(field);
}

rp_status rp_start_over(rp_field *field, rp_cell start) {
    const unsigned restarts = RP_MIN(field->guard.restarts + 1, MOST_RESTARTS);
    RP_TRY(rp_field_begin(field, start));
    field->guard.restarts = restarts;
    field->started_over = true;
    return RP_OK;
}

void rp_move_start(rp_field *field, rp_cell start) {
    if (rp_same_cell(start, field->start)) return;
    rp_abandon_walk(field);
    field->km += rp_distance(field->heuristic, field->start, start);
    field->start = start;
}

/* The start's cost in tile widths, or a little more. */
static uint64_t search_radius(const rp_field *field) {
    const int64_t tile_width = (int64_t)RP_TILE_SIDE * field->heuristic.along;
    return (uint64_t)(field->guard.horizon / tile_width) + 2;
}

/* About how many tiles a new search would expand: those held, but no more than lie within the
 * start's cost of it. */
static uint64_t repair_allowance(const rp_field *field) {
    const uint64_t radius = search_radius(field);
    const uint64_t tiles = RP_MIN(field->tiles->count, 2 * radius * radius);
    return RP_MAX(tiles, LEAST_ALLOWANCE) * RP_WORK_PER_TILE << field->guard.restarts;
}

/* Counts work that a new search would not need, and says when there has been too much of it. */
static rp_status count_repair(rp_field *field, uint64_t work) {
    rp_repair_guard *const guard = &field->guard;
    guard->spent += work;
    if (guard->spent < guard->next_look) return RP_OK;
    guard->next_look = repair_allowance(field);
    return guard->spent < guard->next_look ? RP_OK : RP_OVERRUN;
}

/* A lighter cell queues its tile. A heavier one only puts its certificates in doubt, unless it
 * seems to be an obstruction that has moved: lowering without it would be undone by the next walk.
 */
static bool notice_change(rp_field *field, rp_tile *tile) {
    if (!tile->opened) return false;
    const bool lighter = rp_tile_believe_lighter(tile, field->grid);
    if (lighter) {
        const rp_focus focus = rp_focus_on(field, tile);
        tile->unsettled = true;
        tile->obstructed &= tile->weights_stale;
        tile->needs_raise |= tile->obstructed;
        rp_queue_tile(field, tile, field->kernel->least_key(tile, &focus));
    }
    rp_flag_marks(field, tile);
    return lighter;
}

/* Whether most tiles of a sweep so far have grown lighter, so that little of the field will stand.
 * Moving obstacles look like that to each new field, so this never ends two in a row. */
static bool mostly_lighter(const rp_field *field, uint32_t lighter) {
    const uint32_t swept = field->tiles->count - field->changes.sweep_left;
    return field->changes.sweep_left > 0 && lighter >= LEAST_SAMPLE && 2 * lighter > swept &&
           !field->started_over;
}

rp_status rp_catch_up(rp_field *field, rp_meter *meter) {
    const rp_grid *const grid = field->grid;
    if (!rp_has_changes(&field->changes, grid)) return RP_OK;
    const bool reframed = grid->reframed_at > field->changes.read;
    if (reframed && field->tiles->count > LEAST_ALLOWANCE + 2 * (uint64_t)grid->log_size)
        return RP_OVERRUN; /* most tiles lie where the map no longer is */

    const rp_metric before = field->heuristic;
    const int32_t reach_before = field->reach;
    fit_heuristic(field, RP_MIN(grid->lightest, before.along / RP_GRID_COST_SCALE));
    if (field->heuristic.along != before.along || field->reach != reach_before)
        field->km += RP_NO_KEY; /* every key is now out of date, and a lower bound */
    if (reframed) rp_withdraw_certificates(field);

    for (uint32_t lighter = 0; !mostly_lighter(field, lighter);) {
        uint32_t index;
        RP_TRY(rp_next_changed_page(&field->changes, grid, field->tiles, meter, WORK_PER_NOTICE,
                                    &index));
        if (index == RP_NO_PAGE) {
            field->started_over = false;
            return RP_OK;
        }
        lighter += notice_change(field, rp_page_at(field->tiles, index));
        if (field->failed) return RP_OUT_OF_MEMORY;
        RP_TRY(count_repair(field, WORK_PER_NOTICE));
    }
    return RP_OVERRUN;
}

static rp_status finish_raise(rp_field *field, rp_meter *meter) {
    while (field->wave_first) {
        const bool supported = field->kernel->has_support(field->wave_first);
        const uint64_t work = supported ? RP_WORK_PER_TILE : WORK_PER_WIPE;
        if (!rp_meter_pay(meter, work)) return RP_PENDING;
        rp_advance_wave(field, supported);
        if (field->failed) return RP_OUT_OF_MEMORY;
        RP_TRY(count_repair(field, work));
    }
    return RP_OK;
}

static void begin_raise(rp_field *field, rp_tile *tile, int64_t key) {
    field->wave_limit = key + (int64_t)WAVE_MARGIN * field->heuristic.along;
    rp_join_wave(field, tile);
}

/* Deals with the tile at the top of the queue: raises it, keys it anew or lowers it. */
static rp_status expand_top(rp_field *field, rp_tile *tile, rp_meter *meter) {
    const int64_t key = tile->key - field->km;
    if (tile->needs_raise) {
        begin_raise(field, tile, field->guard.horizon);
        return finish_raise(field, meter);
    }
    /* A key can be too low only if the start has moved, or an offer has been withdrawn. */
    const bool doubtful = (field->km != 0 || tile->opened) && !tile->unsettled;
    const uint32_t current = doubtful ? rp_calculate_key(field, tile) : 0;
    const bool rekey = current > RP_MAX(key, 0);
    const uint64_t work = rekey ? WORK_PER_REKEY : RP_WORK_PER_TILE;
    if (!rp_meter_pay(meter, work)) return RP_PENDING;
    rp_heap_pop(&field->queue);
    tile->key = RP_INFINITE;
    if (rekey) {
        field->credit = RP_MIN(field->credit + CREDIT_PER_REKEY, MOST_CREDIT);
        rp_queue_tile(field, tile, current);
    } else {
        /* This counts against a repair, but never ends one: lowering is nearly its last step. */
        if (tile->opened && field->guard.spent > 0) field->guard.spent += work;
        rp_lower_tile(field, tile);
    }
    if (field->failed) return RP_OUT_OF_MEMORY;
    return rekey ? count_repair(field, work) : RP_OK;
}

/* Aiming at each start in turn costs new keys, and not doing so costs a wider search. What has been
 * spent on the first pays for the second, so a squad's field soon needs neither. */
static bool keeps_aim(rp_field *field) {
    if (field->aimed_by_owner) return true;
    if (field->credit < RP_WORK_PER_TILE) return false;
    field->credit -= RP_WORK_PER_TILE;
    return true;
}

/* Expands tiles until no key is below a cell's g + h. Its g is then a lower bound on its cost. The
 * order of expansion does not matter to that, which is why whole tiles can be taken at once. */
static rp_status compute_shortest_path(rp_field *field, rp_cell cell, rp_meter *meter, int64_t *g) {
    const uint32_t place = rp_place_in_tile(cell);
    int64_t h = rp_distance(field->heuristic, cell, field->start);
    const rp_tile *home = rp_field_tile(field, cell);
    for (;;) {
        *g = rp_tile_g(home, place);
        if (field->queue.count == 0) break;
        const rp_heap_entry top = field->queue.items[0];
        const int64_t key = top.key - field->km;
        if (key >= RP_MIN(*g, RP_FAR) + h) break;
        rp_tile *const tile = rp_page_at(field->tiles, top.item);
        if (top.key != tile->key) {
            rp_heap_pop(&field->queue);
            continue;
        }
        if (h != 0 && !keeps_aim(field)) {
            rp_move_start(field, cell);
            h = 0;
            continue;
        }
        field->guard.horizon = RP_MAX(field->guard.horizon, key);
        RP_TRY(expand_top(field, tile, meter));
        if (rp_same_cell(tile->corner, rp_tile_corner(cell))) home = tile;
    }
    if (*g != RP_INFINITE) return RP_OK;
    return field->deep || field->queue.count > 0 ? RP_TOO_LARGE : RP_NO_PATH;
}

/* The walk stuck, so a tile that prices a step from there believes a cell lighter than it is. */
rp_status rp_raise_where_stuck(rp_field *field, int64_t key) {
    const rp_cell stuck = field->walk.at;
    rp_tile *const tile = rp_field_tile(field, stuck);
    field->guard.horizon = RP_MAX(field->guard.horizon, key);
    begin_raise(field, tile, key);
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        rp_tile *const beside = rp_field_tile(field, rp_neighbour(stuck, direction));
        if (beside && (beside->weights_stale || beside->needs_raise)) rp_join_wave(field, beside);
        if (beside) beside->obstructed |= beside->weights_stale;
    }
    field->stuck_in = tile;
    return count_repair(field, field->walk.steps * RP_WORK_PER_STEP);
}

/* A raise keeps a cell whose support only waits in the queue. If that has a key equal to the
 * start's g it would wait for ever, and the walk stick again. */
static void hasten_stuck_tile(rp_field *field) {
    if (!field->stuck_in) return;
    if (rp_field_g(field, field->walk.at) != RP_INFINITE) {
        field->stuck_in->unsettled = true;
        rp_queue_tile(field, field->stuck_in, 0);
    }
    field->stuck_in = NULL;
}

rp_status rp_settle(rp_field *field, rp_cell cell, rp_meter *meter, int64_t *g) {
    RP_TRY(finish_raise(field, meter));
    hasten_stuck_tile(field);
    if (field->failed) return RP_OUT_OF_MEMORY;
    return compute_shortest_path(field, cell, meter, g);
}

void rp_tidy_queue(rp_field *field) {
    if (field->km > MOST_KM || field->queue.count > 2 * (size_t)field->tiles->count)
        rp_rebase_queue(field);
}

static rp_status repair(rp_field *field, rp_query *query) {
    rp_meter *const meter = query->meter;
    RP_TRY(rp_catch_up(field, meter));
    rp_tidy_queue(field);
    for (;;) {
        RP_TRY(rp_settle(field, query->start, meter, &query->cost));
        if (field->stale_tiles || query->cost == query->upper_bound) rp_abandon_walk(field);
        if (query->cost == query->upper_bound) return RP_OK;
        if (field->stale_tiles)
            rp_withdraw_stale(field, WITHDRAWALS_PER_WALKED * search_radius(field));
        const rp_status walked = rp_walk_on(field, query->start, meter);
        if (walked != RP_NO_PATH) return walked;
        rp_move_start(field, query->start);
        RP_TRY(rp_raise_where_stuck(field, query->cost));
    }
}

rp_status rp_field_answer(rp_field *field, rp_query *query) {
    rp_repair_guard *const guard = &field->guard;
    field->call = query->call;
    if (!rp_same_cell(query->start, field->walk.from)) rp_abandon_walk(field);
    const int64_t g = rp_field_g(field, query->start);
    if (g != RP_INFINITE) guard->horizon = RP_MAX(guard->horizon, g);

    rp_status status = repair(field, query);
    while (status == RP_OVERRUN) {
        RP_TRY(rp_start_over(field, query->start));
        query->from_scratch = true;
        status = repair(field, query);
    }
    if (status != RP_PENDING) *guard = (rp_repair_guard){0, 0, 0, 0};
    return status;
}
