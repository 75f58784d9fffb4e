/* `replan fleet`: the trips of a Moving AI file, all at once. */
#include "cli/fleet.h"

#include <string.h>

/* In seconds, without --time-limit. */
constexpr double USUAL_LIMIT = 10;
constexpr double USUAL_IMPROVEMENT = 1;

static bool check_line(const fleet_job *job, const rp_scenario *line, problem *why) {
    const char *const file = job->asked->file, *const map = job->lines->items[0].map;
    if (!job->asked->map && strcmp(line->map, map) != 0)
        return FAIL(why, RP_MALFORMED_FILE,
                    "%.500s:%zu: a fleet has one map, but this is not for %.500s", file, line->line,
                    map);
    return check_map_size(job->asked, line, &job->map, why);
}

static bool open_job(fleet_job *job, problem *why) {
    const settings *const asked = job->asked;
    if (job->lines->count < job->agents)
        return FAIL_USAGE(why, "--agents is %u, but %.500s has only %zu scenarios", job->agents,
                          asked->file, job->lines->count);
    if (!open_scenario_map(asked, job->lines->items[0].map, &job->map, why)) return false;
    for (size_t i = 0; i < (asked->steps ? job->lines->count : job->agents); i++)
        if (!check_line(job, &job->lines->items[i], why)) return false;

    job->began = now();
    rp_fleet_def def = rp_fleet_defaults();
    def.seed = (uint64_t)asked->seed;
    def.allow_cycles = asked->allows_cycles;
    const rp_status status = rp_fleet_create(job->map.input.grid, &def, &job->fleet);
    if (status == RP_TOO_LARGE)
        return FAIL(why, status, "a fleet's map may have at most %d cells, and %d along a side",
                    RP_FLEET_MAX_CELLS, RP_FLEET_MAX_SIDE);
    return status == RP_OK || fail_with(why, status);
}

/* Tells of a job that has no answer, in the manner of a path that has none. */
static outcome report_failure(const fleet_job *job, rp_status status, const char *message,
                              report *out, problem *why) {
    if (status == RP_OUT_OF_MEMORY) return fail_with(why, status), REFUSED;
    const double seconds = seconds_since(job->began);
    if (!save_fleet_picture(job, nullptr, why)) return REFUSED;
    report_status(out, status);
    report_text(out, "message", message);
    report_milliseconds(out, "time_ms", seconds);
    return NO_ANSWER;
}

static outcome plan_trips(const fleet_job *job, report *out, problem *why) {
    const settings *const asked = job->asked;
    deadline end = {"planning", isnan(asked->time_limit) ? USUAL_LIMIT : asked->time_limit,
                    job->began};
    const rp_budget budget = budget_until(&end);
    rp_fleet_plan plan;
    rp_status status = rp_fleet_solve(job->fleet, RP_FLEET_FIRST_PLAN, &budget, &plan);
    const double first = seconds_since(job->began);
    if (isnan(asked->time_limit) && asked->solver == RP_FLEET_ANYTIME)
        end.seconds = first + USUAL_IMPROVEMENT;
    if (status == RP_OK && asked->solver != RP_FLEET_FIRST_PLAN)
        status = rp_fleet_solve(job->fleet, asked->solver, &budget, &plan);
    const double seconds = seconds_since(job->began);
    const char *const message =
        status == RP_PENDING ? "the time limit ended first" : rp_fleet_error(job->fleet);
    if (!plan.paths) return report_failure(job, status, message, out, why);
    if (!save_fleet_picture(job, plan.paths, why)) return REFUSED;

    report_status(out, status);
    if (status != RP_OK) report_text(out, "message", message);
    report_integer(out, "agents", job->agents);
    report_text(out, "solver", rp_fleet_solver_name(plan.solver));
    report_integer(out, "sum_of_costs", (int64_t)plan.sum_of_costs);
    report_integer(out, "lower_bound", (int64_t)plan.lower_bound);
    report_integer(out, "makespan", plan.makespan);
    report_milliseconds(out, "first_ms", first);
    report_milliseconds(out, "time_ms", seconds);
    report_paths(out, "paths", plan.paths, plan.count);
    return status == RP_OK ? ANSWERED : NO_ANSWER;
}

static outcome run_job(const fleet_job *job, report *out, problem *why) {
    for (uint32_t i = 0, agent; i < job->agents; i++) {
        const rp_scenario *const line = &job->lines->items[i];
        rp_status status = rp_fleet_add(job->fleet, line->start, &agent);
        if (status == RP_OK) status = rp_fleet_set_goal(job->fleet, agent, &line->goal);
        if (status == RP_OK) continue;
        char message[256];
        (void)snprintf(message, sizeof message, "agent %u, of line %zu, cannot start: %s", i,
                       line->line, rp_fleet_error(job->fleet));
        return report_failure(job, status, message, out, why);
    }
    return (job->asked->steps ? run_shift : plan_trips)(job, out, why);
}

outcome run_fleet(const settings *asked, const rp_scenarios *list, report *out, problem *why) {
    fleet_job job = {.asked = asked, .lines = list, .agents = (uint32_t)asked->agents};
    const outcome result = open_job(&job, why) ? run_job(&job, out, why) : REFUSED;
    rp_fleet_destroy(job.fleet);
    close_input(&job.map.input);
    return result;
}
