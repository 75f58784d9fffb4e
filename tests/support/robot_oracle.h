/* Right answers for robots, worked out slowly and with no code from the library. */
#ifndef TESTS_SUPPORT_ROBOT_ORACLE_H
#define TESTS_SUPPORT_ROBOT_ORACLE_H

#include <replan/replan.h>

/* Nav2's costs for a costmap, inflated from scratch by stamping every obstacle. Free them. */
uint8_t *oracle_costs(const rp_robot_def *def, const rp_costmap *map);

/* NavFn's price for a cost. */
uint8_t oracle_weight(const rp_robot_def *def, uint8_t cost);

/* The cell that holds a point, which may be off the map. */
rp_cell oracle_cell(const rp_costmap *map, rp_pose point);

/* Fails the test unless, at many points along the path, it is on the map, off every obstacle and,
 * once it has left the inscribed band, in open cells; and its spacing, headings and length hold. */
void assert_safe(const rp_robot_def *def, const rp_costmap *map, const rp_robot_path *path);

#endif
