#include "crowd/contacts.h"

/* More finds a way along several contacts more often, and takes longer in a jam. */
enum { SLIDES = 3 };

/* (d^2 - r^2) / 2 is at most (d - r) d, and needs no root. */
static int64_t gap_times_distance(rp_point toward, int64_t touching) {
    return (rp_dot(toward, toward) - touching * touching) / 2;
}

static void touch_wall(rp_contacts *contacts, rp_point toward, int32_t radius, int32_t speed) {
    if (!rp_is_within(toward, radius + speed)) return;
    rp_contact wall = {toward, gap_times_distance(toward, radius)};
    if (toward.x == 0 || toward.y == 0)
        wall = (rp_contact){{rp_sign(toward.x), rp_sign(toward.y)},
                            rp_gap(toward.x + toward.y, 0) - radius};
    if (wall.limit < 0) {
        contacts->escape = rp_less(contacts->escape, rp_with_length(toward, RP_ONE));
        wall.limit = 0;
    }
    contacts->items[contacts->count++] = wall;
}

/* From a coordinate to the nearest edge of a cell; never 0 for another cell than its own. */
static int32_t offset_to(int32_t from, int32_t cell) {
    const int32_t low = cell * RP_CELL_PARTS, high = low + RP_CELL_PARTS;
    return from < low ? low - from : from >= high ? RP_MIN(high - from, -1) : 0;
}

/* Goes through the rows from the body's own, up or down. A cell counts only if it is nearer to the
 * body's column than those before it on its side, whose half-planes would shut it out. That also
 * keeps the seams of a straight wall from catching the body. */
static void touch_rows(const rp_walker *walker, int32_t speed, int32_t way, rp_contacts *contacts) {
    const rp_grid *const grid = rp_grid_of(walker);
    const rp_point at = rp_to_grid(walker->layer, walker->body.position);
    const int32_t radius = rp_radius_in_grid(walker), reach = radius + speed;
    const rp_cell own = rp_cell_of(at);
    int32_t left = ((at.x - reach) >> RP_CELL_BITS) - 1,
            right = ((at.x + reach) >> RP_CELL_BITS) + 1;
    const int32_t last = (at.y + way * reach) >> RP_CELL_BITS;
    for (int32_t row = own.y; row != last + way && left < own.x; row += way) {
        const uint64_t walls =
            ~rp_bits_from(&grid->rows, row, left + 1) & ((UINT64_C(1) << (right - left - 1)) - 1);
        const uint64_t before = walls & ((UINT64_C(1) << (own.x - left)) - 1),
                       after = walls ^ before;
        const int32_t dy = offset_to(at.y, row), first = left + 1;
        const bool is_new = way > 0 || row != own.y;
        if (before) left = first + rp_highest_bit(before);
        if (before && is_new)
            touch_wall(contacts, (rp_point){offset_to(at.x, left), dy}, radius, speed);
        if (after) right = first + rp_lowest_bit(after);
        if (after && is_new && left < own.x)
            touch_wall(contacts, (rp_point){offset_to(at.x, right), dy}, radius, speed);
    }
}

void rp_touch_walls(const rp_walker *walker, int32_t speed, rp_contacts *contacts) {
    touch_rows(walker, speed, 1, contacts);
    touch_rows(walker, speed, -1, contacts);
}

static bool means_to_near(const int32_t *sign, rp_point toward) {
    return rp_dot((rp_point){(int16_t)sign[RP_SIGN_INTENT], sign[RP_SIGN_INTENT] >> 16}, toward) >
           0;
}

/* One that follows another has most of the gap. Both work this out from the same signs. */
static int32_t eighths_of_gap(const int32_t *own, const int32_t *other, rp_point toward) {
    return 4 + RP_MIN(T(31, 3), 3) * (means_to_near(own, toward) -
                                      means_to_near(other, (rp_point){-toward.x, -toward.y}));
}

/* Bodies that were put deep in each other are not held back, or a heap could not come apart. */
void rp_touch_bodies(const rp_unit_sign *signs, uint32_t place, const rp_senses *senses,
                     rp_contacts *contacts) {
    const int32_t *const own = signs[place].words;
    for (uint32_t i = 0; i < senses->contact_count; i++) {
        const int32_t *const other = signs[senses->contacts[i]].words;
        const rp_point toward = {other[RP_SIGN_X] - own[RP_SIGN_X],
                                 other[RP_SIGN_Y] - own[RP_SIGN_Y]};
        const int64_t touching =
            (other[RP_SIGN_TRAITS] & RP_TRAIT_RADIUS) + (own[RP_SIGN_TRAITS] & RP_TRAIT_RADIUS);
        const int64_t room = gap_times_distance(toward, touching);
        if (room < 0) {
            const rp_point any = {(int32_t)(rp_hash(place, 0) % RP_ONE) - RP_ONE / 2,
                                  (int32_t)(rp_hash(place, 1) % RP_ONE) - RP_ONE / 2};
            contacts->escape = rp_less(contacts->escape,
                                       rp_with_length(rp_is_zero(toward) ? any : toward, RP_ONE));
            if (rp_is_within(toward, touching * 3 / 4)) continue;
        }
        contacts->items[contacts->count++] =
            (rp_contact){toward, RP_MAX(room, 0) * eighths_of_gap(own, other, toward) / 8};
    }
}

static int32_t divide_outward(int64_t value, int64_t divisor) {
    return (int32_t)((value + (value < 0 ? 1 - divisor : divisor - 1)) / divisor);
}

rp_point rp_slide(const rp_contacts *contacts, rp_point step) {
    const int64_t most = rp_dot(step, step);
    for (int slide = 0;; slide++) {
        bool clear = true;
        for (const rp_contact *contact = contacts->items;
             contact < contacts->items + contacts->count; contact++) {
            const int64_t excess = rp_dot(step, contact->toward) - contact->limit;
            if (excess <= 0) continue;
            if (slide == SLIDES) break;
            const int64_t square = rp_dot(contact->toward, contact->toward);
            step.x -= divide_outward(contact->toward.x * excess, square);
            step.y -= divide_outward(contact->toward.y * excess, square);
            clear = false;
        }
        if (!clear) continue;
        if (slide < SLIDES && rp_dot(step, step) <= most) return step;
        return rp_shorten(contacts, rp_at_most(step, (int32_t)rp_square_root(most)));
    }
}

static const rp_contact *first_broken(const rp_contacts *contacts, rp_point step) {
    for (uint32_t i = 0; i < contacts->count; i++)
        if (rp_dot(step, contacts->items[i].toward) > contacts->items[i].limit)
            return &contacts->items[i];
    return nullptr;
}

/* Rounding may turn the step a little, so each cut begins the check again. */
rp_point rp_shorten(const rp_contacts *contacts, rp_point step) {
    for (const rp_contact *broken; (broken = first_broken(contacts, step));)
        step = rp_scale(step, broken->limit, rp_dot(step, broken->toward));
    return step;
}
