/* A sequence of edits and queries on a small graph, stored and by callback, with each answer held
 * to a textbook Bellman-Ford's. */
#ifndef TESTS_SUPPORT_GRAPH_SEQUENCE_H
#define TESTS_SUPPORT_GRAPH_SEQUENCE_H

#include <replan/core.h>

#include "support/dice.h"

typedef struct graph_sequence_def {
    dice choices;
    rp_algorithm algorithm;
    int turns;
    size_t failing; /* the one allocation that fails, counted from 1; 0 leaves that to the dice */
    bool indexed;   /* the stored planner has landmarks, which are refreshed now and then */
} graph_sequence_def;

/* Returns how many allocations were asked for. */
size_t play_graph_sequence(graph_sequence_def sequence);

#endif
