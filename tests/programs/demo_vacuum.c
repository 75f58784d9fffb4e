/* The demo's vacuum, without a window. */
#include "live/scenes/vacuum/vacuum.h"
#include "worlds.h"

/* The body may brush a blocked cell, but keeps off its centre. */
static void assert_body_clear(const world *it) {
    const shape body = disc(it->unit, it->body - 0.5);
    const rp_rect near = shape_bounds(body, world_bounds(it));
    for (rp_cell cell = {.y = near.y}; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++)
            if (it->truth[cell_index(cell, it->width)] == RP_BLOCKED)
                assert_true(distance_to_shape(body, centre_of(cell)) > 0);
}

static void run_until(world *it, rp_coverage_phase phase, int most_ticks) {
    const cleaning *const job = it->state;
    for (int tick = 0; job->phase != phase; tick++) {
        assert_true(tick < most_ticks);
        world_tick(it);
        assert_ok(it->driver.status);
        assert_true(job->range > 0);
        assert_body_clear(it);
    }
}

static void it_charges_in_time_finishes_and_starts_on_another_flat(void **) {
    world *const it = make_world(&vacuum_scene, 1);
    cleaning *const job = it->state;
    /* One room will do, at a good pace. */
    const double wall = it->goal.x - job->rooms.dock_side * 45;
    world_paint(it, (point){wall, 0}, (point){wall, FLAT_HEIGHT}, 1.5, WALL);
    job->stride = 0.15;
    job->range = 15;
    run_until(it, RP_CHARGING, 300);
    assert_true(distance(it->unit, it->goal) < 0.5);
    const rp_coverage_areas early = job->areas;
    assert_true(early.covered > 1 && early.left > 1);

    run_until(it, RP_FINISHED, 1500);
    assert_true(job->charges > 0);
    assert_true(job->areas.left < 0.05 * job->areas.covered);
    for (int tick = 0; job->flats == 1; tick++) {
        assert_true(tick < 300);
        world_tick(it);
    }
    assert_int_equal(job->phase, RP_CLEANING);
    assert_true(job->areas.covered < 0.5 && job->areas.left > 40);
    world_destroy(it);
}

static void furniture_keeps_off_walls_and_the_vacuum_and_frees_what_it_shut_in(void **) {
    world *const it = make_world(&vacuum_scene, 2);
    cleaning *const job = it->state;
    for (int tick = 0; tick < 20; tick++) world_tick(it);
    furniture *const sofa = job->rooms.pieces;
    const rp_cell places[] = {{-50, -50}, {500, 70}, cell_at(it->unit), sofa->home};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        drag_furniture(it, &job->rooms, sofa, places[i]);
        assert_int_equal(walls_under(it, (shape){box_over(sofa->area), 0}), 0);
        assert_body_clear(it);
    }
    world_settle(it);
    const rp_rect near =
        rect_overlap(cells_in(box_grown(box_over(sofa->area), 1)), world_bounds(it));
    for (rp_cell cell = {.y = near.y}; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++)
            assert_int_equal(it->cover[cell_index(cell, it->width)], rect_holds(sofa->area, cell));

    const double shut_in = job->areas.unreachable;
    furniture *cupboard = job->rooms.pieces + job->rooms.count - 1; /* the box room's is the last */
    while (cupboard->kind != CUPBOARD) cupboard--;
    const rp_cell middle = {FLAT_WIDTH / 2 - 10, FLAT_HEIGHT / 2 - 4};
    drag_furniture(it, &job->rooms, cupboard, middle);
    world_settle(it);
    assert_true(job->areas.unreachable < shut_in - 0.5);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_charges_in_time_finishes_and_starts_on_another_flat),
        cmocka_unit_test(furniture_keeps_off_walls_and_the_vacuum_and_frees_what_it_shut_in),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
