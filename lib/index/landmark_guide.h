/* A planner's view of the landmarks: estimates of the cost to one cell. */
#ifndef RP_INDEX_LANDMARK_GUIDE_H
#define RP_INDEX_LANDMARK_GUIDE_H

#include "field/guide.h"
#include "index/vetting.h"

typedef struct rp_landmark_guide {
    rp_guide base;
    const rp_landmarks *landmarks;
    const rp_grid *grid; /* that is searched */
    rp_vetting vetting;
    const rp_tile_kernel *kernel;
    rp_cell focus;
    uint64_t edition; /* of the landmarks, when it was aimed; 0 if never */
    rp_landmark_aim target;
} rp_landmark_guide;

/* It may be aimed and read while the landmarks cover the grid. */
rp_landmark_guide rp_landmark_guide_make(const rp_landmarks *landmarks, const rp_grid *grid);

/* Whether it will be true once it is aimed. */
static inline bool rp_guide_is_current(const rp_landmark_guide *guide) {
    return rp_landmarks_hold_for(guide->landmarks, guide->grid, &guide->vetting);
}

/* Whether none of its estimates is too high, as it is aimed now. */
static inline bool rp_guide_is_true(const rp_landmark_guide *guide) {
    return rp_guide_is_current(guide) && guide->edition == guide->landmarks->edition;
}

static inline uint32_t rp_estimate_slot(const rp_landmark_guide *guide, uint32_t tile,
                                        uint32_t slot) {
    return guide->kernel->estimate_cell(rp_landmark_costs(guide->landmarks, tile, slot),
                                        &guide->target);
}

void rp_estimate_side(const rp_landmark_guide *guide, uint32_t tile, unsigned side, uint32_t *h);

/* For open cells, where all of those have one weight. The ranges are read off the borders that
 * each cell sees, so its estimate may be less than those of its neighbours allow. */
void rp_range_flat_cells(const rp_landmark_guide *guide, const rp_cell *cells, uint32_t count,
                         rp_cost_ranges *const *ranges);

#endif
