/* The rules by which a unit reacts to others, for a vector of them at a time.
 *
 * Lengths in the rules are fractions of the distance at which the unit would touch the widest body
 * of the other's level. So they hold at any size. */
#include "crowd/near.inc"

/* The unit that senses, and what it has gathered so far. */
typedef struct view {
    const int32_t *snapshot;
    rp_point heading;
    int32_t speed;
    lanes yield_x, yield_y, pusher, space_x, space_y, veer, queue, waited, alarm, meets;
} view;

/* Some others, as it sees them. */
typedef struct others {
    pairs pair;
    lanes seen, friends; /* masks */
    lanes x, y, touching, gap;
    lanes ahead; /* how far they are along its heading */
} others;

KERNEL_INLINE lanes have(const others *them, int32_t trait) {
    return (them->pair.snapshots[RP_SNAPSHOT_TRAITS] & trait) != 0;
}

/* It steps out of the path of a friend of higher rank, and away. One that is marching does so only
 * if each means to come nearer, so that none is pushed from behind. */
KERNEL_INLINE void make_way(view *self, const others *them, bool marching) {
    const lanes rank = them->pair.snapshots[RP_SNAPSHOT_RANK];
    lanes pushes = them->friends & them->pair.closing & (rank > self->snapshot[RP_SNAPSHOT_RANK]);
    if (marching)
        pushes &= them->ahead > 0;
    else if (self->snapshot[RP_SNAPSHOT_TRAITS] & RP_TRAIT_SETTLED)
        pushes &= ~have(them, RP_TRAIT_GENTLE);
    if (!bits_of(pushes)) return;
    const lanes aside = dot(them->x, them->y, them->pair.intent_y, -them->pair.intent_x);
    const lanes urge = length(them->pair.intent_x, them->pair.intent_y);
    const lanes in_path =
        fraction((times(them->touching + RP_PATH_MARGIN, urge) - magnitude(aside)) * 4);
    const lanes steepness =
        marching ? all(RP_MARCHER_FADE)
                 : RP_BYSTANDER_FADE + (~have(them, RP_TRAIT_MARCHING) & RP_RELAY_FADE);
    const lanes weight = times(in_path, fraction(RP_ONE - (them->gap * steepness >> 4))) & pushes;
    const lanes sideways =
        negated_where(aside < 0, weight) * (marching ? RP_MARCHER_ASIDE : RP_BYSTANDER_ASIDE) >> 4;
    const lanes away = times(weight, urge) * (marching ? RP_MARCHER_AWAY : RP_BYSTANDER_AWAY) >> 4;
    self->yield_x += dot(-them->pair.intent_y, -them->x, sideways, away);
    self->yield_y += dot(them->pair.intent_x, -them->y, sideways, away);
    self->pusher = most(self->pusher, rank & (weight > 0));
}

/* It veers from those that it gains on, and passes oncoming ones on its right unless they are well
 * over on that side. */
KERNEL_INLINE void pass(view *self, const others *them) {
    const lanes heading_x = all(self->heading.x), heading_y = all(self->heading.y);
    const lanes velocity = them->pair.snapshots[RP_SNAPSHOT_VELOCITY],
                news = them->pair.snapshots[RP_SNAPSHOT_NEWS];
    const lanes in_front = them->seen & (them->ahead > 0);
    const lanes right = dot(them->x, them->y, -heading_y, heading_x);
    const lanes agreement = dot(them->pair.intent_x, them->pair.intent_y, heading_x, heading_y);
    const lanes their_pace = dot(low_half(velocity), high_half(velocity), heading_x, heading_y);
    const lanes gaining = between(
        RP_ONE - times(their_pace, all(RP_ONE * RP_ONE / RP_MAX(self->speed, 4))), 0, 2 * RP_ONE);
    const lanes side = between(
        ((most(-agreement, all(0)) * RP_KEEP_RIGHT_GAIN >> 4) - right) * RP_SIDE_SHARPNESS + 1,
        -RP_ONE, RP_ONE);
    self->veer += times(times(fraction(RP_ONE - them->gap), side), gaining) & in_front;

    const lanes crowding = fraction(RP_ONE - them->gap * RP_SPACE_STEEPNESS) & them->seen;
    self->space_x -= times(them->x, crowding);
    self->space_y -= times(them->y, crowding);

    const lanes marchers = them->friends & have(them, RP_TRAIT_MARCHING);
    const lanes before_it =
        marchers & (them->pair.snapshots[RP_SNAPSHOT_RANK] > self->snapshot[RP_SNAPSHOT_RANK]) &
        (them->ahead > RP_QUEUE_AHEAD);
    self->queue = most(self->queue, (RP_ONE - (them->gap * RP_QUEUE_FADE >> 4)) & before_it);
    self->waited = least(self->waited, low_half(news) | (~marchers & INT16_MAX));
    self->alarm = most(self->alarm, high_half(news) & (agreement > RP_ALARM_AGREEMENT) &
                                        (them->ahead > RP_ALARM_AHEAD));
    const lanes settled =
        in_front & them->friends & (them->gap < RP_MEETING_GAP) & have(them, RP_TRAIT_SETTLED);
    const lanes kin = them->pair.snapshots[RP_SNAPSHOT_GOALS] == self->snapshot[RP_SNAPSHOT_GOALS];
    self->meets = most(self->meets, settled & (1 - kin));
}

