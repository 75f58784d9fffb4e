/* An exact distance transform. Each row that has obstacles gives its squared distances along the
 * row, and passes them to the rows within reach with the square of their offset added. All of it
 * is 16-bit arithmetic in strips of a fixed width, which compilers turn into vector code. */
#include "robot/inflation.h"

#include <math.h>
#include <string.h>

enum { STRIP = 16, STRIPS = RP_PATCH_SIDE / STRIP };

typedef int16_t squares[RP_PATCH_SIDE];

/* The squared distance from each column of the patch to the nearest obstacle of one row. */
typedef struct profile {
    squares along;
    bool near[STRIPS]; /* whether any cell of that strip is within reach */
} profile;

int32_t rp_inflation_reach(const rp_robot_def *def, double resolution) {
    if (def->already_inflated) return 0;
    const double cells = ceil(fmax(def->inflation_radius, def->radius) / resolution);
    return (int32_t)fmin(cells, RP_MAX_INFLATION_CELLS + 1);
}

void rp_inflation_init(rp_inflation *inflation, const rp_robot_def *def, double resolution) {
    inflation->reach = rp_inflation_reach(def, resolution);
    const int32_t farthest = inflation->reach * inflation->reach;
    for (int32_t square = 0; square <= farthest; square++) {
        const double metres = sqrt(square) * resolution;
        inflation->curve[square] =
            metres <= def->radius ? RP_COST_INSCRIBED
                                  : (uint8_t)((RP_COST_INSCRIBED - 1) *
                                              exp(-def->cost_scaling * (metres - def->radius)));
    }
    inflation->curve[farthest + 1] = RP_COST_FREE;
}

static int16_t least(int16_t a, int16_t b) { return (int16_t)RP_MIN(a, b); }
static int16_t most(int16_t a, int16_t b) { return (int16_t)RP_MAX(a, b); }

/* Adds a run of obstacles from column `first` to `last`, which may lie beyond the patch. */
static void add_run(profile *row, int16_t first, int16_t last, int16_t reach) {
    const int32_t from = RP_MAX(first - reach, 0), to = RP_MIN(last + reach, RP_PATCH_SIDE - 1);
    for (int32_t strip = from / STRIP; strip <= to / STRIP; strip++) {
        int16_t *const along = &row->along[(ptrdiff_t)strip * STRIP];
        const int16_t left = (int16_t)(first - strip * STRIP),
                      right = (int16_t)(last - strip * STRIP);
        for (int16_t x = 0; x < STRIP; x++) {
            const int16_t gap = most(most((int16_t)(left - x), (int16_t)(x - right)), 0);
            along[x] = least(along[x], (int16_t)(gap * gap));
        }
        row->near[strip] = true;
    }
}

/* `cells` is the row's cell in the patch's first column. False if no obstacle is within reach. */
static bool measure_row(profile *row, const uint8_t *cells, int32_t first, int32_t end,
                        int32_t reach) {
    const uint8_t *const stop = cells + end;
    const uint8_t *at = memchr(cells + first, RP_COST_LETHAL, (size_t)(end - first));
    if (!at) return false;
    memset(row->near, 0, sizeof row->near);
    for (size_t x = 0; x < RP_PATCH_SIDE; x++) row->along[x] = (int16_t)(reach * reach + 1);
    while (at) {
        const uint8_t *const run = at;
        while (at < stop && *at == RP_COST_LETHAL) at++;
        add_run(row, (int16_t)(run - cells), (int16_t)(at - 1 - cells), (int16_t)reach);
        at = memchr(at, RP_COST_LETHAL, (size_t)(stop - at));
    }
    return true;
}

/* Passes the profile of row `y` on to the patch's rows from `first` up to `end`. */
static void spread(const profile *row, int32_t y, int32_t first, int32_t end, squares *nearest) {
    for (size_t strip = 0; strip < STRIPS; strip++) {
        if (!row->near[strip]) continue;
        int16_t along[STRIP];
        memcpy(along, &row->along[strip * STRIP], sizeof along);
        for (int32_t to = first; to < end; to++) {
            const int16_t across = (int16_t)((to - y) * (to - y));
            int16_t *const best = &nearest[to][strip * STRIP];
            for (size_t x = 0; x < STRIP; x++)
                best[x] = least(best[x], (int16_t)(along[x] + across));
        }
    }
}

static void measure_patch(const rp_costmap *map, rp_rect patch, int32_t reach, squares *nearest) {
    for (int32_t y = 0; y < patch.height; y++)
        for (size_t x = 0; x < RP_PATCH_SIDE; x++) nearest[y][x] = (int16_t)(reach * reach + 1);
    const rp_rect around = rp_rect_clip(patch, reach, (rp_rect){0, 0, map->width, map->height});
    const int32_t left = around.x - patch.x, top = around.y - patch.y;
    for (int32_t y = top; y < top + around.height; y++) {
        const uint8_t *cells = (const uint8_t *)map->data + (ptrdiff_t)(patch.y + y) * map->width;
        profile row;
        if (measure_row(&row, cells + patch.x, left, left + around.width, reach))
            spread(&row, y, RP_MAX(y - reach, 0), RP_MIN(y + reach + 1, patch.height), nearest);
    }
}

/* Unknown space gives way only to the inscribed band. */
static uint8_t merge(uint8_t given, uint8_t inflated) {
    return given == RP_COST_UNKNOWN && inflated == RP_COST_INSCRIBED ? inflated
                                                                     : RP_MAX(given, inflated);
}

void rp_inflate(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                uint8_t *costs) {
    squares nearest[RP_PATCH_SIDE];
    const bool inflating = inflation->reach > 0;
    if (inflating) measure_patch(map, patch, inflation->reach, nearest);
    const uint8_t *given = (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const to = costs + (ptrdiff_t)y * RP_PATCH_SIDE;
        const uint8_t *const from = given + (ptrdiff_t)y * map->width;
        if (!inflating) {
            memcpy(to, from, (size_t)patch.width);
            continue;
        }
        for (int32_t x = 0; x < patch.width; x++) to[x] = inflation->curve[nearest[y][x]];
        for (int32_t x = 0; x < patch.width; x++) to[x] = merge(from[x], to[x]);
    }
}
