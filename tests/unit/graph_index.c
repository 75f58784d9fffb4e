/* A graph's index: its contract, and that it saves the work that it is for. Answers on small graphs
 * are left to tests/property/random_graphs.c. */
#include "support/ledger.h"
#include "support/networks.h"
#include "support/random.h"
#include "support/testing.h"
#include "support/workers.h"

#include <stdlib.h>

enum { SIDE = 48, QUERIES = 40 };
static const rp_budget no_limit = {}, one_unit = {.work = 1};

typedef struct scene {
    network net;
    ledger accounts;
    rp_graph *graph;
    rp_graph_index *index;
    uint64_t seed;
} scene;

static network bare_roads(uint32_t side) {
    network net = network_of_roads(side, 5);
    free(net.positions);
    net.positions = nullptr;
    return net;
}

static void open_scene(scene *s, network net, rp_budget budget) {
    *s = (scene){.net = net};
    const rp_graph_def def = {net.node_count, net.positions, net.arcs, net.arc_count,
                              ledger_allocator(&s->accounts)};
    assert_ok(rp_graph_create(&def, &s->graph));
    rp_graph_index_def what = rp_graph_index_defaults();
    what.budget = budget;
    assert_ok(rp_graph_index_create(s->graph, &what, &s->index));
}

static void close_scene(scene *s) {
    rp_graph_index_destroy(s->index);
    rp_graph_destroy(s->graph);
    assert_int_equal(s->accounts.held, 0);
    network_free(&s->net);
}

static rp_graph_planner *planner_on(const scene *s, rp_algorithm algorithm, bool indexed) {
    rp_graph_planner_def how = rp_graph_planner_defaults();
    how.algorithm = algorithm;
    how.index = indexed ? s->index : nullptr;
    rp_graph_planner *planner;
    assert_ok(rp_graph_planner_create(s->graph, &how, &planner));
    return planner;
}

static uint32_t pick(uint64_t *seed, size_t count) { return (uint32_t)(random_bits(seed) % count); }

static void set_cost(scene *s, rp_arc_id arc, int64_t cost) {
    s->net.arcs[arc].cost = cost;
    assert_ok(rp_graph_update(s->graph, &(rp_arc_change){arc, cost}, 1));
}

/* Over the same first queries each time. */
typedef struct totals {
    uint64_t work, cost;
} totals;

static totals ask(rp_graph_planner *planner, size_t node_count) {
    totals sum = {0, 0};
    uint64_t seed = 1;
    for (int i = 0; i < QUERIES; i++) {
        const rp_node_id start = pick(&seed, node_count), goal = pick(&seed, node_count);
        rp_graph_path path;
        rp_graph_planner_reset(planner);
        rp_graph_plan(planner, start, goal, &path);
        sum.work += path.stats.work;
        sum.cost += (uint64_t)path.cost;
    }
    return sum;
}

/* How many times less work the index makes of them. */
static double gain(const scene *s, rp_algorithm algorithm) {
    totals sums[2];
    for (int indexed = 0; indexed < 2; indexed++) {
        rp_graph_planner *const planner = planner_on(s, algorithm, indexed);
        sums[indexed] = ask(planner, rp_graph_node_count(s->graph));
        rp_graph_planner_destroy(planner);
    }
    assert_int_equal(sums[0].cost, sums[1].cost);
    return (double)sums[0].work / (double)sums[1].work;
}

static size_t calls_to_refresh(const scene *s, rp_budget budget) {
    size_t calls = 1;
    rp_status status;
    while ((status = rp_graph_index_refresh(s->index, budget)) == RP_PENDING) calls++;
    assert_ok(status);
    return calls;
}

