/* Distance tables, through edits, moving bounds, new arcs and moved waypoints. */
#include "soak.h"
#include "support/table_sequence.h"

enum { TURNS_A_SAMPLE = 101 };

static size_t take_turn_on_grid(void *context, uint64_t turn) {
    grid_tables *const it = context;
    const bool checks = turn % TURNS_A_SAMPLE == 0;
    turn_grid_tables(it, checks);
    const rp_rect bounds = rp_grid_bounds(it->grid);
    return checks ? (size_t)(TABLE_WAYPOINTS * bounds.width * bounds.height) : 0;
}

static void a_grid_table_endures(void **) {
    grid_tables it = {.dice.seed = 1};
    begin_grid_tables(&it, RP_KERNEL_AUTO);
    soak_play(&(soak_def){100, 300'000, &it.accounts, &it, take_turn_on_grid});
    end_grid_tables(&it);
}

static size_t take_turn_on_graph(void *context, uint64_t turn) {
    graph_tables *const it = context;
    const bool checks = turn % TURNS_A_SAMPLE == 0;
    turn_graph_tables(it, checks);
    return checks ? TABLE_WAYPOINTS * rp_graph_node_count(it->graph) : 0;
}

static void endure_on_graph(pricing prices) {
    graph_tables it = {.dice.seed = prices};
    begin_graph_tables(&it);
    it.prices = prices;
    soak_play(&(soak_def){100, 50'000, &it.accounts, &it, take_turn_on_graph});
    end_graph_tables(&it);
}

static void a_graph_table_endures(void **) {
    for (pricing prices = PLAIN; prices < PRICINGS; prices++) endure_on_graph(prices);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_grid_table_endures),
                                       cmocka_unit_test(a_graph_table_endures)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
