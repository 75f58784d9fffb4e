#include "live/armies_stage.h"

#include <inttypes.h>

constexpr int INK_WATER = 0x143452;
constexpr int INK_SHORE = 0x2a6a96;
constexpr int INK_DECK = 0x2a2f3c;
constexpr int INK_RAIL = 0x8d8470;
constexpr int MOST_SIGHT_LINES = 40;

const control armies_help[] = {{"Drag", "select, build or raze"},
                               {"Right click", "send the selection there"},
                               {"W H E P", "tool"},
                               {nullptr, nullptr}};

/* The mouse */

static box box_between(point a, point b) {
    return (box){MIN(a.x, b.x), MIN(a.y, b.y), fabs(a.x - b.x), fabs(a.y - b.y)};
}

void command_armies(app *it, gesture made) {
    world *const on = it->world;
    armies *const war = on->state;
    if (made.phase == PRESS) war->field.anchor = made.to;
    if (made.secondary) {
        if (made.phase == PRESS) order_selection(on, made.to);
    } else if (it->tool == SELECT_TOOL) {
        select_soldiers(war, box_grown(box_between(war->field.anchor, made.to), 1));
    } else {
        build_or_raze(it, made);
    }
}

/* The map */

/* The river crosses each row once. */
static rp_rect river_in_row(const world *on, int32_t y) {
    const uint8_t *const row = &on->terrain[cell_index((rp_cell){0, y}, on->width)];
    rp_rect run = {0, y, 0, 1};
    while (run.x < on->width && row[run.x] < WATER) run.x++;
    while (run.x + run.width < on->width && row[run.x + run.width] >= WATER) run.width++;
    return run;
}

static bool is_bridged(const world *on, rp_rect run, int32_t rows_down) {
    const rp_cell middle = {run.x + run.width / 2, run.y + rows_down};
    return rect_holds(world_bounds(on), middle) &&
           on->terrain[cell_index(middle, on->width)] == BRIDGE;
}

static void draw_river(const app *it, canvas *page) {
    for (int32_t y = 0; y < it->world->height; y++) {
        const rp_rect run = river_in_row(it->world, y);
        draw_box(page, pixels_of(it, run), INK_SHORE);
        draw_box(page, pixels_of(it, (rp_rect){run.x + 1, y, run.width - 2, 1}), INK_WATER);
    }
}

static void draw_bridges(const app *it, canvas *page) {
    const world *const on = it->world;
    for (int32_t y = 0; y < on->height; y++) {
        const rp_rect run = river_in_row(on, y);
        if (!is_bridged(on, run, 0)) continue;
        const bool rail = !is_bridged(on, run, -1) || !is_bridged(on, run, 1);
        draw_box(page, pixels_of(it, (rp_rect){run.x - 2, y, run.width + 4, 1}),
                 rail ? INK_RAIL : INK_DECK);
    }
}

static void draw_command(const app *it, canvas *page, uint32_t number) {
    const command *const plan = &((const armies *)it->world->state)->commands[number];
    if (plan->soldiers == 0) return;
    const box area = pixels_of(it, plan->goal.area);
    const point centre = {area.x + area.width / 2, area.y + area.height / 2};
    const double u = it->unit;
    if (number >= SQUADS) {
        draw_ring(page, centre, (plan->goal.range + 1) * it->view.scale, u, faded(INK_GOAL, 0.6));
        draw_goal(page, centre, 7 * u);
    } else {
        draw_ring(page, centre, 5 * u, 1.5 * u, faded(side_inks[side_of(number)], 0.9));
    }
}

