/* Listing the units near a point, between ticks. The bins are as they were some moves ago. */
#include "crowd/crowd.h"

/* The lowest numbers so far are kept as a heap, with the greatest of them first. */
typedef struct listing {
    const rp_crowd *crowd;
    rp_point centre;
    int32_t range;
    uint32_t *units;
    size_t room, found;
} listing;

static void sift_down(uint32_t *heap, size_t count, uint32_t unit) {
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] < unit) break;
        heap[hole] = heap[child];
    }
    heap[hole] = unit;
}

static void consider(listing *list, uint32_t unit) {
    const rp_walker *const walker = rp_walker_numbered(list->crowd, unit);
    if (!walker) return;
    const int64_t dx = (int64_t)walker->body.position.x - list->centre.x,
                  dy = (int64_t)walker->body.position.y - list->centre.y;
    const int64_t reach = (int64_t)list->range + walker->body.radius;
    if (RP_MAX(dx, dy) > reach || RP_MIN(dx, dy) < -reach || dx * dx > reach * reach - dy * dy)
        return;
    size_t hole = list->found++;
    if (hole >= list->room) {
        if (list->room > 0 && unit < list->units[0]) sift_down(list->units, list->room, unit);
        return;
    }
    for (; hole > 0 && list->units[(hole - 1) / 2] < unit; hole = (hole - 1) / 2)
        list->units[hole] = list->units[(hole - 1) / 2];
    list->units[hole] = unit;
}

static int64_t reach_in(const listing *list, int32_t level) {
    const rp_bins *const bins = &list->crowd->bins;
    return (int64_t)list->range + bins->widest[level] + (int64_t)(bins->age + 1) * bins->fastest;
}

/* Past some range, it is quicker to look at every unit. */
static bool bins_pay(const listing *list) {
    const rp_bins *const bins = &list->crowd->bins;
    if (!rp_rect_holds(list->crowd->game->land.bounds, rp_cell_of(list->centre))) return false;
    for (uint32_t levels = bins->levels; levels; levels &= levels - 1) {
        const int32_t level = rp_lowest_bit(levels);
        const int64_t side = (2 * reach_in(list, level) >> (RP_FIRST_BIN_BITS + level)) + 2;
        if (side * side > bins->mask) return false;
    }
    return true;
}

static void search_level(listing *list, int32_t level) {
    const rp_crowd *const crowd = list->crowd;

    for (rp_bin_walk walk = rp_bins_near(level, list->centre, (int32_t)reach_in(list, level));
         rp_next_bins(&crowd->bins, &walk);)
        for (uint32_t place = walk.first.all; place < walk.end.all; place++) {
            const uint32_t unit = crowd->bins.entries.items[place].unit;
            if (crowd->snapshots.row_names[place] == walk.row_name &&
                !crowd->walkers.items[unit].is_stray)
                consider(list, unit);
        }
}

size_t rp_crowd_neighbours(const rp_crowd *crowd, rp_point centre, int32_t range, uint32_t *units,
                           size_t room) {
    if (!crowd || range < 0) return 0;
    listing list = {crowd, centre, range, units, units ? room : 0, 0};
    if (bins_pay(&list)) {
        for (uint32_t levels = crowd->bins.levels; levels; levels &= levels - 1)
            search_level(&list, rp_lowest_bit(levels));
        for (size_t i = 0; i < crowd->strays.count; i++) consider(&list, crowd->strays.items[i]);
    } else {
        for (uint32_t unit = 0; unit < crowd->walkers.count; unit++) consider(&list, unit);
    }
    for (size_t count = RP_MIN(list.found, list.room); count > 1; count--) {
        const uint32_t last = units[count - 1];
        units[count - 1] = units[0];
        sift_down(units, count - 1, last);
    }
    return list.found;
}
