/* A carrier heads for the cheapest of three docks, and switches to another when a gate shuts. */
#include <replan/replan.h>
#include <stdio.h>

enum { SIDE = 100, DOCKS = 3 };

/* Returns DOCKS if none can be reached, or the table is not ready. */
static size_t cheapest_dock(const rp_grid_table *table, rp_cell from) {
    size_t best = DOCKS;
    int64_t least = INT64_MAX;
    for (size_t dock = 0; dock < DOCKS; dock++) {
        int64_t cost;
        if (rp_grid_table_cost(table, from, dock, &cost) == RP_PENDING) return DOCKS;
        if (cost >= least) continue;
        best = dock;
        least = cost;
    }
    return best;
}

static size_t drive(rp_grid *grid, rp_grid_table *table) {
    rp_cell carrier = {30, 50};
    for (int tick = 0; tick < 1000; tick++) {
        if (tick == 10) rp_grid_fill(grid, (rp_rect){10, 0, 1, 99}, RP_BLOCKED);
        rp_grid_table_refresh(table, (rp_budget){.work = 100});
        const size_t dock = cheapest_dock(table, carrier);
        if (dock == DOCKS) continue;
        rp_cell next;
        rp_grid_table_step(table, carrier, dock, &next);
        if (next.x == carrier.x && next.y == carrier.y) return dock;
        carrier = next;
    }
    return DOCKS;
}

int main() {
    rp_grid_def map = rp_grid_defaults();
    map.width = map.height = SIDE;
    rp_grid *grid;
    if (rp_grid_create(&map, &grid) != RP_OK) return 1;

    const rp_cell docks[DOCKS] = {{2, 50}, {70, 50}, {95, 5}};
    rp_grid_table_def def = rp_grid_table_defaults();
    def.waypoints = docks;
    def.waypoint_count = DOCKS;
    rp_grid_table *table;
    const rp_status status = rp_grid_table_create(grid, &def, &table);

    const size_t reached = status == RP_OK ? drive(grid, table) : DOCKS;
    if (reached < DOCKS) printf("the carrier reached dock %zu\n", reached);
    rp_grid_table_destroy(table);
    rp_grid_destroy(grid);
    return reached != 1;
}
