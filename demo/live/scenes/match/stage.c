/* How the match is shown and handled. */
#include "live/scenes/battlefield/stage.h"
#include "live/scenes/match/match.h"
#include "live/scenes/stages.h"

#include <inttypes.h>

/* Input */

static void press(app *it, char key) {
    if (key == 'B') next_budget(it->world);
}

static void command_match(app *it, gesture made) {
    match *const game = it->world->state;
    if (made.secondary) {
        if (made.phase != PRESS) return;
        send_squad(it->world, made.to);
        game->selected = SQUAD;
    } else if (it->tool != SELECT_TOOL) {
        build_or_raze(it, made);
    } else if (made.phase == PRESS) {
        select_pawn_near(game, made.to);
    }
}

/* The map */

static point pixel_of(const app *it, const pawn *which) {
    return to_pixel(it->view,
                    (point){which->at.x + which->stance.x, which->at.y + which->stance.y});
}

/* `cell` is in pixels. */
static void draw_token(canvas *page, point at, double cell, trade kind, colour ink) {
    const colour bright = mix(ink, INK_PATH, 90);
    switch (kind) {
    case WORKER: draw_disc(page, at, 0.48 * cell, ink); break;
    case FIGHTER: draw_rounded_box(page, box_round(at, 0.85 * cell), 0.2 * cell, bright); break;
    case ARCHER: draw_ring(page, at, 0.9 * cell, 0.42 * cell, bright); break;
    case GUARD:
        draw_disc(page, at, 0.95 * cell, INK_PATH);
        draw_disc(page, at, 0.62 * cell, ink);
        break;
    }
}

static void draw_pending_frame(canvas *page, point at, double cell) {
    draw_frame(page, box_round(at, 1.3 * cell), MAX(round(0.2 * cell), 1), INK_STANDING_BY);
}

static void draw_pawn(const app *it, canvas *page, uint32_t number) {
    const match *const game = it->world->state;
    const pawn *const which = &game->pawns[number];
    const point at = pixel_of(it, which);
    const colour ink = SIDE_INKS[which->player];
    if (it->world->tick < which->rests_until) {
        const double life = (double)(which->rests_until - it->world->tick) / STRIKE_TICKS;
        const point hit = to_pixel(it->view, centre_of(which->sighting));
        draw_line(page, at, hit, 1.5 * it->unit, faded(INK_SPARK, life));
        draw_disc(page, hit, (1.6 - life) * it->view.scale, faded(INK_SPARK, life));
    }
    draw_token(page, at, it->view.scale, which->trade, ink);
    if (rp_game_step(game->field.game, number, &(rp_step){}) == RP_PENDING)
        draw_pending_frame(page, at, it->view.scale);
}

static void draw_selection(const app *it, canvas *page) {
    const match *const game = it->world->state;
    draw_ring(page, pixel_of(it, &game->pawns[game->selected]), it->view.scale + 5 * it->unit,
              1.5 * it->unit, INK_PATH);
    rp_order_info given;
    if (rp_game_read_order(game->field.game, order_of(game->selected), &given) != RP_OK) return;
    const point goal = to_pixel(it->view, centre_of(middle_of(given.goals->area)));
    if (given.goals->range > 1)
        draw_ring(page, goal, given.goals->range * it->view.scale, it->unit, faded(INK_GOAL, 0.6));
    draw_goal(page, goal, 5 * it->unit);
}

static void draw_match(const app *it, canvas *page) {
    draw_buildings(it, page);
    draw_unit_path(it, page, ((const match *)it->world->state)->selected, 1);
    for (uint32_t number = 0; number < PAWNS; number++) draw_pawn(it, page, number);
    draw_selection(it, page);
    draw_building_site(it, page);
}

/* The panel */

static void fighter_symbol(canvas *page, box square, colour ink) {
    draw_token(page, box_centre(square), square.width / 2.2, FIGHTER, ink);
}

static void archer_symbol(canvas *page, box square, colour ink) {
    draw_token(page, box_centre(square), square.width / 2.2, ARCHER, ink);
}

static void guard_symbol(canvas *page, box square, colour ink) {
    draw_token(page, box_centre(square), square.width / 2.2, GUARD, ink);
}

static void worker_symbol(canvas *page, box square, colour ink) {
    draw_token(page, box_centre(square), square.width / 2.2, WORKER, ink);
}

static void pending_symbol(canvas *page, box square, colour ink) {
    worker_symbol(page, square, ink);
    draw_pending_frame(page, box_centre(square), square.width / 2.6);
}

static void describe_match(const app *it, report *out) {
    const match *const game = it->world->state;
    const label budget = labelled("Budget: %" PRIu64 " a tick", game->field.budget);
    add_button(out, 'B', game->field.budget ? budget.text : "No budget", true);
    add_figure(out, "Units", count_label(PAWNS));
    add_game_figures(it, out);
    add_figure(out, "Deliveries", count_label(game->loads));

    add_symbol(out, "worker", worker_symbol, SIDE_INKS[0]);
    add_symbol(out, "your squad", guard_symbol, SIDE_INKS[0]);
    add_symbol(out, "fighter", fighter_symbol, SIDE_INKS[0]);
    add_symbol(out, "archer", archer_symbol, SIDE_INKS[0]);
    add_symbol(out, "selected", ring_symbol, INK_PATH);
    add_symbol(out, "order pending", pending_symbol, SIDE_INKS[0]);
    add_battlefield_symbols(out);
    add_symbol(out, "gate", frame_symbol, mix(SIDE_INKS[0], INK_PATH, 130));
    add_symbol(out, "a hit", dot_symbol, INK_SPARK);
}

static const mouse_use mouse = {command_match,
                                SELECT_TOOL,
                                {[SELECT_TOOL] = "show a unit's path", BUILDING_TOOLS},
                                "send your squad there"};

const stage match_stage = {
    .scene = &match_scene,
    .shows = "Nearly every unit has its own order, and a gate lets only its owner through.",
    .to_try = "erase the wall that stops your squad.",
    .mouse = &mouse,
    .draw = draw_match,
    .describe = describe_match,
    .press = press,
};
