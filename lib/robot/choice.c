/* Whether to keep the held course or take the fresh one. The two are cut at the corners where they
 * meet, and each stretch between is judged by itself. So a detour counts the same however far off
 * the goal is, and a swerve here does not change the route there. */
#include "robot/robot.h"

/* Courses that are within this many cells meet. More ignores wider swerves. */
constexpr int MEETING = 2;

/* The cosine of the angle within which two legs run side by side. A detour at a smaller angle saves
 * under 1% of its length. */
constexpr double PARALLEL = 0.99;

/* The cosine of the widest angle at which courses are spliced. Less cuts them into shorter
 * stretches, and leaves sharper kinks. */
constexpr double SMOOTH = 0.8;

/* And the widest by which a kept course may begin aside: less than a right angle, since the robot
 * is not at the centre of its cell. */
constexpr double FORWARDS = 0.35;

/* The margin is a share of at least this many metres. Less changes the path for smaller savings. */
constexpr double LEAST_STAKE = 2;

/* A robot that waits looks for a step aside once in so many calls. Less takes more of each. */
enum { MENDING_INTERVAL = 5 };

typedef struct choice {
    rp_robot *robot;
    bool may_mend;   /* so a blocked stretch does not yet give way to another route */
    bool end_serves; /* the held course ends at a place as good as the fresh one's end */
    bool unspliced;  /* a stretch of the fresh course could not be tied to the held one */
    bool withheld;   /* a better one has not settled yet */
    bool changed;
} choice;

static bool are_within(rp_vector a, rp_vector b, double cosine) {
    return rp_dot(a, b) > cosine * sqrt(rp_dot(a, a) * rp_dot(b, b));
}

/* The cost of the legs that make `held` another route: none if it is all in sight of the rival.
 * A leg that runs beside that does not count, since the one that leads back from a detour may take
 * all the rest of the trip to do so. */
static double differing_cost(const rp_grid *grid, rp_stretch held, rp_stretch rival) {
    double cost = 0;
    bool parted = false;
    for (size_t i = 1; i < held.count; i++) {
        const rp_vector leg = rp_leg_of(held, i),
                        middle = rp_moved(rp_corner_before(held, i), leg, 0.5);
        const rp_foot foot = rp_find_foot(rival, middle, MEETING);
        const bool hidden = rp_grid_line_cost(grid, rp_nearest_cell(middle),
                                              rp_nearest_cell(foot.point)) == RP_INFINITE;
        if (hidden || !are_within(leg, rp_leg_of(rival, foot.next), PARALLEL))
            cost += (double)held.legs[i];
        parted |= hidden;
    }
    return parted ? cost : 0;
}

/* Whether a saving beats the margin on the legs that differ, or else on `most_at_stake`. */
static bool is_worth_taking(const rp_robot *robot, rp_stretch held, rp_stretch rival,
                            double most_at_stake) {
    const double margin = robot->def.switch_margin, cost = (double)rp_stretch_cost(rival);
    const double saving = (double)rp_stretch_cost(held) - cost;
    if (saving <= 0) return false;

    const double least =
        cost / rp_greater(rp_stretch_length(rival), 1) * rp_in_cells(robot, LEAST_STAKE);
    if (saving >
        margin * rp_lesser(rp_greater((double)rp_stretch_cost(held), least), most_at_stake))
        return true;
    return saving > margin * least &&
           saving > margin * differing_cost(robot->rules.grid, held, rival);
}

/* However little it costs, a course may not begin against the way that its own route now takes. */
static bool begins_backwards(const rp_robot *robot, rp_stretch held, rp_stretch rival) {
    return held.corners == robot->held.corners.items && held.count > 1 && rival.count > 1 &&
           !are_within(rp_leg_of(held, 1), rp_leg_of(rival, 1), FORWARDS) &&
           rp_widest_gap(held, rival).distance <= rp_slack(robot);
}

