/* The rules by which a unit reacts to others, for a vector of them at a time.
 *
 * Lengths in the rules are fractions of the distance at which the unit would touch the widest body
 * of the level that it is looking at. So they hold at any size. */
#include "crowd/lanes.inc"

/* The unit that senses, and what it has gathered so far. */
typedef struct view {
    const int32_t *snapshot;
    rp_point heading;
    int32_t speed, top_speed;
    lanes yield_x, yield_y, pusher, space_x, space_y, veer, queue, waited, alarm, meets;
} view;

/* Some others, as it sees them. */
typedef struct others {
    lanes snapshots[RP_SNAPSHOT_WORDS];
    lanes seen, friends; /* masks */
    lanes x, y, touching, gap;
    lanes intent_x, intent_y;
    lanes ahead;   /* how far they are along its heading */
    lanes closing; /* a mask of those that mean to come nearer */
} others;

KERNEL_INLINE lanes have(const others *them, int32_t trait) {
    return (them->snapshots[RP_SNAPSHOT_TRAITS] & trait) != 0;
}

/* It steps out of the path of a friend of higher rank, and away. One that is marching does so only
 * if each means to come nearer, so that none is pushed from behind. */
KERNEL_INLINE void make_way(view *self, const others *them, bool marching) {
    const lanes rank = them->snapshots[RP_SNAPSHOT_RANK];
    lanes pushes = them->friends & them->closing & (rank > self->snapshot[RP_SNAPSHOT_RANK]);
    if (marching)
        pushes &= them->ahead > 0;
    else if (self->snapshot[RP_SNAPSHOT_TRAITS] & RP_TRAIT_SETTLED)
        pushes &= ~have(them, RP_TRAIT_GENTLE);
    if (!bits_of(pushes)) return;
    const lanes aside = dot(them->x, them->y, them->intent_y, -them->intent_x);
    const lanes urge = length(them->intent_x, them->intent_y);
    const lanes in_path =
        fraction((times(them->touching + RP_PATH_MARGIN, urge) - magnitude(aside)) * 4);
    const lanes steepness =
        marching ? all(RP_MARCHER_FADE)
                 : RP_BYSTANDER_FADE + (~have(them, RP_TRAIT_MARCHING) & RP_RELAY_FADE);
    const lanes weight = times(in_path, fraction(RP_ONE - (them->gap * steepness >> 4))) & pushes;
    const lanes sideways =
        negated_where(aside < 0, weight) * (marching ? RP_MARCHER_ASIDE : RP_BYSTANDER_ASIDE) >> 4;
    const lanes away = times(weight, urge) * (marching ? RP_MARCHER_AWAY : RP_BYSTANDER_AWAY) >> 4;
    self->yield_x += dot(-them->intent_y, -them->x, sideways, away);
    self->yield_y += dot(them->intent_x, -them->y, sideways, away);
    self->pusher = most(self->pusher, rank & (weight > 0));
}

/* It veers from those that it gains on, and passes oncoming ones on its right unless they are well
 * over on that side. */
KERNEL_INLINE void pass(view *self, const others *them) {
    const lanes heading_x = all(self->heading.x), heading_y = all(self->heading.y);
    const lanes velocity = them->snapshots[RP_SNAPSHOT_VELOCITY],
                news = them->snapshots[RP_SNAPSHOT_NEWS];
    const lanes in_front = them->seen & (them->ahead > 0);
    const lanes right = dot(them->x, them->y, -heading_y, heading_x);
    const lanes agreement = dot(them->intent_x, them->intent_y, heading_x, heading_y);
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
    const lanes before_it = marchers &
                            (them->snapshots[RP_SNAPSHOT_RANK] > self->snapshot[RP_SNAPSHOT_RANK]) &
                            (them->ahead > RP_QUEUE_AHEAD);
    self->queue = most(self->queue, (RP_ONE - (them->gap * RP_QUEUE_FADE >> 4)) & before_it);
    self->waited = least(self->waited, low_half(news) | (~marchers & INT16_MAX));
    self->alarm = most(self->alarm, high_half(news) & (agreement > RP_ALARM_AGREEMENT) &
                                        (them->ahead > RP_ALARM_AHEAD));
    const lanes settled =
        in_front & them->friends & (them->gap < RP_MEETING_GAP) & have(them, RP_TRAIT_SETTLED);
    const lanes kin = them->snapshots[RP_SNAPSHOT_GOALS] == self->snapshot[RP_SNAPSHOT_GOALS];
    self->meets = most(self->meets, settled & (1 - kin));
}

