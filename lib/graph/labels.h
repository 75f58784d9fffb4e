/* A label for every node of a stored graph. Clearing takes time only for those that were set. */
#ifndef RP_GRAPH_LABELS_H
#define RP_GRAPH_LABELS_H

#include "search/search.h"

typedef struct rp_stored_label {
    int64_t rhs;
    uint32_t via;
    bool queued;
    bool touched; /* it is on the list to be cleared */
    bool is_goal;
    uint8_t sweep; /* the last one that expanded it */
} rp_stored_label;

typedef struct rp_labels {
    RP_ARRAY(rp_stored_label) nodes;
    rp_nodes touched;
} rp_labels;

/* Clears the labels if asked to, and adds unreached ones up to `node_count`. */
rp_outcome rp_labels_prepare(rp_labels *labels, rp_memory *memory, size_t node_count, bool clear,
                             rp_meter *meter);
void rp_labels_destroy(rp_labels *labels, rp_memory *memory);

static inline rp_label rp_labels_get(const rp_labels *labels, rp_node node) {
    const rp_stored_label *const label = &labels->nodes.items[node];
    return (rp_label){label->rhs, label->via, label->queued};
}

static inline void rp_labels_set(rp_labels *labels, rp_node node, rp_label value) {
    rp_stored_label *const label = &labels->nodes.items[node];
    labels->touched.items[labels->touched.count] = node;
    labels->touched.count += !label->touched;
    label->rhs = value.rhs;
    label->via = value.via;
    label->queued = value.queued;
    label->touched = true;
}

#endif
