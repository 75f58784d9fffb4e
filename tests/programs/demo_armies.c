/* The demo's armies, without a window. */
#include "live/scenes/armies/armies.h"
#include "worlds.h"

static bool stands_clear(const armies *war, uint32_t index) {
    const arm kind = war->soldiers[index].arm;
    const point centre = soldier_centre(war, index);
    const double back = (arms[kind].size - 1) / 2.0;
    return rp_grid_weight(rp_game_grid(war->field.game, kind),
                          cell_at((point){centre.x - back, centre.y - back})) != RP_BLOCKED;
}

static void play(world *it, int ticks) {
    for (int tick = 0; tick < ticks; tick++) world_tick(it);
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
    for (uint32_t i = 0; i < war->soldier_count; i++)
        if (war->soldiers[i].selected) before += distance(soldier_centre(war, i), post);
    play(it, 90);
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        if (!war->soldiers[i].selected) continue;
        after += distance(soldier_centre(war, i), post);
        assert_true(stands_clear(war, i));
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

static void a_selection_holds_its_ground_until_it_is_sent_on(void **) {
    world *const it = make_world(&armies_scene, 2);
    armies *const war = it->state;
    select_soldiers(war, box_round(war->camps[0], 4));
    assert_true(war->soldiers[0].selected);
    hold_selection(it);
    const point post = soldier_centre(war, 0);
    play(it, 20);
    assert_int_equal(rp_crowd_state(war->field.crowd, 0), RP_UNIT_HOLDING);
    assert_true(distance(soldier_centre(war, 0), post) == 0);

    order_selection(it, war->camps[1]);
    assert_int_equal(rp_crowd_state(war->field.crowd, 0), RP_UNIT_MOVING);
    assert_int_equal(war->shown, war->soldiers[0].command);
    world_destroy(it);
}

static bool selection_has_arrived(const armies *war) {
    for (uint32_t i = 0; i < war->soldier_count; i++)
        if (war->soldiers[i].selected && rp_crowd_state(war->field.crowd, i) != RP_UNIT_ARRIVED)
            return false;
    return true;
}

static void a_formation_comes_to_rest_wider_than_it_is_deep(void **) {
    world *const it = make_world(&armies_scene, 2);
    armies *const war = it->state;
    const point camp = war->camps[0], post = {camp.x + 8, camp.y};
    select_soldiers(war, box_round(camp, 4));
    toggle_formation(it);
    order_selection(it, post);
    for (int tick = 0; tick < 500 && (tick == 0 || !selection_has_arrived(war)); tick++)
        world_tick(it);
    point spread = {};
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        if (!war->soldiers[i].selected) continue;
        assert_int_equal(rp_crowd_state(war->field.crowd, i), RP_UNIT_ARRIVED);
        const point at = soldier_centre(war, i);
        spread = (point){spread.x + fabs(at.x - post.x), spread.y + fabs(at.y - post.y)};
    }
    assert_true(spread.y > 1.3 * spread.x);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_selection_goes_where_it_is_sent_and_leaves_a_building_site),
        cmocka_unit_test(orders_that_are_left_empty_are_used_again),
        cmocka_unit_test(a_selection_holds_its_ground_until_it_is_sent_on),
        cmocka_unit_test(a_formation_comes_to_rest_wider_than_it_is_deep),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
