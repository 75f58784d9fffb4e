/* The rules by which a unit reacts to others, for a vector of them at a time.
 *
 * Lengths are fractions of the distance at which the unit would touch the widest body of the level
 * that it is looking at. So the rules hold at any size. */

typedef uint32_t unsigned_lanes [[gnu::vector_size(4 * LANES)]];

/* Bodies that do not overlap cannot be more. It keeps a heap of them from taking quadratic time. */
enum { MOST_PER_BIN = 32 };

KERNEL_INLINE lanes all(int32_t value) { return (lanes){} + value; }
KERNEL_INLINE lanes magnitude(lanes a) { return most(a, -a); }
KERNEL_INLINE lanes between(lanes a, int32_t low, int32_t high) {
    return least(most(a, all(low)), all(high));
}
KERNEL_INLINE lanes fraction(lanes a) { return between(a, 0, RP_ONE); }
KERNEL_INLINE lanes times(lanes a, lanes b) { return a * b >> RP_ONE_BITS; }
KERNEL_INLINE lanes negated_where(lanes mask, lanes a) { return (a ^ mask) - mask; }
KERNEL_INLINE lanes low_half(lanes a) { return (lanes)((unsigned_lanes)a << 16) >> 16; }
KERNEL_INLINE lanes high_half(lanes a) { return a >> 16; }

KERNEL_INLINE lanes dot(lanes ax, lanes ay, lanes bx, lanes by) {
    return (ax * bx + ay * by) >> RP_ONE_BITS;
}

/* Within 1.3% of a vector's length. */
KERNEL_INLINE lanes length(lanes x, lanes y) {
    const lanes a = magnitude(x), b = magnitude(y), longer = most(a, b), shorter = least(a, b);
    return most(longer + (shorter * 5 >> 5), (longer * 108 + shorter * 71) >> 7);
}

KERNEL_INLINE lanes load(const int32_t *from) {
    lanes values;
    memcpy(&values, from, sizeof values);
    return values;
}

/* Turns the signs at some places into a vector for each word. */
KERNEL_INLINE void gather(const rp_unit_sign *signs, const uint32_t *places, lanes *words) {
    for (size_t word = 0; word < RP_SIGN_WORDS; word += 4) {
        for (size_t i = 0; i < 4; i++) words[word + i] = load_fours(signs, places + i, word);
        transpose_fours(words + word);
    }
}

/* The unit that senses, and what it has gathered so far. */
typedef struct view {
    const int32_t *sign;
    rp_point heading, course;
    int32_t per_speed;
    lanes veer, headway, space_x, space_y, yield_x, yield_y, pusher, stalled, meets, alarm;
} view;

/* Some others, as it sees them. */
typedef struct others {
    lanes signs[RP_SIGN_WORDS];
    lanes seen, friends; /* masks */
    lanes x, y, touching, gap;
    lanes intent_x, intent_y;
    lanes ahead;   /* how far they are along its heading */
    lanes leaving; /* and along their own intent */
} others;

KERNEL_INLINE lanes have(const others *them, int32_t trait) {
    return (them->signs[RP_SIGN_TRAITS] & trait) != 0;
}

KERNEL_INLINE void make_way(view *self, const others *them, bool marching) {
    const lanes rank = them->signs[RP_SIGN_RANK];
    lanes pushes = them->friends & (rank > self->sign[RP_SIGN_RANK]) & (them->leaving < 0);
    if (marching)
        pushes &= them->ahead > T(0, -37);
    else if (self->sign[RP_SIGN_TRAITS] & RP_TRAIT_SETTLED)
        pushes &= ~have(them, RP_TRAIT_GENTLE);
    if (!bits_of(pushes)) return;
    const lanes aside = dot(them->x, them->y, them->intent_y, -them->intent_x);
    const lanes urge = length(them->intent_x, them->intent_y);
    const lanes in_path =
        fraction((times(them->touching + T(1, 128), urge) - magnitude(aside)) * 4);
    const lanes steepness =
        marching ? all(T(2, 51)) : T(3, 16) + (~have(them, RP_TRAIT_MARCHING) & T(17, 48));
    const lanes closeness = fraction(RP_ONE - (them->gap * steepness >> 4));
    const lanes weight = times(in_path, closeness) & pushes;
    const lanes sideways =
        negated_where(aside < 0, weight) * (marching ? T(4, 10) : T(18, 16)) >> 4;
    const lanes away = times(weight, urge) * (marching ? T(5, 13) : T(19, 12)) >> 4;
    self->yield_x += dot(-them->intent_y, -them->x, sideways, away);
    self->yield_y += dot(them->intent_x, -them->y, sideways, away);
    self->pusher = most(self->pusher, rank & (weight > 0));
}

