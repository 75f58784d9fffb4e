/* A distance table on a random map. In each turn the map changes, a waypoint may move, and
 * refreshes under small budgets catch up. Set the dice, and zero the rest. It must not move. */
#ifndef TESTS_SUPPORT_TABLE_SEQUENCE_H
#define TESTS_SUPPORT_TABLE_SEQUENCE_H

#include "support/dice.h"
#include "support/ledger.h"
#include "support/tables.h"

enum { TABLE_WAYPOINTS = 2, TABLE_MOST_NODES = 400 };

typedef struct grid_tables {
    dice dice;
    ledger accounts;
    rp_grid *grid;
    rp_moves moves;
    int32_t heaviest;
    rp_cell waypoints[TABLE_WAYPOINTS];
    rp_grid_table *table;
} grid_tables;

void begin_grid_tables(grid_tables *it, rp_kernel kernel);
/* With `checks`, holds every look-up to the oracle's. Returns how many calls the last refresh took.
 */
uint64_t turn_grid_tables(grid_tables *it, bool checks);
void end_grid_tables(grid_tables *it);

/* Free arcs make cycles that cost nothing. A shift by potentials makes arcs negative but no cycle.
 * Wild costs make negative cycles come and go, and vast ones come near the graph's limit. */
typedef enum pricing { PLAIN, FREE, SHIFTED, WILD, VAST, PRICINGS } pricing;

typedef struct graph_tables {
    dice dice;
    ledger accounts;
    rp_graph *graph;
    pricing prices;
    int32_t potentials[TABLE_MOST_NODES];
    rp_node_id waypoints[TABLE_WAYPOINTS];
    rp_graph_table *table;
    rp_arc_id last_changed;
} graph_tables;

void begin_graph_tables(graph_tables *it);
void turn_graph_tables(graph_tables *it, bool checks);
void end_graph_tables(graph_tables *it);

#endif
