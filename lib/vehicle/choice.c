/* Which job is called for. Each of the set_ functions returns whether it has set one. */
#include "vehicle/vehicle.h"

/* In seconds: between reviews, and of standing beside the path before it is joined to the vehicle.
 * Less reacts sooner, and searches more often. */
constexpr double PAUSE = 1;

/* Reviews are further apart where the last search took more work than this for each second. More
 * takes a new way sooner in a hard place, and spends more on looking. */
constexpr double REVIEW_WORK = 20000.0 * (double)RP_WORK_PER_UNIT;

/* In metres of free space: what a review must save beside the switch margin, and what a join that
 * is not needed may add for each pause. */
constexpr double LEAST_SAVING = 1;

/* After so many a join is sought further afield. Fewer give up sooner a path that is only waited
 * on. */
constexpr double PAUSES_PER_NEW_PATH = 5;

static bool set_whole_job(rp_drive *call, rp_job_kind kind, rp_join ends, bool reaches,
                          double most_cost) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_inflated_map_refresh(&vehicle->map);
    vehicle->job = (rp_job){.kind = kind,
                            .ends = ends,
                            .end = RP_NO_SEGMENT,
                            .fence = INFINITY,
                            .edits = vehicle->map.edits,
                            .most_cost = most_cost,
                            .reaches = reaches};
    vehicle->journey.unreviewed = 0;
    vehicle->journey.mended = false;
    vehicle->journey.reviewed_version = call->pricer.grid->version;
    return true;
}

static bool set_first_path(rp_drive *call) {
    rp_journey *const journey = &call->vehicle->journey;
    rp_goal_choice *const goal_choice = &journey->goal_choice;
    const bool after_search = goal_choice->refusal != RP_OK;
    rp_join ends = call->ends;
    if (!after_search) {
        journey->goal_moved = false;
        journey->goal_was_blocked = !rp_can_end_at(&call->pricer, &ends);
        goal_choice->refusal = journey->goal_was_blocked ? RP_GOAL_BLOCKED : RP_NO_PATH;
        if (!journey->goal_was_blocked) {
            if (rp_is_at(call, ends.to)) ends.to = ends.from;
            return set_whole_job(call, RP_FIRST_PATH, ends, true, INFINITY);
        }
    }
    return rp_next_stand_in(call, rp_goal_tolerance(call), after_search, &ends) &&
           set_whole_job(call, RP_FIRST_PATH, ends, false, INFINITY);
}

/* Mends the segments from `first` up to `end`, and enough on each side to steer in. `spare` is what
 * that may add to the cost. */
static bool set_mend(rp_drive *call, size_t first, size_t end, double spare) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_held_path *const held = &vehicle->held;
    const rp_segment *const segments = held->segments.items;
    rp_pricer *const pricer = &call->pricer;
    rp_inflated_map_refresh(&vehicle->map);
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
    const double since = rp_seconds_in(journey->unreviewed, vehicle->def.period);
    const bool is_affordable = since * REVIEW_WORK >= (double)journey->review_work;
    const bool has_paused = is_affordable && since >= PAUSE;
    if (has_paused) rp_inflated_map_refresh(&vehicle->map);
    const bool is_due = (is_affordable && journey->mended) ||
                        (has_paused && call->pricer.grid->lightened_at > journey->reviewed_version);
    const bool watches_goal = !journey->reaches && journey->goal_was_blocked;
    rp_join ends = call->ends;
    if ((!is_due && !watches_goal) || !rp_can_end_at(&call->pricer, &ends)) return false;
    journey->goal_was_blocked = false;
    const double cost =
        rp_cost_ahead(&vehicle->held, &vehicle->kinematics, 0, rp_end_index(&vehicle->held));
    const double most =
        journey->reaches ? cost * (1 - vehicle->def.switch_margin) - LEAST_SAVING : INFINITY;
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
        if (set_mend(call, last, last, LEAST_SAVING)) return true;
    }
    /* Something holds it up, which may be that the path cannot be reached from where it stands. */
    const double pauses = floor(rp_seconds_in(journey->idle_calls, vehicle->def.period) / PAUSE);
    if (call->gap > 1e-3 && journey->idle_calls > 0 &&
        pauses > floor(rp_seconds_in(journey->idle_calls - 1, vehicle->def.period) / PAUSE)) {
        journey->idle_calls++;
        rp_join ends = call->ends;
        if (fmod(pauses, PAUSES_PER_NEW_PATH) == 0 && rp_can_end_at(&call->pricer, &ends))
            return set_whole_job(call, RP_REVIEW, ends, true, INFINITY);
        if (set_mend(call, here, here, LEAST_SAVING * pauses * pauses)) return true;
    }
    return set_review(call);
}

rp_status rp_choose_job(rp_drive *call, bool may_mend) {
    rp_vehicle *const vehicle = call->vehicle;
    if (rp_ends_too_far_off(call)) rp_drop_held_path(vehicle);
    if (vehicle->held.segments.count > 0) {
        const size_t fault = rp_first_fault(call);
        if (fault == RP_NO_SEGMENT) return may_mend && set_improvement(call) ? RP_PENDING : RP_OK;
        if (may_mend && !rp_is_stuck(vehicle) && set_mend(call, fault, fault, INFINITY))
            return RP_PENDING;
        if (call->patient && fault == rp_blocked_segment(&vehicle->held)) return RP_WAITING;
        rp_drop_held_path(vehicle);
    } else if (rp_is_stuck(vehicle)) {
        return RP_NO_PATH;
    }
    rp_inflated_map_refresh(&vehicle->map);
    if (set_first_path(call)) return RP_PENDING;
    const rp_goal_choice goal_choice = vehicle->journey.goal_choice;
    vehicle->journey.goal_choice = (rp_goal_choice){};
    if (goal_choice.refusal == RP_NO_PATH && vehicle->job.edits == vehicle->map.edits)
        rp_note_stuck(vehicle);
    if (goal_choice.refusal == RP_GOAL_BLOCKED)
        call->path->blocked_by =
            rp_shown_cell(&vehicle->map, rp_blocker_of_goal(call, call->ends.to));
    return goal_choice.refusal;
}