static void draw_soldier(const app *it, canvas *page, const soldier *which) {
    const point at = to_pixel(it->view, soldier_centre(which));
    const colour ink = which->selected ? INK_PATH : side_inks[side_of(which->squad)];
    const double cell = it->view.scale;
    if (which->arm == INFANTRY) {
        draw_disc(page, at, 0.65 * cell, ink);
        return;
    }
    const double pace = MAX(length(which->velocity.x, which->velocity.y), 1e-9);
    const point ahead = {2 * cell * which->velocity.x / pace, 2 * cell * which->velocity.y / pace};
    const point nose = {at.x + ahead.x, at.y + ahead.y};
    if (which->arm == BOATS) {
        draw_line(page, (point){at.x - ahead.x, at.y - ahead.y}, nose, 2.2 * cell, ink);
        draw_disc(page, at, 0.6 * cell, INK_WATER);
    } else {
        draw_rounded_box(page, box_round(at, 1.5 * cell), 0.6 * cell, mix(ink, INK_GROUND, 70));
        draw_line(page, at, nose, 0.7 * cell, mix(ink, INK_PATH, 170));
    }
}

static void draw_arms(const app *it, canvas *page, bool afloat) {
    const armies *const war = it->world->state;
    for (const soldier *each = war->soldiers; each < war->soldiers + war->soldier_count; each++)
        if ((each->arm == BOATS) == afloat) draw_soldier(it, page, each);
}

static uint32_t count_selected(const armies *war) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < war->soldier_count; i++) count += war->soldiers[i].selected;
    return count;
}

/* From some of the selection to their waypoints. */
static void draw_sight_lines(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    const uint32_t stride = 1 + count_selected(war) / MOST_SIGHT_LINES;
    for (uint32_t i = 0, seen = 0; i < war->soldier_count; i++) {
        const soldier *const which = &war->soldiers[i];
        if (!which->selected || seen++ % stride != 0) continue;
        draw_line(page, to_pixel(it->view, which->at), to_pixel(it->view, which->aim), it->unit,
                  faded(INK_REPAIR, 0.35));
    }
}

static void draw_sparks(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    for (const spark *each = war->sparks; each < war->sparks + SPARKS; each++) {
        if (each->expires <= it->world->tick) continue;
        const double life = (double)(each->expires - it->world->tick) / SPARK_TICKS;
        draw_disc(page, to_pixel(it->view, each->at), (1.7 - 1.2 * life) * it->view.scale,
                  faded(0xffe9a8, 0.8 * life));
    }
}

static void draw_tool(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    const point at = to_map(it->view, it->pointer);
    if (it->tool == SELECT_TOOL && it->mouse == USING_PRIMARY) {
        const box area = to_pixel_box(it->view, box_between(war->field.anchor, at));
        draw_box(page, area, faded(INK_REPAIR, 0.1));
        draw_frame(page, area, MAX(round(it->unit), 1), INK_REPAIR);
    }
    draw_building_site(it, page);
}

void draw_armies(app *it, painter *brush) {
    canvas *const page = &brush->page;
    draw_river(it, page);
    draw_arms(it, page, true);
    draw_bridges(it, page);
    draw_buildings(it, page);
    draw_sight_lines(it, page);
    draw_arms(it, page, false);
    for (uint32_t number = 0; number < MOST_COMMANDS; number++) draw_command(it, page, number);
    draw_sparks(it, page);
    draw_tool(it, page);
}

/* The panel */

void draw_army_figures(app *it, painter *brush, box *room) {
    const armies *const war = it->world->state;
    draw_tick_times(it, brush, room);

    draw_count(brush, room, "Units", war->soldier_count);
    draw_count(brush, room, "Selected", count_selected(war));
    draw_count(brush, room, "Buildings", war->field.building_count);
    draw_game_figures(it, brush, room);
    label hash;
    (void)snprintf(hash.text, sizeof hash.text, "%08" PRIx64, rp_game_hash(war->field.game) >> 32);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "State hash", INK_TEXT, hash.text);
    draw_rule(brush, room);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Infantry", INK_QUIET, "1×1, slow in woods");
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Tanks", INK_QUIET, "3×3, shun woods");
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Boats", INK_QUIET, "4×4, water only");
}
