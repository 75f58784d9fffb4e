/* The straight run up to a goal. A robot that is on it needs no search. */
#include "robot/robot.h"

/* The cosine of the widest angle to the line at which a robot that is found on it counts as
 * approaching, and not as crossing it on its way to the entry. */
constexpr double ALIGNED = 0.7;

/* The body must be clear on all of a line but its last `contact` cells. */
static bool leg_is_clear(const rp_inflated_map *map, rp_vector from, rp_vector to, double contact,
                         rp_cell *blocker) {
    const double length = rp_apart(from, to);
    const bool all_in_contact = contact > 0 && contact >= length;
    const rp_vector touch = all_in_contact ? from
                            : contact > 0  ? rp_between(to, from, contact / length)
                                           : to;
    if (!all_in_contact && !rp_line_is_clear(map, RP_OBSTACLES, from, touch)) {
        *blocker = rp_blocker_of(map, from, touch);
        return false;
    }
    const rp_obstacles obstacles = rp_obstacles_on(map);
    const rp_contact nearest = rp_nearest_obstacle(&obstacles, touch, to, RP_HAIR);
    *blocker = rp_grid_cell(map, nearest.cell);
    return nearest.distance >= RP_HAIR;
}

bool rp_approach_is_clear(const rp_robot *robot, rp_vector from, rp_vector via, rp_vector goal,
                          rp_cell *blocker) {
    const double contact = rp_in_cells(robot, robot->approach.contact);
    return leg_is_clear(&robot->map, from, via, contact - rp_apart(via, goal), blocker) &&
           leg_is_clear(&robot->map, via, goal, contact, blocker);
}

static bool is_on_approach(const rp_robot *robot, const rp_target *target, rp_vector at, double yaw,
                           rp_vector *join) {
    if (target->is_far) return false;
    const double length = rp_apart(target->entry, target->goal);
    const double fraction = rp_nearest_fraction(target->entry, target->goal, at);
    const double off = rp_apart(at, rp_between(target->entry, target->goal, fraction));
    *join = 2 * off < (1 - fraction) * length
                ? rp_between(target->entry, target->goal, fraction + 2 * off / length)
                : target->goal;

    /* A follower cuts the corner at the entry, and must not be called back to it. */
    const double capture = rp_lesser(rp_slack(robot), length / 4);
    const double on_line = rp_in_cells(robot, robot->def.arrival_distance) + RP_HAIR;
    const bool aimed_at =
        robot->trip.begun && rp_apart(robot->trip.aim, target->place) <= rp_slack(robot);
    if (aimed_at && robot->trip.docking) return off <= rp_greater(2 * capture, on_line);
    if (aimed_at && rp_apart(at, target->entry) <= capture) return true;
    const rp_vector heading = rp_heading_of(&robot->map.costs, yaw);
    return off <= on_line &&
           rp_dot(heading, rp_offset(target->entry, target->goal)) > ALIGNED * length;
}

const rp_target *rp_find_approach(const rp_robot *robot, rp_vector at, double yaw,
                                  rp_vector *join) {
    const rp_targets *const targets = &robot->targets;
    for (size_t i = 0; robot->approach.length > 0 && i < targets->list.count; i++)
        if (is_on_approach(robot, &targets->list.items[i], at, yaw, join))
            return &targets->list.items[i];
    return nullptr;
}
