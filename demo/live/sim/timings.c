#include "live/sim/timings.h"

#include "live/sim/world.h"

enum { SLICE_WORK = 400 };

void restart_timings(timings *all) {
    all->total = (tally){};
    all->unfinished = (sample){};
    all->worst_excess = 0;
    all->query.number = 0;
    all->astar.status = RP_OK;
}

void record_replan(world *it) {
    timings *const all = &it->timings;
    all->unfinished.seconds += it->driver.seconds;
    all->unfinished.index_seconds += it->driver.index_seconds;
    if (it->driver.status == RP_PENDING) return;
    all->unfinished.astar_seconds = NAN;
    all->samples[all->total.count++ % SAMPLES_KEPT] = all->unfinished;
    all->total.seconds += all->unfinished.seconds;
    all->total.index_seconds += all->unfinished.index_seconds;
    all->unfinished = (sample){};
}

static bool ask_astar(world *it) {
    timings *const all = &it->timings;
    const navigator *const driver = &it->driver;
    if (it->stale || driver->status == RP_PENDING || all->query.number == all->total.count)
        return false;
    const bool bounded = driver->status == RP_OK && driver->stats.quality != RP_ANY_PATH;
    all->query.number = all->total.count;
    all->query.from = it->unit;
    all->query.to = it->goal;
    all->query.expected = bounded ? driver->exact_cost : -1;
    all->query.factor = MAX(driver->stats.factor, 1);
    all->query.start = driver->start;
    all->query.seconds = 0;
    it->navigation->learn(&all->astar, it, world_bounds(it));
    if (it->navigation->forget) it->navigation->forget(&all->astar);
    return true;
}

static void check_claim(timings *all) {
    const int64_t claimed = all->query.expected, cheapest = all->astar.exact_cost;
    /* A robot's two searches may begin in different cells, and then do not compare. */
    const bool comparable = cheapest == INT64_MAX || same_cell(all->query.start, all->astar.start);
    if (claimed < 0 || claimed == cheapest || !comparable) return;
    const double ratio = (double)claimed / (double)cheapest;
    all->mismatches += claimed < cheapest || ratio > all->query.factor;
    all->worst_excess = MAX(all->worst_excess, ratio - 1);
}

void run_astar(world *it, double seconds) {
    timings *const all = &it->timings;
    if (!all->astar.planner && !all->astar.robot) return; /* the scene has no one path */
    if (all->astar.status != RP_PENDING && !ask_astar(it)) return;
    const instant began = now();
    do {
        it->navigation->plan(&all->astar, it, all->query.from, all->query.to, SLICE_WORK);
        all->query.seconds += all->astar.seconds;
    } while (all->astar.status == RP_PENDING && seconds_since(began) < seconds);
    if (all->astar.status == RP_PENDING) return;

    all->total.astar_count++;
    all->total.astar_seconds += all->query.seconds;
    check_claim(all);
    if (all->total.count - all->query.number < SAMPLES_KEPT)
        all->samples[(all->query.number - 1) % SAMPLES_KEPT].astar_seconds = all->query.seconds;
}

tally recent_tally(const timings *all) {
    tally sum = {.count = MIN(all->total.count, SAMPLES_KEPT)};
    for (const sample *it = all->samples; it < all->samples + sum.count; it++) {
        sum.seconds += it->seconds;
        sum.index_seconds += it->index_seconds;
        if (isnan(it->astar_seconds)) continue;
        sum.astar_count++;
        sum.astar_seconds += it->astar_seconds;
    }
    return sum;
}
