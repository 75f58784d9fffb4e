#include "game/order.h"

#include <string.h>

rp_order *rp_order_create(const rp_layer *layer, rp_memory *memory) {
    rp_order *const order = rp_allocate(memory, 1, sizeof *order);
    if (!order) return nullptr;
    *order = (rp_order){.memory = {.allocator = memory->allocator}, .layer = layer};
    order->way_out.memory = &order->memory;
    rp_pages_init(&order->group_index, &order->memory, sizeof(uint64_t));
    rp_field_init(&order->field, layer->derived.grid, &order->memory, true);
    return order;
}

/* Drops the groups that the survey did not meet, and readies the rest for the next. */
static void keep_present_groups(rp_order *order) {
    size_t kept = 0;
    for (size_t i = 0; i < order->groups.count; i++) {
        const rp_component_group group = order->groups.items[i];
        if (group.present)
            order->groups.items[kept++] =
                (rp_component_group){group.component, group.destination, false};
        else
            RP_ARRAY_RELEASE(&order->memory, group.destination.cells);
    }
    if (kept == order->groups.count) return;
    order->groups.count = kept;
    rp_pages_clear(&order->group_index);
    for (size_t i = 0; i < kept; i++) /* into room that they had before */
        rp_pages_add(&order->group_index, order->groups.items[i].component);
}

static void drop_groups(rp_order *order) {
    for (size_t i = 0; i < order->groups.count; i++) order->groups.items[i].present = false;
    keep_present_groups(order);
}

void rp_order_destroy(rp_order *order, rp_memory *memory) {
    drop_groups(order);
    rp_pages_destroy(&order->group_index);
    rp_field_destroy(&order->field);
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
    rp_field_reset(&order->field, order->layer->derived.grid);
    for (size_t i = 0; i < order->members.count; i++) {
        rp_member *const member = &order->members.items[i];
        *member = (rp_member){.unit = member->unit, .cell = member->cell};
    }
    order->has_new_goals = true;
    order->stage = RP_ANSWERED;
    order->turn = order->answers_due = 0;
    order->repairing = false;
    order->debt = order->work = 0;
}

void rp_order_begin_tick(rp_order *order, bool unlimited) {
    if (order->has_new_goals &&
        (unlimited || order->stage == RP_ANSWERED || order->answers_due == 0)) {
        order->goals.count = order->given.count; /* room was made when they were given */
        memcpy(order->goals.items, order->given.items, order->given.count * sizeof(rp_goal));
        for (size_t i = 0; i < order->groups.count; i++)
            order->groups.items[i].destination.begun = false;
        order->answers_due = order->members.count;
        order->has_new_goals = false;
        order->outdated = true;
    }
    order->outdated |= order->edits != order->layer->land->edits;
    order->edits = order->layer->land->edits;
    if (order->outdated || order->has_moved) order->stage = RP_TO_SURVEY;
}

/* Surveying: which components the members are in, and where they stand as a whole */

static const rp_component_group *find_group(const rp_order *order, uint32_t component) {
    const uint32_t index = rp_pages_index(&order->group_index, component);
    return index == RP_NO_PAGE ? nullptr : &order->groups.items[index];
}

static rp_outcome meet_group(rp_order *order, uint32_t component) {
    if (rp_pages_index(&order->group_index, component) == RP_NO_PAGE) {
        const rp_component_group group = {.component = component};
        if (!RP_ARRAY_PUSH(&order->memory, order->groups, group) ||
            rp_pages_add(&order->group_index, component) == RP_NO_PAGE)
            return RP_NO_MEMORY;
    }
    order->groups.items[rp_pages_index(&order->group_index, component)].present = true;
    return RP_DONE;
}

static rp_outcome survey(rp_order *order) {
    rp_cell least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    uint32_t last_component = RP_NO_COMPONENT, costliest = 0;
    order->rear = most;
    if (order->numberings != order->layer->components.numberings) drop_groups(order);
    order->numberings = order->layer->components.numberings;
    for (size_t i = 0; i < order->members.count; i++) {
        rp_member *const member = &order->members.items[i];
        const rp_cell cell = member->cell;
        member->answered &= !order->outdated;
        const uint32_t component = rp_component_at(&order->layer->components, cell);
        if (component == RP_NO_COMPONENT) continue;
        if (component != last_component) RP_DO(meet_group(order, component));
        last_component = component;
        least = (rp_cell){RP_MIN(least.x, cell.x), RP_MIN(least.y, cell.y)};
        most = (rp_cell){RP_MAX(most.x, cell.x), RP_MAX(most.y, cell.y)};
        if (member->answer.cost < costliest) continue;
        costliest = member->answer.cost;
        order->rear = cell;
    }
    order->middle = (rp_cell){least.x + (most.x - least.x) / 2, least.y + (most.y - least.y) / 2};
    keep_present_groups(order);
    order->outdated = order->has_moved = false;
    return RP_DONE;
}

/* Aiming: components do not touch, so one field can lead each group to its own destination */

static rp_outcome add_aims(rp_order *order, const rp_goal_list *more) {
    if (more->count == 0) return RP_DONE;
    if (!RP_ARRAY_RESERVE(&order->memory, order->aims, order->aims.count + more->count))
        return RP_NO_MEMORY;
    memcpy(order->aims.items + order->aims.count, more->items, more->count * sizeof(rp_goal));
    order->aims.count += more->count;
    return RP_DONE;
}

