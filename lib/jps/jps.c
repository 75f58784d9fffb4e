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
     * map holds so many times what the widest recent search has reached. More saves scanning, and
     * takes memory. So does a longer recall, in series, of how wide that was. */
    MOST_POINTS_PER_REACHED = 8,
    WIDTH_RECALL = 256,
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
    jps->aim = 1;
    jps->search = jps->reached = jps->most_reached = 0;
    jps->answered = false;
}

static inline int64_t distance(rp_cell a, rp_cell b) {
    return rp_distance(rp_metric_of(RP_MOVES_8, 1), a, b);
}

static inline int64_t estimate(const rp_jps *jps, rp_jump_point *point) {
    const int64_t octile = distance(point->cell, jps->target);
    if (!jps->guide) return octile;
    if (point->aim != jps->aim) {
        const uint32_t cost = rp_estimate_flat_cell(jps->guide, point->cell);
        point->estimate = jps->aimed_weight == 1 ? cost : cost / jps->aimed_weight;
        point->aim = jps->aim;
    }
    return RP_MAX(octile, point->estimate);
}

/* No path onward from a point that a search expanded can beat that search's answer. */
static inline void recall(const rp_jps *jps, rp_jump_point *point) {
    if (point->search < jps->first_of_series) {
        point->h = estimate(jps, point);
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
    jps->most_reached -= jps->most_reached / WIDTH_RECALL;
    jps->tiles = 0;
    memset(jps->footprint, 0, sizeof jps->footprint);
}

static bool is_overgrown(const rp_jps *jps) {
    const uint64_t reached = RP_MAX(jps->most_reached, jps->reached);
    const uint64_t most_points = POINTS_ALWAYS_KEPT + MOST_POINTS_PER_REACHED * reached;
    return jps->map.points.count > most_points || jps->search >= UINT32_MAX - 1 ||
           jps->map.jumps.count > MOST_JUMPS_PER_POINT * most_points;
}

static void take_guide(rp_jps *jps, rp_landmark_guide *guide, rp_cell target, rp_meter *meter) {
    const uint8_t weight = jps->map.grid->lightest;
    const uint64_t edition = guide ? guide->landmarks->edition : 0;
    jps->aim += !rp_same_cell(target, jps->target) || edition != jps->aimed_edition ||
                weight != jps->aimed_weight;
    jps->aimed_edition = edition;
    jps->aimed_weight = weight;
    jps->guide = guide;
    if (guide) guide->base.aim(&guide->base, target, meter);
}

rp_outcome rp_jps_begin(rp_jps *jps, rp_cell root, rp_cell target, rp_landmark_guide *guide,
                        rp_meter *meter) {
    if (is_overgrown(jps)) rp_jps_reset(jps);
    take_guide(jps, guide, target, meter);
    if (!jps->answered || !rp_same_cell(target, jps->target) ||
        jps->series_version != jps->map.grid->version)
        begin_series(jps, target);
    jps->search++;
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = 0;
    jps->answered = false;
    jps->queue.count = 0;
    jps->most_reached = RP_MAX(jps->most_reached, jps->reached);
    jps->reached = jps->expanded = jps->jumps = 0;

    jps->root = rp_jump_point_at(&jps->map, root);
    if (!jps->root || !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, 1)) return RP_NO_MEMORY;
    reach(jps, jps->root, 0, nullptr, RP_FROM_NOWHERE);
    return RP_DONE;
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
    if (!last->solved) last->onward = nullptr;
    for (rp_jump_point *point = last; point; point = point->parent) {
        point->solved = true;
        point->h = cost - point->g;
        if (point->parent) point->parent->onward = point;
    }
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = cost;
    jps->answered = true;
}

static inline rp_outcome expand(rp_jps *jps, rp_jump_point *point, rp_meter *meter) {
    point->closed = true;
    leave_footprint(jps, point->cell);
    const rp_fan *fan = rp_known_fan(&jps->map, point, meter);
    if (sees_target(jps, point, fan)) {
        finish_at(jps, point);
        return RP_DONE;
    }
    const uint32_t words = RP_MIN(LEAST_WORDS + WORDS_PER_POINT * jps->expanded, MOST_WORDS);
    if (!fan) fan = rp_scan_fan(&jps->map, point, words, meter);
    if (!fan ||
        !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, jps->queue.count + fan->count))
        return RP_NO_MEMORY;
    jps->jumps += fan->count;
    rp_meter_charge(meter, WORK_PER_POINT + (uint64_t)WORK_PER_JUMP * fan->count);
    for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
        const rp_jump jump = jps->map.jumps.items[i];
        reach(jps, jump.to, point->g + jump.cost, point, jump.arrival);
    }
    return RP_DONE;
}

rp_outcome rp_jps_answer(rp_jps *jps, rp_query *query) {
    RP_ASSERT(jps->series_version == jps->map.grid->version);
    if (jps->guide && !rp_guide_is_true(jps->guide)) jps->guide = nullptr; /* rebuilt in a pause */
    const int64_t weight = jps->map.grid->lightest;
    while (!jps->answered) {
        if (jps->queue.count == 0) return RP_UNREACHABLE;
        if (jps->queue.items[0].key * weight >= query->upper_bound) {
            query->cost = query->upper_bound;
            return RP_DONE;
        }
        /* A scan's cost is known only once it is done, so this waits for the last to be paid. */
        if (!rp_meter_pay(query->meter, 0)) return RP_PAUSED;
        rp_jump_point *const point = rp_page_at(&jps->map.points, jps->queue.items[0].item);
        rp_heap_pop(&jps->queue);
        if (point->solved)
            finish_at(jps, point);
        else if (!point->closed)
            RP_DO(expand(jps, point, query->meter));
    }
    query->cost = jps->root->h * weight;
    return RP_DONE;
}
