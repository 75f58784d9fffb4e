#include "graph/labels.h"

static const rp_stored_label unreached = {.rhs = RP_INFINITE, .via = RP_VIA_NONE};

bool rp_labels_cover(rp_labels *labels, rp_memory *memory, size_t node_count) {
    /* The list has one to spare, since rp_labels_set() writes before it decides. */
    if (!RP_ARRAY_RESERVE(memory, labels->touched, node_count + 1) ||
        !RP_ARRAY_RESERVE(memory, labels->nodes, node_count))
        return false;
    while (labels->nodes.count < node_count) labels->nodes.items[labels->nodes.count++] = unreached;
    return true;
}

void rp_labels_clear(rp_labels *labels) {
    rp_stored_label *const nodes = labels->nodes.items;
    const size_t node_count = labels->nodes.count, touched_count = labels->touched.count;
    if (touched_count > node_count / 4) /* in order is that much faster */
        for (size_t node = 0; node < node_count; node++) nodes[node] = unreached;
    else
        for (size_t i = 0; i < touched_count; i++) nodes[labels->touched.items[i]] = unreached;
    labels->touched.count = 0;
}

void rp_labels_destroy(rp_labels *labels, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, labels->nodes);
    RP_ARRAY_RELEASE(memory, labels->touched);
}
