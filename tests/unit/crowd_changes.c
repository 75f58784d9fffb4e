/* What a game does to a crowd between ticks: to its units, its orders, its map and its budget. */
#include "support/crowds.h"
#include "support/testing.h"

enum { SQUAD = 6 };
constexpr rp_cell CAMP = {15, 6};

static arena begin_march() {
    arena field = new_arena(20, 12);
    aim(&field, 0, cell_goal(CAMP.x, CAMP.y));
    add_marchers(&field, (rp_rect){7, 5, 2, 3}, 0, 0);
    return field;
}

/* Before the first tick, at each of the next nine, while they settle, and once they have. The crowd
 * does some of its work only every few ticks. */
static void at_any_tick(void (*act)(arena *)) {
    static const int ticks[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 45, 120};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        arena field = begin_march();
        run_ticks(&field, ticks[i]);
        act(&field);
        check_neighbours(&field, centre_of(CAMP.x, CAMP.y), 2 * CELL, MOST_BODIES);
        run_until_at_rest(&field, 500);
        assert_int_equal(count_in_state(&field, RP_UNIT_STUCK), 0);
        assert_int_equal(count_overlaps(&field), 0);
        for (uint32_t unit = 0; unit < field.unit_end; unit++) {
            const rp_unit_state state = rp_crowd_state(field.crowd, unit);
            if (state == RP_UNIT_ARRIVED) assert_gathered(&field, unit, 1, CAMP, 4.5);
            assert_true(state == RP_UNIT_ABSENT || !touches_wall(&field, unit));
        }
        end_arena(&field);
    }
}

static void add_on_another(arena *field) {
    const uint32_t unit = add_marcher(field, body_info(field, 0).body, 0);
    assert_state(field, unit, RP_UNIT_MOVING);
    check_neighbours(field, rp_crowd_position(field->crowd, 0), 0, MOST_BODIES);
}

static void a_unit_is_added_at_any_tick(void **) { at_any_tick(add_on_another); }

static void remove_two_and_reuse_one(arena *field) {
    assert_ok(rp_crowd_remove(field->crowd, 1));
    assert_ok(rp_crowd_remove(field->crowd, SQUAD - 1));
    assert_state(field, 1, RP_UNIT_ABSENT);
    assert_point(rp_crowd_position(field->crowd, 1), -1, -1);
    assert_int_equal(order_info(field->game, 0).units, SQUAD - 2);
    const rp_body body = soldier_at(1, 1);
    assert_ok(rp_crowd_add(field->crowd, 1, &body));
    check_neighbours(field, body.position, CELL, MOST_BODIES);
    run_ticks(field, 5);
    assert_state(field, 1, RP_UNIT_IDLE);
    assert_stands_at(field, 1, 1, 1);
}

static void a_unit_is_removed_at_any_tick(void **) { at_any_tick(remove_two_and_reuse_one); }

static void remove_all(arena *field) {
    for (uint32_t unit = 0; unit < SQUAD; unit++) assert_ok(rp_crowd_remove(field->crowd, unit));
    assert_int_equal(rp_crowd_neighbours(field->crowd, centre_of(9, 6), 9 * CELL, nullptr, 0), 0);
}

static void a_crowd_is_emptied_at_any_tick(void **) { at_any_tick(remove_all); }

static void place_far_off(arena *field) {
    assert_ok(rp_crowd_place(field->crowd, 2, centre_of(2, 10)));
    assert_stands_at(field, 2, 2, 10);
    assert_point(body_info(field, 2).velocity, 0, 0);
    assert_state(field, 2, RP_UNIT_MOVING);
    check_neighbours(field, centre_of(2, 10), 0, MOST_BODIES);
}

static void a_unit_is_placed_at_any_tick(void **) { at_any_tick(place_far_off); }

static void grow_and_slow(arena *field) {
    rp_body body = body_info(field, 3).body;
    body.radius = CELL / 2;
    body.speed = SPEED / 2;
    body.mass = 7;
    body.unit_class = BOAT; /* its order's class holds */
    assert_ok(rp_crowd_change(field->crowd, 3, &body));
    const rp_body now = body_info(field, 3).body;
    assert_true(now.radius == CELL / 2 && now.speed == SPEED / 2 && now.mass == 7);
    assert_int_equal(now.unit_class, SMALL);
    assert_int_equal(order_info(field->game, 0).units, SQUAD);
}

