/* A floor plan with one-way doors. A grid cannot tell the two ways apart, so it becomes a graph. */
#include <replan/replan.h>
#include <stdio.h>

enum { WIDTH = 11, HEIGHT = 5, CELLS = WIDTH * HEIGHT };

/* An arrow is a door that can be passed only that way. */
/* clang-format off */
static const char plan[HEIGHT][WIDTH + 1] = {
    "###########",
    "#....>....#",
    "#....#....#",
    "#....<....#",
    "###########",
};
/* clang-format on */

static rp_node_id node_at(int x, int y) { return (rp_node_id)(y * WIDTH + x); }

static bool passable(char cell, int dx) {
    return cell == '.' || (cell == '>' && dx > 0) || (cell == '<' && dx < 0);
}

static rp_status make_graph(rp_graph **graph) {
    static const rp_cell steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    rp_position positions[CELLS];
    rp_graph_arc arcs[4 * CELLS];
    rp_graph_def def = rp_graph_defaults();
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            positions[def.node_count++] = (rp_position){x, y};
            for (const rp_cell *d = steps; d < steps + 4; d++)
                if (passable(plan[y][x], d->x) && passable(plan[y + d->y][x + d->x], d->x))
                    arcs[def.arc_count++] =
                        (rp_graph_arc){node_at(x, y), node_at(x + d->x, y + d->y), 1};
        }
    def.positions = positions;
    def.arcs = arcs;
    return rp_graph_create(&def, graph);
}

int main() {
    const rp_graph_planner_def how = rp_graph_planner_defaults();
    rp_graph *graph;
    rp_graph_planner *planner;
    if (make_graph(&graph) || rp_graph_planner_create(graph, &how, &planner)) return 1;

    const rp_node_id lobby = node_at(1, 1), gate = node_at(9, 1);
    rp_graph_path in, out, locked;
    rp_graph_plan(planner, lobby, gate, &in);
    rp_graph_plan(planner, gate, lobby, &out);
    rp_arc_id exit_door = 0;
    rp_graph_find_arc(graph, node_at(6, 3), node_at(5, 3), &exit_door);
    rp_graph_update(graph, &(rp_arc_change){exit_door, RP_CLOSED}, 1);
    const rp_status status = rp_graph_plan(planner, gate, lobby, &locked);
    printf("%zu steps in, %zu out; with the exit locked, %s\n", in.arc_count, out.arc_count,
           rp_status_text(status));

    rp_graph_planner_destroy(planner);
    rp_graph_destroy(graph);
    return !(in.cost == 8 && out.cost == 12 && status == RP_NO_PATH);
}
