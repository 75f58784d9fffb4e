/* An archer besieges a keep. It can neither shoot through the wall nor pass the defender's gate,
 * until that is captured. */
#include <replan/replan.h>
#include <stdio.h>

enum { INFANTRY };
enum { DEFENDER, ATTACKER, PLAYERS };
enum { GUARD, ARCHER }; /* each unit has the order of its own number */

static const rp_rect walls[] = {
    {30, 10, 21, 1}, {30, 30, 21, 1}, {30, 11, 1, 19}, {50, 11, 1, 8}, {50, 22, 1, 8}};
static const rp_rect gate = {50, 19, 1, 3}, keep = {34, 19, 3, 3};

static rp_game *make_castle() {
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 64;
    def.classes = &(rp_unit_class){.size = 1, .weights = {1}};
    def.class_count = 1;
    def.players = PLAYERS;
    rp_game *game;
    if (rp_game_create(&def, &game) != RP_OK) return nullptr;
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++)
        rp_game_place_building(game, walls[i]);
    rp_game_place_building(game, keep);
    return game;
}

/* Moves a unit until it stops, and says whether it has arrived. */
static bool march(rp_game *game, uint32_t unit) {
    rp_step step = {};
    for (int tick = 0; tick < 200; tick++) {
        rp_game_tick(game, &(rp_tick_def){.work = 1000}, nullptr);
        const rp_status status = rp_game_step(game, unit, &step);
        if (step.exact_cost == 0) return status == RP_OK;
        rp_game_set_unit(game, unit, unit, step.next);
    }
    return false;
}

int main() {
    rp_game *game = make_castle();
    if (!game) return 1;

    rp_game_set_gate(game, gate, 1U << DEFENDER);
    rp_game_set_order(game, GUARD, RP_PLAYER_CLASS(INFANTRY, DEFENDER),
                      &(rp_goal){.area = keep, .range = 1}, 1);
    rp_game_set_unit(game, GUARD, GUARD, (rp_cell){5, 5});

    rp_game_set_order(game, ARCHER, RP_PLAYER_CLASS(INFANTRY, ATTACKER),
                      &(rp_goal){.area = keep, .range = 9}, 1);
    rp_game_set_options(game, ARCHER,
                        &(rp_order_options){.priority = 1, .needs_sight = true, .least_range = 4});
    rp_game_set_unit(game, ARCHER, ARCHER, (rp_cell){5, 20});

    const bool guard_got_in = march(game, GUARD), shot_from_outside = march(game, ARCHER);
    rp_game_set_gate(game, gate, 1U << ATTACKER);
    const bool shot_from_inside = march(game, ARCHER);

    rp_unit_info archer = {};
    rp_game_read_unit(game, ARCHER, &archer);
    printf("the archer shoots from %d, %d\n", archer.cell.x, archer.cell.y);
    rp_game_destroy(game);
    const int32_t gap = archer.cell.x - (keep.x + keep.width - 1);
    return !(guard_got_in && !shot_from_outside && shot_from_inside && gap >= 4 && gap <= 9);
}