static void bad_arguments_are_refused(void **) {
    scene s, other;
    open_scene(&s, bare_roads(3), no_limit);
    open_scene(&other, bare_roads(3), no_limit);
    rp_graph_index_def what = rp_graph_index_defaults();
    rp_graph_index *index = s.index;
    assert_status(rp_graph_index_create(nullptr, &what, &index), RP_INVALID_ARGUMENT);
    assert_null(index);
    assert_status(rp_graph_index_create(s.graph, nullptr, &index), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_index_create(s.graph, &what, nullptr), RP_INVALID_ARGUMENT);
    what.landmarks = 0;
    assert_status(rp_graph_index_create(s.graph, &what, &index), RP_INVALID_ARGUMENT);
    what.landmarks = RP_GRAPH_MAX_LANDMARKS + 1;
    assert_status(rp_graph_index_create(s.graph, &what, &index), RP_TOO_LARGE);
    what.landmarks = RP_GRAPH_MAX_LANDMARKS;
    assert_ok(rp_graph_index_create(s.graph, &what, &index));
    rp_graph_index_destroy(index);
    rp_graph_index_destroy(nullptr);
    assert_status(rp_graph_index_refresh(nullptr, no_limit), RP_INVALID_ARGUMENT);

    rp_graph_planner_def how = rp_graph_planner_defaults();
    how.index = other.index;
    rp_graph_planner *planner;
    assert_status(rp_graph_planner_create(s.graph, &how, &planner), RP_INVALID_ARGUMENT);
    assert_null(planner);
    close_scene(&s);
    close_scene(&other);
}

static void landmarks_guide_every_search_that_has_a_heuristic(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    const rp_algorithm guided[] = {RP_AUTO, RP_DSTAR_LITE, RP_DSTAR_LITE_PER_NODE, RP_ASTAR,
                                   RP_BIDIRECTIONAL_ASTAR};
    for (size_t i = 0; i < sizeof guided / sizeof *guided; i++)
        assert_true(gain(&s, guided[i]) > 4);
    assert_true(gain(&s, RP_DIJKSTRA) == 1);
    close_scene(&s);
}

static void huge_costs_do_not_blunt_them(void **) {
    for (int outliers_only = 0; outliers_only < 2; outliers_only++) {
        network net = bare_roads(SIDE);
        for (size_t i = 0; i < net.arc_count; i += outliers_only ? 50 : 1)
            net.arcs[i].cost *= INT64_C(10000000000);
        scene s;
        open_scene(&s, net, no_limit);
        assert_true(gain(&s, RP_AUTO) > 3);
        close_scene(&s);
    }
}

static bool always(void *) { return true; }

static void building_under_a_budget_gives_the_same_index(void **) {
    scene whole, sliced;
    open_scene(&whole, bare_roads(SIDE), no_limit);
    open_scene(&sliced, bare_roads(SIDE), one_unit);
    assert_true(gain(&sliced, RP_AUTO) == 1);
    assert_status(rp_graph_index_refresh(sliced.index, (rp_budget){.cancel = always}), RP_PENDING);
    /* Two searches for each landmark, at 8 nodes a unit. */
    const size_t units = 2 * sliced.net.node_count * rp_graph_index_defaults().landmarks / 8;
    assert_in_range(calls_to_refresh(&sliced, one_unit), units * 3 / 4, 2 * units);
    assert_true(gain(&sliced, RP_AUTO) == gain(&whole, RP_AUTO));
    close_scene(&whole);
    close_scene(&sliced);
}

static void only_an_arc_that_is_cheaper_than_ever_takes_work(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    const rp_arc_id arc = (rp_arc_id)s.net.arc_count / 2;
    const int64_t cost = s.net.arcs[arc].cost;
    set_cost(&s, arc, RP_CLOSED);
    assert_true(gain(&s, RP_AUTO) > 4);
    assert_int_equal(calls_to_refresh(&s, one_unit), 1);
    set_cost(&s, arc, cost);
    assert_int_equal(calls_to_refresh(&s, one_unit), 1);

    set_cost(&s, arc, 0);
    assert_true(gain(&s, RP_AUTO) == 1);
    assert_in_range(calls_to_refresh(&s, one_unit), 2, s.net.node_count);
    assert_true(gain(&s, RP_AUTO) > 4);
    close_scene(&s);
}

static void a_negative_cost_that_passes_leaves_no_trace(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    const double before = gain(&s, RP_AUTO);
    const int64_t cost = s.net.arcs[0].cost;
    set_cost(&s, 0, -1);
    assert_ok(rp_graph_index_refresh(s.index, no_limit));
    assert_true(gain(&s, RP_AUTO) == 1);
    set_cost(&s, 0, cost);
    assert_ok(rp_graph_index_refresh(s.index, no_limit));
    assert_true(gain(&s, RP_AUTO) == before);
    close_scene(&s);
}

