#include "support/changing_floor.h"

#include <math.h>

double roll_between(dice *d, double low, double high) {
    return low + (high - low) * roll_below(d, 256) / 255;
}

static rp_pose roll_drawn_pose(dice *d, const rp_costmap *map) {
    rp_pose pose;
    pose.x = roll_between(d, 0.001, 0.999) * map->width * map->resolution;
    pose.y = roll_between(d, 0.001, 0.999) * map->height * map->resolution;
    pose.yaw = (roll_below(d, 256) - 128) * HALF_TURN / 128;
    return pose;
}

rp_pose roll_pose(dice *d, const floor_plan *plan) {
    const rp_pose drawn = roll_drawn_pose(d, &plan->map);
    return on_floor(plan, drawn.x, drawn.y, drawn.yaw);
}

rp_pose roll_clear_pose(dice *d, const floor_plan *plan, rp_footprint body, double clearance) {
    rp_pose pose = roll_pose(d, plan);
    for (int tries = 0; tries < 8 && body_clearance(plan, body, pose, clearance) < clearance / 2;
         tries++)
        pose = roll_pose(d, plan);
    return pose;
}

rp_pose roll_nudge(dice *d, rp_pose pose, double most) {
    pose.x += roll_between(d, -most, most);
    pose.y += roll_between(d, -most, most);
    pose.yaw += roll_between(d, -most, most);
    return pose;
}

rp_footprint roll_body(dice *d, rp_vertex *corners) {
    switch (roll_below(d, 6)) {
    case 0: return CART;
    case 1: return FORKED;
    case 2:
    case 3: return (rp_footprint){.radius = roll_between(d, 0.02, 0.4)};
    default: break;
    }
    /* In order round a point, so that no sides cross. */
    const int32_t count = 4 + roll_below(d, chance(d, 8) ? RP_MAX_VERTICES - 3 : 4);
    const double ahead = roll_between(d, -0.3, 0.5), way_round = chance(d, 2) ? 2 : -2;
    for (int32_t i = 0; i < count; i++) {
        const double angle = way_round * HALF_TURN * i / count, reach = roll_between(d, 0.05, 0.45);
        corners[i] = (rp_vertex){ahead + reach * cos(angle), reach * sin(angle)};
    }
    return (rp_footprint){corners, (size_t)count, chance(d, 3) ? 0.05 : 0};
}

/* Keeps the rules for what stops a body. */
static void replace_floor(floor_plan *plan, floor_plan next) {
    next.lethal_occupancy = plan->lethal_occupancy;
    next.unknown_blocks = plan->unknown_blocks;
    next.open_edge = plan->open_edge;
    free_floor(plan);
    *plan = next;
}

void roll_floor(dice *d, floor_plan *plan, int32_t side) {
    const double resolution = (const double[]){0.1, 0.05F, 0.1, 0.25}[roll_below(d, 4)];
    const int32_t range = roll_below(d, 8) == 7 ? side : side / 2;
    const int32_t width = side - roll_below(d, range), height = side - roll_below(d, range);
    const rp_pose origin = roll_below(d, 2) ? roll_nudge(d, (rp_pose){}, 3) : (rp_pose){};
    replace_floor(plan, new_floor(width * resolution, height * resolution, resolution, origin));
    plan->map.format = (rp_costmap_format)roll_below(d, 2);
    for (int32_t things = roll_below(d, 12); things > 0; things--) roll_edit(d, plan);
}

void roll_edit(dice *d, floor_plan *plan) {
    const double cell = plan->map.resolution;
    const rp_pose from = roll_drawn_pose(d, &plan->map);
    const rp_pose to = pose_after(from, roll_between(d, 0, 30) * cell, 0);
    const uint8_t lethal = plan->map.format == RP_OCCUPANCY ? 100 : RP_COST_LETHAL;
    const int32_t kind = roll_below(d, 8);
    const uint8_t value = kind < 3    ? lethal
                          : kind == 3 ? RP_COST_UNKNOWN
                          : kind == 4 ? (uint8_t)roll_below(d, 256)
                                      : RP_COST_FREE;
    const double thickness = value == RP_COST_FREE ? 30 : roll_between(d, 1, 5);
    draw_wall(plan, from.x, from.y, to.x, to.y, thickness * cell, value);
}

static int32_t roll_side(dice *d, int32_t now, int32_t side) {
    const int32_t next = now + roll_below(d, 17) - 8;
    return next <= side && (next >= side / 2 || next > now) ? next : now;
}

void roll_frame(dice *d, floor_plan *plan, int32_t side) {
    const rp_costmap old = plan->map;
    const double cell = old.resolution;
    const bool resizes = chance(d, 2);
    const int32_t width = resizes ? roll_side(d, old.width, side) : old.width;
    const int32_t height = resizes ? roll_side(d, old.height, side) : old.height;
    const int32_t left = roll_below(d, 9) - 4, bottom = roll_below(d, 9) - 4;
    const double part = chance(d, 4) ? roll_between(d, -0.5, 0.5) : 0;
    floor_plan next = new_floor(width * cell, height * cell, cell,
                                on_floor(plan, (left + part) * cell, (bottom - part) * cell, 0));
    next.map.format = old.format;
    for (int32_t y = bottom > 0 ? bottom : 0; y < old.height && y < bottom + height; y++)
        for (int32_t x = left > 0 ? left : 0; x < old.width && x < left + width; x++)
            next.cells[(y - bottom) * width + x - left] = plan->cells[y * old.width + x];
    replace_floor(plan, next);
}
