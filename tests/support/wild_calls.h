/* Arguments that are mostly in range, and now and then just outside it or at the ends of their
 * types; and a game's calls with those. */
#ifndef TESTS_SUPPORT_WILD_CALLS_H
#define TESTS_SUPPORT_WILD_CALLS_H

#include "support/dice.h"
#include "support/ledger.h"
#include "support/testing.h"

/* Usually from 0 to `most`. */
int32_t wild_value(dice *d, int32_t most);
/* Usually below `count`, and otherwise `limit` or more. */
uint32_t wild_number(dice *d, uint32_t count, uint32_t limit);
rp_cell wild_cell(dice *d, rp_rect bounds);
rp_rect wild_rect(dice *d, rp_rect bounds);
/* Of work: none, little, or more than can be counted. */
uint64_t wild_budget(dice *d);

/* Has one of the next few allocations fail. */
void fail_soon(dice *d, ledger *accounts);

/* These take orders and units that are numbered below `count`, or out of range. The first changes
 * the game, and fails the test if a call that is refused does so too. The second reads it. */
void make_wild_game_call(dice *d, rp_game *game, uint32_t count);
void make_wild_game_query(dice *d, const rp_game *game, uint32_t count);

#endif
