#include "game/index.h"

#include "index/index.h"
#include "index/vetting.h"

/* Each landmark takes a byte a cell, and a set of them so many more. */
enum { BYTES_PER_CELL_OF_A_SET = 3 };

/* A few landmarks for each family save more than many for one. A lower bound shares them out
 * further, and leaves each family's less use. */
enum { FEWEST_LANDMARKS = 2 };

/* Landmarks wait on terrain where under this share of the tiles have any feature, unless the map
 * has so few tiles that building takes no time. A larger share, or fewer tiles, leaves more maps
 * that are complete to do without them at first. */
enum { FEATURE_SHARE = 8, FEW_TILES = 512 };

/* They weigh alike every kind that both can cross, and those are most of what either can. */
static bool are_akin(const rp_unit_class *one, const rp_unit_class *other) {
    size_t both = 0, either = 0;
    for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++) {
        const uint8_t a = one->weights[kind], b = other->weights[kind];
        if (a != b && a != RP_BLOCKED && b != RP_BLOCKED) return false;
        both += a != RP_BLOCKED && b != RP_BLOCKED;
        either += a != RP_BLOCKED || b != RP_BLOCKED;
    }
    return 2 * both > either || either == 0;
}

/* Each family begins with the first layer that is akin to no earlier family's first. */
static void form_families(rp_game_index *index) {
    rp_layer *const layers = index->land->layers.items;
    const rp_unit_class *founders[RP_GAME_MAX_CLASSES];
    for (rp_layer *layer = layers; layer < layers + index->land->layers.count; layer++) {
        size_t number = 0;
        while (number < index->families.count && !are_akin(founders[number], &layer->unit_class))
            number++;
        layer->family = &index->families.items[number];
        if (number == index->families.count) {
            founders[index->families.count++] = &layer->unit_class;
            *layer->family =
                (rp_family){.lightest.size = 1, .landmarks.memory = index->land->memory};
        }
        uint8_t *const lightest = layer->family->lightest.weights;
        for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++)
            if (rp_rank_of(layer->unit_class.weights[kind]) < rp_rank_of(lightest[kind]))
                lightest[kind] = layer->unit_class.weights[kind];
    }
}

static rp_status find_hierarchy(rp_game_index *index, rp_layer *layer) {
    const rp_layer *twin = index->land->layers.items;
    while (twin->family != layer->family || twin->unit_class.size != layer->unit_class.size) twin++;
    layer->hierarchy = twin->hierarchy;
    if (twin != layer) return RP_OK;
    rp_unit_class lightest = layer->family->lightest;
    lightest.size = layer->unit_class.size;
    rp_layer *added;
    RP_TRY(rp_land_add_layer(index->land, &lightest, true, &added));
    rp_hierarchy *const hierarchy = &index->hierarchies.items[index->hierarchies.count++];
    *hierarchy = rp_hierarchy_make(added->derived.grid, index->land->memory);
    layer->hierarchy = hierarchy;
    return RP_OK;
}

/* They take up to three quarters as much as the memory limit. Byte for byte they save more work
 * than kept searches do. */
static rp_status share_out_landmarks(rp_game_index *index) {
    rp_land *const land = index->land;
    const uint64_t bytes_per_cell = land->def.memory_limit / 4 * 3 / rp_land_cells(land);
    const uint64_t sets = RP_MIN(index->families.count,
                                 bytes_per_cell / (BYTES_PER_CELL_OF_A_SET + FEWEST_LANDMARKS));
    for (size_t i = 0; i < sets; i++) {
        rp_family *const family = &index->families.items[i];
        rp_layer *terrain;
        RP_TRY(rp_land_add_layer(land, &family->lightest, false, &terrain));
        const uint64_t count = RP_MIN(bytes_per_cell / sets - BYTES_PER_CELL_OF_A_SET,
                                      rp_grid_index_defaults().landmarks);
        family->landmarks = rp_landmarks_make(terrain->derived.grid, land->memory, (uint32_t)count);
    }
    return RP_OK;
}

rp_status rp_game_index_init(rp_game_index *index, rp_land *land) {
    *index = (rp_game_index){.land = land, .built_at = UINT64_MAX};
    const size_t classes = land->def.class_count, layers = land->layers.count;
    if (!RP_ARRAY_RESERVE_TIGHTLY(land->memory, index->families, classes) ||
        !RP_ARRAY_RESERVE_TIGHTLY(land->memory, index->hierarchies, classes))
        return RP_OUT_OF_MEMORY;
    form_families(index);
    for (size_t i = 0; i < layers && land->def.algorithm == RP_HIERARCHICAL; i++)
        RP_TRY(find_hierarchy(index, &land->layers.items[i]));
    RP_TRY(share_out_landmarks(index));
    const rp_outcome outcome = rp_refresh_hierarchies(index);
    return rp_status_of(outcome == RP_DONE ? rp_game_index_begin(index) : outcome);
}

