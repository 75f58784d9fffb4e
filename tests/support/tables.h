/* Distance tables for tests, and their look-ups held to the oracles'. */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

#include "support/networks.h"

/* These fail the test where the library does. */
rp_grid_table *new_grid_table(const rp_grid *grid, const rp_cell *waypoints, size_t count);
rp_graph_table *new_graph_table(const rp_graph *graph, const rp_node_id *waypoints, size_t count);

/* Checks the cost and the step from every place to one waypoint, which lies at `goal`. Returns
 * false if the table says that they are pending, which it must then say of them all. */
bool grid_table_holds(const rp_grid_table *table, const rp_grid *grid, rp_moves moves,
                      size_t waypoint, rp_cell goal);
bool graph_table_holds(const rp_graph_table *table, const rp_graph *graph, size_t waypoint,
                       rp_node_id goal);

/* Refreshes until that is done, and returns how many calls it took. */
uint64_t finish_grid_table(rp_grid_table *table, uint64_t work);
uint64_t finish_graph_table(rp_graph_table *table, uint64_t work);

#endif
