/* Stored graphs and their planners: cases that other libraries have got wrong, and the contract. */
#include "support/ledger.h"
#include "support/networks.h"
#include "support/random.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct scene {
    rp_graph *graph;
    rp_graph_planner *planner;
    rp_graph_path path;
} scene;

static scene scene_on(rp_graph *graph, rp_algorithm algorithm) {
    scene made = {.graph = graph};
    rp_graph_planner_def how = rp_graph_planner_defaults();
    how.algorithm = algorithm;
    assert_ok(rp_graph_planner_create(graph, &how, &made.planner));
    return made;
}

static scene scene_of(size_t node_count, rp_graph_arc *arcs, size_t count, rp_algorithm algorithm) {
    return scene_on(network_graph(&(network){node_count, count, arcs, nullptr}), algorithm);
}

static void close_scene(scene *s) {
    rp_graph_planner_destroy(s->planner);
    rp_graph_destroy(s->graph);
}

static void set_cost(scene *s, rp_arc_id arc, int64_t cost) {
    assert_ok(rp_graph_update(s->graph, &(rp_arc_change){arc, cost}, 1));
}

static rp_status plan(scene *s, rp_node_id start, rp_node_id goal) {
    return rp_graph_plan(s->planner, start, goal, &s->path);
}

static void assert_cost(scene *s, rp_node_id start, rp_node_id goal, int64_t cost) {
    assert_ok(plan(s, start, goal));
    assert_int_equal(s->path.cost, cost);
}

static void assert_cycle(scene *s, rp_status status, size_t length, int64_t cost) {
    network net = network_of_graph(s->graph);
    assert_status(status, RP_NEGATIVE_CYCLE);
    assert_true(network_holds(&net, &s->path));
    assert_int_equal(s->path.arc_count, length);
    assert_int_equal(s->path.nodes[0], s->path.nodes[length]);
    assert_int_equal(s->path.cost, cost);
    network_free(&net);
}

static const rp_algorithm signed_searches[] = {RP_AUTO, RP_DSTAR_LITE, RP_DSTAR_LITE_PER_NODE,
                                               RP_BELLMAN_FORD};
#define FOR_SIGNED_SEARCHES(each)                                                                  \
    for (const rp_algorithm *(each) = signed_searches; (each) < signed_searches + 4; (each)++)

static void short_chains_in_the_worst_order_have_no_cycle(void **) {
    rp_graph_arc arcs[] = {{1, 0, -1}, {2, 1, -1}, {3, 2, -1}, {4, 3, -1}};
    FOR_SIGNED_SEARCHES(algorithm) {
        for (rp_node_id last = 0; last <= COUNT_OF(arcs); last++) {
            scene s = scene_of(last + 1, arcs, last, *algorithm);
            assert_cost(&s, last, 0, -(int64_t)last);
            assert_ok(rp_graph_find_negative_cycle(s.planner, &s.path));
            close_scene(&s);
        }
    }
}

static void a_cycle_of_no_cost_turns_negative_and_back(void **) {
    rp_graph_arc arcs[] = {{0, 1, 3}, {1, 0, -3}, {1, 2, 1}};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(3, arcs, COUNT_OF(arcs), *algorithm);
        assert_cost(&s, 0, 2, 4);
        assert_int_equal(s.path.count, 3);
        set_cost(&s, 1, -4);
        assert_cycle(&s, plan(&s, 0, 2), 2, -1);
        set_cost(&s, 1, -3);
        assert_cost(&s, 0, 2, 4);
        close_scene(&s);
    }
}

static void a_cycle_comes_without_its_tails(void **) {
    rp_graph_arc arcs[] = {{0, 1, 1}, {1, 2, 1}, {2, 3, 1}, {3, 1, -5}, {3, 4, 1}, {4, 4, 0}};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(5, arcs, COUNT_OF(arcs), *algorithm);
        assert_cycle(&s, plan(&s, 0, 4), 3, -3);
        set_cost(&s, 3, RP_CLOSED);
        set_cost(&s, 5, -2);
        assert_cycle(&s, plan(&s, 0, 4), 1, -2);
        close_scene(&s);
    }
}

