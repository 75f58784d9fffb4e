/* An exact distance transform. Each row that has obstacles gives its squared distances along the
 * row, and passes them to the rows within reach with the square of their offset added. All of it
 * is 16-bit arithmetic in strips of a fixed width, which compilers turn into vector code. */
#include "robot/inflation.h"

#include <math.h>
#include <string.h>

enum { STRIPS = RP_PATCH_SIDE / RP_STRIP };

/* From each column of the patch to the nearest obstacle of one row. */
typedef struct profile {
    rp_strip along[STRIPS];
    int16_t gap[STRIPS]; /* the least in each strip, not squared */
} profile;

/* From each cell of the patch to the nearest obstacle. */
typedef struct distances {
    rp_strip strips[STRIPS][RP_PATCH_SIDE];
} distances;

static rp_strip filled_with(int32_t value) {
    rp_strip result;
    for (size_t x = 0; x < RP_STRIP; x++) result.at[x] = (int16_t)value;
    return result;
}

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
    for (int32_t gap = 0; gap <= inflation->reach; gap++)
        inflation->rows_within[gap] = (uint8_t)sqrt(farthest - gap * gap);
    for (int32_t offset = -inflation->reach; offset <= inflation->reach; offset++)
        inflation->squares[inflation->reach + offset] = filled_with(offset * offset);
}

static int16_t least(int16_t a, int16_t b) { return (int16_t)RP_MIN(a, b); }
static int16_t most(int16_t a, int16_t b) { return (int16_t)RP_MAX(a, b); }

/* Adds a run of obstacles from column `first` to `last`, which may lie beyond the patch. */
static void add_run(profile *row, int32_t first, int32_t last, int32_t reach, int32_t width) {
    const int32_t from = RP_MAX(first - reach, 0), to = RP_MIN(last + reach, width - 1);
    for (int32_t i = from / RP_STRIP; i <= to / RP_STRIP; i++) {
        const int16_t left = (int16_t)(first - i * RP_STRIP),
                      right = (int16_t)(last - i * RP_STRIP);
        int16_t *const along = row->along[i].at;
        for (int16_t x = 0; x < (int16_t)RP_STRIP; x++) {
            const int16_t gap = most(most((int16_t)(left - x), (int16_t)(x - right)), 0);
            along[x] = least(along[x], (int16_t)(gap * gap));
        }
        row->gap[i] =
            least(row->gap[i], most(most((int16_t)(left - (RP_STRIP - 1)), (int16_t)-right), 0));
    }
}

/* `cells` is the row's cell in the patch's first column, and `around` counts from there. False if
 * no obstacle is within reach. */
static bool measure_row(profile *row, const uint8_t *cells, rp_rect around, int32_t reach,
                        int32_t width) {
    const uint8_t *const stop = cells + around.x + around.width;
    const uint8_t *at = memchr(cells + around.x, RP_COST_LETHAL, (size_t)around.width);
    if (!at) return false;
    for (size_t i = 0; i < STRIPS; i++) {
        row->along[i] = filled_with(reach * reach + 1);
        row->gap[i] = INT16_MAX;
    }
    while (at) {
        const uint8_t *const run = at;
        while (at < stop && *at == RP_COST_LETHAL) at++;
        add_run(row, (int32_t)(run - cells), (int32_t)(at - 1 - cells), reach, width);
        at = memchr(at, RP_COST_LETHAL, (size_t)(stop - at));
    }
    return true;
}

/* Passes one strip of a profile on to `count` rows, given the square of each one's offset. */
static void spread(const rp_strip *restrict along, const rp_strip *restrict across, int32_t count,
                   rp_strip *restrict rows) {
    for (int32_t y = 0; y < count; y++) {
        for (size_t x = 0; x < RP_STRIP; x++)
            rows[y].at[x] = least(rows[y].at[x], (int16_t)(along->at[x] + across[y].at[x]));
    }
}

static void measure_patch(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                          distances *nearest) {
    const int32_t reach = inflation->reach;
    for (int32_t i = 0; i < STRIPS; i++)
        for (int32_t y = 0; y < patch.height; y++)
            nearest->strips[i][y] = filled_with(reach * reach + 1);
    rp_rect around = rp_rect_clip(patch, reach, (rp_rect){0, 0, map->width, map->height});
    around.x -= patch.x;
    around.y -= patch.y;
    for (int32_t y = around.y; y < around.y + around.height; y++) {
        const uint8_t *cells = (const uint8_t *)map->data + (ptrdiff_t)(patch.y + y) * map->width;
        profile row;
        if (!measure_row(&row, cells + patch.x, around, reach, patch.width)) continue;
        for (int32_t i = 0; i * RP_STRIP < patch.width; i++) {
            if (row.gap[i] > reach) continue;
            const int32_t rows = inflation->rows_within[row.gap[i]];
            const int32_t first = RP_MAX(y - rows, 0), end = RP_MIN(y + rows + 1, patch.height);
            if (first < end)
                spread(&row.along[i], &inflation->squares[reach + first - y], end - first,
                       &nearest->strips[i][first]);
        }
    }
}

/* Unknown space gives way only to the inscribed band. */
static uint8_t merge(uint8_t given, uint8_t inflated) {
    return given == RP_COST_UNKNOWN && inflated == RP_COST_INSCRIBED ? inflated
                                                                     : RP_MAX(given, inflated);
}

static void merge_strip(const uint8_t *curve, const rp_strip *nearest, uint8_t *costs) {
    uint8_t inflated[RP_STRIP];
    for (size_t x = 0; x < RP_STRIP; x++) inflated[x] = curve[nearest->at[x]];
    for (size_t x = 0; x < RP_STRIP; x++) costs[x] = merge(costs[x], inflated[x]);
}

void rp_inflate(const rp_inflation *inflation, const rp_costmap *map, rp_rect patch,
                uint8_t *costs) {
    distances nearest;
    const bool inflating = inflation->reach > 0;
    if (inflating) measure_patch(inflation, map, patch, &nearest);
    const uint8_t *given = (const uint8_t *)map->data + (ptrdiff_t)patch.y * map->width + patch.x;
    for (int32_t y = 0; y < patch.height; y++) {
        uint8_t *const row = costs + (ptrdiff_t)y * RP_PATCH_SIDE;
        memcpy(row, given + (ptrdiff_t)y * map->width, (size_t)patch.width);
        for (ptrdiff_t i = 0; inflating && i * RP_STRIP < patch.width; i++)
            merge_strip(inflation->curve, &nearest.strips[i][y], row + i * RP_STRIP);
    }
}
