/* The armies' map and muster. */
#include "live/scenes/armies/armies.h"
#include "live/sim/terrain.h"

enum { WORK_FOR_EACH_TICK = 2500, FORDS = 3, BUILDINGS_A_SIDE = 12, FOOT_SQUADS = 9 };

const rp_unit_class arms[ARM_COUNT] = {[INFANTRY] = {2, {[FIELD] = 1, [FOREST] = 2, [FORD] = 1}},
                                       [TANKS] = {4, {[FIELD] = 1, [FOREST] = 4, [FORD] = 1}},
                                       [BOATS] = {5, {[WATER] = 1, [FORD] = 1}}};

static const uint32_t squad_sizes[ARM_COUNT] = {[INFANTRY] = 250, [TANKS] = 30, [BOATS] = 8};

/* A river from top to bottom, which narrows where the fords are. */
static void lay_river(world *it, armies *war) {
    const double phase = world_random(it, 0, 6), span = it->height / (double)FORDS;
    for (int32_t y = 0; y < it->height; y++) {
        const double middle = it->width / 2.0 + 26 * sin(y / 47.0 + phase) + 8 * sin(y / 19.0);
        const double to_ford = fabs(fmod(y, span) - span / 2);
        const double half = 8 + 9 * pow(sin(3.14 * to_ford / span), 2) + 2 * sin(y / 11.0);
        for (int32_t x = (int32_t)(middle - half - 9); x < middle + half + 9; x++)
            it->terrain[cell_index((rp_cell){x, y}, it->width)] = fabs(x - middle) >= half ? FIELD
                                                                  : to_ford > 9            ? WATER
                                                                                           : FORD;
        if (y == 12 || y == it->height - 14)
            war->camps[y < it->height / 2 ? SQUADS_A_SIDE - 1 : SQUADS - 1] = (point){middle, y};
    }
}

static arm arm_of(uint32_t squad) {
    const uint32_t place = squad % SQUADS_A_SIDE;
    return place < FOOT_SQUADS ? INFANTRY : place < SQUADS_A_SIDE - 1 ? TANKS : BOATS;
}

/* A clearing, with a pass toward the river through any rock that would shut it in. */
static void lay_camp(world *it, point camp) {
    constexpr int RADIUS = 24;
    constexpr int PASS_RADIUS = 6;
    const double forward = camp.x < it->width / 2.0 ? 1 : -1;
    lay_shape(it, disc(camp, RADIUS), GROUND);
    for (int out = RADIUS + 1; out < it->width / 2; out += PASS_RADIUS + 1) {
        const point at = {camp.x + forward * out, camp.y};
        if (it->terrain[cell_index(cell_at(at), it->width)] != ROCK) break;
        const box behind = {MIN(at.x, camp.x), at.y, out, 0};
        lay_shape(it, (shape){behind, PASS_RADIUS}, GROUND);
    }
}

static void lay_land(world *it, armies *war) {
    lay_blobs(it, 46, 0.64, HEAVY);
    lay_blobs(it, 30, 0.7, WALL);
    for (uint32_t squad = 0; squad < SQUADS; squad++) {
        const uint32_t place = squad % SQUADS_A_SIDE;
        if (arm_of(squad) == BOATS) continue;
        const uint32_t row = place * 5 % (SQUADS_A_SIDE - 1);
        const double inland = row % 2 ? 70 : 26; /* staggered, so that no two camps overlap */
        war->camps[squad] = (point){side_of(squad) ? it->width - inland : inland,
                                    (row + 0.75) * it->height / (SQUADS_A_SIDE - 0.5)};
        lay_camp(it, war->camps[squad]);
    }
    lay_river(it, war);
}

static bool build_armies(world *it, problem *why) {
    if (!world_make_map(it, &game_navigation, SCENE_WIDTH, SCENE_HEIGHT, why)) return false;
    armies *const war = it->state;
    lay_land(it, war);
    if (!open_battlefield(it, arms, ARM_COUNT, 0, why)) return false;
    war->field.budget = WORK_FOR_EACH_TICK;
    war->field.mourn = call_off_storming;

    const rp_crowd_def def = rp_crowd_defaults();
    rp_status status = rp_crowd_create(war->field.game, &def, &war->field.crowd);
    for (uint32_t squad = 0; squad < SQUADS && status == RP_OK; squad++) {
        war->commands[squad].arm = arm_of(squad);
        status = raise_squad(war, squad, squad_sizes[arm_of(squad)]);
    }
    if (status != RP_OK) return fail_with(why, status);
    for (int i = 0; i < SIDES * BUILDINGS_A_SIDE; i++) build_somewhere(it, i % SIDES);
    for (uint32_t squad = 0; squad < SQUADS; squad++) plan_for_squad(it, squad);
    for (uint32_t i = 0; i < war->soldier_count; i++)
        assign_soldier(war, i, war->soldiers[i].squad);
    return true;
}

static void wage_war(world *it) {
    fight(it);
    run_headquarters(it);
}

const scene armies_scene = {
    .name = "armies",
    .state_size = sizeof(armies),
    .build = build_armies,
    .tick = wage_war,
    .destroy = free_battlefield,
};
