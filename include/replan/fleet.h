/** @file
 * Many agents on one grid, which never collide, and make way for each other.
 *
 * In a step, an agent moves to a side or waits, whatever the grid's `moves`. No two share a cell
 * or swap. A wait costs 1, and a move the weight of the cell that it enters. This header drives a
 * fleet tick by tick, with goals that keep coming; fleet_plan.h plans whole trips ahead.
 *
 * Results depend on the calls, the seed and counted work, and never on the clock or the machine.
 * One thread at a time may use a fleet. Any call may return ::RP_INVALID_ARGUMENT, for a null
 * pointer or an agent that is not in the fleet.
 */
#ifndef REPLAN_FLEET_H
#define REPLAN_FLEET_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Constants and limits of fleets. */
enum {
    RP_FLEET_MAX_AGENTS = 65535,  /**< At one time. */
    RP_FLEET_MAX_CELLS = 1 << 21, /**< The floor's width times its height. */
    RP_FLEET_MAX_SIDE = 1 << 14,  /**< Its width or height. */
    RP_FLEET_MAX_STEPS = 1 << 24, /**< In a path that the caller gives. */
    RP_FLEET_MAX_CLEARANCE = 6,   /**< The greatest rp_fleet_def::clearance. */
    RP_NO_AGENT = 65535           /**< No agent has this number. */
};

/** The directions of travel that a cell allows, to be combined with `|`. */
enum {
    RP_PLUS_X = 1,        /**< To the next column. */
    RP_PLUS_Y = 2,        /**< To the next row. */
    RP_MINUS_X = 4,       /**< To the column before. */
    RP_MINUS_Y = 8,       /**< To the row before. */
    RP_ANY_DIRECTION = 15 /**< All four, as every cell has at first. */
};

/** How to make a fleet. Start from rp_fleet_defaults(). */
typedef struct rp_fleet_def {
    uint64_t seed; /**< Breaks ties. */
    /** The most bytes that a search for a plan may hold, beside its distance tables; 1 GiB by
     * default. */
    size_t search_memory;
    /** The most cells ahead that an agent is cleared for; 1 by default. More let a vehicle keep its
     * speed, and leave others less room. */
    uint32_t clearance;
    /** Lets agents move round a closed loop in one step, each into the cell of the next. That needs
     * perfect lockstep, so it is for games and for comparing with the literature. */
    bool allow_cycles;
} rp_fleet_def;

/** What one agent is to do. */
typedef struct rp_fleet_move {
    /** ::RP_OK, or why it is not heading for its goal: ::RP_NO_PATH, ::RP_GOAL_BLOCKED,
     * ::RP_START_BLOCKED (it has broken down, or its cell and all round it are closed), or
     * ::RP_PENDING (no tick has got to that goal yet). It may be told to make way even so. */
    rp_status status;
    /** Its cell after this step, if no agent is late. Vehicles go by `cleared` instead. */
    rp_cell next;
    /** The agent that must leave a cell before this one can go on; or ::RP_NO_AGENT. */
    uint32_t waits_for;
    /** How many of `cells` it may drive through now, however late any agent is. They stay its own
     * until it has passed them. The list is cut short only before a cell that closes, or if it
     * breaks down. */
    uint32_t cleared;
    rp_cell cells[RP_FLEET_MAX_CLEARANCE]; /**< In order, after the one that it is in. */
    bool arrived;                          /**< It is at its goal. */
    /** It has been on its way for 100 ticks more than four times its trip. Others may be in a jam,
     * or have no room to let it by: rp_fleet_solve() can tell which. */
    bool overdue;
} rp_fleet_move;

/** A fleet. Opaque. */
typedef struct rp_fleet rp_fleet;

/** The default settings. */
RP_API rp_fleet_def rp_fleet_defaults(void);

/** Makes an empty fleet. The caller owns it, and the grid must outlive it.
 *
 * It uses the grid's allocator, and follows the grid's changes. Its floor is the rectangle round
 * every cell that the grid has had meanwhile, and is blocked where the grid has none. After the
 * grid grows, the next call that needs the new cells takes as long as a first tick, and may return
 * ::RP_OUT_OF_MEMORY, or ::RP_TOO_LARGE if the floor would pass its limits.
 *
 * It holds 20 bytes a cell, and about 200 once it has ticked, beside its distance tables.
 * @param grid The map.
 * @param def The settings, or null for the defaults.
 * @param fleet Receives the fleet; null on failure.
 * @return ::RP_OK, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_fleet_create(const rp_grid *grid, const rp_fleet_def *def, rp_fleet **fleet);

/** Frees a fleet. Null is ignored. */
RP_API void rp_fleet_destroy(rp_fleet *fleet);

