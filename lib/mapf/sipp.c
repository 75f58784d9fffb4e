#include "mapf/sipp.h"

enum { WORK_PER_EXPANSION = 18 };
constexpr uint32_t NONE = UINT32_MAX;
constexpr uint32_t PUT_OFF = 1U << 31; /* marks an entry for the rest of an arrival's moves */

/* A way into a safe interval. Its cost is its step plus its toll. */
typedef struct rp_arrival {
    rp_site site;
    uint32_t interval; /* the index of the stay that ends it; NONE once another way is better */
    uint32_t step;
    uint32_t toll;  /* what weights have added */
    uint32_t to_go; /* with nobody in the way */
    uint32_t parent;
    uint32_t earlier; /* the arrival before it at this site */
} rp_arrival;

bool rp_sipp_init(rp_sipp *search, const rp_fleet_job *job) {
    *search = (rp_sipp){
        .rng = job->seed, .search_memory = job->search_memory, .allow_cycles = job->allow_cycles};
    if (!rp_reservations_init(&search->reserved, job->floor)) return false;
    search->latest = rp_allocate_zeroed(job->memory, job->floor->size, sizeof *search->latest);
    return search->latest;
}

void rp_sipp_destroy(rp_sipp *search) {
    const rp_floor *const floor = search->reserved.floor;
    if (!floor) return;
    rp_release(floor->memory, search->latest, floor->size, sizeof *search->latest);
    RP_ARRAY_RELEASE(floor->memory, search->arrivals);
    RP_ARRAY_RELEASE(floor->memory, search->open);
    rp_reservations_destroy(&search->reserved);
    *search = (rp_sipp){};
}

static uint64_t least_cost_by(const rp_sipp *search, const rp_arrival *arrival) {
    const uint64_t unhindered = (uint64_t)arrival->step + arrival->to_go;
    return arrival->toll + RP_MAX(unhindered, search->goal_free);
}

static int64_t key_of(const rp_sipp *search, const rp_arrival *arrival) {
    return (int64_t)(64 * least_cost_by(search, arrival) +
                     (uint64_t)search->query.greed * arrival->to_go);
}

