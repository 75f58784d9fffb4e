#include "control/reference.h"

constexpr double NO_LENGTH = 1e-6; /* in metres: poses this near are in one place */
constexpr double NO_TURN = 1e-6;
constexpr double TRACE = 1e-9; /* of length, which makes a corner part of its leg */

/* In radians. A step is an arc if its chord is this near to the mean of its yaws. */
constexpr double MOST_SLIP = 0.02;

/* In radians. A corner between straight lines is rounded off up to this, and beyond it a robot that
 * can turn on the spot stops to do so. More is faster, and cuts corners further. */
constexpr double SHARP_CORNER = 0.8;

typedef struct builder {
    rp_segments *segments;
    bool spins;
} builder;

static void add_turn(const builder *it, rp_axle from, double turn, bool on_the_spot, double gear) {
    if (fabs(turn) < NO_TURN) return;
    const rp_motion motion = {it->spins && on_the_spot ? 0 : gear * TRACE, turn};
    it->segments->items[it->segments->count++] = (rp_segment){from, motion, 0};
}

/* Adds up to three segments, and returns the sign of their length. */
static double add_step(const builder *it, rp_axle from, rp_axle to, double gear, bool is_last) {
    const rp_vector chord = rp_seen_from(from, to.at);
    const double length = rp_length(chord), turn = rp_wrapped(to.yaw - from.yaw);
    if (length < NO_LENGTH) {
        add_turn(it, from, turn, true, gear);
        return gear;
    }
    gear = chord.x < -1e-6 * length ? -1 : 1;
    const double bearing = atan2(gear * chord.y, gear * chord.x);
    if (fabs(bearing - turn / 2) < MOST_SLIP) {
        const double arc = length / rp_stride_of((rp_motion){1, turn}).chord;
        it->segments->items[it->segments->count++] = (rp_segment){from, {gear * arc, turn}, 0};
        return gear;
    }
    add_turn(it, from, bearing, fabs(bearing) > SHARP_CORNER, gear);
    rp_axle along = rp_after(from, (rp_motion){0, bearing});
    it->segments->items[it->segments->count++] = (rp_segment){along, {gear * length, 0}, 0};
    along.at = to.at;
    const double corner = rp_wrapped(turn - bearing);
    add_turn(it, along, corner, is_last || fabs(corner) > SHARP_CORNER, gear);
    return gear;
}

static void measure_legs(rp_reference *path) {
    const rp_segment *const segments = path->segments.items;
    rp_station *const stations = path->stations.items;
    const size_t last = path->segments.count - 1;
    stations[0] = (rp_station){};
    path->has_corners = false;
    for (size_t i = 0; i < last; i++) path->has_corners |= fabs(segments[i].motion.length) == TRACE;
    for (size_t i = 0; i < last; i++)
        stations[i + 1] =
            (rp_station){.distance = stations[i].distance + fabs(segments[i].motion.length),
                         .turn = stations[i].turn + segments[i].motion.turn};
    for (size_t i = 1; i <= last; i++)
        stations[i].leg = rp_gear_of(segments[i - 1].motion) == rp_gear_of(segments[i].motion)
                              ? stations[i - 1].leg
                              : i;
    stations[last].leg_end = last;
    for (size_t i = last; i > 0; i--)
        stations[i - 1].leg_end = stations[i].leg == i ? i : stations[i].leg_end;
}

/* So far from the path's start, on the leg of some segment. */
static rp_waypoint place_at(const rp_reference *path, size_t segment, double distance) {
    const rp_station *const stations = path->stations.items;
    size_t first = stations[segment].leg, last = stations[segment].leg_end - 1;
    while (first < last) {
        const size_t middle = last - (last - first) / 2;
        if (stations[middle].distance <= distance)
            first = middle;
        else
            last = middle - 1;
    }
    const double length = fabs(path->segments.items[first].motion.length);
    const double fraction = (distance - stations[first].distance) / length;
    return (rp_waypoint){first, length < NO_LENGTH ? 1 : fraction};
}

rp_waypoint rp_place_ahead(const rp_reference *path, rp_waypoint place, double distance) {
    return place_at(path, place.segment, rp_distance_at(path, place) + distance);
}

static double top_speed(const rp_controller_def *def, rp_motion motion) {
    return motion.length < 0 ? def->max_reverse_speed : def->max_speed;
}

