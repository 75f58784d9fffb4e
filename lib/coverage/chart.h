/* What is known of each cell of the floor: whether the tool can reach it, and whether it has. */
#ifndef RP_COVERAGE_CHART_H
#define RP_COVERAGE_CHART_H

#include "coverage/zones.h"
#include "lanes/draft.h"
#include "reach/components.h"

/* Besides those that a draft reads. */
enum {
    RP_CELL_WANTED = 8,
    RP_CELL_PLANNED_FOR = 16 /* it was floor when the last plan was begun */
};

typedef struct rp_floor_counts {
    int64_t floor, left;
    int64_t changed; /* cells not swept that have become floor, or ceased to be */
} rp_floor_counts;

static inline bool rp_has_changed(uint8_t cell) {
    return !(cell & RP_CELL_SWEPT) & (!(cell & RP_CELL_FLOOR) != !(cell & RP_CELL_PLANNED_FOR));
}

typedef struct rp_chart_tile {
    uint64_t pieces; /* a hash of which of its pieces are in the room */
    bool stale;      /* its floor is */
} rp_chart_tile;

typedef struct rp_chart {
    const rp_inflated_map *map;
    rp_raster cells;  /* of the map's costs; not made until it is first fitted */
    rp_costmap frame; /* where those lie */
    rp_rect bounds;   /* and on the grid */
    /* Where the swept cells truly lie, which moves of the map by part of a cell have rounded. */
    rp_pose swept_origin;
    double reach; /* of the tool, in cells, and two hairs */
    rp_floor_counts counts;
    int64_t swept; /* grows with each cell that was left */

    rp_components components;
    RP_ARRAY(rp_chart_tile) tiles; /* as the components count them */
    uint64_t version;              /* of the grid, that the room is up to date with */
    uint32_t room;                 /* its component then */
} rp_chart;

/* chart.c */

static inline bool rp_chart_fits(const rp_chart *chart) {
    return chart->cells.block && rp_same_frame(&chart->frame, &chart->map->costs) &&
           rp_same_rect(chart->bounds, chart->map->weights.grid->bounds);
}

/* Makes a chart for the map's present frame, with no room yet. What was swept comes from the old
 * chart, or else from some of the caller's states. A failure changes nothing. */
rp_status rp_chart_fit(rp_chart *chart, rp_polygons *zones, double tool_width,
                       const rp_costmap *states);
void rp_chart_destroy(rp_chart *chart);

/* Both points are on the map. */
void rp_chart_sweep(rp_chart *chart, rp_vector from, rp_vector to);

/* Takes the floor as it is now for what was planned for, so that none of it has changed. */
void rp_chart_mark_planned(rp_chart *chart);

/* `states` may be null. */
rp_coverage_areas rp_chart_read(const rp_chart *chart, uint8_t *states);

/* For a cell of the grid. */
static inline bool rp_chart_has_room(const rp_chart *chart, rp_cell cell) {
    return *rp_raster_at(&chart->cells, rp_shown_cell(chart->map, cell)) & RP_CELL_ROOM;
}

/* reach.c */

/* Makes the room all that an open cell of the grid is joined to, and the floor what the tool
 * reaches from there. It works only on tiles that change, and never allocates. */
void rp_chart_update(rp_chart *chart, rp_cell anchor);

#endif
