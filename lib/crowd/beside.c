/* Goals that cannot be stood on, such as buildings. To stand beside one is to have arrived. */
#include "crowd/crowd.h"
#include "game/arrival.h"

/* Cells by which a goal may lie inside its obstacle. More allows for larger buildings, and takes
 * longer. */
enum { MOST_DEPTH = 16 };

/* The class's grid would also count gaps that are too narrow for it. */
static bool is_solid(const rp_layer *layer, rp_cell cell) {
    const size_t index = rp_plane_index(&layer->planes, cell);
    return rp_cover_at(&layer->planes, index) > 0 ||
           layer->unit_class.weights[layer->planes.kinds[index]] == RP_BLOCKED;
}

static bool is_all_solid(const rp_layer *layer, rp_rect area) {
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            if (!is_solid(layer, (rp_cell){x, y})) return false;
    return true;
}

/* Whether a solid area is next to a unit's square, or joined to it by solid ground. */
static bool adjoins(const rp_layer *layer, rp_rect square, rp_rect area) {
    const rp_cell from = rp_rect_nearest(area, (rp_cell){square.x, square.y}),
                  to = rp_rect_nearest(square, from);
    const int32_t dx = to.x - from.x, dy = to.y - from.y;
    const int32_t steps = RP_MAX(rp_gap(dx, 0), rp_gap(dy, 0));
    for (int32_t step = 1; step < steps; step++)
        if (!is_solid(layer, (rp_cell){from.x + dx * step / steps, from.y + dy * step / steps}))
            return false;
    return true;
}

bool rp_is_beside_goal(const rp_crowd *crowd, const rp_walker *walker, rp_cell cell) {
    const rp_destination *const destination =
        rp_destination_of(crowd->game, rp_unit_of(crowd, walker));
    if (rp_narrows_goals(&destination->terms.options)) return false;
    const rp_layer *const layer = walker->layer;
    const rp_rect square = rp_unit_square(layer, cell),
                  around = rp_rect_clip(square, MOST_DEPTH, layer->planes.bounds);
    for (size_t i = 0; i < destination->goal_count; i++) {
        const rp_rect area = rp_rect_clip(destination->goals[i].area, 0, around);
        if (destination->goals[i].range == 0 && !rp_rect_is_empty(area) &&
            adjoins(layer, square, area) && is_all_solid(layer, area))
            return true;
    }
    return false;
}
