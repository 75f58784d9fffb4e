/* The cells at which a search may end. */
#ifndef RP_GRID_GOALS_H
#define RP_GRID_GOALS_H

#include "grid/grid.h"

typedef struct rp_goals {
    const rp_goal *items; /* lent */
    size_t count;
    /* Widens the set to every cell whose squared distance from an area is at most this. It is how
     * a goal that cannot be reached gives way to the nearest cells that can. */
    int64_t widened;
} rp_goals;

/* The only cell of the set, if it is written as just that. */
static inline bool rp_goals_single(const rp_goals *goals, rp_cell *cell) {
    const rp_goal *goal = &goals->items[0];
    *cell = (rp_cell){goal->area.x, goal->area.y};
    return goals->count == 1 && goal->area.width == 1 && goal->area.height == 1 &&
           goal->range == 0 && goals->widened == 0;
}

static inline bool rp_same_goal(rp_goal a, rp_goal b) {
    return rp_same_rect(a.area, b.area) && a.range == b.range;
}

/* Refuses a set that is empty, or has a goal that is malformed. */
rp_status rp_goals_validate(const rp_goals *goals);

/* The least squared distance from a cell to any goal's area. */
int64_t rp_goals_squared_gap(const rp_goals *goals, rp_cell cell);

bool rp_goals_hold(const rp_goals *goals, rp_cell cell);

/* Goes through a set's cells that are on the map, open or not, a tile at a time. A tile comes up
 * once for each goal that has cells in it. All zero is the beginning. */
typedef struct rp_goal_cursor {
    size_t goal;
    uint32_t tiles_done;
} rp_goal_cursor;

typedef struct rp_tile_mask {
    rp_cell corner;
    uint16_t rows[RP_TILE_SIDE]; /* bit x of row y */
} rp_tile_mask;

bool rp_goals_next_tile(const rp_goals *goals, const rp_grid *grid, rp_goal_cursor *cursor,
                        rp_tile_mask *mask);

/* RP_OK if some goal cell is open; else RP_GOAL_BLOCKED or RP_GOAL_OUTSIDE. */
rp_status rp_goals_check(const rp_goals *goals, const rp_grid *grid);

#endif
