#include "support/battle.h"

#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "support/testing.h"

enum { GRASS, FOREST, MARSH, WATER, ROCK, KINDS };

/* No statement here draws two random numbers where C leaves their order to the compiler. */
rp_cell random_battle_cell(const battle *fight, uint64_t *seed) {
    const int32_t x = random_below(seed, fight->def.width);
    return (rp_cell){x, random_below(seed, fight->def.height)};
}

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static rp_cell cell_near(battle *fight, rp_cell cell, int32_t reach) {
    const int32_t x = abs(cell.x + random_between(&fight->seed, -reach, reach));
    const int32_t y = abs(cell.y + random_between(&fight->seed, -reach, reach));
    return (rp_cell){least(x, fight->def.width - 1), least(y, fight->def.height - 1)};
}

/* A block, or a wall that may cut the map in two. */
static rp_rect random_rect(battle *fight, rp_cell corner) {
    const int32_t shape = random_below(&fight->seed, 6);
    const int32_t width = random_between(&fight->seed, 1, shape == 0 ? fight->def.width : 7);
    const int32_t height = random_between(&fight->seed, 1, shape == 1 ? fight->def.height : 7);
    return (rp_rect){corner.x, corner.y, least(shape == 1 ? 1 : width, fight->def.width - corner.x),
                     least(shape == 0 ? 1 : height, fight->def.height - corner.y)};
}

static uint8_t *terrain_at(const battle *fight, int32_t x, int32_t y) {
    return &fight->terrain[y * fight->def.width + x];
}

static rp_rect paint_terrain(battle *fight) {
    const rp_rect rect = random_rect(fight, random_battle_cell(fight, &fight->seed));
    const int32_t kind = random_below(&fight->seed, KINDS);
    const bool speckled = one_in(&fight->seed, 4);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            *terrain_at(fight, x, y) =
                (uint8_t)(speckled && one_in(&fight->seed, 2) ? GRASS : kind);
    return rect;
}

static void make_game(battle *fight) {
    const battle_def *const def = &fight->def;
    const rp_game_def how = {.width = def->width,
                             .height = def->height,
                             .terrain = fight->terrain,
                             .classes = fight->classes,
                             .class_count = BATTLE_CLASSES,
                             .moves = def->moves,
                             .kernel = def->kernel,
                             .allocator = def->allocator};
    assert_ok(rp_game_create(&how, &fight->game));
}

static void send_order(battle *fight, uint32_t number) {
    const battle_order *const order = &fight->orders[number];
    assert_ok(
        rp_game_set_order(fight->game, number, order->unit_class, order->goals, order->count));
}

static void post_unit(battle *fight, uint32_t unit, uint32_t order, rp_cell cell) {
    fight->units[unit] = (battle_unit){order, cell};
    assert_ok(rp_game_set_unit(fight->game, unit, order, cell));
}

static rp_goal random_goal(battle *fight) {
    const rp_cell cell = random_battle_cell(fight, &fight->seed);
    rp_goal goal = {{cell.x, cell.y, 1, 1}, 0};
    if (one_in(&fight->seed, 4)) goal.area = random_rect(fight, cell);
    if (one_in(&fight->seed, 4)) goal.range = random_between(&fight->seed, 1, 9);
    return goal;
}

static void give_order(battle *fight, uint32_t number) {
    battle_order *const order = &fight->orders[number];
    if (order->count == 0 || one_in(&fight->seed, 4))
        order->unit_class = (uint32_t)random_below(&fight->seed, BATTLE_CLASSES);
    order->count = one_in(&fight->seed, 3) ? BATTLE_MOST_GOALS : 1;
    order->roams = one_in(&fight->seed, 3);
    for (size_t i = 0; i < order->count; i++) order->goals[i] = random_goal(fight);
    send_order(fight, number);
}

/* Units without an order join it: together as a squad, or from all over as a rally. */
static void raise_troops(battle *fight, uint32_t order) {
    const rp_cell camp = random_battle_cell(fight, &fight->seed);
    const bool rally = one_in(&fight->seed, 3);
    uint32_t wanted = fight->def.units / fight->def.orders;
    for (uint32_t unit = 0; unit < fight->def.units && wanted > 0; unit++) {
        if (fight->units[unit].order != OFF_DUTY) continue;
        post_unit(fight, unit, order,
                  rally ? random_battle_cell(fight, &fight->seed) : cell_near(fight, camp, 4));
        wanted--;
    }
}

battle begin_battle(battle_def def) {
    battle fight = {.def = def,
                    .seed = def.seed,
                    .classes = {{1, {[GRASS] = 1, [FOREST] = 1, [MARSH] = 1}},
                                {2, {[GRASS] = 2, [FOREST] = 7, [MARSH] = 255}},
                                {1, {[GRASS] = 9, [FOREST] = 20, [MARSH] = 3, [WATER] = 4}}}};
    fight.classes[2].size = random_between(&fight.seed, 1, 5);
    fight.terrain = calloc((size_t)def.width, (size_t)def.height);
    assert_non_null(fight.terrain);
    for (int32_t left = def.width * def.height / random_between(&fight.seed, 60, 300); left > 0;
         left--)
        paint_terrain(&fight);
    make_game(&fight);
    for (uint32_t unit = 0; unit < def.units; unit++) fight.units[unit].order = OFF_DUTY;
    for (uint32_t order = 0; order < def.orders; order++) {
        give_order(&fight, order);
        raise_troops(&fight, order);
    }
    return fight;
}

