/** @file
 * Paths for strategy games: thousands of units under orders, on a map under construction.
 *
 * Each tick, a game edits the map, gives orders and says where its units stand; calls
 * rp_game_tick(); and reads each unit's next step. Units that are bound for the same goals share
 * one search, which is repaired as things change, and a lone unit keeps only its path.
 *
 * The same calls in the same sequence give the same answers on the same ticks, whatever the
 * machine, compiler, kernel or number of threads. Calls that take a `const rp_game` affect
 * nothing, and any threads may make them at once while no other call is under way.
 */
#ifndef REPLAN_GAME_H
#define REPLAN_GAME_H

#include <replan/grid_planner.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Constants and limits of games. */
enum {
    RP_TERRAIN_KINDS = 256,       /**< A cell's kind of terrain is one byte. */
    RP_GAME_MAX_CLASSES = 64,     /**< The most unit classes. */
    RP_GAME_MAX_PLAYERS = 32,     /**< The most players that gates can tell apart. */
    RP_GAME_MAX_UNIT_SIZE = 16,   /**< The greatest side of a unit, in cells. */
    RP_GAME_MAX_ORDERS = 1 << 16, /**< Orders are numbered below this. */
    RP_GAME_MAX_UNITS = 1 << 22,  /**< Units are numbered below this. */
    RP_GAME_MAX_WAY_OUT = 32,     /**< How far a unit on blocked ground may step out, in cells. */
    RP_GAME_MAX_SIGHT = 64, /**< The greatest range, width or height of a goal that must be seen. */
    RP_GAME_MAX_STEERING = 8 /**< The greatest rp_order_options::steering_range. */
};

/** Names a class as one player's, wherever a call takes a class. A plain index is player 0's. */
#define RP_PLAYER_CLASS(unit_class, player) ((uint32_t)(unit_class) + (uint32_t)(player) * 256U)

/** A kind of unit, such as infantry, tanks or boats.
 *
 * A unit covers a square, and its position is that square's first cell: the one of least x and y.
 * There it has the heaviest weight that it covers, and is blocked if any of those cells is.
 */
typedef struct rp_unit_class {
    int32_t size;                      /**< The square's side, from 1 cell. */
    uint8_t weights[RP_TERRAIN_KINDS]; /**< For each kind of terrain: 1 to 255, or ::RP_BLOCKED. */
} rp_unit_class;

/** How to make a game. Start from rp_game_defaults(). */
typedef struct rp_game_def {
    int32_t width;  /**< In cells. */
    int32_t height; /**< In cells. */
    /** `width * height` kinds, row by row, which are copied; or null for kind 0 throughout. */
    const uint8_t *terrain;
    const rp_unit_class *classes; /**< Copied. Other calls name a class by its index here. */
    size_t class_count;           /**< At least 1. */
    rp_moves moves;               /**< ::RP_MOVES_8 by default. */
    rp_kernel kernel;             /**< ::RP_KERNEL_AUTO by default. */
    rp_allocator allocator;       /**< Called from the threads that run a tick's tasks too. */
    /** ::RP_AUTO, for cheapest paths; or ::RP_HIERARCHICAL, which finds a lone unit's long path
     * several times as fast, and lets it cost a little more. */
    rp_algorithm algorithm;
    /** How many players gates tell apart; 0 for a game without gates. Allies can be one player. */
    uint32_t players;
    /** Bytes that searches may keep between ticks; 0 means 256 MiB. Past that, those that were
     * needed longest ago give way to plain paths. Landmarks may take three quarters as much again.
     * Every player must use the same limit. */
    uint64_t memory_limit;
    /** The kinds of terrain, such as water, that a class may be unable to cross but can see over.
     */
    bool see_over[RP_TERRAIN_KINDS];
} rp_game_def;

/** A game's map, orders and units. Opaque. */
typedef struct rp_game rp_game;

/** The default settings, with no size or classes yet. */
RP_API rp_game_def rp_game_defaults(void);

/** Makes a game with no buildings, orders or units. The caller owns it.
 *
 * It holds about 20 bytes a cell, most of them an index, and 5 more for each class of each player.
 * Making it takes about 0.1 s for a million cells, and ::RP_HIERARCHICAL adds to both.
 * @return What rp_grid_create() does, or ::RP_UNSUPPORTED for another algorithm. On failure `*game`
 * is null.
 */
RP_API rp_status rp_game_create(const rp_game_def *def, rp_game **game);

/** Frees a game. Destroy any planners on its grids first. Null is ignored. */
RP_API void rp_game_destroy(rp_game *game);

