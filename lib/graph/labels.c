#include "graph/labels.h"

static const rp_stored_label unreached = {.rhs = RP_INFINITE, .via = RP_VIA_NONE};

enum { FILLS_PER_UNIT = 512, CLEARS_PER_UNIT = FILLS_PER_UNIT / 4 }; /* in order, and at random */

static bool pay_for(rp_meter *meter, size_t count, size_t per_unit) {
    return rp_meter_pay_upkeep(meter, 1 + (count - 1) * RP_WORK_PER_UNIT / per_unit);
}

static rp_outcome clear_touched(rp_labels *labels, rp_meter *meter) {
    rp_nodes *const touched = &labels->touched;
    if (touched->count / CLEARS_PER_UNIT > labels->nodes.count / FILLS_PER_UNIT)
        labels->nodes.count = touched->count = 0;
    rp_stored_label *const nodes = labels->nodes.items;
    for (size_t count; (count = RP_MIN(touched->count, CLEARS_PER_UNIT)) > 0;
         touched->count -= count) {
        if (!pay_for(meter, count, CLEARS_PER_UNIT)) return RP_PAUSED;
        const rp_node *const last = touched->items + touched->count - count;
        for (size_t i = 0; i < count; i++) nodes[last[i]] = unreached;
    }
    return RP_DONE;
}

rp_outcome rp_labels_prepare(rp_labels *labels, rp_memory *memory, size_t node_count, bool clear,
                             rp_meter *meter) {
    if (clear) RP_DO(clear_touched(labels, meter));
    if (labels->nodes.count == node_count) return RP_DONE;
    /* The list has one to spare, since rp_labels_set() writes before it decides. */
    if (!RP_ARRAY_RESERVE(memory, labels->touched, node_count + 1) ||
        !RP_ARRAY_RESERVE(memory, labels->nodes, node_count))
        return RP_NO_MEMORY;
    for (size_t count; (count = RP_MIN(node_count - labels->nodes.count, FILLS_PER_UNIT)) > 0;
         labels->nodes.count += count) {
        if (!pay_for(meter, count, FILLS_PER_UNIT)) return RP_PAUSED;
        rp_stored_label *const first = labels->nodes.items + labels->nodes.count;
        for (size_t i = 0; i < count; i++) first[i] = unreached;
    }
    return RP_DONE;
}

void rp_labels_destroy(rp_labels *labels, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, labels->nodes);
    RP_ARRAY_RELEASE(memory, labels->touched);
}
