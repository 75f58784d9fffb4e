/* What a grid's index holds, and the corridor that its hierarchy picked. */
#include "live/ui/draw.h"

#include <stdlib.h>

/* In units of the layout. On smaller tiles, portals would hide the map. */
constexpr int LANDMARK_RADIUS = 6;
constexpr int SMALLEST_TILE_WITH_PORTALS = 10;

void landmark_symbol(canvas *page, box square, colour ink) {
    const double rim = square.width / 6;
    draw_rounded_box(page, box_grown(square, rim), 2 * rim, INK_BACKDROP);
    draw_rounded_box(page, square, rim, ink);
    draw_disc(page, box_centre(square), 1.2 * rim, INK_BACKDROP);
}

void portal_symbol(canvas *page, box square, colour ink) {
    draw_box(page, box_round(box_centre(square), square.width / 8), ink);
}

static bool is_reached(const rp_tile_state *tile) {
    for (int y = 0; y < RP_TILE_SIDE; y++)
        for (int x = 0; x < RP_TILE_SIDE; x++)
            if (tile->g[y][x] < INFINITY) return true;
    return false;
}

static void draw_corridor(const app *it, canvas *page) {
    const navigator *const driver = &it->world->driver;
    if (driver->stats.algorithm != RP_HIERARCHICAL) return;
    rp_tile_state tile;
    for (size_t i = 0; rp_grid_planner_inspect_tile(driver->planner, i, &tile); i++) {
        if (!is_reached(&tile)) continue;
        const rp_rect cells =
            rect_overlap((rp_rect){tile.corner.x, tile.corner.y, RP_TILE_SIDE, RP_TILE_SIDE},
                         world_bounds(it->world));
        draw_frame(page, pixels_of(it, cells), hairline(it), INK_CORRIDOR);
    }
}

/* A dot on the tile's edge or, where cells are large, the step that crosses it. */
static void draw_portal(const app *it, canvas *page, rp_index_point portal) {
    const point from = to_pixel(it->view, centre_of(portal.cell));
    const point to = to_pixel(it->view, centre_of(portal.across));
    if (it->view.scale > 4 * it->unit)
        draw_line(page, from, between(from, to, 0.5), 2 * it->unit, INK_INDEX);
    else
        draw_box(page, box_round(between(from, to, 0.5), it->unit), faded(INK_INDEX, 0.25));
}

static void draw_points(const app *it, canvas *page, const rp_index_point *all, size_t count) {
    const bool with_portals =
        (double)RP_TILE_SIDE * it->view.scale >= SMALLEST_TILE_WITH_PORTALS * it->unit;
    for (size_t i = 0; with_portals && i < count; i++)
        if (!same_cell(all[i].cell, all[i].across)) draw_portal(it, page, all[i]);
    for (size_t i = 0; i < count; i++)
        if (same_cell(all[i].cell, all[i].across))
            landmark_symbol(
                page,
                box_round(to_pixel(it->view, centre_of(all[i].cell)), LANDMARK_RADIUS * it->unit),
                INK_INDEX);
}

bool draw_index(const app *it, canvas *page) {
    const rp_grid_index *const index = it->world->driver.index;
    if (!index) return true;
    draw_corridor(it, page);
    const rp_rect window = cells_in_view(it->view, page->clip, world_bounds(it->world));
    const size_t count = rp_grid_index_inspect(index, window, nullptr, 0);
    if (count == 0) return true;
    rp_index_point *const all = malloc(count * sizeof *all);
    if (!all) return false;
    rp_grid_index_inspect(index, window, all, count);
    draw_points(it, page, all, count);
    free(all);
    return true;
}
