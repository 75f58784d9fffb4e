/* The demo's forklift, without a window. */
#include "live/scenes/forklift/forklift.h"
#include "worlds.h"

constexpr uint64_t MOST_TICKS = 3000;

/* By the corners of the cells along the walls' faces. */
static void assert_off_walls(const world *it) {
    const rp_rect near = rect_overlap(rect_round(cell_at(it->unit), 32), world_bounds(it));
    for (rp_cell cell = {.y = near.y}; cell.y < near.y + near.height; cell.y++)
        for (cell.x = near.x; cell.x < near.x + near.width; cell.x++) {
            const uint8_t *const here = &it->terrain[cell_index(cell, it->width)];
            if (cell.x == 0 || cell.y == 0) continue;
            const uint8_t *const below = here - it->width;
            if (here[0] == here[-1] && here[0] == below[0] && here[0] == below[-1]) continue;
            const point corner = {cell.x * FLOOR_CELL, cell.y * FLOOR_CELL};
            assert_true(distance_to_forklift(it, corner) > 0);
        }
}

static void tick_safely(world *it) {
    const shift *const job = it->state;
    world_tick(it);
    assert_true(it->tick < MOST_TICKS);
    assert_off_walls(it);
    for (const rp_moving_obstacle *each = job->people; each < job->people + WALKERS; each++) {
        const point at = {each->x, each->y};
        assert_true(distance_to_forklift(it, at) > each->radius);
        assert_int_equal(walls_under(it, in_floor_cells(disc(at, each->radius))), 0);
    }
}

static void it_delivers_a_pallet_and_touches_nothing(void **) {
    world *const it = make_world(&forklift_scene, 1);
    const shift *const job = it->state;
    const bay *const source = job->target;
    while (!job->loaded) tick_safely(it);
    assert_false(source->full);

    const bay *const destination = job->target;
    while (it->driver.pilot.velocity.speed == 0) tick_safely(it);
    assert_true(it->driver.pilot.velocity.speed < 0);
    while (job->loaded) tick_safely(it);
    assert_true(destination->full);
    assert_int_equal(job->deliveries, 1);
    world_destroy(it);
}

static void it_goes_where_it_is_sent_and_then_back_to_work(void **) {
    world *const it = make_world(&forklift_scene, 2);
    const point spot = {it->unit.x + 2 / FLOOR_CELL, it->unit.y};
    world_move_end(it, &it->goal, spot);
    assert_true(is_on_errand(it));
    while (is_on_errand(it)) tick_safely(it);
    assert_true(distance(it->unit, spot) * FLOOR_CELL < 0.15);
    assert_false(((const shift *)it->state)->loaded);
    world_destroy(it);
}

static void a_wall_in_its_bay_blocks_the_goal_until_it_is_erased(void **) {
    world *const it = make_world(&forklift_scene, 3);
    world_paint(it, it->goal, it->goal, 2, WALL);
    world_settle(it);
    assert_status(it->driver.status, RP_GOAL_BLOCKED);
    world_paint(it, it->goal, it->goal, 3, GROUND);
    world_settle(it);
    assert_ok(it->driver.status);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_delivers_a_pallet_and_touches_nothing),
        cmocka_unit_test(it_goes_where_it_is_sent_and_then_back_to_work),
        cmocka_unit_test(a_wall_in_its_bay_blocks_the_goal_until_it_is_erased),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
