/* Random battles against the oracle. REPLAN_BATTLES=first,count plays others, or more of them. */
#include <stdlib.h>

#include "support/random.h"
#include "support/referee.h"
#include "support/testing.h"

enum { TICKS = 50 };

static void play(uint64_t seed, uint64_t most_work, tally *seen) {
    battle_def def = {.seed = seed, .orders = 3, .units = 24};
    def.width = random_between(&seed, 10, 110);
    def.height = random_between(&seed, 10, 70);
    def.moves = one_in(&seed, 2) ? RP_MOVES_8 : (rp_moves)random_below(&seed, RP_MOVES_4 + 1);
    battle fight = begin_battle(def);
    for (int tick = 0; tick < TICKS; tick++) {
        stir_battle(&fight);
        if (one_in(&seed, 10)) referee_battle(&fight, true, seen);
        const rp_tick_def how = {.work = most_work ? 1 + random_bits(&seed) % most_work : 0};
        rp_tick_stats stats;
        const rp_status status = rp_game_tick(fight.game, &how, &stats);
        assert_status(status, how.work && stats.pending_orders > 0 ? RP_PENDING : RP_OK);
        if (how.work) assert_in_range(stats.work, 0, how.work);
        referee_battle(&fight, status == RP_PENDING, seen);
        march(&fight);
        if (one_in(&seed, 10)) referee_battle(&fight, true, seen);
    }
    end_battle(&fight);
}

static void play_some(uint64_t first, uint64_t count, uint64_t most_work) {
    char *range = getenv("REPLAN_BATTLES");
    if (range) {
        first = strtoull(range, &range, 10);
        count = *range == ',' ? strtoull(range + 1, nullptr, 10) : 1;
    }
    tally seen = {{0}, {0}};
    for (uint64_t seed = first; seed < first + count; seed++) {
        if (range) print_message("battle %llu\n", (unsigned long long)seed);
        play(seed, most_work, &seen);
    }
    if (range) return;
    assert_true(seen.steps[RP_OK] > 500 && seen.steps[RP_NEAR_GOAL] > 500);
    assert_true(seen.steps[RP_START_BLOCKED] > 100 && seen.steps[RP_PENDING] > 100);
    assert_true(seen.reaches[RP_OK] > 500 && seen.reaches[RP_NO_PATH] > 500);
}

static void every_step_and_reach_is_right(void **) { play_some(0, 8, 0); }

static void every_step_and_reach_is_right_under_a_budget(void **) { play_some(100, 10, 400); }

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_and_reach_is_right),
        cmocka_unit_test(every_step_and_reach_is_right_under_a_budget),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
