#include "live/scenes/armies/stage.h"

#include "live/scenes/armies/picture.h"

constexpr int INK_WATER = 0x143452;
constexpr int INK_SHORE = 0x2a6a96;
constexpr int INK_FORD = 0x3d5a66;
constexpr int MOST_SIGHT_LINES = 40;
constexpr size_t MOST_ROUTE_CELLS = 2048;
constexpr int GLOW_TICKS = 60;
constexpr float BRIGHTEST_GLOW = 1.5F;
constexpr uint8_t FIELD_DIMMING = 110;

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

/* The field shows through it. */
static void draw_river(const app *it, canvas *page) {
    const world *const on = it->world;
    for (int32_t y = 0; y < on->height; y++) {
        const rp_rect run = river_in_row(on, y);
        const bool forded = on->terrain[cell_index((rp_cell){run.x, y}, on->width)] == FORD;
        draw_box(page, pixels_of(it, run), forded ? faded(INK_FORD, 0.5) : faded(INK_WATER, 0.7));
        if (forded) continue;
        draw_box(page, pixels_of(it, (rp_rect){run.x, y, 1, 1}), INK_SHORE);
        draw_box(page, pixels_of(it, (rp_rect){run.x + run.width - 1, y, 1, 1}), INK_SHORE);
    }
}

void show_army_search(app *it, map_picture *map) {
    const armies *const war = it->world->state;
    map->game = war->field.game;
    map->order = war->shown;
    if (war->shown != NO_COMMAND) map->shift = (arms[war->commands[war->shown].arm].size - 1) / 2;
    map->dimming = FIELD_DIMMING;
    map->farthest = it->world->width;
    map->touched = nullptr;
    for (size_t i = 0; i < COUNT_OF(war->worked_in); i++) {
        const uint64_t age = it->world->tick + 1 - war->worked_in[i];
        const bool lit = war->worked_in[i] > 0 && age < GLOW_TICKS;
        it->glow[i] = lit ? BRIGHTEST_GLOW * (1 - (float)age / GLOW_TICKS) : 0;
    }
}

/* That of the first soldier who is on the way, and who is selected if any such is. */
static void draw_route(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    uint32_t guide = MOST_SOLDIERS;
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        const soldier *const which = &war->soldiers[i];
        if (which->command != war->shown || rp_crowd_state(war->field.crowd, i) != RP_UNIT_MOVING)
            continue;
        if (guide == MOST_SOLDIERS || which->selected > war->soldiers[guide].selected) guide = i;
    }
    if (guide == MOST_SOLDIERS) return;

    rp_cell cells[MOST_ROUTE_CELLS];
    point route[MOST_ROUTE_CELLS];
    size_t count = 0;
    rp_game_path(war->field.game, guide, cells, MOST_ROUTE_CELLS, &count);
    const double middle = arms[war->soldiers[guide].arm].size / 2.0;
    for (size_t i = 0; i < count; i++) route[i] = (point){cells[i].x + middle, cells[i].y + middle};
    draw_path(page, it->view, route, count, 1.5 * it->unit, INK_GOAL);
}

static void draw_command(const app *it, canvas *page, uint32_t number) {
    const armies *const war = it->world->state;
    const command *const plan = &war->commands[number];
    if (plan->soldiers == 0) return;
    const box area = pixels_of(it, plan->goal.area);
    const point centre = {area.x + area.width / 2, area.y + area.height / 2};
    if (number >= SQUADS || number == war->shown)
        draw_goal(page, centre, (number == war->shown ? 6 : 4) * it->unit);
    else
        draw_target(page, centre, it->unit, side_of(number));
}

static void draw_soldier(const app *it, canvas *page, uint32_t index) {
    const armies *const war = it->world->state;
    const soldier *const which = &war->soldiers[index];
    rp_body_info info;
    if (rp_crowd_read(war->field.crowd, index, &info) != RP_OK) return;
    draw_army_token(page,
                    (token){.arm = which->arm,
                            .state = rp_crowd_state(war->field.crowd, index),
                            .at = to_pixel(it->view, in_cells(info.body.position)),
                            .facing = in_cells(info.body.facing),
                            .radius = it->view.scale * info.body.radius / PARTS_TO_A_CELL,
                            .ink = which->selected ? INK_PATH : side_inks[side_of(which->squad)]});
}

/* From some of the selection to their waypoints. */
static void draw_sight_lines(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    const uint32_t stride = 1 + count_selected(war) / MOST_SIGHT_LINES;
    for (uint32_t i = 0, seen = 0; i < war->soldier_count; i++) {
        rp_body_info info;
        if (!war->soldiers[i].selected || seen++ % stride != 0 ||
            rp_crowd_read(war->field.crowd, i, &info) != RP_OK ||
            rp_crowd_state(war->field.crowd, i) != RP_UNIT_MOVING)
            continue;
        draw_line(page, to_pixel(it->view, in_cells(info.body.position)),
                  to_pixel(it->view, in_cells(info.waypoint)), it->unit, faded(INK_PATH, 0.18));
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
    const armies *const war = it->world->state;
    canvas *const page = &brush->page;
    draw_river(it, page);
    draw_buildings(it, page);
    draw_sight_lines(it, page);
    for (uint32_t i = 0; i < war->soldier_count; i++) draw_soldier(it, page, i);
    draw_route(it, page);
    for (uint32_t number = 0; number < MOST_COMMANDS; number++) draw_command(it, page, number);
    draw_sparks(it, page);
    draw_tool(it, page);
}
