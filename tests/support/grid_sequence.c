#include "support/grid_sequence.h"

#include <stdlib.h>
#include <string.h>

#include "planner/planner.h"
#include "support/dice.h"
#include "support/grids.h"
#include "support/invariants.h"
#include "support/lagging_index.h"
#include "support/oracle.h"
#include "support/testing.h"

enum {
    MOST_GOALS = 3,
    MOST_SEARCHES = 6, /* of the whole map, that one answer may take */
    SMALL_SIDE = 110,
    LARGE_SIDE = 400,
    DEEP_CELLS =
        INT32_MAX / (RP_GRID_COST_SCALE * UINT8_MAX) /* so many of the heaviest cost 2^31 */
};

typedef struct sequence {
    grid_sequence_def def;
    dice dice;
    uint64_t hash;
    ledger accounts;
    rp_grid *grid;
    lagging_index lagging;
    rp_grid_planner *planner;
    uint8_t floor; /* the usual weight */
    bool uniform;  /* and the only one */
    rp_cell start;
    rp_goal goals[MOST_GOALS];
    size_t goal_count;
    int32_t tolerance;
    uint64_t budget;
    bool cancels;     /* at every poll */
    rp_rect walls[4]; /* the latest, to be lifted again */
    rp_cell *last;    /* the last path given */
    size_t last_count;
    bool had_path;
    uint64_t work; /* of the last call */
    bool by_nodes; /* some search has gone one cell at a time */
} sequence;

static int32_t roll(sequence *s, int32_t low, int32_t high) {
    return low + roll_below(&s->dice, high - low + 1);
}

static rp_cell any_cell(sequence *s) {
    const rp_rect bounds = rp_grid_bounds(s->grid);
    const int32_t x = bounds.x + roll(s, 0, bounds.width - 1);
    return (rp_cell){x, bounds.y + roll(s, 0, bounds.height - 1)};
}

static rp_cell open_cell(sequence *s) {
    rp_cell cell = any_cell(s);
    for (int tries = 0; tries < 8 && rp_grid_weight(s->grid, cell) == RP_BLOCKED; tries++)
        cell = any_cell(s);
    return cell;
}

static rp_cell cell_near(sequence *s, rp_cell centre, int32_t reach) {
    const int32_t x = centre.x + roll(s, -reach, reach);
    return rp_rect_nearest(rp_grid_bounds(s->grid),
                           (rp_cell){x, centre.y + roll(s, -reach, reach)});
}

/* Edits matter most on the path. */
static rp_cell telling_cell(sequence *s) {
    if (s->last_count == 0 || chance(&s->dice, 3)) return any_cell(s);
    return cell_near(s, s->last[roll(s, 0, (int32_t)s->last_count - 1)], 1);
}

static uint8_t any_weight(sequence *s) {
    if (chance(&s->dice, 2)) return RP_BLOCKED;
    if (s->uniform || chance(&s->dice, 2)) return s->floor;
    return (uint8_t)roll(s, chance(&s->dice, 20) ? 1 : s->floor, UINT8_MAX);
}

static void paint(sequence *s, rp_rect rect, uint8_t weight) {
    fill_rect(s->grid, rect.x, rect.y, rect.width, rect.height, weight);
}

static void change_cells(sequence *s) {
    rp_cell_change changes[40];
    const int32_t count = chance(&s->dice, 4) ? roll(s, 1, 40) : 1;
    for (int32_t i = 0; i < count; i++) {
        const rp_cell cell = telling_cell(s);
        changes[i] = (rp_cell_change){cell.x, cell.y, any_weight(s)};
    }
    assert_ok(rp_grid_update(s->grid, changes, (size_t)count));
}

static void move_wall(sequence *s) {
    rp_rect *const wall = &s->walls[roll(s, 0, 3)];
    paint(s, *wall, s->floor);
    const rp_cell at = telling_cell(s);
    const int32_t length = roll(s, 1, 40), width = roll(s, 1, 4);
    *wall = chance(&s->dice, 2) ? (rp_rect){at.x - length / 2, at.y, length, width}
                                : (rp_rect){at.x, at.y - length / 2, width, length};
    paint(s, *wall, any_weight(s));
}

