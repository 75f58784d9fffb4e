/* Keeps the heuristics that positions give from overestimating, whatever the costs become. */
#include "graph/stored.h"

#include <string.h>

rp_rates rp_rates_of_no_arcs() {
    rp_rates rates = {.counted = 0};
    for (int i = 0; i < RP_DISTANCES; i++) rates.least[i] = rates.census[i] = HUGE_VAL;
    return rates;
}

static void lower(double rates[RP_DISTANCES], const rp_graph *graph, const rp_stored_arc *arc) {
    const double cost = (double)RP_MAX(arc->cost, 0);
    const rp_position a = graph->positions.items[arc->end[RP_OUT]];
    const rp_position b = graph->positions.items[arc->end[RP_IN]];
    const double dx = a.x - b.x, dy = a.y - b.y;
    const double lengths[RP_DISTANCES] = {
        rp_length(RP_HEURISTIC_MANHATTAN, dx, dy), rp_length(RP_HEURISTIC_OCTILE, dx, dy),
        rp_length(RP_HEURISTIC_CHEBYSHEV, dx, dy), rp_length(RP_HEURISTIC_EUCLIDEAN, dx, dy)};
    for (int i = 0; i < RP_DISTANCES; i++)
        if (lengths[i] > 0 && cost < rates[i] * lengths[i]) rates[i] = cost / lengths[i];
}

void rp_rates_note_cheaper(rp_graph *graph, const rp_stored_arc *arc) {
    if (graph->positions.count == 0) return;
    rp_rates *const rates = &graph->rates;
    lower(rates->census, graph, arc);
    for (int i = 0; i < RP_DISTANCES; i++)
        rates->least[i] = RP_MIN(rates->least[i], rates->census[i]);
}

void rp_rates_take_census(rp_graph *graph, size_t arc_count) {
    if (graph->positions.count == 0) return;
    rp_rates *const rates = &graph->rates;
    for (size_t i = 0; i < arc_count; i++) {
        const rp_stored_arc *const arc = &graph->arcs.items[rates->counted++];
        if (arc->cost != RP_CLOSED) lower(rates->census, graph, arc);
        if (rates->counted < graph->arcs.count) continue;
        rp_rates next = rp_rates_of_no_arcs();
        memcpy(next.least, rates->census, sizeof next.least);
        *rates = next;
    }
}

double rp_graph_rate(const rp_graph *graph, rp_heuristic heuristic) {
    const double rate = graph->rates.least[heuristic - RP_HEURISTIC_MANHATTAN];
    return isinf(rate) ? 0 : rate;
}