static void an_index_of_an_empty_graph_grows_with_it(void **) {
    scene s;
    open_scene(&s, (network){}, no_limit);
    s.net = bare_roads(SIDE);
    assert_ok(rp_graph_add_nodes(s.graph, nullptr, s.net.node_count));
    assert_ok(rp_graph_index_refresh(s.index, no_limit));
    assert_ok(rp_graph_add_arcs(s.graph, s.net.arcs, s.net.arc_count));
    assert_ok(rp_graph_index_refresh(s.index, no_limit));
    assert_true(gain(&s, RP_AUTO) > 4);
    close_scene(&s);
}

static void a_new_node_has_no_row_until_a_refresh(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    assert_ok(rp_graph_add_nodes(s.graph, nullptr, 1));
    assert_true(gain(&s, RP_AUTO) == 1);
    assert_int_equal(calls_to_refresh(&s, one_unit), 1);
    assert_true(gain(&s, RP_AUTO) > 4);
    close_scene(&s);
}

/* Or else a refresh could change them under a paused search, with no edit to disturb it. */
static void landmarks_that_are_to_be_chosen_anew_are_not_used(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    for (size_t i = 0; i <= s.net.arc_count; i++)
        assert_ok(rp_graph_add_arcs(s.graph, &(rp_graph_arc){0, 1, RP_CLOSED}, 1));
    assert_true(gain(&s, RP_AUTO) == 1);
    close_scene(&s);
}

static void a_search_that_outgrows_its_corridor_goes_on(void **) {
    scene s;
    open_scene(&s, bare_roads(120), one_unit);
    rp_graph_index_destroy(s.index);
    assert_ok(rp_graph_index_create(s.graph, &(rp_graph_index_def){.landmarks = 1}, &s.index));
    assert_true(gain(&s, RP_AUTO) > 0.5); /* a node counts double outside a sweep */
    close_scene(&s);
}

static void landmarks_see_that_there_is_no_path(void **) {
    network net = bare_roads(SIDE);
    const rp_node_id half = (rp_node_id)net.node_count / 2, last = 2 * half - SIDE;
    for (rp_graph_arc *arc = net.arcs; arc < net.arcs + net.arc_count; arc++)
        if (arc->from < half && arc->to >= half) arc->cost = RP_CLOSED;
    scene s;
    open_scene(&s, net, no_limit);
    rp_graph_planner *const planner = planner_on(&s, RP_AUTO, true);
    rp_graph_path path;
    assert_status(rp_graph_plan(planner, 0, last, &path), RP_NO_PATH);
    assert_int_equal(path.stats.work, 0);
    assert_ok(rp_graph_plan_to_any(planner, 0, (rp_node_id[]){last, 1}, 2, &path));
    assert_ok(rp_graph_plan(planner, last, 0, &path));

    /* They do not see an island that forms later, which must not cost a whole search. */
    for (rp_arc_id arc = 0; arc < net.arc_count; arc++)
        if (net.arcs[arc].from == last) set_cost(&s, arc, RP_CLOSED);
    rp_graph_planner_reset(planner);
    assert_status(rp_graph_plan(planner, last, 0, &path), RP_NO_PATH);
    assert_in_range(path.stats.work, 1, 80);
    rp_graph_planner_destroy(planner);
    close_scene(&s);
}

/* The straight line is all that a search has on an island that got no landmark. */
static void positions_serve_where_landmarks_do_not(void **) {
    scene s;
    open_scene(&s, network_of_roads(SIDE, 5), no_limit);
    const rp_node_id count = (rp_node_id)s.net.node_count;
    for (rp_graph_arc *arc = s.net.arcs; arc < s.net.arcs + s.net.arc_count; arc++)
        *arc = (rp_graph_arc){arc->from + count, arc->to + count, arc->cost};
    assert_ok(rp_graph_add_nodes(s.graph, s.net.positions, count));
    assert_ok(rp_graph_add_arcs(s.graph, s.net.arcs, s.net.arc_count));
    assert_ok(rp_graph_index_refresh(s.index, no_limit));
    rp_graph_path paths[2];
    for (int indexed = 0; indexed < 2; indexed++) {
        rp_graph_planner *const planner = planner_on(&s, RP_AUTO, indexed);
        assert_ok(rp_graph_plan(planner, count, count + count / 2 + 24, &paths[indexed]));
        rp_graph_planner_destroy(planner);
    }
    assert_int_equal(paths[0].stats.work, paths[1].stats.work);
    close_scene(&s);
}

