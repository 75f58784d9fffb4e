/* One planning call, on arguments that have been checked: which job is called for, and what becomes
 * of its path. */
#include "costmap/intake.h"
#include "vehicle/vehicle.h"

/* In metres: how far a goal may move, and how far a vehicle may stray, with the path mended and not
 * made anew. More keeps a route through worse localisation, and may keep a poor one. */
constexpr double GOAL_SLACK = 0.5;
constexpr double STRAY_SLACK = 1.5;

/* In seconds: between reviews, and of standing beside the path before it is joined to the vehicle.
 * Less reacts sooner, and searches more often. */
constexpr double PAUSE = 1;

/* Reviews are further apart where the last search took more work than this for each second. More
 * takes a new way sooner in a hard place, and spends more on looking. */
constexpr double REVIEW_WORK = 20000.0 * (double)RP_WORK_PER_UNIT;

/* In metres of free space: what a review must save beside the switch margin, and what a join that
 * is not needed may add for each pause. */
constexpr double TRIFLE = 1;

/* Each job mends one stretch, so this is only to be sure that a call ends. */
enum { MOST_MENDS = 16, MOST_PATHS = 2 * MOST_MENDS };

bool rp_is_at(const rp_drive *call, rp_axle target) {
    const rp_vehicle_def *const def = &call->vehicle->def;
    const rp_axle own = call->ends.from;
    return rp_apart(own.at, target.at) <= def->arrival_distance &&
           (call->ends.any_yaw || fabs(rp_wrapped(target.yaw - own.yaw)) <= def->arrival_angle);
}

static double seconds_in(const rp_vehicle *vehicle, uint64_t calls) {
    return ((double)calls + 0.5) * vehicle->def.period;
}

/* A patient vehicle also drives up to a goal that someone stands on. */
static double tolerance_of(const rp_drive *call) {
    return fmax(call->vehicle->def.goal_tolerance,
                call->patient ? rp_sidestep_of(call->vehicle) : 0);
}

static void drop_path(rp_vehicle *vehicle) {
    vehicle->held.segments.count = 0;
    vehicle->held.place = (rp_waypoint){};
    rp_end_job(vehicle);
    vehicle->journey.hunt = (rp_hunt){};
    vehicle->journey.stuck = false;
}

/* Where things stand */

static void take_goal(rp_drive *call, rp_pose goal) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const double move =
        rp_pose_gap(rp_axle_at(journey->goal), call->ends.to, rp_outer_radius(&vehicle->outline));
    if (!journey->begun || journey->any_yaw != call->ends.any_yaw || move > GOAL_SLACK) {
        drop_path(vehicle);
        *journey = (rp_journey){
            .begun = true, .any_yaw = call->ends.any_yaw, .last_pose = call->ends.from};
    } else if (move > 0) {
        journey->goal_moved = true;
        journey->stuck = false;
    }
    journey->goal = goal;
    rp_join ends = call->ends;
    if (vehicle->held.segments.count == 0 && journey->hunt.refusal == RP_GOAL_BLOCKED &&
        rp_can_end_at(&call->pricer, &ends))
        drop_path(vehicle); /* no stand-in is needed after all */
    call->patient = seconds_in(vehicle, journey->waits) < vehicle->def.patience;
}

/* `since` is a pose from which the vehicle has come along the held path. */
static void find_place(rp_drive *call, rp_axle since) {
    const double lever = rp_outer_radius(&call->vehicle->outline);
    const double ahead = 2 * rp_pose_gap(since, call->ends.from, lever) + call->pricer.size;
    call->gap = rp_advance_place(&call->vehicle->held, &call->pricer, call->ends.from, ahead);
    rp_reprice(&call->vehicle->held, &call->pricer);
}

static void take_pose(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const rp_held_path *const held = &vehicle->held;
    journey->unreviewed++;
    if (rp_pose_gap(journey->last_pose, call->ends.from, 1) > 0) journey->stuck = false;
    if (held->segments.count > 0) {
        const rp_axle before = rp_axle_on(held->segments.items, held->place);
        find_place(call, journey->last_pose);
        const double progress =
            rp_pose_gap(before, rp_axle_on(held->segments.items, held->place), call->pricer.size);
        journey->stills = progress < 0.005 * vehicle->def.period ? journey->stills + 1 : 0;
        if (call->gap > STRAY_SLACK + vehicle->def.tracking_tolerance) drop_path(vehicle);
    } else if (vehicle->job.kind != RP_NO_JOB &&
               rp_apart(vehicle->job.ends.from.at, call->ends.from.at) > STRAY_SLACK) {
        drop_path(vehicle);
    }
    journey->last_pose = call->ends.from;
}

