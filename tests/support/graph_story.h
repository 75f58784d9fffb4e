/* A story of edits and questions on a small graph, stored and by callback, with each answer held to
 * a textbook Bellman-Ford's. */
#ifndef TESTS_SUPPORT_GRAPH_STORY_H
#define TESTS_SUPPORT_GRAPH_STORY_H

#include <replan/core.h>

#include "support/dice.h"

void play_graph_story(dice choices, rp_algorithm algorithm, int turns);

#endif
