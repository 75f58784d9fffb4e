#include "game/order.h"

#include <string.h>

rp_order *rp_order_create(const rp_layer *layer, rp_memory *memory) {
    rp_order *const order = rp_allocate(memory, 1, sizeof *order);
    if (!order) return NULL;
    *order = (rp_order){.memory = {.allocator = memory->allocator}, .layer = layer};
    order->way_out.memory = &order->memory;
    rp_pages_init(&order->party_index, &order->memory, sizeof(uint64_t));
    rp_crowd_init(&order->crowd, layer->derived.grid, &order->memory);
    return order;
}

/* Drops the parties that the survey did not meet, and readies the rest for the next. */
static void keep_present_parties(rp_order *order) {
    size_t kept = 0;
    for (size_t i = 0; i < order->parties.count; i++) {
        const rp_party party = order->parties.items[i];
        if (party.present)
            order->parties.items[kept++] = (rp_party){party.destination, false};
        else
            RP_ARRAY_RELEASE(&order->memory, party.destination.stand_ins);
    }
    if (kept == order->parties.count) return;
    order->parties.count = kept;
    rp_pages_clear(&order->party_index);
    for (size_t i = 0; i < kept; i++) /* into room that they had before */
        rp_pages_add(&order->party_index, order->parties.items[i].destination.region);
}

static void drop_parties(rp_order *order) {
    for (size_t i = 0; i < order->parties.count; i++) order->parties.items[i].present = false;
    keep_present_parties(order);
}

void rp_order_destroy(rp_order *order, rp_memory *memory) {
    drop_parties(order);
    rp_pages_destroy(&order->party_index);
    rp_crowd_destroy(&order->crowd);
    rp_way_out_destroy(&order->way_out);
    RP_ARRAY_RELEASE(&order->memory, order->members);
    RP_ARRAY_RELEASE(&order->memory, order->given);
    RP_ARRAY_RELEASE(&order->memory, order->goals);
    RP_ARRAY_RELEASE(&order->memory, order->parties);
    RP_ARRAY_RELEASE(&order->memory, order->aims);
    rp_release(memory, order, 1, sizeof *order);
}

void rp_order_forget(rp_order *order) {
    drop_parties(order);
    rp_crowd_forget(&order->crowd, order->layer->derived.grid);
    for (size_t i = 0; i < order->members.count; i++) {
        rp_member *const member = &order->members.items[i];
        *member = (rp_member){.unit = member->unit, .cell = member->cell};
    }
    order->has_new_goals = true;
    order->stage = RP_ANSWERED;
    order->turn = 0;
    order->debt = order->work = 0;
}

void rp_order_begin_tick(rp_order *order, bool unlimited) {
    if (order->has_new_goals && (unlimited || order->stage == RP_ANSWERED)) {
        order->goals.count = order->given.count; /* room was made when they were given */
        memcpy(order->goals.items, order->given.items, order->given.count * sizeof(rp_goal));
        for (size_t i = 0; i < order->parties.count; i++)
            order->parties.items[i].destination.known = false;
        order->has_new_goals = false;
        order->outdated = true;
    }
    order->outdated |= order->edits != order->layer->land->edits;
    order->edits = order->layer->land->edits;
    if (order->outdated || order->has_moved) order->stage = RP_TO_SURVEY;
}

static rp_goals goals_of(const rp_goal_list *list) {
    return (rp_goals){list->items, list->count, 0};
}

/* Surveying: which regions the members are in, and where they stand as a whole */

static const rp_party *find_party(const rp_order *order, uint32_t region) {
    const uint32_t index = rp_pages_index(&order->party_index, region);
    return index == RP_NO_PAGE ? NULL : &order->parties.items[index];
}

static rp_status meet_party(rp_order *order, uint32_t region) {
    if (rp_pages_index(&order->party_index, region) == RP_NO_PAGE) {
        const rp_party party = {.destination.region = region};
        if (!RP_ARRAY_PUSH(&order->memory, order->parties, party) ||
            rp_pages_add(&order->party_index, region) == RP_NO_PAGE)
            return RP_OUT_OF_MEMORY;
    }
    order->parties.items[rp_pages_index(&order->party_index, region)].present = true;
    return RP_OK;
}

static rp_status survey(rp_order *order) {
    rp_cell least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    uint32_t last_region = RP_NO_REGION, dearest = 0;
    order->extent.rear = most;
    if (order->numberings != order->layer->regions.numberings) drop_parties(order);
    order->numberings = order->layer->regions.numberings;
    for (size_t i = 0; i < order->members.count; i++) {
        rp_member *const member = &order->members.items[i];
        const rp_cell cell = member->cell;
        member->answered &= !order->outdated;
        const uint32_t region = rp_region_at(&order->layer->regions, cell);
        if (region == RP_NO_REGION) continue;
        if (region != last_region) RP_TRY(meet_party(order, region));
        last_region = region;
        least = (rp_cell){RP_MIN(least.x, cell.x), RP_MIN(least.y, cell.y)};
        most = (rp_cell){RP_MAX(most.x, cell.x), RP_MAX(most.y, cell.y)};
        if (member->answer.cost < dearest) continue;
        dearest = member->answer.cost;
        order->extent.rear = cell;
    }
    order->extent.middle =
        (rp_cell){least.x + (most.x - least.x) / 2, least.y + (most.y - least.y) / 2};
    keep_present_parties(order);
    order->outdated = order->has_moved = false;
    return RP_OK;
}

