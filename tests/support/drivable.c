#include "support/drivable.h"

#include <math.h>
#include <stdio.h>

#include "support/testing.h"

/* In metres or radians. */
constexpr double ROUNDING = 1e-6;

static char words[160];

/* The one arc that leaves a pose along its heading and ends level with the next, at its yaw. */
typedef struct hop {
    double length; /* negative backwards */
    double turn;
    double slip; /* how far it ends from that pose */
} hop;

static hop hop_between(rp_pose a, rp_pose b) {
    const double turn = yaw_change(a.yaw, b.yaw), bearing = a.yaw + turn / 2;
    const double chord = (b.x - a.x) * cos(bearing) + (b.y - a.y) * sin(bearing);
    return (hop){turn == 0 ? chord : chord * (turn / 2) / sin(turn / 2), turn,
                 fabs((b.y - a.y) * cos(bearing) - (b.x - a.x) * sin(bearing))};
}

drive_tally tally_drive(const rp_vehicle_path *path) {
    drive_tally sum = {};
    double last = 0;
    for (size_t i = 0; i + 1 < path->count; i++) {
        const hop step = hop_between(path->poses[i], path->poses[i + 1]);
        sum.length += fabs(step.length);
        sum.turned += fabs(step.turn);
        if (fabs(step.length) < 1e-9) {
            sum.spun += fabs(step.turn);
            continue;
        }
        if (step.length < 0) sum.backwards -= step.length;
        sum.cusps += step.length * last < 0;
        last = step.length;
    }
    return sum;
}

double body_shift(rp_footprint body, rp_pose a, rp_pose b) {
    return metres_apart(a, b) + fabs(yaw_change(a.yaw, b.yaw)) * body_reach(body);
}

/* Whether the body would be clear if it were up to 10 cm or two cells away. */
static bool is_nearly_clear(const floor_plan *plan, rp_footprint body, rp_pose pose) {
    const double most = fmax(0.1, 2 * plan->map.resolution);
    for (int32_t ring = 1; ring <= 20; ring++)
        for (int32_t spoke = 0; spoke < 32; spoke++) {
            const double shift = most * ring / 20,
                         angle = plan->map.origin.yaw + HALF_TURN * spoke / 16;
            const rp_pose moved = {pose.x + shift * cos(angle), pose.y + shift * sin(angle),
                                   pose.yaw};
            if (body_is_clear(plan, body, moved)) return true;
        }
    return false;
}

static const char *hop_fault(const floor_plan *plan, const rp_vehicle_def *def,
                             const rp_vehicle_path *path, size_t i) {
    const rp_pose from = path->poses[i];
    const hop step = hop_between(from, path->poses[i + 1]);
    if (!(step.slip < ROUNDING)) return "the axle slips sideways";
    if (metres_apart(from, path->poses[i + 1]) > def->spacing + ROUNDING)
        return "poses are further apart than the spacing";
    if (fabs(step.turn) > 0.1 + ROUNDING) return "poses are over 0.1 rad apart";
    if (fabs(step.turn) * def->turning_radius > fabs(step.length) + ROUNDING)
        return "a turn is tighter than the turning radius";
    if (fabs(step.length) > ROUNDING && path->reversing[i] != (step.length < 0))
        return "`reversing` is not the way that it moves";
    if (path->reversing[i] && !def->reverses) return "it reverses, and may not";
    if (i >= path->escaping && !arc_is_clear(plan, def->footprint, from, step.length, step.turn))
        return "the body hits an obstacle";
    if (i < path->escaping && !is_nearly_clear(plan, def->footprint, from))
        return "an escape leads deep into an obstacle";
    return nullptr;
}

static bool is_near(const rp_vehicle_def *def, rp_pose a, rp_pose b, bool any_yaw, double slack) {
    return metres_apart(a, b) <= def->arrival_distance + slack &&
           (any_yaw || fabs(yaw_change(a.yaw, b.yaw)) <= def->arrival_angle + slack);
}

static const char *ends_fault(const rp_vehicle_def *def, errand asked, rp_status status,
                              const rp_vehicle_path *path) {
    const rp_pose first = path->poses[0], last = path->poses[path->count - 1];
    if (!path->arrived && metres_apart(first, asked.pose) > def->tracking_tolerance + 0.002)
        return "it begins further from the vehicle than the tracking tolerance";
    /* A path is not made anew for a goal that is as good as reached at its end. */
    if (status == RP_OK && !is_near(def, last, asked.goal, asked.any_yaw, ROUNDING))
        return "it does not end at the goal";
    if (status == RP_NEAR_GOAL && metres_apart(last, asked.goal) > def->goal_tolerance + ROUNDING)
        return "it ends beyond the goal tolerance";
    if (path->arrived && status == RP_WAITING) return "it has arrived while it waits";
    if (path->arrived && !is_near(def, asked.pose, last, asked.any_yaw, ROUNDING))
        return "it has arrived away from the path's end";
    if (!path->arrived && status != RP_WAITING && path->length < def->arrival_distance &&
        is_near(def, asked.pose, last, asked.any_yaw, -ROUNDING))
        return "it has not arrived at the path's end";
    return nullptr;
}

