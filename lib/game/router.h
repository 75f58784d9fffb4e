/* Finds the ways of all the units that are bound for one destination: by one field if they are
 * many, and by a route for each if they are few.
 *
 * During a tick a router reads the land, and writes only to itself, its members and the workspace
 * that it is lent. So routers can be served on any threads and in any sequence with the same
 * result. */
#ifndef RP_GAME_ROUTER_H
#define RP_GAME_ROUTER_H

#include "game/exit.h"
#include "game/roster.h"
#include "reach/flood.h"

/* Up to so many units search one by one. More saves memory, and repeats more of a search. */
enum { RP_FEW_UNITS = 3 };

/* What a router borrows. Nothing that is left in it has any effect. It must not move. */
typedef struct rp_workspace {
    rp_memory memory;
    rp_grid_planner *planner; /* or null */
    rp_exit_search exits;
    rp_pages group_index; /* by component; only the pages' indices are used */
    rp_cells cells;
    rp_goal_list goals;
} rp_workspace;

/* One turn of a router's. */
typedef struct rp_service {
    const rp_land *land;
    const rp_roster *roster; /* whose items it may change */
    rp_workspace *workspace;
    rp_meter *meter;
    uint64_t tick;
    bool glance; /* it begins nothing that is long, or cannot pause */
} rp_service;

/* The members that stand in one component. */
typedef struct rp_component_group {
    uint32_t component;
    rp_cell cell; /* of some member */
    bool present; /* the survey under way has met one */

    rp_nearest nearest;
    uint64_t digest; /* of where they are going */
} rp_component_group;

/* How far the units can go within the limit on their detour. */
typedef struct rp_detour_limit {
    rp_rect origin; /* round them, when they took up their goals */
    rp_flood flood;
} rp_detour_limit;

typedef enum rp_router_stage {
    RP_TO_SURVEY,
    RP_TO_AIM,
    RP_TO_CHOOSE,
    RP_TO_ANSWER,
    RP_TO_SURROUND,
    RP_SETTLED
} rp_router_stage;

/* Where an edit could change a router's answers. */
typedef struct rp_watch {
    rp_rect bounds;
    bool joins; /* so could one that joins components, anywhere */
} rp_watch;

/* A router as the tick sees it. All amounts are work. */
typedef struct rp_job {
    bool due;
    bool is_listed; /* as due, which it stays until the tick ends */
    bool can_go_on; /* in this tick, if it is due */
    rp_outcome outcome;
    uint64_t share; /* first that allowed, and then that spent */
    uint64_t estimate, left;
    uint64_t deadline; /* by the game's clock */
    uint64_t charged;  /* bytes that count against the limit */
    uint32_t slot, holder_slot;
} rp_job;

/* It must not move. */
typedef struct rp_router {
    rp_job job;
    rp_memory memory;
    rp_destination *destination; /* null once that has gone */
    const rp_layer *layer;

    /* The search goes on toward these until it takes up the destination's. */
    rp_goal_list goals; /* widened for the class */
    rp_rect goal_box;
    rp_goal_list arrivals;         /* those of their positions that the options allow */
    uint64_t digest;               /* of rp_targets() */
    rp_detour_limit *detour_limit; /* or null */
    uint32_t waited, patience;     /* ticks for which new goals have been put off, and may be */

    /* What the last survey found. */
    uint64_t edits, numberings; /* the land's count, and the components' */
    RP_ARRAY(rp_component_group)
    groups;         /* as they were met, so that components' numbers decide nothing */
    rp_rect extent; /* round the members on open ground */
    rp_cell rear;   /* has the furthest to go, as far as is known */
    uint32_t members;

    rp_router_stage stage;
    bool has_new_goals;
    bool searching; /* its last turn was too short, and its goals have not leapt since */
    bool outdated;  /* the survey has yet to drop the members' answers */
    bool arrivals_are_stale;
    bool repairing; /* the field has been asked since the router last settled */
    bool evicted;   /* and memory is still short, so it keeps no search if it can help it */

    rp_field *field;      /* or null */
    rp_goal_list aims;    /* where all the groups are going */
    uint64_t withdrawals; /* the field's count, when every member last had its marks */

    rp_watch watch;                 /* once it has settled */
    uint64_t served_in, settled_in; /* ticks */
    uint64_t moved_in, searched_in; /* when a member last moved, and it last searched */
    uint64_t work, long_work;       /* in all, and in this turn on long lone searches */
    uint64_t bytes;                 /* of its field and its members' planners */
} rp_router;