void rp_game_index_destroy(rp_game_index *index) {
    if (!index->land) return;
    for (size_t i = 0; i < index->families.count; i++)
        rp_landmarks_destroy(&index->families.items[i].landmarks);
    for (size_t i = 0; i < index->hierarchies.count; i++)
        rp_hierarchy_destroy(&index->hierarchies.items[i]);
    RP_ARRAY_RELEASE(index->land->memory, index->families);
    RP_ARRAY_RELEASE(index->land->memory, index->hierarchies);
}

static bool is_all_of(const rp_grid *grid, rp_rect rect, uint8_t weight) {
    uint8_t differs = 0;
    for (rp_cell row = {rect.x, rect.y}; row.y < rect.y + rect.height; row.y++)
        for (int32_t x = 0; x < rect.width; x++) differs |= rp_weight_at(grid, row)[x] ^ weight;
    return differs == 0;
}

/* Such terrain has mostly yet to be written, or to come out of the fog. */
static bool is_large_and_blank(const rp_grid *grid) {
    const rp_tiling tiling = rp_tiling_of(grid);
    if (tiling.count <= FEW_TILES) return false;
    uint8_t commonest = 1;
    for (unsigned weight = 1; weight <= UINT8_MAX; weight++)
        if (grid->census[weight] > grid->census[commonest]) commonest = (uint8_t)weight;
    uint32_t features = 0;
    for (uint32_t tile = 0; tile < tiling.count && features * FEATURE_SHARE < tiling.count;
         tile++) {
        const rp_rect rect = rp_tile_rect(rp_corner_of(&tiling, tile));
        features += !is_all_of(grid, rp_rect_clip(rect, 0, grid->bounds), commonest);
    }
    return features * FEATURE_SHARE < tiling.count;
}

rp_outcome rp_game_index_begin(rp_game_index *index) {
    const bool unchanged = index->built_at == index->land->terrain_edits;
    for (size_t i = 0; i < index->families.count; i++) {
        rp_landmarks *const landmarks = &index->families.items[i].landmarks;
        index->families.items[i].credit = 0;
        if (landmarks->count == 0) continue;
        const bool waits = is_large_and_blank(landmarks->grid);
        if (unchanged && !waits) continue;
        rp_landmarks_destroy(landmarks);
        *landmarks = rp_landmarks_make(landmarks->grid, landmarks->memory, landmarks->count);
        rp_meter unlimited = rp_meter_with_limit(RP_NO_LIMIT, 0);
        if (!waits) RP_DO(rp_landmarks_refresh(landmarks, &unlimited));
    }
    index->built_at = index->land->terrain_edits;
    return RP_DONE;
}

rp_outcome rp_refresh_hierarchies(rp_game_index *index) {
    rp_meter unlimited = rp_meter_with_limit(RP_NO_LIMIT, 0);
    for (size_t i = 0; i < index->hierarchies.count; i++)
        RP_DO(rp_hierarchy_refresh(&index->hierarchies.items[i], &unlimited));
    return RP_DONE;
}

/* Landmarks tell nothing about terrain that is all alike. */
static bool needs_work(const rp_landmarks *landmarks) {
    const rp_grid *const grid = landmarks->grid;
    return landmarks->count > 0 && !rp_landmarks_hold_for(landmarks, grid, &(rp_vetting){}) &&
           grid->census[grid->lightest] < (uint32_t)(grid->bounds.width * grid->bounds.height);
}

rp_outcome rp_refresh_landmarks(rp_game_index *index, rp_meter *meter) {
    for (size_t i = 0; i < index->families.count; i++) {
        rp_family *const family = &index->families.items[i];
        rp_landmarks *const landmarks = &family->landmarks;
        if (family->credit < RP_WORK_PER_UNIT) continue;
        const uint64_t before = meter->spent;
        rp_meter_begin_turn(meter, family->credit);
        const rp_outcome outcome =
            needs_work(landmarks) ? rp_landmarks_refresh(landmarks, meter) : RP_DONE;
        if (outcome == RP_NO_MEMORY) return outcome;
        family->credit -=
            outcome == RP_DONE ? family->credit : RP_MIN(family->credit, meter->spent - before);
    }
    return RP_DONE;
}
