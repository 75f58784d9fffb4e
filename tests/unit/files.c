/* The Moving AI readers, and through them the reader of text that every format shares. */
#include "support/ledger.h"
#include "support/random.h"
#include "support/testing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAP_HEADER "type octile\nheight 2\nwidth 4\nmap\n"
#define MAP MAP_HEADER ".GS@\nOTW.\n"
#define SCEN "version 1\n0\tmaps/a.map\t4\t2\t0\t1\t3\t0\t3.41421\n"

typedef struct refusal {
    const char *file;
    rp_status status;
    size_t line;
    const char *cause;
} refusal;

typedef struct scratch {
    char path[32];
} scratch;

static scratch write_scratch(const char *bytes, size_t size) {
    scratch file = {"/tmp/replan-test-XXXXXX"};
    const int descriptor = mkstemp(file.path);
    assert_true(descriptor >= 0);
    assert_int_equal(write(descriptor, bytes, (unsigned)size), size);
    assert_int_equal(close(descriptor), 0);
    return file;
}

static void assert_refused(const refusal *expected, rp_status status, const rp_file_error *error) {
    assert_status(status, expected->status);
    if (!strstr(error->message, expected->cause)) fail_msg("the message is: %s", error->message);
    assert_int_equal(error->line, expected->line);
}

static void a_map_reads_the_same_however_it_was_saved(void **) {
    const char *const forms[] = {
        MAP,
        "\xef\xbb\xbf" MAP,
        MAP_HEADER ".GS@\nOTW.",
        "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n",
        "type octile\rheight 2\rwidth 4\rmap\r.GS@\rOTW.\r",
        "# a note\n\nTYPE  Octile\nWidth\t4 # cells\n height 2 \nMAP\n\n.gs@ \n\totw.\n\n\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        rp_grid *grid = nullptr;
        rp_file_error error = {1, "stale"};
        uint8_t weights[8];
        assert_ok(rp_grid_parse(forms[i], strlen(forms[i]), nullptr, &grid, &error));
        assert_string_equal(error.message, "");
        assert_int_equal(rp_grid_bounds(grid).width, 4);
        assert_int_equal(rp_grid_bounds(grid).height, 2);
        assert_ok(rp_grid_read(grid, rp_grid_bounds(grid), weights, 4));
        assert_memory_equal(weights, "\1\1\1\0\0\0\0\1", sizeof weights);
        rp_grid_destroy(grid);
    }
}

static void a_bad_map_is_refused_with_its_line_and_cause_in_little_memory(void **) {
    const refusal cases[] = {
        {"", RP_MALFORMED_FILE, 0, "found the end of the file"},
        {"\xff\xfet", RP_MALFORMED_FILE, 0, "UTF-16"},
        {"\x89PNG\r\n", RP_MALFORMED_FILE, 1, "found \"?PNG\""},
        {"type hex\n", RP_MALFORMED_FILE, 1, "expected \"octile\""},
        {"height 2\nmap\n", RP_MALFORMED_FILE, 2, "no width"},
        {"width 2\nmap\n", RP_MALFORMED_FILE, 2, "no height"},
        {"\xfe\xff", RP_MALFORMED_FILE, 0, "UTF-16"},
        {"type abcdefghijklmnopqrstuvwxyz", RP_MALFORMED_FILE, 1, "uvwx...\""},
        {"height 9223372036854775808\n", RP_MALFORMED_FILE, 1, "whole number"},
        {"height 2\nheight 2\n", RP_MALFORMED_FILE, 2, "twice"},
        {"height\n", RP_MALFORMED_FILE, 1, "the height, found the end of the line"},
        {"height 2.5\n", RP_MALFORMED_FILE, 1, "not \"2.5\""},
        {"height -2\n", RP_MALFORMED_FILE, 1, "not \"-2\""},
        {"height 18446744073709551618\n", RP_MALFORMED_FILE, 1, "whole number"},
        {"height 2 3\n", RP_MALFORMED_FILE, 1, "found \"3\""},
        {"width 4294967300\n", RP_TOO_LARGE, 1, "limit"},
        {"width 20000\nheight 20000\nmap\n", RP_TOO_LARGE, 3, "20000x20000"},
        {"width 16384\nheight 16384\nmap\n", RP_MALFORMED_FILE, 3, "after 0 of 16384 rows"},
        {MAP_HEADER "....\n...\n", RP_MALFORMED_FILE, 6, "has 3 cells"},
        {MAP_HEADER "....\n..x.\n", RP_MALFORMED_FILE, 6, "column 3, found \"x\""},
        {MAP "....\n", RP_MALFORMED_FILE, 7, "more rows"},
    };
    for (const refusal *it = cases; it < cases + sizeof cases / sizeof *cases; it++) {
        ledger accounts = {};
        const rp_grid_def def = {.allocator = ledger_allocator(&accounts)};
        rp_grid *grid = nullptr;
        rp_file_error error;
        assert_refused(it, rp_grid_parse(it->file, strlen(it->file), &def, &grid, &error), &error);
        assert_status(rp_grid_parse(it->file, strlen(it->file), &def, &grid, nullptr), it->status);
        assert_null(grid);
        assert_int_equal(accounts.held, 0);
        assert_in_range(accounts.peak, 0, 1000);
    }
}

