#include "support/wild_calls.h"

#include <string.h>

#include "support/oracle.h"

enum { MOST_GOALS = 3, MOST_PAINTED = 16 * 256, PATH_ROOM = 70 };

int32_t wild_value(dice *d, int32_t most) {
    const int32_t odd[] = {-1,        0,         1,        most,          most + 1,
                           INT32_MIN, INT32_MAX, -most,    INT32_MAX - 1, INT32_MIN + 1,
                           1 << 14,   1 << 20,   -1048576, 1 << 29,       1 << 30};
    return roll_below(d, 12) == 11 ? odd[roll_below(d, sizeof odd / sizeof *odd)]
                                   : roll_below(d, most + 1);
}

uint32_t wild_number(dice *d, uint32_t count, uint32_t limit) {
    const uint32_t odd[] = {limit, limit + 1, UINT32_C(1) << 31, UINT32_MAX};
    return roll_below(d, 24) == 23 ? odd[roll_below(d, 4)]
                                   : (uint32_t)roll_below(d, (int32_t)count);
}

static int32_t wrapped_sum(int32_t a, int32_t b) { return (int32_t)((uint32_t)a + (uint32_t)b); }

rp_cell wild_cell(dice *d, rp_rect bounds) {
    const int32_t x = wrapped_sum(bounds.x, wild_value(d, bounds.width - 1));
    return (rp_cell){x, wrapped_sum(bounds.y, wild_value(d, bounds.height - 1))};
}

rp_rect wild_rect(dice *d, rp_rect bounds) {
    const rp_cell corner = wild_cell(d, bounds);
    const int32_t width = wild_value(d, 6);
    return (rp_rect){corner.x, corner.y, width, wild_value(d, 6)};
}

uint64_t wild_budget(dice *d) {
    static const uint64_t budgets[] = {0, 0, 0, 1, 3, 20, 200, UINT64_MAX / 128 - 1, UINT64_MAX};
    return budgets[roll_below(d, sizeof budgets / sizeof *budgets)];
}

void fail_soon(dice *d, ledger *accounts) {
    accounts->fail_at = accounts->allocations + 1 + (size_t)roll_below(d, 24);
}

/* Games */

static rp_rect bounds_of(const rp_game *game) { return rp_grid_bounds(rp_game_grid(game, 0)); }

static uint32_t wild_class(dice *d) {
    const uint32_t index = wild_number(d, 4, RP_GAME_MAX_CLASSES);
    return RP_PLAYER_CLASS(index, chance(d, 4) ? wild_number(d, 3, RP_GAME_MAX_PLAYERS) : 0);
}

static rp_goal wild_goal(dice *d, const rp_game *game) {
    const rp_rect area = wild_rect(d, bounds_of(game));
    return (rp_goal){area, chance(d, 2) ? 0 : wild_value(d, 8)};
}

static rp_status set_order(dice *d, rp_game *game, uint32_t order) {
    rp_goal goals[MOST_GOALS];
    const size_t count = (size_t)roll_below(d, MOST_GOALS + 1);
    for (size_t i = 0; i < count; i++) goals[i] = wild_goal(d, game);
    return rp_game_set_order(game, order, wild_class(d), goals, count);
}

static rp_status set_options(dice *d, rp_game *game, uint32_t order) {
    rp_order_options options = {.priority = (int8_t)roll_below(d, 256)};
    options.needs_sight = chance(d, 3);
    if (chance(d, 3)) options.least_range = wild_value(d, 4);
    if (chance(d, 3)) options.most_detour = wild_value(d, 12);
    if (chance(d, 3)) options.steering_range = wild_value(d, RP_GAME_MAX_STEERING);
    return rp_game_set_options(game, order, &options);
}

static rp_status write_terrain(dice *d, rp_game *game, rp_rect rect) {
    static uint8_t kinds[MOST_PAINTED];
    const uint8_t kind = (uint8_t)wild_value(d, 4);
    const size_t stride = (size_t)roll_below(d, 16);
    memset(kinds, kind, sizeof kinds);
    return rp_game_write_terrain(game, rect, kinds, stride);
}

static bool lies_within(rp_rect rect, rp_rect bounds) {
    return rect.x >= 0 && rect.y >= 0 && (int64_t)rect.x + rect.width <= bounds.width &&
           (int64_t)rect.y + rect.height <= bounds.height;
}

/* Half of the time it is of something that stands. */
static rp_rect rect_to_edit(dice *d, const rp_game *game) {
    rp_building buildings[8];
    const size_t count = rp_game_read_buildings(game, buildings, 8);
    if (count == 0 || chance(d, 2)) return wild_rect(d, bounds_of(game));
    return buildings[roll_below(d, count < 8 ? (int32_t)count : 8)].rect;
}

