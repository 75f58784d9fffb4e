#include "field/expand.h"

#include "base/bits.h"

rp_tile *rp_touch_tile(rp_field *field, rp_cell corner) {
    rp_tile *tile = rp_pages_find(&field->tiles, rp_cell_key(corner));
    if (tile) return tile;
    const uint32_t index = rp_pages_add(&field->tiles, rp_cell_key(corner));
    if (index == RP_NO_PAGE) {
        field->failed = true;
        return nullptr;
    }
    tile = rp_page_at(&field->tiles, index);
    rp_tile_init(tile, corner, index);
    return tile;
}

void rp_fit_heuristic(rp_field *field, uint32_t weight) {
    const rp_grid *const grid = field->grid;
    field->reach = RP_MAX(grid->bounds.width, grid->bounds.height) + 2 * RP_TILE_SIDE;
    const rp_metric unit = rp_metric_of(grid->moves, 1);
    const uint32_t costliest = (unit.along + unit.across) * (uint32_t)(field->reach + RP_TILE_SIDE);
    field->heuristic = rp_metric_of(grid->moves, RP_MIN(weight, RP_FAR / costliest));
}

static inline int32_t clamp(int32_t value, int32_t reach) {
    return RP_MIN(RP_MAX(value, -reach), reach);
}

rp_focus rp_focus_on(const rp_field *field, const rp_tile *tile) {
    const rp_cell start = {clamp(field->focus.x - tile->corner.x, field->reach),
                           clamp(field->focus.y - tile->corner.y, field->reach)};
    return (rp_focus){start, field->heuristic};
}

/* Among equal keys the tile nearest the focus goes first, which crosses open ground in a line. */
static rp_heap_entry entry_of(const rp_field *field, const rp_tile *tile) {
    const int32_t half = RP_TILE_SIDE / 2;
    const uint32_t nearness = (uint32_t)rp_gap(tile->corner.x + half, field->focus.x) +
                              (uint32_t)rp_gap(tile->corner.y + half, field->focus.y);
    return (rp_heap_entry){tile->key, nearness, tile->index};
}

void rp_queue_tile(rp_field *field, rp_tile *tile, uint32_t key) {
    if (key == RP_NO_KEY || key + field->km >= tile->key) return;
    tile->key = key + field->km;
    if (!rp_heap_push(&field->queue, field->tiles.memory, entry_of(field, tile)))
        field->failed = true;
}

rp_outcome rp_top_tile(rp_field *field, rp_meter *meter, rp_tile **tile) {
    for (; field->queue.count > 0; rp_heap_pop(&field->queue)) {
        *tile = rp_page_at(&field->tiles, field->queue.items[0].item);
        if ((*tile)->key == field->queue.items[0].key) return RP_DONE;
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
    }
    *tile = nullptr;
    return RP_DONE;
}

void rp_rebase_queue(rp_field *field) {
    field->queue.count = 0;
    for (uint32_t i = 0; i < field->tiles.count; i++) {
        rp_tile *const tile = rp_page_at(&field->tiles, i);
        if (tile->key == RP_INFINITE) continue;
        tile->key = RP_MAX(tile->key - field->km, 0);
        rp_heap_sift_up(&field->queue, field->queue.count++, entry_of(field, tile));
    }
    field->km = 0;
}

uint32_t rp_calculate_key(const rp_field *field, const rp_tile *tile) {
    const rp_focus focus = rp_focus_on(field, tile);
    const uint32_t key = field->kernel->border_key(tile, &focus);
    if (!field->guide) return key;
    uint32_t guided = RP_NO_KEY;
    for (unsigned left = field->kernel->waiting_sides(tile); left != 0; left &= left - 1) {
        const uint32_t one = field->guide->key(field->guide, tile, (unsigned)rp_lowest_bit(left));
        guided = RP_MIN(guided, one);
    }
    return RP_MAX(key, guided);
}

void rp_join_wave(rp_field *field, rp_tile *tile) {
    if (tile->in_wave) return;
    tile->in_wave = true;
    tile->next_in_wave = nullptr;
    *(field->wave_first ? &field->wave_last->next_in_wave : &field->wave_first) = tile;
    field->wave_last = tile;
}

static void link_tiles(rp_tile *tile, unsigned direction, rp_tile *neighbour) {
    tile->neighbours[direction] = neighbour;
    tile->linked |= (uint8_t)(1U << direction);
    neighbour->neighbours[rp_opposite(direction)] = tile;
    neighbour->linked |= (uint8_t)(1U << rp_opposite(direction));
}

