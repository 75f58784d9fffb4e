/* The edges of each call of a crowd. One that is refused changes nothing. */
#include <stdlib.h>

#include "support/crowds.h"
#include "support/testing.h"

enum { WIDTH = 24, HEIGHT = 20 };
enum { MARCHER, IDLER, WIDE, BODILESS, NOBODY };
enum { OPEN, CLOSED };

static arena begin() {
    arena field = new_arena(WIDTH, HEIGHT);
    add_loner(&field, soldier_at(2, 2), cell_goal(20, 2));
    add_idle(&field, soldier_at(2, 8));
    add_idle(&field, (rp_body){centre_of(10, 10), CELL / 2 + 1, SPEED, .unit_class = MEDIUM});
    assert_ok(rp_game_set_unit(field.game, BODILESS, OPEN, (rp_cell){5, 5}));
    run_ticks(&field, 3);
    return field;
}

#define assert_refused(field, call, status)                                                        \
    do {                                                                                           \
        const uint64_t before_ = rp_game_hash((field).game);                                       \
        assert_status(call, status);                                                               \
        assert_int_equal(rp_game_hash((field).game), before_);                                     \
    } while (0)

static void assert_not_created(rp_game *game, const rp_crowd_def *def, rp_status status) {
    const uint64_t before = rp_game_hash(game);
    rp_crowd *crowd = (rp_crowd *)&crowd;
    assert_status(rp_crowd_create(game, def, &crowd), status);
    assert_null(crowd);
    assert_int_equal(rp_game_hash(game), before);
}

static void creating_checks_its_arguments(void **) {
    const rp_crowd_def def = rp_crowd_defaults();
    assert_true(def.patience == 120 && def.terrain_slows);
    rp_game *const game = new_game(8, 8);
    assert_not_created(nullptr, &def, RP_INVALID_ARGUMENT);
    assert_not_created(game, nullptr, RP_INVALID_ARGUMENT);
    assert_not_created(game, &(rp_crowd_def){}, RP_INVALID_ARGUMENT);
    assert_not_created(game, &(rp_crowd_def){.patience = -1}, RP_INVALID_ARGUMENT);
    assert_not_created(game, &(rp_crowd_def){.patience = RP_CROWD_MAX_PATIENCE + 1}, RP_TOO_LARGE);
    assert_status(rp_crowd_create(game, &def, nullptr), RP_INVALID_ARGUMENT);
    rp_crowd *crowd;
    assert_ok(rp_crowd_create(game, &(rp_crowd_def){.patience = RP_CROWD_MAX_PATIENCE}, &crowd));
    assert_not_created(game, &def, RP_INVALID_ARGUMENT);
    assert_ok(rp_crowd_tick(crowd, nullptr));
    rp_crowd_destroy(crowd);
    rp_game_destroy(game);

    rp_game_def squeezing = game_def(8, 8);
    squeezing.moves = RP_MOVES_8_SQUEEZE;
    rp_game *const tight = game_from(squeezing);
    assert_not_created(tight, &def, RP_UNSUPPORTED);
    rp_game_destroy(tight);
}