/* It may lie wholly in ground that no search has touched, and still be worth the detour. */
static void lay_road(sequence *s) {
    if (s->uniform) return;
    const rp_rect bounds = rp_grid_bounds(s->grid);
    const rp_cell at = any_cell(s);
    const uint8_t weight = (uint8_t)roll(s, 1, s->floor / 4 + 1);
    paint(s,
          chance(&s->dice, 2) ? (rp_rect){bounds.x, at.y, bounds.width, 1}
                              : (rp_rect){at.x, bounds.y, 1, bounds.height},
          weight);
}

/* Each step of a path then needs a raise of its own, unless the search starts over. */
static void make_all_heavier(sequence *s) {
    const rp_rect bounds = rp_grid_bounds(s->grid);
    const size_t count = (size_t)bounds.width * (size_t)bounds.height;
    uint8_t *const weights = malloc(count);
    assert_non_null(weights);
    assert_ok(rp_grid_read(s->grid, bounds, weights, (size_t)bounds.width));
    for (size_t i = 0; i < count; i++)
        if (weights[i] != RP_BLOCKED && weights[i] < UINT8_MAX) weights[i]++;
    assert_ok(rp_grid_write(s->grid, bounds, weights, (size_t)bounds.width));
    if (s->floor < UINT8_MAX) s->floor++;
    free(weights);
}

static void write_patch(sequence *s) {
    enum { SIDE = 5 };
    uint8_t weights[SIDE * SIDE];
    const uint8_t other = any_weight(s);
    const int32_t pattern = roll(s, 0, (1 << SIDE * SIDE) - 1);
    for (int i = 0; i < SIDE * SIDE; i++) weights[i] = pattern >> i & 1 ? other : s->floor;
    const rp_cell at = telling_cell(s);
    const rp_rect rect =
        rp_rect_clip((rp_rect){at.x, at.y, SIDE, SIDE}, 0, rp_grid_bounds(s->grid));
    assert_ok(rp_grid_write(s->grid, rect, weights, SIDE));
}

static void fence_an_end(sequence *s) {
    const rp_cell at =
        chance(&s->dice, 2) ? s->start : (rp_cell){s->goals[0].area.x, s->goals[0].area.y};
    const int32_t reach = roll(s, 1, 9), side = 2 * reach + 1;
    const rp_rect sides[4] = {{at.x - reach, at.y - reach, side, 1},
                              {at.x - reach, at.y + reach, side, 1},
                              {at.x - reach, at.y - reach, 1, side},
                              {at.x + reach, at.y - reach, 1, side}};
    for (int i = 0; i < 4; i++) paint(s, s->walls[i], s->floor);
    for (int i = 0; i < 4; i++) paint(s, s->walls[i] = sides[i], RP_BLOCKED);
}

static void move_bounds(sequence *s) {
    rp_rect bounds = rp_grid_bounds(s->grid);
    bounds.x += roll(s, -20, 20);
    bounds.y += roll(s, -20, 20);
    if (chance(&s->dice, 2)) {
        int32_t *const side = chance(&s->dice, 2) ? &bounds.width : &bounds.height;
        const int32_t change = *side < 10 ? roll(s, -2, 2) : roll(s, -50, 50);
        *side = RP_MAX(*side + change, 1);
    }
    assert_ok(rp_grid_set_bounds(s->grid, bounds, s->floor));
}

static void choose_goals(sequence *s) {
    const bool plain = !chance(&s->dice, 4);
    s->goal_count = plain ? 1 : (size_t)roll(s, 1, MOST_GOALS);
    for (size_t i = 0; i < s->goal_count; i++) {
        const rp_cell at = open_cell(s);
        s->goals[i] = (rp_goal){{at.x, at.y, 1, 1}, 0};
        if (plain) break;
        s->goals[i].area.width = roll(s, 1, 20);
        s->goals[i].area.height = roll(s, 1, 3);
        s->goals[i].range = roll(s, 0, 1) * 5;
    }
}