static rp_status edit(dice *d, rp_game *game) {
    const rp_rect rect = rect_to_edit(d, game);
    rp_status status;
    switch (roll_below(d, 5)) {
    case 0: status = rp_game_place_building(game, rect); break;
    case 1: status = rp_game_remove_building(game, rect); break;
    case 2: status = rp_game_set_gate(game, rect, (uint32_t)wild_value(d, 7)); break;
    case 3: status = rp_game_remove_gate(game, rect); break;
    default: status = write_terrain(d, game, rect);
    }
    if (status == RP_OK && rect.width != 0 && rect.height != 0)
        assert_true(rect.width > 0 && rect.height > 0 && lies_within(rect, bounds_of(game)));
    return status;
}

static rp_status set_unit(dice *d, rp_game *game, uint32_t unit, uint32_t order) {
    const rp_cell cell = wild_cell(d, bounds_of(game));
    rp_order_info info;
    const rp_status expected = rp_game_read_order(game, order, &info) != RP_OK ? RP_INVALID_ARGUMENT
                               : !oracle_holds(bounds_of(game), cell)          ? RP_START_OUTSIDE
                               : unit >= RP_GAME_MAX_UNITS                     ? RP_TOO_LARGE
                                                                               : RP_OK;
    const rp_status status = rp_game_set_unit(game, unit, order, cell);
    if (status != RP_OUT_OF_MEMORY) assert_status(status, expected);
    return status;
}

static rp_status change_game(dice *d, rp_game *game, uint32_t count) {
    const uint32_t order = wild_number(d, count < 6 ? count : 6, RP_GAME_MAX_ORDERS);
    const int32_t call = roll_below(d, 12);
    if (call < 3) return set_order(d, game, order);
    if (call < 5) return set_options(d, game, order);
    if (call < 8) return edit(d, game);
    if (call == 8) return rp_game_close_order(game, order);
    const uint32_t unit = wild_number(d, count, RP_GAME_MAX_UNITS);
    return call == 9 ? rp_game_remove_unit(game, unit) : set_unit(d, game, unit, order);
}

void make_wild_game_call(dice *d, rp_game *game, uint32_t count) {
    const uint64_t before = rp_game_hash(game);
    if (change_game(d, game, count) != RP_OK) assert_int_equal(rp_game_hash(game), before);
}

/* Usually in the cell or beside it. */
static rp_point point_near(dice *d, rp_cell cell) {
    const rp_rect around = {(cell.x - 1) * RP_CELL_PARTS, (cell.y - 1) * RP_CELL_PARTS,
                            3 * RP_CELL_PARTS, 3 * RP_CELL_PARTS};
    const rp_cell point = wild_cell(d, around);
    return (rp_point){point.x, point.y};
}

static rp_status ask_of_unit(dice *d, const rp_game *game, uint32_t unit, rp_cell at) {
    rp_step steps[RP_MOST_STEPS];
    rp_cell cells[PATH_ROOM];
    size_t count;
    switch (roll_below(d, 5)) {
    case 0: return rp_game_waypoint(game, unit, steps);
    case 1: return rp_game_rank_steps(game, unit, steps, &count);
    case 2: return rp_game_path(game, unit, cells, (size_t)roll_below(d, PATH_ROOM + 1), &count);
    case 3:
        return rp_game_cost_at(game, unit, wild_cell(d, (rp_rect){at.x - 2, at.y - 2, 5, 5}),
                               &steps->exact_cost);
    default:
        const rp_point position = point_near(d, at);
        return rp_game_waypoint_from(game, unit, position, wild_value(d, RP_CELL_PARTS / 2), steps);
    }
}

void make_wild_game_query(dice *d, const rp_game *game, uint32_t count) {
    const uint64_t before = rp_game_hash(game);
    const uint32_t unit = wild_number(d, count, RP_GAME_MAX_UNITS);
    rp_unit_info info = {};
    const bool exists = rp_game_read_unit(game, unit, &info) == RP_OK;
    const rp_status status = ask_of_unit(d, game, unit, info.cell);
    if (!exists) assert_status(status, RP_INVALID_ARGUMENT);
    if (chance(d, 3)) {
        const rp_goal goal = wild_goal(d, game);
        const rp_cell from = wild_cell(d, bounds_of(game));
        if (rp_game_check_reach(game, wild_class(d), from, goal) == RP_OK)
            assert_true(oracle_holds(bounds_of(game), from));
        rp_tile_state tile;
        rp_game_inspect_tile(game, info.order, (size_t)wild_value(d, 8), &tile);
    }
    assert_int_equal(rp_game_hash(game), before);
}