static void a_bad_body_is_refused(void **) {
    constexpr rp_point at = {5000, 5000};
    static const struct {
        rp_body body;
        rp_status status;
    } faults[] = {
        {{.position = at}, RP_INVALID_ARGUMENT},
        {{at, .radius = RP_CROWD_MIN_RADIUS - 1}, RP_INVALID_ARGUMENT},
        {{at, .radius = INT32_MIN}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .speed = -1}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .acceleration = -1}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .turn_rate = -1}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .unit_class = GAME_CLASSES}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .unit_class = RP_PLAYER_CLASS(SMALL, 1)}, RP_INVALID_ARGUMENT},
        {{at, RADIUS, .unit_class = UINT32_MAX}, RP_INVALID_ARGUMENT},
        {{at, .radius = RP_CROWD_MAX_RADIUS + 1}, RP_TOO_LARGE},
        {{at, .radius = INT32_MAX}, RP_TOO_LARGE},
        {{at, RADIUS, .speed = RP_CROWD_MAX_SPEED + 1}, RP_TOO_LARGE},
        {{at, RADIUS, .turn_rate = RP_CROWD_TURN / 2 + 1}, RP_TOO_LARGE},
        {{{-1, 0}, .radius = RADIUS}, RP_START_OUTSIDE},
        {{{0, HEIGHT * CELL}, .radius = RADIUS}, RP_START_OUTSIDE},
        {{{INT32_MAX, INT32_MIN}, .radius = RADIUS}, RP_START_OUTSIDE},
    };
    arena field = begin();
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        assert_refused(field, rp_crowd_add(field.crowd, NOBODY, &faults[i].body), faults[i].status);
        assert_refused(field, rp_crowd_change(field.crowd, IDLER, &faults[i].body),
                       faults[i].status);
    }
    assert_refused(field, rp_crowd_add(field.crowd, NOBODY, nullptr), RP_INVALID_ARGUMENT);
    assert_refused(field, rp_crowd_change(field.crowd, IDLER, nullptr), RP_INVALID_ARGUMENT);
    const rp_body good = soldier_at(5, 5);
    assert_refused(field, rp_crowd_add(field.crowd, IDLER, &good), RP_INVALID_ARGUMENT);
    assert_refused(field, rp_crowd_add(field.crowd, RP_GAME_MAX_UNITS, &good), RP_TOO_LARGE);
    assert_refused(field, rp_crowd_add(field.crowd, UINT32_MAX, &good), RP_TOO_LARGE);
    end_arena(&field);
}

static void a_body_must_fit_the_class_of_its_order(void **) {
    arena field = begin();
    const rp_body wide = body_info(&field, WIDE).body;
    assert_refused(field, rp_crowd_set_order(field.crowd, WIDE, OPEN), RP_TOO_LARGE);
    assert_refused(field, rp_crowd_change(field.crowd, MARCHER, &wide), RP_TOO_LARGE);
    assert_refused(field, rp_crowd_add(field.crowd, BODILESS, &wide), RP_TOO_LARGE);
    end_arena(&field);
}

static void assert_no_such_unit(const arena *field, rp_crowd *crowd, uint32_t unit) {
    const rp_body body = soldier_at(5, 5);
    rp_body_info info;
    assert_refused(*field, rp_crowd_change(crowd, unit, &body), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_place(crowd, unit, body.position), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_remove(crowd, unit), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_set_order(crowd, unit, OPEN), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_set_slot(crowd, unit, (rp_point){}), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_stop(crowd, unit, true), RP_INVALID_ARGUMENT);
    assert_refused(*field, rp_crowd_read(crowd, unit, &info), RP_INVALID_ARGUMENT);
    assert_point(rp_crowd_position(crowd, unit), -1, -1);
    assert_int_equal(rp_crowd_state(crowd, unit), RP_UNIT_ABSENT);
}

static void a_unit_with_no_body_is_refused(void **) {
    arena field = begin();
    assert_ok(rp_crowd_remove(field.crowd, IDLER));
    static const uint32_t units[] = {IDLER, BODILESS, NOBODY, RP_GAME_MAX_UNITS, UINT32_MAX};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        assert_no_such_unit(&field, field.crowd, units[i]);
    end_arena(&field);
}

static void a_null_crowd_is_refused(void **) {
    arena field = begin();
    const rp_body body = soldier_at(5, 5);
    assert_no_such_unit(&field, nullptr, MARCHER);
    assert_status(rp_crowd_add(nullptr, 0, &body), RP_INVALID_ARGUMENT);
    assert_status(rp_crowd_tick(nullptr, nullptr), RP_INVALID_ARGUMENT);
    assert_int_equal(rp_crowd_neighbours(nullptr, body.position, CELL, nullptr, 0), 0);
    assert_int_equal(rp_crowd_last_tick(nullptr).work, 0);
    assert_int_equal(rp_crowd_last_tick(nullptr).pending_orders, 0);
    rp_crowd_destroy(nullptr);
    end_arena(&field);
}

