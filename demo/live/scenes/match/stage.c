#include "live/scenes/match/stage.h"

#include <inttypes.h>

constexpr size_t MOST_PATH_CELLS = 1024;

const control match_help[] = {{"Click, drag", "select, build or raze"},
                              {"Right click", "send the squad there"},
                              {"W H E P, B", "tool, budget"},
                              {nullptr, nullptr}};

void command_match(app *it, gesture made) {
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
    draw_frame(page, box_round(at, 1.3 * cell), MAX(round(0.2 * cell), 1), INK_PENDING);
}

static void draw_pawn(const app *it, canvas *page, uint32_t number) {
    const match *const game = it->world->state;
    const pawn *const which = &game->pawns[number];
    const point at = pixel_of(it, which);
    const colour ink = side_inks[which->player];
    if (it->world->tick < which->rests_until) {
        const double life = (double)(which->rests_until - it->world->tick) / STRIKE_TICKS;
        const point hit = to_pixel(it->view, centre_of(which->sighting));
        draw_line(page, at, hit, 1.5 * it->unit, faded(INK_GOAL, life));
        draw_disc(page, hit, (1.6 - life) * it->view.scale, faded(INK_GOAL, life));
    }
    draw_token(page, at, it->view.scale, which->trade, ink);
    if (rp_game_step(game->field.game, number, &(rp_step){}) == RP_PENDING)
        draw_pending_frame(page, at, it->view.scale);
}

static void draw_selected_path(const app *it, canvas *page) {
    const match *const game = it->world->state;
    rp_cell cells[MOST_PATH_CELLS];
    point path[MOST_PATH_CELLS];
    size_t count = 0;
    rp_game_path(game->field.game, game->selected, cells, MOST_PATH_CELLS, &count);
    for (size_t i = 0; i < count; i++) path[i] = centre_of(cells[i]);
    draw_path(page, it->view, path, count, 1.5 * it->unit, INK_PATH);
}

static void draw_selection(const app *it, canvas *page) {
    const match *const game = it->world->state;
    draw_ring(page, pixel_of(it, &game->pawns[game->selected]), it->view.scale + 5 * it->unit,
              1.5 * it->unit, INK_REPAIR);
    rp_order_info given;
    if (rp_game_read_order(game->field.game, order_of(game->selected), &given) != RP_OK) return;
    const point goal = to_pixel(it->view, centre_of(middle_of(given.goals->area)));
    if (given.goals->range > 1)
        draw_ring(page, goal, given.goals->range * it->view.scale, it->unit, faded(INK_GOAL, 0.6));
    draw_goal(page, goal, 5 * it->unit);
}

void draw_match(app *it, painter *brush) {
    canvas *const page = &brush->page;
    draw_buildings(it, page);
    draw_selected_path(it, page);
    for (uint32_t number = 0; number < PAWNS; number++) draw_pawn(it, page, number);
    draw_selection(it, page);
    draw_building_site(it, page);
}

/* The panel */

static void draw_budget(app *it, painter *brush, box *room) {
    const uint64_t budget = battlefield_of(it->world)->budget;
    label text = {"No budget"};
    if (budget > 0)
        (void)snprintf(text.text, sizeof text.text, "Budget: %" PRIu64 " a tick", budget);
    box button = take(brush, room, 31);
    button.height = round(26 * it->unit);
    draw_button(it, brush, button, text.text, true, (order){NEXT_BUDGET, 0});
}

static void draw_key(painter *brush, box *room) {
    static const char *const names[] = {"worker", "fighter", "archer", "squad", "pending"};
    constexpr size_t COLUMNS = 3;
    const double u = brush->unit;
    box line = {};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i % COLUMNS == 0) line = take(brush, room, FIGURE_LINE);
        const point at = {line.x + 6 * u + (double)(i % COLUMNS) * line.width / COLUMNS,
                          line.y + line.height / 2};
        draw_token(&brush->page, at, 5 * u, i > GUARD ? WORKER : (trade)i, side_inks[0]);
        if (i > GUARD) draw_pending_frame(&brush->page, at, 5 * u);
        draw_text(brush, BODY, (point){at.x + 14 * u, at.y}, LEFT, INK_QUIET, names[i]);
    }
}

void draw_match_figures(app *it, painter *brush, box *room) {
    const match *const game = it->world->state;
    draw_tick_times(it, brush, room, 150);
    draw_budget(it, brush, room);
    draw_count(brush, room, "Units", PAWNS);
    draw_game_figures(it, brush, room);
    draw_count(brush, room, "Loads delivered", game->loads);
    draw_rule(brush, room);
    draw_key(brush, room);
}
