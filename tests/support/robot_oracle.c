#include "support/robot_oracle.h"

#include <math.h>
#include <stdlib.h>

#include "support/testing.h"

static uint8_t given_cost(const rp_robot_def *def, const rp_costmap *map, int32_t index) {
    const uint8_t byte = ((const uint8_t *)map->data)[index];
    if (byte == 255) return def->unknown == RP_UNKNOWN_FREE ? 0 : 255;
    if (map->format == RP_NAV2_COSTS || byte == 0) return byte;
    if (byte >= 99) return byte == 99 ? 253 : 254;
    uint8_t cost = 1;
    while (1 + 97 * (cost - 1) / 251 != byte) cost++;
    return cost;
}

static void stamp(const rp_robot_def *def, const rp_costmap *map, rp_cell obstacle,
                  uint8_t *costs) {
    const int32_t reach = (int32_t)ceil(fmax(def->inflation_radius, def->radius) / map->resolution);
    for (int32_t y = obstacle.y - reach; y <= obstacle.y + reach; y++) {
        for (int32_t x = obstacle.x - reach; x <= obstacle.x + reach; x++) {
            if (x < 0 || y < 0 || x >= map->width || y >= map->height) continue;
            const double cells = hypot(x - obstacle.x, y - obstacle.y);
            if (cells > reach) continue;
            const double beyond = cells * map->resolution - def->radius;
            const int cost = beyond <= 0 ? 253 : (int)(252 * exp(-def->cost_scaling * beyond));
            uint8_t *const there = &costs[y * map->width + x];
            if (*there == 255 ? cost == 253 : cost > *there) *there = (uint8_t)cost;
        }
    }
}

uint8_t *oracle_costs(const rp_robot_def *def, const rp_costmap *map) {
    const int32_t area = map->width * map->height;
    uint8_t *const costs = calloc((size_t)area, 1);
    assert_non_null(costs);
    for (int32_t i = 0; i < area; i++) costs[i] = given_cost(def, map, i);
    for (int32_t i = 0; i < area && !def->already_inflated; i++)
        if (costs[i] == 254) stamp(def, map, (rp_cell){i % map->width, i / map->width}, costs);
    return costs;
}

uint8_t oracle_weight(const rp_robot_def *def, uint8_t cost) {
    if (cost == 255) return def->unknown == RP_UNKNOWN_DEAR ? 253 : 0;
    return cost >= 253 ? 0 : (uint8_t)(50 + 0.8 * cost);
}

rp_cell oracle_cell(const rp_costmap *map, rp_pose point) {
    const double x = point.x - map->origin.x, y = point.y - map->origin.y, back = -map->origin.yaw;
    return (rp_cell){(int32_t)floor((x * cos(back) - y * sin(back)) / map->resolution),
                     (int32_t)floor((x * sin(back) + y * cos(back)) / map->resolution)};
}

static uint8_t cost_at(const rp_costmap *map, const uint8_t *costs, rp_pose point) {
    const rp_cell cell = oracle_cell(map, point);
    assert_in_range(cell.x, 0, (uintmax_t)map->width - 1);
    assert_in_range(cell.y, 0, (uintmax_t)map->height - 1);
    return costs[cell.y * map->width + cell.x];
}

void assert_safe(const rp_robot_def *def, const rp_costmap *map, const rp_robot_path *path) {
    assert_true(path->safe && path->count > path->escaping);
    uint8_t *const costs = oracle_costs(def, map);
    double length = 0;
    bool out_of_band = false;
    for (size_t i = 0; i < path->count; i++) {
        const rp_pose from = path->poses[i], to = path->poses[i + 1 < path->count ? i + 1 : i];
        const double step = hypot(to.x - from.x, to.y - from.y);
        length += step;
        assert_true(def->spacing == 0 || step <= fmax(def->spacing, map->resolution / 10) + 1e-9);
        assert_true(hypot(from.x + step * cos(from.yaw) - to.x,
                          from.y + step * sin(from.yaw) - to.y) < 1e-7);
        const int samples = 1 + (int)(23 * step / map->resolution);
        for (int sample = 0; sample < samples; sample++) {
            const double part = (double)sample / samples;
            const rp_pose point = {from.x + part * (to.x - from.x), from.y + part * (to.y - from.y),
                                   0};
            const uint8_t cost = cost_at(map, costs, point);
            const bool open = oracle_weight(def, cost) != RP_BLOCKED;
            assert_true(open || (cost == 253 && !out_of_band && i < path->escaping));
            out_of_band = out_of_band || open;
        }
    }
    assert_true(fabs(length - path->length) < 1e-6);
    free(costs);
}
