/* Hunters after targets that drift, on maps that change: each answer against the oracle. */
#include <inttypes.h>
#include <stdlib.h>

#include "support/games.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/seeds.h"
#include "support/testing.h"

enum { HUNTERS = 3, TICKS = 40, PLOTS = 24, MOST_CELLS = 4096 };
constexpr int32_t SIDE = 56;
constexpr int32_t LONG_MAP_WIDTH = 200;
constexpr int32_t LONG_HEIGHT = 64;

typedef struct hunter {
    rp_cell cell, quarry, heading;
    int32_t range;
} hunter;

typedef struct hunt {
    uint64_t first_seed, seed;
    bool is_long;
    rp_game_def def;
    rp_game *game;
    hunter hunters[HUNTERS];
    rp_rect plots[PLOTS];
} hunt;

static int32_t coordinate_near(hunt *it, int32_t centre, int32_t reach, int32_t side) {
    const int32_t value = centre + random_between(&it->seed, -reach, reach);
    return value < 0 ? 0 : value < side ? value : side - 1;
}

static rp_cell cell_near(hunt *it, rp_cell centre, int32_t reach) {
    const int32_t x = coordinate_near(it, centre.x, reach, it->def.width);
    return (rp_cell){x, coordinate_near(it, centre.y, reach, it->def.height)};
}

static rp_cell any_cell(hunt *it) {
    const int32_t x = random_below(&it->seed, it->is_long ? LONG_MAP_WIDTH : SIDE);
    return (rp_cell){x, random_below(&it->seed, it->is_long ? LONG_HEIGHT : SIDE)};
}

static rp_rect rect_at(hunt *it, rp_cell corner, int32_t reach) {
    const rp_cell other = cell_near(it, corner, reach);
    return (rp_rect){corner.x < other.x ? corner.x : other.x,
                     corner.y < other.y ? corner.y : other.y, abs(corner.x - other.x) + 1,
                     abs(corner.y - other.y) + 1};
}

/* One map in four is long, so that landmarks guide its searches, and has no room for planners. */
static void begin_hunt(hunt *it, uint64_t seed) {
    static const rp_unit_class walker = {1, {[LAND] = 2, [BOG] = 5}};
    *it = (hunt){.first_seed = seed, .seed = seed, .is_long = seed % 4 == 0};
    it->def = it->is_long ? game_def(LONG_MAP_WIDTH, LONG_HEIGHT) : game_def(SIDE, SIDE);
    it->def.classes = &walker;
    it->def.class_count = 1;
    it->def.moves = (rp_moves)random_below(&it->seed, RP_MOVES_4 + 1);
    it->def.memory_limit = it->is_long ? 150'000 : 0;
    it->game = game_from(it->def);
    for (int32_t i = 0; i < it->def.width * it->def.height / 80; i++) {
        const rp_rect patch = rect_at(it, any_cell(it), i % 3 ? 12 : 6);
        paint(it->game, patch, i % 3 ? BOG : LAKE);
    }
    for (size_t i = 0; i < PLOTS; i++) {
        it->plots[i] = rect_at(it, any_cell(it), 8);
        assert_ok(rp_game_place_building(it->game, it->plots[i]));
    }
    for (hunter *who = it->hunters; who < it->hunters + HUNTERS; who++) {
        who->cell = any_cell(it);
        who->quarry = any_cell(it);
        who->range = random_below(&it->seed, 4);
    }
}

static void edit_map(hunt *it) {
    rp_rect *const plot = &it->plots[random_below(&it->seed, PLOTS)];
    if (one_in(&it->seed, 3)) {
        const rp_rect patch = rect_at(it, any_cell(it), 12);
        paint(it->game, patch, (uint8_t)random_between(&it->seed, LAND, BOG));
        return;
    }
    assert_ok(rp_game_remove_building(it->game, *plot));
    *plot = rect_at(it, any_cell(it), 8);
    assert_ok(rp_game_place_building(it->game, *plot));
}

static rp_goal goal_of(const hunter *who) {
    return (rp_goal){{who->quarry.x, who->quarry.y, 1, 1}, who->range};
}

static void move_quarry(hunt *it, hunter *who) {
    if (one_in(&it->seed, 8)) {
        who->heading.x = random_between(&it->seed, -1, 1);
        who->heading.y = random_between(&it->seed, -1, 1);
    }
    const rp_cell ahead = {who->quarry.x + who->heading.x, who->quarry.y + who->heading.y};
    who->quarry = cell_near(it, ahead, one_in(&it->seed, 4));
}