static void nudge_goal(sequence *s) {
    rp_rect *const area = &s->goals[0].area;
    const rp_cell to = cell_near(s, (rp_cell){area->x, area->y}, 2);
    area->x = to.x;
    area->y = to.y;
}

static void step_along(sequence *s) {
    if (s->last_count == 0) return;
    const size_t steps = (size_t)roll(s, 0, 4);
    s->start = s->last[RP_MIN(steps, s->last_count - 1)];
}

static void choose_tolerance(sequence *s) {
    s->tolerance = chance(&s->dice, 3) ? roll(s, 1, 40) : 0;
    assert_ok(rp_grid_planner_set_tolerance(s->planner, s->tolerance));
}

static void choose_budget(sequence *s) {
    s->budget = chance(&s->dice, 2) ? (uint64_t)roll(s, 1, chance(&s->dice, 2) ? 6 : 60) : 0;
    s->cancels = chance(&s->dice, 8);
}

static void reset_planner(sequence *s) {
    rp_grid_planner_reset(s->planner);
    s->had_path = false;
}

static void move_start(sequence *s) { s->start = cell_near(s, s->start, 2); }

static void choose_start(sequence *s) { s->start = open_cell(s); }

static void act(sequence *s) {
    static const struct {
        int32_t percent;
        void (*happen)(sequence *);
    } events[] = {{14, change_cells}, {2, make_all_heavier}, {20, move_wall},   {3, write_patch},
                  {2, lay_road},      {3, fence_an_end},     {2, move_bounds},  {18, step_along},
                  {6, move_start},    {10, choose_start},    {3, choose_goals}, {8, nudge_goal},
                  {4, choose_budget}, {4, choose_tolerance}, {1, reset_planner}};
    size_t event = 0;
    for (int32_t left = roll(s, 0, 99); left >= events[event].percent; event++)
        left -= events[event].percent;
    events[event].happen(s);
}

/* The oracle's status. For RP_NEAR_GOAL it also gives the squared distance that is nearest. */
static rp_status right_status(const sequence *s, const int64_t *from_start, int64_t *gap,
                              int64_t *cost) {
    const rp_rect bounds = rp_grid_bounds(s->grid);

    rp_status status = RP_GOAL_OUTSIDE;
    int64_t range = 0;
    for (size_t i = 0; i < s->goal_count; i++) range = RP_MAX(range, s->goals[i].range);
    *gap = *cost = ORACLE_NONE;
    for (int32_t i = 0; i < bounds.width * bounds.height; i++) {
        const rp_cell cell = {bounds.x + i % bounds.width, bounds.y + i / bounds.width};
        const bool is_goal = oracle_in_goal(s->goals, s->goal_count, cell);
        if (is_goal && status != RP_NO_PATH)
            status = rp_grid_weight(s->grid, cell) == RP_BLOCKED ? RP_GOAL_BLOCKED : RP_NO_PATH;
        if (from_start[i] == ORACLE_NONE) continue;
        const int64_t here = is_goal ? 0 : oracle_squared_gap(s->goals, s->goal_count, cell);
        if (here > *gap || (here == *gap && from_start[i] >= *cost)) continue;
        *gap = here;
        *cost = from_start[i];
    }
    if (!rp_rect_holds(bounds, s->start)) return RP_START_OUTSIDE;
    if (status == RP_GOAL_OUTSIDE) return status;
    if (*cost == ORACLE_NONE) return RP_START_BLOCKED;
    if (*gap == 0) return RP_OK;
    const int64_t reach = range + s->tolerance;
    return s->tolerance > 0 && *gap <= reach * reach ? RP_NEAR_GOAL : status;
}

/* What remains of the last path, if it passes the start. */
static size_t find_start(const sequence *s) {
    size_t at = 0;
    while (at < s->last_count && !rp_same_cell(s->last[at], s->start)) at++;
    return at;
}

