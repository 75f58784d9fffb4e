/* The tile engine's main loop: the paper's Main and ComputeShortestPath. */
#include "field/audit.h"
#include "field/expand.h"
#include "field/seeds.h"
#include "field/settle.h"
#include "field/spot.h"
#include "field/walk.h"
#include "grid/lines.h"

enum {
    WORK_PER_WIPE = RP_WORK_PER_TILE / 4,
    WORK_PER_NOTICE = RP_WORK_PER_TILE / 8,
    /* More credit widens a squad's field sooner, and a lone unit's for nothing. */
    CREDIT_PER_REKEY = 12 * RP_WORK_PER_REKEY,
    MOST_CREDIT = 256 * RP_WORK_PER_TILE,
    /* How far a group's middle may move before the focus follows: each move ages every key, and
     * each cell of lag widens the search. */
    FOCUS_SLACK = RP_TILE_SIDE / 2,
    /* A raise goes this many cells past what the start needs, since its cost is about to grow. Less
     * leaves more for a second raise; more wipes ground that nobody asks about. */
    WAVE_MARGIN = 2 * RP_TILE_SIDE,
    LEAST_ALLOWANCE = 24, /* tiles; a smaller repair is not worth losing the field for */
    /* Tiles that may be audited for each that the walk would cross. More keeps a squad's marks, and
     * slows a short query. */
    AUDITS_PER_WALKED = 4,
    LEAST_SAMPLE = 32 /* lighter tiles to judge a sweep by; fewer may be one moved wall */
};

constexpr int64_t MOST_KM = INT64_C(1)
                            << 40; /* far from overflow, and reached too rarely to matter */

static void move_focus(rp_field *field, rp_cell cell) {
    if (rp_same_cell(cell, field->focus)) return;
    if (field->tiles.count > 0) field->km += rp_distance(field->heuristic, field->focus, cell);
    field->focus = cell;
    field->proven = RP_UNPROVEN;
}

void rp_field_aim(rp_field *field, rp_cell middle) {
    if (field->tiles.count == 0 || rp_span(middle, field->focus) > FOCUS_SLACK)
        move_focus(field, middle);
}

/* Makes each key so low that it is worked out anew before it counts. */
static void outdate_keys(rp_field *field) {
    field->km += RP_NO_KEY;
    field->proven = RP_UNPROVEN;
}

void rp_field_set_guide(rp_field *field, rp_guide *guide) {
    RP_ASSERT(!field->shared);
    if (field->guide && field->guide != guide) outdate_keys(field);
    field->guide = guide;
}

/* A guide's estimate is known only for the focus, so that follows the start. But no estimate is
 * above the cost of a way there, and a short one can stand in for it. */
static void aim_guide(rp_field *field, rp_cell start, const rp_query *query) {
    const bool near = query->focus_reach > 0 && field->tiles.count > 0 &&
                      rp_span(start, field->focus) <= query->focus_reach;
    field->slack = near ? rp_cost_of_approach(field->grid, start, field->focus) : RP_INFINITE;
    if (field->slack != RP_INFINITE) return;
    field->slack = 0;
    const int64_t km = field->km, fall = field->guide->aim(field->guide, start, query->meter);
    move_focus(field, start);
    if (fall == 0 || field->tiles.count == 0) return;
    field->km = RP_MAX(field->km, km + fall);
    field->proven = RP_UNPROVEN;
}

/* The guard */

/* The query's cost in tile widths, or a little more. A shared field is taken to have no end. */
static uint64_t search_radius(const rp_field *field) {
    const int64_t tile_width = (int64_t)RP_TILE_SIDE * field->heuristic.along;
    return field->shared ? INT32_MAX : (uint64_t)(field->horizon / tile_width) + 2;
}

/* About how many tiles a new search would expand: those held, but for one start no more than lie
 * within its cost of it. */
static uint64_t search_work(const rp_field *field) {
    const uint64_t radius = search_radius(field), near = 2 * radius * radius;
    return RP_MAX(RP_MIN(field->tiles.count, near), LEAST_ALLOWANCE) * RP_WORK_PER_TILE;
}

