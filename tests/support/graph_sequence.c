#include "support/graph_sequence.h"

#include "graph/index.h"
#include "support/ledger.h"
#include "support/networks.h"
#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 90, MOST_ARCS = 400, MOST_CHANGES = 8, MOST_GOALS = 3, MOST_CALLS = 600 };

typedef enum cost_kind {
    TINY,
    VARIED,
    GEOMETRIC,
    HUGE_COSTS,
    SHIFTED,
    SIGNED,
    COST_KINDS
} cost_kind;

typedef struct world {
    dice dice;
    cost_kind kind;
    bool forward; /* every arc leads to a higher id, for now */
    ledger accounts;
    rp_graph_arc arcs[MOST_ARCS];
    rp_position positions[MOST_NODES];
    int32_t shifts[MOST_NODES];
    network net;
    rp_graph *graph;
    rp_callback_graph *callback_graph;
    rp_graph_index *index; /* or null */
    int32_t lag_odds;      /* against its falling behind in a turn */

    rp_algorithm algorithm;
    bool has_paused;
    rp_graph_planner *planner;
    rp_callback_planner *callback_planner; /* null where there is none for the sequence */
    rp_node_id start, goals[MOST_GOALS];
    size_t goal_count;
    int32_t goal_odds;           /* against the first goal moving in a turn */
    rp_node_id path[MOST_NODES]; /* the stored planner's last one */
    rp_arc_id path_arcs[MOST_NODES];
    size_t path_count;
    bool may_have_lost_path; /* as memory ran out while the next was being listed */
} world;

static uint32_t pick(world *w, size_t count) {
    return (uint32_t)roll_below(&w->dice, (int32_t)count);
}

static double length(const world *w, rp_state a, rp_state b) {
    return hypot(w->positions[a].x - w->positions[b].x, w->positions[a].y - w->positions[b].y);
}

static int64_t random_cost(world *w, rp_node_id from, rp_node_id to) {
    if (chance(&w->dice, 6)) return RP_CLOSED;
    switch (w->kind) {
    case TINY: return pick(w, 3);
    case VARIED: {
        /* Some costs are too great for the unit that the landmarks chose. */
        const uint32_t shift = w->index && chance(&w->dice, 8) ? pick(w, 24) : 0;
        return (int64_t)pick(w, 1U << pick(w, 20)) << shift;
    }
    case GEOMETRIC: return (int64_t)ceil(length(w, from, to)) + pick(w, 1U << pick(w, 4));
    case HUGE_COSTS: return RP_MAX_TOTAL_COST / MOST_ARCS / (1 + pick(w, 3)) - pick(w, 3);
    case SHIFTED:
        return (int64_t)pick(w, 3) - chance(&w->dice, 60) + w->shifts[from] - w->shifts[to];
    default: return chance(&w->dice, 25) ? -(int64_t)pick(w, 15) : pick(w, 20);
    }
}

static void notice(world *w, rp_state head) {
    assert_ok(rp_callback_graph_update(w->callback_graph, &head, 1));
}

static void add_nodes(world *w, size_t count) {
    const size_t first = w->net.node_count;
    if (first + count > MOST_NODES) return;
    for (size_t i = first; i < first + count; i++) {
        w->positions[i] = (rp_position){1.5 * (double)i + pick(w, 4), pick(w, 9)};
        w->shifts[i] = roll_below(&w->dice, 30);
    }
    const bool placed = w->kind == GEOMETRIC || w->kind == HUGE_COSTS || w->kind == SIGNED;
    assert_ok_at_second_try(
        rp_graph_add_nodes(w->graph, placed ? w->positions + first : nullptr, count));
    w->net.node_count += count;
}

/* Most arcs join nodes with nearby numbers, so that paths are long. */
static void add_arcs(world *w, size_t count) {
    const size_t first = w->net.arc_count, nodes = w->net.node_count;
    if (first + count > MOST_ARCS) return;
    for (size_t i = first; i < first + count; i++) {
        const rp_node_id from = pick(w, nodes);
        const size_t near = (from + 3 * nodes + pick(w, 7) - 3) % nodes;
        const rp_node_id to = chance(&w->dice, 12) ? pick(w, nodes) : (rp_node_id)near;
        w->arcs[i] = (rp_graph_arc){from, to, 0};
        if (w->forward && to <= from)
            w->arcs[i] = to < from ? (rp_graph_arc){to, from, 0}
                                   : (rp_graph_arc){0, (rp_node_id)nodes - 1, 0};
        w->arcs[i].cost = random_cost(w, w->arcs[i].from, w->arcs[i].to);
        notice(w, w->arcs[i].to);
    }
    assert_ok_at_second_try(rp_graph_add_arcs(w->graph, w->arcs + first, count));
    w->net.arc_count += count;
}