/* Choosing a job: each of these returns whether it has set one. */

static bool set_whole_job(rp_drive *call, rp_job_kind kind, rp_join ends, bool reaches,
                          double most_cost) {
    rp_vehicle *const vehicle = call->vehicle;
    vehicle->job = (rp_job){.kind = kind,
                            .ends = ends,
                            .end = RP_NO_SEGMENT,
                            .fence = INFINITY,
                            .most_cost = most_cost,
                            .reaches = reaches};
    vehicle->journey.unreviewed = 0;
    vehicle->journey.mended = false;
    vehicle->journey.reviewed_version = call->pricer.grid->version;
    return true;
}

static bool hunt_for_path(rp_drive *call) {
    rp_journey *const journey = &call->vehicle->journey;
    rp_hunt *const hunt = &journey->hunt;
    const bool after_search = hunt->refusal != RP_OK;
    rp_join ends = call->ends;
    if (!after_search) {
        journey->goal_moved = false;
        journey->goal_was_blocked = !rp_can_end_at(&call->pricer, &ends);
        hunt->refusal = journey->goal_was_blocked ? RP_GOAL_BLOCKED : RP_NO_PATH;

        if (!journey->goal_was_blocked) {
            if (rp_is_at(call, ends.to)) ends.to = ends.from;
            return set_whole_job(call, RP_FIRST_PATH, ends, true, INFINITY);
        }
    }
    return rp_next_stand_in(call, tolerance_of(call), after_search, &ends) &&
           set_whole_job(call, RP_FIRST_PATH, ends, false, INFINITY);
}

/* Mends the segments from `first` up to `end`, and enough on each side to steer in. `spare` is what
 * that may add to the cost. */
static bool set_mend(rp_drive *call, size_t first, size_t end, double spare) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_held_path *const held = &vehicle->held;
    const rp_segment *const segments = held->segments.items;
    rp_pricer *const pricer = &call->pricer;
    const double room = 2 * (pricer->size + vehicle->kinematics.radius);
    for (double left = room; first > held->place.segment &&
                             (left > 0 || !rp_can_stand_at(pricer, segments[first].from));)
        left -= fabs(segments[--first].motion.length);
    for (double left = room + 2 * call->gap;
         end < held->segments.count && (left > 0 || !rp_can_stand_at(pricer, segments[end].from));
         end++)
        left = segments[end].cost == INFINITY ? room : left - fabs(segments[end].motion.length);
    if (end == rp_end_index(held)) end++;

    rp_join ends = call->ends;
    if (first > held->place.segment) {
        ends.from = segments[first].from;
        ends.before = rp_gear_of(segments[first - 1].motion);
    }
    if (end < held->segments.count || !vehicle->journey.reaches) {
        const rp_segment *const joint = &segments[RP_MIN(end, rp_end_index(held))];
        ends.to = joint->from;
        ends.after = rp_gear_of(joint->motion);
        ends.any_yaw = false;
    }
    if (!rp_can_end_at(pricer, &ends)) return false;
    const double round_about =
        hypot(rp_apart(ends.from.at, ends.to.at), 2 * rp_sidestep_of(vehicle));
    vehicle->job =
        (rp_job){.kind = RP_MEND,
                 .ends = ends,
                 .first = first,
                 .end = end,
                 .fence = fmax(round_about, rp_length_ahead(held, first, end)) + pricer->size +
                          vehicle->kinematics.radius,
                 .most_cost = rp_cost_ahead(held, &vehicle->kinematics, first, end) + spare,
                 .reaches = vehicle->journey.reaches};
    return true;
}

/* Looks for a better path where the map has grown lighter, or a mend has made this one costlier. */
static bool set_review(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const double pause = fmax(PAUSE, (double)journey->review_work / REVIEW_WORK);
    const bool is_due =
        journey->mended || (seconds_in(vehicle, journey->unreviewed) >= pause &&
                            call->pricer.grid->lightened_at > journey->reviewed_version);
    const bool watches_goal = !journey->reaches && journey->goal_was_blocked;
    rp_join ends = call->ends;
    if ((!is_due && !watches_goal) || !rp_can_end_at(&call->pricer, &ends)) return false;
    journey->goal_was_blocked = false;
    const double cost =
        rp_cost_ahead(&vehicle->held, &vehicle->kinematics, 0, rp_end_index(&vehicle->held));
    const double most =
        journey->reaches ? cost * (1 - vehicle->def.switch_margin) - TRIFLE : INFINITY;
    return most > 0 && set_whole_job(call, RP_REVIEW, ends, true, most);
}

