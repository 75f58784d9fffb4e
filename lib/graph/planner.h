/* The inside of a planner on a stored graph. graph_planner.c has its public calls, and engines.c
 * what its session calls back. */
#ifndef RP_GRAPH_PLANNER_H
#define RP_GRAPH_PLANNER_H

#include <replan/graph_planner.h>

#include "graph/bellman_ford.h"
#include "graph/index.h"
#include "graph/stored_search.h"
#include "search/classic.h"
#include "search/session.h"

/* A path or a cycle. */
typedef struct rp_route {
    rp_nodes nodes, arcs;
} rp_route;

typedef struct rp_graph_engine {
    rp_outcome (*run)(rp_graph_planner *planner, rp_node far_end, rp_query *query);
    /* Lists the last run's arcs, in the direction of travel. */
    rp_outcome (*trace)(rp_graph_planner *planner, rp_nodes *arcs);
} rp_graph_engine;

struct rp_graph_planner {
    const rp_graph *graph;
    rp_memory memory;
    rp_graph_planner_def def;

    rp_session session;
    rp_goal_nodes goals; /* the caller's, during a call */
    rp_node anchor;      /* the root of a pursuit */
    rp_route paths[2], cycle;

    const rp_graph_engine *method; /* that the query calls for */
    const rp_graph_engine *engine; /* that, or Bellman-Ford if it must stand in */
    rp_stats ran;                  /* the algorithm and the quality of the last search */
    rp_graph_landmarks landmarks;  /* that guide this call */
    rp_stored_search search;
    rp_classic classic;
    rp_bellman_ford potentials, from_source;
    uint64_t debt; /* of the calls that are not for a path, and so leave the session alone */
};

extern const rp_planner_ops rp_graph_planner_ops;

/* Fills in a route's nodes from its arcs. */
rp_outcome rp_route_add_nodes(rp_graph_planner *planner, rp_route *route, rp_node first);

#endif
