/* People who walk to some place that they can see, and now and then stand there for a while. */
#include "live/scenes/forklift/forklift.h"

constexpr double RADIUS = 0.22;
constexpr double ELBOW_ROOM = 0.1;
constexpr double BERTH = 0.3;
constexpr double STANDING_ROOM = 0.65; /* from walls, so that nobody makes for a doorway */
constexpr double ACCELERATION = 2;
constexpr double FORESIGHT = 0.8; /* seconds */
constexpr double SECONDS_UNTIL_MAPPED = 1;

static point place_of(const rp_moving_obstacle *person) { return (point){person->x, person->y}; }

static bool is_open(const world *it, point at, double radius) {
    const shift *const job = it->state;
    for (size_t i = 0; i < BAYS; i++)
        if (distance_to_shape((shape){job->floor.bays[i].area, 0}, at) < radius) return false;
    return rect_holds(world_bounds(it), cell_at(floor_point((rp_pose){at.x, at.y, 0}))) &&
           walls_under(it, in_floor_cells(disc(at, radius))) == 0;
}

static bool can_walk(const world *it, point from, point to, double room) {
    const int steps = 1 + (int)(distance(from, to) / ELBOW_ROOM);
    for (int i = 1; i <= steps; i++) {
        const double margin = MIN(i / 5.0, 1) * room; /* they may begin against a wall */
        if (!is_open(it, between(from, to, (double)i / steps), RADIUS + margin)) return false;
    }
    return true;
}

/* The gap to the nearest of the forklift and the other people. */
static double room_at(const world *it, size_t who, point at) {
    const shift *const job = it->state;
    double room = distance_to_forklift(it, at) - RADIUS;
    for (size_t other = 0; other < WALKERS; other++) {
        const double gap = distance(at, place_of(&job->people[other])) - 2 * RADIUS;
        if (other != who) room = MIN(room, gap);
    }
    return room;
}

static bool crowds_somebody(const world *it, size_t who, point from, point to, double margin) {
    const double room = room_at(it, who, to);
    return room < margin && room < room_at(it, who, from);
}

/* To where the forklift is about to be, if it keeps straight on. */
static double distance_to_lane(const world *it, point at) {
    const autopilot *const pilot = &it->driver.pilot;
    const double lead = 1.5 * FORESIGHT * pilot->velocity.speed;
    const point back = {at.x - lead * cos(pilot->pose.yaw), at.y - lead * sin(pilot->pose.yaw)};
    return distance_to_forklift(it, back);
}

/* Somebody who is in the forklift's lane already walks on, to get out of it. */
static bool way_is_barred(const world *it, size_t who, point to) {
    const shift *const job = it->state;
    const point at = place_of(&job->people[who]);
    const double share = FORESIGHT * job->walkers[who].pace / MAX(distance(at, to), 1e-9);
    const point soon = between(at, to, MIN(share, 1));
    return crowds_somebody(it, who, at, soon, BERTH) ||
           crowds_somebody(it, who, at, between(at, soon, 0.25), BERTH) ||
           (distance_to_lane(it, soon) < RADIUS + BERTH &&
            distance_to_lane(it, at) > RADIUS + BERTH);
}

/* For somebody who is caught between the forklift and a wall. Walls run along the axes. */
static point sidestep(world *it, size_t who, point at) {
    const double step = world_random(it, -1.5, 1.5);
    const point to =
        world_random(it, 0, 1) < 0.5 ? (point){at.x + step, at.y} : (point){at.x, at.y + step};
    return !way_is_barred(it, who, to) && can_walk(it, at, to, 0) ? to : at;
}

/* Where they stand, if they find none. They then try again at the next tick. */
static point find_a_place(world *it, size_t who) {
    const point at = place_of(&((const shift *)it->state)->people[who]);
    for (int tries = 0; tries < 4; tries++) {
        const double x = world_random(it, -5, 5), y = world_random(it, -5, 5);
        const point to = {at.x + x, at.y + y};
        if (length(x, y) > 1 && is_open(it, to, STANDING_ROOM) && !way_is_barred(it, who, to) &&
            can_walk(it, at, to, ELBOW_ROOM))
            return to;
    }
    return distance_to_forklift(it, at) < RADIUS + 2 * BERTH ? sidestep(it, who, at) : at;
}