KERNEL_INLINE void pass_or_follow(view *self, const others *them) {
    const lanes heading_x = all(self->heading.x), heading_y = all(self->heading.y),
                velocity = them->signs[RP_SIGN_VELOCITY];
    const lanes right = dot(them->x, them->y, -heading_y, heading_x);
    const lanes in_front = them->seen & (them->ahead > 0);
    const lanes their_pace = times(
        dot(low_half(velocity), high_half(velocity), heading_x, heading_y), all(self->per_speed));
    const lanes closing = between(RP_ONE - their_pace, 0, 2 * RP_ONE);
    const lanes agreement = dot(them->intent_x, them->intent_y, heading_x, heading_y);
    const lanes oncoming = fraction(-agreement);
    const lanes nearness = fraction(RP_ONE - (them->gap * (16 * 16 / (RP_SIGHT - 16)) >> 4));
    const lanes offset = right - (oncoming * T(6, 14) >> 4);
    const lanes in_path = fraction((them->touching + T(7, 460) - magnitude(right)) * 2);
    const lanes eagerness = T(8, 914) - (fraction(agreement) * T(9, 0) >> 4) * T(8, 914) / 512;
    const lanes side = between(offset * -T(32, 8), -RP_ONE, RP_ONE);
    self->veer +=
        times(times(times(nearness, in_path), side), times(closing, eagerness)) & in_front;

    const lanes blocks = in_front & (magnitude(right) < them->touching - T(10, -152));
    const lanes marches = have(them, RP_TRAIT_MARCHING);
    const lanes leads = in_front & (them->leaving > T(33, -658)) & marches;
    const lanes allowed = ((them->gap - T(11, -292)) * T(12, 33) >> 4) +
                          (most(their_pace, all(0)) * T(13, 5) >> 4) +
                          (most(magnitude(right) - T(34, 395), all(0)) * T(35, 83) >> 4);
    self->headway = least(self->headway, (allowed & leads) | (RP_ONE & ~leads));

    const lanes queues = in_front & them->friends & marches;
    self->stalled =
        least(self->stalled, low_half(them->signs[RP_SIGN_WAITED]) | (~queues & INT16_MAX));
    self->alarm = most(self->alarm, high_half(them->signs[RP_SIGN_WAITED]) & in_front &
                                        (agreement > T(60, 42)) & (them->ahead > T(61, 742)));
    const lanes settled =
        blocks & them->friends & (them->gap < T(14, 256)) & have(them, RP_TRAIT_SETTLED);
    self->meets |= settled & (1 | ((them->signs[RP_SIGN_GOALS] == self->sign[RP_SIGN_GOALS]) & 2));

    const lanes crowding =
        (fraction(RP_ONE - (them->gap * T(15, 37) >> 4)) * T(16, 11) >> 6) & them->seen;
    self->space_x -= times(them->x, crowding);
    self->space_y -= times(them->y, crowding);
}

KERNEL_INLINE lanes add(lanes a, lanes b) { return a + b; }

/* Combines the lanes of each of four vectors. */
#define FOLD(results, combine, a, b, c, d)                                                         \
    do {                                                                                           \
        lanes rows_[] = {a, b, c, d};                                                              \
        transpose_fours(rows_);                                                                    \
        const lanes fours_ = combine(combine(rows_[0], rows_[1]), combine(rows_[2], rows_[3]));    \
        const lanes whole_ = LANES == 4 ? fours_ : combine(fours_, last_four(fours_));             \
        memcpy(results, &whole_, 4 * sizeof(int32_t));                                             \
    } while (0)

KERNEL_INLINE lanes lane_numbers() {
    static const int32_t numbers[RP_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers);
}

/* Lists the places of the others of one level that are within range, or nearly. */
KERNEL_INLINE uint32_t find_near(const rp_bins *bins, const rp_signs *signs,
                                 const rp_observer *self, int32_t level, uint32_t *places) {
    const rp_point at = self->body->position;
    const int32_t range = rp_sensing_range(self->body, bins->widest[level]);
    uint32_t count = 0;
    for (rp_bin_walk walk = rp_bins_near(level, at, range); rp_next_bins(bins, &walk);) {
        const uint32_t end = RP_MIN(walk.end.all, walk.first.all + MOST_PER_BIN * walk.bins);
        for (uint32_t first = walk.first.all; first < end && count < RP_MOST_CONTACTS;
             first += LANES) {
            const lanes these = lane_numbers() + (int32_t)first;
            const lanes dx = between(load(signs->x + first) - at.x, -range, range),
                        dy = between(load(signs->y + first) - at.y, -range, range);
            const lanes near =
                (these < (int32_t)end) & (these != (int32_t)self->place) &
                (load(signs->row_names + first) == walk.row_name) &
                ((unsigned_lanes)(dx * dx) + (unsigned_lanes)(dy * dy) < (uint32_t)(range * range));
            count += keep_lanes(bits_of(near), these, places + count);
        }
    }
    return count;
}

