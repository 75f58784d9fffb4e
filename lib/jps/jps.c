#include "jps/jps.h"

#include <string.h>

enum {
    WORK_PER_POINT = 6,
    WORK_PER_JUMP = 1,
    /* How far a diagonal is scanned: one window more for each point expanded. A short search needs
     * little of it, and a long one all. */
    LEAST_WINDOWS = 24,
    MOST_WINDOWS = 128,
    /* Points that moving obstacles have left behind are cleared away, with all the others, once the
     * map holds so many times what the widest recent search has reached. More saves scanning, and
     * takes memory. So does a longer recall, in series, of how wide that was. */
    MOST_POINTS_PER_REACHED = 8,
    WIDTH_RECALL = 256,
    MOST_FAN_WORDS_PER_POINT = 48,
    POINTS_ALWAYS_KEPT = 2048,
    /* Aiming the landmarks costs as much as expanding a few points. So a trip of under so many
     * cells does without, until it has expanded so many. More of either spares more aims, and
     * widens the searches that need one. */
    SHORT_TRIP = 64,
    UNGUIDED_POINTS = 6
};

/* Well short of wrapping, since a search may begin again under a new number. */
constexpr uint32_t LAST_SEARCH = UINT32_MAX - UINT16_MAX;

void rp_jps_init(rp_jps *jps, const rp_grid *grid, rp_memory *memory) {
    memset(jps, 0, sizeof *jps);
    rp_jump_map_init(&jps->map, grid, memory);
}

void rp_jps_destroy(rp_jps *jps) {
    RP_ARRAY_RELEASE(jps->map.points.memory, jps->queue.entries);
    rp_jump_map_destroy(&jps->map);
}

void rp_jps_reset(rp_jps *jps) {
    rp_jump_map_clear(&jps->map);
    jps->aim = 1;
    jps->guide = nullptr;
    jps->edition = 0;
    jps->queue.entries.count = jps->search = jps->most_reached = 0;
    jps->answered = false;
}

static inline int64_t distance(rp_cell a, rp_cell b) {
    return rp_distance(rp_metric_of(RP_MOVES_8, 1), a, b);
}

/* Ranging waits on memory, so it is done for many points at once. */
static inline void range_points(const rp_jps *jps, rp_jump_point *const *points, uint32_t count) {
    rp_cell cells[RP_MOST_JUMPS];
    rp_cost_ranges *ranges[RP_MOST_JUMPS];
    uint32_t unranged = 0;
    for (uint32_t i = 0; i < count; i++) {
        cells[unranged] = points[i]->cell;
        ranges[unranged] = points[i]->ranges;
        RP_PREFETCH(points[i]->ranges->least);
        RP_PREFETCH(points[i]->ranges->most);
        unranged += !points[i]->ranged;
        points[i]->ranged = true;
    }
    if (unranged > 0) rp_range_flat_cells(jps->guide, cells, unranged, ranges);
}

static inline void estimate_points(const rp_jps *jps, rp_jump_point *const *points,
                                   uint32_t count) {
    const rp_landmark_guide *const guide = jps->guide;
    if (guide) range_points(jps, points, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t guided =
            guide ? guide->kernel->estimate_ranges(points[i]->ranges, &guide->target) : 0;
        if (jps->aimed_weight > 1) guided /= jps->aimed_weight;
        points[i]->estimate = (uint32_t)RP_MAX(distance(points[i]->cell, jps->target), guided);
        points[i]->aim = jps->aim;
    }
}

/* No path onward from a point that an earlier search expanded can beat that search's answer. */
static inline void recall(const rp_jps *jps, rp_jump_point *point) {
    point->solved &= point->search >= jps->first_of_series;
    if (point->search < jps->first_to_learn_from) {
        point->h = point->estimate;
    } else if (point->closed && point->search != jps->search &&
               jps->search - point->search < RP_JPS_COSTS_KEPT) {
        point->h = RP_MAX(point->h, jps->costs[point->search % RP_JPS_COSTS_KEPT] - point->g);
    }
}

/* The queue must have room. */
static inline void reach(rp_jps *jps, rp_jump_point *point, int64_t g, rp_jump_point *parent) {
    recall(jps, point);
    point->search = jps->search;
    point->g = g;
    point->parent = parent;
    point->closed = false;
    rp_jump_queue_push(&jps->queue, point, g + point->h);
    if (point->first_fan != 0) RP_PREFETCH(rp_fan_at(&jps->map, point->first_fan));
}

