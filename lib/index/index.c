/* The index's public calls. */
#include "index/index.h"

/* More narrow the searches a little further, and pass 16 bytes a cell. */
enum { USUAL_LANDMARKS = 12 };

static_assert(RP_GRID_MAX_LANDMARKS - RP_TILE_SIDE <= 0, "each takes one lane");

rp_grid_index_def rp_grid_index_defaults() {
    return (rp_grid_index_def){.landmarks = USUAL_LANDMARKS};
}

rp_status rp_grid_index_create(const rp_grid *grid, const rp_grid_index_def *def,
                               rp_grid_index **index) {
    if (!index) return RP_INVALID_ARGUMENT;
    *index = nullptr;
    if (!grid || !def) return RP_INVALID_ARGUMENT;
    if (def->landmarks > RP_GRID_MAX_LANDMARKS) return RP_TOO_LARGE;
    rp_memory memory;
    rp_grid_index *const made = rp_allocate_owner(&memory, grid->memory.allocator, sizeof *made, 0);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_grid_index){.memory = memory,
                            .grid = grid,
                            .has_hierarchy = def->hierarchy,
                            .hierarchy = rp_hierarchy_make(grid, &made->memory),
                            .landmarks = rp_landmarks_make(grid, &made->memory, def->landmarks)};
    if (rp_grid_index_refresh(made, def->budget) == RP_OUT_OF_MEMORY) {
        rp_grid_index_destroy(made);
        return RP_OUT_OF_MEMORY;
    }
    *index = made;
    return RP_OK;
}

void rp_grid_index_destroy(rp_grid_index *index) {
    if (!index) return;
    rp_landmarks_destroy(&index->landmarks);
    rp_hierarchy_destroy(&index->hierarchy);
    rp_release_owner(index->memory, index, sizeof *index);
}

/* The hierarchy goes first. It is quick, and its searches can do with landmarks that lag. */
static rp_outcome refresh(rp_grid_index *index, rp_meter *meter) {
    if (index->has_hierarchy) RP_DO(rp_hierarchy_refresh(&index->hierarchy, meter));
    return rp_landmarks_refresh(&index->landmarks, meter);
}

rp_status rp_grid_index_refresh(rp_grid_index *index, rp_budget budget) {
    if (!index) return RP_INVALID_ARGUMENT;
    rp_meter meter = rp_meter_start(budget, index->debt);
    const rp_outcome outcome = refresh(index, &meter);
    index->debt = rp_meter_debt(&meter);
    return rp_status_of(outcome);
}

typedef struct point_list {
    rp_rect rect;
    rp_index_point *points;
    size_t room, count;
} point_list;

static void list_point(point_list *list, rp_cell cell, rp_cell across) {
    if (!rp_rect_holds(list->rect, cell)) return;
    if (list->count < list->room) list->points[list->count] = (rp_index_point){cell, across};
    list->count++;
}

static void list_portals(point_list *list, const rp_hierarchy *hierarchy, rp_cell corner) {
    const rp_cluster *const cluster =
        &hierarchy->tiles.clusters[rp_tile_number(&hierarchy->tiling, corner)];
    for (uint32_t i = 0; i < rp_portal_count(cluster); i++) {
        const rp_portal portal = rp_portals_of(cluster)[i];
        const rp_cell cell = rp_portal_cell(corner, portal);
        list_point(list, cell, rp_neighbour(cell, portal.step));
    }
}

size_t rp_grid_index_inspect(const rp_grid_index *index, rp_rect rect, rp_index_point *points,
                             size_t room) {
    if (!index) return 0;
    point_list list = {rp_rect_clip(rect, 0, index->grid->bounds), points, points ? room : 0, 0};
    for (size_t i = 0; i < index->landmarks.cells.count; i++)
        list_point(&list, index->landmarks.cells.items[i], index->landmarks.cells.items[i]);
    if (rp_rect_is_empty(list.rect) || !rp_hierarchy_covers(&index->hierarchy, index->grid))
        return list.count;
    const rp_rect tiles = rp_whole_tiles(list.rect);
    for (int32_t y = tiles.y; y < tiles.y + tiles.height; y += RP_TILE_SIDE)
        for (int32_t x = tiles.x; x < tiles.x + tiles.width; x += RP_TILE_SIDE)
            list_portals(&list, &index->hierarchy, (rp_cell){x, y});
    return list.count;
}
