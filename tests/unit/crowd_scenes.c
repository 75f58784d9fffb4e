/* Armies of about 200, which must all arrive and then stand still. Limits are ample. */
#include "support/crowds.h"
#include "support/testing.h"

/* Packed without a gap, 100 soldiers would fill a disc of 3.9 cells, and 200 one of 5.5. */
constexpr double SPREAD_OF_100 = 9;
constexpr double SPREAD_OF_200 = 12;
enum { TICKS_TO_REST = 300 };

static void finish(arena *field, int limit) {
    run_until_all_arrive(field, limit);
    run_until_at_rest(field, TICKS_TO_REST);
    assert_int_equal(count_in_state(field, RP_UNIT_STUCK), 0);
    assert_int_equal(count_overlaps(field), 0);
}

static void trade_places(arena *field, uint8_t other_team, int limit) {
    aim(field, 0, cell_goal(40, 14));
    aim(field, 1, cell_goal(7, 14));
    add_marchers(field, (rp_rect){3, 9, 10, 10}, 0, 0);
    add_marchers(field, (rp_rect){35, 9, 10, 10}, 1, other_team);
    finish(field, limit);
    assert_gathered(field, 0, 100, (rp_cell){40, 14}, SPREAD_OF_100);
    assert_gathered(field, 100, 100, (rp_cell){7, 14}, SPREAD_OF_100);
    end_arena(field);
}

static void two_armies_of_friends_swap_places(void **) {
    arena field = new_arena(48, 28);
    trade_places(&field, 0, 1200);
}

static void two_armies_of_enemies_swap_places(void **) {
    arena field = new_arena(48, 28);
    trade_places(&field, 1, 1500);
}

static void two_armies_pass_one_choke_both_ways(void **) {
    arena field = new_arena(48, 28);
    build_wall(&field, 24, 12, 4);
    trade_places(&field, 0, 3000);
}

static void an_army_queues_at_a_choke_and_is_never_stuck(void **) {
    arena field = new_arena(44, 28);
    build_wall(&field, 18, 13, 3);
    aim(&field, 0, cell_goal(32, 14));
    add_marchers(&field, (rp_rect){4, 4, 10, 20}, 0, 0);
    while (count_in_state(&field, RP_UNIT_MOVING) > 0 && field.ticks < 2000) {
        run_ticks(&field, 1);
        assert_int_equal(count_in_state(&field, RP_UNIT_STUCK), 0);
    }
    finish(&field, 1);
    assert_gathered(&field, 0, 200, (rp_cell){32, 14}, SPREAD_OF_200);
    end_arena(&field);
}

/* The idle ones fill the map from edge to edge, so there is no way round. */
static void an_army_passes_through_idle_friends(void **) {
    arena field = new_arena(48, 18);
    aim(&field, 0, cell_goal(40, 9));
    add_marchers(&field, (rp_rect){2, 4, 10, 10}, 0, 0);
    for (int32_t i = 0; i < 6 * 18; i++) add_idle(&field, soldier_at(17 + i % 6, i / 6));
    finish(&field, 1500);
    assert_gathered(&field, 0, 100, (rp_cell){40, 9}, SPREAD_OF_100);
    assert_int_equal(count_in_state(&field, RP_UNIT_IDLE), 6 * 18);
    end_arena(&field);
}

static void units_gather_on_one_cell_from_all_sides(void **) {
    arena field = new_arena(40, 40);
    aim(&field, 0, cell_goal(20, 20));
    static const rp_rect camps[] = {{1, 2, 10, 5}, {33, 1, 5, 10}, {28, 34, 10, 5}, {2, 27, 5, 10}};
    for (size_t i = 0; i < 4; i++) add_marchers(&field, camps[i], 0, 0);
    finish(&field, 1000);
    assert_gathered(&field, 0, 200, (rp_cell){20, 20}, SPREAD_OF_200);
    end_arena(&field);
}

static uint32_t count_within(const arena *field, rp_point point, double cells) {
    uint32_t count = 0;
    for (uint32_t unit = 0; unit < field->unit_end; unit++)
        count += cells_from(field, unit, point) <= cells;
    return count;
}

static uint32_t count_east_of(const arena *field, int32_t x) {
    uint32_t count = 0;
    for (uint32_t unit = 0; unit < field->unit_end; unit++)
        count += rp_crowd_position(field->crowd, unit).x > centre_of(x, 0).x;
    return count;
}

static void an_army_sent_to_one_cell_settles_round_it_and_not_in_a_tail(void **) {
    arena field = new_arena(44, 28);
    aim(&field, 0, cell_goal(28, 14));
    add_marchers(&field, (rp_rect){2, 4, 10, 20}, 0, 0);
    finish(&field, 1200);
    assert_gathered(&field, 0, 200, (rp_cell){28, 14}, SPREAD_OF_200);
    assert_in_range(count_east_of(&field, 28), 40, 160);
    end_arena(&field);
}

/* There is room for all within range, but only if the first go on past its edge. */
static void the_first_in_range_do_not_plug_the_way_for_the_rest(void **) {
    arena field = new_arena(48, 28);
    aim(&field, 0, (rp_goal){{30, 14, 1, 1}, 10});
    add_marchers(&field, (rp_rect){2, 4, 10, 20}, 0, 0);
    finish(&field, 1200);
    assert_in_range(count_within(&field, centre_of(30, 14), 11), 190, 200);
    end_arena(&field);
}

static void units_added_on_one_point_come_apart(void **) {
    arena field = new_arena(32, 32);
    for (int i = 0; i < 200; i++) add_idle(&field, soldier_at(16, 16));
    run_until_at_rest(&field, 1000);
    assert_int_equal(count_overlaps(&field), 0);
    assert_gathered(&field, 0, 200, (rp_cell){16, 16}, SPREAD_OF_200);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_armies_of_friends_swap_places),
        cmocka_unit_test(two_armies_of_enemies_swap_places),
        cmocka_unit_test(two_armies_pass_one_choke_both_ways),
        cmocka_unit_test(an_army_queues_at_a_choke_and_is_never_stuck),
        cmocka_unit_test(an_army_passes_through_idle_friends),
        cmocka_unit_test(units_gather_on_one_cell_from_all_sides),
        cmocka_unit_test(an_army_sent_to_one_cell_settles_round_it_and_not_in_a_tail),
        cmocka_unit_test(the_first_in_range_do_not_plug_the_way_for_the_rest),
        cmocka_unit_test(units_added_on_one_point_come_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
