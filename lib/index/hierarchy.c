#include "index/hierarchy.h"

enum { WORK_PER_CLUSTER = RP_WORK_PER_TILE / 2, WORK_PER_PORTAL = RP_WORK_PER_TILE / 2 };

rp_hierarchy rp_hierarchy_make(const rp_grid *grid, rp_memory *memory) {
    return (rp_hierarchy){.grid = grid, .memory = memory};
}

static void release_level(rp_memory *memory, const rp_level *level) {
    for (uint32_t i = 0; i < level->count; i++)
        rp_release(memory, level->clusters[i].costs, level->clusters[i].size, 1);
    rp_release(memory, level->clusters, level->count, sizeof *level->clusters);
}

void rp_hierarchy_destroy(rp_hierarchy *hierarchy) {
    release_level(hierarchy->memory, &hierarchy->tiles);
    release_level(hierarchy->memory, &hierarchy->blocks);
    RP_ARRAY_RELEASE(hierarchy->memory, hierarchy->outdated);
    RP_ARRAY_RELEASE(hierarchy->memory, hierarchy->labels);
}

static bool make_level(rp_level *level, rp_memory *memory, rp_rect frame, int32_t side) {
    const uint32_t columns = (uint32_t)((frame.width + side - 1) / side);
    const uint32_t count = (uint32_t)((frame.height + side - 1) / side) * columns;
    rp_cluster *const clusters = rp_allocate_zeroed(memory, count, sizeof *clusters);
    if (clusters) *level = (rp_level){clusters, columns, count, side, {frame.x, frame.y}};
    return clusters != nullptr;
}

static rp_outcome lay_out(rp_hierarchy *hierarchy) {
    const rp_grid *const grid = hierarchy->grid;
    rp_memory *const memory = hierarchy->memory;
    rp_hierarchy_destroy(hierarchy);
    *hierarchy = rp_hierarchy_make(grid, memory);
    const bool large = RP_MAX(grid->frame.width, grid->frame.height) > RP_LONG_TRIP;
    if (!make_level(&hierarchy->tiles, memory, grid->frame, RP_TILE_SIDE) ||
        (large &&
         !make_level(&hierarchy->blocks, memory, grid->frame, RP_BLOCK_SPAN * RP_TILE_SIDE)) ||
        !RP_ARRAY_RESERVE(memory, hierarchy->outdated, hierarchy->blocks.count))
        return RP_NO_MEMORY;
    hierarchy->tiling = rp_tiling_of(grid);
    hierarchy->changes = rp_all_tiles(&hierarchy->tiling, grid);
    return RP_DONE;
}

/* Steps cost the same both ways, so each portal's search also gives the costs back to it, and the
 * last needs none. */
static void measure_tile(const rp_grid *grid, const rp_cluster *cluster, rp_tile *tile) {
    const uint32_t count = rp_portal_count(cluster), sides_needed = rp_sides_needed(grid->moves);
    for (uint32_t from = 0; from < count; from++) {
        const rp_portal *const portals = rp_portals_of(cluster);
        const uint32_t place = rp_place_of_slot(portals[from].slot);
        rp_costs_from(cluster, from)[from] = rp_step_cost(
            rp_believed_at(tile, place % RP_TILE_SIDE, place / RP_TILE_SIDE), RP_WINDOW_SIDE,
            RP_DX[portals[from].step], RP_DY[portals[from].step], sides_needed);
        if (from + 1 == count) break;
        rp_offers offers;
        rp_tile_set_goal(tile, place);
        rp_kernel_of(grid)->lower(tile, sides_needed, &offers);
        for (uint32_t to = from + 1; to < count; to++)
            rp_costs_from(cluster, from)[to] = rp_costs_from(cluster, to)[from] =
                rp_slot_g(tile, portals[to].slot);
    }
}

static void outdate_block(rp_hierarchy *hierarchy, rp_cell cell) {
    const uint32_t number = rp_cluster_number(&hierarchy->blocks, cell);
    if (hierarchy->blocks.clusters[number].outdated) return;
    hierarchy->blocks.clusters[number].outdated = true;
    hierarchy->outdated.items[hierarchy->outdated.count++] = number;
}

static bool build_tile(rp_hierarchy *hierarchy, rp_cell corner, rp_meter *meter) {
    const rp_grid *const grid = hierarchy->grid;
    rp_tile tile;
    rp_tile_init_alone(&tile, rp_weight_at(grid, corner), grid->stride);
    rp_portal portals[RP_MOST_PORTALS];
    const uint32_t count = rp_find_portals(&tile, rp_sides_needed(grid->moves), portals);
    rp_cluster *const cluster =
        &hierarchy->tiles.clusters[rp_tile_number(&hierarchy->tiling, corner)];
    if (!rp_cluster_set_portals(cluster, hierarchy->memory, portals, count, false)) return false;
    measure_tile(grid, cluster, &tile);
    rp_meter_charge(meter, (uint64_t)count * WORK_PER_PORTAL);
    if (hierarchy->blocks.count > 0) outdate_block(hierarchy, corner);
    return true;
}

static rp_outcome refresh_tiles(rp_hierarchy *hierarchy, rp_meter *meter) {
    for (;;) {
        const rp_change_cursor before = hierarchy->changes;
        rp_cell corner;
        hierarchy->built |= before.sweep_left == 0;
        const rp_outcome next =
            rp_next_changed_corner(&hierarchy->changes, hierarchy->grid, &hierarchy->tiling, meter,
                                   WORK_PER_CLUSTER, &corner);
        if (next != RP_FOUND) return next;
        if (build_tile(hierarchy, corner, meter)) continue;
        hierarchy->changes = before;
        return RP_NO_MEMORY;
    }
}

rp_outcome rp_hierarchy_refresh(rp_hierarchy *hierarchy, rp_meter *meter) {
    if (!rp_same_rect(hierarchy->tiling.frame, hierarchy->grid->frame)) RP_DO(lay_out(hierarchy));
    RP_DO(refresh_tiles(hierarchy, meter));
    for (rp_tile_list *const left = &hierarchy->outdated; left->count > 0; left->count--) {
        if (!rp_meter_pay(meter, WORK_PER_CLUSTER)) return RP_PAUSED;
        RP_DO(rp_build_block(hierarchy, left->items[left->count - 1], meter));
    }
    return RP_DONE;
}
