/* What follows from the costs of an inflated map: its grids, and its inflated costs. */
#include "costmap/costmap.h"

/* As NavFn: trunc(50 + 0.8 cost); then times `scale` over 256. */
static uint8_t weight_of(uint8_t cost, uint16_t scale) {
    const uint16_t price = (uint16_t)(RP_FREE_WEIGHT + (uint16_t)(cost * 205) / 256);
    const uint8_t graded = (uint8_t)((uint16_t)(price * scale) / 256);
    const uint8_t other = cost == RP_COST_UNKNOWN ? RP_UNKNOWN_WEIGHT : RP_BLOCKED;
    return cost < RP_COST_INSCRIBED ? graded : other;
}

/* No weight is much above the unknown one, so a last resort makes the others a tenth. */
static uint16_t scale_of(const rp_cost_rules *rules) {
    return rules->unknown == RP_UNKNOWN_LAST_RESORT ? 26 : 256;
}

uint8_t rp_weight_of_cost(const rp_inflated_map *map, uint8_t cost) {
    return weight_of(cost, scale_of(&map->rules));
}

static void derive_weights(const void *context, rp_rect rect, uint8_t *weights) {
    const rp_inflated_map *const map = context;
    rp_inflate(&map->inflation, map->weights.grid->kernel, &map->costs, rp_shifted(map, rect, -1),
               weights);
    const uint16_t scale = scale_of(&map->rules);
    const int32_t count = rp_whole_strips(rect.width);
    for (int32_t y = 0; y < rect.height; y++, weights += RP_PATCH_SIDE)
        for (int32_t x = 0; x < count; x++) weights[x] = weight_of(weights[x], scale);
}

static void derive_obstacles(const void *context, rp_rect rect, uint8_t *restrict weights) {
    const rp_inflated_map *const map = context;
    const rp_rect from = rp_shifted(map, rect, -1);
    const ptrdiff_t stride = map->costs.width, count = rp_whole_strips(rect.width);
    const uint8_t *costs = (const uint8_t *)map->costs.data + from.y * stride + from.x;
    for (int32_t y = 0; y < rect.height; y++, weights += RP_PATCH_SIDE, costs += stride)
        for (ptrdiff_t x = 0; x < count; x++)
            weights[x] = costs[x] == RP_COST_LETHAL ? RP_BLOCKED : 1;
}

void rp_inflated_map_refresh_within(rp_inflated_map *map, rp_rect cells) {
    rp_derived_refresh_within(&map->weights, cells, derive_weights, map);
}

void rp_inflated_map_refresh(rp_inflated_map *map) {
    if (!map->given) return;
    const bool bare = map->rules.layers == RP_OBSTACLES_ALONE;
    rp_derived_refresh(&map->weights, bare ? derive_obstacles : derive_weights, map);
    if (map->obstacles.grid) rp_derived_refresh(&map->obstacles, derive_obstacles, map);
}

void rp_inflated_map_refresh_after_sync(rp_inflated_map *map) {
    if (map->obstacles.grid)
        rp_derived_refresh(&map->obstacles, derive_obstacles, map);
    else
        rp_inflated_map_refresh(map);
}

void rp_inflated_map_read_costs(const rp_inflated_map *map, uint8_t *costs) {
    const rp_rect shown = rp_shifted(map, map->shown_cells, -1);
    const bool unknown_is_lethal = map->rules.unknown == RP_UNKNOWN_BLOCKED;
    for (int32_t y = 0; y < shown.height; y += RP_PATCH_SIDE) {
        for (int32_t x = 0; x < shown.width; x += RP_PATCH_SIDE) {
            const rp_rect rect = rp_rect_clip(
                (rp_rect){shown.x + x, shown.y + y, RP_PATCH_SIDE, RP_PATCH_SIDE}, 0, shown);
            uint8_t patch[RP_PATCH_SIDE * RP_PATCH_SIDE];
            rp_inflate(&map->inflation, map->weights.grid->kernel, &map->costs, rect, patch);
            for (ptrdiff_t row = 0; row < rect.height; row++) {
                uint8_t *const out = costs + (y + row) * shown.width + x;
                const uint8_t *const given =
                    map->given + (rect.y + row) * map->costs.width + rect.x;
                memcpy(out, patch + row * RP_PATCH_SIDE, (size_t)rect.width);
                for (int32_t i = 0; unknown_is_lethal && i < rect.width; i++)
                    if (given[i] == RP_COST_UNKNOWN) out[i] = RP_COST_UNKNOWN;
            }
        }
    }
}
