#include "live/scenes/battlefield/battlefield.h"

/* Units whose orders are pending carry on, so the world never waits. Between the world's
 * ticks only the game has one, so that an edit is planned for and nobody moves. */
static void tick_game(navigator *it, const world *on, point, point, uint64_t) {
    battlefield *const field = battlefield_of(on);
    const rp_tick_def def = {.work = field->budget};
    const bool moves = field->crowd && field->moved_in != on->tick;
    const instant began = now();
    const rp_status status = moves ? rp_crowd_tick(field->crowd, &def)
                                   : rp_game_tick(field->game, &def, &field->last_tick);
    it->seconds = seconds_since(began);
    it->status = status == RP_PENDING ? RP_OK : status;
    if (moves) field->last_tick = rp_crowd_last_tick(field->crowd);
    field->moved_in = on->tick;
}

static map_picture picture_of_land(const navigator *it) {
    return (map_picture){.grid = it->grid, .lightest = 1, .heaviest = 2 * FOREST_WEIGHT};
}

const navigation game_navigation = {
    .values = {[GROUND] = FIELD, [WALL] = ROCK, [HEAVY] = FOREST},
    .name = "rp_game",
    .plan = tick_game,
    .picture = picture_of_land,
};

/* The driver's grid is only for drawing rock and forest. */
bool open_battlefield(world *it, const rp_unit_class *classes, size_t class_count, uint32_t players,
                      problem *why) {
    static const uint8_t shown[] = {
        [FIELD] = 1, [ROCK] = 0, [FOREST] = FOREST_WEIGHT, [WATER] = 1, [FORD] = 1};
    for (size_t i = 0; i < world_area(it); i++) {
        it->truth[i] = shown[it->terrain[i]];
        it->marks[i] = MARK_NONE;
    }
    rp_grid_def picture = rp_grid_defaults();
    rp_game_def def = rp_game_defaults();
    picture.width = def.width = it->width;
    picture.height = def.height = it->height;
    picture.weights = it->truth;
    def.terrain = it->terrain;
    def.classes = classes;
    def.class_count = class_count;
    def.players = players;
    it->stale = true;
    rp_status status = rp_grid_create(&picture, &it->driver.grid);
    if (status == RP_OK) status = rp_game_create(&def, &battlefield_of(it)->game);
    return status == RP_OK || fail_with(why, status);
}

void free_battlefield(world *it) {
    rp_crowd_destroy(battlefield_of(it)->crowd);
    rp_game_destroy(battlefield_of(it)->game);
}

static void put_up(world *it, building plan) {
    battlefield *const field = battlefield_of(it);
    if (field->building_count == MOST_BUILDINGS) return;
    const rp_status status = plan.is_gate
                                 ? rp_game_set_gate(field->game, plan.area, 1U << plan.side)
                                 : rp_game_place_building(field->game, plan.area);
    if (status != RP_OK) return;
    field->buildings[field->building_count++] = plan;
    it->stale = true;
}

void place_building(world *it, rp_rect area, int side) {
    put_up(it, (building){area, side, false, it->tick});
}

void place_gate(world *it, rp_rect area, int side) {
    put_up(it, (building){area, side, true, it->tick});
}

void raze_building(world *it, size_t index) {
    battlefield *const field = battlefield_of(it);
    const building gone = field->buildings[index];
    (gone.is_gate ? rp_game_remove_gate : rp_game_remove_building)(field->game, gone.area);
    field->buildings[index] = field->buildings[--field->building_count];
    if (field->mourn) field->mourn(it, gone.area);
    it->stale = true;
}

void raze_buildings_at(world *it, point at) {
    const battlefield *const field = battlefield_of(it);
    for (size_t i = field->building_count; i-- > 0;)
        if (rect_holds(field->buildings[i].area, cell_at(at))) raze_building(it, i);
}
