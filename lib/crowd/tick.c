/* A crowd's tick. crowd.h gives its outline. */
#include "crowd/crowd.h"

enum {
    /* The fewest units that are worth a task. Fewer shares the work more evenly, at more cost. */
    UNITS_PER_TASK = 48,
    /* Entries ahead whose walkers are fetched. */
    FETCH_AHEAD = 6
};

/* On one thread */

static bool is_active(const rp_walker *walker) { return !walker->progress.calm; }

static bool fill_bins(rp_crowd *crowd) {
    if (!rp_snapshots_make_room(&crowd->snapshots, crowd->memory, crowd->count) ||
        !RP_ARRAY_RESERVE(crowd->memory, crowd->requests, (size_t)crowd->count + 1) ||
        !rp_bins_clear(&crowd->bins, crowd->memory, crowd->count))
        return false;
    for (uint32_t unit = 0; unit < crowd->walkers.count; unit++) {
        rp_walker *const walker = &crowd->walkers.items[unit];
        walker->is_stray = false;
        if (walker->stance != RP_NO_BODY)
            rp_bins_add(&crowd->bins, unit, &walker->body, is_active(walker));
    }
    crowd->strays.count = 0;
    crowd->reshuffled = false;
    return true;
}

static bool for_requests(rp_crowd *crowd, rp_request request,
                         bool (*serve)(rp_crowd *, rp_walker *)) {
    bool served = true;
    const uint8_t *const first = crowd->requests.items, *const end = first + crowd->requests.count;
    for (const uint8_t *at = first; at < end && (at = memchr(at, request, (size_t)(end - at)));
         at++) {
        rp_walker *const walker =
            rp_walker_numbered(crowd, crowd->bins.entries.items[at - first].unit);
        if (walker) served &= serve(crowd, walker);
    }
    return served;
}

static bool report(rp_crowd *crowd, rp_walker *walker) {
    if (walker->order != RP_NOBODY) rp_report_cell(crowd, walker);
    return true;
}

/* On any threads */

static bool is_disturbed(const rp_crowd *crowd, const rp_walker *walker) {
    const rp_bins *const bins = &crowd->bins;
    for (uint32_t levels = bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels);
        const int32_t range = 2 * (walker->body.radius + bins->widest[level]);
        for (rp_bin_walk walk = rp_bins_near(level, walker->body.position, range);
             rp_next_bins(bins, &walk);)
            if (walk.first.active != walk.end.active) return true;
    }
    return false;
}

static rp_request move(const rp_crowd *crowd, rp_walker *walker, uint32_t place) {
    if (walker->course.bearing == RP_WAY_OUT) {
        rp_drive(crowd, walker, place);
        return RP_NEEDS_WAY_OUT;
    }
    if (crowd->map_changed) walker->progress.wall_clearance = 0;
    if (walker->progress.wall_clearance <= 0 && (crowd->map_changed || is_active(walker)) &&
        !rp_is_open_at(walker, walker->body.position)) {
        walker->velocity = (rp_point){};
        return RP_NEEDS_WAY_OUT;
    }
    const bool knows_way = walker->order == RP_NOBODY || rp_keep_course(crowd, walker);
    if (walker->stance == RP_MARCHING || is_active(walker) || crowd->map_changed ||
        is_disturbed(crowd, walker))
        rp_drive(crowd, walker, place);
    return knows_way ? RP_NEEDS_NOTHING : RP_NEEDS_PATH;
}

typedef struct pass {
    rp_crowd *crowd;
    size_t tasks;
    bool moves; /* or else it takes the snapshots */
} pass;

static void run_task(void *context, size_t task) {
    const pass *const now = context;
    rp_crowd *const crowd = now->crowd;
    rp_entry *const entries = crowd->bins.entries.items;
    const uint64_t count = crowd->count;
    const bool sorts_next = crowd->bins.age + 1 == rp_life_of(&crowd->bins);
    const uint32_t end = (uint32_t)(count * (task + 1) / now->tasks);
    for (uint32_t place = (uint32_t)(count * task / now->tasks); place < end; place++) {
        const char *const soon =
            (const char *)&crowd->walkers.items[entries[RP_MIN(place + FETCH_AHEAD, end - 1)].unit];
        for (size_t line = 0; line < sizeof(rp_walker); line += 64) RP_PREFETCH(soon + line);
        if (!now->moves) {
            rp_take_snapshot(crowd, place);
            continue;
        }
        rp_walker *const walker = &crowd->walkers.items[entries[place].unit];
        crowd->requests.items[place] = move(crowd, walker, place);
        walker->is_updated = false;
        if (!sorts_next) continue;
        entries[place] =
            (rp_entry){entries[place].unit, rp_bin_of(&crowd->bins, &walker->body) & INT32_MAX,
                       is_active(walker)};
    }
}

static void run_pass(rp_crowd *crowd, const rp_tick_def *def, bool moves) {
    pass now = {crowd,
                def && def->parallel_for
                    ? (size_t)rp_clamp(crowd->count / UNITS_PER_TASK, 1, RP_MOST_TASKS)
                    : 1,
                moves};
    if (now.tasks > 1)
        def->parallel_for(def->context, run_task, &now, now.tasks);
    else
        run_task(&now, 0);
}

static uint64_t work_left(const rp_tick_def *def, const rp_tick_stats *stats) {
    const uint64_t limit = rp_tick_limit(def);
    return limit - RP_MIN(stats->work * RP_WORK_PER_UNIT, limit);
}

rp_status rp_crowd_tick(rp_crowd *crowd, const rp_tick_def *def) {
    if (!crowd) return RP_INVALID_ARGUMENT;
    rp_game *const game = crowd->game;
    if (!rp_make_groups(crowd)) return RP_OUT_OF_MEMORY;
    crowd->ticks++;
    bool sound = rp_update_groups(crowd);
    (void)for_requests(crowd, RP_NEEDS_PATH, report);
    const rp_status status = rp_game_tick(game, def, &crowd->last_tick);
    crowd->map_changed = crowd->edits != game->land.edits;
    crowd->edits = game->land.edits;
    sound &= for_requests(crowd, RP_NEEDS_WAY_OUT, rp_lead_out);
    const bool sorts = crowd->reshuffled || ++crowd->bins.age == rp_life_of(&crowd->bins);
    if (crowd->reshuffled && !fill_bins(crowd)) {
        /* The snapshots may be gone, so neighbours are to be found without the bins. */
        crowd->bins.mask = 0;
        return RP_OUT_OF_MEMORY;
    }
    if (sorts) rp_bins_sort(&crowd->bins);
    crowd->requests.count = crowd->count;
    for (uint32_t order = 0; order < crowd->groups.count; order++)
        if (crowd->dockets.items[order].has_slots &&
            crowd->groups.items[order].updated_in == crowd->ticks)
            rp_update_formation(crowd, order);
    sound &= rp_seek_detours(crowd, work_left(def, &crowd->last_tick));
    if (crowd->ticks % RP_UPDATE_PERIOD == 1) sound &= rp_chart_currents(crowd);
    run_pass(crowd, def, false);
    run_pass(crowd, def, true);
    return sound ? status : RP_OUT_OF_MEMORY;
}

rp_tick_stats rp_crowd_last_tick(const rp_crowd *crowd) {
    return crowd ? crowd->last_tick : (rp_tick_stats){};
}
