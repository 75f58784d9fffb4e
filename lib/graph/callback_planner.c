/* The planner of callback_graph.h: its calls, and what its session calls back. */
#include "graph/state_search.h"
#include "search/classic.h"
#include "search/session.h"

struct rp_callback_planner {
    const rp_callback_graph *graph;
    rp_memory memory;
    rp_callback_planner_def def;

    rp_session session;
    const rp_state *goals; /* the caller's, during a call */
    size_t goal_count;
    rp_places paths[2];

    bool by_classic; /* or else by the per-node search */
    bool classic_has_begun;
    rp_stats ran; /* the algorithm and the quality of the last search */
    rp_state_search search;
    rp_classic classic; /* numbers its states in the search's table */
};

/* Paths */

static size_t find_start(const void *context, unsigned buffer, size_t from) {
    const rp_callback_planner *const planner = context;
    for (const rp_places *const path = &planner->paths[buffer]; from < path->count; from++)
        if (path->items[from] == planner->session.start) return from;
    return RP_NOT_ON_PATH;
}

static bool ends_at_goal(const void *context, unsigned buffer) {
    const rp_callback_planner *const planner = context;
    const rp_places *const path = &planner->paths[buffer];
    for (size_t i = 0; i < planner->goal_count; i++)
        if (planner->goals[i] == path->items[path->count - 1]) return true;
    return false;
}

/* A path with an arc that is not allowed counts as closed. The search then finds out why. */
static int64_t price(void *context, unsigned buffer, size_t from, size_t to) {
    const rp_callback_planner *const planner = context;
    const rp_state *const states = planner->paths[buffer].items;
    int64_t cost = 0;
    for (int64_t step; from < to; from++, cost += step)
        if (rp_callback_graph_cost(planner->graph, states[from], states[from + 1], false, &step) !=
                RP_DONE ||
            step > RP_MAX_TOTAL_COST - cost)
            return RP_INFINITE;
    return cost;
}

static rp_outcome list_targets(void *context, rp_places *targets) {
    rp_callback_planner *const planner = context;
    return RP_ARRAY_ASSIGN(&planner->memory, *targets, planner->goals, planner->goal_count)
               ? RP_DONE
               : RP_NO_MEMORY;
}

/* Searches */

static rp_outcome lend_arcs(void *context, rp_node node, bool inward, rp_arc_span *arcs) {
    rp_callback_planner *const planner = context;
    return rp_states_arcs(&planner->search.states, node, inward, arcs);
}

static int64_t estimate(void *context, rp_node from, rp_node to) {
    const rp_callback_planner *const planner = context;
    return planner->search.informed ? rp_states_estimate(&planner->search.states, from, to) : 0;
}

static rp_outcome choose(void *context, rp_place, rp_continuity continuity, rp_query *query) {
    rp_callback_planner *const planner = context;
    rp_state_search *const search = &planner->search;
    const rp_algorithm algorithm = planner->def.algorithm;
    if (continuity.unchanged) return RP_DONE;
    search->search.live &= !continuity.new_root && (rp_repairs(algorithm) || query->resumed);
    planner->by_classic =
        rp_is_classic(algorithm, planner->def.guidance) && !rp_hands_over(algorithm, continuity);
    planner->classic_has_begun = false;
    const rp_bytes *const goals = &planner->session.root_goals;
    search->states.turned = continuity.at_start;
    search->goals = continuity.at_start ? &planner->session.root_start : (const void *)goals->items;
    search->goal_count = continuity.at_start ? 1 : goals->count / sizeof(rp_state);
    return RP_DONE;
}

static rp_outcome run_classic(rp_callback_planner *planner, rp_state start, rp_query *query) {
    rp_states *const states = &planner->search.states;
    rp_classic *const classic = &planner->classic;
    rp_classic_describe(classic, &planner->ran);
    planner->search.search.live = false;
    query->from_scratch |= !planner->classic_has_begun;
    RP_DO(rp_states_prepare(states, !planner->classic_has_begun, query->meter));
    rp_node node;
    if (!planner->classic_has_begun) {
        RP_DO(rp_states_meet(states, start, &node));
        rp_classic_begin(classic, node);
        planner->classic_has_begun = true;
    }
    while (classic->goals.count < planner->goal_count) {
        if (!rp_meter_pay(query->meter, RP_WORK_PER_NODE / 4)) return RP_PAUSED;
        RP_DO(rp_states_meet(states, planner->goals[classic->goals.count], &node));
        RP_DO(rp_classic_add_goal(classic, node));
    }
    return rp_classic_answer(classic, query);
}

static rp_outcome run(void *context, rp_place far_end, rp_query *query) {
    rp_callback_planner *const planner = context;
    if (planner->by_classic) return run_classic(planner, far_end, query);
    const rp_outcome outcome = rp_state_search_answer(&planner->search, far_end, query);
    planner->ran =
        (rp_stats){.algorithm = rp_per_node_algorithm(planner->def.algorithm, planner->def.guidance,
                                                      &planner->search.search)};
    return outcome;
}

