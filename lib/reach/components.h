/* Which open cells of a grid can reach each other, kept current as it changes.
 *
 * Each tile is cut into pieces that are connected within it, and each piece bears the number of
 * its component. After an edit, searches over pieces run from both sides of each doubtful link in
 * step, so that only the smaller side of a cut or a join is visited and renumbered. */
#ifndef RP_REACH_COMPONENTS_H
#define RP_REACH_COMPONENTS_H

#include "reach/nearest.h"

enum { RP_NO_COMPONENT = 0 };

typedef struct rp_components {
    const rp_grid *grid;
    rp_rect frame; /* the grid's, which must not change */
    rp_memory *memory;
    uint32_t columns, tiles;
    uint8_t *label_block;
    ptrdiff_t stride;
    uint8_t *labels; /* laid out as the grid's weights: 0 if blocked, or the piece from 1 */
    uint8_t *piece_counts;
    /* By piece: every tile's first, then every tile's second, which few have, and so on. */
    uint32_t *numbers;
    uint32_t *links; /* the next in a search's list; they mean nothing between updates */
    const struct rp_components *lender; /* of the links; or null */
    uint32_t last_component;
    uint32_t last_allowed; /* past it, they are numbered afresh */
    uint64_t numberings;   /* how often that has been done; no number is used twice in between */
    rp_change_cursor changes;
    /* Grows whenever a component may have gained cells in a tile that did not change. */
    uint64_t joins;
} rp_components;

/* Takes 5 bytes a cell, so that no edit allocates; or 3 with a lender, which has the same frame and
 * is never updated at the same time. Destroy them even if this fails. */
rp_status rp_components_init(rp_components *components, const rp_grid *grid, rp_memory *memory,
                             const rp_components *lender);
void rp_components_destroy(rp_components *components);

/* The numbers depend on past edits. From this call on, nothing else does: which component keeps its
 * number through an edit, and when `joins` and `numberings` grow, depend on the grid alone. */
void rp_components_forget(rp_components *components);

/* Takes in the grid's changes. Any component's number may change. */
void rp_components_update(rp_components *components);

static inline uint32_t rp_components_tile(const rp_components *components, rp_cell cell) {
    return (uint32_t)(cell.y - components->frame.y) / RP_TILE_SIDE * components->columns +
           (uint32_t)(cell.x - components->frame.x) / RP_TILE_SIDE;
}

static inline uint8_t *rp_label_at(const rp_components *components, rp_cell cell) {
    return components->labels + (cell.y - components->frame.y) * components->stride +
           (cell.x - components->frame.x);
}

static inline uint32_t rp_piece_index(const rp_components *components, uint32_t tile,
                                      uint32_t label) {
    return (label - 1) * components->tiles + tile;
}

/* For a cell of the grid's frame. RP_NO_COMPONENT if it is blocked. */
static inline uint32_t rp_component_at(const rp_components *components, rp_cell cell) {
    const uint32_t label = *rp_label_at(components, cell);
    if (label == 0) return RP_NO_COMPONENT;
    const uint32_t tile = rp_components_tile(components, cell);
    return components->numbers[rp_piece_index(components, tile, label)];
}

rp_reach rp_component_reach(const rp_components *components, uint32_t component);

/* The whole tiles round an open cell's component if it has fewer than so many cells, and else an
 * empty rectangle. It takes constant time, and so gives up on one that has dozens of pieces. */
rp_rect rp_small_component(const rp_components *components, rp_cell cell, uint32_t cells);

/* Takes constant time for each tile of the goals, and charges that to the meter. */
bool rp_component_holds_goal(const rp_components *components, uint32_t component, rp_goals goals,
                             rp_meter *meter);

#endif
