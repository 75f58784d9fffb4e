/* A* over the portals of one level, from the goals to the start. Its result is only a corridor for
 * the tile engine to search, so it does no harm if the hierarchy lags or changes meanwhile. */
#ifndef RP_INDEX_PORTAL_SEARCH_H
#define RP_INDEX_PORTAL_SEARCH_H

#include "field/field.h"
#include "index/hierarchy.h"
#include "index/landmark_guide.h"

/* A cluster that the search has reached. As in the tile engine, these are what the queue holds. A
 * node is a portal: its cluster's page times RP_MOST_PORTALS, plus its number there. */
typedef struct rp_portal_page {
    rp_cell corner;
    uint32_t cluster;
    uint32_t count;  /* of its portals */
    uint32_t labels; /* the first of theirs */
    uint32_t key;    /* as `best_portal` gives it; entries in the queue with another are outdated */
} rp_portal_page;

/* The ways between some cells and the portals of their cluster. */
typedef struct rp_portal_ends {
    uint32_t costs[RP_MOST_PORTALS];
    uint16_t routes[RP_MOST_PORTALS]; /* in a block */
} rp_portal_ends;

typedef struct rp_portal_search {
    const rp_hierarchy *hierarchy;
    const rp_grid *grid; /* that is searched; the hierarchy's own, or one like it */
    const rp_tile_kernel *kernel;
    const rp_level *level;
    const rp_landmark_guide *guide; /* or null */
    rp_rect frame;
    rp_pages pages;
    RP_ARRAY(rp_portal_labels) labels;
    rp_route_labels block_labels;
    rp_heap queue;
    rp_goal_cursor seeding;

    rp_cell start;
    uint32_t start_cluster;
    rp_portal_ends to_start, from_goals; /* the latter for the last tile to be seeded */
    uint32_t goal_tiles;
    uint32_t cost;          /* of the best path so far */
    uint32_t last, entry;   /* that path's last node, and the portal beyond it */
    int64_t least_estimate; /* a lower bound on the cost, unless a cell has grown lighter since */
} rp_portal_search;

/* Null if there is no memory. */
rp_portal_search *rp_portal_search_create(const rp_hierarchy *hierarchy, const rp_grid *grid,
                                          rp_memory *memory);
/* Null is ignored. */
void rp_portal_search_destroy(rp_portal_search *search);

/* From these two, RP_UNREACHABLE means only that this level is of no use for the query.
 *
 * The hierarchy must cover the grid at the beginning. The guide is optional, and aimed at the
 * start. */
rp_outcome rp_portal_search_begin(rp_portal_search *search, const rp_level *level, rp_cell start,
                                  const rp_landmark_guide *guide, rp_meter *meter);
rp_outcome rp_portal_search_run(rp_portal_search *search, rp_goals goals, rp_meter *meter);

/* Confines a field that has just begun to the tiles along the path just found. */
rp_outcome rp_lay_corridor(const rp_portal_search *search, rp_field *field, rp_meter *meter);

#endif
