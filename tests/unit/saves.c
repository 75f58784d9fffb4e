/* Saving a game, and loading what is whole, damaged or from another release. */
#include "support/saves.h"

#include <stdlib.h>
#include <string.h>

#include "support/games.h"
#include "support/testing.h"

/* Players keep such files, so this one must load for ever. Never write it anew. */
static const uint8_t version_1[] = {
#embed "saves/version_1"
};

/* Where things lie in it. */
enum {
    SIZE = sizeof version_1,
    VERSION = 8,
    WIDTH = 12,
    MOVES = 20,
    ALGORITHM = 24,
    PLAYERS = 28,
    SEE_OVER = 40,
    CLASS_COUNT = SEE_OVER + RP_TERRAIN_KINDS,
    BUILDING_COUNT = CLASS_COUNT + 4 + 2 * (4 + RP_TERRAIN_KINDS) + 40 * 24,
    BUILDING = BUILDING_COUNT + 4,
    ORDER = BUILDING + 3 * 24,
    LAST_UNIT = SIZE - SAVE_CHECK_SIZE - 4 - 16
};

static rp_game *load_version_1() {
    rp_game *game;
    assert_ok(rp_game_load(version_1, SIZE, nullptr, &game));
    return game;
}

/* It loads a copy of just that size, so that a sanitizer sees any read past the end. */
static void assert_refused(const uint8_t *bytes, size_t size, rp_status status) {
    uint8_t *const copy = malloc(size + (size == 0));
    if (!copy) abort();
    rp_game *game;
    assert_status(rp_game_load(memcpy(copy, bytes, size), size, nullptr, &game), status);
    assert_null(game);
    free(copy);
}

static void assert_refused_with(size_t offset, uint32_t word, rp_status status) {
    uint8_t bytes[SIZE];
    memcpy(bytes, version_1, SIZE);
    for (size_t i = 0; i < sizeof word; i++) bytes[offset + i] = (uint8_t)(word >> 8 * i);
    seal_save(bytes, SIZE);
    assert_refused(bytes, SIZE, status);
}

static void version_1_has_its_settings_and_map(void **) {
    rp_game *const game = load_version_1();
    rp_game_info info;
    assert_ok(rp_game_read(game, &info));
    const rp_game_def def = info.def;
    assert_true(def.width == 40 && def.height == 24 && def.players == 3);
    assert_true(def.moves == RP_MOVES_8_CUT_CORNERS && def.algorithm == RP_HIERARCHICAL);
    assert_int_equal(def.memory_limit, 5'000'000'000);
    assert_true(def.see_over[LAKE] && !def.see_over[BOG]);
    assert_int_equal(def.class_count, 2);
    assert_true(def.classes[1].size == 2 && def.classes[1].weights[BOG] == 4);
    for (int32_t i = 0; i < 40 * 24; i++)
        assert_int_equal(def.terrain[i], i == 3 * 40 + 7 ? LAKE : i == 40 * 24 - 1 ? BOG : LAND);
    assert_true(info.order_end == 8 && info.unit_end == 301);

    assert_int_equal(rp_game_read_buildings(game, nullptr, 0), 3);
    for (uint32_t player = 0; player < 3; player++)
        for (int32_t y = 0; y < 24; y++)
            assert_int_equal(rp_grid_weight(rp_game_grid(game, RP_PLAYER_CLASS(SMALL, player)),
                                            (rp_cell){21, y}),
                             player != 1 && (y == 10 || y == 11));
    rp_game_destroy(game);
}

static void version_1_has_its_orders_and_units(void **) {
    static const rp_goal depots[] = {{{30, 10, 2, 3}, 4}, {{-2, 20, 4, 1}, 3}};
    rp_game *const game = load_version_1();
    const rp_order_info order = order_info(game, 7);
    assert_int_equal(order.unit_class, RP_PLAYER_CLASS(MEDIUM, 2));
    assert_int_equal(order.goal_count, 2);
    assert_memory_equal(order.goals, depots, sizeof depots);
    assert_true(order.options.priority == -5 && order.options.needs_sight);
    assert_true(order.options.least_range == 2 && order.options.most_detour == 9);
    assert_int_equal(order.options.steering_range, 1);
    assert_int_equal(order_info(game, 4).units, 0);
    rp_unit_info unit;
    assert_ok(rp_game_read_unit(game, 300, &unit));
    assert_int_equal(unit.order, 7);
    assert_cell(unit.cell, 17, 10);

    tick_fully(game);
    assert_int_equal(expect_step(game, 300, RP_OK).exact_cost, 8 * RP_GRID_COST_SCALE);
    expect_step(game, 0, RP_OK);
    expect_step(game, 1, RP_NEAR_GOAL);
    expect_step(game, 2, RP_START_BLOCKED);
    rp_game_destroy(game);
}

static void version_1_is_saved_again_byte_for_byte(void **) {
    rp_game *const game = load_version_1();
    tick_fully(game);
    size_t size;
    uint8_t *const bytes = save_game(game, &size);
    assert_int_equal(size, SIZE);
    assert_memory_equal(bytes, version_1, SIZE);
    free(bytes);
    rp_game_destroy(game);
}

static void a_loaded_game_is_in_step_with_the_saved_one_once_that_is_reset(void **) {
    rp_game *const game = new_sample_game();
    tick_fully(game);
    take_step(game, 300);
    paint(game, (rp_rect){12, 8, 2, 5}, BOG);
    const uint64_t before = rp_game_hash(game);
    rp_game *const loaded = copy_game(game, &(rp_game_def){.kernel = RP_KERNEL_PLAIN, .width = 1});
    assert_int_equal(rp_game_hash(game), before);
    rp_game_reset(game);
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(rp_game_hash(loaded), rp_game_hash(game));
        assert_int_equal(tick_fully(loaded), tick_fully(game));
        assert_true(is_same_cell(take_step(loaded, 0), take_step(game, 0)));
    }
    rp_game_destroy(loaded);
    rp_game_destroy(game);
}

