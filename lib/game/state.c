/* Reading a game back, and its digest. */
#include "game/game.h"

rp_status rp_game_read(const rp_game *game, rp_game_info *info) {
    if (!game || !info) return RP_INVALID_ARGUMENT;
    *info = (rp_game_info){game->land.def, (uint32_t)game->roster.orders.count,
                           (uint32_t)game->roster.units.count, game->held};
    return RP_OK;
}

rp_status rp_game_read_order(const rp_game *game, uint32_t order, rp_order_info *info) {
    const rp_order *const open = rp_order_numbered(game, order);
    if (!open || !info) return RP_INVALID_ARGUMENT;
    const rp_destination *const destination = open->destination;
    const rp_router *const router = destination->router;
    *info = (rp_order_info){.unit_class = open->unit_class,
                            .goals = destination->goals,
                            .goal_count = destination->goal_count,
                            .options = rp_options_given(open),
                            .units = open->units.count,
                            .sharers = destination->orders,
                            .work = router ? rp_units_of(router->work) : 0,
                            .memory = router ? router->job.charged : 0,
                            .pending = open->units.count > 0 && (!router || router->has_new_goals ||
                                                                 router->stage != RP_SETTLED)};
    return RP_OK;
}

rp_status rp_game_read_unit(const rp_game *game, uint32_t unit, rp_unit_info *info) {
    const rp_unit *const found = rp_unit_numbered(game, unit);
    if (!found || !info) return RP_INVALID_ARGUMENT;
    *info = (rp_unit_info){found->order, found->cell};
    return RP_OK;
}

size_t rp_game_read_buildings(const rp_game *game, rp_building *buildings, size_t room) {
    if (!game) return 0;
    const rp_buildings *const list = &game->land.buildings;
    for (size_t i = 0, listed = 0; buildings && listed < room && i < list->slots.count; i++)
        if (!rp_rect_is_empty(list->slots.items[i].building.rect))
            buildings[listed++] = list->slots.items[i].building;
    return list->count;
}

static uint64_t hash_unit(uint64_t hash, const rp_unit *unit) {
    const rp_answer answer = unit->answer;
    hash = rp_hash(rp_hash(hash, unit->order), rp_cell_key(unit->cell));
    if (answer.freshness != RP_CURRENT) return hash;
    return rp_hash(hash,
                   (uint64_t)answer.cost << 16 | (uint64_t)answer.status << 8 | answer.direction);
}

static uint64_t hash_order(uint64_t hash, const rp_order *order) {
    const rp_destination *const destination = order->destination;
    const rp_order_options options = rp_options_given(order);
    hash = rp_hash(hash, rp_hash_goals(rp_goals_given(destination)));
    hash = rp_hash_pair(hash, order->unit_class, options.priority);
    hash = rp_hash_pair(hash, options.needs_sight, options.least_range);
    return rp_hash_pair(hash, options.most_detour, options.steering_range);
}

uint64_t rp_game_hash(const rp_game *game) {
    if (!game) return 0;
    uint64_t hash = rp_hash(rp_hash(game->land.hash, game->land.buildings.hash), game->clock);
    hash = rp_hash(rp_hash(hash, game->debt), game->held);
    for (uint32_t i = 0; i < game->roster.orders.count; i++)
        if (rp_order_numbered(game, i))
            hash = hash_order(rp_hash(hash, i), &game->roster.orders.items[i]);
    for (uint32_t i = 0; i < game->roster.units.count; i++)
        if (rp_unit_numbered(game, i)) hash += hash_unit(i, &game->roster.units.items[i]);
    return game->hooks ? rp_hash(hash, game->hooks->hash(game->crowd)) : hash;
}
