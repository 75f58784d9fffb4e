/* Who is near a unit, and how far each lets it step, for a vector of them at a time. */
#include "crowd/lanes.inc"

/* Finding them */

/* `narrowing` is the number of times that what lies beyond touching is halved. */
KERNEL_INLINE int32_t range_in(const rp_observer *self, int32_t level, int32_t narrowing) {
    const int32_t widest = self->bins->widest[level], touching = self->body->radius + widest;
    const int32_t sight = (RP_SIGHT - 1) * RP_MIN(touching, 2 * widest);
    return RP_MIN(touching + (RP_MAX(sight, 2 * self->body->speed) >> narrowing), INT16_MAX);
}

KERNEL_INLINE rp_bin_walk bins_around(const rp_observer *self, int32_t level, int32_t range) {
    return rp_bins_near(level, self->body->position, range + self->bins->age * self->bins->fastest);
}

typedef struct scan {
    const int32_t *x, *y, *row_names;
    lanes at_x, at_y, own, range;
} scan;

KERNEL_INLINE scan scan_for(const rp_observer *self) {
    const rp_snapshots *const snapshots = self->snapshots;
    return (scan){.x = snapshots->x,
                  .y = snapshots->y,
                  .row_names = snapshots->row_names,
                  .at_x = all(self->body->position.x),
                  .at_y = all(self->body->position.y),
                  .own = all((int32_t)self->place)};
}

/* A mask of the others that are in range, among `these`, which are the places from `first`. */
KERNEL_INLINE lanes in_range(const scan *from, const rp_bin_walk *walk, size_t first, lanes these) {
    const lanes dx = least(magnitude(load(from->x + first) - from->at_x), from->range);
    const lanes dy = least(magnitude(load(from->y + first) - from->at_y), from->range);
    return (these < (int32_t)walk->end.all) & ~(these == from->own) &
           (load(from->row_names + first) == walk->row_name) &
           (dx * dx + dy * dy < from->range * from->range);
}

/* False if there are too many, and it has listed only the first. */
KERNEL_INLINE bool list_near(const rp_observer *self, int32_t narrowing, rp_near *near) {
    /* A copy, which the compiler knows that the list cannot overwrite. */
    const rp_bins bins = {
        .tallies = self->bins->tallies, .mask = self->bins->mask, .stride = self->bins->stride};
    scan from = scan_for(self);
    size_t count = 0;
    for (uint32_t levels = self->bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels), range = range_in(self, level, narrowing);
        from.range = all(range);
        for (rp_bin_walk walk = bins_around(self, level, range); rp_next_bins(&bins, &walk);) {
            lanes these = lane_numbers() + (int32_t)walk.first.all;
            for (size_t first = walk.first.all; first < walk.end.all && count < RP_MOST_NEIGHBOURS;
                 first += LANES, these += LANES)
                count += keep_lanes(bits_of(in_range(&from, &walk, first, these)), these,
                                    near->places + count);
        }
    }
    near->count = (uint32_t)RP_MIN(count, RP_MOST_NEIGHBOURS);
    return count < RP_MOST_NEIGHBOURS;
}

/* Where they are too many, it looks less and less far. */
KERNEL_FUNCTION void look_around(const rp_observer *self, rp_near *near) {
    enum { STEP = 2, NARROWEST = 6 };
    for (int32_t narrowing = 0; narrowing <= NARROWEST; narrowing += STEP) {
        if (list_near(self, narrowing, near)) return;
        near->overflowed = true;
    }
}

KERNEL_INLINE void find_near(const rp_observer *self, rp_near *near) {
    rp_known *const known = &self->snapshots->known[self->place];
    near->overflowed = false;
    if (known->count <= RP_MOST_KNOWN) {
        memcpy(near->places, known, sizeof *known);
        near->count = known->count;
    } else {
        look_around(self, near);
        memcpy(known, near->places, sizeof *known);
        known->count = near->overflowed ? RP_NONE_SOUGHT : near->count;
    }
    const lanes own = all((int32_t)self->place);
    memcpy(near->places + near->count, &own, sizeof own);
}

/* Sharing the gaps */

/* Some others, and how the unit stands to them. */
typedef struct pairs {
    lanes snapshots[RP_SNAPSHOT_WORDS];
    lanes dx, dy, touching;
    lanes intent_x, intent_y;
    /* Masks: the unit means to go nearer; the other does; they could touch in this tick. */
    lanes closes, closing, in_reach;
    lanes limits; /* as contacts have them */
} pairs;

