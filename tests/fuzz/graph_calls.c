/* The input makes the choices of a sequence on a graph. */
#include "fuzz/target.h"
#include "support/graph_sequence.h"
#include "support/networks.h"

void try_input(const uint8_t *bytes, size_t size) {
    if (size == 0) return;
    const rp_algorithm named = (rp_algorithm)(bytes[0] % 20);
    const rp_algorithm algorithm = serves_graphs(named) ? named : RP_AUTO;
    const bool indexed = bytes[0] / 20 % 2 == 1;
    play_graph_sequence(
        (graph_sequence_def){{.script = bytes + 1, .left = size - 1}, algorithm, 100, 0, indexed});
}
