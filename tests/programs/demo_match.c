/* The demo's match, without a window. */
#include "live/scenes/match/match.h"
#include "worlds.h"

static bool is_trespassing(const match *game, const pawn *which) {
    for (int player = 0; player < PLAYERS; player++)
        if (player != which->player && rect_holds(game->bases[player], which->cell)) return true;
    return false;
}

static void assert_shot_is_fair(const match *game, const pawn *archer) {
    const double range = distance(centre_of(archer->cell), centre_of(archer->sighting));
    assert_true(range >= LEAST_BOW_RANGE && range <= BOW_RANGE);
    /* A worker can be seen in its gateway, which is two cells deep, but not behind that. */
    const rp_rect base = game->bases[game->pawns[archer->quarry].player];
    assert_false(rect_holds((rp_rect){base.x + 2, base.y + 2, base.width - 4, base.height - 4},
                            archer->sighting));
}

static void workers_deliver_and_walls_keep_out_hunters_and_their_arrows(void **) {
    world *const it = make_world(&match_scene, 1);
    const match *const game = it->state;
    int shots = 0, blows = 0;
    for (int tick = 0; tick < 700; tick++) {
        world_tick(it);
        assert_ok(it->driver.status);
        for (const pawn *each = game->pawns; each < game->pawns + PAWNS; each++) {
            assert_false(is_trespassing(game, each));
            if (each->rests_until != it->tick + STRIKE_TICKS) continue;
            if (each->trade == ARCHER) assert_shot_is_fair(game, each);
            ++*(each->trade == ARCHER ? &shots : &blows);
        }
    }
    assert_true(game->loads > WORKERS / 2 && shots > 0 && blows > 0);
    world_destroy(it);
}

static rp_status squad_status(const match *game) {
    return rp_game_step(game->field.game, SQUAD, &(rp_step){});
}

static void the_squad_can_enter_a_base_only_while_its_gate_is_razed(void **) {
    world *const it = make_world(&match_scene, 2);
    match *const game = it->state;
    game->field.budget = 0;
    const rp_rect base = game->bases[1];
    const rp_cell gate = {base.x, middle_of(base).y};
    send_squad(it, (point){gate.x + 8, gate.y});
    world_settle(it);
    assert_status(squad_status(game), RP_NEAR_GOAL);

    raze_buildings_at(it, centre_of(gate));
    world_settle(it);
    assert_ok(squad_status(game));

    place_building(it, rect_round(gate, 4), USERS_SIDE);
    world_settle(it);
    assert_status(squad_status(game), RP_NEAR_GOAL);
    world_destroy(it);
}

static void under_the_least_budget_orders_wait_but_a_click_goes_first(void **) {
    world *const it = make_world(&match_scene, 3);
    match *const game = it->state;
    next_budget(it);
    next_budget(it);
    send_squad(it, centre_of(middle_of(world_bounds(it))));
    for (int tick = 0; tick < 10; tick++) {
        world_tick(it);
        assert_in_range(game->field.last_tick.work, 1, game->field.budget);
    }
    assert_ok(squad_status(game));
    assert_true(game->field.last_tick.pending_orders > 0);

    next_budget(it);
    world_tick(it);
    assert_int_equal(game->field.last_tick.pending_orders, 0);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_deliver_and_walls_keep_out_hunters_and_their_arrows),
        cmocka_unit_test(the_squad_can_enter_a_base_only_while_its_gate_is_razed),
        cmocka_unit_test(under_the_least_budget_orders_wait_but_a_click_goes_first),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
