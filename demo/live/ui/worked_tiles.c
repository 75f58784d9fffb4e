/* The tiles that the search has worked on: a bold line round the latest, and faint frames before.
 */
#include "live/ui/draw.h"

/* Draws the sides that a tile does not share with another of the latest. */
static void draw_outer_sides(const app *it, canvas *page, rp_cell tile, box area, colour ink) {
    const double line = MAX(round(2 * it->unit), 2);
    const int32_t up = it->view.y_up ? 1 : -1;
    const struct {
        rp_cell beyond;
        box side;
    } sides[] = {{{tile.x - 1, tile.y}, {area.x, area.y, line, area.height}},
                 {{tile.x + 1, tile.y}, {area.x + area.width - line, area.y, line, area.height}},
                 {{tile.x, tile.y + up}, {area.x, area.y, area.width, line}},
                 {{tile.x, tile.y - up}, {area.x, area.y + area.height - line, area.width, line}}};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        if (freshness(&it->search, sides[i].beyond) < 1) draw_box(page, sides[i].side, ink);
}

void draw_worked_tiles(const app *it, canvas *page) {
    const search_watch *const search = &it->search;
    const colour ink = search->from_scratch ? INK_FROM_SCRATCH : INK_REPAIR;
    for (rp_cell tile = {}; tile.y < search->down; tile.y++)
        for (tile.x = 0; tile.x < search->across; tile.x++) {
            const double fresh = freshness(search, tile);
            if (fresh == 0) continue;
            const rp_rect cells = {tile.x * RP_TILE_SIDE, tile.y * RP_TILE_SIDE, RP_TILE_SIDE,
                                   RP_TILE_SIDE};
            const box area = pixels_of(it, rect_overlap(cells, world_bounds(it->world)));
            if (fresh < 1) {
                draw_frame(page, area, hairline(it), faded(ink, 0.4 * fresh * fresh));
                continue;
            }
            /* A new search covers all of the field, which a tint would only muddy. */
            if (!search->from_scratch) draw_box(page, area, faded(ink, WORK_TINT));
            draw_outer_sides(it, page, tile, area, ink);
        }
}
