/* The path that a jump search found, as legs from point to point. A leg is a diagonal run and then
 * a straight one. */
#include "jps/jps.h"

static inline rp_cell end_of_leg(const rp_jps *jps, const rp_jump_point *point) {
    return point->onward ? point->onward->cell : jps->target;
}

static inline rp_cell along_leg(rp_cell from, rp_cell to, int32_t steps) {
    return (rp_cell){from.x + rp_sign(to.x - from.x) * RP_MIN(steps, rp_gap(from.x, to.x)),
                     from.y + rp_sign(to.y - from.y) * RP_MIN(steps, rp_gap(from.y, to.y))};
}

const rp_jump_point *rp_jps_leg_through(const rp_jps *jps, rp_cell cell) {
    const rp_jump_point *point = jps->root;
    for (; point; point = point->onward) {
        const rp_cell from = point->cell, to = end_of_leg(jps, point);
        if (rp_same_cell(along_leg(from, to, rp_span(from, cell)), cell)) break;
    }
    return point;
}

static bool write_leg(rp_memory *memory, rp_cells *path, rp_cell from, rp_cell to) {
    const int32_t length = rp_span(from, to);
    const int32_t slant = RP_MIN(rp_gap(from.x, to.x), rp_gap(from.y, to.y));
    if (!RP_ARRAY_RESERVE(memory, *path, path->count + (size_t)length + RP_CELLS_AT_ONCE))
        return false;
    const rp_cell diagonal = {rp_sign(to.x - from.x), rp_sign(to.y - from.y)};
    const rp_cell bend = {from.x + slant * diagonal.x, from.y + slant * diagonal.y};
    rp_cell *const out = path->items + path->count;
    rp_write_run(out, from, diagonal, slant);
    rp_write_run(out + slant, bend, (rp_cell){rp_sign(to.x - bend.x), rp_sign(to.y - bend.y)},
                 length - slant);
    path->count += (size_t)length;
    return true;
}

static void reverse(rp_cell *cells, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const rp_cell cell = cells[i];
        cells[i] = cells[count - 1 - i];
        cells[count - 1 - i] = cell;
    }
}

rp_status rp_jps_trace(const rp_jps *jps, rp_cells *path) {
    const size_t first = path->count;
    for (const rp_jump_point *point = jps->root;; point = point->onward) {
        const bool last = point == jps->last_leg || !point->onward;
        const rp_cell to = last ? rp_jps_far_end(jps) : point->onward->cell;
        if (!write_leg(jps->map.points.memory, path, point->cell, to)) return RP_OUT_OF_MEMORY;
        if (last) break;
    }
    path->items[path->count++] = rp_jps_far_end(jps);
    if (jps->backward) reverse(path->items + first, path->count - first);
    return RP_OK;
}