/* Counts work that a new search would not need, and says when there has been too much of it. */
static rp_outcome count_repair(rp_field *field, uint64_t work) {
    if (field->failed) return RP_NO_MEMORY;
    field->guard.spent += work;
    if (field->guard.spent < field->next_look) return RP_DONE;
    field->next_look = rp_guard_allowance(field->guard, search_work(field));
    return field->guard.spent < field->next_look ? RP_DONE : RP_START_OVER;
}

/* Catching up with the grid */

/* A lighter cell queues its tile. A heavier one only makes its marks stale, unless it seems to be
 * an obstruction that has moved: lowering without it would be undone by the next walk.
 * One that moves in the midst of a repair may only be flickering. */
static bool notice_change(rp_field *field, rp_tile *tile) {
    if (!tile->opened) return false;
    const bool lighter = rp_tile_believe_lighter(tile, field->grid);
    if (lighter) {
        const rp_focus focus = rp_focus_on(field, tile);
        tile->unsettled = true;
        tile->obstructed &= tile->weights_stale;
        tile->needs_raise |= tile->obstructed && !field->guard.has_raised;
        rp_queue_tile(field, tile, field->kernel->least_key(tile, &focus));
    }
    rp_flag_marks(field, tile);
    return lighter;
}

/* Whether most tiles of a sweep so far have grown lighter, so that little of the field will stand.
 * Moving obstacles look like that to each new field, so this never ends two in a row. */
static bool mostly_lighter(const rp_field *field, uint32_t lighter) {
    const uint32_t swept = field->tiles.count - field->changes.sweep_left;
    return field->changes.sweep_left > 0 && lighter >= LEAST_SAMPLE && 2 * lighter > swept &&
           !field->started_over && field->guard.restarts == 0;
}

static rp_outcome catch_up(rp_field *field, rp_meter *meter) {
    const rp_grid *const grid = field->grid;
    if (!rp_has_changes(&field->changes, grid)) return RP_DONE;
    if (rp_map_has_left(grid, field->tiles.count)) return RP_START_OVER;
    field->proven = RP_UNPROVEN;
    const uint32_t before = field->heuristic.along;
    rp_fit_heuristic(field, RP_MIN(grid->lightest, before / RP_GRID_COST_SCALE));
    if (field->heuristic.along != before) outdate_keys(field);

    for (uint32_t lighter = 0; !mostly_lighter(field, lighter);) {
        uint32_t index;
        RP_DO(rp_next_changed_page(&field->changes, grid, &field->tiles, meter, WORK_PER_NOTICE,
                                   &index));
        if (index == RP_NO_PAGE) {
            field->started_over = false;
            return RP_DONE;
        }
        lighter += notice_change(field, rp_page_at(&field->tiles, index));
        RP_DO(count_repair(field, WORK_PER_NOTICE));
    }
    return RP_START_OVER;
}

static rp_outcome tidy_queue(rp_field *field, rp_meter *meter) {
    if (field->km <= MOST_KM && field->queue.count <= 2 * (size_t)field->tiles.count)
        return RP_DONE;
    if (!rp_meter_charge_if_affordable(meter, field->tiles.count)) return RP_START_OVER;
    rp_rebase_queue(field);
    return RP_DONE;
}

/* Raising */

static void begin_raise(rp_field *field, rp_tile *tile, int64_t key) {
    field->wave_limit = key + (int64_t)WAVE_MARGIN * field->heuristic.along;
    rp_join_wave(field, tile);
}

static rp_outcome finish_raise(rp_field *field, rp_meter *meter) {
    while (field->wave_first) {
        const bool supported = field->kernel->has_support(field->wave_first);
        const uint64_t work = supported ? RP_WORK_PER_TILE : WORK_PER_WIPE;
        if (!rp_meter_pay(meter, work)) return RP_PAUSED;
        rp_advance_wave(field, supported);
        RP_DO(count_repair(field, work));
    }
    return RP_DONE;
}

