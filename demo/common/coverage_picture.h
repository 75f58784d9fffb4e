/* How a floor that is being cleaned looks, in the command's pictures and in the demo. */
#ifndef DEMO_COMMON_COVERAGE_PICTURE_H
#define DEMO_COMMON_COVERAGE_PICTURE_H

#include "common/robot_picture.h"

#include <replan/coverage.h>

/* Paints the free cells that are floor. `map` is an occupancy grid, and `states` what
 * rp_coverage_read() wrote for it. */
void draw_floor(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states,
                colour left, colour swept);

/* Paints obstacles and unknown space. */
void draw_walls(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states);

/* Changes `states` as driving the route would. `tool_width` is in metres. */
void mark_swath(const rp_costmap *map, const rp_coverage_path *route, double tool_width,
                uint8_t *states);

/* Light colours, from a route's beginning at 0 to its end at 1. */
colour order_colour(double share);

/* In order_colour(), with arrows. `lane` is how many pixels apart its lanes are. */
void draw_ordered_route(canvas *page, viewport view, const rp_costmap *map,
                        const rp_coverage_path *route, double lane);

#endif