static rp_outcome aim(rp_order *order, rp_meter *meter) {
    if (order->groups.count == 0) return RP_DONE;
    bool reached = false;
    order->aims.count = 0;
    for (size_t i = 0; i < order->groups.count; i++) {
        rp_component_group *const group = &order->groups.items[i];
        const rp_nearest_request request = {
            .grid = order->layer->derived.grid,
            .goals = rp_goals_in(&order->goals),
            .reach = rp_component_reach(&order->layer->components, group->component),
            .farthest = RP_ANY_DISTANCE,
            .memory = &order->memory};
        RP_DO(rp_nearest_update(&group->destination, &request, meter));
        if (!group->destination.reaches_goal) RP_DO(add_aims(order, &group->destination.cells));
        reached |= group->destination.reaches_goal;
    }
    if (reached) RP_DO(add_aims(order, &order->goals));
    RP_DO(rp_field_set_goals(&order->field, rp_goals_in(&order->aims), order->rear, meter));
    rp_field_aim(&order->field, order->middle);
    return RP_DONE;
}

/* Answering */

static rp_answer no_step(rp_status status, rp_cell cell) { return (rp_answer){status, cell, 0}; }

/* What the marks say. `aimed` means that they lead to where the unit should go. */
static inline rp_answer read_marks(const rp_order *order, rp_cell cell, bool aimed) {
    const rp_field_step step = rp_field_next_step(&order->field, cell);
    if (step.direction == RP_NO_STEP) return no_step(RP_PENDING, cell);
    const rp_cell next = step.direction == RP_ARRIVED ? cell : rp_neighbour(cell, step.direction);
    const rp_component_group *const group =
        aimed && step.cost != RP_INFINITE
            ? find_group(order, rp_component_at(&order->layer->components, cell))
            : nullptr;
    if (group)
        return (rp_answer){group->destination.reaches_goal ? RP_OK : RP_NEAR_GOAL, next,
                           (uint32_t)step.cost};
    const bool open = step.direction == RP_ARRIVED ||
                      rp_grid_step_cost(order->layer->derived.grid, cell, step.direction) != 0;
    return (rp_answer){RP_PENDING, open ? next : cell, 0};
}

static rp_outcome step_out(rp_order *order, rp_member *member, rp_meter *meter) {
    if (!rp_meter_pay(meter, RP_WORK_PER_STEP)) return RP_PAUSED;
    rp_exit found;
    RP_DO(rp_find_exit(order->layer, &order->way_out, member->cell, rp_goals_in(&order->goals),
                       meter, &found));
    member->answer = (rp_answer){RP_START_BLOCKED, found.next, 0};
    return RP_DONE;
}

static rp_outcome answer_member(rp_order *order, rp_member *member, rp_meter *meter) {
    const rp_answer known = read_marks(order, member->cell, true);
    if (known.status != RP_PENDING) {
        member->answer = known;
        return RP_DONE;
    }
    if (rp_component_at(&order->layer->components, member->cell) == RP_NO_COMPONENT)
        return step_out(order, member, meter);
    rp_query query = rp_query_on(meter);
    query.resumed = order->repairing; /* so that all the members share one allowance */
    order->repairing = true;
    const rp_outcome outcome = rp_field_solve(&order->field, member->cell, &query);
    if (outcome != RP_TOO_DEEP) RP_DO(outcome);
    member->answer = outcome == RP_DONE ? read_marks(order, member->cell, true)
                                        : no_step(RP_TOO_LARGE, member->cell);
    RP_ASSERT(member->answer.status != RP_PENDING);
    return RP_DONE;
}

/* Goes on from the member at which it last paused, so that none is starved. */
static rp_outcome answer_members(rp_order *order, rp_meter *meter) {
    for (size_t left = order->members.count; left > 0; left--, order->turn++) {
        if (order->turn >= order->members.count) order->turn = 0;
        rp_member *const member = &order->members.items[order->turn];
        if (member->answered) continue;
        RP_DO(answer_member(order, member, meter));
        member->answered = true;
        order->answers_due -= order->answers_due > 0;
    }
    order->repairing = false;
    return RP_DONE;
}

static rp_outcome advance(rp_order *order, rp_meter *meter) {
    for (; order->stage != RP_ANSWERED; order->stage++)
        RP_DO(order->stage == RP_TO_SURVEY ? survey(order)
              : order->stage == RP_TO_AIM  ? aim(order, meter)
                                           : answer_members(order, meter));
    return RP_DONE;
}

rp_outcome rp_order_serve(rp_order *order, uint64_t *share) {
    rp_meter meter = rp_meter_with_limit(*share, order->debt);
    const rp_outcome outcome = advance(order, &meter);
    RP_ASSERT(outcome != RP_UNREACHABLE); /* each member's component has a destination */
    order->debt = rp_meter_debt(&meter);
    order->work += *share = rp_meter_paid(&meter);
    if (outcome == RP_NO_MEMORY) rp_order_forget(order);
    return outcome == RP_DONE && order->debt > 0 ? RP_PAUSED : outcome;
}

rp_answer rp_order_answer(const rp_order *order, const rp_member *member) {
    const bool current = !order->has_new_goals && order->edits == order->layer->land->edits;
    if (member->answered && current) return member->answer;
    return read_marks(order, member->cell, current && order->stage >= RP_TO_ANSWER);
}
