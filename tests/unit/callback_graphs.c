/* What is particular to callback graphs. random_graphs.c holds their answers to the oracle's. */
#include "support/ledger.h"
#include "support/testing.h"

/* Every 64-bit number is a state, joined to the two beside it. */
typedef struct line {
    int64_t forward, backward; /* what successors and predecessors say that a step costs */
    ledger accounts;
    rp_callback_graph *graph;
    rp_callback_planner *planner;
    rp_state_path path;
} line;

static void list_steps(rp_state state, int64_t cost, rp_arc_list *list) {
    rp_arc_list_add(list, state + 1, cost);
    rp_arc_list_add(list, state - 1, cost);
}

static void successors(void *context, rp_state state, rp_arc_list *list) {
    list_steps(state, ((const line *)context)->forward, list);
}

static void predecessors(void *context, rp_state state, rp_arc_list *list) {
    list_steps(state, ((const line *)context)->backward, list);
}

static void open_line(line *l, int64_t cost, rp_algorithm algorithm) {
    *l = (line){.forward = cost, .backward = cost};
    const rp_callback_graph_def def = {successors, predecessors, nullptr, l,
                                       ledger_allocator(&l->accounts)};
    assert_ok(rp_callback_graph_create(&def, &l->graph));
    assert_ok(rp_callback_planner_create(
        l->graph, &(rp_callback_planner_def){.algorithm = algorithm}, &l->planner));
}

static void close_line(line *l) {
    rp_callback_planner_destroy(l->planner);
    rp_callback_graph_destroy(l->graph);
    assert_int_equal(l->accounts.held, 0);
}

static rp_status plan(line *l, rp_state start, rp_state goal) {
    return rp_callback_plan(l->planner, start, goal, &l->path);
}

static void memory_goes_only_to_states_that_are_reached(void **) {
    line l;
    open_line(&l, 3, RP_AUTO);
    const size_t idle = l.accounts.held;
    assert_ok(plan(&l, UINT64_MAX - 499, 500));
    assert_true(l.path.cost == 3000 && l.path.states[499] == UINT64_MAX);
    assert_in_range(l.accounts.held - idle, 1, 150 * 2000);
    close_line(&l);
}

static void moving_along_the_path_keeps_it(void **) {
    line l;
    open_line(&l, 1, RP_AUTO);
    assert_ok(plan(&l, 0, 400));
    const uint64_t first = l.path.stats.work;
    assert_ok(plan(&l, 1, 400));
    assert_true(l.path.count == 400 && !l.path.stats.path_changed && !l.path.stats.from_scratch);
    assert_true(10 * l.path.stats.work < first);
    close_line(&l);
}

static void a_planner_that_missed_notices_starts_over(void **) {
    line l;
    open_line(&l, 5, RP_DSTAR_LITE);
    assert_ok(plan(&l, 0, 10));
    l.forward = l.backward = 2;
    for (rp_state head = 0; head < 20000; head++)
        assert_ok(rp_callback_graph_update(l.graph, &head, 1));
    assert_ok(plan(&l, 0, 10));
    assert_true(l.path.cost == 20 && l.path.stats.from_scratch);
    close_line(&l);
}

static void costs_out_of_range_are_named(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm < RP_GREEDY; algorithm++) {
        if (algorithm == RP_JPS || algorithm == RP_BELLMAN_FORD) continue;
        line l;
        open_line(&l, -1, algorithm);
        assert_status(plan(&l, 0, 10), RP_NEGATIVE_COST);
        l.forward = l.backward = RP_CLOSED - 1;
        assert_status(plan(&l, 0, 10), RP_COST_OVERFLOW);
        l.forward = l.backward = RP_MAX_TOTAL_COST;
        rp_callback_planner_set_budget(l.planner, (rp_budget){.work = 1000});
        assert_status(plan(&l, 0, 30), RP_COST_OVERFLOW);
        assert_ok(plan(&l, 0, 1));
        close_line(&l);
    }
}

static void functions_that_disagree_are_refused(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_DIJKSTRA; algorithm++)
        for (int changed = 0; changed <= 1; changed++) {
            line l;
            open_line(&l, 1, algorithm);
            if (changed) assert_ok(plan(&l, 0, 5));
            l.forward = 2;
            assert_ok(rp_callback_graph_update(l.graph, &(rp_state){3}, 1));
            assert_status(plan(&l, 0, 5), RP_INVALID_ARGUMENT);
            close_line(&l);
        }
}

static void a_search_with_no_end_stays_within_its_budget(void **) {
    line l;
    open_line(&l, 1, RP_IDA_STAR);
    rp_callback_planner_set_budget(l.planner, (rp_budget){.work = 50});
    for (int call = 0; call < 5; call++) {
        assert_status(plan(&l, 0, UINT64_MAX / 2), RP_PENDING);
        assert_int_equal(l.path.stats.work, 50);
    }
    close_line(&l);
}

static void settings_that_cannot_work_are_refused(void **) {
    line l;
    open_line(&l, 1, RP_AUTO);
    const rp_callback_planner_def refused[] = {
        {.algorithm = RP_JPS},
        {.algorithm = RP_BELLMAN_FORD},
        {RP_ASTAR, .guidance.heuristic = RP_HEURISTIC_OCTILE}};
    rp_callback_planner *planner;
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        assert_status(rp_callback_planner_create(l.graph, &refused[i], &planner), RP_UNSUPPORTED);
    rp_callback_graph *graph;
    assert_status(
        rp_callback_graph_create(&(rp_callback_graph_def){.successors = successors}, &graph),
        RP_INVALID_ARGUMENT);
    close_line(&l);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_goes_only_to_states_that_are_reached),
        cmocka_unit_test(moving_along_the_path_keeps_it),
        cmocka_unit_test(a_planner_that_missed_notices_starts_over),
        cmocka_unit_test(costs_out_of_range_are_named),
        cmocka_unit_test(functions_that_disagree_are_refused),
        cmocka_unit_test(a_search_with_no_end_stays_within_its_budget),
        cmocka_unit_test(settings_that_cannot_work_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
