/* Units that march in slots round a common centre. The one whose slot is nearest to that shows the
 * way. */
#include "crowd/room.h"

enum {
    /* A unit that is this far ahead of its slot would stop, but for the next. Less is stiffer. */
    STRETCH = 4 * RP_CROWD_CELL,
    /* It keeps this share of the pace, so that a straggler cannot halt the rest. */
    LEAST_PACE = RP_ONE / 2
};

static bool marches_in_slot(const rp_walker *walker) {
    return walker && walker->has_slot && walker->stance == RP_MARCHING && walker->body.speed > 0;
}

static bool leads_before(const rp_walker *a, const rp_walker *b) {
    return !b || rp_dot(a->slot, a->slot) < rp_dot(b->slot, b->slot);
}

void rp_update_formation(rp_crowd *crowd, uint32_t order) {
    rp_formation *const formation = &crowd->groups.items[order].formation;
    const rp_walker *leader = nullptr;
    int64_t x = 0, y = 0, count = 0;
    int32_t pace = RP_CROWD_MAX_SPEED;
    RP_FOR_UNITS_OF(at, &crowd->game->roster, order) {
        const rp_walker *const walker = rp_walker_of(crowd, at.unit);
        if (!marches_in_slot(walker)) continue;
        x += walker->body.position.x - walker->slot.x;
        y += walker->body.position.y - walker->slot.y;
        count++;
        pace = RP_MIN(pace, walker->body.speed);
        if (leads_before(walker, leader)) leader = walker;
    }
    *formation = (rp_formation){};
    if (!leader) return;
    rp_point waypoint = leader->course.waypoint;
    if (leader->course.bearing != RP_HOMING && !rp_field_waypoint(crowd, leader, &waypoint)) return;
    *formation = (rp_formation){{(int32_t)(x / count), (int32_t)(y / count)},
                                rp_with_length(rp_less(waypoint, leader->body.position), RP_ONE),
                                pace};
}

bool rp_find_rank(const rp_crowd *crowd, const rp_walker *walker, rp_point *waypoint) {
    const rp_formation *const formation = &rp_group_of(crowd, walker)->formation;
    const rp_point at = walker->body.position, slot = rp_sum(formation->centre, walker->slot);
    const int64_t early = RP_MAX(rp_dot(rp_less(at, slot), formation->heading) / RP_ONE, 0);
    const rp_point rank = rp_sum(
        slot,
        rp_scale(formation->heading,
                 early + RP_FORMATION_LEAD + (int64_t)RP_UPDATE_PERIOD * formation->pace, RP_ONE));
    const int64_t agreement = rp_dot(rp_with_length(rp_less(rank, at), RP_ONE),
                                     rp_with_length(rp_less(walker->course.waypoint, at), RP_ONE));
    if (formation->pace == 0 || agreement < RP_ONE * RP_ONE / 2 || !rp_can_walk(walker, at, rank) ||
        !rp_can_go_on(walker, rank))
        return false;
    *waypoint = rank;
    return true;
}

int32_t rp_speed_in_formation(const rp_crowd *crowd, const rp_walker *walker, int32_t speed) {
    const rp_group *const group = rp_group_of(crowd, walker);
    const rp_formation *const formation = &group->formation;
    if (formation->pace == 0 ||
        (walker->course.bearing != RP_IN_RANKS && walker->course.bearing != RP_HOMING))
        return speed;
    const rp_point lag = rp_less(rp_sum(formation->centre, walker->slot), walker->body.position);
    const int64_t marched = (int64_t)(crowd->ticks - group->updated_in) * formation->pace;
    const int64_t behind = rp_dot(lag, formation->heading) / RP_ONE + marched;
    const int32_t share = rp_clamp(RP_ONE + behind * RP_ONE / STRETCH, LEAST_PACE, 16 * RP_ONE);
    return RP_MIN(speed, (formation->pace * share + RP_ONE - 1) / RP_ONE);
}