static void change_arcs(world *w) {
    rp_arc_change changes[MOST_CHANGES];
    const size_t count = w->net.arc_count == 0 ? 0 : pick(w, MOST_CHANGES);
    for (size_t i = 0; i < count; i++) {
        const bool on_path = w->path_count > 1 && chance(&w->dice, 3);
        const rp_arc_id id =
            on_path ? w->path_arcs[pick(w, w->path_count - 1)] : pick(w, w->net.arc_count);
        w->arcs[id].cost = random_cost(w, w->arcs[id].from, w->arcs[id].to);
        changes[i] = (rp_arc_change){id, w->arcs[id].cost};
        notice(w, w->arcs[id].to);
    }
    assert_ok(rp_graph_update(w->graph, changes, count));
}

/* Landmarks that planners may use must be consistent, whether or not a query would show it. */
static void check_landmarks(const world *w, bool caught_up) {
    const rp_graph_landmarks landmarks = rp_index_landmarks(w->index);
    if (caught_up && rp_graph_negative_arc_count(w->graph) == 0) assert_non_null(landmarks.rows);
    for (size_t i = 0; landmarks.rows && i < w->net.arc_count; i++) {
        const rp_graph_arc arc = w->arcs[i];
        if (arc.cost == RP_CLOSED) continue;
        assert_true(rp_landmarks_rise(&landmarks, arc.from, arc.to) <= RP_LANDMARK_FAR);
        assert_true(rp_landmarks_estimate(&landmarks, arc.from, arc.to) <= arc.cost);
    }
}

/* Leaves the index fresh, stale or half refreshed. */
static void tend_index(world *w) {
    if (!w->index) return;
    const bool lags = chance(&w->dice, w->lag_odds);
    rp_status status = RP_PENDING;
    if (!lags || chance(&w->dice, 2)) {
        const rp_budget budget = {.work = lags ? 1 + pick(w, 1U << pick(w, 6)) : 0};
        status = rp_graph_index_refresh(w->index, budget);
        assert_true(status == RP_OK || status == RP_OUT_OF_MEMORY ||
                    (lags && status == RP_PENDING));
    }
    check_landmarks(w, status == RP_OK);
}

static void add_index(world *w) {
    rp_graph_index_def what = rp_graph_index_defaults();
    what.landmarks = 1 + pick(w, chance(&w->dice, 8) ? 40 : 6);
    what.budget.work = chance(&w->dice, 2) ? 0 : 1 + pick(w, 100);
    w->lag_odds = 1 << pick(w, 4);
    assert_ok_at_second_try(rp_graph_index_create(w->graph, &what, &w->index));
}

static void reset_planners(world *w) {
    rp_graph_planner_reset(w->planner);
    rp_callback_planner_reset(w->callback_planner);
    w->path_count = 0;
}

static void take_turn(world *w) {
    if (!chance(&w->dice, 5)) change_arcs(w);
    if (chance(&w->dice, 30)) w->forward = false;
    if (chance(&w->dice, 20)) add_nodes(w, 1 + pick(w, 3));
    if (chance(&w->dice, 8)) add_arcs(w, 1 + pick(w, 4));
    if (chance(&w->dice, 150))
        for (int i = 0; i < 250; i++) change_arcs(w); /* more than the journal holds */
    if (chance(&w->dice, 3) && w->path_count > 1) w->start = w->path[1];
    if (chance(&w->dice, 4)) w->start = pick(w, w->net.node_count);
    if (chance(&w->dice, w->goal_odds)) w->goals[0] = pick(w, w->net.node_count);
    if (chance(&w->dice, 25)) {
        w->goal_count = chance(&w->dice, 2) ? 1 : 1 + pick(w, MOST_GOALS);
        for (size_t i = 0; i < w->goal_count; i++) w->goals[i] = pick(w, w->net.node_count);
    }
    if (chance(&w->dice, 60)) reset_planners(w);
}

static void successors(void *context, rp_state state, rp_arc_list *list) {
    const world *w = context;
    for (const rp_graph_arc *arc = w->arcs; arc < w->arcs + w->net.arc_count; arc++)
        if (arc->from == state) rp_arc_list_add(list, arc->to, arc->cost);
}

