/* Random crowds on changing maps, under the marshal. REPLAN_MELEES=first,count plays others. */
#include <stdlib.h>

#include "support/crowds.h"
#include "support/melee.h"
#include "support/random.h"
#include "support/seeds.h"
#include "support/testing.h"

/* The slowest unit could cross the map by a long way round, through bog, in the second. */
enum { STIRRED_TICKS = 150, TICKS_TO_REST = 3000 };

static melee_def small_melee(uint64_t seed, bool plain) {
    return (melee_def){seed, 36, 28, 5, 20 + (uint32_t)(seed % 3) * 15, .plain = plain};
}

/* Lists are also asked for between an edit and the tick that sorts the units anew. */
static void stir_and_tick(melee *fight, uint64_t *seed) {
    static const uint64_t budgets[] = {0, 0, 200, 3};
    arena *const field = &fight->field;
    stir_melee(fight);
    const uint32_t unit = (uint32_t)random_below(seed, (int32_t)field->unit_end);
    check_neighbours(field, rp_crowd_position(field->crowd, unit), random_below(seed, 3 * CELL),
                     MOST_BODIES);
    if (one_in(seed, 100)) rp_game_reset(field->game);
    if (one_in(seed, 20)) field->tick_def.work = budgets[random_below(seed, 4)];
    run_ticks(field, 1);
}

static void play(seeds range, bool plain, bool to_rest) {
    const bool chosen = getenv("REPLAN_MELEES") != nullptr;
    range = seeds_from("REPLAN_MELEES", range.first, range.count);
    uint32_t arrivals = 0;
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        if (chosen) print_message("melee %llu\n", (unsigned long long)seed);
        melee fight = begin_melee(small_melee(seed, plain));
        uint64_t own_seed = ~seed;
        for (int tick = 0; tick < STIRRED_TICKS; tick++) stir_and_tick(&fight, &own_seed);
        fight.field.tick_def.work = 0;
        if (to_rest) run_until_at_rest(&fight.field, TICKS_TO_REST);
        arrivals += count_in_state(&fight.field, RP_UNIT_ARRIVED);
        end_arena(&fight.field);
    }
    assert_true(chosen || arrivals > range.count);
}

static void no_unit_breaks_a_rule(void **) { play((seeds){0, 24}, false, false); }
/* With nobody in its way but its own, every unit of a squad must get through. */
static void no_unit_is_left_behind_a_corner(void **) {
    const seeds range = seeds_from("REPLAN_MELEES", 0, 10);
    uint64_t crossings = 0;
    for (uint64_t number = range.first; number < range.first + range.count; number++) {
        uint64_t seed = number;
        arena field = new_arena(36, 16);
        for (int i = 0; i < 14; i++) {
            rp_rect site = {.x = random_between(&seed, 8, 24)};
            site.y = random_below(&seed, 12);
            site.width = random_between(&seed, 1, 3);
            site.height = random_between(&seed, 1, 4);
            build(&field, site);
        }
        const rp_goal goal = cell_goal(32, 8);
        aim(&field, 0, goal);
        if (rp_game_check_reach(field.game, SMALL, (rp_cell){}, goal) == RP_OK) {
            const int32_t radius = random_between(&seed, CELL / 4, RADIUS);
            for (int32_t i = 0; i < 16; i++) {
                rp_body body = soldier_at(1 + i / 4, 6 + i % 4);
                body.radius = radius;
                body.turn_rate = number % 2 ? RP_CROWD_TURN / 40 : 0;
                add_marcher(&field, body, 0);
            }
            run_until_all_arrive(&field, 2000);
            assert_gathered(&field, 0, 16, (rp_cell){32, 8}, 4);
            crossings++;
        }
        end_arena(&field);
    }
    assert_true(crossings >= range.count / 2);
}

static void plain_units_come_to_rest(void **) { play((seeds){100, 6}, true, true); }
static void units_of_every_kind_come_to_rest(void **) { play((seeds){200, 6}, false, true); }

/* In these, a unit has two detours that are both shut; queues behind one that is walled in; and has
 * a line home that is open from only some cells. */
static void no_unit_paces_or_queues_for_ever(void **) {
    play((seeds){1299, 1}, true, true);
    play((seeds){2228, 1}, false, true);
    play((seeds){2952, 1}, true, true);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_unit_breaks_a_rule),
        cmocka_unit_test(no_unit_is_left_behind_a_corner),
        cmocka_unit_test(plain_units_come_to_rest),
        cmocka_unit_test(units_of_every_kind_come_to_rest),
        cmocka_unit_test(no_unit_paces_or_queues_for_ever),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
