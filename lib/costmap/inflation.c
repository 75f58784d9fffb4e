/* An exact distance transform in two passes: first how far each cell is from an obstacle in its own
 * column, and then the least over the columns within reach. Both take whole strips of a row,
 * with no branches, which compilers turn into vector code. */
#include "costmap/inflation.h"

#include <string.h>

#include "base/processor.h"
#include "costmap/frame.h"

enum { WIDEST = RP_PATCH_SIDE + 2 * (RP_ROBOT_MAX_INFLATION + 1) + 2 * RP_STRIP };
static_assert(RP_ROBOT_MAX_INFLATION < 128, "the sum of two ranks must fit in an int16_t");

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
    const double usual =
        fmin((rules->radius + RP_USUAL_FALLOFF) / resolution, RP_ROBOT_MAX_INFLATION);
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
    /* Where the body itself is checked, a gap should be open though no cell is right in its middle.
     */
    const double leeway = rules->layers == RP_BOTH_LAYERS ? 0.5 : 0;
    inflation->radius = rules->already_inflated ? 0 : fmax(rules->radius / resolution - leeway, 0);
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
    if (!rp_unknown_is_costly(rules)) return;
    for (int16_t side = 0; touches(inflation, rank_of(side)); side++) {
        uint8_t rows = 0;
        while (touches(inflation, rank_of(side) + rank_of(rows))) rows++;
        inflation->rows_under_body[side] = rows;
        inflation->unknown_reach = side;
    }
}

uint8_t rp_least_cost_within(const rp_inflation *inflation, double distance) {
    const double rank = ceil(distance * distance + 1.5);
    return rank < rank_of((int16_t)inflation->reach) ? inflation->curve[(int32_t)rank]
                                                     : RP_COST_FREE;
}

static rp_rect within_reach(const rp_costmap *map, rp_rect patch, int32_t reach) {
    return rp_rect_clip(patch, reach, (rp_rect){0, 0, map->width, map->height});
}

/* Carries each column's gap since its last obstacle on to a row. */
static uint8_t carried(uint8_t since, bool is_obstacle, uint8_t far) {
    const uint8_t next = (uint8_t)(since + 1), kept = RP_MIN(next, far);
    return is_obstacle ? 0 : kept;
}

/* On the way down it writes the gaps, and on the way back up it keeps the lesser. */
static inline void carry(uint8_t *restrict since, const uint8_t *restrict cells,
                         uint8_t *restrict gaps, int32_t count, uint8_t obstacle, uint8_t far,
                         bool back) {
    for (ptrdiff_t x = 0; x < count; x++) {
        const uint8_t gap = since[x] = carried(since[x], cells[x] == obstacle, far);
        gaps[x] = back ? RP_MIN(gaps[x], gap) : gap;
    }
}

/* Any gap beyond reach counts as one beyond it. All that is off the map counts as lethal. */
static void measure_columns(const rp_costmap *map, rp_rect patch, uint8_t obstacle, int32_t reach,
                            column_gaps *gaps) {
    const uint8_t far = (uint8_t)(reach + 1), off_map = obstacle == RP_COST_LETHAL ? 0 : far;
    const rp_rect around = within_reach(map, patch, reach);
    const int32_t left = around.x - (patch.x - reach), end = left + around.width;
    const int32_t top = around.y - patch.y, bottom = top + around.height;
    const ptrdiff_t stride = map->width;
    const uint8_t *const cells = (const uint8_t *)map->data + patch.y * stride + around.x;
    const int32_t count = rp_whole_strips(around.width);
    uint8_t since[WIDEST], unused[WIDEST] = {};
    memset(since, around.y == 0 ? off_map : far, (size_t)count);
    for (int32_t y = top; y < patch.height; y++)
        carry(since, cells + y * stride, y >= 0 ? gaps->rows[y] + left : unused, count, obstacle,
              far, false);
    memset(since, around.y + around.height == map->height ? off_map : far, (size_t)count);
    for (int32_t y = bottom - 1; y >= 0; y--)
        carry(since, cells + y * stride, y < patch.height ? gaps->rows[y] + left : unused, count,
              obstacle, far, true);
    const int32_t right = patch.width + 2 * reach - end;
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const row = gaps->rows[y];
        if (left > 0) memset(row, off_map, (size_t)left);
        if (right > 0) memset(row + end, off_map, (size_t)right);
        memset(row + end + right, far, (size_t)2 * RP_STRIP);
    }
}

