#include "graph/states.h"

#include <string.h>

enum {
    JOURNAL_SIZE = 16384,  /* notices; more lets planners idle longer, at 8 bytes each */
    FIRST_SLOT_COUNT = 64, /* more saves doublings, and slows the clearing of a tiny search */
    MOST_STATES = 1 << 30,
    SLOTS_PER_WORK = 8, /* zeroed in order */
    WORK_PER_STATE = 4, /* put into its slot, or taken out */
    SMALL_TABLE = 4096  /* slots; a larger one would hold up a call as it doubled */
};

rp_callback_graph_def rp_callback_graph_defaults() { return (rp_callback_graph_def){}; }

rp_status rp_callback_graph_create(const rp_callback_graph_def *def, rp_callback_graph **graph) {
    if (graph) *graph = nullptr;
    if (!def || !graph || !def->successors || !def->predecessors) return RP_INVALID_ARGUMENT;
    rp_callback_graph made = {.def = *def};
    RP_TRY(rp_memory_init(&made.memory, def->allocator));
    if (rp_journal_reserve(&made.changed, &made.memory, JOURNAL_SIZE))
        *graph = rp_allocate(&made.memory, 1, sizeof made);
    if (!*graph) {
        rp_journal_destroy(&made.changed, &made.memory);
        return RP_OUT_OF_MEMORY;
    }
    **graph = made;
    return RP_OK;
}

void rp_callback_graph_destroy(rp_callback_graph *graph) {
    if (!graph) return;
    rp_memory memory = graph->memory;
    rp_journal_destroy(&graph->changed, &memory);
    rp_release(&memory, graph, 1, sizeof *graph);
}

rp_status rp_callback_graph_update(rp_callback_graph *graph, const rp_state *states, size_t count) {
    if (!graph || (!states && count > 0)) return RP_INVALID_ARGUMENT;
    for (size_t i = 0; i < count; i++) rp_journal_add(&graph->changed, states[i]);
    return RP_OK;
}

/* The slot that holds a state, or the empty one where it belongs. */
static inline uint32_t *slot_of(const rp_states *states, rp_state state) {
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15), once = state * odd;
    for (size_t at = (size_t)((once ^ once >> 32) * odd >> 32);; at++) {
        uint32_t *const slot = &states->slots[at & (states->slot_count - 1)];
        if (*slot == 0 || states->met.items[*slot - 1].state == state) return slot;
    }
}

/* Removing states in the reverse of their order never breaks another's chain of slots. */
static rp_outcome clear_states(rp_states *states, rp_meter *meter) {
    const size_t sweep = states->slot_count / SLOTS_PER_WORK;
    if (states->met.count * WORK_PER_STATE > sweep &&
        (!rp_meter_is_limited(meter) || rp_meter_charge_if_affordable(meter, sweep))) {
        memset(states->slots, 0, states->slot_count * sizeof *states->slots);
        states->met.count = 0;
    }
    for (; states->met.count > 0; states->met.count--) {
        if (!rp_meter_pay_upkeep(meter, WORK_PER_STATE)) return RP_PAUSED;
        *slot_of(states, states->met.items[states->met.count - 1].state) = 0;
    }
    return RP_DONE;
}

static rp_outcome begin_growth(rp_states *states) {
    const size_t count = RP_MAX(2 * states->slot_count, FIRST_SLOT_COUNT);
    uint32_t *const slots = states->met.count < MOST_STATES
                                ? rp_allocate(states->memory, count, sizeof *slots)
                                : nullptr;
    if (!slots) return RP_NO_MEMORY;
    rp_release(states->memory, states->slots, states->slot_count, sizeof *slots);
    states->slots = slots;
    states->dirty_slots = states->slot_count = count;
    states->unplaced = states->met.count;
    return RP_DONE;
}

static rp_outcome finish_growth(rp_states *states, rp_meter *meter) {
    while (states->dirty_slots > 0) {
        const size_t count = RP_MIN(states->dirty_slots, (size_t)SLOTS_PER_WORK * RP_WORK_PER_UNIT);
        if (!rp_meter_pay_upkeep(meter, count / SLOTS_PER_WORK)) return RP_PAUSED;
        states->dirty_slots -= count;
        memset(states->slots + states->dirty_slots, 0, count * sizeof *states->slots);
    }
    for (; states->unplaced > 0; states->unplaced--) {
        if (!rp_meter_pay_upkeep(meter, WORK_PER_STATE)) return RP_PAUSED;
        const size_t node = states->met.count - states->unplaced;
        *slot_of(states, states->met.items[node].state) = (uint32_t)node + 1;
    }
    return RP_DONE;
}

