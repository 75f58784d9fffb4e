#include "crowd/crowd.h"

enum { PAGE_BITS = 3, PAGE_SIDE = 1 << PAGE_BITS };

/* Bodies count by their share of the patch, as the square of the radius over that of its side, in
 * these parts. One of the usual size counts for about 64. */
enum { WHOLE_PATCH = 1600 };

typedef struct patch {
    int32_t marching, standing; /* the idle are left out, since they step aside */
    rp_point flow;              /* the marchers' trends, by their shares */
    int32_t precedence;         /* the greatest among them */
    int32_t goals, votes;       /* those that most of them have, by Boyer and Moore's vote */
} patch;

void rp_currents_init(rp_currents *currents, rp_memory *memory) {
    rp_pages_init(&currents->pages, memory, sizeof(patch[PAGE_SIDE][PAGE_SIDE]));
}

static uint64_t page_key(const rp_currents *currents, rp_point point) {
    const int32_t bits = currents->patch_bits + PAGE_BITS;
    return rp_cell_key((rp_cell){point.x >> bits, point.y >> bits});
}

static size_t place_in_page(const rp_currents *currents, rp_point point) {
    return (uint32_t)(point.y >> currents->patch_bits) % PAGE_SIDE * PAGE_SIDE +
           (uint32_t)(point.x >> currents->patch_bits) % PAGE_SIDE;
}

static int32_t share_of(const rp_currents *currents, int64_t radius) {
    return (int32_t)RP_MIN(radius * radius * WHOLE_PATCH >> 2 * currents->patch_bits,
                           WHOLE_PATCH / 4);
}

static void count_in(patch *here, const rp_crowd *crowd, const rp_walker *walker) {
    const int32_t share = share_of(&crowd->currents, walker->body.radius), goals = walker->goals;
    if (walker->stance != RP_MARCHING) {
        here->standing = RP_MIN(here->standing + share, WHOLE_PATCH);
    } else if (here->marching < WHOLE_PATCH) {
        here->marching += share;
        here->flow = rp_sum(here->flow, rp_part_of(walker->progress.trend, share));
        here->precedence = RP_MAX(here->precedence, rp_precedence_of(walker));
        if (here->votes == 0) here->goals = goals;
        here->votes += here->goals == goals ? 1 : -1;
    }
}

bool rp_chart_currents(rp_crowd *crowd) {
    enum { RADII_PER_PATCH = 7 }; /* at most. More smooths the chart, and blurs narrow lanes */
    rp_currents *const currents = &crowd->currents;
    rp_pages *const pages = &currents->pages;
    rp_pages_clear(pages);
    rp_pages_clear(&crowd->claims);
    crowd->has_claims = false;
    if (crowd->count == 0) return true;
    currents->patch_bits = rp_highest_bit(RADII_PER_PATCH * crowd->bins.radii / crowd->count);
    patch *page = nullptr;
    uint64_t last = 0;
    for (size_t unit = 0; unit < crowd->walkers.count; unit++) {
        const rp_walker *const walker = &crowd->walkers.items[unit];
        if (walker->stance == RP_NO_BODY || walker->stance == RP_AT_EASE) continue;
        const uint64_t key = page_key(currents, walker->body.position);
        if (!page || key != last) page = rp_pages_find(pages, key);
        last = key;
        if (!page) {
            if (rp_pages_add(pages, key) == RP_NO_PAGE) return false;
            page = memset(rp_pages_get(pages, key), 0, pages->page_size);
        }
        count_in(&page[place_in_page(currents, walker->body.position)], crowd, walker);
        if (walker->progress.turn == 0) continue;
        crowd->has_claims = true;
        if (!rp_stake_claim(crowd, walker)) return false;
    }
    return true;
}

/* Shares of ground that others take up, by how they go. */
typedef struct throng {
    int32_t marching, against, standing;
    int32_t precedence; /* the greatest among those against */
} throng;

/* Those with its own goals go its way, though they come to a door from the other side. Those that
 * merely cross its way are not against it. */