/* Its landmarks change, or come and go, between any two calls. */
static void a_paused_search_ends_though_the_index_never_rests(void **) {
    for (int lags = 0; lags < 2; lags++) {
        scene s;
        open_scene(&s, bare_roads(SIDE), no_limit);
        rp_graph_planner *const planner = planner_on(&s, RP_AUTO, true);
        rp_graph_planner_set_budget(planner, one_unit);
        const rp_node_id goal = SIDE * (SIDE - 1) + 40;
        rp_graph_path path;
        for (int calls = 0; rp_graph_plan(planner, 0, goal, &path) == RP_PENDING; calls++) {
            assert_true(calls < SIDE * SIDE / 4);
            if (!lags || calls % 2 == 0) set_cost(&s, 1, s.net.arcs[1].cost - 1);
            if (!lags || calls % 2 == 1) assert_ok(rp_graph_index_refresh(s.index, no_limit));
        }
        assert_int_equal(path.cost, network_cost(&s.net, 0, goal));
        rp_graph_planner_destroy(planner);
        close_scene(&s);
    }
}

/* A query that the kept path answers comes between the two halves of a search from both ends. */
static void a_classic_search_ends_with_the_heuristic_that_it_began_with(void **) {
    const rp_node_id goal = 40 * SIDE + 40, elsewhere = 40;
    uint64_t work[2];
    for (int indexed = 0; indexed < 2; indexed++) {
        scene s;
        open_scene(&s, bare_roads(SIDE), one_unit);
        rp_graph_planner *const planner = planner_on(&s, RP_BIDIRECTIONAL_ASTAR, indexed);
        rp_graph_path path;
        assert_ok(rp_graph_plan(planner, goal - 1, goal, &path));
        rp_graph_planner_set_budget(planner, (rp_budget){.work = 20});
        assert_status(rp_graph_plan(planner, elsewhere, goal, &path), RP_PENDING);
        assert_ok(rp_graph_plan(planner, goal - 1, goal, &path));
        assert_ok(rp_graph_index_refresh(s.index, no_limit));
        rp_graph_planner_set_budget(planner, no_limit);
        assert_ok(rp_graph_plan(planner, elsewhere, goal, &path));
        work[indexed] = path.stats.work;
        rp_graph_planner_destroy(planner);
        close_scene(&s);
    }
    assert_int_equal(work[0], work[1]);
}

/* The goal flees at every call, so that the search is rooted at the start. */
static void landmarks_shorten_a_pursuit(void **) {
    scene s;
    open_scene(&s, bare_roads(SIDE), no_limit);
    int calls[2] = {0, 0};
    for (int indexed = 0; indexed < 2; indexed++) {
        rp_graph_planner *const planner = planner_on(&s, RP_AUTO, indexed);
        rp_graph_planner_set_budget(planner, (rp_budget){.work = 2});
        rp_graph_path path;
        rp_node_id goal;
        do goal = 40 * SIDE + 40 + (rp_node_id)(calls[indexed]++ % 3);
        while (rp_graph_plan(planner, 0, goal, &path) == RP_PENDING);
        assert_int_equal(path.cost, network_cost(&s.net, 0, goal));
        rp_graph_planner_destroy(planner);
    }
    assert_true(3 * calls[1] < calls[0]);
    close_scene(&s);
}

