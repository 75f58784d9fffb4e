/* Withdraws the marks that a change has broken.
 *
 * A mark holds while its step is allowed, costs just the fall in g, and leads to another mark. They
 * are withdrawn a tile at a time, with every tile upstream: walking again is cheaper than finding
 * out which single marks led there. */
#ifndef RP_FIELD_AUDIT_H
#define RP_FIELD_AUDIT_H

#include "field/field.h"

/* Goes through the stale tiles. After that every mark begins a path to a goal that costs no more
 * than the fall in g, and just that unless a tile on it waits to be lowered. Past `most` tiles it
 * withdraws all the marks there are, which takes no time. */
rp_outcome rp_audit(rp_field *field, uint64_t most, rp_meter *meter);

#endif
