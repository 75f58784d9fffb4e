/* Landmarks also serve another grid than their own, while no cell of it is lighter than they
 * believe: that of a robot which sees obstacles that the site's map lacks, say. An index knows
 * nothing of such grids, so each planner vets its own. */
#ifndef RP_INDEX_VETTING_H
#define RP_INDEX_VETTING_H

#include "index/landmarks.h"

/* All zero has vetted nothing. */
typedef struct rp_vetting {
    uint64_t build; /* of the landmarks, that all this is about */
    rp_change_cursor changes;
    bool exempt;      /* its owner sees to it that the grid is never lighter than theirs */
    bool passed;      /* when the cursor last caught up */
    bool has_suspect; /* a tile that was too light, and holds the cursor up */
    rp_cell suspect;
} rp_vetting;

/* Takes in the grid's changes until the meter refuses, or a tile is too light. */
void rp_vet_grid(rp_vetting *vetting, const rp_landmarks *landmarks, const rp_grid *grid,
                 rp_meter *meter);

/* Whether no estimate of the landmarks is too high for the grid as it is. */
static inline bool rp_landmarks_hold_for(const rp_landmarks *landmarks, const rp_grid *grid,
                                         const rp_vetting *vetting) {
    if (!rp_landmarks_cover(landmarks, grid) || !rp_landmarks_are_settled(landmarks)) return false;
    if (grid == landmarks->grid || vetting->exempt)
        return landmarks->grid->lightened_at <= landmarks->changes.caught_up;
    return vetting->passed && vetting->build == landmarks->builds &&
           grid->lightened_at <= vetting->changes.caught_up;
}

#endif
