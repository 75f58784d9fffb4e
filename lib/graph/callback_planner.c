/* The planner of callback_graph.h: picks the search for each query, and keeps the last path. */
#include "graph/state_search.h"
#include "search/classic.h"

#include <string.h>

typedef RP_ARRAY(rp_state) state_list;

typedef struct query {
    rp_state start, goal;
    uint64_t version; /* of the graph */
    rp_status status;
    int64_t cost;
} query;

struct rp_callback_planner {
    const rp_callback_graph *graph;
    rp_memory memory;
    rp_callback_planner_def def;
    rp_budget budget;
    rp_state_search search;
    rp_classic classic; /* numbers its states in the search's table */

    query last;
    state_list found; /* by the search just ended */
    state_list path;  /* the last answer; it outlasts pauses */
    size_t first;     /* of what remains of it */
};

static const query never_asked = {.status = RP_INVALID_ARGUMENT};

static rp_status lend_arcs(void *context, rp_node node, bool inward, rp_arc_span *arcs) {
    rp_callback_planner *const planner = context;
    return rp_states_arcs(&planner->search.states, node, inward, arcs);
}

static int64_t estimate(void *context, rp_node from, rp_node to) {
    const rp_callback_planner *const planner = context;
    if (planner->def.guidance.heuristic == RP_HEURISTIC_ZERO) return 0;
    return rp_states_estimate(&planner->search.states, from, to);
}

rp_callback_planner_def rp_callback_planner_defaults(void) {
    return (rp_callback_planner_def){.algorithm = RP_AUTO};
}

