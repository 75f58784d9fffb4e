/** @file
 * Reads the map and scenario files of the Moving AI benchmarks, and says why a file was refused.
 *
 * A byte order mark, any kind of line ending, tabs, blank lines and the case of letters make no
 * difference, and neither does the locale. A reader takes time and memory in proportion to what a
 * file holds, whatever its header claims.
 */
#ifndef REPLAN_FILES_H
#define REPLAN_FILES_H

#include <replan/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Why a file was refused. Every reader takes a pointer to one, which may be null. */
typedef struct rp_file_error {
    size_t line;       /**< Counted from 1; or 0 where no one line is at fault. */
    char message[256]; /**< The cause, for people, without the file's name. Empty on success. */
} rp_file_error;

/** Makes a grid from a Moving AI `.map` file. The caller owns it.
 *
 * `.`, `G` and `S` get weight 1; `@`, `O`, `T` and `W` are blocked. (0,0) is the top left cell.
 * @param path The file's name.
 * @param def The moves, kernel and allocator, or null for the defaults. Its size and weights are
 * ignored.
 * @param grid Receives the grid; null on failure.
 * @param error Receives the cause of a failure.
 * @return What rp_grid_create() does, ::RP_UNREADABLE_FILE or ::RP_MALFORMED_FILE.
 */
RP_API rp_status rp_grid_load(const char *path, const rp_grid_def *def, rp_grid **grid,
                              rp_file_error *error);

/** As rp_grid_load(), from the `size` bytes of a file that is already in memory. */
RP_API rp_status rp_grid_parse(const char *bytes, size_t size, const rp_grid_def *def,
                               rp_grid **grid, rp_file_error *error);

/** One query of a Moving AI `.scen` file, with its published answer. */
typedef struct rp_scenario {
    const char *map; /**< The map's name as written. The file is usually beside the `.scen`. */
    size_t line;     /**< The scenario's line number in its file. */
    int32_t width;   /**< Of the map, in cells. */
    int32_t height;  /**< Of the map, in cells. */
    rp_cell start;   /**< Within that width and height. */
    rp_cell goal;    /**< Within that width and height. */
    double length;   /**< The cost of a cheapest path under ::RP_MOVES_8. */
    /** How far a correct rp_grid_path::cost may differ from `length`, since both are rounded. */
    double tolerance;
} rp_scenario;

/** The scenarios of one file, in its order. */
typedef struct rp_scenarios {
    const rp_scenario *items; /**< They and their maps' names last as long as this list. */
    size_t count;             /**< How many; it may be 0. */
} rp_scenarios;

/** Reads a Moving AI `.scen` file. The caller owns the list, which is null on failure.
 *
 * A null `allocator` means malloc and free.
 * @return ::RP_OK, ::RP_UNREADABLE_FILE, ::RP_MALFORMED_FILE, ::RP_TOO_LARGE,
 * ::RP_INVALID_ARGUMENT or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_scenarios_load(const char *path, const rp_allocator *allocator,
                                   rp_scenarios **scenarios, rp_file_error *error);

/** As rp_scenarios_load(), from the `size` bytes of a file that is already in memory. */
RP_API rp_status rp_scenarios_parse(const char *bytes, size_t size, const rp_allocator *allocator,
                                    rp_scenarios **scenarios, rp_file_error *error);

/** Frees a list of scenarios. Null is ignored. */
RP_API void rp_scenarios_destroy(rp_scenarios *scenarios);

#ifdef __cplusplus
}
#endif
#endif
