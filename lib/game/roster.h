/* A game's orders and units. A destination has a ring of orders, and each of those one of units:
 * the destination's members. */
#ifndef RP_GAME_ROSTER_H
#define RP_GAME_ROSTER_H

#include "game/destination.h"
#include "game/route.h"

typedef enum rp_freshness : uint8_t {
    RP_UNANSWERED,
    RP_OUTDATED,      /* it is for this cell, but the map or the goals have changed */
    RP_FOR_OLD_GOALS, /* on which the search is still working */
    RP_CURRENT        /* unless the land has news */
} rp_freshness;

typedef struct rp_answer {
    uint32_t cost;     /* with RP_OK and RP_NEAR_GOAL */
    uint8_t status;    /* an rp_status */
    uint8_t direction; /* RP_ARRIVED to stay */
    rp_freshness freshness;
} rp_answer;

typedef struct rp_unit {
    rp_link link;
    uint32_t order; /* or RP_NOBODY */
    uint32_t group; /* among its router's, at the last survey; RP_NOBODY on blocked ground */
    rp_cell cell;
    rp_answer answer;
    rp_route *route; /* or null */
} rp_unit;

typedef struct rp_order {
    rp_link link;
    rp_ring units;
    rp_destination *destination; /* null unless it is open */
    uint64_t given_in;           /* the first tick after it was opened, or its goals leapt */
    uint16_t unit_class;
    int8_t priority;
} rp_order;

typedef struct rp_roster {
    RP_ARRAY(rp_unit) units;
    RP_ARRAY(rp_order) orders;
    /* For each order, whether the next tick must look at it. They are bytes of their own, so that
     * threads can set them, and a tick can pass over thousands at a glance. */
    RP_ARRAY(uint8_t) calls;
    rp_destinations destinations;
} rp_roster;

static inline bool rp_has_way(rp_answer answer) {
    return answer.status == RP_OK || answer.status == RP_NEAR_GOAL;
}

/* It stands on blocked ground, and has found no way out. No goal can change that. */
static inline bool rp_is_stranded(const rp_unit *unit) {
    return unit->answer.freshness >= RP_FOR_OLD_GOALS && unit->answer.status == RP_START_BLOCKED &&
           unit->answer.direction == RP_ARRIVED;
}

/* Where an edit could open a way out for it. */
static inline rp_rect rp_exit_bounds(const rp_layer *layer, const rp_unit *unit) {
    return rp_rect_widen(rp_unit_square(layer, unit->cell), RP_GAME_MAX_WAY_OUT + 1);
}

static inline void rp_drop_route(rp_unit *unit, rp_memory *memory) {
    rp_route_destroy(unit->route, memory);
    unit->route = nullptr;
}

static inline void rp_forget_unit(rp_unit *unit, rp_memory *memory) {
    rp_drop_route(unit, memory);
    unit->answer = (rp_answer){};
}

/* A walk through a destination's members. */
typedef struct rp_members {
    rp_unit *unit; /* null after the last */
    const rp_order *order;
    uint32_t units_left, orders_left; /* this one included */
} rp_members;

static inline rp_members rp_members_from(const rp_roster *roster, uint32_t order, uint32_t orders) {
    if (orders == 0) return (rp_members){};
    const rp_order *const first = &roster->orders.items[order];
    return (rp_members){&roster->units.items[first->units.first], first, first->units.count,
                        orders};
}

static inline rp_members rp_next_member(const rp_roster *roster, rp_members at) {
    if (--at.units_left == 0)
        return rp_members_from(roster, at.order->link.after, at.orders_left - 1);
    at.unit = &roster->units.items[at.unit->link.after];
    return at;
}

static inline rp_members rp_members_of(const rp_roster *roster, const rp_destination *destination) {
    return rp_members_from(roster, destination->active_orders.first,
                           destination->active_orders.count);
}

#define RP_FOR_MEMBERS(at, roster, destination)                                                    \
    for (rp_members at = rp_members_of(roster, destination); (at).unit;                            \
         (at) = rp_next_member(roster, at))

#define RP_FOR_UNITS_OF(at, roster, order)                                                         \
    for (rp_members at =                                                                           \
             rp_members_from(roster, order, (roster)->orders.items[order].units.count > 0);        \
         (at).unit; (at) = rp_next_member(roster, at))

#endif
