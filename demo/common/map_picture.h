/* How a map, a search's g field and a path look, in the command's pictures and in the demo. */
#ifndef DEMO_COMMON_MAP_PICTURE_H
#define DEMO_COMMON_MAP_PICTURE_H

#include "common/canvas.h"

#include <replan/game_state.h>

/* Each has one meaning, in every picture. */
enum {
    INK_BACKDROP = 0x0b0e15,
    INK_GROUND = 0x141925,
    INK_WALL = 0x2f384e,
    INK_WALL_EDGE = 0x93a0c2,
    INK_UNKNOWN = 0x6f747d,
    INK_OUT_OF_REACH = 0x552a3a,
    INK_HEAVY = 0x8c5e2a,
    INK_PATH = 0xffffff,
    INK_START = 0x5ee6ff,
    INK_GOAL = 0xffd447
};

/* What there is to show of a cell besides its weight. */
typedef enum mark {
    MARK_NONE,
    MARK_SEEN, /* looks as if it had no mark */
    MARK_UNSEEN,
    MARK_UNSEEN_WALL,
    MARK_UNKNOWN,     /* the grey of a robot's map */
    MARK_NO_OBSTACLE, /* if it is blocked, that is only by the robot's radius */
    MARK_COVERED,     /* blocked by something that is drawn on top */
    MARK_COUNT
} mark;

/* Where the map lies on the canvas. */
typedef struct viewport {
    point origin; /* the pixel of the map's (0,0) */
    double scale; /* pixels to a cell */
    bool y_up;
} viewport;

typedef struct map_picture {
    const rp_grid *grid;            /* its first cell is drawn as (0,0) */
    const rp_grid_planner *planner; /* optional */
    const rp_game *game;            /* optional: shows the search of its `order` instead */
    uint32_t order;
    int32_t shift;   /* in cells, from a large unit's position to its middle, where g is drawn */
    uint8_t dimming; /* of the colour ramp, out of 256, so that what is on it stands out */
    const uint8_t *marks;       /* optional; one for each cell, row by row */
    uint8_t lightest, heaviest; /* the weights that look like bare ground, and darkest */
    double farthest;            /* the g at the end of the colour ramp */
} map_picture;

/* Centres a map of that size in `area`. */
viewport viewport_fitting(box area, double width, double height, bool y_up);

static inline point to_pixel(viewport view, point on_map) {
    return (point){view.origin.x + on_map.x * view.scale,
                   view.origin.y + (view.y_up ? -on_map.y : on_map.y) * view.scale};
}

static inline point to_map(viewport view, point pixel) {
    const double down = (pixel.y - view.origin.y) / view.scale;
    return (point){(pixel.x - view.origin.x) / view.scale, view.y_up ? -down : down};
}

box to_pixel_box(viewport view, box on_map);

/* The cells that show in `pixels`, counted from the first of `bounds`. */
rp_rect cells_in_view(viewport view, rp_rect pixels, rp_rect bounds);

/* From the goal at 0 to the farthest at 1. */
colour ramp_colour(double share);

/* For legends: the colours of open ground along the ramp, and of a cell that has no g. */
colour cost_colour(const map_picture *map, double share);
colour cell_colour(const map_picture *map, uint8_t weight, mark with);

/* Reads the tiles of its search in turn: count `index` up from 0 until this returns false. */
bool read_search_tile(const map_picture *map, size_t index, rp_tile_state *tile);

/* Fills the canvas's clip rectangle. False where memory runs out. */
bool draw_map(canvas *page, viewport view, const map_picture *map);

/* Sizes are in pixels. */
void draw_path(canvas *page, viewport view, const point *path, size_t count, double thickness,
               colour ink);
void draw_start(canvas *page, point pixel, double radius);
void draw_goal(canvas *page, point pixel, double radius);

#endif
