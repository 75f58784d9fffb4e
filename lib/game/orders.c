/* Opening, changing and closing orders. */
#include "game/game.h"

rp_status rp_game_check_goals(const rp_game *game, uint32_t unit_class, rp_goals goals) {
    return rp_game_grid(game, unit_class) ? rp_goals_check(goals, game->land.bounds)
                                          : RP_INVALID_ARGUMENT;
}

static rp_status check_options(const rp_order_options *options, rp_goals goals) {
    if (options->least_range < 0 || options->most_detour < 0 || options->steering_range < 0)
        return RP_INVALID_ARGUMENT;
    if (options->most_detour > RP_GRID_MAX_SIDE || options->steering_range > RP_GAME_MAX_STEERING)
        return RP_TOO_LARGE;
    for (const rp_goal *goal = goals.items; goal < goals.items + goals.count; goal++) {
        const int32_t side = RP_MAX(goal->area.width, goal->area.height);
        if (options->least_range > goal->range) return RP_INVALID_ARGUMENT;
        if (options->needs_sight && RP_MAX(side, goal->range) > RP_GAME_MAX_SIGHT)
            return RP_TOO_LARGE;
    }
    return RP_OK;
}

/* Its router is left for the next tick to destroy, since it may be on the lists of that. */
static void leave_destination(rp_game *game, rp_destination *destination) {
    if (destination->orders == 1 && destination->router) {
        rp_wake(game, destination->router);
        destination->router->destination = nullptr;
        destination->router = nullptr;
    }
    rp_destination_release(&game->roster.destinations, destination);
}

/* The search follows the last order to leave, so that it outlives a target's move. */
static void hand_over_router(rp_destination *from, rp_destination *to, bool leapt) {
    if (!from->router || from->active_orders.count > 0 || to->router ||
        !rp_same_terms(&from->terms, &to->terms))
        return;
    to->router = from->router;
    to->router->destination = to;
    to->router->has_new_goals = true;
    to->router->searching &= !leapt;
    from->router = nullptr;
}

static void move_units(rp_game *game, uint32_t number, rp_destination *to) {
    rp_roster *const roster = &game->roster;
    rp_order *const order = &roster->orders.items[number];
    rp_destination *const from = order->destination;
    const bool same_layer = from->terms.layer == to->terms.layer;
    const bool leapt =
        !same_layer ||
        rp_goals_have_leapt(from->box, to->box, roster->units.items[order->units.first].cell);
    RP_FOR_UNITS_OF(at, roster, number) {
        if (at.unit->route) rp_retarget_route(at.unit->route, leapt);
        if (!same_layer || !rp_is_stranded(at.unit)) at.unit->answer.freshness = RP_UNANSWERED;
    }
    if (leapt) order->given_in = game->ticks + 1;
    rp_deactivate_order(game, number);
    RP_RING_APPEND(to->active_orders, roster->orders, number);
    hand_over_router(from, to, leapt);
    if (game->hooks) game->hooks->order_changed(game->crowd, number, leapt);
    roster->calls.items[number] = true;
}

static rp_status direct(rp_game *game, uint32_t number, uint32_t unit_class, rp_goals goals,
                        rp_order_options options) {
    RP_TRY(check_options(&options, goals));
    /* A limit on the detour depends on where the order's own units stand. */
    const rp_terms terms = {rp_layer_named(&game->land, unit_class), options,
                            options.most_detour > 0 ? number : RP_NOBODY};
    rp_destination *const destination =
        rp_destination_take(&game->roster.destinations, &terms, goals);
    if (!destination) return RP_OUT_OF_MEMORY;
    rp_order *const order = &game->roster.orders.items[number];
    rp_destination *const old = order->destination;
    if (destination != old && order->units.count > 0)
        move_units(game, number, destination);
    else if (destination != old)
        order->given_in = game->ticks + 1;
    order->destination = destination;
    order->unit_class = (uint16_t)unit_class;
    order->priority = options.priority;
    if (old) leave_destination(game, old);
    return RP_OK;
}

static rp_status make_room_for_order(rp_game *game, uint32_t number) {
    rp_roster *const roster = &game->roster;
    const size_t count = (size_t)number + 1;
    if (!RP_ARRAY_RESERVE(&game->memory, roster->orders, count) ||
        !RP_ARRAY_RESERVE(&game->memory, roster->calls, count))
        return RP_OUT_OF_MEMORY;
    while (roster->orders.count < count) {
        roster->orders.items[roster->orders.count++] = (rp_order){};
        roster->calls.items[roster->calls.count++] = false;
    }
    return RP_OK;
}

rp_order_options rp_options_given(const rp_order *order) {
    rp_order_options options = order->destination->terms.options;
    options.priority = order->priority;
    return options;
}

rp_status rp_game_set_order(rp_game *game, uint32_t order, uint32_t unit_class,
                            const rp_goal *goals, size_t count) {
    const rp_goals given = {goals, count};
    RP_TRY(rp_game_check_goals(game, unit_class, given));
    if (order >= RP_GAME_MAX_ORDERS) return RP_TOO_LARGE;
    RP_TRY(make_room_for_order(game, order));
    const rp_order *const open = rp_order_numbered(game, order);
    return direct(game, order, unit_class, given,
                  open ? rp_options_given(open) : (rp_order_options){});
}

rp_status rp_game_set_options(rp_game *game, uint32_t order, const rp_order_options *options) {
    const rp_order *const open = rp_order_numbered(game, order);
    if (!open || !options) return RP_INVALID_ARGUMENT;
    return direct(game, order, open->unit_class, rp_goals_given(open->destination), *options);
}

rp_status rp_game_close_order(rp_game *game, uint32_t order) {
    rp_order *const open = rp_order_numbered(game, order);
    if (!open) return RP_INVALID_ARGUMENT;
    while (open->units.count > 0) (void)rp_game_remove_unit(game, open->units.first);
    leave_destination(game, open->destination);
    *open = (rp_order){};
    return RP_OK;
}
