#include "live/sim/timings.h"

#include "live/sim/world.h"

enum { SLICE_WORK = 400 };

void restart_timings(timings *all) {
    all->total = (tally){0};
    all->unfinished = 0;
    all->question.number = 0;
    all->astar.status = RP_OK;
}

void record_replan(world *it) {
    timings *const all = &it->timings;
    all->unfinished += it->driver.seconds;
    if (it->driver.status == RP_PENDING) return;
    all->samples[all->total.count++ % SAMPLES_KEPT] = (sample){all->unfinished, NAN};
    all->total.seconds += all->unfinished;
    all->unfinished = 0;
}

static bool ask_astar(world *it) {
    timings *const all = &it->timings;
    const navigator *const driver = &it->driver;
    if (it->stale || driver->status == RP_PENDING || all->question.number == all->total.count)
        return false;
    const bool optimal = driver->status == RP_OK && driver->stats.quality == RP_OPTIMAL;
    all->question.number = all->total.count;
    all->question.from = it->unit;
    all->question.to = it->goal;
    all->question.expected = optimal ? driver->exact_cost : -1;
    all->question.start = driver->start;
    all->question.seconds = 0;
    it->navigation->learn(&all->astar, it, world_bounds(it));
    if (it->navigation->forget) it->navigation->forget(&all->astar);
    return true;
}

void run_astar(world *it, double seconds) {
    timings *const all = &it->timings;
    if (!all->astar.planner && !all->astar.robot) return; /* the scene has no one path */
    if (all->astar.status != RP_PENDING && !ask_astar(it)) return;
    const instant began = now();
    do {
        it->navigation->plan(&all->astar, it, all->question.from, all->question.to, SLICE_WORK);
        all->question.seconds += all->astar.seconds;
    } while (all->astar.status == RP_PENDING && seconds_since(began) < seconds);
    if (all->astar.status == RP_PENDING) return;

    all->total.astar_count++;
    all->total.astar_seconds += all->question.seconds;
    all->mismatches +=
        all->question.expected >= 0 &&
        (all->astar.exact_cost == INT64_MAX || same_cell(all->question.start, all->astar.start)) &&
        all->question.expected != all->astar.exact_cost;
    if (all->total.count - all->question.number < SAMPLES_KEPT)
        all->samples[(all->question.number - 1) % SAMPLES_KEPT].astar_seconds =
            all->question.seconds;
}

tally recent_tally(const timings *all) {
    tally sum = {.count = MIN(all->total.count, SAMPLES_KEPT)};
    for (const sample *it = all->samples; it < all->samples + sum.count; it++) {
        sum.seconds += it->seconds;
        if (isnan(it->astar_seconds)) continue;
        sum.astar_count++;
        sum.astar_seconds += it->astar_seconds;
    }
    return sum;
}
