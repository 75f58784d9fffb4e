#include "coverage/chart.h"

void rp_chart_destroy(rp_chart *chart) {
    if (!chart->map) return;
    rp_raster_destroy(&chart->cells, chart->map->memory);
    if (chart->components.memory) rp_components_destroy(&chart->components);
    RP_ARRAY_RELEASE(chart->map->memory, chart->tiles);
}

/* Some bytes that tell what was swept, and where they lie. */
typedef struct record {
    rp_costmap frame;
    ptrdiff_t stride;
    uint8_t mask, swept;
    uint8_t kept; /* other bits, which are copied as they are */
} record;

/* Each cell takes after the one that holds its centre. */
static void copy_swept(rp_chart *chart, const record *old) {
    const rp_vector corner = rp_point_of(&old->frame, chart->frame.origin);
    const rp_vector x_step =
        rp_moved((rp_vector){}, rp_heading_of(&old->frame, chart->frame.origin.yaw),
                 chart->frame.resolution / old->frame.resolution);
    const uint8_t *const given = old->frame.data;
    for (int32_t y = 0; y < chart->cells.height; y++) {
        const rp_vector first =
            rp_moved(corner, rp_rotated(rp_middle_of((rp_cell){0, y}), x_step), 1);
        uint8_t *const row = rp_raster_at(&chart->cells, (rp_cell){0, y});
        for (int32_t x = 0; x < chart->cells.width; x++) {
            const rp_vector point = rp_moved(first, x_step, x);
            if (!rp_is_on_map(&old->frame, point)) continue;
            const rp_cell cell = rp_cell_under(point);
            const uint8_t was = given[cell.y * old->stride + cell.x];
            row[x] |= (was & old->kept) | ((was & old->mask) == old->swept ? RP_CELL_SWEPT : 0);
            chart->counts.changed += rp_has_changed(row[x]);
        }
    }
    /* Otherwise a map that creeps by a little at a time would drag the swept cells along. */
    if (x_step.x == 1 && x_step.y == 0)
        chart->swept_origin =
            rp_pose_of(&old->frame, (rp_vector){floor(corner.x + 0.5), floor(corner.y + 0.5)});
}

static rp_status allocate(rp_chart *chart) {
    rp_memory *const memory = chart->map->memory;
    const int32_t rim = (int32_t)chart->reach + 2 + RP_RASTER_STRIP;
    if (!rp_raster_init(&chart->cells, memory, chart->frame.width, chart->frame.height, rim))
        return RP_OUT_OF_MEMORY;
    memset(chart->cells.block, 0, rp_raster_size(&chart->cells));
    RP_TRY(rp_components_init(&chart->components, chart->map->weights.grid, memory, nullptr));
    const size_t tiles = chart->components.tiles;
    if (!RP_ARRAY_RESERVE(memory, chart->tiles, tiles)) return RP_OUT_OF_MEMORY;
    while (chart->tiles.count < tiles) chart->tiles.items[chart->tiles.count++] = (rp_chart_tile){};
    return RP_OK;
}

rp_status rp_chart_fit(rp_chart *chart, rp_polygons *zones, double tool_width,
                       const rp_costmap *states) {
    const rp_inflated_map *const map = chart->map;
    rp_chart made = {.map = map,
                     .frame = map->costs,
                     .bounds = map->weights.grid->bounds,
                     .swept_origin = map->costs.origin,
                     .reach = tool_width / 2 / map->costs.resolution + 2 * RP_HAIR,
                     .swept = chart->swept};
    made.frame.data = nullptr;
    const rp_status status = allocate(&made);
    if (status != RP_OK) {
        rp_chart_destroy(&made);
        return status;
    }
    rp_paint_wanted(zones, &made.frame, &made.cells, RP_CELL_WANTED);
    if (states) {
        copy_swept(&made, &(record){*states, states->width, UINT8_MAX, RP_SWEPT, 0});
    } else if (chart->cells.block) {
        record old = {chart->frame, chart->cells.stride, RP_CELL_SWEPT, RP_CELL_SWEPT,
                      RP_CELL_PLANNED_FOR};
        old.frame.data = chart->cells.cells;
        old.frame.origin = chart->swept_origin;
        copy_swept(&made, &old);
    }
    rp_chart_destroy(chart);
    *chart = made;
    return RP_OK;
}

static const uint8_t *costs_at(const rp_chart *chart, rp_cell cell) {
    return (const uint8_t *)chart->map->costs.data + (ptrdiff_t)cell.y * chart->cells.width +
           cell.x;
}

void rp_chart_sweep(rp_chart *chart, rp_vector from, rp_vector to) {
    const rp_rect whole = {0, 0, chart->cells.width, chart->cells.height};
    const rp_swath swath = rp_swath_of(from, to, chart->reach);
    for (int32_t y = swath.first_row; y <= swath.last_row; y++) {
        const int32_t before = rp_swath_edge(&swath, y, -1), last = rp_swath_edge(&swath, y, 1);
        const rp_rect run = rp_rect_clip((rp_rect){before + 1, y, last - before, 1}, 0, whole);
        for (rp_cell at = {run.x, y}; at.x < run.x + run.width; at.x++) {
            uint8_t *const cell = rp_raster_at(&chart->cells, at);
            if (*costs_at(chart, at) == RP_COST_LETHAL) continue;
            chart->swept += rp_is_left(*cell);
            chart->counts.left -= rp_is_left(*cell);
            chart->counts.changed -= rp_has_changed(*cell);
            *cell |= RP_CELL_SWEPT;
        }
    }
}

void rp_chart_mark_planned(rp_chart *chart) {
    uint8_t *const cells = chart->cells.block;
    const size_t size = rp_raster_size(&chart->cells);
    for (size_t i = 0; i < size; i++)
        cells[i] = (uint8_t)((cells[i] & ~RP_CELL_PLANNED_FOR) |
                             (cells[i] & RP_CELL_FLOOR ? RP_CELL_PLANNED_FOR : 0));
    chart->counts.changed = 0;
}

/* It has no branches, so that compilers take a vector at a time. */
static uint8_t state_of(uint8_t cell, uint8_t cost) {
    const uint8_t unswept = cell & RP_CELL_FLOOR ? RP_LEFT : RP_OUT_OF_REACH;
    const uint8_t seen = cost == RP_COST_LETHAL ? RP_NOT_FLOOR : unswept;
    const uint8_t wanted = cell & RP_CELL_SWEPT ? RP_SWEPT : seen;
    return cell & RP_CELL_WANTED ? wanted : RP_NOT_FLOOR;
}

rp_coverage_areas rp_chart_read(const rp_chart *chart, uint8_t *states) {
    const int32_t width = chart->cells.width;
    int32_t swept = 0, left = 0, out_of_reach = 0;
    for (int32_t y = 0; y < chart->cells.height; y++) {
        const uint8_t *const cells = rp_raster_at(&chart->cells, (rp_cell){0, y});
        const uint8_t *const costs = costs_at(chart, (rp_cell){0, y});
        for (int32_t x = 0; x < width; x++) {
            const uint8_t state = state_of(cells[x], costs[x]);
            swept += state == RP_SWEPT;
            left += state == RP_LEFT;
            out_of_reach += state == RP_OUT_OF_REACH;
        }
        for (int32_t x = 0; states && x < width; x++)
            states[(ptrdiff_t)y * width + x] = state_of(cells[x], costs[x]);
    }
    const double area = chart->frame.resolution * chart->frame.resolution;
    return (rp_coverage_areas){swept * area, left * area, out_of_reach * area};
}
