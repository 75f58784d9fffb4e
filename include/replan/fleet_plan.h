/** @file
 * Whole trips for a fleet, planned ahead: multi-agent path finding.
 *
 * An agent's cost runs to its last arrival, and it stays at its goal from then on. Where all
 * weights are 1, the sum of costs is the sum of those times.
 */
#ifndef REPLAN_FLEET_PLAN_H
#define REPLAN_FLEET_PLAN_H

#include <replan/fleet.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A way to plan for all agents. */
typedef enum rp_fleet_solver {
    /** A first plan at once, improved while the budget lasts; with none, until gains are rare. */
    RP_FLEET_ANYTIME,
    RP_FLEET_FIRST_PLAN, /**< That first plan alone, by LaCAM. */
    /** Each agent in turn, by number, takes its best path round those before it. One that finds
     * none moves to the front. If that keeps failing, the first plan stands. */
    RP_FLEET_PRIORITISED,
    /** The least sum of costs, by conflict-based search. For tens of agents: give it a budget. */
    RP_FLEET_OPTIMAL
} rp_fleet_solver;

/** A name such as "anytime", or null past the last solver. Static. */
RP_API const char *rp_fleet_solver_name(rp_fleet_solver solver);

/** Where an agent is at each step, from 0. It stays in the last cell. */
typedef struct rp_timed_path {
    const rp_cell *cells; /**< Each is the one before, or beside it. */
    size_t count;         /**< 0 for no agent. */
} rp_timed_path;

/** A plan. The fleet owns the paths, which last until it next plans or is destroyed. */
typedef struct rp_fleet_plan {
    const rp_timed_path *paths; /**< By agent number; null if there is no plan. */
    size_t count;               /**< Of paths. */
    uint64_t sum_of_costs;      /**< Of these paths. */
    uint64_t lower_bound;       /**< No plan costs less. */
    uint64_t work;              /**< Units of work that this call spent; see ::rp_budget. */
    uint32_t makespan;          /**< The step of the last arrival. */
    rp_fleet_solver solver;     /**< The one that these paths come from. */
    bool finished;              /**< The solver has no more to do. */
} rp_fleet_plan;

/** Plans for every agent, from the last cell that it is cleared for to its goal.
 *
 * One with no goal ends where it began, and one that has broken down stays put. A call goes on from
 * the last, unless the agents or the map have changed. It may overrun its budget by one step for
 * all agents or one search for a few, and the next call pays for that.
 * @param fleet The fleet.
 * @param solver How to plan.
 * @param budget A limit on work, or null for none.
 * @param plan Receives the best plan so far, if there is one, whatever the status.
 * @return ::RP_OK; ::RP_PENDING if the budget ended before that solver had a plan; ::RP_TOO_LARGE
 * if rp_fleet_def::search_memory did; ::RP_OUT_OF_MEMORY; or, for a job that is impossible,
 * ::RP_NO_PATH, ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED or ::RP_OCCUPIED (a shared start or goal).
 * rp_fleet_error() then names the agents.
 */
RP_API rp_status rp_fleet_solve(rp_fleet *fleet, rp_fleet_solver solver, const rp_budget *budget,
                                rp_fleet_plan *plan);

/** Has rp_fleet_next() lead the agents along the last plan, at whatever pace each keeps.
 *
 * They pass through each cell in the planned order, so none collides or deadlocks. The plan is
 * dropped when it is done, when a cell on what is left of it closes, when the grid grows, or when
 * an agent joins, leaves, breaks down, is carried off or gets a new goal. rp_fleet_tick() then
 * chooses moves again, so keep calling it. Takes time in proportion to the floor, and to the agents
 * times the makespan.
 * @return ::RP_OK, ::RP_NO_PATH if there is no plan for the fleet as it now is, ::RP_UNSUPPORTED if
 * cycles are allowed, or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_fleet_follow_plan(rp_fleet *fleet);

/** One trip among others whose paths are known. */
typedef struct rp_fleet_trip {
    rp_cell start;               /**< Where it is at step 0. */
    rp_cell goal;                /**< Where it must be able to stay for good. */
    const rp_timed_path *others; /**< They may not collide with each other. */
    size_t count;                /**< Of others. */
} rp_fleet_trip;

/** Finds the cheapest path for one trip that keeps out of the others' way, by safe intervals.
 *
 * It uses the fleet's floor and rules, but of its agents only those that have broken down. The
 * fleet owns the path, which lasts until the next such call. A call that its budget ends is not
 * resumed.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_PENDING, ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE,
 * ::RP_START_BLOCKED, ::RP_GOAL_BLOCKED, ::RP_OUTSIDE_MAP for a cell of another's path,
 * ::RP_OCCUPIED if two paths meet or one begins at the start, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_fleet_plan_trip(rp_fleet *fleet, const rp_fleet_trip *trip,
                                    const rp_budget *budget, rp_timed_path *path);

#ifdef __cplusplus
}
#endif
#endif
