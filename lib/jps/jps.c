#include "jps/jps.h"

#include <string.h>

enum {
    WORK_PER_POINT = 6,
    WORK_PER_JUMP = 1,
    /* How far a diagonal is scanned. A short search needs little of it, and a long one all. */
    LEAST_WORDS = 64,
    WORDS_PER_POINT = 4,
    MOST_WORDS = 512,
    /* Points that moving obstacles have left behind are cleared away, with all the others, once the
     * map holds so many times what the widest search has reached. */
    MOST_POINTS_PER_REACHED = 8,
    MOST_JUMPS_PER_POINT = 32,
    POINTS_ALWAYS_KEPT = 2048
};

void rp_jps_init(rp_jps *jps, const rp_grid *grid, rp_memory *memory) {
    memset(jps, 0, sizeof *jps);
    rp_jump_map_init(&jps->map, grid, memory);
}

void rp_jps_destroy(rp_jps *jps) {
    RP_ARRAY_RELEASE(jps->map.points.memory, jps->queue);
    rp_jump_map_destroy(&jps->map);
}

void rp_jps_reset(rp_jps *jps) {
    rp_jump_map_clear(&jps->map);
    jps->search = jps->reached = jps->most_reached = 0;
    jps->answered = false;
}

static inline int64_t distance(rp_cell a, rp_cell b) {
    return rp_distance(rp_metric_of(RP_MOVES_8, 1), a, b);
}

/* No path onward from a point that a search expanded can beat that search's answer. */
static inline void recall(const rp_jps *jps, rp_jump_point *point) {
    if (point->search < jps->first_of_series) {
        point->h = distance(point->cell, jps->target);
        point->solved = false;
    } else if (point->closed && jps->search - point->search < RP_JPS_COSTS_KEPT) {
        point->h = RP_MAX(point->h, jps->costs[point->search % RP_JPS_COSTS_KEPT] - point->g);
    }
    point->search = jps->search;
}

/* The queue must have room. */
static inline void reach(rp_jps *jps, rp_jump_point *point, int64_t g, rp_jump_point *parent,
                         uint8_t arrival) {
    if (point->search != jps->search)
        recall(jps, point);
    else if (point->g <= g)
        return;
    jps->reached++;
    point->g = g;
    point->parent = parent;
    point->arrival = arrival;
    point->closed = false;
    const uint32_t tie = point->solved ? 0 : (uint32_t)point->h;
    rp_heap_sift_up(&jps->queue, jps->queue.count++,
                    (rp_heap_entry){g + point->h, tie, point->index});
}

static void begin_series(rp_jps *jps, rp_cell target) {
    jps->target = target;
    jps->first_of_series = jps->search + 1;
    jps->series_version = jps->map.grid->version;
    jps->tiles = 0;
    memset(jps->footprint, 0, sizeof jps->footprint);
}

static rp_status begin_search(rp_jps *jps) {
    jps->search++;
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = 0;
    jps->answered = false;
    jps->queue.count = 0;
    jps->owed = WORK_PER_POINT;
    jps->most_reached = RP_MAX(jps->most_reached, jps->reached);
    jps->reached = jps->expanded = jps->jumps = 0;

    jps->root = rp_jump_point_at(&jps->map, jps->backward ? jps->goal : jps->start);
    if (!jps->root || !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, 1))
        return RP_OUT_OF_MEMORY;
    reach(jps, jps->root, 0, NULL, RP_FROM_NOWHERE);
    return RP_OK;
}

static bool is_overgrown(const rp_jps *jps) {
    const uint64_t reached = RP_MAX(jps->most_reached, jps->reached);
    const uint64_t most_points = POINTS_ALWAYS_KEPT + MOST_POINTS_PER_REACHED * reached;
    return jps->map.points.count > most_points || jps->search >= UINT32_MAX - 1 ||
           jps->map.jumps.count > MOST_JUMPS_PER_POINT * most_points;
}

rp_status rp_jps_begin(rp_jps *jps, rp_cell start, rp_cell goal) {
    const bool backward = jps->search > 0 && !rp_same_cell(goal, jps->goal);
    if (is_overgrown(jps)) rp_jps_reset(jps);
    const bool goes_on = jps->answered && backward == jps->backward &&
                         jps->series_version == jps->map.grid->version &&
                         (!backward || rp_jps_leg_through(jps, start));
    if (!goes_on) begin_series(jps, backward ? start : goal);
    jps->start = start;
    jps->goal = goal;
    jps->backward = backward;
    return begin_search(jps);
}

