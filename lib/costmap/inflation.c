/* An exact distance transform in two passes: first how far each cell is from an obstacle in its own
 * column, and then the least over the columns within reach. Both take whole strips of a row,
 * with no branches, which compilers turn into vector code. */
#include "costmap/inflation.h"

#include <string.h>

#include "costmap/frame.h"

enum { WIDEST = RP_PATCH_SIDE + 2 * (RP_ROBOT_MAX_INFLATION + 1) + RP_STRIP };
_Static_assert(RP_ROBOT_MAX_INFLATION < 128, "the sum of two ranks must fit in an int16_t");

/* How far costs reach beyond the body by default, in metres, as with Nav2's usual settings. */
static const double USUAL_FALLOFF = 0.48;

/* For the patch and the columns within reach of it, from the leftmost of those. */
typedef struct column_gaps {
    uint8_t rows[RP_PATCH_SIDE][WIDEST];
} column_gaps;

/* A cell n columns away has its edge at n - 1/2, whose square is n (n - 1) + 1/4. With 1 in place
 * of the quarter, the sum over both axes is a whole number that orders distances exactly. */
static int16_t rank_of(int16_t gap) { return (int16_t)(gap * (gap - 1) + (gap > 0)); }

static double distance_of(int32_t rank) {
    return rank == 0 ? 0 : sqrt(rank - (rank % 2 ? 0.75 : 1.5));
}

/* The body keeps two hairs away, so that a line between open centres keeps one. */
static bool touches(const rp_inflation *inflation, int32_t rank) {
    return distance_of(rank) < inflation->radius + 2 * RP_HAIR;
}

/* In cells. The default gives way to the limit. */
static double inflation_radius(const rp_cost_rules *rules, double resolution) {
    const double usual = fmin((rules->radius + USUAL_FALLOFF) / resolution, RP_ROBOT_MAX_INFLATION);
    const double asked =
        isnan(rules->inflation_radius) ? usual : rules->inflation_radius / resolution;
    return fmax(asked, rules->radius / resolution);
}

int32_t rp_inflation_reach(const rp_cost_rules *rules, double resolution) {
    if (rules->already_inflated) return 0;
    return (int32_t)fmin(ceil(inflation_radius(rules, resolution) - RP_HAIR),
                         RP_ROBOT_MAX_INFLATION + 1);
}

void rp_inflation_init(rp_inflation *inflation, const rp_cost_rules *rules, double resolution) {
    inflation->radius = rules->already_inflated ? 0 : rules->radius / resolution;
    inflation->reach = rp_inflation_reach(rules, resolution);
    inflation->unknown_reach = 0;
    if (inflation->reach == 0) return;

    const double farthest = inflation_radius(rules, resolution);
    for (int32_t rank = 0; rank <= rank_of((int16_t)(inflation->reach + 1)); rank++) {
        const double distance = distance_of(rank);
        const double beyond = fmax(distance - inflation->radius, 0) * resolution;
        const uint8_t graded =
            (uint8_t)((RP_COST_INSCRIBED - 1) * exp(-rules->cost_scaling * beyond));
        inflation->curve[rank] = touches(inflation, rank) ? RP_COST_INSCRIBED
                                 : distance <= farthest   ? graded
                                                          : RP_COST_FREE;
    }
    if (rules->unknown != RP_UNKNOWN_DEAR) return;
    for (int16_t side = 0; touches(inflation, rank_of(side)); side++) {
        uint8_t rows = 0;
        while (touches(inflation, rank_of(side) + rank_of(rows))) rows++;
        inflation->rows_under_body[side] = rows;
        inflation->unknown_reach = side;
    }
}

static int32_t whole_strips(int32_t cells) { return rp_round_down(cells + RP_STRIP - 1, RP_STRIP); }

/* Carries each column's gap since its last obstacle on to a row, and keeps it there if less. */
static inline void carry(uint8_t *restrict since, const uint8_t *restrict cells,
                         uint8_t *restrict gaps, int32_t count, uint8_t obstacle, uint8_t far) {
    for (ptrdiff_t x = 0; x < count; x++) {
        const uint8_t next = (uint8_t)(since[x] + 1), kept = RP_MIN(next, far);
        const uint8_t gap = cells[x] == obstacle ? 0 : kept;
        since[x] = gap;
        gaps[x] = RP_MIN(gaps[x], gap);
    }
}

static rp_rect within_reach(const rp_costmap *map, rp_rect patch, int32_t reach) {
    return rp_rect_clip(patch, reach, (rp_rect){0, 0, map->width, map->height});
}

