/* What the mouse can drag, and what it would do. */
#include "live/ui/draw.h"
#include "live/ui/editing.h"

static void draw_obstacle(const app *it, canvas *page, const obstacle *which, bool lit) {
    const box core = to_pixel_box(it->view, which->shape.core);
    const double radius = which->shape.radius * it->view.scale, rim = 1.5 * it->unit;
    const colour ink = lit ? mix(INK_OBSTACLE, INK_PATH, 110) : INK_OBSTACLE;
    /* The cells that it blocks reach a little further, and have no g. This hides their jags. */
    const double shadow = radius + MIN(1.3 * it->view.scale, 3 * it->unit);
    draw_rounded_box(page, box_grown(core, shadow), shadow, INK_GROUND);
    draw_rounded_box(page, box_grown(core, radius), radius, ink);
    if (radius < 4 * rim) return;
    draw_rounded_box(page, box_grown(core, radius - rim), radius - rim, mix(ink, 0x70203a, 70));
    const double pace = length(which->velocity.x, which->velocity.y);
    if (pace == 0) return;
    const double lead = 0.5 * which->shape.radius / pace;
    const point centre = shape_centre(which->shape);
    const point nose = {centre.x + lead * which->velocity.x, centre.y + lead * which->velocity.y};
    draw_disc(page, to_pixel(it->view, nose), 0.2 * radius, mix(ink, INK_PATH, 150));
}

void draw_obstacles(const app *it, canvas *page) {
    const world *const on = it->world;
    const obstacle *const lit = obstacle_in_reach(it);
    for (size_t i = 0; i < on->obstacle_count; i++)
        draw_obstacle(it, page, &on->obstacles[i], &on->obstacles[i] == lit);
}

void draw_brush(const app *it, canvas *page) {
    if (points_at_map(it) && brush_radius(it) > 0)
        draw_ring(page, it->pointer, brush_radius(it) * it->view.scale, it->unit,
                  faded(INK_PATH, 0.7));
}

void draw_edit_aim(const app *it, canvas *page) {
    const point *const end = end_in_reach(it);
    if (end)
        draw_ring(page, to_pixel(it->view, *end), 17 * it->unit, 1.5 * it->unit,
                  faded(INK_PATH, 0.8));
    else if (!obstacle_in_reach(it))
        draw_brush(it, page);
}
