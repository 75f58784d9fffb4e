/* Reading .gr and .co files. */
#include "support/ledger.h"
#include "support/testing.h"

#include <string.h>

static const char triangle[] = "c three nodes\np sp 3 3\na 1 2 5\na 2 3 -7\na 3 3 0\n";
static const char corners[] = "p aux sp co 3\nv 3 -5 6\nv 1 0 0\nv 2 1.5 2\n";

static rp_status parse(const char *gr, const char *co, ledger *accounts, rp_graph **graph,
                       rp_file_error *error) {
    const rp_allocator allocator = ledger_allocator(accounts);
    return rp_graph_parse(gr, strlen(gr), co, co ? strlen(co) : 0, &allocator, graph, error);
}

static void files_as_people_save_them_read_alike(void **) {
    const char *const files[] = {
        triangle,
        "\xEF\xBB\xBF"
        "c\r\nP SP 3 3\r\n\r\nA 1 2 +5\r\ncomment\r\n a\t2  3\t-7 \r\na 3 3 0",
        "p sp 3 3\ra 1 2 5\ra 2 3 -7\ra 3 3 0\rc the end\r"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        ledger accounts = {};
        rp_graph *graph;
        rp_graph_arc arc;
        assert_ok(parse(files[i], corners, &accounts, &graph, nullptr));
        assert_true(rp_graph_node_count(graph) == 3 && rp_graph_arc_count(graph) == 3);
        assert_int_equal(rp_graph_negative_arc_count(graph), 1);
        assert_ok(rp_graph_read_arc(graph, 1, &arc));
        assert_true(arc.from == 1 && arc.to == 2 && arc.cost == -7);
        assert_true(rp_graph_positions(graph)[1].x == 1.5 && rp_graph_positions(graph)[2].y == 6);
        rp_graph_destroy(graph);
    }
}

