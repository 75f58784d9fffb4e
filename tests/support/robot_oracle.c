#include "support/robot_oracle.h"

#include <math.h>
#include <stdlib.h>

#include "support/testing.h"

/* A costmap as one robot takes it. Places are in cells from its origin. */
typedef struct view {
    const rp_robot_def *def;
    const rp_costmap *map;
    double radius;
} view;

typedef struct place {
    double x, y;
} place;

static view view_of(const rp_robot_def *def, const rp_costmap *map) {
    return (view){def, map, def->already_inflated ? 0 : def->radius / map->resolution};
}

static place place_of(const rp_costmap *map, rp_pose pose) {
    const double x = pose.x - map->origin.x, y = pose.y - map->origin.y, back = -map->origin.yaw;
    return (place){(x * cos(back) - y * sin(back)) / map->resolution,
                   (x * sin(back) + y * cos(back)) / map->resolution};
}

rp_cell oracle_cell(const rp_costmap *map, rp_pose point) {
    const place at = place_of(map, point);
    return (rp_cell){(int32_t)floor(at.x), (int32_t)floor(at.y)};
}

static bool is_on(const rp_costmap *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

/* Before inflation, and with unknown cells still unknown. */
static uint8_t given_cost(view seen, int32_t x, int32_t y) {
    if (!is_on(seen.map, x, y))
        return seen.def->beyond_edge > 0 ? 255 : seen.def->already_inflated ? 0 : 254;
    const uint8_t byte = ((const uint8_t *)seen.map->data)[y * seen.map->width + x];
    if (seen.map->format == RP_NAV2_COSTS || byte == 0 || byte == 255) return byte;
    if (byte > 99 || (!seen.def->already_inflated && byte >= seen.def->lethal_occupancy))
        return 254;
    if (byte == 99) return 253;
    uint8_t cost = 1;
    while (1 + 97 * (cost - 1) / 251 != byte) cost++;
    return cost;
}

static bool is_hazard(view seen, oracle_hazard hazard, int32_t x, int32_t y) {
    const uint8_t cost = given_cost(seen, x, y);
    if (hazard == ORACLE_UNKNOWN) return cost == 255;
    return cost == 254 || (cost == 255 && seen.def->unknown == RP_UNKNOWN_BLOCKED);
}

static double gap_to_cell(place at, int32_t x, int32_t y) {
    const double dx = fmax(fabs(x + 0.5 - at.x) - 0.5, 0), dy = fmax(fabs(y + 0.5 - at.y) - 0.5, 0);
    return sqrt(dx * dx + dy * dy);
}

static place part_way(place from, place to, double part) {
    return (place){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)};
}

/* The distance to a square is convex along a line, so cutting off thirds finds its least. */
static double line_to_cell(place from, place to, int32_t x, int32_t y) {
    double low = 0, high = 1;
    for (int cut = 0; cut < 56; cut++) {
        const double one = (2 * low + high) / 3, other = (low + 2 * high) / 3;
        if (gap_to_cell(part_way(from, to, one), x, y) <
            gap_to_cell(part_way(from, to, other), x, y))
            high = other;
        else
            low = one;
    }
    return gap_to_cell(part_way(from, to, low), x, y);
}

static bool is_speck_under(view seen, const place *body, int32_t x, int32_t y) {
    const double within = seen.def->already_inflated ? 2 : seen.radius - 0.5;
    if (!body || hypot(x + 0.5 - body->x, y + 0.5 - body->y) >= within) return false;
    int count = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t near_x = x - 1 + i % 3, near_y = y - 1 + i / 3;
        const bool counts = is_on(seen.map, near_x, near_y) || seen.def->beyond_edge > 0;
        count += counts && is_hazard(seen, ORACLE_OBSTACLES, near_x, near_y);
    }
    return count == 1 && is_on(seen.map, x, y);
}

