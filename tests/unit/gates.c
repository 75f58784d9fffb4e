/* Gates, and buildings that are taken away in part. */
#include "support/games.h"
#include "support/testing.h"

enum { STEP = RP_GRID_COST_SCALE };

static const rp_rect gate = {20, 10, 1, 1};

/* A wall from top to bottom, but for the gate's cell. */
static rp_game *new_castle(uint32_t players) {
    rp_game_def def = game_def(40, 20);
    def.class_count = 2;
    def.players = players;
    rp_game *const game = game_from(def);
    assert_ok(rp_game_place_building(game, (rp_rect){20, 0, 1, 20}));
    assert_ok(rp_game_remove_building(game, gate));
    return game;
}

static void send_through_gate(rp_game *game, uint32_t player) {
    send_unit(game, player, RP_PLAYER_CLASS(SMALL, player), (rp_cell){10, 10}, cell_goal(30, 10));
}

static void assert_passes(rp_game *game, uint32_t player, bool passes) {
    tick_fully(game);
    assert_int_equal(expect_step(game, player, passes ? RP_OK : RP_NEAR_GOAL).exact_cost,
                     (passes ? 20 : 9) * STEP);
    assert_status(rp_game_check_reach(game, RP_PLAYER_CLASS(SMALL, player), (rp_cell){10, 10},
                                      cell_goal(30, 10)),
                  passes ? RP_OK : RP_NO_PATH);
}

static bool is_open(const rp_game *game, int32_t x, int32_t y) {
    return rp_grid_weight(rp_game_grid(game, SMALL), (rp_cell){x, y}) != RP_BLOCKED;
}

static void a_gate_lets_only_its_players_pass(void **) {
    static const uint32_t keys[] = {1, 1U << 31, 0, 0x5555'5555, 0x5555'5555, UINT32_MAX};
    rp_game *const game = new_castle(RP_GAME_MAX_PLAYERS);
    for (uint32_t player = 0; player < RP_GAME_MAX_PLAYERS; player++)
        send_through_gate(game, player);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        assert_ok(rp_game_set_gate(game, gate, keys[i]));
        for (uint32_t player = 0; player < RP_GAME_MAX_PLAYERS; player++)
            assert_passes(game, player, keys[i] >> player & 1);
    }
    rp_game_destroy(game);
}

static void gates_that_overlap_must_all_be_open(void **) {
    rp_game *const game = new_castle(3);
    const rp_rect gatehouse = {20, 9, 3, 3};
    assert_ok(rp_game_set_gate(game, gate, 0b011));
    assert_ok(rp_game_set_gate(game, gatehouse, 0b110));
    for (uint32_t player = 0; player < 3; player++) {
        send_through_gate(game, player);
        assert_passes(game, player, player == 1);
    }
    assert_ok(rp_game_remove_gate(game, gatehouse));
    for (uint32_t player = 0; player < 3; player++) assert_passes(game, player, player != 2);
    rp_game_destroy(game);
}

static void a_gate_is_no_building_to_remove_nor_a_building_a_gate(void **) {
    rp_game *const game = new_castle(2);
    assert_ok(rp_game_set_gate(game, gate, 0));
    assert_status(rp_game_remove_building(game, gate), RP_INVALID_ARGUMENT);
    assert_ok(rp_game_place_building(game, gate));
    assert_ok(rp_game_remove_gate(game, gate));
    assert_status(rp_game_remove_gate(game, gate), RP_INVALID_ARGUMENT);
    assert_false(is_open(game, gate.x, gate.y));
    assert_ok(rp_game_remove_building(game, gate));
    assert_true(is_open(game, gate.x, gate.y));
    rp_game_destroy(game);
}

static void a_unit_does_not_step_out_through_a_gate_that_is_shut_to_it(void **) {
    rp_game *const game = new_castle(2);
    assert_ok(rp_game_set_gate(game, gate, 0b01));
    assert_ok(rp_game_place_building(game, (rp_rect){17, 5, 3, 11}));
    for (uint32_t player = 0; player < 2; player++)
        send_unit(game, player, RP_PLAYER_CLASS(SMALL, player), (rp_cell){19, 10},
                  cell_goal(30, 10));
    tick_fully(game);
    assert_cell(expect_step(game, 0, RP_START_BLOCKED).next, 20, 10);
    assert_cell(expect_step(game, 1, RP_START_BLOCKED).next, 18, 10);
    rp_game_destroy(game);
}

