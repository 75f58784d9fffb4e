#include "game/layer.h"

enum { MOST_SPAN = RP_PATCH_SIDE + RP_GAME_MAX_UNIT_SIZE - 1, BLOCKED_RANK = UINT8_MAX };

/* The heaviest of each run of `size` cells along a row, as ranks. */
static void rank_row(const rp_layer *layer, rp_cell first, int32_t width, uint8_t *heaviest) {
    const rp_planes planes = layer->planes;
    const int32_t size = layer->unit_class.size;
    const int32_t on_map = first.y < planes.bounds.height ? planes.bounds.width - first.x : 0;
    const size_t start = rp_plane_index(&planes, first);
    uint8_t ranks[MOST_SPAN];
    memset(ranks, BLOCKED_RANK, sizeof ranks);
    for (size_t x = 0; x < (size_t)RP_MIN(width + size - 1, on_map); x++)
        if (rp_cover_at(&planes, start + x) == 0)
            ranks[x] = rp_rank_of(layer->unit_class.weights[planes.kinds[start + x]]);
    memcpy(heaviest, ranks, RP_PATCH_SIDE);
    for (int32_t shift = 1; shift < size; shift++)
        for (int32_t x = 0; x < RP_PATCH_SIDE; x++)
            heaviest[x] = RP_MAX(heaviest[x], ranks[x + shift]);
}

static void derive_weights(const void *context, rp_rect rect, uint8_t *weights) {
    const rp_layer *const layer = context;
    const int32_t size = layer->unit_class.size;
    const size_t count = (size_t)rect.height * RP_PATCH_SIDE;
    memset(weights, 0, count);
    for (int32_t y = 0; y < rect.height + size - 1; y++) {
        uint8_t row[RP_PATCH_SIDE];
        rank_row(layer, (rp_cell){rect.x, rect.y + y}, rect.width, row);
        for (ptrdiff_t top = RP_MAX(y - size + 1, 0); top <= RP_MIN(y, rect.height - 1); top++) {
            uint8_t *const ranks = weights + top * RP_PATCH_SIDE;
            for (int32_t x = 0; x < RP_PATCH_SIDE; x++) ranks[x] = RP_MAX(ranks[x], row[x]);
        }
    }
    for (size_t i = 0; i < count; i++) weights[i]++; /* from rank to weight */
}

rp_goal rp_layer_widen(const rp_layer *layer, rp_goal goal) {
    enum { FAR = RP_GRID_MAX_COORDINATE }; /* an area is cut off there, so that nothing overflows */
    const rp_rect world = {-FAR, -FAR, 2 * FAR, 2 * FAR};
    rp_rect area = rp_rect_clip(goal.area, 0, world);
    if (rp_rect_is_empty(area)) area = (rp_rect){-FAR, -FAR, 1, 1};
    const int32_t margin = layer->unit_class.size - 1;
    return (rp_goal){{area.x - margin, area.y - margin, area.width + margin, area.height + margin},
                     goal.range};
}

void rp_layer_refresh(rp_layer *layer, rp_rect changed) {
    rp_derived_touch(&layer->derived, rp_layer_widen(layer, (rp_goal){changed, 0}).area, 0);
    rp_derived_refresh(&layer->derived, derive_weights, layer);
    if (layer->components == &layer->own_components) rp_components_update(layer->components);
}
