/* The time and memory that reading a DIMACS file takes, as the graph grows tenfold. */
#include "support/ledger.h"
#include "support/networks.h"
#include "support/stopwatch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_LINE = 48 };

static size_t write_gr(const network *net, char *text) {
    size_t size = (size_t)sprintf(text, "p sp %zu %zu\n", net->node_count, net->arc_count);
    for (const rp_graph_arc *arc = net->arcs; arc < net->arcs + net->arc_count; arc++)
        size += (size_t)sprintf(text + size, "a %" PRIu32 " %" PRIu32 " %" PRId64 "\n",
                                arc->from + 1, arc->to + 1, arc->cost);
    return size;
}

static bool measure(uint32_t side) {
    network net = network_of_roads(side, 1);
    char *const text = malloc((net.arc_count + 1) * LONGEST_LINE);
    const size_t size = text ? write_gr(&net, text) : 0;
    ledger accounts = {0};
    const rp_allocator allocator = ledger_allocator(&accounts);
    rp_graph *graph;
    const double began = now_us();
    const rp_status status = rp_graph_parse(text, size, NULL, 0, &allocator, &graph, NULL);
    printf("%8zu nodes %8zu arcs: %s in %7.1f ms, holding %6.1f MB, at the peak %6.1f MB\n",
           net.node_count, net.arc_count, rp_status_text(status), (now_us() - began) / 1e3,
           (double)accounts.held / 1e6, (double)accounts.peak / 1e6);
    rp_graph_destroy(graph);
    free(text);
    network_free(&net);
    return status == RP_OK;
}

int main(void) { return !(measure(100) && measure(316) && measure(1000)); }
