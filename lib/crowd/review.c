/* Finding ways round jams, and round units that stand firm.
 *
 * The game's fields know nothing of bodies. So now and then an order whose units are held up is
 * reviewed: one field on the traffic's grid gives some of them another way, if that is much better.
 * Only some, or all would change doors at once and jam the other. */
#include "crowd/room.h"
#include "grid/lines.h"

enum {
    /* Work that reviews earn in each tick, and for each unit. More finds detours sooner. */
    INCOME = 16 * RP_WORK_PER_TILE,
    UNITS_PER_INCOME = 4,
    SAVINGS = 4, /* ticks' income that may be put by */
    /* Ticks from one of an order's reviews to the next. Each that finds nothing doubles that. */
    PERIOD = 2 * RP_UPDATE_PERIOD,
    MOST_DOUBLINGS = 4,
    /* A review looks at one in so many of the delayed, but at least so many. */
    SHARE = 16,
    FEWEST = 8,
    /* Steps of the usual way on which a jam is looked for. */
    HORIZON = 256,
    /* Cells that a detour must save. Fewer makes units change their minds more often. */
    LEAST_SAVING = 8,
    /* Steps from a queue's head within which its door is looked for. More takes longer. */
    DOOR_STEPS = 8,
    /* Detours that a unit may take in vain, and the ticks that it then waits. More of the first, or
     * fewer of the second, finds a way that opens sooner, and keeps it pacing for longer. */
    FREE_DETOURS = 3,
    FIRST_REST = 512
};

/* Choosing */

/* One whose detours bring it no nearer must be stuck for longer and longer before the next, or it
 * would walk between two shut ways for ever. */
static bool is_out_of_detours(const rp_progress *progress) {
    return progress->vain_detours >= FREE_DETOURS &&
           progress->waited < FIRST_REST << (progress->vain_detours - FREE_DETOURS);
}

static bool wants_detour(const rp_crowd *crowd, const rp_walker *walker) {
    return walker && walker->stance == RP_MARCHING && walker->progress.delay >= RP_DELAYED &&
           walker->course.bearing != RP_WAY_OUT && !walker->course.on_ground &&
           walker->body.speed > 0 && !rp_has_given_up(crowd, walker) &&
           !is_out_of_detours(&walker->progress);
}

/* Beside a body that stands firm, the unit's own cell may count as blocked. */
static bool find_start(const rp_grid *traffic, const rp_walker *walker, rp_cell *start) {
    const rp_cell own = rp_cell_of_walker(walker);
    int64_t least = RP_INFINITE;
    for (unsigned direction = 0; direction <= RP_DIRECTIONS; direction++) {
        const rp_cell cell = direction < RP_DIRECTIONS ? rp_neighbour(own, direction) : own;
        const rp_point gap = rp_less(rp_stand_at(walker->layer, cell), walker->body.position);
        if (*rp_weight_at(traffic, cell) == RP_BLOCKED || rp_dot(gap, gap) >= least ||
            (direction < RP_DIRECTIONS &&
             rp_grid_step_cost(rp_grid_of(walker), own, direction) == 0))
            continue;
        least = rp_dot(gap, gap);
        *start = cell;
    }
    return least != RP_INFINITE;
}

/* What lies on the usual way. */
typedef struct jam {
    int64_t worthwhile; /* the most that a detour may cost; 0 if none is worth looking for */
    size_t head;        /* the step at which the queue ends */
    size_t steps;
    rp_cell cells[HORIZON];
} jam;

/* A detour must save half of what the queue adds. */
static void find_jam(const rp_crowd *crowd, const rp_grid *traffic, const rp_walker *walker,
                     jam *ahead) {
    const rp_answer usual =
        rp_way_from(crowd->game, rp_unit_of(crowd, walker), rp_cell_of_walker(walker), ahead->cells,
                    HORIZON, &ahead->steps);
    int64_t added = 0, worst = 0;
    ahead->worthwhile = RP_INFINITE;
    ahead->head = 0;
    for (size_t i = 0; i < ahead->steps; i++) {
        const uint8_t weight = *rp_weight_at(traffic, ahead->cells[i]);
        if (weight == RP_BLOCKED) return;
        const int64_t extra = (int64_t)2 * RP_STRAIGHT *
                              (weight - *rp_weight_at(rp_grid_of(walker), ahead->cells[i]));
        worst = RP_MAX(worst, extra);
        if (extra > worst / 8) ahead->head = i;
        added += extra;
    }
    const int64_t saving =
        RP_MAX(added / 2, (int64_t)LEAST_SAVING * 2 * RP_STRAIGHT * walker->lightest);
    ahead->worthwhile = saving > added ? 0 : usual.cost + added - saving;
}