/* Nobody slows down in front of a moving forklift while there is room to walk on. */
static bool hurries_on(const world *it, size_t who) {
    const rp_moving_obstacle *const person = &((const shift *)it->state)->people[who];
    const point at = place_of(person);
    const point soon = {at.x + 0.3 * person->velocity_x, at.y + 0.3 * person->velocity_y};
    return it->driver.pilot.velocity.speed != 0 && distance(at, soon) > ELBOW_ROOM &&
           distance_to_lane(it, at) < RADIUS + BERTH &&
           is_open(it, soon, RADIUS + 2 * ELBOW_ROOM) && !crowds_somebody(it, who, at, soon, BERTH);
}

static point wanted_velocity(world *it, size_t who) {
    shift *const job = it->state;
    walker *const mind = &job->walkers[who];
    const point at = place_of(&job->people[who]);
    mind->rest -= CYCLE_SECONDS;
    if (mind->rest > 0) return (point){};
    const double left = distance(at, mind->bound_for);
    if (left > RADIUS && !way_is_barred(it, who, mind->bound_for))
        return (point){(mind->bound_for.x - at.x) * mind->pace / left,
                       (mind->bound_for.y - at.y) * mind->pace / left};
    if (is_open(it, at, RADIUS + 2 * ELBOW_ROOM) && left <= RADIUS && mind->still == 0 &&
        distance_to_forklift(it, at) > 1.5 && world_random(it, 0, 1) < 0.08)
        mind->rest = world_random(it, 2, 12);
    mind->bound_for = find_a_place(it, who);
    return (point){};
}

static void walk(world *it, size_t who) {
    shift *const job = it->state;
    rp_moving_obstacle *const person = &job->people[who];
    const point at = place_of(person);
    point velocity = {person->velocity_x, person->velocity_y};
    const point wanted = hurries_on(it, who) ? velocity : wanted_velocity(it, who);
    const double change = distance(velocity, wanted), most = ACCELERATION * CYCLE_SECONDS;
    velocity = change <= most ? wanted : between(velocity, wanted, most / change);
    point next = {at.x + velocity.x * CYCLE_SECONDS, at.y + velocity.y * CYCLE_SECONDS};
    if (!is_open(it, next, RADIUS) || crowds_somebody(it, who, at, next, ELBOW_ROOM)) {
        velocity = (point){};
        next = job->walkers[who].bound_for = at;
    }
    *person = (rp_moving_obstacle){next.x, next.y, velocity.x, velocity.y, RADIUS};
}

/* The controller only swerves. To take another aisle, the planner has to know who stands where. */
static void map_if_standing(world *it, walker *mind, point was, point is) {
    mind->still = distance(was, is) == 0 ? mind->still + CYCLE_SECONDS : 0;
    const bool wanted = mind->still > SECONDS_UNTIL_MAPPED;
    if (wanted != mind->mapped) cover_shape(it, in_floor_cells(disc(was, RADIUS)), wanted ? 1 : -1);
    mind->mapped = wanted;
}

void move_walkers(world *it) {
    shift *const job = it->state;
    for (size_t who = 0; who < WALKERS; who++) {
        const point was = place_of(&job->people[who]);
        walk(it, who);
        map_if_standing(it, &job->walkers[who], was, place_of(&job->people[who]));
    }
}

void place_walkers(world *it) {
    shift *const job = it->state;
    for (size_t who = 0; who < WALKERS; who++) {
        point at;
        do {
            at.x = world_random(it, 0, FLOOR_WIDTH);
            at.y = world_random(it, 0, FLOOR_HEIGHT);
        } while (!is_open(it, at, STANDING_ROOM) || room_at(it, who, at) < 1);
        job->people[who] = (rp_moving_obstacle){at.x, at.y, .radius = RADIUS};
        job->walkers[who] = (walker){at, .pace = world_random(it, 0.6, 1)};
    }
}