/** Makes cells one-way. A move needs its direction allowed by both of its cells.
 *
 * A lane for travel to the right, which may be joined and left at its sides, allows
 * `RP_ANY_DIRECTION & ~RP_MINUS_X`. Takes time in proportion to the area.
 * @return ::RP_OK or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_fleet_set_directions(rp_fleet *fleet, rp_rect area, unsigned directions);

/** Adds an agent with no goal. It gets the lowest number that is not in use, from 0.
 *
 * Takes constant time, or after a removal time in proportion to the agents.
 * @return ::RP_OK, ::RP_START_OUTSIDE, ::RP_START_BLOCKED, ::RP_OCCUPIED if another agent is in the
 * cell or cleared for it, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_fleet_add(rp_fleet *fleet, rp_cell cell, uint32_t *agent);

/** Takes an agent off the floor, and frees its cells, in constant time. */
RP_API rp_status rp_fleet_remove(rp_fleet *fleet, uint32_t agent);

/** Gives an agent a goal, which is copied, or with null takes it away, in constant time.
 *
 * It makes way for others at its goal too, and then goes back. Without a goal it moves only to make
 * way. Agents that share a goal reach it in turn. As a last resort, one that has been at its goal
 * makes way along a one-way cell with no way back, and then has ::RP_NO_PATH.
 * @return ::RP_OK or ::RP_GOAL_OUTSIDE.
 */
RP_API rp_status rp_fleet_set_goal(rp_fleet *fleet, uint32_t agent, const rp_cell *goal);

/** Says that an agent is now wholly in a cell, which frees those that it has left, in constant
 * time.
 *
 * Call it at any time, for agents in any order. A cell that the agent was not sent to means that it
 * was carried there, and ends its clearance.
 * @return ::RP_OK, ::RP_START_OUTSIDE, or ::RP_OCCUPIED if such a cell is another agent's.
 */
RP_API rp_status rp_fleet_set_position(rp_fleet *fleet, uint32_t agent, rp_cell cell);

/** Says that an agent cannot move, or that it can again, in constant time.
 *
 * Meanwhile the rest go round its cell and those that it was cleared for, since it may have stopped
 * in any of them. This also serves to hold an agent still while it is loaded.
 */
RP_API rp_status rp_fleet_set_broken(rp_fleet *fleet, uint32_t agent, bool broken);

/** Takes in changes to the map, and chooses every agent's next move.
 *
 * Call it about once in the time that a move takes. It needs a few milliseconds for thousands of
 * agents, and the first needs more, for the distance tables. Looking ahead takes what a budget's
 * work leaves, or up to 2,000 units without one. A budget also puts off tables. It may be overrun
 * by one table, by repairs after a change, and by about a unit for every 8 agents. The moves are
 * safe whatever it returns.
 * @param fleet The fleet.
 * @param budget A limit on work, or null for none.
 * @param work Receives the units of work spent; see ::rp_budget. May be null.
 * @return ::RP_OK, ::RP_PENDING if some agents still lack a table, ::RP_OCCUPIED if two are said to
 * be in one cell, ::RP_TOO_LARGE if the grid has outgrown the limits, or ::RP_OUT_OF_MEMORY. After
 * the last three, no new move is chosen.
 */
RP_API rp_status rp_fleet_tick(rp_fleet *fleet, const rp_budget *budget, uint64_t *work);

/** Tells an agent what to do, and clears it as far as is safe now.
 *
 * Ask again when the agent that it waits for has moved: that needs no tick. Takes constant time,
 * unless the map has changed.
 */
RP_API rp_status rp_fleet_next(rp_fleet *fleet, uint32_t agent, rp_fleet_move *move);

/** A phrase for people on why the last call that failed did so, such as "agents 3 and 7 share a
 * goal". It lasts until the fleet is next used. Never null. */
RP_API const char *rp_fleet_error(const rp_fleet *fleet);

#ifdef __cplusplus
}
#endif
#endif
