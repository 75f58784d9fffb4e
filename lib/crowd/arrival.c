/* Where the units of a group stop.
 *
 * A group's ground is its goal, widened if need be until all fit. Its units make for the far side
 * of that, and each stops once those that already have are in its way. So the ground fills toward
 * the latecomers, and none has to pass through the rest. */
#include "crowd/room.h"
#include "grid/lines.h"

enum {
    /* A unit with more goals than this, or a longer range, just stops at its path's end. These keep
     * it quick, and its sums in range. */
    MOST_GOALS = 64,
    MOST_RANGE = 1 << 14,
    /* In radii: a group that a disc this wide would hold is too small to stop short of its homes.
     */
    SMALL_GROUP = 6
};

static const rp_destination *destination_of(const rp_crowd *crowd, const rp_walker *walker) {
    return crowd->game->roster.orders.items[walker->order].destination;
}

static rp_point end_of(const rp_walker *walker) {
    return rp_stand_at(walker->layer, walker->course.end);
}

static rp_goal_region region_of_goal(const rp_walker *walker, rp_goal goal, int64_t least_range) {
    const rp_layer *const layer = walker->layer;
    const rp_rect area = goal.area;
    rp_goal_region region = {
        rp_stand_at(layer, (rp_cell){area.x, area.y}),
        rp_stand_at(layer, (rp_cell){area.x + area.width - 1, area.y + area.height - 1}),
        goal.range * RP_CROWD_CELL, 0};
    if (least_range > 0 || !rp_is_open_at(walker, rp_middle_of(&region)))
        region.hollow = ((area.width + least_range) * (area.height + least_range) +
                         2 * least_range * least_range) *
                        RP_CROWD_CELL * RP_CROWD_CELL;
    return region;
}

/* The goal at which its path ends, or else that very cell. */
static rp_goal_region goal_of(const rp_crowd *crowd, const rp_walker *walker) {
    const rp_destination *const destination = destination_of(crowd, walker);
    for (size_t i = 0; i < RP_MIN(destination->goal_count, MOST_GOALS); i++) {
        rp_goal goal = rp_layer_widen(walker->layer, destination->goals[i]);
        goal.area = rp_rect_clip(goal.area, 0, walker->layer->planes.bounds);
        /* A building is walked up to from any side, as if it had a range. */
        if (walker->course.cut_off) goal.range = RP_MAX(goal.range, 1);
        if (!rp_rect_is_empty(goal.area) && goal.range <= MOST_RANGE &&
            rp_goals_hold((rp_goals){&goal, 1}, walker->course.end))
            return region_of_goal(walker, goal, destination->terms.options.least_range);
    }
    return (rp_goal_region){end_of(walker), end_of(walker), 0, 0};
}

typedef struct ground {
    rp_goal_region region;
    bool spills; /* beyond the goal */
} ground;

static ground ground_of(const rp_crowd *crowd, const rp_walker *walker, rp_goal_region goal,
                        int32_t margin) {
    const int32_t needed = rp_range_to_hold(&goal, rp_group_of(crowd, walker)->shared.all),
                  range = goal.range;
    goal.range = RP_MAX(range, needed + margin);
    return (ground){goal, needed > range};
}

/* By the game's rules, which know of sight and least ranges. */
static bool is_in_goal(const rp_crowd *crowd, const rp_walker *walker, rp_point point) {
    const rp_router *const router = destination_of(crowd, walker)->router;
    return router && rp_goals_hold(rp_targets(router), rp_cell_under(walker->layer, point));
}

/* The line must cost no more than the path and a line on from its end. */
static bool leads_straight_to(const rp_crowd *crowd, const rp_walker *walker, rp_point point) {
    if (!rp_can_walk(walker, walker->body.position, point) || !rp_has_elbow_room(walker, point))
        return false;
    const rp_grid *const grid = rp_grid_of(walker);
    if (rp_grid_is_uniform(grid)) return true;
    const rp_cell from = rp_cell_of_walker(walker), to = rp_cell_under(walker->layer, point);
    size_t count;
    const rp_answer answer =
        rp_way_from(crowd->game, rp_unit_of(crowd, walker), from, nullptr, 0, &count);
    return rp_grid_line_cost(grid, from, to) - answer.cost <=
           rp_grid_line_cost(grid, walker->course.end, to);
}

