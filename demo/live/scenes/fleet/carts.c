#include "live/scenes/fleet/carts.h"

constexpr double TURN_RATE = FULL_TURN / 24; /* radians a tick */
constexpr double ACCELERATION = 0.02;        /* cells a tick, each tick */

/* True if it faces that way already. */
static bool turn_to(cart *it, point target) {
    const double wanted = atan2(target.y - it->at.y, target.x - it->at.x);
    const double off = remainder(wanted - it->heading, FULL_TURN);
    it->heading += clamp(off, -TURN_RATE, TURN_RATE);
    return fabs(off) < 1e-6;
}

/* How far it is to the first corner, or else to the end of the clearance. */
static double room_ahead(const cart *it) {
    const rp_cell *const cells = it->move.cells;
    uint32_t last = 0;
    while (last + 1 < it->move.cleared &&
           distance(centre_of(it->cell), centre_of(cells[last + 1])) == last + 2)
        last++;
    return distance(it->at, centre_of(cells[last]));
}

bool drive_cart(cart *it) {
    const point target = centre_of(it->move.cells[0]);
    if (it->move.cleared == 0 || !turn_to(it, target)) {
        it->speed = 0;
        return false;
    }
    const double can_stop_from = sqrt(2 * ACCELERATION * room_ahead(it));
    it->speed = MIN(it->speed + ACCELERATION, MIN(it->top_speed, can_stop_from));
    const double left = distance(it->at, target);
    const bool arrives = left < it->speed + 1e-6;
    it->at = arrives ? target : between(it->at, target, it->speed / left);
    if (arrives) it->cell = it->move.cells[0];
    return arrives;
}
