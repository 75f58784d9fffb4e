/* Choosing a unit's waypoint, and knowing when to choose again. */
#include "crowd/room.h"
#include "grid/lines.h"

enum {
    /* Steps of its path that a unit looks at. More gives straighter courses, and takes longer. */
    HORIZON = 256,
    /* Nearer than this to its waypoint, it looks for the next in each new cell. */
    NEAR = 3 * RP_CROWD_CELL,
    /* In an order of more units than this, they take turns to plot, lest one tick take long. */
    LARGE_ORDER = 256
};

/* Plotting */

typedef struct path {
    rp_answer answer;
    size_t count; /* 0 if it is not known */
    rp_cell cells[HORIZON + 1];
} path;

static void trace(const rp_crowd *crowd, const rp_walker *walker, size_t room, path *way) {
    way->answer = rp_way_from(crowd->game, rp_unit_of(crowd, walker), rp_cell_of_walker(walker),
                              way->cells, room, &way->count);
}

/* The line may cost no more than the steps; but in a dense crowd, somewhat more is better than
 * queueing for the one cheapest line. */
static bool is_in_line(const rp_walker *walker, rp_cell from, rp_cell to, int64_t cost) {
    const rp_grid *const grid = rp_grid_of(walker);
    return rp_line_has_room(grid, RP_WIDE_LINE, from, to) &&
           rp_grid_line_cost(grid, from, to) <= cost + cost * walker->progress.delay / RP_ONE / 2 &&
           rp_has_elbow_room(walker, rp_stand_at(walker->layer, to));
}

/* Finds by bisection where the path goes out of sight. A nearer cell would not do: paths on a grid
 * merge long before a corner, and so would all who followed them. */
static size_t steps_in_line(const rp_walker *walker, const path *way) {
    const rp_cell *const cells = way->cells;
    size_t steps = 0;
    int64_t cost = 0;
    for (size_t hidden = way->count, tried = hidden - 1; tried > RP_MAX(steps, 1);
         tried = (RP_MAX(steps, 1) + hidden) / 2) {
        const int64_t total =
            cost + rp_cost_of_steps(rp_grid_of(walker), cells + steps, tried - steps);
        if (is_in_line(walker, cells[0], cells[tried], total)) {
            steps = tried;
            cost = total;
        } else {
            hidden = tried;
        }
    }
    if (steps > 1 || way->count == 1) return steps;
    /* From off its cell's centre, even the next may be round a corner. In a dense crowd it had
     * better slide past that than go back, and a step that cuts a corner is no better from the
     * centre. */
    if (walker->progress.delay >= RP_DELAYED / 2) return 1;
    const rp_point next = rp_stand_at(walker->layer, cells[1]);
    return rp_has_elbow_room(walker, next) ||
           !rp_can_walk(walker, rp_stand_at(walker->layer, cells[0]), next);
}

/* No body can take a step that cuts a corner, so it goes by the open cell beside that. */
static rp_point place_after(const rp_walker *walker, const path *way, size_t steps) {
    const rp_cell from = way->cells[0], to = way->cells[steps];
    const rp_point beside[] = {rp_stand_at(walker->layer, (rp_cell){from.x, to.y}),
                               rp_stand_at(walker->layer, (rp_cell){to.x, from.y})};
    for (size_t side = 0; steps == 1 && side < 2; side++)
        if (!rp_is_open_at(walker, beside[side])) return beside[1 - side];
    return rp_stand_at(walker->layer, to);
}

bool rp_field_waypoint(const rp_crowd *crowd, const rp_walker *walker, rp_point *waypoint) {
    path way;
    trace(crowd, walker, HORIZON + 1, &way);
    if (way.count > 0) *waypoint = place_after(walker, &way, steps_in_line(walker, &way));
    return way.count > 0;
}

static void aim(rp_walker *walker, rp_bearing bearing, rp_point waypoint) {
    rp_course *const course = &walker->course;
    course->bearing = bearing;
    course->waypoint = waypoint;
    course->onward = walker->progress.course = (rp_point){};
    course->leg = rp_length(rp_less(waypoint, walker->body.position));
}

static void aim_along(rp_walker *walker, const path *way) {
    enum { PAST_THE_CORNER = 8 }; /* steps */
    const size_t steps = steps_in_line(walker, way);
    const rp_cell later = way->cells[RP_MIN(steps + steps / 2 + PAST_THE_CORNER, way->count - 1)];
    aim(walker, RP_BY_FIELD, place_after(walker, way, steps));
    walker->course.onward = rp_less(rp_stand_at(walker->layer, later), walker->course.waypoint);
}

/* With no path to go by, the last waypoint is a better guess than the game's one step. That is
 * worth having only if the game is still searching, and not if it has yet to hear where the unit
 * is. */
