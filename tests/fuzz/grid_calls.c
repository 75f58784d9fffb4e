/* The input makes the choices of a sequence on a grid. */
#include "fuzz/target.h"
#include "support/grid_sequence.h"

void try_input(const uint8_t *bytes, size_t size) {
    static const rp_algorithm algorithms[8] = {
        RP_AUTO, RP_AUTO,  RP_DSTAR_LITE,         RP_DSTAR_LITE, RP_DSTAR_LITE_PER_NODE,
        RP_JPS,  RP_ASTAR, RP_BIDIRECTIONAL_ASTAR};
    if (size < 2) return;
    const sequence_ground ground =
        (sequence_ground)(bytes[1] < 192 ? SMALL_GROUND : bytes[1] % SEQUENCE_GROUNDS);
    const sequence_index index = (sequence_index)(bytes[0] / 32 % SEQUENCE_INDEXES);
    const bool hierarchical = index != NO_INDEX && algorithms[bytes[0] % 8] == RP_ASTAR;
    play_grid_sequence(
        (grid_sequence_def){.script = bytes + 2,
                            .script_size = size - 2,
                            .turns = ground == SMALL_GROUND ? 60 : 12,
                            .ground = ground,
                            .algorithm = hierarchical ? RP_HIERARCHICAL : algorithms[bytes[0] % 8],
                            .index = index,
                            .kernel = bytes[0] / 8 % 4 == 0 ? RP_KERNEL_PLAIN : RP_KERNEL_AUTO});
}
