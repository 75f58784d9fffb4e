/* The inside of a crowd.
 *
 * A tick has three parts. First, on one thread, it updates the groups that are due, ticks the game,
 * looks for detours, and sorts the units into bins if those are old. Then each unit takes its
 * snapshot. Then each one moves: it reads the game and the others' snapshots, and writes only to
 * itself. So the last two parts can run on any threads with the same result.
 *
 * To move, a unit takes a waypoint from its course, senses its neighbours, turns that into a drive,
 * and goes as far with it as its contacts allow. Where a glance shows that nothing has changed, it
 * coasts instead: it takes its last step again. */
#ifndef RP_CROWD_CROWD_H
#define RP_CROWD_CROWD_H

#include "crowd/region.h"
#include "crowd/sense.h"
#include "crowd/traffic.h"
#include "crowd/walker.h"
#include "game/game.h"

/* Ticks between a group's updates, at which its units look their courses over. More saves time, and
 * lets them go on longer with one that is out of date. */
enum { RP_UPDATE_PERIOD = 8 };

/* Ground that bodies take up when they stand together, in square parts. */
typedef struct rp_group_area {
    int64_t all;
    int64_t outside; /* of those that have yet to reach it */
} rp_group_area;

typedef struct rp_formation {
    rp_point centre, heading;
    int32_t pace; /* 0 unless it is on the march */
} rp_formation;

/* An order, as the crowd sees it. All zero is a fresh one. */
typedef struct rp_group {
    uint64_t updated_in, retargeted_in; /* ticks */
    uint64_t goals;                     /* their digest, whatever the class */
    rp_group_area own, shared;          /* its units', and that of all with these goals */
    rp_formation formation;
    rp_influx influx;
    uint32_t delayed;      /* how many of its units are */
    uint16_t version;      /* of its goals */
    bool leapt, drifted;   /* since the last group update */
    uint64_t review_at;    /* when it may next look for detours */
    uint32_t vain_reviews; /* in a row */
} rp_group;

/* What every tick reads of every group, apart from the rest so that it stays in the cache. */
typedef struct rp_docket {
    uint8_t wait;                /* ticks that are to pass before its next update */
    bool has_slots, has_delayed; /* at its last */
} rp_docket;

/* A search for detours, which may last several ticks. */
typedef struct rp_review {
    rp_traffic *traffic; /* null unless one is under way */
    uint32_t order;
    RP_ARRAY(uint32_t) units; /* that have yet to be looked at */
    bool resumed, found;
    bool has_field;
    rp_field field;
    rp_goal_list goals;
    rp_cells path;
    int64_t credit; /* work that it may spend */
} rp_review;

/* Of a patch of ground, by a unit whose turn it is. */
typedef struct rp_claim {
    rp_point trend;
    int32_t goals, age; /* their digest, and the turn's in ticks */
} rp_claim;

/* What a unit asks of the next tick, since it cannot be done on just any thread. */
typedef enum rp_request : uint8_t { RP_NEEDS_NOTHING, RP_NEEDS_PATH, RP_NEEDS_WAY_OUT } rp_request;

struct rp_crowd {
    rp_game *game;
    rp_memory *memory; /* the game's */
    rp_crowd_def def;
    const rp_crowd_kernel *kernel;
    RP_ARRAY(rp_walker) walkers; /* by unit */
    RP_ARRAY(rp_group) groups;   /* by order; a tick adds those that are missing */
    RP_ARRAY(rp_docket) dockets; /* beside those */
    uint32_t count;              /* of bodies */
    uint64_t ticks;              /* since it was made or reset */
    rp_tick_stats last_tick;

    rp_bins bins;
    bool reshuffled;           /* the bins must be filled anew */
    RP_ARRAY(uint32_t) strays; /* has room for every walker */
    rp_snapshots snapshots;
    rp_currents currents;
    rp_pages claims; /* by patch; charted with the currents */
    bool has_claims;
    RP_ARRAY(uint8_t) requests; /* beside the entries */
    uint64_t edits;             /* the land's count, at the last tick */
    bool map_changed;           /* since the one before */

    rp_pages grounds; /* by digest of goals */
    rp_exit_search exits;
    RP_ARRAY(rp_traffic) traffic; /* by layer */
    rp_review review;
};

/* Null if it has no body. */
static inline rp_walker *rp_walker_numbered(const rp_crowd *crowd, uint32_t unit) {
    if (!crowd || unit >= crowd->walkers.count) return nullptr;
    rp_walker *const walker = &crowd->walkers.items[unit];
    return walker->stance == RP_NO_BODY ? nullptr : walker;
}

static inline uint32_t rp_number_of(const rp_crowd *crowd, const rp_walker *walker) {
    return (uint32_t)(walker - crowd->walkers.items);
}

/* These two are for a walker that has an order. */
static inline const rp_unit *rp_unit_of(const rp_crowd *crowd, const rp_walker *walker) {
    return &crowd->game->roster.units.items[rp_number_of(crowd, walker)];
}

static inline const rp_group *rp_group_of(const rp_crowd *crowd, const rp_walker *walker) {
    return &crowd->groups.items[walker->order];
}

static inline int32_t rp_patience_of(const rp_crowd *crowd, const rp_body *body) {
    return RP_MIN(crowd->def.patience + rp_ticks_to_turn(body), INT16_MAX);
}

