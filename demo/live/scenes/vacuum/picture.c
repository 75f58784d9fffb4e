#include "live/scenes/vacuum/picture.h"

static void draw_route(const app *it, canvas *page, const points *route) {
    for (size_t i = 1; i < route->count; i++)
        draw_line(page, to_pixel(it->view, route->items[i - 1]),
                  to_pixel(it->view, route->items[i]), 1.3 * it->unit, INK_LATER_PATH);
}

static void draw_dock(const app *it, canvas *page, const flat *rooms) {
    constexpr int dashes = 4;
    const world *const on = it->world;
    const point stand = to_pixel(it->view, on->goal);
    const double cell = it->view.scale;
    const point entry = {stand.x - rooms->dock_side * DOCK_APPROACH / FLAT_CELL * cell, stand.y};
    draw_ring(page, stand, on->body * cell, it->unit, faded(INK_GOAL, 0.6));
    for (int i = 0; i < dashes; i++)
        draw_line(page, between(entry, stand, (double)i / dashes),
                  between(entry, stand, (i + 0.5) / dashes), 2 * it->unit, INK_GOAL);
    draw_rounded_box(page, pixels_of(it, rooms->dock), 0.6 * cell, INK_GOAL);
}

/* The ring on its lid is the battery. */
static void draw_vacuum(const app *it, canvas *page, const cleaning *job) {
    constexpr int ring_steps = 32;
    const point at = to_pixel(it->view, it->world->unit);
    const double radius = it->world->body * it->view.scale;
    draw_disc(page, at, 1.7 * radius, faded(INK_START, 0.13));
    draw_disc(page, at, radius + it->unit, INK_BACKDROP);
    draw_disc(page, at, radius, INK_START);
    draw_disc(page, at, 0.62 * radius, INK_WALL);
    for (int i = 0; i < ring_steps * job->range / FULL_RANGE; i++) {
        const double angle = FULL_TURN * i / ring_steps;
        draw_disc(page,
                  (point){at.x + 0.42 * radius * sin(angle), at.y - 0.42 * radius * cos(angle)},
                  0.11 * radius, INK_PATH);
    }
    draw_disc(page,
              (point){at.x + 0.8 * radius * cos(job->shown_yaw),
                      at.y + 0.8 * radius * sin(job->shown_yaw)},
              0.14 * radius, INK_BACKDROP);
}

/* Frames the piece that a drag would move. */
static void draw_aim(const app *it, canvas *page) {
    cleaning *const job = it->world->state;
    const bool may_grab = is_hovering(it) && it->tool == SELECT_TOOL;
    const furniture *const piece =
        may_grab ? furniture_at(&job->rooms, to_map(it->view, it->pointer)) : job->held;
    if (piece)
        draw_frame(page, box_grown(pixels_of(it, piece->area), 2 * it->unit),
                   MAX(round(2 * it->unit), 1), INK_PATH);
}

void draw_flat(const app *it, canvas *page) {
    const world *const on = it->world;
    const cleaning *const job = on->state;
    draw_floor(page, it->view, &on->frame, job->states, INK_GROUND, INK_SWEPT);
    draw_route(it, page, &job->route);
    for (size_t i = 0; i < job->rooms.count; i++) draw_furniture(it, page, &job->rooms.pieces[i]);
    draw_dock(it, page, &job->rooms);
    draw_path(page, it->view, on->driver.path.items, on->driver.path.count, 3 * it->unit, INK_PATH);
    draw_vacuum(it, page, job);
    draw_aim(it, page);
    draw_brush(it, page);
}