static void bad_places_orders_and_slots_are_refused(void **) {
    arena field = begin();
    rp_crowd *const crowd = field.crowd;
    static const rp_point outside[] = {
        {-1, 0}, {0, -1}, {WIDTH * CELL, 0}, {0, HEIGHT * CELL}, {INT32_MIN, INT32_MAX}};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
        assert_refused(field, rp_crowd_place(crowd, MARCHER, outside[i]), RP_START_OUTSIDE);
    assert_refused(field, rp_crowd_set_order(crowd, MARCHER, CLOSED), RP_INVALID_ARGUMENT);
    assert_refused(field, rp_crowd_set_order(crowd, IDLER, UINT32_MAX), RP_INVALID_ARGUMENT);
    assert_refused(field, rp_crowd_set_slot(crowd, IDLER, (rp_point){}), RP_INVALID_ARGUMENT);
    static const rp_point far[] = {
        {RP_CROWD_MAX_OFFSET + 1, 0}, {0, -RP_CROWD_MAX_OFFSET - 1}, {INT32_MIN, INT32_MIN}};
    for (size_t i = 0; i < sizeof far / sizeof *far; i++)
        assert_refused(field, rp_crowd_set_slot(crowd, MARCHER, far[i]), RP_TOO_LARGE);
    assert_refused(field, rp_crowd_read(crowd, MARCHER, nullptr), RP_INVALID_ARGUMENT);
    end_arena(&field);
}

static void loading_checks_its_arguments(void **) {
    arena field = begin();
    size_t size;
    uint8_t *const bytes = save_game(field.game, &size);
    rp_game *game = field.game;
    rp_crowd *crowd = field.crowd;
    assert_status(rp_crowd_load(nullptr, size, nullptr, &game, &crowd), RP_INVALID_ARGUMENT);
    assert_true(!game && !crowd);
    game = field.game;
    assert_status(rp_crowd_load(bytes, size, nullptr, &game, nullptr), RP_INVALID_ARGUMENT);
    assert_null(game);
    crowd = field.crowd;
    assert_status(rp_crowd_load(bytes, size, nullptr, nullptr, &crowd), RP_INVALID_ARGUMENT);
    assert_null(crowd);
    free(bytes);
    end_arena(&field);
}

static void the_extremes_of_each_value_are_taken_and_ticked(void **) {
    arena field = new_arena(48, 40);
    aim(&field, 0, cell_goal(40, 30));
    add_idle(&field, (rp_body){centre_of(20, 20), RP_CROWD_MAX_RADIUS, RP_CROWD_MAX_SPEED,
                               .facing = {INT32_MIN, INT32_MAX}});
    add_marcher(&field, (rp_body){{}, RP_CROWD_MIN_RADIUS, RP_CROWD_MAX_SPEED, .acceleration = 1},
                0);
    add_marcher(&field, (rp_body){{48 * CELL - 1, 40 * CELL - 1}, CELL / 2, 1, .turn_rate = 1}, 0);
    add_marcher(&field,
                (rp_body){centre_of(2, 2), RADIUS, RP_CROWD_MAX_SPEED,
                          .turn_rate = RP_CROWD_TURN / 2, .team = UINT8_MAX, .mass = UINT8_MAX},
                0);
    const uint32_t outlier = add_marcher(&field, soldier_at(4, 30), 0);
    assert_ok(rp_crowd_set_slot(field.crowd, outlier,
                                (rp_point){RP_CROWD_MAX_OFFSET, -RP_CROWD_MAX_OFFSET}));
    run_until_state(&field, outlier, RP_UNIT_ARRIVED, 1000);
    assert_gathered(&field, 3, 2, (rp_cell){40, 30}, 4);
    end_arena(&field);
}

