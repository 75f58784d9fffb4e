/** @file
 * Reading a game back, saving it and loading it.
 */
#ifndef REPLAN_GAME_STATE_H
#define REPLAN_GAME_STATE_H

#include <replan/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A game as a whole. */
typedef struct rp_game_info {
    rp_game_def def;    /**< With the terrain as it is now. The game owns what this points to. */
    uint32_t order_end; /**< Every open order's number is below this. */
    uint32_t unit_end;  /**< And every unit's. */
    uint64_t memory;    /**< Bytes that count against rp_game_def::memory_limit. */
} rp_game_info;

/** An open order. */
typedef struct rp_order_info {
    uint32_t unit_class;      /**< As it was given. */
    const rp_goal *goals;     /**< Lent until the order is next changed. */
    size_t goal_count;        /**< At least 1. */
    rp_order_options options; /**< As they were given. */
    uint32_t units;           /**< How many follow it. */
    uint32_t sharers;         /**< How many orders share the search below, this one included. */
    uint64_t work;            /**< Units of work that the search has spent; see ::rp_budget. */
    uint64_t memory;          /**< Bytes that it keeps, of those in rp_game_info::memory. */
    bool pending;             /**< It had work left after the last tick, or has yet to see one. */
} rp_order_info;

/** A unit that has an order. */
typedef struct rp_unit_info {
    uint32_t order; /**< Its number. */
    rp_cell cell;   /**< Where it stands. */
} rp_unit_info;

/** A building or a gate. */
typedef struct rp_building {
    rp_rect rect;     /**< What it covers. */
    bool is_gate;     /**< It was placed by rp_game_set_gate(). */
    uint32_t open_to; /**< A bit for each player who may pass. */
} rp_building;

/** Describes a game, in constant time.
 * @return ::RP_OK or ::RP_INVALID_ARGUMENT.
 */
RP_API rp_status rp_game_read(const rp_game *game, rp_game_info *info);

/** Describes an order, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it is not open.
 */
RP_API rp_status rp_game_read_order(const rp_game *game, uint32_t order, rp_order_info *info);

/** Reads the tiles of an order's search in turn: count `index` up from 0 until this returns false.
 *
 * A cell is a position of the order's class, and its g estimates the cost from there to the goals:
 * the search mends only what its units need. rp_tile_state::touched is of the last tick. There are
 * no tiles if the order is not open, or while its units keep only paths, as a few do.
 */
RP_API bool rp_game_inspect_tile(const rp_game *game, uint32_t order, size_t index,
                                 rp_tile_state *state);

/** Describes a unit, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it has no order.
 */
RP_API rp_status rp_game_read_unit(const rp_game *game, uint32_t unit, rp_unit_info *info);

/** Lists as many buildings and gates as there is room for, and returns how many there are.
 *
 * Takes time in proportion to the most that there have been. Gives 0 for a null game.
 */
RP_API size_t rp_game_read_buildings(const rp_game *game, rp_building *buildings, size_t room);

/** Writes a game's settings, map, orders, units and crowd as bytes, which are the same on every
 * platform.
 *
 * Sets `*size` to how many those are: about one for each cell. Pass no room to learn that.
 * Takes time in proportion to the size, and never allocates.
 * @return ::RP_OK; ::RP_TOO_LARGE if there is too little room, which is then left as it was; or
 * ::RP_INVALID_ARGUMENT.
 */
RP_API rp_status rp_game_save(const rp_game *game, void *bytes, size_t room, size_t *size);

/** Makes a game from bytes that this or any earlier release saved. The caller owns it.
 *
 * It is in lockstep with the saved game if that was reset, and has not ticked since. `machine`
 * gives the kernel and the allocator, and nothing else; null means the defaults.
 * @return As rp_game_create(); ::RP_MALFORMED_FILE if the bytes are damaged, cut short or no save
 * at all; or ::RP_UNSUPPORTED if a later release wrote them, or if they have a crowd and so need
 * rp_crowd_load(). On failure `*game` is null.
 */
RP_API rp_status rp_game_load(const void *bytes, size_t size, const rp_game_def *machine,
                              rp_game **game);

#ifdef __cplusplus
}
#endif
#endif
