/* Ways out of the inscribed band: straight lines along which the clearance never falls. A search
 * over cells would not do, since most steps in a narrow place come nearer to one of its sides. */
#include "robot/robot.h"

/* In cells. A shorter stride ends nearer to the edge of the band, and takes more sweeps. */
constexpr double STRIDE = 0.5;

/* The nearest heading to a doorway's own loses up to this share of the clearance, as it passes. */
constexpr double LEEWAY = 0.002;

/* How much an escape's length counts against its pointing the robot's way, which counts 1. A speck
 * is no reason to turn aside; a wall is best left by about the shortest way. */
constexpr double WALL_LENGTH_COST = 4;
constexpr double SPECK_LENGTH_COST = 1.2;

enum { MOST_REACH = 1024 }; /* in cells, as the manual states */

typedef struct band {
    const rp_inflated_map *map;
    rp_obstacles obstacles;
    rp_vector from;
    double clearance;
    double enough; /* clearance, past which more does not matter */
    double reach;
    rp_vector way; /* a unit vector, or zero */
    double length_cost;
    bool best_only;
} band;

static bool march(const band *in, rp_vector heading, double score_to_beat, rp_escape *found) {
    const double price = in->length_cost - rp_dot(heading, in->way),
                 reach = rp_lesser(in->reach + RP_HAIR, score_to_beat / price - RP_HAIR);
    double clearance = in->clearance;
    rp_vector at = in->from;
    for (int32_t stride = 1; stride * STRIDE <= reach; stride++) {
        const rp_vector next = rp_moved(in->from, heading, stride * STRIDE);
        if (!rp_is_on_map(&in->map->costs, next) ||
            rp_sweep_meets(&in->obstacles, at, next, clearance * (1 - LEEWAY)))
            return false;
        at = next;
        if (rp_find_foothold(in->map, at, &found->cell)) {
            found->point = at;
            found->score = stride * STRIDE * price;
            return true;
        }
        clearance =
            rp_greater(clearance, rp_nearest_obstacle(&in->obstacles, at, at, in->enough).distance);
    }
    return false;
}

static void try_heading(const band *in, rp_vector heading, rp_escapes *escapes) {
    rp_escape found;
    const bool has_rival = in->best_only && escapes->count > 0;
    if (!march(in, heading, has_rival ? escapes->items[0].score : INFINITY, &found)) return;
    size_t slot = escapes->count++;
    for (; slot > 0 && escapes->items[slot - 1].score > found.score; slot--)
        escapes->items[slot] = escapes->items[slot - 1];
    escapes->items[slot] = found;
}

static rp_vector unit(rp_vector vector) {
    return rp_moved((rp_vector){0, 0}, vector, 1 / rp_greater(rp_length(vector), RP_HAIR));
}

/* Along the held course; or without one, from a speck, towards the nearest goal. */
static rp_vector way_of(const rp_robot *robot, rp_vector at, bool on_speck) {
    const rp_vector place = rp_place_of(robot, at);
    if (robot->held.corners.count > 0) {
        const rp_stretch course = rp_all_of(&robot->held);
        return unit(rp_leg_of(course, rp_find_foot(course, place, 0).next));
    }
    return on_speck ? unit(rp_offset(place, rp_nearest_target(&robot->targets, place)->place))
                    : (rp_vector){0, 0};
}

/* A speck at the body's rim may be a real post. Where its size is not known, only the nearest
 * count. */
static rp_obstacles obstacles_but_specks(const rp_inflated_map *map, rp_vector at) {
    rp_obstacles obstacles = rp_obstacles_on(map);
    obstacles.specks_around = at;
    obstacles.specks_within =
        map->rules.already_inflated ? 2 : rp_greater(map->inflation.radius - 0.5, 0);
    return obstacles;
}

void rp_find_escapes(const rp_robot *robot, rp_escape_query query, rp_escapes *escapes) {
    const rp_inflated_map *const map = &robot->map;
    const rp_vector at = query.at;
    escapes->items[0] = (rp_escape){.point = at};
    escapes->count = rp_find_foothold(map, at, &escapes->items[0].cell);
    if (escapes->count > 0) return;

    band in = {.map = map,
               .obstacles = obstacles_but_specks(map, at),
               .from = at,
               .best_only = query.best_only,
               .reach = rp_lesser(rp_in_cells(robot, robot->def.escape_distance), MOST_REACH)};
    in.enough = map->rules.already_inflated ? (double)RP_ROBOT_MAX_INFLATION
                                            : map->inflation.radius + RP_HAIR;
    const rp_contact nearest = rp_nearest_obstacle(&in.obstacles, at, at, in.enough);
    in.clearance = nearest.distance;
    if (in.clearance < RP_HAIR) return;
    const rp_obstacles all = rp_obstacles_on(map);
    const bool on_speck = rp_sweep_meets(&all, at, at, in.clearance - RP_HAIR);
    const rp_vector ahead = rp_heading_of(&map->costs, query.yaw);
    in.way = query.ahead ? ahead : way_of(robot, at, on_speck);
    in.length_cost = on_speck ? SPECK_LENGTH_COST : WALL_LENGTH_COST;

    /* The best is most often straight away from the obstacle, and cuts the others short. */
    const double step = 2 * RP_PI / RP_ESCAPE_HEADINGS;
    const double away =
        round(atan2(at.y - nearest.cell.y - 0.5, at.x - nearest.cell.x - 0.5) / step);
    for (int32_t i = 0; i < RP_ESCAPE_HEADINGS; i++) {
        const int32_t aside = i % 2 ? -(i + 1) / 2 : i / 2;
        const double angle = (away + aside) * step;
        try_heading(&in, (rp_vector){cos(angle), sin(angle)}, escapes);
    }
    /* It may have come in by a gap at any angle, as into a dock. */
    try_heading(&in, ahead, escapes);
    try_heading(&in, (rp_vector){-ahead.x, -ahead.y}, escapes);
}
