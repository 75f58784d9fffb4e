/* A squad of tanks drives to within range of a depot while a wall is built across its path.
 *
 * play_tick() is what a real game does in each tick, after it has edited the map and given orders.
 */
#include <replan/replan.h>
#include <stdio.h>

enum { GRASS, WATER };    /* kinds of terrain */
enum { INFANTRY, TANKS }; /* classes of unit */
enum { ATTACK };          /* the game numbers its own orders and units, from 0 */
enum { SQUAD_SIZE = 20, MOST_TICKS = 1000 };

/* Returns null on failure. */
static rp_game *make_game() {
    static const rp_unit_class classes[] = {
        [INFANTRY] = {.size = 1, .weights = {[GRASS] = 1, [WATER] = 5}},
        [TANKS] = {.size = 3, .weights = {[GRASS] = 1, [WATER] = RP_BLOCKED}}};
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 256; /* all GRASS, since def.terrain is not set */
    def.classes = classes;
    def.class_count = 2;
    rp_game *game;
    return rp_game_create(&def, &game) == RP_OK ? game : nullptr;
}

/* Returns how many units have arrived. */
static int play_tick(rp_game *game) {
    rp_game_tick(game, &(rp_tick_def){.work = 1000}, nullptr); /* search, within a budget */
    int arrived = 0;
    for (uint32_t unit = 0; unit < SQUAD_SIZE; unit++) {
        rp_step step;
        const rp_status status = rp_game_step(game, unit, &step);
        if (status == RP_OK && step.exact_cost == 0) arrived++;
        rp_game_set_unit(game, unit, ATTACK, step.next); /* the unit takes its step */
    }
    return arrived;
}

int main() {
    rp_game *game = make_game();
    if (!game) return 1;

    const rp_rect depot = {.x = 220, .y = 120, .width = 8, .height = 8};
    rp_game_place_building(game, depot);
    rp_game_set_order(game, ATTACK, TANKS, &(rp_goal){.area = depot, .range = 5}, 1);
    for (uint32_t unit = 0; unit < SQUAD_SIZE; unit++)
        rp_game_set_unit(game, unit, ATTACK, (rp_cell){10, 90 + 4 * (int32_t)unit});

    const rp_rect wall = {.x = 128, .y = 40, .width = 2, .height = 180};
    int tick = 0, arrived = 0;
    for (; tick < MOST_TICKS && arrived < SQUAD_SIZE; tick++) {
        if (tick == 50) rp_game_place_building(game, wall);
        arrived = play_tick(game);
    }
    printf("%d tanks are in range after %d ticks\n", arrived, tick);
    printf("the hash is %016llx on every machine\n", (unsigned long long)rp_game_hash(game));
    rp_game_destroy(game);
    return arrived != SQUAD_SIZE;
}
