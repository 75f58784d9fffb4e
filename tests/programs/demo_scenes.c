/* The demo's simulation, without a window. */
#include "live/scenes/depots/depots.h"
#include "live/scenes/journey/journey.h"
#include "support/oracle.h"
#include "worlds.h"

static const scene *const small_scenes[] = {
    &traffic_scene, &fog_scene, &maze_scene, &chase_scene, &robot_scene, &terrain_scene, nullptr};

static uint8_t truth_at(const world *it, point at) {
    return it->truth[cell_index(cell_at(at), it->width)];
}

static void in_every_scene_the_unit_travels_off_walls_and_agrees_with_astar(void **) {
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

static void the_planner_sees_obstacles_where_they_are_drawn(void **) {
    world *const it = make_world(&traffic_scene, 3);
    for (int tick = 0; tick < 40; tick++) world_tick(it);
    assert_true(it->obstacle_count > 30);
    for (rp_cell cell = {}; cell.y < it->height; cell.y += 3)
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

static void a_seed_plays_out_the_same_way_each_time(void **) {
    world *worlds[] = {make_world(&traffic_scene, 5), make_world(&traffic_scene, 5),
                       make_world(&traffic_scene, 6)};
    for (size_t i = 0; i < 3; i++)
        for (int tick = 0; tick < 20; tick++) world_tick(worlds[i]);
    assert_memory_equal(worlds[0]->truth, worlds[1]->truth, world_area(worlds[0]));
    assert_memory_not_equal(worlds[0]->truth, worlds[2]->truth, world_area(worlds[0]));
    assert_true(distance(worlds[0]->unit, worlds[1]->unit) == 0);
    for (size_t i = 0; i < 3; i++) world_destroy(worlds[i]);
}

static void under_fog_a_wall_counts_only_once_it_is_seen(void **) {
    world *const it = make_world(&fog_scene, 1);
    world_paint(it, it->goal, it->goal, 3, WALL);
    world_settle(it);
    assert_ok(it->driver.status);
    world_paint(it, it->unit, it->unit, 3, WALL);
    world_settle(it);
    assert_status(it->driver.status, RP_START_BLOCKED);
    world_destroy(it);
}

static void another_algorithm_is_timed_afresh(void **) {
    world *const it = make_world(&maze_scene, 1);
    run_astar(it, 0);
    assert_status(it->timings.astar.status, RP_PENDING);
    assert_ok(world_set_method(it, (method){RP_AUTO, false}));
    run_astar(it, INFINITY);
    assert_int_equal(recent_tally(&it->timings).count, 0);
    assert_int_equal(it->timings.total.astar_count, 0);
    world_destroy(it);
}

static void plan_by(world *it, method how) {
    assert_ok(world_set_method(it, how));
    do world_settle(it);
    while (it->driver.status == RP_PENDING);
    assert_ok(it->driver.status);
}

static size_t tiles_searched(const world *it) {
    size_t count = 0;
    rp_tile_state tile;
    while (rp_grid_planner_inspect_tile(it->driver.planner, count, &tile)) count++;
    return count;
}

static void on_terrain_landmarks_narrow_the_search_and_the_hierarchy_narrows_it_more(void **) {
    world *const it = make_world(&terrain_scene, 1);
    const int64_t cheapest = it->driver.exact_cost;
    const size_t unguided = tiles_searched(it);

    plan_by(it, (method){RP_DSTAR_LITE, true});
    const size_t guided = tiles_searched(it);
    assert_int_equal(it->driver.exact_cost, cheapest);
    assert_true(2 * guided < unguided);

    plan_by(it, (method){RP_HIERARCHICAL, true});
    assert_int_equal(it->driver.stats.algorithm, RP_HIERARCHICAL);
    assert_true(tiles_searched(it) < guided);
    assert_in_range(it->driver.exact_cost, cheapest, cheapest + cheapest / 20);
    world_destroy(it);
}

static void landmarks_keep_the_search_narrow_while_obstacles_move(void **) {
    world *const it = make_world(&terrain_scene, 1);
    const size_t unguided = tiles_searched(it);
    plan_by(it, (method){RP_DSTAR_LITE, true});
    for (int tick = 0; tick < 30; tick++) world_tick(it);
    assert_int_equal(it->tick, 30); /* none had to wait for the index */
    assert_true(2 * tiles_searched(it) < unguided);
    world_destroy(it);
}

static void with_an_index_every_answer_is_as_good_as_it_claims(void **) {
    const method methods[] = {
        {RP_DSTAR_LITE, true}, {RP_HIERARCHICAL, true}, {RP_HIERARCHICAL, false}};
    for (size_t i = 0; small_scenes[i]; i++) {
        if (small_scenes[i] == &robot_scene) continue;
        world *const it = make_world(small_scenes[i], 1 + i);
        for (size_t m = 0; m < COUNT_OF(methods); m++) {
            plan_by(it, methods[m]);
            for (int tick = 1; tick <= 20; tick++) {
                world_tick(it);
                if (tick % 10 == 0) run_astar(it, INFINITY);
            }
            assert_int_equal(it->timings.total.astar_count, 2);
            assert_int_equal(it->timings.mismatches, 0);
        }
        world_destroy(it);
    }
}

static void the_index_follows_edits(void **) {
    world *const it = make_world(&terrain_scene, 1);
    plan_by(it, (method){RP_HIERARCHICAL, false});
    const rp_rect tile = {320, 240, RP_TILE_SIDE, RP_TILE_SIDE};
    const point middle = {328, 248};
    world_paint(it, middle, middle, RP_TILE_SIDE, WALL);
    world_tick(it);
    assert_int_equal(rp_grid_index_inspect(it->driver.index, tile, nullptr, 0), 0);
    world_paint(it, middle, middle, RP_TILE_SIDE, GROUND);
    world_tick(it);
    assert_true(rp_grid_index_inspect(it->driver.index, tile, nullptr, 0) >= 4);
    world_destroy(it);
}

static void astar_catches_an_answer_that_is_over_its_factor(void **) {
    world *const it = make_world(&maze_scene, 1);
    const double factors[] = {2.1, 1.9};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        world_tick(it);
        it->driver.exact_cost *= 2;
        it->driver.stats = (rp_stats){.quality = RP_WITHIN_FACTOR, .factor = factors[i]};
        run_astar(it, INFINITY);
        assert_int_equal(it->timings.mismatches, i);
        assert_true(it->timings.worst_excess == 1);
    }
    world_destroy(it);
}

static void carriers_deliver_and_shun_a_depot_that_is_walled_over(void **) {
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

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_every_scene_the_unit_travels_off_walls_and_agrees_with_astar),
        cmocka_unit_test(the_planner_sees_obstacles_where_they_are_drawn),
        cmocka_unit_test(a_seed_plays_out_the_same_way_each_time),
        cmocka_unit_test(under_fog_a_wall_counts_only_once_it_is_seen),
        cmocka_unit_test(another_algorithm_is_timed_afresh),
        cmocka_unit_test(on_terrain_landmarks_narrow_the_search_and_the_hierarchy_narrows_it_more),
        cmocka_unit_test(landmarks_keep_the_search_narrow_while_obstacles_move),
        cmocka_unit_test(with_an_index_every_answer_is_as_good_as_it_claims),
        cmocka_unit_test(the_index_follows_edits),
        cmocka_unit_test(astar_catches_an_answer_that_is_over_its_factor),
        cmocka_unit_test(carriers_deliver_and_shun_a_depot_that_is_walled_over),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
