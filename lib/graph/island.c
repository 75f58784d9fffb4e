/* A search back from the goal learns that the start is cut off only after it has covered the whole
 * graph. Real networks have many small islands, and a glance forward finds those at once. */
#include "graph/stored_search.h"

/* Larger limits find larger islands, and add to the time of every first query. */
enum { MOST_NODES = 48, MOST_ARCS = 256, SLOT_BITS = 8, SLOT_COUNT = 1 << SLOT_BITS };

typedef struct island {
    rp_node nodes[MOST_NODES];
    uint8_t slots[SLOT_COUNT]; /* a hash table of places in `nodes`, plus 1 */
    uint8_t count;
} island;

/* False if there is no more room. */
static bool include(island *land, rp_node node) {
    uint32_t at = node * UINT32_C(0x9e3779b1) >> (32 - SLOT_BITS);
    for (; land->slots[at] != 0; at = (at + 1) % SLOT_COUNT)
        if (land->nodes[land->slots[at] - 1] == node) return true;
    if (land->count == MOST_NODES) return false;
    land->nodes[land->count++] = node;
    land->slots[at] = land->count;
    return true;
}

bool rp_is_marooned(const rp_stored_search *search, rp_node start) {
    island land = {.count = 0};
    ptrdiff_t arcs_left = MOST_ARCS;
    include(&land, start);
    for (size_t i = 0; i < land.count; i++) {
        const rp_arc_span arcs = rp_graph_arcs(search->graph, RP_OUT, land.nodes[i]);
        arcs_left -= arcs.end - arcs.at;
        if (search->labels.nodes.items[land.nodes[i]].is_goal || arcs_left < 0) return false;
        for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++)
            if (!include(&land, arc->node)) return false;
    }
    return true;
}