static void only_searches_that_can_be_right_take_negative_costs(void **) {
    rp_graph_arc arcs[] = {{0, 1, 1}, {0, 2, 5}, {2, 1, -10}, {1, 3, 1}};
    scene s = scene_of(4, arcs, COUNT_OF(arcs), RP_AUTO);
    assert_cost(&s, 0, 3, -4);
    for (rp_algorithm algorithm = RP_ASTAR; algorithm <= RP_DIJKSTRA; algorithm++) {
        scene named = scene_on(s.graph, algorithm);
        assert_status(plan(&named, 0, 3), RP_NEGATIVE_COST);
        rp_graph_planner_destroy(named.planner);
    }
    close_scene(&s);
}

static void a_cycle_off_the_way_is_no_answer(void **) {
    rp_graph_arc arcs[] = {{0, 1, 7}, {0, 2, 1}, {2, 2, -1}, {3, 3, -1}, {3, 1, 1}};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(4, arcs, COUNT_OF(arcs), *algorithm);
        assert_cost(&s, 0, 1, 7);
        assert_status(plan(&s, 2, 1), RP_NO_PATH);
        assert_cycle(&s, rp_graph_find_negative_cycle(s.planner, &s.path), 1, -1);
        close_scene(&s);
    }
}

static void free_arcs_do_not_keep_each_other_alive(void **) {
    rp_graph_arc arcs[] = {{0, 1, 0}, {1, 0, 0}, {1, 2, 5}};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(3, arcs, COUNT_OF(arcs), *algorithm);
        assert_cost(&s, 0, 2, 5);
        set_cost(&s, 2, RP_CLOSED);
        assert_status(plan(&s, 0, 2), RP_NO_PATH);
        assert_true(s.path.stats.path_changed);
        close_scene(&s);
    }
}

/* Were each to take the other's cost, the walk would stick between them until the search gave up.
 */
static void free_arcs_are_raised_without_starting_over(void **) {
    rp_graph_arc arcs[] = {{0, 1, 0}, {1, 0, 0}, {1, 2, 5}};
    scene s = scene_of(3, arcs, COUNT_OF(arcs), RP_DSTAR_LITE_PER_NODE);
    assert_ok(rp_graph_add_nodes(s.graph, nullptr, 1));
    assert_ok(rp_graph_add_arcs(s.graph, &(rp_graph_arc){3, 0, 1}, 1));
    assert_cost(&s, 3, 2, 6);
    set_cost(&s, 2, 9);
    assert_cost(&s, 3, 2, 10);
    assert_false(s.path.stats.from_scratch);
    close_scene(&s);
}

static void a_closed_arc_that_breaks_the_order_does_not_upset_a_paused_search(void **) {
    enum { LENGTH = 200 };
    rp_graph_arc arcs[LENGTH];
    for (rp_node_id i = 0; i < LENGTH; i++) arcs[i] = (rp_graph_arc){i, i + 1, -1};
    scene s = scene_of(LENGTH + 1, arcs, LENGTH, RP_BELLMAN_FORD);
    rp_graph_planner_set_budget(s.planner, (rp_budget){.work = 1});
    assert_status(plan(&s, 0, LENGTH), RP_PENDING);
    assert_ok(rp_graph_add_arcs(s.graph, &(rp_graph_arc){9, 3, RP_CLOSED}, 1));
    rp_graph_planner_set_budget(s.planner, (rp_budget){});
    assert_cost(&s, 0, LENGTH, -LENGTH);
    close_scene(&s);
}

static void a_star_of_nodes_takes_linear_work(void **) {
    enum { LEAVES = 100000 };
    rp_graph_def def = rp_graph_defaults();
    def.node_count = LEAVES + 1;
    rp_graph *graph;
    assert_ok(rp_graph_create(&def, &graph));
    for (rp_node_id leaf = 1; leaf <= LEAVES; leaf++)
        assert_ok(rp_graph_add_arcs(graph, (rp_graph_arc[]){{0, leaf, leaf}, {leaf, 0, leaf}}, 2));
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_on(graph, *algorithm);
        assert_cost(&s, LEAVES, 1, LEAVES + 1);
        assert_in_range(s.path.stats.work, 1, LEAVES / 4);
        rp_graph_planner_destroy(s.planner);
    }
    rp_graph_destroy(graph);
}

