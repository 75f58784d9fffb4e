#include "crowd/crowd.h"

/* A marching unit's rank has these fields, from the most telling down: whether it is cornered or
 * has its turn; its precedence; how near its goal it is, of which only the low digits fit; a lot;
 * whether it insists; and the loans. */
enum { NEARNESS_BITS = 8, LOT_BITS = 2 };
static_assert(1 + RP_PRECEDENCE_BITS + NEARNESS_BITS + LOT_BITS + 1 + RP_LOAN_BITS == 31);

/* Units of one order draw lots anew after so many ticks, in case two have drawn alike. */
enum { TICKS_PER_LOT = 64 };

bool rp_snapshots_make_room(rp_snapshots *snapshots, rp_memory *memory, size_t units) {
    enum { COLUMNS = 3, KNOWN_WORDS = sizeof(rp_known) / sizeof(int32_t), WORDS_PER_LINE = 16 };
    const size_t column = units + RP_MOST_LANES;
    if (!RP_ARRAY_RESERVE(memory, snapshots->words,
                          (KNOWN_WORDS + RP_SNAPSHOT_WORDS + COLUMNS) * column + WORDS_PER_LINE))
        return false;
    int32_t *const words = snapshots->words.items; /* no snapshot is to straddle two cache lines */
    int32_t *const first =
        words + WORDS_PER_LINE - (uintptr_t)words / sizeof *words % WORDS_PER_LINE;
    snapshots->known = (rp_known *)first;
    snapshots->items = (rp_snapshot *)(snapshots->known + column);
    snapshots->x = memset(snapshots->items + column, 0, COLUMNS * column * sizeof *words);
    snapshots->y = snapshots->x + column;
    snapshots->row_names = snapshots->y + column;
    return true;
}

static int32_t rank_of(const rp_walker *walker, uint32_t unit, uint64_t tick) {
    const rp_progress *const progress = &walker->progress;
    if (walker->course.bearing == RP_WAY_OUT) return INT32_MAX;
    if (walker->stance != RP_MARCHING) return progress->lent_rank;
    const uint64_t lot = rp_hash(unit, tick / TICKS_PER_LOT) >> (64 - LOT_BITS);
    const bool insists = progress->stalled > RP_TICKS_TO_INSIST && !walker->course.near_ground;
    const uint32_t nearness = ~(walker->course.cost / (2 * RP_STRAIGHT)) % (1U << NEARNESS_BITS);
    int32_t own = (progress->cornered < 0 || progress->turn > 0) << RP_PRECEDENCE_BITS |
                  rp_precedence_of(walker);
    own = (own << NEARNESS_BITS | (int32_t)nearness) << LOT_BITS | (int32_t)lot;
    own = own << (RP_LOAN_BITS + 1) | (insists ? RP_RANK_INSISTS : 0) | RP_RANK_LOANS;
    return RP_MAX(own, progress->lent_rank);
}

/* A unit that is about to join a group at rest tries to go round before it pushes in. */
static int32_t traits_of(const rp_walker *walker) {
    const int32_t build = walker->body.radius | walker->body.team << RP_TRAIT_TEAM_SHIFT |
                          walker->body.speed / RP_TRAIT_SPEED_STEP << RP_TRAIT_SPEED_SHIFT;
    if (walker->stance != RP_MARCHING)
        return build | (walker->stance == RP_AT_REST ? RP_TRAIT_SETTLED : 0);
    const bool is_gentle = walker->course.near_ground && walker->progress.stalled < RP_GENTLE_TICKS;
    return build | RP_TRAIT_MARCHING | (is_gentle ? RP_TRAIT_GENTLE : 0);
}

static int32_t halves(int32_t low, int32_t high) {
    return (int32_t)((uint32_t)high << 16 | (uint16_t)low);
}

void rp_take_snapshot(const rp_crowd *crowd, uint32_t place) {
    const uint32_t unit = crowd->bins.entries.items[place].unit;
    const rp_walker *const walker = &crowd->walkers.items[unit];
    const rp_progress *const progress = &walker->progress;
    const rp_snapshots *const snapshots = &crowd->snapshots;
    const rp_point at = walker->body.position;
    /* One that is walled in must not pass for the head of a queue that moves. */
    const int32_t waited = rp_is_walled_in(walker) ? INT16_MAX : progress->waited;
    snapshots->items[place] =
        (rp_snapshot){{[RP_SNAPSHOT_X] = at.x,
                       [RP_SNAPSHOT_Y] = at.y,
                       [RP_SNAPSHOT_TRAITS] = traits_of(walker),
                       [RP_SNAPSHOT_INTENT] = halves(progress->intent.x, progress->intent.y),
                       [RP_SNAPSHOT_VELOCITY] = halves(walker->velocity.x, walker->velocity.y),
                       [RP_SNAPSHOT_RANK] = rank_of(walker, unit, crowd->ticks),
                       [RP_SNAPSHOT_NEWS] = halves(waited, progress->alarm),
                       [RP_SNAPSHOT_GOALS] = walker->goals}};
    snapshots->x[place] = at.x;
    snapshots->y[place] = at.y;
    if (crowd->bins.age > 0) return;
    const int32_t level = rp_level_of(walker->body.radius);
    snapshots->known[place].count = RP_NONE_SOUGHT;
    snapshots->row_names[place] = rp_row_name(level, rp_bin_index(level, at.y));
}