/* (d^2 - r^2) / 2 is at most the gap times the distance. Of that, one that follows another has
 * seven eighths, and otherwise each has half. Both work this out from the same snapshots, and one
 * that is too far off to list the other takes at most half. */
KERNEL_INLINE void touch(const view *self, const others *them, lanes dx, lanes dy, lanes touching,
                         rp_contacts *contacts, lanes counts) {
    const int32_t intent = self->snapshot[RP_SNAPSHOT_INTENT];
    const lanes square = dx * dx + dy * dy, reach = touching + 2 * self->top_speed;
    const uint32_t chosen = bits_of(counts & (square < reach * reach));
    const lanes closes = dx * (int16_t)intent + dy * (intent >> 16) > 0;
    const lanes their_reach =
        touching +
        (them->snapshots[RP_SNAPSHOT_TRAITS] >> RP_TRAIT_SPEED_SHIFT) * (2 * RP_TRAIT_SPEED_STEP);
    const lanes follows = closes & ~them->closing & (square < their_reach * their_reach),
                leads = them->closing & ~closes;
    const lanes limits = ((square - touching * touching) >> 4) * (4 + (follows & 3) - (leads & 3));
    contacts->overlaps |= (bits_of(limits < 0) & chosen) != 0;
    keep_lanes(chosen, dx, contacts->x + contacts->count);
    keep_lanes(chosen, dy, contacts->y + contacts->count);
    contacts->count += keep_lanes(chosen, limits, contacts->limits + contacts->count);
}

/* Lists the places of the others of one level that are within range. */
KERNEL_INLINE uint32_t find_near(const rp_bins *bins, const rp_snapshots *snapshots,
                                 const rp_observer *self, int32_t level, int32_t *places) {
    const rp_point at = self->body->position;
    const int32_t touching = self->body->radius + bins->widest[level];
    const int32_t sight = (RP_SIGHT - 1) * RP_MIN(touching, 2 * bins->widest[level]);
    const int32_t range = RP_MIN(touching + RP_MAX(sight, 2 * self->body->speed), INT16_MAX);
    uint32_t count = 0;
    for (rp_bin_walk walk = rp_bins_near(level, at, range); rp_next_bins(bins, &walk);) {
        const uint32_t end = walk.end.all;
        for (uint32_t first = walk.first.all; first < end && count < RP_MOST_NEIGHBOURS;
             first += LANES) {
            const lanes these = lane_numbers() + (int32_t)first;
            const lanes dx = least(magnitude(load(snapshots->x + first) - at.x), all(range));
            const lanes dy = least(magnitude(load(snapshots->y + first) - at.y), all(range));
            const lanes near = (these < (int32_t)end) & (these != (int32_t)self->place) &
                               (load(snapshots->row_names + first) == walk.row_name) &
                               (dx * dx + dy * dy < range * range);
            count += keep_lanes(bits_of(near), these, places + count);
        }
    }
    return RP_MIN(count, RP_MOST_NEIGHBOURS);
}

