/* The path that a jump search found, as legs from point to point. A leg is a diagonal run and then
 * a straight one. */
#include "jps/jps.h"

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

rp_outcome rp_jps_trace(const rp_jps *jps, rp_cells *path) {
    path->count = 0;
    for (const rp_jump_point *point = jps->root; point; point = point->onward) {
        const rp_cell to = point->onward ? point->onward->cell : jps->target;
        if (!write_leg(jps->map.points.memory, path, point->cell, to)) return RP_NO_MEMORY;
    }
    path->items[path->count++] = jps->target;
    return RP_DONE;
}
