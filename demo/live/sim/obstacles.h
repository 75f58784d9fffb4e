/* Things that block cells and move. They keep off walls, each other, the unit and its goal. */
#ifndef DEMO_LIVE_SIM_OBSTACLES_H
#define DEMO_LIVE_SIM_OBSTACLES_H

#include "live/sim/shape.h"

enum { MOST_OBSTACLES = 500 };

typedef struct world world;

typedef struct obstacle {
    shape shape;    /* change it with reshape_obstacle() */
    point velocity; /* in cells a tick; all zero for one that does not roam */
    bool held;      /* by the mouse */
} obstacle;

/* Blocks the cells under something that is no obstacle of the world's, or with -1 frees them. */
void cover_shape(world *it, shape where, int amount);

/* Null where there are too many. */
obstacle *add_obstacle(world *it, shape where);

/* Puts up to `count` roaming discs, of radii from `least` to `most`, wherever they fit. */
void scatter_obstacles(world *it, size_t count, double least, double most, double speed);

void reshape_obstacle(world *it, obstacle *which, shape to);

void move_obstacles(world *it);

/* Null where there is none. */
obstacle *obstacle_at(world *it, point at, double slack);

/* How many cells of the terrain under a shape are wall. */
int32_t walls_under(const world *it, shape where);

/* How far a shape reaches into the room that the unit and its goal need; 0 for not at all. */
double intrusion(const world *it, shape where);

#endif
