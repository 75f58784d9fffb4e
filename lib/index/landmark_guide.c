#include "index/landmark_guide.h"

void rp_estimate_side(const rp_landmark_guide *guide, uint32_t tile, unsigned side, uint32_t *h) {
    static const uint32_t along[RP_TILE_SIDE] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    guide->kernel->estimate_slots(rp_landmark_costs(guide->landmarks, tile, side * RP_TILE_SIDE),
                                  along, &guide->target, h);
}

static uint32_t guided_key(const rp_guide *base, const rp_tile *tile, unsigned direction) {
    const rp_landmark_guide *const guide = (const rp_landmark_guide *)base;
    const rp_tiling *const tiling = &guide->landmarks->tiling;
    if (!rp_rect_holds(tiling->frame, tile->corner)) return 0;
    const uint32_t number = rp_tile_number(tiling, tile->corner), side = direction / 2;
    if (rp_is_diagonal(direction))
        return tile->corner_rhs[side] + rp_estimate_slot(guide, number, rp_slot_of_corner(side));
    alignas(64) uint32_t h[RP_TILE_SIDE];
    rp_estimate_side(guide, number, side, h);
    return guide->kernel->side_key(tile, side, h);
}

/* Each landmark lies on some border, so its way to a cell crosses that of the cell's tile. */
static uint32_t aim(rp_guide *base, rp_cell focus, rp_meter *meter) {
    rp_landmark_guide *const guide = (rp_landmark_guide *)base;
    const rp_landmarks *const landmarks = guide->landmarks;
    const bool same_costs = guide->edition == landmarks->edition;
    if (same_costs && rp_same_cell(focus, guide->focus)) return 0;
    rp_meter_charge(meter, RP_WORK_PER_TILE / 2);

    rp_tile tile;
    rp_offers offers;
    rp_tile_init_alone(&tile, rp_believed_weight(landmarks, rp_tile_corner(focus)),
                       rp_believed_stride(landmarks));
    rp_tile_set_goal(&tile, rp_place_in_tile(focus));
    guide->kernel->lower(&tile, rp_sides_needed(guide->grid->moves), &offers);

    const rp_landmark_aim before = guide->target;
    guide->kernel->locate(
        rp_landmark_costs(landmarks, rp_tile_number(&landmarks->tiling, focus), 0),
        (const uint32_t *)tile.border, &guide->target);
    guide->focus = focus;
    guide->edition = landmarks->edition;
    return same_costs ? guide->kernel->estimate_cell(before.costs, &guide->target) : RP_NO_KEY;
}

rp_landmark_guide rp_landmark_guide_make(const rp_landmarks *landmarks, const rp_grid *grid) {
    rp_landmark_guide guide = {.base = {guided_key, aim},
                               .landmarks = landmarks,
                               .grid = grid,
                               .kernel = rp_kernel_of(grid),
                               .target.count = landmarks->count};
    for (uint32_t i = 0; i < landmarks->count; i++) guide.target.most[i] = RP_MOST_ESTIMATE;
    return guide;
}

/* The straight ways from a cell to the four sides of its tile. One that is blocked tells nothing.
 */
static inline void cast_rays(const rp_landmarks *landmarks, const rp_grid *grid, rp_cell cell,
                             rp_ray *rays) {
    const uint32_t left = (uint32_t)(cell.x - grid->frame.x),
                   top = (uint32_t)(cell.y - grid->frame.y);
    const uint32_t x = left % RP_TILE_SIDE, y = top % RP_TILE_SIDE;
    const uint32_t row = (uint16_t)~rp_tile_bits(&grid->rows, (int32_t)top, (int32_t)(left - x));
    const uint32_t column =
        (uint16_t)~rp_tile_bits(&grid->columns, (int32_t)left, (int32_t)(top - y));
    const uint32_t step = (uint32_t)RP_GRID_COST_SCALE * grid->lightest;
    const uint32_t tile = top / RP_TILE_SIDE * landmarks->tiling.columns + left / RP_TILE_SIDE;
    const uint32_t walls[RP_SIDES] = {row >> x, column >> y, row % (1U << x), column % (1U << y)};
    const uint32_t lengths[RP_SIDES] = {RP_TILE_LAST - x, RP_TILE_LAST - y, x, y};
    const uint32_t *const costs = rp_landmark_costs(landmarks, tile, 0);
    for (uint32_t side = 0; side < RP_SIDES; side++) {
        const uint32_t slot = side * RP_TILE_SIDE + (side % 2 == 0 ? y : x);
        rays[side] = (rp_ray){costs + (size_t)slot * landmarks->count,
                              (lengths[side] * step | -(uint32_t)(walls[side] != 0)) & RP_FAR};
        RP_PREFETCH(rays[side].costs);
        RP_PREFETCH(rays[side].costs + RP_TILE_LAST);
    }
}

/* On open ground a cost changes by a whole step along one axis, so these are narrow. */
void rp_range_flat_cells(const rp_landmark_guide *guide, const rp_cell *cells, uint32_t count,
                         rp_cost_ranges *const *ranges) {
    enum { AT_ONCE = 8 }; /* more overlaps more waits on memory, and takes more stack */
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        const uint32_t batch = RP_MIN(count - first, AT_ONCE);
        rp_ray rays[AT_ONCE][RP_SIDES];
        for (uint32_t i = 0; i < batch; i++)
            cast_rays(guide->landmarks, guide->grid, cells[first + i], rays[i]);
        for (uint32_t i = 0; i < batch; i++)
            guide->kernel->range_by_rays(rays[i], ranges[first + i]);
    }
}