static int16_t least(int16_t a, int16_t b) { return (int16_t)RP_MIN(a, b); }

/* Ranks a row's gaps. False if none is within reach. */
static bool rank_gaps(const uint8_t *restrict gaps, int32_t count, int32_t reach,
                      int16_t *restrict ranks) {
    uint8_t nearest = UINT8_MAX;
    for (int32_t x = 0; x < rp_whole_strips(count); x++) {
        ranks[x] = rank_of(gaps[x]);
        nearest = RP_MIN(nearest, gaps[x]);
    }
    return nearest <= reach;
}

/* Two columns on each side at once, which halves the loads and stores of `nearest`. */
static void look_aside(int16_t *restrict nearest, const int16_t *restrict own, int32_t count,
                       int16_t inner, int16_t outer) {
    const int16_t inner_rank = rank_of(inner), outer_rank = rank_of(outer);
    for (ptrdiff_t x = 0; x < count; x++)
        nearest[x] =
            least(least(nearest[x], (int16_t)(least(own[x - inner], own[x + inner]) + inner_rank)),
                  (int16_t)(least(own[x - outer], own[x + outer]) + outer_rank));
}

/* The costs that obstacles alone give to a row. */
static void inflate_row(const rp_inflation *inflation, const uint8_t *gaps, int32_t width,
                        uint8_t *restrict costs) {
    const int32_t reach = inflation->reach, count = rp_whole_strips(width);
    int16_t ranks[WIDEST], nearest[RP_PATCH_SIDE];
    if (!rank_gaps(gaps, count + 2 * reach, reach, ranks)) {
        memset(costs, RP_COST_FREE, RP_PATCH_SIDE);
        return;
    }
    const int16_t *const own = ranks + reach;
    for (ptrdiff_t x = 0; x < count; x++) nearest[x] = least(own[x], rank_of((int16_t)(reach + 1)));
    for (int32_t side = reach; side > 0; side -= 2)
        look_aside(nearest, own, count, (int16_t)(side - 1), (int16_t)side);
    for (ptrdiff_t x = 0; x < count; x += 4) /* a lookup cannot be vectorised, so unroll it */
        /* NOLINTNEXTLINE(*ArraySubscript): a strip is a multiple of 4 wide */
        for (ptrdiff_t i = x; i < x + 4; i++) costs[i] = inflation->curve[nearest[i]];
}

/* Unknown space gives way only to the inscribed band. */
static void merge(uint8_t *restrict costs, const uint8_t *restrict given) {
    for (ptrdiff_t x = 0; x < RP_STRIP; x++) {
        const uint8_t greater = RP_MAX(given[x], costs[x]);
        const bool gives_way = (given[x] == RP_COST_UNKNOWN) & (costs[x] == RP_COST_INSCRIBED);
        costs[x] = gives_way ? costs[x] : greater;
    }
}

/* Makes a cell unknown, unless it is blocked, if a body on it would overlap unknown space. */
static void spread_unknown(const rp_inflation *inflation, const uint8_t *restrict gaps,
                           uint8_t *restrict costs) {
    const uint8_t *const own = gaps + inflation->unknown_reach;
    uint8_t overlaps[RP_STRIP];
    for (ptrdiff_t x = 0; x < RP_STRIP; x++)
        overlaps[x] = own[x] < inflation->rows_under_body[0] ? UINT8_MAX : 0;
    for (ptrdiff_t side = 1; side <= inflation->unknown_reach; side++) {
        const uint8_t rows = inflation->rows_under_body[side];
        for (ptrdiff_t x = 0; x < RP_STRIP; x++)
            overlaps[x] |= RP_MIN(own[x - side], own[x + side]) < rows ? UINT8_MAX : 0;
    }
    for (ptrdiff_t x = 0; x < RP_STRIP; x++)
        costs[x] |= costs[x] < RP_COST_INSCRIBED ? overlaps[x] : 0;
}