/* Over a stretch of a leg, as far as that has it. `otherwise` if it has too little. */
static double mean_curvature(const rp_reference *path, size_t leg, double from, double to,
                             double otherwise) {
    const rp_station *const stations = path->stations.items;
    from = rp_greater(from, stations[leg].distance);
    to = rp_lesser(to, stations[stations[leg].leg_end].distance);
    if (to - from < 0.02) return otherwise;
    return (rp_turn_at(path, place_at(path, leg, to)) -
            rp_turn_at(path, place_at(path, leg, from))) /
           (to - from);
}

/* Slow enough for the turn rate, and for that to change in time. */
static double cornering_speed(const rp_reference *path, size_t leg, size_t index,
                              const rp_controller_def *def) {
    const double here = path->stations.items[index].distance, swing = rp_swing_length(def);
    const double ahead = mean_curvature(path, leg, here, here + swing, 0);
    const double behind = mean_curvature(path, leg, here - swing, here, ahead);
    const double by_rate =
        RP_EFFORT * def->max_turn_rate / rp_greater(rp_greater(fabs(ahead), fabs(behind)), 1e-9);
    const double by_change = sqrt(def->turn_acceleration * swing * RP_EFFORT * RP_EFFORT /
                                  rp_greater(fabs(ahead - behind), 1e-9));
    return rp_lesser(top_speed(def, path->segments.items[index].motion),
                     rp_lesser(by_rate, by_change));
}

double rp_braking_on(const rp_controller_def *def, rp_motion motion) {
    const bool is_an_arc = fabs(motion.length) > NO_LENGTH && fabs(motion.turn) > NO_TURN;
    return is_an_arc ? rp_lesser(def->acceleration,
                                 def->turn_acceleration * fabs(motion.length / motion.turn))
                     : def->acceleration;
}

static double speed_before(double speed, double distance, double acceleration) {
    return sqrt(speed * speed + 2 * acceleration * rp_greater(distance, 0));
}

static void set_speeds(rp_reference *path, const rp_controller_def *def) {
    rp_station *const stations = path->stations.items;
    for (size_t leg = 0; leg + 1 < path->segments.count; leg = stations[leg].leg_end) {
        double next = 0;
        for (size_t i = stations[leg].leg_end;
             i-- > leg && path->segments.items[i].motion.length != 0;) {
            const double braking =
                speed_before(next, stations[i + 1].distance - stations[i].distance,
                             RP_EFFORT * rp_braking_on(def, path->segments.items[i].motion));
            next = stations[i].speed = rp_lesser(cornering_speed(path, leg, i, def), braking);
        }
    }
}

double rp_speed_at(const rp_reference *path, rp_waypoint place, const rp_controller_def *def) {
    const rp_station *const own = &path->stations.items[place.segment];
    const double here = rp_distance_at(path, place);
    const double acceleration =
        RP_EFFORT * rp_braking_on(def, path->segments.items[place.segment].motion);
    const double speed = rp_lesser(top_speed(def, path->segments.items[place.segment].motion),
                                   speed_before(own->speed, here - own->distance, acceleration));
    if (own->leg_end == place.segment + 1) return speed;
    return rp_lesser(speed, speed_before(own[1].speed, own[1].distance - here, acceleration));
}

rp_status rp_set_reference(rp_reference *path, const rp_pose *poses, size_t count,
                           const rp_controller_def *def, rp_memory *memory) {
    if (!RP_ARRAY_RESERVE(memory, path->segments, 3 * count) ||
        !RP_ARRAY_RESERVE(memory, path->stations, 3 * count))
        return RP_OUT_OF_MEMORY;
    path->segments.count = 0;
    if (count == 0) return RP_OK;
    const builder it = {&path->segments, def->turning_radius == 0};
    rp_axle from = rp_axle_at(poses[0]);
    double gear = 1;
    for (size_t i = 1; i < count; i++) {
        const rp_axle to = rp_axle_at(poses[i]);
        gear = add_step(&it, from, to, gear, i + 1 == count);
        from = to;
    }
    path->segments.items[path->segments.count++] = (rp_segment){.from = from};
    measure_legs(path);
    set_speeds(path, def);
    return RP_OK;
}
