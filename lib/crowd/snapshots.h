/* What each unit shows the others during a tick. */
#ifndef RP_CROWD_SNAPSHOTS_H
#define RP_CROWD_SNAPSHOTS_H

#include "crowd/bins.h"

enum { RP_MOST_LANES = 8 };

/* The words of a snapshot. */
enum {
    RP_SNAPSHOT_X,
    RP_SNAPSHOT_Y,
    RP_SNAPSHOT_TRAITS,
    RP_SNAPSHOT_INTENT,   /* halves: where it would go if it could, as a fraction of its speed */
    RP_SNAPSHOT_VELOCITY, /* halves */
    RP_SNAPSHOT_RANK,     /* friends of a lower one make way */
    RP_SNAPSHOT_NEWS, /* halves: its rp_progress::waited and alarm, which pass back along a queue */
    RP_SNAPSHOT_GOALS, /* their digest */
    RP_SNAPSHOT_WORDS
};

enum {
    RP_TRAIT_RADIUS = (1 << 14) - 1,
    RP_TRAIT_TEAM_SHIFT = 14,
    RP_TRAIT_TEAM = UINT8_MAX << RP_TRAIT_TEAM_SHIFT,
    RP_TRAIT_SETTLED = 1 << 22,
    RP_TRAIT_MARCHING = 1 << 23,
    RP_TRAIT_GENTLE = 1 << 24, /* those that have settled need not make way for it */
    RP_TRAIT_SPEED_SHIFT = 25, /* its top speed, rounded down to these steps */
    RP_TRAIT_SPEED_STEP = RP_CROWD_MAX_SPEED / 63 + 1
};

/* A unit that makes way borrows its pusher's rank, to push others in turn. These low bits count
 * down with each loan, so that a push dies out. */
enum { RP_LOAN_BITS = 5, RP_RANK_LOANS = (1 << RP_LOAN_BITS) - 1 };

/* The next bit up says that the first pusher is held up, so that its push is to carry further. */
enum { RP_RANK_INSISTS = 1 << RP_LOAN_BITS };

typedef struct rp_snapshot {
    int32_t words[RP_SNAPSHOT_WORDS];
} rp_snapshot;

/* The places of those that a unit has found near it since the sort. */
enum { RP_MOST_KNOWN = 15, RP_NONE_SOUGHT = RP_MOST_KNOWN + 1 };
typedef struct rp_known {
    int32_t places[RP_MOST_KNOWN];
    uint32_t count; /* more than those, if it must look */
} rp_known;

/* All in the order of the bins' entries. The columns are for finding who is near, and have
 * RP_MOST_LANES to spare. */
typedef struct rp_snapshots {
    rp_snapshot *items;
    rp_known *known;            /* each is its own unit's alone */
    int32_t *x, *y, *row_names; /* the last as at the sort */
    RP_ARRAY(int32_t) words;    /* holds them all */
} rp_snapshots;

/* False where memory runs out. */
bool rp_snapshots_make_room(rp_snapshots *snapshots, rp_memory *memory, size_t units);

/* Writes that of the unit at this place among the entries. */
void rp_take_snapshot(const rp_crowd *crowd, uint32_t place);

#endif
