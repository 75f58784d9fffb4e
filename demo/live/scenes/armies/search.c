/* Watches the shown order's search after every tick, since a frame may span several. */
#include "live/scenes/armies/armies.h"

#include <string.h>

void show_command(armies *war, uint32_t number) {
    if (number != war->shown) memset(war->worked_in, 0, sizeof war->worked_in);
    war->shown = number;
}

void watch_search(const world *on) {
    armies *const war = on->state;
    rp_tile_state tile;
    for (size_t i = 0; rp_game_inspect_tile(war->field.game, war->shown, i, &tile); i++) {
        if (!tile.touched || !rect_holds(world_bounds(on), tile.corner)) continue;
        const rp_cell place = {tile.corner.x / RP_TILE_SIDE, tile.corner.y / RP_TILE_SIDE};
        war->worked_in[cell_index(place, TILES_ACROSS)] = on->tick + 1;
    }
}
