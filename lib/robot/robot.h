/* The inside of a robot.
 *
 * cycle.c runs one planning call. targets.c and escape.c find the cells at its two ends, search.c
 * joins them, and choice.c weighs that against the course that the robot holds. For answer.c,
 * track.c ties the course to the robot's and the goal's own places, and poses.c writes it out in
 * metres.
 *
 * Lengths are in cells, and points are on the inflated map, unless they are said not to be. */
#ifndef RP_ROBOT_ROBOT_H
#define RP_ROBOT_ROBOT_H

#include <replan/robot.h>

#include "costmap/clearance.h"
#include "grid/goals.h"
#include "robot/abandoned.h"

/* One of the caller's goals that is on the map. */
typedef struct rp_target {
    size_t index;
    rp_vector goal;
    rp_vector entry; /* where its approach begins, or the same place */
    rp_vector place; /* that again, in the coordinates of courses */
    rp_cell cell;    /* to search for */
    bool usable;     /* the body can go from that cell to the goal */
    /* `goal` and `place` may be off the padded map, and `entry` is only a point on the way. */
    bool is_far;
} rp_target;

typedef struct rp_targets {
    RP_ARRAY(rp_target) list;
    rp_goal_list cells;
    double tolerance; /* that the planner has */
} rp_targets;

/* A straight way out of the inscribed band; or for a robot that is not in it, its own place. */
typedef struct rp_escape {
    rp_vector point;
    rp_cell cell; /* a foothold there */
    double score; /* less is better */
} rp_escape;

/* More headings leave a narrow place at more angles, and each takes a sweep. Two more follow the
 * robot's own yaw. */
constexpr int RP_ESCAPE_HEADINGS = 64;
constexpr int RP_MOST_ESCAPES = RP_ESCAPE_HEADINGS + 2;

typedef struct rp_escapes {
    rp_escape items[RP_MOST_ESCAPES]; /* the best first */
    size_t count;
} rp_escapes;

/* The footholds from which no goal was reached, kept while a search is paused. */
typedef struct rp_dead_ends {
    rp_cell cells[RP_MOST_ESCAPES];
    bool leads_near[RP_MOST_ESCAPES];
    size_t count;
} rp_dead_ends;

/* The lines that the robot is to follow, from its own place. */
typedef struct rp_track {
    RP_ARRAY(rp_vector) points;
    bool escapes;         /* its first line leads out of the inscribed band */
    size_t approach_from; /* the point at which the final approach begins, or SIZE_MAX */
} rp_track;

typedef struct rp_poses {
    RP_ARRAY(rp_pose) list;
    size_t escaping, approaching;
    double length, known_clear; /* in metres */
} rp_poses;

static inline void rp_clear_poses(rp_poses *poses) {
    *poses = (rp_poses){.list = poses->list};
    poses->list.count = 0;
}

/* What a robot knows of the trip to its present goal. All zero is a new one. */
typedef struct rp_trip {
    bool begun;
    rp_vector aim;  /* the `place` of the target that the held course was made for */
    bool reaches;   /* or else that course stops short of it */
    bool docking;   /* the robot has entered the final approach */
    bool waiting;   /* as the last call ended */
    uint64_t waits; /* calls in which its way was blocked, less those in which it was clear */
} rp_trip;

struct rp_robot {
    rp_robot_def def;
    rp_memory memory;
    const char *error;
    rp_approach approach;
    rp_budget budget;
    uint64_t spent; /* of that, in this call */
    rp_grid_planner *planner, *mender;

    rp_trip trip;
    rp_targets targets;
    rp_dead_ends dead_ends;
    rp_course_rules rules;
    rp_course held, fresh;
    rp_course rival, spliced; /* scratch */
    rp_abandoned abandoned;
    rp_track track;
    rp_poses poses; /* the last answer */
    rp_inflated_map map;
};

static inline double rp_in_cells(const rp_robot *robot, double metres) {
    return metres / robot->map.costs.resolution;
}

/* How far a robot may stray, or a goal move, without leaving the course: half a metre, within these
 * bounds. More keeps a course through worse localisation, and may join it from further off. */
static inline double rp_slack(const rp_robot *robot) {
    return rp_lesser(rp_greater(rp_in_cells(robot, 0.5), 3), 64);
}

/* How far aside a path may go and still be the same route: enough to pass a person, with the usual
 * inflation. More counts a neighbouring aisle as the same. */
static inline double rp_sidestep(const rp_robot *robot) {
    const double body = robot->def.already_inflated ? 0.25 : robot->def.radius;
    return rp_greater(rp_in_cells(robot, body + 1.25), rp_slack(robot));
}

static inline rp_vector rp_place_of(const rp_robot *robot, rp_vector point) {
    const rp_rect bounds = robot->rules.grid->bounds;
    return (rp_vector){point.x + bounds.x - 0.5, point.y + bounds.y - 0.5};
}

static inline rp_vector rp_point_of_place(const rp_robot *robot, rp_vector place) {
    return rp_offset(rp_place_of(robot, (rp_vector){}), place);
}