/* `most_at_stake` bounds the cost of which the margin is a share. */
static bool gives_way(choice *chosen, rp_stretch held, rp_stretch rival, double most_at_stake) {
    rp_robot *const robot = chosen->robot;
    if (rp_stretch_cost(held) == RP_INFINITE) {
        if (rp_widest_gap(held, rival).distance <= rp_sidestep(robot)) return true;
        if (chosen->may_mend || rp_is_worth_waiting_for(robot, held, &rival)) return false;
        robot->trip.waits = 0; /* the new route's obstacles have not been waited for */
        return true;
    }
    if (!is_worth_taking(robot, held, rival, most_at_stake) &&
        !begins_backwards(robot, held, rival))
        return false;
    const bool settled = rp_may_return(&robot->abandoned, held, rival);
    chosen->withheld |= !settled;
    return settled;
}

static bool misses_goal(const choice *chosen, rp_stretch held) {
    const rp_course *const whole = &chosen->robot->held;
    return !chosen->end_serves &&
           held.corners + held.count == whole->corners.items + whole->corners.count;
}

/* The one of two stretches to follow. */
static rp_stretch judge(choice *chosen, rp_stretch held, rp_stretch rival, double most_at_stake) {
    rp_robot *const robot = chosen->robot;
    const bool stale = misses_goal(chosen, held) && rp_stretch_cost(held) != RP_INFINITE;
    if (!stale && !gives_way(chosen, held, rival, most_at_stake)) return held;
    if (!stale) rp_abandon(&robot->abandoned, robot->rules.grid, held, rival);
    chosen->end_serves |= misses_goal(chosen, held);
    chosen->changed = true;
    return rival;
}

static bool meet(rp_cell a, rp_cell b) {
    return rp_squared_distance(rp_point_at(a), rp_point_at(b)) <= MEETING * MEETING;
}

/* Lays `rival` between two cells by the fresh corners from `first` up to `end`. A corner that meets
 * either cell would make a kink, unless that cell is the fresh course's own end. */
static void lay_rival(rp_robot *robot, rp_cell from, size_t first, size_t end, rp_cell to) {
    const rp_cell *const fresh = robot->fresh.corners.items;
    const bool at_start = rp_same_cell(from, fresh[0]),
               at_end = rp_same_cell(to, rp_course_end(&robot->fresh));
    while (!at_start && first < end && meet(fresh[first], from)) first++;
    while (!at_end && first < end && meet(fresh[end - 1], to)) end--;
    rp_cell *const corners = robot->rival.corners.items;
    size_t count = 1 + end - first;
    corners[0] = from;
    memcpy(corners + 1, fresh + first, (end - first) * sizeof *corners);
    if (!rp_same_cell(corners[count - 1], to)) corners[count++] = to;
    robot->rival.corners.count = count;
}

static rp_stretch judge_against_rival(choice *chosen, rp_stretch held) {
    rp_course *const rival = &chosen->robot->rival;
    const bool sound = rp_stretch_cost(held) != RP_INFINITE && !misses_goal(chosen, held);
    if (sound && held.count <= 2 && rp_widest_gap(held, rp_all_of(rival)).distance <= MEETING)
        return held;
    rp_course_price(rival, &chosen->robot->rules, 0);
    chosen->unspliced |= rival->cost == RP_INFINITE;
    return rival->cost == RP_INFINITE ? held : judge(chosen, held, rp_all_of(rival), INFINITY);
}

static bool lies_beyond(int32_t value, int32_t a, int32_t b) {
    return value + MEETING < RP_MIN(a, b) || value - MEETING > RP_MAX(a, b);
}

/* The first leg of a course from `first` on that meets a cell, by its end; or 0. */
static size_t find_meeting(const rp_course *course, size_t first, rp_cell cell) {
    const rp_cell *const corners = course->corners.items;
    for (size_t i = first; i < course->corners.count; i++) {
        if (lies_beyond(cell.x, corners[i - 1].x, corners[i].x) ||
            lies_beyond(cell.y, corners[i - 1].y, corners[i].y))
            continue;
        if (rp_find_foot(rp_stretch_of(course, i - 1, i), rp_point_at(cell), MEETING).distance <=
            MEETING)
            return i;
    }
    return 0;
}

