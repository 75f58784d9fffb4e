/* Keeping track of whose units are whose, and where they stand. */
#include "game/game.h"

void rp_deactivate_order(rp_game *game, uint32_t order) {
    rp_destination *const destination = game->roster.orders.items[order].destination;
    RP_RING_REMOVE(destination->active_orders, game->roster.orders, order);
    /* A field is none the worse for losing a member, but a planner may have gone with it. */
    rp_router *const router = destination->router;
    if (router && (destination->active_orders.count == 0 || !router->field)) rp_wake(game, router);
}

static void join(rp_roster *roster, uint32_t unit, uint32_t number) {
    rp_order *const order = &roster->orders.items[number];
    if (order->units.count == 0)
        RP_RING_APPEND(order->destination->active_orders, roster->orders, number);
    RP_RING_APPEND(order->units, roster->units, unit);
    roster->units.items[unit].order = number;
    roster->calls.items[number] = true;
}

void rp_sort_roster(rp_roster *roster) {
    for (size_t i = 0; i < roster->orders.count; i++) {
        rp_order *const order = &roster->orders.items[i];
        if (order->destination) order->destination->active_orders = order->units = (rp_ring){};
        order->given_in = 1;
    }
    for (uint32_t unit = 0; unit < roster->units.count; unit++)
        if (roster->units.items[unit].order != RP_NOBODY)
            join(roster, unit, roster->units.items[unit].order);
}

rp_status rp_game_remove_unit(rp_game *game, uint32_t unit) {
    rp_unit *const leaving = rp_unit_numbered(game, unit);
    if (!leaving) return RP_INVALID_ARGUMENT;
    rp_order *const order = &game->roster.orders.items[leaving->order];
    const bool had_planner = leaving->route && leaving->route->planner;
    RP_RING_REMOVE(order->units, game->roster.units, unit);
    if (order->units.count == 0) rp_deactivate_order(game, leaving->order);
    game->roster.calls.items[leaving->order] |= had_planner;
    rp_forget_unit(leaving, &game->memory);
    leaving->order = RP_NOBODY;
    if (game->hooks) game->hooks->unit_changed(game->crowd, unit);
    return RP_OK;
}

static rp_status enlist(rp_game *game, uint32_t unit, uint32_t order, rp_cell cell) {
    rp_roster *const roster = &game->roster;
    if (unit >= RP_GAME_MAX_UNITS) return RP_TOO_LARGE;
    if (!RP_ARRAY_RESERVE(&game->memory, roster->units, (size_t)unit + 1)) return RP_OUT_OF_MEMORY;
    while (roster->units.count <= unit)
        roster->units.items[roster->units.count++] = (rp_unit){.order = RP_NOBODY};
    (void)rp_game_remove_unit(game, unit); /* it need not have had an order */
    roster->units.items[unit].cell = cell;
    join(roster, unit, order);
    if (game->hooks) game->hooks->unit_changed(game->crowd, unit);
    return RP_OK;
}

bool rp_follow_route(const rp_game *game, rp_unit *unit) {
    rp_route *const route = unit->route;
    if (!route->proven || unit->answer.freshness != RP_CURRENT || game->land.news.count > 0)
        return false;
    rp_route_place place;
    if (!rp_route_find(route, unit->cell, &place) || place.cost < route->review_cost) return false;
    route->place = place;
    unit->answer.cost = place.cost;
    unit->answer.direction = (uint8_t)rp_route_direction(route, place);
    return true;
}

rp_status rp_game_set_unit(rp_game *game, uint32_t unit, uint32_t order, rp_cell cell) {
    rp_unit *const moving = rp_unit_numbered(game, unit);
    const bool keeps_order = moving && moving->order == order;
    if (!keeps_order && !rp_order_numbered(game, order)) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(game->land.bounds, cell)) return RP_START_OUTSIDE;
    if (!keeps_order) return enlist(game, unit, order, cell);
    if (rp_same_cell(moving->cell, cell)) return RP_OK;
    moving->cell = cell;
    if (moving->route && rp_follow_route(game, moving)) return RP_OK;
    moving->answer.freshness = RP_UNANSWERED;
    /* Threads then share the byte's cache line only once for each order. */
    if (!game->roster.calls.items[order]) game->roster.calls.items[order] = true;
    return RP_OK;
}
