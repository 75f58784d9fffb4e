#include "support/table_sequence.h"
#include "support/testing.h"

typedef graph_tables sequence;

enum { MOST_ARCS = 6 * TABLE_MOST_NODES };

static int32_t roll(sequence *it, int32_t low, int32_t high) {
    return low + roll_below(&it->dice, high - low + 1);
}

static uint32_t any_below(sequence *it, size_t count) {
    return (uint32_t)roll_below(&it->dice, (int32_t)count);
}

static int64_t any_cost(sequence *it, rp_graph_arc arc) {
    if (chance(&it->dice, 5)) return RP_CLOSED;
    const int64_t slack = chance(&it->dice, 2) ? 0 : roll_below(&it->dice, 4);
    switch (it->prices) {
    case FREE: return slack;
    case SHIFTED: return slack + it->potentials[arc.from] - it->potentials[arc.to];
    case WILD: return roll(it, -2, 20);
    case VAST: return slack * (RP_MAX_TOTAL_COST / 16);
    default: return roll(it, 1, 100);
    }
}

static void assert_ok_unless_too_costly(rp_status status) {
    if (status != RP_COST_OVERFLOW) assert_ok(status);
}

/* Arcs join near neighbours, so that paths are long. */
static void add_arc(sequence *it) {
    const size_t count = rp_graph_node_count(it->graph);
    rp_graph_arc arc = {.from = any_below(it, count)};
    arc.to = (rp_node_id)((arc.from + 4 * count - 4 + any_below(it, 9)) % count);
    arc.cost = any_cost(it, arc);
    assert_ok_unless_too_costly(rp_graph_add_arcs(it->graph, &arc, 1));
}

static void change_arc(sequence *it, rp_arc_id id) {
    rp_graph_arc arc;
    if (rp_graph_read_arc(it->graph, id, &arc) != RP_OK) return;
    const rp_arc_change change = {it->last_changed = id, any_cost(it, arc)};
    assert_ok_unless_too_costly(rp_graph_update(it->graph, &change, 1));
}

static void change_arcs(sequence *it, int32_t count) {
    while (count-- > 0) change_arc(it, any_below(it, rp_graph_arc_count(it->graph) + 1));
}

static void disturb(sequence *it) {
    const size_t which = any_below(it, TABLE_WAYPOINTS), nodes = rp_graph_node_count(it->graph);
    switch (roll_below(&it->dice, 24)) {
    case 0:
        it->waypoints[which] = any_below(it, nodes);
        assert_ok(rp_graph_table_set_waypoint(it->table, which, it->waypoints[which]));
        break;
    case 1: assert_ok(rp_graph_add_nodes(it->graph, nullptr, nodes < TABLE_MOST_NODES)); break;
    case 2: change_arcs(it, chance(&it->dice, 4) ? 1000 : 30); break;
    case 3:
    case 4:
    case 5:
        if (rp_graph_arc_count(it->graph) < MOST_ARCS) add_arc(it);
        break;
    default: chance(&it->dice, 2) ? change_arc(it, it->last_changed) : change_arcs(it, 2);
    }
}

static void check(const sequence *it, bool finished) {
    for (size_t i = 0; i < TABLE_WAYPOINTS; i++)
        assert_true(graph_table_holds(it->table, it->graph, i, it->waypoints[i]) || !finished);
}

void begin_graph_tables(sequence *it) {
    const size_t nodes = 1 + any_below(it, chance(&it->dice, 6) ? TABLE_MOST_NODES / 2 : 24);
    it->prices = (pricing)roll_below(&it->dice, PRICINGS);
    for (size_t i = 0; i < TABLE_MOST_NODES; i++) it->potentials[i] = roll_below(&it->dice, 10);
    assert_ok(rp_graph_create(
        &(rp_graph_def){.node_count = nodes, .allocator = ledger_allocator(&it->accounts)},
        &it->graph));
    for (size_t arcs = any_below(it, 7) * nodes; arcs > 0; arcs--) add_arc(it);
    for (size_t i = 0; i < TABLE_WAYPOINTS; i++) it->waypoints[i] = any_below(it, nodes);
    const rp_graph_table_def what = {it->waypoints, TABLE_WAYPOINTS, {.work = any_below(it, 4)}};
    assert_ok(rp_graph_table_create(it->graph, &what, &it->table));
}

void turn_graph_tables(sequence *it, bool checks) {
    rp_status status = RP_PENDING;
    do {
        disturb(it);
        const rp_budget budget = {.work = chance(&it->dice, 2) ? 1 : 1 + any_below(it, 12)};
        status = chance(&it->dice, 4) ? RP_PENDING : rp_graph_table_refresh(it->table, budget);
    } while (!chance(&it->dice, 5));
    if (checks) check(it, status != RP_PENDING);
    finish_graph_table(it->table, any_below(it, 3));
    if (checks) check(it, true);
}

void end_graph_tables(sequence *it) {
    rp_graph_table_destroy(it->table);
    rp_graph_destroy(it->graph);
    assert_int_equal(it->accounts.held, 0);
}
