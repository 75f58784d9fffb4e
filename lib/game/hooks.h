/* How a game keeps its crowd informed, and takes it into its hash and saves, without knowing what a
 * crowd is. */
#ifndef RP_GAME_HOOKS_H
#define RP_GAME_HOOKS_H

#include "game/saved.h"

typedef struct rp_crowd rp_crowd;

typedef struct rp_crowd_hooks {
    /* It has joined an order, or left one. */
    void (*unit_changed)(rp_crowd *crowd, uint32_t unit);
    /* It has new goals, options or a new class. */
    void (*order_changed)(rp_crowd *crowd, uint32_t order, bool leapt);
    void (*reset)(rp_crowd *crowd);
    uint64_t (*hash)(const rp_crowd *crowd);
    void (*save)(const rp_crowd *crowd, rp_writer *out);
} rp_crowd_hooks;

#endif