static void aim_provisionally(const rp_crowd *crowd, rp_walker *walker, rp_answer answer) {
    const rp_course *const course = &walker->course;
    const rp_point at = walker->body.position;
    const rp_cell cell = rp_cell_of_walker(walker);
    const bool is_news =
        answer.status == RP_PENDING && !rp_same_cell(cell, rp_unit_of(crowd, walker)->cell);
    const bool has_waypoint = course->bearing != RP_LOST &&
                              !rp_is_within(rp_less(course->waypoint, at), walker->body.speed);
    if (has_waypoint &&
        (is_news || (course->bearing != RP_PROVISIONAL && rp_can_go_on(walker, course->waypoint))))
        return;
    if (answer.direction < RP_DIRECTIONS && !is_news)
        aim(walker, RP_PROVISIONAL,
            rp_stand_at(walker->layer, rp_neighbour(cell, answer.direction)));
    else
        aim(walker, answer.status == RP_PENDING ? RP_LOST : RP_PROVISIONAL, at);
}

static bool ends_beside_goal(const rp_crowd *crowd, const rp_walker *walker, const path *way) {
    return way->answer.status == RP_NEAR_GOAL && way->count > 0 && way->count <= HORIZON &&
           rp_is_beside_goal(crowd, walker, way->cells[way->count - 1]);
}

static void note_path(const rp_crowd *crowd, rp_walker *walker, const path *way) {
    rp_course *const course = &walker->course;
    const uint16_t version = rp_group_of(crowd, walker)->version;
    const bool cut_off = way->answer.status == RP_NEAR_GOAL;
    const bool beside = ends_beside_goal(crowd, walker, way);
    if (course->version != version || course->cut_off != cut_off || course->beside != beside)
        course->slack = 0;
    course->version = version;
    course->cut_off = cut_off;
    course->beside = beside;
    course->cost = way->answer.cost;
    course->sees_end = way->count <= HORIZON;
    course->end = way->cells[way->count - 1];
    course->heaviest = 0;
    for (size_t i = 0; i < RP_MIN(way->count, (size_t)2 * RP_PROBE_CELLS); i++)
        course->heaviest =
            RP_MAX(course->heaviest, *rp_weight_at(rp_grid_of(walker), way->cells[i]));
    course->heaviest = (uint8_t)RP_MIN(
        course->heaviest + course->heaviest * walker->progress.delay * 4 / RP_ONE, UINT8_MAX);
}

/* It walks freely, and yet gets nowhere. A line home that is open from one cell and not from the
 * next does that, so it keeps to its path until it is nearer than ever. */
static bool is_pacing(const rp_crowd *crowd, const rp_walker *walker) {
    return walker->progress.stalled >= rp_patience_of(crowd, &walker->body) &&
           walker->progress.delay < RP_DELAYED && !walker->course.near_ground;
}

static void choose_waypoint(const rp_crowd *crowd, rp_walker *walker, const path *way) {
    const rp_course *const course = &walker->course;
    rp_point waypoint;
    if (walker->detour && rp_follow_detour(crowd, walker, &waypoint)) {
        aim(walker, RP_BY_DETOUR, waypoint);
        return;
    }
    if (course->sees_end && !is_pacing(crowd, walker) && rp_find_home(crowd, walker, &waypoint))
        aim(walker, RP_HOMING, waypoint);
    else
        aim_along(walker, way);
    const bool is_nearly_home =
        course->bearing == RP_HOMING && course->leg <= 2 * RP_FORMATION_LEAD;
    if (walker->has_slot && !is_nearly_home && rp_find_rank(crowd, walker, &waypoint))
        aim(walker, RP_IN_RANKS, waypoint);
}

/* False if its path is not known. */
static bool plot(const rp_crowd *crowd, rp_walker *walker) {
    path way;
    trace(crowd, walker, HORIZON + 1, &way);
    walker->course.cell = rp_cell_of_walker(walker);
    if (way.count == 0) {
        aim_provisionally(crowd, walker, way.answer);
        return false;
    }
    walker->course.is_stale = false;

    note_path(crowd, walker, &way);
    choose_waypoint(crowd, walker, &way);
    rp_take_bearings(crowd, walker);
    return true;
}

/* At a group update */

/* Whether its path's cost has changed by more than its own move accounts for. Then the map has. */
static bool cost_has_jumped(rp_walker *walker, rp_answer answer) {
    const uint32_t before = walker->course.cost;
    walker->course.cost = answer.cost;
    const int64_t weight = *rp_weight_at(rp_grid_of(walker), rp_cell_of_walker(walker));
    const int64_t cells = RP_UPDATE_PERIOD * walker->body.speed / RP_CROWD_CELL + 2;
    return RP_MAX(before, answer.cost) - RP_MIN(before, answer.cost) >
               cells * weight * 2 * RP_DIAGONAL ||
           walker->course.cut_off != (answer.status == RP_NEAR_GOAL);
}

/* It looks further once it is half way to a waypoint, and oftener as it nears its group's ground.
 */
