/* The inside of a grid planner.
 *
 * planner.c checks a query, and tolerance.c decides which cells to make for. searches.c hands those
 * to the session, which calls back into path.c for the kept path and engines.c for a search. */
#ifndef RP_PLANNER_PLANNER_H
#define RP_PLANNER_PLANNER_H

#include "field/detour.h"
#include "index/index.h"
#include "index/portal_search.h"
#include "planner/cell_classic.h"
#include "planner/cell_search.h"
#include "planner/choice.h"
#include "reach/flood.h"
#include "search/session.h"

/* A search from rp_roots() to a far end. */
typedef struct rp_engine {
    rp_outcome (*begin)(rp_grid_planner *planner, rp_cell far_end, rp_query *query);
    rp_outcome (*run)(rp_grid_planner *planner, rp_cell far_end, rp_query *query);
    /* Lists the last run's path, from the far end. */
    rp_outcome (*trace)(rp_grid_planner *planner, rp_cell far_end, rp_cells *path);
    /* Optional: what the statistics say of it, where `ran` is not all. */
    void (*describe)(const rp_grid_planner *planner, rp_stats *stats);
    /* Only the engines that repair have this. */
    int64_t (*g)(const rp_grid_planner *planner, rp_cell cell);
    /* For those that use the field's pages. */
    void (*read_tile)(const rp_grid_planner *planner, const void *page, rp_tile_state *state);
} rp_engine;

extern const rp_engine rp_field_engine, rp_cell_engine, rp_jump_engine, rp_classic_engine,
    rp_hierarchy_engine;

/* How the field is being used. */
typedef struct rp_tile_tactics {
    rp_cell far_end; /* of the last query */
    unsigned leaps;  /* that it has made with no edit between, as in a squad */
    unsigned aims;   /* of the landmarks, in a pursuit of several cells, for the query in hand */
    rp_detour_choice choice;
    int64_t raise_within; /* for the query in hand */
    bool detouring;       /* which has gone by a detour */
} rp_tile_tactics;

/* How far a query by the hierarchy has got. */
typedef struct rp_refinement {
    bool has_corridor;
    uint64_t lightened_at; /* the grid's, when it began */
} rp_refinement;

/* The path that was last traced, if it was a pursuit's and all on the field's marks. */
typedef struct rp_last_pursuit {
    const rp_cells *path; /* or null */
    uint64_t withdrawals; /* the field's count then */
} rp_last_pursuit;

struct rp_grid_planner {
    rp_memory memory;
    const rp_grid *grid;
    const rp_hierarchy *hierarchy; /* for RP_HIERARCHICAL */
    rp_algorithm algorithm;

    rp_cell start;
    rp_goal_list goals;   /* the caller's */
    int32_t widest_range; /* among them */
    int32_t tolerance;
    rp_cell_filter stand_ins;
    rp_nearest open_goal; /* finds whether any is open */
    rp_nearest nearest;   /* and the nearest cells that `proof` does not rule out */
    rp_flood proof;
    bool proof_has_goals;

    rp_session session;
    rp_goals targets;     /* the goals or those cells, during a call */
    bool goals_will_move; /* so that a pursuit pays from the first search on */
    bool seems_short;     /* so that landmarks wait until the search has grown */
    rp_goal anchor;       /* the root of a pursuit */
    rp_cells paths[2];
    rp_last_pursuit last_pursuit;
    size_t blocked_at; /* where the kept path was last found closed */

    const rp_engine *engine; /* that is under way, or was the last; or null */
    rp_algorithm ran;
    rp_field field;
    rp_landmark_guide guide;
    rp_detour detour;
    rp_tile_tactics tiles;
    rp_portal_search *portals; /* null unless RP_HIERARCHICAL was asked for */
    rp_refinement refinement;
    int64_t excess;           /* the most by which the kept path may miss the cheapest */
    rp_cell_search cells;     /* borrows the field's pages */
    rp_cell_classic *classic; /* null unless one of those was asked for */
    rp_jps jps;

