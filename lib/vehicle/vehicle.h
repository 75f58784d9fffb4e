/* The inside of a vehicle.
 *
 * cycle.c runs one planning call. journey.c finds where things stand, and choice.c keeps the held
 * path or chooses a job that will make or mend it. job.c runs those within the budget, and
 * stand_in.c finds them a goal where the caller's will not do. answer.c writes the held path out as
 * poses.
 *
 * Lengths are in metres and poses in the world, so that a path outlives any move of the map. */
#ifndef RP_VEHICLE_VEHICLE_H
#define RP_VEHICLE_VEHICLE_H

#include <replan/vehicle.h>

#include "costmap/underfoot.h"
#include "costmap/waiting.h"
#include "vehicle/held_path.h"
#include "vehicle/search.h"
#include "vehicle/shortcuts.h"

typedef enum rp_job_kind {
    RP_NO_JOB,
    RP_FIRST_PATH, /* where none is held */
    RP_MEND,       /* a stretch of the held path, nearby and with little work */
    RP_REVIEW      /* a whole path, in case it is better than the held one */
} rp_job_kind;

typedef enum rp_job_phase { RP_BEGINNING, RP_ESTIMATING, RP_SEARCHING, RP_SMOOTHING } rp_job_phase;

typedef struct rp_job {
    rp_job_kind kind;
    rp_job_phase phase;
    rp_join ends;
    size_t first, end; /* the held segments that its path is to replace */
    double fence;      /* for the search */
    double most_cost;  /* a costlier path is of no use. Infinite unless the held one would do */

    bool reaches;   /* its path is to end at the caller's goal */
    uint64_t edits; /* of the map, as it began */
    uint64_t work;  /* so far */
} rp_job;

/* Which goals have been tried for a first path. All zero is its beginning. */
typedef struct rp_goal_choice {
    rp_status refusal;   /* for the goal itself; RP_OK until that is tried */
    int32_t ring, spoke; /* round the goal, of the next stand-in */
    bool any_yaw;        /* those with the goal's own yaw are used up */
} rp_goal_choice;

/* What a vehicle knows of the trip to its present goal. All zero is none. */
typedef struct rp_journey {
    bool begun;
    rp_pose goal;
    bool any_yaw;
    bool goal_moved;       /* a little, since the path was made for it */
    bool reaches;          /* or else the held path ends at a stand-in */
    bool goal_was_blocked; /* when that was chosen */
    rp_goal_choice goal_choice;
    rp_axle last_pose;
    uint64_t waits;      /* calls in which its way was blocked, less those in which it was clear */
    uint64_t idle_calls; /* calls running in which it has not moved on */
    uint64_t unreviewed; /* calls since the last review */
    bool mended;         /* since then */
    uint64_t reviewed_version; /* of the grid then */
    uint64_t review_work;      /* that its search took */
    bool stuck; /* no path, or no mend that was needed, was found on this version of the map */
    uint64_t stuck_version;
} rp_journey;

/* The held path, as the caller is lent it. */
typedef struct rp_laid_path {
    RP_ARRAY(rp_pose) poses;
    RP_ARRAY(bool) reversing;
    RP_ARRAY(size_t) firsts; /* each segment's first pose */
    uint64_t edits;          /* of the held path, when it was laid */
    double spacing;
    /* At whose start the poses end; or RP_NO_SEGMENT, for the vehicle's alone. */
    size_t last_segment;
    bool shown; /* in the last answer */
} rp_laid_path;

struct rp_vehicle {
    rp_vehicle_def def; /* its footprint is not kept */
    rp_memory memory;
    const char *error;
    rp_budget budget;
    uint64_t debt;
    rp_outline outline;
    rp_kinematics kinematics;

    rp_underfoot underfoot;
    rp_journey journey;
    rp_held_path held;
    rp_job job;
    rp_pose_search search;
    rp_shortcuts shortcuts;
    rp_cost_to_go to_goal, to_joint; /* the second is for mending */
    rp_laid_path laid;
    rp_inflated_map map;
};

/* One planning call. */
typedef struct rp_drive {
    rp_vehicle *vehicle;
    rp_pose pose;
    rp_join ends; /* the same, and the goal */
    rp_pricer pricer;
    rp_meter meter;
    rp_meter unmetered; /* for what lies outside the budget */
    bool patient;
    double gap; /* from the vehicle to its place on the held path */
    rp_vehicle_path *path;
} rp_drive;

/* How far aside a way round may lead and still be the same route: enough to pass a person. */
static inline double rp_sidestep_of(const rp_vehicle *vehicle) {
    return vehicle->outline.inscribed_radius + 1.25;
}

/* Whether it is too far off the held path to be following that. */
static inline bool rp_has_strayed(const rp_drive *call) {
    return call->gap > call->vehicle->def.tracking_tolerance + 1e-3;
}

/* cycle.c */

/* With RP_TOO_LARGE, it sets the vehicle's error to the limit that was met. */
rp_status rp_run_drive(rp_vehicle *vehicle, rp_pose pose, rp_pose goal, bool any_yaw,
                       rp_vehicle_path *path);

/* journey.c */

void rp_take_goal(rp_drive *call, rp_pose goal);
void rp_take_pose(rp_drive *call);

/* `since` is a pose from which the vehicle has come along the held path. */
void rp_find_own_place(rp_drive *call, rp_axle since);

/* With any job that was to change it. */
void rp_drop_held_path(rp_vehicle *vehicle);

/* Whether the vehicle is within the arrival distance and angle of a pose. */
bool rp_is_at(const rp_drive *call, rp_axle target);

/* A patient vehicle's is wider, so that it drives up to a goal that someone stands on. */
double rp_goal_tolerance(const rp_drive *call);

/* Whether the held path ends at a stand-in that is no longer within that. */
bool rp_ends_too_far_off(const rp_drive *call);

/* The first segment that keeps the vehicle from following the held path to its goal. */
size_t rp_first_fault(const rp_drive *call);

/* A search that has failed is not made again until something changes. */
void rp_note_stuck(rp_vehicle *vehicle);
bool rp_is_stuck(const rp_vehicle *vehicle);

/* choice.c */

/* Sets the job that is called for, and returns RP_PENDING; or else says how the call ends. */
rp_status rp_choose_job(rp_drive *call, bool may_mend);

/* job.c */

/* Goes on with the vehicle's job. Once that is done, its path is in `shortcuts`, with an end if it
 * is to be the held path's. RP_UNREACHABLE if it found none that is of use. */
rp_outcome rp_run_job(rp_drive *call);

void rp_end_job(rp_vehicle *vehicle);

/* Abandons any job, and the fields too. It is the only way on after RP_NO_MEMORY. */
void rp_forget_searches(rp_vehicle *vehicle);

/* stand_in.c */

/* The next pose to try in place of the goal, nearest first. The last search failed, if there was
 * one. False when none is left. */
bool rp_next_stand_in(rp_drive *call, double tolerance, bool after_search, rp_join *ends);

/* The cell of the grid to blame for a goal that is blocked, or cut off from a pose near it. */
rp_cell rp_blocker_of_goal(rp_drive *call, rp_axle near);

/* answer.c: both fill in the call's path. */

/* For a held path that is clear. */
rp_status rp_show_path(rp_drive *call);

/* Up to the wait distance before a segment that is blocked; or, with RP_NO_SEGMENT, before the
 * goal. */
rp_status rp_show_wait(rp_drive *call, size_t blocked);

#endif
