/* The input makes the choices of a distance table's sequence, on a grid or a graph. Between turns
 * come calls with any arguments, and refreshes that run out of memory. */
#include "fuzz/target.h"
#include "support/oracle.h"
#include "support/table_sequence.h"
#include "support/wild_calls.h"

enum { MOST_GRID_TURNS = 6, MOST_GRAPH_TURNS = 30 };

static void call_grid_table(grid_tables *it) {
    const rp_rect bounds = rp_grid_bounds(it->grid);
    const size_t waypoint = wild_number(&it->dice, TABLE_WAYPOINTS, TABLE_WAYPOINTS);
    const rp_cell cell = wild_cell(&it->dice, bounds);
    const bool exists = waypoint < TABLE_WAYPOINTS, is_on_map = oracle_holds(bounds, cell);
    int64_t cost;
    rp_cell next;
    const rp_status status = rp_grid_table_cost(it->table, cell, waypoint, &cost);
    assert_status(rp_grid_table_step(it->table, cell, waypoint, &next), status);
    assert_int_equal(status == RP_INVALID_ARGUMENT, !exists);
    assert_int_equal(status == RP_START_OUTSIDE, exists && !is_on_map);
    assert_status(rp_grid_table_set_waypoint(it->table, waypoint, cell),
                  !exists     ? RP_INVALID_ARGUMENT
                  : is_on_map ? RP_OK
                              : RP_GOAL_OUTSIDE);
    if (exists && is_on_map) it->waypoints[waypoint] = cell;
    fail_soon(&it->dice, &it->accounts);
    rp_grid_table_refresh(it->table, (rp_budget){.work = wild_budget(&it->dice)});
    it->accounts.fail_at = 0;
}

static void call_graph_table(graph_tables *it) {
    const uint32_t nodes = (uint32_t)rp_graph_node_count(it->graph);
    const size_t waypoint = wild_number(&it->dice, TABLE_WAYPOINTS, TABLE_WAYPOINTS);
    const rp_node_id node = wild_number(&it->dice, nodes, nodes);
    const bool exists = waypoint < TABLE_WAYPOINTS, is_on_map = node < nodes;
    int64_t cost;
    rp_arc_id arc;
    const rp_status status = rp_graph_table_cost(it->table, node, waypoint, &cost);
    assert_status(rp_graph_table_step(it->table, node, waypoint, &arc), status);
    assert_int_equal(status == RP_INVALID_ARGUMENT, !exists);
    assert_int_equal(status == RP_START_OUTSIDE, exists && !is_on_map);
    assert_status(rp_graph_table_set_waypoint(it->table, waypoint, node),
                  !exists     ? RP_INVALID_ARGUMENT
                  : is_on_map ? RP_OK
                              : RP_GOAL_OUTSIDE);
    if (exists && is_on_map) it->waypoints[waypoint] = node;
    fail_soon(&it->dice, &it->accounts);
    rp_graph_table_refresh(it->table, (rp_budget){.work = wild_budget(&it->dice)});
    it->accounts.fail_at = 0;
}

static void play_on_grid(dice script) {
    grid_tables it = {.dice = script};
    begin_grid_tables(&it, chance(&it.dice, 8) ? RP_KERNEL_PLAIN : RP_KERNEL_AUTO);
    for (int turn = 0; turn < MOST_GRID_TURNS && !script_is_over(&it.dice); turn++) {
        if (chance(&it.dice, 2)) call_grid_table(&it);
        turn_grid_tables(&it, true);
    }
    end_grid_tables(&it);
}

/* The first graph comes from the seed, since its arcs would take most of the input. */
static void play_on_graph(dice script) {
    graph_tables it = {.dice.seed = script.seed};
    begin_graph_tables(&it);
    it.dice = script;
    for (int turn = 0; turn < MOST_GRAPH_TURNS && !script_is_over(&it.dice); turn++) {
        if (chance(&it.dice, 2)) call_graph_table(&it);
        turn_graph_tables(&it, true);
    }
    end_graph_tables(&it);
}

void try_input(const uint8_t *bytes, size_t size) {
    dice script = {.script = bytes, .left = size};
    script.seed = (uint64_t)roll_below(&script, 1 << 16);
    (chance(&script, 2) ? play_on_grid : play_on_graph)(script);
}
