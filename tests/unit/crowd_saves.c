/* Saves that hold a crowd, which are of version 2. */
#include <stdlib.h>
#include <string.h>

#include "support/melee.h"
#include "support/saves.h"
#include "support/testing.h"

/* Players keep such files, so these must load for ever. Never write them anew. */
static const uint8_t version_1[] = {
#embed "saves/version_1"
};
/* The sample game with one more order, and a crowd of five that has ticked 24 times. */
static const uint8_t version_2[] = {
#embed "saves/version_2"
};

/* Where things lie in a body, and then in the file. */
enum {
    POSITION = 4,
    BODY_RADIUS = 12,
    BODY_SPEED = 16,
    ACCELERATION = 20,
    TURN_RATE = 24,
    FACING = 28,
    CLASS = 36,
    TEAM = 40,
    MASS = 44,
    VELOCITY = 48,
    STANCE = 56,
    HAS_SLOT = 60,
    SLOT = 64,
    BODY_SIZE = 72
};
enum {
    SIZE = sizeof version_2,
    VERSION = 8,
    BODIES = 5,
    MARCHER = SIZE - SAVE_CHECK_SIZE - 4 - BODIES * BODY_SIZE,
    ARRIVED = MARCHER + BODY_SIZE,
    HOLDER = ARRIVED + BODY_SIZE,
    PATIENCE = MARCHER - 8,
    TERRAIN_SLOWS = MARCHER - 4
};

static arena load(const uint8_t *bytes, size_t size) {
    arena field = {.unit_end = 301};
    assert_ok(rp_crowd_load(bytes, size, nullptr, &field.game, &field.crowd));
    return field;
}

/* It loads a copy of just that size, so that a sanitizer sees any read past the end. */
static rp_status try_loading(const uint8_t *bytes, size_t size) {
    uint8_t *const copy = malloc(size + (size == 0));
    if (!copy) abort();
    arena field = {};
    const rp_status status =
        rp_crowd_load(memcpy(copy, bytes, size), size, nullptr, &field.game, &field.crowd);
    assert_int_equal(field.game != nullptr, status == RP_OK);
    assert_int_equal(field.crowd != nullptr, status == RP_OK);
    end_arena(&field);
    free(copy);
    return status;
}

static rp_status try_loading_with(size_t offset, uint32_t word) {
    uint8_t bytes[SIZE];
    memcpy(bytes, version_2, SIZE);
    for (size_t i = 0; i < sizeof word; i++) bytes[offset + i] = (uint8_t)(word >> 8 * i);
    seal_save(bytes, SIZE);
    return try_loading(bytes, SIZE);
}

static void assert_saved_as(const rp_game *game, const uint8_t *expected, size_t expected_size) {
    size_t size;
    uint8_t *const bytes = save_game(game, &size);
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
    free(bytes);
}

static void version_2_has_its_bodies(void **) {
    static const struct {
        uint32_t unit;
        rp_body body;
        rp_point velocity;
        rp_unit_state state;
    } kept[BODIES] = {
        {0,
         {{13217, 10561}, 400, 160, 12, 1500, {1023, 12}, SMALL, 3, 200},
         {158, 1},
         RP_UNIT_MOVING},
        {3, {{5632, 20992}, 300, 200, 0, 0, {724, 724}, SMALL, 0, 1}, {}, RP_UNIT_ARRIVED},
        {5,
         {{30000, 3000}, 900, 90, 5, 0, {-614, 819}, RP_PLAYER_CLASS(MEDIUM, 1), 255, 9},
         {},
         RP_UNIT_HOLDING},
        {6, {{2000, 9000}, 64, 0, 0, 0, {1024, 0}, SMALL, 1, 0}, {}, RP_UNIT_IDLE},
        {300,
         {{17577, 8848}, 1000, 120, 0, 0, {816, 618}, RP_PLAYER_CLASS(MEDIUM, 2), 2, 50},
         {95, 72},
         RP_UNIT_MOVING},
    };
    arena field = load(version_2, SIZE);
    assert_int_equal(count_in_state(&field, RP_UNIT_ABSENT), field.unit_end - BODIES);
    for (size_t i = 0; i < BODIES; i++) {
        const rp_body_info info = body_info(&field, kept[i].unit);
        const rp_body got = info.body, body = kept[i].body;
        assert_point(got.position, body.position.x, body.position.y);
        assert_true(got.radius == body.radius && got.speed == body.speed);
        assert_true(got.acceleration == body.acceleration && got.turn_rate == body.turn_rate);
        assert_point(got.facing, body.facing.x, body.facing.y);
        assert_int_equal(got.unit_class, body.unit_class);
        assert_true(got.team == body.team && got.mass == body.mass);
        assert_point(info.velocity, kept[i].velocity.x, kept[i].velocity.y);
        assert_state(&field, kept[i].unit, kept[i].state);
    }
    end_arena(&field);
}

