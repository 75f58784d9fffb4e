/* An exact distance transform in two passes: first how far each cell is from an obstacle in its own
 * column, and then the least over the columns within reach. Both take whole strips of a row,
 * with no branches, which compilers turn into vector code. */
#include "costmap/inflation.h"

#include <math.h>
#include <string.h>

enum { WIDEST = RP_PATCH_SIDE + 2 * (RP_ROBOT_MAX_INFLATION + 1) + RP_STRIP };
_Static_assert(RP_ROBOT_MAX_INFLATION < 128, "the sum of two squares must fit in an int16_t");

/* For the patch and the columns within reach of it, from the leftmost of those. */
typedef struct column_gaps {
    uint8_t rows[RP_PATCH_SIDE][WIDEST];
} column_gaps;

int32_t rp_inflation_reach(const rp_cost_rules *rules, double resolution) {
    if (rules->already_inflated) return 0;
    const double cells = ceil(fmax(rules->inflation_radius, rules->radius) / resolution);
    return (int32_t)fmin(cells, RP_ROBOT_MAX_INFLATION + 1);
}

void rp_inflation_init(rp_inflation *inflation, const rp_cost_rules *rules, double resolution) {
    inflation->reach = rp_inflation_reach(rules, resolution);
    const int32_t farthest = inflation->reach * inflation->reach;
    for (int32_t square = 0; square <= farthest; square++) {
        const double metres = sqrt(square) * resolution;
        inflation->curve[square] =
            metres <= rules->radius
                ? RP_COST_INSCRIBED
                : (uint8_t)((RP_COST_INSCRIBED - 1) *
                            exp(-rules->cost_scaling * (metres - rules->radius)));
    }
    inflation->curve[farthest + 1] = RP_COST_FREE;
}

static int32_t whole_strips(int32_t cells) { return rp_round_down(cells + RP_STRIP - 1, RP_STRIP); }

/* Carries each column's gap since its last obstacle on to a row, and keeps it there if less. */
static inline void carry(uint8_t *restrict since, const uint8_t *restrict cells,
                         uint8_t *restrict gaps, int32_t count, uint8_t far) {
    for (ptrdiff_t x = 0; x < count; x++) {
        const uint8_t next = (uint8_t)(since[x] + 1), kept = RP_MIN(next, far);
        const uint8_t gap = cells[x] == RP_COST_LETHAL ? 0 : kept;
        since[x] = gap;
        gaps[x] = RP_MIN(gaps[x], gap);
    }
}

/* Any gap beyond reach counts as one beyond it, and so do all those in columns off the map. */
static void measure_columns(int32_t reach, const rp_costmap *map, rp_rect patch,
                            column_gaps *gaps) {
    const uint8_t far = (uint8_t)(reach + 1);
    const rp_rect around = rp_rect_clip(patch, reach, (rp_rect){0, 0, map->width, map->height});
    const int32_t left = around.x - (patch.x - reach), count = whole_strips(around.width);
    const int32_t top = around.y - patch.y, bottom = top + around.height;
    const ptrdiff_t stride = map->width;
    const uint8_t *const cells = (const uint8_t *)map->data + patch.y * stride + around.x;
    uint8_t since[WIDEST], unused[WIDEST] = {0};
    memset(gaps->rows, far, (size_t)patch.height * WIDEST);
    memset(since, far, WIDEST);
    for (int32_t y = top; y < patch.height; y++)
        carry(since, cells + y * stride, y >= 0 ? gaps->rows[y] + left : unused, count, far);
    memset(since, far, WIDEST);
    for (int32_t y = bottom - 1; y >= 0; y--)
        carry(since, cells + y * stride, y < patch.height ? gaps->rows[y] + left : unused, count,
              far);
    for (int32_t y = 0; y < patch.height; y++)
        memset(gaps->rows[y] + left + around.width, far, RP_STRIP);
}

static int16_t least(int16_t a, int16_t b) { return (int16_t)RP_MIN(a, b); }

/* Unknown space gives way only to the inscribed band. */
static uint8_t merge(uint8_t given, uint8_t inflated) {
    return given == RP_COST_UNKNOWN && inflated == RP_COST_INSCRIBED ? inflated
                                                                     : RP_MAX(given, inflated);
}

/* Squares a row's gaps. False if none is within reach. */
static bool square_gaps(const uint8_t *gaps, int32_t count, int32_t reach, int16_t *squares) {
    uint8_t nearest = UINT8_MAX;
    for (int32_t x = 0; x < count; x++) {
        squares[x] = (int16_t)(gaps[x] * gaps[x]);
        nearest = RP_MIN(nearest, gaps[x]);
    }
    return nearest <= reach;
}

static void inflate_row(const rp_inflation *inflation, const uint8_t *gaps, int32_t width,
                        uint8_t *costs) {
    const int32_t reach = inflation->reach, count = whole_strips(width);
    int16_t squares[WIDEST];
    if (!square_gaps(gaps, whole_strips(count + 2 * reach), reach, squares)) return;

    const int16_t *const own = squares + reach;
    int16_t nearest[RP_PATCH_SIDE];
    for (ptrdiff_t x = 0; x < count; x++) nearest[x] = least(own[x], (int16_t)(reach * reach + 1));
    for (ptrdiff_t side = 1; side <= reach; side++)
        for (ptrdiff_t x = 0; x < count; x++)
            nearest[x] =
                least(nearest[x], (int16_t)(least(own[x - side], own[x + side]) + side * side));

    uint8_t inflated[RP_PATCH_SIDE];
    for (ptrdiff_t x = 0; x < count; x++) inflated[x] = inflation->curve[nearest[x]];
    for (ptrdiff_t x = 0; x < count; x++) costs[x] = merge(costs[x], inflated[x]);
}

void rp_inflate(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                uint8_t *costs) {
    column_gaps gaps;
    const bool inflating = inflation->reach > 0;
    if (inflating) measure_columns(inflation->reach, map, patch, &gaps);
    const uint8_t *given = (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const row = costs + (ptrdiff_t)y * RP_PATCH_SIDE;
        memcpy(row, given + (ptrdiff_t)y * map->width, (size_t)patch.width);
        if (inflating) inflate_row(inflation, gaps.rows[y], patch.width, row);
    }
}
