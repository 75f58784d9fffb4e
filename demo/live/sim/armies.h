/* The armies scene: two armies under orders, on a map that is always being built on.
 *
 * The library says where each soldier should head. Jostling and fighting are the scene's own. */
#ifndef DEMO_SIM_ARMIES_H
#define DEMO_SIM_ARMIES_H

#include "live/sim/battlefield.h"

typedef enum arm { INFANTRY, TANKS, BOATS, ARM_COUNT } arm;

constexpr int SIDES = 2;
constexpr int SQUADS_A_SIDE = 12;
constexpr int SQUADS =
    SIDES * SQUADS_A_SIDE; /* each has the order of its number; the rest are the user's */
constexpr int MOST_COMMANDS = SQUADS + 200;
constexpr int MOST_SOLDIERS = 5000;
constexpr int SPARKS = 256;
constexpr int SPARK_TICKS = 18;
constexpr int BLOCK_SIDE = 4; /* soldiers find their neighbours by blocks of this many cells */
constexpr int BLOCKS_ACROSS = SCENE_WIDTH / BLOCK_SIDE;
constexpr int BLOCKS_DOWN = SCENE_HEIGHT / BLOCK_SIDE;

extern const rp_unit_class arms[ARM_COUNT];

typedef struct soldier {
    point at; /* within the cell that is its position to the library */
    point velocity, aim;
    arm arm;
    uint32_t squad, command;
    int32_t next_in_block;
    bool selected;
} soldier;

typedef struct command {
    arm arm;
    rp_goal goal;
    uint32_t soldiers;
    int32_t quarry;   /* the soldier that it hunts, or -1 */
    uint64_t expires; /* the tick on which a squad is given another */
} command;

typedef struct spark {
    point at;
    uint64_t expires;
} spark;

typedef struct armies {
    battlefield field;
    soldier soldiers[MOST_SOLDIERS];
    uint32_t soldier_count;
    command commands[MOST_COMMANDS];
    point camps[SQUADS];
    int32_t first_in_block[BLOCKS_DOWN][BLOCKS_ACROSS];
    spark sparks[SPARKS];
    size_t spark_count;
} armies;

extern const scene armies_scene;

static inline int side_of(uint32_t squad) { return (int)(squad / SQUADS_A_SIDE); }

/* The middle of the square that it covers. */
static inline point soldier_centre(const soldier *which) {
    const double offset = (arms[which->arm].size - 1) / 2.0;
    return (point){which->at.x + offset, which->at.y + offset};
}

/* In army_orders.c. */

/* Gives a squad a building to storm or a soldier to hunt. */
void plan_for_squad(world *it, uint32_t squad);
/* Keeps the squads busy, and has both sides build and demolish. */
void run_headquarters(world *it);
void assign_soldier(armies *war, uint32_t index, uint32_t number);
void select_soldiers(armies *war, box area);
void order_selection(world *it, point to);
/* On open ground, on that side of the river. */
void build_somewhere(world *it, int side);
/* Has the squads that were storming it look for another target. */
void call_off_storming(world *it, rp_rect razed);

/* In soldiers.c. */

/* Puts a soldier in its squad's camp, under the squad's order. */
void muster_soldier(world *it, uint32_t index);
void move_soldiers(world *it);

#endif
