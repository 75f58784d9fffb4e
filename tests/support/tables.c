#include "support/tables.h"

#include <stdlib.h>

#include "support/oracle.h"
#include "support/testing.h"

enum { MOST_CALLS = 10000000 };

rp_grid_table *new_grid_table(const rp_grid *grid, const rp_cell *waypoints, size_t count) {
    rp_grid_table *table;
    assert_ok(rp_grid_table_create(grid, &(rp_grid_table_def){waypoints, count, {0}}, &table));
    return table;
}

rp_graph_table *new_graph_table(const rp_graph *graph, const rp_node_id *waypoints, size_t count) {
    rp_graph_table *table;
    assert_ok(rp_graph_table_create(graph, &(rp_graph_table_def){waypoints, count, {0}}, &table));
    return table;
}

static bool is_on(rp_rect bounds, rp_cell cell) {
    return cell.x >= bounds.x && cell.x < bounds.x + bounds.width && cell.y >= bounds.y &&
           cell.y < bounds.y + bounds.height;
}

/* RP_OK where both ends are open. */
static rp_status status_of_ends(const rp_grid *grid, rp_cell from, rp_cell goal) {
    return !is_on(rp_grid_bounds(grid), from)         ? RP_START_OUTSIDE
           : !is_on(rp_grid_bounds(grid), goal)       ? RP_GOAL_OUTSIDE
           : rp_grid_weight(grid, from) == RP_BLOCKED ? RP_START_BLOCKED
           : rp_grid_weight(grid, goal) == RP_BLOCKED ? RP_GOAL_BLOCKED
                                                      : RP_OK;
}

/* Each step lowers the true cost by what it costs, so the steps lead to the goal. */
bool grid_table_holds(const rp_grid_table *table, const rp_grid *grid, rp_moves moves,
                      size_t waypoint, rp_cell goal) {
    int64_t cost;
    const bool pending = rp_grid_table_cost(table, goal, waypoint, &cost) == RP_PENDING;
    int64_t *const truth = oracle_field(grid, moves, &(rp_goal){{goal.x, goal.y, 1, 1}, 0}, 1);
    const rp_rect bounds = rp_grid_bounds(grid);
    for (int32_t y = bounds.y - 1; y <= bounds.y + bounds.height; y++)
        for (int32_t x = bounds.x - 1; x <= bounds.x + bounds.width; x++) {
            const rp_cell from = {x, y};
            rp_status expected = status_of_ends(grid, from, goal);
            if (expected == RP_OK && pending) expected = RP_PENDING;
            if (expected == RP_OK && oracle_at(grid, truth, from) == ORACLE_NONE)
                expected = RP_NO_PATH;
            rp_cell next;
            assert_int_equal(rp_grid_table_cost(table, from, waypoint, &cost), expected);
            assert_int_equal(rp_grid_table_step(table, from, waypoint, &next), expected);
            assert_int_equal(cost, expected == RP_OK ? oracle_at(grid, truth, from) : INT64_MAX);
            if (expected != RP_OK || cost == 0)
                assert_true(next.x == x && next.y == y);
            else
                assert_int_equal(oracle_step(grid, moves, from, next),
                                 cost - oracle_at(grid, truth, next));
        }
    free(truth);
    return !pending;
}

static void follow_arcs(const rp_graph_table *table, const rp_graph *graph, size_t waypoint,
                        rp_node_id from, rp_node_id goal, int64_t cost) {
    for (size_t steps = 0;; steps++) {
        assert_true(steps < rp_graph_node_count(graph));
        rp_arc_id id;
        assert_int_equal(rp_graph_table_step(table, from, waypoint, &id), RP_OK);
        assert_int_equal(id == UINT32_MAX, from == goal);
        if (from == goal) break;
        rp_graph_arc arc;
        assert_int_equal(rp_graph_read_arc(graph, id, &arc), RP_OK);
        assert_true(arc.from == from && arc.cost != RP_CLOSED);
        cost -= arc.cost;
        from = arc.to;
    }
    assert_int_equal(cost, 0);
}

bool graph_table_holds(const rp_graph_table *table, const rp_graph *graph, size_t waypoint,
                       rp_node_id goal) {
    network turned = network_of_graph(graph);
    for (rp_graph_arc *arc = turned.arcs; arc < turned.arcs + turned.arc_count; arc++)
        *arc = (rp_graph_arc){arc->to, arc->from, arc->cost};
    int64_t cost, *const truth = network_costs(&turned, goal);
    const bool pending = rp_graph_table_cost(table, goal, waypoint, &cost) == RP_PENDING;
    const bool cyclic = network_has_negative_cycle(&turned);
    for (rp_node_id from = 0; from <= turned.node_count; from++) {
        const rp_status expected = from == turned.node_count        ? RP_START_OUTSIDE
                                   : pending                        ? RP_PENDING
                                   : cyclic                         ? RP_NEGATIVE_CYCLE
                                   : truth[from] == NETWORK_NO_PATH ? RP_NO_PATH
                                                                    : RP_OK;
        rp_arc_id id;
        assert_int_equal(rp_graph_table_cost(table, from, waypoint, &cost), expected);
        assert_int_equal(rp_graph_table_step(table, from, waypoint, &id), expected);
        assert_int_equal(cost, expected == RP_OK ? truth[from] : INT64_MAX);
        if (expected == RP_OK)
            follow_arcs(table, graph, waypoint, from, goal, cost);
        else
            assert_int_equal(id, UINT32_MAX);
    }
    free(truth);
    network_free(&turned);
    return !pending;
}

uint64_t finish_grid_table(rp_grid_table *table, uint64_t work) {
    uint64_t calls = 1;
    while (rp_grid_table_refresh(table, (rp_budget){.work = work}) == RP_PENDING)
        assert_true(++calls < MOST_CALLS);
    return calls;
}

uint64_t finish_graph_table(rp_graph_table *table, uint64_t work) {
    uint64_t calls = 1;
    while (rp_graph_table_refresh(table, (rp_budget){.work = work}) == RP_PENDING)
        assert_true(++calls < MOST_CALLS);
    return calls;
}
