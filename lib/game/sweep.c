#include "game/sweep.h"

static int64_t divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static int32_t cell_of(int64_t parts) { return (int32_t)(parts >> RP_CELL_BITS); }

bool rp_square_is_open(const rp_grid *grid, rp_point centre, int32_t radius) {
    const rp_cell first = {cell_of(centre.x - radius), cell_of(centre.y - radius)};
    const rp_cell last = {cell_of(centre.x + radius), cell_of(centre.y + radius)};
    if (!rp_rect_holds(grid->bounds, first) || !rp_rect_holds(grid->bounds, last)) return false;
    uint64_t open = UINT64_MAX;
    for (int32_t row = first.y; row <= last.y; row++)
        open &= rp_bits_from(&grid->rows, row - grid->frame.y, first.x - grid->frame.x);
    return (~open & ((UINT64_C(2) << (last.x - first.x)) - 1)) == 0;
}

/* It goes a row of cells at a time. */
bool rp_sweep_is_clear(const rp_grid *grid, rp_point from, rp_point to, int32_t radius,
                       uint8_t heaviest) {
    const int64_t half = RP_MAX(radius, 1);
    const rp_point top = to.y < from.y ? to : from, bottom = to.y < from.y ? from : to;
    const int64_t dx = bottom.x - top.x, dy = bottom.y - top.y;
    for (int32_t row = cell_of(top.y - half); row <= cell_of(bottom.y + half - 1); row++) {
        const int64_t enters = RP_MAX((int64_t)row * RP_CELL_PARTS - half - top.y, 0);
        const int64_t leaves = RP_MIN(((int64_t)row + 1) * RP_CELL_PARTS + half - top.y, dy);
        const int64_t left =
            dy == 0 ? RP_MIN(dx, 0) : divide_down(RP_MIN(enters * dx, leaves * dx), dy);
        const int64_t right =
            dy == 0 ? RP_MAX(dx, 0) : -divide_down(-RP_MAX(enters * dx, leaves * dx), dy);
        for (int32_t x = cell_of(top.x + left - half); x <= cell_of(top.x + right + half - 1); x++)
            if (rp_rank_of(rp_grid_weight(grid, (rp_cell){x, row})) >= heaviest) return false;
    }
    return true;
}