static rp_cell nearest_on(const rp_cells *path, rp_cell cell) {
    rp_cell nearest = path->items[0];
    for (size_t i = 1; i < path->count; i++)
        if (rp_span(path->items[i], cell) < rp_span(nearest, cell)) nearest = path->items[i];
    return nearest;
}

/* A way round to the head of the same queue gets the crowd through no sooner. One that takes
 * another door has a wall between it and there. */
static bool jumps_queue(const rp_grid *grid, const rp_cells *path, const jam *ahead) {
    if (ahead->worthwhile == RP_INFINITE) return false;
    for (size_t i = ahead->head - RP_MIN(ahead->head, DOOR_STEPS);
         i < RP_MIN(ahead->head + DOOR_STEPS, ahead->steps); i++)
        if (rp_grid_line_cost(grid, ahead->cells[i], nearest_on(path, ahead->cells[i])) ==
            RP_INFINITE)
            return false;
    return true;
}

static rp_outcome give_detour(rp_crowd *crowd, rp_walker *walker, rp_cell start, const jam *ahead,
                              rp_meter *meter) {
    rp_review *const review = &crowd->review;
    rp_cells *const path = &review->path;
    path->count = 0;
    RP_DO(rp_field_append_path(&review->field, start, path, crowd->memory));
    const size_t steps = path->count;
    if (!RP_ARRAY_RESERVE(crowd->memory, *path, 2 * steps)) return RP_NO_MEMORY;
    rp_meter_charge(meter, 4 * steps);
    if (jumps_queue(rp_grid_of(walker), path, ahead)) return RP_DONE;
    rp_cell *const corners = path->items + steps;
    const size_t count =
        rp_smooth(review->traffic->grid, RP_WIDE_LINE, path->items, steps, corners).count;
    if (!rp_set_detour(crowd, walker, corners, count)) return RP_NO_MEMORY;
    walker->course.bearing = RP_LOST;
    walker->progress.delay = RP_DELAYED / 2; /* to give it time */
    if (walker->progress.vain_detours < FREE_DETOURS + MOST_DOUBLINGS)
        walker->progress.vain_detours++;
    review->found = true;
    return RP_DONE;
}

static rp_outcome consider(rp_crowd *crowd, rp_walker *walker, rp_meter *meter) {
    rp_review *const review = &crowd->review;
    const rp_grid *const traffic = review->traffic->grid;
    rp_cell start;
    if (!wants_detour(crowd, walker) || walker->order != review->order ||
        !find_start(traffic, walker, &start))
        return RP_DONE;
    if (!rp_meter_pay(meter, RP_WORK_PER_UNIT / 2)) return RP_PAUSED;
    jam ahead;
    find_jam(crowd, traffic, walker, &ahead);
    if (ahead.worthwhile == 0) return RP_DONE;
    if (review->field.goals.count == 0) {
        RP_DO(rp_field_set_goals(&review->field, rp_goals_in(&review->goals), start, meter));
        rp_field_aim(&review->field, start);
    }
    rp_query query = rp_query_on(meter);
    query.resumed = review->resumed;
    const rp_outcome outcome = rp_field_solve(&review->field, start, &query);
    review->resumed = outcome == RP_PAUSED;
    if (outcome == RP_UNREACHABLE || outcome == RP_TOO_DEEP) return RP_DONE;
    RP_DO(outcome);
    return rp_field_cost_at(&review->field, start) <= ahead.worthwhile
               ? give_detour(crowd, walker, start, &ahead, meter)
               : RP_DONE;
}

/* Reviews */

static void put_off(rp_crowd *crowd, uint32_t order, bool found) {
    rp_group *const group = &crowd->groups.items[order];
    group->vain_reviews = found ? 0 : RP_MIN(group->vain_reviews + 1, MOST_DOUBLINGS);
    group->review_at = crowd->ticks + ((uint64_t)PERIOD << group->vain_reviews);
}

/* Picks at random among the delayed units that see the traffic as the first of them does. */
static bool pick_units(rp_crowd *crowd, uint32_t order) {
    rp_review *const review = &crowd->review;
    const uint32_t odds = (uint32_t)rp_clamp(crowd->groups.items[order].delayed / FEWEST, 1, SHARE);
    review->units.count = 0;
    RP_FOR_UNITS_OF(at, &crowd->game->roster, order) {
        const rp_walker *const walker = rp_walker_of(crowd, at.unit);
        if (!wants_detour(crowd, walker)) continue;
        const uint32_t unit = rp_number_of(crowd, walker);
        if (rp_hash(unit, crowd->ticks) % odds != 0) continue;
        if (review->units.count > 0 &&
            crowd->walkers.items[review->units.items[0]].body.team != walker->body.team)
            continue;
        if (!RP_ARRAY_PUSH(crowd->memory, review->units, unit)) return false;
    }
    return true;
}

