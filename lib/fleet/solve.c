/* The calls that plan for the whole fleet. */
#include "fleet/fleet.h"

const char *rp_fleet_solver_name(rp_fleet_solver solver) {
    static const char *const names[] = {[RP_FLEET_ANYTIME] = "anytime",
                                        [RP_FLEET_FIRST_PLAN] = "first-plan",
                                        [RP_FLEET_PRIORITISED] = "prioritised",
                                        [RP_FLEET_OPTIMAL] = "optimal"};
    return (size_t)solver < RP_COUNT_OF(names) ? names[solver] : nullptr;
}

static bool takes_part(const rp_member *member) { return member->site && !member->is_broken; }

static rp_site goal_of(const rp_member *member) {
    return member->goal ? member->goal : rp_tip_of(member);
}

static rp_site *starts_of(const rp_plan_request *job) { return job->sites.items; }
static rp_site *goals_of(const rp_plan_request *job) { return starts_of(job) + job->count; }
static uint32_t *numbers_of(const rp_plan_request *job) { return goals_of(job) + job->count; }

/* Whether the solver's job is the fleet's as it now stands. */
static bool is_current(const rp_fleet *fleet) {
    const rp_plan_request *const job = &fleet->request;
    if (!fleet->solver.job.floor || job->floor_version != fleet->floor.version) return false;
    uint32_t i = 0;
    for (uint32_t agent = 0; agent < fleet->members.count; agent++) {
        const rp_member *const member = &fleet->members.items[agent];
        if (!takes_part(member)) continue;
        if (i == job->count || numbers_of(job)[i] != agent ||
            starts_of(job)[i] != rp_tip_of(member) || goals_of(job)[i] != goal_of(member))
            return false;
        i++;
    }
    return i == job->count;
}

/* `bound` has RP_NO_AGENT for each site. */
static rp_status check_ends(rp_fleet *fleet, rp_agent *bound) {
    const rp_floor *const floor = &fleet->floor;
    for (unsigned agent = 0; agent < fleet->members.count; agent++) {
        const rp_member *const member = &fleet->members.items[agent];
        if (!takes_part(member)) continue;
        const rp_site goal = goal_of(member);
        if (!rp_is_clear_to_tip(floor, member))
            return rp_fleet_fail_because(fleet, RP_START_BLOCKED,
                                         "agent %u starts in a blocked cell", agent);
        if (!floor->weights[goal])
            return rp_fleet_fail_because(fleet, RP_GOAL_BLOCKED, "the goal of agent %u is blocked",
                                         agent);
        if (bound[goal] != RP_NO_AGENT)
            return rp_fleet_fail_because(fleet, RP_OCCUPIED, "agents %u and %u share a goal%s",
                                         (unsigned)bound[goal], agent,
                                         member->goal && fleet->members.items[bound[goal]].goal
                                             ? ""
                                             : ", since one has none but to stay where it is");
        bound[goal] = (rp_agent)agent;
    }
    return RP_OK;
}

static rp_status check_job(rp_fleet *fleet) {
    RP_TRY(rp_check_sites(fleet));
    rp_agent *const bound = rp_allocate(&fleet->memory, fleet->floor.size, sizeof *bound);
    if (!bound) return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    const rp_status status =
        check_ends(fleet, memset(bound, 0xff, fleet->floor.size * sizeof *bound));
    rp_release(&fleet->memory, bound, fleet->floor.size, sizeof *bound);
    return status;
}

static bool begin_job(rp_fleet *fleet) {
    rp_plan_request *const job = &fleet->request;
    rp_solver_destroy(&fleet->solver);
    if (!RP_ARRAY_RESERVE(&fleet->memory, job->sites, 3 * fleet->members.count + 1)) return false;
    job->floor_version = fleet->floor.version;
    job->debt = job->count = 0;
    for (size_t agent = 0; agent < fleet->members.count; agent++)
        job->count += takes_part(&fleet->members.items[agent]);
    for (uint32_t agent = 0, i = 0; agent < fleet->members.count; agent++) {
        const rp_member *const member = &fleet->members.items[agent];
        if (!takes_part(member)) continue;
        starts_of(job)[i] = rp_tip_of(member);
        goals_of(job)[i] = goal_of(member);
        numbers_of(job)[i++] = agent;
    }
    rp_fleet_job rules = rp_rules_of(fleet);
    rules.starts = starts_of(job);
    rules.count = job->count;
    return rp_solver_init(&fleet->solver, rules, goals_of(job));
}

rp_timed_path rp_publish_path(const rp_floor *floor, const rp_sites *path, rp_cell_list *cells) {
    rp_cell *const first = cells->items + cells->count;
    for (size_t i = 0; i < path->count; i++) first[i] = rp_cell_of_site(floor, path->items[i]);
    cells->count += path->count;
    return (rp_timed_path){first, path->count};
}

