/* What a unit makes of those around it, on vector instructions.
 *
 * sense.inc is the one source, and each sense_*.c compiles it for an instruction set. It takes only
 * sums, least and greatest values, so the number of lanes has no effect on the result. */
#ifndef RP_CROWD_SENSE_H
#define RP_CROWD_SENSE_H

#include "base/processor.h"
#include "crowd/bins.h"

enum { RP_MOST_LANES = 8 };

/* What a unit shows the others during a tick. */
enum {
    RP_SIGN_X,
    RP_SIGN_Y,
    RP_SIGN_TRAITS,   /* see below */
    RP_SIGN_VELOCITY, /* packed */
    RP_SIGN_INTENT,   /* packed: where it would go if it could, as a fraction of its speed */
    RP_SIGN_RANK,
    RP_SIGN_WAITED, /* ticks without headway */
    RP_SIGN_GOALS,  /* their digest */
    RP_SIGN_WORDS
};

typedef struct rp_unit_sign {
    int32_t words[RP_SIGN_WORDS];
} rp_unit_sign;

/* All in the order of the bins' entries. The columns are for finding who is near, and have
 * RP_MOST_LANES to spare. */
typedef struct rp_signs {
    rp_unit_sign *items;
    int32_t *x, *y, *row_names;
} rp_signs;

static inline int32_t rp_pack(int32_t low, int32_t high) {
    return (int32_t)((uint32_t)high << 16 | (uint16_t)low);
}

enum {
    RP_TRAIT_RADIUS = (1 << 16) - 1,
    RP_TRAIT_TEAM_SHIFT = 16,
    RP_TRAIT_TEAM = UINT8_MAX << RP_TRAIT_TEAM_SHIFT,
    RP_TRAIT_SETTLED = 1 << 24,
    RP_TRAIT_MARCHING = 1 << 25,
    RP_TRAIT_GENTLE = 1 << 26, /* those that have settled need not make way for it */
    RP_TRAIT_FIRM = 1 << 27    /* it makes way for nobody */
};

/* A rank's low bits count down as it is lent from unit to unit, so that a push dies out. */
enum { RP_RANK_LOANS = 63 };

/* A unit senses others within so many times the sum of their radii. More avoids them sooner, and
 * takes longer. */
#define RP_SIGHT T(30, 32)

static inline int32_t rp_sensing_range(const rp_body *body, int32_t widest) {
    const int32_t touching = body->radius + widest;
    return RP_MAX(RP_SIGHT * touching >> 4, touching + 2 * body->speed);
}

/* Only bodies that lie on top of each other can have more. */
enum { RP_MOST_CONTACTS = 512 };

typedef struct rp_observer {
    const rp_body *body;
    uint32_t place;   /* among the entries */
    rp_point heading; /* a direction; zero unless it is marching */
    int32_t speed;
    rp_point course;
} rp_observer;

/* Strengths are fractions of its speed. */
typedef struct rp_senses {
    int32_t veer;    /* to the right of its heading, to pass those ahead */
    int32_t headway; /* the most of its speed that the queue ahead allows */
    rp_point space;  /* away from those that are too close */
    rp_point yield;  /* out of the way of those that outrank it */
    int32_t pusher;  /* the greatest of their ranks, or 0 */
    int32_t alarm;
    int32_t stalled; /* the fewest ticks without headway among the friends in its way */
    bool meets_settled, meets_kin; /* in its way; the second, settled at its own goals */
    uint32_t contact_count;        /*  */
    uint32_t contacts[RP_MOST_CONTACTS +
                      RP_MOST_LANES]; /* places of those that it could touch in this tick */
} rp_senses;

typedef void rp_sense_kernel(const rp_bins *bins, const rp_signs *signs, const rp_observer *self,
                             rp_senses *senses);

rp_sense_kernel rp_sense_plain;
#if defined(RP_HAS_X86_KERNELS)
rp_sense_kernel rp_sense_avx2;
#endif

#endif
