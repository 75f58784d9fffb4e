#include "crowd/region.h"

enum { PI = 3217 }; /* in fractions */

static rp_point size_of(const rp_goal_region *region) { return rp_less(region->high, region->low); }

static rp_point nearest_in_box(rp_point low, rp_point high, rp_point point) {
    return (rp_point){rp_clamp(point.x, low.x, high.x), rp_clamp(point.y, low.y, high.y)};
}

/* Solves w h + 2 (w + h) r + pi r^2 = area, in lengths that are coarse enough not to overflow. */
int32_t rp_range_to_hold(const rp_goal_region *region, int64_t area) {
    enum { COARSE = 16 };
    const int64_t width = size_of(region).x / COARSE, height = size_of(region).y / COARSE;
    const int64_t outside = (area + region->hollow) / COARSE / COARSE - width * height;
    if (outside <= 0) return 0;
    const int64_t sides = width + height;
    const int64_t root = rp_square_root(sides * sides + outside / 4 * PI / (RP_ONE / 4));
    return (int32_t)((root - sides) * COARSE * RP_ONE / PI);
}

int32_t rp_distance_outside(const rp_goal_region *region, rp_point point) {
    const rp_point from_low = rp_less(point, region->low), to_high = rp_less(region->high, point);
    const int32_t inside = RP_MIN(RP_MIN(from_low.x, to_high.x), RP_MIN(from_low.y, to_high.y));
    if (inside > 0) return -inside - region->range;
    return rp_length(rp_less(point, nearest_in_box(region->low, region->high, point))) -
           region->range;
}

rp_point rp_point_at_depth(const rp_goal_region *region, rp_point from, int32_t depth) {
    const int32_t inward = RP_MAX(depth - region->range, 0);
    const rp_point margin = {RP_MIN(inward, size_of(region).x / 2),
                             RP_MIN(inward, size_of(region).y / 2)};
    const rp_point core =
        nearest_in_box(rp_sum(region->low, margin), rp_less(region->high, margin), from);
    return rp_sum(core, rp_at_most(rp_less(from, core), RP_MAX(region->range - depth, 0)));
}

static int32_t reach_along(const rp_goal_region *region, rp_point direction) {
    const rp_point slope = {rp_gap(direction.x, 0), rp_gap(direction.y, 0)};
    return RP_MAX((int32_t)(rp_dot(size_of(region), slope) / 2 / RP_ONE) + region->range, 1);
}

/* A unit at the stream's mean distance from its middle aims at a slope of a half from the ellipse's
 * axis. So a wide stream closes up and a thin one fans out, the more so for being scattered at
 * random. The ellipse lies half as deep again as it must, in case the group packs loosely. */
rp_point rp_far_side(const rp_goal_region *region, const rp_influx *influx, int32_t radius,
                     rp_point from, int32_t lot) {
    enum { STEEPEST = 16 * RP_ONE };
    const rp_point heading = influx->heading, right = rp_right_of(heading);
    const int32_t deep = reach_along(region, heading), wide = reach_along(region, right);
    const int64_t product = (int64_t)radius * radius; /* of the half axes */
    const int64_t half_depth = RP_MIN(deep, product / RP_MIN(wide, radius));
    const int64_t half_width = RP_MIN(wide, product / RP_MIN(deep, radius));
    const int64_t thinness =
        RP_MAX(RP_ONE - 2 * (int64_t)influx->width * RP_ONE / RP_MAX(half_width, 1), 0);
    const int64_t aside = rp_dot(rp_less(from, influx->centre), right) / influx->width / 2 +
                          thinness * lot / RP_ONE * 3 / 4;
    const rp_point rim =
        rp_with_length((rp_point){RP_ONE, rp_clamp(aside, -STEEPEST, STEEPEST)}, RP_ONE);
    const rp_point offset = rp_sum(rp_scale(heading, half_depth * rim.x / RP_ONE, RP_ONE),
                                   rp_scale(right, half_width * rim.y / RP_ONE, RP_ONE));
    return rp_point_at_depth(
        region, rp_sum(rp_point_at_depth(region, influx->centre, radius + radius / 2), offset), 0);
}

/* The cosine of the arc's half angle is taken to fall evenly with the share of the ring to fill. */
bool rp_skirt(const rp_goal_region *region, const rp_influx *influx, int64_t area, rp_point from,
              rp_point *next) {
    enum { MOST_SHARE = RP_ONE * 15 / 16 }; /* so that no unit has to hit the far point exactly */
    const rp_point middle = rp_middle_of(region), size = size_of(region);
    const int64_t range = region->range;
    const int64_t room = (int64_t)size.x * size.y + 2 * range * ((int64_t)size.x + size.y) +
                         3 * range * range - region->hollow;
    const int64_t share = RP_MIN(area / RP_MAX(room / RP_ONE, 1), MOST_SHARE);
    const rp_point bearing = rp_with_length(rp_less(from, middle), RP_ONE),
                   right = rp_right_of(bearing);
    if (rp_dot(bearing, influx->heading) / RP_ONE >= 2 * share - RP_ONE) return false;
    const rp_point onward =
        rp_dot(right, influx->heading) < 0 ? rp_less(bearing, right) : rp_sum(bearing, right);
    rp_goal_region lane = *region; /* must leave room to walk past the corners */
    lane.range = RP_MAX(lane.range, 2 * RP_CELL_PARTS);
    const rp_point beyond = rp_scale(onward, lane.range + RP_MAX(size.x, size.y) / 2, RP_ONE);
    *next = rp_point_at_depth(&lane, rp_sum(middle, beyond), RP_CELL_PARTS / 2);
    return true;
}
