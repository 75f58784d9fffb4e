/* A match between eight players, which plays out the same way each time. */
#ifndef TESTS_BENCH_MATCH_MATCH_H
#define TESTS_BENCH_MATCH_MATCH_H

#include "land.h"
#include "meter.h"

constexpr uint32_t WORKERS = 2000;
constexpr uint32_t FIGHTERS = 500;
constexpr uint32_t SCOUTS = 100;
constexpr uint32_t SQUADS = 12;
constexpr uint32_t SQUAD_SIZE = 100;
constexpr uint32_t MOST_UNITS = WORKERS + FIGHTERS + SCOUTS + SQUADS * SQUAD_SIZE;
constexpr int PLOTS = 60; /* for the buildings that come and go */

typedef enum role {
    NOBODY = 0,
    WORKER = 1,
    FIGHTER = 2,
    SCOUT = 4,
    SOLDIER = 8,
    EVERYONE = 15
} role;

/* Zero is the library's default. */
typedef struct rules {
    role roles; /* those who take part */
    uint64_t budget, memory_limit;
    rp_algorithm algorithm;
    bool two_threads;
} rules;

/* Soldiers have their squad's order, and every other unit has the order of its own number. */
typedef struct unit {
    role role;
    uint32_t player, unit_class, order;
    rp_cell cell;
    uint64_t seed;   /* its own, so that it makes the same choices whoever else takes part */
    bool done;       /* it is as near to its goal as it can get */
    rp_goal job;     /* a worker's mine or tree */
    bool laden;      /* a worker is on its way to the depot */
    rp_cell quarry;  /* a fighter's */
    rp_cell heading; /* the quarry's */
} unit;

typedef struct tally {
    uint64_t steps, stalls, arrivals, work;
    double planning_us; /* within rp_game_tick() */
} tally;

typedef struct match {
    const land *land;
    rp_game *game;
    meter memory;
    rp_tick_def tick_def;
    uint32_t tick;
    unit units[MOST_UNITS];
    uint32_t unit_count, first_soldier;
    rp_rect plots[PLOTS]; /* empty where nothing stands */
    uint64_t seed;        /* the builders' */
    tally total;
} match;

/* In match.c. */

/* With the bases built, and the units under orders but yet to see a tick. */
match *begin_match(const land *ground, rules with);
void end_match(match *it);
/* An edit, new orders, the library's tick, and a step for every unit. */
void play_tick(match *it);
void build_or_raze(match *it);

/* In forces.c. */

void muster(match *it, role roles);
void give_orders(match *it);
/* A random cell that the unit can walk to, or its own if none turns up. */
rp_cell spot_for(const match *it, unit *who, rp_cell centre, int32_t reach);

#endif
