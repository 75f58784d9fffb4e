/* The crowd as a fluid: how thick it is in each patch of ground, and which way it flows.
 *
 * A unit senses only those that it nearly touches. This is how it sees further, so that it makes
 * for thin ground, and for lanes that go its way. */
#ifndef RP_CROWD_CURRENTS_H
#define RP_CROWD_CURRENTS_H

#include <replan/crowd.h>

#include "base/pages.h"

struct rp_walker;

typedef struct rp_currents {
    rp_pages pages;
    int32_t patch_bits; /* a patch's side is two to this power */
} rp_currents;

/* What a unit makes of the currents ahead. All are fractions, and all zero is a clear way. */
typedef struct rp_outlook {
    int16_t lean;          /* to the right of its course */
    int16_t alarm;         /* how surely it meets a stream head on */
    bool is_opposed;       /* by anybody at all */
    bool has_right_of_way; /* over that stream */
} rp_outlook;

void rp_currents_init(rp_currents *currents, rp_memory *memory);

/* False where memory runs out. */
bool rp_chart_currents(rp_crowd *crowd);

/* For a marching unit, whose waypoint is so far off. */
rp_outlook rp_look_ahead(const rp_crowd *crowd, const struct rp_walker *walker, int32_t distance);

#endif
