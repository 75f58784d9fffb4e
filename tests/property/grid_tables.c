/* Random sequences of edits, bounds, moved waypoints and budgets, with every look-up held to the
 * oracle's. REPLAN_SEQUENCES=first,count plays others, or more of them. */
#include "support/seeds.h"
#include "support/table_sequence.h"
#include "support/testing.h"

enum { TURNS = 30 };

/* Returns how many calls the sequence took to finish its refreshes. */
static uint64_t play(uint64_t seed, rp_kernel kernel) {
    grid_tables it = {.dice.seed = seed};
    begin_grid_tables(&it, kernel);
    uint64_t calls = 0;
    for (int turn = 0; turn < TURNS; turn++) calls += turn_grid_tables(&it, true);
    end_grid_tables(&it);
    return calls;
}

static void every_look_up_is_right_or_pending(void **) {
    const seeds range = seeds_or(0, 30);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        if (getenv("REPLAN_SEQUENCES")) print_message("sequence %llu\n", (unsigned long long)seed);
        play(seed, RP_KERNEL_AUTO);
    }
}

static void every_kernel_is_right_for_the_same_work(void **) {
    for (uint64_t seed = 100; seed < 103; seed++) {
        const uint64_t calls = play(seed, RP_KERNEL_PLAIN);
        for (rp_kernel kernel = RP_KERNEL_NEON; rp_kernel_name(kernel); kernel++) {
            rp_grid *grid;
            if (rp_grid_create(&(rp_grid_def){1, 1, .kernel = kernel}, &grid) != RP_OK) continue;
            rp_grid_destroy(grid);
            assert_int_equal(play(seed, kernel), calls);
        }
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_look_up_is_right_or_pending),
        cmocka_unit_test(every_kernel_is_right_for_the_same_work),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
