/* The last resort, which can sweep any cell of the floor: a visit to the nearest place to it. */
#include "lanes/draft.h"

/* Searches ever larger squares. The room has a cell within the tool's reach of any of the floor. */
static rp_cell nearest_room(const rp_draft *draft, rp_cell cell) {
    rp_cell nearest = cell;
    int32_t least = INT32_MAX;
    for (int32_t ring = 0; ring <= draft->reach && ring * ring < least; ring++) {
        for (int32_t dy = -ring; dy <= ring; dy++) {
            const int32_t step = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int32_t dx = -ring; dx <= ring; dx += step) {
                const rp_cell near = {cell.x + dx, cell.y + dy};
                if (dx * dx + dy * dy >= least || !rp_is_room(draft, near)) continue;
                least = dx * dx + dy * dy;
                nearest = near;
            }
        }
        rp_meter_charge(draft->meter, (uint64_t)ring);
    }
    return nearest;
}

rp_status rp_visit_spots(rp_draft *draft) {
    const rp_raster *const passes = &draft->passes;
    const size_t end = (size_t)(passes->height * passes->stride);
    const uint8_t *const found = memchr(passes->cells + draft->cursor, 0, end - draft->cursor);
    if (!found) return RP_OK;
    const ptrdiff_t at = found - passes->cells;
    draft->cursor = (size_t)at + 1;

    const rp_cell cell = rp_raster_cell(passes, at);
    const rp_vector place = rp_middle_of(nearest_room(draft, cell)), spot[] = {place, place};
    if ((double)rp_add_passes(draft, spot, 2, 0) <= rp_worth(draft, rp_tool_width(draft)))
        return RP_PENDING;
    rp_add_passes(draft, spot, 2, 1);
    return rp_add_stroke(draft, spot, 1) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
