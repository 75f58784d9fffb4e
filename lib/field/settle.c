#include "field/settle.h"

#include "field/expand.h"
#include "field/seeds.h"

enum {
    WORK_PER_COMPARISON = RP_WORK_PER_TILE / 8, /* of a tile's weights with the grid's */
    /* A round in which this share of the tiles has changed, and more than one edit's worth, starts
     * over at once. A smaller share gives up repairs that would have paid; a larger one begins more
     * that the guard must end. */
    CHANGED_SHARE = 4,
    TILES_OF_ONE_EDIT = 4
};

void rp_whole_field_init(rp_whole_field *whole, const rp_grid *grid, rp_memory *memory) {
    *whole = (rp_whole_field){.phase = RP_UNBUILT};
    rp_field_init(&whole->field, grid, memory, true);
}

static void begin_lowering(rp_whole_field *whole) {
    whole->phase = RP_LOWERING;
    whole->field.next_look = RP_NO_LIMIT; /* a new search would have to lower as much */
}

static rp_outcome begin_build(rp_whole_field *whole, rp_goal goal) {
    rp_field *const field = &whole->field;
    if (!RP_ARRAY_ASSIGN(field->tiles.memory, field->goals, &goal, 1)) return RP_NO_MEMORY;
    rp_begin_search(field);
    field->goal_g = 0;
    field->heuristic = (rp_metric){0, 0};
    field->focus = rp_goal_corner(goal);
    field->wave_limit = RP_INFINITE;
    whole->lighter = field->changes;
    whole->builds++;
    begin_lowering(whole);
    return RP_DONE;
}

/* The mirror of rp_tile_believe_lighter(). Returns whether any weight differed, either way. */
static bool believe_heavier(rp_field *field, rp_tile *tile) {
    const rp_window before = tile->believed;
    const bool was_flat = tile->flat;
    rp_tile_believe(tile, field->grid);
    uint8_t lighter = 0, heavier = 0;
    for (int i = 0; i < RP_WINDOW_BYTES; i++) {
        const uint8_t was = rp_rank_of(before.weights[i]);
        const uint8_t is = rp_rank_of(tile->believed.weights[i]), most = RP_MAX(was, is);
        heavier |= was ^ most;
        lighter |= is ^ most;
        tile->believed.weights[i] = (uint8_t)(most + 1);
    }
    if (lighter) tile->flat = was_flat && !heavier;
    if (heavier) rp_join_wave(field, tile);
    return heavier || lighter;
}

/* Null once there is none. */
static rp_outcome next_changed_tile(rp_field *field, rp_change_cursor *changes, rp_meter *meter,
                                    rp_tile **tile) {
    uint32_t index;
    RP_DO(rp_next_changed_page(changes, field->grid, &field->tiles, meter, WORK_PER_COMPARISON,
                               &index));
    *tile = index == RP_NO_PAGE ? nullptr : rp_page_at(&field->tiles, index);
    return RP_DONE;
}

static rp_outcome raise_heavier(rp_whole_field *whole, rp_meter *meter) {
    rp_field *const field = &whole->field;
    for (;;) {
        rp_tile *tile;
        RP_DO(next_changed_tile(field, &field->changes, meter, &tile));
        if (!tile) break;
        whole->changed += believe_heavier(field, tile);
        if (whole->changed > RP_MAX(field->tiles.count / CHANGED_SHARE, TILES_OF_ONE_EDIT))
            return RP_START_OVER;
    }
    RP_DO(rp_finish_raise(field, meter));
    begin_lowering(whole);
    return RP_DONE;
}

static rp_outcome lower_lighter(rp_whole_field *whole, rp_meter *meter) {
    rp_field *const field = &whole->field;
    RP_DO(rp_seed_goals(field, meter));
    rp_skip_heavier_changes(&whole->lighter, field->grid);
    for (;;) {
        rp_tile *tile;
        RP_DO(next_changed_tile(field, &whole->lighter, meter, &tile));
        if (!tile) break;
        if (tile->opened && rp_tile_believe_lighter(tile, field->grid)) {
            const rp_focus focus = rp_focus_on(field, tile);
            tile->unsettled = true;
            rp_queue_tile(field, tile, field->kernel->least_key(tile, &focus));
        }
    }
    if (field->failed) return RP_NO_MEMORY;
    const rp_outcome outcome = rp_lower_all(field, meter);
    if (outcome != RP_DONE && outcome != RP_TOO_DEEP) return outcome;
    /* A repair may queue every tile at once, and some twice. Room now spares it an allocation. */
    if (!RP_ARRAY_RESERVE(field->tiles.memory, field->queue, 2 * (size_t)field->tiles.count))
        return RP_NO_MEMORY;
    whole->phase = RP_SETTLED;
    return RP_DONE;
}

static rp_outcome begin_round(rp_whole_field *whole) {
    rp_field *const field = &whole->field;
    /* Only a new search can tell that a field is no longer deep. */
    if (field->deep || rp_map_has_left(field->grid, field->tiles.count)) return RP_START_OVER;
    /* All that is raised must be lowered again, so the raise gets half of the allowance. */
    field->guard = (rp_guard){.spent = (uint64_t)field->tiles.count * RP_WORK_PER_TILE / 2};
    whole->changed = 0;
    field->next_look = 0;
    whole->phase = RP_RAISING;
    return RP_DONE;
}

rp_outcome rp_settle_field(rp_whole_field *whole, rp_cell goal, rp_meter *meter) {
    const rp_field *const field = &whole->field;
    if (field->goals.count > 0 && !rp_same_cell(goal, field->focus)) whole->phase = RP_UNBUILT;
    while (whole->phase != RP_SETTLED || rp_has_changes(&field->changes, field->grid)) {
        const rp_outcome outcome = whole->phase == RP_UNBUILT ? begin_build(whole, rp_goal_at(goal))
                                   : whole->phase == RP_RAISING  ? raise_heavier(whole, meter)
                                   : whole->phase == RP_LOWERING ? lower_lighter(whole, meter)
                                                                 : begin_round(whole);
        if (outcome == RP_START_OVER || outcome == RP_NO_MEMORY) whole->phase = RP_UNBUILT;
        if (outcome == RP_PAUSED || outcome == RP_NO_MEMORY) return outcome;
    }
    return field->deep ? RP_TOO_DEEP : RP_DONE;
}
