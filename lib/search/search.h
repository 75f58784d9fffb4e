/* The state of a search that goes one node at a time, and the view that it has of a graph.
 *
 * The search runs back from the goals. best_first.inc is its loop, which alone is A* or Dijkstra's
 * search; dstar_lite.inc adds the steps that repair it. Each kind of graph compiles both for
 * itself, after it defines these:
 *
 *   typedef ... view;       the graph, with a label for each node
 *   typedef ... view_arcs;  a cursor over one node's arcs
 *
 *   rp_label  view_label(const view *, rp_node);
 *   void      view_set_label(view *, rp_node, rp_label);
 *   int64_t   view_estimate(const view *, rp_node from, rp_node to);   a consistent heuristic
 *   rp_outcome view_arcs_in(view *, rp_node, view_arcs *);
 *   rp_outcome view_arcs_out(view *, rp_node, view_arcs *);
 *   bool      view_next_arc(const view *, view_arcs *, rp_arc *);      open arcs only
 *   rp_outcome view_follow(view *, rp_node, uint32_t via, rp_arc *);    at infinite cost if closed
 *
 * dstar_lite.inc asks for a few more.
 *
 * A view keeps any path's cost plus two estimates from overflowing. If its costs may be negative,
 * it defines VIEW_HAS_NEGATIVE_COSTS and these too:
 *
 *   int64_t   view_floor(const view *, rp_node from, rp_node to);   what a free arc costs
 *   bool      view_is_goal(const view *, rp_node);
 *
 * The floor is a difference of potentials, so the arcs of a cycle that costs nothing are free. */
#ifndef RP_SEARCH_SEARCH_H
#define RP_SEARCH_SEARCH_H

#include "base/heap.h"
#include "search/guard.h"
#include "search/query.h"

typedef uint32_t rp_node;

/* An arc, as seen from one of its ends. */
typedef struct rp_arc {
    rp_node node; /* the other end */
    uint32_t via; /* names the arc among those out of its tail */
    int64_t cost;
} rp_arc;

constexpr uint32_t RP_VIA_NONE = UINT32_MAX; /* Arcs that are lent. */
typedef struct rp_arc_span {
    const rp_arc *at, *end;
} rp_arc_span;

static inline bool rp_take_arc(rp_arc_span *arcs, rp_arc *arc) {
    if (arcs->at == arcs->end) return false;
    *arc = *arcs->at++;
    return true;
}

/* The cheapest of those whose other end is `node`, or null. */
static inline const rp_arc *rp_cheapest_arc(rp_arc_span arcs, rp_node node) {
    const rp_arc *cheapest = nullptr;
    for (const rp_arc *arc = arcs.at; arc != arcs.end; arc++)
        if (arc->node == node && (!cheapest || arc->cost < cheapest->cost)) cheapest = arc;
    return cheapest;
}

/* Since increases wait for a path to run into them, rhs is never above g. So one number serves
 * for both: g is rhs once the node is expanded, and counts as infinite while it is queued. */
typedef struct rp_label {
    int64_t rhs;  /* the cost to a goal; RP_INFINITE where none is known */
    uint32_t via; /* the first arc of that path; RP_VIA_NONE at a goal */
    bool queued;
} rp_label;

#define RP_UNREACHED ((rp_label){RP_INFINITE, RP_VIA_NONE, false})

static inline int64_t rp_label_g(rp_label label) { return label.queued ? RP_INFINITE : label.rhs; }

typedef RP_ARRAY(rp_node) rp_nodes;

static inline void rp_nodes_reverse(rp_nodes *nodes) { RP_ARRAY_REVERSE(*nodes); }

typedef struct rp_search {
    rp_memory *memory;
    rp_heap queue;
    rp_node start;
    int64_t bound; /* it need not tell how much more than this the start costs */
    rp_node focus; /* the node that the heuristic aims at: the start, except in a pause */
    int64_t slack; /* the estimate from the focus to the start */
    int64_t km;
    bool keys_aged; /* a move or a raise may have left keys in the queue too low */

    /* The rest is for dstar_lite.inc. */
    bool live;        /* clear it to begin anew */
    uint64_t version; /* of the graph, when it began */
    bool mended;      /* the graph or the start has changed since */
    size_t tidy_at;   /* the queue's length at which outdated entries are swept out; 0 at first */

    rp_nodes wiped;        /* by the raise under way */
    size_t spread, healed; /* how many of those have passed the raise on, and got a new rhs */
    rp_nodes trail;        /* the last walk; in the end, the path */

    rp_guard guard;
    bool has_stuck;      /* in this query, so that further work is repair */
    uint64_t lowering;   /* the query's work before that */
    uint64_t worth;      /* the most that that has been: a guess at a new search */
    uint64_t focus_work; /* since the focus last moved */
    uint64_t booked;     /* the meter's reading when those were last brought up to date */
} rp_search;

/* Forgets everything but the guard, and the labels, which are the view's to clear. */
static inline void rp_search_begin(rp_search *search, rp_node start) {
    search->queue.count = search->wiped.count = search->trail.count = 0;
    *search = (rp_search){.memory = search->memory,
                          .queue = search->queue,
                          .start = start,
                          .bound = RP_INFINITE,
                          .focus = start,
                          .wiped = search->wiped,
                          .trail = search->trail,
                          .guard = search->guard};
}

static inline void rp_search_destroy(rp_search *search) {
    RP_ARRAY_RELEASE(search->memory, search->queue);
    RP_ARRAY_RELEASE(search->memory, search->wiped);
    RP_ARRAY_RELEASE(search->memory, search->trail);
}

#endif