static inline void leave_footprint(rp_jps *jps, rp_cell cell) {
    uint64_t *const row = &jps->footprint[(uint32_t)cell.y / RP_TILE_SIDE % RP_JPS_FOOTPRINT_WORDS];
    const uint64_t bit = UINT64_C(1) << (uint32_t)cell.x / RP_TILE_SIDE % 64;
    jps->tiles += (*row & bit) == 0;
    *row |= bit;
    jps->expanded++;
}

/* Jumps are found without regard to the target, so that they serve any search. Instead, each point
 * looks for the target, unless its scans are known not to have passed over it. */
static inline bool sees_target(const rp_jps *jps, const rp_jump_point *point, const rp_fan *fan) {
    const rp_cell target = jps->target;
    const bool in_box = !fan || ((target.x >= fan->least.x) & (target.x <= fan->most.x) &
                                 (target.y >= fan->least.y) & (target.y <= fan->most.y));
    return in_box && rp_jump_is_clear(jps->map.grid, point->cell, target);
}

/* Ends the search at a point whose cost is known to be its h. No key is less than this one's. */
static void finish_at(rp_jps *jps, rp_jump_point *last) {
    const int64_t cost = last->g + last->h;
    if (!last->solved) last->onward = NULL;
    for (rp_jump_point *point = last; point; point = point->parent) {
        point->solved = true;
        point->h = cost - point->g;
        if (point->parent) point->parent->onward = point;
    }
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = cost;
    jps->answered = true;
}

static inline rp_status expand(rp_jps *jps, rp_jump_point *point) {
    point->closed = true;
    leave_footprint(jps, point->cell);
    const rp_fan *fan = rp_known_fan(&jps->map, point, &jps->owed);
    if (sees_target(jps, point, fan)) {
        finish_at(jps, point);
        return RP_OK;
    }
    const uint32_t words = RP_MIN(LEAST_WORDS + WORDS_PER_POINT * jps->expanded, MOST_WORDS);
    if (!fan) fan = rp_scan_fan(&jps->map, point, words, &jps->owed);
    if (!fan ||
        !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, jps->queue.count + fan->count))
        return RP_OUT_OF_MEMORY;
    jps->jumps += fan->count;
    jps->owed += WORK_PER_POINT + WORK_PER_JUMP * fan->count;
    for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
        const rp_jump jump = jps->map.jumps.items[i];
        reach(jps, jump.to, point->g + jump.cost, point, jump.arrival);
    }
    return RP_OK;
}

static inline bool pay_debt(rp_jps *jps, rp_meter *meter) {
    while (jps->owed > 0) {
        const uint64_t instalment = RP_MIN(jps->owed, RP_WORK_PER_UNIT);
        if (!rp_meter_pay(meter, instalment)) return false;
        jps->owed -= instalment;
    }
    return true;
}

static rp_status search(rp_jps *jps, rp_meter *meter) {
    while (!jps->answered) {
        if (jps->queue.count == 0) return RP_NO_PATH;
        if (!pay_debt(jps, meter)) return RP_PENDING;
        rp_jump_point *const point = rp_page_at(&jps->map.points, jps->queue.items[0].item);
        rp_heap_pop(&jps->queue);
        if (point->solved)
            finish_at(jps, point);
        else if (!point->closed)
            RP_TRY(expand(jps, point));
    }
    return RP_OK;
}

rp_status rp_jps_answer(rp_jps *jps, rp_query *query) {
    RP_TRY(search(jps, query->meter));
    const bool goes_past_start = !rp_same_cell(jps->target, rp_jps_far_end(jps));
    const rp_jump_point *const leg = goes_past_start ? rp_jps_leg_through(jps, jps->start) : NULL;
    if (goes_past_start && !leg) { /* the goal has drawn the path away from the pursuer */
        begin_series(jps, jps->start);
        RP_TRY(begin_search(jps));
        RP_TRY(search(jps, query->meter));
    }
    jps->last_leg = leg;
    const int64_t cost = jps->root->h - (leg ? leg->h - distance(leg->cell, jps->start) : 0);
    query->cost = cost * jps->map.grid->lightest;
    return RP_OK;
}
