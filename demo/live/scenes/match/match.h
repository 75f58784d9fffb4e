/* The match scene: four players in walled bases, and an order for nearly every unit.
 *
 * Units take the library's steps as they come, and pass through each other. */
#ifndef DEMO_LIVE_SCENES_MATCH_MATCH_H
#define DEMO_LIVE_SCENES_MATCH_MATCH_H

#include "live/scenes/battlefield/battlefield.h"

typedef enum trade { WORKER, FIGHTER, ARCHER, GUARD } trade;

constexpr int PLAYERS = MOST_SIDES;
constexpr uint32_t WORKERS = PLAYERS * 150;
constexpr uint32_t FIGHTERS = PLAYERS * 12;
constexpr uint32_t ARCHERS = PLAYERS * 8;
constexpr uint32_t GUARDS = 24; /* the user's squad, of player 0 */
/* Pawns are numbered in the sequence above. The guards share the order of the first one's number,
 * and every other pawn has the order of its own. */
constexpr uint32_t SQUAD = WORKERS + FIGHTERS + ARCHERS;
constexpr uint32_t PAWNS = SQUAD + GUARDS;

constexpr int32_t BOW_RANGE = 14;
constexpr int32_t LEAST_BOW_RANGE = 5;
constexpr int STRIKE_TICKS = 30;

typedef struct pawn {
    trade trade;
    int player;
    rp_cell cell; /* its position to the library */
    point at;     /* on its way to that cell's centre */
    point stance; /* how far from there it is drawn, so that those in one cell can be told apart */
    double pace;
    bool laden;                     /* a worker is on its way to the depot */
    uint32_t quarry;                /* the worker that a fighter or an archer is after */
    rp_cell sighting;               /* where its order has that worker */
    uint64_t gives_up, rests_until; /* ticks */
} pawn;

typedef struct match {
    battlefield field;
    rp_rect bases[PLAYERS]; /* with their walls */
    pawn pawns[PAWNS];
    uint32_t selected;
    uint64_t loads; /* delivered so far */
} match;

extern const scene match_scene;

static inline rp_cell middle_of(rp_rect area) {
    return (rp_cell){area.x + area.width / 2, area.y + area.height / 2};
}

static inline rp_rect depot_of(const match *game, int player) {
    return rect_round(middle_of(game->bases[player]), 3);
}

static inline uint32_t order_of(uint32_t number) { return MIN(number, SQUAD); }

/* In match.c. */

/* Goes round a few budgets, from none to one that is far too small. */
void next_budget(world *it);

/* In pawns.c. */

void muster_pawns(world *it);
void move_pawns(world *it);
void send_squad(world *it, point to);
void select_pawn_near(match *game, point at);

#endif