KERNEL_INLINE void sense(const rp_bins *bins, const rp_signs *signs, const rp_observer *observer,
                         rp_senses *senses, bool marching) {
    const rp_body *const body = observer->body;
    view self = {.sign = signs->items[observer->place].words,
                 .heading = observer->heading,
                 .course = observer->course,
                 .per_speed = RP_ONE * RP_ONE / RP_MAX(observer->speed, 4),
                 .headway = all(RP_ONE),
                 .stalled = all(INT16_MAX)};
    uint32_t contacts = 0;
    for (uint32_t levels = bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels), widest = bins->widest[level];
        uint32_t places[RP_MOST_CONTACTS + 2 * LANES];
        const uint32_t count = find_near(bins, signs, observer, level, places);
        for (uint32_t i = 0; i < LANES; i++) places[count + i] = observer->place;
        const int32_t scale = (RP_ONE << 14) / (body->radius + widest);
        for (uint32_t first = 0; first < count; first += LANES) {
            others them;
            gather(signs->items, places + first, them.signs);
            const lanes dx = them.signs[RP_SIGN_X] - body->position.x,
                        dy = them.signs[RP_SIGN_Y] - body->position.y;
            const lanes distance = length(dx, dy),
                        touching = (them.signs[RP_SIGN_TRAITS] & RP_TRAIT_RADIUS) + body->radius;
            const lanes counts = lane_numbers() < (int32_t)(count - first);
            const lanes in_reach =
                counts & (distance - (distance >> 5) < touching + 2 * observer->speed);
            if (contacts < RP_MOST_CONTACTS)
                contacts += keep_lanes(bits_of(in_reach), load((const int32_t *)places + first),
                                       senses->contacts + contacts);
            them.seen = counts & (distance < RP_SIGHT * (body->radius + widest) >> 4);
            them.friends =
                them.seen &
                (((them.signs[RP_SIGN_TRAITS] ^ self.sign[RP_SIGN_TRAITS]) & RP_TRAIT_TEAM) == 0);
            them.x = (dx & them.seen) * scale >> 14;
            them.y = (dy & them.seen) * scale >> 14;
            them.touching = touching * scale >> 14;
            them.gap = ((distance - touching) & them.seen) * scale >> 14;
            them.intent_x = low_half(them.signs[RP_SIGN_INTENT]);
            them.intent_y = high_half(them.signs[RP_SIGN_INTENT]);
            them.ahead = dot(them.x, them.y, all(self.heading.x), all(self.heading.y));
            them.leaving = dot(them.x, them.y, them.intent_x, them.intent_y);
            make_way(&self, &them, marching);
            if (marching) pass_or_follow(&self, &them);
        }
    }
    int32_t totals[4], lows[4];
    FOLD(totals, add, self.space_x, self.space_y, self.yield_x, self.yield_y);
    FOLD(lows, least, self.headway, self.stalled, -self.pusher, -self.meets);
    senses->space = (rp_point){totals[0], totals[1]};
    senses->yield = (rp_point){totals[2], totals[3]};
    FOLD(totals, add, self.veer, self.veer, self.veer, self.veer);
    senses->veer = totals[0];
    FOLD(totals, most, self.alarm, self.alarm, self.alarm, self.alarm);
    senses->alarm = totals[0];
    senses->headway = lows[0];
    senses->stalled = lows[1];
    senses->pusher = -lows[2];
    senses->meets_settled = lows[3] < 0;
    senses->meets_kin = lows[3] < -1;
    senses->contact_count = RP_MIN(contacts, RP_MOST_CONTACTS);
}

#if defined(KERNEL_TARGET)
[[gnu::target(KERNEL_TARGET)]]
#endif
void KERNEL_NAME(const rp_bins *bins, const rp_signs *signs, const rp_observer *self,
                 rp_senses *senses) {
    if (rp_is_zero(self->heading))
        sense(bins, signs, self, senses, false);
    else
        sense(bins, signs, self, senses, true);
}