/* One planning call. */
typedef struct rp_cycle {
    rp_robot *robot;
    rp_pose pose;
    rp_vector at; /* the same place */
    const rp_pose *goals;
    bool patient; /* as the call began */
    rp_robot_path *path;
} rp_cycle;

/* cycle.c */

rp_status rp_run_cycle(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                       rp_robot_path *path);
void rp_forget_trip(rp_robot *robot);
void rp_aim_at(const rp_cycle *call, const rp_target *target);

/* answer.c: each fills in the call's path, and returns its status. */

/* Names a cell of the grid as the cause. */
rp_status rp_blame(const rp_cycle *call, rp_status status, rp_cell blocker);

/* For a robot on the final approach. RP_NO_PATH where it must plan as any other does. */
rp_status rp_follow_approach(const rp_cycle *call);

/* Follows the held course, which is clear, to a target or to the cell that stands in for it. */
rp_status rp_follow_course(const rp_cycle *call, const rp_escape *escape, const rp_target *target);

/* Drives up to what blocks the held course or, if that is clear, to what blocks its target. A robot
 * that only hesitates gets no path. */
rp_status rp_wait_on_course(const rp_cycle *call, const rp_escape *escape);

/* targets.c */

/* Finds the robot and the goals on the map, which it pads if they lie beyond the edge. The planner
 * may stop within `tolerance` of a target's entry. */
rp_status rp_take_targets(rp_robot *robot, rp_pose pose, const rp_pose *goals, size_t count,
                          double tolerance);

/* The target that is nearest to a point in the coordinates of courses. */
const rp_target *rp_nearest_target(const rp_targets *targets, rp_vector place);

/* The usable target with this cell; or else the nearest, if within the tolerance; or null. */
const rp_target *rp_target_served_by(const rp_targets *targets, rp_cell cell);

static inline bool rp_reaches(const rp_target *target, rp_cell cell) {
    return target && target->usable && rp_same_cell(target->cell, cell);
}

/* The cell of the grid to blame for a target that is not usable. */
rp_cell rp_blocker_of_target(const rp_robot *robot, const rp_target *target);

/* approach.c */

/* Whether the body can go from one point by another to the goal, with contact only where allowed.
 * If not, `*blocker` is the cell of the grid to blame. */
bool rp_approach_is_clear(const rp_robot *robot, rp_vector from, rp_vector via, rp_vector goal,
                          rp_cell *blocker);

/* The target on whose approach the robot is, and where it should join that line; or null. */
const rp_target *rp_find_approach(const rp_robot *robot, rp_vector at, double yaw, rp_vector *join);

/* escape.c */

typedef struct rp_escape_query {
    rp_vector at;
    double yaw;
    bool ahead;     /* those along the yaw are favoured, and not those along the held course */
    bool best_only; /* others may be left out */
} rp_escape_query;

/* There are none if the start is blocked. */
void rp_find_escapes(const rp_robot *robot, rp_escape_query query, rp_escapes *escapes);

/* search.c */

/* Plans within what is left of the call's budget, and within `most_work` unless that is 0. */
rp_status rp_search_in_budget(rp_robot *robot, rp_grid_planner *planner, uint64_t most_work,
                              rp_cell start, rp_goals goals, rp_grid_path *path);

/* Plans from the best escape that leads to a target, or failing that near one. Sets `*taken` unless
 * the start is blocked. */
rp_status rp_search_from(rp_robot *robot, rp_vector at, double yaw, rp_escape *taken,
                         rp_grid_path *path);

/* patience.c */

bool rp_has_patience(const rp_robot *robot);

/* Whether to wait for a blocked stretch to clear. `rival` is the way round, or null. */
bool rp_is_worth_waiting_for(const rp_robot *robot, rp_stretch blocked, const rp_stretch *rival);

/* Takes note of how a planning call ended. */
void rp_spend_patience(rp_robot *robot, rp_status status);

/* choice.c and mend.c: each sets `*changed` if it changes the held course. */

/* Takes into the held course those stretches of the fresh one that are called for. Afterwards it is
 * blocked only if that is worth waiting for. */
rp_status rp_choose_course(rp_robot *robot, bool *changed);

/* Replaces the blocked legs of the held course by ways round that keep to its route. */
rp_status rp_mend_course(rp_robot *robot, bool *changed);

/* track.c */

/* Lays the track from the robot, by its escape and the held course as far as that is clear, to
 * `end` if that is not null. */
rp_status rp_lay_track(rp_robot *robot, rp_vector at, const rp_escape *escape,
                       const rp_vector *end);
rp_status rp_extend_track(rp_robot *robot, rp_vector to);

/* Ends the track where it first comes within `radius` of a point, but after any way out. */
void rp_cut_track(rp_track *track, rp_vector centre, double radius);

/* poses.c */

/* Adds the poses from `*at` up to, but without, `to`, and moves it there. `spacing` is in metres.
 */
rp_status rp_draw_poses(rp_robot *robot, rp_poses *poses, double spacing, rp_pose *at, rp_pose to);

/* The last pose is `end` itself; where that is null, the track's end with the heading it had. */
rp_status rp_lay_poses(rp_robot *robot, rp_pose start, const rp_pose *end);

#endif
