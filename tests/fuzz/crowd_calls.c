/* The input makes the choices of a melee, and from some turn on any calls at all. The marshal
 * checks every tick. */
#include "fuzz/target.h"
#include "support/melee.h"
#include "support/wild_calls.h"

enum { MOST_TURNS = 100, MOST_TICKS = 120 };

static melee_def choose_melee(dice *d) {
    melee_def def = {.seed = (uint64_t)roll_below(d, 1 << 16)};
    def.width = 6 + roll_below(d, 24);
    def.height = 6 + roll_below(d, 16);
    def.orders = 1 + (uint32_t)roll_below(d, 4);
    def.units = 1 + (uint32_t)roll_below(d, 16);
    def.kernel = roll_below(d, 4) == 3 ? RP_KERNEL_PLAIN : RP_KERNEL_AUTO;
    def.plain = chance(d, 4);
    return def;
}

static rp_point wild_point(dice *d, rp_rect bounds) {
    const rp_cell point = wild_cell(d, bounds);
    return (rp_point){point.x, point.y};
}

static rp_point wild_position(melee *fight) {
    return wild_point(&fight->dice,
                      (rp_rect){0, 0, fight->def.width * CELL, fight->def.height * CELL});
}

static rp_body wild_body(melee *fight) {
    dice *const d = &fight->dice;
    rp_body body = {.position = wild_position(fight)};
    body.radius = wild_value(d, chance(d, 4) ? RP_CROWD_MAX_RADIUS : CELL / 2);
    body.speed = wild_value(d, chance(d, 2) ? RP_CROWD_MAX_SPEED : 255);
    if (chance(d, 3)) body.acceleration = wild_value(d, 2 * RP_CROWD_MAX_SPEED);
    if (chance(d, 3)) body.turn_rate = wild_value(d, RP_CROWD_TURN / 2);
    body.facing = wild_point(d, (rp_rect){-4, -4, 9, 9});
    body.unit_class = wild_number(d, 4, RP_GAME_MAX_CLASSES);
    body.team = (uint8_t)wild_value(d, 1);
    body.mass = (uint8_t)wild_value(d, 2);
    return body;
}

static rp_status change_unit(melee *fight, uint32_t unit, bool adds) {
    dice *const d = &fight->dice;
    rp_crowd *const crowd = fight->field.crowd;
    const int32_t call = adds ? 0 : roll_below(d, 8);
    if (call < 2) {
        const rp_body body = wild_body(fight);
        return (adds ? rp_crowd_add : rp_crowd_change)(crowd, unit, &body);
    }
    switch (call) {
    case 2: return rp_crowd_place(crowd, unit, wild_position(fight));
    case 3: return rp_crowd_remove(crowd, unit);
    case 4: return rp_crowd_stop(crowd, unit, chance(d, 2));
    case 5:
        return rp_crowd_set_slot(crowd, unit, wild_point(d, (rp_rect){-4096, -4096, 8192, 8192}));
    default: return rp_crowd_set_order(crowd, unit, wild_number(d, 6, RP_GAME_MAX_ORDERS));
    }
}

static void make_wild_crowd_call(melee *fight) {
    const uint32_t unit = wild_number(&fight->dice, fight->def.units, RP_GAME_MAX_UNITS);
    const bool is_absent = rp_crowd_state(fight->field.crowd, unit) == RP_UNIT_ABSENT;
    const bool adds = is_absent != chance(&fight->dice, 8);
    const uint64_t before = rp_game_hash(fight->field.game);
    const rp_status status = change_unit(fight, unit, adds);
    if (adds != is_absent) assert_status(status, RP_INVALID_ARGUMENT);
    if (status != RP_OK) assert_int_equal(rp_game_hash(fight->field.game), before);
}

/* A tick that runs out of memory may move nobody, and so is not for the marshal. */
static void tick_short_of_memory(melee *fight, ledger *accounts) {
    fail_soon(&fight->dice, accounts);
    const rp_status status = rp_crowd_tick(fight->field.crowd, &fight->field.tick_def);
    assert_true(status <= RP_PENDING || status == RP_OUT_OF_MEMORY);
    accounts->fail_at = 0;
}

static void look_round(melee *fight) {
    const rp_point centre = wild_position(fight);
    const int32_t range = wild_value(&fight->dice, 4 * CELL);
    const size_t room = (size_t)roll_below(&fight->dice, 8);
    if (range >= 0) check_neighbours(&fight->field, centre, range, room);
    make_wild_game_query(&fight->dice, fight->field.game, fight->def.units);
}

/* A melee cannot be stirred once calls that it knows nothing of have been made. */
static void take_turn(melee *fight, ledger *accounts, bool *is_wild) {
    dice *const d = &fight->dice;
    arena *const field = &fight->field;
    const int32_t choice = roll_below(d, 32);
    if (choice < 10) {
        run_ticks(field, 1 + choice);
    } else if (choice < 24) {
        if (!*is_wild)
            stir_melee(fight);
        else if (choice < 19)
            make_wild_crowd_call(fight);
        else
            make_wild_game_call(d, field->game, fight->def.units);
    } else if (choice == 24) {
        look_round(fight);
    } else if (choice == 25) {
        field->tick_def.work = wild_budget(d);
    } else if (choice == 26) {
        rp_game_reset(field->game);
    } else if (choice == 27) {
        load_arena(field, field, &(rp_game_def){.allocator = fight->def.allocator});
    } else if (choice == 28) {
        tick_short_of_memory(fight, accounts);
    } else if (choice == 29) {
        tick_fully(field->game);
    } else {
        *is_wild = true;
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    dice script = {.script = bytes, .left = size};
    ledger accounts = {};
    melee_def def = choose_melee(&script);
    def.allocator = ledger_allocator(&accounts);
    melee fight = begin_melee(def);
    fight.dice = script;
    bool is_wild = false;
    for (int turn = 0;
         turn < MOST_TURNS && fight.field.ticks < MOST_TICKS && !script_is_over(&fight.dice);
         turn++)
        take_turn(&fight, &accounts, &is_wild);
    run_ticks(&fight.field, 1);
    end_arena(&fight.field);
    assert_int_equal(accounts.held, 0);
}