/* What was learnt outlasts a series for as long as the map only gains walls. */
static void begin_series(rp_jps *jps, rp_cell target) {
    if (!jps->answered || !rp_same_cell(target, jps->target) ||
        jps->map.grid->lightened_at > jps->series_version)
        jps->first_to_learn_from = jps->search + 1;
    jps->target = target;
    jps->first_of_series = jps->search + 1;
    jps->series_version = jps->map.grid->version;
    jps->most_reached -= jps->most_reached / WIDTH_RECALL;
    jps->tiles = 0;
    memset(jps->footprint, 0, sizeof jps->footprint);
}

static bool is_overgrown(const rp_jps *jps) {
    const uint64_t reached = RP_MAX(jps->most_reached, jps->queue.entries.count);
    const uint64_t most_points = POINTS_ALWAYS_KEPT + MOST_POINTS_PER_REACHED * reached;
    return jps->map.points.count > most_points || jps->search >= LAST_SEARCH ||
           jps->map.fans.count > MOST_FAN_WORDS_PER_POINT * most_points;
}

static void take_guide(rp_jps *jps, rp_landmark_guide *guide, rp_cell target, rp_meter *meter) {
    const uint8_t weight = jps->map.grid->lightest;
    jps->aim +=
        !rp_same_cell(target, jps->target) || guide != jps->guide || weight != jps->aimed_weight;
    jps->aimed_weight = weight;
    jps->guide = guide;
    if (guide) guide->base.aim(&guide->base, target, meter);
}

/* The root must have its estimate, and the queue room for it. */
static void begin_search(rp_jps *jps) {
    jps->search++;
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = 0;
    jps->answered = false;
    jps->last = nullptr;
    jps->best = jps->bound = RP_INFINITE;
    jps->most_reached = RP_MAX(jps->most_reached, (uint32_t)jps->queue.entries.count);
    jps->queue.entries.count = jps->expanded = jps->jumps = 0;
    rp_jump_queue_clear(&jps->queue, jps->root->estimate);
    reach(jps, jps->root, 0, nullptr);
}

rp_outcome rp_jps_begin(rp_jps *jps, rp_cell root, rp_cell target, rp_landmark_guide *guide,
                        rp_meter *meter) {
    if (is_overgrown(jps)) rp_jps_reset(jps);
    if (guide && guide->landmarks->edition != jps->edition) {
        rp_jps_reset(jps);
        rp_jump_map_add_ranges(&jps->map);
        jps->edition = guide->landmarks->edition;
    }

    const bool aimed = jps->guide && rp_same_cell(target, jps->target);
    jps->spare_guide = !aimed && rp_span(root, target) < SHORT_TRIP ? guide : nullptr;
    take_guide(jps, jps->spare_guide ? nullptr : guide, target, meter);
    if (!jps->answered || !rp_same_cell(target, jps->target) ||
        jps->series_version != jps->map.grid->version)
        begin_series(jps, target);

    jps->root = rp_jump_point_at(&jps->map, root);
    if (!jps->root || !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue.entries, 1))
        return RP_NO_MEMORY;
    estimate_points(jps, &jps->root, 1);
    begin_search(jps);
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
 * looks for the target, unless its scans are known not to have passed over it. Before a scan it
 * tries the way that runs straight first, which newly sensed walls close less often. */
static inline bool sees_target(const rp_jps *jps, rp_jump_point *point, const rp_fan *fan) {
    const rp_cell target = jps->target;
    const bool in_box = !fan || ((target.x >= fan->least.x) & (target.x <= fan->most.x) &
                                 (target.y >= fan->least.y) & (target.y <= fan->most.y));
    point->straight_first = !fan && rp_jump_is_clear(jps->map.grid, target, point->cell);
    return point->straight_first ||
           (in_box && rp_jump_is_clear(jps->map.grid, point->cell, target));
}

/* Notes a path through a point whose cost is known to be its h. */
static inline void arrive(rp_jps *jps, rp_jump_point *last) {
    jps->last = last;
    jps->best = last->g + last->h;
}

static void finish(rp_jps *jps) {
    rp_jump_point *const last = jps->last;
    const int64_t cost = jps->best;
    if (!last->solved) last->onward = nullptr;
    for (rp_jump_point *point = last; point; point = point->parent) {
        point->solved = true;
        point->h = cost - point->g;
        if (point->parent) point->parent->onward = point;
    }
    jps->costs[jps->search % RP_JPS_COSTS_KEPT] = cost;
    jps->answered = true;
}

