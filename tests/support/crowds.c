#include "support/crowds.h"

#include <stdlib.h>

#include "support/testing.h"

arena arena_from(rp_game_def game, rp_crowd_def crowd) {
    arena field = {.game = game_from(game)};
    assert_ok(rp_crowd_create(field.game, &crowd, &field.crowd));
    return field;
}

arena new_arena(int32_t width, int32_t height) {
    return arena_from(game_def(width, height), rp_crowd_defaults());
}

void end_arena(arena *field) {
    rp_crowd_destroy(field->crowd);
    rp_game_destroy(field->game);
    *field = (arena){};
}

void load_arena(arena *field, const arena *source, const rp_game_def *machine) {
    size_t size;
    uint8_t *const bytes = save_game(source->game, &size);
    arena loaded = *source;
    assert_ok(rp_crowd_load(bytes, size, machine, &loaded.game, &loaded.crowd));
    free(bytes);
    end_arena(field);
    *field = loaded;
}

rp_point centre_of(int32_t x, int32_t y) {
    return (rp_point){x * CELL + CELL / 2, y * CELL + CELL / 2};
}

rp_body soldier_at(int32_t x, int32_t y) {
    return (rp_body){.position = centre_of(x, y), .radius = RADIUS, .speed = SPEED};
}

rp_body_info body_info(const arena *field, uint32_t unit) {
    rp_body_info info;
    assert_ok(rp_crowd_read(field->crowd, unit, &info));
    return info;
}

void build(arena *field, rp_rect rect) { assert_ok(rp_game_place_building(field->game, rect)); }

void build_wall(arena *field, int32_t x, int32_t door_y, int32_t door_height) {
    build(field, (rp_rect){x, 0, 1, rp_grid_bounds(rp_game_grid(field->game, SMALL)).height});
    if (door_height > 0)
        assert_ok(rp_game_remove_building(field->game, (rp_rect){x, door_y, 1, door_height}));
}

void aim(arena *field, uint32_t order, rp_goal goal) {
    assert_ok(rp_game_set_order(field->game, order, SMALL, &goal, 1));
}

uint32_t add_idle(arena *field, rp_body body) {
    assert_ok(rp_crowd_add(field->crowd, field->unit_end, &body));
    return field->unit_end++;
}

uint32_t add_holder(arena *field, rp_body body) {
    const uint32_t unit = add_idle(field, body);
    assert_ok(rp_crowd_stop(field->crowd, unit, true));
    return unit;
}

uint32_t add_marcher(arena *field, rp_body body, uint32_t order) {
    const uint32_t unit = add_idle(field, body);
    assert_ok(rp_crowd_set_order(field->crowd, unit, order));
    return unit;
}

uint32_t add_marchers(arena *field, rp_rect cells, uint32_t order, uint8_t team) {
    const uint32_t first = field->unit_end;
    for (int32_t y = cells.y; y < cells.y + cells.height; y++)
        for (int32_t x = cells.x; x < cells.x + cells.width; x++) {
            rp_body body = soldier_at(x, y);
            body.team = team;
            add_marcher(field, body, order);
        }
    return first;
}

uint32_t add_loner(arena *field, rp_body body, rp_goal goal) {
    assert_ok(rp_game_set_order(field->game, field->unit_end, body.unit_class, &goal, 1));
    return add_marcher(field, body, field->unit_end);
}

uint32_t count_in_state(const arena *field, rp_unit_state state) {
    uint32_t count = 0;
    for (uint32_t unit = 0; unit < field->unit_end; unit++)
        count += rp_crowd_state(field->crowd, unit) == state;
    return count;
}

double cells_from(const arena *field, uint32_t unit, rp_point point) {
    return distance_between(body_info(field, unit).body.position, point) / CELL;
}

void run_ticks(arena *field, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        assert_in_range(tick_checked(field), RP_OK, field->tick_def.work ? RP_PENDING : RP_OK);
}

static void give_up(const arena *field, uint32_t unit, const char *complaint) {
    const rp_body_info info = body_info(field, unit);
    const rp_body body = info.body;
    fail_msg("after tick %d, unit %u %s: at (%d, %d), bound for (%d, %d), with a step of (%d, %d); "
             "radius %d, speed %d, acceleration %d, turn rate %d, class %u, state %d; %u are "
             "moving and %u stuck",
             field->ticks, unit, complaint, body.position.x, body.position.y, info.waypoint.x,
             info.waypoint.y, info.velocity.x, info.velocity.y, body.radius, body.speed,
             body.acceleration, body.turn_rate, body.unit_class,
             (int)rp_crowd_state(field->crowd, unit), count_in_state(field, RP_UNIT_MOVING),
             count_in_state(field, RP_UNIT_STUCK));
}

int run_until_state(arena *field, uint32_t unit, rp_unit_state state, int limit) {
    for (int ticks = 1; ticks <= limit; ticks++) {
        run_ticks(field, 1);
        if (rp_crowd_state(field->crowd, unit) == state) return ticks;
    }
    give_up(field, unit, "is not in the state expected");
    return limit;
}

static bool is_on_its_way(const arena *field, uint32_t unit) {
    const rp_unit_state state = rp_crowd_state(field->crowd, unit);
    return state == RP_UNIT_MOVING || state == RP_UNIT_STUCK;
}

int run_until_all_arrive(arena *field, int limit) {
    uint32_t late = 0;
    for (int ticks = 1; ticks <= limit; ticks++) {
        run_ticks(field, 1);
        for (late = 0; late < field->unit_end && !is_on_its_way(field, late);) late++;
        if (late == field->unit_end) return ticks;
    }
    give_up(field, late, "has not arrived");
    return limit;
}

int run_until_at_rest(arena *field, int limit) {
    enum { QUIET_TICKS = 20 };
    rp_point facings[MOST_BODIES] = {};
    uint32_t restless = 0;
    for (int ticks = 1, last_stir = 0; last_stir <= limit; ticks++) {
        run_ticks(field, 1);
        for (uint32_t unit = 0; unit < field->unit_end; unit++) {
            rp_body_info info;
            if (rp_crowd_read(field->crowd, unit, &info) != RP_OK) continue;
            const rp_point faced = facings[unit];
            facings[unit] = info.body.facing;
            if (info.velocity.x == 0 && info.velocity.y == 0 && faced.x == facings[unit].x &&
                faced.y == facings[unit].y && rp_crowd_state(field->crowd, unit) != RP_UNIT_MOVING)
                continue;
            restless = unit;
            last_stir = ticks;
        }
        if (ticks - last_stir == QUIET_TICKS) return last_stir;
    }
    give_up(field, restless, "is restless");
    return limit;
}

void assert_gathered(const arena *field, uint32_t first, uint32_t count, rp_cell cell,
                     double cells) {
    for (uint32_t unit = first; unit < first + count; unit++)
        if (cells_from(field, unit, centre_of(cell.x, cell.y)) > cells)
            give_up(field, unit, "is too far from where it should be");
}
