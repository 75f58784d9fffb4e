/* The demo's simulation, without a window. */
#include "live/sim/depots.h"
#include "live/sim/scenes.h"
#include "support/oracle.h"
#include "support/testing.h"

static const scene *const small_scenes[] = {&traffic_scene, &fog_scene,   &maze_scene,
                                            &chase_scene,   &robot_scene, NULL};

static world *make_world(const scene *which, uint64_t seed) {
    problem why;
    world *const it = world_create(&(world_def){which, NULL, seed, RP_DSTAR_LITE, NAN}, &why);
    if (!it) fail_msg("%s", why.message);
    return it;
}

static uint8_t truth_at(const world *it, point at) {
    return it->truth[cell_index(cell_at(at), it->width)];
}

static void in_every_scene_the_unit_travels_off_walls_and_agrees_with_astar(void **state) {
    (void)state;
    for (size_t i = 0; small_scenes[i]; i++) {
        world *const it = make_world(small_scenes[i], 1 + i);
        const point start = it->unit;
        assert_ok(it->driver.status);
        for (int tick = 0; tick < 120; tick++) {
            world_tick(it);
            if (tick % 30 == 0) run_astar(it, INFINITY);
            assert_int_not_equal(truth_at(it, it->unit), it->navigation->values[WALL]);
        }
        assert_true(distance(start, it->unit) > 10);
        assert_int_equal(it->timings.total.astar_count, 4);
        assert_int_equal(it->timings.mismatches, 0);
        world_destroy(it);
    }
}

static void the_planner_sees_obstacles_where_they_are_drawn(void **state) {
    (void)state;
    world *const it = make_world(&traffic_scene, 3);
    for (int tick = 0; tick < 40; tick++) world_tick(it);
    assert_true(it->obstacle_count > 30);
    for (rp_cell cell = {0}; cell.y < it->height; cell.y += 3)
        for (cell.x = 0; cell.x < it->width; cell.x++) {
            const uint8_t weight = rp_grid_weight(it->driver.grid, cell);
            if (obstacle_at(it, centre_of(cell), 0)) assert_int_equal(weight, RP_BLOCKED);
            if (!obstacle_at(it, centre_of(cell), 1))
                assert_int_equal(weight, it->terrain[cell_index(cell, it->width)]);
        }
    assert_int_equal(it->driver.exact_cost, oracle_cost(it->driver.grid, RP_MOVES_8,
                                                        cell_at(it->unit), cell_at(it->goal)));
    world_destroy(it);
}

static void a_seed_plays_out_the_same_way_each_time(void **state) {
    (void)state;
    world *worlds[] = {make_world(&traffic_scene, 5), make_world(&traffic_scene, 5),
                       make_world(&traffic_scene, 6)};
    for (size_t i = 0; i < 3; i++)
        for (int tick = 0; tick < 20; tick++) world_tick(worlds[i]);
    assert_memory_equal(worlds[0]->truth, worlds[1]->truth, world_area(worlds[0]));
    assert_memory_not_equal(worlds[0]->truth, worlds[2]->truth, world_area(worlds[0]));
    assert_true(distance(worlds[0]->unit, worlds[1]->unit) == 0);
    for (size_t i = 0; i < 3; i++) world_destroy(worlds[i]);
}

static void under_fog_a_wall_counts_only_once_it_is_seen(void **state) {
    (void)state;
    world *const it = make_world(&fog_scene, 1);
    world_paint(it, it->goal, it->goal, 3, WALL);
    world_settle(it);
    assert_ok(it->driver.status);
    world_paint(it, it->unit, it->unit, 3, WALL);
    world_settle(it);
    assert_status(it->driver.status, RP_START_BLOCKED);
    world_destroy(it);
}

static void another_algorithm_is_timed_afresh(void **state) {
    (void)state;
    world *const it = make_world(&maze_scene, 1);
    run_astar(it, 0);
    assert_status(it->timings.astar.status, RP_PENDING);
    assert_ok(world_set_algorithm(it, RP_AUTO));
    run_astar(it, INFINITY);
    assert_int_equal(recent_tally(&it->timings).count, 0);
    assert_int_equal(it->timings.total.astar_count, 0);
    world_destroy(it);
}

static void carriers_deliver_and_shun_a_depot_that_is_walled_over(void **state) {
    (void)state;
    world *const it = make_world(&depots_scene, 1);
    const depots *const yard = it->state;
    move_depot(it, 0, (point){-50, -50});
    world_paint(it, (point){0, 0}, (point){0, 0}, 3, WALL);
    for (int tick = 0; tick < 30; tick++) world_tick(it);
    assert_ok(it->driver.status);
    assert_true(yard->deliveries > 0);
    size_t bound = 0;
    for (size_t i = 0; i < CARRIERS; i++) {
        assert_int_not_equal(yard->carriers[i].depot, 0);
        bound += yard->carriers[i].depot != NO_DEPOT;
    }
    assert_true(bound > CARRIERS / 2);
    world_destroy(it);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_scene_the_unit_travels_off_walls_and_agrees_with_astar),
        cmocka_unit_test(the_planner_sees_obstacles_where_they_are_drawn),
        cmocka_unit_test(a_seed_plays_out_the_same_way_each_time),
        cmocka_unit_test(under_fog_a_wall_counts_only_once_it_is_seen),
        cmocka_unit_test(another_algorithm_is_timed_afresh),
        cmocka_unit_test(carriers_deliver_and_shun_a_depot_that_is_walled_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
