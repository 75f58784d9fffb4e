/* Choosing a unit's waypoint, and knowing when to choose again. */
#include "crowd/crowd.h"
#include "grid/lines.h"

enum {
    /* Steps of its path that a unit looks at. More gives straighter courses, and takes longer. */
    HORIZON = 256,
    /* So far ahead a line is checked from the body's true position. More swerves sooner. */
    PROBE = 6 * RP_CROWD_CELL,
    /* Nearer than this to its waypoint, it looks for the next in each new cell. */
    NEAR = 3 * RP_CROWD_CELL
};

static bool has_room(const rp_walker *walker, rp_point from, rp_point to, int32_t radius) {
    const rp_point start = rp_to_grid(walker->layer, from);
    const int32_t probe = RP_MAX(PROBE, 2 * RP_BEAT * walker->body.speed);
    const rp_point leg = rp_at_most(rp_less(to, from), probe), half = rp_scale(leg, 1, 2);
    const int32_t cover = RP_MAX(rp_gap(half.x, 0), rp_gap(half.y, 0)) + radius + 1;
    return rp_square_is_open(rp_grid_of(walker), rp_sum(start, half), cover) ||
           rp_sweep_is_clear(rp_grid_of(walker), start, rp_sum(start, leg), radius, UINT8_MAX);
}

/* A line's cost is between the centres of cells, so the true line may yet clip a bog. */
bool rp_keeps_to_light_ground(const rp_walker *walker, rp_point to) {
    const rp_point start = rp_to_grid(walker->layer, walker->body.position);
    return rp_grid_is_uniform(rp_grid_of(walker)) ||
           rp_sweep_is_clear(rp_grid_of(walker), start,
                             rp_sum(start, rp_at_most(rp_less(to, walker->body.position), PROBE)),
                             1, walker->course.heaviest);
}

static int32_t outer_square(const rp_walker *walker) {
    return RP_MIN(rp_radius_in_grid(walker), RP_CELL_PARTS / 2);
}

/* A square that fits in the disc. Whatever it clears, the body can slide past. */
static int32_t inner_square(const rp_walker *walker) { return outer_square(walker) * 2 / 3; }

/* The outer one, unless the body stands too near to a corner for that. */
static int32_t square_at(const rp_walker *walker, rp_point point) {
    return has_room(walker, point, point, outer_square(walker)) ? outer_square(walker)
                                                                : inner_square(walker);
}

bool rp_can_walk(const rp_walker *walker, rp_point from, rp_point to) {
    const rp_layer *const layer = walker->layer;
    return rp_grid_line_cost(rp_grid_of(walker), rp_cell_under(layer, from),
                             rp_cell_of(rp_to_grid(layer, to))) != RP_INFINITE &&
           has_room(walker, from, to, inner_square(walker));
}

bool rp_has_elbow_room(const rp_walker *walker, rp_point to) {
    return has_room(walker, walker->body.position, to, square_at(walker, walker->body.position)) &&
           rp_keeps_to_light_ground(walker, to);
}

typedef struct path {
    rp_answer answer;
    size_t count;
    rp_cell cells[HORIZON + 1];
} path;

static void trace(const rp_crowd *crowd, const rp_walker *walker, path *way) {
    way->answer = rp_way_from(crowd->game, rp_unit_of(crowd, walker), rp_cell_of_walker(walker),
                              way->cells, RP_COUNT_OF(way->cells), &way->count);
}

/* Tries ever nearer cells of the path, for a line that costs no more than the steps. */
static rp_point furthest_in_line(const rp_walker *walker, const path *way, rp_point *onward) {
    const rp_grid *const grid = rp_grid_of(walker);
    const rp_point at = walker->body.position;
    const rp_cell *const cells = way->cells;

    size_t steps = way->count - 1;
    for (int64_t cost = rp_cost_of_steps(grid, cells, steps); steps > 1;) {
        if (rp_line_has_room(grid, RP_WIDE_LINE, cells[0], cells[steps]) &&
            rp_grid_line_cost(grid, cells[0], cells[steps]) <= cost &&
            rp_has_elbow_room(walker, rp_stand_at(walker->layer, cells[steps])))
            break;
        const size_t fewer = steps * 2 / 3;
        cost -= rp_cost_of_steps(grid, cells + fewer, steps - fewer);
        steps = fewer;
    }
    /* From off its cell's centre, even the next may be round a corner. */
    const rp_point centre = rp_stand_at(walker->layer, cells[0]);
    rp_point waypoint = rp_stand_at(walker->layer, cells[steps]);
    if (steps == 1 && walker->progress.delay < T(109, 256) &&
        !rp_has_elbow_room(walker, waypoint) &&
        has_room(walker, centre, waypoint, outer_square(walker)))
        waypoint = centre;
    const rp_point hidden = rp_stand_at(
        walker->layer, cells[RP_MIN(steps * T(90, 38) / 16 + T(91, 8), way->count - 1)]);
    *onward = hidden;
    return waypoint;
}

