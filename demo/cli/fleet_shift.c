/* `replan fleet --steps`: goals keep coming, and moves may be held up. */
#include "cli/fleet.h"
#include "cli/progress.h"

#include <stdlib.h>

typedef struct worker {
    rp_cell cell;
    size_t line;       /* of its goal */
    uint32_t since;    /* the step at which it got that */
    uint32_t follower; /* that waits for it in this step */
    rp_status status;
} worker;

typedef struct shift {
    const fleet_job *job;
    worker *workers;
    size_t kept;    /* how many of its last cells each agent's path holds */
    rp_cell *cells; /* of all the paths */
    rp_timed_path *paths;
    uint64_t dice;
    int64_t goals;
    uint32_t longest_wait;
    double seconds;
} shift;

/* By Knuth's linear congruential generator, so that a seed means the same everywhere. */
static bool is_held_up(shift *it) {
    it->dice = it->dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(it->dice >> 32) < it->job->asked->delay * 0x1p32;
}

static void move_to(shift *it, uint32_t agent, rp_cell cell) {
    it->workers[agent].cell = cell;
    rp_fleet_set_position(it->job->fleet, agent, cell);
}

/* A vehicle goes only where it is cleared to. One behind another is cleared when that has moved. */
static void drive_as_cleared(shift *it) {
    for (uint32_t agent = 0; agent < it->job->agents; agent++)
        it->workers[agent].follower = RP_NO_AGENT;
    for (uint32_t first = 0; first < it->job->agents; first++)
        for (uint32_t agent = first; agent != RP_NO_AGENT; agent = it->workers[agent].follower) {
            rp_fleet_move move;
            rp_fleet_next(it->job->fleet, agent, &move);
            it->workers[agent].status = move.status;
            if (move.waits_for != RP_NO_AGENT) it->workers[move.waits_for].follower = agent;
            if (move.cleared == 0 || is_held_up(it)) break;
            move_to(it, agent, move.cells[0]);
        }
}

static void drive_in_lockstep(shift *it) {
    for (uint32_t agent = 0; agent < it->job->agents; agent++) {
        rp_fleet_move move;
        rp_fleet_next(it->job->fleet, agent, &move);
        it->workers[agent].status = move.status;
        move_to(it, agent, move.next);
    }
}

static void hand_out_goals(shift *it, uint32_t step) {
    const rp_scenarios *const lines = it->job->lines;
    for (uint32_t agent = 0; agent < it->job->agents; agent++) {
        worker *const each = &it->workers[agent];
        if (each->line >= lines->count) continue;
        it->longest_wait = MAX(it->longest_wait, step - each->since);
        if (!same_cell(each->cell, lines->items[each->line].goal)) continue;
        it->goals++;
        each->since = step;
        each->line += it->job->agents;
        rp_fleet_set_goal(it->job->fleet, agent,
                          each->line < lines->count ? &lines->items[each->line].goal : nullptr);
    }
}

static void record_cells(shift *it, size_t steps_left) {
    for (uint32_t agent = 0; steps_left < it->kept && agent < it->job->agents; agent++)
        it->cells[(agent + 1) * it->kept - 1 - steps_left] = it->workers[agent].cell;
}

static rp_status drive(shift *it) {
    const fleet_job *const job = it->job;
    const uint32_t steps = (uint32_t)job->asked->steps;
    for (uint32_t agent = 0; agent < job->agents; agent++) {
        it->workers[agent] = (worker){.cell = job->lines->items[agent].start, .line = agent};
        it->paths[agent] = (rp_timed_path){&it->cells[agent * it->kept], it->kept};
    }
    record_cells(it, steps);
    it->seconds = seconds_since(job->began);
    for (uint32_t step = 1; step <= steps; step++) {
        const instant began = now();
        const rp_status status = rp_fleet_tick(job->fleet, nullptr, nullptr);
        if (status != RP_OK) return status;
        (job->asked->allows_cycles ? drive_in_lockstep : drive_as_cleared)(it);
        hand_out_goals(it, step);
        it->seconds += seconds_since(began);
        record_cells(it, steps - step);
        if (progress_is_due()) (void)fprintf(stderr, "replan: %u of %u steps done\n", step, steps);
    }
    return RP_OK;
}

/* A goal that cannot be reached holds its agent up for the rest of the run. */
static outcome report_shift(const shift *it, report *out) {
    const fleet_job *const job = it->job;
    const worker *stuck = nullptr;
    for (uint32_t agent = job->agents; agent-- > 0;)
        if (it->workers[agent].status != RP_OK) stuck = &it->workers[agent];
    report_status(out, stuck ? stuck->status : RP_OK);
    if (stuck) {
        char message[128];
        (void)snprintf(message, sizeof message, "agent %td cannot reach the goal of line %zu",
                       stuck - it->workers, job->lines->items[stuck->line].line);
        report_text(out, "message", message);
    }
    report_integer(out, "agents", job->agents);
    report_integer(out, "steps", job->asked->steps);
    report_integer(out, "goals", it->goals);
    report_number(out, "goals_a_step", (double)it->goals / (double)job->asked->steps, 3);
    report_integer(out, "longest_wait", it->longest_wait);
    report_milliseconds(out, "time_ms", it->seconds);
    report_paths(out, "paths", it->paths, job->agents);
    return stuck ? NO_ANSWER : ANSWERED;
}

outcome run_shift(const fleet_job *job, report *out, problem *why) {
    const size_t all = (size_t)job->asked->steps + 1;
    const size_t kept = out->json ? all : MIN(all, LONGEST_TRAIL);
    shift it = {.job = job,
                .kept = kept,
                .workers = calloc(job->agents, sizeof *it.workers),
                .cells = calloc(job->agents, kept * sizeof *it.cells),
                .paths = calloc(job->agents, sizeof *it.paths),
                .dice = (uint64_t)job->asked->seed};
    const rp_status status = it.workers && it.cells && it.paths ? drive(&it) : RP_OUT_OF_MEMORY;
    const bool sound =
        status == RP_OK ? save_fleet_picture(job, it.paths, why) : fail_with(why, status);
    const outcome result = sound ? report_shift(&it, out) : REFUSED;
    free(it.workers);
    free(it.cells);
    free(it.paths);
    return result;
}
