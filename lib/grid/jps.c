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
    const int64_t h = distance(point->cell, jps->start);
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
    jps->start = start;
    jps->last = NULL;
    jps->queue.count = 0;
    jps->owed = TICKS_PER_POINT;
    jps->reached = jps->expanded = jps->tiles = 0;
    memset(jps->footprint, 0, sizeof jps->footprint);

    rp_jump_point *const root = rp_jump_point_at(&jps->map, goal);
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

/* Jumps are found without regard to the start, so that they serve any search. Instead, each point
 * whose scans may have passed over the start looks for it. */
static inline bool sees_start(const rp_jps *jps, const rp_jump_point *point, const rp_fan *fan) {
    const rp_cell start = jps->start;
    const bool in_box = (start.x >= fan->least.x) & (start.x <= fan->most.x) &
                        (start.y >= fan->least.y) & (start.y <= fan->most.y);
    return in_box && rp_jump_is_clear(jps->map.grid, point->cell, start);
}

static inline rp_status expand(rp_jps *jps, rp_jump_point *point) {
    point->closed = true;
    leave_footprint(jps, point->cell);
    const rp_fan *const fan = rp_fan_from(&jps->map, point, &jps->owed);
    if (!fan ||
        !RP_ARRAY_RESERVE(jps->map.points.memory, jps->queue, jps->queue.count + fan->count))
        return RP_OUT_OF_MEMORY;
    if (sees_start(jps, point, fan)) { /* at the cost of its key, than which none is less */
        jps->last = point;
        return RP_OK;
    }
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
    const rp_jump_point *const root =
        jps->queue.count == 0 ? NULL : rp_page_at(&jps->map.points, jps->queue.items[0].item);
    if (!jps->last && jps->expanded == 0 && root) { /* open ground needs no scan */
        if (!pay_debt(jps, question->meter)) return RP_PENDING;
        if (rp_jump_is_clear(jps->map.grid, root->cell, jps->start)) jps->last = root;
    }
    while (!jps->last) {
        if (jps->queue.count == 0) return RP_NO_PATH;
        if (!pay_debt(jps, question->meter)) return RP_PENDING;
        rp_jump_point *const point = rp_page_at(&jps->map.points, jps->queue.items[0].item);
        rp_heap_pop(&jps->queue);
        if (!point->closed) RP_TRY(expand(jps, point));
    }
    question->cost =
        (jps->last->g + distance(jps->last->cell, jps->start)) * jps->map.grid->lightest;
    return RP_OK;
}

static inline rp_cell *write_run(rp_cell *out, rp_cell *at, rp_cell step, int32_t length) {
    const rp_cell from = *at;
    for (int32_t i = 0; i < length; i++)
        out[i] = (rp_cell){from.x + i * step.x, from.y + i * step.y};
    *at = (rp_cell){from.x + length * step.x, from.y + length * step.y};
    return out + length;
}

/* Takes each jump backwards: its straight run, and then its diagonal one. */
rp_status rp_jps_trace(const rp_jps *jps, rp_cells *path) {
    rp_cell at = jps->start;
    for (const rp_jump_point *point = jps->last; point; point = point->parent) {
        const rp_cell to = point->cell;
        const int32_t wide = rp_gap(at.x, to.x), high = rp_gap(at.y, to.y);
        if (!RP_ARRAY_RESERVE(jps->map.points.memory, *path,
                              path->count + (size_t)RP_MAX(wide, high) + 1))
            return RP_OUT_OF_MEMORY;
        const rp_cell diagonal = {rp_sign(to.x - at.x), rp_sign(to.y - at.y)};
        const rp_cell straight = wide > high ? (rp_cell){diagonal.x, 0} : (rp_cell){0, diagonal.y};
        rp_cell *out = write_run(path->items + path->count, &at, straight, rp_gap(wide, high));
        out = write_run(out, &at, diagonal, RP_MIN(wide, high));
        path->count = (size_t)(out - path->items);
    }
    path->items[path->count++] = at;
    return RP_OK;
}
