#include "support/saves.h"

#include "support/games.h"
#include "support/testing.h"

rp_game *new_sample_game() {
    rp_game_def def = game_def(40, 24);
    def.class_count = 2;
    def.moves = RP_MOVES_8_CUT_CORNERS;
    def.algorithm = RP_HIERARCHICAL;
    def.players = 3;
    def.memory_limit = 5'000'000'000;
    def.see_over[LAKE] = true;
    uint8_t terrain[24][40] = {[3] = {[7] = LAKE}, [23] = {[39] = BOG}};
    def.terrain = &terrain[0][0];
    rp_game *const game = game_from(def);

    assert_ok(rp_game_place_building(game, (rp_rect){20, 0, 2, 24}));
    assert_ok(rp_game_remove_building(game, (rp_rect){20, 10, 2, 2}));
    assert_ok(rp_game_set_gate(game, (rp_rect){20, 10, 2, 2}, 0b101));

    const rp_goal depots[] = {{{30, 10, 2, 3}, 4}, {{-2, 20, 4, 1}, 3}};
    assert_ok(rp_game_set_order(game, 7, RP_PLAYER_CLASS(MEDIUM, 2), depots, 2));
    set_options(game, 7, (rp_order_options){-5, true, 2, 9, 1});
    assert_ok(rp_game_set_unit(game, 300, 7, (rp_cell){17, 10}));
    send_unit(game, 0, SMALL, (rp_cell){10, 10}, cell_goal(30, 10));
    send_unit(game, 1, RP_PLAYER_CLASS(SMALL, 1), (rp_cell){10, 10}, cell_goal(30, 10));
    assert_ok(rp_game_set_unit(game, 2, 1, (rp_cell){7, 3}));
    assert_ok(rp_game_set_order(game, 4, SMALL, depots, 1));
    return game;
}

void seal_save(uint8_t *bytes, size_t size) {
    uint32_t check = UINT32_MAX;
    for (size_t i = 0; i < size - SAVE_CHECK_SIZE; i++) {
        check ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) check = check & 1 ? check >> 1 ^ 0xedb88320 : check >> 1;
    }
    for (size_t i = 0; i < SAVE_CHECK_SIZE; i++)
        bytes[size - SAVE_CHECK_SIZE + i] = (uint8_t)(~check >> 8 * i);
}
