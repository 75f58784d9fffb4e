/* Poses near a goal that is blocked or cut off. They lie on rings round it, and are tried first
 * with its own yaw, and then with any. */
#include "vehicle/vehicle.h"

enum {
    EVEN_RINGS = 12, /* more come nearer to the goal, and take longer to try */
    SPOKES_PER_RING = 6,
    /* Poses near one that no path was found to are likely no better, and each costs a search. */
    RINGS_AFTER_FAILURE = 4
};

/* Those rings reach at most so many metres, or sizes of the body if that is more. Each after them
 * is wider by a ratio, so that a wide tolerance tries the near places as a narrow one does. */
constexpr double EVEN_REACH = 2;
constexpr double EVEN_SIZES = 3;
constexpr double RING_RATIO = 1.1;

static double radius_of(const rp_drive *call, int32_t ring, double tolerance) {
    const double even = fmin(tolerance, fmax(EVEN_REACH, EVEN_SIZES * call->pricer.size));
    return ring <= EVEN_RINGS ? even * (ring / (double)EVEN_RINGS)
                              : even * pow(RING_RATIO, ring - EVEN_RINGS);
}

static int32_t spokes_on(int32_t ring) {
    return RP_MAX(SPOKES_PER_RING * RP_MIN(ring, EVEN_RINGS), 1);
}

/* Where the last search's flood has shown that there is no way, it shows that of others too. */
static bool is_cut_off(const rp_drive *call, rp_axle axle) {
    const rp_reach reach = rp_flood_reach(&call->vehicle->search.flood);
    const rp_cell cell = rp_centre_cell(&call->pricer, axle);
    rp_tile_mask mask = {.corner = rp_tile_corner(cell)};
    uint16_t *const row = &mask.rows[cell.y - mask.corner.y];
    *row = (uint16_t)(1U << (cell.x - mask.corner.x));
    reach.keep(reach.context, reach.component, &mask);
    return *row == 0;
}

bool rp_next_stand_in(rp_drive *call, double tolerance, bool after_search, rp_join *ends) {
    if (tolerance == 0) return false;
    const rp_costmap *const map = &call->vehicle->map.costs;
    tolerance = fmin(tolerance, hypot(map->width, map->height) * map->resolution);
    rp_goal_choice *const goal_choice = &call->vehicle->journey.goal_choice;
    const bool flooded = after_search && !call->vehicle->search.flooded;
    if (after_search && !flooded) {
        goal_choice->ring += RINGS_AFTER_FAILURE;
        goal_choice->spoke = 0;
    }
    for (;;) {
        if (goal_choice->spoke >= spokes_on(goal_choice->ring)) {
            goal_choice->ring++;
            goal_choice->spoke = 0;
        }
        if (radius_of(call, goal_choice->ring - 1, tolerance) >= tolerance) {
            if (goal_choice->any_yaw || call->ends.any_yaw) return false;
            goal_choice->any_yaw = true;
            goal_choice->ring = goal_choice->spoke = 0;
        }
        /* The side that faces the vehicle comes first. */
        const rp_vector back = rp_offset(call->ends.to.at, call->ends.from.at);
        const int32_t swing = (goal_choice->spoke + 1) / 2 * (goal_choice->spoke % 2 ? 1 : -1);
        const double angle =
            atan2(back.y, back.x) + 2 * RP_PI * swing / spokes_on(goal_choice->ring);
        goal_choice->spoke++;
        *ends = call->ends;
        ends->any_yaw |= goal_choice->any_yaw;
        const double radius =
            fmin(radius_of(call, goal_choice->ring, tolerance), tolerance) * (1 - 1e-9);
        ends->to.at = rp_moved(ends->to.at, (rp_vector){cos(angle), sin(angle)}, radius);
        if (rp_can_end_at(&call->pricer, ends) && !(flooded && is_cut_off(call, ends->to)))
            return true;
    }
}

rp_cell rp_blocker_of_goal(rp_drive *call, rp_axle near) {
    rp_sweeper *const sweeper = &call->pricer.sweeper;
    rp_join ends = call->ends;
    if (!rp_can_end_at(&call->pricer, &ends)) return sweeper->blocker;
    const rp_vector way = rp_offset(near.at, ends.to.at);
    const rp_axle facing = rp_axle_at((rp_pose){near.at.x, near.at.y, atan2(way.y, way.x)});
    const bool is_clear = rp_motion_is_clear(sweeper, facing, (rp_motion){rp_length(way), 0});
    return is_clear ? rp_centre_cell(&call->pricer, ends.to) : sweeper->blocker;
}
