/* Making, editing and resetting games. */
#include "game/game.h"

constexpr uint64_t USUAL_MEMORY_LIMIT = UINT64_C(256) << 20;

rp_game_def rp_game_defaults() {
    return (rp_game_def){.moves = RP_MOVES_8, .kernel = RP_KERNEL_AUTO, .algorithm = RP_AUTO};
}

rp_status rp_game_create(const rp_game_def *def, rp_game **game) {
    if (!game) return RP_INVALID_ARGUMENT;
    *game = nullptr;
    if (!def) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_game *const made = rp_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    made->memory = memory;
    made->roster.destinations.memory = &made->memory;
    for (size_t i = 0; i < RP_MOST_TASKS; i++)
        rp_workspace_init(&made->workspaces[i], memory.allocator);

    rp_game_def settled = *def;
    if (def->memory_limit == 0) settled.memory_limit = USUAL_MEMORY_LIMIT;
    rp_status status = rp_land_init(&made->land, &made->memory, &settled);
    if (status == RP_OK) status = rp_game_index_init(&made->index, &made->land);
    if (status == RP_OK)
        *game = made;
    else
        rp_game_destroy(made);
    return status;
}

static void forget_searches(rp_game *game) {
    rp_destroy_routers(game);
    for (size_t i = 0; i < game->roster.units.count; i++)
        rp_forget_unit(&game->roster.units.items[i], &game->memory);
}

void rp_game_reset(rp_game *game) {
    if (!game) return;
    forget_searches(game);
    game->ticks = game->clock = game->debt = 0;
    if (game->hooks) game->hooks->reset(game->crowd);
    (void)rp_game_index_begin(&game->index); /* or else the next tick tries again */
}

void rp_game_destroy(rp_game *game) {
    if (!game) return;
    forget_searches(game);
    rp_memory memory = game->memory;
    rp_roster *const roster = &game->roster;
    for (size_t i = 0; i < roster->orders.count; i++)
        if (roster->orders.items[i].destination)
            rp_destination_release(&roster->destinations, roster->orders.items[i].destination);
    rp_destinations_destroy(&roster->destinations);
    RP_ARRAY_RELEASE(&memory, roster->units);
    RP_ARRAY_RELEASE(&memory, roster->orders);
    RP_ARRAY_RELEASE(&memory, roster->calls);
    RP_ARRAY_RELEASE(&memory, game->routers);
    RP_ARRAY_RELEASE(&memory, game->zones);
    RP_ARRAY_RELEASE(&memory, game->due);
    RP_ARRAY_RELEASE(&memory, game->batch);
    RP_ARRAY_RELEASE(&memory, game->holders);
    RP_ARRAY_RELEASE(&memory, game->line);
    RP_ARRAY_RELEASE(&memory, game->evictions);
    for (size_t i = 0; i < RP_MOST_TASKS; i++) rp_workspace_destroy(&game->workspaces[i]);
    rp_game_index_destroy(&game->index);
    rp_land_destroy(&game->land);
    rp_release(&memory, game, 1, sizeof *game);
}

rp_status rp_game_write_terrain(rp_game *game, rp_rect rect, const uint8_t *kinds, size_t stride) {
    return game ? rp_land_write(&game->land, rect, kinds, stride) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_place_building(rp_game *game, rp_rect rect) {
    return game ? rp_land_build(&game->land, rect) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_remove_building(rp_game *game, rp_rect rect) {
    return game ? rp_land_raze(&game->land, rect) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_set_gate(rp_game *game, rp_rect rect, uint32_t open_to) {
    return game ? rp_land_set_gate(&game->land, rect, open_to) : RP_INVALID_ARGUMENT;
}

rp_status rp_game_remove_gate(rp_game *game, rp_rect rect) {
    return game ? rp_land_remove_gate(&game->land, rect) : RP_INVALID_ARGUMENT;
}

const rp_grid *rp_game_grid(const rp_game *game, uint32_t unit_class) {
    const rp_layer *const layer = game ? rp_layer_named(&game->land, unit_class) : nullptr;
    return layer ? layer->derived.grid : nullptr;
}