/* (d^2 - r^2) / 2 is at most the gap times the distance. Of that, one that follows another has
 * seven eighths, and otherwise each has half. Both work this out from the same snapshots, and one
 * that is too far off to list the other takes at most half. */
KERNEL_INLINE void pair_up(const rp_observer *self, const int32_t *places, pairs *them) {
    const rp_body *const body = self->body;
    const int32_t intent = self->snapshots->items[self->place].words[RP_SNAPSHOT_INTENT];
    gather(self->snapshots->items, places, them->snapshots);
    const lanes traits = them->snapshots[RP_SNAPSHOT_TRAITS];
    const lanes dx = them->dx = them->snapshots[RP_SNAPSHOT_X] - body->position.x;
    const lanes dy = them->dy = them->snapshots[RP_SNAPSHOT_Y] - body->position.y;
    const lanes touching = them->touching = (traits & RP_TRAIT_RADIUS) + body->radius;
    them->intent_x = low_half(them->snapshots[RP_SNAPSHOT_INTENT]);
    them->intent_y = high_half(them->snapshots[RP_SNAPSHOT_INTENT]);
    them->closing = dx * them->intent_x + dy * them->intent_y < 0;
    them->closes = dx * (int16_t)intent + dy * (intent >> 16) > 0;
    const lanes square = dx * dx + dy * dy, reach = touching + 2 * body->speed;
    const lanes their_reach =
        touching + (traits >> RP_TRAIT_SPEED_SHIFT) * (2 * RP_TRAIT_SPEED_STEP);
    const lanes follows = them->closes & ~them->closing & (square < their_reach * their_reach),
                leads = them->closing & ~them->closes;
    them->in_reach = square < reach * reach;
    them->limits = ((square - touching * touching) >> 4) * (4 + (follows & 3) - (leads & 3));
}

KERNEL_INLINE lanes forbid(const pairs *them, rp_point step) {
    return them->in_reach & (them->dx * step.x + them->dy * step.y > them->limits);
}

/* Each of them goes much as the unit does, does not push it, and leaves room for the same step. */
KERNEL_INLINE bool keep_pace(const rp_observer *self, const rp_near *near, rp_point step) {
    for (uint32_t first = 0; first < near->count; first += LANES) {
        pairs them;
        pair_up(self, near->places + first, &them);
        const lanes velocity = them.snapshots[RP_SNAPSHOT_VELOCITY];
        const lanes drift =
            magnitude(low_half(velocity) - step.x) + magnitude(high_half(velocity) - step.y);
        const lanes pushes = them.closing & (them.closes | -(int32_t)rp_is_zero(step));
        const lanes upsets = (drift > rp_sixteenths(self->body->speed, RP_STEADY_DRIFT)) | pushes |
                             (them.limits < 0) | forbid(&them, step);
        if (bits_of(upsets & (lane_numbers() < (int32_t)(near->count - first)))) return false;
    }
    return true;
}

KERNEL_FUNCTION bool glance(const rp_observer *self, const rp_point *step, rp_near *near) {
    find_near(self, near);
    return step && !near->overflowed && keep_pace(self, near, *step);
}

KERNEL_FUNCTION bool all_allow(const rp_observer *self, rp_point step) {
    scan from = scan_for(self);
    for (uint32_t levels = self->bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels), range = range_in(self, level, 0);
        from.range = all(range);
        for (rp_bin_walk walk = bins_around(self, level, range); rp_next_bins(self->bins, &walk);)
            for (uint32_t first = walk.first.all; first < walk.end.all; first += LANES) {
                const lanes these = lane_numbers() + (int32_t)first;
                const lanes near = in_range(&from, &walk, first, these);
                if (!bits_of(near)) continue;
                const lanes chosen = (these & near) | (from.own & ~near);
                int32_t places[LANES];
                memcpy(places, &chosen, sizeof places);
                pairs them;
                pair_up(self, places, &them);
                if (bits_of(forbid(&them, step) & (them.limits >= 0))) return false;
            }
    }
    return true;
}

KERNEL_FUNCTION uint32_t first_broken(const rp_contacts *contacts, rp_point step) {
    for (uint32_t first = 0; first < contacts->count; first += LANES) {
        const lanes along = load(contacts->x + first) * step.x + load(contacts->y + first) * step.y;
        const uint32_t broken = bits_of(along > most(load(contacts->limits + first), all(0)));
        if (broken) return first + (uint32_t)rp_lowest_bit(broken);
    }
    return contacts->count;
}
