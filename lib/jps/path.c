/* The path that a jump search found, as legs from point to point. A leg is a diagonal run and then
 * a straight one. The last may be the other way round. */
#include "jps/jps.h"

static bool write_leg(rp_memory *memory, rp_cells *path, rp_cell from, rp_cell to,
                      bool straight_first) {
    const int32_t length = rp_span(from, to);
    const int32_t slant = RP_MIN(rp_gap(from.x, to.x), rp_gap(from.y, to.y));
    if (!RP_ARRAY_RESERVE(memory, *path, path->count + (size_t)length + RP_CELLS_AT_ONCE))
        return false;
    const rp_cell diagonal = {rp_sign(to.x - from.x), rp_sign(to.y - from.y)};
    const rp_cell straight = {rp_sign(to.x - from.x - slant * diagonal.x),
                              rp_sign(to.y - from.y - slant * diagonal.y)};
    const rp_cell first = straight_first ? straight : diagonal,
                  then = straight_first ? diagonal : straight;
    const int32_t bend = straight_first ? length - slant : slant;
    rp_cell *const out = path->items + path->count;
    rp_write_run(out, from, first, bend);
    rp_write_run(out + bend, (rp_cell){from.x + bend * first.x, from.y + bend * first.y}, then,
                 length - bend);
    path->count += (size_t)length;
    return true;
}

rp_outcome rp_jps_trace(const rp_jps *jps, rp_cells *path) {
    path->count = 0;
    for (const rp_jump_point *point = jps->root; point; point = point->onward) {
        const rp_cell to = point->onward ? point->onward->cell : jps->target;
        if (!write_leg(jps->map.points.memory, path, point->cell, to,
                       !point->onward && point->straight_first))
            return RP_NO_MEMORY;
    }
    path->items[path->count++] = jps->target;
    return RP_DONE;
}