static void a_facing_of_any_length_is_read_back_at_a_cell(void **) {
    static const rp_point cases[][2] = {{{0, 0}, {CELL, 0}},
                                        {{0, -1}, {0, -CELL}},
                                        {{-3, 4}, {-614, 819}},
                                        {{INT32_MIN, INT32_MIN}, {-724, -724}}};
    arena field = new_arena(8, 8);
    for (uint32_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rp_body body = soldier_at(1 + (int32_t)i, 1);
        body.facing = cases[i][0];
        add_idle(&field, body);
        assert_true(distance_between(body_info(&field, i).body.facing, cases[i][1]) < 3);
    }
    end_arena(&field);
}

static void neighbours_are_listed_at_the_edges_of_range_and_room(void **) {
    arena field = new_arena(WIDTH, HEIGHT);
    for (int32_t i = 0; i < 100; i++) add_idle(&field, soldier_at(i * 7 % 20, i / 20 * 2));
    for (int tick = 0; tick < 2; tick++) {
        const rp_point below = {centre_of(3, 8).x, centre_of(3, 8).y + 1000};
        assert_int_equal(rp_crowd_neighbours(field.crowd, below, 1000 - RADIUS, nullptr, 0), 1);
        assert_int_equal(rp_crowd_neighbours(field.crowd, below, 999 - RADIUS, nullptr, 0), 0);
        assert_int_equal(rp_crowd_neighbours(field.crowd, centre_of(3, 8), -1, nullptr, 0), 0);
        for (size_t room = 0; room < 30; room++)
            check_neighbours(&field, centre_of(9, 4), 3 * CELL, room);
        check_neighbours(&field, (rp_point){-CELL, -CELL}, 4 * CELL, MOST_BODIES);
        check_neighbours(&field, centre_of(9, 4), INT32_MAX, MOST_BODIES);
        check_neighbours(&field, (rp_point){INT32_MIN, INT32_MAX}, INT32_MAX, MOST_BODIES);
        check_neighbours(&field, (rp_point){INT32_MAX, 0}, INT32_MAX, MOST_BODIES);
        run_ticks(&field, 1);
    }
    end_arena(&field);
}

/* Each differs from the first in one member. */
static void the_hash_covers_every_member_of_a_body(void **) {
    enum { VARIANTS = 12 };
    rp_body bodies[VARIANTS];
    for (size_t i = 0; i < VARIANTS; i++) bodies[i] = soldier_at(3, 3);
    bodies[1].position.x++;
    bodies[2].position.y++;
    bodies[3].radius++;
    bodies[4].speed++;
    bodies[5].acceleration++;
    bodies[6].turn_rate++;
    bodies[7].facing.y++;
    bodies[8].unit_class++;
    bodies[9].team++;
    bodies[10].mass++;
    uint64_t hashes[VARIANTS];
    for (size_t i = 0; i < VARIANTS; i++) {
        arena field = new_arena(8, 8);
        assert_ok(rp_crowd_stop(field.crowd, add_idle(&field, bodies[i]), i == VARIANTS - 1));
        hashes[i] = rp_game_hash(field.game);
        for (size_t other = 0; other < i; other++) assert_int_not_equal(hashes[other], hashes[i]);
        end_arena(&field);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creating_checks_its_arguments),
        cmocka_unit_test(a_bad_body_is_refused),
        cmocka_unit_test(a_body_must_fit_the_class_of_its_order),
        cmocka_unit_test(a_unit_with_no_body_is_refused),
        cmocka_unit_test(a_null_crowd_is_refused),
        cmocka_unit_test(bad_places_orders_and_slots_are_refused),
        cmocka_unit_test(loading_checks_its_arguments),
        cmocka_unit_test(the_extremes_of_each_value_are_taken_and_ticked),
        cmocka_unit_test(a_facing_of_any_length_is_read_back_at_a_cell),
        cmocka_unit_test(neighbours_are_listed_at_the_edges_of_range_and_room),
        cmocka_unit_test(the_hash_covers_every_member_of_a_body),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
