/* Places as they are typed and told of, in the notation of their file. */
#ifndef DEMO_CLI_PLACES_H
#define DEMO_CLI_PLACES_H

#include "cli/input.h"

/* Reads up to `most` finite numbers with commas between them, and returns how many. */
size_t take_numbers(const char **text, double *values, size_t most);

/* The same for all of a text, which may be in brackets; 0 if anything else is left. */
size_t read_numbers(const char *text, double *values, size_t most);

/* Fails with a message for RP_START_OUTSIDE or RP_GOAL_OUTSIDE. */
bool refuse_place(const input *file, rp_status status, problem *why);

/* Reads --from and --to. */
bool read_ends(const input *file, point *from, point *to, problem *why);

/* Names the cell of a .yaml map that is to blame, if the status is that of a blocked end. */
void report_blocker(const input *file, rp_status status, rp_cell cell, report *out);

double length_of(const points *path);

#endif