static bool publish_plan(rp_fleet *fleet, rp_fleet_plan *plan) {
    const rp_solver *const solver = &fleet->solver;
    rp_plan_request *const job = &fleet->request;
    const size_t agents = fleet->members.count;
    size_t cells = agents + 1;
    for (uint32_t i = 0; i < job->count; i++) cells += solver->plan.paths[i].count;
    if (!RP_ARRAY_RESERVE(&fleet->memory, job->cells, cells) ||
        !RP_ARRAY_RESERVE(&fleet->memory, job->paths, agents + 1))
        return false;
    job->cells.count = 0;
    for (size_t agent = 0, i = 0; agent < agents; agent++) {
        rp_member *const member = &fleet->members.items[agent];
        const rp_sites path = takes_part(member) ? solver->plan.paths[i++]
                                                 : (rp_sites){&member->site, member->site != 0, 0};
        job->paths.items[agent] = rp_publish_path(&fleet->floor, &path, &job->cells);
        if (path.count > plan->makespan) plan->makespan = (uint32_t)path.count - 1;
    }
    plan->paths = job->paths.items;
    plan->count = agents;
    plan->sum_of_costs = solver->cost;
    plan->solver = solver->source;
    return true;
}

static rp_status explain_refusal(rp_fleet *fleet) {
    const rp_solver *const solver = &fleet->solver;
    const unsigned agent = numbers_of(&fleet->request)[solver->culprit];
    if (solver->obstacle == RP_CUT_OFF)
        return rp_fleet_fail_because(fleet, RP_NO_PATH, "agent %u has no way to its goal", agent);
    return rp_fleet_fail_because(
        fleet, RP_NO_PATH, "agent %u and %u more %s", agent, (unsigned)solver->company,
        solver->obstacle == RP_NO_SIDING ? "would have to pass in a corridor with no siding"
                                         : "have no room to get past each other");
}

static rp_status status_after(rp_fleet *fleet, rp_fleet_solver method, rp_outcome outcome) {
    if (outcome == RP_DONE ||
        (outcome == RP_PAUSED && method == RP_FLEET_ANYTIME && fleet->solver.has_plan))
        return RP_OK;
    if (outcome == RP_UNREACHABLE) return explain_refusal(fleet);
    if (outcome == RP_PAUSED)
        return rp_fleet_fail_because(fleet, RP_PENDING, "the budget ended first");
    if (outcome == RP_OVERFLOWED)
        return rp_fleet_fail_because(fleet, RP_TOO_LARGE,
                                     "the search needs more than its search_memory");
    rp_solver_destroy(&fleet->solver);
    return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
}

rp_status rp_fleet_solve(rp_fleet *fleet, rp_fleet_solver solver, const rp_budget *budget,
                         rp_fleet_plan *plan) {
    if (plan) *plan = (rp_fleet_plan){};
    if (!fleet || !plan || !rp_fleet_solver_name(solver))
        return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    RP_TRY(rp_grow_floor(fleet));
    rp_fleet_sync(fleet);
    if (!is_current(fleet)) {
        RP_TRY(check_job(fleet));
        if (!begin_job(fleet)) return status_after(fleet, solver, RP_NO_MEMORY);
    }
    rp_meter meter = rp_fleet_meter(budget, fleet->request.debt);
    rp_outcome outcome = rp_solver_run(&fleet->solver, solver, &meter);
    fleet->request.debt = outcome == RP_PAUSED ? rp_meter_debt(&meter) : 0;
    plan->work = rp_units_of(rp_meter_paid(&meter));
    plan->lower_bound = fleet->solver.lower_bound;
    plan->finished = outcome != RP_PAUSED && outcome != RP_NO_MEMORY;
    if (fleet->solver.has_plan && !publish_plan(fleet, plan)) outcome = RP_NO_MEMORY;
    return status_after(fleet, solver, outcome);
}

rp_status rp_fleet_follow_plan(rp_fleet *fleet) {
    if (!fleet) return RP_INVALID_ARGUMENT;
    if (fleet->def.allow_cycles)
        return rp_fleet_fail_because(fleet, RP_UNSUPPORTED, "a plan with cycles needs lockstep");
    rp_fleet_sync(fleet);
    if (!is_current(fleet) || !fleet->solver.has_plan)
        return rp_fleet_fail_because(fleet, RP_NO_PATH,
                                     "there is no plan for the fleet as it now is");
    rp_schedule schedule;
    if (!rp_schedule_init(&schedule, &fleet->floor, &fleet->solver.plan,
                          numbers_of(&fleet->request)))
        return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    rp_schedule_destroy(&fleet->schedule);
    fleet->schedule = schedule;
    for (size_t agent = 0; agent < fleet->members.count; agent++) {
        fleet->members.items[agent].wish = RP_NOWHERE;
        fleet->members.items[agent].status = RP_OK;
        fleet->members.items[agent].is_overdue = false;
    }
    return RP_OK;
}
