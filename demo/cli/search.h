/* Runs one algorithm on an input, whatever its format. */
#ifndef DEMO_CLI_SEARCH_H
#define DEMO_CLI_SEARCH_H

#include "cli/input.h"

/* `it` must stay where it is. End it whether or not this succeeds. */
bool begin_search(input *file, rp_algorithm algorithm, search *it, problem *why);
void end_search(search *it);
answer plan(search *it, point from, point to);

/* Begins a search and plans once; then again, if that fails and the rules can be eased. */
bool begin_and_plan(input *file, rp_algorithm algorithm, point from, point to, search *it,
                    answer *found, problem *why);

/* False where the status is no answer to a question, but the fault of whoever asked it. */
bool check_answer(const search *it, rp_status status, problem *why);

/* The cost of the search's own path, which for a robot is not the path that is followed. */
double unsmoothed_cost(const input *file, const answer *found);

void report_cost(const input *file, report *out, const char *key, const answer *found);

#endif