/* router.c */

void rp_workspace_init(rp_workspace *workspace, rp_allocator allocator);
void rp_workspace_destroy(rp_workspace *workspace);

/* Null where memory runs out. */
rp_router *rp_router_create(rp_destination *destination, rp_memory *memory);
void rp_router_destroy(rp_router *router, rp_memory *memory);

/* Works until every member has an answer, or the meter refuses. */
rp_outcome rp_router_serve(rp_router *router, const rp_service *service);

/* Frees its field and its members' planners. If it has settled, they keep their paths as routes.
 * RP_PAUSED if it must be served again. */
rp_outcome rp_router_shed(rp_router *router, const rp_service *service);

/* Until it has, its members have no answers or proven routes, and so need no news. */
static inline bool rp_has_begun(const rp_router *router) { return router->goals.count > 0; }

static inline const rp_order_options *rp_options_of(const rp_router *router) {
    return &router->destination->terms.options;
}

/* Where the members go if they can. */
static inline rp_goals rp_targets(const rp_router *router) {
    return rp_goals_in(router->arrivals.count > 0 ? &router->arrivals : &router->goals);
}

static inline rp_goals rp_group_targets(const rp_router *router, const rp_component_group *group) {
    return group->nearest.reaches_goal ? rp_targets(router) : rp_goals_in(&group->nearest.cells);
}

/* groups.c */

/* Finds which components the members are in, and drops the answers that may no longer hold. */
rp_outcome rp_survey(rp_router *router, const rp_service *service);
void rp_drop_groups(rp_router *router);

/* targets.c */

/* Finds where each group is going. */
rp_outcome rp_aim_groups(rp_router *router, const rp_service *service);
/* For new goals. */
void rp_unaim_groups(rp_router *router);
/* Of a member on open ground whose group is aimed. */
rp_answer rp_way_for(const rp_router *router, const rp_component_group *group, unsigned direction,
                     uint32_t cost);

/* squad.c: answers by the field */

/* Makes the field if need be, and leads it to where the groups are going. */
rp_outcome rp_ready_field(rp_router *router, const rp_service *service);
void rp_drop_field(rp_router *router);
rp_outcome rp_answer_by_field(rp_router *router, const rp_service *service, rp_unit *unit);
/* Sees that each member's path is marked, and that of every cell within its steering range. */
rp_outcome rp_surround_members(rp_router *router, const rp_service *service);
/* Turns a member's marks into a route. */
rp_outcome rp_copy_marks(rp_router *router, const rp_service *service, rp_unit *unit);

/* lone.c: answers by routes */

/* A unit that searches again within so many ticks keeps its planner, until it has not for as long.
 * More serves slower targets from their last search, and holds more memory. */
enum { RP_RECENT_TICKS = 16 };

/* False unless its route is proven, and leads where its group is going. */
bool rp_answer_by_route(const rp_router *router, rp_unit *unit);
/* Gives a unit an empty route unless it has one. Null where memory runs out. */
rp_route *rp_route_for(rp_router *router, rp_unit *unit);
rp_outcome rp_search_alone(rp_router *router, const rp_service *service, rp_unit *unit);
void rp_drop_planner(rp_route *route);
/* For new goals, which have leapt or drifted. */
void rp_retarget_route(rp_route *route, bool leapt);

/* mend.c: for a unit whose route is no longer proven. RP_STUCK if it needs a new one. It is charged
 * for, and never pauses. */
rp_outcome rp_mend_route(rp_router *router, const rp_service *service, rp_unit *unit);

static inline rp_answer rp_no_step(rp_status status) {
    return (rp_answer){0, (uint8_t)status, RP_ARRIVED, RP_CURRENT};
}

#endif
