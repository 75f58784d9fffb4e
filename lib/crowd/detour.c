/* Keeping and following a way round a jam. review.c finds those. */
#include "crowd/room.h"

static size_t size_of(size_t corners) { return sizeof(rp_detour) + corners * sizeof(rp_cell); }

void rp_drop_detour(rp_crowd *crowd, rp_walker *walker) {
    if (walker->detour)
        rp_release(crowd->memory, walker->detour, 1, size_of(walker->detour->count));
    walker->detour = nullptr;
}

bool rp_set_detour(rp_crowd *crowd, rp_walker *walker, const rp_cell *corners, size_t count) {
    rp_detour *const detour = rp_allocate(crowd->memory, 1, size_of(count));
    if (!detour) return false;
    *detour = (rp_detour){.count = (uint32_t)count, .next = 1};
    memcpy(detour->corners, corners, count * sizeof *corners);
    rp_drop_detour(crowd, walker);
    walker->detour = detour;
    return true;
}

bool rp_follow_detour(const rp_crowd *crowd, rp_walker *walker, rp_point *waypoint) {
    rp_detour *const detour = walker->detour;
    const rp_point at = walker->body.position;
    /* On its group's ground, it has to find a place like the rest. */
    if (walker->course.sees_end && rp_beyond_ground(crowd, walker) < 0)
        detour->next = detour->count;
    for (; detour->next < detour->count; detour->next++) {
        const rp_point last = rp_stand_at(walker->layer, detour->corners[detour->next - 1]);
        const rp_point corner = rp_stand_at(walker->layer, detour->corners[detour->next]);
        const rp_point leg = rp_less(corner, last), left = rp_less(corner, at);
        if (rp_is_within(left, RP_MAX(RP_CROWD_CELL / 2, walker->body.speed)) ||
            rp_dot(left, leg) <= 0)
            continue;
        *waypoint = corner;
        if (rp_can_walk(walker, at, corner)) return true;
        const int32_t length = rp_length(leg);
        *waypoint = rp_less(
            corner,
            rp_scale(leg, rp_clamp(rp_dot(left, leg) / length - RP_CROWD_CELL, 0, length), length));
        if (rp_can_walk(walker, at, *waypoint)) return true;
    }
    return false;
}
