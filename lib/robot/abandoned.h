/* The routes that a robot has given up, each known by a place on it, so that noise or a passer-by
 * does not send it back and forth. Time is counted in planning calls. */
#ifndef RP_ROBOT_ABANDONED_H
#define RP_ROBOT_ABANDONED_H

#include "robot/course.h"

/* More remembers more swerves round people, each of which is checked when a path would change. */
enum { RP_MOST_ABANDONED = 32 };

typedef struct rp_abandoned_place {
    rp_vector point;
    double gap;     /* from the route that was taken instead, in cells */
    uint64_t since; /* when it was given up, or from when it has been wanted in every round */
    uint64_t round; /* the last in which it was wanted */
} rp_abandoned_place;

typedef struct rp_abandoned {
    rp_abandoned_place places[RP_MOST_ABANDONED];
    size_t count;
    uint64_t now;
    uint64_t round; /* counts only the calls whose search finished */
    double settle_calls;
} rp_abandoned;

/* Notes that the robot leaves `old` for `taken`: the place where they lie farthest apart, and where
 * `old` is blocked. It forgets the places that `taken` returns to. */
void rp_abandon(rp_abandoned *routes, const rp_grid *grid, rp_stretch old, rp_stretch taken);

/* Also looks at one place, and forgets it if it was only a swerve and has been left behind. */
void rp_begin_round(rp_abandoned *routes, rp_stretch held, double sidestep);

/* Notes that `rival` is better than `held` in this round. True unless that leads back to a place
 * which has not been wanted for long enough. */
bool rp_may_return(rp_abandoned *routes, rp_stretch held, rp_stretch rival);

#endif
