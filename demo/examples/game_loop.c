/* A squad marches on a depot while a wall goes up across its way. */
#include <replan/replan.h>
#include <stdio.h>

enum { GRASS, WATER };
enum { INFANTRY, TANKS };
enum { SQUAD = 20, ATTACK = 0 };

static rp_game *make_game() {
    static const rp_unit_class classes[] = {[INFANTRY] = {1, {[GRASS] = 1, [WATER] = 5}},
                                            [TANKS] = {3, {[GRASS] = 1, [WATER] = RP_BLOCKED}}};
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 256;
    def.classes = classes;
    def.class_count = 2;
    rp_game *game;
    return rp_game_create(&def, &game) == RP_OK ? game : nullptr;
}

/* Returns how many units have arrived. */
static int play_tick(rp_game *game) {
    rp_game_tick(game, &(rp_tick_def){.work = 1000}, nullptr);
    int arrived = 0;
    for (uint32_t unit = 0; unit < SQUAD; unit++) {
        rp_step step;
        arrived += rp_game_step(game, unit, &step) == RP_OK && step.exact_cost == 0;
        rp_game_set_unit(game, unit, ATTACK, step.next);
    }
    return arrived;
}

int main() {
    rp_game *game = make_game();
    if (!game) return 1;

    const rp_rect depot = {220, 120, 8, 8};
    rp_game_place_building(game, depot);
    rp_game_set_order(game, ATTACK, TANKS, &(rp_goal){.area = depot, .range = 5}, 1);
    for (uint32_t unit = 0; unit < SQUAD; unit++)
        rp_game_set_unit(game, unit, ATTACK, (rp_cell){10, 90 + 4 * (int32_t)unit});

    int tick = 0;
    for (; tick < 1000 && play_tick(game) < SQUAD; tick++)
        if (tick == 50) rp_game_place_building(game, (rp_rect){128, 40, 2, 180});
    printf("in range after %d ticks; hash %016llx\n", tick, (unsigned long long)rp_game_hash(game));
    rp_game_destroy(game);
    return tick == 1000;
}
