/* Checks a cleaning robot by brute force, with no code from the library: where its disc is clear,
 * what floor it can reach, and what it has swept. It needs no cmocka, and aborts without memory.
 *
 * Obstacles are lethal and unknown cells, those that a keep-out zone touches, and the map's edge.
 * The robot's centre also keeps off inscribed cells. */
#ifndef TESTS_SUPPORT_INSPECTOR_H
#define TESTS_SUPPORT_INSPECTOR_H

#include <replan/coverage.h>

typedef struct inspector {
    rp_costmap map; /* its data is the caller's, who may change it */
    double radius, tool_width;
    int32_t lethal_occupancy;
    uint8_t *marks; /* for each cell */
    double length;  /* of all that it was told to sweep */
} inspector;

/* Of the settings it reads the radius with its gap, the tool's width, the zones and what is lethal.
 */
inspector new_inspector(const rp_costmap *map, const rp_coverage_def *def);
void free_inspector(inspector *it);

/* Whether the whole disc is clear all along a line, on the map as it is now. */
bool disc_is_clear(const inspector *it, rp_pose from, rp_pose to);

/* The first of some poses from which the line to the next is not clear; or `count`. */
size_t first_collision(const inspector *it, const rp_pose *poses, size_t count);

/* Finds the floor on the map as it is now: the cells to clean that the tool passes over from the
 * centres that the robot can get to, by steps along rows and columns. False, with the floor as it
 * was, if there is no such centre beside `start`. */
bool survey_floor(inspector *it, rp_pose start);

void sweep_line(inspector *it, rp_pose from, rp_pose to);
void sweep_path(inspector *it, const rp_pose *poses, size_t count);

rp_floor_state inspected_state(const inspector *it, rp_cell cell);

typedef struct inspection {
    rp_coverage_areas areas; /* as rp_coverage_read() should give them */
    double floor;            /* the area that the last survey found */
    double share;            /* of that, which is swept */
    double overhead;         /* length / (floor / tool_width) */
} inspection;

inspection inspect(const inspector *it);

#endif
