#include "calls.h"

#include <stdio.h>
#include <stdlib.h>

#include "match.h"
#include "support/stopwatch.h"
#include "support/testing.h"

constexpr int OPENING_TICKS = 30;
constexpr int IDLE_TICKS = 200;
constexpr int32_t IDLE_REACH = 10;
constexpr int ROUNDS = 20; /* over every unit, for calls that are too quick to time once */
constexpr int EDITS = 2000;

static void print_mean(const char *name, double began, double count) {
    const double us = (now_us() - began) / count;
    const double value = us < 1 ? us * 1000 : us < 1000 ? us : us / 1000;
    printf("| %-42s | %6.*f %s |\n", name, value < 10, value,
           us < 1      ? "ns"
           : us < 1000 ? "µs"
                       : "ms");
}

static void print_heading(const char *name) {
    printf("\n| %-42s | %9s |\n|---|--:|\n", name, "Mean time");
}

static void tick_fully(match *it) { assert_ok(rp_game_tick(it->game, nullptr, nullptr)); }

void time_idle_orders(const land *ground) {
    match *const it = begin_match(ground, (rules){.roles = NOBODY});
    for (uint32_t order = 0; order < RP_GAME_MAX_ORDERS; order++) {
        const uint32_t player = order % PLAYERS;
        unit who = {.unit_class = RP_PLAYER_CLASS(FOOT, player),
                    .cell = yard_of(ground, player),
                    .seed = order};
        who.cell = spot_for(it, &who, who.cell, ANYWHERE);
        const rp_goal goal = goal_at(spot_for(it, &who, who.cell, IDLE_REACH), 0);
        assert_ok(rp_game_set_order(it->game, order, who.unit_class, &goal, 1));
        assert_ok(rp_game_set_unit(it->game, order, order, who.cell));
    }
    tick_fully(it);
    print_heading("65,536 idle orders");
    for (int edits = 0; edits < 2; edits++) {
        const double began = now_us();
        for (int tick = 0; tick < IDLE_TICKS; tick++) {
            if (edits) build_or_raze(it);
            tick_fully(it);
        }
        print_mean(edits ? "An edit and a tick" : "A tick", began, IDLE_TICKS);
    }
    end_match(it);
}

static void time_creation(const char *name, const land *ground, rp_algorithm algorithm) {
    rp_game_def def = land_def(ground);
    def.algorithm = algorithm;
    rp_game *game;
    const double began = now_us();
    assert_ok(rp_game_create(&def, &game));
    print_mean(name, began, 1);
    rp_game_destroy(game);
}

static void check_reach(const match *it, uint32_t number) {
    const unit *const who = &it->units[number];
    rp_game_check_reach(it->game, who->unit_class, who->cell,
                        goal_at(it->units[it->unit_count - 1 - number].cell, 0));
}

static void find_waypoint(const match *it, uint32_t number) {
    rp_game_waypoint(it->game, number, &(rp_step){});
}

static void find_waypoint_off_centre(const match *it, uint32_t number) {
    const rp_cell cell = it->units[number].cell;
    const rp_point position = {cell.x * RP_CELL_PARTS + RP_CELL_PARTS / 3,
                               cell.y * RP_CELL_PARTS + 2 * RP_CELL_PARTS / 3};
    rp_game_waypoint_from(it->game, number, position, RP_CELL_PARTS / 4, &(rp_step){});
}

static void rank_steps(const match *it, uint32_t number) {
    rp_step steps[RP_MOST_STEPS];
    rp_game_rank_steps(it->game, number, steps, &(size_t){});
}

static void time_for_each_unit(const char *name, const match *it,
                               void (*call)(const match *it, uint32_t number)) {
    const double began = now_us();
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t number = 0; number < it->unit_count; number++) call(it, number);
    print_mean(name, began, ROUNDS * it->unit_count);
}

static void allow_steering(match *it) {
    for (uint32_t number = 0; number < it->unit_count; number++)
        assert_ok(rp_game_set_options(it->game, it->units[number].order,
                                      &(rp_order_options){.steering_range = 1}));
    tick_fully(it);
}

static void time_joining(match *it) {
    double began = now_us();
    rp_game_hash(it->game);
    print_mean("`rp_game_hash`", began, 1);
    began = now_us();
    rp_game_reset(it->game);
    print_mean("`rp_game_reset`", began, 1);

    size_t size;
    rp_game_save(it->game, nullptr, 0, &size);
    void *const bytes = malloc(size);
    char name[64];
    (void)snprintf(name, sizeof name, "`rp_game_save`, of %.1f MB", (double)size / 1e6);
    began = now_us();
    assert_ok(rp_game_save(it->game, bytes, size, &size));
    print_mean(name, began, 1);
    rp_game *loaded;
    began = now_us();
    assert_ok(rp_game_load(bytes, size, nullptr, &loaded));
    print_mean("`rp_game_load`", began, 1);
    assert_int_equal(rp_game_hash(loaded), rp_game_hash(it->game));
    rp_game_destroy(loaded);
    free(bytes);
}

static match *open_match(const land *ground) {
    match *const it = begin_match(ground, (rules){.roles = EVERYONE});
    for (int tick = 0; tick < OPENING_TICKS; tick++) play_tick(it);
    tick_fully(it);
    return it;
}

void time_calls(const land *ground) {
    print_heading("Call");
    time_creation("`rp_game_create`", ground, RP_AUTO);
    time_creation("`rp_game_create`, with `RP_HIERARCHICAL`", ground, RP_HIERARCHICAL);

    match *it = open_match(ground);
    time_for_each_unit("`rp_game_check_reach`", it, check_reach);
    time_for_each_unit("`rp_game_waypoint`", it, find_waypoint);
    time_for_each_unit("`rp_game_waypoint_from`", it, find_waypoint_off_centre);
    allow_steering(it);
    time_for_each_unit("`rp_game_rank_steps`", it, rank_steps);
    const double began = now_us();
    for (int edit = 0; edit < EDITS; edit++) build_or_raze(it);
    print_mean("A building placed or razed", began, EDITS);
    end_match(it);

    /* Afresh, since steering makes the searches larger. */
    it = open_match(ground);
    time_joining(it);
    end_match(it);
}