rp_status rp_callback_planner_create(const rp_callback_graph *graph,
                                     const rp_callback_planner_def *def,
                                     rp_callback_planner **planner) {
    if (planner) *planner = NULL;
    if (!graph || !def || !planner) return RP_INVALID_ARGUMENT;
    rp_guidance guidance = def->guidance;
    RP_TRY(rp_guidance_check(guidance, def->algorithm, true));
    if (def->algorithm == RP_JPS || def->algorithm == RP_BELLMAN_FORD ||
        (guidance.heuristic != RP_HEURISTIC_DEFAULT && guidance.heuristic != RP_HEURISTIC_ZERO))
        return RP_UNSUPPORTED;
    rp_memory memory = {.allocator = graph->memory.allocator};
    rp_callback_planner *const made = rp_allocate(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;

    guidance.consistent = true;
    const rp_any_graph view = {made, lend_arcs, estimate};
    *made = (rp_callback_planner){
        .graph = graph,
        .memory = memory,
        .def = *def,
        .search = {.states = {.graph = graph, .memory = &made->memory},
                   .session = {.algorithm = def->algorithm},
                   .search = {.memory = &made->memory}},
        .classic = rp_classic_make(view, &made->memory, def->algorithm, guidance),
        .last = never_asked};
    *planner = made;
    return RP_OK;
}

void rp_callback_planner_destroy(rp_callback_planner *planner) {
    if (!planner) return;
    rp_states_destroy(&planner->search.states);
    rp_search_destroy(&planner->search.search);
    rp_classic_destroy(&planner->classic);
    rp_memory memory = planner->memory;
    RP_ARRAY_RELEASE(&memory, planner->found);
    RP_ARRAY_RELEASE(&memory, planner->path);
    rp_release(&memory, planner, 1, sizeof *planner);
}

void rp_callback_planner_set_budget(rp_callback_planner *planner, rp_budget budget) {
    if (planner) planner->budget = budget;
}

void rp_callback_planner_reset(rp_callback_planner *planner) {
    if (!planner) return;
    planner->search.session.live = false;
    planner->last = never_asked;
    planner->path.count = 0;
}

static bool is_asked_again(const rp_callback_planner *planner, const query *asked) {
    const query *const last = &planner->last;
    return last->start == asked->start && last->goal == asked->goal &&
           last->version == asked->version;
}

static bool uses_classic(const rp_callback_planner *planner) {
    return !rp_is_per_node(planner->def.algorithm, planner->def.guidance.heuristic);
}

static rp_status by_nodes(rp_callback_planner *planner, query *asked, rp_meter *meter,
                          rp_stats *stats) {
    RP_TRY(rp_state_search_answer(&planner->search, asked->start, asked->goal, meter, stats));
    const rp_nodes *const trail = &planner->search.search.trail;
    asked->cost = planner->search.states.met.items[trail->items[0]].label.rhs;
    return asked->cost > RP_MAX_TOTAL_COST ? RP_COST_OVERFLOW : RP_OK;
}

static rp_status by_classic(rp_callback_planner *planner, query *asked, rp_meter *meter,
                            rp_stats *stats) {
    rp_classic *const classic = &planner->classic;
    if (planner->last.status != RP_PENDING || !is_asked_again(planner, asked)) {
        rp_states *const states = &planner->search.states;
        rp_node start, goal;
        stats->from_scratch = true;
        rp_states_clear(states);
        RP_TRY(rp_states_meet(states, asked->start, &start));
        RP_TRY(rp_states_meet(states, asked->goal, &goal));
        rp_classic_begin(classic, start);
        RP_TRY(rp_classic_add_goal(classic, goal));
    }
    RP_TRY(rp_classic_run(classic, meter));
    asked->cost = classic->cost;
    return RP_OK;
}

static rp_status list_states(rp_callback_planner *planner, const rp_nodes *trail) {
    state_list *const found = &planner->found;
    if (!RP_ARRAY_RESERVE(&planner->memory, *found, trail->count)) return RP_OUT_OF_MEMORY;
    for (found->count = 0; found->count < trail->count; found->count++)
        found->items[found->count] =
            planner->search.states.met.items[trail->items[found->count]].state;
    return RP_OK;
}

/* Whether the last path, from `place` on, is the one found, or as cheap as can be. */
static bool rest_serves(const rp_callback_planner *planner, size_t place, int64_t cost,
                        rp_quality quality) {
    const rp_state *const rest = planner->path.items + place;
    const size_t count = planner->path.count - place;
    if (count == planner->found.count && !memcmp(rest, planner->found.items, count * sizeof *rest))
        return true;
    if (quality != RP_OPTIMAL || rest[count - 1] != planner->found.items[planner->found.count - 1])
        return false;
    for (size_t i = 1; i < count; i++) {
        int64_t step;
        if (rp_callback_graph_cost(planner->graph, rest[i - 1], rest[i], false, &step) != RP_OK ||
            step > cost)
            return false;
        cost -= step;
    }
    return cost == 0;
}

static void adopt_path(rp_callback_planner *planner, const query *asked, rp_stats *stats) {
    size_t place = planner->first;
    while (place < planner->path.count && planner->path.items[place] != asked->start) place++;
    if (place < planner->path.count && rest_serves(planner, place, asked->cost, stats->quality)) {
        planner->first = place;
        return;
    }
    const state_list old = planner->path;
    planner->path = planner->found;
    planner->found = old;
    planner->first = 0;
    stats->path_changed = true;
}

static rp_status search(rp_callback_planner *planner, query *asked, rp_meter *meter,
                        rp_stats *stats) {
    const bool classic = uses_classic(planner);
    RP_TRY((classic ? by_classic : by_nodes)(planner, asked, meter, stats));
    RP_TRY(list_states(planner, classic ? &planner->classic.back.search.trail
                                        : &planner->search.search.trail));
    adopt_path(planner, asked, stats);
    return RP_OK;
}

rp_status rp_callback_plan(rp_callback_planner *planner, rp_state start, rp_state goal,
                           rp_state_path *path) {
    if (path) *path = (rp_state_path){.cost = RP_INFINITE};
    if (!planner || !path) return RP_INVALID_ARGUMENT;
    rp_stats *const stats = &path->stats;
    stats->algorithm = rp_session_algorithm(&planner->search.session);
    if (uses_classic(planner)) rp_classic_describe(&planner->classic, stats);

    query asked = {.start = start, .goal = goal, .version = planner->graph->changed.end};
    const bool answered = planner->last.status == RP_OK || planner->last.status == RP_NO_PATH;
    if (!answered || !is_asked_again(planner, &asked)) {
        rp_meter meter = rp_meter_start(planner->budget);
        asked.status = search(planner, &asked, &meter, stats);
        stats->work = rp_meter_units(&meter);
        planner->last = asked;
    }
    if (planner->last.status == RP_NO_PATH) {
        stats->path_changed = planner->path.count > 0;
        planner->path.count = 0;
    }
    RP_TRY(planner->last.status);
    path->states = planner->path.items + planner->first;
    path->count = planner->path.count - planner->first;
    path->cost = planner->last.cost;
    return RP_OK;
}
