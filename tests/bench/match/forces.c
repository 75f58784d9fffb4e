/* Who takes part in a match, and what they are told to do. */
#include "match.h"

#include "support/random.h"
#include "support/testing.h"

constexpr int32_t WORKING_REACH = 60; /* from a base, for mines and trees */
constexpr uint32_t MINES_A_PLAYER = 5;
constexpr int32_t HUNTING_REACH = 35;
constexpr int32_t SKIRMISH_REACH = 80;
constexpr int32_t CAMP_REACH = 14;
constexpr int32_t SQUAD_RANGE = 6;
constexpr uint32_t TICKS_BETWEEN_CLICKS = 10;
constexpr int MOST_TRIES = 200;

static bool can_stand(const match *it, const unit *who, rp_cell cell) {
    return rp_grid_weight(rp_game_grid(it->game, who->unit_class), cell) != RP_BLOCKED;
}

rp_cell spot_for(const match *it, unit *who, rp_cell centre, int32_t reach) {
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const rp_cell cell = random_cell(it->land, centre, reach, &who->seed);
        if (can_stand(it, who, cell) &&
            rp_game_check_reach(it->game, who->unit_class, who->cell, goal_at(cell, 0)) == RP_OK)
            return cell;
    }
    return who->cell;
}

/* A quarter of the map away, if there is such a spot. */
static rp_cell far_spot_for(const match *it, unit *who) {
    rp_cell cell;
    int tries = 0;
    do cell = spot_for(it, who, who->cell, ANYWHERE);
    while (4 * cells_between(cell, who->cell) < it->land->bounds.width && ++tries < MOST_TRIES);
    return cell;
}

static void send(match *it, unit *who, rp_goal goal) {
    who->done = false;
    const rp_status status = rp_game_set_order(it->game, who->order, who->unit_class, &goal, 1);
    if (status != RP_OK) assert_ok(status);
}

static void send_worker(match *it, unit *who) {
    who->laden = !who->laden;
    send(it, who, who->laden ? (rp_goal){depot_of(it->land, who->player), 1} : who->job);
}

/* The quarry rests in every third tick, so that it is caught in the end. Then there is another. */
static void send_fighter(match *it, unit *who) {
    if (who->done) {
        who->quarry = spot_for(it, who, who->cell, HUNTING_REACH);
    } else {
        if ((it->tick + who->order) % 3 == 0) return;
        const rp_cell next = {who->quarry.x + who->heading.x, who->quarry.y + who->heading.y};
        const bool open = can_stand(it, who, next);
        if (open) who->quarry = next;
        if (!open || one_in(&who->seed, 15)) who->heading = (rp_cell){};
    }
    while (who->heading.x == 0 && who->heading.y == 0) {
        who->heading.x = random_between(&who->seed, -1, 1);
        who->heading.y = random_between(&who->seed, -1, 1);
    }
    send(it, who, goal_at(who->quarry, 1));
}

/* Half of the clicks are near enough for a squad to arrive before its next. */
static void send_squad(match *it, unit *leader) {
    const int32_t reach = one_in(&leader->seed, 2) ? SKIRMISH_REACH : ANYWHERE;
    send(it, leader, goal_at(spot_for(it, leader, leader->cell, reach), SQUAD_RANGE));
    for (uint32_t i = 0; i < SQUAD_SIZE; i++) leader[i].done = false;
}

static void direct(match *it, unit *who) {
    if (who->role == FIGHTER) send_fighter(it, who);
    if (who->role == WORKER && who->done) send_worker(it, who);
    if (who->role == SCOUT && who->done) send(it, who, goal_at(far_spot_for(it, who), 0));
}

void give_orders(match *it) {
    for (uint32_t number = 0; number < it->first_soldier; number++) direct(it, &it->units[number]);
    if (it->first_soldier == it->unit_count || it->tick % TICKS_BETWEEN_CLICKS != 0) return;
    const uint32_t squad = it->tick / TICKS_BETWEEN_CLICKS % SQUADS;
    send_squad(it, &it->units[it->first_soldier + squad * SQUAD_SIZE]);
}

/* A unit in its player's base. `rank` is its place among those of its role. */
static unit recruit(const match *it, role as, uint32_t rank, uint32_t size) {
    const uint32_t player = rank % PLAYERS;
    return (unit){.role = as,
                  .player = player,
                  .unit_class = RP_PLAYER_CLASS(size, player),
                  .order = it->unit_count,
                  .cell = yard_of(it->land, player),
                  .seed = (uint64_t)as << 32 | rank,
                  .done = true};
}

static void enlist(match *it, unit who, rp_cell centre, int32_t reach) {
    who.cell = spot_for(it, &who, centre, reach);
    direct(it, &who);
    assert_ok(rp_game_set_unit(it->game, it->unit_count, who.order, who.cell));
    it->units[it->unit_count++] = who;
}

/* Near a worker's base, but outside it. The same seed finds the same spot. */
static rp_cell find_job(const match *it, unit who, uint64_t seed) {
    who.seed = seed;
    rp_cell cell;
    int tries = 0;
    do cell = spot_for(it, &who, it->land->bases[who.player], WORKING_REACH);
    while (is_in_a_base(it->land, square_round(cell, 0)) && ++tries < MOST_TRIES);
    return cell;
}

/* Half share a few mines, and each of the rest has a tree to itself. */
static void enlist_worker(match *it, uint32_t rank) {
    unit who = recruit(it, WORKER, rank, FOOT);
    who.job = rank < WORKERS / 2 ? goal_at(find_job(it, who, rank % (PLAYERS * MINES_A_PLAYER)), 2)
                                 : goal_at(find_job(it, who, rank), 1);
    who.laden = one_in(&who.seed, 2);
    enlist(it, who, it->land->bases[who.player], WORKING_REACH);
}

static void enlist_squad(match *it, uint32_t squad) {
    unit who = recruit(it, SOLDIER, squad, squad % CLASSES);
    const rp_cell camp = who.cell = spot_for(it, &who, who.cell, ANYWHERE);
    send(it, &who, goal_at(far_spot_for(it, &who), SQUAD_RANGE));
    /* A player is waiting to see these move. */
    assert_ok(rp_game_set_options(it->game, who.order, &(rp_order_options){.priority = 1}));
    for (uint32_t i = 0; i < SQUAD_SIZE; i++) {
        who.seed = random_bits(&who.seed);
        enlist(it, who, camp, CAMP_REACH);
    }
}

void muster(match *it, role roles) {
    const rp_cell corner = {};
    for (uint32_t i = 0; roles & WORKER && i < WORKERS; i++) enlist_worker(it, i);
    for (uint32_t i = 0; roles & FIGHTER && i < FIGHTERS; i++)
        enlist(it, recruit(it, FIGHTER, i, i % 3 ? FOOT : HORSE), corner, ANYWHERE);
    for (uint32_t i = 0; roles & SCOUT && i < SCOUTS; i++)
        enlist(it, recruit(it, SCOUT, i, HORSE), corner, ANYWHERE);
    it->first_soldier = it->unit_count;
    for (uint32_t i = 0; roles & SOLDIER && i < SQUADS; i++) enlist_squad(it, i);
}