static void a_body_is_changed_at_any_tick(void **) { at_any_tick(grow_and_slow); }

static void stop_two(arena *field) {
    const rp_point ground = rp_crowd_position(field->crowd, 1);
    assert_ok(rp_crowd_stop(field->crowd, 1, true));
    assert_ok(rp_crowd_stop(field->crowd, 3, false));
    assert_int_equal(order_info(field->game, 0).units, SQUAD - 2);
    run_ticks(field, 40);
    assert_state(field, 1, RP_UNIT_HOLDING);
    assert_state(field, 3, RP_UNIT_IDLE);
    assert_point(rp_crowd_position(field->crowd, 1), ground.x, ground.y);
}

static void a_unit_is_stopped_at_any_tick(void **) { at_any_tick(stop_two); }

static void close_and_reuse_order(arena *field) {
    assert_ok(rp_game_close_order(field->game, 0));
    assert_int_equal(count_in_state(field, RP_UNIT_IDLE), SQUAD);
    aim(field, 0, cell_goal(2, 2));
    assert_ok(rp_crowd_set_order(field->crowd, 0, 0));
    run_until_all_arrive(field, 300);
    assert_gathered(field, 0, 1, (rp_cell){2, 2}, 0.75);
    assert_int_equal(count_in_state(field, RP_UNIT_IDLE), SQUAD - 1);
    assert_ok(rp_game_close_order(field->game, 0));
}

static void an_order_is_closed_at_any_tick(void **) { at_any_tick(close_and_reuse_order); }

static void pause_and_build(arena *field) {
    const rp_point at = rp_crowd_position(field->crowd, 0);
    build(field, (rp_rect){12, 0, 1, 4});
    for (int tick = 0; tick < 11; tick++) tick_fully(field->game);
    assert_point(rp_crowd_position(field->crowd, 0), at.x, at.y);
}

static void the_game_is_ticked_alone_in_a_pause_at_any_tick(void **) {
    at_any_tick(pause_and_build);
}

static void give_order_a_larger_class(arena *field) {
    const rp_goal goal = cell_goal(CAMP.x, CAMP.y);
    assert_ok(rp_game_set_order(field->game, 0, MEDIUM, &goal, 1));
    run_ticks(field, 1);
    assert_int_equal(body_info(field, 0).body.unit_class, MEDIUM);
}

static void an_order_changes_its_class_at_any_tick(void **) {
    at_any_tick(give_order_a_larger_class);
}

static void reset_game(arena *field) { rp_game_reset(field->game); }
static void a_game_is_reset_at_any_tick(void **) { at_any_tick(reset_game); }

static void build_on_the_squad(arena *field) {
    const rp_point at = rp_crowd_position(field->crowd, 2);
    const rp_rect house = {at.x / CELL - 1, at.y / CELL - 1, 3, 3};
    build(field, house);
    run_ticks(field, 60);
    for (uint32_t unit = 0; unit < SQUAD; unit++) assert_false(touches_wall(field, unit));
    assert_ok(rp_game_remove_building(field->game, house));
}

static void a_building_falls_on_marchers_at_any_tick(void **) { at_any_tick(build_on_the_squad); }

static void idle_and_holding_units_walk_out_from_under_a_building(void **) {
    for (int hold = 0; hold < 2; hold++) {
        arena field = new_arena(20, 20);
        for (int32_t i = 0; i < 9; i++) {
            add_idle(&field, soldier_at(8 + i % 3 * 2, 8 + i / 3 * 2));
            assert_ok(rp_crowd_stop(field.crowd, (uint32_t)i, hold));
        }
        run_ticks(&field, 20);
        build(&field, (rp_rect){8, 8, 5, 5});
        /* Two leave by one cell, and holders may wait a while before either makes room. */
        run_ticks(&field, rp_crowd_defaults().patience);
        run_until_at_rest(&field, 200);
        assert_int_equal(count_in_state(&field, hold ? RP_UNIT_HOLDING : RP_UNIT_IDLE), 9);
        for (uint32_t unit = 0; unit < 9; unit++) assert_false(touches_wall(&field, unit));
        assert_gathered(&field, 0, 9, (rp_cell){10, 10}, 6);
        assert_int_equal(count_overlaps(&field), 0);
        end_arena(&field);
    }
}

