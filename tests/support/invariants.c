#include "support/invariants.h"

#include "planner/planner.h"
#include "support/oracle.h"
#include "support/testing.h"

static void assert_heap_is_ordered(const rp_heap *heap) {
    for (size_t i = 1; i < heap->count; i++)
        assert_false(rp_heap_precedes(&heap->items[i], &heap->items[(i - 1) / RP_HEAP_ARITY]));
}

static bool has_entry(const rp_heap *heap, uint32_t item, int64_t most) {
    for (size_t i = 0; i < heap->count; i++)
        if (heap->items[i].item == item && heap->items[i].key <= most) return true;
    return false;
}

static bool comes_up_by(const rp_field *field, const rp_tile *tile, int64_t key) {
    return tile && (tile->in_wave || tile->key - field->km <= key);
}

/* D* Lite's invariant: whatever could be lowered waits in the queue, under a key no greater than
 * its own. A step that has grown lighter may wait with the tile that prices it. */
static void assert_offers_are_queued(const rp_field *field, const rp_tile *tile, uint32_t place) {
    const rp_cell cell = rp_cell_in_tile(tile->corner, place);
    const int64_t g = rp_tile_g(tile, place);
    for (unsigned direction = 0; g != RP_INFINITE && direction < RP_DIRECTIONS; direction++) {
        const rp_cell next = rp_neighbour(cell, direction);
        const int64_t step = oracle_step(field->grid, field->grid->moves, cell, next);
        if (step == ORACLE_NONE || g + step >= RP_MIN(rp_field_g(field, next), RP_FAR)) continue;
        /* A guide's keys are checked by the answers alone. */
        const int64_t key = field->guide
                                ? RP_INFINITE - field->km - 1
                                : g + step + rp_distance(field->heuristic, next, field->focus);
        assert_true(comes_up_by(field, tile, key) ||
                    comes_up_by(field, rp_field_tile(field, next), key));
    }
}

static void assert_mark_holds(const rp_field *field, rp_cell cell) {
    const unsigned direction = rp_field_next_step(field, cell).direction;
    if (direction == RP_NO_STEP || field->stale_tiles) return;
    if (direction == RP_ARRIVED) {
        assert_true(rp_goals_hold(rp_goals_in(&field->goals), cell));
        return;
    }
    const rp_cell next = rp_neighbour(cell, direction);
    assert_int_not_equal(rp_field_next_step(field, next).direction, RP_NO_STEP);
    const int64_t fall = rp_field_g(field, cell) - rp_field_g(field, next);
    const int64_t step = oracle_step(field->grid, field->grid->moves, cell, next);
    assert_true(fall == step || (fall > step && rp_field_cost_at(field, cell) == RP_INFINITE));
}

static void assert_belief_is_no_heavier(const rp_field *field, const rp_tile *tile) {
    for (int32_t i = 0; i < RP_WINDOW_CELLS; i++) {
        const rp_cell cell = {tile->corner.x + i % RP_WINDOW_SIDE - 1,
                              tile->corner.y + i / RP_WINDOW_SIDE - 1};
        const uint8_t believed = tile->believed.weights[i];
        const uint8_t weight = rp_grid_weight(field->grid, cell);
        assert_true(believed == weight ||
                    (tile->weights_stale && rp_rank_of(believed) < rp_rank_of(weight)));
    }
}

static void assert_borders_match(const rp_tile *tile) {
    for (size_t i = 0; i < RP_TILE_SIDE; i++) {
        assert_int_equal(tile->border[RP_NORTH_SIDE][i], tile->g[i]);
        assert_int_equal(tile->border[RP_SOUTH_SIDE][i], tile->g[RP_TILE_CELLS - RP_TILE_SIDE + i]);
        assert_int_equal(tile->border[RP_WEST_SIDE][i], tile->g[i * RP_TILE_SIDE]);
        assert_int_equal(tile->border[RP_EAST_SIDE][i], tile->g[i * RP_TILE_SIDE + RP_TILE_LAST]);
    }
}

static void assert_field_is_sound(const rp_field *field) {
    assert_heap_is_ordered(&field->queue);
    const bool caught_up = !rp_has_changes(&field->changes, field->grid);
    for (uint32_t i = 0; i < field->tiles.count; i++) {
        const rp_tile *const tile = rp_page_at(&field->tiles, i);
        if (tile->key != RP_INFINITE) assert_true(has_entry(&field->queue, i, tile->key));
        if (!tile->opened) continue;
        assert_borders_match(tile);
        if (!caught_up || !rp_rect_holds(field->grid->frame, tile->corner)) continue;
        assert_belief_is_no_heavier(field, tile);
        for (uint32_t place = 0; place < RP_TILE_CELLS; place++) {
            assert_offers_are_queued(field, tile, place);
            if (!field->guide) assert_mark_holds(field, rp_cell_in_tile(tile->corner, place));
        }
    }
}

static void assert_census_is_right(const rp_grid *grid) {
    uint32_t census[UINT8_MAX + 1] = {};
    uint8_t lightest = UINT8_MAX;
    for (int32_t y = 0; y < grid->frame.height; y++)
        for (int32_t x = 0; x < grid->frame.width; x++) {
            const uint8_t weight =
                rp_grid_weight(grid, (rp_cell){grid->frame.x + x, grid->frame.y + y});
            census[weight]++;
            if (weight != RP_BLOCKED) lightest = RP_MIN(lightest, weight);
            const uint64_t bits =
                (rp_bits_from(&grid->rows, y, x) & 1) + (rp_bits_from(&grid->columns, x, y) & 1);
            if (bits != (weight == RP_BLOCKED ? 0 : 2)) fail_msg("wrong bits at %d,%d", x, y);
        }
    assert_memory_equal(census, grid->census, sizeof census);
    assert_int_equal(lightest, grid->lightest);
}

void assert_planner_is_sound(const rp_grid_planner *planner) {
    assert_census_is_right(planner->grid);
    if (planner->engine == &rp_field_engine) assert_field_is_sound(&planner->field);
    if (planner->engine == &rp_cell_engine) assert_heap_is_ordered(&planner->cells.search.queue);
}
