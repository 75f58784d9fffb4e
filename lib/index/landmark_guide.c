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

/* On open ground a cost changes by a whole step along one axis, so these are mostly exact. */
uint32_t rp_estimate_flat_cell(const rp_landmark_guide *guide, rp_cell cell) {
    const rp_landmarks *const landmarks = guide->landmarks;
    const rp_grid *const grid = guide->grid;
    const int32_t left = cell.x - grid->frame.x, top = cell.y - grid->frame.y;
    const uint32_t x = (uint32_t)left % RP_TILE_SIDE, y = (uint32_t)top % RP_TILE_SIDE;
    const uint32_t row = (uint16_t)~rp_bits_from(&grid->rows, top, left - (int32_t)x);
    const uint32_t column = (uint16_t)~rp_bits_from(&grid->columns, left, top - (int32_t)y);
    const uint32_t step = (uint32_t)RP_GRID_COST_SCALE * grid->lightest;
    const uint32_t *const costs =
        rp_landmark_costs(landmarks, rp_tile_number(&landmarks->tiling, cell), 0);
    const size_t count = landmarks->count;
    const rp_ray rays[RP_SIDES] = {
        {costs + (RP_EAST_SIDE * RP_TILE_SIDE + y) * count,
         row >> x ? RP_FAR : (RP_TILE_LAST - x) * step},
        {costs + (RP_SOUTH_SIDE * RP_TILE_SIDE + x) * count,
         column >> y ? RP_FAR : (RP_TILE_LAST - y) * step},
        {costs + (RP_WEST_SIDE * RP_TILE_SIDE + y) * count, row % (1U << x) ? RP_FAR : x * step},
        {costs + (RP_NORTH_SIDE * RP_TILE_SIDE + x) * count,
         column % (1U << y) ? RP_FAR : y * step}};
    return guide->kernel->estimate_by_rays(rays, &guide->target);
}
