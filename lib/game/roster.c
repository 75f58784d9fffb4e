/* Opening and closing orders, and keeping track of whose units are whose. */
#include "game/game.h"

static rp_order *order_numbered(const rp_game *game, uint32_t number) {
    return game && number < game->slots.count ? game->slots.items[number].order : nullptr;
}

rp_status rp_game_check_goals(const rp_game *game, uint32_t unit_class, rp_goals goals) {
    return rp_game_grid(game, unit_class) ? rp_goals_check(goals, game->land.bounds)
                                          : RP_INVALID_ARGUMENT;
}

/* The pool. An order that used few of its tiles is freed, or else in time every order would hold
 * as many as the largest ever did. */
static void retire(rp_game *game, rp_order *order) {
    enum { FEW_TILES = 64 }; /* may lie unused in each spare; fewer means more allocation */
    const rp_pages *const tiles = &order->field.tiles;
    order->members.count = order->given.count = 0;
    if (game->spare_count < RP_MOST_SPARE_ORDERS &&
        tiles->pool.count <= 2 * (size_t)tiles->count + FEW_TILES)
        game->spares[game->spare_count++] = order;
    else
        rp_order_destroy(order, &game->memory);
}

static rp_status make_room_for_order(rp_game *game, uint32_t number) {
    const size_t count = (size_t)number + 1;
    if (!RP_ARRAY_RESERVE(&game->memory, game->slots, count) ||
        !RP_ARRAY_RESERVE(&game->memory, game->line, count))
        return RP_OUT_OF_MEMORY;
    while (game->slots.count < count)
        game->slots.items[game->slots.count++] = (rp_order_slot){.order = nullptr};
    return RP_OK;
}

static rp_status give_goals(rp_order *order, const rp_layer *layer, const rp_goals *goals) {
    if (!RP_ARRAY_RESERVE(&order->memory, order->given, goals->count) ||
        !RP_ARRAY_RESERVE(&order->memory, order->goals, goals->count))
        return RP_OUT_OF_MEMORY;
    const bool is_new = order->given.count == 0 || order->layer != layer;
    order->has_new_goals |= order->given.count != goals->count;
    for (size_t i = 0; i < goals->count; i++) {
        const rp_goal goal = rp_layer_widen(layer, goals->items[i]);
        order->has_new_goals = order->has_new_goals || !rp_same_goal(goal, order->given.items[i]);
        order->given.items[i] = goal;
    }
    order->given.count = goals->count;
    order->layer = layer;
    if (is_new) rp_order_forget(order);
    return RP_OK;
}

rp_status rp_game_set_order(rp_game *game, uint32_t order, uint32_t unit_class,
                            const rp_goal *goals, size_t count) {
    const rp_goals given = {goals, count};
    RP_TRY(rp_game_check_goals(game, unit_class, given));
    if (order >= RP_GAME_MAX_ORDERS) return RP_TOO_LARGE;
    const rp_layer *const layer = &game->land.layers[unit_class];
    rp_order *const open = order_numbered(game, order);
    if (open) return give_goals(open, layer, &given);

    RP_TRY(make_room_for_order(game, order));
    rp_order *const made = game->spare_count > 0 ? game->spares[--game->spare_count]
                                                 : rp_order_create(layer, &game->memory);
    if (!made) return RP_OUT_OF_MEMORY;
    const rp_status status = give_goals(made, layer, &given);
    if (status == RP_OK)
        game->slots.items[order].order = made;
    else
        retire(game, made);
    return status;
}

rp_status rp_game_close_order(rp_game *game, uint32_t order) {
    rp_order *const open = order_numbered(game, order);
    if (!open) return RP_INVALID_ARGUMENT;
    for (size_t i = 0; i < open->members.count; i++)
        game->units.items[open->members.items[i].unit].order = RP_NO_ORDER;
    game->slots.items[order].order = nullptr;
    retire(game, open);
    return RP_OK;
}

rp_status rp_game_remove_unit(rp_game *game, uint32_t unit) {
    rp_order *order;
    rp_member *const member = rp_game_member(game, unit, &order);
    if (!member) return RP_INVALID_ARGUMENT;
    *member = order->members.items[--order->members.count];
    game->units.items[member->unit].member = game->units.items[unit].member;
    game->units.items[unit].order = RP_NO_ORDER;
    order->has_moved = true;
    return RP_OK;
}

static rp_status enlist(rp_game *game, uint32_t unit, uint32_t number, rp_cell cell) {
    rp_order *const order = game->slots.items[number].order;
    if (unit >= RP_GAME_MAX_UNITS) return RP_TOO_LARGE;
    if (!RP_ARRAY_RESERVE(&game->memory, game->units, (size_t)unit + 1) ||
        !RP_ARRAY_RESERVE(&order->memory, order->members, order->members.count + 1))
        return RP_OUT_OF_MEMORY;
    while (game->units.count <= unit)
        game->units.items[game->units.count++] = (rp_unit_reference){RP_NO_ORDER, 0};
    (void)rp_game_remove_unit(game, unit); /* it need not have had an order */
    game->units.items[unit] = (rp_unit_reference){number, (uint32_t)order->members.count};
    order->members.items[order->members.count++] = (rp_member){.unit = unit, .cell = cell};
    order->has_moved = true;
    return RP_OK;
}

rp_status rp_game_set_unit(rp_game *game, uint32_t unit, uint32_t order, rp_cell cell) {
    rp_order *const open = order_numbered(game, order);
    if (!open) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(game->land.bounds, cell)) return RP_START_OUTSIDE;
    if (unit >= game->units.count || game->units.items[unit].order != order)
        return enlist(game, unit, order, cell);
    rp_member *const member = &open->members.items[game->units.items[unit].member];
    if (rp_same_cell(member->cell, cell)) return RP_OK;
    member->cell = cell;
    member->answered = false;
    open->has_moved = true;
    return RP_OK;
}