static void check_stability(const sequence *s, const rp_grid_path *path, rp_status status) {
    const size_t at = find_start(s), left = s->last_count - at;
    const bool same = left > 0 && path->count == left &&
                      memcmp(path->cells, s->last + at, left * sizeof *s->last) == 0;
    if (!path->stats.path_changed) assert_true(path->count == 0 ? !s->had_path : same);
    if (!s->had_path || left == 0 || status != RP_OK || path->stats.quality != RP_OPTIMAL) return;
    const bool still_optimal =
        oracle_in_goal(s->goals, s->goal_count, s->last[s->last_count - 1]) &&
        oracle_walk(s->grid, s->grid->moves, s->last + at, left) == path->exact_cost;
    assert_int_equal(same, still_optimal);
    assert_int_equal(path->stats.path_changed, !same);
}

/* What a path must cost, which may be more than the least only as far as its label admits. */
static int64_t admitted_cost(const sequence *s, const rp_grid_path *path, int64_t least) {
    if (s->def.algorithm != RP_HIERARCHICAL) assert_int_equal(path->stats.quality, RP_OPTIMAL);
    if (path->stats.quality == RP_OPTIMAL) return least;
    if (path->stats.quality == RP_WITHIN_FACTOR)
        assert_true((double)path->exact_cost <= path->stats.factor * (double)least);
    return path->exact_cost;
}

static void check(const sequence *s, const rp_grid_path *path, rp_status status) {
    const rp_goal start = {{s->start.x, s->start.y, 1, 1}, 0};
    int64_t *const from_start = oracle_field(s->grid, s->grid->moves, &start, 1);
    int64_t gap, cost;
    assert_status(status, right_status(s, from_start, &gap, &cost));
    free(from_start);
    if (path->count > 0) cost = admitted_cost(s, path, cost);
    if (status == RP_OK) assert_path_is(s->grid, path, s->start, s->goals, s->goal_count, cost);
    if (status == RP_NEAR_GOAL) {
        const rp_cell end = path->cells[path->count - 1];
        assert_int_equal(oracle_squared_gap(s->goals, s->goal_count, end), gap);
        assert_path_is(s->grid, path, s->start, &(rp_goal){{end.x, end.y, 1, 1}, 0}, 1, cost);
    }
    check_stability(s, path, status);
}

static void mix(sequence *s, uint64_t value) {
    s->hash += value;
    s->hash = random_bits(&s->hash);
}

static bool cancel(void *context) { return ((const sequence *)context)->cancels; }

static void keep_path(sequence *s, const rp_grid_path *path) {
    s->had_path = path->count > 0;
    if (!s->had_path) return;
    free(s->last);
    s->last = malloc(path->count * sizeof *path->cells);
    assert_non_null(s->last);
    memcpy(s->last, path->cells, path->count * sizeof *path->cells);
    s->last_count = path->count;
}

/* `failing` counts, from 1, the allocation of this call that is to fail; 0 for none. */
static rp_status ask(sequence *s, size_t failing) {
    stir_lagging_index(&s->lagging);
    rp_grid_planner_set_budget(s->planner, (rp_budget){s->budget, cancel, s});
    s->accounts.fail_at = s->accounts.allocations + failing;
    rp_grid_path path;
    const rp_status status =
        rp_grid_plan_to_any(s->planner, s->start, s->goals, s->goal_count, &path);
    const bool starved = failing > 0 && s->accounts.allocations >= s->accounts.fail_at;
    s->accounts.fail_at = 0;
    if (s->budget > 0) assert_true(path.stats.work <= s->budget);
    s->work = path.stats.work;
    const rp_algorithm ran = path.stats.algorithm;
    s->by_nodes |= ran != RP_DSTAR_LITE && ran != RP_JPS && ran != RP_HIERARCHICAL;
    mix(s, 2 * path.stats.work + (status == RP_PENDING));
    for (size_t i = 0; i < path.count; i++) mix(s, rp_cell_key(path.cells[i]));
    if (status == RP_PENDING) {
        assert_true((s->budget > 0 || s->cancels) && path.count == 0);
        return status;
    }
    if (status == RP_OUT_OF_MEMORY) assert_true(starved && path.count == 0);
    if (status != RP_OUT_OF_MEMORY && !s->def.unchecked) check(s, &path, status);
    keep_path(s, &path);
    return status;
}