bool rp_field_waypoint(const rp_crowd *crowd, const rp_walker *walker, rp_point *waypoint) {
    path way;
    trace(crowd, walker, &way);
    if (way.count > 0) *waypoint = furthest_in_line(walker, &way, &(rp_point){});
    return way.count > 0;
}

static void aim(rp_walker *walker, rp_bearing bearing, rp_point waypoint) {
    walker->course.bearing = bearing;
    walker->course.waypoint = waypoint;
    walker->course.onward = (rp_point){};
    walker->progress.course = (rp_point){};
    walker->course.leg = rp_length(rp_less(waypoint, walker->body.position));
}

/* While a search is pending, the last waypoint is a better guess than the game's one step. */
static void grope(rp_walker *walker, rp_answer answer) {
    const rp_course *const course = &walker->course;
    const rp_point at = walker->body.position;
    if (course->bearing > RP_GROPING &&
        !rp_is_within(rp_less(course->waypoint, at), walker->body.speed) &&
        has_room(walker, at, course->waypoint, inner_square(walker)))
        return;
    const rp_cell cell = rp_cell_of_walker(walker);
    if (answer.direction >= RP_DIRECTIONS)
        aim(walker, answer.status == RP_PENDING ? RP_LOST : RP_GROPING, at);
    else
        aim(walker, RP_GROPING, rp_stand_at(walker->layer, rp_neighbour(cell, answer.direction)));
}

static void note_end(const rp_crowd *crowd, rp_walker *walker, const path *way) {
    rp_course *const course = &walker->course;
    if (course->version != rp_group_of(crowd, walker)->version ||
        course->cut_off != (way->answer.status == RP_NEAR_GOAL))
        course->slack = 0;
    course->version = rp_group_of(crowd, walker)->version;
    course->cut_off = way->answer.status == RP_NEAR_GOAL;
    course->sees_end = way->count <= HORIZON;
    course->end = way->cells[way->count - 1];
    course->heaviest = 0;
    for (size_t i = 0; i < RP_MIN(way->count, 2 * PROBE / RP_CROWD_CELL); i++)
        course->heaviest =
            RP_MAX(course->heaviest, *rp_weight_at(rp_grid_of(walker), way->cells[i]));
}

/* A way to the goal that is much longer than the line has a wall between. */
static void note_ground(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    course->on_ground = course->near_ground = course->leaves_room = false;
    if (course->bearing != RP_HOMING || course->to_slot) return;
    const int32_t beyond = rp_beyond_ground(crowd, walker);
    course->on_ground =
        beyond <= course->slack && (course->slack > 0 || rp_may_stop_here(crowd, walker));
    course->leaves_room = (course->on_ground && -beyond > rp_depth_needed(crowd, walker)) ||
                          (int64_t)(walker->progress.lingered - rp_ticks_to_turn(&walker->body)) *
                                  walker->body.speed >
                              rp_lingering_limit(crowd, walker);
    course->near_ground = beyond <= course->slack + T(83, 16) * walker->body.radius;
}

static bool plot(const rp_crowd *crowd, rp_walker *walker) {
    path way;
    trace(crowd, walker, &way);
    walker->course.cell = rp_cell_of_walker(walker);
    if (way.count == 0) {
        grope(walker, way.answer);
        return false;
    }
    note_end(crowd, walker, &way);

    rp_point waypoint = {};
    rp_detour *const detour = walker->detour;
    if (detour && detour->next + 1 == detour->count && walker->course.sees_end &&
        rp_beyond_ground(crowd, walker) < 0)
        detour->next++;
    if (detour && rp_follow_detour(walker, &waypoint)) {
        aim(walker, RP_BY_DETOUR, waypoint);
    } else {
        const bool is_homing = walker->course.sees_end && rp_find_home(crowd, walker, &waypoint);
        const bool keeps_ranks =
            walker->has_slot &&
            !(is_homing &&
              rp_is_within(rp_less(waypoint, walker->body.position), 2 * RP_FORMATION_LEAD));
        rp_point onward = waypoint;
        if (!is_homing) waypoint = furthest_in_line(walker, &way, &onward);
        if (keeps_ranks && rp_find_rank(crowd, walker, &waypoint))
            aim(walker, RP_IN_RANKS, waypoint);
        else
            aim(walker, is_homing ? RP_HOMING : RP_BY_FIELD, waypoint);
        if (walker->course.bearing == RP_BY_FIELD)
            walker->course.onward = rp_less(onward, waypoint);
    }
    note_ground(crowd, walker);
    return true;
}