/* Leaves out the specks under `body`, unless that is null. */
static double clearance(view seen, oracle_hazard hazard, place from, place to, double least,
                        const place *body) {
    const int pieces = 1 + (int)(hypot(to.x - from.x, to.y - from.y) / 2);
    for (int piece = 0; piece < pieces; piece++) {
        const place a = part_way(from, to, (double)piece / pieces),
                    b = part_way(from, to, (piece + 1.0) / pieces);
        const int32_t reach = (int32_t)least + 3, x0 = (int32_t)floor(a.x),
                      y0 = (int32_t)floor(a.y);
        const double length = hypot(b.x - a.x, b.y - a.y);
        for (int32_t y = y0 - reach; y <= y0 + reach; y++)
            for (int32_t x = x0 - reach; x <= x0 + reach; x++)
                if (is_hazard(seen, hazard, x, y) &&
                    gap_to_cell(a, x, y) + gap_to_cell(b, x, y) - length < 2 * least &&
                    !is_speck_under(seen, body, x, y))
                    least =
                        fmin(least, length > 0 ? line_to_cell(a, b, x, y) : gap_to_cell(a, x, y));
    }
    return least;
}

double oracle_clearance(const rp_robot_def *def, const rp_costmap *map, oracle_hazard hazard,
                        rp_pose from, rp_pose to, double limit) {
    return map->resolution * clearance(view_of(def, map), hazard, place_of(map, from),
                                       place_of(map, to), limit / map->resolution, nullptr);
}

/* Lowers each cell's distance to that from one cell's edge, out to `reach`. */
static void stamp(const rp_costmap *map, int32_t x0, int32_t y0, int32_t reach, double *distances) {
    for (int32_t y = y0 > reach ? y0 - reach : 0; y <= y0 + reach && y < map->height; y++)
        for (int32_t x = x0 > reach ? x0 - reach : 0; x <= x0 + reach && x < map->width; x++)
            distances[y * map->width + x] =
                fmin(distances[y * map->width + x], gap_to_cell((place){x + 0.5, y + 0.5}, x0, y0));
}

static double *distances_to(view seen, oracle_hazard hazard, double reach) {
    const rp_costmap *const map = seen.map;
    double *const distances = calloc((size_t)map->width * (size_t)map->height, sizeof *distances);
    assert_non_null(distances);
    for (int32_t i = 0; i < map->width * map->height; i++) distances[i] = INFINITY;
    for (int32_t y = -1; y <= map->height && !seen.def->already_inflated; y++)
        for (int32_t x = -1; x <= map->width; x++)
            if (is_hazard(seen, hazard, x, y)) stamp(map, x, y, (int32_t)reach + 1, distances);
    return distances;
}

uint8_t *oracle_costs(const rp_robot_def *def, const rp_costmap *map) {
    const view seen = view_of(def, map);
    const double asked = isnan(def->inflation_radius) ? def->radius + 0.48 : def->inflation_radius;
    const double reach = def->already_inflated ? 0 : fmax(asked, def->radius) / map->resolution,
                 body = seen.radius + 2e-6;
    double *const obstacle = distances_to(seen, ORACLE_OBSTACLES, reach), *const unknown =
                                                                              distances_to(
                                                                                  seen,
                                                                                  ORACLE_UNKNOWN,
                                                                                  body);
    uint8_t *const costs = calloc((size_t)map->width * (size_t)map->height, 1);
    assert_non_null(costs);
    const bool costly = def->unknown == RP_UNKNOWN_DEAR || def->unknown == RP_UNKNOWN_LAST_RESORT;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        int given = given_cost(seen, i % map->width, i / map->width);
        if (given == 255 && def->unknown == RP_UNKNOWN_FREE) given = 0;
        const double beyond = (obstacle[i] - seen.radius) * map->resolution;
        const int inflated = obstacle[i] < body     ? 253
                             : obstacle[i] <= reach ? (int)(252 * exp(-def->cost_scaling * beyond))
                                                    : 0;
        const int cost =
            inflated > given || (inflated == 253 && given == 255 && costly) ? inflated : given;
        costs[i] = (uint8_t)(costly && cost < 253 && unknown[i] < body ? 255 : cost);
    }
    free(obstacle);
    free(unknown);
    return costs;
}

