/* Right answers on grids, from a textbook Dijkstra that shares no code with the library. */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <replan/replan.h>

constexpr int64_t ORACLE_NONE = INT64_MAX;

/* The exact cost of one step; ORACLE_NONE if it is not allowed. */
int64_t oracle_step(const rp_grid *grid, rp_moves moves, rp_cell from, rp_cell to);

/* The exact cost of a path; ORACLE_NONE if a step is not allowed. */
int64_t oracle_walk(const rp_grid *grid, rp_moves moves, const rp_cell *cells, size_t count);

/* The least squared distance from a cell to any goal's area. */
int64_t oracle_squared_gap(const rp_goal *goals, size_t count, rp_cell cell);

bool oracle_holds(rp_rect rect, rp_cell cell);
bool oracle_in_goal(const rp_goal *goals, size_t count, rp_cell cell);

/* Every cell's cost to the nearest open goal cell, row by row over the bounds. Free it. */
int64_t *oracle_field(const rp_grid *grid, rp_moves moves, const rp_goal *goals, size_t count);

/* The same by ways that keep within a fence, which lies within the bounds and holds the goals. */
int64_t *oracle_fenced_field(const rp_grid *grid, rp_moves moves, const rp_goal *goals,
                             size_t count, rp_rect fence);

/* One cell's entry in such a field. */
int64_t oracle_at(const rp_grid *grid, const int64_t *field, rp_cell cell);

int64_t oracle_cost(const rp_grid *grid, rp_moves moves, rp_cell start, rp_cell goal);

#endif