/* Its place in its formation at the goal. False if it has none, or walls take that away. */
static bool find_slot(const rp_crowd *crowd, const rp_walker *walker, rp_point *slot) {
    if (!walker->has_slot) return false;
    const rp_goal_region goal = goal_of(crowd, walker);
    const rp_point middle = rp_middle_of(&goal), end = end_of(walker);
    *slot =
        rp_sum(goal.hollow > 0 || rp_can_walk(walker, end, middle) ? middle : end, walker->slot);
    return rp_can_walk(walker, end, *slot) && rp_can_stand(walker, *slot);
}

/* For a group that comes from one side. */
static bool find_far_home(const rp_crowd *crowd, rp_walker *walker, rp_goal_region goal,
                          int32_t radius, rp_point *home) {
    const rp_group *const group = rp_group_of(crowd, walker);
    const rp_influx *const influx = &group->influx;
    if (influx->width == 0 || rp_is_zero(influx->heading) || walker->course.slack > 0 ||
        destination_of(crowd, walker)->goal_count > 1)
        return false;
    const rp_point at = walker->body.position;
    const ground own = ground_of(crowd, walker, goal, -2 * walker->body.radius);
    if (goal.hollow > 0) {
        walker->course.is_tentative = rp_skirt(&own.region, influx, group->shared.all, at, home) &&
                                      leads_straight_to(crowd, walker, *home);
        return walker->course.is_tentative;
    }
    const int32_t lot =
        (int32_t)(rp_hash(rp_number_of(crowd, walker), 0) >> (63 - RP_ONE_BITS)) - RP_ONE;
    *home = rp_far_side(&own.region, influx, radius, at, lot);
    const bool lies_ahead =
        rp_dot(rp_with_length(rp_less(*home, at), RP_ONE), influx->heading) > RP_ONE * RP_ONE / 2;
    return lies_ahead && (own.spills || is_in_goal(crowd, walker, *home)) &&
           leads_straight_to(crowd, walker, *home) && rp_can_walk(walker, end_of(walker), *home);
}

bool rp_find_home(const rp_crowd *crowd, rp_walker *walker, rp_point *home) {
    const rp_point at = walker->body.position;
    const rp_group *const group = rp_group_of(crowd, walker);
    walker->course.to_slot = find_slot(crowd, walker, home);
    walker->course.is_tentative = false;
    if (walker->course.to_slot) {
        const bool is_near =
            rp_is_within(rp_less(*home, at), rp_length(walker->slot) + RP_FORMATION_LEAD);
        return is_near ? rp_can_walk(walker, at, *home) : leads_straight_to(crowd, walker, *home);
    }
    /* This leaves a unit that is alone with no depth at all. */
    const int32_t own_radius = walker->body.radius,
                  radius = rp_radius_to_hold(group->shared.all) - 3 * own_radius / 2;
    if (radius > own_radius / 4) {
        const rp_goal_region goal = goal_of(crowd, walker);
        if (find_far_home(crowd, walker, goal, radius, home)) return true;
        walker->course.is_tentative = group->influx.width == 0;
        for (int32_t depth = radius + radius / 4; depth > RP_MAX(own_radius / 4, radius / 8);
             depth /= 2) {
            *home = rp_point_at_depth(&goal, at, depth);
            if (is_in_goal(crowd, walker, *home) && leads_straight_to(crowd, walker, *home))
                return true;
        }
    }
    *home = end_of(walker);
    return leads_straight_to(crowd, walker, *home);
}

