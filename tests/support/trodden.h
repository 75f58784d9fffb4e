/* The obstacles that a body's own place may excuse: unknown cells whose centres it has covered, and
 * lone lethal cells that it has covered wholly, for as long as they stay near it. */
#ifndef TESTS_SUPPORT_TRODDEN_H
#define TESTS_SUPPORT_TRODDEN_H

#include "support/floor_plan.h"

/* All zero is a body that has been nowhere. */
typedef struct trodden {
    rp_pose *places; /* in the world */
    size_t count;
    floor_plan floor;
} trodden;

/* Notes where the body is, and returns the floor without those cells. It lasts until the next call.
 */
const floor_plan *tread(trodden *it, const floor_plan *plan, rp_footprint body, rp_pose pose);

void free_trodden(trodden *it);

#endif
