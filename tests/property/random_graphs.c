/* Seeded stories of edits and questions on small graphs, stored and by callback, held to a textbook
 * Bellman-Ford. REPLAN_GRAPH_STORIES in the environment multiplies their number. */
#include <stdlib.h>

#include "support/graph_story.h"
#include "support/testing.h"

enum { TURNS = 40 };

static void tell_stories(rp_algorithm algorithm, uint64_t count) {
    const char *const times = getenv("REPLAN_GRAPH_STORIES");
    if (times) count *= strtoull(times, NULL, 10);
    for (uint64_t story = 0; story < count; story++)
        play_graph_story((graph_story_def){{.seed = story << 8 | algorithm}, algorithm, TURNS, 0});
}

static void auto_is_right_on_any_graph(void **state) {
    (void)state;
    tell_stories(RP_AUTO, 2500);
}

static void dstar_lite_is_right_on_any_graph(void **state) {
    (void)state;
    tell_stories(RP_DSTAR_LITE, 800);
    tell_stories(RP_DSTAR_LITE_PER_NODE, 800);
}

static void searches_from_scratch_keep_their_promises(void **state) {
    (void)state;
    for (rp_algorithm algorithm = RP_ASTAR; rp_algorithm_name(algorithm); algorithm++)
        if (algorithm != RP_JPS) tell_stories(algorithm, 120);
}

static void any_one_allocation_may_fail(void **state) {
    (void)state;
    for (rp_algorithm algorithm = RP_AUTO; rp_algorithm_name(algorithm); algorithm++)
        for (uint64_t seed = 0; algorithm != RP_JPS && seed < (algorithm == RP_AUTO ? 20 : 3);
             seed++) {
            graph_story_def story = {{.seed = seed}, algorithm, 8, 1};
            while (play_graph_story(story) >= story.failing) story.failing++;
            assert_true(story.failing > 15);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_is_right_on_any_graph),
        cmocka_unit_test(dstar_lite_is_right_on_any_graph),
        cmocka_unit_test(searches_from_scratch_keep_their_promises),
        cmocka_unit_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