static void predecessors(void *context, rp_state state, rp_arc_list *list) {
    const world *w = context;
    for (const rp_graph_arc *arc = w->arcs; arc < w->arcs + w->net.arc_count; arc++)
        if (arc->to == state) rp_arc_list_add(list, arc->from, arc->cost);
}

static int64_t estimate(void *context, rp_state from, rp_state to) {
    return (int64_t)(0.999 * length(context, from, to));
}

static void set_budget(world *w, uint64_t work) {
    w->has_paused |= work > 0;
    rp_graph_planner_set_budget(w->planner, (rp_budget){.work = work});
    rp_callback_planner_set_budget(w->callback_planner, (rp_budget){.work = work});
}

static void begin(world *w, graph_sequence_def sequence) {
    const rp_algorithm algorithm = sequence.algorithm;
    *w = (world){.dice = sequence.choices,
                 .accounts = {.fail_at = sequence.failing},
                 .algorithm = algorithm};
    w->net.arcs = w->arcs;
    w->goal_count = 1;
    w->goal_odds = chance(&w->dice, 3) ? 2 : 50;
    w->kind = (cost_kind)pick(w, COST_KINDS);
    w->forward = chance(&w->dice, 8);
    rp_graph_def def = rp_graph_defaults();
    def.allocator = ledger_allocator(&w->accounts);
    assert_ok_at_second_try(rp_graph_create(&def, &w->graph));
    const rp_callback_graph_def callbacks = {
        successors, predecessors, w->kind == GEOMETRIC ? estimate : nullptr, w, def.allocator};
    assert_ok_at_second_try(rp_callback_graph_create(&callbacks, &w->callback_graph));
    add_nodes(w, 1 + pick(w, chance(&w->dice, 2) ? 10 : 80));
    const bool index_first = sequence.indexed && chance(&w->dice, 6);
    if (index_first) add_index(w);
    add_arcs(w, w->net.node_count * (2 + pick(w, 3)));
    if (sequence.indexed && !index_first) add_index(w);

    rp_graph_planner_def how = rp_graph_planner_defaults();
    how.algorithm = algorithm;
    how.index = w->index;
    if ((algorithm == RP_ASTAR || algorithm > RP_BELLMAN_FORD) &&
        (!w->index || chance(&w->dice, 8)))
        how.guidance.heuristic = (rp_heuristic)pick(w, RP_HEURISTIC_CUSTOM);
    assert_ok_at_second_try(rp_graph_planner_create(w->graph, &how, &w->planner));
    const rp_callback_planner_def callback_how = {
        .algorithm = algorithm,
        .guidance = {.heuristic = how.guidance.heuristic == RP_HEURISTIC_ZERO
                                      ? RP_HEURISTIC_ZERO
                                      : RP_HEURISTIC_DEFAULT}};
    if (w->kind < SHIFTED && algorithm != RP_BELLMAN_FORD && !w->index)
        assert_ok_at_second_try(
            rp_callback_planner_create(w->callback_graph, &callback_how, &w->callback_planner));
}

static void end(world *w) {
    rp_graph_planner_destroy(w->planner);
    rp_callback_planner_destroy(w->callback_planner);
    rp_graph_index_destroy(w->index);
    rp_graph_destroy(w->graph);
    rp_callback_graph_destroy(w->callback_graph);
    assert_int_equal(w->accounts.held, 0);
}

static bool is_goal(const world *w, rp_state node) {
    for (size_t i = 0; i < w->goal_count; i++)
        if (w->goals[i] == node) return true;
    return false;
}

static int64_t cost_to_goals(const world *w, const network *net, rp_node_id from) {
    int64_t *const costs = network_costs(net, from), least = NETWORK_NO_PATH;
    for (size_t i = 0; i < w->goal_count; i++)
        if (costs[w->goals[i]] < least) least = costs[w->goals[i]];
    free(costs);
    return least;
}

static rp_status expected_status(const world *w, int64_t best) {
    const bool takes_negative =
        w->algorithm <= RP_DSTAR_LITE_PER_NODE || w->algorithm == RP_BELLMAN_FORD;
    for (size_t i = 0; i < w->net.arc_count; i++)
        if (w->arcs[i].cost < 0 && !takes_negative) return RP_NEGATIVE_COST;
    if (best == NETWORK_UNBOUNDED) return RP_NEGATIVE_CYCLE;
    return best == NETWORK_NO_PATH ? RP_NO_PATH : RP_OK;
}