/** Copies kinds of terrain into a rectangle, from rows that begin `stride` bytes apart.
 *
 * It never allocates. For each class an edit takes time in proportion to its area, plus a visit to
 * each 16x16 tile on the smaller side of any component that it cuts, joins or must look round.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_game_write_terrain(rp_game *game, rp_rect rect, const uint8_t *kinds,
                                       size_t stride);

/** Blocks a rectangle for every class. Buildings may overlap. Costs as a write of terrain does.
 * @return As rp_game_write_terrain(); ::RP_TOO_LARGE if a cell lies under 255 already; or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_game_place_building(rp_game *game, rp_rect rect);

/** Takes away a building. Cells that others cover stay blocked.
 *
 * A rectangle that was not placed as one is cut out of those that cover it. That allocates, and
 * also takes time in proportion to all the buildings.
 * @return As rp_game_write_terrain(); ::RP_INVALID_ARGUMENT too if a cell lies under none; or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_game_remove_building(rp_game *game, rp_rect rect);

/** Places a gate, or changes who may pass the one that has this very rectangle.
 *
 * Player p may pass if bit p of `open_to` is set. To the others it is a building.
 * @return As rp_game_place_building(); ::RP_INVALID_ARGUMENT too if rp_game_def::players is 0.
 */
RP_API rp_status rp_game_set_gate(rp_game *game, rp_rect rect, uint32_t open_to);

/** Takes away a gate.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if none has this very rectangle.
 */
RP_API rp_status rp_game_remove_gate(rp_game *game, rp_rect rect);

/** A class's weight at each position, always current; null if there is no such class.
 *
 * The game owns it. Planners on it, as for a preview under the cursor, do not affect the game.
 */
RP_API const rp_grid *rp_game_grid(const rp_game *game, uint32_t unit_class);

/** Whether a unit could reach a goal as the map is now, stepping out first if it must.
 *
 * Takes constant time for each 16x16 tile that the goal touches. Allocates only to step out.
 * @return ::RP_OK, ::RP_NO_PATH, ::RP_START_OUTSIDE, ::RP_GOAL_OUTSIDE, ::RP_INVALID_ARGUMENT or
 * ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_game_check_reach(const rp_game *game, uint32_t unit_class, rp_cell from,
                                     rp_goal goal);

/** Opens an order to go to whichever of `count` goals is cheapest to reach. They are copied.
 *
 * A unit has arrived once any cell that it covers is in a goal. The game picks the number; keep
 * those small, since they index an array. An order that is open already keeps its units, its
 * options and what it can of its search: call this again whenever a target moves or a depot falls.
 * @return ::RP_OK, ::RP_GOAL_OUTSIDE, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_game_set_order(rp_game *game, uint32_t order, uint32_t unit_class,
                                   const rp_goal *goals, size_t count);

/** What an order asks beyond its goals. All zero is the default. Lengths are in cells. */
typedef struct rp_order_options {
    /** Under a budget, higher goes first; and among equals, the order that was given last. */
    int8_t priority;
    /** A unit has arrived only where it has a clear line to a goal's area. Whatever blocks its
     * class hides the goal, save the area itself and the terrain in rp_game_def::see_over. */
    bool needs_sight;
    /** A unit has arrived only if it is at least this far from the goal's area. */
    int32_t least_range;
    /** If above 0, goals count as cut off unless some way to them stays this near to the rectangle
     * round the units and the goals, as those stood when the goals were given. */
    int32_t most_detour;
    /** Ticks also find the cost at every cell this near to a unit; see replan/steering.h. */
    int32_t steering_range;
} rp_order_options;

/** Sets an open order's options, which hold until it is closed. They are copied.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT, also for a negative length or a least range above a
 * goal's range; ::RP_TOO_LARGE; or ::RP_OUT_OF_MEMORY. rp_game_set_order() holds new goals to them
 * in the same way.
 */
RP_API rp_status rp_game_set_options(rp_game *game, uint32_t order,
                                     const rp_order_options *options);

/** Ends an order and removes its units, in constant time for each. The next tick frees its search.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it is not open.
 */
RP_API rp_status rp_game_close_order(rp_game *game, uint32_t order);

/** Says which order a unit follows and where it stands, in constant time.
 *
 * Call it whenever either changes. The game picks the unit's number, which indexes an array.
 * Several threads may at once move units that keep their orders, and read their steps, as long as
 * each order's units stay on one thread.
 * @return ::RP_OK, ::RP_START_OUTSIDE, ::RP_TOO_LARGE, ::RP_OUT_OF_MEMORY, or
 * ::RP_INVALID_ARGUMENT if the order is not open.
 */