/* Whether its path's cost has changed by more than its own move accounts for, so that the map has.
 */
static bool cost_has_jumped(rp_walker *walker, rp_answer answer) {
    const uint32_t before = walker->course.cost;
    walker->course.cost = answer.cost;
    const int64_t weight = *rp_weight_at(rp_grid_of(walker), rp_cell_of_walker(walker));
    const int64_t cells = RP_BEAT * walker->body.speed / RP_CROWD_CELL + 2;
    return RP_MAX(before, answer.cost) - RP_MIN(before, answer.cost) >
               cells * weight * 2 * RP_DIAGONAL ||
           walker->course.cut_off != (answer.status == RP_NEAR_GOAL);
}

static bool is_outdated(const rp_crowd *crowd, rp_walker *walker) {
    const rp_course *const course = &walker->course;
    const rp_point at = walker->body.position;
    const rp_answer answer = rp_unit_of(crowd, walker)->answer;
    if (answer.freshness != RP_CURRENT || cost_has_jumped(walker, answer)) return true;
    if (course->version != rp_group_of(crowd, walker)->version || walker->has_slot ||
        walker->detour)
        return true;
    return (!course->on_ground &&
            rp_is_within(rp_less(course->waypoint, at),
                         course->leg * (course->bearing == RP_HOMING ? T(84, 13) : 8) / 16)) ||
           (course->bearing == RP_HOMING && course->is_tentative) ||
           !has_room(walker, at, course->waypoint, inner_square(walker)) ||
           !rp_keeps_to_light_ground(walker, course->waypoint);
}

/* A unit that has settled goes on if its goal has moved, or it has been pushed well away. */
static bool has_cause_to_rise(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    const rp_answer answer = rp_unit_of(crowd, walker)->answer;
    if (answer.freshness != RP_CURRENT || !rp_has_way(answer)) return false;
    const bool is_fresh = course->bearing == RP_LOST; /* since a reset */
    const bool jumped = cost_has_jumped(walker, answer) && !is_fresh;
    const bool moved = course->version != rp_group_of(crowd, walker)->version;
    if (is_fresh || jumped || moved) {
        const bool was_cut_off = course->cut_off;
        path way;
        trace(crowd, walker, &way);
        if (way.count == 0) return false;
        note_end(crowd, walker, &way);
        course->bearing = RP_HOMING;
        if (moved && (answer.cost > 0 || walker->has_slot)) return true;
        if (!course->sees_end) return !is_fresh;
        if (is_fresh) course->slack = RP_MAX(rp_beyond_ground(crowd, walker), 0);
        if (jumped && answer.cost > 0 &&
            (was_cut_off != course->cut_off || rp_beyond_ground(crowd, walker) > course->slack))
            return true;
    }
    if (!course->sees_end || !walker->progress.calm) return false;
    if (answer.cost == 0 && !course->to_slot) return false;
    return rp_beyond_ground(crowd, walker) >
           course->slack + (course->to_slot ? 1 : T(29, 20)) * walker->body.radius;
}

bool rp_keep_course(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    const bool mustered = rp_group_of(crowd, walker)->mustered_in == crowd->ticks;
    if (walker->stance == RP_AT_REST) {
        if (!mustered || !has_cause_to_rise(crowd, walker)) return true;
        walker->stance = RP_MARCHING;
        course->slack += walker->body.radius * T(39, 1);
        course->bearing = RP_LOST;
    }
    if (course->bearing <= RP_GROPING || (mustered && is_outdated(crowd, walker)))
        return plot(crowd, walker);
    if (mustered) note_ground(crowd, walker);
    const rp_point way = rp_less(course->waypoint, walker->body.position);
    if (course->bearing == RP_HOMING || !rp_is_within(way, NEAR + walker->body.speed)) return true;
    return (rp_same_cell(course->cell, rp_cell_of_walker(walker)) &&
            !rp_is_within(way, walker->body.speed)) ||
           plot(crowd, walker);
}
