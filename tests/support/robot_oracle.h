/* Right answers for robots, worked out slowly and with no code from the library. */
#ifndef TESTS_SUPPORT_ROBOT_ORACLE_H
#define TESTS_SUPPORT_ROBOT_ORACLE_H

#include <replan/replan.h>

/* The costs for a costmap, inflated from scratch by stamping every obstacle. Free them. */
uint8_t *oracle_costs(const rp_robot_def *def, const rp_costmap *map);

/* The weight for one of those. */
uint8_t oracle_weight(const rp_robot_def *def, uint8_t cost);

/* The cell that holds a point, which may be off the map. */
rp_cell oracle_cell(const rp_costmap *map, rp_pose point);

typedef enum oracle_hazard { ORACLE_OBSTACLES, ORACLE_UNKNOWN } oracle_hazard;

/* The metres from a line to the edge of the nearest such cell, or `limit` if that is less. */
double oracle_clearance(const rp_robot_def *def, const rp_costmap *map, oracle_hazard hazard,
                        rp_pose from, rp_pose to, double limit);

/* Fails the test unless the body is clear along all of a path but its last `contact` metres, its
 * way out of the band never nears an obstacle, and its spacing, headings and lengths hold. */
void assert_safe(const rp_robot_def *def, const rp_costmap *map, const rp_robot_path *path,
                 double contact);

#endif
