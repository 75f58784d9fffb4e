/* The inside of a game. */
#ifndef RP_GAME_GAME_H
#define RP_GAME_GAME_H

#include "game/order.h"

#define RP_NO_ORDER UINT32_MAX

/* Where a unit is among an order's members. */
typedef struct rp_posting {
    uint32_t order, member;
} rp_posting;

/* One order's part in a round of a tick. */
typedef struct rp_job {
    rp_order *order;
    uint32_t number;
    rp_status status;
    uint64_t allowed, spent; /* ticks */
} rp_job;

enum { RP_MOST_SPARE_ORDERS = 8 };

struct rp_game {
    rp_memory memory;
    rp_land land;
    RP_ARRAY(void *) orders;    /* by number: each an rp_order, or null */
    RP_ARRAY(rp_posting) units; /* by number */
    rp_order *spares[RP_MOST_SPARE_ORDERS];
    size_t spare_count;

    /* Each has room for all the orders, so that a tick need not allocate. */
    RP_ARRAY(rp_job) jobs;
    RP_ARRAY(size_t) schedule; /* the jobs, by index, as they are to be run */
    uint32_t first_in_line;    /* the order that a budget too small for all will serve first */
    bool has_begun;            /* there has been a tick since it was made or reset */
};

/* Null if the unit has no order. */
static inline rp_member *rp_game_member(const rp_game *game, uint32_t unit, rp_order **order) {
    if (!game || unit >= game->units.count) return NULL;
    const rp_posting posting = game->units.items[unit];
    if (posting.order == RP_NO_ORDER) return NULL;
    *order = game->orders.items[posting.order];
    return &(*order)->members.items[posting.member];
}

/* Before the first tick: leaves no trace of the sequence in which the game was set up. */
void rp_game_begin(rp_game *game);

/* Refuses a class that the game lacks, and goals that are malformed or wholly off the map. */
rp_status rp_game_check_goals(const rp_game *game, uint32_t unit_class, const rp_goals *goals);

#endif
