#include "pilot/lookahead.h"

bool rp_lookahead_init(rp_lookahead *ahead, const rp_floor *floor, uint64_t seed) {
    *ahead = (rp_lookahead){.floor = floor, .rng = seed};
    const size_t layer_size = (size_t)RP_LOAD_PLANES * floor->size;
    ahead->loads = rp_allocate_zeroed(floor->memory, RP_LOOKAHEAD_STEPS + 1, layer_size);
    for (size_t step = 0; ahead->loads && step < RP_LOOKAHEAD_STEPS; step++)
        ahead->layers[step] = ahead->loads + step * layer_size;
    return ahead->loads;
}

void rp_lookahead_destroy(rp_lookahead *ahead) {
    if (ahead->floor)
        rp_release(ahead->floor->memory, ahead->loads, RP_LOOKAHEAD_STEPS + 1,
                   (size_t)RP_LOAD_PLANES * ahead->floor->size);
}

/* Loads wrap round, so that taking one off always undoes putting it on. */
static void add_load(rp_lookahead *ahead, const rp_local_path *local_path, uint32_t steps,
                     int weight) {
    const rp_floor *const floor = ahead->floor;
    rp_site site = local_path->start;
    for (uint32_t step = 0; step < steps; step++) {
        uint8_t *const layer = ahead->layers[step];
        const uint32_t action = local_path->actions[step];
        uint8_t *const edge = &layer[rp_edge_of(floor, site, action)];
        *edge = (uint8_t)(*edge + (action == RP_STAY ? 0 : weight));
        site = rp_beside(floor, site, action);
        layer[site] = (uint8_t)(layer[site] + weight);
    }
}

bool rp_local_path_is_clear(const rp_lookahead *ahead, const rp_local_path *local_path) {
    bool is_clear = local_path->is_ideal;
    rp_site site = local_path->start;
    for (uint32_t step = 0; is_clear && step < local_path->count; step++) {
        const uint32_t action = local_path->actions[step];
        const uint8_t *const layer = ahead->layers[step];
        is_clear = action == RP_STAY ||
                   layer[rp_edge_of(ahead->floor, site, action)] == local_path->weight;
        site = rp_beside(ahead->floor, site, action);
        is_clear &= layer[site] == local_path->weight;
    }
    return is_clear;
}

void rp_local_path_place(rp_lookahead *ahead, const rp_local_path *local_path) {
    add_load(ahead, local_path, local_path->count, local_path->weight);
}

void rp_local_path_withdraw(rp_lookahead *ahead, rp_local_path *local_path) {
    add_load(ahead, local_path, local_path->count, -local_path->weight);
    local_path->count = 0;
}

void rp_local_path_advance(rp_lookahead *ahead, rp_local_path *local_path) {
    if (local_path->count == 0) return;
    add_load(ahead, local_path, 1, -local_path->weight);
    local_path->start = rp_beside(ahead->floor, local_path->start, local_path->actions[0]);
    if (local_path->actions[0] != RP_STAY) local_path->heading = local_path->actions[0];
    memmove(local_path->actions, local_path->actions + 1, sizeof local_path->actions - 1);
    local_path->count--;
}

void rp_lookahead_advance(rp_lookahead *ahead) {
    uint8_t *const spent = ahead->layers[0];
    memmove(ahead->layers, ahead->layers + 1, (RP_LOOKAHEAD_STEPS - 1) * sizeof *ahead->layers);
    ahead->layers[RP_LOOKAHEAD_STEPS - 1] = spent;
}

rp_site rp_local_path_after(const rp_lookahead *ahead, const rp_local_path *local_path,
                            rp_site site, uint32_t steps) {
    if (steps >= local_path->count) return RP_NOWHERE;
    rp_site at = local_path->start;
    for (uint32_t step = 0; step < steps; step++)
        at = rp_beside(ahead->floor, at, local_path->actions[step]);
    const rp_site next = rp_beside(ahead->floor, at, local_path->actions[steps]);
    for (uint32_t step = 0; step <= steps; step++)
        if (ahead->layers[step][next] != (step == steps ? local_path->weight : 0))
            return RP_NOWHERE;
    return at == site ? next : RP_NOWHERE;
}
