/* A vacuum that cleans one flat after another, each by one rp_coverage. */
#ifndef DEMO_LIVE_SCENES_VACUUM_VACUUM_H
#define DEMO_LIVE_SCENES_VACUUM_VACUUM_H

#include "live/scenes/vacuum/flat.h"

/* In metres. */
constexpr double VACUUM_RADIUS = 0.17;
constexpr double DOCK_APPROACH = 0.6;
constexpr double FULL_RANGE = 70;

constexpr size_t FLAT_CELLS = (size_t)FLAT_WIDTH * FLAT_HEIGHT;

/* The world's unit is the vacuum, its goal is where that docks, and its path the next stretch. */
typedef struct cleaning {
    flat rooms;
    uint8_t occupancy[FLAT_CELLS]; /* the world's frame is a costmap of these */
    bool map_changed;
    rp_coverage *coverage;

    double yaw, shown_yaw; /* the second turns after the first, which jumps at corners */
    double range;          /* metres left in the battery */
    double stride;         /* metres driven in a tick */
    int idle_ticks;        /* since it finished, or its battery ran out */

    /* What the last cycle gave. */
    rp_coverage_phase phase;
    double way_home;
    points route;
    rp_coverage_areas areas;
    uint8_t states[FLAT_CELLS];

    uint64_t plans, charges; /* in this flat */
    uint64_t flats;

    furniture *held; /* by the mouse */
    point grip;      /* from the corner of that to the pointer */

    furniture *wanderer; /* the chair that last moved by itself */
    rp_cell wandering_from, wandering_to;
    bool had_way_home; /* when that set out */
} cleaning;

extern const scene vacuum_scene;

static inline bool is_stranded(const cleaning *job) {
    return job->range == 0 && job->phase == RP_RETURNING;
}

#endif
