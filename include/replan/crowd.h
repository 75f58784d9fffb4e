/** @file
 * Units with bodies, which follow a game's orders, flow round each other and come to rest.
 *
 * Each tick, a game edits the map and gives orders; calls rp_crowd_tick() in place of
 * rp_game_tick(); and reads where its units are. No unit is ever moved into a wall or another unit,
 * or further than its speed. The exception: one that is getting out of a wall may pass through
 * others, and ignore its limits of acceleration and turning.
 *
 * Lengths are in parts of a cell, ::RP_CROWD_CELL to its side, and times are in ticks. The crowd is
 * part of its game: it keeps the same lockstep, and rp_game_hash(), rp_game_reset() and
 * rp_game_save() cover it. Any threads may at once make the calls that take a `const rp_crowd`.
 */
#ifndef REPLAN_CROWD_H
#define REPLAN_CROWD_H

#include <replan/steering.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Constants and limits of crowds. */
enum {
    RP_CROWD_CELL = RP_CELL_PARTS,            /**< The side of a cell. */
    RP_CROWD_TURN = 1 << 16,                  /**< A whole turn, for rp_body::turn_rate. */
    RP_CROWD_MIN_RADIUS = RP_CROWD_CELL / 16, /**< The least radius. */
    RP_CROWD_MAX_RADIUS = 8 * RP_CROWD_CELL,  /**< The greatest radius. */
    RP_CROWD_MAX_SPEED = 2 * RP_CROWD_CELL,   /**< The greatest speed. */
    RP_CROWD_MAX_OFFSET = 1 << 20,            /**< Of a slot in a formation, along either axis. */
    RP_CROWD_MAX_PATIENCE = 30000             /**< The greatest rp_crowd_def::patience. */
};

/** How to make a crowd. Start from rp_crowd_defaults(). */
typedef struct rp_crowd_def {
    /** Ticks without headway after which a unit is stuck; 120 by default. Waiting in a queue that
     * moves does not count. */
    int32_t patience;
    /** Whether a cell's weight divides a unit's speed; true by default. A unit has its full speed
     * on the lightest kind of terrain that its class lists. */
    bool terrain_slows;
} rp_crowd_def;

/** A unit's body, which is a disc. Only the first three members need be set. */
typedef struct rp_body {
    rp_point position; /**< Of its centre. */
    /** To follow an order, at most half of the side of the order's class. */
    int32_t radius;
    int32_t speed; /**< The most that it moves in a tick. With 0 it never moves. */
    /** The most that it changes its velocity by in a tick, or only its speed if it has a turn rate;
     * or 0 for no limit. It brakes harder if it must, to avoid a collision. */
    int32_t acceleration;
    /** The most that it turns in a tick, up to half of ::RP_CROWD_TURN. It then moves only the way
     * that it faces. Or 0 for no limit. */
    int32_t turn_rate;
    /** The way that it faces. Given at any length, or as zero for east; and read back at about
     * ::RP_CROWD_CELL. */
    rp_point facing;
    /** Says which cells are walls to it. Each order that it is given replaces this by its own. */
    uint32_t unit_class;
    uint8_t team; /**< Units of one team are friends, and make way for each other. */
    /** Of two friends whose ways conflict, the lighter gives way, until it has waited so long that
     * it gets a turn. */
    uint8_t mass;
} rp_body;

/** What a unit is doing. */
typedef enum rp_unit_state {
    RP_UNIT_IDLE,    /**< It has no order, and steps aside for friends. */
    RP_UNIT_HOLDING, /**< It has no order, and steps aside for nobody. */
    RP_UNIT_MOVING,  /**< It is on its way, or in a queue that moves. */
    /** It has stopped in a goal or its slot, or as near as the units already there let it. For a
     * blocked goal with no range, such as a building, it is enough to stand beside the obstacle. It
     * keeps its order, steps aside for friends, and goes on if the goal moves. */
    RP_UNIT_ARRIVED,
    /** Units bar its way, or walls do and it has come as near as it can. It goes on once it can. */
    RP_UNIT_STUCK,
    RP_UNIT_ABSENT /**< The crowd has no such unit. */
} rp_unit_state;

/** A game's bodies. Opaque. */
typedef struct rp_crowd rp_crowd;

/** The default settings. */
RP_API rp_crowd_def rp_crowd_defaults(void);

/** Makes an empty crowd, on the game's allocator and kernel. The caller owns it, and the game must
 * outlive it.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT, also if the game has a crowd; ::RP_TOO_LARGE;
 * ::RP_UNSUPPORTED for ::RP_MOVES_8_SQUEEZE, whose paths no body fits; or ::RP_OUT_OF_MEMORY. On
 * failure `*crowd` is null.
 */
RP_API rp_status rp_crowd_create(rp_game *game, const rp_crowd_def *def, rp_crowd **crowd);

