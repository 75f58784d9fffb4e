/* What an order asks for. Orders that ask for the same thing have one destination between them, and
 * so one search. */
#ifndef RP_GAME_DESTINATION_H
#define RP_GAME_DESTINATION_H

#include "game/layer.h"
#include "game/ring.h"

typedef struct rp_terms {
    const rp_layer *layer;
    rp_order_options options; /* but for the priority, which is each order's own */
    uint32_t owner;           /* an order that may share with none; or RP_NOBODY */
} rp_terms;

typedef struct rp_destination {
    struct rp_router *router; /* or null */
    rp_ring active_orders;    /* its orders that have units */
    uint32_t orders;
    rp_terms terms;
    rp_rect box; /* round the positions at which a unit may arrive */
    uint64_t digest;
    struct rp_destination *next; /* in its bucket */
    size_t goal_count;
    rp_goal goals[]; /* as they were given */
} rp_destination;

/* Set `memory`, and zero the rest. */
typedef struct rp_destinations {
    rp_memory *memory;
    rp_destination **buckets;
    size_t bucket_count, count;
} rp_destinations;

/* Each must have been released. */
void rp_destinations_destroy(rp_destinations *table);

/* Finds or makes one, and counts one more order on it. Null where memory runs out. */
rp_destination *rp_destination_take(rp_destinations *table, const rp_terms *terms, rp_goals goals);

/* Counts one less, and frees it after the last. It must have no router by then. */
void rp_destination_release(rp_destinations *table, rp_destination *destination);

static inline rp_goals rp_goals_given(const rp_destination *destination) {
    return (rp_goals){destination->goals, destination->goal_count};
}

bool rp_same_terms(const rp_terms *a, const rp_terms *b);

/* Whether goals have gone so far, as a unit sees it, that the way to the old ones is no guide. */
bool rp_goals_have_leapt(rp_rect old_box, rp_rect box, rp_cell unit);

#endif
