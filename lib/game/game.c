/* Making, editing, resetting and hashing games. */
#include "game/game.h"

#include "game/hash.h"

rp_game_def rp_game_defaults() {
    return (rp_game_def){.moves = RP_MOVES_8, .kernel = RP_KERNEL_AUTO};
}

rp_status rp_game_create(const rp_game_def *def, rp_game **game) {
    if (!game) return RP_INVALID_ARGUMENT;
    *game = nullptr;
    if (!def) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_game *const made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_game){.memory = memory};
    const rp_status status = rp_land_init(&made->land, &made->memory, def);
    if (status == RP_OK)
        *game = made;
    else
        rp_game_destroy(made);
    return status;
}

void rp_game_destroy(rp_game *game) {
    if (!game) return;
    rp_memory memory = game->memory;
    for (size_t i = 0; i < game->slots.count; i++)
        if (game->slots.items[i].order) rp_order_destroy(game->slots.items[i].order, &memory);
    for (size_t i = 0; i < game->spare_count; i++) rp_order_destroy(game->spares[i], &memory);
    RP_ARRAY_RELEASE(&memory, game->slots);
    RP_ARRAY_RELEASE(&memory, game->units);
    RP_ARRAY_RELEASE(&memory, game->line);
    rp_land_destroy(&game->land);
    rp_release(&memory, game, 1, sizeof *game);
}

rp_status rp_game_write_terrain(rp_game *game, rp_rect rect, const uint8_t *kinds, size_t stride) {
    return game ? rp_land_write(&game->land, rect, kinds, stride) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_place_building(rp_game *game, rp_rect rect) {
    return game ? rp_land_build(&game->land, rect, 1) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_remove_building(rp_game *game, rp_rect rect) {
    return game ? rp_land_build(&game->land, rect, -1) : RP_INVALID_ARGUMENT;
}

const rp_grid *rp_game_grid(const rp_game *game, uint32_t unit_class) {
    if (!game || unit_class >= game->land.layer_count) return nullptr;
    return game->land.layers[unit_class].derived.grid;
}

/* Members are listed as they joined, which decides ties. Each order's `turn` counts those that have
 * been put in order of number. */
static void sort_members(rp_game *game) {
    for (uint32_t unit = 0; unit < game->units.count; unit++) {
        rp_order *order;
        rp_member *const member = rp_game_member(game, unit, &order);
        if (!member) continue;
        rp_member *const place = &order->members.items[order->turn];
        const rp_member displaced = *place;
        *place = *member;
        *member = displaced;
        game->units.items[displaced.unit].member = game->units.items[unit].member;
        game->units.items[unit].member = (uint32_t)order->turn++;
    }
}

void rp_game_begin(rp_game *game) {
    for (size_t i = 0; i < game->land.layer_count; i++)
        rp_components_forget(&game->land.layers[i].components);
    sort_members(game);
    game->has_begun = true;
}

void rp_game_reset(rp_game *game) {
    if (!game) return;
    for (size_t i = 0; i < game->slots.count; i++)
        if (game->slots.items[i].order) rp_order_forget(game->slots.items[i].order);
    game->first_in_line = 0;
    game->has_begun = false;
}

static uint64_t hash_member(const rp_member *member) {
    const rp_answer *const answer = &member->answer;
    const uint64_t place = rp_hash(member->unit, rp_cell_key(member->cell));
    if (!member->answered) return place;
    return rp_hash(rp_hash(place, rp_cell_key(answer->next)),
                   (uint64_t)answer->status << 32 | answer->cost);
}

static uint64_t hash_order(const rp_order *order) {
    uint64_t hash = rp_hash((uint64_t)(order->layer - order->layer->land->layers), order->work);
    for (size_t i = 0; i < order->given.count; i++) {
        const rp_goal goal = order->given.items[i];
        hash = rp_hash(hash, rp_cell_key((rp_cell){goal.area.x, goal.area.y}));
        hash = rp_hash(hash, rp_cell_key((rp_cell){goal.area.width, goal.area.height}));
        hash = rp_hash(hash, (uint32_t)goal.range);
    }
    for (size_t i = 0; i < order->members.count; i++) hash += hash_member(&order->members.items[i]);
    return hash;
}

uint64_t rp_game_hash(const rp_game *game) {
    if (!game) return 0;
    uint64_t hash = rp_hash(game->land.hash, game->first_in_line);
    for (size_t i = 0; i < game->slots.count; i++)
        if (game->slots.items[i].order)
            hash = rp_hash(rp_hash(hash, i), hash_order(game->slots.items[i].order));
    return hash;
}
