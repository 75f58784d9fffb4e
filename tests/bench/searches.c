/* Every search that starts from nothing, on each kind of map. The callback graph lists the arcs of
 * the stored one, so those two columns differ only by the cost of callbacks and hashing.
 *
 * Usage: bench_searches [ALGORITHM] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graph/stored.h"
#include "support/grids.h"
#include "support/networks.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"

enum { ROUNDS = 3, SMALL = 32, LARGE = 512, ROAD_SIDE = 300, FEW = 20, MANY = 1000 };

static rp_cell open_cell(const rp_grid *grid, uint64_t *seed) {
    const rp_rect bounds = rp_grid_bounds(grid);
    for (;;) {
        const int32_t x = random_below(seed, bounds.width);
        const rp_cell cell = {x, random_below(seed, bounds.height)};
        if (rp_grid_weight(grid, cell) != RP_BLOCKED) return cell;
    }
}

/* Each of these gives the microseconds for a query, or NaN if the search cannot serve the map.
 */
typedef double timing(void *map, rp_algorithm algorithm, int queries);

static double time_grid(void *map, rp_algorithm algorithm, int queries) {
    rp_grid_planner *planner;
    if (rp_grid_planner_create(map, &(rp_grid_planner_def){.algorithm = algorithm}, &planner))
        return NAN;
    uint64_t seed = 2;
    const double began = now_us();
    for (int i = 0; i < queries; i++) {
        const rp_cell start = open_cell(map, &seed);
        rp_grid_plan(planner, start, open_cell(map, &seed), &(rp_grid_path){.count = 0});
    }
    const double took = now_us() - began;
    rp_grid_planner_destroy(planner);
    return took / queries;
}

static rp_node_id junction(uint64_t *seed) {
    return (rp_node_id)random_below(seed, ROAD_SIDE * ROAD_SIDE);
}

static double time_stored(void *map, rp_algorithm algorithm, int queries) {
    rp_graph_planner *planner;
    if (rp_graph_planner_create(map, &(rp_graph_planner_def){.algorithm = algorithm}, &planner))
        return NAN;
    uint64_t seed = 2;
    const double began = now_us();
    for (int i = 0; i < queries; i++) {
        const rp_node_id start = junction(&seed);
        rp_graph_plan(planner, start, junction(&seed), &(rp_graph_path){.cost = 0});
    }
    const double took = now_us() - began;
    rp_graph_planner_destroy(planner);
    return took / queries;
}

static void list_arcs(const rp_graph *graph, rp_side side, rp_state state, rp_arc_list *list) {
    const rp_arc_span arcs = rp_graph_arcs(graph, side, (rp_node)state);
    for (const rp_arc *arc = arcs.at; arc < arcs.end; arc++)
        rp_arc_list_add(list, arc->node, arc->cost);
}

static void successors(void *graph, rp_state state, rp_arc_list *list) {
    list_arcs(graph, RP_OUT, state, list);
}

static void predecessors(void *graph, rp_state state, rp_arc_list *list) {
    list_arcs(graph, RP_IN, state, list);
}

static int64_t straight_line(void *graph, rp_state from, rp_state to) {
    return rp_price_length(
        rp_graph_length(graph, RP_HEURISTIC_EUCLIDEAN, (rp_node)from, (rp_node)to),
        rp_graph_rate(graph, RP_HEURISTIC_EUCLIDEAN));
}

static double time_callbacks(void *map, rp_algorithm algorithm, int queries) {
    rp_callback_planner *planner;
    const rp_callback_planner_def def = {.algorithm = algorithm};
    if (rp_callback_planner_create(map, &def, &planner)) return NAN;
    uint64_t seed = 2;
    const double began = now_us();
    for (int i = 0; i < queries; i++) {
        const rp_node_id start = junction(&seed);
        rp_callback_plan(planner, start, junction(&seed), &(rp_state_path){.count = 0});
    }
    const double took = now_us() - began;
    rp_callback_planner_destroy(planner);
    return took / queries;
}

/* IDA* makes a pass for each distinct cost, so it gets only the many small queries. */
static void print_time(timing *time, void *map, rp_algorithm algorithm, int queries) {
    double least = NAN;
    for (int round = 0; round < ROUNDS && (algorithm != RP_IDA_STAR || queries == MANY); round++)
        least = fmin(least, time(map, algorithm, queries));
    if (isnan(least))
        printf(" %10s", "-");
    else
        printf(" %10.1f", least);
}

int main(int argc, char **argv) {
    rp_grid *const small = new_grid(SMALL, SMALL, 1), *const large = new_grid(LARGE, LARGE, 1);
    scatter_blocks(small, 1, 20, 1);
    scatter_blocks(large, 8, 30, 1);
    network roads = network_of_roads(ROAD_SIDE, 1);
    rp_graph *const stored = network_graph(&roads);
    const rp_callback_graph_def def = {successors, predecessors, straight_line, .context = stored};
    rp_callback_graph *callbacks;
    assert_ok(rp_callback_graph_create(&def, &callbacks));

    printf("%-24s %10s %10s %10s %10s\n", "microseconds a query", "32x32", "512x512", "stored",
           "callbacks");
    for (rp_algorithm algorithm = 0; algorithm <= RP_DEPTH_FIRST; algorithm++) {
        if (argc > 1 && strcmp(argv[1], rp_algorithm_name(algorithm)) != 0) continue;
        printf("%-24s", rp_algorithm_name(algorithm));
        print_time(time_grid, small, algorithm, MANY);
        print_time(time_grid, large, algorithm, FEW);
        print_time(time_stored, stored, algorithm, FEW);
        print_time(time_callbacks, callbacks, algorithm, FEW);
        putchar('\n');
    }
    rp_callback_graph_destroy(callbacks);
    rp_graph_destroy(stored);
    network_free(&roads);
    rp_grid_destroy(large);
    rp_grid_destroy(small);
    return 0;
}