/* Queues it, unless the interval has one that is as early and as cheap. */
static rp_outcome offer(rp_sipp *search, rp_arrival arrival) {
    rp_memory *const memory = search->reserved.floor->memory;
    rp_arrival *const all = search->arrivals.items;
    const uint32_t count = (uint32_t)search->arrivals.count, latest = search->latest[arrival.site];
    arrival.earlier = latest < count && all[latest].site == arrival.site ? latest : NONE;
    for (uint32_t at = arrival.earlier; at != NONE; at = all[at].earlier) {
        if (all[at].interval != arrival.interval) continue;
        if (all[at].step <= arrival.step && all[at].toll <= arrival.toll) return RP_DONE;
        if (all[at].step >= arrival.step && all[at].toll >= arrival.toll) all[at].interval = NONE;
    }
    if (count == PUT_OFF ||
        count > search->search_memory / (2 * (sizeof arrival + sizeof(rp_heap_entry))))
        return RP_OVERFLOWED;
    search->latest[arrival.site] = count;
    /* Of equals, the nearer comes first, and then one that goes straight on. */
    const rp_arrival *const from = count ? &all[arrival.parent] : &arrival;
    const uint32_t turns =
        count && arrival.site - from->site != from->site - all[from->parent].site;
    const uint32_t tie = RP_MIN(arrival.to_go, UINT32_MAX >> 8) << 8 | turns << 7 |
                         rp_random_word(&search->rng) >> 25;
    const rp_heap_entry entry = {key_of(search, &arrival), tie, count};
    return RP_ARRAY_PUSH(memory, search->arrivals, arrival) &&
                   rp_heap_push(&search->open, memory, entry)
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* Whether the agent that leaves by `stay`, and those ahead of it, come round to `site`. */
static bool closes_cycle(const rp_sipp *search, const rp_stay *stay, rp_site site) {
    const uint32_t step = stay->last;
    while (stay && stay->next != site && !search->allow_cycles)
        stay = rp_stay_at(&search->reserved, stay->next, step);
    return stay && stay->next == site;
}

/* Offers each interval that a move can enter, from its own step on. */
static rp_outcome enter(rp_sipp *search, const rp_arrival *from, rp_arrival next) {
    const rp_timeline here = search->reserved.timelines[from->site];
    const rp_timeline line = search->reserved.timelines[next.site];
    const uint32_t latest =
        from->interval == here.count ? RP_FOR_GOOD : here.stays[from->interval].first;
    for (next.interval = rp_stay_until(&line, next.step);; next.interval++) {
        const bool is_last = next.interval == line.count;
        if (is_last || next.step < line.stays[next.interval].first) {
            const rp_stay *const before = next.interval ? &line.stays[next.interval - 1] : nullptr;
            const bool is_squeezed = next.step == latest && before && before->last + 1 == latest;
            if (!is_squeezed || !closes_cycle(search, before, from->site))
                RP_DO(offer(search, next));
        }
        if (is_last) return RP_DONE;
        next.step = line.stays[next.interval].last + 1;
        if (next.step > latest || least_cost_by(search, &next) > search->query.most_cost)
            return RP_DONE;
    }
}

/* Moves that lead away are seldom needed, so they are queued as one entry, and made in its turn. */
static rp_outcome expand(rp_sipp *search, rp_heap_entry entry) {
    const rp_floor *const floor = search->reserved.floor;
    const uint32_t at = entry.item & ~PUT_OFF;
    const rp_arrival from = search->arrivals.items[at];
    const int64_t key = key_of(search, &from);
    rp_heap_entry rest = {RP_INFINITE, entry.tie, at | PUT_OFF};
    for (uint32_t exits = floor->exits[from.site]; exits;) {
        const rp_site to = rp_beside(floor, from.site, rp_take_direction(&exits));
        const rp_arrival next = {
            .site = to,
            .step = from.step + 1,
            .toll = from.toll + floor->weights[to] - 1,
            .to_go = rp_cost_after(floor, search->query.table, from.site, to, from.to_go),
            .parent = at};
        if (next.to_go == RP_NO_WAY || least_cost_by(search, &next) > search->query.most_cost)
            continue;
        const bool leads_away = key_of(search, &next) > key;
        if (leads_away == (entry.item != at))
            RP_DO(enter(search, &from, next));
        else if (leads_away)
            rest.key = RP_MIN(rest.key, key_of(search, &next));
    }
    return rest.key == RP_INFINITE || rp_heap_push(&search->open, floor->memory, rest)
               ? RP_DONE
               : RP_NO_MEMORY;
}

static rp_outcome trace(const rp_sipp *search, uint32_t at, rp_sites *path) {
    const rp_arrival *const all = search->arrivals.items;
    const size_t count = (size_t)all[at].step + 1;
    if (!RP_ARRAY_RESERVE(search->reserved.floor->memory, *path, count)) return RP_NO_MEMORY;
    path->count = count;
    for (size_t step = count; step-- > 0;) {
        if (step < all[at].step) at = all[at].parent;
        path->items[step] = all[at].site;
    }
    return RP_DONE;
}

rp_outcome rp_sipp_run(rp_sipp *search, rp_sipp_query query, rp_meter *meter, rp_sites *path) {
    const rp_timeline *const goal = &search->reserved.timelines[query.table->goal];
    search->query = query;
    search->goal_free = goal->count ? goal->stays[goal->count - 1].last + 1 : 0;
    search->arrivals.count = search->open.count = 0;
    if (search->goal_free > RP_MIN(query.most_cost, RP_FOR_GOOD)) return RP_UNREACHABLE;
    RP_DO(offer(search, (rp_arrival){.site = query.start, .to_go = query.least_cost}));
    while (search->open.count > 0) {
        const rp_heap_entry entry = search->open.items[0];
        const rp_arrival *const arrival = &search->arrivals.items[entry.item & ~PUT_OFF];
        rp_heap_pop(&search->open);
        if (arrival->interval == NONE) continue;
        if (!rp_meter_pay(meter, WORK_PER_EXPANSION)) return RP_PAUSED;
        if (arrival->site == query.table->goal && arrival->interval == goal->count)
            return trace(search, entry.item, path);
        RP_DO(expand(search, entry));
    }
    return RP_UNREACHABLE;
}
