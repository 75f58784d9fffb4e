#include "live/scenes/battlefield/stage.h"

#include <inttypes.h>

constexpr int SITES_ACROSS = 48; /* so that the user's buildings look alike on any map */
constexpr int TICKS_TO_BUILD = 20;
constexpr size_t MOST_PATH_CELLS = 2048;

static_assert(MOST_SIDES <= COUNT_OF(SIDE_INKS));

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
    if (it->tool == WALL_TOOL)
        build_along(it->world, made);
    else
        raze_buildings_at(it->world, made.to);
}

/* The map */

/* `cell` is in pixels. */
static void draw_block(canvas *page, box area, double cell, colour ink) {
    draw_rounded_box(page, area, 0.8 * cell, mix(ink, INK_GROUND, 90));
    draw_box(page, box_grown(area, -0.7 * cell), mix(ink, INK_GROUND, 200));
    draw_box(page, box_grown(area, -2.2 * cell), mix(ink, INK_GROUND, 150));
}

static void draw_building(const app *it, canvas *page, const building *which) {
    const box area = pixels_of(it, which->area);
    const colour ink = which->side == USERS_SIDE ? INK_WALL_EDGE : SIDE_INKS[which->side];
    const double cell = it->view.scale;
    const double newness = 1 - (double)(it->world->tick - which->built) / TICKS_TO_BUILD;
    if (newness > 0 && which->built > 0)
        draw_frame(page, box_grown(area, (1 - newness) * 5 * cell), it->unit, faded(ink, newness));
    draw_block(page, area, cell, ink);
}

/* An open frame, since some may walk through it. */
static void draw_gate(const app *it, canvas *page, const building *which) {
    const box area = pixels_of(it, which->area);
    const colour ink = SIDE_INKS[which->side];
    draw_box(page, area, faded(ink, 0.15));
    draw_frame(page, area, MAX(round(0.3 * it->view.scale), 1), mix(ink, INK_PATH, 130));
}

void draw_buildings(const app *it, canvas *page) {
    const battlefield *const field = battlefield_of(it->world);
    for (size_t i = 0; i < field->building_count; i++)
        (field->buildings[i].is_gate ? draw_gate : draw_building)(it, page, &field->buildings[i]);
}

void draw_building_site(const app *it, canvas *page) {
    if (it->tool != WALL_TOOL || !points_at_map(it)) return;
    const rp_rect site = site_at(it->world, to_map(it->view, it->pointer));
    draw_frame(page, pixels_of(it, site), hairline(it), INK_PATH);
}

void draw_unit_path(const app *it, canvas *page, uint32_t unit, int32_t size) {
    rp_cell cells[MOST_PATH_CELLS];
    point path[MOST_PATH_CELLS];
    size_t count = 0;
    rp_game_path(battlefield_of(it->world)->game, unit, cells, MOST_PATH_CELLS, &count);
    for (size_t i = 0; i < count; i++)
        path[i] = (point){cells[i].x + size / 2.0, cells[i].y + size / 2.0};
    draw_path(page, it->view, path, count, 2 * it->unit, INK_PATH);
}

/* The panel */

void add_game_figures(const app *it, report *out) {
    const battlefield *const field = battlefield_of(it->world);
    rp_game_info game = {};
    rp_game_read(field->game, &game);
    uint64_t open = 0;
    for (uint32_t number = 0; number < game.order_end; number++)
        open += rp_game_read_order(field->game, number, &(rp_order_info){}) == RP_OK;
    const uint64_t work = field->last_tick.work;
    add_figure(out, "Orders", count_label(open));
    add_figure(out, "Orders still pending", count_label(field->last_tick.pending_orders));
    add_figure(out, "Work in the last tick",
               field->budget ? labelled("%" PRIu64 " of %" PRIu64, work, field->budget)
                             : count_label(work));
    add_figure(out, "Memory for searches", amount_label((double)game.memory / 1e6, "MB"));
}

static void building_symbol(canvas *page, box square, colour ink) {
    draw_block(page, square, square.width / 6, ink);
}

void add_battlefield_symbols(report *out) {
    add_symbol(out, "path", line_symbol, INK_PATH);
    add_symbol(out, "goal", goal_symbol, INK_GOAL);
    add_symbol(out, "building", building_symbol, SIDE_INKS[0]);
    add_cell(out, "wall", RP_BLOCKED, MARK_NONE);
    add_cell(out, "heavy ground", FOREST_WEIGHT, MARK_NONE);
}