static void a_cell_lies_under_at_most_255_shut_gates(void **) {
    rp_game *const game = new_castle(1);
    for (int32_t i = 0; i < UINT8_MAX; i++)
        assert_ok(rp_game_set_gate(game, (rp_rect){0, 0, 1 + i % 16, 1 + i / 16}, 0));
    assert_status(rp_game_set_gate(game, (rp_rect){0, 0, 16, 16}, 0), RP_TOO_LARGE);
    assert_ok(rp_game_set_gate(game, (rp_rect){0, 0, 16, 16}, 1));
    assert_status(rp_game_set_gate(game, (rp_rect){0, 0, 16, 16}, 0), RP_TOO_LARGE);
    assert_true(is_open(game, 15, 15));
    rp_game_destroy(game);
}

static void a_hole_is_cut_out_of_a_building_and_the_rest_can_go_later(void **) {
    rp_game *const game = new_game(20, 20);
    assert_ok(rp_game_place_building(game, (rp_rect){5, 5, 9, 9}));
    assert_ok(rp_game_remove_building(game, (rp_rect){8, 8, 2, 2}));
    assert_true(is_open(game, 8, 8) && is_open(game, 9, 9));
    assert_false(is_open(game, 7, 8) || is_open(game, 10, 9));
    assert_status(rp_game_remove_building(game, (rp_rect){5, 5, 9, 9}), RP_INVALID_ARGUMENT);

    rp_building pieces[4];
    assert_int_equal(rp_game_read_buildings(game, pieces, 4), 4);
    for (size_t i = 0; i < 4; i++) assert_ok(rp_game_remove_building(game, pieces[i].rect));
    assert_int_equal(rp_game_read_buildings(game, pieces, 4), 0);
    for (int32_t i = 0; i < 400; i++) assert_true(is_open(game, i % 20, i / 20));
    rp_game_destroy(game);
}

static void one_removal_may_span_several_buildings_and_takes_one_layer(void **) {
    rp_game *const game = new_game(20, 20);
    assert_ok(rp_game_place_building(game, (rp_rect){0, 5, 6, 1}));
    assert_ok(rp_game_place_building(game, (rp_rect){4, 5, 6, 1}));
    assert_ok(rp_game_remove_building(game, (rp_rect){2, 5, 6, 1}));
    for (int32_t x = 0; x < 10; x++)
        assert_int_equal(is_open(game, x, 5), x == 2 || x == 3 || x == 6 || x == 7);
    rp_game_destroy(game);
}

static void buildings_are_listed_as_far_as_there_is_room(void **) {
    rp_game *const game = new_castle(2);
    assert_ok(rp_game_set_gate(game, gate, 2));
    rp_building list[3] = {};
    assert_int_equal(rp_game_read_buildings(game, nullptr, 0), 3);
    assert_int_equal(rp_game_read_buildings(game, list, 2), 3);
    assert_int_equal(list[2].rect.width, 0);
    assert_int_equal(rp_game_read_buildings(game, list, 3), 3);
    int32_t cells = 0;
    for (size_t i = 0; i < 3; i++) {
        cells += list[i].rect.width * list[i].rect.height;
        assert_int_equal(list[i].is_gate, list[i].rect.y == gate.y);
        assert_int_equal(list[i].open_to, list[i].is_gate ? 2 : 0);
    }
    assert_int_equal(cells, 20);
    rp_game_destroy(game);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gate_lets_only_its_players_pass),
        cmocka_unit_test(gates_that_overlap_must_all_be_open),
        cmocka_unit_test(a_gate_is_no_building_to_remove_nor_a_building_a_gate),
        cmocka_unit_test(a_unit_does_not_step_out_through_a_gate_that_is_shut_to_it),
        cmocka_unit_test(a_cell_lies_under_at_most_255_shut_gates),
        cmocka_unit_test(a_hole_is_cut_out_of_a_building_and_the_rest_can_go_later),
        cmocka_unit_test(one_removal_may_span_several_buildings_and_takes_one_layer),
        cmocka_unit_test(buildings_are_listed_as_far_as_there_is_room),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
