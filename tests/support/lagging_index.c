#include "support/lagging_index.h"

#include <stdlib.h>

#include "grid/grid.h"
#include "support/grids.h"
#include "support/testing.h"

/* Half of the copies lack the obstacles, as a site's map does. */
static void follow_grid(const lagging_index *lagging) {
    const rp_rect bounds = rp_grid_bounds(lagging->grid);
    const size_t width = (size_t)bounds.width, count = width * (size_t)bounds.height;
    uint8_t *const weights = malloc(count);
    assert_non_null(weights);
    assert_ok(rp_grid_read(lagging->grid, bounds, weights, width));
    const size_t cleared = chance(lagging->dice, 2) ? count / 2 : 0;
    for (size_t i = 0; i < cleared; i++) weights[i] = lagging->grid->lightest;
    assert_ok(rp_grid_set_bounds(lagging->copy, bounds, RP_BLOCKED));
    assert_ok(rp_grid_write(lagging->copy, bounds, weights, width));
    free(weights);
}

static rp_budget any_budget(dice *d) {
    return (rp_budget){.work = chance(d, 4) ? UINT64_C(1) << roll_below(d, 10) : 0};
}

lagging_index open_lagging_index(const rp_grid *grid, bool of_a_copy, bool hierarchy, dice *d,
                                 ledger *accounts) {
    lagging_index lagging = {.grid = grid, .dice = d, .accounts = accounts};
    if (of_a_copy) {
        lagging.copy = new_grid_from(&(rp_grid_def){.width = 1,
                                                    .height = 1,
                                                    .moves = grid->moves,
                                                    .kernel = grid->kernel,
                                                    .allocator = ledger_allocator(accounts)});
        follow_grid(&lagging);
    }
    rp_grid_index_def def = {.hierarchy = hierarchy, .budget = any_budget(d)};
    def.landmarks = (uint32_t)roll_below(d, RP_GRID_MAX_LANDMARKS + 1);
    assert_ok(rp_grid_index_create(of_a_copy ? lagging.copy : grid, &def, &lagging.index));
    return lagging;
}

void stir_lagging_index(lagging_index *lagging) {
    if (!lagging->index || chance(lagging->dice, 4)) return;
    if (lagging->copy && chance(lagging->dice, 4)) follow_grid(lagging);
    ledger *const accounts = lagging->accounts;
    const rp_budget budget = any_budget(lagging->dice);
    if (chance(lagging->dice, 10))
        accounts->fail_at = accounts->allocations + 1 + (size_t)roll_below(lagging->dice, 8);
    const rp_status status = rp_grid_index_refresh(lagging->index, budget);
    if (accounts->fail_at > 0 && accounts->allocations >= accounts->fail_at)
        assert_status(status, RP_OUT_OF_MEMORY);
    else if (budget.work == 0 || status != RP_PENDING)
        assert_ok(status);
    accounts->fail_at = 0;
}

void close_lagging_index(lagging_index *lagging) {
    rp_grid_index_destroy(lagging->index);
    rp_grid_destroy(lagging->copy);
}