/* A tile that prices a step from there believes a cell lighter than it is. `key` is that of the
 * cell that the walk set out from. */
static void raise_where_stuck(rp_field *field, rp_spot stuck, int64_t key) {
    field->horizon = RP_MAX(field->horizon, key);
    field->stuck = stuck;
    begin_raise(field, stuck.tile, key);
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        rp_tile *const beside = rp_field_tile(field, rp_neighbour(cell_at(stuck), direction));
        if (!beside) continue;
        if (beside->weights_stale || beside->needs_raise) rp_join_wave(field, beside);
        beside->obstructed |= beside->weights_stale;
    }
}

/* A raise keeps a cell whose support only waits in the queue. If that has a key equal to the
 * start's g it would wait for ever, and the walk stick again. */
static void hasten_stuck_tile(rp_field *field) {
    rp_tile *const tile = field->stuck.tile;
    if (rp_tile_g(tile, place_of(field->stuck)) != RP_INFINITE) {
        tile->unsettled = true;
        rp_queue_tile(field, tile, 0);
    }
    field->stuck.tile = nullptr;
}

/* Lowering */

/* Deals with the tile at the top of the queue: raises it, keys it anew or lowers it. */
static rp_outcome expand_top(rp_field *field, rp_tile *tile, rp_meter *meter) {
    const int64_t key = tile->key - field->km;
    if (tile->needs_raise) {
        begin_raise(field, tile, field->horizon);
        return finish_raise(field, meter);
    }
    /* A key can be too low only if the focus has moved, or an offer has been withdrawn. */
    const bool may_be_low = (field->km != 0 || tile->opened) && !tile->unsettled;
    const uint32_t current = may_be_low ? rp_calculate_key(field, tile) : 0;
    const bool rekey = current > RP_MAX(key, 0);
    const uint64_t work = rekey ? RP_WORK_PER_REKEY : RP_WORK_PER_TILE;
    if (!rp_meter_pay(meter, work)) return RP_PAUSED;
    rp_heap_pop(&field->queue);
    tile->key = RP_INFINITE;
    if (rekey) {
        field->credit = RP_MIN(field->credit + CREDIT_PER_REKEY, MOST_CREDIT);
        rp_queue_tile(field, tile, current);
        return count_repair(field, work);
    }
    /* This counts against a repair, but never ends one: lowering is nearly its last step. */
    if (tile->opened && field->guard.spent > 0) field->guard.spent += work;
    rp_lower_tile(field, tile);
    return field->failed ? RP_NO_MEMORY : RP_DONE;
}

/* When re-keying grows costly, stop moving the heuristic's target and expand more tiles instead. A
 * squad's field soon needs neither. */
static bool keeps_focus(rp_field *field) {
    if (field->shared) return true;
    if (field->credit < RP_WORK_PER_TILE) return false;
    field->credit -= RP_WORK_PER_TILE;
    return true;
}

/* Expands tiles until no key is below a cell's g + h, or that of `bound`. The lesser of the two is
 * then a lower bound. The order of expansion does not matter to that, which is why whole tiles can
 * be taken at once. */
static rp_outcome compute_shortest_path(rp_field *field, rp_cell cell, int64_t bound,
                                        rp_meter *meter, int64_t *g) {
    const uint32_t place = rp_place_in_tile(cell);
    int64_t h = field->guide ? field->slack : rp_key_of(field, cell, 0);
    const rp_tile *home = rp_field_tile(field, cell);
    for (;;) {
        *g = RP_MIN(rp_tile_g(home, place), bound);
        if (field->queue.count == 0) break;
        const rp_heap_entry top = field->queue.items[0];
        const int64_t key = top.key - field->km;
        if (key >= RP_MIN(*g, RP_FAR) + h) break;
        rp_tile *const tile = rp_page_at(&field->tiles, top.item);
        if (top.key != tile->key) {
            if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
            rp_heap_pop(&field->queue);
            continue;
        }
        if (h != 0 && !field->guide && !meter->exhausted && !keeps_focus(field)) {
            move_focus(field, cell);
            h = 0;
            continue;
        }
        field->horizon = RP_MAX(field->horizon, key);
        RP_DO(expand_top(field, tile, meter));
        if (rp_same_cell(tile->corner, rp_tile_corner(cell))) home = tile;
    }
    if (*g != RP_INFINITE) return RP_DONE;
    return field->deep || field->queue.count > 0 ? RP_TOO_DEEP : RP_UNREACHABLE;
}

