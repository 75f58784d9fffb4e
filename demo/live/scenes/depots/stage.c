/* How the depots are shown and handled. */
#include "live/scenes/depots/depots.h"
#include "live/scenes/stages.h"
#include "live/ui/editing.h"

constexpr int DEPOT_RADIUS = 12; /* in units of the layout */
constexpr double CATCHMENT_TINT = 0.16;

static_assert(DEPOTS <= COUNT_OF(SIDE_INKS));

static void edit_depots(app *it, gesture made) {
    depots *const yard = it->world->state;
    if (made.phase != DRAG) yard->held = NO_DEPOT;
    for (size_t i = 0; i < DEPOTS && made.phase == PRESS && !is_erasing(it); i++)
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
                         faded(SIDE_INKS[depot], CATCHMENT_TINT));
            depot = here;
            first = x;
        }
    }
}

static void depot_symbol(canvas *page, box square, colour ink) {
    const double rim = square.width / 8;
    draw_rounded_box(page, square, 2 * rim, INK_GOAL);
    draw_rounded_box(page, box_grown(square, -rim), rim, INK_BACKDROP);
    draw_rounded_box(page, box_grown(square, -1.7 * rim), rim, ink);
}

static void draw_depots(const app *it, canvas *page) {
    const depots *const yard = it->world->state;
    draw_catchments(it, page);
    for (const carrier *each = yard->carriers; each < yard->carriers + CARRIERS; each++)
        if (each->depot != NO_DEPOT)
            draw_disc(page, to_pixel(it->view, each->shown), it->view.scale,
                      SIDE_INKS[each->depot]);
    draw_obstacles(it, page);
    for (size_t i = 0; i < DEPOTS; i++)
        depot_symbol(
            page,
            box_round(to_pixel(it->view, centre_of(yard->places[i])), DEPOT_RADIUS * it->unit),
            SIDE_INKS[i]);
    draw_edit_aim(it, page);
}

static void describe_depots(const app *it, report *out) {
    const depots *const yard = it->world->state;
    add_figure(out, "Depots", count_label(DEPOTS));
    add_figure(out, "Carriers", count_label(CARRIERS));
    add_figure(out, "Deliveries", count_label(yard->deliveries));

    add_symbol(out, "depot", depot_symbol, SIDE_INKS[0]);
    add_symbol(out, "its carrier", dot_symbol, SIDE_INKS[0]);
    add_symbol(out, "its ground", patch_symbol,
               mix(INK_GROUND, SIDE_INKS[0], (uint32_t)(256 * CATCHMENT_TINT)));
    add_symbol(out, "obstacle", dot_symbol, INK_OBSTACLE);
    add_cell(out, "heavy ground", HEAVY_WEIGHT, MARK_NONE);
    add_cell(out, "wall", RP_BLOCKED, MARK_NONE);
}

static const mouse_use mouse = {edit_depots, EDITING_TOOLS};

const stage depots_stage = {
    .scene = &depots_scene,
    .shows = "Each carrier looks up its cheapest depot and its next step in one table.",
    .to_try = "drag a depot, or wall it in.",
    .mouse = &mouse,
    .draw = draw_depots,
    .describe = describe_depots,
};
