/* The demo's fleet, without a window. */
#include "live/scenes/fleet/fleet.h"
#include "worlds.h"

/* The cells that a cart's body touches, at any heading. */
static rp_rect cells_under(const cart *which) {
    const double reach = length(CART_LENGTH, CART_WIDTH) / 2;
    const rp_cell first = cell_at((point){which->at.x - reach, which->at.y - reach});
    const rp_cell last = cell_at((point){which->at.x + reach, which->at.y + reach});
    return rect_enclosing(rect_round(first, 0), rect_round(last, 0));
}

static void assert_bodies_apart(const world *it) {
    const cart_fleet *const all = it->state;
    bool taken[STOCKROOM_HEIGHT][STOCKROOM_WIDTH] = {};
    for (const cart *each = all->carts; each < all->carts + CARTS; each++) {
        const rp_rect under = cells_under(each);
        for (int32_t y = under.y; y < under.y + under.height; y++)
            for (int32_t x = under.x; x < under.x + under.width; x++) {
                assert_false(taken[y][x]);
                assert_int_not_equal(rp_grid_weight(it->driver.grid, (rp_cell){x, y}), RP_BLOCKED);
                taken[y][x] = true;
            }
    }
}

static void run_safely(world *it, int steps) {
    for (int tick = 0; tick < steps * TICKS_IN_STEP; tick++) {
        world_tick(it);
        assert_ok(it->driver.status);
        assert_bodies_apart(it);
    }
}

static int carts_in(const cart_fleet *all, rp_rect area) {
    int count = 0;
    for (const cart *each = all->carts; each < all->carts + CARTS; each++)
        count += !rect_is_empty(rect_overlap(cells_under(each), area));
    return count;
}

static aisle *busiest_aisle(cart_fleet *all) {
    aisle *busiest = all->floor.aisles;
    for (aisle *each = busiest; each < all->floor.aisles + AISLES; each++)
        if (carts_in(all, each->area) > carts_in(all, busiest->area)) busiest = each;
    return busiest;
}

static void a_shut_aisle_empties_and_is_not_entered_while_deliveries_go_on(void **) {
    world *const it = make_world(&fleet_scene, 1);
    cart_fleet *const all = it->state;
    run_safely(it, 3);
    aisle *const way = busiest_aisle(all);
    set_aisle_shut(it, way, true);
    run_safely(it, 20);
    const uint64_t delivered = all->deliveries;
    for (int step = 0; step < 20; step++) {
        assert_int_equal(carts_in(all, way->area), 0);
        run_safely(it, 1);
    }
    assert_true(all->deliveries > delivered + 10);

    set_aisle_shut(it, way, false);
    for (int step = 0; carts_in(all, way->area) == 0; step++) {
        assert_true(step < 20);
        run_safely(it, 1);
    }
    world_destroy(it);
}

static void a_cart_that_breaks_down_between_cells_stays_until_it_is_repaired(void **) {
    world *const it = make_world(&fleet_scene, 2);
    cart_fleet *const all = it->state;
    run_safely(it, 2);
    cart *which = all->carts;
    while (distance(which->at, centre_of(which->cell)) < 0.3)
        assert_true(++which < all->carts + CARTS);
    const point spot = which->at;
    assert_ptr_equal(cart_at(it, spot), which);
    set_cart_broken(it, which, true);
    run_safely(it, 8);
    assert_true(distance(which->at, spot) == 0);
    set_cart_broken(it, which, false);
    run_safely(it, 2);
    assert_true(distance(which->at, spot) > 0);
    world_destroy(it);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shut_aisle_empties_and_is_not_entered_while_deliveries_go_on),
        cmocka_unit_test(a_cart_that_breaks_down_between_cells_stays_until_it_is_repaired),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
