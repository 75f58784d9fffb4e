/* A fleet beside a plain model of it, which holds every plan and move to the rules. The model
 * shares no code with the library. Its cells are numbered row by row. */
#ifndef TESTS_SUPPORT_FLEET_DEPOT_H
#define TESTS_SUPPORT_FLEET_DEPOT_H

#include "support/dice.h"
#include "support/ledger.h"
#include "support/testing.h"

enum { DEPOT_CELLS = 1 << 16, DEPOT_AGENTS = 512, NO_CELL = -1, NOBODY = -1, FAR = 1 << 30 };

typedef struct porter {
    bool present, broken;
    bool arrived; /* it has been at this goal */
    bool halted;  /* it was last told that it is cleared for nothing */
    int at, goal;
    /* It may drive through `cleared` of these. The rest of `known` were cut off. */
    int cells[RP_FLEET_MAX_CLEARANCE], cleared, known;
} porter;

typedef struct depot {
    ledger accounts;
    rp_fleet_def def;
    rp_kernel kernel;
    rp_grid *grid;
    rp_fleet *fleet;
    uint64_t seed, first_seed;
    dice *script; /* makes the choices in place of the seed; or null */
    int width, height, size;
    int count;  /* no agent has so high a number */
    int cycles; /* moves so far that were part of one */
    porter agents[DEPOT_AGENTS];
    uint8_t weights[DEPOT_CELLS], directions[DEPOT_CELLS];
    int holders[DEPOT_CELLS]; /* who is in each, or cleared for it */
    int costs[DEPOT_CELLS];   /* from depot_flood() */
} depot;

int depot_set_up(void **state);
int depot_tear_down(void **state);
#define FLEET_TEST(test) cmocka_unit_test_setup_teardown(test, depot_set_up, depot_tear_down)

/* Plays each seed from 1, or those in REPLAN_SEQUENCES. True if that was at least `count`. */
bool depot_play(depot *d, uint64_t count, void (*play)(depot *));

static inline int depot_roll(depot *d, int low, int high) {
    return d->script ? low + roll_below(d->script, high - low + 1)
                     : random_between(&d->seed, low, high);
}
static inline bool depot_chance(depot *d, int odds) { return depot_roll(d, 1, odds) == 1; }
static inline rp_cell depot_cell(const depot *d, int cell) {
    return (rp_cell){cell % d->width, cell / d->width};
}
static inline int depot_index(const depot *d, rp_cell cell) { return cell.y * d->width + cell.x; }
static inline int depot_index_at(const depot *d, rp_timed_path path, size_t step) {
    return depot_index(d, path.cells[step < path.count ? step : path.count - 1]);
}

/* Each of these three replaces the floor and the fleet, which gets `def`. */
void depot_open(depot *d, int width, int height);
/* Each row ends in a newline. '#' is a wall, 'a' is agent 0 and 'A' its goal, and so on. */
void depot_draw(depot *d, const char *rows);
/* Scattered walls, rings, dead ends or rooms; perhaps with weights and one-way lanes. */
void depot_invent(depot *d, int width, int height);
/* Fails if anything leaked. */
void depot_close(depot *d);

/* These tell both the fleet and the model. */
void depot_set_weight(depot *d, int cell, int weight);
void depot_set_directions(depot *d, rp_rect area, unsigned directions);
void depot_lay_random_lane(depot *d);
int depot_add(depot *d, int cell, int goal); /* NOBODY if the cell is taken */
void depot_remove(depot *d, int agent);
void depot_set_goal(depot *d, int agent, int goal);
void depot_set_broken(depot *d, int agent, bool broken);
rp_status depot_report(depot *d, int agent, int cell);
/* Adds as many as fit, with different goals. Each is within its agent's reach if `reachable`. */
void depot_populate(depot *d, int count, bool reachable);

/* NO_CELL beyond the edge. Sides are in the order of the directions' bits. */
int depot_beside(const depot *d, int cell, int side);
/* Neither blocked, nor kept by an agent that has broken down. */
bool depot_is_open(const depot *d, int cell);
/* Of a wait or a move; 0 if that is not allowed. */
int depot_step_cost(const depot *d, int from, int to);
/* The least costs from a cell, or FAR, as if no agent that can move were there. */
const int *depot_flood(depot *d, int from);

/* Fails unless the plan is a valid one for these agents, and its figures are right. */
void depot_check_plan(depot *d, const rp_fleet_plan *plan);
/* Fails unless each move is allowed. */
int depot_path_cost(const depot *d, rp_timed_path path);
uint64_t depot_plan_digest(const depot *d, const rp_fleet_plan *plan);
void depot_assert_error(const depot *d, const char *phrase);

/* With no budget if `work` is 0. */
rp_status depot_tick(depot *d, uint64_t work);
/* Fails if the clearance is unsafe, or takes back an earlier one. */
rp_fleet_move depot_ask(depot *d, int agent);
/* Every agent goes to its `next`, and they report in a random order. */
void depot_step_in_lockstep(depot *d);
/* Agents ask, and drive some of the way that they are cleared for, in a random order. */
void depot_step_as_cleared(depot *d, int percent_late);
/* Ticks and drives until each has been at its goal, and returns the steps; or else FAR. */
int depot_drive_home(depot *d, int percent_late, int most_steps);

#endif
