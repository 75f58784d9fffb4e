/* Soldiers head for their waypoints, make room for each other, and fall where the sides meet. */
#include "live/sim/armies.h"

#include <string.h>

enum { TICKS_BETWEEN_WAYPOINTS = 12, NOBODY = -1 };

static const double paces[ARM_COUNT] = {[INFANTRY] = 0.36, [TANKS] = 0.46, [BOATS] = 0.25};
static const double elbows[ARM_COUNT] = {[INFANTRY] = 0.95, [TANKS] = 2, [BOATS] = 2};
static const double risks[ARM_COUNT] = {[INFANTRY] = 0.03, [TANKS] = 0.002, [BOATS] = 0.02};
static const double agility = 0.3, shove = 0.55, camp_radius = 17;

static uint8_t weight_at(const armies *war, const soldier *which, point at) {
    return rp_grid_weight(rp_game_grid(war->field.game, which->arm), cell_at(at));
}

void muster_soldier(world *it, uint32_t index) {
    armies *const war = it->state;
    soldier *const which = &war->soldiers[index];
    const point camp = war->camps[which->squad];
    const double angle = world_random(it, 0, 6.283);
    const double radius = (which->arm == BOATS ? 5 : camp_radius) * sqrt(world_random(it, 0, 1));
    which->aim = which->at = (point){camp.x + radius * cos(angle), camp.y + radius * sin(angle)};
    which->selected = false;
    assign_soldier(war, index, which->squad);
}

static rp_cell block_of(const soldier *which) {
    const rp_cell cell = cell_at(soldier_centre(which));
    return (rp_cell){MIN(cell.x / BLOCK_SIDE, BLOCKS_ACROSS - 1),
                     MIN(cell.y / BLOCK_SIDE, BLOCKS_DOWN - 1)};
}

static void sort_into_blocks(armies *war) {
    memset(war->first_in_block, NOBODY, sizeof war->first_in_block);
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        const rp_cell block = block_of(&war->soldiers[i]);
        war->soldiers[i].next_in_block = war->first_in_block[block.y][block.x];
        war->first_in_block[block.y][block.x] = (int32_t)i;
    }
}

typedef struct press {
    point push;
    bool engaged; /* an enemy is among those who push */
} press;

static void feel_block(const armies *war, const soldier *which, int32_t first, press *felt) {
    const point centre = soldier_centre(which);
    for (int32_t i = first; i != NOBODY; i = war->soldiers[i].next_in_block) {
        const soldier *const other = &war->soldiers[i];
        const point there = soldier_centre(other), away = {centre.x - there.x, centre.y - there.y};
        const double room = elbows[which->arm] + elbows[other->arm];
        const double square = away.x * away.x + away.y * away.y;
        if (square >= room * room || square == 0) continue;
        if ((other->arm == BOATS) != (which->arm == BOATS)) continue; /* one is under a bridge */
        const double force =
            shove * (1 / sqrt(square) - 1 / room) * elbows[other->arm] / elbows[which->arm];
        felt->push = (point){felt->push.x + force * away.x, felt->push.y + force * away.y};
        felt->engaged |= side_of(other->squad) != side_of(which->squad);
    }
}

static press feel_neighbours(const armies *war, const soldier *which) {
    const rp_rect near =
        rect_overlap(rect_round(block_of(which), 1), (rp_rect){0, 0, BLOCKS_ACROSS, BLOCKS_DOWN});
    press felt = {{0, 0}, false};
    for (int32_t y = near.y; y < near.y + near.height; y++)
        for (int32_t x = near.x; x < near.x + near.width; x++)
            feel_block(war, which, war->first_in_block[y][x], &felt);
    return felt;
}

/* A line would take it straight through whatever it has just run into, so then it takes a step. */
static void take_aim(armies *war, uint32_t index, bool far) {
    rp_step step;
    if ((far ? rp_game_waypoint : rp_game_step)(war->field.game, index, &step) !=
        RP_INVALID_ARGUMENT)
        war->soldiers[index].aim = centre_of(step.next);
}

/* Slides along whatever is in the way, unless it is on its way out of that. False if it had to. */
static bool advance(const world *it, soldier *which, bool stuck) {
    const armies *const war = it->state;
    const point across = {clamp(which->at.x + which->velocity.x, 0, it->width - 0.01), which->at.y};
    const bool clear_across = stuck || weight_at(war, which, across) != RP_BLOCKED;
    if (clear_across) which->at = across;
    const point down = {which->at.x, clamp(which->at.y + which->velocity.y, 0, it->height - 0.01)};
    const bool clear_down = stuck || weight_at(war, which, down) != RP_BLOCKED;
    if (clear_down) which->at = down;
    return clear_across && clear_down;
}

static void move_soldier(world *it, uint32_t index) {
    armies *const war = it->state;
    soldier *const which = &war->soldiers[index];
    const uint8_t weight = weight_at(war, which, which->at);
    const bool stuck = weight == RP_BLOCKED;
    if (stuck || (it->tick + index) % TICKS_BETWEEN_WAYPOINTS == 0 ||
        distance(which->at, which->aim) < 1)
        take_aim(war, index, true);

    const press felt = stuck ? (press){{0, 0}, false} : feel_neighbours(war, which);
    if (felt.engaged && world_random(it, 0, 1) < risks[which->arm]) {
        war->sparks[war->spark_count++ % SPARKS] =
            (spark){soldier_centre(which), it->tick + SPARK_TICKS};
        muster_soldier(it, index);
        return;
    }
    const double pace =
        paces[which->arm] / sqrt(MAX(weight, 1)) / MAX(distance(which->at, which->aim), 1);
    point wish = {pace * (which->aim.x - which->at.x) + felt.push.x,
                  pace * (which->aim.y - which->at.y) + felt.push.y};
    const double excess = MAX(length(wish.x, wish.y) / (2 * paces[which->arm]), 1);
    wish = (point){wish.x / excess, wish.y / excess};
    which->velocity = between(which->velocity, wish, agility);
    if (!advance(it, which, stuck)) take_aim(war, index, false);
    rp_game_set_unit(war->field.game, index, which->command, cell_at(which->at));
}

void move_soldiers(world *it) {
    armies *const war = it->state;
    sort_into_blocks(war);
    for (uint32_t i = 0; i < war->soldier_count; i++) move_soldier(it, i);
}
