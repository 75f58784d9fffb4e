/* Reads each text format from memory, as the file grows a hundredfold. The floor is one look at
 * each byte. Each time is the least of several rounds. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/grids.h"
#include "support/ledger.h"
#include "support/networks.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"

enum { ROUNDS = 3, MOST_BYTES = 1 << 27 };

static size_t write_map(char *text, int32_t side) {
    rp_grid *const grid = new_grid(side, side, 1);
    scatter_blocks(grid, 8, 20, 1);
    size_t size = (size_t)sprintf(text, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++)
            text[size++] = rp_grid_weight(grid, (rp_cell){x, y}) == RP_BLOCKED ? '@' : '.';
        text[size++] = '\n';
    }
    rp_grid_destroy(grid);
    return size;
}

static size_t write_scenarios(char *text, int32_t count) {
    size_t size = (size_t)sprintf(text, "version 1\n");
    uint64_t seed = 1;
    for (int32_t i = 0; i < count; i++) {
        size += (size_t)sprintf(text + size, "%d\ttown.map\t512\t512", i / 10);
        for (int field = 0; field < 4; field++)
            size += (size_t)sprintf(text + size, "\t%d", random_below(&seed, 512));
        size += (size_t)sprintf(text + size, "\t%.8f\n", random_below(&seed, 512) * sqrt(2));
    }
    return size;
}

static size_t write_graph(char *text, int32_t side) {
    network net = network_of_roads((uint32_t)side, 1);
    size_t size = (size_t)sprintf(text, "p sp %zu %zu\n", net.node_count, net.arc_count);
    for (const rp_graph_arc *arc = net.arcs; arc < net.arcs + net.arc_count; arc++)
        size += (size_t)sprintf(text + size, "a %" PRIu32 " %" PRIu32 " %" PRId64 "\n",
                                arc->from + 1, arc->to + 1, arc->cost);
    network_free(&net);
    return size;
}

static void read_map(const char *text, size_t size, rp_allocator allocator) {
    rp_grid *grid;
    assert_ok(rp_grid_parse(text, size, &(rp_grid_def){.allocator = allocator}, &grid, nullptr));
    rp_grid_destroy(grid);
}

static void read_scenarios(const char *text, size_t size, rp_allocator allocator) {
    rp_scenarios *scenarios;
    assert_ok(rp_scenarios_parse(text, size, &allocator, &scenarios, nullptr));
    rp_scenarios_destroy(scenarios);
}

static void read_graph(const char *text, size_t size, rp_allocator allocator) {
    rp_graph *graph;
    assert_ok(rp_graph_parse(text, size, nullptr, 0, &allocator, &graph, nullptr));
    rp_graph_destroy(graph);
}

static void look_at_each_byte(const char *text, size_t size, rp_allocator) {
    size_t spaces = 0;
    static const bool is_space[UINT8_MAX + 1] = {[' '] = true, ['\t'] = true, ['\n'] = true};
    for (size_t i = 0; i < size; i++) spaces += is_space[(uint8_t)text[i]];
    assert_true(spaces > 0);
}

typedef void reader(const char *text, size_t size, rp_allocator allocator);

static double least_ms(reader *read, const char *text, size_t size) {
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const double began = now_us();
        read(text, size, (rp_allocator){});
        least = fmin(least, now_us() - began);
    }
    return least / 1000;
}

int main() {
    static const struct {
        const char *name;
        size_t (*write)(char *text, int32_t scale);
        reader *read;
        int32_t scales[3];
    } formats[] = {{".map, cells a side", write_map, read_map, {400, 1265, 4000}},
                   {".scen, scenarios", write_scenarios, read_scenarios, {1000, 10000, 100000}},
                   {".gr, junctions a side", write_graph, read_graph, {100, 316, 1000}}};
    char *const text = malloc(MOST_BYTES);
    assert_non_null(text);
    printf("%-29s %9s %9s %9s %9s\n", "", "file MB", "ms", "floor ms", "peak MB");
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        for (size_t j = 0; j < 3; j++) {
            const size_t size = formats[i].write(text, formats[i].scales[j]);
            ledger accounts = {};
            formats[i].read(text, size, ledger_allocator(&accounts));
            printf("%-22s %6d %9.2f %9.2f %9.2f %9.1f\n", formats[i].name, formats[i].scales[j],
                   (double)size / 1e6, least_ms(formats[i].read, text, size),
                   least_ms(look_at_each_byte, text, size), (double)accounts.peak / 1e6);
        }
    free(text);
    return 0;
}
