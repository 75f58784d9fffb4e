#include "support/games.h"

#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

rp_game_def game_def(int32_t width, int32_t height) {
    static const rp_unit_class classes[GAME_CLASSES] = {[SMALL] = {1, {[LAND] = 1, [BOG] = 255}},
                                                        [MEDIUM] = {2, {[LAND] = 1, [BOG] = 4}},
                                                        [LARGE] = {3, {[LAND] = 1}},
                                                        [GIANT] = {8, {[LAND] = 1, [BOG] = 1}},
                                                        [BOAT] = {1, {[LAKE] = 1}}};
    rp_game_def def = rp_game_defaults();
    def.width = width;
    def.height = height;
    def.classes = classes;
    def.class_count = GAME_CLASSES;
    return def;
}

rp_game *game_from(rp_game_def def) {
    rp_game *game;
    assert_ok(rp_game_create(&def, &game));
    return game;
}

rp_game *new_game(int32_t width, int32_t height) { return game_from(game_def(width, height)); }

void paint(rp_game *game, rp_rect rect, uint8_t kind) {
    const size_t count = (size_t)rect.width * (size_t)rect.height;
    uint8_t *const kinds = malloc(count);
    if (!kinds) abort();
    assert_ok(rp_game_write_terrain(game, rect, memset(kinds, kind, count), (size_t)rect.width));
    free(kinds);
}

rp_goal cell_goal(int32_t x, int32_t y) { return (rp_goal){{x, y, 1, 1}, 0}; }

void send_unit(rp_game *game, uint32_t unit, uint32_t unit_class, rp_cell from, rp_goal goal) {
    assert_ok(rp_game_set_order(game, unit, unit_class, &goal, 1));
    assert_ok(rp_game_set_unit(game, unit, unit, from));
}

void send_units(rp_game *game, uint32_t order, uint32_t first, uint32_t count, rp_cell from,
                rp_goal goal) {
    assert_ok(rp_game_set_order(game, order, SMALL, &goal, 1));
    for (uint32_t i = 0; i < count; i++)
        assert_ok(rp_game_set_unit(game, first + i, order, (rp_cell){from.x + (int32_t)i, from.y}));
}

void set_options(rp_game *game, uint32_t order, rp_order_options options) {
    assert_ok(rp_game_set_options(game, order, &options));
}

rp_order_info order_info(const rp_game *game, uint32_t order) {
    rp_order_info info;
    assert_ok(rp_game_read_order(game, order, &info));
    return info;
}

uint64_t search_memory(const rp_game *game) {
    rp_game_info info;
    assert_ok(rp_game_read(game, &info));
    return info.memory;
}

bool is_same_cell(rp_cell a, rp_cell b) { return a.x == b.x && a.y == b.y; }

uint8_t *save_game(const rp_game *game, size_t *size) {
    assert_status(rp_game_save(game, nullptr, 0, size), RP_TOO_LARGE);
    uint8_t *const bytes = malloc(*size);
    if (!bytes) abort();
    assert_ok(rp_game_save(game, bytes, *size, size));
    return bytes;
}

rp_game *copy_game(const rp_game *game, const rp_game_def *machine) {
    size_t size;
    uint8_t *const bytes = save_game(game, &size);
    rp_game *copy;
    assert_ok(rp_game_load(bytes, size, machine, &copy));
    free(bytes);
    return copy;
}

uint64_t tick_fully(rp_game *game) {
    rp_tick_stats stats;
    assert_ok(rp_game_tick(game, nullptr, &stats));
    return stats.work;
}

rp_step expect_step(const rp_game *game, uint32_t unit, rp_status status) {
    rp_step step;
    assert_status(rp_game_step(game, unit, &step), status);
    return step;
}

rp_cell march_unit(rp_game *game, uint32_t unit, rp_status status) {
    for (int64_t left = INT64_MAX;;) {
        tick_fully(game);
        const rp_step step = expect_step(game, unit, status);
        assert_true(step.exact_cost < left);
        left = step.exact_cost;
        if (left == 0) return step.next;
        assert_ok(rp_game_set_unit(game, unit, unit, step.next));
    }
}

rp_cell take_step(rp_game *game, uint32_t unit) {
    rp_unit_info info;
    assert_ok(rp_game_read_unit(game, unit, &info));
    rp_step step;
    rp_game_step(game, unit, &step);
    assert_ok(rp_game_set_unit(game, unit, info.order, step.next));
    return step.next;
}
