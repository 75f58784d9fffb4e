/* A forklift that carries pallets from bay to bay, among people. In metres and seconds. */
#ifndef DEMO_LIVE_SCENES_FORKLIFT_FORKLIFT_H
#define DEMO_LIVE_SCENES_FORKLIFT_FORKLIFT_H

#include "live/scenes/forklift/warehouse.h"

/* A tick is one cycle of planning and control, so the scene plays at twice the speed of life. */
constexpr double CYCLE_SECONDS = 1.0 / 30;
constexpr size_t WALKERS = 7;

/* From the axle, with x forwards. The first takes in the forks. */
constexpr box FORKLIFT_BODY = {-0.2, -0.35, 1.2, 0.7};
constexpr box PALLET = {0.6, -0.4, 0.8, 0.8};

typedef struct walker {
    point bound_for;
    double rest;  /* seconds that they will yet stand for */
    double still; /* and that they have stood for */
    double pace;
    bool mapped; /* on the costmap */
} walker;

typedef struct shift {
    warehouse floor;
    rp_moving_obstacle people[WALKERS]; /* as the controller is told of them */
    walker walkers[WALKERS];

    bay *target;
    bool loaded;
    double lifting; /* seconds spent at the target */
    rp_pose goal;   /* that was last planned for */
    uint64_t deliveries;
    uint64_t replans; /* paths that took the place of another to the same goal */
} shift;

extern const scene forklift_scene;

/* Where a pose is on the map, as the world's unit and goal are. */
static inline point floor_point(rp_pose pose) {
    return (point){pose.x / FLOOR_CELL, pose.y / FLOOR_CELL};
}

/* The user has dragged the goal away from the bay. */
static inline bool is_on_errand(const world *it) {
    return distance(it->goal, floor_point(((const shift *)it->state)->target->stand)) > 0;
}

/* driving.c */

extern const navigation forklift_navigation;

rp_status start_forklift(world *it, rp_pose pose);
rp_footprint forklift_footprint(bool loaded);
/* From a point to the body and its load; 0 within them. */
double distance_to_forklift(const world *it, point at);

/* walkers.c */

void place_walkers(world *it);
void move_walkers(world *it);

#endif
