#include "robot/stretch.h"

rp_vector rp_leg_of(rp_stretch stretch, size_t corner) {
    return rp_offset(rp_corner_before(stretch, corner), rp_point_at(stretch.corners[corner]));
}

double rp_stretch_length(rp_stretch stretch) {
    double sum = 0;
    for (size_t i = 1; i < stretch.count; i++)
        sum += rp_apart(rp_corner_before(stretch, i), rp_point_at(stretch.corners[i]));
    return sum;
}

int64_t rp_stretch_cost(rp_stretch stretch) {
    int64_t sum = 0;
    for (size_t i = 1; i < stretch.count; i++) sum = rp_add_costs(sum, stretch.legs[i]);
    return sum;
}

size_t rp_first_blocked(rp_stretch stretch) {
    size_t corner = 1;
    while (corner < stretch.count && stretch.legs[corner] != RP_INFINITE) corner++;
    return corner;
}

rp_blockage rp_find_blockage(const rp_grid *grid, rp_stretch stretch) {
    size_t corner = rp_first_blocked(stretch);
    rp_blockage found = {stretch.corners[corner], stretch.corners[corner]};
    bool inside = false;
    do {
        const rp_vector from = rp_corner_before(stretch, corner), leg = rp_leg_of(stretch, corner);
        const int32_t span = rp_span(stretch.corners[corner - 1], stretch.corners[corner]);
        for (int32_t step = 1; step <= span; step++) {
            found.beyond = rp_nearest_cell(rp_moved(from, leg, (double)step / span));
            const bool blocked = rp_grid_weight(grid, found.beyond) == RP_BLOCKED;
            if (inside && !blocked) return found;
            if (blocked && !inside) found.first = found.beyond;
            inside = blocked;
        }
    } while (inside && ++corner < stretch.count);
    return found;
}

/* Of a point from the box round a leg. It is quick, and rules most legs out. */
static double squared_gap(rp_vector point, rp_vector from, rp_vector to) {
    const double x = fabs(2 * point.x - from.x - to.x) - fabs(to.x - from.x);
    const double y = fabs(2 * point.y - from.y - to.y) - fabs(to.y - from.y);
    return (x + fabs(x)) * (x + fabs(x)) / 16 + (y + fabs(y)) * (y + fabs(y)) / 16;
}

rp_foot rp_find_foot(rp_stretch stretch, rp_vector point, double near_enough) {
    rp_foot nearest = {};
    double least = INFINITY;
    for (size_t next = 0; next < stretch.count && least >= near_enough * near_enough; next++) {
        const rp_vector from = rp_corner_before(stretch, next),
                        to = rp_point_at(stretch.corners[next]);
        if (squared_gap(point, from, to) > least) continue;
        const rp_vector foot = rp_nearest_point(from, to, point);
        const double square = rp_squared_distance(foot, point);
        if (square > least) continue;
        least = square;
        nearest = (rp_foot){next, foot, 0};
    }
    nearest.distance = sqrt(least);
    return nearest;
}

/* The foot on `other` of that corner of `one` which is farthest from it, if that is over `least`.
 */
static rp_foot farthest_foot(rp_stretch one, rp_stretch other, double least, size_t *corner) {
    rp_foot farthest = {.distance = least};
    size_t passed = 0; /* the next foot is seldom before the last, so it looks there first */
    for (size_t i = 1; i < one.count; i++) {
        const rp_vector point = rp_point_at(one.corners[i]);
        const rp_stretch rest = {other.corners + passed, other.legs + passed, other.count - passed};
        rp_foot foot = rp_find_foot(rest, point, farthest.distance);
        foot.next += passed;
        if (foot.distance > farthest.distance && passed > 0)
            foot = rp_find_foot(other, point, farthest.distance);
        passed = foot.next - (foot.next > 0);
        if (foot.distance <= farthest.distance) continue;
        farthest = foot;
        *corner = i;
    }
    return farthest;
}

rp_foot rp_widest_gap(rp_stretch one, rp_stretch other) {
    size_t corner = 0, other_corner = 0;
    const double gap = farthest_foot(one, other, 0, &corner).distance;
    const rp_foot foot = farthest_foot(other, one, gap, &other_corner);
    return other_corner > 0 ? foot : (rp_foot){corner, rp_point_at(one.corners[corner]), gap};
}
