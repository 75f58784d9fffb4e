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
    static void name(void **) { play(algorithm, count); }

SEQUENCE_TEST(auto_is_always_right, RP_AUTO, 50)
SEQUENCE_TEST(the_tile_engine_is_always_right, RP_DSTAR_LITE, 50)
SEQUENCE_TEST(the_per_node_engine_is_always_right, RP_DSTAR_LITE_PER_NODE, 25)
SEQUENCE_TEST(jps_is_always_right, RP_JPS, 30)
SEQUENCE_TEST(astar_is_always_right, RP_ASTAR, 10)
SEQUENCE_TEST(dijkstra_is_always_right, RP_DIJKSTRA, 10)
SEQUENCE_TEST(a_classic_search_is_always_right, RP_BIDIRECTIONAL_ASTAR, 10)

/* In this one, the bound that the kept path sets rises while a jump search is under way. */
static void a_jump_search_outlasts_the_path_that_bounded_it(void **) {
    play_sequence((grid_sequence_def){.seed = 300256, .turns = 60, .algorithm = RP_AUTO});
}

/* Costs on the deep grounds lie on both sides of what the tile engine's 32 bits can hold. */
static void large_and_costly_maps_make_no_difference(void **) {
    const seeds range = seeds_or(0, 18);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_sequence((grid_sequence_def){.seed = seed,
                                          .turns = 10,
                                          .ground = (sequence_ground)(LARGE_GROUND + seed % 3),
                                          .algorithm = seed % 2 ? RP_AUTO : RP_DSTAR_LITE});
}

static sequence_index index_for(uint64_t seed) {
    return seed / 3 % 3 ? OWN_INDEX : INDEX_OF_A_COPY;
}

static void landmarks_change_no_cost_however_they_lag(void **) {
    static const rp_algorithm guided[] = {RP_AUTO, RP_DSTAR_LITE, RP_JPS};
    const seeds range = seeds_or(20000, 90);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        const bool large = seed % 10 == 0;
        play_sequence((grid_sequence_def){
            .seed = seed,
            .turns = large ? 12 : 60,
            .ground = large ? (sequence_ground)(LARGE_GROUND + seed / 90 % 3) : SMALL_GROUND,
            .algorithm = guided[seed % 3],
            .index = index_for(seed)});
    }
}

/* Only a large map has trips that are long enough for it. */
static void the_hierarchy_finds_every_path_and_labels_it_truly(void **) {
    const seeds range = seeds_or(30000, 24);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_sequence((grid_sequence_def){
            .seed = seed,
            .turns = 20,
            .ground = seed % 8 < 6 ? LARGE_GROUND : (sequence_ground)(LONG_GROUND + seed % 2),
            .algorithm = RP_HIERARCHICAL,
            .index = index_for(seed)});
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_is_always_right),
        cmocka_unit_test(the_tile_engine_is_always_right),
        cmocka_unit_test(the_per_node_engine_is_always_right),
        cmocka_unit_test(jps_is_always_right),
        cmocka_unit_test(a_jump_search_outlasts_the_path_that_bounded_it),
        cmocka_unit_test(astar_is_always_right),
        cmocka_unit_test(dijkstra_is_always_right),
        cmocka_unit_test(a_classic_search_is_always_right),
        cmocka_unit_test(large_and_costly_maps_make_no_difference),
        cmocka_unit_test(landmarks_change_no_cost_however_they_lag),
        cmocka_unit_test(the_hierarchy_finds_every_path_and_labels_it_truly),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
