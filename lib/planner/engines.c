/* The searches that a grid planner can run, and the choice among them. */
#include <math.h>

#include "planner/planner.h"

static rp_outcome begin(rp_grid_planner *planner, const rp_engine *engine, rp_algorithm algorithm,
                        rp_cell far_end, rp_query *query) {
    rp_field_reset(&planner->field, planner->grid);
    planner->engine = engine;
    planner->ran = algorithm;
    planner->search_work = 0;
    planner->tiles.detouring = false;
    query->from_scratch = true;
    query->resumed = false;
    return engine->begin(planner, far_end, query);
}

rp_outcome rp_hand_over(rp_grid_planner *planner, const rp_engine *engine, rp_algorithm algorithm,
                        rp_cell far_end, rp_query *query) {
    RP_DO(begin(planner, engine, algorithm, far_end, query));
    return engine->run(planner, far_end, query);
}

/* By cells */

static rp_outcome begin_cells(rp_grid_planner *planner, rp_cell, rp_query *) {
    rp_cell_search_begin(&planner->cells, rp_roots(planner), planner->ran != RP_DIJKSTRA);
    return RP_DONE;
}

static rp_outcome run_cells(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    return rp_cell_search_answer(&planner->cells, far_end, query);
}

static rp_outcome trace_cells(rp_grid_planner *planner, rp_cell, rp_cells *path) {
    return rp_cell_search_trace(&planner->cells, path);
}

static void describe_cells(const rp_grid_planner *planner, rp_stats *stats) {
    const rp_search *const search = &planner->cells.search;
    if (search->live && search->mended) stats->algorithm = RP_DSTAR_LITE_PER_NODE;
}

static int64_t cell_g(const rp_grid_planner *planner, rp_cell cell) {
    return rp_cell_search_g(&planner->cells, cell);
}

static float in_steps(int64_t cost) {
    return cost == RP_INFINITE ? INFINITY : (float)cost / (float)RP_GRID_COST_SCALE;
}

static void read_label_page(const rp_grid_planner *planner, const void *page,
                            rp_tile_state *state) {
    const rp_label_page *const labels = page;
    state->corner = labels->corner;
    state->touched = labels->touched_in == planner->cells.call;
    for (uint32_t place = 0; place < RP_TILE_CELLS; place++)
        state->g[place / RP_TILE_SIDE][place % RP_TILE_SIDE] =
            in_steps(cell_g(planner, rp_cell_in_tile(labels->corner, place)));
}

const rp_engine rp_cell_engine = {begin_cells,    run_cells, trace_cells,
                                  describe_cells, cell_g,    read_label_page};

/* By jumps */

static rp_outcome begin_jumps(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    return rp_jps_begin(&planner->jps, far_end, rp_goal_corner(rp_roots(planner).items[0]),
                        rp_current_guide(planner), query->meter);
}

static rp_outcome run_jumps(rp_grid_planner *planner, rp_cell far_end, rp_query *query) {
    if (planner->algorithm == RP_AUTO && rp_choice_gives_up_jumps(&planner->choice, &planner->jps))
        return rp_hand_over(planner, &rp_field_engine, RP_DSTAR_LITE, far_end, query);
    return rp_jps_answer(&planner->jps, query);
}

static rp_outcome trace_jumps(rp_grid_planner *planner, rp_cell, rp_cells *path) {
    return rp_jps_trace(&planner->jps, path);
}

const rp_engine rp_jump_engine = {.begin = begin_jumps, .run = run_jumps, .trace = trace_jumps};

/* The classic searches */

static rp_outcome begin_classic(rp_grid_planner *planner, rp_cell far_end, rp_query *) {
    rp_cell_classic_begin(planner->classic, far_end);
    return RP_DONE;
}

static rp_outcome run_classic(rp_grid_planner *planner, rp_cell, rp_query *query) {
    return rp_cell_classic_answer(planner->classic, rp_roots(planner), query);
}

static rp_outcome trace_classic(rp_grid_planner *planner, rp_cell, rp_cells *path) {
    return rp_cell_classic_trace(planner->classic, path);
}

static void describe_classic(const rp_grid_planner *planner, rp_stats *stats) {
    rp_classic_describe(&planner->classic->classic, stats);
}

const rp_engine rp_classic_engine = {.begin = begin_classic,
                                     .run = run_classic,
                                     .trace = trace_classic,
                                     .describe = describe_classic};

/* The choice */

static const rp_engine *engine_for(const rp_grid_planner *planner, rp_algorithm algorithm) {
    if (algorithm == RP_DSTAR_LITE) return &rp_field_engine;
    if (algorithm == RP_JPS) return &rp_jump_engine;
    if (algorithm == RP_HIERARCHICAL) return &rp_hierarchy_engine;
    return planner->classic ? &rp_classic_engine : &rp_cell_engine;
}

/* The algorithm that should answer. Jumps cannot outlast a disturbance either. */
static rp_algorithm choose_algorithm(rp_grid_planner *planner, rp_continuity search,
                                     bool can_repair) {
    const rp_algorithm asked = planner->algorithm;
    const bool can_jump = !search.interrupted && rp_jps_can_serve(planner->grid, planner->targets);
    if (asked == RP_JPS) return can_jump ? RP_JPS : RP_ASTAR;
    if (asked == RP_HIERARCHICAL)
        return !search.at_start && rp_hierarchy_suits(planner) ? asked : RP_DSTAR_LITE;
    if (asked == RP_AUTO)
        return can_jump &&
                       rp_choose_jumps(&planner->choice, can_repair, planner->damage.map_changed)
                   ? RP_JPS
                   : RP_DSTAR_LITE;
    return planner->classic && rp_hands_over(asked, search) ? RP_DSTAR_LITE : asked;
}

rp_outcome rp_choose_engine(rp_grid_planner *planner, rp_cell far_end, rp_continuity search,
                            rp_query *query) {
    const bool can_repair = !search.new_root && planner->engine->g;
    /* A* or Dijkstra's search that was disturbed in a pause is mended by D* Lite's steps. */
    const bool can_resume = can_repair || planner->engine == &rp_hierarchy_engine;
    if (search.unchanged || (can_resume && query->resumed)) return RP_DONE;
    const rp_algorithm algorithm = choose_algorithm(planner, search, can_repair);
    if (can_repair && rp_repairs(algorithm)) return RP_DONE;
    return begin(planner, engine_for(planner, algorithm), algorithm, far_end, query);
}
