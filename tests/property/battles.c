/* Random battles against the oracle. REPLAN_BATTLES=first,count plays others, or more of them. */
#include <stdlib.h>

#include "support/games.h"
#include "support/random.h"
#include "support/referee.h"
#include "support/testing.h"

/* A kind of battle, and how it is played. */
typedef struct campaign {
    uint64_t first_seed, battles;
    battle_def def; /* with the greatest size */
    int ticks;
    int32_t checks_one_in; /* of those ticks */
    uint64_t most_work;    /* 0 for no budget */
} campaign;

typedef struct outcome {
    tally seen;
    bool was_chosen; /* by the environment, so that it need not have met everything */
} outcome;

static battle_def vary(battle_def def, uint64_t *seed) {
    def.seed = *seed;
    def.width = random_between(seed, def.scouts ? def.width * 3 / 4 : 10, def.width);
    def.height = random_between(seed, def.scouts ? def.height * 3 / 4 : 10, def.height);
    def.moves = one_in(seed, 2) ? RP_MOVES_8 : (rp_moves)random_below(seed, RP_MOVES_4 + 1);
    def.players = one_in(seed, 2) ? 0 : (uint32_t)random_between(seed, 1, 3);
    def.open_land = def.scouts || one_in(seed, 3);
    if (!def.scouts && one_in(seed, 3)) def.memory_limit = 1 + random_bits(seed) % 100'000;
    return def;
}

static void play(const campaign *plan, uint64_t seed, outcome *result) {
    tally *const seen = &result->seen;
    seen->seed = ~seed;
    battle fight = begin_battle(vary(plan->def, &seed));
    for (int tick = 0; tick < plan->ticks; tick++) {
        const bool checks = one_in(&seed, plan->checks_one_in);
        stir_battle(&fight);
        if (one_in(&seed, 4 * plan->ticks)) rp_game_reset(fight.game);
        if (checks && one_in(&seed, 10)) referee_battle(&fight, true, seen);
        const bool is_pending =
            tick_battle(&fight, plan->most_work ? 1 + random_bits(&seed) % plan->most_work : 0);
        if (checks) referee_battle(&fight, is_pending, seen);
        if (checks && !is_pending && one_in(&seed, 15)) referee_ways_out(&fight, seen);
        march(&fight);
        if (checks && one_in(&seed, 10)) referee_battle(&fight, true, seen);
    }

    /* Once left alone, the work comes to an end. */
    for (int tick = 0; tick_battle(&fight, plan->most_work / 4); tick++)
        assert_in_range(tick, 0, 2000);
    referee_battle(&fight, false, seen);
    end_battle(&fight);
}

static outcome wage(campaign plan) {
    char *range = getenv("REPLAN_BATTLES");
    if (range) {
        plan.first_seed = strtoull(range, &range, 10);
        plan.battles = *range == ',' ? strtoull(range + 1, nullptr, 10) : 1;
    }
    outcome result = {.was_chosen = range != nullptr};
    for (uint64_t seed = plan.first_seed; seed < plan.first_seed + plan.battles; seed++) {
        if (range) print_message("battle %llu\n", (unsigned long long)seed);
        play(&plan, seed, &result);
    }
    return result;
}

static void assert_all_was_met(outcome result) {
    const tally seen = result.seen;
    if (result.was_chosen) return;
    assert_true(seen.steps[RP_OK] > 500 && seen.steps[RP_NEAR_GOAL] > 500);
    assert_true(seen.steps[RP_START_BLOCKED] > 100 && seen.steps[RP_PENDING] > 100);
    assert_true(seen.reaches[RP_OK] > 500 && seen.reaches[RP_NO_PATH] > 500);
    assert_true(seen.shared > 100 && seen.narrowed > 100 && seen.steered > 100);
    assert_true(seen.ways_out > 10);
}

static const battle_def skirmish = {.width = 110, .height = 70, .orders = 6, .units = 30};
static const battle_def scouting = {
    .width = 200, .height = 130, .orders = 8, .units = 24, .scouts = true};

static void every_answer_is_right(void **) {
    assert_all_was_met(wage((campaign){0, 10, skirmish, 40, 1, 0}));
}

static void every_answer_is_right_under_a_budget(void **) {
    assert_all_was_met(wage((campaign){100, 12, skirmish, 40, 1, 200}));
}

/* They last long enough for a field that lies unused to be dropped. */
static void no_order_sleeps_through_an_edit_that_concerns_it(void **) {
    battle_def def = skirmish;
    def.calm = true;
    assert_all_was_met(wage((campaign){200, 6, def, 330, 6, 0}));
}

/* These go by landmarks, which must be mended as terrain is dug. */
static void long_lone_searches_are_right(void **) {
    const outcome unlimited = wage((campaign){300, 1, scouting, 60, 10, 0});
    const outcome budgeted = wage((campaign){310, 1, scouting, 60, 10, 1500});
    assert_true(unlimited.was_chosen || unlimited.seen.steps[RP_OK] > 20);
    assert_true(budgeted.was_chosen || budgeted.seen.steps[RP_OK] > 20);
}

static void hierarchical_ways_are_legal_and_nearly_cheapest(void **) {
    campaign plans[] = {{400, 2, scouting, 30, 5, 0}, {410, 4, skirmish, 40, 2, 200}};
    for (size_t i = 0; i < sizeof plans / sizeof *plans; i++) {
        plans[i].def.algorithm = RP_HIERARCHICAL;
        const tally seen = wage(plans[i]).seen;
        assert_in_range(seen.excess, 0, seen.least_costs / 20);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_is_right),
        cmocka_unit_test(every_answer_is_right_under_a_budget),
        cmocka_unit_test(no_order_sleeps_through_an_edit_that_concerns_it),
        cmocka_unit_test(long_lone_searches_are_right),
        cmocka_unit_test(hierarchical_ways_are_legal_and_nearly_cheapest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
