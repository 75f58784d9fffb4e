#include "support/battle_map.h"

#include <stdlib.h>
#include <string.h>

#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

enum {
    USUAL_BUILDINGS = 12,
    FLURRY = 70 /* edits, which is more than a game tells apart in one tick */
};

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static size_t index_of(const battle *fight, int32_t x, int32_t y) {
    return (size_t)y * (size_t)fight->def.width + (size_t)x;
}

static size_t cell_count(const battle *fight) { return index_of(fight, 0, fight->def.height); }

/* Reading the record */

const rp_unit_class *class_named(const battle *fight, uint32_t unit_class) {
    return &fight->classes[unit_class % RP_PLAYER_CLASS(0, 1)];
}

bool is_shut_to(rp_building building, uint32_t unit_class) {
    return !(building.open_to >> unit_class / RP_PLAYER_CLASS(0, 1) & 1);
}

bool is_built_on(const battle *fight, uint32_t unit_class, rp_cell cell) {
    for (size_t i = 0; i < fight->building_count; i++)
        if (oracle_holds(fight->buildings[i].rect, cell) &&
            is_shut_to(fight->buildings[i], unit_class))
            return true;
    return false;
}

uint8_t kind_at(const battle *fight, rp_cell cell) {
    return fight->terrain[index_of(fight, cell.x, cell.y)];
}

static uint8_t weight_under(const battle *fight, const uint8_t *plots, rp_cell cell, int32_t size) {
    if (cell.x + size > fight->def.width || cell.y + size > fight->def.height) return RP_BLOCKED;
    uint8_t heaviest = 0;
    for (int32_t i = 0; i < size * size; i++) {
        const uint8_t weight = plots[index_of(fight, cell.x + i % size, cell.y + i / size)];
        if (weight == RP_BLOCKED) return RP_BLOCKED;
        if (weight > heaviest) heaviest = weight;
    }
    return heaviest;
}

void check_battle_grid(const battle *fight, uint32_t unit_class) {
    const rp_unit_class *const walker = class_named(fight, unit_class);
    uint8_t *const plots = calloc(cell_count(fight), 1);
    if (!plots) abort();
    for (size_t i = 0; i < cell_count(fight); i++) plots[i] = walker->weights[fight->terrain[i]];
    for (size_t i = 0; i < fight->building_count; i++) {
        const rp_rect at = fight->buildings[i].rect;
        if (!is_shut_to(fight->buildings[i], unit_class)) continue;
        for (int32_t y = at.y; y < at.y + at.height; y++)
            memset(&plots[index_of(fight, at.x, y)], RP_BLOCKED, (size_t)at.width);
    }
    const rp_grid *const grid = rp_game_grid(fight->game, unit_class);
    for (rp_cell cell = {}; cell.y < fight->def.height; cell.y++)
        for (cell.x = 0; cell.x < fight->def.width; cell.x++)
            if (rp_grid_weight(grid, cell) != weight_under(fight, plots, cell, walker->size))
                fail_msg("class %u has the wrong weight at %d,%d", unit_class, cell.x, cell.y);
    free(plots);
}

/* Places. No statement draws two random numbers where C leaves their order to the compiler. */

rp_cell roll_battle_cell(battle *fight) {
    const int32_t x = roll_below(&fight->dice, fight->def.width);
    return (rp_cell){x, roll_below(&fight->dice, fight->def.height)};
}

rp_cell random_battle_cell(const battle *fight, uint64_t *seed) {
    const int32_t x = random_below(seed, fight->def.width);
    return (rp_cell){x, random_below(seed, fight->def.height)};
}

rp_cell random_cell_near(battle *fight, rp_cell cell, int32_t reach) {
    const int32_t x = abs(cell.x + battle_roll(fight, -reach, reach));
    const int32_t y = abs(cell.y + battle_roll(fight, -reach, reach));
    return (rp_cell){least(x, fight->def.width - 1), least(y, fight->def.height - 1)};
}

rp_rect random_battle_rect(battle *fight, rp_cell corner) {
    const int32_t shape = roll_below(&fight->dice, 6);
    const int32_t width = battle_roll(fight, 1, shape == 0 ? fight->def.width : 7);
    const int32_t height = battle_roll(fight, 1, shape == 1 ? fight->def.height : 7);
    return (rp_rect){corner.x, corner.y, least(shape == 1 ? 1 : width, fight->def.width - corner.x),
                     least(shape == 0 ? 1 : height, fight->def.height - corner.y)};
}

/* Edits mostly go where they matter: by a unit or by a goal. */
static rp_cell random_site(battle *fight) {
    const int32_t order = roll_below(&fight->dice, (int32_t)fight->def.orders);
    const int32_t unit = roll_below(&fight->dice, (int32_t)fight->def.units);
    const rp_rect goal = fight->orders[order].terms.goals[0].area;
    const int32_t choice = roll_below(&fight->dice, 3);
    if (choice == 0) return roll_battle_cell(fight);
    if (choice == 1) return random_cell_near(fight, (rp_cell){goal.x, goal.y}, 6);
    return random_cell_near(fight, fight->units[unit].cell, 8);
}

/* Terrain */

static rp_rect paint_terrain(battle *fight) {
    const rp_rect rect = random_battle_rect(fight, roll_battle_cell(fight));
    const int32_t kind = roll_below(&fight->dice, BATTLE_KINDS);
    const bool speckled = chance(&fight->dice, 4);
    for (int32_t y = rect.y; y < rect.y + rect.height; y++)
        for (int32_t x = rect.x; x < rect.x + rect.width; x++)
            fight->terrain[index_of(fight, x, y)] =
                (uint8_t)(speckled && chance(&fight->dice, 2) ? GRASS : kind);
    return rect;
}

