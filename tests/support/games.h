/* Small games for tests. These fail the test where the library does. */
#ifndef TESTS_SUPPORT_GAMES_H
#define TESTS_SUPPORT_GAMES_H

#include <replan/replan.h>

enum { LAND, LAKE, BOG };
/* The first three walk, with sides of 1, 2 and 3 cells, and the fourth has a side of 8. */
enum { SMALL, MEDIUM, LARGE, GIANT, BOAT, GAME_CLASSES };

rp_game_def game_def(int32_t width, int32_t height);
rp_game *game_from(rp_game_def def);
rp_game *new_game(int32_t width, int32_t height);
void paint(rp_game *game, rp_rect rect, uint8_t kind);
rp_goal cell_goal(int32_t x, int32_t y);

/* Gives a unit the order of the same number. */
void send_unit(rp_game *game, uint32_t unit, uint32_t unit_class, rp_cell from, rp_goal goal);

/* Opens an order for `count` units, numbered from `first`, that stand in a row from a cell on. */
void send_units(rp_game *game, uint32_t order, uint32_t first, uint32_t count, rp_cell from,
                rp_goal goal);

void set_options(rp_game *game, uint32_t order, rp_order_options options);
rp_order_info order_info(const rp_game *game, uint32_t order);
uint64_t search_memory(const rp_game *game);
bool is_same_cell(rp_cell a, rp_cell b);

/* Free the bytes. */
uint8_t *save_game(const rp_game *game, size_t *size);

/* Saves a game and loads that. `machine` may be null. */
rp_game *copy_game(const rp_game *game, const rp_game_def *machine);

/* Ticks without a budget, and returns the work. */
uint64_t tick_fully(rp_game *game);

rp_step expect_step(const rp_game *game, uint32_t unit, rp_status status);

/* Moves a unit that was sent until it stops, and returns where. Every step must have `status`. */
rp_cell march_unit(rp_game *game, uint32_t unit, rp_status status);

/* Moves a unit by its step, whatever the status, and returns where to. */
rp_cell take_step(rp_game *game, uint32_t unit);

#define assert_cell(cell, at_x, at_y)                                                              \
    do {                                                                                           \
        const rp_cell got_ = (cell);                                                               \
        assert_int_equal(got_.x, at_x);                                                            \
        assert_int_equal(got_.y, at_y);                                                            \
    } while (0)

#define assert_changes_nothing_unless_ok(game, call)                                               \
    do {                                                                                           \
        const uint64_t before_ = rp_game_hash(game);                                               \
        const rp_status first_ = (call);                                                           \
        if (first_ == RP_OK) break;                                                                \
        assert_status(first_, RP_OUT_OF_MEMORY);                                                   \
        assert_int_equal(rp_game_hash(game), before_);                                             \
        assert_ok(call);                                                                           \
    } while (0)

#endif
