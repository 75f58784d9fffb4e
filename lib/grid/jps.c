#include "grid/jps.h"

#include <string.h>

enum {
    TICKS_PER_POINT = 6,
    TICKS_PER_JUMP = 1,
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
}

static inline int64_t distance(rp_cell a, rp_cell b) {
    return rp_distance(rp_metric_of(RP_MOVES_8, 1), a, b);
}

/* The queue must have room. */
static inline void reach(rp_jps *jps, rp_jump_point *point, int64_t g, const rp_jump_point *parent,
                         uint8_t arrival) {
    if (point->search == jps->search && point->g <= g) return;
    jps->reached++;
    point->search = jps->search;
    point->g = g;
    point->parent = parent;
    point->arrival = arrival;
    point->closed = false;
    const int64_t h = distance(point->cell, jps->goal);
    rp_heap_sift_up(&jps->queue, jps->queue.count++,
                    (rp_heap_entry){g + h, (uint32_t)h, point->index});
}

rp_status rp_jps_begin(rp_jps *jps, rp_cell start, rp_cell goal) {
    jps->most_reached = RP_MAX(jps->most_reached, jps->reached);
    const uint64_t most_points =
        POINTS_ALWAYS_KEPT + (uint64_t)MOST_POINTS_PER_REACHED * jps->most_reached;
    if (jps->map.points.count > most_points || jps->search == UINT32_MAX ||
        jps->map.jumps.count > MOST_JUMPS_PER_POINT * most_points)
        rp_jps_reset(jps);
    jps->search++;
    jps->goal = goal;
    jps->last = NULL;
    jps->queue.count = 0;
    jps->owed = TICKS_PER_POINT;
    jps->reached = jps->expanded = jps->jumps = jps->tiles = 0;
    memset(jps->footprint, 0, sizeof jps->footprint);

    rp_jump_point *const root = rp_jump_point_at(&jps->map, start);
    if (!root || !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, 1)) return RP_OUT_OF_MEMORY;
    reach(jps, root, 0, NULL, RP_FROM_NOWHERE);
    return RP_OK;
}

static inline void leave_footprint(rp_jps *jps, rp_cell cell) {
    uint64_t *const row = &jps->footprint[(uint32_t)cell.y / RP_TILE_SIDE % RP_JPS_FOOTPRINT_WORDS];
    const uint64_t bit = UINT64_C(1) << (uint32_t)cell.x / RP_TILE_SIDE % 64;
    jps->tiles += (*row & bit) == 0;
    *row |= bit;
    jps->expanded++;
}

/* Jumps are found without regard to the goal, so that they serve any search. Instead, each point
 * looks for the goal, unless its scans are known not to have passed over it. */
static inline bool sees_goal(const rp_jps *jps, const rp_jump_point *point, const rp_fan *fan) {
    const rp_cell goal = jps->goal;
    const bool in_box = !fan || ((goal.x >= fan->least.x) & (goal.x <= fan->most.x) &
                                 (goal.y >= fan->least.y) & (goal.y <= fan->most.y));
    return in_box && rp_jump_is_clear(jps->map.grid, point->cell, goal);
}

static inline rp_status expand(rp_jps *jps, rp_jump_point *point) {
    point->closed = true;
    leave_footprint(jps, point->cell);
    const rp_fan *fan = rp_known_fan(&jps->map, point, &jps->owed);
    if (sees_goal(jps, point, fan)) { /* at the cost of its key, than which none is less */
        jps->last = point;
        return RP_OK;
    }
    if (!fan) fan = rp_scan_fan(&jps->map, point, &jps->owed);
    if (!fan ||
        !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, jps->queue.count + fan->count))
        return RP_OUT_OF_MEMORY;
    jps->jumps += fan->count;
    jps->owed += TICKS_PER_POINT + TICKS_PER_JUMP * fan->count;
    for (uint32_t i = fan->first; i < fan->first + fan->count; i++) {
        const rp_jump jump = jps->map.jumps.items[i];
        reach(jps, jump.to, point->g + jump.cost, point, jump.arrival);
    }
    return RP_OK;
}

static inline bool pay_debt(rp_jps *jps, rp_meter *meter) {
    while (jps->owed > 0) {
        const uint64_t instalment = RP_MIN(jps->owed, RP_TICKS_PER_UNIT);
        if (!rp_meter_pay(meter, instalment)) return false;
        jps->owed -= instalment;
    }
    return true;
}

rp_status rp_jps_answer(rp_jps *jps, rp_question *question) {
    while (!jps->last) {
        if (jps->queue.count == 0) return RP_NO_PATH;
        if (!pay_debt(jps, question->meter)) return RP_PENDING;
        rp_jump_point *const point = rp_page_at(&jps->map.points, jps->queue.items[0].item);
        rp_heap_pop(&jps->queue);
        if (!point->closed) RP_TRY(expand(jps, point));
    }
    question->cost =
        (jps->last->g + distance(jps->last->cell, jps->goal)) * jps->map.grid->lightest;
    return RP_OK;
}

static inline void write_run(rp_cell *out, rp_cell first, rp_cell step, int32_t length) {
    for (int32_t i = 0; i < length; i++)
        out[i] = (rp_cell){first.x + i * step.x, first.y + i * step.y};
}

/* Parents lead from the goal to the start, so the path is filled in from its end. */
rp_status rp_jps_trace(const rp_jps *jps, rp_cells *path) {
    size_t count = path->count + 1;
    rp_cell to = jps->goal;
    for (const rp_jump_point *point = jps->last; point; to = point->cell, point = point->parent)
        count += (size_t)rp_span(point->cell, to);
    if (!RP_ARRAY_RESERVE(jps->map.points.memory, *path, count)) return RP_OUT_OF_MEMORY;
    path->count = count;

    rp_cell *out = &path->items[count - 1];
    *out = to = jps->goal;
    for (const rp_jump_point *point = jps->last; point; to = point->cell, point = point->parent) {
        const rp_cell from = point->cell,
                      diagonal = {rp_sign(to.x - from.x), rp_sign(to.y - from.y)};
        const int32_t length = rp_span(from, to),
                      slant = RP_MIN(rp_gap(from.x, to.x), rp_gap(from.y, to.y));
        const rp_cell bend = {from.x + slant * diagonal.x, from.y + slant * diagonal.y};
        out -= length;
        write_run(out, from, diagonal, slant);
        write_run(out + slant, bend, (rp_cell){rp_sign(to.x - bend.x), rp_sign(to.y - bend.y)},
                  length - slant);
    }
    return RP_OK;
}