void lay_terrain(battle *fight) {
    fight->terrain = calloc(cell_count(fight), 1);
    if (!fight->terrain) abort();
    const int32_t spacing = battle_roll(fight, 60, 300) * (fight->def.open_land ? 4 : 1);
    for (size_t left = cell_count(fight) / (size_t)spacing; left > 0; left--) paint_terrain(fight);
}

static void dig(battle *fight) {
    const rp_rect rect = paint_terrain(fight);
    assert_ok(rp_game_write_terrain(fight->game, rect,
                                    &fight->terrain[index_of(fight, rect.x, rect.y)],
                                    (size_t)fight->def.width));
}

/* Buildings */

void erect(rp_game *game, rp_building building) {
    assert_ok(building.is_gate ? rp_game_set_gate(game, building.rect, building.open_to)
                               : rp_game_place_building(game, building.rect));
}

/* A gate that has the very rectangle of another takes its place. */
static void build(battle *fight, rp_rect rect) {
    rp_building building = {rect, fight->def.players > 0 && chance(&fight->dice, 3), 0};
    if (building.is_gate) building.open_to = (uint32_t)random_bits(&fight->dice.seed);
    size_t slot = 0;
    while (slot < fight->building_count &&
           !(building.is_gate && fight->buildings[slot].is_gate &&
             memcmp(&fight->buildings[slot].rect, &rect, sizeof rect) == 0))
        slot++;
    fight->building_count += slot == fight->building_count;
    erect(fight->game, fight->buildings[slot] = building);
}

static void raze(battle *fight, size_t slot) {
    const rp_building building = fight->buildings[slot];
    assert_ok(building.is_gate ? rp_game_remove_gate(fight->game, building.rect)
                               : rp_game_remove_building(fight->game, building.rect));
    fight->buildings[slot] = fight->buildings[--fight->building_count];
}

static void add_cover(const battle *fight, int *cover, rp_building building, int amount) {
    const rp_rect at = building.rect;
    for (int32_t i = 0; i < at.width * at.height; i++)
        cover[index_of(fight, at.x + i % at.width, at.y + i / at.width)] +=
            amount * (building.is_gate ? 256 + (int)(building.open_to % 256) : 1);
}

static int compare_buildings(const void *one, const void *other) {
    const rp_building *const a = one, *const b = other;
    const int64_t differences[] = {a->rect.x - b->rect.x, a->rect.y - b->rect.y,
                                   a->rect.width - b->rect.width, a->rect.height - b->rect.height,
                                   a->is_gate - b->is_gate};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i] != 0) return differences[i] < 0 ? -1 : 1;
    return 0;
}

/* The game chooses the pieces, so the record takes its list once that covers what it should. */
static void breach(battle *fight, rp_rect whole) {
    const int32_t x = roll_below(&fight->dice, whole.width);
    const int32_t y = roll_below(&fight->dice, whole.height);
    const rp_rect gap = {whole.x + x, whole.y + y, least(whole.width - x, 1 + y % 4),
                         least(whole.height - y, 1 + x % 4)};
    int *const cover = calloc(cell_count(fight), sizeof *cover);
    if (!cover) abort();
    for (size_t i = 0; i < fight->building_count; i++)
        add_cover(fight, cover, fight->buildings[i], 1);
    add_cover(fight, cover, (rp_building){.rect = gap}, -1);

    assert_ok(rp_game_remove_building(fight->game, gap));
    fight->building_count =
        rp_game_read_buildings(fight->game, fight->buildings, BATTLE_MOST_BUILDINGS);
    assert_in_range(fight->building_count, 0, BATTLE_MOST_BUILDINGS - FLURRY);
    qsort(fight->buildings, fight->building_count, sizeof *fight->buildings, compare_buildings);
    for (size_t i = 0; i < fight->building_count; i++)
        add_cover(fight, cover, fight->buildings[i], -1);
    for (size_t i = 0; i < cell_count(fight); i++)
        if (cover[i] != 0) fail_msg("the pieces are wrong at cell %zu", i);
    free(cover);
}

static void build_or_raze(battle *fight) {
    const size_t slot = (size_t)roll_below(&fight->dice, 2 * USUAL_BUILDINGS);
    if (slot >= fight->building_count) {
        build(fight, random_battle_rect(fight, random_site(fight)));
    } else if (!chance(&fight->dice, 4)) {
        raze(fight, slot);
    } else if (fight->buildings[slot].is_gate) {
        fight->buildings[slot].open_to = (uint32_t)random_bits(&fight->dice.seed);
        erect(fight->game, fight->buildings[slot]);
    } else {
        breach(fight, fight->buildings[slot].rect);
    }
}

/* Huts that come and go at once, so that the edits which matter are among the last. */
static void flurry(battle *fight) {
    const rp_cell site = roll_battle_cell(fight);
    for (int i = 0; i < FLURRY / 2; i++) {
        const rp_cell at = random_cell_near(fight, site, 3);
        assert_ok(rp_game_place_building(fight->game, (rp_rect){at.x, at.y, 1, 1}));
        assert_ok(rp_game_remove_building(fight->game, (rp_rect){at.x, at.y, 1, 1}));
    }
}

void edit_battle_map(battle *fight) {
    if (chance(&fight->dice, 25)) flurry(fight);
    if (fight->def.calm && chance(&fight->dice, 2)) return;
    for (int32_t left = roll_below(&fight->dice, 3); left > 0; left--) build_or_raze(fight);
    if (chance(&fight->dice, fight->def.scouts ? 16 : 4)) dig(fight);
}