static void a_queued_node_is_reached_again_by_a_cheaper_way(void **) {
    rp_graph_arc arcs[] = {{0, 1, 1}, {1, 4, 10}, {1, 2, 1}, {2, 3, 1}, {3, 4, 1}, {0, 4, 6}};
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_IDA_STAR; algorithm++) {
        if (!serves_graphs(algorithm)) continue;
        scene s = scene_of(5, arcs, COUNT_OF(arcs), algorithm);
        assert_cost(&s, 0, 4, 4);
        close_scene(&s);
    }
}

static void costs_may_add_up_to_the_limit_and_no_further(void **) {
    const int64_t half = RP_MAX_TOTAL_COST / 2;
    rp_graph_arc arcs[] = {{0, 1, half}, {1, 2, half}};
    for (rp_algorithm algorithm = RP_AUTO; rp_algorithm_name(algorithm); algorithm++) {
        if (!serves_graphs(algorithm)) continue;
        scene s = scene_of(3, arcs, COUNT_OF(arcs), algorithm);
        assert_status(rp_graph_add_arcs(s.graph, &(rp_graph_arc){2, 0, -1}, 1), RP_COST_OVERFLOW);
        assert_status(rp_graph_update(s.graph, &(rp_arc_change){0, half + 1}, 1), RP_COST_OVERFLOW);
        assert_status(rp_graph_update(s.graph, &(rp_arc_change){0, INT64_MIN}, 1),
                      RP_COST_OVERFLOW);
        assert_cost(&s, 0, 2, RP_MAX_TOTAL_COST);
        const rp_arc_change shift[] = {{0, 2 * half}, {1, half}, {1, 0}}; /* only the end counts */
        assert_ok(rp_graph_update(s.graph, shift, COUNT_OF(shift)));
        assert_cost(&s, 0, 2, RP_MAX_TOTAL_COST);
        close_scene(&s);
    }
}

/* Each swap lowers the potentials and the labels by as much again. */
static void huge_costs_that_keep_changing_never_overflow(void **) {
    const int64_t huge = RP_MAX_TOTAL_COST / 2 - 1;
    rp_graph_arc arcs[] = {{0, 1, huge}, {1, 0, -huge}, {1, 2, 1}, {3, 2, 1}};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(4, arcs, COUNT_OF(arcs), *algorithm);
        for (int64_t turn = 0, cost = huge; turn < 99; turn++, cost = -cost) {
            assert_ok(rp_graph_update(s.graph, (rp_arc_change[]){{0, cost}, {1, -cost}}, 2));
            assert_cost(&s, 3, 2, 1);
            if (turn % 33 == 32) assert_cost(&s, 0, 2, cost + 1);
        }
        close_scene(&s);
    }
}