rp_outcome rp_states_prepare(rp_states *states, bool clear, rp_meter *meter) {
    RP_DO(finish_growth(states, meter));
    if (clear) return clear_states(states, meter);
    if (!rp_meter_is_limited(meter) || states->slot_count <= SMALL_TABLE ||
        states->met.count < states->slot_count / 8 * 3)
        return RP_DONE;
    RP_DO(begin_growth(states));
    return finish_growth(states, meter);
}

void rp_states_destroy(rp_states *states) {
    RP_ARRAY_RELEASE(states->memory, states->met);
    RP_ARRAY_RELEASE(states->memory, states->arcs);
    rp_release(states->memory, states->slots, states->slot_count, sizeof *states->slots);
}

bool rp_states_find(const rp_states *states, rp_state state, rp_node *node) {
    const uint32_t slot = states->met.count == 0 ? 0 : *slot_of(states, state);
    *node = slot - 1;
    return slot != 0;
}

rp_outcome rp_states_meet(rp_states *states, rp_state state, rp_node *node) {
    RP_ASSERT(states->dirty_slots == 0 && states->unplaced == 0);
    if (2 * states->met.count >= states->slot_count) {
        rp_meter unlimited = rp_meter_with_limit(RP_NO_LIMIT, 0);
        RP_DO(begin_growth(states));
        RP_DO(finish_growth(states, &unlimited));
    }
    uint32_t *const slot = slot_of(states, state);
    if (*slot == 0) {
        const rp_met_state met = {state, RP_UNREACHED};
        if (!RP_ARRAY_PUSH(states->memory, states->met, met)) return RP_NO_MEMORY;
        *slot = (uint32_t)states->met.count;
    }
    *node = *slot - 1;
    return RP_DONE;
}

/* Either lists arcs in `states`, or without that prices the ones to `sought`. */
struct rp_arc_list {
    rp_outcome outcome;
    rp_states *states;
    rp_node head; /* of arcs in; RP_VIA_NONE for arcs out */
    rp_state sought;
    int64_t least_cost;
};

static rp_outcome add(rp_arc_list *list, rp_state other, int64_t cost) {
    if (cost < 0) return RP_NEGATIVE_ARC;
    if (cost > RP_MAX_TOTAL_COST) return RP_OVERFLOWED;
    if (!list->states) {
        if (other == list->sought) list->least_cost = RP_MIN(list->least_cost, cost);
        return RP_DONE;
    }
    rp_node node;
    RP_DO(rp_states_meet(list->states, other, &node));
    const rp_arc arc = {node, list->head == RP_VIA_NONE ? node : list->head, cost};
    return RP_ARRAY_PUSH(list->states->memory, list->states->arcs, arc) ? RP_DONE : RP_NO_MEMORY;
}

void rp_arc_list_add(rp_arc_list *list, rp_state other, int64_t cost) {
    if (list && list->outcome == RP_DONE && cost != RP_CLOSED)
        list->outcome = add(list, other, cost);
}

rp_outcome rp_states_arcs(rp_states *states, rp_node node, bool inward, rp_arc_span *arcs) {
    const rp_callback_graph_def *const def = &states->graph->def;
    if (!RP_ARRAY_RESERVE(states->memory, states->arcs, 1)) return RP_NO_MEMORY;
    states->arcs.count = 0;
    rp_arc_list list = {.outcome = RP_DONE, .states = states, .head = inward ? node : RP_VIA_NONE};
    (inward != states->turned ? def->predecessors : def->successors)(
        def->context, states->met.items[node].state, &list);
    *arcs = (rp_arc_span){states->arcs.items, states->arcs.items + states->arcs.count};
    return list.outcome;
}

rp_outcome rp_callback_graph_cost(const rp_callback_graph *graph, rp_state state, rp_state other,
                                  bool inward, int64_t *cost) {
    rp_arc_list list = {.outcome = RP_DONE, .sought = other, .least_cost = RP_CLOSED};
    (inward ? graph->def.predecessors : graph->def.successors)(graph->def.context, state, &list);
    *cost = list.least_cost;
    return list.outcome;
}
