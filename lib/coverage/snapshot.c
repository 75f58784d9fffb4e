#include "coverage/snapshot.h"

static rp_status copy_map(rp_map_snapshot *snapshot, const rp_inflated_map *map) {
    rp_costmap shown = map->shown;
    shown.data = map->given;
    bool continuous;
    RP_TRY(rp_inflated_map_init(&snapshot->map, &map->rules, map->memory));
    RP_TRY(rp_inflated_map_sync(&snapshot->map, &shown, &continuous));
    return rp_linker_init(&snapshot->linker, &snapshot->map);
}

rp_map_snapshot *rp_take_map_snapshot(const rp_inflated_map *map) {
    RP_ASSERT(!rp_grows(&map->rules));
    rp_map_snapshot *const snapshot = rp_allocate_zeroed(map->memory, 1, sizeof *snapshot);
    if (!snapshot || copy_map(snapshot, map) == RP_OK) return snapshot;
    rp_map_snapshot_destroy(snapshot);
    return nullptr;
}

void rp_map_snapshot_destroy(rp_map_snapshot *snapshot) {
    if (!snapshot) return;
    rp_memory *const memory = snapshot->map.memory;
    rp_linker_destroy(&snapshot->linker);
    rp_inflated_map_destroy(&snapshot->map);
    rp_release(memory, snapshot, 1, sizeof *snapshot);
}
