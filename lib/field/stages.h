/* The stages of rp_field_answer, which crowd.c puts together for many starts at once. */
#ifndef RP_FIELD_STAGES_H
#define RP_FIELD_STAGES_H

#include "field/field.h"

/* From a stage, this asks its caller to start over. It never leaves the engine. */
#define RP_OVERRUN RP_UNSUPPORTED

/* Adds the field's goals to the tiles that they lie in, and queues those. */
rp_status rp_seed_goals(rp_field *field);

/* Answers RP_OVERRUN: begins again, with twice the allowance. */
rp_status rp_start_over(rp_field *field, rp_cell start);

/* Aims the heuristic at another cell. */
void rp_move_start(rp_field *field, rp_cell start);

/* Takes in the grid's changes. */
rp_status rp_catch_up(rp_field *field, rp_meter *meter);

/* Rebases the queue if km or its outdated entries have grown large. */
void rp_tidy_queue(rp_field *field);

/* Raises and lowers until a cell's g is a lower bound. The nearer it is to the start, the sooner.
 */
rp_status rp_settle(rp_field *field, rp_cell cell, rp_meter *meter, int64_t *g);

/* Begins a raise where the walk stuck. `key` is g + h at the cell that it set out from. */
rp_status rp_raise_where_stuck(rp_field *field, int64_t key);

#endif
