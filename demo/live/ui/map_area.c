/* The map, what moves on it, and the messages that float above it. */
#include "common/robot_picture.h"
#include "live/ui/draw.h"
#include "live/ui/editing.h"

static const double notice_seconds = 8;

box pixels_of(const app *it, rp_rect cells) { return to_pixel_box(it->view, box_over(cells)); }

colour crate_ink(int32_t slot, int32_t row) {
    static const colour inks[] = {0x46536f, 0x565468, 0x3f5a68};
    return inks[(size_t)(slot * slot / 3 + row) % COUNT_OF(inks)];
}

static void light_tile(void *context, rp_cell corner) {
    app *const it = context;
    if (!rect_holds(world_bounds(it->world), corner)) return;
    const rp_cell tile = {corner.x / RP_TILE_SIDE, corner.y / RP_TILE_SIDE};
    it->glow[cell_index(tile, tiles_in(it->world->width))] = 1;
}

static void draw_glow(const app *it, canvas *page) {
    const world *const on = it->world;
    const double frame_opacity =
        clamp((double)RP_TILE_SIDE * it->view.scale / it->unit / 64, 0.2, 0.6);
    const float *glow = it->glow;
    for (int32_t y = 0; y < on->height; y += RP_TILE_SIDE)
        for (int32_t x = 0; x < on->width; x += RP_TILE_SIDE, glow++) {
            if (*glow < 0.1) continue;
            const box cells = {x, y, MIN(RP_TILE_SIDE, on->width - x),
                               MIN(RP_TILE_SIDE, on->height - y)};
            const box tile = box_grown(to_pixel_box(it->view, cells), -0.75 * it->unit);
            draw_box(page, tile, faded(INK_REPAIR, 0.12 * *glow));
            draw_frame(page, tile, MAX(round(it->unit), 1),
                       faded(INK_REPAIR, frame_opacity * *glow));
        }
}

/* They fade in as cells grow large enough to count. */
static void draw_cell_lines(const app *it, canvas *page) {
    const double cell = it->view.scale, opacity = MIN((cell / it->unit - 8) / 40, 0.3);
    if (opacity <= 0) return;
    const box map = to_pixel_box(it->view, (box){0, 0, it->world->width, it->world->height});
    for (int32_t x = 0; x < it->world->width; x++)
        draw_box(page, (box){map.x + x * cell, map.y, 1, map.height}, faded(INK_BACKDROP, opacity));
    for (int32_t y = 0; y < it->world->height; y++)
        draw_box(page, (box){map.x, map.y + y * cell, map.width, 1}, faded(INK_BACKDROP, opacity));
}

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

static void draw_trail(const app *it, canvas *page) {
    enum { STRIDE = 3 };
    const point *const trail = it->world->trail;
    for (int i = 0; i + STRIDE < TRAIL_LENGTH; i += STRIDE) {
        const double youth = 1 - (double)i / TRAIL_LENGTH;
        draw_line(page, to_pixel(it->view, trail[i]), to_pixel(it->view, trail[i + STRIDE]),
                  5 * youth * it->unit, mix(INK_START, INK_GROUND, (uint32_t)(150 - 100 * youth)));
    }
}

bool is_hovering(const app *it) {
    return it->mouse == HOVERING && box_holds(app_map_area(it), it->pointer);
}

void draw_brush(const app *it, canvas *page) {
    const point at = to_map(it->view, it->pointer);
    const bool erasing = it->tool == ERASE_TOOL || it->mouse == USING_SECONDARY;
    const point *const end = is_hovering(it) && !erasing ? end_at(it, at) : it->held_end;
    if (it->tool == PAN_TOOL || !box_holds(app_map_area(it), it->pointer)) return;
    if (end)
        draw_ring(page, to_pixel(it->view, *end), 17 * it->unit, 1.5 * it->unit,
                  faded(INK_PATH, 0.8));
    else if (erasing || !obstacle_to_grab(it, at))
        draw_ring(page, it->pointer, brush_radius(it, erasing) * it->view.scale, it->unit,
                  faded(INK_PATH, 0.7));
}

void draw_obstacles(const app *it, canvas *page) {
    const world *const on = it->world;
    const obstacle *const lit =
        is_hovering(it) ? obstacle_to_grab(it, to_map(it->view, it->pointer)) : it->held_obstacle;
    for (size_t i = 0; i < on->obstacle_count; i++)
        draw_obstacle(it, page, &on->obstacles[i], &on->obstacles[i] == lit);
}

void draw_journey(app *it, painter *brush) {
    const world *const on = it->world;
    canvas *const page = &brush->page;
    const viewport view = it->view;
    const point unit = to_pixel(view, on->shown_unit), goal = to_pixel(view, on->goal);
    draw_obstacles(it, page);
    if (on->eye.range)
        draw_ring(page, unit, on->eye.range * view.scale, it->unit, faded(INK_START, 0.4));

    draw_trail(it, page);
    draw_path(page, view, on->driver.path.items, on->driver.path.count, 3 * it->unit, INK_PATH);
    draw_goal(page, goal, 9 * it->unit);
    draw_start(page, unit, MAX(8 * it->unit, on->body * view.scale));
    const rp_status status = on->driver.status;
    if (status == RP_START_BLOCKED || status == RP_NO_PATH)
        draw_ring(page, unit, 21 * it->unit, 3 * it->unit, INK_ALARM);
    if (status == RP_GOAL_BLOCKED || status == RP_NO_PATH)
        draw_ring(page, goal, 21 * it->unit, 3 * it->unit, INK_ALARM);
    draw_brush(it, page);
}

