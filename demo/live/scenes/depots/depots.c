#include "live/scenes/depots/depots.h"
#include "live/sim/terrain.h"

#include <string.h>

enum { YARD_WIDTH = 320, YARD_HEIGHT = 240, APRON = 9, LANE = 2, FORKLIFTS = 14 };

static const double pace = 0.6; /* cells of bare ground a tick */

size_t cheapest_depot(const depots *yard, rp_cell from) {
    int64_t costs[DEPOTS + 1] = {[NO_DEPOT] = INT64_MAX};
    size_t best = NO_DEPOT;
    for (size_t depot = 0; depot < DEPOTS; depot++) {
        rp_grid_table_cost(yard->table, from, depot, &costs[depot]);
        if (costs[depot] < costs[best]) best = depot;
    }
    return best;
}

void move_depot(world *it, size_t depot, point to) {
    depots *const yard = it->state;
    yard->places[depot] =
        cell_at((point){clamp(to.x, 0, it->width - 1), clamp(to.y, 0, it->height - 1)});
    rp_grid_table_set_waypoint(yard->table, depot, yard->places[depot]);
    it->stale = true;
}

static void refresh_table(navigator *it, const world *on, point, point, uint64_t work) {
    const instant began = now();
    it->status =
        rp_grid_table_refresh(((const depots *)on->state)->table, (rp_budget){.work = work});
    it->seconds = seconds_since(began);
}

static const navigation table_navigation = {ON_A_GRID, .name = "rp_grid_table",
                                            .learn = learn_weights, .plan = refresh_table};

/* Somewhere at random. If no depot can be reached from there, it tries again at the next tick. */
static void pick_up(world *it, carrier *which) {
    const double x = world_random(it, 0, it->width), y = world_random(it, 0, it->height);
    const rp_cell cell = cell_at((point){x, y});
    *which = (carrier){cell, centre_of(cell), 0, NO_DEPOT};
}

static void drive(world *it, carrier *which) {
    depots *const yard = it->state;
    const size_t depot = cheapest_depot(yard, which->cell);
    if (depot == NO_DEPOT) { /* one that is on its way waits for the obstacle to pass */
        if (which->depot == NO_DEPOT) pick_up(it, which);
        return;
    }
    which->depot = depot;
    which->shown = between(which->shown, centre_of(which->cell), 0.3);
    which->owed += pace;
    if (which->owed < 0) return;
    rp_cell next;
    rp_grid_table_step(yard->table, which->cell, depot, &next);
    which->owed -=
        distance(centre_of(which->cell), centre_of(next)) * rp_grid_weight(it->driver.grid, next);
    which->cell = next;
    if (!same_cell(next, yard->places[depot])) return;
    yard->deliveries++;
    pick_up(it, which);
}

static void run_yard(world *it) {
    depots *const yard = it->state;
    /* Obstacles have just moved. The time goes on the chart with the world's own, idle, refresh. */
    refresh_table(&it->driver, it, it->unit, it->goal, 0);
    it->timings.unfinished.seconds += it->driver.seconds;
    if (it->driver.status != RP_OK) return;
    for (size_t i = 0; i < CARRIERS; i++) drive(it, &yard->carriers[i]);
}

static void lay_yard(world *it, depots *yard) {
    lay_blobs(it, 40, 0.68, HEAVY);
    lay_blobs(it, 22, 0.66, WALL);
    for (size_t i = 0; i < DEPOTS; i++) {
        const double x = ((double)i + world_random(it, 0.3, 0.7)) / DEPOTS;
        const double y = world_random(it, 0.15, 0.35) + (double)(i % 2) / 2;
        yard->places[i] = cell_at((point){x * it->width, y * it->height});
        lay_shape(it, disc(centre_of(yard->places[i]), APRON), GROUND);
        if (i > 0) /* so that no depot begins walled in */
            lay_stroke(it, centre_of(yard->places[i - 1]), centre_of(yard->places[i]), LANE,
                       GROUND);
    }
    memcpy(it->truth, it->terrain, world_area(it));
}

static bool build_depots(world *it, problem *why) {
    depots *const yard = it->state;
    yard->held = NO_DEPOT;
    if (!world_make_map(it, &table_navigation, YARD_WIDTH, YARD_HEIGHT, why)) return false;
    it->unit = it->shown_unit = it->goal = (point){-1e6, -1e6}; /* it has neither */
    lay_yard(it, yard);

    const rp_grid_def map = {it->width, it->height, .weights = it->truth};
    const rp_grid_table_def def = {yard->places, DEPOTS, {0}};
    rp_status status = rp_grid_create(&map, &it->driver.grid);
    if (status == RP_OK) status = rp_grid_table_create(it->driver.grid, &def, &yard->table);
    if (status != RP_OK) return fail_with(why, status);
    world_refresh(it, world_bounds(it));
    scatter_obstacles(it, FORKLIFTS, 3, 6, 0.2);
    for (size_t i = 0; i < CARRIERS; i++) pick_up(it, &yard->carriers[i]);
    return true;
}

static void free_depots(world *it) { rp_grid_table_destroy(((depots *)it->state)->table); }

const scene depots_scene = {
    .name = "depots",
    .state_size = sizeof(depots),
    .build = build_depots,
    .tick = run_yard,
    .destroy = free_depots,
};
