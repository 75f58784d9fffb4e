/* The armies' part of the panel: figures, buttons and a legend. */
#include "live/scenes/armies/stage.h"
#include "live/scenes/armies/picture.h"

#include <inttypes.h>

constexpr size_t COLUMNS = 3;

const control armies_help[] = {{"Select (W)", "drag round some units"},
                               {"Right click", "send them there"},
                               {"Build (H)", "drag to lay a wall"},
                               {"Raze (E)", "drag over buildings"},
                               {nullptr, nullptr}};

static void draw_buttons(app *it, painter *brush, box *room) {
    const bool in_formation = ((const armies *)it->world->state)->in_formation;
    const box line = take(brush, room, 31);
    box button = {line.x, line.y, round(line.width / 2 - 2 * it->unit), round(26 * it->unit)};
    draw_button(it, brush, button, "Hold ground (G)", false, (order){HOLD_GROUND, 0});
    button.x += line.width - button.width;
    draw_button(it, brush, button, in_formation ? "Formation on (M)" : "Formation off (M)",
                in_formation, (order){TOGGLE_FORMATION, 0});
}

/* Writes the name in one column of a line, and returns where its symbol goes. */
static point draw_caption(painter *brush, box line, size_t column, const char *name) {
    const point at = {line.x + 6 * brush->unit + (double)column * line.width / COLUMNS,
                      line.y + line.height / 2};
    draw_text(brush, BODY, (point){at.x + 13 * brush->unit, at.y}, LEFT, INK_QUIET, name);
    return at;
}

static void draw_token_key(painter *brush, box *room) {
    static const struct {
        const char *name;
        arm arm;
        rp_unit_state state;
        double radius;
    } entries[] = {
        {"infantry", INFANTRY, RP_UNIT_MOVING, 4}, {"tank", TANKS, RP_UNIT_MOVING, 6},
        {"boat", BOATS, RP_UNIT_MOVING, 7},        {"arrived", INFANTRY, RP_UNIT_ARRIVED, 6},
        {"stuck", INFANTRY, RP_UNIT_STUCK, 5},     {"holding", INFANTRY, RP_UNIT_HOLDING, 5}};
    box line = {};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (i % COLUMNS == 0) line = take(brush, room, FIGURE_LINE);
        const point at = draw_caption(brush, line, i % COLUMNS, entries[i].name);
        draw_army_token(&brush->page, (token){entries[i].arm,
                                              entries[i].state,
                                              at,
                                              {1, 0},
                                              entries[i].radius * brush->unit,
                                              side_inks[0]});
    }
}

static void draw_order_key(painter *brush, box *room) {
    canvas *const page = &brush->page;
    const double u = brush->unit;
    box line = take(brush, room, FIGURE_LINE);
    draw_disc(page, draw_caption(brush, line, 0, "selected"), 4 * u, INK_PATH);
    draw_goal(page, draw_caption(brush, line, 1, "goal"), 5 * u);
    const point route = draw_caption(brush, line, 2, "route");
    draw_line(page, (point){route.x - 6 * u, route.y}, (point){route.x + 6 * u, route.y}, 1.5 * u,
              INK_GOAL);

    line = take(brush, room, FIGURE_LINE);
    draw_frame(page, box_round(draw_caption(brush, line, 0, "tile just redone"), 6 * u), 1,
               INK_REPAIR);
    line.x += line.width / 2;
    draw_target(page, draw_caption(brush, line, 0, "a squad's target"), u, 1);
}

void draw_army_figures(app *it, painter *brush, box *room) {
    const armies *const war = it->world->state;
    draw_tick_times(it, brush, room, 78);
    draw_buttons(it, brush, room);

    label text;
    (void)snprintf(text.text, sizeof text.text, "%" PRIu32 " of %" PRIu32, count_selected(war),
                   war->soldier_count);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "Units selected", INK_TEXT, text.text);
    draw_count(brush, room, "Buildings", war->field.building_count);
    draw_game_figures(it, brush, room);
    (void)snprintf(text.text, sizeof text.text, "%08" PRIx64, rp_game_hash(war->field.game) >> 32);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "State hash", INK_TEXT, text.text);

    take(brush, room, 8);
    draw_ramp(brush, room, "The order's cost to go");
    draw_token_key(brush, room);
    draw_order_key(brush, room);
}
