/* Where a field's search begins: the tiles that hold its goals. */
#ifndef RP_FIELD_SEEDS_H
#define RP_FIELD_SEEDS_H

#include "field/field.h"

/* Drops the search. The next one begins from the goals as they are now. */
void rp_begin_search(rp_field *field);

/* Takes earlier goals out of their tiles, puts today's in, and queues those. */
rp_outcome rp_seed_goals(rp_field *field, rp_meter *meter);

#endif
