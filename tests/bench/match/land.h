/* The ground that a match is played on: weighted terrain, and a walled base for each player. */
#ifndef TESTS_BENCH_MATCH_LAND_H
#define TESTS_BENCH_MATCH_LAND_H

#include <replan/replan.h>

constexpr uint32_t PLAYERS = 8;
constexpr int32_t ANYWHERE = RP_GRID_MAX_SIDE;

enum { FOOT, HORSE, SIEGE, CLASSES }; /* with sides of 1, 2 and 3 cells */

typedef struct land {
    rp_rect bounds;
    uint8_t *terrain;
    rp_cell bases[PLAYERS]; /* their centres */
} land;

/* Paints terrain over a map's open cells, or makes up a map if that is null. False if there is no
 * room for the bases. Free `terrain` either way. */
bool survey_land(land *it, const rp_grid *map);

rp_game_def land_def(const land *it);

/* Puts up each player's wall, gates and depot. */
void build_bases(const land *it, rp_game *game);

rp_rect depot_of(const land *it, uint32_t player);
/* An open cell within the wall. */
rp_cell yard_of(const land *it, uint32_t player);
bool is_in_a_base(const land *it, rp_rect area);

rp_rect square_round(rp_cell centre, int32_t reach);
rp_goal goal_at(rp_cell cell, int32_t range);
/* On the map, as `centre` must be, and within `reach` of that along each axis. */
rp_cell random_cell(const land *it, rp_cell centre, int32_t reach, uint64_t *seed);
/* Along the axis on which they are further apart. */
int32_t cells_between(rp_cell a, rp_cell b);

#endif
