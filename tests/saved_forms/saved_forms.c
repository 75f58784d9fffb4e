/* Every reader gives the right values however its files were saved, and wherever. */
#include <replan/map_server.h>

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "support/testing.h"

typedef struct form {
    const char *folder;
    const char *beginning, *space, *newline, *ending; /* `ending` is the last newline */
    bool other_case;
} form;

static const form clean = {"clean", "", " ", "\n", "\n", false};

typedef struct path {
    char text[128];
} path;

static void put(FILE *file, const char *text) { assert_true(fputs(text, file) >= 0); }

static int swap_case(int c) { return isupper(c) ? tolower(c) : toupper(c); }

static path save(const form *how, const char *name, const char *text) {
    path saved;
    assert_true(mkdir(how->folder, S_IRWXU) == 0 || errno == EEXIST);
    (void)snprintf(saved.text, sizeof saved.text, "%s/%s", how->folder, name);
    FILE *const file = fopen(saved.text, "wb");
    assert_non_null(file);
    put(file, how->beginning);
    for (; *text; text++) {
        const char letter[] = {(char)(how->other_case ? swap_case(*text) : *text), '\0'};
        put(file, *text == '\n' ? how->newline : *text == ' ' ? how->space : letter);
    }
    put(file, how->ending);
    assert_int_equal(fclose(file), 0);
    return saved;
}

static void assert_read(rp_status status, const rp_file_error *error) {
    assert_string_equal(error->message, "");
    assert_ok(status);
}

static void assert_map_reads(const form *how) {
    const path map = save(how, "room.map", "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.");
    rp_grid *grid;
    rp_file_error error;
    uint8_t weights[8];
    assert_read(rp_grid_load(map.text, nullptr, &grid, &error), &error);
    assert_true(rp_grid_bounds(grid).width == 4 && rp_grid_bounds(grid).height == 2);
    assert_ok(rp_grid_read(grid, rp_grid_bounds(grid), weights, 4));
    assert_memory_equal(weights, "\1\1\1\0\0\0\0\1", sizeof weights);
    rp_grid_destroy(grid);
}

static void assert_scenarios_read(const form *how) {
    const path scen =
        save(how, "room.scen", "version 1.0\n0 7 4 2 0 0 1 0 1\n3 8 4 2 0 1 3 0 3.4125e0");
    rp_scenarios *list;
    rp_file_error error;
    assert_read(rp_scenarios_load(scen.text, nullptr, &list, &error), &error);
    assert_int_equal(list->count, 2);
    const rp_scenario last = list->items[1];
    assert_string_equal(last.map, "8");
    assert_true(last.width == 4 && last.height == 2 && last.length == 3.4125);
    assert_true(last.start.x == 0 && last.start.y == 1 && last.goal.x == 3 && last.goal.y == 0);
    rp_scenarios_destroy(list);
}

static void assert_graph_reads(const form *how) {
    const path gr = save(how, "roads.gr", "c two roads\np sp 2 2\na 1 2 1000\na 2 1 -7");
    const path co = save(how, "roads.co", "c their ends\np aux sp co 2\nv 2 1.5 -2\nv 1 0 0.25");
    rp_graph *graph;
    rp_file_error error;
    rp_graph_arc arc;
    assert_read(rp_graph_load(gr.text, co.text, nullptr, &graph, &error), &error);
    assert_true(rp_graph_node_count(graph) == 2 && rp_graph_arc_count(graph) == 2);
    assert_ok(rp_graph_read_arc(graph, 1, &arc));
    assert_true(arc.from == 1 && arc.to == 0 && arc.cost == -7);
    const rp_position *const at = rp_graph_positions(graph);
    assert_true(at[0].x == 0 && at[0].y == 0.25 && at[1].x == 1.5 && at[1].y == -2);
    rp_graph_destroy(graph);
}

static void assert_robot_map_reads(const form *how) {
    save(how, "1", "P2\n# a room\n3 2\n255\n0 254 205\n254 254 0");
    const path yaml = save(how, "room.yaml",
                           "image: 1\nmode: trinary\nresolution: 0.05\norigin: [-1.5, 2, 0.25]\n"
                           "negate: false\noccupied_thresh: 0.65\nfree_thresh: 0.196");
    rp_costmap *map;
    rp_file_error error;
    assert_read(rp_map_server_load(yaml.text, nullptr, &map, &error), &error);
    assert_true(map->width == 3 && map->height == 2 && map->resolution == 0.05);
    assert_true(map->origin.x == -1.5 && map->origin.y == 2 && map->origin.yaw == 0.25);
    assert_memory_equal(map->data, ((const int8_t[]){0, 0, 100, 100, 0, -1}), 6);
    rp_map_server_destroy(map);
}

static void assert_all_read(const form *how) {
    assert_map_reads(how);
    assert_scenarios_read(how);
    assert_graph_reads(how);
    assert_robot_map_reads(how);
}

static void the_way_of_saving_makes_no_difference(void **) {
    static const form forms[] = {
        {"crlf", "", " ", "\r\n", "\r\n", false},
        {"cr", "", " ", "\r", "\r", false},
        {"byte-order-mark", "\xef\xbb\xbf", " ", "\n", "\n", false},
        {"trailing-spaces", "", " ", " \t\n", "  \n", false},
        {"blank-lines", "\n", " ", "\n\n  \n", "\n\n\n", false},
        {"tabs", "", "\t", "\n", "\n", false},
        {"many-spaces", "", "   ", "\n", "\n", false},
        {"other-case", "", " ", "\n", "\n", true},
        {"no-final-newline", "", " ", "\n", "", false},
        {"cartes d'\xc3\xa9t\xc3\xa9 100%s", "", " ", "\n", "\n", false},
        {"all-at-once", "\xef\xbb\xbf\r\n", " \t", " \r\n\r\n", "", true},
    };
    assert_all_read(&clean);
    for (const form *how = forms; how < forms + sizeof forms / sizeof *forms; how++) {
        print_message("%s\n", how->folder);
        assert_all_read(how);
    }
}

static void a_decimal_comma_in_the_locale_makes_no_difference(void **) {
    if (!setlocale(LC_NUMERIC, "comma")) skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_all_read(&clean);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_way_of_saving_makes_no_difference),
        cmocka_unit_test(a_decimal_comma_in_the_locale_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
