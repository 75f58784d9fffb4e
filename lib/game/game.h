/* The inside of a game. */
#ifndef RP_GAME_GAME_H
#define RP_GAME_GAME_H

#include "game/order.h"

constexpr uint32_t RP_NO_ORDER = UINT32_MAX; /* Where a unit is among an order's members. */
typedef struct rp_unit_reference {
    uint32_t order, member;
} rp_unit_reference;

/* An order's place in the game, and its part in the round of a tick that is under way. */
typedef struct rp_order_slot {
    rp_order *order; /* null where there is none */
    uint64_t share;  /* work: first that allowed, and then that spent */
    rp_outcome outcome;
    bool waiting;  /* to be served */
    bool has_more; /* for the next tick, whatever its outcome */
} rp_order_slot;

enum { RP_MOST_SPARE_ORDERS = 8 }; /* more saves allocation, and holds on to their fields */

struct rp_game {
    rp_memory memory;
    rp_land land;
    RP_ARRAY(rp_order_slot) slots;     /* by order */
    RP_ARRAY(rp_unit_reference) units; /* by number */
    rp_order *spares[RP_MOST_SPARE_ORDERS];
    size_t spare_count;

    RP_ARRAY(uint32_t) line; /* the orders that wait to be served; it has room for all */
    uint32_t first_in_line;  /* the order that a budget too small for all will serve first */
    bool has_begun;          /* there has been a tick since it was made or reset */
};

/* Null if the unit has no order. */
static inline rp_member *rp_game_member(const rp_game *game, uint32_t unit, rp_order **order) {
    if (!game || unit >= game->units.count) return nullptr;
    const rp_unit_reference reference = game->units.items[unit];
    if (reference.order == RP_NO_ORDER) return nullptr;
    *order = game->slots.items[reference.order].order;
    return &(*order)->members.items[reference.member];
}

/* Before the first tick: leaves no trace of the sequence in which the game was set up. */
void rp_game_begin(rp_game *game);

/* Refuses a class that the game lacks, and goals that are malformed or wholly off the map. */
rp_status rp_game_check_goals(const rp_game *game, uint32_t unit_class, rp_goals goals);

#endif
