/* The input is a Moving AI .map file. */
#include "fuzz/readers.h"

static void assert_reads_alike_when_retyped(const uint8_t *bytes, size_t size,
                                            const rp_grid *grid) {
    char *const text = retyped(bytes, &size);
    rp_grid *twin;
    assert_ok(rp_grid_parse(text, size, nullptr, &twin, nullptr));
    const rp_rect bounds = rp_grid_bounds(grid), twin_bounds = rp_grid_bounds(twin);
    assert_memory_equal(&bounds, &twin_bounds, sizeof bounds);
    for (rp_cell at = {0, 0}; at.y < bounds.height; at.y++)
        for (at.x = 0; at.x < bounds.width; at.x++)
            assert_int_equal(rp_grid_weight(grid, at), rp_grid_weight(twin, at));
    rp_grid_destroy(twin);
    free(text);
}

void try_input(const uint8_t *bytes, size_t size) {
    ledger accounts = {};
    rp_grid_def def = rp_grid_defaults();
    def.allocator = ledger_allocator(&accounts);
    rp_grid *grid;
    rp_file_error error;
    const rp_status status = rp_grid_parse((const char *)bytes, size, &def, &grid, &error);
    assert_outcome_is_clear(status, grid, &error);
    if (grid) assert_reads_alike_when_retyped(bytes, size, grid);
    rp_grid_destroy(grid);
    assert_memory_was_modest(&accounts, size, 200); /* one row is padded to 64 */
}
