/* Turns, for units that a stream would keep waiting for ever.
 *
 * One that has long come no nearer to its goal takes a turn: it outranks the rest, and claims the
 * ground ahead of it. Those that come the other way back off that ground. Where claims meet, the
 * oldest holds. */
#include "crowd/crowd.h"

/* Of a claim. More clears a longer passage at once, and takes longer. */
enum { MOST_STEPS = 256 };

static uint64_t patch_key(const rp_crowd *crowd, rp_point point) {
    const int32_t bits = crowd->currents.patch_bits;
    return rp_cell_key((rp_cell){point.x >> bits, point.y >> bits});
}

static bool claim_patch(rp_crowd *crowd, rp_point point, const rp_claim *claim) {
    const uint64_t key = patch_key(crowd, point);
    rp_claim *held = rp_pages_find(&crowd->claims, key);
    if (held && held->age >= claim->age) return true;
    if (!held) {
        const uint32_t page = rp_pages_add(&crowd->claims, key);
        if (page == RP_NO_PAGE) return false;
        held = rp_page_at(&crowd->claims, page);
    }
    *held = *claim;
    return true;
}

/* Whether walls on both sides leave it no room to pass others freely. */
static bool is_narrow(const rp_walker *walker, rp_point point, rp_point direction) {
    enum { RADII = 4 }; /* to either wall. More holds up streams that could pass */
    const rp_point aside = rp_part_of(rp_right_of(direction), RADII * walker->body.radius / 2);
    const rp_point left = rp_less(point, aside), right = rp_sum(point, aside);
    return !(rp_is_open_at(walker, left) && rp_is_open_at(walker, rp_less(left, aside))) &&
           !(rp_is_open_at(walker, right) && rp_is_open_at(walker, rp_sum(right, aside)));
}

/* Lists places on the way ahead, and returns how many. */
static size_t find_way(const rp_crowd *crowd, const rp_walker *walker, rp_cell *cells) {
    const rp_detour *const detour = walker->detour;
    size_t count = 0;
    if (walker->course.bearing == RP_BY_DETOUR && detour) {
        count = RP_MIN(detour->count - detour->next, (uint32_t)MOST_STEPS);
        memcpy(cells, detour->corners + detour->next, count * sizeof *cells);
    } else {
        (void)rp_way_from(crowd->game, rp_unit_of(crowd, walker), rp_cell_of_walker(walker), cells,
                          MOST_STEPS, &count);
    }
    return count;
}

/* A passage is claimed to its end, or the stream would go on filling it. */
bool rp_stake_claim(rp_crowd *crowd, const rp_walker *walker) {
    enum { STEP = 2 }; /* radii */
    rp_cell cells[MOST_STEPS];
    const size_t count = find_way(crowd, walker, cells);
    const int32_t step = STEP * walker->body.radius;
    rp_claim claim = {.goals = walker->goals, .age = walker->progress.turn};
    rp_point at = walker->body.position;
    size_t next = 0;
    for (int32_t length = 0, steps = 0; length < RP_CLAIM_LENGTH && steps < MOST_STEPS; steps++) {
        while (next < count && rp_is_within(rp_less(rp_stand_at(walker->layer, cells[next]), at),
                                            RP_MAX(step, RP_CROWD_CELL)))
            next++;
        if (next == count) break;
        claim.trend = rp_with_length(rp_less(rp_stand_at(walker->layer, cells[next]), at), RP_ONE);
        const rp_point stride = rp_part_of(claim.trend, step), aside = rp_right_of(stride);
        at = rp_sum(at, stride);
        if (!claim_patch(crowd, at, &claim) || !claim_patch(crowd, rp_sum(at, aside), &claim) ||
            !claim_patch(crowd, rp_less(at, aside), &claim))
            return false;
        if (!is_narrow(walker, at, claim.trend)) length += STEP;
    }
    return true;
}

static bool must_give_way(const rp_crowd *crowd, const rp_walker *walker) {
    const rp_claim *const claim =
        rp_pages_find(&crowd->claims, patch_key(crowd, walker->body.position));
    return claim && claim->age >= walker->progress.turn && claim->goals != walker->goals &&
           rp_dot(claim->trend, walker->progress.trend) < 0;
}

/* Nearness is known only by the cell, so a slow unit is given the time to cross a few. */
static int32_t long_wait_at(int32_t speed) { return RP_TICKS_TO_TURN + 4 * RP_CROWD_CELL / speed; }

/* A turn lasts until the way is clear, or it proves to be of no use. From beside a door a unit may
 * not see the stream in it, so only one that makes headway can tell that the way is clear. */
static void go_on_with_turn(rp_walker *walker, int32_t long_wait) {
    rp_progress *const progress = &walker->progress;
    const bool is_needed = progress->outlook.is_opposed || progress->stalled > RP_TICKS_TO_INSIST ||
                           is_narrow(walker, walker->body.position, progress->course);
    progress->turn = (int16_t)RP_MIN(progress->turn + 1, INT16_MAX);
    progress->unopposed = (uint8_t)(is_needed ? 0 : progress->unopposed + 1);
    progress->thwarted = progress->alarm = progress->standoff = 0;
    if (progress->unopposed > RP_TICKS_TO_END_TURN ||
        RP_MIN(progress->turn, progress->stalled) > long_wait)
        progress->turn = 0;
}

/* In a wider gap streams form lanes, which a turn would only break up. */
static bool has_passage_ahead(const rp_crowd *crowd, const rp_walker *walker) {
    rp_cell cells[MOST_STEPS];
    const size_t count = find_way(crowd, walker, cells);
    for (size_t i = 0; i < count; i++) {
        const rp_point at = rp_stand_at(walker->layer, cells[i]);
        if (is_narrow(walker, at, (rp_point){RP_ONE, 0}) ||
            is_narrow(walker, at, (rp_point){0, RP_ONE}))
            return true;
    }
    return false;
}

/* Each turn that brings it no nearer doubles the wait for the next, so that units which cannot pass
 * at all come to rest. */
static void wait_for_turn(const rp_crowd *crowd, rp_walker *walker, int32_t long_wait) {
    enum { MOST_DOUBLINGS = 8 };
    rp_progress *const progress = &walker->progress;
    const int32_t wait = long_wait << progress->vain_turns;
    progress->thwarted = RP_MIN(progress->thwarted + 1, wait);
    if (progress->thwarted < wait || rp_has_given_up(crowd, walker)) return;
    progress->thwarted = 0;
    if (!has_passage_ahead(crowd, walker)) return;
    progress->turn = 1;
    progress->unopposed = 0;
    if (progress->vain_turns < MOST_DOUBLINGS) progress->vain_turns++;
}

void rp_note_turn(const rp_crowd *crowd, rp_walker *walker, int32_t speed) {
    rp_progress *const progress = &walker->progress;
    progress->gives_way = crowd->has_claims && must_give_way(crowd, walker);
    if (progress->gives_way) progress->alarm = 2 * RP_ONE;
    if (progress->gives_way || speed == 0 || walker->course.near_ground) {
        progress->thwarted = progress->turn = 0;
    } else if (progress->turn > 0) {
        go_on_with_turn(walker, long_wait_at(speed));
    } else if (progress->thwarted > 0 || progress->vain_turns > 0 || progress->outlook.is_opposed) {
        wait_for_turn(crowd, walker, long_wait_at(speed));
    }
}
