/* Where the units of a group stop.
 *
 * The first go deep enough into the goal to leave room for those still coming. A unit may stop on
 * meeting one that has, but only within the ground that those need, packed round the goal. So the
 * later ones go round, and the group grows as a disc and not as a tail. */
#include "crowd/crowd.h"
#include "grid/lines.h"

/* Pi, in fractions. */
enum { PI = 3217 };

/* The points within `range` of a box. */
typedef struct haven {
    rp_point low, high;
    int32_t range;
    int64_t lost; /* ground in it where no unit may stand */
} haven;

static const rp_destination *destination_of(const rp_crowd *crowd, const rp_walker *walker) {
    return crowd->game->roster.orders.items[walker->order].destination;
}

static haven haven_at(rp_point point) { return (haven){point, point, 0, 0}; }

static rp_point middle_of(const haven *place) {
    return rp_sum(place->low, rp_scale(rp_less(place->high, place->low), 1, 2));
}

/* The goal at which its path ends, or else that very cell. */
static haven haven_of(const rp_crowd *crowd, const rp_walker *walker) {
    enum { MOST_GOALS = 64, MOST_RANGE = 1 << 14 }; /* to keep it quick, and its sums in range */
    const rp_destination *const destination = destination_of(crowd, walker);
    const rp_layer *const layer = walker->layer;
    for (size_t i = 0; i < RP_MIN(destination->goal_count, MOST_GOALS); i++) {
        const rp_goal goal = rp_layer_widen(layer, destination->goals[i]);
        const rp_rect area = rp_rect_clip(goal.area, 0, layer->planes.bounds);
        /* A building is walked up to from any side, as if it had a range. */
        const rp_goal near = {area, walker->course.cut_off ? RP_MAX(goal.range, 1) : goal.range};
        if (rp_rect_is_empty(area) || goal.range > MOST_RANGE ||
            !rp_goals_hold((rp_goals){&near, 1}, walker->course.end))
            continue;
        haven place = {
            rp_stand_at(layer, (rp_cell){area.x, area.y}),
            rp_stand_at(layer, (rp_cell){area.x + area.width - 1, area.y + area.height - 1}),
            near.range * RP_CROWD_CELL, 0};
        const int64_t least = (int64_t)destination->terms.options.least_range * RP_CROWD_CELL;
        if (least > 0 || *rp_weight_at(rp_grid_of(walker),
                                       rp_cell_under(layer, middle_of(&place))) == RP_BLOCKED)
            place.lost = ((int64_t)area.width * RP_CROWD_CELL + least) *
                             ((int64_t)area.height * RP_CROWD_CELL + least) +
                         2 * least * least;
        return place;
    }
    return haven_at(rp_stand_at(layer, walker->course.end));
}

static rp_point nearest_in_box(rp_point low, rp_point high, rp_point point) {
    return (rp_point){rp_clamp(point.x, low.x, high.x), rp_clamp(point.y, low.y, high.y)};
}

/* How far round the box bodies stand, if they take up so much ground. It solves
 * w h + 2 (w + h) r + pi r^2 = ground, in lengths that are coarse enough not to overflow. */
static int32_t spread_of(const haven *place, int64_t ground) {
    enum { COARSE = 16 };
    const int64_t width = (place->high.x - place->low.x) / COARSE,
                  height = (place->high.y - place->low.y) / COARSE;
    const int64_t outside = (ground + place->lost) / COARSE / COARSE - width * height,
                  sides = width + height;
    if (outside <= 0) return 0;
    return (int32_t)((rp_square_root(sides * sides + outside / 4 * PI / (RP_ONE / 4)) - sides) *
                     COARSE * RP_ONE / PI);
}

/* The nearest point that lies so deep in it, or as deep as any does. */
static rp_point point_at_depth(const haven *place, rp_point from, int32_t depth) {
    const int32_t inward = RP_MAX(depth - place->range, 0);
    const rp_point size = rp_less(place->high, place->low);
    const rp_point margin = {RP_MIN(inward, size.x / 2), RP_MIN(inward, size.y / 2)};
    const rp_point core =
        nearest_in_box(rp_sum(place->low, margin), rp_less(place->high, margin), from);
    return rp_sum(core, rp_at_most(rp_less(from, core), RP_MAX(place->range - depth, 0)));
}

