/* Six vehicles shuttle across a hall that is mapped in metres. One is slow, and an aisle closes. */
#include <replan/replan.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 160, VEHICLES = 6, SLOW = 0, TICKS = 300 };

/* Map cells along one side of a fleet's cell: 0.8 m, for vehicles that turn within 0.72 m. */
constexpr int SPAN = 16;

static uint8_t costs[HEIGHT][WIDTH]; /* 16 m by 8 m, with its corner at 0, 0 */
static const rp_costmap map = {costs, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};

static rp_cell cell_at(double x, double y) {
    return (rp_cell){(int32_t)(x / map.resolution) / SPAN, (int32_t)(y / map.resolution) / SPAN};
}

static double in_metres(int32_t index) { return (index + 0.5) * SPAN * map.resolution; }

/* A fleet's cell stays open only if all the map under it is free. */
static void block_cells(rp_grid *grid) {
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            if (costs[y][x] != RP_COST_FREE)
                rp_grid_fill(grid, (rp_rect){x / SPAN, y / SPAN, 1, 1}, RP_BLOCKED);
}

/* Simulates a vehicle, which drives to the first cell reserved for it. True at its goal. */
static bool drive(rp_fleet *fleet, uint32_t agent, rp_cell goal) {
    rp_fleet_move move;
    if (rp_fleet_next(fleet, agent, &move) != RP_OK || move.cleared == 0) return false;
    rp_fleet_set_position(fleet, agent, move.cells[0]);
    return move.cells[0].x == goal.x && move.cells[0].y == goal.y;
}

/* Returns how many trips the slow vehicle has made. */
static int run_shift(rp_fleet *fleet, rp_grid *grid) {
    int trips[VEHICLES] = {};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == TICKS / 2) { /* something falls across the middle aisle */
            for (int y = 64; y < 96; y++) costs[y][160] = RP_COST_LETHAL;
            block_cells(grid);
        }
        if (rp_fleet_tick(fleet, nullptr, nullptr) != RP_OK) return 0;
        for (uint32_t agent = 0; agent < VEHICLES; agent++) {
            const rp_cell goal = cell_at(trips[agent] % 2 ? 1 : 15, 1.0 + agent);
            rp_fleet_set_goal(fleet, agent, &goal);
            if ((agent == SLOW && tick % 3 != 0) || !drive(fleet, agent, goal)) continue;
            printf("%u is at %.1f, %.1f m\n", agent, in_metres(goal.x), in_metres(goal.y));
            trips[agent]++;
        }
    }
    return trips[SLOW];
}

int main() {
    for (int y = 20; y < 140; y++) /* two racks, which leave three aisles */
        if (y < 60 || y >= 100) memset(&costs[y][70], RP_COST_LETHAL, 180);
    rp_grid_def def = rp_grid_defaults();
    def.width = WIDTH / SPAN;
    def.height = HEIGHT / SPAN;
    rp_grid *grid;
    if (rp_grid_create(&def, &grid) != RP_OK) return 1;
    block_cells(grid);

    rp_fleet *fleet;
    bool ok = rp_fleet_create(grid, nullptr, &fleet) == RP_OK;
    const rp_rect lane = {4, 0, 12, 1}; /* the first aisle is one-way */
    rp_fleet_set_directions(fleet, lane, RP_ANY_DIRECTION & ~RP_MINUS_X);
    for (uint32_t i = 0, agent; ok && i < VEHICLES; i++)
        ok = rp_fleet_add(fleet, cell_at(1, 1.0 + i), &agent) == RP_OK;
    ok = ok && run_shift(fleet, grid) >= 3;
    rp_fleet_destroy(fleet);
    rp_grid_destroy(grid);
    return !ok;
}
