/* The cheapest way round an obstacle is often another route altogether. A second, small search
 * finds whether the robot can simply step aside. */
#include "robot/robot.h"

/* In a budget's units. More mends longer legs, and takes longer to find that a route is shut. */
enum { MOST_WORK = 192 };

/* Leaves in `rival` the way between a stretch's ends; or nothing, unless that keeps to its route.
 */
static rp_status find_way_round(rp_robot *robot, rp_stretch blocked) {
    rp_course *const way = &robot->rival;
    const rp_goal end = rp_goal_at(blocked.corners[blocked.count - 1]);
    rp_grid_path path = {};
    rp_course_clear(way);
    const rp_status status = rp_search_in_budget(robot, robot->mender, MOST_WORK,
                                                 blocked.corners[0], (rp_goals){&end, 1}, &path);
    if (status != RP_OK) return status == RP_OUT_OF_MEMORY ? status : RP_OK;
    RP_TRY(rp_course_set(way, &robot->held, &robot->rules, &path));
    rp_course_price(way, &robot->rules, 0);
    if (rp_widest_gap(blocked, rp_all_of(way)).distance > rp_sidestep(robot)) rp_course_clear(way);
    return RP_OK;
}

/* Whether a leg goes with the blocked ones: a short one would force a sharp turn to its corner. */
static bool needs_mending(const rp_robot *robot, size_t corner, size_t beside) {
    const rp_course *const held = &robot->held;
    if (held->legs.items[corner] == RP_INFINITE) return true;
    return held->legs.items[beside] == RP_INFINITE &&
           rp_stretch_length(rp_stretch_of(held, corner - 1, corner)) < rp_sidestep(robot);
}

rp_status rp_mend_course(rp_robot *robot, bool *changed) {
    rp_course *const held = &robot->held, *const mended = &robot->spliced;
    const size_t end = held->corners.count - 1;
    rp_course_clear(mended);
    for (size_t done = 0; done < end;) {
        size_t last = done + rp_first_blocked(rp_stretch_of(held, done, end)), first = last - 1;
        if (first > done && last <= end && needs_mending(robot, first, last)) first--;
        RP_TRY(rp_course_append(mended, &robot->memory, rp_stretch_of(held, done, first)));
        if (last > end) break;
        while (last < end && needs_mending(robot, last + 1, last)) last++;

        const rp_stretch stretch = rp_stretch_of(held, first, last);
        RP_TRY(find_way_round(robot, stretch));
        if (robot->rival.corners.count == 0) return RP_OK;
        rp_abandon(&robot->abandoned, robot->rules.grid, stretch, rp_all_of(&robot->rival));
        RP_TRY(rp_course_append(mended, &robot->memory, rp_all_of(&robot->rival)));
        done = last;
    }
    rp_course_swap(held, mended);
    *changed = true;
    return RP_OK;
}