static bool is_in_goal(const rp_crowd *crowd, const rp_walker *walker, rp_point point) {
    const rp_router *const router = destination_of(crowd, walker)->router;
    return router && rp_goals_hold(rp_targets(router), rp_cell_under(walker->layer, point));
}

/* The line must not be a costlier way than the path, give or take rounding to cells. */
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

static rp_point formation_centre(const rp_crowd *crowd, const rp_walker *walker) {
    const haven place = haven_of(crowd, walker);
    const rp_point middle = middle_of(&place), end = rp_stand_at(walker->layer, walker->course.end);
    return place.lost > 0 || rp_can_walk(walker, end, middle) ? middle : end;
}

bool rp_final_slot(const rp_crowd *crowd, const rp_walker *walker, rp_point *slot) {
    if (!walker->has_slot) return false;
    const rp_point centre = formation_centre(crowd, walker),
                   end = rp_stand_at(walker->layer, walker->course.end);
    *slot = rp_sum(centre, walker->slot);
    const int32_t radius = RP_MIN(rp_radius_in_grid(walker), RP_CELL_PARTS / 2);
    const rp_point in_grid = rp_to_grid(walker->layer, *slot);
    return rp_can_walk(walker, end, *slot) &&
           rp_sweep_is_clear(rp_grid_of(walker), in_grid, in_grid, radius, UINT8_MAX);
}

static int32_t reach_along(const haven *place, rp_point direction) {
    const rp_point size = rp_less(place->high, place->low);
    return (int32_t)(rp_dot(size, (rp_point){rp_gap(direction.x, 0), rp_gap(direction.y, 0)}) / 2 /
                     RP_ONE) +
           place->range;
}

/* The group fills an ellipse from the far side, and each unit keeps its place across the stream. */
static rp_point far_side(const haven *ground, const rp_approach *approach, int32_t radius,
                         rp_point at) {
    const rp_point heading = approach->heading, right = rp_right_of(heading);
    const int32_t deep = RP_MAX(reach_along(ground, heading), 1),
                  wide = RP_MAX(reach_along(ground, right), 1);
    const int64_t area = (int64_t)radius * radius;
    const int64_t half_depth = RP_MIN(deep, area / RP_MIN(wide, radius)),
                  half_width = RP_MAX(RP_MIN(wide, area / RP_MIN(deep, radius)), 1);
    const int32_t aside =
        rp_clamp(rp_dot(rp_less(at, approach->centre), right) / approach->width * T(80, 8) / 16,
                 -16 * RP_ONE, 16 * RP_ONE);
    const rp_point rim = rp_with_length((rp_point){RP_ONE, aside}, RP_ONE);
    const int64_t onward = rim.x, share = rim.y;
    const rp_point centre = point_at_depth(ground, approach->centre, radius);
    return point_at_depth(
        ground,
        rp_sum(centre, rp_sum(rp_scale(heading, half_depth * onward, RP_ONE * RP_ONE),
                              rp_scale(right, half_width * share, RP_ONE * RP_ONE))),
        0);
}

/* Round a building, a unit goes on by an eighth of a turn at a time, until the arc behind it has
 * room for the rest. */
static bool skirt(const haven *ground, const rp_group *group, const rp_walker *walker,
                  rp_point *home) {
    const rp_point middle = middle_of(ground), size = rp_less(ground->high, ground->low),
                   heading = group->approach.heading;
    const int64_t range = ground->range, capacity = (int64_t)size.x * size.y +
                                                    2 * range * (size.x + size.y) +
                                                    3 * range * range - ground->lost;
    const int64_t share =
        RP_MIN(group->shared.all / RP_MAX(capacity / RP_ONE, 1), RP_ONE * 15 / 16);
    const rp_point bearing = rp_with_length(rp_less(walker->body.position, middle), RP_ONE);
    if (rp_dot(bearing, heading) / RP_ONE >= 2 * share - RP_ONE) return false;
    const rp_point onward =
        rp_scale(rp_right_of(bearing), rp_dot(rp_right_of(bearing), heading) < 0 ? -1 : 1, 1);
    *home = point_at_depth(
        ground,
        rp_sum(middle, rp_scale(rp_sum(bearing, onward), range + size.x / 2 + size.y / 2, RP_ONE)),
        walker->body.radius);
    return true;
}

