/* Taking stock of each order's units every few ticks, and telling the game where they stand. */
#include "crowd/crowd.h"

void rp_report_cell(rp_crowd *crowd, const rp_walker *walker) {
    /* This cannot fail, since the unit keeps its order and the cell is on the map. */
    (void)rp_game_set_unit(crowd->game, rp_number_of(crowd, walker), walker->order,
                           rp_cell_of_walker(walker));
}

static void take_new_goals(rp_crowd *crowd, const rp_order *order, const rp_group *group,
                           rp_walker *walker) {
    if (walker->body.unit_class != order->unit_class)
        rp_set_class(crowd, walker, order->unit_class);
    if (!group->leapt) return;
    rp_forget_course(crowd, walker);
    walker->stance = RP_MARCHING;
}

/* Sums, from which an influx is found. Offsets are from the last one's centre. */
typedef struct tally {
    int64_t count, x, y, heading_x, heading_y, aside;
} tally;

static void count_in(tally *sums, const rp_influx *last, const rp_walker *walker) {
    const rp_point at = walker->body.position;
    const int64_t right = rp_dot(rp_less(at, last->centre), rp_right_of(last->heading)) / RP_ONE;
    *sums = (tally){sums->count + 1,
                    sums->x + at.x,
                    sums->y + at.y,
                    sums->heading_x + walker->progress.course.x,
                    sums->heading_y + walker->progress.course.y,
                    sums->aside + RP_MAX(right, -right)};
}

static rp_influx influx_of(const tally *sums, const rp_influx *last) {
    const rp_point heading = {(int32_t)(sums->heading_x / sums->count),
                              (int32_t)(sums->heading_y / sums->count)};
    return (rp_influx){{(int32_t)(sums->x / sums->count), (int32_t)(sums->y / sums->count)},
                       rp_is_within(heading, RP_ONE / 2) ? (rp_point){}
                                                         : rp_with_length(heading, RP_ONE),
                       rp_is_zero(last->heading) ? 0 : (int32_t)(sums->aside / sums->count) + 1};
}

/* Orders that share a search are updated together, so that it is woken once. Others take turns. */
static uint8_t wait_after(const rp_group *group, uint64_t tick) {
    return (uint8_t)(RP_UPDATE_PERIOD - 1 - (tick + group->goals) % RP_UPDATE_PERIOD);
}

static void update_group(rp_crowd *crowd, uint32_t number) {
    const rp_order *const order = &crowd->game->roster.orders.items[number];
    rp_group *const group = &crowd->groups.items[number];
    const rp_destination *const destination = order->destination;
    if (group->updated_in == 0 || group->drifted)
        group->goals = rp_hash_goals(rp_goals_given(destination));
    if (group->drifted) {
        group->version++;
        group->retargeted_in = crowd->ticks;
    }
    if ((group->leapt || group->updated_in == 0) && crowd->review.order == number)
        crowd->review.units.count = 0;
    if (group->leapt) {
        group->review_at = group->vain_reviews = 0;
        group->influx = (rp_influx){};
    }
    group->own = (rp_group_area){};
    group->delayed = 0;
    bool has_slots = false;
    tally coming = {};
    RP_FOR_UNITS_OF(at, &crowd->game->roster, number) {
        rp_walker *const walker = rp_walker_of(crowd, at.unit);
        if (!walker) continue;
        take_new_goals(crowd, order, group, walker);
        walker->goals = (int32_t)group->goals;
        walker->is_updated = true;
        if (walker->detour && walker->detour->next == walker->detour->count)
            rp_drop_detour(crowd, walker);
        rp_report_cell(crowd, walker);
        const int64_t ground = rp_area_at_rest(&walker->body);
        group->own.all += ground;
        if (walker->stance == RP_MARCHING && !walker->course.on_ground)
            group->own.outside += ground;
        has_slots |= walker->has_slot;
        if (walker->stance == RP_MARCHING && walker->course.bearing == RP_HOMING &&
            !walker->course.on_ground)
            count_in(&coming, &group->influx, walker);
        group->delayed += walker->progress.delay >= RP_DELAYED;
    }
    group->leapt = group->drifted = false;
    crowd->dockets.items[number] =
        (rp_docket){wait_after(group, crowd->ticks), has_slots, group->delayed > 0};
    if (coming.count > 0) group->influx = influx_of(&coming, &group->influx);
}

static bool has_units(const rp_crowd *crowd, uint32_t order) {
    return crowd->game->roster.orders.items[order].units.count > 0;
}

static rp_group_area with(rp_group_area sum, rp_group_area part, int snapshot) {
    return (rp_group_area){sum.all + snapshot * part.all, sum.outside + snapshot * part.outside};
}

/* Orders for the same goals fill the same ground, though their classes differ. */
static bool share_ground(rp_crowd *crowd) {
    rp_pages *const grounds = &crowd->grounds;
    rp_pages_clear(grounds);
    for (uint32_t order = 0; order < crowd->groups.count; order++) {
        const rp_group *const group = &crowd->groups.items[order];
        if (!has_units(crowd, order)) continue;
        rp_group_area *sum = rp_pages_find(grounds, group->goals);
        if (!sum) {
            const uint32_t page = rp_pages_add(grounds, group->goals);
            if (page == RP_NO_PAGE) return false;
            sum = rp_page_at(grounds, page);
            *sum = (rp_group_area){};
        }
        *sum = with(*sum, group->own, 1);
    }
    for (uint32_t order = 0; order < crowd->groups.count; order++)
        if (has_units(crowd, order))
            crowd->groups.items[order].shared =
                *(const rp_group_area *)rp_pages_get(grounds, crowd->groups.items[order].goals);
    return true;
}

void rp_clear_group(rp_crowd *crowd, size_t order) {
    crowd->groups.items[order] = (rp_group){};
    crowd->dockets.items[order] = (rp_docket){};
}

bool rp_make_groups(rp_crowd *crowd) {
    const size_t orders = crowd->game->roster.orders.count;
    if (!RP_ARRAY_RESERVE(crowd->memory, crowd->groups, orders) ||
        !RP_ARRAY_RESERVE(crowd->memory, crowd->dockets, orders))
        return false;
    while (crowd->groups.count < orders) rp_clear_group(crowd, crowd->groups.count++);
    crowd->dockets.count = crowd->groups.count;
    return true;
}

bool rp_update_groups(rp_crowd *crowd) {
    const uint64_t tick = crowd->ticks;
    for (uint32_t order = 0; order < crowd->groups.count; order++) {
        rp_docket *const docket = &crowd->dockets.items[order];
        if (docket->wait > 0) {
            docket->wait--;
            continue;
        }
        if (!has_units(crowd, order)) continue;
        rp_group *const group = &crowd->groups.items[order];
        const rp_group_area before = group->own;
        const uint64_t goals = group->goals;
        update_group(crowd, order);
        group->updated_in = tick;
        /* Until the ground is next shared out, only its own part is brought up to date. */
        group->shared = goals != group->goals
                            ? group->own
                            : with(with(group->shared, before, -1), group->own, 1);
    }
    return tick % RP_UPDATE_PERIOD != 1 || share_ground(crowd);
}