static bool is_stale(const rp_crowd *crowd, rp_walker *walker) {
    const rp_course *const course = &walker->course;
    const rp_answer answer = rp_unit_of(crowd, walker)->answer;
    if (answer.freshness != RP_CURRENT) return true;
    if (cost_has_jumped(walker, answer) || course->version != rp_group_of(crowd, walker)->version) {
        walker->progress.least_cost = 0;
        return true;
    }
    const rp_point way = rp_less(course->waypoint, walker->body.position);
    if (course->bearing != RP_HOMING)
        return course->bearing != RP_BY_FIELD || walker->has_slot ||
               rp_is_within(way, course->leg / 2);
    const bool is_in_company =
        rp_group_of(crowd, walker)->shared.all > 2 * rp_area_at_rest(&walker->body);
    return walker->has_slot || course->is_tentative ||
           (is_in_company && !course->on_ground &&
            rp_is_within(way, course->leg - course->leg / 4));
}

/* The way to a blocked goal can open or shut with little change in its cost. */
static bool access_has_changed(const rp_crowd *crowd, const rp_walker *walker) {
    if (!walker->course.cut_off) return false;
    path way;
    trace(crowd, walker, HORIZON + 1, &way);
    return way.count > 0 && ends_beside_goal(crowd, walker, &way) != walker->course.beside;
}

/* A unit at rest goes on if its goal has moved, its way has changed, or it has been pushed away. */
static bool has_cause_to_rise(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    const rp_answer answer = rp_unit_of(crowd, walker)->answer;
    if (answer.freshness != RP_CURRENT || !rp_has_way(answer)) return false;
    const bool was_reset = course->bearing == RP_LOST, was_cut_off = course->cut_off,
               fell_short = rp_falls_short(course);
    const bool goal_moved = course->version != rp_group_of(crowd, walker)->version;
    if (cost_has_jumped(walker, answer) || was_reset || goal_moved ||
        access_has_changed(crowd, walker)) {
        path way;
        trace(crowd, walker, HORIZON + 1, &way);
        if (way.count == 0) return false;
        note_path(crowd, walker, &way);
        course->bearing = RP_HOMING;
        if (goal_moved && (answer.cost > 0 || walker->has_slot)) return true;
        if (!course->sees_end) return !was_reset;
        const int32_t beyond = rp_beyond_ground(crowd, walker);
        if (was_reset) course->slack = RP_MAX(beyond, 0);
        if (was_reset) course->to_slot = walker->has_slot;
        const bool reach_changed =
            fell_short != rp_falls_short(course) || (!was_reset && was_cut_off != course->cut_off);
        if (answer.cost > 0 && (reach_changed || beyond > course->slack)) return true;
    }
    if (!course->sees_end || !walker->progress.calm || (answer.cost == 0 && !course->to_slot))
        return false;
    return rp_beyond_ground(crowd, walker) >
           course->slack + (course->to_slot ? walker->body.radius : rp_fringe_of(crowd, walker));
}

/* In each tick */

static bool has_its_turn(const rp_crowd *crowd, const rp_walker *walker) {
    return crowd->game->roster.orders.items[walker->order].units.count <= LARGE_ORDER ||
           (crowd->ticks + rp_number_of(crowd, walker)) % RP_UPDATE_PERIOD == 0;
}

static bool has_passed_waypoint(const rp_walker *walker) {
    const rp_course *const course = &walker->course;
    const rp_point way = rp_less(course->waypoint, walker->body.position);
    return course->bearing != RP_HOMING && rp_is_within(way, NEAR + walker->body.speed) &&
           (rp_is_within(way, walker->body.speed) ||
            !rp_same_cell(course->cell, rp_cell_of_walker(walker)));
}

bool rp_keep_course(const rp_crowd *crowd, rp_walker *walker) {
    rp_course *const course = &walker->course;
    const bool updated = walker->is_updated;
    if (walker->stance == RP_AT_REST) {
        if (!updated || !has_cause_to_rise(crowd, walker)) return true;
        walker->stance = RP_MARCHING;
        /* Each time it is less particular, so that groups cannot displace each other for ever. */
        course->slack += walker->body.radius / 4;
        return plot(crowd, walker);
    }
    if (course->bearing <= RP_PROVISIONAL) {
        if (has_its_turn(crowd, walker)) return plot(crowd, walker);
        path way;
        trace(crowd, walker, 0, &way);
        aim_provisionally(crowd, walker, way.answer);
        return true;
    }
    if (updated) {
        /* Its turn came while it was off the game's paths, and now it is on them. */
        const bool is_overdue = course->is_stale;
        course->is_stale |= is_stale(crowd, walker);
        if (is_overdue || !rp_can_go_on(walker, course->waypoint)) return plot(crowd, walker);
        rp_take_bearings(crowd, walker);
    }
    if (has_passed_waypoint(walker)) return plot(crowd, walker);
    if (course->is_stale && has_its_turn(crowd, walker)) (void)plot(crowd, walker);
    return true;
}