/* Whether a corner that meets a fresh leg runs in and out as the fresh course does. */
static bool is_junction(rp_stretch held, size_t corner, rp_stretch fresh, size_t leg) {
    const bool turns_too = leg + 1 < fresh.count && meet(fresh.corners[leg], held.corners[corner]);
    return are_within(rp_leg_of(held, corner), rp_leg_of(fresh, leg), SMOOTH) &&
           are_within(rp_leg_of(held, corner + 1), rp_leg_of(fresh, leg + turns_too), SMOOTH);
}

static rp_status splice(choice *chosen) {
    rp_robot *const robot = chosen->robot;
    const rp_course *const held = &robot->held, *const fresh = &robot->fresh;
    const size_t end = held->corners.count - 1, fresh_end = fresh->corners.count - 1;
    RP_TRY(rp_course_reserve(&robot->rival, &robot->memory, fresh->corners.count + 2));
    rp_course_clear(&robot->spliced);
    size_t cut = 0, fresh_cut = RP_MIN(1, fresh_end); /* the last junction */
    size_t met = 1;                                   /* the last fresh leg that a corner met */
    for (size_t i = RP_MIN(1, end); i <= end; i++) {
        const rp_cell corner = held->corners.items[i];
        const size_t leg = i < end ? find_meeting(fresh, met, corner) : fresh_end;
        met = RP_MAX(met, leg);
        if (i < end && (leg == 0 || !is_junction(rp_all_of(held), i, rp_all_of(fresh), leg)))
            continue;
        lay_rival(robot, held->corners.items[cut], fresh_cut, leg,
                  i < end ? corner : rp_course_end(fresh));
        RP_TRY(rp_course_append(&robot->spliced, &robot->memory,
                                judge_against_rival(chosen, rp_stretch_of(held, cut, i))));
        cut = i;
        fresh_cut = leg;
    }
    rp_course_swap(&robot->held, &robot->spliced);
    return RP_OK;
}

/* Covers what splicing cannot, and keeps small losses from adding up to more than the margin. */
static rp_status judge_whole(choice *chosen) {
    rp_robot *const robot = chosen->robot;
    rp_course *const held = &robot->held, *const fresh = &robot->fresh;
    const double least = (double)fresh->cost;
    const bool beaten =
        chosen->unspliced || (double)held->cost - least > robot->def.switch_margin * least;
    const bool sound = held->corners.count > 0 && held->cost != RP_INFINITE && chosen->end_serves;
    if (sound && (chosen->withheld || !beaten)) return RP_OK;
    rp_course_price(fresh, &robot->rules, 0);
    RP_ASSERT(fresh->cost == (int64_t)least);
    if (held->corners.count > 0 &&
        judge(chosen, rp_all_of(held), rp_all_of(fresh), least).corners != fresh->corners.items)
        return RP_OK;
    chosen->changed = true;
    rp_course_clear(held);
    return rp_course_append(held, &robot->memory, rp_all_of(fresh));
}

static bool end_serves(const rp_robot *robot) {
    const rp_cell held = rp_course_end(&robot->held);
    return rp_same_cell(held, rp_course_end(&robot->fresh)) ||
           rp_reaches(rp_target_served_by(&robot->targets, held), held);
}

rp_status rp_choose_course(rp_robot *robot, bool *changed) {
    const bool holds = robot->held.corners.count > 0;
    const bool may_mend = !robot->trip.waiting || robot->trip.waits % MENDING_INTERVAL == 0;
    choice chosen = {
        .robot = robot, .may_mend = may_mend, .end_serves = holds && end_serves(robot)};
    if (holds) {
        rp_begin_round(&robot->abandoned, rp_all_of(&robot->held), rp_sidestep(robot));
        RP_TRY(splice(&chosen));
    }
    RP_TRY(judge_whole(&chosen));
    if (may_mend && robot->held.cost == RP_INFINITE) {
        RP_TRY(rp_mend_course(robot, &chosen.changed));
        chosen.may_mend = chosen.unspliced = false;
        RP_TRY(splice(&chosen));
        RP_TRY(judge_whole(&chosen));
    }
    *changed |= chosen.changed;
    return RP_OK;
}