static void check_cost(const world *w, int64_t cost, int64_t best, rp_stats stats) {
    const rp_algorithm ran = stats.algorithm;
    if (w->algorithm >= RP_BELLMAN_FORD && ran != w->algorithm) /* after a disturbed pause */
        assert_true(ran == RP_DSTAR_LITE && w->has_paused && w->algorithm != RP_BREADTH_FIRST);
    const bool inflated = ran == RP_WEIGHTED_ASTAR || ran == RP_DYNAMIC_ASTAR;
    const rp_quality promised = ran >= RP_GREEDY ? RP_ANY_PATH
                                : inflated       ? RP_WITHIN_FACTOR
                                                 : RP_OPTIMAL;
    assert_int_equal(stats.quality, promised);
    if (promised == RP_OPTIMAL) assert_int_equal(cost, best);
    if (promised == RP_WITHIN_FACTOR) assert_true(stats.factor == 1.5 && 2 * cost <= 3 * best);
}

static void check_cycle(const world *w, const rp_graph_path *cycle) {
    assert_true(network_holds(&w->net, cycle));
    assert_true(cycle->cost < 0);
    assert_int_equal(cycle->nodes[0], cycle->nodes[cycle->arc_count]);
}

static void check_fewest_steps(const world *w, size_t steps) {
    rp_graph_arc arcs[MOST_ARCS];
    const network hops = {w->net.node_count, w->net.arc_count, arcs, nullptr};
    for (size_t i = 0; i < hops.arc_count; i++) {
        arcs[i] = w->arcs[i];
        if (arcs[i].cost != RP_CLOSED) arcs[i].cost = 1;
    }
    assert_int_equal(steps, cost_to_goals(w, &hops, w->start));
}

static void check_last_path_is_kept(const world *w, const rp_graph_path *path) {
    for (size_t at = 0; at < w->path_count && is_goal(w, w->path[w->path_count - 1]); at++) {
        const size_t count = w->path_count - at;
        const rp_graph_path rest = {w->path + at, count,      w->path_arcs + at,
                                    count - 1,    path->cost, {0}};
        if (w->path[at] != w->start || !network_holds(&w->net, &rest)) continue;
        assert_int_equal(path->count, count);
        assert_memory_equal(path->arcs, rest.arcs, rest.arc_count * sizeof *rest.arcs);
        assert_false(path->stats.path_changed);
        return;
    }
    assert_true(path->stats.path_changed);
}

static rp_status ask_stored(world *w, int64_t best, uint64_t budget) {
    rp_graph_path path;
    const rp_status status =
        rp_graph_plan_to_any(w->planner, w->start, w->goals, w->goal_count, &path);
    if (budget > 0) assert_in_range(path.stats.work, 0, budget);
    w->may_have_lost_path |= status == RP_OUT_OF_MEMORY;
    if (status == RP_PENDING || status == RP_OUT_OF_MEMORY) return status;
    assert_status(status, expected_status(w, best));
    if (status == RP_NEGATIVE_CYCLE) {
        check_cycle(w, &path);
        assert_true(network_cost(&w->net, w->start, path.nodes[0]) != NETWORK_NO_PATH);
        assert_true(cost_to_goals(w, &w->net, path.nodes[0]) != NETWORK_NO_PATH);
    }
    if (status == RP_NO_PATH || status == RP_NEGATIVE_CYCLE) w->path_count = 0;
    if (status != RP_OK) return status;

    assert_true(network_holds(&w->net, &path));
    assert_true(path.nodes[0] == w->start && is_goal(w, path.nodes[path.arc_count]));
    assert_in_range(path.count, 1, w->net.node_count);
    check_cost(w, path.cost, best, path.stats);
    if (w->algorithm == RP_BREADTH_FIRST) check_fewest_steps(w, path.arc_count);
    if (path.stats.quality == RP_OPTIMAL && !w->may_have_lost_path)
        check_last_path_is_kept(w, &path);
    w->may_have_lost_path = false;
    w->path_count = path.count;
    memcpy(w->path, path.nodes, path.count * sizeof *path.nodes);
    memcpy(w->path_arcs, path.arcs, path.arc_count * sizeof *path.arcs);
    return status;
}