static rp_rect choose_bounds(sequence *s) {
    rp_rect bounds = {0, 0, 0, 0};
    if (s->def.ground == LONG_GROUND) {
        bounds.width = roll(s, DEEP_CELLS - 400, DEEP_CELLS + 1200);
        bounds.height = roll(s, 2, 5);
    } else if (s->def.ground == FOLDED_GROUND) {
        bounds.width = roll(s, 40, LARGE_SIDE);
        bounds.height = 2 * roll(s, DEEP_CELLS, DEEP_CELLS + 2000) / bounds.width;
    } else {
        const int32_t most = s->def.ground == LARGE_GROUND ? LARGE_SIDE : SMALL_SIDE;
        bounds.width = roll(s, 1, most);
        bounds.height = roll(s, 1, most);
    }
    if (chance(&s->dice, 2)) bounds = (rp_rect){0, 0, bounds.height, bounds.width};
    const int32_t far = RP_GRID_MAX_COORDINATE - RP_GRID_MAX_SIDE;
    if (chance(&s->dice, 4)) bounds.x = roll(s, -1, 1) * far;
    if (chance(&s->dice, 4)) bounds.y = roll(s, -1, 1) * far;
    return bounds;
}

static void lay_out_plain_ground(sequence *s) {
    const int32_t kind = roll(s, 0, 3), size = roll(s, 1, 6), density = roll(s, 5, 35);
    const uint64_t seed = (uint64_t)roll(s, 0, UINT16_MAX);
    if (kind == 0) carve_maze(s->grid, size, 1, s->floor, seed);
    if (kind >= 2) scatter_blocks(s->grid, size, density, seed);
    choose_start(s);
    choose_goals(s);
}

static void lay_out_deep_ground(sequence *s) {
    const rp_rect b = rp_grid_bounds(s->grid);
    for (int32_t y = 1; s->def.ground == FOLDED_GROUND && y < b.height - 1; y += 2)
        paint(s, (rp_rect){b.x + y / 2 % 2, b.y + y, b.width - 1, 1}, RP_BLOCKED);
    s->start = (rp_cell){b.x, b.y};
    s->goals[0] = (rp_goal){{b.x + b.width - 1, b.y + b.height - 1, 1, 1}, 0};
    s->goal_count = 1;
}

static void make_planner(sequence *s) {
    if (s->def.index != NO_INDEX)
        s->lagging =
            open_lagging_index(s->grid, s->def.index == INDEX_OF_A_COPY,
                               s->def.algorithm == RP_HIERARCHICAL, &s->dice, &s->accounts);
    s->planner = new_indexed_planner(s->grid, s->def.algorithm, s->lagging.index);
    const rp_tile_kernel *const emulated = s->def.emulated;
    if (!emulated) return;
    s->planner->field.kernel = s->planner->detour.search.kernel = s->planner->guide.kernel =
        emulated;
    if (s->planner->portals) s->planner->portals->kernel = emulated;
}

static void set_the_scene(sequence *s) {
    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = 1;
    def.moves = chance(&s->dice, 2) ? RP_MOVES_8 : (rp_moves)roll(s, 0, RP_MOVES_4);
    def.kernel = s->def.kernel;
    def.allocator = ledger_allocator(&s->accounts);
    s->uniform = chance(&s->dice, 2);
    if (s->def.algorithm == RP_JPS) {
        def.moves = RP_MOVES_8;
        s->uniform = true;
    }
    s->grid = new_grid_from(&def);
    const bool deep = s->def.ground >= LONG_GROUND;
    s->floor = (uint8_t)(deep                  ? roll(s, 250, UINT8_MAX)
                         : chance(&s->dice, 2) ? 1
                                               : roll(s, 1, UINT8_MAX));
    paint(s, rp_grid_bounds(s->grid), s->floor);
    assert_ok(rp_grid_set_bounds(s->grid, choose_bounds(s), s->floor));
    if (deep)
        lay_out_deep_ground(s);
    else
        lay_out_plain_ground(s);

    make_planner(s);
    choose_tolerance(s);
    choose_budget(s);
}

