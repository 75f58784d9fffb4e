/* The working memory of a sweep, which lowers a stored search's labels in batches. */
#ifndef RP_GRAPH_SWEEP_H
#define RP_GRAPH_SWEEP_H

#include "search/search.h"

/* A run of slots, and the g of the node that their arcs lead into. */
typedef struct rp_expansion {
    int64_t g;
    uint32_t first, count;
} rp_expansion;

/* A cost for the tail of the arc in a slot. */
typedef struct rp_offer {
    int64_t cost;
    uint32_t slot;
} rp_offer;

typedef struct rp_sweep_space {
    uint8_t serial; /* of the latest sweep */
    /* The pile is a queue in no order. Its keys leave out km. */
    rp_nodes pile;
    RP_ARRAY(int64_t) keys;
    rp_nodes batch;
    RP_ARRAY(rp_expansion) expansions;
    RP_ARRAY(rp_offer) offers;
    RP_ARRAY(uint8_t) better;  /* for each offer */
    RP_ARRAY(uint32_t) places; /* of the chosen keys or offers */
} rp_sweep_space;

void rp_sweep_space_destroy(rp_sweep_space *space, rp_memory *memory);

#endif
