#include "crowd/sense.h"

/* Bodies are deep in each other where their limit is below minus their squared distance over this:
 * at about three quarters of the distance at which they touch. */
enum { DEEP = 5 };

/* Tries at a way along the contacts. More finds one oftener, and takes longer in a jam. */
enum { SLIDES = 3 };

/* Walls */

/* A body that is about to graze a corner goes by the wall's face instead. The corner's own
 * half-plane would never quite let it into a door that it just fits. */
static bool grazes(int32_t along, int32_t across, int32_t heading, int32_t radius) {
    return along * heading > 0 && rp_gap(across, 0) >= RP_MAX(radius, 4 * rp_gap(along, 0));
}

/* At a corner, (d^2 - r^2) / 2 is at most the gap times the distance, and needs no root. */
static void touch_wall(rp_contacts *contacts, const rp_disc *body, rp_point toward) {
    if (!rp_is_within(toward, body->reach)) return;
    int32_t limit = ((int32_t)rp_dot(toward, toward) - body->radius * body->radius) >> 1;
    if (grazes(toward.x, toward.y, body->heading.x, body->radius)) toward.x = 0;
    if (grazes(toward.y, toward.x, body->heading.y, body->radius)) toward.y = 0;
    if (toward.x == 0 || toward.y == 0) {
        limit = rp_gap(toward.x + toward.y, 0) - body->radius;
        toward = (rp_point){rp_sign(toward.x), rp_sign(toward.y)};
    }
    contacts->overlaps |= limit < 0;
    contacts->x[contacts->count] = toward.x;
    contacts->y[contacts->count] = toward.y;
    contacts->limits[contacts->count++] = limit;
}

/* From a coordinate to the nearest edge of a cell; never 0 for another cell than its own. */
static int32_t offset_to(int32_t from, int32_t cell) {
    const int32_t low = cell * RP_CELL_PARTS, high = low + RP_CELL_PARTS;
    return from < low ? low - from : from >= high ? RP_MIN(high - from, -1) : 0;
}

/* Goes through the rows from the body's own, up or down. A cell counts only if it is nearer to the
 * body's column than those before it on its side, whose half-planes would shut it out. That also
 * keeps the seams of a straight wall from catching the body. */
static void touch_rows(rp_contacts *contacts, const rp_grid *grid, const rp_disc *body,
                       int32_t way) {
    const rp_point at = body->centre;
    const rp_cell own = rp_cell_of(at);
    const int32_t last = (at.y + way * body->reach) >> RP_CELL_BITS;
    int32_t left = ((at.x - body->reach) >> RP_CELL_BITS) - 1;
    int32_t right = ((at.x + body->reach) >> RP_CELL_BITS) + 1;
    for (int32_t row = own.y; row != last + way && left < own.x; row += way) {
        const int32_t first = left + 1, dy = offset_to(at.y, row);
        const uint64_t walls =
            ~rp_bits_from(&grid->rows, row, first) & ((UINT64_C(1) << (right - first)) - 1);
        const uint64_t before = walls & ((UINT64_C(1) << (own.x - left)) - 1),
                       after = walls ^ before;
        if (before) left = first + rp_highest_bit(before);
        if (after) right = first + rp_lowest_bit(after);
        if (way < 0 && row == own.y) continue; /* the way down has had those */
        if (before) touch_wall(contacts, body, (rp_point){offset_to(at.x, left), dy});
        if (after && left < own.x)
            touch_wall(contacts, body, (rp_point){offset_to(at.x, right), dy});
    }
}

void rp_touch_walls(rp_contacts *contacts, const rp_grid *grid, rp_disc body) {
    touch_rows(contacts, grid, &body, 1);
    touch_rows(contacts, grid, &body, -1);
    contacts->walls = contacts->count;
}

/* Steps */

static rp_point toward_contact(const rp_contacts *contacts, uint32_t i) {
    return (rp_point){contacts->x[i], contacts->y[i]};
}

rp_point rp_way_out_of_walls(const rp_contacts *contacts) {
    rp_point out = {};
    for (uint32_t i = 0; i < contacts->walls; i++)
        if (contacts->limits[i] < 0)
            out = rp_less(out, rp_with_length(toward_contact(contacts, i), RP_ONE));
    return out;
}

rp_point rp_way_out_of_bodies(rp_contacts *contacts, uint64_t lot) {
    const rp_point any = {(int16_t)lot | 1, (int16_t)(lot >> 16)};
    rp_point out = {};
    for (uint32_t i = contacts->walls; i < contacts->count; i++) {
        if (contacts->limits[i] >= 0) continue;
        const rp_point toward = toward_contact(contacts, i);
        out = rp_less(out, rp_with_length(rp_is_zero(toward) ? any : toward, RP_ONE));
        if (rp_dot(toward, toward) < -(int64_t)DEEP * contacts->limits[i])
            contacts->limits[i] = INT32_MAX;
    }
    return out;
}

void rp_ignore_bodies(rp_contacts *contacts) {
    for (uint32_t i = contacts->walls; i < contacts->count; i++) contacts->limits[i] = INT32_MAX;
}

static int32_t divide_outward(int64_t value, int64_t divisor) {
    return (int32_t)((value + (value < 0 ? 1 - divisor : divisor - 1)) / divisor);
}

rp_point rp_slide(const rp_contacts *contacts, rp_point step) {
    const int64_t most = rp_dot(step, step);
    for (int slide = 0; slide < SLIDES; slide++) {
        const uint32_t broken = contacts->kernel->first_broken(contacts, step);
        if (broken == contacts->count) {
            if (rp_dot(step, step) <= most) return step;
            break;
        }
        const rp_point toward = toward_contact(contacts, broken);
        const int64_t excess = rp_dot(step, toward) - RP_MAX(contacts->limits[broken], 0),
                      square = rp_dot(toward, toward);
        step.x -= divide_outward(toward.x * excess, square);
        step.y -= divide_outward(toward.y * excess, square);
    }
    /* A wall's face is easy to meet exactly, and a body that touches two has no other way on. */
    for (uint32_t i = 0; i < contacts->walls; i++) {
        const rp_point toward = toward_contact(contacts, i);
        const int64_t excess = rp_dot(step, toward) - RP_MAX(contacts->limits[i], 0);
        if (excess > 0 && rp_dot(toward, toward) == 1)
            step = rp_less(step, rp_scale(toward, excess, 1));
    }
    if (rp_dot(step, step) > most) step = rp_at_most(step, (int32_t)rp_square_root(most));
    return rp_shorten(contacts, step);
}

/* Rounding may turn the step a little, so each cut begins the check again. */
rp_point rp_shorten(const rp_contacts *contacts, rp_point whole) {
    rp_point step = whole;
    for (int64_t share = RP_ONE;;) {
        const uint32_t broken = contacts->kernel->first_broken(contacts, step);
        if (broken == contacts->count) return step;
        share = share * RP_MAX(contacts->limits[broken], 0) /
                rp_dot(step, toward_contact(contacts, broken));
        step = rp_part_of(whole, (int32_t)share);
    }
}