static void too_little_room_is_left_as_it_was(void **) {
    rp_game *const game = load_version_1();
    static const uint8_t zeros[SIZE];
    uint8_t bytes[SIZE] = {};
    size_t size;
    assert_status(rp_game_save(game, bytes, SIZE - 1, &size), RP_TOO_LARGE);
    assert_int_equal(size, SIZE);
    assert_memory_equal(bytes, zeros, SIZE);
    rp_game_destroy(game);
}

static void every_truncation_is_refused(void **) {
    for (size_t size = 0; size < SIZE; size++) assert_refused(version_1, size, RP_MALFORMED_FILE);
}

static void every_flipped_byte_is_refused(void **) {
    uint8_t bytes[SIZE];
    memcpy(bytes, version_1, SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        bytes[i] ^= (uint8_t)(1 + i % UINT8_MAX);
        assert_refused(bytes, SIZE, RP_MALFORMED_FILE);
        bytes[i] = version_1[i];
    }
}

static void a_wrong_length_is_refused_though_the_check_fits(void **) {
    for (size_t size = VERSION + SAVE_CHECK_SIZE; size < SIZE + 8;
         size += size < BUILDING ? 29 : 7) {
        uint8_t bytes[SIZE + 8] = {};
        memcpy(bytes, version_1, SIZE);
        if (size == SIZE) continue;
        seal_save(bytes, size);
        assert_refused(bytes, size, RP_MALFORMED_FILE);
    }
}

static void a_later_version_is_unsupported(void **) {
    assert_refused_with(VERSION, 3, RP_UNSUPPORTED);
    assert_refused_with(VERSION, UINT32_MAX, RP_UNSUPPORTED);
}

static void a_wrong_value_is_refused_though_the_check_fits(void **) {
    static const struct {
        size_t offset;
        uint32_t word;
    } faults[] = {
        {0, 0},
        {VERSION, 0},
        {WIDTH, 0},
        {WIDTH, 30'000}, /* more terrain than there are bytes */
        {MOVES, RP_MOVES_4 + 1},
        {ALGORITHM, 2},
        {PLAYERS, RP_GAME_MAX_PLAYERS + 1},
        {PLAYERS, 0}, /* with a gate */
        {SEE_OVER, 2},
        {CLASS_COUNT, 0},
        {CLASS_COUNT + 4, RP_GAME_MAX_UNIT_SIZE + 1},
        {BUILDING_COUNT, UINT32_MAX},
        {BUILDING, 39},     /* off the map */
        {BUILDING + 8, 0},  /* no width */
        {BUILDING + 16, 2}, /* neither a gate nor not */
        {BUILDING + 20, 1}, /* open, but no gate */
        {ORDER, 1},         /* the same number as the next */
        {ORDER + 4, 2},     /* the class */
        {ORDER + 8, 128},   /* the priority */
        {ORDER + 16, 1},    /* a least range above the range */
        {ORDER + 28, 0},    /* no goals */
        {ORDER + 28, UINT32_MAX},
        {LAST_UNIT, RP_GAME_MAX_UNITS},
        {LAST_UNIT + 4, 5}, /* an order that is not open */
        {LAST_UNIT + 8, 40},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        assert_refused_with(faults[i].offset, faults[i].word, RP_MALFORMED_FILE);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_has_its_settings_and_map),
        cmocka_unit_test(version_1_has_its_orders_and_units),
        cmocka_unit_test(version_1_is_saved_again_byte_for_byte),
        cmocka_unit_test(a_loaded_game_is_in_step_with_the_saved_one_once_that_is_reset),
        cmocka_unit_test(too_little_room_is_left_as_it_was),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_byte_is_refused),
        cmocka_unit_test(a_wrong_length_is_refused_though_the_check_fits),
        cmocka_unit_test(a_later_version_is_unsupported),
        cmocka_unit_test(a_wrong_value_is_refused_though_the_check_fits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
