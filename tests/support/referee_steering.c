/* The referee's checks of what a game that steers its own units asks. */
#include <stdlib.h>

#include "support/games.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/referee.h"
#include "support/testing.h"

enum { WAYPOINT_STEPS = 64, SAMPLES_PER_CELL = 8 };
constexpr double CELL_SIDE = RP_CELL_PARTS;

rp_point cell_centre(rp_cell cell) {
    return (rp_point){cell.x * RP_CELL_PARTS + RP_CELL_PARTS / 2,
                      cell.y * RP_CELL_PARTS + RP_CELL_PARTS / 2};
}

static double gap_to(double at, int32_t cell) {
    const double first = cell * CELL_SIDE, last = first + CELL_SIDE;
    return at < first ? first - at : at > last ? at - last : 0;
}

/* Also for a place a little off the map. */
static int32_t cell_under(double at) { return (int32_t)(at / CELL_SIDE + 8) - 8; }

bool is_line_clear(const rp_grid *grid, rp_point from, rp_point to, int32_t radius) {
    const int32_t dx = to.x - from.x, dy = to.y - from.y;
    const int32_t samples = 1 + (abs(dx) + abs(dy)) * SAMPLES_PER_CELL / RP_CELL_PARTS;
    for (int32_t i = 0; i <= samples; i++) {
        const double x = from.x + (double)dx * i / samples, y = from.y + (double)dy * i / samples;
        for (int32_t row = cell_under(y - radius); row <= cell_under(y + radius); row++)
            for (int32_t column = cell_under(x - radius); column <= cell_under(x + radius);
                 column++) {
                const double across = gap_to(x, column), down = gap_to(y, row);
                if (across * across + down * down < (double)radius * radius - 0.5 &&
                    rp_grid_weight(grid, (rp_cell){column, row}) == RP_BLOCKED)
                    return false;
            }
    }
    return true;
}

/* Returns how many steps along the path it lies. */
static size_t check_waypoint(const brief *on, const rp_cell *cells, size_t count, rp_cell next) {
    size_t steps = 0;
    while (steps < count && !is_same_cell(cells[steps], next)) steps++;
    assert_true(steps < count && steps <= WAYPOINT_STEPS);
    if (steps > 0)
        assert_in_range(rp_grid_line_cost(on->grid, cells[0], next), 1,
                        oracle_walk(on->grid, on->fight->def.moves, cells, steps + 1));
    return steps;
}

void check_waypoints(const brief *on, uint32_t unit, const rp_cell *cells, size_t count,
                     tally *seen) {
    const rp_game *const game = on->fight->game;
    rp_step step, waypoint;
    const rp_status status = rp_game_step(game, unit, &step);
    assert_status(rp_game_waypoint(game, unit, &waypoint), status);
    assert_int_equal(waypoint.exact_cost, step.exact_cost);
    assert_int_equal(check_waypoint(on, cells, count, waypoint.next) > 0, count > 1);
    if (!one_in(&seen->seed, 4)) return;

    const int32_t stray = random_below(&seen->seed, 4) * (RP_CELL_PARTS / 2 - 1);
    const int32_t radius = random_between(&seen->seed, 0, 4) * (RP_CELL_PARTS / 8);
    rp_point position = cell_centre(cells[0]);
    position.x += random_between(&seen->seed, -stray, stray);
    position.y += random_between(&seen->seed, -stray, stray);
    assert_status(rp_game_waypoint_from(game, unit, position, radius, &waypoint), status);
    const size_t steps = check_waypoint(on, cells, count, waypoint.next);
    if (stray == 0) assert_int_equal(steps > 0, count > 1);
    const rp_moves moves = on->fight->def.moves;
    const bool may_cut_corner = steps == 1 && moves != RP_MOVES_8 && moves != RP_MOVES_4;
    if (steps > 0 && !may_cut_corner)
        assert_true(is_line_clear(on->grid, position, cell_centre(waypoint.next), radius));
}

static void check_ranks(const brief *on, uint32_t unit, const int64_t *field, bool may_be_pending) {
    const rp_cell cell = on->fight->units[unit].cell;
    const rp_moves moves = on->fight->def.moves;
    rp_step own, steps[RP_MOST_STEPS];
    size_t count, allowed = 0;
    const rp_status status = rp_game_rank_steps(on->fight->game, unit, steps, &count);
    if (status == RP_PENDING && may_be_pending) return;
    assert_status(status, rp_game_step(on->fight->game, unit, &own));
    for (int32_t i = 0; i < 9; i++)
        allowed += oracle_step(on->grid, moves, cell,
                               (rp_cell){cell.x + i % 3 - 1, cell.y + i / 3 - 1}) != ORACLE_NONE;
    assert_int_equal(count, allowed);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(steps[i].exact_cost - oracle_at(on->grid, field, steps[i].next),
                         oracle_step(on->grid, moves, cell, steps[i].next));
        for (size_t j = 0; j < i; j++)
            assert_true(steps[j].exact_cost <= steps[i].exact_cost &&
                        !is_same_cell(steps[j].next, steps[i].next));
    }
    if (own.exact_cost > 0) assert_true(is_same_cell(steps[0].next, own.next));
}

/* The field may lead other regions to goals of their own, and only then is a search needed. */
static bool is_apart(const brief *on, const int64_t *field, rp_cell cell, rp_cell other,
                     int64_t **from_cell) {
    if (oracle_at(on->grid, field, other) == ORACLE_NONE) return true;
    const rp_goal start = cell_goal(cell.x, cell.y);
    if (!*from_cell) *from_cell = oracle_field(on->grid, on->fight->def.moves, &start, 1);
    return oracle_at(on->grid, *from_cell, other) == ORACLE_NONE;
}

void check_steering(const brief *on, uint32_t unit, const int64_t *field, bool may_be_pending) {
    const rp_game *const game = on->fight->game;
    const rp_cell cell = on->fight->units[unit].cell;
    const int32_t range = on->terms->options.steering_range;
    int64_t *from_unit = nullptr;
    rp_step own;
    const rp_status status = rp_game_step(game, unit, &own);
    for (rp_cell at = {0, cell.y - range}; at.y <= cell.y + range; at.y++)
        for (at.x = cell.x - range; at.x <= cell.x + range; at.x++) {
            int64_t cost;
            const rp_status found = rp_game_cost_at(game, unit, at, &cost);
            const bool on_map = oracle_holds(rp_grid_bounds(on->grid), at);
            if (found == RP_NO_PATH) {
                assert_int_equal(cost, ORACLE_NONE);
                assert_true(!on_map || is_apart(on, field, cell, at, &from_unit));
            } else if (found != RP_PENDING || !may_be_pending) {
                assert_true(found == status && on_map);
                assert_int_equal(cost, oracle_at(on->grid, field, at));
            }
        }
    free(from_unit);
    check_ranks(on, unit, field, may_be_pending);
}
