#include "game/land.h"

#include <string.h>

#include "game/hash.h"

enum { MOST_SPAN = RP_PATCH_SIDE + RP_GAME_MAX_UNIT_SIZE - 1, BLOCKED_RANK = UINT8_MAX };

static rp_plot *plot_at(const rp_land *land, int32_t x, int32_t y) {
    return &land->plots[(size_t)y * (size_t)land->bounds.width + (size_t)x];
}

/* Layers */

/* The heaviest of each run of `size` cells along a row, as ranks. */
static void rank_row(const rp_layer *layer, rp_cell first, int32_t width, uint8_t *heaviest) {
    const rp_rect bounds = layer->land->bounds;
    const int32_t size = layer->unit_class.size;
    const int32_t on_map = first.y < bounds.height ? bounds.width - first.x : 0;
    uint8_t ranks[MOST_SPAN];
    memset(ranks, BLOCKED_RANK, sizeof ranks);
    for (int32_t x = 0; x < RP_MIN(width + size - 1, on_map); x++) {
        const rp_plot plot = *plot_at(layer->land, first.x + x, first.y);
        if (plot.buildings == 0) ranks[x] = rp_rank_of(layer->unit_class.weights[plot.kind]);
    }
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

bool rp_layer_suits(const rp_layer *layer, rp_cell cell) {
    const rp_cell end = {cell.x + layer->unit_class.size, cell.y + layer->unit_class.size};
    if (end.x > layer->land->bounds.width || end.y > layer->land->bounds.height) return false;
    for (int32_t y = cell.y; y < end.y; y++)
        for (int32_t x = cell.x; x < end.x; x++)
            if (layer->unit_class.weights[plot_at(layer->land, x, y)->kind] == RP_BLOCKED)
                return false;
    return true;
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

/* Edits */

static uint64_t hash_plot(const rp_land *land, const rp_plot *plot) {
    return rp_hash(0, (uint64_t)(plot - land->plots) << 16 | (uint64_t)plot->kind << 8 |
                          plot->buildings);
}

static void set_plot(rp_land *land, rp_plot *plot, rp_plot value) {
    land->hash -= hash_plot(land, plot);
    *plot = value;
    land->hash += hash_plot(land, plot);
}

static void finish_edit(rp_land *land, rp_rect rect) {
    if (rp_rect_is_empty(rect)) return;
    land->edits++;
    for (rp_layer *layer = land->layers; layer < land->layers + land->layer_count; layer++) {
        rp_derived_touch(&layer->derived, rp_layer_widen(layer, (rp_goal){rect, 0}).area, 0);
        rp_derived_refresh(&layer->derived, derive_weights, layer);
        (void)rp_components_update(&layer->components); /* its bounds never move */
    }
}

rp_status rp_land_write(rp_land *land, rp_rect rect, const uint8_t *kinds, size_t stride) {
    RP_TRY(rp_grid_check_rect(land->layers[0].derived.grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    if (!kinds || stride < (size_t)rect.width) return RP_INVALID_ARGUMENT;
    for (int32_t y = 0; y < rect.height; y++)
        for (int32_t x = 0; x < rect.width; x++) {
            rp_plot *const plot = plot_at(land, rect.x + x, rect.y + y);
            set_plot(land, plot, (rp_plot){kinds[(size_t)y * stride + (size_t)x], plot->buildings});
        }
    finish_edit(land, rect);
    return RP_OK;
}

rp_status rp_land_build(rp_land *land, rp_rect rect, int change) {
    RP_TRY(rp_grid_check_rect(land->layers[0].derived.grid, rect));
    if (rp_rect_is_empty(rect)) return RP_OK;
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            const int buildings = plot_at(land, x, y)->buildings + change;
            if (buildings < 0) return RP_INVALID_ARGUMENT;
            if (buildings > UINT8_MAX) return RP_TOO_LARGE;
        }
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++) {
            rp_plot *const plot = plot_at(land, x, y);
            set_plot(land, plot, (rp_plot){plot->kind, (uint8_t)(plot->buildings + change)});
        }
    finish_edit(land, rect);
    return RP_OK;
}

/* Making */

static size_t plot_count(const rp_land *land) {
    return (size_t)land->bounds.width * (size_t)land->bounds.height;
}

static rp_status check_classes(const rp_game_def *def) {
    if (!def->classes || def->class_count == 0) return RP_INVALID_ARGUMENT;
    if (def->class_count > RP_GAME_MAX_CLASSES) return RP_TOO_LARGE;
    for (size_t i = 0; i < def->class_count; i++) {
        if (def->classes[i].size < 1) return RP_INVALID_ARGUMENT;
        if (def->classes[i].size > RP_GAME_MAX_UNIT_SIZE) return RP_TOO_LARGE;
    }
    return RP_OK;
}

/* The grids come first, since making one checks the rest of the settings. */
static rp_status make_grids(rp_land *land, const rp_game_def *def) {
    const rp_grid_def grid_def = {.width = def->width,
                                  .height = def->height,
                                  .moves = def->moves,
                                  .kernel = def->kernel,
                                  .allocator = def->allocator};
    land->layers = rp_allocate(land->memory, def->class_count, sizeof *land->layers);
    if (!land->layers) return RP_OUT_OF_MEMORY;
    land->layer_count = def->class_count;
    for (size_t i = 0; i < def->class_count; i++)
        land->layers[i] = (rp_layer){land, def->classes[i], .derived.memory = land->memory};
    for (size_t i = 0; i < def->class_count; i++)
        RP_TRY(rp_derived_init(&land->layers[i].derived, land->memory, &grid_def));
    return RP_OK;
}

rp_status rp_land_init(rp_land *land, rp_memory *memory, const rp_game_def *def) {
    *land = (rp_land){.memory = memory, .bounds = {0, 0, def->width, def->height}};
    RP_TRY(check_classes(def));
    RP_TRY(make_grids(land, def));
    land->plots = rp_allocate(memory, plot_count(land), sizeof *land->plots);
    if (!land->plots) return RP_OUT_OF_MEMORY;
    land->hash =
        rp_hash(rp_hash((uint32_t)def->moves, (uint32_t)def->width), (uint32_t)def->height);
    for (size_t i = 0; i < def->class_count; i++) {
        land->hash = rp_hash(land->hash, (uint32_t)def->classes[i].size);
        for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++)
            land->hash = rp_hash(land->hash, def->classes[i].weights[kind]);
    }
    for (size_t i = 0; i < plot_count(land); i++) {
        land->plots[i] = (rp_plot){def->terrain ? def->terrain[i] : 0, 0};
        land->hash += hash_plot(land, &land->plots[i]);
    }
    for (rp_layer *layer = land->layers; layer < land->layers + land->layer_count; layer++) {
        rp_derived_refresh(&layer->derived, derive_weights, layer);
        RP_TRY(rp_components_init(&layer->components, layer->derived.grid, memory));
    }
    return RP_OK;
}

void rp_land_destroy(rp_land *land) {
    for (size_t i = 0; i < land->layer_count; i++) {
        rp_components_destroy(&land->layers[i].components);
        rp_derived_destroy(&land->layers[i].derived);
    }
    rp_release(land->memory, land->layers, land->layer_count, sizeof *land->layers);
    rp_release(land->memory, land->plots, plot_count(land), sizeof *land->plots);
}
