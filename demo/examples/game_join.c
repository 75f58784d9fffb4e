/* A player joins a game that is under way, and from then on is in lockstep with its host. */
#include <replan/replan.h>
#include <stdio.h>
#include <stdlib.h>

enum { UNITS = 30, JOINING_TICK = 40, LAST_TICK = 120 };

static rp_game *start_game() {
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 128;
    def.classes = &(rp_unit_class){.size = 1, .weights = {1}};
    def.class_count = 1;
    rp_game *game;
    if (rp_game_create(&def, &game) != RP_OK) return nullptr;
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        const int32_t row = 4 * (int32_t)unit;
        rp_game_set_order(game, unit, 0, &(rp_goal){.area = {125, 120 - row, 1, 1}}, 1);
        rp_game_set_unit(game, unit, unit, (rp_cell){2, row});
    }
    return game;
}

/* What every machine does. The game itself knows which order each unit has. */
static void play_tick(rp_game *game, int32_t tick) {
    if (tick % 10 == 0) rp_game_place_building(game, (rp_rect){tick + 5, tick % 70, 2, 40});
    rp_game_tick(game, &(rp_tick_def){.work = 200}, nullptr);
    for (uint32_t unit = 0; unit < UNITS; unit++) {
        rp_unit_info info;
        rp_step step;
        if (rp_game_read_unit(game, unit, &info) != RP_OK) continue;
        rp_game_step(game, unit, &step);
        rp_game_set_unit(game, unit, info.order, step.next);
    }
}

/* Returns the newcomer's game, or null. */
static rp_game *join(rp_game *host) {
    rp_game_reset(host); /* on every machine that is playing, at the same tick */
    size_t size;
    rp_game_save(host, nullptr, 0, &size);
    void *bytes = malloc(size);
    rp_game *guest = nullptr;
    if (bytes && rp_game_save(host, bytes, size, &size) == RP_OK)
        rp_game_load(bytes, size, nullptr, &guest); /* on the newcomer's machine */
    free(bytes);
    return guest;
}

int main() {
    rp_game *host = start_game();
    if (!host) return 1;
    int32_t tick = 0;
    while (tick < JOINING_TICK) play_tick(host, tick++);

    rp_game *guest = join(host);
    for (; tick < LAST_TICK && rp_game_hash(guest) == rp_game_hash(host); tick++) {
        play_tick(host, tick);
        play_tick(guest, tick);
    }
    const bool in_step = rp_game_hash(guest) == rp_game_hash(host);
    printf("%s at tick %d\n", in_step ? "in step" : "out of step", tick);
    rp_game_destroy(guest);
    rp_game_destroy(host);
    return !in_step;
}
