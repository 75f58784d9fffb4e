/* The soldiers' bodies, and how they fall where the sides meet. */
#include "live/scenes/armies/armies.h"

constexpr int32_t CELL = RP_CROWD_CELL;
constexpr int32_t WEAPON_REACH = CELL;
constexpr size_t MOST_NEIGHBOURS = 48;
constexpr uint32_t ONE_HEAVY_IN = 8;
constexpr double GOLDEN_ANGLE = 2.39996;

static const rp_body bodies[ARM_COUNT] = {
    [INFANTRY] = {.radius = CELL * 3 / 4, .speed = CELL * 36 / 100, .mass = 1},
    [TANKS] = {.radius = CELL * 9 / 5,
               .speed = CELL * 46 / 100,
               .acceleration = CELL / 50,
               .turn_rate = RP_CROWD_TURN / 90,
               .mass = 20},
    [BOATS] = {.radius = CELL * 12 / 5,
               .speed = CELL / 4,
               .acceleration = CELL / 128,
               .turn_rate = RP_CROWD_TURN / 180,
               .mass = 40}};
static const rp_body heavy_infantry = {.radius = CELL, .speed = CELL * 36 / 100, .mass = 4};

static const double camp_spacings[ARM_COUNT] = {[INFANTRY] = 1.25, [TANKS] = 2.6, [BOATS] = 3.2};
/* Of falling, for each tick beside an enemy. */
static const double risks[ARM_COUNT] = {[INFANTRY] = 0.08, [TANKS] = 0.005, [BOATS] = 0.02};

/* A sunflower's spiral fills a disc evenly, whatever the count. */
static rp_point place_in_camp(point camp, arm kind, uint32_t rank) {
    const double radius = camp_spacings[kind] * sqrt(rank + 0.5), angle = GOLDEN_ANGLE * rank;
    return in_parts((point){camp.x + radius * cos(angle), camp.y + radius * sin(angle)});
}

rp_status raise_squad(armies *war, uint32_t squad, uint32_t count) {
    const arm kind = war->commands[squad].arm;
    for (uint32_t rank = 0; rank < count; rank++) {
        rp_body body = kind == INFANTRY && rank % ONE_HEAVY_IN == 0 ? heavy_infantry : bodies[kind];
        const int32_t forward = side_of(squad) ? -1 : 1;
        body.position = place_in_camp(war->camps[squad], kind, rank);
        body.facing = kind == BOATS ? (rp_point){0, forward} : (rp_point){forward, 0};
        body.unit_class = kind;
        body.team = (uint8_t)side_of(squad);
        const rp_status status = rp_crowd_add(war->field.crowd, war->soldier_count, &body);
        if (status != RP_OK) return status;
        war->soldiers[war->soldier_count++] =
            (soldier){kind, squad, NO_COMMAND, body.position, false};
    }
    return RP_OK;
}

static bool is_engaged(const armies *war, uint32_t index) {
    const soldier *const which = &war->soldiers[index];
    uint32_t near[MOST_NEIGHBOURS];
    const size_t count =
        rp_crowd_neighbours(war->field.crowd, rp_crowd_position(war->field.crowd, index),
                            bodies[which->arm].radius + WEAPON_REACH, near, MOST_NEIGHBOURS);
    for (size_t i = 0; i < MIN(count, MOST_NEIGHBOURS); i++)
        if (side_of(war->soldiers[near[i]].squad) != side_of(which->squad)) return true;
    return false;
}

/* The dice come first, so that few need look round them. */
void fight(world *it) {
    armies *const war = it->state;
    for (uint32_t i = 0; i < war->soldier_count; i++) {
        soldier *const which = &war->soldiers[i];
        if (world_random(it, 0, 1) >= risks[which->arm] || !is_engaged(war, i)) continue;
        war->sparks[war->spark_count++ % SPARKS] =
            (spark){soldier_centre(war, i), it->tick + SPARK_TICKS};
        which->selected = false;
        rp_crowd_place(war->field.crowd, i, which->home);
        assign_soldier(war, i, which->squad);
    }
}
