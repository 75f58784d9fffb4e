/* Four vehicles change sides through one door, by a plan. One is slow, and still none collide. */
#include <inttypes.h>
#include <replan/replan.h>
#include <stdio.h>

enum { VEHICLES = 4, SLOW = 0, MOST_TICKS = 200 };

static const rp_cell starts[VEHICLES] = {{0, 1}, {0, 5}, {10, 1}, {10, 5}};
static const rp_cell goals[VEHICLES] = {{10, 5}, {10, 1}, {0, 5}, {0, 1}};

static bool plan_trips(rp_fleet *fleet) {
    for (uint32_t i = 0, agent; i < VEHICLES; i++)
        if (rp_fleet_add(fleet, starts[i], &agent) != RP_OK ||
            rp_fleet_set_goal(fleet, agent, &goals[i]) != RP_OK)
            return false;
    rp_fleet_plan plan;
    if (rp_fleet_solve(fleet, RP_FLEET_ANYTIME, &(rp_budget){.work = 1000}, &plan) != RP_OK)
        return false;
    printf("the plan takes %u steps and costs %" PRIu64 "; none costs under %" PRIu64 "\n",
           plan.makespan, plan.sum_of_costs, plan.lower_bound);
    return true;
}

/* Simulates a vehicle, which drives to the first cell reserved for it. True at its goal. */
static bool drive(rp_fleet *fleet, uint32_t agent, int tick) {
    rp_fleet_move move;
    if (rp_fleet_next(fleet, agent, &move) != RP_OK) return false;
    if (move.cleared > 0 && (agent != SLOW || tick % 3 == 0))
        rp_fleet_set_position(fleet, agent, move.cells[0]);
    return move.arrived && move.cleared == 0;
}

static bool drive_plan(rp_fleet *fleet) {
    if (rp_fleet_follow_plan(fleet) != RP_OK) return false;
    for (int tick = 1; tick <= MOST_TICKS; tick++) {
        rp_fleet_tick(fleet, nullptr, nullptr); /* takes over if the plan has to be dropped */
        int arrived = 0;
        for (uint32_t agent = 0; agent < VEHICLES; agent++) arrived += drive(fleet, agent, tick);
        if (arrived < VEHICLES) continue;
        printf("with one at a third of the speed, all have arrived after %d ticks\n", tick);
        return true;
    }
    return false;
}

int main() {
    rp_grid_def def = rp_grid_defaults();
    def.width = 11;
    def.height = 7;
    rp_grid *grid;
    if (rp_grid_create(&def, &grid) != RP_OK) return 1;
    rp_grid_fill(grid, (rp_rect){5, 0, 1, 3}, RP_BLOCKED); /* these leave a door at 5, 3 */
    rp_grid_fill(grid, (rp_rect){5, 4, 1, 3}, RP_BLOCKED);

    rp_fleet *fleet;
    const bool done =
        rp_fleet_create(grid, nullptr, &fleet) == RP_OK && plan_trips(fleet) && drive_plan(fleet);
    rp_fleet_destroy(fleet);
    rp_grid_destroy(grid);
    return !done;
}