enum { HAS_LETHAL = 1, HAS_UNKNOWN = 2, HAS_KNOWN = 4 };

static void note_kinds(uint8_t *restrict kinds, const uint8_t *restrict cells) {
    for (ptrdiff_t x = 0; x < RP_STRIP; x++) {
        const uint8_t lethal = cells[x] == RP_COST_LETHAL ? HAS_LETHAL : 0;
        const uint8_t known = cells[x] == RP_COST_UNKNOWN ? HAS_UNKNOWN : HAS_KNOWN;
        kinds[x] |= lethal | known;
    }
}

/* The kinds of cell in a rectangle, and perhaps more, since it reads whole strips. */
static uint8_t kinds_in(const rp_costmap *map, rp_rect rect) {
    uint8_t kinds[RP_STRIP] = {}, all = 0;
    for (ptrdiff_t x = rect.x; x < rect.x + rect.width; x += RP_STRIP)
        for (ptrdiff_t y = rect.y; y < rect.y + rect.height; y++)
            note_kinds(kinds, (const uint8_t *)map->data + y * map->width + x);
    for (ptrdiff_t x = 0; x < RP_STRIP; x++) all |= kinds[x];
    return all;
}

static void copy_patch(const rp_costmap *map, rp_rect patch, uint8_t *costs) {
    const uint8_t *const given =
        (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    for (ptrdiff_t y = 0; y < patch.height; y++)
        for (ptrdiff_t x = 0; x < patch.width; x += RP_STRIP)
            memcpy(costs + y * RP_PATCH_SIDE + x, given + y * map->width + x, RP_STRIP);
}

static void inflate_obstacles(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                              column_gaps *gaps, uint8_t *costs) {
    const uint8_t *const given =
        (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    measure_columns(map, patch, RP_COST_LETHAL, inflation->reach, gaps);
    for (ptrdiff_t y = 0; y < patch.height; y++)
        inflate_row(inflation, gaps->rows[y], patch.width, costs + y * RP_PATCH_SIDE);
    for (ptrdiff_t y = 0; y < patch.height; y++)
        for (ptrdiff_t x = 0; x < patch.width; x += RP_STRIP)
            merge(costs + y * RP_PATCH_SIDE + x, given + y * map->width + x);
}

static void inflate(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                    uint8_t *costs) {
    const rp_rect around = within_reach(map, patch, inflation->reach);
    const uint8_t kinds = kinds_in(map, around);
    column_gaps gaps;
    if ((kinds & HAS_LETHAL) || !rp_same_rect(around, rp_rect_widen(patch, inflation->reach)))
        inflate_obstacles(inflation, map, patch, &gaps, costs);
    else
        copy_patch(map, patch, costs);

    if (inflation->unknown_reach == 0 || !(kinds & HAS_UNKNOWN) || !(kinds & HAS_KNOWN)) return;
    measure_columns(map, patch, RP_COST_UNKNOWN, inflation->unknown_reach, &gaps);
    for (ptrdiff_t y = 0; y < patch.height; y++)
        for (ptrdiff_t x = 0; x < patch.width; x += RP_STRIP)
            spread_unknown(inflation, gaps.rows[y] + x, costs + y * RP_PATCH_SIDE + x);
}

RP_WITH_AVX2 static void inflate_with_avx2(const rp_inflation *inflation, const rp_costmap *map,
                                           rp_rect patch, uint8_t *costs) {
    inflate(inflation, map, patch, costs);
}

void rp_inflate(const rp_inflation *inflation, rp_kernel kernel, const rp_costmap *map,
                rp_rect patch, uint8_t *costs) {
    if (inflation->reach == 0)
        copy_patch(map, patch, costs);
    else
        (rp_has_avx2(kernel) ? inflate_with_avx2 : inflate)(inflation, map, patch, costs);
}