/* The graph is large enough for detours to be cut short. */
static void long_trips_through_traffic_stay_cheapest(void **) {
    scene s;
    open_scene(&s, bare_roads(100), no_limit);
    rp_graph_planner *const planner = planner_on(&s, RP_AUTO, true);
    rp_graph_path path = {};
    rp_node_id start = 0, goal = 0;
    for (int step = 0; step < 120; step++) {
        if (step % 8 == 0 || path.arc_count < 2) {
            start = pick(&s.seed, s.net.node_count);
            goal = pick(&s.seed, s.net.node_count);
        } else {
            start = path.nodes[1];
            const rp_arc_id jam = path.arcs[pick(&s.seed, path.arc_count)];
            set_cost(&s, jam, s.net.arcs[jam].cost + (INT64_C(1000) << pick(&s.seed, 8)));
        }
        const rp_arc_id arc = pick(&s.seed, s.net.arc_count);
        set_cost(&s, arc, s.net.arcs[arc].cost / 2);
        rp_graph_index_refresh(s.index, one_in(&s.seed, 5) ? one_unit : no_limit);
        rp_graph_plan(planner, start, goal, &path);
        assert_int_equal(path.cost, network_cost(&s.net, start, goal));
    }
    rp_graph_planner_destroy(planner);
    close_scene(&s);
}

static void a_refresh_carries_on_after_any_failed_allocation(void **) {
    size_t failing = 1;
    for (bool failed = true; failed; failing++) {
        scene s;
        open_scene(&s, bare_roads(20), one_unit);
        s.accounts.fail_at = s.accounts.allocations + failing;
        assert_ok_at_second_try(rp_graph_index_refresh(s.index, no_limit));
        for (rp_arc_id arc = 0; arc < s.net.arc_count; arc += 9)
            set_cost(&s, arc, s.net.arcs[arc].cost / 2);
        assert_ok_at_second_try(rp_graph_index_refresh(s.index, no_limit));
        failed = s.accounts.allocations >= s.accounts.fail_at;
        s.accounts.fail_at = 0;
        assert_true(gain(&s, RP_AUTO) > 2);
        close_scene(&s);
    }
    assert_true(failing > 10);
}

typedef struct errand {
    rp_graph_planner *planner;
    totals sum;
} errand;

static void run_errand(void *errands, size_t index) {
    errand *const mine = (errand *)errands + index;
    mine->sum = ask(mine->planner, (size_t)SIDE * SIDE);
}

static void threads_share_an_index(void **) {
    enum { THREADS = 3 };
    network net = bare_roads(SIDE);
    scene s = {.net = net, .graph = network_graph(&net)}; /* a ledger is for one thread */
    const rp_graph_index_def what = rp_graph_index_defaults();
    assert_ok(rp_graph_index_create(s.graph, &what, &s.index));
    errand errands[THREADS + 1];
    for (size_t i = 0; i <= THREADS; i++) errands[i].planner = planner_on(&s, RP_AUTO, true);
    workers *const pool = start_workers(THREADS);
    run_on_workers(pool, run_errand, errands, THREADS);
    stop_workers(pool);
    run_errand(errands, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        assert_memory_equal(&errands[i].sum, &errands[THREADS].sum, sizeof(totals));
    for (size_t i = 0; i <= THREADS; i++) rp_graph_planner_destroy(errands[i].planner);
    close_scene(&s);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(landmarks_guide_every_search_that_has_a_heuristic),
        cmocka_unit_test(huge_costs_do_not_blunt_them),
        cmocka_unit_test(building_under_a_budget_gives_the_same_index),
        cmocka_unit_test(only_an_arc_that_is_cheaper_than_ever_takes_work),
        cmocka_unit_test(a_negative_cost_that_passes_leaves_no_trace),
        cmocka_unit_test(an_index_of_an_empty_graph_grows_with_it),
        cmocka_unit_test(a_new_node_has_no_row_until_a_refresh),
        cmocka_unit_test(landmarks_that_are_to_be_chosen_anew_are_not_used),
        cmocka_unit_test(a_search_that_outgrows_its_corridor_goes_on),
        cmocka_unit_test(landmarks_see_that_there_is_no_path),
        cmocka_unit_test(positions_serve_where_landmarks_do_not),
        cmocka_unit_test(a_paused_search_ends_though_the_index_never_rests),
        cmocka_unit_test(a_classic_search_ends_with_the_heuristic_that_it_began_with),
        cmocka_unit_test(landmarks_shorten_a_pursuit),
        cmocka_unit_test(long_trips_through_traffic_stay_cheapest),
        cmocka_unit_test(a_refresh_carries_on_after_any_failed_allocation),
        cmocka_unit_test(threads_share_an_index),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
