/* Grids and planners for tests, and answers held to the oracle's. */
#ifndef TESTS_SUPPORT_GRIDS_H
#define TESTS_SUPPORT_GRIDS_H

#include <replan/replan.h>

/* These fail the test where the library does. */
rp_grid *new_grid(int32_t width, int32_t height, uint8_t weight);
rp_grid *new_grid_from(const rp_grid_def *def);
rp_grid_planner *new_planner(const rp_grid *grid, rp_algorithm algorithm);
rp_grid_planner *new_indexed_planner(const rp_grid *grid, rp_algorithm algorithm,
                                     const rp_grid_index *index);
void set_cell(rp_grid *grid, int32_t x, int32_t y, uint8_t weight);
void fill_rect(rp_grid *grid, int32_t x, int32_t y, int32_t width, int32_t height, uint8_t weight);

/* A maze with corridors and walls of the given widths, and just one way between any two rooms. */
void carve_maze(rp_grid *grid, int32_t corridor, int32_t wall, uint8_t weight, uint64_t seed);

/* Blocks square obstacles at random until about `percent` of the map is covered. */
void scatter_blocks(rp_grid *grid, int32_t side, int32_t percent, uint64_t seed);

/* Grass of weight 2 with patches of forest (4) and mud (8), ponds, and a web of roads (1). */
rp_grid *new_countryside(const rp_grid_def *def, uint64_t seed);

/* A random open cell within `reach` of `centre` along each axis. There must be one. */
rp_cell open_cell_near(const rp_grid *grid, rp_cell centre, int32_t reach, uint64_t *seed);

/* The path joins `start` to a goal by legal steps, and costs what it says, which is `cost`. */
void assert_path_is(const rp_grid *grid, const rp_grid_path *path, rp_cell start,
                    const rp_goal *goals, size_t count, int64_t cost);

/* Plans, and holds the status and the path to the oracle's. Returns the path, if any. */
rp_grid_path plan_optimally(rp_grid_planner *planner, rp_cell start, rp_cell goal);

#endif
