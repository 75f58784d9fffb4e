/* Takes a job from its starts and goals to a plan: the tables, a first plan that shows whether
 * there is any, and then the solver that was asked for. */
#ifndef RP_MAPF_SOLVER_H
#define RP_MAPF_SOLVER_H

#include <replan/fleet_plan.h>

#include "cbs/cbs.h"
#include "mapf/anytime.h"
#include "mapf/lacam.h"
#include "mapf/prioritised.h"
#include "mapf/rooms.h"

/* Why a job has no plan. */
typedef enum rp_obstacle { RP_CUT_OFF, RP_NO_SIDING, RP_NO_ROOM } rp_obstacle;

typedef struct rp_solver {
    rp_fleet_job job;
    const rp_site *goals;
    rp_distances *tables;
    uint32_t *least_costs;
    uint32_t tables_built, rooms_planned;
    rp_distance_workspace workspace;
    rp_rooms rooms;
    rp_lacam lacam;

    rp_fleet_solver method; /* whose state is below */
    rp_anytime anytime;
    rp_prioritised prioritised;
    rp_cbs *cbs;
    rp_outcome outcome; /* of the method so far */

    bool has_plan;
    rp_joint_plan plan;
    rp_fleet_solver source;
    uint64_t cost, lower_bound;

    rp_obstacle obstacle;      /* with RP_UNREACHABLE */
    uint32_t culprit, company; /* an agent, and how many others share its room */
} rp_solver;

/* The job's tables and least costs are the solver's to make. Its starts and the goals must outlive
 * the solver, which may not be moved. Destroy it even after a failure. */
bool rp_solver_init(rp_solver *solver, rp_fleet_job job, const rp_site *goals);
void rp_solver_destroy(rp_solver *solver);

/* After RP_NO_MEMORY, it can only be read and destroyed. */
rp_outcome rp_solver_run(rp_solver *solver, rp_fleet_solver method, rp_meter *meter);

#endif
