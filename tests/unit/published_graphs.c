/* The known answers on public graphs and on a public voxel map. */
#include "support/networks.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE = 256, PATH = 4096 };

/* Opens a file of the test data, past its headings. */
static FILE *open_table(const char *path, int headings) {
    FILE *const file = fopen(path, "r");
    if (!file) skip();
    char line[LINE];
    while (headings-- > 0) assert_non_null(fgets(line, sizeof line, file));
    return file;
}

/* Reads a row whose first column names a graph. Returns the rest of it, or null at the end. */
static char *next_row(FILE *table, char line[LINE]) {
    char *const tab = fgets(line, LINE, table) ? strchr(line, '\t') : nullptr;
    if (!tab) return nullptr;
    *tab = '\0';
    return tab + 1;
}

static rp_graph *load(const char *name) {
    char path[PATH];
    (void)snprintf(path, sizeof path, TEST_DATA "/graphs/%s", name);
    const char *co = strcmp(name, "san_joaquin.gr") ? nullptr : TEST_DATA "/graphs/san_joaquin.co";
    rp_graph *graph;
    assert_ok(rp_graph_load(path, co, nullptr, &graph, nullptr));
    return graph;
}

static void check_answer(const rp_graph *graph, rp_algorithm algorithm, char *row) {
    const rp_node_id start = (rp_node_id)strtoul(row, &row, 10) - 1;
    const rp_node_id goal = (rp_node_id)strtoul(row, &row, 10) - 1;
    const int64_t cost = strstr(row, "no path") ? INT64_MAX : strtoll(row, nullptr, 10);
    rp_graph_planner *planner;
    rp_graph_path path;
    assert_ok(
        rp_graph_planner_create(graph, &(rp_graph_planner_def){.algorithm = algorithm}, &planner));
    const rp_status status = rp_graph_plan(planner, start, goal, &path);
    if (status == RP_NEGATIVE_COST) {
        assert_true(rp_graph_negative_arc_count(graph) > 0 && algorithm != RP_AUTO);
    } else {
        assert_status(status, cost == INT64_MAX ? RP_NO_PATH : RP_OK);
        assert_int_equal(path.cost, cost);
    }
    rp_graph_planner_destroy(planner);
}

static void every_optimal_search_gives_the_known_costs(void **) {
    FILE *const table = open_table(TEST_DATA "/graphs/expected.tsv", 1);
    char name[LINE], loaded[LINE] = "";
    rp_graph *graph = nullptr;
    for (char *row; (row = next_row(table, name));) {
        if (strcmp(name, loaded) != 0) {
            rp_graph_destroy(graph);
            graph = load(memcpy(loaded, name, LINE));
        }
        for (rp_algorithm algorithm = RP_AUTO; algorithm < RP_IDA_STAR; algorithm++)
            if (algorithm != RP_JPS) check_answer(graph, algorithm, row);
    }
    assert_non_null(graph);
    rp_graph_destroy(graph);
    (void)fclose(table);
}

static void negative_cycles_are_found_where_they_are_known(void **) {
    FILE *const table = open_table(TEST_DATA "/graphs/cycles.tsv", 1);
    char name[LINE];
    int cycles = 0;
    for (const char *row; (row = next_row(table, name));) {
        rp_graph *const graph = load(name);
        network net = network_of_graph(graph);
        const rp_graph_planner_def how = rp_graph_planner_defaults();
        rp_graph_planner *planner;
        rp_graph_path cycle;
        assert_ok(rp_graph_planner_create(graph, &how, &planner));
        const bool known = *row == 'y';
        assert_status(rp_graph_find_negative_cycle(planner, &cycle),
                      known ? RP_NEGATIVE_CYCLE : RP_OK);
        if (known)
            assert_true(network_holds(&net, &cycle) && cycle.cost < 0 &&
                        cycle.nodes[0] == cycle.nodes[cycle.arc_count]);
        cycles += known;
        rp_graph_planner_destroy(planner);
        rp_graph_destroy(graph);
        network_free(&net);
    }
    assert_true(cycles > 0);
    (void)fclose(table);
}

