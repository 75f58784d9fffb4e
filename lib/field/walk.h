/* Walks along tight steps, which certify a path or show where the field is wrong. */
#ifndef RP_FIELD_WALK_H
#define RP_FIELD_WALK_H

#include "field/field.h"

/* Walks from a cell, or on from where it paused, by steps whose cost today is the fall
 * in g. RP_OK means that it reached a goal or certified ground, and its steps are now certified.
 * RP_NO_PATH means that it stuck, at `walk.at`. */
rp_status rp_walk_on(rp_field *field, rp_cell from, rp_meter *meter);

/* Rubs out the marks of a walk that is under way. */
void rp_abandon_walk(rp_field *field);

void rp_withdraw_certificates(rp_field *field);

/* Withdraws all the certificates of each doubted tile, and of each tile whose marks lead to one;
 * or, past `most` tiles, all there are, which takes no time. For a few starts, walking again is
 * cheaper than an audit. No walk may be under way. */
void rp_withdraw_stale(rp_field *field, uint64_t most);

#endif
