/* Smoothing: each stretch of a path is replaced by a curve between its ends, if that costs less.
 * The stretches begin as long as the path, and are halved from one pass to the next. */
#ifndef RP_VEHICLE_SHORTCUTS_H
#define RP_VEHICLE_SHORTCUTS_H

#include "vehicle/price.h"

/* Its lists have no segment for the end. */
typedef struct rp_shortcuts {
    rp_segments path; /* as the last pass left it */
    rp_segments next; /* as far as this pass has come */
    size_t done;      /* segments of `path` */
    double length;    /* of `path` at first */
    double stretch;
    uint32_t passes, rounds;
} rp_shortcuts;

/* For the `path` that it holds. */
void rp_begin_shortcuts(rp_shortcuts *shortcuts, const rp_pricer *pricer);

rp_outcome rp_run_shortcuts(rp_shortcuts *shortcuts, rp_pricer *pricer, const rp_join *ends);

#endif