static void draw_banner(const app *it, painter *brush) {
    const rp_status status = it->world->driver.status;
    const char *text = status == RP_NO_PATH         ? "No path"
                       : status == RP_START_BLOCKED ? "The start is blocked"
                       : status == RP_GOAL_BLOCKED  ? "The goal is blocked"
                                                    : rp_status_text(status);
    if (status == RP_OK || status == RP_PENDING) return;
    const box area = app_map_area(it);
    const double u = it->unit, width = text_width(brush, HEADING, text) + 44 * u;
    const point centre = {area.width / 2, area.y + 52 * u};
    const box pill = {centre.x - width / 2, centre.y - 21 * u, width, 42 * u};
    draw_rounded_box(&brush->page, box_grown(pill, 4 * u), 25 * u, INK_BACKDROP);
    draw_rounded_box(&brush->page, pill, 21 * u, INK_ALARM);
    draw_text(brush, HEADING, centre, CENTRE, INK_PATH, text);
}

static void draw_card(painter *brush, box area) {
    draw_rounded_box(&brush->page, box_grown(area, brush->unit), 7 * brush->unit, INK_CHOSEN);
    draw_rounded_box(&brush->page, area, 6 * brush->unit, INK_WELL);
}

static void draw_notice(const app *it, painter *brush) {
    if (!it->notice[0] || seconds_since(it->noticed) > notice_seconds) return;
    const box area = app_map_area(it);
    const double u = it->unit;
    box text = {.width = MIN(text_width(brush, BODY, it->notice) + 2 * u, area.width - 120 * u)};
    text.height = draw_paragraph(brush, text, INK_TEXT, it->notice, false);
    text.x = (area.width - text.width) / 2;
    text.y = area.y + area.height - 44 * u - text.height;
    draw_card(brush, box_grown(text, 12 * u));
    draw_paragraph(brush, text, INK_GOAL, it->notice, true);
}

static void draw_reading(painter *brush, box line, const char *name, double value) {
    label number = {"∞"};
    if (isfinite(value)) (void)snprintf(number.text, sizeof number.text, "%.2f", value);
    draw_text(brush, BODY, (point){line.x, line.y}, LEFT, INK_QUIET, name);
    draw_text(brush, STRONG, (point){line.x + line.width, line.y}, RIGHT, INK_TEXT, number.text);
}

static label cell_label(const world *on, rp_cell cell, uint8_t weight) {
    label name;
    const rp_pose pose = point_in_world(&on->frame, centre_of(cell));
    const int used = on->driver.robot ? snprintf(name.text, 48, "%.4g, %.4g m", pose.x, pose.y)
                                      : snprintf(name.text, 48, "%d, %d", cell.x, cell.y);
    (void)snprintf(name.text + used, 48, weight ? "  ·  weight %d" : "  ·  blocked", weight);
    return name;
}

/* g and rhs under the pointer. */
static void draw_probe(const app *it, painter *brush, const map_picture *map) {
    const rp_cell cell = cell_at(to_map(it->view, it->pointer));
    if (!is_hovering(it) || !rect_holds(world_bounds(it->world), cell)) return;
    const rp_rect bounds = rp_grid_bounds(map->grid);
    const rp_cell on_grid = {bounds.x + cell.x, bounds.y + cell.y};
    rp_cell_state state;
    if (rp_grid_planner_inspect(map->planner, on_grid, &state) != RP_OK) return;

    /* A robot's costs are shown in metres of free space, as that of its path is. */
    const double worth = it->world->driver.robot ? it->world->frame.resolution / map->lightest : 1;
    const label name = cell_label(it->world, cell, rp_grid_weight(map->grid, on_grid));
    const double u = it->unit, width = MAX(text_width(brush, SMALL, name.text), 120 * u);
    const box area = app_map_area(it);
    box text = {it->pointer.x + 30 * u, it->pointer.y + 30 * u, width, 48 * u};
    if (text.x + width + 12 * u > area.width) text.x -= width + 60 * u;
    if (text.y + 60 * u > area.y + area.height) text.y -= 108 * u;
    draw_card(brush, box_grown(text, 9 * u));
    draw_text(brush, SMALL, (point){text.x, text.y + 5 * u}, LEFT, INK_QUIET, name.text);
    draw_reading(brush, (box){text.x, text.y + 24 * u, width, 0}, "g", worth * state.g);
    draw_reading(brush, (box){text.x, text.y + 42 * u, width, 0}, "rhs", worth * state.rhs);
}

bool draw_app(app *it, painter *brush) {
    const world *const on = it->world;
    canvas *const page = &brush->page;
    const rp_rect whole = {0, 0, page->width, page->height};
    map_picture map = on->navigation->picture(&on->driver);
    map.marks = on->marks;
    map.farthest = on->farthest;
    map.touched = light_tile;
    map.context = it;
    if (it->stage->show_search) it->stage->show_search(it, &map);

    page->clip = rect_overlap(box_pixels(app_map_area(it)), whole);
    if (!draw_map(page, it->view, &map)) return false;
    draw_cell_lines(it, page);
    draw_glow(it, page);
    if (!draw_index(it, page)) return false;
    it->stage->draw(it, brush);
    draw_banner(it, brush);
    draw_probe(it, brush, &map);
    draw_notice(it, brush);

    page->clip = whole;
    it->button_count = 0;
    draw_bar(it, brush);
    draw_panel(it, brush);
    return true;
}
