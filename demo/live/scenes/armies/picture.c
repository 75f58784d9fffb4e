#include "live/scenes/armies/picture.h"

constexpr int INK_SHORE = 0x2a6a96;
constexpr int MOST_SIGHT_LINES = 40;

/* The river crosses each row once. */
static rp_rect river_in_row(const world *on, int32_t y) {
    const uint8_t *const row = &on->terrain[cell_index((rp_cell){0, y}, on->width)];
    rp_rect run = {0, y, 0, 1};
    while (run.x < on->width && row[run.x] < WATER) run.x++;
    while (run.x + run.width < on->width && row[run.x + run.width] >= WATER) run.width++;
    return run;
}

static void draw_river(const app *it, canvas *page) {
    const world *const on = it->world;
    for (int32_t y = 0; y < on->height; y++) {
        const rp_rect run = river_in_row(on, y);
        const bool forded = on->terrain[cell_index((rp_cell){run.x, y}, on->width)] == FORD;
        draw_box(page, pixels_of(it, run), forded ? ford_ink() : water_ink());
        if (forded) continue;
        draw_box(page, pixels_of(it, (rp_rect){run.x, y, 1, 1}), INK_SHORE);
        draw_box(page, pixels_of(it, (rp_rect){run.x + run.width - 1, y, 1, 1}), INK_SHORE);
    }
}

/* That of the first soldier who is on the way, and who is selected if any such is. */
static void draw_shown_path(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    uint32_t guide = MOST_SOLDIERS;
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        const soldier *const which = &war->soldiers[i];
        if (which->command != war->shown || rp_crowd_state(war->field.crowd, i) != RP_UNIT_MOVING)
            continue;
        if (guide == MOST_SOLDIERS || which->selected > war->soldiers[guide].selected) guide = i;
    }
    if (guide < MOST_SOLDIERS) draw_unit_path(it, page, guide, arms[war->soldiers[guide].arm].size);
}

static void draw_command(const app *it, canvas *page, uint32_t number) {
    const armies *const war = it->world->state;
    const command *const plan = &war->commands[number];
    if (plan->soldiers == 0) return;
    const point centre = box_centre(pixels_of(it, plan->goal.area));
    if (number >= SQUADS || number == war->shown)
        draw_goal(page, centre, (number == war->shown ? 6 : 4) * it->unit);
    else
        ring_symbol(page, box_round(centre, 6 * it->unit), SIDE_INKS[side_of(number)]);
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
                            .ink = which->selected ? INK_PATH : SIDE_INKS[side_of(which->squad)]});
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
                  faded(INK_SPARK, 0.8 * life));
    }
}

static void draw_tool(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    const point at = to_map(it->view, it->pointer);
    if (it->tool == SELECT_TOOL && it->mouse == USING_PRIMARY) {
        const box area = to_pixel_box(it->view, box_between(war->field.anchor, at));
        draw_box(page, area, faded(INK_PATH, 0.1));
        draw_frame(page, area, hairline(it), INK_PATH);
    }
    draw_building_site(it, page);
}

void draw_armies(const app *it, canvas *page) {
    const armies *const war = it->world->state;
    draw_river(it, page);
    draw_buildings(it, page);
    draw_sight_lines(it, page);
    for (uint32_t i = 0; i < war->soldier_count; i++) draw_soldier(it, page, i);
    draw_shown_path(it, page);
    for (uint32_t number = 0; number < MOST_COMMANDS; number++) draw_command(it, page, number);
    draw_sparks(it, page);
    draw_tool(it, page);
}
