/* A heuristic for the tile engine that knows more than distance does.
 *
 * Each is some field that is never raised, and so is a lower bound however the map fills up: the
 * landmarks', or the one that a detour goes round. The engine takes the greater of a guide's key
 * and its own. */
#ifndef RP_FIELD_GUIDE_H
#define RP_FIELD_GUIDE_H

#include "base/meter.h"
#include "field/tile.h"

typedef struct rp_guide rp_guide;

struct rp_guide {
    /* At most the least rhs + h among the cells with rhs < g, on the side or in the corner of a
     * tile that faces one way. There is such a cell. */
    uint32_t (*key)(const rp_guide *guide, const rp_tile *tile, unsigned direction);
    /* Makes h the estimate for reaching an open cell. Returns how far any h may have fallen. */
    uint32_t (*aim)(rp_guide *guide, rp_cell focus, rp_meter *meter);
};

#endif
