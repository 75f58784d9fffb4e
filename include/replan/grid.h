/** @file
 * A map of weighted cells that may change at any time.
 *
 * A cell has a weight from 1 to 255, or is blocked. A step costs its length (1 or sqrt 2) times
 * the mean weight of its two cells. Any number of planners may read one grid at once, from any
 * threads, while no call is changing it.
 */
#ifndef REPLAN_GRID_H
#define REPLAN_GRID_H

#include <replan/core.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Constants and limits of grids. */
enum {
    RP_BLOCKED = 0,                   /**< The weight of a cell that cannot be entered. */
    RP_GRID_MAX_SIDE = 1 << 20,       /**< The greatest width or height, in cells. */
    RP_GRID_MAX_CELLS = 1 << 28,      /**< The greatest width times height: 16384 x 16384. */
    RP_GRID_MAX_COORDINATE = 1 << 29, /**< How far from (0,0) a grid's bounds may be moved. */
    /** The exact cost of a straight step at weight 1. A diagonal one costs 1154. */
    RP_GRID_COST_SCALE = 816
};

/** A place on a grid. */
typedef struct rp_cell {
    int32_t x; /**< The column. */
    int32_t y; /**< The row. */
} rp_cell;

/** The cells from (x, y) up to, but not including, (x + width, y + height). */
typedef struct rp_rect {
    int32_t x;      /**< The first column. */
    int32_t y;      /**< The first row. */
    int32_t width;  /**< In cells. */
    int32_t height; /**< In cells. */
} rp_rect;

/** A new weight for one cell. */
typedef struct rp_cell_change {
    int32_t x;      /**< The column. */
    int32_t y;      /**< The row. */
    uint8_t weight; /**< 1 to 255, or ::RP_BLOCKED. */
} rp_cell_change;

/** Which steps are allowed. */
typedef enum rp_moves {
    RP_MOVES_8,             /**< Eight directions; a diagonal needs both side cells open. */
    RP_MOVES_8_CUT_CORNERS, /**< Eight directions; a diagonal needs one side cell open. */
    RP_MOVES_8_SQUEEZE,     /**< Eight directions; a diagonal may pass between blocked cells. */
    RP_MOVES_4              /**< Straight steps only. */
} rp_moves;

/** The instruction set for grid searches. All give the same paths and the same work counts. */
typedef enum rp_kernel {
    RP_KERNEL_AUTO,  /**< The fastest that this processor has. */
    RP_KERNEL_PLAIN, /**< Standard C. */
    RP_KERNEL_NEON,  /**< 64-bit ARM. */
    RP_KERNEL_AVX2,  /**< x86-64. */
    RP_KERNEL_AVX512 /**< x86-64 with AVX-512F. */
} rp_kernel;

/** A name such as "avx2", or null past the last kernel. Static. */
RP_API const char *rp_kernel_name(rp_kernel kernel);

/** How to make a grid. Start from rp_grid_defaults(). */
typedef struct rp_grid_def {
    int32_t width;  /**< In cells. */
    int32_t height; /**< In cells. */
    /** `width * height` weights, row by row, which are copied; or null for weight 1 throughout. */
    const uint8_t *weights;
    rp_moves moves;         /**< ::RP_MOVES_8 by default. */
    rp_kernel kernel;       /**< ::RP_KERNEL_AUTO by default. */
    rp_allocator allocator; /**< Used by the grid and its planners. */
} rp_grid_def;

/** A grid. Opaque. */
typedef struct rp_grid rp_grid;

/** The default settings, with no size yet. */
RP_API rp_grid_def rp_grid_defaults(void);

/** Makes a grid whose first cell is (0,0). The caller owns it.
 *
 * It holds under 2 bytes a cell, with its sides rounded up to a multiple of 64, plus 2 kB.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE, ::RP_OUT_OF_MEMORY, or ::RP_UNSUPPORTED
 * for a kernel that this processor lacks. On failure `*grid` is null.
 */
RP_API rp_status rp_grid_create(const rp_grid_def *def, rp_grid **grid);

/** Frees a grid. Destroy its planners first. Null is ignored. */
RP_API void rp_grid_destroy(rp_grid *grid);

/** Sets the weights of some cells. If a cell is listed twice, the last weight is used.
 *
 * Takes time in proportion to `count`, however many planners there are, and never allocates.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, or ::RP_OUTSIDE_MAP if any cell is outside the map.
 */
RP_API rp_status rp_grid_update(rp_grid *grid, const rp_cell_change *changes, size_t count);

/** Gives every cell of a rectangle one weight. Time and errors are as for rp_grid_update(). */
RP_API rp_status rp_grid_fill(rp_grid *grid, rp_rect rect, uint8_t weight);

/** Copies weights into a rectangle, from rows that begin `stride` bytes apart.
 *
 * An unchanged cell takes only a comparison. Errors are as for rp_grid_update().
 */
RP_API rp_status rp_grid_write(rp_grid *grid, rp_rect rect, const uint8_t *weights, size_t stride);

/** Copies a rectangle's weights out, to rows that begin `stride` bytes apart.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT or ::RP_OUTSIDE_MAP.
 */
RP_API rp_status rp_grid_read(const rp_grid *grid, rp_rect rect, uint8_t *weights, size_t stride);

/** Grows, shrinks or moves the map. Cells keep their coordinates, and planners their searches.
 *
 * Cells that are new get `weight`. Takes time in proportion to the new area.
 * @return ::RP_OK, ::RP_INVALID_ARGUMENT, ::RP_TOO_LARGE or ::RP_OUT_OF_MEMORY.
 */
RP_API rp_status rp_grid_set_bounds(rp_grid *grid, rp_rect bounds, uint8_t weight);

/** The cells that are on the map; none for a null grid. */
RP_API rp_rect rp_grid_bounds(const rp_grid *grid);

/** One cell's weight; ::RP_BLOCKED outside the map. */
RP_API uint8_t rp_grid_weight(const rp_grid *grid, rp_cell cell);

/** The kernel that the grid's planners use; ::RP_KERNEL_AUTO only for a null grid. */
RP_API rp_kernel rp_grid_kernel(const rp_grid *grid);

#ifdef __cplusplus
}
#endif
#endif