/* For a held path that is clear, and that the vehicle is on. */
static bool set_improvement(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_journey *const journey = &vehicle->journey;
    const size_t here = vehicle->held.place.segment, last = rp_end_index(&vehicle->held);
    if (journey->reaches && rp_is_at(call, call->ends.to)) return false;
    if (journey->reaches && journey->goal_moved) {
        journey->goal_moved = false;
        if (set_mend(call, last, last, TRIFLE)) return true;
    }
    /* Something holds it up, which may be that the path cannot be reached from where it stands. */
    const double pauses = floor(seconds_in(vehicle, journey->stills) / PAUSE);
    if (call->gap > 1e-3 && journey->stills > 0 &&
        pauses > floor(seconds_in(vehicle, journey->stills - 1) / PAUSE)) {
        journey->stills++;
        if (set_mend(call, here, here, TRIFLE * pauses * pauses)) return true;
    }
    return set_review(call);
}

static bool ends_too_far_off(const rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    return held->segments.count > 0 && !call->vehicle->journey.reaches &&
           rp_apart(rp_end_of(held).at, call->ends.to.at) > tolerance_of(call);
}

static bool ends_at_goal(const rp_drive *call) {
    rp_drive at_end = *call;
    at_end.ends.from = rp_end_of(&call->vehicle->held);
    return !call->vehicle->journey.reaches || rp_is_at(&at_end, call->ends.to) ||
           rp_pose_gap(at_end.ends.from, call->ends.to, call->ends.any_yaw ? 0 : 1) < 1e-6;
}

/* The first segment that keeps the vehicle from following the held path to its goal. */
static size_t first_fault(const rp_drive *call) {
    const rp_held_path *const held = &call->vehicle->held;
    if (rp_has_strayed(call) && !rp_is_at(call, rp_end_of(held))) return held->place.segment;
    const size_t blocked = rp_blocked_segment(held);
    return blocked != RP_NO_SEGMENT || ends_at_goal(call) ? blocked : rp_end_index(held);
}

/* Running jobs */

static rp_outcome adopt_path(rp_drive *call, rp_job_kind kind) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_job *const job = &vehicle->job;
    rp_held_path *const held = &vehicle->held;
    const bool leads_from_here = job->first <= held->place.segment;
    RP_DO(rp_splice(held, job->first, job->end, &vehicle->shortcuts.path, &vehicle->memory));
    vehicle->journey.reaches = job->reaches;
    vehicle->journey.mended |= kind == RP_MEND && job->most_cost == INFINITY;
    vehicle->journey.stuck = false;
    find_place(call, leads_from_here ? job->ends.from : call->ends.from);
    return RP_DONE;
}

static bool is_stuck(const rp_vehicle *vehicle) {
    return vehicle->journey.stuck &&
           vehicle->journey.stuck_version == rp_map_version(&vehicle->map);
}

static void note_stuck(rp_vehicle *vehicle) {
    vehicle->journey.stuck = true;
    vehicle->journey.stuck_version = rp_map_version(&vehicle->map);
}

/* Sets the job that is called for, and returns RP_PENDING; or else says how the call ends. */
static rp_status choose_job(rp_drive *call, bool may_mend) {
    rp_vehicle *const vehicle = call->vehicle;
    if (ends_too_far_off(call)) drop_path(vehicle);
    if (vehicle->held.segments.count > 0) {
        const size_t fault = first_fault(call);
        if (fault == RP_NO_SEGMENT) return may_mend && set_improvement(call) ? RP_PENDING : RP_OK;
        if (may_mend && !is_stuck(vehicle) && set_mend(call, fault, fault, INFINITY))
            return RP_PENDING;
        if (call->patient && fault == rp_blocked_segment(&vehicle->held)) return RP_WAITING;
        drop_path(vehicle);
    } else if (is_stuck(vehicle)) {
        return RP_NO_PATH;
    }
    if (hunt_for_path(call)) return RP_PENDING;
    const rp_hunt hunt = vehicle->journey.hunt;
    vehicle->journey.hunt = (rp_hunt){};
    if (hunt.refusal == RP_NO_PATH && !vehicle->job.disturbed) note_stuck(vehicle);
    if (hunt.refusal == RP_GOAL_BLOCKED)
        call->path->blocked_by =
            rp_shown_cell(&vehicle->map, rp_blocker_of_goal(call, call->ends.to));
    return hunt.refusal;
}

