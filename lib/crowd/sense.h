/* What a unit makes of those around it, on vector instructions.
 *
 * sense.inc and near.inc are the one source, which each sense_*.c compiles for an instruction set.
 * They take only sums, least and greatest values, so the number of lanes has no effect on the
 * result. */
#ifndef RP_CROWD_SENSE_H
#define RP_CROWD_SENSE_H

#include "base/processor.h"
#include "crowd/contacts.h"
#include "crowd/snapshots.h"

/* A unit senses others within so many times the sum of their radii. More avoids them sooner, and
 * takes longer. */
enum { RP_SIGHT = 2 };

typedef struct rp_observer {
    const rp_bins *bins;
    const rp_snapshots *snapshots;
    const rp_body *body;
    uint32_t place;   /* among the entries */
    rp_point heading; /* a direction; zero unless it is marching */
    int32_t speed;    /* on this ground */
} rp_observer;

/* The others within its sight or two ticks' walk, now or at some tick since the sort. */
typedef struct rp_near {
    uint32_t count;
    bool overflowed; /* they are too many, so these are some of the nearest */
    int32_t places[RP_MOST_NEIGHBOURS + RP_MOST_LANES];
} rp_near;

/* Strengths are fractions of its speed. Only `yield` and `pusher` are for a unit with no heading.
 */
typedef struct rp_senses {
    rp_point yield;                /* out of the way of friends that outrank it */
    int32_t pusher;                /* the greatest of their ranks, or 0 */
    rp_point space;                /* away from those that are too close */
    int32_t veer;                  /* to the right of its heading, to pass those ahead */
    int32_t queue;                 /* how close it is behind a marching friend of higher rank */
    int32_t waited;                /* the least among the marching friends */
    int32_t alarm;                 /* the greatest among those that it follows */
    bool meets_settled, meets_kin; /* in its way; the second, settled at its own goals */
} rp_senses;

static inline rp_senses rp_nobody_sensed() { return (rp_senses){.waited = INT16_MAX}; }

struct rp_crowd_kernel {
    /* Lists those that are near. Given the unit's last step, it returns whether they leave it free
     * to take that again, with no need to sense them. */
    bool (*glance)(const rp_observer *self, const rp_point *step, rp_near *near);
    /* Also adds the bodies that it could touch in this tick to its contacts. */
    void (*sense)(const rp_observer *self, const rp_near *near, rp_senses *senses,
                  rp_contacts *contacts);
    /* The first contact that forbids a step, or else their count. */
    uint32_t (*first_broken)(const rp_contacts *contacts, rp_point step);
    /* Whether a step keeps it out of every body that it is not in already, listed or not. */
    bool (*all_allow)(const rp_observer *self, rp_point step);
};

extern const rp_crowd_kernel rp_crowd_kernel_plain;
#if defined(RP_HAS_X86_KERNELS)
extern const rp_crowd_kernel rp_crowd_kernel_avx2;
#endif

#endif
