/* How the armies are handled, and their part of the panel. */
#include "live/scenes/armies/picture.h"
#include "live/scenes/stages.h"

#include <inttypes.h>

constexpr uint8_t FIELD_DIMMING = 110;

static void command_armies(app *it, gesture made) {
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

static void press(app *it, char key) {
    if (key == 'G') hold_selection(it->world);
    if (key == 'M') toggle_formation(it->world);
}

static void show_order(const app *it, map_picture *map) {
    const armies *const war = it->world->state;
    map->game = war->field.game;
    map->order = war->shown;
    if (war->shown != NO_COMMAND) map->shift = (arms[war->commands[war->shown].arm].size - 1) / 2;
    map->dimming = FIELD_DIMMING;
    map->farthest = it->world->width;
}

static void draw_sample(canvas *page, box square, colour ink, arm kind, rp_unit_state state) {
    const double radius = (kind == INFANTRY ? 0.45 : 0.6) * square.width;
    draw_army_token(page, (token){kind, state, box_centre(square), {1, 0}, radius, ink});
}

static void tank_symbol(canvas *page, box square, colour ink) {
    draw_sample(page, square, ink, TANKS, RP_UNIT_MOVING);
}

static void boat_symbol(canvas *page, box square, colour ink) {
    draw_sample(page, square, ink, BOATS, RP_UNIT_MOVING);
}

static void arrived_symbol(canvas *page, box square, colour ink) {
    draw_sample(page, square, ink, INFANTRY, RP_UNIT_ARRIVED);
}

static void stuck_symbol(canvas *page, box square, colour ink) {
    draw_sample(page, square, ink, INFANTRY, RP_UNIT_STUCK);
}

static void holding_symbol(canvas *page, box square, colour ink) {
    draw_sample(page, square, ink, INFANTRY, RP_UNIT_HOLDING);
}

static void describe_armies(const app *it, report *out) {
    const armies *const war = it->world->state;
    add_button(out, 'G', "Hold ground", false);
    add_button(out, 'M', war->in_formation ? "Formation on" : "Formation off", war->in_formation);
    add_figure(out, "Units selected",
               labelled("%" PRIu32 " of %" PRIu32, count_selected(war), war->soldier_count));
    add_game_figures(it, out);
    add_figure(out, "State hash", labelled("%08" PRIx64, rp_game_hash(war->field.game) >> 32));

    add_search(out, &it->search, true);
    add_symbol(out, "infantry", dot_symbol, SIDE_INKS[0]);
    add_symbol(out, "the other side", dot_symbol, SIDE_INKS[1]);
    add_symbol(out, "tank", tank_symbol, SIDE_INKS[0]);
    add_symbol(out, "boat", boat_symbol, SIDE_INKS[0]);
    add_symbol(out, "selected", dot_symbol, INK_PATH);
    add_symbol(out, "arrived", arrived_symbol, SIDE_INKS[0]);
    add_symbol(out, "stuck", stuck_symbol, SIDE_INKS[0]);
    add_symbol(out, "holding ground", holding_symbol, SIDE_INKS[0]);
    add_battlefield_symbols(out);
    add_symbol(out, "a squad's target", ring_symbol, SIDE_INKS[0]);
    add_symbol(out, "water", patch_symbol, water_ink());
    add_symbol(out, "ford", patch_symbol, ford_ink());
}

static const mouse_use mouse = {command_armies,
                                SELECT_TOOL,
                                {[SELECT_TOOL] = "drag round some units", BUILDING_TOOLS},
                                "send them there"};

const stage armies_stage = {
    .scene = &armies_scene,
    .shows = "Thousands of units, with one search for each order.",
    .to_try = "drag round some units, and right-click to send them.",
    .mouse = &mouse,
    .draw = draw_armies,
    .describe = describe_armies,
    .press = press,
    .show_search = show_order,
};