static void a_bad_file_gets_its_line_and_cause_and_little_memory(void **) {
    const struct {
        const char *gr, *co;
        rp_status status;
        size_t line;
        const char *cause;
    } files[] = {
        {"", nullptr, RP_MALFORMED_FILE, 0, "found the end of the file"},
        {"c\na 0 1 5\n", nullptr, RP_MALFORMED_FILE, 2, "\"p sp NODES ARCS\" must come first"},
        {"p max 2 1\n", nullptr, RP_MALFORMED_FILE, 1, "found \"max\""},
        {"p sp 2 1\na 0 1 5\n", nullptr, RP_MALFORMED_FILE, 2, "ids start at 1"},
        {"p sp 2 1\na 1 3 5\n", nullptr, RP_MALFORMED_FILE, 2, "no node 3: the last is 2"},
        {"p sp 2 1\na 1 2 1.5\n", nullptr, RP_MALFORMED_FILE, 2, "the cost must be a whole number"},
        {"p sp 2 1\na 1 2\n", nullptr, RP_MALFORMED_FILE, 2, "expected the cost"},
        {"p sp 2 1\na 1 2 3 4\n", nullptr, RP_MALFORMED_FILE, 2, "the end of the line"},
        {"p sp 2 1\ne 1 2\n", nullptr, RP_MALFORMED_FILE, 2, "found \"e\""},
        {"p sp 2 1\np sp 2 1\n", nullptr, RP_MALFORMED_FILE, 2, "second \"p\""},
        {"p sp 2 0\na 1 2 3\n", nullptr, RP_MALFORMED_FILE, 2, "more arcs than the 0"},
        {"p sp 60000000 200000000\na 1 2 3\n", nullptr, RP_MALFORMED_FILE, 2, "ends after 1 of"},
        {"p sp 9999999999 0\n", nullptr, RP_TOO_LARGE, 1, "nodes is past the limit"},
        {"p sp 67108864 0\n", nullptr, RP_TOO_LARGE, 1, "67108864 nodes have no arc"},
        {"p sp 1048579 1\na 1 2 3\n", nullptr, RP_TOO_LARGE, 1, "1048577 nodes have no arc"},
        {"p sp 2 1\na 1 2 9223372036854775807\n", nullptr, RP_COST_OVERFLOW, 2, "could overflow"},
        {triangle, "p aux sp co 4\n", RP_MALFORMED_FILE, 1, "coordinates: there are 4 nodes"},
        {"p sp two 1\n", nullptr, RP_MALFORMED_FILE, 1, "the number of nodes must be"},
        {"p sp 2 268435457\n", nullptr, RP_TOO_LARGE, 1, "arcs is past the limit"},
        {"p sp 2 1 1\n", nullptr, RP_MALFORMED_FILE, 1, "the end of the line"},
        {"p sp 2 1\na -1 2 3\n", nullptr, RP_MALFORMED_FILE, 2, "a node must be"},
        {triangle, triangle, RP_MALFORMED_FILE, 2, "\"p aux sp co NODES\", found \"sp\""},
        {triangle, "p aux co 3\n", RP_MALFORMED_FILE, 1, "found \"co\""},
        {triangle, "p aux sp ss 3\n", RP_MALFORMED_FILE, 1, "found \"ss\""},
        {triangle, "p aux sp co\n", RP_MALFORMED_FILE, 1, "expected the number of nodes"},
        {triangle, "p aux sp co 3\nv 4 0 0\n", RP_MALFORMED_FILE, 2, "no node 4"},
        {triangle, "p aux sp co 3\nv 1 0,5 0\n", RP_MALFORMED_FILE, 2, "x must be a number"},
        {triangle, "p aux sp co 3\nv 1 0\n", RP_MALFORMED_FILE, 2, "expected y"},
        {triangle, "v 1 0 0\n", RP_MALFORMED_FILE, 1, "must come first"},
        {triangle, "p aux sp co 3\nv 1 0 0\n", RP_MALFORMED_FILE, 2, "after 1 of 3 nodes"},
        {triangle, "p aux sp co 3\nv 1 0 0\nv 1 0 0\nv 2 0 0\n", RP_MALFORMED_FILE, 3, "twice"},
        {triangle, "p aux sp co 3\nv 1 1e200 0\n", RP_TOO_LARGE, 2, "past the limit"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        ledger accounts = {};
        rp_graph *graph;
        rp_file_error error;
        assert_status(parse(files[i].gr, files[i].co, &accounts, &graph, &error), files[i].status);
        if (!strstr(error.message, files[i].cause)) fail_msg("%s", error.message);
        assert_int_equal(error.line, files[i].line);
        assert_status(parse(files[i].gr, files[i].co, &accounts, &graph, nullptr), files[i].status);
        assert_true(!graph && accounts.held == 0 && accounts.peak < 4096);
    }
}

static void a_missing_file_is_unreadable(void **) {
    rp_graph *graph;
    rp_file_error error;
    assert_status(rp_graph_load("no/such.gr", nullptr, nullptr, &graph, &error),
                  RP_UNREADABLE_FILE);
    assert_status(rp_graph_load(nullptr, nullptr, nullptr, &graph, &error), RP_INVALID_ARGUMENT);
    assert_status(rp_graph_load("no/such.gr", nullptr, nullptr, nullptr, nullptr),
                  RP_INVALID_ARGUMENT);
}

static void reading_survives_each_failed_allocation(void **) {
    rp_status status = RP_OUT_OF_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        ledger accounts = {.fail_at = failing};
        rp_graph *graph;
        status = parse(triangle, corners, &accounts, &graph, nullptr);
        assert_status(status, graph ? RP_OK : RP_OUT_OF_MEMORY);
        rp_graph_destroy(graph);
        assert_int_equal(accounts.held, 0);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(a_bad_file_gets_its_line_and_cause_and_little_memory),
        cmocka_unit_test(a_missing_file_is_unreadable),
        cmocka_unit_test(reading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
