/* Watches the orders' searches after every tick, since a frame may span several. */
#include "live/sim/armies.h"

#include <string.h>

void show_command(armies *war, uint32_t number) {
    if (number != war->shown) memset(war->worked_in, 0, sizeof war->worked_in);
    war->shown = number;
}

/* A crowd's tick gives no figures, so these are summed from its orders. */
static void tally_work(armies *war) {
    rp_tick_stats sum = {};
    for (uint32_t number = 0; number < MOST_COMMANDS; number++) {
        rp_order_info info;
        if (rp_game_read_order(war->field.game, number, &info) != RP_OK) continue;
        command *const plan = &war->commands[number];
        sum.work += (info.work - MIN(plan->work, info.work)) / info.sharers;
        sum.pending_orders += info.pending;
        plan->work = info.work;
    }
    war->field.last_tick = sum;
}

void watch_searches(const world *on) {
    armies *const war = on->state;
    tally_work(war);
    rp_tile_state tile;
    for (size_t i = 0; rp_game_inspect_tile(war->field.game, war->shown, i, &tile); i++) {
        if (!tile.touched || !rect_holds(world_bounds(on), tile.corner)) continue;
        const rp_cell place = {tile.corner.x / RP_TILE_SIDE, tile.corner.y / RP_TILE_SIDE};
        war->worked_in[cell_index(place, TILES_ACROSS)] = on->tick + 1;
    }
}
