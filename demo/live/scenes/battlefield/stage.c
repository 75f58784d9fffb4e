#include "live/scenes/battlefield/stage.h"

#include <inttypes.h>

constexpr int SITES_ACROSS = 48; /* so that the user's buildings look alike on any map */
constexpr int TICKS_TO_BUILD = 20;

const colour side_inks[MOST_SIDES + 1] = {0x4fc3ff, 0xff6b5e, 0x62d98b, 0xc08bff, INK_GOAL};

/* The mouse */

static int32_t site_spacing(const world *on) { return on->width / SITES_ACROSS; }

static rp_rect site_at(const world *on, point at) {
    return rect_round(cell_at(at), site_spacing(on) / 2);
}

/* A drag lays a wall, with no gap between one building and the next. */
static void build_along(world *on, gesture made) {
    point *const last = &battlefield_of(on)->anchor;
    if (made.phase == PRESS) {
        *last = made.to;
        place_building(on, site_at(on, made.to), USERS_SIDE);
    }
    for (double left; (left = distance(*last, made.to)) >= site_spacing(on);) {
        *last = between(*last, made.to, site_spacing(on) / left);
        place_building(on, site_at(on, *last), USERS_SIDE);
    }
}

void build_or_raze(app *it, gesture made) {
    if (it->tool == BUILD_TOOL)
        build_along(it->world, made);
    else
        raze_buildings_at(it->world, made.to);
}

/* The map */

static void draw_building(const app *it, canvas *page, const building *which) {
    const box area = pixels_of(it, which->area);
    const colour ink = side_inks[which->side];
    const double cell = it->view.scale;
    const double newness = 1 - (double)(it->world->tick - which->built) / TICKS_TO_BUILD;
    if (newness > 0 && which->built > 0)
        draw_frame(page, box_grown(area, (1 - newness) * 5 * cell), it->unit, faded(ink, newness));
    draw_rounded_box(page, area, 0.8 * cell, mix(ink, INK_GROUND, 90));
    draw_box(page, box_grown(area, -0.7 * cell), mix(ink, INK_GROUND, 200));
    draw_box(page, box_grown(area, -2.2 * cell), mix(ink, INK_GROUND, 150));
}

/* An open frame, since some may walk through it. */
static void draw_gate(const app *it, canvas *page, const building *which) {
    const box area = pixels_of(it, which->area);
    const colour ink = side_inks[which->side];
    draw_box(page, area, faded(ink, 0.15));
    draw_frame(page, area, MAX(round(0.3 * it->view.scale), 1), mix(ink, INK_PATH, 130));
}

void draw_buildings(const app *it, canvas *page) {
    const battlefield *const field = battlefield_of(it->world);
    for (size_t i = 0; i < field->building_count; i++)
        (field->buildings[i].is_gate ? draw_gate : draw_building)(it, page, &field->buildings[i]);
}

void draw_building_site(const app *it, canvas *page) {
    if (it->tool != BUILD_TOOL) return;
    const rp_rect site = site_at(it->world, to_map(it->view, it->pointer));
    draw_frame(page, pixels_of(it, site), MAX(round(it->unit), 1), INK_GOAL);
}

/* The panel */

void draw_game_figures(const app *it, painter *brush, box *room) {
    const battlefield *const field = battlefield_of(it->world);
    rp_game_info game = {};
    rp_game_read(field->game, &game);
    uint64_t open = 0;
    for (uint32_t number = 0; number < game.order_end; number++)
        open += rp_game_read_order(field->game, number, &(rp_order_info){}) == RP_OK;
    draw_count(brush, room, "Orders", open);
    draw_count(brush, room, "Orders still pending", field->last_tick.pending_orders);

    label work, memory;
    (void)snprintf(work.text, sizeof work.text,
                   field->budget ? "%" PRIu64 " of %" PRIu64 : "%" PRIu64, field->last_tick.work,
                   field->budget);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Work in the last tick", INK_TEXT,
                work.text);
    (void)snprintf(memory.text, sizeof memory.text, "%.1f MB", (double)game.memory / 1e6);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Searches' memory", INK_TEXT, memory.text);
}
