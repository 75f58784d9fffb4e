/* Random sequences of changes to a graph, with every look-up held to a textbook Bellman-Ford's.
 * REPLAN_SEQUENCES=first,count plays others, or more of them. */
#include "support/seeds.h"
#include "support/table_sequence.h"
#include "support/testing.h"

enum { TURNS = 40 };

static void play(uint64_t seed) {
    graph_tables it = {.dice.seed = seed};
    begin_graph_tables(&it);
    for (int turn = 0; turn < TURNS; turn++) turn_graph_tables(&it, true);
    end_graph_tables(&it);
}

static void every_look_up_is_right_or_pending(void **) {
    const seeds range = seeds_or(0, 400);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        if (getenv("REPLAN_SEQUENCES")) print_message("sequence %llu\n", (unsigned long long)seed);
        play(seed);
    }
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_look_up_is_right_or_pending)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