static void rows_longer_than_the_buffer_are_read_whole(void **) {
    enum { WIDTH = 300000, SIZE = 3 * WIDTH };
    char *bytes = malloc(SIZE);
    assert_non_null(bytes);
    size_t size = (size_t)snprintf(bytes, SIZE, "width %d\nheight 2\nmap\n", WIDTH);
    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < WIDTH; x++) bytes[size++] = (x + y) % 7 ? '.' : '@';
        bytes[size++] = '\n';
    }
    const scratch file = write_scratch(bytes, size);
    free(bytes);
    rp_grid *grid = nullptr;
    rp_file_error error;
    const rp_grid_def starved = {.allocator = ledger_allocator(&(ledger){.fail_at = 2})};
    assert_refused(&(refusal){nullptr, RP_OUT_OF_MEMORY, 0, "memory"},
                   rp_grid_load(file.path, &starved, &grid, &error), &error);
    assert_ok(rp_grid_load(file.path, nullptr, &grid, nullptr));
    assert_int_equal(unlink(file.path), 0);
    for (int32_t y = 0; y < 2; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            if (rp_grid_weight(grid, (rp_cell){x, y}) != ((x + y) % 7 != 0)) fail();
    rp_grid_destroy(grid);
}

static void what_is_no_text_file_is_refused_with_the_cause(void **) {
    const refusal cases[] = {
        {"/no/such.map", RP_UNREADABLE_FILE, 0, "No such file"},
#ifdef _WIN32
        {"/", RP_UNREADABLE_FILE, 0, "Permission denied"},
#else
        {"/", RP_UNREADABLE_FILE, 0, "directory"},
        {"/dev/zero", RP_TOO_LARGE, 1, "the line is longer"},
#endif
        {nullptr, RP_INVALID_ARGUMENT, 0, "null"},
    };
    for (const refusal *it = cases; it < cases + sizeof cases / sizeof *cases; it++) {
        rp_grid *grid = nullptr;
        rp_scenarios *list = nullptr;
        rp_file_error error;
        assert_refused(it, rp_grid_load(it->file, nullptr, &grid, &error), &error);
        assert_refused(it, rp_scenarios_load(it->file, nullptr, &list, &error), &error);
        assert_status(rp_grid_load(it->file, nullptr, &grid, nullptr), it->status);
    }
}

static void scenarios_keep_their_fields_and_the_precision_of_their_lengths(void **) {
    const char file[] = SCEN "\n1 my maps/b 2.map 9 8 1 2 3 4 12.24\r\n2 c 9 9 0 0 0 7 .7E1";
    rp_scenarios *list = nullptr;
    assert_ok(rp_scenarios_parse(file, strlen(file), nullptr, &list, nullptr));
    assert_int_equal(list->count, 3);
    const rp_scenario *it = list->items;
    assert_string_equal(it[0].map, "maps/a.map");
    assert_string_equal(it[1].map, "my maps/b 2.map");
    assert_int_equal(it[1].line, 4);
    assert_true(it[1].width == 9 && it[1].height == 8);
    assert_true(it[1].start.x == 1 && it[1].start.y == 2 && it[1].goal.x == 3 && it[1].goal.y == 4);
    assert_true(it[0].length == 3.41421 && it[1].length == 12.24 && it[2].length == 7);
    assert_true(it[0].tolerance > 5e-6 && it[0].tolerance < 2e-5);
    assert_true(fabs(it[1].tolerance - 0.005) < 1e-4 && fabs(it[2].tolerance - 0.005) < 1e-4);
    rp_scenarios_destroy(list);
}

