/* Keeps the landmarks' costs. They are only ever lowered, by Dijkstra's search: from a landmark
 * when its column is new, and afterwards from the arcs that have grown too cheap for it. */
#include "graph/index.h"

enum { WORK_PER_CHECK = RP_WORK_PER_NODE / 4 }; /* of one arc */

/* One column, as the labels of a search. */
typedef struct view {
    const rp_graph_index *index;
    int32_t *entries;
    rp_side side;
    int32_t sign;
    int64_t least_key; /* in the queue */
} view;

typedef struct view_arcs {
    rp_arc_span span;
    int64_t g;
} view_arcs;

static int32_t sign_of(size_t column) { return rp_column_side(column) == RP_OUT ? 1 : -1; }

/* Only the queue's first node is ever asked whether it is queued. It is, unless it has been lowered
 * since that entry was made. */
static inline rp_label view_label(const view *graph, rp_node node) {
    const int32_t cost = graph->sign * graph->entries[(size_t)node * graph->index->landmarks.width];
    return (rp_label){cost, RP_VIA_NONE, cost == graph->least_key};
}

static inline void view_set_label(const view *graph, rp_node node, rp_label label) {
    graph->entries[(size_t)node * graph->index->landmarks.width] = graph->sign * (int32_t)label.rhs;
}

static inline int64_t view_estimate(const view *, rp_node, rp_node) { return 0; }

static inline rp_outcome view_arcs_in(const view *graph, rp_node node, view_arcs *arcs) {
    *arcs = (view_arcs){rp_graph_arcs(graph->index->graph, graph->side, node),
                        view_label(graph, node).rhs};
    return RP_DONE;
}

/* What an arc adds to the cost `g` of a node that has been reached. */
static inline int64_t added_cost(const view *graph, int64_t g, int64_t cost) {
    return RP_MIN(rp_landmarks_scale(&graph->index->landmarks, cost), RP_LANDMARK_FAR - g);
}

static inline bool view_next_arc(const view *graph, view_arcs *arcs, rp_arc *arc) {
    if (!rp_take_arc(&arcs->span, arc)) return false;
    arc->cost = added_cost(graph, arcs->g, arc->cost);
    return true;
}

#include "search/best_first.inc"

static view view_of(const rp_graph_index *index) {
    const uint32_t column = index->column;
    return (view){index, index->rows + column, rp_column_side(column), sign_of(column), 0};
}

/* The rows begin on a cache line, so that each spans as few as it can. */
static rp_outcome make_room(rp_graph_index *index) {
    const size_t width = index->landmarks.width, count = index->graph->node_count;
    if (count > SIZE_MAX / 4 / width) return RP_NO_MEMORY;
    const size_t needed = count * width + RP_LANDMARK_LINE;
    if (needed <= index->block_size) return RP_DONE;
    const size_t size = RP_MAX(needed, index->block_size + index->block_size / 2);
    int32_t *const block = rp_allocate(&index->memory, size, sizeof *block);
    if (!block) return RP_NO_MEMORY;
    int32_t *const rows = block + (0 - (uintptr_t)block) / sizeof *block % RP_LANDMARK_LINE;
    if (index->rows) memcpy(rows, index->rows, index->row_count * width * sizeof *rows);
    rp_release(&index->memory, index->block, index->block_size, sizeof *block);
    index->block = block;
    index->block_size = size;
    index->landmarks.rows = index->rows = rows;
    return RP_DONE;
}

rp_outcome rp_columns_cover(rp_graph_index *index, rp_meter *meter) {
    const size_t width = index->landmarks.width;
    RP_DO(make_room(index));
    for (; index->row_count < index->graph->node_count; index->row_count++) {
        if (!rp_meter_pay(meter, width / RP_LANDMARK_LANES)) return RP_PAUSED;
        int32_t *const row = index->rows + index->row_count * width;
        for (size_t i = 0; i < width; i++) row[i] = sign_of(i) * RP_LANDMARK_UNREACHED;
    }
    return RP_DONE;
}

