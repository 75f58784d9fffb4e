/* A path follower that looks ahead cuts corners. On a path that brushes the walls it then runs into
 * them, and may never get past. But no follower can cut a corner at which its path ends, so a robot
 * that is seen to stray, or to be stuck, is given one leg at a time for a while.
 *
 * Lengths are in metres, and points are in the world. */
#include "costmap/motion.h"
#include "coverage/coverage.h"

/* Each path begins at the robot, so a slow one leaves it by little in any one cycle. Deviations are
 * summed, and this share is kept each cycle. More notices a slower robot, and takes more noise for
 * straying. */
constexpr double DRIFT_DECAY = 0.8;

/* Beyond `wall_gap`. Less notices a smaller cut, and takes more noise for one. */
constexpr double MOST_DRIFT = 0.015;

/* A robot that neither moves nor turns by this many radians in so many cycles may be pressing on an
 * obstacle. Fewer free it sooner, and take a shorter pause for that. */
constexpr double IDLE_TURN = 0.05;
constexpr uint32_t MOST_IDLE_CYCLES = 20;

/* The first spell of single legs, and how much longer each is than the last. So one error in
 * localisation costs little, and a follower that always cuts corners cuts only a few. */
constexpr double FIRST_SPAN = 4;
constexpr double SPAN_GROWTH = 4;

/* The least error that a follower is allowed, whatever `wall_gap` is. */
constexpr double LEAST_TOLERANCE = 0.005;

/* From the straight line between two points to the furthest from it of some poses. */
static rp_vector widest_cut(const rp_pose *poses, size_t count, rp_vector from, rp_vector to) {
    rp_vector widest = {};
    for (size_t i = 0; i < count; i++) {
        const rp_vector corner = rp_position_of(poses[i]);
        const rp_vector cut = rp_offset(corner, rp_nearest_point(from, to, corner));
        if (rp_dot(cut, cut) > rp_dot(widest, widest)) widest = cut;
    }
    return widest;
}

rp_vector rp_deviation_of(const rp_coverage *coverage, rp_pose pose) {
    const rp_poses *const last =
        coverage->phase == RP_CLEANING ? &coverage->poses : &coverage->robot->poses;
    const rp_pose *const poses = last->list.items;
    const rp_vector from = rp_position_of(coverage->where.pose), to = rp_position_of(pose);
    const double chord = rp_apart(from, to);
    if (last->list.count == 0 || rp_squared_distance(rp_position_of(poses[0]), from) > 0 ||
        chord > coverage->def.longest_step)
        return (rp_vector){};

    rp_vector nearest = from;
    size_t leg = 0;
    double left = rp_longest_move(coverage, chord);
    for (size_t i = 1; i < last->list.count && left > 0; i++) {
        const rp_vector a = rp_position_of(poses[i - 1]), b = rp_position_of(poses[i]);
        const rp_vector foot = rp_nearest_point(a, b, to);
        left -= rp_apart(a, b);
        if (rp_apart(foot, to) >= rp_apart(nearest, to) - RP_HAIR) continue;
        nearest = foot;
        leg = i - 1;
    }
    /* One that is back on the path has cut across to it if it faces the way that it came. */
    const double bearing = atan2(to.y - from.y, to.x - from.x);
    const double askew = fabs(rp_wrapped(poses[leg].yaw - bearing));
    const bool cut_across = askew < RP_PI / 2 && fabs(rp_wrapped(pose.yaw - bearing)) < askew / 4;
    const rp_vector off = rp_offset(nearest, to), cut = widest_cut(poses, leg + 1, from, to);
    return cut_across && rp_dot(cut, cut) > rp_dot(off, off) ? cut : off;
}

static double tolerance_of(const rp_coverage *coverage) {
    return rp_greater(coverage->def.wall_gap, LEAST_TOLERANCE);
}

static bool is_stuck(rp_coverage *coverage, bool has_path) {
    rp_corner_guard *const guard = &coverage->guard;
    const rp_pose pose = coverage->where.pose;
    const double moved = rp_apart(rp_position_of(guard->stood_at), rp_position_of(pose));
    if (!has_path || moved > tolerance_of(coverage) ||
        fabs(rp_wrapped(pose.yaw - guard->stood_at.yaw)) > IDLE_TURN) {
        guard->stood_at = pose;
        guard->idle_cycles = 0;
    }
    guard->idle_cycles += guard->idle_cycles < MOST_IDLE_CYCLES;
    return guard->idle_cycles == MOST_IDLE_CYCLES;
}

/* The pose that ends the first leg. A corner that the line to the next one all but touches does not
 * count, nor does one that the robot has stopped near enough to. */
static size_t end_of_leg(const rp_coverage *coverage, const rp_coverage_path *path) {
    const rp_pose *const poses = path->poses;
    const rp_vector at = rp_position_of(poses[0]);
    const double tolerance = tolerance_of(coverage);
    const double reached = coverage->where.moved <= tolerance ? coverage->def.arrival_distance : 0;
    size_t end = 0;
    for (size_t i = 1; i < path->count; i++) {
        if (i + 1 < path->count && poses[i].yaw == poses[i - 1].yaw) continue;
        const rp_vector corner = rp_position_of(poses[end]);
        const rp_vector foot = rp_nearest_point(at, rp_position_of(poses[i]), corner);
        if (rp_apart(at, corner) > reached && rp_apart(foot, corner) > tolerance) break;
        end = i;
    }
    return end;
}

static void cut_at(rp_coverage_path *path, size_t end) {
    path->count = end + 1;
    path->escaping = RP_MIN(path->escaping, end);
    path->length = 0;
    for (size_t i = 0; i < end; i++)
        path->length +=
            rp_apart(rp_position_of(path->poses[i]), rp_position_of(path->poses[i + 1]));
}

void rp_guard_corners(rp_coverage *coverage, rp_vector deviation, rp_coverage_path *path) {
    rp_corner_guard *const guard = &coverage->guard;
    guard->drift = rp_moved(deviation, guard->drift, DRIFT_DECAY);
    guard->left -= coverage->where.moved;
    const bool strays = rp_length(guard->drift) > coverage->def.wall_gap + MOST_DRIFT;
    if ((is_stuck(coverage, path->count > 1) || strays) && guard->left <= 0)
        guard->left = guard->span = rp_greater(FIRST_SPAN, SPAN_GROWTH * guard->span);
    if (guard->left > 0 && path->count > 1) cut_at(path, end_of_leg(coverage, path));
}