static rp_outcome begin_review(rp_crowd *crowd, uint32_t order, rp_meter *meter) {
    rp_review *const review = &crowd->review;
    const rp_order *const open = &crowd->game->roster.orders.items[order];
    const rp_router *const router = open->units.count > 0 ? open->destination->router : nullptr;
    put_off(crowd, order, false);
    if (!router || router->has_new_goals || router->stage != RP_SETTLED) return RP_DONE;
    rp_meter_charge(meter, open->units.count);
    if (!pick_units(crowd, order)) return RP_NO_MEMORY;
    if (review->units.count == 0) return RP_DONE;
    const rp_unit *const first = &crowd->game->roster.units.items[review->units.items[0]];
    const rp_goals targets = first->group < router->groups.count
                                 ? rp_group_targets(router, &router->groups.items[first->group])
                                 : rp_targets(router);
    if (targets.count == 0) return RP_DONE;
    if (!RP_ARRAY_ASSIGN(crowd->memory, review->goals, targets.items, targets.count))
        return RP_NO_MEMORY;
    rp_traffic *const traffic =
        &crowd->traffic.items[router->layer - crowd->game->land.layers.items];
    RP_DO(rp_draw_traffic(traffic, crowd, review->units.items[0], meter));
    if (review->has_field)
        rp_field_reset(&review->field, traffic->grid);
    else
        rp_field_init(&review->field, traffic->grid, crowd->memory, true);
    review->has_field = true;
    review->traffic = traffic;
    review->order = order;

    review->resumed = review->found = false;
    return RP_DONE;
}

static rp_outcome go_on_with_review(rp_crowd *crowd, rp_meter *meter) {
    rp_review *const review = &crowd->review;
    for (; review->units.count > 0; review->units.count--)
        RP_DO(consider(
            crowd, rp_walker_numbered(crowd, review->units.items[review->units.count - 1]), meter));
    if (review->found) put_off(crowd, review->order, true);
    review->traffic = nullptr;
    (void)rp_field_trim(&review->field);
    return RP_DONE;
}

/* Orders take turns, from the one after the last that was reviewed. */
static rp_outcome review_orders(rp_crowd *crowd, rp_meter *meter) {
    rp_review *const review = &crowd->review;
    if (review->traffic) RP_DO(go_on_with_review(crowd, meter));
    const uint32_t orders = (uint32_t)crowd->groups.count, last = review->order;
    for (uint32_t turn = 1; turn <= orders; turn++) {
        const uint32_t order = last + turn - (last + turn < orders ? 0 : orders);
        if (!crowd->dockets.items[order].has_delayed ||
            crowd->groups.items[order].review_at > crowd->ticks)
            continue;
        if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
        RP_DO(begin_review(crowd, order, meter));
        if (review->traffic) RP_DO(go_on_with_review(crowd, meter));
    }
    return RP_DONE;
}

bool rp_seek_detours(rp_crowd *crowd, uint64_t most_work) {
    rp_review *const review = &crowd->review;
    const int64_t income = INCOME + crowd->count / UNITS_PER_INCOME;
    review->credit = RP_MIN(review->credit + income, SAVINGS * income);
    if (review->credit < RP_WORK_PER_UNIT || most_work < RP_WORK_PER_UNIT) return true;
    rp_meter meter = rp_meter_with_limit(RP_MIN((uint64_t)review->credit, most_work), 0);
    const rp_outcome outcome = review_orders(crowd, &meter);
    review->credit -= (int64_t)meter.spent;
    crowd->last_tick.work += rp_units_of(rp_meter_paid(&meter));
    if (outcome == RP_NO_MEMORY) review->traffic = nullptr;
    return outcome != RP_NO_MEMORY;
}

void rp_forget_reviews(rp_crowd *crowd) {
    rp_review *const review = &crowd->review;
    if (review->has_field) rp_field_destroy(&review->field);
    RP_ARRAY_RELEASE(crowd->memory, review->units);
    RP_ARRAY_RELEASE(crowd->memory, review->goals);
    RP_ARRAY_RELEASE(crowd->memory, review->path);
    *review = (rp_review){};
    for (size_t i = 0; i < crowd->traffic.count; i++)
        rp_traffic_destroy(&crowd->traffic.items[i], crowd->memory);
}
