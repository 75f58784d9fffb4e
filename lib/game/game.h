/* The inside of a game.
 *
 * The land is the map. The roster has the orders and the units, and joins orders that ask for the
 * same thing into one destination. A router finds the ways to each of those. A tick wakes the
 * routers that some change concerns, and shares its budget among them. */
#ifndef RP_GAME_GAME_H
#define RP_GAME_GAME_H

#include "base/heap.h"
#include "game/hooks.h"
#include "game/index.h"
#include "game/router.h"

/* A tick's tasks at a time. More can use more threads, and each keeps a workspace. */
enum { RP_MOST_TASKS = 32 };

/* A watch in brief: a bit for each strip of the map, both ways, that it touches. */
typedef struct rp_zones {
    uint64_t columns, rows;
} rp_zones;

typedef RP_ARRAY(rp_router *) rp_router_list;

struct rp_game {
    rp_memory memory;
    rp_land land;
    rp_game_index index;
    rp_roster roster;
    const rp_crowd_hooks *hooks; /* null unless it has a crowd */
    rp_crowd *crowd;

    /* Each of these has room for every router. */
    rp_router_list routers;
    RP_ARRAY(rp_zones) zones; /* beside those */
    rp_router_list due, batch;
    rp_router_list holders; /* those that are charged for memory */
    rp_heap line, evictions;

    uint64_t held;  /* bytes, that the holders are charged */
    uint64_t ticks; /* since it was made or reset */
    uint64_t clock; /* work, since then */
    uint64_t debt;  /* work that went past the last budget */
    rp_workspace workspaces[RP_MOST_TASKS];
};

/* Null if it has no order. */
static inline rp_unit *rp_unit_numbered(const rp_game *game, uint32_t number) {
    if (!game || number >= game->roster.units.count) return nullptr;
    rp_unit *const unit = &game->roster.units.items[number];
    return unit->order == RP_NOBODY ? nullptr : unit;
}

/* Null unless it is open. */
static inline rp_order *rp_order_numbered(const rp_game *game, uint32_t number) {
    if (!game || number >= game->roster.orders.count) return nullptr;
    rp_order *const order = &game->roster.orders.items[number];
    return order->destination ? order : nullptr;
}

static inline const rp_destination *rp_destination_of(const rp_game *game, const rp_unit *unit) {
    return game->roster.orders.items[unit->order].destination;
}

/* The work that a tick may spend, or RP_NO_LIMIT. */
static inline uint64_t rp_tick_limit(const rp_tick_def *def) {
    return rp_meter_start((rp_budget){.work = def ? def->work : 0}, 0).limit;
}

/* orders.c: refuses a class that the game lacks, and goals that are malformed or off the map. */
rp_status rp_game_check_goals(const rp_game *game, uint32_t unit_class, rp_goals goals);

/* orders.c: of one that is open. */
rp_order_options rp_options_given(const rp_order *order);

/* units.c: leaves no trace of the sequence in which orders and units were given. */
void rp_sort_roster(rp_roster *roster);

/* units.c: takes an order out of its destination's ring, as when its last unit goes. */
void rp_deactivate_order(rp_game *game, uint32_t order);

/* units.c: answers a unit that has kept to its route, and so needs no tick. False if it has not. */
bool rp_follow_route(const rp_game *game, rp_unit *unit);

/* answer.c: the answer for a unit, from whatever is known. */
rp_answer rp_answer_for(const rp_game *game, const rp_unit *unit);

/* steering.c: the answer that a unit would have at some cell, as far as its route or its field's
 * marks tell, and as much of the path from there as fits. `*count` is 0 if they do not tell. */
rp_answer rp_way_from(const rp_game *game, const rp_unit *unit, rp_cell cell, rp_cell *cells,
                      size_t room, size_t *count);

/* watch.c */

/* Makes it due, unless it is. */
void rp_wake(rp_game *game, rp_router *router);

/* Wakes the routers that a call or the land's news concerns, makes those that are missing, and
 * destroys those that have no members. False if memory ran out for some. */
bool rp_wake_routers(rp_game *game);

/* Notes a router's watch. */
void rp_post_watch(rp_game *game, const rp_router *router);

void rp_destroy_routers(rp_game *game);

/* eviction.c */

/* Brings what a router is charged up to date with what it holds. */
void rp_charge_router(rp_game *game, rp_router *router);

/* These return false if memory ran out. The first evicts searches until the game is within its
 * limit, and spares those that are due unless the tick is over. */
bool rp_enforce_limit(rp_game *game, bool tick_is_over);
bool rp_shed_idle_searches(rp_game *game);

#endif
