#include "floor/job.h"

bool rp_joint_plan_init(rp_joint_plan *plan, const rp_fleet_job *job) {
    plan->paths = rp_allocate_zeroed(job->memory, job->count, sizeof *plan->paths);
    plan->count = plan->paths ? job->count : 0;
    return plan->paths;
}

void rp_joint_plan_destroy(rp_joint_plan *plan, rp_memory *memory) {
    for (uint32_t i = 0; i < plan->count; i++) RP_ARRAY_RELEASE(memory, plan->paths[i]);
    rp_release(memory, plan->paths, plan->count, sizeof *plan->paths);
    *plan = (rp_joint_plan){};
}

uint64_t rp_path_cost(const rp_floor *floor, const rp_sites *path) {
    if (floor->heavy_count == 0) return path->count - 1;
    uint64_t cost = 0;
    for (size_t i = 1; i < path->count; i++)
        cost += rp_move_cost(floor, path->items[i - 1], path->items[i]);
    return cost;
}

uint64_t rp_sum_of_costs(const rp_floor *floor, const rp_joint_plan *plan) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < plan->count; i++) sum += rp_path_cost(floor, &plan->paths[i]);
    return sum;
}