/** Frees a crowd. The units keep their orders in the game. Null is ignored. */
RP_API void rp_crowd_destroy(rp_crowd *crowd);

/** As rp_game_load(), for a save that has a crowd. One that has none gives an empty crowd.
 *
 * The caller owns both. On failure both are null.
 */
RP_API rp_status rp_crowd_load(const void *bytes, size_t size, const rp_game_def *machine,
                               rp_game **game, rp_crowd **crowd);

/** Gives a unit a body, which is copied, in constant time.
 *
 * The number is the unit's in the game. Keep those small: each one up to the greatest takes about
 * 400 bytes. A unit that is put on others, or under a building, walks clear in the next ticks.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT, also if it has a body, or for too small a radius;
 * ::RP_START_OUTSIDE; ::RP_TOO_LARGE past a limit, or if it has an order whose class is too small
 * for it; or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_crowd_add(rp_crowd *crowd, uint32_t unit, const rp_body *body);

/** Replaces a unit's body, as when it is slowed or changes sides, in constant time.
 *
 * It keeps its order.
 * @return As rp_crowd_add(), but ::RP_INVALID_ARGUMENT if it has no body. It never allocates.
 */
RP_API rp_status rp_crowd_change(rp_crowd *crowd, uint32_t unit, const rp_body *body);

/** Puts a unit somewhere else, at rest, in constant time. It keeps its order.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_START_OUTSIDE.
 */
RP_API rp_status rp_crowd_place(rp_crowd *crowd, uint32_t unit, rp_point position);

/** Takes a unit out of the crowd and off its order, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it has no body.
 */
RP_API rp_status rp_crowd_remove(rp_crowd *crowd, uint32_t unit);

/** Sets a unit to follow one of the game's orders, with no slot, in constant time.
 *
 * From then on the crowd tells the game where it stands. Closing the order leaves it idle.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT if it has no body or the order is not open; ::RP_TOO_LARGE
 * if the order's class is too small for it; or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_crowd_set_order(rp_crowd *crowd, uint32_t unit, uint32_t order);

/** Gives a unit a slot in its order's formation, until it is given another order or stopped.
 *
 * Units with slots march at the pace of the slowest, each at its `offset` from a common centre.
 * They break ranks where walls make them, and form up again round the middle of the goal. Takes
 * constant time.
 * @return ::RP_OK; ::RP_INVALID_ARGUMENT, also if it has no order; or ::RP_TOO_LARGE.
 */
RP_API rp_status rp_crowd_set_slot(rp_crowd *crowd, uint32_t unit, rp_point offset);

/** Takes a unit off any order, and has it stand idle or hold its ground, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it has no body.
 */
RP_API rp_status rp_crowd_stop(rp_crowd *crowd, uint32_t unit, bool hold_ground);

/** Ticks the game, and then moves every unit. `def` may be null.
 *
 * Takes time in proportion to the number of units, and to the square of those that are in one heap.
 * The budget covers the game's searches and the crowd's for ways round jams; steering the units is
 * outside it. To bring paths up to date and move nobody, as in a pause, call rp_game_tick().
 * @return As rp_game_tick().
 */
RP_API rp_status rp_crowd_tick(rp_crowd *crowd, const rp_tick_def *def);

/** What the last rp_crowd_tick() did, as rp_game_tick() reports it; zero for a null crowd. */
RP_API rp_tick_stats rp_crowd_last_tick(const rp_crowd *crowd);

/** Where a unit's centre is, in constant time; (-1, -1) if there is no such unit. */
RP_API rp_point rp_crowd_position(const rp_crowd *crowd, uint32_t unit);

/** What a unit is doing, in constant time. */
RP_API rp_unit_state rp_crowd_state(const rp_crowd *crowd, uint32_t unit);

/** A unit of a crowd. */
typedef struct rp_body_info {
    rp_body body;      /**< As it is now. */
    rp_point velocity; /**< How far it moved in the last tick. */
    rp_point waypoint; /**< Where it is heading, or else its position. */
} rp_body_info;

/** Describes a unit, in constant time.
 * @return ::RP_OK, or ::RP_INVALID_ARGUMENT if it has no body.
 */
RP_API rp_status rp_crowd_read(const rp_crowd *crowd, uint32_t unit, rp_body_info *info);

/** Counts the units that have any part within `range` of a point, and lists as many as there is
 * room for: those of the lowest numbers, rising.
 *
 * Takes time in proportion to the units nearby, and to those that have been added, changed or
 * placed since the last tick. Never allocates. Gives 0 for a null crowd or a negative range.
 */
RP_API size_t rp_crowd_neighbours(const rp_crowd *crowd, rp_point centre, int32_t range,
                                  uint32_t *units, size_t room);

#ifdef __cplusplus
}
#endif
#endif
