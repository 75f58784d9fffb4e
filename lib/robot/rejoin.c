/* Joins a robot that is near its course to a point ahead on it. */
#include "robot/course.h"

/* A join must save one part in this many of its line. More adds corners for smaller savings. */
enum { WORTH_A_CORNER = 200 };

/* Two legs from the robot to a corner of its course. */
typedef struct join {
    rp_cell via; /* the corner itself, for one leg */
    size_t corner;
    int64_t cost_in, cost_out;
    int64_t score; /* their cost, less that of the legs that they skip */
} join;

static void try_join(const rp_course_rules *rules, rp_cell robot, rp_cell to, join trial,
                     join *best) {
    trial.cost_in = rp_leg_cost(rules, robot, trial.via);
    if (trial.cost_in == RP_INFINITE) return;
    const bool direct = rp_same_cell(trial.via, to);
    trial.cost_out = direct ? 0 : rp_leg_cost(rules, trial.via, to);
    const int64_t cost = rp_add_costs(trial.cost_in, trial.cost_out);
    trial.score = rp_add_costs(cost, trial.score + (direct ? 0 : cost / WORTH_A_CORNER));
    /* Even a leg that is blocked is best joined where it runs, to learn what blocks it. */
    if (trial.score < best->score || best->cost_in == RP_INFINITE) *best = trial;
}

/* Whether the robot is already past a corner, so that going there means doubling back. */
static bool has_passed(rp_stretch course, size_t corner, rp_cell robot) {
    if (corner + 1 == course.count) return false;
    const rp_vector in = rp_offset(rp_point_at(robot), rp_point_at(course.corners[corner]));
    const rp_vector out = rp_leg_of(course, corner + 1);
    return rp_dot(in, out) < 0 && rp_dot(rp_leg_of(course, corner), out) >= 0;
}

/* A line that skirts costly ground may cross it if it begins one cell aside. So it tries the cells
 * a little ahead of the foot as well as the corners, and further ahead the further off it is. */
static join find_join(rp_stretch course, const rp_course_rules *rules, rp_cell robot,
                      rp_foot foot) {
    const double nearest = rules->any_angle ? foot.distance + 1 : 0,
                 farthest = 2 * foot.distance + 3;
    join best = {course.corners[foot.next], foot.next, RP_INFINITE, 0, RP_INFINITE};
    double ahead =
        -rp_apart(rp_corner_before(course, foot.next), foot.point); /* of the leg's start */
    int64_t skipped = 0;
    for (size_t next = foot.next; next < course.count && ahead <= farthest; next++) {
        if (next > foot.next && course.legs[next] == RP_INFINITE) break;
        skipped += next > foot.next ? course.legs[next] : 0;
        const rp_cell to = course.corners[next];
        const rp_vector from = rp_corner_before(course, next), leg = rp_leg_of(course, next);
        const double length = rp_length(leg), span = rp_greater(fabs(leg.x), fabs(leg.y));
        if (ahead + length <= farthest && has_passed(course, next, robot)) {
            ahead = 0;
            continue;
        }
        try_join(rules, robot, to, (join){.via = to, .corner = next, .score = -skipped}, &best);
        const double per_cell = span / rp_greater(length, 1);
        const int32_t first = (int32_t)rp_greater(ceil((nearest - ahead) * per_cell), 1);
        const int32_t last = (int32_t)rp_lesser(ceil((farthest - ahead) * per_cell), span - 1);
        for (int32_t step = last; step >= first; step--) {
            const rp_cell via = rp_nearest_cell(rp_moved(from, leg, step / span));
            try_join(rules, robot, to, (join){.via = via, .corner = next, .score = -skipped},
                     &best);
        }
        ahead += length;
    }
    return best;
}

rp_status rp_course_resume(rp_course *course, const rp_course_rules *rules, rp_cell robot,
                           double slack) {
    if (course->corners.count == 0) return RP_OK;
    const rp_foot foot = rp_find_foot(rp_all_of(course), rp_point_at(robot), 0);
    if (foot.distance > slack) {
        rp_course_clear(course);
        return RP_OK;
    }
    RP_TRY(rp_course_reserve(course, rules->memory, course->corners.count + 2));
    rp_course_price(course, rules, foot.next);
    const join best = find_join(rp_all_of(course), rules, robot, foot);

    rp_cell *const corners = course->corners.items;
    int64_t *const legs = course->legs.items;
    const bool leads_in = !rp_same_cell(robot, best.via);
    const bool leads_on = !rp_same_cell(best.via, corners[best.corner]);
    const size_t added = (size_t)leads_in + leads_on, kept = course->corners.count - best.corner;
    memmove(corners + added, corners + best.corner, kept * sizeof *corners);
    memmove(legs + added, legs + best.corner, kept * sizeof *legs);
    corners[0] = robot;
    corners[leads_in] = best.via;
    legs[leads_in] = best.cost_in;
    if (leads_on) legs[added] = best.cost_out;
    course->corners.count = added + kept;
    course->cost = rp_stretch_cost(rp_all_of(course));
    return RP_OK;
}
