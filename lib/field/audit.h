/* Withdraws only those certificates that a change has broken.
 *
 * A mark holds while its step is allowed, costs just the fall in g, and leads to another mark. The
 * marks form trees that are rooted at the goals, so a broken one takes its branch with it. */
#ifndef RP_FIELD_AUDIT_H
#define RP_FIELD_AUDIT_H

#include "field/spot.h"

/* Goes through the field's doubted tiles. After RP_OK every mark begins a path to a goal that costs
 * the fall in g today. No walk may be under way. */
rp_status rp_audit(rp_field *field, rp_meter *meter);

static inline bool rp_is_marked(const rp_field *field, spot at) {
    return at.tile && at.tile->certified_in == field->epoch &&
           at.tile->steps[place_of(at)] != UNMARKED;
}

#endif
