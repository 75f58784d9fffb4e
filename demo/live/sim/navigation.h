/* The ways in which a world is planned on, such as a grid of weights, or a robot's costmap. */
#ifndef DEMO_LIVE_SIM_NAVIGATION_H
#define DEMO_LIVE_SIM_NAVIGATION_H

#include "common/autopilot.h"
#include "common/map_picture.h"

#include <replan/replan.h>

typedef struct world world;

enum { HEAVY_WEIGHT = 5, HEAVY_OCCUPANCY = 60 };

/* How to plan. */
typedef struct method {
    rp_algorithm algorithm;
    bool landmarks; /* wanted; they are built only for an algorithm that they serve */
} method;

static inline bool uses_landmarks(method how) {
    return how.landmarks && landmarks_serve(how.algorithm);
}

/* The hierarchy leaves short trips to D* Lite. */
static inline bool may_repair(rp_algorithm algorithm) {
    return algorithm == RP_AUTO || algorithm == RP_DSTAR_LITE ||
           algorithm == RP_DSTAR_LITE_PER_NODE || algorithm == RP_HIERARCHICAL;
}

static inline bool wants_index(method how) {
    return how.landmarks || how.algorithm == RP_HIERARCHICAL;
}

/* One planner, with its own copy of the map, and its last answer. */
typedef struct navigator {
    rp_grid *grid;
    rp_grid_index *index; /* null unless the method uses one */
    bool index_is_built;
    rp_grid_planner *planner;
    rp_robot *robot;
    rp_unknown_space unknown;
    autopilot pilot; /* in place of those, for a vehicle */

    rp_status status;
    points path; /* on the map */
    double cost;
    int64_t exact_cost; /* of the search's own path */
    rp_cell start, end; /* of that, which for a robot may be beside its pose and its goal */
    rp_stats stats;
    double seconds;       /* spent in the library's planning call, and on refreshing the index */
    double index_seconds; /* the second of those */
    bool is_resting;      /* no planning was due, so there is no time to chart */
} navigator;

static inline bool is_indexing(const navigator *it) { return it->index && !it->index_is_built; }

typedef struct navigation {
    uint8_t values[3]; /* of a cell, by material */
    bool y_up;
    const char *name; /* of what plans, where there is no `open` */
    /* Null where the scene sets up its own planning, and so has no choice of method.
     * `it` is all zero. Close it whether or not this succeeds. */
    rp_status (*open)(navigator *it, const world *on, method how);
    /* Copies part of what the world believes. */
    void (*learn)(navigator *it, const world *on, rp_rect window);
    /* Gives ::RP_PENDING after `work` units, unless that is 0. */
    void (*plan)(navigator *it, const world *on, point from, point to, uint64_t work);
    /* Optional: makes the next plan one from scratch, even if nothing has changed. */
    void (*forget)(navigator *it);
    map_picture (*picture)(const navigator *it);
    /* Works out a run of the world's marks. */
    void (*mark)(const uint8_t *terrain, const uint16_t *cover, uint8_t *marks, size_t count);
} navigation;

extern const navigation grid_navigation, robot_navigation;

void close_navigator(navigator *it);

/* For a scene that has its own planning, on a grid of weights in `it->grid`. */

void learn_weights(navigator *it, const world *on, rp_rect window);
map_picture picture_of_grid(const navigator *it);
void mark_weights(const uint8_t *terrain, const uint16_t *cover, uint8_t *marks, size_t count);

#define ON_A_GRID                                                                                  \
    .values = {[GROUND] = 1, [WALL] = RP_BLOCKED, [HEAVY] = HEAVY_WEIGHT},                         \
    .picture = picture_of_grid, .mark = mark_weights

#endif
