/* How robots and vehicles count time, which is in planning calls since no clock is read. */
#ifndef RP_COSTMAP_WAITING_H
#define RP_COSTMAP_WAITING_H

#include "base/basics.h"

/* With half a period more, so that a whole number of them compares as it should. */
static inline double rp_seconds_in(uint64_t calls, double period) {
    return ((double)calls + 0.5) * period;
}

/* Counts a call that waited, and takes one back for a call that did not. So only a way that is
 * blocked more often than not wears patience out. */
static inline void rp_count_wait(uint64_t *waits, rp_status status) {
    if (status == RP_WAITING) ++*waits;
    if (status == RP_OK && *waits > 0) --*waits;
}

#endif
