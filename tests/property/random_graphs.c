/* Seeded sequences of edits and queries on small graphs, stored and by callback, held to a textbook
 * Bellman-Ford. REPLAN_GRAPH_SEQUENCES in the environment multiplies their number. */
#include <stdlib.h>

#include "support/graph_sequence.h"
#include "support/networks.h"
#include "support/testing.h"

enum { TURNS = 40 };

static void play_sequences(rp_algorithm algorithm, uint64_t count, bool indexed) {
    const char *const times = getenv("REPLAN_GRAPH_SEQUENCES");
    if (times) count *= strtoull(times, nullptr, 10);
    for (uint64_t sequence = 0; sequence < count; sequence++)
        play_graph_sequence((graph_sequence_def){
            {.seed = sequence << 8 | algorithm}, algorithm, TURNS, 0, indexed});
}

static void auto_is_right_on_any_graph(void **) { play_sequences(RP_AUTO, 2500, false); }

static void dstar_lite_is_right_on_any_graph(void **) {
    play_sequences(RP_DSTAR_LITE, 800, false);
    play_sequences(RP_DSTAR_LITE_PER_NODE, 800, false);
}

static void searches_from_scratch_keep_their_promises(void **) {
    for (rp_algorithm algorithm = RP_ASTAR; rp_algorithm_name(algorithm); algorithm++)
        if (serves_graphs(algorithm)) play_sequences(algorithm, 120, false);
}

static void landmarks_change_no_cost_however_they_lag(void **) {
    for (rp_algorithm algorithm = RP_AUTO; rp_algorithm_name(algorithm); algorithm++)
        if (serves_graphs(algorithm))
            play_sequences(algorithm,
                           algorithm == RP_AUTO   ? 1200
                           : algorithm < RP_ASTAR ? 300
                                                  : 60,
                           true);
}

static void any_one_allocation_may_fail(void **) {
    for (rp_algorithm algorithm = RP_AUTO; rp_algorithm_name(algorithm); algorithm++)
        for (uint64_t seed = 0; serves_graphs(algorithm) && seed < (algorithm == RP_AUTO ? 20 : 3);
             seed++) {
            graph_sequence_def sequence = {{.seed = seed}, algorithm, 8, 1, false};
            while (play_graph_sequence(sequence) >= sequence.failing) sequence.failing++;
            assert_true(sequence.failing > 15);
        }
}

static void any_one_allocation_may_fail_with_landmarks(void **) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        graph_sequence_def sequence = {{.seed = seed}, RP_AUTO, 8, 1, true};
        while (play_graph_sequence(sequence) >= sequence.failing) sequence.failing++;
        assert_true(sequence.failing > 15);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_is_right_on_any_graph),
        cmocka_unit_test(dstar_lite_is_right_on_any_graph),
        cmocka_unit_test(searches_from_scratch_keep_their_promises),
        cmocka_unit_test(landmarks_change_no_cost_however_they_lag),
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(any_one_allocation_may_fail_with_landmarks),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