static rp_status work_on_path(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_job *const job = &vehicle->job;
    for (int32_t paths = 0; paths < MOST_PATHS;) {
        if (job->kind == RP_NO_JOB) {
            const rp_status status = choose_job(call, paths < MOST_MENDS);
            if (status != RP_PENDING) return status;
        }
        rp_outcome outcome = rp_run_job(call);
        if (outcome == RP_PAUSED) break;
        const rp_job_kind kind = job->kind;
        rp_end_job(vehicle);
        if (outcome == RP_DONE) outcome = adopt_path(call, kind);
        if (outcome == RP_NO_MEMORY || (outcome == RP_OVERFLOWED && kind == RP_FIRST_PATH)) {
            rp_forget_searches(vehicle);
            return outcome == RP_NO_MEMORY ? RP_OUT_OF_MEMORY : RP_TOO_LARGE;
        }
        if (outcome != RP_DONE && kind == RP_MEND && job->most_cost == INFINITY)
            note_stuck(vehicle);
        paths += outcome == RP_DONE;
    }
    return RP_PENDING;
}

/* Answering */

static rp_status wait_on_path(rp_drive *call, size_t blocked) {
    const rp_vehicle *const vehicle = call->vehicle;
    const rp_cell blocker = blocked == RP_NO_SEGMENT
                                ? rp_blocker_of_goal(call, rp_end_of(&vehicle->held))
                                : rp_blocker_of_segment(&vehicle->held, &call->pricer, blocked);
    call->path->blocked_by = rp_shown_cell(&vehicle->map, blocker);
    RP_TRY(rp_show_wait(call, blocked));
    return RP_WAITING;
}

static rp_status answer(rp_drive *call, rp_status status) {
    const rp_vehicle *const vehicle = call->vehicle;
    if (status == RP_WAITING) return wait_on_path(call, rp_blocked_segment(&vehicle->held));
    const bool is_whole = vehicle->held.segments.count > 0 && first_fault(call) == RP_NO_SEGMENT &&
                          !ends_too_far_off(call);
    if (!is_whole || (status != RP_OK && status != RP_PENDING)) return status;
    if (call->patient && !vehicle->journey.reaches)
        return status == RP_PENDING ? status : wait_on_path(call, RP_NO_SEGMENT);
    RP_TRY(rp_show_path(call));
    return status == RP_OK && !vehicle->journey.reaches ? RP_NEAR_GOAL : status;
}

/* Pads a map that grows, so that it holds the whole body at both ends. */
static rp_status take_ends(rp_vehicle *vehicle, rp_pose pose, rp_pose goal) {
    rp_inflated_map *const map = &vehicle->map;
    if (!rp_is_in_reach(map, pose)) return RP_START_OUTSIDE;
    if (!rp_is_in_reach(map, goal)) return RP_GOAL_OUTSIDE;
    if (!rp_grows(&map->rules)) return RP_OK;
    const double reach =
        fmin(rp_outer_radius(&vehicle->outline), RP_GRID_MAX_SIDE * map->costs.resolution);
    rp_rect annex = {};
    for (int32_t i = 0; i < 8; i++) {
        const rp_pose end = i & 4 ? goal : pose;
        annex = rp_annex_with(
            map, annex,
            (rp_pose){end.x + (i & 1 ? reach : -reach), end.y + (i & 2 ? reach : -reach), 0});
    }
    return rp_inflated_map_annex(map, annex);
}

rp_status rp_run_drive(rp_vehicle *vehicle, rp_pose pose, rp_pose goal, bool any_yaw,
                       rp_vehicle_path *path) {
    RP_TRY(take_ends(vehicle, pose, goal));
    rp_drive call = {.vehicle = vehicle,
                     .pose = pose,
                     .ends = {.from = rp_axle_at(pose), .to = rp_axle_at(goal), .any_yaw = any_yaw},
                     .meter = rp_meter_start(vehicle->budget, vehicle->debt),
                     .path = path};
    rp_pricer_init(&call.pricer, &vehicle->map, &vehicle->outline, &vehicle->kinematics,
                   &call.unmetered);
    if (!rp_pricer_start_at(&call.pricer, call.ends.from)) {
        path->blocked_by = rp_shown_cell(&vehicle->map, call.pricer.sweeper.blocker);
        return RP_START_BLOCKED;
    }
    take_goal(&call, goal);
    take_pose(&call);
    const rp_status status = answer(&call, work_on_path(&call));
    path->work = rp_units_of(rp_meter_paid(&call.meter));
    vehicle->debt = rp_meter_debt(&call.meter);

    /* Only a way that is blocked more often than not wears patience out. */
    if (status == RP_WAITING) vehicle->journey.waits++;
    if (status == RP_OK && vehicle->journey.waits > 0) vehicle->journey.waits--;
    return status;
}