static void a_unit_that_a_building_grazes_steps_clear(void **) {
    for (int hold = 0; hold < 2; hold++) {
        arena field = new_arena(10, 10);
        rp_body body = soldier_at(4, 4);
        body.position.x += RADIUS;
        assert_ok(rp_crowd_stop(field.crowd, add_idle(&field, body), hold));
        run_ticks(&field, 20);
        build(&field, (rp_rect){5, 3, 2, 3});
        assert_true(touches_wall(&field, 0));
        run_until_at_rest(&field, 60);
        assert_false(touches_wall(&field, 0));
        assert_gathered(&field, 0, 1, (rp_cell){4, 4}, 1);
        end_arena(&field);
    }
}

static void a_unit_with_no_way_out_is_stuck_until_the_building_goes(void **) {
    constexpr rp_rect everything = {0, 0, 20, 12};
    arena field = begin_march();
    const uint32_t idle = add_idle(&field, soldier_at(2, 2));
    run_ticks(&field, 10);
    build(&field, everything);
    run_until_at_rest(&field, 20);
    assert_int_equal(count_in_state(&field, RP_UNIT_STUCK), SQUAD + 1);
    assert_ok(rp_game_remove_building(field.game, everything));
    run_until_all_arrive(&field, 300);
    assert_state(&field, idle, RP_UNIT_IDLE);
    assert_gathered(&field, 0, SQUAD, CAMP, 3.5);
    end_arena(&field);
}

static void a_wall_built_across_the_way_is_walked_round(void **) {
    arena field = begin_march();
    run_ticks(&field, 5);
    build_wall(&field, 11, 0, 2);
    run_until_all_arrive(&field, 600);
    assert_gathered(&field, 0, SQUAD, CAMP, 3.5);
    end_arena(&field);
}

static void a_unit_that_changes_sides_no_longer_makes_way(void **) {
    arena field = new_arena(16, 1);
    add_loner(&field, soldier_at(1, 0), cell_goal(12, 0));
    rp_body turncoat = soldier_at(6, 0);
    const uint32_t unit = add_idle(&field, turncoat);
    run_ticks(&field, 2);
    turncoat.team = 1;
    assert_ok(rp_crowd_change(field.crowd, unit, &turncoat));
    run_until_state(&field, 0, RP_UNIT_STUCK, 400);
    assert_stands_at(&field, unit, 6, 0);
    turncoat.team = 0;
    assert_ok(rp_crowd_change(field.crowd, unit, &turncoat));
    run_until_all_arrive(&field, 500);
    end_arena(&field);
}

static void a_body_takes_up_the_order_that_its_unit_has_in_the_game(void **) {
    arena field = new_arena(16, 8);
    send_unit(field.game, 0, MEDIUM, (rp_cell){9, 1}, cell_goal(12, 4));
    add_idle(&field, soldier_at(2, 4));
    assert_int_equal(body_info(&field, 0).body.unit_class, MEDIUM);
    run_until_state(&field, 0, RP_UNIT_ARRIVED, 200);
    assert_gathered(&field, 0, 1, (rp_cell){12, 4}, 1.5);
    assert_ok(rp_game_remove_unit(field.game, 0));
    assert_state(&field, 0, RP_UNIT_IDLE);
    end_arena(&field);
}

static void units_keep_their_orders_when_the_crowd_is_destroyed(void **) {
    arena field = begin_march();
    run_until_all_arrive(&field, 300);
    run_ticks(&field, 30);
    const rp_point at = rp_crowd_position(field.crowd, 4);
    rp_crowd_destroy(field.crowd);
    rp_unit_info info;
    assert_ok(rp_game_read_unit(field.game, 4, &info));
    assert_cell(info.cell, at.x / CELL, at.y / CELL);
    tick_fully(field.game);
    expect_step(field.game, 4, RP_OK);
    const rp_crowd_def def = rp_crowd_defaults();
    assert_ok(rp_crowd_create(field.game, &def, &field.crowd));
    assert_state(&field, 4, RP_UNIT_ABSENT);
    end_arena(&field);
}

