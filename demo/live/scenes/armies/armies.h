/* The armies scene: two armies under orders, on a map that is always being built on.
 *
 * An rp_crowd moves the soldiers. Only their orders and their fighting are the scene's own. */
#ifndef DEMO_LIVE_SCENES_ARMIES_ARMIES_H
#define DEMO_LIVE_SCENES_ARMIES_ARMIES_H

#include "live/scenes/battlefield/battlefield.h"

typedef enum arm { INFANTRY, TANKS, BOATS, ARM_COUNT } arm;

constexpr int SIDES = 2;
constexpr int SQUADS_A_SIDE = 12;
constexpr int SQUADS =
    SIDES * SQUADS_A_SIDE; /* each has the order of its number; the rest are the user's */
constexpr int MOST_COMMANDS = SQUADS + 200;
constexpr uint32_t NO_COMMAND = UINT32_MAX;
constexpr int MOST_SOLDIERS = 5000;
constexpr int SPARKS = 256;
constexpr int SPARK_TICKS = 18;
constexpr double PARTS_TO_A_CELL = RP_CROWD_CELL;

extern const rp_unit_class arms[ARM_COUNT];

/* Its index is its number in the crowd. */
typedef struct soldier {
    arm arm;
    uint32_t squad;
    uint32_t command; /* NO_COMMAND while it holds its ground */
    rp_point home;    /* its place in its squad's camp */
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
    spark sparks[SPARKS];
    size_t spark_count;
    bool in_formation; /* the user's orders come with slots */
    uint32_t shown;    /* the command whose search is drawn, or NO_COMMAND */
} armies;

extern const scene armies_scene;

static inline int side_of(uint32_t squad) { return (int)(squad / SQUADS_A_SIDE); }

static inline point in_cells(rp_point at) {
    return (point){at.x / PARTS_TO_A_CELL, at.y / PARTS_TO_A_CELL};
}

static inline rp_point in_parts(point at) {
    return (rp_point){round_down(at.x * PARTS_TO_A_CELL), round_down(at.y * PARTS_TO_A_CELL)};
}

static inline point soldier_centre(const armies *war, uint32_t index) {
    return in_cells(rp_crowd_position(war->field.crowd, index));
}

/* In orders.c. */

/* Gives a squad a building to storm or a soldier to hunt. */
void plan_for_squad(world *it, uint32_t squad);
/* Keeps the squads busy, and has both sides build and demolish. */
void run_headquarters(world *it);
/* With NO_COMMAND, it holds its ground. */
void assign_soldier(armies *war, uint32_t index, uint32_t number);
/* Also shows the command that most of them follow. */
void select_soldiers(armies *war, box area);
uint32_t count_selected(const armies *war);
void order_selection(world *it, point to);
void hold_selection(world *it);
void toggle_formation(world *it);
/* On open ground, on that side of the river. */
void build_somewhere(world *it, int side);
/* Has the squads that were storming it look for another target. */
void call_off_storming(world *it, rp_rect razed);

/* In ranks.c. */

/* From the front of a block of so many to its back, in cells. */
double depth_of_ranks(arm kind, uint32_t count);
/* Gives a command's soldiers slots in a block that faces along `ahead`, which is of length 1. */
void form_ranks(armies *war, uint32_t number, point ahead);

/* In combat.c. */

/* Enlists soldiers of the arm of that squad's command, and gives them bodies in its camp. */
rp_status raise_squad(armies *war, uint32_t squad, uint32_t count);
/* Some of those who touch an enemy fall, and start again in their camps. */
void fight(world *it);

#endif
