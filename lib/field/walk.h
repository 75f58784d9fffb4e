/* Walks along tight steps, which mark a path or show where the field is wrong. */
#ifndef RP_FIELD_WALK_H
#define RP_FIELD_WALK_H

#include "field/field.h"

/* Walks by steps whose cost today is the fall in g, and charges for them. If it reaches a goal or
 * marked ground, its steps are marked and it returns true. Otherwise `at` is where it stuck. No
 * marks may be stale. */
bool rp_walk(const rp_field *field, rp_spot *at, rp_meter *meter);

#endif