static void units_arrive_under_any_budget(void **) {
    for (uint64_t work = 1; work <= 100; work *= 10) {
        arena field = new_arena(48, 40);
        build_wall(&field, 16, 30, 3);
        build_wall(&field, 32, 6, 3);
        aim(&field, 0, cell_goal(40, 20));
        add_marchers(&field, (rp_rect){6, 20, 2, 3}, 0, 0);
        const uint32_t loner = add_loner(&field, soldier_at(44, 4), cell_goal(4, 36));
        field.tick_def.work = work;
        const rp_status first = tick_checked(&field);
        const rp_tick_stats stats = rp_crowd_last_tick(field.crowd);
        assert_true(work > 1 || first == RP_PENDING);
        assert_int_equal(stats.pending_orders > 0, first == RP_PENDING);
        assert_in_range(stats.work, 1, work + 10);
        run_until_all_arrive(&field, 2500);
        assert_gathered(&field, 0, 6, (rp_cell){40, 20}, 3.5);
        assert_gathered(&field, loner, 1, (rp_cell){4, 36}, 0.75);
        end_arena(&field);
    }
}

static void a_way_round_a_jam_is_found_under_a_small_budget(void **) {
    arena field = new_arena(21, 20);
    build_wall(&field, 10, 5, 1);
    assert_ok(rp_game_remove_building(field.game, (rp_rect){10, 15, 1, 1}));
    add_loner(&field, soldier_at(4, 5), cell_goal(17, 5));
    add_holder(&field, soldier_at(10, 5));
    field.tick_def.work = 2;
    run_until_all_arrive(&field, 2000);
    assert_gathered(&field, 0, 1, (rp_cell){17, 5}, 0.75);
    end_arena(&field);
}

/* The lake keeps it from stepping inward, until it has gone down along the edge. */
static void a_large_body_that_walks_out_along_the_edge_stays_on_the_map(void **) {
    arena field = new_arena(12, 12);
    paint(field.game, (rp_rect){10, 0, 1, 6}, LAKE);
    const rp_body body = {{12 * CELL - 100, 3 * CELL}, RADIUS, 2 * CELL, .unit_class = MEDIUM};
    const uint32_t unit = add_idle(&field, body);
    run_ticks(&field, 60);
    assert_false(touches_wall(&field, unit));
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_body_that_walks_out_along_the_edge_stays_on_the_map),
        cmocka_unit_test(a_unit_is_added_at_any_tick),
        cmocka_unit_test(a_unit_is_removed_at_any_tick),
        cmocka_unit_test(a_crowd_is_emptied_at_any_tick),
        cmocka_unit_test(a_unit_is_placed_at_any_tick),
        cmocka_unit_test(a_body_is_changed_at_any_tick),
        cmocka_unit_test(a_unit_is_stopped_at_any_tick),
        cmocka_unit_test(an_order_is_closed_at_any_tick),
        cmocka_unit_test(the_game_is_ticked_alone_in_a_pause_at_any_tick),
        cmocka_unit_test(an_order_changes_its_class_at_any_tick),
        cmocka_unit_test(a_game_is_reset_at_any_tick),
        cmocka_unit_test(a_building_falls_on_marchers_at_any_tick),
        cmocka_unit_test(idle_and_holding_units_walk_out_from_under_a_building),
        cmocka_unit_test(a_unit_that_a_building_grazes_steps_clear),
        cmocka_unit_test(a_unit_with_no_way_out_is_stuck_until_the_building_goes),
        cmocka_unit_test(a_wall_built_across_the_way_is_walked_round),
        cmocka_unit_test(a_unit_that_changes_sides_no_longer_makes_way),
        cmocka_unit_test(a_body_takes_up_the_order_that_its_unit_has_in_the_game),
        cmocka_unit_test(units_keep_their_orders_when_the_crowd_is_destroyed),
        cmocka_unit_test(units_arrive_under_any_budget),
        cmocka_unit_test(a_way_round_a_jam_is_found_under_a_small_budget),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
