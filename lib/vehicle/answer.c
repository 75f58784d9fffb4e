/* The held path as poses. They are laid once for each path, and each answer lends the rest of them.
 */
#include "vehicle/vehicle.h"

constexpr double MOST_POSE_TURN = 0.1;
constexpr double LEAST_SPACING = 0.01; /* in cells; it bounds the memory that poses take */

static size_t poses_on(const rp_vehicle *vehicle, rp_motion motion) {
    return (size_t)rp_greater(fabs(motion.length) / vehicle->laid.spacing,
                              fabs(motion.turn) / MOST_POSE_TURN) +
           1;
}

static bool make_room(rp_vehicle *vehicle, size_t poses) {
    rp_laid_path *const laid = &vehicle->laid;
    return RP_ARRAY_RESERVE(&vehicle->memory, laid->poses, poses) &&
           RP_ARRAY_RESERVE(&vehicle->memory, laid->reversing, poses) &&
           RP_ARRAY_RESERVE(&vehicle->memory, laid->firsts, vehicle->held.segments.count);
}

static bool lay_poses(rp_vehicle *vehicle, size_t last_segment) {
    const rp_segment *const segments = vehicle->held.segments.items;
    rp_laid_path *const laid = &vehicle->laid;
    laid->last_segment = RP_NO_SEGMENT; /* in case memory runs out */
    laid->spacing = fmax(vehicle->def.spacing, LEAST_SPACING * vehicle->map.costs.resolution);
    size_t count = 1;
    for (size_t i = 0; i < last_segment; i++) count += poses_on(vehicle, segments[i].motion);
    if (!make_room(vehicle, count)) return false;
    laid->poses.count = 0;
    bool reversing = false;
    for (size_t i = 0; i <= last_segment; i++) {
        const size_t steps = i < last_segment ? poses_on(vehicle, segments[i].motion) : 1;
        const rp_stride stride = rp_stride_of(rp_part_of(segments[i].motion, 1 / (double)steps));
        rp_axle axle = segments[i].from;
        if (i < last_segment) reversing = segments[i].motion.length < 0;
        laid->firsts.items[i] = laid->poses.count;
        for (size_t step = 0; step < steps; step++, axle = rp_take_stride(axle, stride)) {
            laid->reversing.items[laid->poses.count] = reversing;
            laid->poses.items[laid->poses.count++] = rp_pose_at(axle);
        }
    }
    laid->edits = vehicle->held.edits;
    laid->last_segment = last_segment;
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
    /* A vehicle that has slipped back may be on a pose that its place has passed. */
    if (call->gap < 1e-3 && is_the_same(poses[nearest], call->pose)) {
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
    sweeper.margin = RP_LEAST_MARGIN;
    size_t end = 0;
    for (size_t i = held->place.segment;
         i < call->vehicle->laid.last_segment && rp_has_drifted(&call->pricer.escape); i++) {
        const rp_segment *const segment = &held->segments.items[i];
        if (i > held->place.segment && !rp_is_near_escape(&call->pricer, segment->from)) break;
        if (!rp_motion_is_clear(&sweeper, segment->from, segment->motion))
            end = call->vehicle->laid.firsts.items[i + 1] + 1;
    }
    return end;
}

/* Up to the start of a segment that is not behind the vehicle's place. */
static rp_status show(rp_drive *call, size_t last_segment) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_held_path *const held = &vehicle->held;
    rp_laid_path *const laid = &vehicle->laid;
    rp_vehicle_path *const path = call->path;
    const bool is_new = laid->edits != held->edits || laid->last_segment != last_segment;
    if (is_new && !lay_poses(vehicle, last_segment)) return RP_OUT_OF_MEMORY;
    const size_t first = lay_ends(call);
    path->poses = laid->poses.items + first;
    path->reversing = laid->reversing.items + first;
    path->count = laid->poses.count - first;
    const size_t escaped = end_of_escape(call);
    path->escaping = escaped > first ? RP_MIN(escaped - first, path->count)
                                     : rp_has_drifted(&call->pricer.escape);
    path->length = rp_length_ahead(held, 0, last_segment);
    path->known_clear = rp_length_ahead(held, 0, RP_MIN(held->first_unknown, last_segment));
    path->changed = is_new || !laid->shown;
    path->safe = laid->shown = true;
    return RP_OK;
}

rp_status rp_show_path(rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    RP_TRY(show(call, rp_end_index(held)));
    call->path->cost = rp_cost_ahead(held, &call->vehicle->kinematics, 0, rp_end_index(held));
    call->path->arrived = rp_is_at(call, rp_end_of(held));
    return RP_OK;
}

static rp_status stand_still(rp_drive *call) {
    rp_laid_path *const laid = &call->vehicle->laid;
    rp_vehicle_path *const path = call->path;
    if (!make_room(call->vehicle, 1)) return RP_OUT_OF_MEMORY;
    path->changed = !laid->shown || laid->last_segment != RP_NO_SEGMENT ||
                    !is_the_same(laid->poses.items[0], call->pose);
    laid->poses.items[0] = call->pose;
    laid->reversing.items[0] = false;
    laid->last_segment = RP_NO_SEGMENT;
    path->poses = laid->poses.items;
    path->reversing = laid->reversing.items;
    path->count = 1;
    path->escaping = rp_has_drifted(&call->pricer.escape);
    path->safe = laid->shown = true;
    return RP_OK;
}

rp_status rp_show_wait(rp_drive *call, size_t blocked) {
    const rp_vehicle *const vehicle = call->vehicle;
    const rp_segment *const segments = vehicle->held.segments.items;
    const size_t here = vehicle->held.place.segment;
    size_t last = blocked;
    if (blocked == RP_NO_SEGMENT) {
        const double clear_of_goal =
            2 * rp_outer_radius(&vehicle->outline) + vehicle->def.wait_distance;
        for (last = rp_end_index(&vehicle->held);
             last > here && rp_apart(segments[last].from.at, call->ends.to.at) < clear_of_goal;)
            last--;
    } else {
        for (double left = vehicle->def.wait_distance; left > 0 && last > here;)
            left -= fabs(segments[--last].motion.length);
    }
    const bool is_on_its_way =
        last > here || (blocked != here && vehicle->held.place.fraction == 0);
    return !is_on_its_way || rp_has_strayed(call) ? stand_still(call) : show(call, last);
}
