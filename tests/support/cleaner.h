/* A test fixture: a simulated cleaning robot that follows a coverage's paths, with a battery, and
 * an inspector who watches it. Its memory is counted. */
#ifndef TESTS_SUPPORT_CLEANER_H
#define TESTS_SUPPORT_CLEANER_H

#include <math.h>

#include "support/flat.h"
#include "support/floor_plan.h"
#include "support/inspector.h"
#include "support/ledger.h"
#include "support/seeds.h"
#include "support/testing.h"

/* How it gets from one cycle's pose to the next. */
typedef enum driving {
    STOPS_AT_CORNERS, /* so it sweeps just what the coverage takes it to */
    DRIVES_THROUGH,   /* along the path, though the coverage sees only where that led */
    CUTS_CORNERS /* straight towards where the path is `lookahead` away, as pure pursuit does */
} driving;

typedef struct cleaner {
    /* A test may set these before it starts. */
    rp_coverage_def def; /* a radius of 0.17 m */
    floor_plan floor;    /* 4 by 3 m of 5 cm cells, and */
    flat home;           /* none; either may serve as the map */
    rp_pose dock;
    driving driving;
    double step;      /* the most that it drives in a cycle: 0.2 m */
    double lookahead; /* no less than `step` counts */
    bool bumps;       /* it stops once its body is 1 cm into an obstacle, as a bumper would */
    double noise;     /* the most by which it misses its aim, along each axis */
    double capacity;  /* of the battery, in metres: infinite */
    uint64_t seed;

    rp_coverage *coverage;
    const rp_costmap *map; /* what each cycle syncs */
    inspector inspector;   /* of the map that it started on */
    ledger accounts;
    rp_pose pose;
    double range;
    rp_coverage_path path; /* the last answer */
    int32_t cycles, plans, charges;
    uint64_t playing; /* the seed of a job that has not ended; or 0 */
    double driven;    /* with the tool on or off */
} cleaner;

int cleaner_set_up(void **state);
int cleaner_tear_down(void **state);
#define CLEANER_TEST(name) cmocka_unit_test_setup_teardown(name, cleaner_set_up, cleaner_tear_down)

/* Frees everything, which must leak nothing, and goes back to the settings above. */
void reset_cleaner(cleaner *c);

/* Runs a job for each seed, on a cleaner that has been reset. A failure names its seed. */
void play_seeds(cleaner *c, seeds range, void (*job)(cleaner *c));

/* Replaces the floor with an empty one of 5 cm cells. */
void resize_floor(cleaner *c, double width, double height);

/* Puts the robot in its dock, fully charged, with a new coverage that has synced the map. */
void start_on(cleaner *c, const rp_costmap *map);
void start_in_flat(cleaner *c, flat_def def);

/* The last path must lead from the pose, and be clear where it says so. */
void assert_path_is_sound(const cleaner *c);

/* Plans, and holds any path to that. The second syncs first. */
rp_status plan_unsynced_cycle(cleaner *c);
rp_status plan_cycle(cleaner *c);

/* Drives one step along the last path. The battery must not run out. */
void drive_step(cleaner *c);

/* One whole cycle, which must end in RP_OK or RP_PENDING. A robot that is charging is sent out
 * again. It fails a robot that has had far more cycles than the map calls for. */
rp_coverage_phase run_cycle(cleaner *c);

/* Runs cycles until one has that phase; or until the robot has driven so much further. */
void run_until(cleaner *c, rp_coverage_phase phase);
void run_for(cleaner *c, double metres);

/* Moves a chair of the flat, unless that would shut the robot in or leave it less floor than this.
 */
void push_chair_aside(cleaner *c, double least_floor);

/* Plans from the dock and takes the route, which must be clear and lead back to the dock. The
 * inspector sweeps it. */
inspection sweep_route(cleaner *c);

/* The inspector's findings, for the floor within reach of the dock's approach as it is now. */
inspection findings(cleaner *c);

rp_coverage_areas read_areas(cleaner *c);

/* The coverage and the inspector agree on each cell, and on the areas. */
void assert_chart_is_true(cleaner *c);

#endif