static void bad_input_is_named_and_changes_nothing(void **) {
    rp_graph_arc arcs[] = {{0, 1, 5}};
    scene s = scene_of(2, arcs, 1, RP_AUTO);
    assert_status(rp_graph_update(s.graph, (rp_arc_change[]){{0, 9}, {1, 9}}, 2), RP_OUTSIDE_MAP);
    assert_status(rp_graph_add_arcs(s.graph, (rp_graph_arc[]){{0, 1, 1}, {0, 2, 1}}, 2),
                  RP_OUTSIDE_MAP);
    assert_status(rp_graph_add_nodes(s.graph, &(rp_position){0, 0}, 1), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_add_nodes(s.graph, nullptr, RP_GRAPH_MAX_NODES), RP_TOO_LARGE);
    assert_status(rp_graph_update(s.graph, nullptr, 1), RP_INVALID_ARGUMENT);
    assert_status(plan(&s, 2, 0), RP_START_OUTSIDE);
    assert_status(plan(&s, 0, 2), RP_GOAL_OUTSIDE);
    assert_true(s.path.count == 0 && s.path.cost == INT64_MAX);
    assert_cost(&s, 0, 1, 5);
    assert_null(network_graph(&(network){1, 0, nullptr, &(rp_position){NAN, 0}}));

    const struct {
        rp_graph_planner_def how;
        rp_status status;
    } refused[] = {
        {{.algorithm = RP_JPS}, RP_UNSUPPORTED},
        {{.algorithm = (rp_algorithm)99}, RP_INVALID_ARGUMENT},
        {{.guidance = {.heuristic = RP_HEURISTIC_MANHATTAN}}, RP_UNSUPPORTED},
        {{.algorithm = RP_ASTAR, .guidance = {.heuristic = RP_HEURISTIC_CUSTOM}},
         RP_INVALID_ARGUMENT},
        {{.algorithm = RP_WEIGHTED_ASTAR, .guidance = {.weight = 0.5}}, RP_INVALID_ARGUMENT},
        {{.algorithm = RP_WEIGHTED_ASTAR, .guidance = {.weight = NAN}}, RP_INVALID_ARGUMENT},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        rp_graph_planner *planner;
        assert_status(rp_graph_planner_create(s.graph, &refused[i].how, &planner),
                      refused[i].status);
        assert_null(planner);
    }
    close_scene(&s);
}

static void positions_that_were_lent_can_be_added_again(void **) {
    rp_graph *const graph = network_graph(&(network){1, 0, nullptr, &(rp_position){3, 4}});
    for (size_t count = 1; count < 100; count *= 2)
        assert_ok(rp_graph_add_nodes(graph, rp_graph_positions(graph), count));
    assert_true(rp_graph_positions(graph)[127].y == 4);
    rp_graph_destroy(graph);
}

static void creating_survives_each_failed_allocation(void **) {
    network net = network_of_roads(5, 1);
    rp_status status = RP_OUT_OF_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        ledger accounts = {.fail_at = failing};
        const rp_graph_def def = {net.node_count, net.positions, net.arcs, net.arc_count,
                                  ledger_allocator(&accounts)};
        rp_graph *graph;
        status = rp_graph_create(&def, &graph);
        assert_status(status, graph ? RP_OK : RP_OUT_OF_MEMORY);
        rp_graph_destroy(graph);
        assert_int_equal(accounts.held, 0);
    }
    network_free(&net);
}

enum { SIDE = 60, NEAR = 8 * SIDE + 8, FAR = 56 * SIDE + 48 }; /* two junctions of main roads */

static scene town(network *net, rp_algorithm algorithm, bool shifted) {
    *net = network_of_roads(SIDE, 5);
    if (shifted) network_shift(net, 20000, 6);
    return scene_on(network_graph(net), algorithm);
}

static void delay(scene *s, network *net, rp_arc_id arc, int64_t by) {
    set_cost(s, arc, net->arcs[arc].cost += by);
}

/* Returns the work of a trip on which arcs grow costlier and cheaper, some of them on the route. */
static uint64_t drive(rp_algorithm algorithm, bool shifted) {
    network net;
    scene s = town(&net, algorithm, shifted);
    uint64_t seed = 9, work = 0;
    assert_ok(plan(&s, NEAR, FAR));
    for (int step = 0; step < 30; step++) {
        const rp_node_id here = s.path.nodes[1];
        const rp_arc_id passing = (rp_arc_id)random_below(&seed, (int32_t)net.arc_count);
        delay(&s, &net, s.path.arcs[random_below(&seed, (int32_t)s.path.arc_count)], 1500);
        delay(&s, &net, passing, 3000);
        assert_ok(plan(&s, here, FAR));
        work += s.path.stats.work;
        delay(&s, &net, passing, -3000);
        assert_cost(&s, here, FAR, network_cost(&net, here, FAR));
        work += s.path.stats.work;
    }
    close_scene(&s);
    network_free(&net);
    return work;
}

