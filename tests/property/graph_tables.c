/* Random sequences of changes to a graph, with every look-up held to a textbook Bellman-Ford's.
 * REPLAN_SEQUENCES=first,count plays others, or more of them. */
#include "support/random.h"
#include "support/seeds.h"
#include "support/tables.h"
#include "support/testing.h"

enum { WAYPOINTS = 2, TURNS = 40, MOST_NODES = 400 };

/* Free arcs make cycles that cost nothing. A shift by potentials makes arcs negative but no cycle.
 * Wild costs make negative cycles come and go, and vast ones come near the graph's limit. */
typedef enum pricing { PLAIN, FREE, SHIFTED, WILD, VAST, PRICINGS } pricing;

typedef struct sequence {
    uint64_t seed;
    rp_graph *graph;
    pricing prices;
    int32_t potentials[MOST_NODES];
    rp_node_id waypoints[WAYPOINTS];
    rp_graph_table *table;
    rp_arc_id last_changed;
} sequence;

static uint32_t any_below(sequence *it, size_t count) {
    return (uint32_t)random_below(&it->seed, (int32_t)count);
}

static int64_t any_cost(sequence *it, rp_graph_arc arc) {
    if (one_in(&it->seed, 5)) return RP_CLOSED;
    const int64_t slack = one_in(&it->seed, 2) ? 0 : random_below(&it->seed, 4);
    switch (it->prices) {
    case FREE: return slack;
    case SHIFTED: return slack + it->potentials[arc.from] - it->potentials[arc.to];
    case WILD: return random_between(&it->seed, -2, 20);
    case VAST: return slack * (RP_MAX_TOTAL_COST / 16);
    default: return random_between(&it->seed, 1, 100);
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
    const size_t which = any_below(it, WAYPOINTS), nodes = rp_graph_node_count(it->graph);
    switch (random_below(&it->seed, 24)) {
    case 0:
        it->waypoints[which] = any_below(it, nodes);
        assert_ok(rp_graph_table_set_waypoint(it->table, which, it->waypoints[which]));
        break;
    case 1: assert_ok(rp_graph_add_nodes(it->graph, nullptr, nodes < MOST_NODES)); break;
    case 2: change_arcs(it, one_in(&it->seed, 4) ? 1000 : 30); break;
    case 3:
    case 4:
    case 5: add_arc(it); break;
    default: one_in(&it->seed, 2) ? change_arc(it, it->last_changed) : change_arcs(it, 2);
    }
}

static void check(const sequence *it, bool finished) {
    for (size_t i = 0; i < WAYPOINTS; i++)
        assert_true(graph_table_holds(it->table, it->graph, i, it->waypoints[i]) || !finished);
}

static void begin(sequence *it) {
    const size_t nodes = 1 + any_below(it, one_in(&it->seed, 6) ? MOST_NODES / 2 : 24);
    it->prices = (pricing)random_below(&it->seed, PRICINGS);
    for (size_t i = 0; i < MOST_NODES; i++) it->potentials[i] = random_below(&it->seed, 10);
    assert_ok(rp_graph_create(&(rp_graph_def){.node_count = nodes}, &it->graph));
    for (size_t arcs = any_below(it, 7) * nodes; arcs > 0; arcs--) add_arc(it);
    for (size_t i = 0; i < WAYPOINTS; i++) it->waypoints[i] = any_below(it, nodes);
    const rp_graph_table_def what = {it->waypoints, WAYPOINTS, {.work = any_below(it, 4)}};
    assert_ok(rp_graph_table_create(it->graph, &what, &it->table));
}

static void play(uint64_t seed) {
    sequence it = {.seed = seed};
    begin(&it);
    for (int turn = 0; turn < TURNS; turn++) {
        rp_status status = RP_PENDING;
        do {
            disturb(&it);
            const rp_budget budget = {.work = one_in(&it.seed, 2) ? 1 : 1 + any_below(&it, 12)};
            status = one_in(&it.seed, 4) ? RP_PENDING : rp_graph_table_refresh(it.table, budget);
        } while (!one_in(&it.seed, 5));
        check(&it, status != RP_PENDING);
        finish_graph_table(it.table, any_below(&it, 3));
        check(&it, true);
    }
    rp_graph_table_destroy(it.table);
    rp_graph_destroy(it.graph);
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
