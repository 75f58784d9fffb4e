#include "crowd/crowd.h"

enum { PAGE_BITS = 3, PAGE_SIDE = 1 << PAGE_BITS };

/* Each body counts by its radius squared, as a fraction of the patch's area. */
typedef struct patch {
    int32_t flow_x, flow_y, marching, standing;
    int32_t goals, votes;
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

bool rp_chart_currents(rp_currents *currents, const rp_crowd *crowd) {
    rp_pages *const pages = &currents->pages;
    rp_pages_clear(pages);
    currents->patch_bits = 11;
    patch *page = nullptr;
    uint64_t last = 0;
    for (size_t i = 0; i < crowd->bins.entries.count; i++) {
        const rp_walker *const walker = &crowd->walkers.items[crowd->bins.entries.items[i].unit];
        const rp_point at = walker->body.position;
        const uint64_t key = page_key(currents, at);
        if (!page || key != last) page = rp_pages_find(pages, last = key);
        if (!page) {
            if (rp_pages_add(pages, key) == RP_NO_PAGE) return false;
            page = memset(rp_pages_get(pages, key), 0, pages->page_size);
        }
        patch *const here = &page[place_in_page(currents, at)];
        const int32_t weight = 64;
        if (walker->stance != RP_MARCHING) {
            if (walker->stance != RP_AT_EASE || T(52, 0)) here->standing += weight;
            continue;
        }
        here->marching += weight;
        const int32_t goals = (int32_t)rp_group_of(crowd, walker)->goals;
        if (here->votes == 0) here->goals = goals;
        here->votes += here->goals == goals ? 1 : -1;
        here->flow_x += weight * walker->progress.course.x / RP_ONE;
        here->flow_y += weight * walker->progress.course.y / RP_ONE;
    }
    return true;
}

typedef struct load {
    int32_t goals, with, against, standing;
} load;

static void sample(const rp_currents *currents, rp_point point, rp_point course, load *sum) {
    const patch *const page = rp_pages_find(&currents->pages, page_key(currents, point));
    if (!page) return;
    const patch *const here = &page[place_in_page(currents, point)];
    const int32_t along = here->goals == sum->goals
                              ? here->marching
                              : (here->flow_x * course.x + here->flow_y * course.y) / RP_ONE;
    sum->with += (here->marching + along) / 2;
    sum->against += (here->marching - along) / 2;
    sum->standing += here->standing;
}

static bool is_open(const rp_walker *walker, rp_point point) {
    return rp_grid_weight(rp_grid_of(walker), rp_cell_of(rp_to_grid(walker->layer, point))) !=
           RP_BLOCKED;
}

rp_outlook rp_look_ahead(const rp_currents *currents, const rp_walker *walker, rp_point course,
                         int32_t distance, int32_t goals) {
    load left = {.goals = goals}, right = left, middle = left;
    const int32_t samples = T(40, 4);
    for (int32_t k = 0; k < samples; k++) {
        const int32_t ahead = (T(41, 21) + k * T(42, 35)) * 128;
        if (ahead > distance + T(53, 7) * 128) break;
        const rp_point centre = rp_sum(walker->body.position, rp_part_of(course, ahead));
        const rp_point aside = rp_part_of(rp_right_of(course), (T(43, 19) + k * T(44, 4)) * 128);
        if (!is_open(walker, centre)) break;
        sample(currents, centre, course, &middle);
        sample(currents, is_open(walker, rp_less(centre, aside)) ? rp_less(centre, aside) : centre,
               course, &left);
        sample(currents, is_open(walker, rp_sum(centre, aside)) ? rp_sum(centre, aside) : centre,
               course, &right);
    }
    const int32_t against =
        RP_MIN((left.against + right.against + middle.against) * T(51, 8) / samples, RP_ONE);
    int32_t lean = ((left.against - right.against) * T(45, 17) +
                    (left.with - right.with) * (T(46, 12) - against * T(47, 1) / RP_ONE) +
                    (left.standing - right.standing) * T(48, 16) + middle.against * T(49, 8)) /
                   8 / samples;
    load own = {.goals = goals};
    sample(currents, walker->body.position, course, &own);
    const int32_t crowding = RP_MIN(
        RP_MAX(own.with - 64, 0) * T(92, 32) / 8 + walker->progress.delay * T(93, 8) / 16, RP_ONE);
    lean -= walker->course.bend * RP_MIN(T(94, 700), T(95, 8) * RP_CROWD_CELL * RP_ONE / distance) *
            crowding / RP_ONE;
    const int32_t old = walker->progress.outlook.sine;
    const int32_t sine = rp_clamp(lean + (old - lean) * T(54, 1) / 16, -T(50, 800), T(50, 800));
    const int32_t brake = rp_clamp(
        (middle.against * T(55, 0) + RP_MAX(middle.with - samples * T(57, 192), 0) * T(56, 2)) / 8 /
            samples,
        0, T(58, 900));
    return (rp_outlook){
        (int16_t)sine,
        (int16_t)rp_clamp(
            walker->course.near_ground
                ? (walker->course.on_ground
                       ? 0
                       : RP_MIN(middle.standing * T(87, 32) / 8 / samples - T(88, 128),
                                T(89, 1024)))
                : (middle.against + right.against * T(66, 0) / 16) * T(62, 101) / 8 / samples -
                      T(63, 176),
            0, RP_ONE),
        (int16_t)brake};
}