static void check_hunter(const hunt *it, uint32_t unit) {
    const hunter *const who = &it->hunters[unit];
    const rp_grid *const grid = rp_game_grid(it->game, SMALL);
    const rp_goal goal = goal_of(who);
    rp_step step;
    if (rp_game_step(it->game, unit, &step) != RP_OK) return;
    int64_t *const field = oracle_field(grid, it->def.moves, &goal, 1);
    const int64_t least = oracle_at(grid, field, who->cell);
    free(field);
    if (step.exact_cost != least)
        fail_msg("seed %" PRIu64 ": a cost of %" PRId64 " for %" PRId64, it->first_seed,
                 step.exact_cost, least);
    static rp_cell path[MOST_CELLS];
    size_t count;
    assert_ok(rp_game_path(it->game, unit, path, MOST_CELLS, &count));
    assert_int_equal(oracle_walk(grid, it->def.moves, path, count), least);
    assert_true(oracle_in_goal(&goal, 1, path[count - 1]));
}

static void play_hunt(uint64_t seed) {
    hunt it;
    begin_hunt(&it, seed);
    const rp_tick_def def = {.work = seed % 3 == 0 ? 60 : 0};
    for (int tick = 0; tick < TICKS; tick++) {
        if (one_in(&it.seed, 3)) edit_map(&it);
        for (uint32_t unit = 0; unit < HUNTERS; unit++) {
            move_quarry(&it, &it.hunters[unit]);
            send_unit(it.game, unit, SMALL, it.hunters[unit].cell, goal_of(&it.hunters[unit]));
        }
        const rp_status status = rp_game_tick(it.game, &def, nullptr);
        assert_true(status == RP_OK || (status == RP_PENDING && def.work > 0));
        for (uint32_t unit = 0; unit < HUNTERS; unit++) {
            check_hunter(&it, unit);
            if (!one_in(&it.seed, 3)) it.hunters[unit].cell = take_step(it.game, unit);
        }
    }
    rp_game_destroy(it.game);
}

static void hunters_keep_to_cheapest_paths(void **) {
    const seeds range = seeds_or(11, 6);
    for (uint64_t i = 0; i < range.count; i++) play_hunt(range.first + i);
}

static void most_moves_of_a_near_target_take_no_search(void **) {
    enum { MOVES = 60 };
    rp_game *const game = new_game(128, 64);
    for (int32_t x = 4; x < 128; x += 9) paint(game, (rp_rect){x, x * 7 % 60, 3, 3}, BOG);
    rp_cell cell = {2, 30};
    int searches = 0;
    for (int32_t move = 0; move < MOVES; move++) {
        send_unit(game, 0, SMALL, cell, (rp_goal){{28 + move, 20 + move / 3, 1, 1}, 1});
        searches += tick_fully(game) > 2;
        assert_int_equal(search_memory(game), 0);
        cell = take_step(game, 0);
    }
    assert_in_range(searches, 1, MOVES / 3);
    rp_game_destroy(game);
}

/* The wall is too far from the path to concern that when it goes, but not from the target's next.
 */
static void a_wall_that_goes_beside_the_target_is_noticed(void **) {
    const rp_rect wall = {18, 13, 1, 5};
    const rp_cell cell = {0, 10};
    rp_game *const game = new_game(32, 32);
    paint(game, (rp_rect){31, 31, 1, 1}, BOG);
    assert_ok(rp_game_place_building(game, wall));
    for (rp_cell quarry = {20, 8}; quarry.y < 16; quarry.y++) {
        if (quarry.y == 11) assert_ok(rp_game_remove_building(game, wall));
        send_unit(game, 0, SMALL, cell, cell_goal(quarry.x, quarry.y));
        tick_fully(game);
        assert_int_equal(expect_step(game, 0, RP_OK).exact_cost,
                         oracle_cost(rp_game_grid(game, SMALL), RP_MOVES_8, cell, quarry));
    }
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hunters_keep_to_cheapest_paths),
        cmocka_unit_test(most_moves_of_a_near_target_take_no_search),
        cmocka_unit_test(a_wall_that_goes_beside_the_target_is_noticed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