KERNEL_INLINE void touch(const pairs *them, lanes counts, rp_contacts *contacts) {
    const uint32_t chosen = bits_of(counts & them->in_reach), count = contacts->count;
    contacts->overlaps |= (bits_of(them->limits < 0) & chosen) != 0;
    keep_lanes(chosen, them->dx, contacts->x + count);
    keep_lanes(chosen, them->dy, contacts->y + count);
    contacts->count = count + keep_lanes(chosen, them->limits, contacts->limits + count);
}

/* Puts the listed others of these numbers into the lengths of the rules. */
KERNEL_INLINE void behold(const rp_observer *observer, const rp_near *near, lanes numbers,
                          const view *self, others *them) {
    enum { SCALE_BITS = 14 };
    const pairs *const pair = &them->pair;
    lanes unit = {}, scale = {};
    int32_t thinner = 0;
    for (uint32_t levels = observer->bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels);
        const int32_t touching = observer->body->radius + observer->bins->widest[level];
        const lanes before = pair->touching <= thinner;
        thinner = touching;
        unit = most(unit, ~before & touching);
        scale = (before & scale) | (~before & (RP_ONE << SCALE_BITS) / touching);
    }
    const lanes distance = length(pair->dx, pair->dy);
    const lanes unlike = pair->snapshots[RP_SNAPSHOT_TRAITS] ^ self->snapshot[RP_SNAPSHOT_TRAITS];
    them->seen = (numbers < (int32_t)near->count) & (distance < RP_SIGHT * unit);
    them->friends = them->seen & ((unlike & RP_TRAIT_TEAM) == 0);
    them->x = (pair->dx & them->seen) * scale >> SCALE_BITS;
    them->y = (pair->dy & them->seen) * scale >> SCALE_BITS;
    them->touching = pair->touching * scale >> SCALE_BITS;
    them->gap = ((distance - pair->touching) & them->seen) * scale >> SCALE_BITS;
    them->ahead = dot(them->x, them->y, all(self->heading.x), all(self->heading.y));
}

KERNEL_INLINE void sense_all(const rp_observer *observer, const rp_near *near, rp_senses *senses,
                             rp_contacts *contacts, bool marching) {
    view self = {.snapshot = observer->snapshots->items[observer->place].words,
                 .heading = observer->heading,
                 .speed = observer->speed,
                 .waited = all(INT16_MAX)};
    for (uint32_t first = 0; first < near->count; first += LANES) {
        const lanes numbers = lane_numbers() + (int32_t)first;
        others them;
        pair_up(observer, near->places + first, &them.pair);
        touch(&them.pair, numbers < (int32_t)near->count, contacts);
        behold(observer, near, numbers, &self, &them);
        make_way(&self, &them, marching);
        if (marching) pass(&self, &them);
    }
    int32_t sums[4], greatest[4], veer[4], queue[4];
    FOLD(queue, most, self.queue, self.queue, self.queue, self.queue);
    FOLD(sums, add, self.yield_x, self.yield_y, self.space_x, self.space_y);
    FOLD(greatest, most, self.pusher, -self.waited, self.alarm, self.meets);
    FOLD(veer, add, self.veer, self.veer, self.veer, self.veer);
    *senses = (rp_senses){.yield = {sums[0], sums[1]},
                          .pusher = greatest[0],
                          .space = {sums[2], sums[3]},
                          .veer = veer[0],
                          .queue = queue[0],
                          .waited = -greatest[1],
                          .alarm = greatest[2],
                          .meets_settled = greatest[3] > 0,
                          .meets_kin = greatest[3] > 1};
}

KERNEL_FUNCTION void sense(const rp_observer *self, const rp_near *near, rp_senses *senses,
                           rp_contacts *contacts) {
    if (near->count == 0)
        *senses = rp_nobody_sensed();
    else if (rp_is_zero(self->heading))
        sense_all(self, near, senses, contacts, false);
    else
        sense_all(self, near, senses, contacts, true);
    rp_end_contacts(contacts);
}

const rp_crowd_kernel KERNEL_NAME = {glance, sense, first_broken, all_allow};
