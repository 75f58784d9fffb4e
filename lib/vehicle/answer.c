/* The held path as poses. They are laid once for each path, and each answer lends the rest of them.
 */
#include "vehicle/vehicle.h"

constexpr double MOST_POSE_TURN = 0.1;

static size_t poses_on(const rp_vehicle *vehicle, rp_motion motion) {
    return (size_t)rp_greater(fabs(motion.length) / vehicle->def.spacing,
                              fabs(motion.turn) / MOST_POSE_TURN) +
           1;
}

static bool lay_poses(rp_vehicle *vehicle) {
    const rp_segments *const segments = &vehicle->held.segments;
    rp_laid_path *const laid = &vehicle->laid;
    size_t count = 0;
    for (size_t i = 0; i < segments->count; i++)
        count += poses_on(vehicle, segments->items[i].motion);
    if (!RP_ARRAY_RESERVE(&vehicle->memory, laid->poses, count) ||
        !RP_ARRAY_RESERVE(&vehicle->memory, laid->reversing, count) ||
        !RP_ARRAY_RESERVE(&vehicle->memory, laid->firsts, segments->count))
        return false;
    laid->poses.count = 0;
    for (size_t i = 0; i < segments->count; i++) {
        const rp_segment *const segment = &segments->items[i];
        const size_t steps = poses_on(vehicle, segment->motion);
        const rp_stride stride = rp_stride_of(rp_part_of(segment->motion, 1 / (double)steps));
        rp_axle axle = segment->from;
        laid->firsts.items[i] = laid->poses.count;
        for (size_t step = 0; step < steps; step++, axle = rp_take_stride(axle, stride)) {
            laid->reversing.items[laid->poses.count] = segment->motion.length < 0;
            laid->poses.items[laid->poses.count++] = rp_pose_at(axle);
        }
    }
    if (count > 1) laid->reversing.items[count - 1] = laid->reversing.items[count - 2];
    laid->edits = vehicle->held.edits;
    return true;
}

static bool is_the_same(rp_pose a, rp_pose b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(rp_wrapped(a.yaw - b.yaw)) < 1e-7;
}

/* Makes the pose before the vehicle's place into that place, and returns its index. The caller's
 * own poses are given back as they came. */
static size_t lay_ends(const rp_drive *call) {
    const rp_vehicle *const vehicle = call->vehicle;
    const rp_held_path *const held = &vehicle->held;
    rp_pose *const poses = vehicle->laid.poses.items;
    const size_t last = vehicle->laid.poses.count - 1;
    if (is_the_same(poses[last], vehicle->journey.goal)) poses[last] = vehicle->journey.goal;

    const size_t first = vehicle->laid.firsts.items[held->place.segment];
    const double steps =
        held->place.fraction *
        (double)poses_on(vehicle, held->segments.items[held->place.segment].motion);
    const size_t nearest = first + (size_t)(steps + 0.5), before = first + (size_t)steps;
    if (is_the_same(poses[nearest], call->pose)) {
        poses[nearest] = call->pose;
        return nearest;
    }
    if (before < last) poses[before] = rp_pose_at(rp_axle_on(held->segments.items, held->place));
    return before;
}

/* The index of the pose after which the body is clear for good. */
static size_t end_of_escape(const rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    rp_sweeper sweeper = call->pricer.sweeper;
    sweeper.margin = RP_HAIR;
    size_t end = 0;
    for (size_t i = held->place.segment;
         i < rp_end_index(held) && rp_has_drifted(&call->pricer.escape); i++) {
        const rp_segment *const segment = &held->segments.items[i];
        if (segment->cost == INFINITY ||
            (i > held->place.segment && !rp_is_near_escape(&call->pricer, segment->from)))
            break;
        if (!rp_motion_is_clear(&sweeper, segment->from, segment->motion))
            end = call->vehicle->laid.firsts.items[i + 1] + 1;
    }
    return end;
}

/* Up to the first pose of a segment, or no further than the vehicle's place. */
static rp_status show(rp_drive *call, size_t last_segment) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_held_path *const held = &vehicle->held;
    rp_laid_path *const laid = &vehicle->laid;
    rp_vehicle_path *const path = call->path;
    const bool is_new = laid->edits != held->edits;
    if (is_new && !lay_poses(vehicle)) return RP_OUT_OF_MEMORY;
    const size_t first = lay_ends(call), end = laid->firsts.items[last_segment] + 1;
    path->poses = laid->poses.items + first;
    path->reversing = laid->reversing.items + first;
    path->count = end > first ? end - first : 1;
    const size_t escaped = end_of_escape(call);
    path->escaping = escaped > first ? RP_MIN(escaped - first, path->count) : 0;
    path->length = rp_length_ahead(held, 0, last_segment);
    path->known_clear = rp_length_ahead(held, 0, RP_MIN(held->first_unknown, last_segment));
    path->changed = is_new || end != laid->shown_end;
    path->safe = true;
    laid->shown_end = end;
    return RP_OK;
}

rp_status rp_show_path(rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    RP_TRY(show(call, rp_end_index(held)));
    call->path->cost = rp_cost_ahead(held, &call->vehicle->kinematics, 0, rp_end_index(held));
    call->path->arrived = rp_is_at(call, rp_end_of(held));
    return RP_OK;
}

rp_status rp_show_path_until(rp_drive *call, size_t blocked) {
    const rp_held_path *const held = &call->vehicle->held;
    size_t last = blocked;
    for (double left = call->vehicle->def.wait_distance; left > 0 && last > held->place.segment;)
        left -= fabs(held->segments.items[--last].motion.length);
    return show(call, last);
}
