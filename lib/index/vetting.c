#include "index/vetting.h"

void rp_vet_grid(rp_vetting *vetting, const rp_landmarks *landmarks, const rp_grid *grid,
                 rp_meter *meter) {
    if (grid == landmarks->grid || vetting->exempt || !rp_landmarks_cover(landmarks, grid)) return;
    if (vetting->build != landmarks->builds)
        *vetting = (rp_vetting){.build = landmarks->builds,
                                .changes = rp_all_tiles(&landmarks->tiling, grid)};
    if (vetting->passed) rp_skip_heavier_changes(&vetting->changes, grid);
    while (!vetting->has_suspect ||
           !rp_compare_with_believed(landmarks, grid, vetting->suspect).lighter) {
        const rp_outcome next =
            rp_next_changed_corner(&vetting->changes, grid, &landmarks->tiling, meter,
                                   RP_WORK_PER_COMPARISON, &vetting->suspect);
        vetting->has_suspect = next == RP_FOUND;
        vetting->passed = next == RP_DONE;
        if (next != RP_FOUND) return;
    }
}
