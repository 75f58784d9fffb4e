#include "live/scenes/vacuum/picture.h"

#include "live/ui/editing.h"

/* What the first tool is for here. */
constexpr tool MOVE_TOOL = WALL_TOOL;

/* The mouse */

const control vacuum_help[] = {{"Drag", "move furniture, or build"},
                               {"Right drag", "raze walls"},
                               {"W H E P  [ ]", "tool, brush size"},
                               {nullptr, nullptr}};

static void grab(cleaning *job, point at) {
    job->held = furniture_at(&job->rooms, at);
    if (job->held) job->grip = (point){at.x - job->held->area.x, at.y - job->held->area.y};
}

void rearrange_flat(app *it, gesture made) {
    cleaning *const job = it->world->state;
    const bool razing = made.secondary || it->tool == ERASE_TOOL;
    if (made.phase == RELEASE)
        job->held = nullptr;
    else if (job->held)
        drag_furniture(
            it->world, &job->rooms, job->held,
            cell_at((point){made.to.x - job->grip.x + 0.5, made.to.y - job->grip.y + 0.5}));
    else if (razing || it->tool != MOVE_TOOL)
        world_paint(it->world, made.from, made.to, brush_radius(it, razing),
                    razing ? GROUND : WALL);
    else if (made.phase == PRESS)
        grab(job, made.to);
}

/* The picture */

static void draw_route(const app *it, canvas *page, const points *route) {
    for (size_t i = 1; i < route->count; i++)
        draw_line(page, to_pixel(it->view, route->items[i - 1]),
                  to_pixel(it->view, route->items[i]), 1.3 * it->unit, INK_ROUTE);
}

static void draw_dock(const app *it, canvas *page, const flat *rooms) {
    constexpr int dashes = 4;
    const world *const on = it->world;
    const point stand = to_pixel(it->view, on->goal);
    const double cell = it->view.scale;
    const point entry = {stand.x - rooms->dock_side * DOCK_APPROACH / FLAT_CELL * cell, stand.y};
    draw_ring(page, stand, on->body * cell, it->unit, faded(INK_DOCK, 0.6));
    for (int i = 0; i < dashes; i++)
        draw_line(page, between(entry, stand, (double)i / dashes),
                  between(entry, stand, (i + 0.5) / dashes), 2 * it->unit, INK_DOCK);
    draw_rounded_box(page, pixels_of(it, rooms->dock), 0.6 * cell, INK_DOCK);
}

/* The ring on its lid is the battery. */
static void draw_vacuum(const app *it, canvas *page, const cleaning *job) {
    constexpr int ring_steps = 32;
    const point at = to_pixel(it->view, it->world->unit);
    const double radius = it->world->body * it->view.scale;
    draw_disc(page, at, 1.7 * radius, faded(INK_PATH, 0.13));
    draw_disc(page, at, radius + it->unit, INK_BACKDROP);
    draw_disc(page, at, radius, INK_TEXT);
    draw_disc(page, at, 0.62 * radius, INK_WALL);
    for (int i = 0; i < ring_steps * job->range / FULL_RANGE; i++) {
        const double angle = FULL_TURN * i / ring_steps;
        draw_disc(page,
                  (point){at.x + 0.42 * radius * sin(angle), at.y - 0.42 * radius * cos(angle)},
                  0.11 * radius, battery_ink(job));
    }
    draw_disc(page,
              (point){at.x + 0.8 * radius * cos(job->shown_yaw),
                      at.y + 0.8 * radius * sin(job->shown_yaw)},
              0.14 * radius, INK_BACKDROP);
}

/* Shows what a drag would do. */
static void draw_aim(const app *it, canvas *page) {
    cleaning *const job = it->world->state;
    if (it->tool == PAN_TOOL || !box_holds(app_map_area(it), it->pointer)) return;
    const bool razing = it->mouse == USING_SECONDARY || it->tool == ERASE_TOOL;
    if (razing || it->tool != MOVE_TOOL) {
        draw_ring(page, it->pointer, brush_radius(it, razing) * it->view.scale, it->unit,
                  faded(INK_PATH, 0.7));
        return;
    }
    const furniture *const piece =
        is_hovering(it) ? furniture_at(&job->rooms, to_map(it->view, it->pointer)) : job->held;
    if (piece)
        draw_frame(page, box_grown(pixels_of(it, piece->area), 2 * it->unit),
                   MAX(round(2 * it->unit), 1), INK_PATH);
}

void draw_flat(app *it, painter *brush) {
    const world *const on = it->world;
    const cleaning *const job = on->state;
    canvas *const page = &brush->page;
    draw_floor(page, it->view, &on->frame, job->states, INK_UNSWEPT, INK_SWEPT);
    draw_route(it, page, &job->route);
    for (size_t i = 0; i < job->rooms.count; i++) draw_furniture(it, page, &job->rooms.pieces[i]);
    draw_dock(it, page, &job->rooms);
    draw_path(page, it->view, on->driver.path.items, on->driver.path.count, 3 * it->unit,
              job->phase == RP_RETURNING ? INK_HOMEWARD : INK_STRETCH);
    draw_vacuum(it, page, job);
    draw_aim(it, page);
}
