/* The demo's armies, without a window. */
#include "live/sim/armies.h"
#include "worlds.h"

static bool stands_clear(const armies *war, const soldier *which) {
    return rp_grid_weight(rp_game_grid(war->field.game, which->arm), cell_at(which->at)) !=
           RP_BLOCKED;
}

static void a_selection_goes_where_it_is_sent_and_leaves_a_building_site(void **) {
    world *const it = make_world(&armies_scene, 2);
    armies *const war = it->state;
    assert_true(war->soldier_count > 4000);
    const point camp = war->camps[0], post = {camp.x, camp.y + 60};
    select_soldiers(war, box_round(camp, 8));
    order_selection(it, post);
    const uint32_t selected = war->commands[SQUADS].soldiers;
    assert_true(selected > 20);
    place_building(it, rect_round(cell_at(camp), 5), USERS_SIDE);

    double before = 0, after = 0;
    for (const soldier *each = war->soldiers; each < war->soldiers + war->soldier_count; each++)
        if (each->selected) before += distance(each->at, post);
    for (int tick = 0; tick < 70; tick++) world_tick(it);
    for (const soldier *each = war->soldiers; each < war->soldiers + war->soldier_count; each++) {
        if (!each->selected) continue;
        after += distance(each->at, post);
        assert_true(stands_clear(war, each));
    }
    assert_true(after < before - 8 * selected);

    raze_buildings_at(it, camp);
    assert_int_equal(rp_grid_weight(rp_game_grid(war->field.game, INFANTRY), cell_at(camp)), 1);
    world_destroy(it);
}

static void orders_that_are_left_empty_are_used_again(void **) {
    world *const it = make_world(&armies_scene, 3);
    armies *const war = it->state;
    select_soldiers(war, box_round(war->camps[0], 3));
    for (int click = 0; click < 2 * MOST_COMMANDS; click++)
        order_selection(it, (point){click, 100});
    order_selection(it, (point){-5000, -5000});
    for (const soldier *each = war->soldiers; each < war->soldiers + war->soldier_count; each++)
        if (each->selected)
            assert_int_equal(war->commands[each->command].goal.area.x, 2 * MOST_COMMANDS - 1);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_selection_goes_where_it_is_sent_and_leaves_a_building_site),
        cmocka_unit_test(orders_that_are_left_empty_are_used_again),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
