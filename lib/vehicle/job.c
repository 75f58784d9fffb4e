/* Searching and smoothing, in phases that a budget may pause. */
#include "vehicle/vehicle.h"

/* More finds a way through a tighter spot, and delays the search for another route. */
enum { MOST_MENDING_WORK = 2000 * RP_WORK_PER_UNIT };

void rp_end_job(rp_vehicle *vehicle) {
    vehicle->job.kind = RP_NO_JOB;
    /* What reopening lightens is no reason for a review. */
    const rp_grid *const grid = vehicle->map.weights.grid;
    const bool is_reviewed = grid->lightened_at <= vehicle->journey.reviewed_version;
    rp_reopen_passages(&vehicle->search.passages);
    if (is_reviewed) vehicle->journey.reviewed_version = grid->version;
}

void rp_forget_searches(rp_vehicle *vehicle) {
    const rp_grid *const grid = vehicle->map.weights.grid;
    rp_end_job(vehicle);
    vehicle->journey.goal_choice = (rp_goal_choice){};
    rp_field_reset(&vehicle->to_goal.field, grid);
    rp_field_reset(&vehicle->to_joint.field, grid);
    rp_field_reset(&vehicle->search.to_start.field, grid);
}

static rp_outcome search(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_job *const job = &vehicle->job;
    rp_meter *const meter = &call->meter;
    const uint64_t before = meter->spent;
    if (job->kind == RP_MEND)
        rp_meter_begin_turn(meter, MOST_MENDING_WORK - RP_MIN(job->work, MOST_MENDING_WORK));
    const rp_outcome outcome =
        rp_run_pose_search(&vehicle->search, &call->pricer, &vehicle->shortcuts.path);
    rp_meter_begin_turn(meter, RP_NO_LIMIT);
    job->work += meter->spent - before;
    if (job->kind != RP_MEND) vehicle->journey.review_work = job->work;
    return outcome == RP_PAUSED && !meter->exhausted ? RP_UNREACHABLE : outcome;
}

static rp_outcome finish(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    const rp_job *const job = &vehicle->job;
    rp_segments *const path = &vehicle->shortcuts.path;
    const double cost = rp_cost_of_run(&vehicle->kinematics, path->items, path->count,
                                       job->ends.before, job->ends.after);
    if (cost > job->most_cost) return RP_UNREACHABLE;

    if (job->end < vehicle->held.segments.count) return RP_DONE;
    rp_segment end = {.from = job->ends.to};
    if (job->ends.any_yaw) {
        const rp_segment last =
            path->count > 0 ? path->items[path->count - 1] : (rp_segment){.from = job->ends.from};
        end.from = rp_after(last.from, last.motion);
        end.from.at = job->ends.to.at;
    }
    return RP_ARRAY_PUSH(&vehicle->memory, *path, end) ? RP_DONE : RP_NO_MEMORY;
}

static rp_outcome run_phases(rp_drive *call) {
    rp_vehicle *const vehicle = call->vehicle;
    rp_job *const job = &vehicle->job;
    rp_pricer *const pricer = &call->pricer;
    rp_cost_to_go *const to_go = job->kind == RP_MEND ? &vehicle->to_joint : &vehicle->to_goal;
    if (job->phase == RP_BEGINNING) {
        RP_DO(rp_begin_pose_search(&vehicle->search, pricer, &job->ends, to_go, job->fence));
        job->phase = job->kind == RP_REVIEW ? RP_ESTIMATING : RP_SEARCHING;
    }
    if (job->phase == RP_ESTIMATING) {
        double estimate;
        RP_DO(rp_estimate_cost(&vehicle->search, pricer, &estimate));
        if (estimate > job->most_cost) return RP_UNREACHABLE;
        job->phase = RP_SEARCHING;
    }
    if (job->phase == RP_SEARCHING) {
        RP_DO(search(call));
        rp_begin_shortcuts(&vehicle->shortcuts, pricer);
        job->phase = RP_SMOOTHING;
    }
    RP_DO(rp_run_shortcuts(&vehicle->shortcuts, pricer, &job->ends));
    return finish(call);
}

rp_outcome rp_run_job(rp_drive *call) {
    rp_inflated_map_refresh(&call->vehicle->map);
    call->pricer.sweeper.meter = &call->meter;
    const rp_outcome outcome = run_phases(call);
    call->pricer.sweeper.meter = &call->unmetered;
    return outcome;
}
