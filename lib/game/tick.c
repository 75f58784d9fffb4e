/* Shares a tick's budget among the orders.
 *
 * It goes in rounds. Each order's share is fixed before a round begins, and what is left is shared
 * out again after all have ended, so nothing depends on which thread gets where first. Only tasks
 * touch the orders themselves, so that each can stay in one processor's cache. */
#include "game/game.h"

typedef struct tick {
    rp_game *game;
    bool unlimited, first_round;
    uint64_t spent; /* work */
    size_t pending;
    bool failed;
} tick;

static void serve_order(void *context, size_t number) {
    const tick *const now = context;
    rp_order_slot *const slot = &now->game->slots.items[number];
    if (!slot->waiting) return;
    if (now->first_round) rp_order_begin_tick(slot->order, now->unlimited);
    slot->outcome = rp_order_serve(slot->order, &slot->share);
    slot->has_more = slot->order->has_new_goals;
}

/* Lists the open orders, from the one that is first in line. */
static void form_line(rp_game *game) {
    const size_t count = game->slots.count;
    const size_t first = game->first_in_line < count ? game->first_in_line : 0;
    game->line.count = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t number = first + i < count ? first + i : first + i - count;
        rp_order_slot *const slot = &game->slots.items[number];
        slot->waiting = slot->order != nullptr;
        if (slot->waiting) game->line.items[game->line.count++] = (uint32_t)number;
    }
}

/* No step costs more than a unit, so a share of that much is sure to be of use. Where there is not
 * enough for all, they take turns from tick to tick. */
static void share_out(rp_game *game, uint64_t left) {
    const uint64_t share = RP_MAX(left / game->line.count, RP_WORK_PER_UNIT);
    const uint64_t served = left / share;
    for (size_t i = 0; i < game->line.count; i++)
        game->slots.items[game->line.items[i]].share = i < served ? share : 0;
    if (served < game->line.count) game->first_in_line = game->line.items[served];
}

static void run_round(tick *now, const rp_tick_def *def) {
    const rp_game *const game = now->game;
    if (def->parallel_for && game->line.count > 1)
        def->parallel_for(def->context, serve_order, now, game->slots.count);
    else
        for (size_t i = 0; i < game->line.count; i++) serve_order(now, game->line.items[i]);
    now->first_round = false;
}

/* Keeps in line the orders that must go on. Returns whether any has left it. */
static bool settle_accounts(tick *now) {
    rp_game *const game = now->game;
    const size_t before = game->line.count;
    game->line.count = 0;
    for (size_t i = 0; i < before; i++) {
        rp_order_slot *const slot = &game->slots.items[game->line.items[i]];
        now->spent += slot->share;
        now->failed |= slot->outcome == RP_NO_MEMORY;
        slot->waiting = slot->outcome == RP_PAUSED;
        if (slot->waiting)
            game->line.items[game->line.count++] = game->line.items[i];
        else
            now->pending += slot->has_more;
    }
    return game->line.count < before;
}

rp_status rp_game_tick(rp_game *game, const rp_tick_def *def, rp_tick_stats *stats) {
    if (stats) *stats = (rp_tick_stats){};
    if (!game) return RP_INVALID_ARGUMENT;
    const rp_tick_def how = def ? *def : (rp_tick_def){};
    tick now = {.game = game,
                .unlimited = how.work == 0 || how.work >= RP_NO_LIMIT / RP_WORK_PER_UNIT,
                .first_round = true};
    const uint64_t budget = now.unlimited ? RP_NO_LIMIT : how.work * RP_WORK_PER_UNIT;
    if (!game->has_begun) rp_game_begin(game);
    form_line(game);
    while (game->line.count > 0 && budget - now.spent >= RP_WORK_PER_UNIT) {
        share_out(game, budget - now.spent);
        run_round(&now, &how);
        if (!settle_accounts(&now)) break; /* each has used its share, so only crumbs are left */
    }
    now.pending += game->line.count;
    if (stats) *stats = (rp_tick_stats){rp_units_of(now.spent), now.pending};
    return now.failed ? RP_OUT_OF_MEMORY : now.pending > 0 ? RP_PENDING : RP_OK;
}