bool rp_find_home(const rp_crowd *crowd, rp_walker *walker, rp_point *home) {
    const rp_point at = walker->body.position;
    const rp_group *const group = rp_group_of(crowd, walker);
    walker->course.is_tentative = group->approach.width == 0;
    walker->course.to_slot = rp_final_slot(crowd, walker, home);
    if (walker->course.to_slot)
        return rp_is_within(rp_less(*home, at), rp_length(walker->slot) + RP_FORMATION_LEAD)
                   ? rp_can_walk(walker, at, *home)
                   : leads_straight_to(crowd, walker, *home);
    haven place = haven_of(crowd, walker);
    const int32_t radius =
        spread_of(&(haven){}, group->shared.all) * T(96, 17) / 16 - 3 * walker->body.radius / 2;
    if (radius > walker->body.radius && group->approach.width > 0 &&
        !rp_is_zero(group->approach.heading) && walker->course.slack == 0 &&
        destination_of(crowd, walker)->goal_count == 1) {
        haven ground = place;
        const int32_t spread =
            spread_of(&place, group->shared.all) - T(97, 32) * walker->body.radius / 16;
        ground.range = RP_MAX(place.range, spread);
        if (place.lost > 0 && skirt(&ground, group, walker, home) &&
            leads_straight_to(crowd, walker, *home))
            return walker->course.is_tentative = true;
        *home = far_side(&ground, &group->approach, radius, at);
        const bool fits = spread > place.range || is_in_goal(crowd, walker, *home);
        if (fits && place.lost == 0 &&
            rp_dot(rp_with_length(rp_less(*home, at), RP_ONE), group->approach.heading) >
                RP_ONE * RP_ONE / 2 &&
            leads_straight_to(crowd, walker, *home) &&
            rp_can_walk(walker, rp_stand_at(walker->layer, walker->course.end), *home))
            return true;
    }
    for (int32_t depth = radius * T(87, 20) / 16; depth > walker->body.radius && depth > radius / 8;
         depth /= 2) {
        *home = point_at_depth(&place, at, depth);
        if (is_in_goal(crowd, walker, *home) && leads_straight_to(crowd, walker, *home))
            return true;
    }
    *home = rp_stand_at(walker->layer, walker->course.end);
    return leads_straight_to(crowd, walker, *home);
}

bool rp_may_stop_here(const rp_crowd *crowd, const rp_walker *walker) {
    const haven place = haven_of(crowd, walker);
    return spread_of(&place, rp_group_of(crowd, walker)->shared.all) > place.range ||
           is_in_goal(crowd, walker, walker->body.position);
}

int64_t rp_lingering_limit(const rp_crowd *crowd, const rp_walker *walker) {
    return (int64_t)spread_of(&(haven){}, rp_group_of(crowd, walker)->shared.all) * T(107, 32) /
               16 +
           T(108, 40) * walker->body.radius;
}

int32_t rp_depth_needed(const rp_crowd *crowd, const rp_walker *walker) {
    const rp_acreage shared = rp_group_of(crowd, walker)->shared;
    const haven place = haven_of(crowd, walker);
    if (spread_of(&(haven){}, shared.all) < T(103, 6) * walker->body.radius ||
        spread_of(&place, shared.all) > place.range)
        return INT32_MAX;
    return spread_of(&(haven){}, shared.outside) * T(104, 32) / 16;
}

int32_t rp_beyond_ground(const rp_crowd *crowd, const rp_walker *walker) {
    const rp_point at = walker->body.position;
    rp_point slot;
    if (rp_final_slot(crowd, walker, &slot)) return rp_length(rp_less(slot, at));
    const haven place = haven_of(crowd, walker);
    const int64_t ground = rp_group_of(crowd, walker)->shared.all;
    const int32_t filled = spread_of(&place, ground) + T(81, 8) * walker->body.radius / 8;
    const int32_t inside = RP_MIN(RP_MIN(at.x - place.low.x, place.high.x - at.x),
                                  RP_MIN(at.y - place.low.y, place.high.y - at.y));
    return (inside > 0 ? -inside
                       : rp_length(rp_less(at, nearest_in_box(place.low, place.high, at)))) -
           RP_MAX(filled, place.range);
}
