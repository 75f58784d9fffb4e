/* Distance tables of eight waypoints on generated maps: building, repairs and look-ups. */
#include <stdio.h>
#include <stdlib.h>

#include "support/grids.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/tables.h"
#include "support/testing.h"

constexpr int WAYPOINTS = 8;
constexpr int LOOK_UPS = 1 << 18;
constexpr int BLOCK = 3;
constexpr int BATCHES = 3;

/* Edits in a batch, and how many such batches are timed. Each undoes the one before. */
static const struct {
    size_t edits, rounds;
} batches[BATCHES] = {{1, 200}, {10, 30}, {200, 5}};

static const rp_budget no_limit = {};

/* In microseconds. */
typedef struct times {
    double create, rebuild, repairs[BATCHES], costs, steps;
} times;

static void report(const char *map, int32_t side, times took) {
    printf("%-8s %5d %10.0f %10.0f", map, side, took.create, took.rebuild);
    for (size_t i = 0; i < BATCHES; i++) printf(" %10.0f", took.repairs[i]);
    printf(" %8.1f %8.1f\n", 1e3 * took.costs / LOOK_UPS, 1e3 * took.steps / LOOK_UPS);
}

static double repair_grid(rp_grid_table *table, rp_grid *grid, const rp_cell *cells, size_t batch) {
    const rp_rect bounds = rp_grid_bounds(grid);
    const size_t side = (size_t)bounds.width;
    uint8_t *const weights = malloc(side * side);
    assert_ok(rp_grid_read(grid, bounds, weights, side));
    double sum = 0;
    for (size_t round = 0; round <= batches[batch].rounds; round++) {
        assert_ok(rp_grid_write(grid, bounds, weights, side));
        for (size_t i = 0; i < batches[batch].edits && round < batches[batch].rounds; i++, cells++)
            fill_rect(grid, cells->x, cells->y, BLOCK, BLOCK, RP_BLOCKED);
        const double began = now_us();
        rp_grid_table_refresh(table, no_limit);
        if (round < batches[batch].rounds) sum += now_us() - began;
    }
    free(weights);
    return sum / (double)batches[batch].rounds;
}

static void time_grid(bool maze, int32_t side) {
    static rp_cell cells[LOOK_UPS];
    rp_grid *const grid = new_grid(side, side, 1);
    maze ? carve_maze(grid, 8, 1, 1, 1) : scatter_blocks(grid, 6, 20, 1);
    uint64_t seed = 1;
    for (size_t i = 0; i < LOOK_UPS; i++)
        cells[i] = open_cell_near(grid, (rp_cell){side / 2, side / 2}, side / 2, &seed);

    times took;
    double began = now_us();
    rp_grid_table *const table = new_grid_table(grid, cells + WAYPOINTS, WAYPOINTS);
    took.create = now_us() - began;
    for (size_t i = 0; i < WAYPOINTS; i++) rp_grid_table_set_waypoint(table, i, cells[i]);
    began = now_us();
    rp_grid_table_refresh(table, no_limit);
    took.rebuild = now_us() - began;
    for (size_t i = 0; i < BATCHES; i++)
        took.repairs[i] = repair_grid(table, grid, cells + WAYPOINTS, i);

    began = now_us();
    for (size_t i = 0; i < LOOK_UPS; i++)
        rp_grid_table_cost(table, cells[i], i % WAYPOINTS, &(int64_t){});
    took.costs = now_us() - began;
    for (size_t i = 0; i < LOOK_UPS; i++)
        rp_grid_table_step(table, cells[i], i % WAYPOINTS, &(rp_cell){});
    took.steps = now_us() - began - took.costs;
    report(maze ? "maze" : "blocks", side, took);
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
}

static void scale_arcs(rp_graph *graph, const network *net, uint64_t seed, size_t count,
                       int64_t factor) {
    while (count-- > 0) {
        const rp_arc_id id = (rp_arc_id)random_below(&seed, (int32_t)net->arc_count);
        assert_ok(rp_graph_update(graph, &(rp_arc_change){id, factor * net->arcs[id].cost}, 1));
    }
}

static double repair_graph(rp_graph_table *table, rp_graph *graph, const network *net,
                           size_t batch) {
    double sum = 0;
    for (uint64_t round = 0; round < batches[batch].rounds; round++) {
        scale_arcs(graph, net, round, batches[batch].edits, 3);
        const double began = now_us();
        rp_graph_table_refresh(table, no_limit);
        sum += now_us() - began;
        scale_arcs(graph, net, round, batches[batch].edits, 1);
    }
    rp_graph_table_refresh(table, no_limit);
    return sum / (double)batches[batch].rounds;
}

static void time_graph(int32_t side) {
    static rp_node_id nodes[LOOK_UPS];
    network net = network_of_roads((uint32_t)side, 1);
    rp_graph *const graph = network_graph(&net);
    uint64_t seed = 1;
    for (size_t i = 0; i < LOOK_UPS; i++) nodes[i] = (rp_node_id)random_below(&seed, side * side);

    times took;
    double began = now_us();
    rp_graph_table *const table = new_graph_table(graph, nodes + WAYPOINTS, WAYPOINTS);
    took.create = now_us() - began;
    for (size_t i = 0; i < WAYPOINTS; i++) rp_graph_table_set_waypoint(table, i, nodes[i]);
    began = now_us();
    rp_graph_table_refresh(table, no_limit);
    took.rebuild = now_us() - began;
    for (size_t i = 0; i < BATCHES; i++) took.repairs[i] = repair_graph(table, graph, &net, i);

    began = now_us();
    for (size_t i = 0; i < LOOK_UPS; i++)
        rp_graph_table_cost(table, nodes[i], i % WAYPOINTS, &(int64_t){});
    took.costs = now_us() - began;
    for (size_t i = 0; i < LOOK_UPS; i++)
        rp_graph_table_step(table, nodes[i], i % WAYPOINTS, &(rp_arc_id){});
    took.steps = now_us() - began - took.costs;
    report("roads", side, took);
    rp_graph_table_destroy(table);
    rp_graph_destroy(graph);
    network_free(&net);
}

int main() {
    printf("%-8s %5s %10s %10s %10s %10s %10s %8s %8s\n", "map", "side", "create us", "rebuild us",
           "1 edit us", "10 us", "200 us", "cost ns", "step ns");
    for (int32_t side = 64; side <= 1024; side *= 4) time_grid(false, side);
    time_grid(true, 512);
    for (int32_t side = 32; side <= 512; side *= 4) time_graph(side);
    return 0;
}