KERNEL_INLINE void sense_level(const rp_bins *bins, const rp_snapshots *snapshots,
                               const rp_observer *observer, int32_t level, view *self,
                               rp_contacts *contacts, bool marching) {
    enum { SCALE_BITS = 14 };
    const rp_body *const body = observer->body;
    int32_t places[RP_MOST_NEIGHBOURS + LANES];
    const uint32_t count = find_near(bins, snapshots, observer, level, places);
    contacts->overflowed |= count == RP_MOST_NEIGHBOURS;
    const lanes own = all((int32_t)observer->place);
    memcpy(places + count, &own, sizeof own);
    const int32_t unit = body->radius + bins->widest[level], scale = (RP_ONE << SCALE_BITS) / unit;
    for (uint32_t first = 0; first < count; first += LANES) {
        others them;
        gather(snapshots->items, places + first, them.snapshots);
        const lanes dx = them.snapshots[RP_SNAPSHOT_X] - body->position.x,
                    dy = them.snapshots[RP_SNAPSHOT_Y] - body->position.y;
        const lanes distance = length(dx, dy),
                    touching =
                        (them.snapshots[RP_SNAPSHOT_TRAITS] & RP_TRAIT_RADIUS) + body->radius;
        const lanes counts = lane_numbers() < (int32_t)(count - first);
        them.intent_x = low_half(them.snapshots[RP_SNAPSHOT_INTENT]);
        them.intent_y = high_half(them.snapshots[RP_SNAPSHOT_INTENT]);
        them.closing = dx * them.intent_x + dy * them.intent_y < 0;
        touch(self, &them, dx, dy, touching, contacts, counts);
        contacts->count = RP_MIN(contacts->count, RP_MOST_CONTACTS);

        them.seen = counts & (distance < RP_SIGHT * unit);
        them.friends = them.seen &
                       (((them.snapshots[RP_SNAPSHOT_TRAITS] ^ self->snapshot[RP_SNAPSHOT_TRAITS]) &
                         RP_TRAIT_TEAM) == 0);
        them.x = (dx & them.seen) * scale >> SCALE_BITS;
        them.y = (dy & them.seen) * scale >> SCALE_BITS;
        them.touching = touching * scale >> SCALE_BITS;
        them.gap = ((distance - touching) & them.seen) * scale >> SCALE_BITS;
        them.ahead = dot(them.x, them.y, all(self->heading.x), all(self->heading.y));
        make_way(self, &them, marching);
        if (marching) pass(self, &them);
    }
}

KERNEL_INLINE void sense_all(const rp_bins *bins, const rp_snapshots *snapshots,
                             const rp_observer *observer, rp_senses *senses, rp_contacts *contacts,
                             bool marching) {
    view self = {.snapshot = snapshots->items[observer->place].words,
                 .heading = observer->heading,
                 .speed = observer->speed,
                 .top_speed = observer->body->speed,
                 .waited = all(INT16_MAX)};
    for (uint32_t levels = bins->levels; levels; levels &= levels - 1)
        sense_level(bins, snapshots, observer, rp_lowest_bit(levels), &self, contacts, marching);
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

KERNEL_FUNCTION void sense(const rp_bins *bins, const rp_snapshots *snapshots,
                           const rp_observer *self, rp_senses *senses, rp_contacts *contacts) {
    if (rp_is_zero(self->heading))
        sense_all(bins, snapshots, self, senses, contacts, false);
    else
        sense_all(bins, snapshots, self, senses, contacts, true);
    contacts->overflowed |= contacts->count == RP_MOST_CONTACTS;
    /* The last vector is filled with contacts that forbid nothing. */
    memset(contacts->x + contacts->count, 0, sizeof(lanes));
    memset(contacts->y + contacts->count, 0, sizeof(lanes));
    memset(contacts->limits + contacts->count, 0, sizeof(lanes));
}

KERNEL_FUNCTION uint32_t first_broken(const rp_contacts *contacts, rp_point step) {
    for (uint32_t first = 0; first < contacts->count; first += LANES) {
        const lanes along = load(contacts->x + first) * step.x + load(contacts->y + first) * step.y;
        const uint32_t broken = bits_of(along > most(load(contacts->limits + first), all(0)));
        if (broken) return first + (uint32_t)rp_lowest_bit(broken);
    }
    return contacts->count;
}

const rp_crowd_kernel KERNEL_NAME = {sense, first_broken};
