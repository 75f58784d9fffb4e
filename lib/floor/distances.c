#include "floor/distances.h"

static bool have(rp_memory *memory, void **block, size_t size) {
    if (!*block) *block = rp_allocate(memory, size, 1);
    return *block;
}

bool rp_distance_workspace_prepare(rp_distance_workspace *workspace, const rp_floor *floor,
                                   bool for_bits) {
    rp_memory *const memory = floor->memory;
    workspace->floor = floor;
    if (for_bits)
        return have(memory, &workspace->unseen, floor->size / 8) &&
               have(memory, &workspace->seeds, rp_flood_seeds_size(floor));
    if (!workspace->settled) workspace->settled = rp_allocate(memory, floor->size, sizeof(rp_site));
    return workspace->settled && have(memory, &workspace->links, rp_bucket_links_size(floor)) &&
           RP_ARRAY_RESERVE(memory, workspace->frontier, 2 * (size_t)floor->size);
}

void rp_distance_workspace_destroy(rp_distance_workspace *workspace) {
    const rp_floor *const floor = workspace->floor;
    if (!floor) return;
    rp_release(floor->memory, workspace->unseen, floor->size / 8, 1);
    rp_release(floor->memory, workspace->seeds, rp_flood_seeds_size(floor), 1);
    rp_release(floor->memory, workspace->links, rp_bucket_links_size(floor), 1);
    rp_release(floor->memory, workspace->settled, floor->size, sizeof(rp_site));
    RP_ARRAY_RELEASE(floor->memory, workspace->frontier);
}

bool rp_distances_build(rp_distances *table, rp_distance_workspace *workspace,
                        const rp_floor *floor, rp_site goal, rp_site start, uint32_t *cost) {
    *table = (rp_distances){.goal = goal};
    if (!rp_distance_workspace_prepare(workspace, floor, rp_floor_is_plain(floor))) return false;
    if (rp_floor_is_plain(floor)) {
        table->bits = rp_allocate(floor->memory, floor->size / 64, sizeof *table->bits);
        if (table->bits) *cost = rp_flood_bits(workspace, table, start);
        return table->bits;
    }
    table->values = rp_allocate(floor->memory, floor->size, sizeof *table->values);
    if (!table->values) return false;
    rp_dijkstra_whole(workspace, &floor->prices, table);
    *cost = rp_cost_after(floor, table, start, start, 0);
    return true;
}

void rp_distances_release(rp_distances *table, const rp_floor *floor) {
    rp_release(floor->memory, table->bits, floor->size / 64, sizeof *table->bits);
    rp_release(floor->memory, table->values,
               rp_is_local(table) ? table->rows * table->columns : floor->size,
               sizeof *table->values);
    *table = (rp_distances){};
}