/* Any gap beyond reach counts as one beyond it. All that is off the map counts as lethal. */
static void measure_columns(const rp_costmap *map, rp_rect patch, uint8_t obstacle, int32_t reach,
                            column_gaps *gaps) {
    const uint8_t far = (uint8_t)(reach + 1), off_map = obstacle == RP_COST_LETHAL ? 0 : far;
    const rp_rect around = within_reach(map, patch, reach);
    const int32_t left = around.x - (patch.x - reach), count = whole_strips(around.width);
    const int32_t right = patch.width + 2 * reach - left - around.width;
    const int32_t top = around.y - patch.y, bottom = top + around.height;
    const ptrdiff_t stride = map->width;
    const uint8_t *const cells = (const uint8_t *)map->data + patch.y * stride + around.x;
    uint8_t since[WIDEST], unused[WIDEST] = {0};
    memset(gaps->rows, far, (size_t)patch.height * WIDEST);
    memset(since, around.y == 0 ? off_map : far, WIDEST);
    for (int32_t y = top; y < patch.height; y++)
        carry(since, cells + y * stride, y >= 0 ? gaps->rows[y] + left : unused, count, obstacle,
              far);
    memset(since, around.y + around.height == map->height ? off_map : far, WIDEST);
    for (int32_t y = bottom - 1; y >= 0; y--)
        carry(since, cells + y * stride, y < patch.height ? gaps->rows[y] + left : unused, count,
              obstacle, far);
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const row = gaps->rows[y];
        memset(row + left + around.width, far, RP_STRIP);
        if (left > 0) memset(row, off_map, (size_t)left);
        if (right > 0) memset(row + left + around.width, off_map, (size_t)right);
    }
}

static int16_t least(int16_t a, int16_t b) { return (int16_t)RP_MIN(a, b); }

/* Unknown space gives way only to the inscribed band. */
static uint8_t merge(uint8_t given, uint8_t inflated) {
    return given == RP_COST_UNKNOWN && inflated == RP_COST_INSCRIBED ? inflated
                                                                     : RP_MAX(given, inflated);
}

/* Ranks a row's gaps. False if none is within reach. */
static bool rank_gaps(const uint8_t *gaps, int32_t count, int32_t reach, int16_t *ranks) {
    uint8_t nearest = UINT8_MAX;
    for (int32_t x = 0; x < count; x++) {
        ranks[x] = rank_of(gaps[x]);
        nearest = RP_MIN(nearest, gaps[x]);
    }
    return nearest <= reach;
}

static void inflate_row(const rp_inflation *inflation, const uint8_t *gaps, int32_t width,
                        uint8_t *costs) {
    const int32_t reach = inflation->reach, count = whole_strips(width);
    int16_t ranks[WIDEST];
    if (!rank_gaps(gaps, whole_strips(count + 2 * reach), reach, ranks)) return;

    const int16_t *const own = ranks + reach;
    int16_t nearest[RP_PATCH_SIDE];
    for (ptrdiff_t x = 0; x < count; x++) nearest[x] = own[x];
    for (ptrdiff_t side = 1; side <= reach; side++) {
        const int16_t across = rank_of((int16_t)side);
        for (ptrdiff_t x = 0; x < count; x++)
            nearest[x] = least(nearest[x], (int16_t)(least(own[x - side], own[x + side]) + across));
    }

    uint8_t inflated[RP_PATCH_SIDE];
    for (ptrdiff_t x = 0; x < count; x++) inflated[x] = inflation->curve[nearest[x]];
    for (ptrdiff_t x = 0; x < count; x++) costs[x] = merge(costs[x], inflated[x]);
}

/* Makes a cell unknown, unless it is blocked, if a body on it would overlap unknown space. */
static void spread_unknown(const rp_inflation *inflation, const uint8_t *gaps, int32_t width,
                           uint8_t *costs) {
    const uint8_t *const own = gaps + inflation->unknown_reach;
    const int32_t count = whole_strips(width);
    uint8_t overlaps[RP_PATCH_SIDE] = {0};
    for (ptrdiff_t side = 0; side <= inflation->unknown_reach; side++) {
        const uint8_t rows = inflation->rows_under_body[side];
        for (ptrdiff_t x = 0; x < count; x++)
            overlaps[x] |= RP_MIN(own[x - side], own[x + side]) < rows ? UINT8_MAX : 0;
    }
    for (ptrdiff_t x = 0; x < count; x++)
        costs[x] |= costs[x] < RP_COST_INSCRIBED ? overlaps[x] : 0;
}

static bool holds_unknown(const rp_costmap *map, rp_rect rect) {
    const uint8_t *row = (const uint8_t *)map->data + (ptrdiff_t)rect.y * map->width + rect.x;
    for (int32_t y = 0; y < rect.height; y++)
        if (memchr(row + (ptrdiff_t)y * map->width, RP_COST_UNKNOWN, (size_t)rect.width))
            return true;
    return false;
}

void rp_inflate(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                uint8_t *costs) {
    column_gaps gaps;
    const bool inflating = inflation->reach > 0;
    if (inflating) measure_columns(map, patch, RP_COST_LETHAL, inflation->reach, &gaps);
    const uint8_t *given = (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const row = costs + (ptrdiff_t)y * RP_PATCH_SIDE;
        memcpy(row, given + (ptrdiff_t)y * map->width, (size_t)patch.width);
        if (inflating) inflate_row(inflation, gaps.rows[y], patch.width, row);
    }

    const int32_t reach = inflation->unknown_reach;
    if (reach == 0 || !holds_unknown(map, within_reach(map, patch, reach))) return;
    measure_columns(map, patch, RP_COST_UNKNOWN, reach, &gaps);
    for (ptrdiff_t y = 0; y < patch.height; y++)
        spread_unknown(inflation, gaps.rows[y], patch.width, costs + y * RP_PATCH_SIDE);
}
