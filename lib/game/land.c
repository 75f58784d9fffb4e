/* Making a land, with no more layers than its classes and players need. */
#include "game/land.h"

static uint32_t player_count(const rp_land *land) { return RP_MAX(land->def.players, 1); }

static size_t view_count(const rp_land *land) { return player_count(land) * land->def.class_count; }

static rp_status check_def(const rp_game_def *def) {
    if (!def->classes || def->class_count == 0) return RP_INVALID_ARGUMENT;
    if (def->class_count > RP_GAME_MAX_CLASSES || def->players > RP_GAME_MAX_PLAYERS)
        return RP_TOO_LARGE;
    for (size_t i = 0; i < def->class_count; i++) {
        if (def->classes[i].size < 1) return RP_INVALID_ARGUMENT;
        if (def->classes[i].size > RP_GAME_MAX_UNIT_SIZE) return RP_TOO_LARGE;
    }
    if (!rp_algorithm_name(def->algorithm)) return RP_INVALID_ARGUMENT;
    return def->algorithm == RP_AUTO || def->algorithm == RP_HIERARCHICAL ? RP_OK : RP_UNSUPPORTED;
}

/* Its grid is stale, and it has yet to be shown the planes. */
static rp_status make_layer(rp_land *land, const rp_unit_class *unit_class, uint32_t player) {
    const rp_game_def *const def = &land->def;
    rp_layer *const layer = &land->layers.items[land->layers.count++];
    *layer = (rp_layer){.unit_class = *unit_class, .player = player};
    return rp_derived_init(&layer->derived, land->memory,
                           &(rp_grid_def){.width = def->width,
                                          .height = def->height,
                                          .moves = def->moves,
                                          .kernel = def->kernel,
                                          .allocator = def->allocator});
}

static void show_planes(const rp_land *land, rp_layer *layer, bool buildings, bool gates) {
    layer->planes =
        (rp_planes){land->bounds, rp_land_plane(land, RP_KIND_PLANE),
                    buildings ? rp_land_plane(land, RP_BUILDING_PLANE) : nullptr,
                    gates ? rp_land_plane(land, RP_FIRST_GATE_PLANE + layer->player) : nullptr};
}

rp_status rp_land_add_layer(rp_land *land, const rp_unit_class *unit_class, bool has_buildings,
                            rp_layer **layer) {
    RP_ASSERT(land->layers.count < land->layers.capacity);
    RP_TRY(make_layer(land, unit_class, 0));
    *layer = &land->layers.items[land->layers.count - 1];
    show_planes(land, *layer, has_buildings, false);
    rp_layer_refresh(*layer, land->bounds);
    return RP_OK;
}

/* Classes that are alike share a layer. */
static rp_status make_layers(rp_land *land) {
    const size_t classes = land->def.class_count, room = view_count(land) + 2 * classes;
    land->layer_numbers = rp_allocate(land->memory, view_count(land), sizeof *land->layer_numbers);
    if (!land->layer_numbers || !RP_ARRAY_RESERVE_TIGHTLY(land->memory, land->layers, room))
        return RP_OUT_OF_MEMORY;
    for (uint32_t player = 0; player < player_count(land); player++) {
        uint16_t *const numbers = &land->layer_numbers[player * classes];
        for (size_t i = 0; i < classes; i++) {
            size_t twin = 0;
            while (memcmp(&land->classes[twin], &land->classes[i], sizeof *land->classes) != 0)
                twin++;
            numbers[i] = twin < i ? numbers[twin] : (uint16_t)land->layers.count;
            if (twin == i) RP_TRY(make_layer(land, &land->classes[i], player));
        }
    }
    return RP_OK;
}

static bool are_blocked_alike(const rp_layer *one, const rp_layer *other) {
    bool alike = one->player == other->player && one->unit_class.size == other->unit_class.size;
    for (size_t kind = 0; alike && kind < RP_TERRAIN_KINDS; kind++)
        alike = (one->unit_class.weights[kind] == RP_BLOCKED) ==
                (other->unit_class.weights[kind] == RP_BLOCKED);
    return alike;
}