static void bad_scenarios_are_refused_with_their_line_and_cause(void **) {
    const refusal cases[] = {
        {MAP, RP_MALFORMED_FILE, 1, "expected \"version 1\""},
        {"version 2\n", RP_MALFORMED_FILE, 1, "only version 1"},
        {SCEN "0 a.map 4 2 0 1 3 0\n", RP_MALFORMED_FILE, 3, "9 fields"},
        {SCEN "0 a.map 4 2 0 2 3 0 1\n", RP_MALFORMED_FILE, 3, "the start's y must be"},
        {SCEN "0 a.map 4 2 0 1 3 0 3,41\n", RP_MALFORMED_FILE, 3, "not \"3,41\""},
        {SCEN "0 a.map 4 2 0 1 3 0 1e999\n", RP_MALFORMED_FILE, 3, "the length must be"},
        {SCEN "0 a.map 4 2 0 1 3 0 -1\n", RP_MALFORMED_FILE, 3, "negative"},
    };
    for (const refusal *it = cases; it < cases + sizeof cases / sizeof *cases; it++) {
        rp_scenarios *list = nullptr;
        rp_file_error error;
        assert_refused(it, rp_scenarios_parse(it->file, strlen(it->file), nullptr, &list, &error),
                       &error);
        assert_status(rp_scenarios_parse(it->file, strlen(it->file), nullptr, &list, nullptr),
                      it->status);
        assert_null(list);
    }
}

static rp_status load_and_free(const char *path, bool is_map, ledger *accounts) {
    const rp_grid_def def = {.allocator = ledger_allocator(accounts)};
    rp_grid *grid = nullptr;
    rp_scenarios *list = nullptr;
    const rp_status status = is_map ? rp_grid_load(path, &def, &grid, nullptr)
                                    : rp_scenarios_load(path, &def.allocator, &list, nullptr);
    assert_true((grid || list) == (status == RP_OK));
    rp_grid_destroy(grid);
    rp_scenarios_destroy(list);
    assert_int_equal(accounts->held, 0);
    return status;
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void **) {
    for (int is_map = 0; is_map < 2; is_map++) {
        const char *const bytes = is_map ? MAP : SCEN;
        const scratch file = write_scratch(bytes, strlen(bytes));
        ledger whole = {};
        assert_ok(load_and_free(file.path, is_map, &whole));
        for (size_t n = 1; n <= whole.allocations; n++)
            assert_status(load_and_free(file.path, is_map, &(ledger){.fail_at = n}),
                          RP_OUT_OF_MEMORY);
        assert_int_equal(unlink(file.path), 0);
    }
}

static void damaged_files_are_read_or_refused_with_a_message(void **) {
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        const char *const whole = round % 2 ? MAP : SCEN;
        const int32_t size = random_between(&seed, 20, (int32_t)strlen(whole));
        char *bytes = malloc((size_t)size); /* with no terminator, so that an overrun is caught */
        assert_non_null(bytes);
        for (int32_t i = 0; i < size; i++)
            bytes[i] = (char)(one_in(&seed, 30) ? random_below(&seed, 128) : whole[i]);
        rp_grid *grid = nullptr;
        rp_scenarios *list = nullptr;
        rp_file_error error;
        const rp_status status =
            round % 2 ? rp_grid_parse(bytes, (size_t)size, nullptr, &grid, &error)
                      : rp_scenarios_parse(bytes, (size_t)size, nullptr, &list, &error);
        free(bytes);
        assert_true((status == RP_OK) == (error.message[0] == '\0'));
        rp_grid_destroy(grid);
        rp_scenarios_destroy(list);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_map_is_refused_with_its_line_and_cause_in_little_memory),
        cmocka_unit_test(rows_longer_than_the_buffer_are_read_whole),
        cmocka_unit_test(what_is_no_text_file_is_refused_with_the_cause),
        cmocka_unit_test(scenarios_keep_their_fields_and_the_precision_of_their_lengths),
        cmocka_unit_test(bad_scenarios_are_refused_with_their_line_and_cause),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
        cmocka_unit_test(damaged_files_are_read_or_refused_with_a_message),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
