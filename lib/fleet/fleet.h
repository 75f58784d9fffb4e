/* The inside of a fleet.
 *
 * Safety rests on one rule: each site has at most one owner, and an agent is cleared only for sites
 * that it owns. Ticks and plans choose which sites it should ask for next. */
#ifndef RP_FLEET_FLEET_H
#define RP_FLEET_FLEET_H

#include "fleet/schedule.h"
#include "mapf/solver.h"

typedef struct rp_member {
    rp_site site;                           /* RP_NOWHERE if no agent has this number */
    rp_site goal;                           /* RP_NOWHERE for none */
    rp_site claims[RP_FLEET_MAX_CLEARANCE]; /* that it owns and is to drive through, in order */
    rp_site wish;                           /* that the last tick sent it to, once that is free */
    rp_status status;
    uint8_t claim_count;
    uint8_t told; /* how many of those it has ever been cleared for */
    bool is_broken, is_overdue;
    bool is_warned; /* it was last told to stand still, since its first claim has closed */
} rp_member;

typedef RP_ARRAY(rp_cell) rp_cell_list;

/* The job that the solver has, and its plan as the caller sees it. */
typedef struct rp_plan_request {
    rp_sites sites; /* the starts, the goals and the numbers of the agents that can move */
    uint32_t count;
    uint64_t floor_version, debt;
    RP_ARRAY(rp_timed_path) paths;
    rp_cell_list cells;
} rp_plan_request;

struct rp_fleet {
    rp_memory memory;
    rp_fleet_def def;
    rp_floor floor;
    RP_ARRAY(rp_member) members;
    uint32_t first_free; /* no lower number is */
    rp_agent *owners;    /* by site */

    rp_pilot pilot;          /* from the first tick on */
    uint64_t ticked_version; /* of the floor */
    bool is_disturbed;       /* since that tick, so that its moves may not fit together */

    rp_solver solver;
    rp_plan_request request;
    rp_schedule schedule;
    rp_cell_list trip;
    char error[160];
};

/* Null if there is no such agent. */
static inline rp_member *rp_member_of(const rp_fleet *fleet, uint32_t agent) {
    return fleet && agent < fleet->members.count && fleet->members.items[agent].site
               ? &fleet->members.items[agent]
               : nullptr;
}

/* The last site that it is cleared for. */
static inline rp_site rp_tip_of(const rp_member *member) {
    return member->claim_count ? member->claims[member->claim_count - 1] : member->site;
}

/* error.c: these give the status, and leave a phrase for rp_fleet_error(). That is the status's
 * text, or a format in which only %u and %s may stand. */
rp_status rp_fleet_fail(rp_fleet *fleet, rp_status status);
[[gnu::format(printf, 3, 4)]] rp_status rp_fleet_fail_because(rp_fleet *fleet, rp_status status,
                                                              const char *format, ...);

/* A null budget is no limit. */
static inline rp_meter rp_fleet_meter(const rp_budget *budget, uint64_t debt) {
    return rp_meter_start(budget ? *budget : (rp_budget){}, debt);
}

/* A job with no agents yet. */
static inline rp_fleet_job rp_rules_of(rp_fleet *fleet) {
    return (rp_fleet_job){.floor = &fleet->floor,
                          .memory = &fleet->memory,
                          .seed = fleet->def.seed,
                          .search_memory = fleet->def.search_memory,
                          .allow_cycles = fleet->def.allow_cycles};
}

/* Takes in the grid's changes, and drops a plan that they have spoilt. */
void rp_fleet_sync(rp_fleet *fleet);

/* bounds.c */

bool rp_floor_size_is_allowed(rp_rect bounds);
/* With no owners yet. Where memory runs out it gives false, and leaves nothing to release. */
bool rp_make_floor(rp_fleet *fleet, const rp_grid *grid, rp_rect bounds, rp_floor *floor,
                   rp_agent **owners);
/* Also ends the schedule, the solver and the pilot, which go by its sites. */
void rp_release_floor(rp_fleet *fleet);
/* Where the grid has outgrown the floor, makes a larger one and numbers all sites anew. */
rp_status rp_grow_floor(rp_fleet *fleet);
/* The site of a cell that the caller gives, for which the floor may have to grow. */
rp_status rp_locate(rp_fleet *fleet, rp_cell cell, rp_status if_outside, rp_site *site);

/* clearance.c */

/* Gives it a site that has no owner. */
void rp_claim(rp_fleet *fleet, rp_agent agent, rp_site site);
/* Gives up all but the first `kept`. */
void rp_drop_claims(rp_fleet *fleet, rp_agent agent, uint32_t kept);
/* How many of its claims it can still drive through. */
uint32_t rp_open_claims(const rp_floor *floor, const rp_member *member);

static inline bool rp_is_clear_to_tip(const rp_floor *floor, const rp_member *member) {
    return floor->weights[rp_tip_of(member)] &&
           rp_open_claims(floor, member) == member->claim_count;
}

/* Whether it is in that site and has been sent on. */
bool rp_is_leaving(const rp_fleet *fleet, rp_agent agent, rp_site site);
/* Fails if two agents are said to be in one site. */
rp_status rp_check_sites(rp_fleet *fleet);

/* solve.c: adds a path's cells to a list that has room for them. */
rp_timed_path rp_publish_path(const rp_floor *floor, const rp_sites *path, rp_cell_list *cells);

#endif
