/* The work inside one tile, done a row at a time on vector instructions.
 *
 * kernel.inc is the one source. Each kernel_*.c defines the lane primitives for an instruction set
 * and compiles it. All compute the very same numbers. */
#ifndef RP_FIELD_KERNEL_H
#define RP_FIELD_KERNEL_H

#include "field/tile.h"
#include "grid/processor.h"

/* What keys are made for. Every h in the tile must stay below 2^31. */
typedef struct rp_focus {
    rp_cell start; /* counted from the tile's corner */
    rp_metric heuristic;
} rp_focus;

/* What a tile's g offers the cells just beyond each of its sides and corners. */
typedef struct rp_offers {
    alignas(64) uint32_t sides[RP_SIDES][RP_TILE_SIDE];
    uint32_t corners[RP_SIDES];
    unsigned made; /* a bit for each direction in which it offers anything */
    bool deep;     /* some offer is RP_DEEP or costlier */
} rp_offers;

/* A key for some of a tile's neighbours. */
typedef struct rp_neighbour_keys {
    unsigned directions; /* a bit for each direction that has one */
    uint32_t keys[RP_DIRECTIONS];
} rp_neighbour_keys;

/* Keys here are without km, and RP_NO_KEY where no cell qualifies. */
typedef struct rp_tile_kernel {
    /* Lowers g until no step within the tile and no offer can lower it further. A tile that is
     * not yet `opened` begins from infinity. */
    void (*lower)(rp_tile *tile, uint32_t sides_needed, rp_offers *offers);
    /* Whether any g may rest on a goal or an offer. */
    bool (*has_support)(const rp_tile *tile);
    /* Wipes each g that the goals and the offers no longer support. Returns the least rhs + h among
     * the cells left with rhs < g, and sets `unsettled` if the offers alone cannot account for
     * them. */
    uint32_t (*raise)(rp_tile *tile, uint32_t sides_needed, const rp_focus *focus,
                      rp_offers *offers);
    /* For each neighbour, the least g + h among the cells that these offers would rob of their
     * support. */
    void (*find_losses)(const rp_tile *tile, const rp_offers *offers, const rp_focus *focus,
                        rp_neighbour_keys *losses);
    /* Makes the offers the neighbours' rhs. Each gains the least rhs + h among those of the cells
     * with rhs < g. */
    void (*hand_over)(const rp_tile *tile, const rp_offers *offers, const rp_focus *focus,
                      rp_neighbour_keys *gains);
    /* The least rhs + h among the tile's own border cells with rhs < g. */
    uint32_t (*border_key)(const rp_tile *tile, const rp_focus *focus);
    /* The least g + h in the tile. Nothing that it lowers can have a smaller key. */
    uint32_t (*least_key)(const rp_tile *tile, const rp_focus *focus);
} rp_tile_kernel;

extern const rp_tile_kernel rp_kernel_plain;
#if defined(RP_HAS_X86_KERNELS)
extern const rp_tile_kernel rp_kernel_avx2, rp_kernel_avx512;
#elif defined(RP_HAS_NEON_KERNEL)
extern const rp_tile_kernel rp_kernel_neon;
#endif

#endif
