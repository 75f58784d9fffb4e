/* Random sequences for each algorithm. REPLAN_SEQUENCES=first,count plays others, or more of them.
 */
#include <stdlib.h>

#include "support/grid_sequence.h"
#include "support/seeds.h"
#include "support/testing.h"

static void play_sequence(grid_sequence_def def) {
    if (getenv("REPLAN_SEQUENCES")) print_message("sequence %llu\n", (unsigned long long)def.seed);
    play_grid_sequence(def);
}

static void play(rp_algorithm algorithm, uint64_t count) {
    const seeds range = seeds_or(1000 * (uint64_t)algorithm, count);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_sequence((grid_sequence_def){.seed = seed, .turns = 60, .algorithm = algorithm});
}

#define SEQUENCE_TEST(name, algorithm, count)                                                      \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        play(algorithm, count);                                                                    \
    }

SEQUENCE_TEST(auto_is_always_right, RP_AUTO, 50)
SEQUENCE_TEST(the_tile_engine_is_always_right, RP_DSTAR_LITE, 50)
SEQUENCE_TEST(the_per_node_engine_is_always_right, RP_DSTAR_LITE_PER_NODE, 25)
SEQUENCE_TEST(jps_is_always_right, RP_JPS, 30)
SEQUENCE_TEST(astar_is_always_right, RP_ASTAR, 10)
SEQUENCE_TEST(dijkstra_is_always_right, RP_DIJKSTRA, 10)
SEQUENCE_TEST(a_classic_search_is_always_right, RP_BIDIRECTIONAL_ASTAR, 10)

/* Costs on the deep grounds lie on both sides of what the tile engine's 32 bits can hold. */
static void large_and_costly_maps_make_no_difference(void **state) {
    (void)state;
    const seeds range = seeds_or(0, 18);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_sequence((grid_sequence_def){.seed = seed,
                                          .turns = 10,
                                          .ground = (sequence_ground)(LARGE_GROUND + seed % 3),
                                          .algorithm = seed % 2 ? RP_AUTO : RP_DSTAR_LITE});
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_is_always_right),
        cmocka_unit_test(the_tile_engine_is_always_right),
        cmocka_unit_test(the_per_node_engine_is_always_right),
        cmocka_unit_test(jps_is_always_right),
        cmocka_unit_test(astar_is_always_right),
        cmocka_unit_test(dijkstra_is_always_right),
        cmocka_unit_test(a_classic_search_is_always_right),
        cmocka_unit_test(large_and_costly_maps_make_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