/* Unit 0 has a slot two cells east and three north of its goal, which lies behind a gate. */
static void version_2_has_its_orders_and_its_slot(void **) {
    static const uint32_t orders[][2] = {{0, 0}, {1, 1}, {2, 1}, {3, 5}, {300, 7}};
    arena field = load(version_2, SIZE);
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        rp_unit_info info;
        assert_ok(rp_game_read_unit(field.game, orders[i][0], &info));
        assert_int_equal(info.order, orders[i][1]);
    }
    assert_ok(rp_crowd_remove(field.crowd, 300));
    field.unit_end = 7;
    run_until_all_arrive(&field, 800);
    assert_gathered(&field, 0, 1, (rp_cell){32, 7}, 0.75);
    assert_stands_at(&field, 3, 5, 20);
    end_arena(&field);
}

static void version_2_is_saved_again_byte_for_byte(void **) {
    arena field = load(version_2, SIZE);
    assert_saved_as(field.game, version_2, SIZE);
    end_arena(&field);
}

static void version_2_has_its_settings(void **) {
    arena field = load(version_2, SIZE);
    for (uint32_t unit = 0; unit < field.unit_end; unit++)
        if (rp_crowd_state(field.crowd, unit) != RP_UNIT_ABSENT)
            assert_ok(rp_crowd_remove(field.crowd, unit));
    rp_game_reset(field.game);
    const uint64_t hash = rp_game_hash(field.game);
    static const rp_crowd_def defs[] = {{77, false}, {78, false}, {77, true}};
    for (size_t i = 0; i < sizeof defs / sizeof *defs; i++) {
        rp_crowd_destroy(field.crowd);
        assert_ok(rp_crowd_create(field.game, &defs[i], &field.crowd));
        assert_int_equal(rp_game_hash(field.game) == hash, i == 0);
    }
    end_arena(&field);
}

static void version_1_loads_with_an_empty_crowd(void **) {
    arena field = load(version_1, sizeof version_1);
    assert_int_equal(count_in_state(&field, RP_UNIT_ABSENT), field.unit_end);
    run_ticks(&field, 1);
    assert_int_equal(expect_step(field.game, 300, RP_OK).exact_cost, 8 * RP_GRID_COST_SCALE);
    size_t size;
    uint8_t *const bytes = save_game(field.game, &size);
    assert_int_equal(bytes[VERSION], 2);
    free(bytes);

    rp_crowd_destroy(field.crowd);
    assert_saved_as(field.game, version_1, sizeof version_1);
    rp_game_destroy(field.game);
}

static void a_game_alone_does_not_load_version_2(void **) {
    rp_game *game = (rp_game *)&game;
    assert_status(rp_game_load(version_2, SIZE, nullptr, &game), RP_UNSUPPORTED);
    assert_null(game);
}

static void a_later_version_is_unsupported(void **) {
    assert_status(try_loading_with(VERSION, 3), RP_UNSUPPORTED);
}

static void every_truncation_is_refused(void **) {
    for (size_t size = 0; size < SIZE; size++)
        assert_status(try_loading(version_2, size), RP_MALFORMED_FILE);
}

static void every_flipped_byte_is_refused(void **) {
    uint8_t bytes[SIZE];
    memcpy(bytes, version_2, SIZE);
    for (size_t i = 0; i < SIZE; i++) {
        bytes[i] ^= (uint8_t)(1 + i % UINT8_MAX);
        assert_status(try_loading(bytes, SIZE), RP_MALFORMED_FILE);
        bytes[i] = version_2[i];
    }
}

static void a_wrong_length_is_refused_though_the_check_fits(void **) {
    for (size_t size = PATIENCE; size < SIZE + 8; size += size < HOLDER ? 2 : 5) {
        uint8_t bytes[SIZE + 8] = {};
        memcpy(bytes, version_2, SIZE);
        if (size == SIZE) continue;
        seal_save(bytes, size);
        assert_status(try_loading(bytes, size), RP_MALFORMED_FILE);
    }
}

