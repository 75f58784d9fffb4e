/* The cells at which a search may end. */
#ifndef RP_GRID_GOALS_H
#define RP_GRID_GOALS_H

#include "base/meter.h"
#include "grid/grid.h"

typedef struct rp_goals {
    const rp_goal *items; /* lent */
    size_t count;
} rp_goals;

typedef RP_ARRAY(rp_goal) rp_goal_list;

static inline rp_goals rp_goals_in(const rp_goal_list *list) {
    return (rp_goals){list->items, list->count};
}

static inline rp_goal rp_goal_at(rp_cell cell) { return (rp_goal){{cell.x, cell.y, 1, 1}, 0}; }
static inline rp_cell rp_goal_corner(rp_goal goal) { return (rp_cell){goal.area.x, goal.area.y}; }

static inline bool rp_same_goal(rp_goal a, rp_goal b) {
    return rp_same_rect(a.area, b.area) && a.range == b.range;
}

/* Whether the set is written as just one cell. */
static inline bool rp_goals_are_one_cell(rp_goals goals) {
    return goals.count == 1 &&
           rp_same_goal(goals.items[0], rp_goal_at(rp_goal_corner(goals.items[0])));
}

/* Refuses a set that is empty or malformed. RP_GOAL_OUTSIDE if it has no cell within the bounds. */
rp_status rp_goals_check(rp_goals goals, rp_rect bounds);

/* The least squared distance from a cell of one rectangle to a cell of another. */
int64_t rp_squared_gap(rp_rect a, rp_rect b);

bool rp_goals_hold(rp_goals goals, rp_cell cell);

/* A rectangle within the bounds that holds all of the goals' cells there. */
rp_rect rp_goals_box(rp_goals goals, rp_rect bounds);

/* The cells of a row from `left` up to `right`. There are none unless left < right. */
typedef struct rp_row_span {
    int64_t left, right;
} rp_row_span;

rp_row_span rp_goal_row(const rp_goal *goal, int64_t y);

typedef struct rp_tile_mask {
    rp_cell corner;
    uint16_t rows[RP_TILE_SIDE]; /* bit x of row y */
} rp_tile_mask;

/* A goal's cells in the tile with this corner, open or not. False if it has none. */
bool rp_goal_mask(const rp_goal *goal, rp_cell corner, rp_tile_mask *mask);

/* Takes the blocked cells out of a mask, and returns whether any are left. */
bool rp_mask_keep_open(rp_tile_mask *mask, const rp_grid *grid);

/* Takes the first cell out of a mask. False if there is none. */
bool rp_mask_take(rp_tile_mask *mask, rp_cell *cell);

/* How far a visit to a set's tiles has got. */
typedef struct rp_goal_cursor {
    size_t goal; /* SIZE_MAX once it has finished */
    uint64_t tiles_done;
    rp_rect window;      /* whole tiles, round the map; what lies outside is passed over */
    bool clipped;        /* and some goal does */
    int32_t least_range; /* widens the goals */
} rp_goal_cursor;

static inline rp_goal_cursor rp_goal_cursor_on(const rp_grid *grid) {
    return (rp_goal_cursor){.window = grid->frame};
}

/* Begins the visit again if the map has moved onto goal cells that it passed over. */
void rp_goal_cursor_follow(rp_goal_cursor *cursor, const rp_grid *grid);

static inline bool rp_goal_cursor_is_done(const rp_goal_cursor *cursor) {
    return cursor->goal == SIZE_MAX;
}

typedef rp_outcome rp_goal_visitor(void *context, const rp_goal *goal, rp_tile_mask *mask,
                                   rp_meter *meter);

/* Pays `price` for each tile of each goal, and hands its mask to `visit`. */
rp_outcome rp_goals_visit(rp_goals goals, rp_goal_cursor *cursor, rp_meter *meter, uint64_t price,
                          rp_goal_visitor *visit, void *context);

#endif