/* Aiming: regions do not touch, so one field can lead each party to its own destination */

static rp_status pay_debt(rp_order *order, rp_meter *meter) {
    while (order->debt > 0) {
        const uint64_t part = RP_MIN(order->debt, RP_TICKS_PER_UNIT);
        if (!rp_meter_pay(meter, part)) return RP_PENDING;
        order->debt -= part;
    }
    return RP_OK;
}

static rp_status add_aims(rp_order *order, const rp_goal_list *more) {
    if (more->count == 0) return RP_OK;
    if (!RP_ARRAY_RESERVE(&order->memory, order->aims, order->aims.count + more->count))
        return RP_OUT_OF_MEMORY;
    memcpy(order->aims.items + order->aims.count, more->items, more->count * sizeof(rp_goal));
    order->aims.count += more->count;
    return RP_OK;
}

static rp_status aim(rp_order *order, rp_meter *meter) {
    if (order->parties.count == 0) return RP_OK;
    const rp_goals goals = goals_of(&order->goals);
    bool reached = false;
    order->aims.count = 0;
    for (size_t i = 0; i < order->parties.count; i++) {
        rp_destination *const destination = &order->parties.items[i].destination;
        RP_TRY(pay_debt(order, meter));
        RP_TRY(rp_destination_update(destination, &order->layer->regions, &goals, &order->memory,
                                     &order->debt));
        RP_TRY(add_aims(order, &destination->stand_ins));
        reached |= destination->stand_ins.count == 0;
    }
    if (reached) RP_TRY(add_aims(order, &order->goals));
    const rp_goals aims = goals_of(&order->aims);
    return rp_crowd_aim(&order->crowd, &aims, order->extent, &order->debt);
}

/* Answering */

static rp_answer no_step(rp_status status, rp_cell cell) { return (rp_answer){status, cell, 0}; }

/* What the marks say. `aimed` means that they lead to where the unit should go. */
static inline rp_answer read_marks(const rp_order *order, rp_cell cell, bool aimed) {
    const rp_crowd_way way = rp_crowd_way_from(&order->crowd, cell);
    if (way.step == RP_UNCERTIFIED) return no_step(RP_PENDING, cell);
    const rp_cell next = way.step == RP_ARRIVED ? cell : rp_neighbour(cell, way.step);
    const rp_party *const party =
        aimed && way.cost != RP_INFINITE
            ? find_party(order, rp_region_at(&order->layer->regions, cell))
            : NULL;
    if (party)
        return (rp_answer){party->destination.stand_ins.count > 0 ? RP_NEAR_GOAL : RP_OK, next,
                           (uint32_t)way.cost};
    const bool open = way.step == RP_ARRIVED ||
                      rp_grid_step_cost(order->layer->derived.grid, cell, way.step) != 0;
    return (rp_answer){RP_PENDING, open ? next : cell, 0};
}

static rp_status step_out(rp_order *order, rp_member *member, rp_meter *meter) {
    RP_TRY(pay_debt(order, meter));
    const rp_goals goals = goals_of(&order->goals);
    rp_exit found;
    RP_TRY(rp_find_exit(order->layer, &order->way_out, member->cell, &goals, &found));
    order->debt += found.ticks;
    member->answer = (rp_answer){RP_START_BLOCKED, found.next, 0};
    return RP_OK;
}

static rp_status answer_member(rp_order *order, rp_member *member, rp_meter *meter) {
    const rp_answer known = read_marks(order, member->cell, true);
    if (known.status != RP_PENDING) {
        member->answer = known;
        return RP_OK;
    }
    if (rp_region_at(&order->layer->regions, member->cell) == RP_NO_REGION)
        return step_out(order, member, meter);
    RP_TRY(pay_debt(order, meter));
    const rp_status status = rp_crowd_certify(&order->crowd, member->cell, meter);
    if (status != RP_OK && status != RP_TOO_LARGE) return status;
    member->answer =
        status == RP_OK ? read_marks(order, member->cell, true) : no_step(status, member->cell);
    return RP_OK;
}

/* Goes on from the member at which it last paused, so that none is starved. */
static rp_status answer_members(rp_order *order, rp_meter *meter) {
    for (size_t left = order->members.count; left > 0; left--, order->turn++) {
        if (order->turn >= order->members.count) order->turn = 0;
        rp_member *const member = &order->members.items[order->turn];
        if (member->answered) continue;
        RP_TRY(answer_member(order, member, meter));
        member->answered = true;
    }
    rp_crowd_rest(&order->crowd);
    return pay_debt(order, meter);
}

static rp_status advance(rp_order *order, rp_meter *meter) {
    for (; order->stage != RP_ANSWERED; order->stage++)
        RP_TRY(order->stage == RP_TO_SURVEY ? survey(order)
               : order->stage == RP_TO_AIM  ? aim(order, meter)
                                            : answer_members(order, meter));
    return RP_OK;
}

rp_status rp_order_serve(rp_order *order, rp_meter *meter) {
    const rp_status status = advance(order, meter);
    order->work += meter->spent;
    if (status == RP_OUT_OF_MEMORY) rp_order_forget(order);
    return status;
}

rp_answer rp_order_answer(const rp_order *order, const rp_member *member) {
    const bool current = !order->has_new_goals && order->edits == order->layer->land->edits;
    if (member->answered && current) return member->answer;
    return read_marks(order, member->cell, current && order->stage >= RP_TO_ANSWER);
}
