#include "live/scenes/depots/stage.h"

#include "live/ui/editing.h"

constexpr int DEPOT_RADIUS = 10; /* in units of the layout */

static const colour depot_inks[DEPOTS] = {0x4fc3ff, 0xffd447, 0xc08bff, 0x6ee7a0, 0xff9ad5};

const control depots_help[] = {{"Drag", "paint, or move a depot"},
                               {"Right drag", "erase"},
                               {"W H E P  [ ]", "tool, brush size"},
                               {nullptr, nullptr}};

void edit_depots(app *it, gesture made) {
    depots *const yard = it->world->state;
    if (made.phase != DRAG) yard->held = NO_DEPOT;
    for (size_t i = 0; i < DEPOTS && made.phase == PRESS && !made.secondary; i++)
        if (distance(made.to, centre_of(yard->places[i])) * it->view.scale <
            1.5 * DEPOT_RADIUS * it->unit)
            yard->held = i;
    if (yard->held == NO_DEPOT)
        edit_world(it, made);
    else if (made.phase == DRAG)
        move_depot(it->world, yard->held, made.to);
}

/* Tints each run of cells by its cheapest depot. */
static void draw_catchments(const app *it, canvas *page) {
    const world *const on = it->world;
    for (int32_t y = 0; y < on->height; y++) {
        size_t depot = NO_DEPOT;
        for (int32_t x = 0, first = 0; x <= on->width; x++) {
            const size_t here = cheapest_depot(on->state, (rp_cell){x, y});
            if (here == depot) continue;
            if (depot != NO_DEPOT)
                draw_box(page, to_pixel_box(it->view, (box){first, y, x - first, 1}),
                         faded(depot_inks[depot], 0.16));
            depot = here;
            first = x;
        }
    }
}

void draw_depots(app *it, painter *brush) {
    const depots *const yard = it->world->state;
    canvas *const page = &brush->page;
    draw_catchments(it, page);
    for (const carrier *each = yard->carriers; each < yard->carriers + CARRIERS; each++)
        if (each->depot != NO_DEPOT)
            draw_disc(page, to_pixel(it->view, each->shown), it->view.scale,
                      depot_inks[each->depot]);
    draw_obstacles(it, page);
    for (size_t i = 0; i < DEPOTS; i++) {
        const box square =
            box_round(to_pixel(it->view, centre_of(yard->places[i])), DEPOT_RADIUS * it->unit);
        draw_rounded_box(page, box_grown(square, 2 * it->unit), 5 * it->unit, INK_PATH);
        draw_rounded_box(page, square, 3 * it->unit, depot_inks[i]);
    }
    draw_brush(it, page);
}

void draw_depot_figures(app *it, painter *brush, box *room) {
    const depots *const yard = it->world->state;
    draw_tick_times(it, brush, room, 150);
    draw_count(brush, room, "Depots", DEPOTS);
    draw_count(brush, room, "Carriers", CARRIERS);
    draw_count(brush, room, "Deliveries", yard->deliveries);
}
