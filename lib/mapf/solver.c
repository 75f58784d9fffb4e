#include "mapf/solver.h"

bool rp_solver_init(rp_solver *solver, rp_fleet_job job, const rp_site *goals) {
    *solver = (rp_solver){
        .job = job, .goals = goals, .outcome = RP_PAUSED, .source = RP_FLEET_FIRST_PLAN};
    solver->job.tables = solver->tables = rp_allocate(job.memory, job.count, sizeof *job.tables);
    solver->job.least_costs = solver->least_costs =
        rp_allocate(job.memory, job.count, sizeof *job.least_costs);
    return solver->tables && solver->least_costs && rp_joint_plan_init(&solver->plan, &job);
}

static void end_method(rp_solver *solver) {
    rp_anytime_destroy(&solver->anytime);
    rp_prioritised_destroy(&solver->prioritised);
    rp_cbs_destroy(solver->cbs);
    solver->cbs = nullptr;
}

void rp_solver_destroy(rp_solver *solver) {
    const rp_fleet_job *const job = &solver->job;
    if (!job->floor) return;
    end_method(solver);
    rp_lacam_destroy(&solver->lacam);
    rp_rooms_destroy(&solver->rooms, job->memory);
    rp_distance_workspace_destroy(&solver->workspace);
    rp_joint_plan_destroy(&solver->plan, job->memory);
    for (uint32_t i = 0; i < solver->tables_built; i++)
        rp_distances_release(&solver->tables[i], job->floor);
    rp_release(job->memory, solver->tables, job->count, sizeof *solver->tables);
    rp_release(job->memory, solver->least_costs, job->count, sizeof *solver->least_costs);
    *solver = (rp_solver){};
}

static rp_outcome refuse(rp_solver *solver, rp_obstacle obstacle, uint32_t agent,
                         uint32_t company) {
    solver->obstacle = obstacle;
    solver->culprit = agent;
    solver->company = company;
    return RP_UNREACHABLE;
}

static rp_outcome build_tables(rp_solver *solver, rp_meter *meter) {
    while (solver->tables_built < solver->job.count) {
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
        const uint32_t agent = solver->tables_built++;
        if (!rp_distances_build(&solver->tables[agent], &solver->workspace, solver->job.floor,
                                solver->goals[agent], solver->job.starts[agent],
                                &solver->least_costs[agent]))
            return RP_NO_MEMORY;
        rp_meter_charge(meter, solver->workspace.work);
        solver->workspace.work = 0;
        if (solver->least_costs[agent] == RP_NO_WAY) return refuse(solver, RP_CUT_OFF, agent, 0);
        solver->lower_bound += solver->least_costs[agent];
    }
    return RP_DONE;
}

static rp_outcome refuse_room(rp_solver *solver, rp_obstacle obstacle, rp_room room) {
    return refuse(solver, obstacle, solver->rooms.members.items[room.first], room.count - 1);
}

static rp_outcome find_first_plan(rp_solver *solver, rp_meter *meter) {
    const rp_fleet_job *const job = &solver->job;
    const rp_rooms *const rooms = &solver->rooms;
    RP_DO(build_tables(solver, meter));
    if (!solver->lacam.job) {
        if (!rp_rooms_find(&solver->rooms, job) || !rp_lacam_init(&solver->lacam, job))
            return RP_NO_MEMORY;
        rp_meter_charge(meter, job->floor->open_count);
        for (size_t i = 0; i < rooms->list.count; i++)
            if (rooms->list.items[i].is_gridlocked)
                return refuse_room(solver, RP_NO_SIDING, rooms->list.items[i]);
    }
    for (; solver->rooms_planned < rooms->list.count; solver->rooms_planned++) {
        const rp_room room = rooms->list.items[solver->rooms_planned];
        const rp_outcome outcome = rp_lacam_run(&solver->lacam, rooms->members.items + room.first,
                                                room.count, meter, &solver->plan);
        if (outcome == RP_UNREACHABLE) return refuse_room(solver, RP_NO_ROOM, room);
        RP_DO(outcome);
    }
    rp_lacam_destroy(&solver->lacam);
    solver->has_plan = true;
    solver->cost = rp_sum_of_costs(job->floor, &solver->plan);
    return RP_DONE;
}

static rp_outcome improve(rp_solver *solver, rp_meter *meter) {
    rp_anytime *const state = &solver->anytime;
    if (!state->job) rp_anytime_init(state, &solver->job, &solver->plan, solver->lower_bound);
    const rp_outcome outcome = rp_anytime_run(state, meter);
    if (state->cost < solver->cost) solver->source = RP_FLEET_ANYTIME;
    solver->cost = state->cost;
    return outcome;
}

static rp_outcome prioritise(rp_solver *solver, rp_meter *meter) {
    rp_prioritised *const turns = &solver->prioritised;
    if (!turns->job && !rp_prioritised_init(turns, &solver->job)) return RP_NO_MEMORY;
    const rp_outcome outcome = rp_prioritised_run(turns, meter);
    if (outcome != RP_DONE) return outcome == RP_UNREACHABLE ? RP_DONE : outcome;
    rp_swap_plans(&solver->plan, &turns->plan);
    solver->cost = rp_sum_of_costs(solver->job.floor, &solver->plan);
    solver->source = RP_FLEET_PRIORITISED;
    return RP_DONE;
}

static rp_outcome optimise(rp_solver *solver, rp_meter *meter) {
    if (!solver->cbs) solver->cbs = rp_cbs_create(&solver->job, solver->cost);
    if (!solver->cbs) return RP_NO_MEMORY;
    const rp_outcome outcome = rp_cbs_run(solver->cbs, meter, &solver->plan);
    solver->lower_bound = RP_MAX(solver->lower_bound, rp_cbs_lower_bound(solver->cbs));
    RP_DO(outcome);
    solver->lower_bound = solver->cost = rp_sum_of_costs(solver->job.floor, &solver->plan);
    solver->source = RP_FLEET_OPTIMAL;
    return RP_DONE;
}

static rp_outcome run_method(rp_solver *solver, rp_meter *meter) {
    if (!solver->has_plan) RP_DO(find_first_plan(solver, meter));
    switch (solver->method) {
    case RP_FLEET_ANYTIME: return improve(solver, meter);
    case RP_FLEET_PRIORITISED: return prioritise(solver, meter);
    case RP_FLEET_OPTIMAL: return optimise(solver, meter);
    default: return RP_DONE;
    }
}

rp_outcome rp_solver_run(rp_solver *solver, rp_fleet_solver method, rp_meter *meter) {
    if (method != solver->method && solver->has_plan) {
        end_method(solver);
        solver->outcome = RP_PAUSED;
    }
    solver->method = method;
    if (solver->outcome == RP_PAUSED) solver->outcome = run_method(solver, meter);
    if (solver->outcome != RP_PAUSED) end_method(solver);
    return solver->outcome;
}