static const char *sums_fault(rp_status status, const rp_vehicle_path *path) {
    /* The vehicle's place on its path is found only to within a millimetre. */
    const double rounding = 0.001 + ROUNDING * (double)path->count;
    const double length = tally_drive(path).length;
    if (!(fabs(length - path->length) <= rounding)) {
        (void)snprintf(words, sizeof words, "`length` is %.6f, and that of its poses %.6f",
                       path->length, length);
        return words;
    }
    if (!(path->known_clear >= 0 && path->known_clear <= path->length + rounding))
        return "`known_clear` is not from 0 to `length`";
    if (!(path->cost >= path->length - rounding)) return "`cost` is less than `length`";
    if ((status == RP_WAITING) != (path->cost == INFINITY))
        return "`cost` is infinite without a wait, or finite with one";
    return nullptr;
}

static const char *refusal_fault(rp_status status, const rp_vehicle_path *path) {
    if (status == RP_OK || status == RP_NEAR_GOAL || status == RP_WAITING) return "it has no poses";
    if (path->safe || path->arrived) return "it is safe or has arrived, with no poses";
    return path->cost == INFINITY && path->length == 0 ? nullptr : "no path has a cost or length";
}

/* Whether a cell could lie under the body at the goal. */
static bool is_goals_own(const floor_plan *plan, const rp_vehicle_def *def, rp_pose goal,
                         rp_cell cell) {
    const rp_pose centre = rp_costmap_centre(&plan->map, cell);
    double reach = 0;
    for (size_t i = 0; i < def->footprint.count; i++)
        reach = fmax(reach, hypot(def->footprint.vertices[i].x, def->footprint.vertices[i].y));
    return hypot(centre.x - goal.x, centre.y - goal.y) <= reach + plan->map.resolution;
}

/* What is blamed or escaped from must be on `whole`, and the path must be clear on `plan`. */
static const char *fault_on(const floor_plan *whole, const floor_plan *plan,
                            const rp_vehicle_def *def, errand asked, rp_status status,
                            const rp_vehicle_path *path) {
    if ((status == RP_START_BLOCKED || status == RP_GOAL_BLOCKED || status == RP_WAITING) &&
        !def->already_inflated && !is_obstacle_cell(whole, path->blocked_by) &&
        !(status == RP_WAITING && is_goals_own(plan, def, asked.goal, path->blocked_by)))
        return "`blocked_by` is no obstacle";
    if (path->count == 0) return refusal_fault(status, path);
    if (status != RP_OK && status != RP_NEAR_GOAL && status != RP_WAITING && status != RP_PENDING)
        return "a refusal has poses";
    if (!path->safe) return "it has poses, and is not safe";
    const size_t last = path->count - 1;
    if (path->escaping > path->count) return "more poses escape than there are";
    if (path->escaping > 0 && body_clearance(whole, def->footprint, asked.pose, 1) > 0.001)
        return "it escapes, though the body is clear";
    if (last > 0 && path->reversing[last] != path->reversing[last - 1])
        return "the last of `reversing` is not as the one before";
    for (size_t i = 0; i < last; i++) {
        const char *const fault = hop_fault(plan, def, path, i);
        if (!fault) continue;
        const rp_pose pose = as_drawn(plan, path->poses[i]);
        (void)snprintf(words, sizeof words, "%s, after pose %zu of %zu at (%.4f, %.4f, %.4f)",
                       fault, i, path->count, pose.x, pose.y, pose.yaw);
        return words;
    }
    if (path->escaping <= last && !body_is_clear(plan, def->footprint, path->poses[last]))
        return "the body hits an obstacle at the last pose";
    const char *const fault = ends_fault(def, asked, status, path);
    return fault ? fault : sums_fault(status, path);
}

const char *drive_fault(const floor_plan *plan, const rp_vehicle_def *def, errand asked,
                        rp_status status, const rp_vehicle_path *path) {
    return fault_on(plan, plan, def, asked, status, path);
}

void assert_drivable(const floor_plan *plan, const floor_plan *excused, const rp_vehicle_def *def,
                     errand asked, rp_status status, const rp_vehicle_path *path) {
    const char *const fault = fault_on(plan, excused, def, asked, status, path);
    if (fault) fail_msg("%s: %s", rp_status_name(status), fault);
}