/* The walker of one of the game's units; null if that has no body. */
static inline rp_walker *rp_walker_of(const rp_crowd *crowd, const rp_unit *unit) {
    return rp_walker_numbered(crowd, (uint32_t)(unit - crowd->game->roster.units.items));
}

/* bodies.c */

void rp_set_class(const rp_crowd *crowd, rp_walker *walker, uint32_t unit_class);
void rp_forget_course(rp_crowd *crowd, rp_walker *walker);
/* Takes up what the game says of its order. */
void rp_take_order(rp_crowd *crowd, uint32_t unit);

/* Whether a unit at rest has yet to take in a change of its order's goals. */
bool rp_rests_on_old_goals(const rp_crowd *crowd, const rp_walker *walker);

/* blocked.c: finds the next step for a walker that may be on blocked ground. False where memory
 * runs out. */
bool rp_lead_out(rp_crowd *crowd, rp_walker *walker);

/* save.c */

/* What a reset or a save leaves of its stance, which must hold without its course. */
rp_stance rp_stance_to_keep(const rp_crowd *crowd, const rp_walker *walker);
void rp_save_crowd(const rp_crowd *crowd, rp_writer *out);

/* group_update.c */

/* Tells the game where a unit that has an order stands. */
void rp_report_cell(rp_crowd *crowd, const rp_walker *walker);
void rp_clear_group(rp_crowd *crowd, size_t order);
/* These come before the game's tick, and return false where memory runs out. */
bool rp_make_groups(rp_crowd *crowd);
bool rp_update_groups(rp_crowd *crowd);

/* course.c */

/* Where the game's path leads a walker from here; false if that is not known. */
bool rp_field_waypoint(const rp_crowd *crowd, const rp_walker *walker, rp_point *waypoint);

/* Keeps the waypoint of a walker that has an order current. False if the game must first learn
 * where it is. */
bool rp_keep_course(const rp_crowd *crowd, rp_walker *walker);

/* arrival.c. The first two are for a walker that sees the end of its path. */

/* Where it would best stop. False if it has no straight way to any such place. */
bool rp_find_home(const rp_crowd *crowd, rp_walker *walker, rp_point *home);
/* How far it is from its slot, or else outside its group's ground; below 0 within that. */
int32_t rp_beyond_ground(const rp_crowd *crowd, const rp_walker *walker);
/* How far outside that ground it may be pushed, and stay. */
int32_t rp_fringe_of(const rp_crowd *crowd, const rp_walker *walker);
/* Notes where it is with respect to that ground. */
void rp_take_bearings(const rp_crowd *crowd, rp_walker *walker);
bool rp_should_settle(const rp_crowd *crowd, const rp_walker *walker, const rp_senses *senses);

/* beside.c: whether a cell is against the obstacle in which a goal with no range lies. */
bool rp_is_beside_goal(const rp_crowd *crowd, const rp_walker *walker, rp_cell cell);

/* formation.c */

/* How far ahead of its slot a unit aims. Less takes up the formation sooner, by sharper turns. */
enum { RP_FORMATION_LEAD = 8 * RP_CROWD_CELL };

/* After the game's tick, for an order that has just been updated. */
void rp_update_formation(rp_crowd *crowd, uint32_t order);
/* Where the walker's slot will soon be. False if it should go its own way. */
bool rp_find_rank(const rp_crowd *crowd, const rp_walker *walker, rp_point *waypoint);
/* For one that has a slot. */
int32_t rp_speed_in_formation(const rp_crowd *crowd, const rp_walker *walker, int32_t speed);

/* detour.c */

/* Copies the corners. False where memory runs out. */
bool rp_set_detour(rp_crowd *crowd, rp_walker *walker, const rp_cell *corners, size_t count);
/* False once it is at an end, or has been lost. */
bool rp_follow_detour(const rp_crowd *crowd, rp_walker *walker, rp_point *waypoint);
void rp_drop_detour(rp_crowd *crowd, rp_walker *walker);

/* review.c */

/* A walker that has lost this much of its speed would like another way. Less tries sooner. */
enum { RP_DELAYED = RP_ONE / 2 };

/* Spends up to so much work. False where memory runs out. */
bool rp_seek_detours(rp_crowd *crowd, uint64_t most_work);
void rp_forget_reviews(rp_crowd *crowd);

/* progress.c: these are for a walker that is marching. */

void rp_note_progress(const rp_crowd *crowd, rp_walker *walker, int32_t speed,
                      const rp_senses *senses);
/* For a tick in which it repeated its step, and sensed nobody. */
void rp_note_coasting(const rp_crowd *crowd, rp_walker *walker, int32_t speed);
/* Whether it has been stuck for so long that it has stopped trying to get past. */
bool rp_has_given_up(const rp_crowd *crowd, const rp_walker *walker);

/* turns.c */

/* For a walker whose turn it is. False where memory runs out. */
bool rp_stake_claim(rp_crowd *crowd, const rp_walker *walker);
/* Begins and ends a marching walker's turn, and has it wait out those of others. */
void rp_note_turn(const rp_crowd *crowd, rp_walker *walker, int32_t speed);

/* drive.c */

/* Moves the walker at this place among the entries. */
void rp_drive(const rp_crowd *crowd, rp_walker *walker, uint32_t place);

#endif