static void sample(const rp_crowd *crowd, const rp_walker *walker, rp_point point, throng *sum) {
    const patch *const page =
        rp_pages_find(&crowd->currents.pages, page_key(&crowd->currents, point));
    if (!page) return;
    const patch *const here = &page[place_in_page(&crowd->currents, point)];
    sum->marching += here->marching;
    sum->standing += here->standing;
    const int32_t oncoming = (int32_t)(-rp_dot(here->flow, walker->progress.trend) / RP_ONE);
    if (oncoming <= 0 || here->goals == walker->goals) return;
    sum->against += RP_MAX(4 * oncoming - here->marching, 0) / 3;
    sum->precedence = RP_MAX(sum->precedence, here->precedence);
}

static rp_point open_or_else(const rp_walker *walker, rp_point point, rp_point other) {
    return rp_is_open_at(walker, point) ? point : other;
}

/* Every path hugs a corner, so in a dense crowd units swing wide of it, or all would pass in single
 * file. A larger group swings wider. */
static int32_t swing(const rp_crowd *crowd, const rp_walker *walker, int32_t distance) {
    const int64_t bend =
        rp_dot(rp_right_of(walker->progress.course), walker->course.onward) / RP_ONE;
    /* If its queue has stopped, swinging may be what keeps it from a door. */
    if (RP_MAX(bend, -bend) < RP_CROWD_CELL / 4 || walker->progress.waited > 2 * RP_UPDATE_PERIOD)
        return 0;
    throng around = {};
    sample(crowd, walker, walker->body.position, &around);
    const int32_t others =
        RP_MAX(around.marching - share_of(&crowd->currents, walker->body.radius), 0);
    const int32_t crowding = RP_MIN(others * RP_SWING_CROWDING + walker->progress.delay, RP_ONE);
    const int32_t group_radius = rp_radius_to_hold(rp_group_of(crowd, walker)->own.outside);
    const int64_t width =
        RP_MAX(RP_LEAST_SWING * walker->body.radius, rp_sixteenths(group_radius, RP_SWING_GAIN));
    const int32_t lean = rp_clamp(width * RP_ONE / distance, 0, RP_ONE) * crowding / RP_ONE;
    return bend > 0 ? -lean : lean;
}

rp_outlook rp_look_ahead(const rp_crowd *crowd, const rp_walker *walker, int32_t distance) {
    const rp_point course = walker->progress.course;
    const int32_t radius = walker->body.radius;
    const rp_point aside = rp_part_of(rp_right_of(course), RP_SAMPLE_ASIDE * radius);
    throng left = {}, middle = {}, right = {};
    for (int32_t i = 0; i < RP_SAMPLES; i++) {
        const int32_t ahead = (RP_FIRST_SAMPLE + i * RP_SAMPLE_STEP) * radius;
        const rp_point centre = rp_sum(walker->body.position, rp_part_of(course, ahead));
        if (ahead > distance + RP_FIRST_SAMPLE * radius / 2 || !rp_is_open_at(walker, centre))
            break;
        sample(crowd, walker, centre, &middle);
        sample(crowd, walker, open_or_else(walker, rp_less(centre, aside), centre), &left);
        sample(crowd, walker, open_or_else(walker, rp_sum(centre, aside), centre), &right);
    }
    const int32_t lean =
        rp_sixteenths(left.against - right.against, RP_ONCOMING_LEAN) +
        rp_sixteenths(left.standing - right.standing,
                      walker->course.on_ground ? RP_GROUND_LEAN : RP_STANDING_LEAN) +
        swing(crowd, walker, distance);
    const int32_t alarm = rp_sixteenths(middle.against, RP_ALARM_GAIN) - RP_ALARM_THRESHOLD;
    return (rp_outlook){(int16_t)rp_clamp(lean, -RP_MOST_LEAN, RP_MOST_LEAN),
                        (int16_t)rp_clamp(alarm, 0, RP_ONE), middle.against > 0,
                        middle.precedence <= rp_precedence_of(walker)};
}
