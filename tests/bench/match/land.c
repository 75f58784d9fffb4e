#include "land.h"

#include <stdlib.h>
#include <string.h>

#include "grid/geometry.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/testing.h"

constexpr int32_t GENERATED_SIDE = 1024;
constexpr int32_t BASE_REACH = 20; /* from a base's centre to the outside of its wall */
constexpr int32_t CLEARING_REACH = BASE_REACH + 5; /* so that every gate leads somewhere */
constexpr int32_t WALL_THICKNESS = 2;
constexpr int32_t GATE_WIDTH = 5;
constexpr int SITES = 400;

/* Each kind is numbered by its weight in new_countryside(). */
enum { ROCK = RP_BLOCKED, ROAD = 1, GRASS = 2, FOREST = 4, MUD = 8 };

static const rp_unit_class classes[CLASSES] = {
    [FOOT] = {1, {[ROAD] = 2, [GRASS] = 3, [FOREST] = 5, [MUD] = 7}},
    [HORSE] = {2, {[ROAD] = 1, [GRASS] = 2, [FOREST] = 6, [MUD] = 8}},
    [SIEGE] = {3, {[ROAD] = 2, [GRASS] = 4, [FOREST] = 12, [MUD] = 16}}};

rp_rect square_round(rp_cell centre, int32_t reach) {
    return rp_rect_widen((rp_rect){centre.x, centre.y, 1, 1}, reach);
}

rp_goal goal_at(rp_cell cell, int32_t range) { return (rp_goal){square_round(cell, 0), range}; }

rp_cell random_cell(const land *it, rp_cell centre, int32_t reach, uint64_t *seed) {
    const rp_rect area = rp_rect_clip(square_round(centre, 0), reach, it->bounds);
    if (area.width <= 0 || area.height <= 0) abort();
    const int32_t x = area.x + random_below(seed, area.width);
    return (rp_cell){x, area.y + random_below(seed, area.height)};
}

int32_t cells_between(rp_cell a, rp_cell b) {
    const int32_t across = abs(a.x - b.x), down = abs(a.y - b.y);
    return across > down ? across : down;
}

rp_game_def land_def(const land *it) {
    rp_game_def def = rp_game_defaults();
    def.width = it->bounds.width;
    def.height = it->bounds.height;
    def.terrain = it->terrain;
    def.classes = classes;
    def.class_count = CLASSES;
    def.players = PLAYERS;
    return def;
}

static uint8_t *kind_at(const land *it, int32_t x, int32_t y) {
    return &it->terrain[(size_t)y * (size_t)it->bounds.width + (size_t)x];
}

/* A given map's obstacles take the place of the countryside's own. */
static void paint_terrain(land *it, const rp_grid *map) {
    rp_grid_def def = rp_grid_defaults();
    def.width = it->bounds.width;
    def.height = it->bounds.height;
    rp_grid *const country = new_countryside(&def, 1);
    for (rp_cell cell = {}; cell.y < def.height; cell.y++)
        for (cell.x = 0; cell.x < def.width; cell.x++) {
            const uint8_t kind = rp_grid_weight(country, cell);
            const bool blocked = rp_grid_weight(map ? map : country, cell) == RP_BLOCKED;
            *kind_at(it, cell.x, cell.y) = blocked ? ROCK : kind == ROCK ? GRASS : kind;
        }
    rp_grid_destroy(country);
}

static bool are_joined(const rp_game *game, rp_cell a, rp_cell b) {
    return rp_grid_weight(rp_game_grid(game, FOOT), a) != RP_BLOCKED &&
           rp_game_check_reach(game, FOOT, a, goal_at(b, 0)) == RP_OK;
}