/* The most units that an answer may take. A tile is often expanded several times. */
static uint64_t work_limit(const sequence *s) {
    const rp_rect bounds = rp_grid_bounds(s->grid);
    const uint64_t tiles =
        (uint64_t)(bounds.width / RP_TILE_SIDE + 2) * (uint64_t)(bounds.height / RP_TILE_SIDE + 2);
    const uint64_t cells = (uint64_t)bounds.width * (uint64_t)bounds.height;
    return MOST_SEARCHES * (4 * tiles + (s->by_nodes ? cells / 8 : 0)) + 200;
}

/* What may happen before every call of a pause. */
enum {
    GOALS_MOVE = 1,
    START_JITTERS = 2,
    GOAL_FLICKERS = 4,
    MAP_ROLLS = 8,
    TOLERANCE_FLIPS = 16,
    ALL_DISTURBANCES = 31
};

static void disturb(sequence *s, int32_t kinds, int32_t call) {
    const int32_t step = call % 2 ? -1 : 1;
    rp_rect *const goal = &s->goals[0].area;
    if (kinds & GOAL_FLICKERS)
        paint(s, (rp_rect){goal->x, goal->y, 1, 1}, call % 2 ? s->floor : RP_BLOCKED);
    if (kinds & GOALS_MOVE && kinds & (START_JITTERS | GOAL_FLICKERS))
        goal->y += step;
    else if (kinds & GOALS_MOVE)
        nudge_goal(s);
    if (kinds & START_JITTERS) s->start.x += step;
    if (kinds & MAP_ROLLS) {
        rp_rect bounds = rp_grid_bounds(s->grid);
        *(bounds.width > bounds.height ? &bounds.x : &bounds.y) += step;
        assert_ok(rp_grid_set_bounds(s->grid, bounds, s->floor));
    }
    if (kinds & TOLERANCE_FLIPS) {
        s->tolerance = call % 2 ? 0 : 9;
        assert_ok(rp_grid_planner_set_tolerance(s->planner, s->tolerance));
    }
}

/* A paused search must finish, as long as its budget covers the tiles that each call changes. */
static void see_through(sequence *s, int32_t kinds) {
    const rp_rect bounds = rp_grid_bounds(s->grid);
    const int32_t edge = RP_MIN(bounds.width, bounds.height) / RP_TILE_SIDE + 2;
    const uint64_t changed = (kinds & MAP_ROLLS ? 2 * (uint64_t)edge : 0) + (kinds ? 4 : 0);
    const uint64_t budget = s->budget;
    if (kinds) s->cancels = false;
    uint64_t work = 0;
    for (int32_t call = 0;; call++) {
        const uint64_t upkeep = changed * (s->by_nodes ? 20 : 2);
        s->budget = budget + upkeep;
        disturb(s, kinds, call);
        const rp_status status = ask(s, 0);
        work += RP_MAX(s->work - RP_MIN(s->work, upkeep), 1);
        assert_in_range(work, 0, work_limit(s));
        if (status != RP_PENDING) break;
    }
    s->budget = budget;
}

static void take_turn(sequence *s) {
    for (int32_t acts = roll(s, 1, 3); acts > 0; acts--) act(s);
    const size_t failing = chance(&s->dice, 10) ? (size_t)roll(s, 1, 8) : 0;
    const int32_t afterwards = roll(s, 0, 2);
    const rp_status status = ask(s, failing);
    assert_in_range(s->work, 0, work_limit(s));
    if (status == RP_PENDING && afterwards > 0)
        see_through(s, afterwards == 1 ? 0 : roll(s, 1, ALL_DISTURBANCES));
}

uint64_t play_grid_sequence(grid_sequence_def def) {
    sequence s = {.def = def, .dice = {def.seed, def.script, def.script_size}};
    set_the_scene(&s);
    for (int turn = 0; turn < def.turns && !script_is_over(&s.dice); turn++) {
        take_turn(&s);
        if (!def.unchecked && def.ground == SMALL_GROUND) assert_planner_is_sound(s.planner);
    }
    if (!def.unchecked) assert_planner_is_sound(s.planner);
    rp_grid_planner_destroy(s.planner);
    close_lagging_index(&s.lagging);
    rp_grid_destroy(s.grid);
    assert_int_equal(s.accounts.held, 0);
    free(s.last);
    return s.hash;
}
