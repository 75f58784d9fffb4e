#include "crowd/room.h"

#include "grid/lines.h"

/* Half of the side of a square round the disc, and of one that fits in it. Whatever the second
 * clears, the body can slide past. */
static int32_t outer_square(const rp_walker *walker) {
    return RP_MIN(rp_radius_in_grid(walker), RP_CELL_PARTS / 2);
}
static int32_t inner_square(const rp_walker *walker) { return outer_square(walker) * 2 / 3; }

static rp_point probe(const rp_walker *walker, rp_point from, rp_point to) {
    return rp_at_most(rp_less(to, from), RP_MAX(RP_PROBE_CELLS * RP_CROWD_CELL,
                                                2 * RP_UPDATE_PERIOD * walker->body.speed));
}

static bool clears_walls(const rp_walker *walker, rp_point from, rp_point to, int32_t square) {
    const rp_point start = rp_to_grid(walker->layer, from), leg = probe(walker, from, to),
                   half = rp_scale(leg, 1, 2);
    const int32_t cover = RP_MAX(rp_gap(half.x, 0), rp_gap(half.y, 0)) + square + 1;
    return rp_square_is_open(rp_grid_of(walker), rp_sum(start, half), cover) ||
           rp_sweep_is_clear(rp_grid_of(walker), start, rp_sum(start, leg), square, UINT8_MAX);
}

/* A line's cost is between the centres of cells, so the true line may yet clip a bog. */
static bool keeps_to_light_ground(const rp_walker *walker, rp_point to) {
    const rp_grid *const grid = rp_grid_of(walker);
    if (rp_grid_is_uniform(grid)) return true;
    const rp_point at = walker->body.position, start = rp_to_grid(walker->layer, at);
    const rp_point leg = rp_at_most(rp_less(to, at), RP_PROBE_CELLS * RP_CROWD_CELL);
    return rp_sweep_is_clear(grid, start, rp_sum(start, leg), 1, walker->course.heaviest);
}

bool rp_can_stand(const rp_walker *walker, rp_point point) {
    return clears_walls(walker, point, point, outer_square(walker));
}

bool rp_can_walk(const rp_walker *walker, rp_point from, rp_point to) {
    const rp_cell first = rp_cell_under(walker->layer, from),
                  last = rp_cell_of(rp_to_grid(walker->layer, to));
    return clears_walls(walker, from, to, inner_square(walker)) &&
           rp_grid_line_cost(rp_grid_of(walker), first, last) != RP_INFINITE;
}

bool rp_can_go_on(const rp_walker *walker, rp_point to) {
    return clears_walls(walker, walker->body.position, to, inner_square(walker)) &&
           keeps_to_light_ground(walker, to);
}

/* Right beside a corner, the outer square is in the wall before it starts. */
bool rp_has_elbow_room(const rp_walker *walker, rp_point to) {
    const rp_point at = walker->body.position;
    const int32_t square = rp_can_stand(walker, at) ? outer_square(walker) : inner_square(walker);
    return clears_walls(walker, at, to, square) && keeps_to_light_ground(walker, to);
}
