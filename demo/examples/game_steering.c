/* A unit that moves by fractions of a cell goes around a building, and then picks its own steps. */
#include <math.h>
#include <replan/replan.h>
#include <stdio.h>

enum { UNIT = 0, ORDER = 0, RADIUS = RP_CELL_PARTS / 4, SPEED = RP_CELL_PARTS / 5 };

static const rp_rect building = {10, 4, 6, 12};

/* Moves one tick towards the centre of a cell. A lockstep game would do this in integers. */
static rp_point advance(rp_point from, rp_cell to) {
    const double dx = (to.x + 0.5) * (double)RP_CELL_PARTS - from.x;
    const double dy = (to.y + 0.5) * (double)RP_CELL_PARTS - from.y;
    const double share = fmin((double)SPEED / fmax(hypot(dx, dy), 1), 1);
    return (rp_point){from.x + (int32_t)lround(dx * share), from.y + (int32_t)lround(dy * share)};
}

static bool glide_to_goal(rp_game *game, rp_point position) {
    for (int tick = 0; tick < 300; tick++) {
        const rp_cell cell = {position.x / RP_CELL_PARTS, position.y / RP_CELL_PARTS};
        rp_game_set_unit(game, UNIT, ORDER, cell);
        rp_game_tick(game, nullptr, nullptr);
        rp_step waypoint;
        const rp_status status = rp_game_waypoint_from(game, UNIT, position, RADIUS, &waypoint);
        position = advance(position, waypoint.next);
        if (status != RP_OK || waypoint.exact_cost == 0) return status == RP_OK;
    }
    return false;
}

/* Simulates other units, which fill one row. */
static bool is_taken(rp_cell cell) { return cell.y == 2; }

/* Returns whether it found a free step that is no better than the best. */
static bool step_aside(rp_game *game) {
    rp_game_set_unit(game, UNIT, ORDER, (rp_cell){2, 3});
    rp_game_set_options(game, ORDER, &(rp_order_options){.steering_range = 1});
    rp_game_tick(game, nullptr, nullptr);
    rp_step steps[RP_MOST_STEPS];
    size_t count, choice = 0;
    rp_game_rank_steps(game, UNIT, steps, &count);
    while (choice < count && is_taken(steps[choice].next)) choice++;
    return choice < count && steps[choice].exact_cost >= steps[0].exact_cost;
}

int main() {
    rp_game_def def = rp_game_defaults();
    def.width = def.height = 32;
    def.classes = &(rp_unit_class){.size = 1, .weights = {1}};
    def.class_count = 1;
    rp_game *game;
    if (rp_game_create(&def, &game) != RP_OK) return 1;
    rp_game_place_building(game, building);
    rp_game_set_order(game, ORDER, 0, &(rp_goal){.area = {25, 8, 1, 1}}, 1);

    const bool arrived =
        glide_to_goal(game, (rp_point){2 * RP_CELL_PARTS + 900, 9 * RP_CELL_PARTS});
    const bool stepped = step_aside(game);
    printf("the unit %s\n", arrived ? "arrived" : "is stuck");
    rp_game_destroy(game);
    return !(arrived && stepped);
}