RP_API rp_status rp_game_set_unit(rp_game *game, uint32_t unit, uint32_t order, rp_cell cell);

/** Takes a unit off its order, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it has none.
 */
RP_API rp_status rp_game_remove_unit(rp_game *game, uint32_t unit);

/** One of a tick's tasks. */
typedef void rp_task(void *tasks, size_t index);

/** How to run a tick. All zero means no limit, on the calling thread. */
typedef struct rp_tick_def {
    /** The most units of work to spend (see ::rp_budget), or 0 for no limit. Most goes by priority,
     * and a quarter to short searches and those that have waited longest, so that none starves.
     * Looking at each unit is outside the budget. */
    uint64_t work;
    /** Optional. Must call `task(tasks, i)` once for each i below `count`, on any threads, and
     * return when all have. A tick may call this several times. */
    void (*parallel_for)(void *context, rp_task *task, void *tasks, size_t count);
    void *context; /**< Passed to `parallel_for`. */
} rp_tick_def;

/** What a tick did. */
typedef struct rp_tick_stats {
    uint64_t work;         /**< Units of work spent; see ::rp_budget. */
    size_t pending_orders; /**< Those that have work left for the next tick. */
} rp_tick_stats;

/** Brings the orders up to date with the map and their units. `def` and `stats` may be null.
 *
 * An order is passed over unless its goals have changed, a unit has left its path, or an edit lies
 * near enough to matter. Any other takes time in proportion to its units, beside its search.
 * @return ::RP_OK; ::RP_PENDING if some order must go on in the next tick; ::RP_INVALID_ARGUMENT;
 * or ::RP_OUT_OF_MEMORY, after which the game works but is out of lockstep until a reset.
 */
RP_API rp_status rp_game_tick(rp_game *game, const rp_tick_def *def, rp_tick_stats *stats);

/** Where a unit goes next. */
typedef struct rp_step {
    rp_cell next; /**< The unit's own position if it has arrived, or must wait. */
    /** Of the whole way that remains, as rp_grid_path::exact_cost: 0 at its end, and INT64_MAX
     * unless the status is ::RP_OK or ::RP_NEAR_GOAL. Only with the first is that end a goal. */
    int64_t exact_cost;
} rp_step;

/** A unit's next step, in constant time.
 *
 * A tick that returns ::RP_OK has found one for every unit. A unit that takes it can usually have
 * the next at once, so fast units may take several steps in a tick.
 * @retval RP_OK The step is on a cheapest path to a goal; with ::RP_HIERARCHICAL, on a nearly
 * cheapest one.
 * @retval RP_NEAR_GOAL No goal can be reached. The step is on a cheapest path to those cells within
 * reach that lie nearest to a goal's area, or to the positions that the order's options allow.
 * @retval RP_START_BLOCKED The unit stands on blocked ground. The step is on a shortest way out, to
 * the goal's side if there is a choice. It passes no other obstacle, and shuns sealed pockets.
 * @retval RP_PENDING A tick has yet to answer. The step, if any, is an open one: along the last
 * way, or else straight toward the goal.
 * @retval RP_TOO_LARGE The way costs more than 2.4 million straight steps at weight 1.
 * @retval RP_INVALID_ARGUMENT The unit has no order, or a pointer is null.
 */
RP_API rp_status rp_game_step(const rp_game *game, uint32_t unit, rp_step *step);

/** As rp_game_step(), but `next` lies up to 64 steps along the way, at the end of a clear line that
 * costs no more than they do; see rp_grid_line_cost(). Takes constant time.
 */
RP_API rp_status rp_game_waypoint(const rp_game *game, uint32_t unit, rp_step *step);

/** A digest of the map, orders, units, answers and work done. Machines whose hashes differ are out
 * of step. Takes time in proportion to the number of units and goals. 0 for a null game.
 */
RP_API uint64_t rp_game_hash(const rp_game *game);

/** Forgets every search, and all history.
 *
 * From then on the game behaves, hash included, exactly as any other that is reset with the same
 * terrain, buildings, orders and units, or is newly given them and has yet to tick. So to let a
 * player join, reset on every machine at the same tick. Units keep moving meanwhile. Takes time in
 * proportion to the orders and the units, and if terrain has been written, about 0.1 s more for a
 * million cells, to build the index anew. Null is ignored.
 */
RP_API void rp_game_reset(rp_game *game);

#ifdef __cplusplus
}
#endif
#endif