static rp_status find_components(rp_land *land, rp_layer *layer) {
    rp_layer *const first = land->layers.items, *twin = first;
    while (!are_blocked_alike(twin, layer)) twin++;
    layer->components = &twin->own_components;
    if (twin != layer) return RP_OK;
    return rp_components_init(layer->components, layer->derived.grid, land->memory,
                              layer == first ? nullptr : first->components);
}

static uint64_t hash_settings(const rp_game_def *def) {
    uint64_t hash = rp_hash_pair(def->memory_limit, def->width, def->height);
    hash = rp_hash_pair(rp_hash(hash, def->players), (int32_t)def->moves, (int32_t)def->algorithm);
    for (size_t kind = 0; kind < RP_TERRAIN_KINDS; kind++) {
        hash = rp_hash(hash, def->see_over[kind]);
        for (size_t i = 0; i < def->class_count; i++)
            hash = rp_hash_pair(hash, def->classes[i].size, def->classes[i].weights[kind]);
    }
    return hash;
}

rp_status rp_land_init(rp_land *land, rp_memory *memory, const rp_game_def *def) {
    *land = (rp_land){.memory = memory,
                      .def = *def,
                      .bounds = {0, 0, def->width, def->height},
                      .buildings.memory = memory};
    RP_TRY(check_def(def));
    land->classes = rp_allocate(memory, def->class_count, sizeof *land->classes);
    if (!land->classes) return RP_OUT_OF_MEMORY;
    land->def.classes =
        memcpy(land->classes, def->classes, def->class_count * sizeof *def->classes);
    RP_TRY(make_layers(land)); /* first, since making a grid checks the rest of the settings */

    land->planes =
        rp_allocate_zeroed(memory, RP_FIRST_GATE_PLANE + def->players, rp_land_cells(land));
    if (!land->planes || !rp_buildings_init(&land->buildings, memory, land->bounds))
        return RP_OUT_OF_MEMORY;
    land->def.terrain = land->planes;
    if (def->terrain) memcpy(land->planes, def->terrain, rp_land_cells(land));
    land->hash = hash_settings(def);
    for (size_t i = 0; i < rp_land_cells(land); i++) land->hash += rp_hash_kind(i, land->planes[i]);
    /* There are no gates yet, so every player sees what the first does. */
    for (size_t i = 0, each = land->layers.count / player_count(land); i < land->layers.count;
         i++) {
        rp_layer *const layer = &land->layers.items[i];
        show_planes(land, layer, true, def->players > 0);
        if (i < each)
            rp_layer_refresh(layer, land->bounds);
        else
            rp_derived_copy(&layer->derived, &(layer - each)->derived);
        RP_TRY(find_components(land, layer));
    }
    return RP_OK;
}

void rp_land_destroy(rp_land *land) {
    rp_memory *const memory = land->memory;
    for (size_t i = 0; i < land->layers.count; i++) {
        rp_components_destroy(&land->layers.items[i].own_components);
        rp_derived_destroy(&land->layers.items[i].derived);
    }
    RP_ARRAY_RELEASE(memory, land->layers);
    rp_buildings_destroy(&land->buildings);
    rp_release(memory, land->layer_numbers, view_count(land), sizeof *land->layer_numbers);
    rp_release(memory, land->classes, land->def.class_count, sizeof *land->classes);
    rp_release(memory, land->planes, RP_FIRST_GATE_PLANE + land->def.players, rp_land_cells(land));
}

rp_layer *rp_layer_named(const rp_land *land, uint32_t unit_class) {
    const uint32_t player = unit_class / RP_PLAYER_CLASS(0, 1);
    const uint32_t index = unit_class % RP_PLAYER_CLASS(0, 1);
    if (player >= player_count(land) || index >= land->def.class_count) return nullptr;
    return &land->layers.items[land->layer_numbers[player * land->def.class_count + index]];
}
