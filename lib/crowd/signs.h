/* What each unit shows the others during a tick. */
#ifndef RP_CROWD_SIGNS_H
#define RP_CROWD_SIGNS_H

#include "crowd/bins.h"

enum { RP_MOST_LANES = 8 };

/* The words of a sign. */
enum {
    RP_SIGN_X,
    RP_SIGN_Y,
    RP_SIGN_TRAITS,
    RP_SIGN_INTENT,   /* halves: where it would go if it could, as a fraction of its speed */
    RP_SIGN_VELOCITY, /* halves */
    RP_SIGN_RANK,     /* friends of a lower one make way */
    RP_SIGN_NEWS,     /* halves: its rp_progress::waited and alarm, which pass back along a queue */
    RP_SIGN_GOALS,    /* their digest */
    RP_SIGN_WORDS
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

typedef struct rp_unit_sign {
    int32_t words[RP_SIGN_WORDS];
} rp_unit_sign;

/* All in the order of the bins' entries. The columns are for finding who is near, and have
 * RP_MOST_LANES to spare. */
typedef struct rp_signs {
    rp_unit_sign *items;
    int32_t *x, *y, *row_names;
    RP_ARRAY(int32_t) words; /* holds them all */
} rp_signs;

/* False where memory runs out. */
bool rp_signs_make_room(rp_signs *signs, rp_memory *memory, size_t units);

/* Writes that of the unit at this place among the entries. */
void rp_put_up_sign(const rp_crowd *crowd, uint32_t place);

#endif