static rp_cell corner_beside(const rp_tile *tile, unsigned direction) {
    return (rp_cell){tile->corner.x + RP_DX[direction] * RP_TILE_SIDE,
                     tile->corner.y + RP_DY[direction] * RP_TILE_SIDE};
}

void rp_admit_tile(rp_field *field, rp_cell corner) {
    if (!rp_rect_holds(field->grid->frame, corner)) return;
    rp_tile *const tile = rp_touch_tile(field, corner);
    if (!tile) return;
    rp_prefetch_window(rp_weight_at(field->grid, corner), field->grid->stride);
    for (unsigned direction = 0; direction < RP_DIRECTIONS; direction++) {
        rp_tile *const neighbour = rp_field_tile(field, corner_beside(tile, direction));
        if (neighbour) link_tiles(tile, direction, neighbour);
    }
}

/* Neighbours are linked, and made if need be, once one has something to offer the other. */
static void link_neighbours(rp_field *field, rp_tile *tile, unsigned directions) {
    for (directions &= ~(unsigned)tile->linked; directions != 0; directions &= directions - 1) {
        const unsigned direction = (unsigned)rp_lowest_bit(directions);
        rp_tile *const neighbour = rp_touch_tile(field, corner_beside(tile, direction));
        if (!neighbour) return;

        link_tiles(tile, direction, neighbour);
    }
}

/* The paper's UpdateVertex, for every cell that has a neighbour in this tile. */
static void update_neighbours(rp_field *field, rp_tile *tile, const rp_offers *offers,
                              bool raised) {
    field->deep |= offers->deep;
    tile->touched_in = field->call;
    rp_flag_marks(field, tile);
    if (!field->confined) link_neighbours(field, tile, offers->made);

    const rp_focus focus = rp_focus_on(field, tile);
    rp_neighbour_keys found;
    if (raised) {
        field->kernel->find_losses(tile, offers, &focus, &found);
        for (; found.directions != 0; found.directions &= found.directions - 1) {
            const int32_t direction = rp_lowest_bit(found.directions);
            /* What no path from the start could cross keeps its g, which is still a lower bound. */
            if (found.keys[direction] <= field->wave_limit)
                rp_join_wave(field, tile->neighbours[direction]);
        }
    }
    field->kernel->hand_over(tile, offers, &focus, &found);
    for (unsigned directions = found.directions; directions != 0; directions &= directions - 1) {
        const unsigned direction = (unsigned)rp_lowest_bit(directions);
        rp_tile *const neighbour = tile->neighbours[direction];
        uint32_t key = found.keys[direction];
        if (field->guide && key + field->km < neighbour->key) {
            const uint32_t guided =
                field->guide->key(field->guide, neighbour, rp_opposite(direction));
            key = RP_MAX(key, guided);
        }
        rp_queue_tile(field, neighbour, key);
    }
}

void rp_lower_tile(rp_field *field, rp_tile *tile) {
    RP_ASSERT(!field->wave_first); /* or it might take offers that are about to be withdrawn */
    if (!tile->opened) rp_tile_believe(tile, field->grid);
    rp_offers offers;
    field->kernel->lower(tile, field->sides_needed, &offers);
    tile->opened = true;
    tile->unsettled = false;
    update_neighbours(field, tile, &offers, false);
}

static void wipe_tile(rp_tile *tile, rp_offers *offers) {
    for (int i = 0; i < RP_TILE_CELLS; i++) tile->g[i] = RP_FAR;
    for (int side = 0; side < RP_SIDES; side++) {
        offers->corners[side] = RP_FAR;
        for (int i = 0; i < RP_TILE_SIDE; i++)
            tile->border[side][i] = offers->sides[side][i] = RP_FAR;
    }
    offers->made = 0;
    offers->deep = tile->unsettled = false;
}

void rp_advance_wave(rp_field *field, bool supported) {
    rp_tile *const tile = field->wave_first;
    RP_ASSERT(tile->opened); /* only what has a g can lose its support */
    field->wave_first = tile->next_in_wave;
    tile->in_wave = tile->needs_raise = false;
    rp_break_marks(field, tile); /* its own might hold at a higher g, but not those that lead in */
    if (tile->weights_stale) rp_tile_believe(tile, field->grid);

    rp_offers offers;
    uint32_t key;
    if (supported) {
        const rp_focus focus = rp_focus_on(field, tile);
        key = field->kernel->raise(tile, field->sides_needed, &focus, &offers);
    } else {
        wipe_tile(tile, &offers);
        key = rp_calculate_key(field, tile);
    }
    tile->key = RP_INFINITE;
    rp_queue_tile(field, tile, key);
    update_neighbours(field, tile, &offers, true);
}
