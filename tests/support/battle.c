#include "support/battle.h"

#include <stdlib.h>
#include <string.h>

#include "support/battle_map.h"
#include "support/games.h"
#include "support/random.h"
#include "support/testing.h"

static uint32_t random_number(battle *fight, uint32_t bound) {
    return (uint32_t)roll_below(&fight->dice, (int32_t)bound);
}

/* Telling the game */

static void make_game(battle *fight) {
    const battle_def *const def = &fight->def;
    rp_game_def how = {.width = def->width,
                       .height = def->height,
                       .terrain = fight->terrain,
                       .classes = fight->classes,
                       .class_count = BATTLE_CLASSES,
                       .moves = def->moves,
                       .kernel = def->kernel,
                       .allocator = def->allocator,
                       .algorithm = def->algorithm,
                       .players = def->players,
                       .memory_limit = def->memory_limit};
    memcpy(how.see_over, fight->see_over, sizeof how.see_over);
    fight->game = game_from(how);
}

/* The old options may refuse the new goals. */
static void send_order(battle *fight, uint32_t number) {
    const battle_terms *const terms = &fight->orders[number].terms;
    if (rp_game_set_order(fight->game, number, terms->unit_class, terms->goals, terms->count) !=
        RP_OK) {
        set_options(fight->game, number, (rp_order_options){});
        assert_ok(
            rp_game_set_order(fight->game, number, terms->unit_class, terms->goals, terms->count));
    }
    set_options(fight->game, number, terms->options);
}

static void post_unit(battle *fight, uint32_t unit, uint32_t order, rp_cell cell) {
    fight->units[unit] = (battle_unit){order, cell};
    assert_ok(rp_game_set_unit(fight->game, unit, order, cell));
}

/* Orders */

static rp_goal random_goal(battle *fight, rp_cell cell) {
    rp_goal goal = {{cell.x, cell.y, 1, 1}, 0};
    if (chance(&fight->dice, 4)) goal.area = random_battle_rect(fight, cell);
    if (chance(&fight->dice, 4)) goal.range = battle_roll(fight, 1, 9);
    return goal;
}

/* It also fits the goals to them. */
static void choose_options(battle *fight, battle_terms *terms) {
    rp_order_options *const options = &terms->options;
    *options = (rp_order_options){.priority = (int8_t)battle_roll(fight, -1, 1)};
    if (fight->def.scouts) return;
    options->needs_sight = chance(&fight->dice, 6);
    if (chance(&fight->dice, 7)) options->least_range = battle_roll(fight, 1, 5);
    if (chance(&fight->dice, 7)) options->most_detour = battle_roll(fight, 1, 12);
    if (chance(&fight->dice, 7))
        options->steering_range = battle_roll(fight, 1, RP_GAME_MAX_STEERING);
    if (!options->needs_sight && options->least_range == 0) return;
    for (rp_goal *goal = terms->goals; goal < terms->goals + terms->count; goal++) {
        goal->range = options->least_range + roll_below(&fight->dice, 8);
        goal->area.width = 1 + goal->area.width % 8;
        goal->area.height = 1 + goal->area.height % 8;
    }
}

/* A short errand leaves most of the map to edits that must not concern it. */
static void choose_terms(battle *fight, battle_terms *terms, rp_cell camp) {
    if (terms->count == 0 || chance(&fight->dice, 4)) {
        const uint32_t player = fight->def.players ? random_number(fight, fight->def.players) : 0;
        terms->unit_class = RP_PLAYER_CLASS(random_number(fight, BATTLE_CLASSES), player);
    }
    terms->count = chance(&fight->dice, 4) ? BATTLE_MOST_GOALS : 1;
    const bool is_errand = chance(&fight->dice, fight->def.scouts ? 8 : 2);
    for (size_t i = 0; i < terms->count; i++)
        terms->goals[i] = random_goal(fight, is_errand ? random_cell_near(fight, camp, 16)
                                                       : roll_battle_cell(fight));
    choose_options(fight, terms);
}