static void repair_takes_less_work_than_starting_over(void **) {
    assert_true(2 * drive(RP_AUTO, false) < drive(RP_ASTAR, false));
    assert_true(4 * drive(RP_AUTO, true) < drive(RP_BELLMAN_FORD, true));
}

/* Large enough for wide batches, long detours and fresh starts. */
static void a_fleet_gets_cheapest_paths_as_a_town_changes(void **) {
    for (int shifted = 0; shifted <= 1; shifted++) {
        network net;
        scene s = town(&net, RP_AUTO, shifted);
        network calm = network_of_graph(s.graph);
        uint64_t seed = 11;
        for (int turn = 0; turn < 60; turn++) {
            for (int change = 0; change < 30; change++) {
                const rp_arc_id arc = (rp_arc_id)random_below(&seed, (int32_t)net.arc_count);
                net.arcs[arc].cost =
                    one_in(&seed, 8) ? RP_CLOSED : calm.arcs[arc].cost + random_below(&seed, 4000);
                set_cost(&s, arc, net.arcs[arc].cost);
            }
            const rp_node_id start = (rp_node_id)random_below(&seed, SIDE * SIDE);
            const int64_t cost = network_cost(&net, start, FAR);
            assert_status(plan(&s, start, FAR), cost == NETWORK_NO_PATH ? RP_NO_PATH : RP_OK);
            assert_int_equal(s.path.cost, cost);
        }
        close_scene(&s);
        network_free(&net);
        network_free(&calm);
    }
}

static void the_same_query_again_takes_no_work(void **) {
    for (rp_algorithm algorithm = RP_AUTO; rp_algorithm_name(algorithm); algorithm++) {
        if (!serves_graphs(algorithm) || algorithm == RP_IDA_STAR) continue;
        network net;
        scene s = town(&net, algorithm, false);
        assert_ok(plan(&s, NEAR, FAR));
        const rp_graph_path first = s.path;
        assert_true(first.stats.work > 0 && first.stats.from_scratch && first.stats.path_changed);
        assert_cost(&s, NEAR, FAR, first.cost);
        assert_true(s.path.stats.work == 0 && !s.path.stats.path_changed);
        rp_graph_planner_reset(s.planner);
        assert_cost(&s, NEAR, FAR, first.cost);
        assert_int_equal(s.path.stats.work, first.stats.work);
        close_scene(&s);
        network_free(&net);
    }
}

static void a_paused_search_finishes_under_endless_edits(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_DIJKSTRA; algorithm++)
        for (int shifted = 0; shifted <= (algorithm < RP_ASTAR); shifted++) {
            network net;
            scene s = town(&net, algorithm, shifted);
            rp_graph_planner_set_budget(s.planner, (rp_budget){.work = 16});
            uint64_t seed = 3;
            for (int calls = 0; plan(&s, NEAR, FAR) == RP_PENDING; calls++) {
                assert_in_range(calls, 0, 400);
                delay(&s, &net, (rp_arc_id)random_below(&seed, (int32_t)net.arc_count), 500);
            }
            assert_int_equal(s.path.cost, network_cost(&net, NEAR, FAR));
            close_scene(&s);
            network_free(&net);
        }
}

/* Each algorithm that can hand over, and with negative costs those that take them. */
static void a_paused_search_finishes_while_its_goals_move(void **) {
    for (rp_algorithm algorithm = RP_AUTO; algorithm <= RP_GREEDY; algorithm++) {
        const bool takes_negative = algorithm < RP_ASTAR || algorithm == RP_BELLMAN_FORD;
        for (int shifted = 0; algorithm != RP_JPS && shifted <= takes_negative; shifted++) {
            network net;
            scene s = town(&net, algorithm, shifted);
            rp_graph_planner_set_budget(s.planner, (rp_budget){.work = 8});
            rp_node_id goals[] = {FAR, FAR - 3 * SIDE};
            uint64_t seed = 5;
            int calls = 0;
            for (; rp_graph_plan_to_any(s.planner, NEAR, goals, 2, &s.path) == RP_PENDING;
                 calls++) {
                assert_in_range(calls, 0, 800);
                goals[0] = FAR - (rp_node_id)(calls + 1) % 9;
                delay(&s, &net, (rp_arc_id)random_below(&seed, (int32_t)net.arc_count), 500);
            }
            const int64_t first = network_cost(&net, NEAR, goals[0]),
                          second = network_cost(&net, NEAR, goals[1]);
            assert_int_equal(s.path.cost, first < second ? first : second);
            assert_true(calls > 2 && network_holds(&net, &s.path));
            close_scene(&s);
            network_free(&net);
        }
    }
}