/* Its lists are made without branches, which would be coin tosses. */
static inline void relax_fan(rp_jps *jps, rp_jump_point *from, const rp_fan *fan) {
    rp_jump_point *nearer[RP_MOST_JUMPS], *unestimated[RP_MOST_JUMPS];
    int64_t g[RP_MOST_JUMPS];
    uint32_t count = 0, to_estimate = 0;
    for (const rp_jump *jump = fan->jumps; jump < fan->jumps + fan->count; jump++) {
        rp_jump_point *const to = rp_page_at(&jps->map.points, jump->to);
        const int64_t cost = g[count] = from->g + jump->cost;
        nearer[count] = unestimated[to_estimate] = to;
        count += (to->search != jps->search) | (cost < to->g);
        to_estimate += to->aim != jps->aim;
    }
    if (to_estimate > 0) estimate_points(jps, unestimated, to_estimate);
    for (uint32_t i = 0; i < count; i++) reach(jps, nearer[i], g[i], from);
}

static inline rp_outcome expand(rp_jps *jps, rp_jump_point *point, rp_meter *meter) {
    point->closed = true;
    leave_footprint(jps, point->cell);
    const unsigned arrival =
        point->parent ? rp_jump_arrival(point->parent->cell, point->cell) : RP_FROM_NOWHERE;
    const rp_fan *fan = rp_known_fan(&jps->map, point, arrival, meter);
    if (sees_target(jps, point, fan)) {
        arrive(jps, point);
        return RP_DONE;
    }
    const uint32_t windows = RP_MIN(LEAST_WINDOWS + jps->expanded, MOST_WINDOWS);
    if (!fan) fan = rp_scan_fan(&jps->map, point, arrival, windows, meter);
    if (!fan || !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue.entries,
                                  jps->queue.entries.count + fan->count))
        return RP_NO_MEMORY;
    jps->jumps += fan->count;
    rp_meter_charge(meter, WORK_PER_POINT + (uint64_t)WORK_PER_JUMP * fan->count);
    relax_fan(jps, point, fan);
    return RP_DONE;
}

static void take_spare_guide(rp_jps *jps, rp_meter *meter) {
    rp_landmark_guide *const guide = jps->spare_guide;
    jps->spare_guide = nullptr;
    if (rp_guide_is_current(guide) && guide->landmarks->edition == jps->edition)
        take_guide(jps, guide, jps->target, meter);
}

rp_outcome rp_jps_answer(rp_jps *jps, rp_query *query) {
    RP_ASSERT(jps->series_version == jps->map.grid->version);
    if (jps->guide && !rp_guide_is_true(jps->guide)) /* rebuilt in a pause */
        take_guide(jps, nullptr, jps->target, query->meter);
    const int64_t weight = jps->map.grid->lightest;

    const int64_t bound = query->upper_bound == RP_INFINITE
                              ? RP_INFINITE
                              : (query->upper_bound + weight - 1) / weight;
    /* Points that could not beat the last bound have been dropped, and a higher one needs them. */
    if (bound > jps->bound && !jps->answered) begin_search(jps);
    jps->bound = bound;
    jps->best = RP_MIN(jps->best, bound);
    while (!jps->answered) {
        rp_jump_queue_deal(&jps->queue, query->meter);
        const int64_t best = jps->best;
        if (rp_jump_queue_floor(&jps->queue) >= best) {
            if (jps->last) {
                finish(jps);
                break;
            }
            RP_ASSERT(best == bound);
            query->cost = query->upper_bound;
            return best == RP_INFINITE ? RP_UNREACHABLE : RP_DONE;
        }
        /* A scan's cost is known only once it is done, so this waits for the last to be paid. */
        if (!rp_meter_pay(query->meter, 0)) return RP_PAUSED;
        if (jps->spare_guide && jps->expanded >= UNGUIDED_POINTS)
            take_spare_guide(jps, query->meter);
        rp_jump_point *const point = rp_jump_queue_pop(&jps->queue);
        if (point->closed || point->g + point->h >= best) continue;
        if (point->solved)
            arrive(jps, point);
        else
            RP_DO(expand(jps, point, query->meter));
    }
    query->cost = jps->root->h * weight;
    return RP_DONE;
}