static void a_wrong_value_is_refused_though_the_check_fits(void **) {
    static const struct {
        size_t offset;
        uint32_t word;
    } faults[] = {
        {VERSION, 1}, /* with bytes left over */
        {PATIENCE, 0},
        {PATIENCE, RP_CROWD_MAX_PATIENCE + 1},
        {TERRAIN_SLOWS, 2},
        {ARRIVED, 0}, /* the same number as the last */
        {HOLDER, RP_GAME_MAX_UNITS},
        {MARCHER + POSITION, 40 * CELL},
        {MARCHER + POSITION + 4, UINT32_MAX},
        {HOLDER + BODY_RADIUS, RP_CROWD_MIN_RADIUS - 1},
        {HOLDER + BODY_RADIUS, RP_CROWD_MAX_RADIUS + 1},
        {MARCHER + BODY_SPEED, RP_CROWD_MAX_SPEED + 1},
        {MARCHER + ACCELERATION, UINT32_MAX},
        {MARCHER + TURN_RATE, RP_CROWD_TURN / 2 + 1},
        {HOLDER + CLASS, 2},
        {MARCHER + TEAM, 256},
        {MARCHER + MASS, 256},
        {MARCHER + VELOCITY, 161},
        {MARCHER + VELOCITY + 4, 100}, /* too long together */
        {MARCHER + STANCE, 1},         /* it holds its ground, with an order */
        {HOLDER + STANCE, 2},          /* it has arrived, with none */
        {MARCHER + STANCE, 3},
        {MARCHER + HAS_SLOT, 0}, /* with an offset */
        {MARCHER + HAS_SLOT, 2},
        {HOLDER + HAS_SLOT, 1}, /* with no order */
        {MARCHER + SLOT, RP_CROWD_MAX_OFFSET + 1},
        {ARRIVED + FACING, INT32_MAX}, /* longer than any that is written */
    };
    assert_ok(try_loading_with(MARCHER + MASS, 255));
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (try_loading_with(faults[i].offset, faults[i].word) != RP_MALFORMED_FILE)
            fail_msg("fault %zu is not called malformed", i);
}

static void a_save_is_in_step_though_an_order_has_just_changed_its_class(void **) {
    arena host = new_arena(16, 8), guest = {};
    const rp_goal goal = cell_goal(12, 4);
    add_loner(&host, soldier_at(2, 4), goal);
    run_ticks(&host, 3);
    assert_ok(rp_game_set_order(host.game, 0, MEDIUM, &goal, 1));
    rp_game_reset(host.game);
    load_arena(&guest, &host, nullptr);
    assert_int_equal(rp_game_hash(guest.game), rp_game_hash(host.game));
    end_arena(&guest);
    end_arena(&host);
}

/* Rounding must not leave a state that the reader refuses or alters, nor must any edit. */
static void a_crowd_can_be_saved_and_loaded_between_any_two_calls(void **) {
    melee fight = begin_melee((melee_def){5, 20, 16, 3, .units = 30});
    for (int call = 0; call < 240; call++) {
        if (call % 2)
            assert_ok(rp_crowd_tick(fight.field.crowd, nullptr));
        else
            stir_melee(&fight);
        const uint64_t hash = rp_game_hash(fight.field.game);
        size_t size;
        uint8_t *const bytes = save_game(fight.field.game, &size);
        assert_int_equal(rp_game_hash(fight.field.game), hash);
        arena copy = load(bytes, size);
        assert_saved_as(copy.game, bytes, size);
        end_arena(&copy);
        free(bytes);
    }
    end_arena(&fight.field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_has_its_bodies),
        cmocka_unit_test(version_2_has_its_orders_and_its_slot),
        cmocka_unit_test(version_2_is_saved_again_byte_for_byte),
        cmocka_unit_test(version_2_has_its_settings),
        cmocka_unit_test(version_1_loads_with_an_empty_crowd),
        cmocka_unit_test(a_game_alone_does_not_load_version_2),
        cmocka_unit_test(a_later_version_is_unsupported),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_byte_is_refused),
        cmocka_unit_test(a_wrong_length_is_refused_though_the_check_fits),
        cmocka_unit_test(a_wrong_value_is_refused_though_the_check_fits),
        cmocka_unit_test(a_save_is_in_step_though_an_order_has_just_changed_its_class),
        cmocka_unit_test(a_crowd_can_be_saved_and_loaded_between_any_two_calls),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