/* A state is a voxel's place in a cube that leaves a blocked rim round the map. */
enum { CUBE = 256, RIM = 1 + CUBE + CUBE * CUBE };
static const int64_t move_costs[] = {0, 1000000000, 1414213562, 1732050808}; /* by axes moved on */

static rp_state read_voxel(char **text) {
    rp_state voxel = RIM;
    for (rp_state stride = 1; stride < (rp_state)CUBE * CUBE * CUBE; stride *= CUBE)
        voxel += stride * strtoul(*text, text, 10);
    return voxel;
}

/* A move needs its whole bounding box free. */
static void moves(void *context, rp_state state, rp_arc_list *list) {
    const bool *const at = (const bool *)context + state;
    for (int move = 0; move < 27; move++) {
        const int x = move % 3 - 1, y = (move / 3 % 3 - 1) * CUBE, z = (move / 9 - 1) * CUBE * CUBE;
        if (move != 13 && at[0] && at[x] && at[y] && at[z] && at[x + y] && at[x + z] && at[y + z] &&
            at[x + y + z])
            rp_arc_list_add(list, state + (rp_state)(x + y + z), move_costs[!!x + !!y + !!z]);
    }
}

static int64_t open_distance(void *, rp_state from, rp_state to) {
    int most = 0, least = CUBE, sum = 0;
    for (int axis = 0; axis < 3; axis++, from /= CUBE, to /= CUBE) {
        const int gap = abs((int)(from % CUBE) - (int)(to % CUBE));
        most = gap > most ? gap : most;
        least = gap < least ? gap : least;
        sum += gap;
    }
    const int middle = sum - most - least;
    return least * move_costs[3] + (middle - least) * move_costs[2] +
           (most - middle) * move_costs[1];
}

static bool *read_free_voxels() {
    FILE *const map = open_table(TEST_DATA "/voxels/Simple.3dmap", 0);
    bool *const is_free = calloc((size_t)CUBE * CUBE * CUBE, sizeof *is_free);
    char line[LINE], *text = line + strlen("voxel");
    assert_true(is_free && fgets(line, sizeof line, map));
    const rp_state size = read_voxel(&text) - RIM;
    for (rp_state z = 0; z < size / CUBE / CUBE; z++)
        for (rp_state y = 0; y < size / CUBE % CUBE; y++)
            memset(is_free + RIM + (z * CUBE + y) * CUBE, true, (size_t)(size % CUBE));
    /* NOLINTNEXTLINE(*ArrayBound): the published voxels lie within the cube */
    while ((text = fgets(line, sizeof line, map))) is_free[read_voxel(&text)] = false;
    (void)fclose(map);
    return is_free;
}

/* Every 25th scenario; or with REPLAN_ALL_VOXELS in the environment, all 10,000. */
static void voxel_paths_have_the_published_lengths(void **) {
    const int stride = getenv("REPLAN_ALL_VOXELS") ? 1 : 25;
    FILE *const scenarios = open_table(TEST_DATA "/voxels/Simple.3dmap.3dscen", 2);
    const rp_callback_graph_def def = {moves, moves, open_distance, read_free_voxels(), {0}};
    const rp_callback_planner_def how = rp_callback_planner_defaults();
    rp_callback_graph *graph;
    rp_callback_planner *planner;
    assert_ok(rp_callback_graph_create(&def, &graph));
    assert_ok(rp_callback_planner_create(graph, &how, &planner));
    char line[LINE];
    int count = 0;
    for (char *text; (text = fgets(line, sizeof line, scenarios));) {
        if (count++ % stride != 0) continue;
        const rp_state start = read_voxel(&text), goal = read_voxel(&text);
        rp_state_path path;
        assert_ok(rp_callback_plan(planner, start, goal, &path));
        assert_true(fabs((double)path.cost / (double)move_costs[1] - strtod(text, nullptr)) < 1e-5);
    }
    assert_int_equal(count, 10000);
    rp_callback_planner_destroy(planner);
    rp_callback_graph_destroy(graph);
    free(def.context);
    (void)fclose(scenarios);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_optimal_search_gives_the_known_costs),
        cmocka_unit_test(negative_cycles_are_found_where_they_are_known),
        cmocka_unit_test(voxel_paths_have_the_published_lengths),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
