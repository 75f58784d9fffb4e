/* Small crowds for tests, on the classes of games.h. The marshal checks every tick of these. */
#ifndef TESTS_SUPPORT_CROWDS_H
#define TESTS_SUPPORT_CROWDS_H

#include "support/games.h"
#include "support/marshal.h"

constexpr int32_t CELL = RP_CROWD_CELL;
/* A soldier's. It takes 6.4 ticks to cross a cell. */
constexpr int32_t RADIUS = 400;
constexpr int32_t SPEED = 160;

arena arena_from(rp_game_def game, rp_crowd_def crowd);
arena new_arena(int32_t width, int32_t height);
void end_arena(arena *field);

/* Replaces the game and the crowd by what the save of `source` loads as. `machine` may be null. */
void load_arena(arena *field, const arena *source, const rp_game_def *machine);

rp_point centre_of(int32_t x, int32_t y);
rp_body soldier_at(int32_t x, int32_t y);
rp_body_info body_info(const arena *field, uint32_t unit);

void build(arena *field, rp_rect rect);

/* A wall down the whole of column `x`, but for a door. */
void build_wall(arena *field, int32_t x, int32_t door_y, int32_t door_height);

/* Opens an order for the small class, or gives it a new goal. */
void aim(arena *field, uint32_t order, rp_goal goal);

/* These give each body the next number, and return the first. */
uint32_t add_idle(arena *field, rp_body body);
uint32_t add_holder(arena *field, rp_body body);
uint32_t add_marcher(arena *field, rp_body body, uint32_t order);
uint32_t add_marchers(arena *field, rp_rect cells, uint32_t order, uint8_t team);

/* Opens the order of the unit's own number, for the body's class. */
uint32_t add_loner(arena *field, rp_body body, rp_goal goal);

uint32_t count_in_state(const arena *field, rp_unit_state state);
double cells_from(const arena *field, uint32_t unit, rp_point point);

void run_ticks(arena *field, int ticks);

/* These return the ticks that they took, and fail the test if `limit` is too few. */
int run_until_state(arena *field, uint32_t unit, rp_unit_state state, int limit);
int run_until_all_arrive(arena *field, int limit);
/* Until no unit has moved, turned or claimed to be moving for some time. */
int run_until_at_rest(arena *field, int limit);

/* Each of so many units is within so many cells of a cell's centre. */
void assert_gathered(const arena *field, uint32_t first, uint32_t count, rp_cell cell,
                     double cells);

#define assert_state(field, unit, state)                                                           \
    assert_int_equal(rp_crowd_state((field)->crowd, unit), state)

#define assert_point(point, at_x, at_y)                                                            \
    do {                                                                                           \
        const rp_point got_ = (point);                                                             \
        assert_int_equal(got_.x, at_x);                                                            \
        assert_int_equal(got_.y, at_y);                                                            \
    } while (0)

/* The unit stands exactly at the centre of a cell. */
#define assert_stands_at(field, unit, cell_x, cell_y)                                              \
    assert_point(rp_crowd_position((field)->crowd, unit), centre_of(cell_x, cell_y).x,             \
                 centre_of(cell_x, cell_y).y)

#endif
