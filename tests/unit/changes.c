/* How a search that pauses learns of the tiles that have changed. */
#include "grid/changes.h"

#include "support/grids.h"
#include "support/testing.h"

enum { TILES = 8, PRICE = 2 };

/* The log names such a tile just once, for its last change, which made nothing lighter. */
static void a_pause_loses_no_tile_that_grew_lighter_and_then_heavier(void **) {
    rp_grid *const grid = new_grid(TILES * RP_TILE_SIDE, RP_TILE_SIDE, 5);
    rp_memory memory;
    assert_ok(rp_memory_init(&memory, grid->memory.allocator));
    rp_pages pages;
    rp_pages_init(&pages, &memory, sizeof(rp_cell));
    for (int32_t i = 0; i < TILES; i++) {
        const rp_cell corner = {i * RP_TILE_SIDE, 0};
        *(rp_cell *)rp_page_at(&pages, rp_pages_add(&pages, rp_cell_key(corner))) = corner;
    }
    rp_change_cursor changes = rp_changes_from_now(grid);
    set_cell(grid, 20, 8, 1);
    set_cell(grid, 24, 8, 9);

    uint32_t index;
    rp_meter meter = rp_meter_start((rp_budget){.work = 0}, 0);
    rp_meter_begin_turn(&meter, PRICE - 1);
    rp_skip_heavier_changes(&changes, grid);
    assert_int_equal(rp_next_changed_page(&changes, grid, &pages, &meter, PRICE, &index),
                     RP_PAUSED);
    rp_meter_begin_turn(&meter, UINT64_MAX);
    rp_skip_heavier_changes(&changes, grid);
    assert_int_equal(rp_next_changed_page(&changes, grid, &pages, &meter, PRICE, &index), RP_DONE);
    assert_int_equal(index, 1);

    assert_int_equal(rp_next_changed_page(&changes, grid, &pages, &meter, PRICE, &index), RP_DONE);
    set_cell(grid, 40, 8, 9);
    rp_skip_heavier_changes(&changes, grid);
    assert_false(rp_has_changes(&changes, grid));
    rp_pages_destroy(&pages);

    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_loses_no_tile_that_grew_lighter_and_then_heavier),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
