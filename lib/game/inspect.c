/* Reading an order's field, for drawing. */
#include "game/game.h"

bool rp_game_inspect_tile(const rp_game *game, uint32_t order, size_t index, rp_tile_state *state) {
    const rp_order *const open = rp_order_numbered(game, order);
    const rp_router *const router = open ? open->destination->router : nullptr;
    const rp_field *const field = router ? router->field : nullptr;
    if (!field || !state || index >= field->tiles.count) return false;
    rp_field_read_tile(field, rp_page_at(&field->tiles, (uint32_t)index), (uint32_t)game->ticks,
                       state);
    return true;
}