uint8_t oracle_weight(const rp_robot_def *def, uint8_t cost) {
    if (cost == 255) return def->unknown == RP_UNKNOWN_BLOCKED ? 0 : 253;
    const int price = cost >= 253 ? 0 : (int)(50 + 0.8 * cost);
    return (uint8_t)(def->unknown == RP_UNKNOWN_LAST_RESORT ? price * 26 / 256 : price);
}

static void assert_centre_is_on_open_ground(view seen, place from, place to,
                                            bool may_be_inscribed) {
    const int samples = 1 + (int)(23 * hypot(to.x - from.x, to.y - from.y));
    for (int sample = 0; sample < samples; sample++) {
        const place at = part_way(from, to, (sample + 0.37) / samples);
        const int32_t x = (int32_t)floor(at.x), y = (int32_t)floor(at.y);
        assert_true(is_on(seen.map, x, y) || seen.def->beyond_edge > 0);
        assert_false(is_hazard(seen, ORACLE_OBSTACLES, x, y));
        assert_true(may_be_inscribed || given_cost(seen, x, y) != 253);
    }
}

static void assert_way_out_holds(view seen, const rp_robot_path *path) {
    const place start = place_of(seen.map, path->poses[0]),
                end = place_of(seen.map, path->poses[path->escaping]);
    const double enough = seen.def->already_inflated ? 6 : seen.radius;
    const int strides = (int)lround(2 * hypot(end.x - start.x, end.y - start.y));
    assert_true(strides / 2.0 * seen.map->resolution <= seen.def->escape_distance + 1e-6);
    double best = 0;
    for (int stride = 0; stride < strides; stride++) {
        const place from = part_way(start, end, (double)stride / strides),
                    to = part_way(start, end, (stride + 1.0) / strides);
        best = fmax(best, clearance(seen, ORACLE_OBSTACLES, from, from, enough, &start));
        assert_true(clearance(seen, ORACLE_OBSTACLES, from, to, enough + 1, &start) >
                    best * 0.9979);
    }
}

void assert_safe(const rp_robot_def *def, const rp_costmap *map, const rp_robot_path *path,
                 double contact) {
    assert_true(path->safe && path->count > path->escaping);
    const view seen = view_of(def, map);
    if (path->escaping > 0) assert_way_out_holds(seen, path);
    double length = 0, first_unknown = INFINITY;
    for (size_t i = 0; i < path->count; i++) {
        const rp_pose here = path->poses[i], next = path->poses[i + 1 < path->count ? i + 1 : i];
        const double step = hypot(next.x - here.x, next.y - here.y);
        assert_true(def->spacing == 0 || step <= fmax(def->spacing, map->resolution / 10) + 1e-9);
        assert_true(hypot(here.x + step * cos(here.yaw) - next.x,
                          here.y + step * sin(here.yaw) - next.y) < 1e-7);

        const place from = place_of(map, here), to = place_of(map, next);
        const double before_contact = path->length - contact - length;
        const place touch = before_contact < step && before_contact > 0 && contact > 0
                                ? part_way(from, to, before_contact / step)
                                : to;
        if (i >= path->escaping)
            assert_centre_is_on_open_ground(seen, from, to, contact > 0 && before_contact < step);
        if (i >= path->escaping && (contact == 0 || before_contact > 0))
            assert_true(clearance(seen, ORACLE_OBSTACLES, from, touch, seen.radius + 1, nullptr) >=
                        seen.radius);

        const double known = path->known_clear - length;
        const place frontier = known < step && known > 0 ? part_way(from, to, known / step)
                               : known > 0               ? to
                                                         : from;
        if (known > 1e-9)
            assert_true(clearance(seen, ORACLE_UNKNOWN, from, frontier, seen.radius + 1, nullptr) >=
                        seen.radius);
        if (known >= -1e-9 && known < step)
            first_unknown = fmin(first_unknown, clearance(seen, ORACLE_UNKNOWN, frontier, frontier,
                                                          seen.radius + 1, nullptr));
        length += step;
    }
    assert_true(fabs(length - path->length) < 1e-6);
    assert_true(path->known_clear > path->length - 1e-6 || first_unknown < seen.radius + 0.26);
}