void end_battle(battle *fight) {
    rp_game_destroy(fight->game);
    free(fight->terrain);
}

void reload_battle(battle *fight) {
    rp_game_destroy(fight->game);
    make_game(fight);
    for (uint32_t order = fight->def.orders; order-- > 0;)
        if (fight->orders[order].count > 0) send_order(fight, order);
    for (uint32_t unit = fight->def.units; unit-- > 0;)
        if (fight->units[unit].order != OFF_DUTY)
            post_unit(fight, unit, fight->units[unit].order, fight->units[unit].cell);
    for (size_t i = 0; i < BATTLE_MOST_BUILDINGS; i++)
        assert_ok(rp_game_place_building(fight->game, fight->buildings[i]));
}

static uint32_t random_unit(battle *fight) {
    return (uint32_t)random_below(&fight->seed, (int32_t)fight->def.units);
}

static uint32_t random_order(battle *fight) {
    return (uint32_t)random_below(&fight->seed, (int32_t)fight->def.orders);
}

/* Buildings mostly go where they matter: by a unit or by a goal. */
static rp_cell random_site(battle *fight) {
    const rp_rect goal = fight->orders[random_order(fight)].goals[0].area;
    const int32_t choice = random_below(&fight->seed, 3);
    if (choice == 0) return random_battle_cell(fight, &fight->seed);
    if (choice == 1) return cell_near(fight, (rp_cell){goal.x, goal.y}, 6);
    return cell_near(fight, fight->units[random_unit(fight)].cell, 8);
}

static void build_or_raze(battle *fight) {
    rp_rect *const building = &fight->buildings[random_below(&fight->seed, BATTLE_MOST_BUILDINGS)];
    if (building->width > 0) {
        assert_ok(rp_game_remove_building(fight->game, *building));
        *building = (rp_rect){0, 0, 0, 0};
    } else {
        *building = random_rect(fight, random_site(fight));
        assert_ok(rp_game_place_building(fight->game, *building));
    }
}

static void close_order(battle *fight, uint32_t order) {
    assert_ok(rp_game_close_order(fight->game, order));
    fight->orders[order].count = 0;
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        if (fight->units[unit].order == order) fight->units[unit].order = OFF_DUTY;
}

static void change_an_order(battle *fight) {
    const uint32_t number = random_order(fight);
    battle_order *const order = &fight->orders[number];
    if (order->count == 0 || one_in(&fight->seed, 3)) {
        give_order(fight, number);
        raise_troops(fight, number);
    } else if (order->count > 1) { /* a depot falls */
        order->count--;
        order->goals[0] = order->goals[order->count];
        send_order(fight, number);
    } else {
        close_order(fight, number);
    }
}

static void move_targets(battle *fight) {
    for (uint32_t number = 0; number < fight->def.orders; number++) {
        battle_order *const order = &fight->orders[number];
        if (order->count == 0 || !order->roams || one_in(&fight->seed, 3)) continue;
        rp_rect *const area = &order->goals[0].area;
        const rp_cell next = cell_near(fight, (rp_cell){area->x, area->y}, 2);
        *area = (rp_rect){next.x, next.y, area->width, area->height};
        send_order(fight, number);
    }
}

static void transfer_a_unit(battle *fight) {
    const uint32_t unit = random_unit(fight), order = random_order(fight);
    if (fight->orders[order].count > 0) {
        post_unit(fight, unit, order, random_battle_cell(fight, &fight->seed));
    } else if (fight->units[unit].order != OFF_DUTY) {
        assert_ok(rp_game_remove_unit(fight->game, unit));
        fight->units[unit].order = OFF_DUTY;
    }
}

void stir_battle(battle *fight) {
    for (int32_t left = random_below(&fight->seed, 3); left > 0; left--) build_or_raze(fight);
    if (one_in(&fight->seed, 4)) {
        const rp_rect rect = paint_terrain(fight);
        assert_ok(rp_game_write_terrain(fight->game, rect, terrain_at(fight, rect.x, rect.y),
                                        (size_t)fight->def.width));
    }
    if (one_in(&fight->seed, 8)) change_an_order(fight);
    move_targets(fight);
    if (one_in(&fight->seed, 2)) transfer_a_unit(fight);
}

uint64_t march(battle *fight) {
    uint64_t digest = 0;
    for (uint32_t unit = 0; unit < fight->def.units; unit++) {
        const uint32_t order = fight->units[unit].order;
        if (order == OFF_DUTY || one_in(&fight->seed, 5)) continue;
        rp_step step;
        const rp_status status = one_in(&fight->seed, 40)
                                     ? rp_game_waypoint(fight->game, unit, &step)
                                     : rp_game_step(fight->game, unit, &step);
        digest +=
            (uint64_t)step.exact_cost + status + (uint64_t)(step.next.x * 8 + step.next.y * 4096);
        digest = random_bits(&digest);
        post_unit(fight, unit, order,
                  one_in(&fight->seed, 30) ? cell_near(fight, step.next, 1) : step.next);
    }
    return digest;
}