static rp_outcome trace(void *context, rp_place, unsigned buffer, size_t *count) {
    rp_callback_planner *const planner = context;
    const rp_nodes *const trail =
        planner->by_classic ? &planner->classic.back.search.trail : &planner->search.search.trail;
    rp_places *const path = &planner->paths[buffer];
    if (!RP_ARRAY_RESERVE(&planner->memory, *path, trail->count)) return RP_NO_MEMORY;
    for (path->count = 0; path->count < trail->count; path->count++)
        path->items[path->count] =
            planner->search.states.met.items[trail->items[path->count]].state;
    if (planner->session.rooting.at_start) RP_ARRAY_REVERSE(*path);
    *count = path->count;
    return RP_DONE;
}

static const rp_planner_ops ops = {
    {find_start, ends_at_goal, price}, choose, run, trace, list_targets, nullptr};

/* The public calls */

rp_callback_planner_def rp_callback_planner_defaults() {
    return (rp_callback_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_callback_planner_create(const rp_callback_graph *graph,
                                     const rp_callback_planner_def *def,
                                     rp_callback_planner **planner) {
    if (planner) *planner = nullptr;
    if (!graph || !def || !planner) return RP_INVALID_ARGUMENT;
    rp_guidance guidance = def->guidance;
    RP_TRY(rp_guidance_check(guidance, def->algorithm, true));
    if (def->algorithm == RP_JPS || def->algorithm == RP_HIERARCHICAL ||
        def->algorithm == RP_BELLMAN_FORD ||
        (guidance.heuristic != RP_HEURISTIC_DEFAULT && guidance.heuristic != RP_HEURISTIC_ZERO))
        return RP_UNSUPPORTED;
    rp_memory memory;
    rp_callback_planner *const made =
        rp_allocate_owner(&memory, graph->memory.allocator, sizeof *made, def->reserve);
    if (!made) return RP_OUT_OF_MEMORY;

    guidance.consistent = true;
    const rp_any_graph view = {made, lend_arcs, estimate};
    const bool informed = def->algorithm != RP_DIJKSTRA &&
                          def->algorithm != RP_BIDIRECTIONAL_DIJKSTRA &&
                          guidance.heuristic != RP_HEURISTIC_ZERO;
    *made = (rp_callback_planner){
        .graph = graph,
        .memory = memory,
        .def = *def,
        .session = rp_session_make(&ops, made, &made->memory),
        .search = {.states = {.graph = graph, .memory = &made->memory},
                   .search = {.memory = &made->memory},
                   .informed = informed},
        .classic = rp_classic_make(view, &made->memory, def->algorithm, guidance)};
    *planner = made;
    return RP_OK;
}

void rp_callback_planner_destroy(rp_callback_planner *planner) {
    if (!planner) return;
    rp_session_destroy(&planner->session);
    rp_states_destroy(&planner->search.states);
    rp_search_destroy(&planner->search.search);
    rp_classic_destroy(&planner->classic);
    RP_ARRAY_RELEASE(&planner->memory, planner->paths[0]);
    RP_ARRAY_RELEASE(&planner->memory, planner->paths[1]);
    rp_release_owner(planner->memory, planner, sizeof *planner);
}

void rp_callback_planner_set_budget(rp_callback_planner *planner, rp_budget budget) {
    if (planner) planner->session.budget = budget;
}

void rp_callback_planner_reset(rp_callback_planner *planner) {
    if (planner) rp_session_reset(&planner->session);
}

size_t rp_callback_planner_memory(const rp_callback_planner *planner) {
    return planner ? planner->memory.asked : 0;
}

rp_status rp_callback_plan_to_any(rp_callback_planner *planner, rp_state start,
                                  const rp_state *goals, size_t count, rp_state_path *path) {
    if (path) *path = (rp_state_path){.cost = RP_INFINITE};
    if (!planner || !path || !goals || count == 0) return RP_INVALID_ARGUMENT;
    planner->goals = goals;
    planner->goal_count = count;
    rp_session *const session = &planner->session;
    const uint64_t version = planner->graph->changed.end; /* any notice may be of a cheaper arc */
    const rp_request request = {start,
                                goals,
                                count * sizeof *goals,
                                {version, version},
                                rp_pursuit_by(planner->def.algorithm)};
    rp_meter meter = rp_session_begin_call(session);
    rp_query query = rp_query_on(&meter);
    const rp_outcome outcome = rp_session_answer(session, &request, &query);

    path->stats = planner->ran;
    path->stats.work = rp_session_end_call(session, &meter, outcome == RP_PAUSED);
    path->stats.from_scratch = query.from_scratch;
    rp_kept_path *const kept = &session->path;
    if (outcome == RP_DONE || outcome == RP_UNREACHABLE)
        path->stats.path_changed = rp_kept_path_hand_over(kept, outcome == RP_DONE);
    if (outcome != RP_DONE) return rp_status_of(outcome);
    path->states = planner->paths[kept->buffer].items + kept->first;
    path->count = rp_kept_path_length(kept);
    path->cost = kept->cost;
    return RP_OK;
}

rp_status rp_callback_plan(rp_callback_planner *planner, rp_state start, rp_state goal,
                           rp_state_path *path) {
    return rp_callback_plan_to_any(planner, start, &goal, 1, path);
}