/* Tries random sites, and keeps those in the region that has the most. Returns how many. */
static int find_sites(const land *it, rp_cell sites[SITES]) {
    rp_game_def def = land_def(it);
    def.players = 0;
    def.class_count = 1;
    rp_game *game;
    assert_ok(rp_game_create(&def, &game));
    rp_cell tried[SITES];
    uint64_t seed = 1;
    for (int i = 0; i < SITES; i++) {
        tried[i].x = random_between(&seed, CLEARING_REACH, def.width - CLEARING_REACH - 1);
        tried[i].y = random_between(&seed, CLEARING_REACH, def.height - CLEARING_REACH - 1);
    }
    int most = 0;
    for (int hub = 0; hub < SITES; hub++) {
        rp_cell joined[SITES];
        int count = 0;
        for (int i = 0; i < SITES; i++)
            if (are_joined(game, tried[i], tried[hub])) joined[count++] = tried[i];
        if (count <= most) continue;
        most = count;
        memcpy(sites, joined, (size_t)count * sizeof *sites);
    }
    rp_game_destroy(game);
    return most;
}

static int32_t gap_to_bases(const land *it, uint32_t count, rp_cell site) {
    int32_t least = ANYWHERE;
    for (uint32_t player = 0; player < count; player++) {
        const int32_t gap = cells_between(site, it->bases[player]);
        if (gap < least) least = gap;
    }
    return least;
}

/* Each base takes the site that is furthest from those before it. */
static bool settle_bases(land *it) {
    rp_cell sites[SITES];
    const int count = find_sites(it, sites);
    for (uint32_t player = 0; player < PLAYERS; player++) {
        int32_t widest = 0;
        for (int i = 0; i < count; i++) {
            const int32_t gap = gap_to_bases(it, player, sites[i]);
            if (gap <= widest) continue;
            widest = gap;
            it->bases[player] = sites[i];
        }
        if (widest <= 2 * CLEARING_REACH) return false;
        const rp_rect clearing = square_round(it->bases[player], CLEARING_REACH);
        for (int32_t y = clearing.y; y < clearing.y + clearing.height; y++)
            memset(kind_at(it, clearing.x, y), GRASS, (size_t)clearing.width);
    }
    return true;
}

bool survey_land(land *it, const rp_grid *map) {
    *it = (land){.bounds =
                     map ? rp_grid_bounds(map) : (rp_rect){0, 0, GENERATED_SIDE, GENERATED_SIDE}};
    if (it->bounds.width <= 2 * CLEARING_REACH || it->bounds.height <= 2 * CLEARING_REACH)
        return false;
    it->terrain = malloc((size_t)it->bounds.width * (size_t)it->bounds.height);
    if (!it->terrain) abort();
    paint_terrain(it, map);
    return settle_bases(it);
}

rp_rect depot_of(const land *it, uint32_t player) { return square_round(it->bases[player], 2); }

rp_cell yard_of(const land *it, uint32_t player) {
    return (rp_cell){it->bases[player].x, it->bases[player].y + BASE_REACH / 2};
}

bool is_in_a_base(const land *it, rp_rect area) {
    for (uint32_t player = 0; player < PLAYERS; player++)
        if (rp_rects_overlap(area, square_round(it->bases[player], CLEARING_REACH))) return true;
    return false;
}

/* Two lengths of wall with a gate between them. */
static void build_side(rp_game *game, uint32_t player, rp_cell at, bool upright) {
    constexpr int32_t WING = BASE_REACH - GATE_WIDTH / 2;
    for (int part = 0; part < 3; part++) {
        const bool is_gate = part == 1;
        const int32_t length = is_gate ? GATE_WIDTH : WING;
        const rp_rect rect = {at.x, at.y, upright ? WALL_THICKNESS : length,
                              upright ? length : WALL_THICKNESS};
        assert_ok(is_gate ? rp_game_set_gate(game, rect, 1U << player)
                          : rp_game_place_building(game, rect));
        *(upright ? &at.y : &at.x) += length;
    }
}

void build_bases(const land *it, rp_game *game) {
    for (uint32_t player = 0; player < PLAYERS; player++) {
        const rp_rect base = square_round(it->bases[player], BASE_REACH);
        const int32_t across = base.width - WALL_THICKNESS;
        build_side(game, player, (rp_cell){base.x, base.y}, false);
        build_side(game, player, (rp_cell){base.x, base.y + across}, false);
        build_side(game, player, (rp_cell){base.x, base.y}, true);
        build_side(game, player, (rp_cell){base.x + across, base.y}, true);
        assert_ok(rp_game_place_building(game, depot_of(it, player)));
    }
}
