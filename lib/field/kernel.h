/* The work inside one tile, done a row at a time on vector instructions.
 *
 * kernel.inc is the one source. Each kernel_*.c defines the lane primitives for an instruction set
 * and compiles it. All compute the very same numbers. */
#ifndef RP_FIELD_KERNEL_H
#define RP_FIELD_KERNEL_H

#include "base/bits.h"
#include "base/processor.h"
#include "field/tile.h"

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

/* No guide estimates more, so that an estimate and a cost add up in 32 bits. */
enum { RP_MOST_ESTIMATE = 1 << 30 };

/* A cell that landmarks estimate the cost of reaching. Elsewhere a cell has `count` costs, one from
 * each landmark, and the next cell's follow. */
typedef struct rp_landmark_aim {
    uint32_t costs[RP_TILE_SIDE];
    uint32_t most[RP_TILE_SIDE]; /* RP_MOST_ESTIMATE for each landmark, and then zeros */
    uint32_t count;
} rp_landmark_aim;

/* A straight way from a cell to the border of its tile. */
typedef struct rp_ray {
    const uint32_t *costs; /* at its end */
    uint32_t cost;         /* RP_FAR if it is blocked */
} rp_ray;

/* What the rays from a cell show of its cost from each landmark. */
typedef struct rp_cost_ranges {
    uint32_t least[RP_TILE_SIDE], most[RP_TILE_SIDE];
} rp_cost_ranges;

/* The cheapest ways to one place from 16 others, each with a bit for every tile that it crosses. */
typedef struct rp_route_label {
    uint32_t costs[RP_TILE_SIDE], routes[RP_TILE_SIDE];
} rp_route_label;

/* A step into a tile, and on from there to each of up to 64 places. */
typedef struct rp_route_leg {
    uint32_t step;
    const uint32_t *onward;
    uint32_t count;
    uint32_t tile_bit;
} rp_route_leg;

/* What a search over portals knows of 16 of one cluster's. */
typedef struct rp_portal_labels {
    uint32_t g[RP_TILE_SIDE]; /* RP_FAR until it is reached, and 0 once it is closed */
    uint32_t h[RP_TILE_SIDE];
    uint32_t parent[RP_TILE_SIDE];
} rp_portal_labels;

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

    /* A bit for each direction whose side or corner has a cell with rhs < g. */
    unsigned (*waiting_sides)(const rp_tile *tile);
    /* The least rhs + h among those cells of one side. */
    uint32_t (*side_key)(const rp_tile *tile, unsigned side, const uint32_t *h);
    /* Lowers the g along a side to what is offered, and returns the least that fell. */
    uint32_t (*lower_side)(uint32_t *side, const uint32_t *offers);

    /* The greatest difference in cost from any landmark, between the target and a cell; each of 16
     * slots of a tile; or a cell whose ranges are known. These read 16 costs a cell. */
    uint32_t (*estimate_cell)(const uint32_t *costs, const rp_landmark_aim *target);
    void (*estimate_slots)(const uint32_t *costs, const uint32_t *slots,
                           const rp_landmark_aim *target, uint32_t *h);
    uint32_t (*estimate_ranges)(const rp_cost_ranges *ranges, const rp_landmark_aim *target);
    /* For the cell from which a ray leads to each side. */
    void (*range_by_rays)(const rp_ray *rays, rp_cost_ranges *ranges);
    /* Finds a target's costs, from those on its tile's border and the cost `onward` from each. */
    void (*locate)(const uint32_t *costs, const uint32_t *onward, rp_landmark_aim *target);
    /* The slot where the g of two fields add up to least, and of those the least `known`. */
    uint32_t (*best_slot)(const rp_tile *tile, const rp_tile *known);
    /* Offers each place the ways that go on from a label. Returns a bit for each that took any. */
    uint64_t (*extend_routes)(const rp_route_label *from, const rp_route_leg *leg,
                              rp_route_label *to);
    /* Offers 16 portals `g` plus their own costs. */
    void (*offer_portals)(rp_portal_labels *labels, uint32_t g, const uint32_t *costs,
                          uint32_t parent);
    /* The least g + h among the open ones of so many labels, with its portal in the low 6 bits. */
    uint32_t (*best_portal)(const rp_portal_labels *labels, uint32_t count);
} rp_tile_kernel;

extern const rp_tile_kernel rp_kernel_plain;
#if defined(RP_HAS_X86_KERNELS)
extern const rp_tile_kernel rp_kernel_avx2, rp_kernel_avx512;
#elif defined(RP_HAS_NEON_KERNEL)
extern const rp_tile_kernel rp_kernel_neon;
#endif

const rp_tile_kernel *rp_kernel_of(const rp_grid *grid);

#endif
