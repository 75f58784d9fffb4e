/* 100 units with bodies queue through a gap in a wall, and come to rest around their goal. */
#include <replan/replan.h>
#include <stdio.h>

enum { COMPANY = 100, ABREAST = 10, MARCH = 0, MOST_TICKS = 2000 };

static rp_game *make_game() {
    static const rp_unit_class infantry = {.size = 1, .weights = {1}};
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 64;
    def.classes = &infantry;
    def.class_count = 1;
    rp_game *game;
    return rp_game_create(&def, &game) == RP_OK ? game : nullptr;
}

static int count_units(const rp_crowd *crowd, rp_unit_state state) {
    int count = 0;
    for (uint32_t unit = 0; unit < COMPANY; unit++) count += rp_crowd_state(crowd, unit) == state;
    return count;
}

int main() {
    rp_game *game = make_game();
    const rp_crowd_def def = rp_crowd_defaults();
    rp_crowd *crowd;
    if (rp_crowd_create(game, &def, &crowd) != RP_OK) {
        rp_game_destroy(game);
        return 1;
    }

    rp_game_place_building(game, (rp_rect){31, 0, 2, 30}); /* these leave a gap of 4 cells */
    rp_game_place_building(game, (rp_rect){31, 34, 2, 30});
    rp_game_set_order(game, MARCH, 0, &(rp_goal){.area = {52, 16, 1, 1}}, 1);
    for (uint32_t unit = 0; unit < COMPANY; unit++) {
        const int32_t x = 5 + (int32_t)unit % ABREAST, y = 10 + (int32_t)unit / ABREAST;
        const rp_body body = {.position = {x * RP_CROWD_CELL, y * RP_CROWD_CELL},
                              .radius = RP_CROWD_CELL * 2 / 5,
                              .speed = RP_CROWD_CELL / 5};
        rp_crowd_add(crowd, unit, &body);
        rp_crowd_set_order(crowd, unit, MARCH);
    }

    int tick = 0;
    for (; tick < MOST_TICKS && count_units(crowd, RP_UNIT_MOVING) > 0; tick++)
        rp_crowd_tick(crowd, nullptr);
    const int arrived = count_units(crowd, RP_UNIT_ARRIVED);
    printf("after %d ticks, %d have arrived and %d are stuck\n", tick, arrived,
           count_units(crowd, RP_UNIT_STUCK));
    rp_crowd_destroy(crowd);
    rp_game_destroy(game);
    return arrived != COMPANY;
}
