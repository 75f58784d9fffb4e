/* How RP_AUTO chooses between the field and Jump Point Search, where both can serve.
 *
 * It is rent or buy. Jumping costs about the same for each query; the field costs much more to
 * build, and then little unless paths break far from their start. Only counted work enters, so the
 * choice is the same on every machine. All amounts are work. */
#ifndef RP_PLANNER_CHOICE_H
#define RP_PLANNER_CHOICE_H

#include "jps/jps.h"

typedef struct rp_choice {
    int64_t jump_cost;  /* the mean for recent queries; 0 where jumping is not known to do well */
    int64_t field_cost; /* a guess at building the field */
    /* While jumping, what the field would have saved; while repairing, what it has saved. */
    int64_t balance;
    int trust; /* each step up halves the wait for a field; it falls when one does not pay */
    uint32_t most_tiles; /* that the field has held */

    unsigned rest, next_rest; /* new goals that go straight to the field, since jumps were short */
} rp_choice;

void rp_choice_new_goal(rp_choice *choice);

/* Whether to begin the next search by jumping. If so, a field that there is should be dropped.
 * That waits for the map to change, since until then its repair is paid for. */
bool rp_choose_jumps(rp_choice *choice, bool has_field, bool map_changed);

/* Whether a search under way finds its jump points so thick that tiles would be faster. */
bool rp_choice_gives_up_jumps(rp_choice *choice, const rp_jps *jps);

/* What a field would have had to repair. */
enum { RP_WHOLE_PATH = 256 };
typedef struct rp_damage {
    bool map_changed;
    bool closed;    /* the last path, somewhere ahead */
    uint32_t share; /* of the last path, that lies before a place where it is blocked */
} rp_damage;

void rp_choice_jumped(rp_choice *choice, const rp_jps *jps, uint64_t work, size_t path_length,
                      rp_damage damage);

void rp_choice_repaired(rp_choice *choice, uint64_t work, uint32_t tiles_held);

/* How RP_AUTO chooses between a detour and a raise. A detour is cheaper, but leaves the wall to be
 * got round again by each later query. So it pays while each of those meets a new wall anyway. */
typedef struct rp_detour_choice {
    int streak;               /* detours for new walls, less those for old ones */
    bool was_closed;          /* the path, at the last query */
    unsigned rest, next_rest; /* new walls that are raised at once, since a detour was in vain */
} rp_detour_choice;

/* For a new query: how many cells from the start a wall is still raised, or else INT32_MAX. */
int32_t rp_choose_raise_reach(rp_detour_choice *choice, bool closed);

void rp_choice_detoured(rp_detour_choice *choice);

#endif
