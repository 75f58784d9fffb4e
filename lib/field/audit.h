/* Withdraws only those marks that a change has broken.
 *
 * A mark holds while its step is allowed, costs just the fall in g, and leads to another mark. The
 * marks form trees that are rooted at the goals, so a broken one takes its branch with it. */
#ifndef RP_FIELD_AUDIT_H
#define RP_FIELD_AUDIT_H

#include "field/field.h"

/* Goes through the field's stale tiles. After RP_DONE every mark begins a path to a goal that costs
 * the fall in g today. */
rp_outcome rp_audit(rp_field *field, rp_meter *meter);

#endif
