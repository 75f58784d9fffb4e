/* A drone in a billion voxels flies through a window in a wall, which then shuts. Only the voxels
 * that the search reaches take memory. It moves along one axis at a time. */
#include <replan/replan.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, WALL_X = 500, MOVES = 6 };

typedef struct voxel {
    int x, y, z;
} voxel;

static const voxel moves[MOVES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
static const voxel near_window = {WALL_X, 300, 12}, far_window = {WALL_X, 306, 10};

static rp_state pack(voxel v) {
    return ((rp_state)v.z * SIDE + (rp_state)v.y) * SIDE + (rp_state)v.x;
}

static voxel unpack(rp_state s) {
    return (voxel){(int)(s % SIDE), (int)(s / SIDE % SIDE), (int)(s / SIDE / SIDE)};
}

static voxel add(voxel a, voxel b) { return (voxel){a.x + b.x, a.y + b.y, a.z + b.z}; }

static bool is_free(const bool *shut, voxel v) {
    if (v.x < 0 || v.y < 0 || v.z < 0 || v.x >= SIDE || v.y >= SIDE || v.z >= SIDE) return false;
    return v.x != WALL_X || pack(v) == pack(far_window) || (pack(v) == pack(near_window) && !*shut);
}

static void neighbours(void *shut, rp_state state, rp_arc_list *list) {
    const voxel here = unpack(state);
    for (int i = 0; i < MOVES && is_free(shut, here); i++)
        if (is_free(shut, add(here, moves[i]))) rp_arc_list_add(list, pack(add(here, moves[i])), 1);
}

static int64_t manhattan(void *, rp_state from, rp_state to) {
    const voxel a = unpack(from), b = unpack(to);
    return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z);
}

int main() {
    bool shut = false;
    rp_callback_graph_def def = rp_callback_graph_defaults();
    def.successors = def.predecessors = neighbours;
    def.estimate = manhattan;
    def.context = &shut;
    const rp_callback_planner_def how = rp_callback_planner_defaults();
    rp_callback_graph *graph;
    rp_callback_planner *planner;
    if (rp_callback_graph_create(&def, &graph) || rp_callback_planner_create(graph, &how, &planner))
        return 1;

    const rp_state drone = pack((voxel){480, 300, 10}), pad = pack((voxel){520, 300, 10});
    rp_state_path before, after;
    rp_callback_plan(planner, drone, pad, &before);

    shut = true; /* which changes the arcs into the window, and into the voxels round it */
    rp_state changed[1 + MOVES] = {pack(near_window)};
    for (int i = 0; i < MOVES; i++) changed[1 + i] = pack(add(near_window, moves[i]));
    rp_callback_graph_update(graph, changed, 1 + MOVES);
    rp_callback_plan(planner, drone, pad, &after);
    printf("%zu voxels by the near window, %zu by the far one\n", before.count, after.count);

    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
    return !(before.cost == 44 && after.cost == 52);
}