static void a_negative_arc_leads_through_one_goal_to_another(void **) {
    rp_graph_arc arcs[] = {{0, 1, 5}, {1, 2, -3}};
    const rp_node_id goals[] = {1, 2};
    FOR_SIGNED_SEARCHES(algorithm) {
        scene s = scene_of(3, arcs, COUNT_OF(arcs), *algorithm);
        assert_ok(rp_graph_plan_to_any(s.planner, 0, goals, 2, &s.path));
        assert_true(s.path.cost == 2 && s.path.count == 3);
        set_cost(&s, 1, 1);
        assert_ok(rp_graph_plan_to_any(s.planner, 0, goals, 2, &s.path));
        assert_true(s.path.cost == 5 && s.path.count == 2);
        close_scene(&s);
    }
}

static void the_statistics_name_the_search_that_ran(void **) {
    network net;
    scene s = town(&net, RP_AUTO, false);
    assert_ok(plan(&s, NEAR, FAR));
    assert_int_equal(s.path.stats.algorithm, RP_DSTAR_LITE);
    set_cost(&s, s.path.arcs[s.path.arc_count / 2], RP_CLOSED);
    assert_ok(plan(&s, NEAR, FAR));
    assert_int_equal(s.path.stats.algorithm, RP_ASTAR); /* a detour */
    close_scene(&s);
    network_free(&net);

    s = town(&net, RP_DIJKSTRA, false);
    rp_graph_planner_set_budget(s.planner, (rp_budget){.work = 40});
    assert_status(plan(&s, NEAR, FAR), RP_PENDING);
    assert_int_equal(s.path.stats.algorithm, RP_DIJKSTRA);
    set_cost(&s, 0, 1);
    assert_status(plan(&s, NEAR, FAR), RP_PENDING);
    assert_int_equal(s.path.stats.algorithm, RP_DSTAR_LITE); /* which mends it */
    close_scene(&s);
    network_free(&net);
}

static bool always(void *context) {
    ++*(int *)context;
    return true;
}

static void cancelling_pauses_and_the_search_still_ends(void **) {
    network net;
    scene s = town(&net, RP_AUTO, false);
    int polls = 0, pauses = 0;
    rp_graph_planner_set_budget(s.planner, (rp_budget){.cancel = always, .context = &polls});
    while (plan(&s, NEAR, FAR) == RP_PENDING) assert_int_equal(++pauses, polls);
    assert_true(pauses > 0);
    assert_int_equal(s.path.cost, network_cost(&net, NEAR, FAR));
    close_scene(&s);
    network_free(&net);
}

static void the_heuristic_survives_a_short_cut_and_recovers_from_it(void **) {
    network net;
    scene s = town(&net, RP_ASTAR, false);
    const rp_node_id goal = 16 * SIDE + 24;
    assert_ok(plan(&s, goal + 16, goal));
    const uint64_t informed = s.path.stats.work;
    assert_ok(rp_graph_add_arcs(s.graph, &(rp_graph_arc){NEAR, FAR, 1}, 1));
    assert_cost(&s, NEAR - 1, FAR, 1 + network_cost(&net, NEAR - 1, NEAR));
    assert_ok(plan(&s, goal + 16, goal));
    assert_true(s.path.stats.work > informed);
    for (size_t i = 0; i < 2 * net.arc_count + 2; i++)
        set_cost(&s, (rp_arc_id)net.arc_count, RP_CLOSED);
    assert_ok(plan(&s, goal + 16, goal));
    assert_int_equal(s.path.stats.work, informed);
    close_scene(&s);
    network_free(&net);
}