rp_outcome rp_columns_add(rp_graph_index *index, rp_node landmark) {
    index->column = (uint32_t)index->chosen.count;
    if (!RP_ARRAY_PUSH(&index->memory, index->chosen, landmark)) return RP_NO_MEMORY;
    index->landmarks.revision++;
    view graph = view_of(index);
    return add_goal(&index->search, &graph, landmark);
}

rp_outcome rp_columns_lower(rp_graph_index *index, rp_meter *meter) {
    view graph = view_of(index);
    for (const rp_heap *const queue = &index->search.queue; queue->count > 0;) {
        graph.least_key = queue->items[0].key;
        RP_DO(expand_top(&index->search, &graph, meter));
    }
    return RP_DONE;
}

static rp_outcome check(rp_graph_index *index, rp_arc_id id, rp_meter *meter) {
    if (!rp_meter_pay(meter, WORK_PER_CHECK)) return RP_PAUSED;
    const rp_stored_arc *const arc = &index->graph->arcs.items[id];
    const bool holds = arc->cost == RP_CLOSED ||
                       rp_landmarks_rise(&index->landmarks, arc->end[RP_OUT], arc->end[RP_IN]) <=
                           rp_landmarks_scale(&index->landmarks, arc->cost);
    return holds || RP_ARRAY_PUSH(&index->memory, index->broken, id) ? RP_DONE : RP_NO_MEMORY;
}

void rp_columns_distrust(rp_graph_index *index) {
    index->read = index->graph->cheaper.end;
    index->unchecked = index->graph->arcs.count;
    index->broken.count = index->search.queue.count = 0;
    index->mending = false;
}

static rp_outcome list_broken_arcs(rp_graph_index *index, rp_meter *meter) {
    const rp_journal *const journal = &index->graph->cheaper;
    if (!rp_journal_holds(journal, index->read)) rp_columns_distrust(index);
    for (; index->read < journal->end; index->read++)
        RP_DO(check(index, (rp_arc_id)rp_journal_at(journal, index->read), meter));
    for (; index->unchecked > 0; index->unchecked--)
        RP_DO(check(index, (rp_arc_id)index->unchecked - 1, meter));
    return RP_DONE;
}

/* Queues the end of an arc that is farther from the column's landmark, if the arc lowers it. */
static rp_outcome offer(rp_graph_index *index, rp_arc_id id) {
    const rp_stored_arc *const stored = &index->graph->arcs.items[id];
    view graph = view_of(index);
    const int64_t g = view_label(&graph, stored->end[graph.side]).rhs;
    if (g == RP_LANDMARK_UNREACHED || stored->cost == RP_CLOSED) return RP_DONE;
    const rp_arc arc = {stored->end[!graph.side], id, added_cost(&graph, g, stored->cost)};
    if (!improves(&graph, arc, g)) return RP_DONE;
    index->landmarks.revision++;
    return lower_vertex(&index->search, &graph, arc.node, g + arc.cost, id);
}

/* A column takes all of the arcs at once, so that it lowers no node twice. */
static rp_outcome mend_broken_arcs(rp_graph_index *index, rp_meter *meter) {
    for (; index->column < index->wanted; index->column++, index->offered = 0) {
        for (; index->offered < index->broken.count; index->offered++) {
            if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
            RP_DO(offer(index, index->broken.items[index->offered]));
        }
        RP_DO(rp_columns_lower(index, meter));
    }
    index->broken.count = index->column = 0;
    index->mending = false;
    return RP_DONE;
}

rp_outcome rp_columns_repair(rp_graph_index *index, rp_meter *meter) {
    if (index->mending) RP_DO(mend_broken_arcs(index, meter));
    RP_DO(list_broken_arcs(index, meter));
    if (index->broken.count == 0) return RP_DONE;
    index->mending = true;
    index->column = 0;
    index->offered = 0;
    return mend_broken_arcs(index, meter);
}