    rp_choice choice;
    rp_damage damage;
    bool searched;        /* for the present targets, in this call */
    uint64_t search_work; /* on the query in hand, over all its calls */
    rp_flood flood;
    uint64_t flood_credit, late_credit; /* work that it has earned, and earns after the next turn */
};

/* The cells at which the search in hand is rooted. */
static inline rp_goals rp_roots(const rp_grid_planner *planner) {
    const rp_bytes *const goals = &planner->session.root_goals;
    if (planner->session.rooting.at_start) return (rp_goals){&planner->anchor, 1};
    return (rp_goals){(const void *)goals->items, goals->count / sizeof(rp_goal)};
}

/* tolerance.c: leaves in the session a cheapest path to the goals, or else to the nearest cells. */
rp_status rp_find_nearest_path(rp_grid_planner *planner, rp_goals goals, rp_query *query);

/* tolerance.c: a tolerance in which only some cells will do. Call it again whenever the filter's
 * answers change. */
void rp_set_filtered_tolerance(rp_grid_planner *planner, int32_t cells, rp_cell_filter stand_ins);

/* searches.c: finds a path to the planner's targets; and the session's `choose` and `run`. */
rp_outcome rp_find_path(rp_grid_planner *planner, rp_query *query);
rp_outcome rp_prepare_search(void *context, rp_place far_end, rp_continuity search,
                             rp_query *query);
rp_outcome rp_search_and_flood(void *context, rp_place far_end, rp_query *query);

/* engines.c: begins a search, unless the last one can go on or be repaired. */
rp_outcome rp_choose_engine(rp_grid_planner *planner, rp_cell far_end, rp_continuity search,
                            rp_query *query);

/* engines.c: drops the search in hand for another engine's, and runs that. */
rp_outcome rp_hand_over(rp_grid_planner *planner, const rp_engine *engine, rp_algorithm algorithm,
                        rp_cell far_end, rp_query *query);

/* The guide, unless the planner has no landmarks that are current and tell it anything. */
static inline rp_landmark_guide *rp_current_guide(rp_grid_planner *planner) {
    const rp_landmarks *const landmarks = planner->guide.landmarks;
    return landmarks && !landmarks->featureless && rp_guide_is_current(&planner->guide)
               ? &planner->guide
               : nullptr;
}

/* by_tiles.c: notes a query, whichever engine will take it. */
void rp_prepare_tiles(rp_grid_planner *planner, rp_cell far_end, rp_continuity search);

/* by_tiles.c: what the hierarchy's engine shares with the field's. */
rp_outcome rp_trace_field(rp_grid_planner *planner, rp_cell far_end, rp_cells *path);
void rp_read_field_tile(const rp_grid_planner *planner, const void *page, rp_tile_state *state);

/* by_hierarchy.c: whether it should take the query; the `excess` of the path that it has just
 * found; and what the statistics say of a path that has one. */
bool rp_hierarchy_suits(const rp_grid_planner *planner);
int64_t rp_hierarchy_excess(const rp_grid_planner *planner);
void rp_describe_excess(const rp_grid_planner *planner, rp_stats *stats);

/* path.c: the rest of what the session asks for. */
size_t rp_grid_path_find_start(const void *context, unsigned buffer, size_t from);
bool rp_grid_path_ends_at_goal(const void *context, unsigned buffer);
int64_t rp_grid_path_price(void *context, unsigned buffer, size_t from, size_t to);
rp_outcome rp_trace_search(void *context, rp_place far_end, unsigned buffer, size_t *count);
int64_t rp_cost_to_start(const void *context);
rp_outcome rp_list_rim(void *context, rp_places *rim);
/* At most how many cells that rim has. It stops counting past 32,767. */
int64_t rp_rim_length(rp_goals goals);

#endif
