/* The input makes the choices of a story on a graph. */
#include "fuzz/target.h"
#include "support/graph_story.h"

void try_input(const uint8_t *bytes, size_t size) {
    if (size == 0) return;
    const rp_algorithm named = (rp_algorithm)(bytes[0] % 20);
    const rp_algorithm algorithm = rp_algorithm_name(named) && named != RP_JPS ? named : RP_AUTO;
    play_graph_story((graph_story_def){{.script = bytes + 1, .left = size - 1}, algorithm, 100, 0});
}