rp_outcome rp_field_widen(rp_field *field, int64_t key, rp_meter *meter) {
    for (;;) {
        RP_DO(finish_raise(field, meter));
        rp_tile *tile;
        RP_DO(rp_top_tile(field, meter, &tile));
        if (rp_least_key(field) >= key) return RP_DONE;
        RP_DO(expand_top(field, tile, meter));
    }
}

static rp_outcome repair(rp_field *field, rp_cell start, rp_query *query) {
    rp_meter *const meter = query->meter;
    if (field->guide) aim_guide(field, start, query);
    if (!field->shared && field->tiles.count == 0) move_focus(field, start);
    RP_DO(rp_seed_goals(field, meter));
    RP_DO(catch_up(field, meter));
    RP_DO(tidy_queue(field, meter));
    const bool bounded = query->bound_only && query->upper_bound < RP_DEEP - field->goal_g;
    const int64_t bound = bounded ? query->upper_bound + field->goal_g : RP_INFINITE;
    for (;;) {
        RP_DO(finish_raise(field, meter));
        hasten_stuck_tile(field);
        if (field->failed) return RP_NO_MEMORY;
        int64_t g;
        RP_DO(compute_shortest_path(field, start, bound, meter, &g));
        query->cost = g - field->goal_g;
        if (query->cost == query->upper_bound || query->bound_only) return RP_DONE;

        if (field->stale_tiles)
            RP_DO(rp_audit(field, AUDITS_PER_WALKED * search_radius(field), meter));
        field->proven = RP_MAX(field->proven, rp_least_key(field));
        rp_spot at = spot_of(field, start);
        if (is_marked(field, at)) return RP_DONE;
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
        const uint64_t before = meter->spent;
        if (rp_walk(field, &at, meter)) return RP_DONE;
        field->stuck_g = at.tile->g[place_of(at)];
        if (g - field->stuck_g > query->raise_within) return RP_STUCK;
        if (!field->shared &&
            rp_guard_waits(&field->guard, field->grid->version, 2 * search_work(field), meter))
            return RP_PAUSED;
        if (!field->shared && !field->guide) move_focus(field, start);
        raise_where_stuck(field, at, field->guide ? g + field->slack : rp_key_of(field, start, g));
        RP_DO(count_repair(field, meter->spent - before));
    }
}

rp_outcome rp_field_solve(rp_field *field, rp_cell start, rp_query *query) {
    RP_ASSERT(field->goals.count > 0 && rp_grid_weight(field->grid, start) != RP_BLOCKED);
    if (!query->resumed) {
        field->guard = (rp_guard){};
        field->next_look = 0;
        field->horizon = field->goal_g;
    }
    const int64_t g = field->shared ? RP_INFINITE : rp_field_g(field, start);
    if (g != RP_INFINITE) field->horizon = RP_MAX(field->horizon, g);
    for (;;) {
        const rp_outcome outcome = repair(field, start, query);
        if (outcome != RP_START_OVER) return outcome;
        rp_begin_search(field);
        field->guard = rp_guard_restarted(field->guard);
        field->started_over = query->from_scratch = true;
    }
}

rp_outcome rp_finish_raise(rp_field *field, rp_meter *meter) { return finish_raise(field, meter); }

rp_outcome rp_lower_all(rp_field *field, rp_meter *meter) {
    const rp_cell off_every_map = {RP_GRID_MAX_COORDINATE + RP_TILE_SIDE, 0};
    int64_t g;
    const rp_outcome outcome = compute_shortest_path(field, off_every_map, RP_INFINITE, meter, &g);
    return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
}
