/* Workers fetch wood, fighters and archers hunt the others' workers, and guards obey the user. */
#include "live/scenes/match/match.h"

constexpr int32_t WORKING_REACH = 62; /* from the middle of a base */
constexpr int32_t YARD_REACH = 12;
constexpr int32_t SQUAD_RANGE = 3;
constexpr int PATIENCE = 700; /* ticks, for one quarry */
constexpr int MOST_TRIES = 100;

static const double paces[] = {[WORKER] = 0.17, [FIGHTER] = 0.3, [ARCHER] = 0.24, [GUARD] = 0.32};

/* A click is answered first, and workers last. */
static const rp_order_options options[] = {
    [FIGHTER] = {.priority = 1},
    [ARCHER] = {.priority = 1, .needs_sight = true, .least_range = LEAST_BOW_RANGE},
    [GUARD] = {.priority = 2}};

static uint32_t class_of(const pawn *which) { return RP_PLAYER_CLASS(0, (uint32_t)which->player); }

static void give_order(match *game, uint32_t number, rp_goal goal) {
    rp_game_set_order(game->field.game, order_of(number), class_of(&game->pawns[number]), &goal, 1);
}

/* Of that terrain and with a way to the depot, if such a cell turns up; else beside the depot. */
static rp_cell spot_near_home(world *it, const pawn *which, int32_t reach, terrain_kind kind) {
    const match *const game = it->state;
    const rp_goal depot = {depot_of(game, which->player), 1};
    const rp_grid *const ground = rp_game_grid(game->field.game, class_of(which));
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        rp_cell cell = middle_of(depot.area);
        cell.x += round_down(world_random(it, -reach, reach));
        cell.y += round_down(world_random(it, -reach, reach));
        if (rp_grid_weight(ground, cell) != RP_BLOCKED &&
            it->terrain[cell_index(cell, it->width)] == kind &&
            rp_game_check_reach(game->field.game, class_of(which), cell, depot) == RP_OK)
            return cell;
    }
    return (rp_cell){depot.area.x - 1, depot.area.y};
}

static void put_pawn(match *game, uint32_t number, rp_cell cell) {
    game->pawns[number].cell = cell;
    rp_game_set_unit(game->field.game, number, order_of(number), cell);
}

static void set_down(world *it, uint32_t number, int32_t reach) {
    match *const game = it->state;
    pawn *const which = &game->pawns[number];
    put_pawn(game, number, spot_near_home(it, which, reach, FIELD));
    which->at = centre_of(which->cell);
}

static void send_worker(world *it, uint32_t number, bool laden) {
    match *const game = it->state;
    pawn *const which = &game->pawns[number];
    which->laden = laden;
    give_order(game, number,
               laden ? (rp_goal){depot_of(game, which->player), 1}
                     : goal_round(centre_of(spot_near_home(it, which, WORKING_REACH, FOREST)), 0));
}

static void track_quarry(match *game, uint32_t number) {
    pawn *const which = &game->pawns[number];
    which->sighting = game->pawns[which->quarry].cell;
    give_order(game, number,
               goal_round(centre_of(which->sighting), which->trade == ARCHER ? BOW_RANGE : 1));
}

static void choose_quarry(world *it, uint32_t number) {
    match *const game = it->state;
    pawn *const which = &game->pawns[number];
    do which->quarry = (uint32_t)random_index(it, WORKERS);
    while (game->pawns[which->quarry].player == which->player);
    which->gives_up = it->tick + PATIENCE;
    track_quarry(game, number);
}

/* The worker starts afresh at home, and the hunter rests before it looks for another. */
static void strike(world *it, pawn *hunter) {
    match *const game = it->state;
    if (!same_cell(hunter->sighting, game->pawns[hunter->quarry].cell)) return;
    hunter->gives_up = hunter->rests_until = it->tick + STRIKE_TICKS;
    set_down(it, hunter->quarry, YARD_REACH);
    send_worker(it, hunter->quarry, false);
}

static bool is_hunter(const pawn *which) {
    return which->trade == FIGHTER || which->trade == ARCHER;
}

/* `arrived` is false where it has only come as near to its goal as it can. */
static void finish_trip(world *it, uint32_t number, bool arrived) {
    match *const game = it->state;
    pawn *const which = &game->pawns[number];
    if (is_hunter(which) && arrived) strike(it, which);
    if (which->trade != WORKER || (which->laden && !arrived)) return;
    game->loads += which->laden;
    send_worker(it, number, arrived && !which->laden);
}

/* It asks for a step only as it reaches the middle of its cell. */
static void walk(world *it, uint32_t number) {
    match *const game = it->state;
    pawn *const which = &game->pawns[number];
    const bool in_woods = it->terrain[cell_index(which->cell, it->width)] == FOREST;
    const double stride = which->pace / (1 + in_woods);
    if (distance(which->at, centre_of(which->cell)) <= stride) {
        rp_step step;
        const rp_status status = rp_game_step(game->field.game, number, &step);
        if (step.exact_cost == 0)
            finish_trip(it, number, status == RP_OK);
        else
            put_pawn(game, number, step.next);
    }
    const point to = centre_of(which->cell);
    which->at = between(which->at, to, stride / MAX(distance(which->at, to), stride));
}

void move_pawns(world *it) {
    match *const game = it->state;
    for (uint32_t number = 0; number < PAWNS; number++) {
        const pawn *const which = &game->pawns[number];
        if (it->tick < which->rests_until) continue;
        if (is_hunter(which) && it->tick >= which->gives_up) choose_quarry(it, number);
        walk(it, number);
        if (is_hunter(which) && it->tick >= which->rests_until &&
            !same_cell(which->sighting, game->pawns[which->quarry].cell))
            track_quarry(game, number);
    }
}

void send_squad(world *it, point to) {
    give_order(it->state, SQUAD, goal_round(to, SQUAD_RANGE));
    it->stale = true;
}

void select_pawn_near(match *game, point at) {
    for (uint32_t number = 0; number < PAWNS; number++)
        if (distance(game->pawns[number].at, at) < distance(game->pawns[game->selected].at, at))
            game->selected = number;
}

static trade trade_of(uint32_t number) {
    if (number >= SQUAD) return GUARD;
    return number < WORKERS ? WORKER : number < WORKERS + FIGHTERS ? FIGHTER : ARCHER;
}

/* Workers begin all round their bases, as if the match were under way. */
void muster_pawns(world *it) {
    match *const game = it->state;
    for (uint32_t number = 0; number < PAWNS; number++) {
        pawn *const which = &game->pawns[number];
        which->trade = trade_of(number);
        which->player = which->trade == GUARD ? 0 : (int)(number % PLAYERS);
        which->pace = paces[which->trade] * world_random(it, 0.85, 1.15);
        which->stance.x = world_random(it, -0.45, 0.45);
        which->stance.y = world_random(it, -0.45, 0.45);
        if (which->trade == WORKER) send_worker(it, number, random_index(it, 2));
        if (is_hunter(which)) choose_quarry(it, number);
        if (number == SQUAD) send_squad(it, centre_of(middle_of(game->bases[PLAYERS - 1])));
        rp_game_set_options(game->field.game, order_of(number), &options[which->trade]);
        set_down(it, number, which->trade == WORKER ? WORKING_REACH : YARD_REACH);
    }
    game->selected = SQUAD;
}