/* Units without an order join it: a few, or a squad, either together or from all over. */
static void raise_troops(battle *fight, uint32_t order, rp_cell camp) {
    const bool rally = chance(&fight->dice, 4);
    uint32_t wanted = fight->def.scouts || !chance(&fight->dice, 3)
                          ? 1 + random_number(fight, 5) / 2
                          : 2 * fight->def.units / fight->def.orders;
    for (uint32_t unit = 0; unit < fight->def.units && wanted > 0; unit++) {
        if (fight->units[unit].order != OFF_DUTY) continue;
        post_unit(fight, unit, order,
                  rally ? roll_battle_cell(fight) : random_cell_near(fight, camp, 4));
        wanted--;
    }
}

static void give_order(battle *fight, uint32_t number) {
    battle_order *const order = &fight->orders[number];
    const rp_cell camp = roll_battle_cell(fight);
    const uint32_t leader = random_number(fight, fight->def.orders);
    const bool was_open = order->terms.count > 0;
    const bool follows = !fight->def.scouts && leader != number &&
                         fight->orders[leader].terms.count > 0 && chance(&fight->dice, 3);
    order->leader = follows ? leader : OFF_DUTY;
    order->roams = !follows && chance(&fight->dice, fight->def.calm ? 10 : 3);
    order->halts = chance(&fight->dice, fight->def.calm ? 2 : 6);
    order->is_new |= !was_open;
    if (follows)
        order->terms = fight->orders[leader].terms;
    else
        choose_terms(fight, &order->terms, camp);
    send_order(fight, number);
    if (!was_open || chance(&fight->dice, 3)) raise_troops(fight, number, camp);
}

static void close_order(battle *fight, uint32_t order) {
    assert_ok(rp_game_close_order(fight->game, order));
    fight->orders[order].terms.count = 0;
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        if (fight->units[unit].order == order) fight->units[unit].order = OFF_DUTY;
}

static void change_an_order(battle *fight) {
    const uint32_t number = random_number(fight, fight->def.orders);
    battle_terms *const terms = &fight->orders[number].terms;
    if (terms->count == 0 || chance(&fight->dice, 3)) {
        give_order(fight, number);
    } else if (chance(&fight->dice, 5)) {
        choose_options(fight, terms);
        send_order(fight, number);
    } else if (terms->count > 1) { /* a depot falls */
        terms->count--;
        terms->goals[0] = terms->goals[terms->count];
        send_order(fight, number);
    } else {
        close_order(fight, number);
        if (!chance(&fight->dice, 3)) give_order(fight, number);
    }
}

/* Followers now and then lag, so that orders part and meet again. */
static void move_targets(battle *fight) {
    for (uint32_t number = 0; number < fight->def.orders; number++) {
        battle_order *const order = &fight->orders[number];
        if (order->terms.count == 0) continue;
        if (order->leader != OFF_DUTY && fight->orders[order->leader].terms.count > 0 &&
            !chance(&fight->dice, 8)) {
            order->terms = fight->orders[order->leader].terms;
            send_order(fight, number);
        } else if (order->roams && !chance(&fight->dice, 3)) {
            rp_rect *const area = &order->terms.goals[0].area;
            const rp_cell next = random_cell_near(fight, (rp_cell){area->x, area->y}, 2);
            *area = (rp_rect){next.x, next.y, area->width, area->height};
            send_order(fight, number);
        }
    }
}

static void transfer_a_unit(battle *fight) {
    const uint32_t unit = random_number(fight, fight->def.units);
    const uint32_t order = random_number(fight, fight->def.orders);
    if (fight->units[unit].order == OFF_DUTY && !chance(&fight->dice, 4)) return;
    if (fight->orders[order].terms.count > 0 && !chance(&fight->dice, 4)) {
        post_unit(fight, unit, order, roll_battle_cell(fight));
    } else if (fight->units[unit].order != OFF_DUTY) {
        assert_ok(rp_game_remove_unit(fight->game, unit));
        fight->units[unit].order = OFF_DUTY;
    }
}

