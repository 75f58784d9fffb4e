/* The match's map and bases. */
#include "live/scenes/match/match.h"
#include "live/sim/terrain.h"

constexpr int32_t SEGMENT = 6; /* a wall is made of short buildings, so that it can be breached */
constexpr int32_t SEGMENTS = 5;
constexpr int32_t THICKNESS = 2;
constexpr int32_t BASE_SIDE = SEGMENTS * SEGMENT + 2 * THICKNESS;
constexpr int32_t MARGIN = 20;

static const uint64_t budgets[] = {2000, 100, 25, 0};

void next_budget(world *it) {
    uint64_t *const budget = &battlefield_of(it)->budget;
    size_t place = 0;
    while (place + 1 < COUNT_OF(budgets) && budgets[place] != *budget) place++;
    *budget = budgets[(place + 1) % COUNT_OF(budgets)];
}

/* A base in each corner, on cleared ground, with a road to the middle so that none is cut off. */
static void lay_land(world *it, match *game) {
    lay_blobs(it, 17, 0.58, HEAVY);
    lay_blobs(it, 15, 0.72, WALL);
    for (int player = 0; player < PLAYERS; player++) {
        const rp_rect base = game->bases[player] =
            (rp_rect){player % 2 ? it->width - 3 * MARGIN / 2 - BASE_SIDE : 3 * MARGIN / 2,
                      player / 2 ? it->height - MARGIN - BASE_SIDE : MARGIN, BASE_SIDE, BASE_SIDE};
        lay_shape(it, (shape){{base.x, base.y, base.width, base.height}, 6}, GROUND);
        const point home = centre_of(middle_of(base));
        const point middle = centre_of(middle_of(world_bounds(it)));
        lay_stroke(it, home, middle, 2, GROUND);
    }
}

/* Each side has a gate in its middle, and a tower at one end. */
static void fortify(world *it, rp_rect base, int player) {
    for (int side = 0; side < 4; side++) {
        const int32_t out = side % 2 * (BASE_SIDE - THICKNESS);
        const bool upright = side / 2;
        for (int32_t i = 0; i < SEGMENTS; i++) {
            const int32_t along = THICKNESS + i * SEGMENT;
            const rp_rect area = upright
                                     ? (rp_rect){base.x + out, base.y + along, THICKNESS, SEGMENT}
                                     : (rp_rect){base.x + along, base.y + out, SEGMENT, THICKNESS};
            (i == SEGMENTS / 2 ? place_gate : place_building)(it, area, player);
        }
        const rp_cell corner = {base.x + out, base.y + upright * (BASE_SIDE - THICKNESS)};
        place_building(it, (rp_rect){corner.x - 1, corner.y - 1, THICKNESS + 2, THICKNESS + 2},
                       player);
    }
}

static bool build_match(world *it, problem *why) {
    static const rp_unit_class on_foot = {1, {[FIELD] = 1, [FOREST] = 2}};
    if (!world_make_map(it, &game_navigation, SCENE_WIDTH / 2, SCENE_HEIGHT / 2, why)) return false;
    match *const game = it->state;
    lay_land(it, game);
    if (!open_battlefield(it, &on_foot, 1, PLAYERS, why)) return false;
    game->field.budget = budgets[0];
    for (int player = 0; player < PLAYERS; player++) {
        fortify(it, game->bases[player], player);
        place_building(it, depot_of(game, player), player);
    }
    muster_pawns(it);
    return true;
}

const scene match_scene = {
    .name = "match",
    .state_size = sizeof(match),
    .build = build_match,
    .tick = move_pawns,
    .destroy = free_battlefield,
};
