#include "graph/index.h"

enum {
    /* A root on a small island would waste a landmark, so its tree should hold this fraction of the
     * nodes. More tries waste fewer, and take longer on a graph that is all islands. */
    LEAST_SHARE = 16,
    MOST_REJECTED = 16,
    /* Most of the first tree's costs fit in this many bits. More rounds arcs less, and leaves less
     * room below RP_LANDMARK_FAR for longer paths. */
    USUAL_COST_BITS = 26,
    MOST_SHIFT = 30, /* keeps an estimate within 2^60 */
    WORK_PER_WEIGHING = RP_WORK_PER_NODE / 2
};

/* The tree runs against the column, so that the column's costs spread from a tip to the root. */
typedef struct view {
    const rp_graph *graph;
    rp_avoid *avoid;
    rp_side side;
} view;

typedef rp_arc_span view_arcs;

static inline rp_label view_label(const view *tree, rp_node node) {
    return rp_labels_get(&tree->avoid->labels, node);
}

static inline void view_set_label(const view *tree, rp_node node, rp_label label) {
    rp_labels_set(&tree->avoid->labels, node, label);
}

static inline int64_t view_estimate(const view *, rp_node, rp_node) { return 0; }

/* Adds the node to the tree. Edits in a pause may make a path cost more than any graph's total, and
 * the tree then ends there. */
static inline rp_outcome view_arcs_in(const view *tree, rp_node node, view_arcs *arcs) {
    rp_search *const search = &tree->avoid->search;
    *arcs = rp_graph_arcs(tree->graph, tree->side, node);
    if (view_label(tree, node).rhs > RP_MAX_TOTAL_COST) arcs->end = arcs->at;
    tree->avoid->subtrees.items[node] = (rp_subtree){0, node};
    return RP_ARRAY_PUSH(search->memory, search->trail, node) ? RP_DONE : RP_NO_MEMORY;
}

static inline bool view_next_arc(const view *, view_arcs *arcs, rp_arc *arc) {
    return rp_take_arc(arcs, arc);
}

#include "search/best_first.inc"

/* Multiples of the golden ratio spread the roots evenly over the ids. */
static rp_node draw_root(rp_avoid *avoid, size_t node_count) {
    const uint32_t fraction = ++avoid->roots * UINT32_C(0x9e3779b9);
    return (rp_node)((uint64_t)fraction * node_count >> 32);
}

static rp_outcome grow(view *tree, rp_meter *meter) {
    rp_avoid *const avoid = tree->avoid;
    rp_search *const search = &avoid->search;
    const size_t node_count = tree->graph->node_count;
    if (!RP_ARRAY_RESERVE(search->memory, avoid->subtrees, node_count)) return RP_NO_MEMORY;
    RP_DO(rp_labels_prepare(&avoid->labels, search->memory, node_count, avoid->phase == RP_ROOTING,
                            meter));
    if (avoid->phase == RP_ROOTING) {
        rp_search_begin(search, draw_root(avoid, node_count));
        RP_DO(add_goal(search, tree, search->start));
        avoid->phase = RP_GROWING;
    }
    while (search->queue.count > 0) RP_DO(expand_top(search, tree, meter));
    return RP_DONE;
}

/* The costliest quarter is left out, since a few huge costs must not blunt all the others. */
static uint8_t shift_for(const view *tree) {
    const rp_nodes *const nodes = &tree->avoid->search.trail;
    const int64_t usual = view_label(tree, nodes->items[nodes->count * 3 / 4]).rhs;
    uint8_t shift = 0;
    while (shift < MOST_SHIFT && usual >> shift >> USUAL_COST_BITS > 0) shift++;
    return shift;
}

static void begin_weighing(rp_graph_index *index, const view *tree) {
    rp_avoid *const avoid = tree->avoid;
    if (index->chosen.count == 0) index->landmarks.shift = shift_for(tree);
    for (size_t i = 0; i < index->chosen.count; i++)
        if (rp_column_side(i) != tree->side)
            avoid->subtrees.items[index->chosen.items[i]].error = -1;
    avoid->best = avoid->search.trail.items[avoid->search.trail.count - 1];
    avoid->phase = RP_WEIGHING;
}

/* Completes a node's subtree, and adds it to its parent's. */
static void weigh(const rp_graph_landmarks *landmarks, const view *tree, rp_node node) {
    rp_avoid *const avoid = tree->avoid;
    rp_subtree *const subtrees = avoid->subtrees.items, *const own = &subtrees[node];
    const rp_label label = view_label(tree, node);
    const rp_node root = avoid->search.start;
    if (own->error >= 0) {
        const int32_t estimate = tree->side == RP_OUT ? rp_landmarks_rise(landmarks, root, node)
                                                      : rp_landmarks_rise(landmarks, node, root);
        own->error += RP_MAX(rp_landmarks_scale(landmarks, label.rhs) - estimate, 0);
    }
    if (own->error > subtrees[avoid->best].error) avoid->best = node;
    if (node == root) return;

    const rp_node above = tree->graph->arcs.items[label.via].end[tree->side];
    rp_subtree *const parent = &subtrees[above];
    if (parent->worst == above || own->error > subtrees[parent->worst].error) parent->worst = node;
    parent->error = own->error < 0 || parent->error < 0 ? -1 : parent->error + own->error;
}

rp_outcome rp_avoid_choose(rp_graph_index *index, rp_meter *meter, rp_node *landmark) {
    rp_avoid *const avoid = &index->avoid;
    rp_nodes *const nodes = &avoid->search.trail;
    view tree = {index->graph, avoid, rp_column_side(index->chosen.count + 1)};
    while (avoid->phase != RP_WEIGHING) {
        RP_DO(grow(&tree, meter));
        if (nodes->count >= index->graph->node_count / LEAST_SHARE ||
            avoid->rejected++ == MOST_REJECTED)
            begin_weighing(index, &tree);
        else
            avoid->phase = RP_ROOTING;
    }
    for (; nodes->count > 0; nodes->count--) {
        if (!rp_meter_pay(meter, WORK_PER_WEIGHING)) return RP_PAUSED;
        weigh(&index->landmarks, &tree, nodes->items[nodes->count - 1]);
    }
    for (rp_node child; (child = avoid->subtrees.items[avoid->best].worst) != avoid->best;
         avoid->best = child)
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    *landmark = avoid->best;
    avoid->phase = RP_ROOTING;
    avoid->rejected = 0;
    return RP_DONE;
}

void rp_avoid_clear(rp_avoid *avoid) {
    rp_memory *const memory = avoid->search.memory;
    rp_search_destroy(&avoid->search);
    rp_labels_destroy(&avoid->labels, memory);
    RP_ARRAY_RELEASE(memory, avoid->subtrees);
    *avoid = (rp_avoid){.roots = avoid->roots, .search.memory = memory};
}