/* The battle */

/* The last class weighs like the second, so that they share an index, but may be smaller. */
battle begin_battle(battle_def def) {
    battle fight = {.def = def,
                    .dice.seed = def.seed,
                    .classes = {{1, {[GRASS] = 1, [FOREST] = 1, [MARSH] = 1}},
                                {2, {[GRASS] = 2, [FOREST] = 7, [MARSH] = 255}},
                                {1, {[GRASS] = 9, [FOREST] = 20, [MARSH] = 3, [WATER] = 4}},
                                {1, {[GRASS] = 2, [FOREST] = 7}}}};
    fight.classes[2].size = battle_roll(&fight, 1, 5);
    fight.classes[3].size = battle_roll(&fight, 1, 2);
    fight.see_over[WATER] = chance(&fight.dice, 2);
    lay_terrain(&fight);
    make_game(&fight);
    for (uint32_t unit = 0; unit < def.units; unit++) fight.units[unit].order = OFF_DUTY;
    for (uint32_t order = 0; order < def.orders; order++) give_order(&fight, order);
    return fight;
}

void end_battle(battle *fight) {
    rp_game_destroy(fight->game);
    free(fight->terrain);
}

void remake_battle(battle *fight) {
    rp_game_destroy(fight->game);
    make_game(fight);
    for (uint32_t order = fight->def.orders; order-- > 0;)
        if (fight->orders[order].terms.count > 0) send_order(fight, order);
    for (uint32_t unit = fight->def.units; unit-- > 0;)
        if (fight->units[unit].order != OFF_DUTY)
            post_unit(fight, unit, fight->units[unit].order, fight->units[unit].cell);
    for (size_t i = fight->building_count; i-- > 0;) erect(fight->game, fight->buildings[i]);
}

void load_battle(battle *fight, const rp_game *from) {
    const rp_game_def machine = {.kernel = fight->def.kernel, .allocator = fight->def.allocator};
    rp_game *const loaded = copy_game(from, &machine);
    rp_game_destroy(fight->game);
    fight->game = loaded;
}

void stir_battle(battle *fight) {
    const int32_t rarity = fight->def.calm ? 20 : 1;
    edit_battle_map(fight);
    for (uint32_t left = 1 + fight->def.orders / 6; left > 0; left--)
        if (chance(&fight->dice, fight->def.scouts ? 2 : 5 * rarity)) change_an_order(fight);
    move_targets(fight);
    if (chance(&fight->dice, 3 * rarity)) transfer_a_unit(fight);
}

bool tick_battle(battle *fight, uint64_t work) {
    rp_tick_stats stats;
    const rp_status status = rp_game_tick(fight->game, &(rp_tick_def){.work = work}, &stats);
    assert_status(status, work && stats.pending_orders > 0 ? RP_PENDING : RP_OK);
    if (work) assert_in_range(stats.work, 0, work);
    return status == RP_PENDING;
}

uint64_t march(battle *fight) {
    uint64_t digest = 0;
    for (uint32_t order = 0; order < fight->def.orders; order++)
        fight->orders[order].is_new = false;
    for (uint32_t unit = 0; unit < fight->def.units; unit++) {
        const uint32_t order = fight->units[unit].order;
        if (order == OFF_DUTY || chance(&fight->dice, 5)) continue;
        rp_step step;
        const rp_status status = chance(&fight->dice, 40)
                                     ? rp_game_waypoint(fight->game, unit, &step)
                                     : rp_game_step(fight->game, unit, &step);
        digest +=
            (uint64_t)step.exact_cost + status + (uint64_t)(step.next.x * 8 + step.next.y * 4096);
        digest = random_bits(&digest);
        if (fight->orders[order].halts) continue;
        post_unit(fight, unit, order,
                  chance(&fight->dice, 30) ? random_cell_near(fight, step.next, 1) : step.next);
    }
    return digest;
}