int32_t rp_beyond_ground(const rp_crowd *crowd, const rp_walker *walker) {
    rp_point slot;
    if (find_slot(crowd, walker, &slot)) return rp_length(rp_less(slot, walker->body.position));
    const ground own = ground_of(crowd, walker, goal_of(crowd, walker), walker->body.radius);
    return rp_distance_outside(&own.region, walker->body.position);
}

int32_t rp_fringe_of(const rp_crowd *crowd, const rp_walker *walker) {
    const int32_t group_radius = rp_radius_to_hold(rp_group_of(crowd, walker)->shared.all);
    return RP_MIN(group_radius - walker->body.radius, RP_FRINGE * walker->body.radius);
}

/* In a goal with room to spare, it may stop once it is deep enough to leave that for the rest. */
static bool leaves_room(const rp_group_area *area, const rp_walker *walker, int32_t depth) {
    return rp_radius_to_hold(area->all) >= SMALL_GROUP * walker->body.radius &&
           depth > 2 * rp_radius_to_hold(area->outside);
}

/* It has had the time to walk across its group; or on their ground, out of the latecomers' way. */
static bool has_lingered(const rp_group_area *area, const rp_walker *walker) {
    const int64_t walked =
        (int64_t)(walker->progress.lingered - rp_ticks_to_turn(&walker->body)) * walker->body.speed;
    const int64_t radius = walker->body.radius;
    return walked > 2 * (int64_t)rp_radius_to_hold(area->all) + RP_LINGER_OUTSIDE * radius ||
           (walker->course.on_ground &&
            walked > 3 * (int64_t)rp_radius_to_hold(area->outside) + RP_LINGER_INSIDE * radius);
}

void rp_take_bearings(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    course->on_ground = course->near_ground = course->may_stop = false;
    if (course->bearing != RP_HOMING) return;
    const rp_group_area *const area = &rp_group_of(crowd, walker)->shared;
    if (course->to_slot) { /* which another may have taken */
        course->near_ground = rp_is_within(rp_less(course->waypoint, walker->body.position),
                                           RP_FRINGE * walker->body.radius);
        course->may_stop = has_lingered(area, walker);
        return;
    }
    const ground own = ground_of(crowd, walker, goal_of(crowd, walker), walker->body.radius);
    const int32_t beyond = rp_distance_outside(&own.region, walker->body.position);
    course->near_ground =
        beyond <= course->slack + rp_fringe_of(crowd, walker) + 2 * walker->body.radius;
    if (!course->near_ground) return;
    course->on_ground =
        beyond <= course->slack &&
        (course->slack > 0 || own.spills || is_in_goal(crowd, walker, walker->body.position));
    course->may_stop = (course->on_ground && !own.spills && leaves_room(area, walker, -beyond)) ||
                       has_lingered(area, walker);
}

bool rp_should_settle(const rp_crowd *crowd, const rp_walker *walker, const rp_senses *senses) {
    const rp_body *const body = &walker->body;
    const rp_course *const course = &walker->course;
    const rp_point way = rp_less(course->waypoint, body->position);
    if (body->acceleration > 0 && !rp_is_within(walker->velocity, body->acceleration)) return false;
    const bool is_nimble = body->acceleration == 0 && body->turn_rate == 0;
    if (course->may_stop ||
        (course->bearing == RP_HOMING && rp_is_within(way, is_nimble ? 2 : body->radius / 8)))
        return true;
    if (walker->progress.stalled < RP_TICKS_TO_SETTLE) return false;
    const int32_t stalled = walker->progress.stalled - rp_ticks_to_turn(body);
    const int32_t long_wait = RP_MIN(RP_TICKS_TO_SETTLE_OUTSIDE, crowd->def.patience - 1);
    if (course->on_ground) {
        const bool is_there = senses->meets_settled || rp_is_within(way, 4 * body->radius);
        return is_there ? stalled >= RP_TICKS_TO_SETTLE
                        : RP_MIN(stalled, walker->progress.waited) > long_wait;
    }
    return (senses->meets_kin || (senses->meets_settled && course->near_ground)) &&
           stalled > long_wait;
}
