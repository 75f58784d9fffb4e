/** @file
 * What a game that steers its own units can ask about the ways ahead of them.
 *
 * These read what the last tick found. They change nothing and never allocate.
 */
#ifndef REPLAN_STEERING_H
#define REPLAN_STEERING_H

#include <replan/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Constants of steering. */
enum {
    RP_CELL_PARTS = 1024, /**< The side of a cell, in the units of an ::rp_point. */
    RP_MOST_STEPS = 8     /**< From one cell. */
};

/** A place finer than a cell. Cell (x, y) begins at x and y times ::RP_CELL_PARTS. */
typedef struct rp_point {
    int32_t x; /**< Grows to the right. */
    int32_t y; /**< Grows downward. */
} rp_point;

/** The cost of the cheapest way on from a cell near a unit, as rp_step::exact_cost; or INT64_MAX.
 *
 * Takes constant time.
 * @return ::RP_OK or ::RP_NEAR_GOAL, as the unit's step has; ::RP_NO_PATH if the unit cannot get to
 * the cell; ::RP_TOO_LARGE if it lies beyond the order's rp_order_options::steering_range along
 * either axis; ::RP_PENDING; or what else rp_game_step() gives.
 */
RP_API rp_status rp_game_cost_at(const rp_game *game, uint32_t unit, rp_cell cell,
                                 int64_t *exact_cost);

/** Lists the steps that a unit may take, the best first, in constant time.
 *
 * Each one's cost is that of the cheapest way that begins with it. `steps` needs room for
 * ::RP_MOST_STEPS.
 * @return As rp_game_step(), or ::RP_UNSUPPORTED if the order's steering range is 0. There are
 * steps only with ::RP_OK and ::RP_NEAR_GOAL.
 */
RP_API rp_status rp_game_rank_steps(const rp_game *game, uint32_t unit, rp_step *steps,
                                    size_t *count);

/** Lists the cells of a unit's path from its own on, or as many of them as there is room for.
 *
 * Takes time in proportion to those.
 * @return As rp_game_step(). There are cells only with ::RP_OK and ::RP_NEAR_GOAL.
 */
RP_API rp_status rp_game_path(const rp_game *game, uint32_t unit, rp_cell *cells, size_t room,
                              size_t *count);

/** As rp_game_waypoint(), for a unit that really stands at `position`, in or beside its cell.
 *
 * The line from there to the centre of `next` keeps `radius` from every cell that blocks the unit's
 * class. That is in the same units, and at most half a cell: the class's size stands for the rest
 * of the body. Where no cell ahead has such a line, `next` is the unit's own: go to its centre.
 * A step that the game's moves allow to cut a corner is given as it is.
 * @return As rp_game_step(); ::RP_INVALID_ARGUMENT too for any other position or radius.
 */
RP_API rp_status rp_game_waypoint_from(const rp_game *game, uint32_t unit, rp_point position,
                                       int32_t radius, rp_step *step);

#ifdef __cplusplus
}
#endif
#endif
