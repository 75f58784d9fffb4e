/* A job of multi-agent path finding, as every solver gets it, and a plan for it. */
#ifndef RP_FLOOR_JOB_H
#define RP_FLOOR_JOB_H

#include "floor/distances.h"

/* Starts are open and all differ, and so are goals. Each start leads to its goal. */
typedef struct rp_fleet_job {
    const rp_floor *floor;
    rp_memory *memory;
    const rp_site *starts;
    const rp_distances *tables;  /* with the goals; for rp_cost_after() */
    const uint32_t *least_costs; /* of each agent alone */
    uint64_t seed;
    size_t search_memory; /* a search that would hold more bytes ends with RP_OVERFLOWED */
    uint32_t count;
    bool allow_cycles;
} rp_fleet_job;

/* For each agent, its site at each step up to its last arrival. */
typedef struct rp_joint_plan {
    rp_sites *paths;
    uint32_t count;
} rp_joint_plan;

/* With empty paths. Destroy it even after a failure. */
bool rp_joint_plan_init(rp_joint_plan *plan, const rp_fleet_job *job);
void rp_joint_plan_destroy(rp_joint_plan *plan, rp_memory *memory);

static inline void rp_swap_plans(rp_joint_plan *one, rp_joint_plan *other) {
    const rp_joint_plan first = *one;
    *one = *other;
    *other = first;
}

/* Drops the waits after the last arrival. */
static inline void rp_trim_path(rp_sites *path) {
    while (path->count > 1 && path->items[path->count - 2] == path->items[path->count - 1])
        path->count--;
}

static inline rp_site rp_site_in_step(const rp_sites *path, size_t step) {
    return path->items[RP_MIN(step, path->count - 1)];
}

uint64_t rp_path_cost(const rp_floor *floor, const rp_sites *path);
uint64_t rp_sum_of_costs(const rp_floor *floor, const rp_joint_plan *plan);

/* The next of a sequence that is the same on every machine: SplitMix64's upper half. */
static inline uint32_t rp_random_word(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)((bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb) >> 32);
}

static inline uint32_t rp_random_below(uint64_t *state, size_t limit) {
    return (uint32_t)((uint64_t)rp_random_word(state) * limit >> 32);
}

#endif