static void a_start_on_an_island_is_answered_at_once(void **) {
    network net;
    scene s = town(&net, RP_AUTO, false);
    const rp_node_id island = SIDE * SIDE;
    assert_ok(rp_graph_add_nodes(s.graph, net.positions, 1));
    assert_status(plan(&s, island, FAR), RP_NO_PATH);
    assert_in_range(s.path.stats.work, 0, 2);
    close_scene(&s);
    network_free(&net);
}

static int64_t misleading(void *, rp_node_id, rp_node_id to) { return to == 1 ? INT64_MAX : -5; }

static void a_heuristic_with_no_promise_gives_only_a_path(void **) {
    rp_graph_arc arcs[] = {{0, 1, 1}, {1, 2, 1}, {0, 2, 9}};
    scene s = {.graph = network_graph(&(network){3, COUNT_OF(arcs), arcs, nullptr})};
    const rp_graph_planner_def how = {
        RP_ASTAR, {.heuristic = RP_HEURISTIC_CUSTOM}, .estimate = misleading};
    assert_ok(rp_graph_planner_create(s.graph, &how, &s.planner));
    assert_cost(&s, 0, 2, 9);
    assert_int_equal(s.path.stats.quality, RP_ANY_PATH);
    close_scene(&s);
}

static void an_open_arc_that_undercuts_the_heuristic_is_used_at_once(void **) {
    rp_position positions[] = {{0, 0}, {10, 0}, {5, 100}};
    rp_graph_arc arcs[] = {{0, 1, 1000}, {0, 2, 20000}, {2, 1, 20000}};
    scene s = scene_on(network_graph(&(network){3, 3, arcs, positions}), RP_ASTAR);
    assert_cost(&s, 0, 1, 1000);
    set_cost(&s, 1, 1);
    set_cost(&s, 2, 1);
    assert_cost(&s, 0, 1, 2);
    close_scene(&s);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_chains_in_the_worst_order_have_no_cycle),
        cmocka_unit_test(a_cycle_of_no_cost_turns_negative_and_back),
        cmocka_unit_test(a_cycle_comes_without_its_tails),
        cmocka_unit_test(only_searches_that_can_be_right_take_negative_costs),
        cmocka_unit_test(a_cycle_off_the_way_is_no_answer),
        cmocka_unit_test(free_arcs_do_not_keep_each_other_alive),
        cmocka_unit_test(free_arcs_are_raised_without_starting_over),
        cmocka_unit_test(a_closed_arc_that_breaks_the_order_does_not_upset_a_paused_search),
        cmocka_unit_test(a_star_of_nodes_takes_linear_work),
        cmocka_unit_test(a_queued_node_is_reached_again_by_a_cheaper_way),
        cmocka_unit_test(costs_may_add_up_to_the_limit_and_no_further),
        cmocka_unit_test(huge_costs_that_keep_changing_never_overflow),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
        cmocka_unit_test(positions_that_were_lent_can_be_added_again),
        cmocka_unit_test(creating_survives_each_failed_allocation),
        cmocka_unit_test(repair_takes_less_work_than_starting_over),
        cmocka_unit_test(a_fleet_gets_cheapest_paths_as_a_town_changes),
        cmocka_unit_test(the_same_query_again_takes_no_work),
        cmocka_unit_test(a_paused_search_finishes_under_endless_edits),
        cmocka_unit_test(a_paused_search_finishes_while_its_goals_move),
        cmocka_unit_test(a_negative_arc_leads_through_one_goal_to_another),
        cmocka_unit_test(the_statistics_name_the_search_that_ran),
        cmocka_unit_test(cancelling_pauses_and_the_search_still_ends),
        cmocka_unit_test(the_heuristic_survives_a_short_cut_and_recovers_from_it),
        cmocka_unit_test(a_start_on_an_island_is_answered_at_once),
        cmocka_unit_test(a_heuristic_with_no_promise_gives_only_a_path),
        cmocka_unit_test(an_open_arc_that_undercuts_the_heuristic_is_used_at_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