static rp_status ask_by_callback(world *w, int64_t best, uint64_t budget) {
    if (!w->callback_planner) return RP_OK;
    rp_state_path path;
    const rp_state goals[MOST_GOALS] = {w->goals[0], w->goals[1], w->goals[2]};
    const rp_status status =
        rp_callback_plan_to_any(w->callback_planner, w->start, goals, w->goal_count, &path);
    if (budget > 0) assert_in_range(path.stats.work, 0, budget);
    if (status == RP_PENDING || status == RP_OUT_OF_MEMORY) return status;
    assert_status(status, expected_status(w, best));
    if (status != RP_OK) return status;
    assert_true(path.states[0] == w->start && is_goal(w, path.states[path.count - 1]));
    int64_t sum = 0;
    for (size_t i = 1; i < path.count; i++) {
        rp_arc_id id;
        assert_ok(rp_graph_find_arc(w->graph, (rp_node_id)path.states[i - 1],
                                    (rp_node_id)path.states[i], &id));
        assert_true(w->arcs[id].cost != RP_CLOSED);
        sum += w->arcs[id].cost;
    }
    assert_int_equal(sum, path.cost);
    check_cost(w, path.cost, best, path.stats);
    return status;
}

static bool unfinished(rp_status status) {
    return status == RP_PENDING || status == RP_OUT_OF_MEMORY;
}

static void ask_for_distances(world *w) {
    int64_t costs[MOST_NODES], *const best = network_costs(&w->net, w->start);
    rp_arc_id last[MOST_NODES];
    rp_graph_path cycle;
    rp_status status;
    while (unfinished(status = rp_graph_distances(w->planner, w->start, costs, last, &cycle))) {
    }
    if (status == RP_NEGATIVE_CYCLE) {
        check_cycle(w, &cycle);
        assert_true(best[cycle.nodes[0]] == NETWORK_UNBOUNDED);
    } else {
        assert_ok(status);
        assert_memory_equal(costs, best, w->net.node_count * sizeof *costs);
        for (rp_node_id node = 0; node < w->net.node_count; node++) {
            assert_true((last[node] == UINT32_MAX) ==
                        (node == w->start || best[node] == INT64_MAX));
            if (last[node] == UINT32_MAX) continue;
            const rp_graph_arc arc = w->arcs[last[node]];
            assert_true(arc.to == node && costs[arc.from] + arc.cost == costs[node]);
        }
    }
    free(best);

    while (unfinished(status = rp_graph_find_negative_cycle(w->planner, &cycle))) {
    }
    assert_status(status, network_has_negative_cycle(&w->net) ? RP_NEGATIVE_CYCLE : RP_OK);
    if (status != RP_OK) check_cycle(w, &cycle);
}

/* A paused search must finish, also while a goal jumps about at every call. */
static void see_through(world *w, rp_status (*ask)(world *, int64_t, uint64_t), uint64_t budget) {
    const bool can_pursue = w->algorithm != RP_BREADTH_FIRST && w->kind < SHIFTED;
    const bool restless = can_pursue && chance(&w->dice, 3);
    for (int calls = 0; unfinished(ask(w, cost_to_goals(w, &w->net, w->start), budget)); calls++) {
        assert_true(calls < MOST_CALLS || w->algorithm == RP_IDA_STAR);
        if (restless) w->goals[0] = pick(w, w->net.node_count);
        tend_index(w);
    }
}

size_t play_graph_sequence(graph_sequence_def sequence) {
    world w;
    begin(&w, sequence);
    const int32_t budget_odds = 1 << pick(&w, 6);
    const bool short_of_memory = chance(&w.dice, 4) && sequence.failing == 0;
    for (int turn = 0; turn < sequence.turns && !script_is_over(&w.dice); turn++) {
        if (short_of_memory) w.accounts.fail_at = w.accounts.allocations + 1 + pick(&w, 6);
        take_turn(&w);
        tend_index(&w);

        const uint64_t budget = chance(&w.dice, budget_odds) ? 1 + pick(&w, 3) : 0;
        const bool patient = chance(&w.dice, 3); /* or else edits come while a search is paused */
        set_budget(&w, budget);
        if (patient) {
            see_through(&w, ask_stored, budget);
            see_through(&w, ask_by_callback, budget);
        } else {
            const int64_t best = cost_to_goals(&w, &w.net, w.start);
            ask_stored(&w, best, budget);
            ask_by_callback(&w, best, budget);
        }
        if (chance(&w.dice, 15)) ask_for_distances(&w);
    }
    end(&w);
    return w.accounts.allocations;
}
