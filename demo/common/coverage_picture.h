/* How a floor that is being cleaned looks, in the command's pictures and in the demo. */
#ifndef DEMO_COMMON_COVERAGE_PICTURE_H
#define DEMO_COMMON_COVERAGE_PICTURE_H

#include "common/robot_picture.h"

#include <replan/coverage.h>

enum { INK_SWEPT = 0x17414a, INK_OUT_OF_REACH = 0x46324f, INK_MISSED = 0xc2563c };

/* `map` is an occupancy grid, and `states` what rp_coverage_read() wrote for it. */
void draw_floor(canvas *page, viewport view, const rp_costmap *map, const uint8_t *states,
                colour left);

/* Its colour runs along the ramp, from the first pose to the last. `thickness` is in pixels. */
void draw_route(canvas *page, viewport view, const rp_costmap *map, const rp_coverage_path *route,
                double thickness);

#endif
