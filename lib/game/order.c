#include "game/order.h"

#include <string.h>

rp_order *rp_order_create(const rp_layer *layer, rp_memory *memory) {
    rp_order *const order = rp_allocate(memory, 1, sizeof *order);
    if (!order) return NULL;
    *order = (rp_order){.memory = {.allocator = memory->allocator}, .layer = layer};
    order->way_out.memory = &order->memory;
    rp_pages_init(&order->group_index, &order->memory, sizeof(uint64_t));
    rp_flow_field_init(&order->flow, layer->derived.grid, &order->memory);
    return order;
}

/* Drops the groups that the survey did not meet, and readies the rest for the next. */
static void keep_present_groups(rp_order *order) {
    size_t kept = 0;
    for (size_t i = 0; i < order->groups.count; i++) {
        const rp_component_group group = order->groups.items[i];
        if (group.present)
            order->groups.items[kept++] = (rp_component_group){group.destination, false};
        else
            RP_ARRAY_RELEASE(&order->memory, group.destination.stand_ins);
    }
    if (kept == order->groups.count) return;
    order->groups.count = kept;
    rp_pages_clear(&order->group_index);
    for (size_t i = 0; i < kept; i++) /* into room that they had before */
        rp_pages_add(&order->group_index, order->groups.items[i].destination.component);
}

static void drop_groups(rp_order *order) {
    for (size_t i = 0; i < order->groups.count; i++) order->groups.items[i].present = false;
    keep_present_groups(order);
}

void rp_order_destroy(rp_order *order, rp_memory *memory) {
    drop_groups(order);
    rp_pages_destroy(&order->group_index);
    rp_flow_field_destroy(&order->flow);
    rp_way_out_destroy(&order->way_out);
    RP_ARRAY_RELEASE(&order->memory, order->members);
    RP_ARRAY_RELEASE(&order->memory, order->given);
    RP_ARRAY_RELEASE(&order->memory, order->goals);
    RP_ARRAY_RELEASE(&order->memory, order->groups);
    RP_ARRAY_RELEASE(&order->memory, order->aims);
    rp_release(memory, order, 1, sizeof *order);
}

void rp_order_forget(rp_order *order) {
    drop_groups(order);
    rp_flow_field_forget(&order->flow, order->layer->derived.grid);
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
        for (size_t i = 0; i < order->groups.count; i++)
            order->groups.items[i].destination.known = false;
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

/* Surveying: which components the members are in, and where they stand as a whole */

static const rp_component_group *find_group(const rp_order *order, uint32_t component) {
    const uint32_t index = rp_pages_index(&order->group_index, component);
    return index == RP_NO_PAGE ? NULL : &order->groups.items[index];
}

static rp_status meet_group(rp_order *order, uint32_t component) {
    if (rp_pages_index(&order->group_index, component) == RP_NO_PAGE) {
        const rp_component_group group = {.destination.component = component};
        if (!RP_ARRAY_PUSH(&order->memory, order->groups, group) ||
            rp_pages_add(&order->group_index, component) == RP_NO_PAGE)
            return RP_OUT_OF_MEMORY;
    }
    order->groups.items[rp_pages_index(&order->group_index, component)].present = true;
    return RP_OK;
}

static rp_status survey(rp_order *order) {
    rp_cell least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    uint32_t last_component = RP_NO_COMPONENT, costliest = 0;
    order->extent.rear = most;
    if (order->numberings != order->layer->components.numberings) drop_groups(order);
    order->numberings = order->layer->components.numberings;
    for (size_t i = 0; i < order->members.count; i++) {
        rp_member *const member = &order->members.items[i];
        const rp_cell cell = member->cell;
        member->answered &= !order->outdated;
        const uint32_t component = rp_component_at(&order->layer->components, cell);
        if (component == RP_NO_COMPONENT) continue;
        if (component != last_component) RP_TRY(meet_group(order, component));
        last_component = component;
        least = (rp_cell){RP_MIN(least.x, cell.x), RP_MIN(least.y, cell.y)};
        most = (rp_cell){RP_MAX(most.x, cell.x), RP_MAX(most.y, cell.y)};
        if (member->answer.cost < costliest) continue;
        costliest = member->answer.cost;
        order->extent.rear = cell;
    }
    order->extent.middle =
        (rp_cell){least.x + (most.x - least.x) / 2, least.y + (most.y - least.y) / 2};
    keep_present_groups(order);
    order->outdated = order->has_moved = false;
    return RP_OK;
}

/* Aiming: components do not touch, so one field can lead each group to its own destination */

static rp_status pay_debt(rp_order *order, rp_meter *meter) {
    while (order->debt > 0) {
        const uint64_t part = RP_MIN(order->debt, RP_WORK_PER_UNIT);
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
    if (order->groups.count == 0) return RP_OK;
    const rp_goals goals = goals_of(&order->goals);
    bool reached = false;
    order->aims.count = 0;
    for (size_t i = 0; i < order->groups.count; i++) {
        rp_destination *const destination = &order->groups.items[i].destination;
        RP_TRY(pay_debt(order, meter));
        RP_TRY(rp_destination_update(destination, &order->layer->components, &goals, &order->memory,
                                     &order->debt));
        RP_TRY(add_aims(order, &destination->stand_ins));
        reached |= destination->stand_ins.count == 0;
    }
    if (reached) RP_TRY(add_aims(order, &order->goals));
    const rp_goals aims = goals_of(&order->aims);
    return rp_flow_field_aim(&order->flow, &aims, order->extent, &order->debt);
}

/* Answering */

static rp_answer no_step(rp_status status, rp_cell cell) { return (rp_answer){status, cell, 0}; }

/* What the marks say. `aimed` means that they lead to where the unit should go. */
static inline rp_answer read_marks(const rp_order *order, rp_cell cell, bool aimed) {
    const rp_flow_step way = rp_flow_step_from(&order->flow, cell);
    if (way.step == RP_UNCERTIFIED) return no_step(RP_PENDING, cell);
    const rp_cell next = way.step == RP_ARRIVED ? cell : rp_neighbour(cell, way.step);
    const rp_component_group *const group =
        aimed && way.cost != RP_INFINITE
            ? find_group(order, rp_component_at(&order->layer->components, cell))
            : NULL;
    if (group)
        return (rp_answer){group->destination.stand_ins.count > 0 ? RP_NEAR_GOAL : RP_OK, next,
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
    order->debt += found.work;
    member->answer = (rp_answer){RP_START_BLOCKED, found.next, 0};
    return RP_OK;
}

static rp_status answer_member(rp_order *order, rp_member *member, rp_meter *meter) {
    const rp_answer known = read_marks(order, member->cell, true);
    if (known.status != RP_PENDING) {
        member->answer = known;
        return RP_OK;
    }
    if (rp_component_at(&order->layer->components, member->cell) == RP_NO_COMPONENT)
        return step_out(order, member, meter);
    RP_TRY(pay_debt(order, meter));
    const rp_status status = rp_flow_field_certify(&order->flow, member->cell, meter);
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
    rp_flow_field_rest(&order->flow);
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
