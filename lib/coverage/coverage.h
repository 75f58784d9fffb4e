/* The inside of a coverage.
 *
 * It holds a robot, which takes in the costmap and keeps the way home. Its chart tells what is
 * left, and a draft lays out a plan for that. The plan is never edited: follow.c goes round what
 * has come to block it, and replan.c asks for another when the floor has changed enough.
 *
 * Lengths are in cells, and points are on the inflated map, unless they are said not to be. */
#ifndef RP_COVERAGE_COVERAGE_H
#define RP_COVERAGE_COVERAGE_H

#include "coverage/chart.h"
#include "coverage/snapshot.h"
#include "robot/robot.h"

/* A place on the plan: a point of the line that leads to one of its corners. */
typedef struct rp_plan_place {
    rp_vector point;
    size_t next; /* past the last corner, at the plan's end */
} rp_plan_place;

typedef struct rp_sweep_plan {
    rp_polyline corners;
    rp_plan_place reached;
    double turned, headway; /* by the robot, in radians, and by that place; since it last got on */
    int64_t promised;       /* how many cells it would sweep */
    int64_t swept_before;   /* the chart's count, as it was begun */
    bool gapped;            /* some of it was passed over, being blocked or too far off */
    bool stale;             /* another is called for */
} rp_sweep_plan;

/* Where the robot is, as of the last cycle. */
typedef struct rp_robot_state {
    bool known;
    rp_pose pose, dock;
    double moved;      /* in the last cycle; in metres, as are these two */
    double stride;     /* the most that it has lately moved in one */
    double way_home;   /* when there last was one, plus all that it has moved since */
    double turned;     /* in the last cycle, in radians */
    rp_vector at, was; /* in this cycle and the last */
    rp_escape lead;    /* where it must go first; or the same place */
    bool backs_out;    /* that is the way out of the dock */
    bool astray;       /* or back to the room, from a place that the grid does not join to it */
    rp_pose last_lead; /* in the world */
} rp_robot_state;

/* How well the robot keeps to its paths. In metres, in the world. All zero is the beginning. */
typedef struct rp_corner_guard {
    rp_vector drift;      /* the sum of its recent deviations from them */
    rp_pose stood_at;     /* it has stayed there, */
    uint32_t idle_cycles; /* for so many cycles in which it had a path */
    double span, left;    /* of driving a leg at a time: the last spell's, and what is left of it */
} rp_corner_guard;

struct rp_coverage {
    rp_coverage_def def;
    const char *error;
    rp_budget budget;
    rp_robot *robot; /* whose memory serves all the rest */
    rp_polygons zones;
    rp_chart chart;
    rp_linker linker;
    rp_draft draft;            /* the plan is stale while there is one */
    rp_map_snapshot *snapshot; /* the draft's map, if the robot's has left that frame; or null */
    rp_sweep_plan plan;

    rp_robot_state where;
    rp_corner_guard guard;
    rp_coverage_phase phase;
    bool must_charge;
    bool resuming;  /* the next cycle is the first on a new charge */
    bool undocking; /* the robot may yet be on the dock's approach */

    rp_polyline track; /* the last answer, */
    rp_poses poses;    /* and that in metres */
};

static inline double rp_cells_in(const rp_coverage *coverage, double metres) {
    return rp_in_cells(coverage->robot, metres);
}

static inline bool rp_is_past_end(const rp_sweep_plan *plan, rp_plan_place place) {
    return place.next >= plan->corners.count;
}

static inline bool rp_plan_has_ended(const rp_sweep_plan *plan) {
    return rp_is_past_end(plan, plan->reached);
}

/* cycle.c */

/* These take arguments that have been checked, and a chart that fits. */
rp_status rp_run_coverage(rp_coverage *coverage, rp_pose pose, rp_pose dock, double range,
                          rp_coverage_path *path);
rp_status rp_give_route(rp_coverage *coverage, rp_coverage_path *path);

/* replan.c */

/* Fits the chart to the latest costmap, if it does not. With `states`, it is made anew from those.
 */
rp_status rp_follow_frame(rp_coverage *coverage, const rp_costmap *states);

/* To be called before each costmap is synced, so that a paused draft outlives its frame. */
rp_status rp_keep_map_for_draft(rp_coverage *coverage, const rp_costmap *next);
void rp_end_draft(rp_coverage *coverage);

bool rp_needs_plan(const rp_coverage *coverage);

/* Lays out as much of a new plan as the budget allows, and takes it up once it is whole. */
rp_status rp_replan(rp_coverage *coverage, rp_coverage_path *path);

/* corners.c */

/* How far the move to a new pose has left the last path, in metres. */
rp_vector rp_deviation_of(const rp_coverage *coverage, rp_pose pose);

/* Ends a cycle's path at its first corner, if the robot has lately cut corners. */
void rp_guard_corners(rp_coverage *coverage, rp_vector deviation, rp_coverage_path *path);

/* footing.c */

/* Where the dock's approach begins. */
rp_vector rp_entry_of(const rp_coverage *coverage);

/* Finds the robot's foothold, and brings the chart up to date from there. */
rp_status rp_find_footing(rp_coverage *coverage);

/* move.c */

/* The most path, in metres, that the robot may have driven to get so far from its last pose. */
double rp_longest_move(const rp_coverage *coverage, double chord);

/* Takes in a cycle's pose, and sweeps the way to it. */
void rp_note_move(rp_coverage *coverage, rp_pose pose, rp_pose dock);

/* plan.c */

/* Whether the body fits at a point, and can get there. */
bool rp_is_usable(const rp_coverage *coverage, rp_vector point);

/* Keeps the plan where it was in the world, now that the chart has left that frame. */
void rp_carry_plan_over(rp_coverage *coverage, const rp_costmap *old);

/* These move a place along the plan, and return how far. The first stops at the next corner. The
 * second goes on past `least` until the place is usable, or the plan ends. */
double rp_step_along(const rp_sweep_plan *plan, rp_plan_place *place, double most);
double rp_seek_usable(const rp_coverage *coverage, rp_plan_place *place, double least);

/* progress.c */

/* Whether the robot is within the arrival distance of a point. */
bool rp_has_arrived_at(const rp_coverage *coverage, rp_vector point);

/* Moves the place that has been reached up to the robot, if that is on the plan. */
void rp_advance_on_plan(rp_coverage *coverage);

/* follow.c */

/* Moves that place on to the first place that is within so far a drive of the robot. */
rp_status rp_skip_far_places(rp_coverage *coverage, double farthest);

/* Lays the track from the robot to its lead. */
rp_status rp_begin_track(rp_coverage *coverage);

/* Lays the track from the robot along the plan, for at least `length` or to its end. */
rp_status rp_lay_plan_track(rp_coverage *coverage, double length);

#endif
