/* A grid's index that is refreshed in full, in part or not at all, as the dice fall. */
#ifndef TESTS_SUPPORT_LAGGING_INDEX_H
#define TESTS_SUPPORT_LAGGING_INDEX_H

#include <replan/replan.h>

#include "support/dice.h"
#include "support/ledger.h"

/* All zero is none, and may be stirred and closed. */
typedef struct lagging_index {
    rp_grid_index *index;
    const rp_grid *grid;
    rp_grid *copy; /* if not null, the index is of this, which follows `grid` now and then */
    dice *dice;
    ledger *accounts; /* of the grid's allocator */
} lagging_index;

lagging_index open_lagging_index(const rp_grid *grid, bool of_a_copy, bool hierarchy, dice *d,
                                 ledger *accounts);
void stir_lagging_index(lagging_index *lagging);
void close_lagging_index(lagging_index *lagging);

#endif
