/* Holds a crowd to its header: in doubles, by brute force, and with its own reading of the map. */
#ifndef TESTS_SUPPORT_MARSHAL_H
#define TESTS_SUPPORT_MARSHAL_H

#include <replan/replan.h>

enum { MOST_BODIES = 320 };

/* Tests may change `tick_def` at any time. */
typedef struct arena {
    rp_game *game;
    rp_crowd *crowd;
    uint32_t unit_end; /* every body's number is below this */
    rp_tick_def tick_def;
    int ticks;
} arena;

/* Ticks the crowd, and fails the test if any unit broke a rule. Returns the tick's status. */
rp_status tick_checked(arena *field);

/* Holds rp_crowd_neighbours() to a look at every unit. */
void check_neighbours(const arena *field, rp_point centre, int32_t range, size_t room);

bool touches_wall(const arena *field, uint32_t unit);
uint32_t count_overlaps(const arena *field);
double distance_between(rp_point a, rp_point b);

/* In parts of RP_CROWD_TURN, up to half of it. */
double angle_between(rp_point a, rp_point b);

#endif
