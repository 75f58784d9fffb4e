/* A warehouse robot drives forward or turns on the spot, and pays for both. Its states are
 * (x, y, heading), and its heuristic counts the turns that it cannot avoid. */
#include <replan/replan.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 32, HEADINGS = 4, DRIVE = 2, TURN = 5 };
enum { EAST, NORTH, WEST, SOUTH };
static const int dx[HEADINGS] = {1, 0, -1, 0}, dy[HEADINGS] = {0, 1, 0, -1};

typedef struct pose {
    int x, y, heading;
} pose;

static rp_state pack(pose p) {
    return (rp_state)(p.y * SIDE + p.x) * HEADINGS + (rp_state)p.heading;
}

static pose unpack(rp_state s) {
    return (pose){(int)(s / HEADINGS % SIDE), (int)(s / HEADINGS / SIDE), (int)(s % HEADINGS)};
}

static bool is_floor(pose p) {
    const bool shelf = p.x == 10 && p.y < 20;
    return p.x >= 0 && p.y >= 0 && p.x < SIDE && p.y < SIDE && !shelf;
}

/* `way` is 1 for where the robot can go, and -1 for where it can have come from. */
static void list_moves(rp_state state, int way, rp_arc_list *list) {
    const pose p = unpack(state);
    const pose next = {p.x + way * dx[p.heading], p.y + way * dy[p.heading], p.heading};
    if (is_floor(p) && is_floor(next)) rp_arc_list_add(list, pack(next), DRIVE);
    for (int turn = 1; turn < HEADINGS; turn += 2)
        rp_arc_list_add(list, pack((pose){p.x, p.y, (p.heading + turn) % HEADINGS}), TURN);
}

static void successors(void *, rp_state state, rp_arc_list *list) { list_moves(state, 1, list); }

static void predecessors(void *, rp_state state, rp_arc_list *list) { list_moves(state, -1, list); }

static int turns(int from, int to) { return from == to ? 0 : (from - to) % 2 != 0 ? 1 : 2; }

/* The exact cost on an empty floor, where the robot must face each way that it has to go. */
static int64_t estimate(void *, rp_state from, rp_state to) {
    const pose a = unpack(from), b = unpack(to);
    const int along = a.x == b.x ? a.heading : a.x < b.x ? EAST : WEST;
    const int across = a.y == b.y ? a.heading : a.y < b.y ? NORTH : SOUTH;
    const int x_first = turns(a.heading, along) + turns(along, across) + turns(across, b.heading);
    const int y_first = turns(a.heading, across) + turns(across, along) + turns(along, b.heading);
    return DRIVE * (abs(a.x - b.x) + abs(a.y - b.y)) +
           TURN * (x_first < y_first ? x_first : y_first);
}

int main() {
    rp_callback_graph_def def = rp_callback_graph_defaults();
    def.successors = successors;
    def.predecessors = predecessors;
    def.estimate = estimate;
    const rp_callback_planner_def how = rp_callback_planner_defaults();
    rp_callback_graph *graph;
    rp_callback_planner *planner;
    if (rp_callback_graph_create(&def, &graph) || rp_callback_planner_create(graph, &how, &planner))
        return 1;

    rp_state_path path;
    rp_callback_plan(planner, pack((pose){2, 2, NORTH}), pack((pose){20, 5, SOUTH}), &path);
    for (size_t i = 1; i < path.count; i++) {
        const pose p = unpack(path.states[i]);
        if (p.heading != unpack(path.states[i - 1]).heading) printf("turn at (%d,%d)\n", p.x, p.y);
    }

    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
    return path.cost != (18 + 18 + 15) * DRIVE + 2 * TURN; /* up, over the shelf, and down */
}
