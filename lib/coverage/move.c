/* What the robot did between one cycle's pose and the next. */
#include "coverage/coverage.h"

constexpr double STRIDE_DECAY = 0.9; /* each cycle */

/* A move round corners may be this many times as long as the robot's stride. */
constexpr double MOST_WINDING = 2;

/* The cosine of the widest angle to a line at which a robot counts as driving along it. */
constexpr double ALONG = 0.9;

double rp_longest_move(const rp_coverage *coverage, double chord) {
    return rp_lesser(MOST_WINDING * rp_greater(chord, coverage->where.stride),
                     coverage->def.longest_step);
}

/* How many of the last answer's poses the robot has passed, after the first. That is 0 unless it is
 * on that path and faces along it, rather than along the straight line from where it was. Were the
 * corners that it drove round taken to be cut, it would be sent back to each one. In metres. */
static size_t poses_passed(const rp_coverage *coverage, rp_pose pose) {
    const rp_robot_state *const where = &coverage->where;
    const rp_pose *const poses = coverage->poses.list.items;
    const size_t count = coverage->poses.list.count;
    const rp_vector from = rp_position_of(where->pose), to = rp_position_of(pose);
    if (count == 0 || rp_squared_distance(rp_position_of(poses[0]), from) > 0) return 0;

    const rp_vector heading = {cos(pose.yaw), sin(pose.yaw)};
    const double chord = rp_apart(from, to);
    const double straight = chord > 0 ? rp_dot(heading, rp_offset(from, to)) / chord : 0;
    const double farthest = rp_longest_move(coverage, chord);
    double least = coverage->chart.frame.resolution / 2, gone = 0;
    size_t passed = 0;
    for (size_t i = 0; i + 1 < count && gone < farthest; i++) {
        const rp_vector a = rp_position_of(poses[i]), b = rp_position_of(poses[i + 1]);
        const double length = rp_apart(a, b), fraction = rp_nearest_fraction(a, b, to);
        const double off = rp_apart(rp_between(a, b, fraction), to);
        const double along = rp_dot(heading, rp_offset(a, b)) / length;
        if (off < least - RP_HAIR && along > ALONG && gone + fraction * length <= farthest) {
            least = off;
            passed = along > straight + RP_HAIR * RP_HAIR ? i : 0;
        }
        gone += length;
    }
    return passed;
}

/* Returns the move's length, in metres. */
static double sweep_move(rp_coverage *coverage, rp_pose pose) {
    const rp_costmap *const frame = &coverage->chart.frame;
    const rp_pose *const poses = coverage->poses.list.items;
    const size_t passed = poses_passed(coverage, pose);
    rp_vector from = rp_point_of(frame, coverage->where.pose);
    double length = 0;
    for (size_t i = 1; i <= passed + 1; i++) {
        if (i <= passed && poses[i].yaw == poses[i - 1].yaw) continue;
        const rp_vector to = rp_point_of(frame, i <= passed ? poses[i] : pose);
        if (rp_is_on_map(frame, from) && rp_is_on_map(frame, to))
            rp_chart_sweep(&coverage->chart, from, to);
        length += rp_apart(from, to);
        from = to;
    }
    return length * frame->resolution;
}

void rp_note_move(rp_coverage *coverage, rp_pose pose, rp_pose dock) {
    rp_robot_state *const where = &coverage->where;
    const double apart =
        where->known ? rp_apart(rp_position_of(where->pose), rp_position_of(pose)) : 0;
    const bool drove = where->known && apart <= coverage->def.longest_step + RP_HAIR;
    where->moved = !drove ? 0 : coverage->phase == RP_CLEANING ? sweep_move(coverage, pose) : apart;
    where->turned = drove ? fabs(remainder(pose.yaw - where->pose.yaw, 2 * RP_PI)) : 0;
    where->was = rp_point_of(&coverage->chart.frame, where->pose);
    where->known = true;
    where->pose = pose;
    where->dock = dock;
    where->at = rp_point_of(&coverage->chart.frame, pose);
    where->stride = rp_greater(where->moved, STRIDE_DECAY * where->stride);
    where->way_home += rp_greater(where->moved, apart);
}
