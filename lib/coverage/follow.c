/* Follows the plan on the map as it is now. */
#include "coverage/coverage.h"

/* A way round an obstacle that is this many tool widths longer than the stretch that it replaces
 * calls for a new plan, since each lane that meets the obstacle would take it. */
constexpr double LONGEST_DETOUR = 12;

/* Where the plan doubles back, these tell its two lines apart: how much a place counts against
 * itself, in cells, for each cell that it is from where the robot was due, and for facing back. */
constexpr double OFF_SCHEDULE = 0.01;
constexpr double FACING_BACK = 0.25;

/* A robot that is leaving its place on the plan may have cut off a bend up to this many times as
 * long as it is far from there. */
constexpr double SHORT_CUT = 8;

/* A robot that turns by this many radians without getting on is going round in circles. */
constexpr double MOST_TURNING = 12;

bool rp_is_usable(const rp_coverage *coverage, rp_vector point) {
    const rp_inflated_map *const map = &coverage->robot->map;
    rp_cell cell;
    if (!rp_is_on_map(&map->costs, point)) return false;
    bool near_room = false; /* which is quick to tell */
    for (int32_t i = 0; i < RP_CELLS_BESIDE; i++)
        near_room |= rp_chart_has_room(&coverage->chart, rp_cell_beside(map, point, i));
    return near_room && rp_find_foothold(map, point, &cell) &&
           rp_chart_has_room(&coverage->chart, cell);
}

/* The plan brushes walls, which may now be drawn a little nearer. A point that they have taken
 * moves to the nearest centre that has room, or all its line along the wall would be passed over.
 */
static rp_vector carried_over(const rp_inflated_map *map, const rp_costmap *old, rp_vector point) {
    const rp_vector same = rp_point_of(&map->costs, rp_pose_of(old, point));
    const rp_vector at = {rp_clamped(same.x, 0.5, map->costs.width - 0.5),
                          rp_clamped(same.y, 0.5, map->costs.height - 0.5)};
    if (rp_line_is_clear(map, RP_OBSTACLES, at, at)) return at;
    const rp_cell under = rp_cell_under(at);
    rp_vector nearest = at;
    double least = INFINITY;
    for (int32_t i = 0; i < 9; i++) {
        const rp_vector centre = rp_middle_of((rp_cell){under.x + i % 3 - 1, under.y + i / 3 - 1});
        if (rp_apart(at, centre) >= least || !rp_is_on_map(&map->costs, centre) ||
            !rp_line_is_clear(map, RP_OBSTACLES, centre, centre))
            continue;
        least = rp_apart(at, centre);
        nearest = centre;
    }
    return nearest;
}

void rp_carry_plan_over(rp_coverage *coverage, const rp_costmap *old) {
    rp_sweep_plan *const plan = &coverage->plan;
    if (rp_plan_has_ended(plan)) return;
    for (size_t i = plan->reached.next; i < plan->corners.count; i++)
        plan->corners.items[i] = carried_over(&coverage->robot->map, old, plan->corners.items[i]);
    plan->reached.point = carried_over(&coverage->robot->map, old, plan->reached.point);
}

/* Moves a place along the plan, but not past the next corner. Returns how far. */
static double step_along(const rp_sweep_plan *plan, rp_plan_place *place, double most) {
    const rp_vector corner = plan->corners.items[place->next];
    const double length = rp_apart(place->point, corner);
    const bool gets_there = length <= most;
    place->point = gets_there ? corner : rp_between(place->point, corner, most / length);
    place->next += gets_there;
    return rp_lesser(length, most);
}

static bool is_past_end(const rp_sweep_plan *plan, rp_plan_place place) {
    return place.next >= plan->corners.count;
}

/* Moves a place on by some length, and then until it is usable or the plan ends. Returns how far.
 */
static double seek_usable(const rp_coverage *coverage, rp_plan_place *place, double least) {
    const rp_sweep_plan *const plan = &coverage->plan;
    double gone = 0;
    while (!is_past_end(plan, *place) && (gone < least || !rp_is_usable(coverage, place->point)))
        gone += step_along(plan, place, rp_greater(least - gone, 1));
    return gone;
}

/* Moves the place that has been reached to the nearest that is not far on. Returns how far. */
static double find_place(rp_coverage *coverage) {
    rp_sweep_plan *const plan = &coverage->plan;
    const rp_whereabouts *const where = &coverage->where;
    const rp_vector heading = rp_heading_of(&coverage->chart.frame, where->pose.yaw);
    const double moved = rp_cells_in(coverage, where->moved);
    const double stride = rp_cells_in(coverage, where->stride);
    const double near = coverage->robot->map.inflation.radius + stride;
    const rp_vector lead = rp_offset(plan->reached.point, where->at);
    const bool is_leaving = rp_dot(heading, lead) > 0 && rp_length(lead) <= near;
    const double window =
        near + stride + (is_leaving ? SHORT_CUT * rp_greater(rp_length(lead) - moved, 0) : 0);
    /* One that is still on its way to that place may pass near later ones. */
    const double to_go = rp_apart(where->was, plan->reached.point);
    const double arrival = rp_cells_in(coverage, coverage->def.arrival_distance);
    if (moved == 0 || (to_go > moved + arrival && rp_length(lead) < to_go)) return 0;
    double least = INFINITY, gone = 0, headway = 0;
    for (rp_plan_place place = plan->reached; !is_past_end(plan, place) && gone < window;) {
        const rp_plan_place from = place;
        const double length = step_along(plan, &place, window - gone + RP_HAIR);
        const double fraction = rp_nearest_fraction(from.point, place.point, where->at);
        const rp_vector nearest = rp_between(from.point, place.point, fraction);
        const double off = rp_apart(nearest, where->at);
        const bool faces_back = rp_dot(heading, rp_offset(from.point, place.point)) < -length / 2;
        const double score = off + OFF_SCHEDULE * fabs(gone + fraction * length - moved) +
                             (faces_back ? FACING_BACK : 0);
        gone += length;
        if (off > near || score >= least) continue;
        least = score;
        headway = gone - (1 - fraction) * length;
        plan->reached = fraction < 1 ? (rp_plan_place){nearest, from.next} : place;
    }
    return headway;
}

/* A follower may be unable to get to some place, as inside its turning circle. */
static void break_circles(rp_coverage *coverage, double headway) {
    rp_sweep_plan *const plan = &coverage->plan;
    const rp_whereabouts *const where = &coverage->where;
    const double radius = coverage->robot->map.inflation.radius;
    plan->turned += where->turned;
    plan->headway += headway;
    const bool is_far = rp_apart(where->at, plan->reached.point) >
                        2 * (radius + rp_cells_in(coverage, where->stride));
    if (!is_far && plan->headway < radius) {
        if (plan->turned < MOST_TURNING) return;
        seek_usable(coverage, &plan->reached, radius);
    }
    plan->turned = plan->headway = 0;
}

bool rp_is_at_hand(const rp_coverage *coverage, rp_vector point) {
    return rp_apart(coverage->where.at, point) <=
           rp_cells_in(coverage, coverage->def.arrival_distance) + RP_HAIR;
}

void rp_advance_on_plan(rp_coverage *coverage) {
    rp_sweep_plan *const plan = &coverage->plan;
    break_circles(coverage, find_place(coverage));
    rp_plan_place end = plan->reached;
    while (!is_past_end(plan, end) && rp_is_at_hand(coverage, end.point))
        step_along(plan, &end, INFINITY);
    if (rp_is_at_hand(coverage, end.point)) plan->reached = end;
}

rp_status rp_begin_track(rp_coverage *coverage) {
    const rp_vector ends[] = {coverage->where.at, coverage->where.lead.point};
    const size_t count = rp_squared_distance(ends[0], ends[1]) > 0 ? 2 : 1;
    return RP_ARRAY_ASSIGN(&coverage->robot->memory, coverage->track, ends, count)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

rp_status rp_skip_far_places(rp_coverage *coverage, double farthest) {
    rp_sweep_plan *const plan = &coverage->plan;
    for (seek_usable(coverage, &plan->reached, 0); !rp_plan_has_ended(plan);) {
        RP_TRY(rp_begin_track(coverage));
        RP_TRY(rp_link_to(&coverage->linker, &coverage->track, plan->reached.point));
        const double excess = rp_polyline_length(&coverage->track, 0) - farthest;
        if (excess <= 0) break;
        plan->gapped = true;
        seek_usable(coverage, &plan->reached, rp_greater(excess, 2 * coverage->chart.reach));
    }
    return RP_OK;
}

/* The track as it is being laid. */
typedef struct layer {
    rp_coverage *coverage;
    rp_plan_place place;
    size_t fixed; /* the track's first points, up to the robot's lead */
    double length;
} layer;

static rp_status extend(layer *it, rp_vector to) {
    rp_polyline *const track = &it->coverage->track;
    it->length += rp_apart(rp_polyline_end(track), to);
    return RP_ARRAY_PUSH(&it->coverage->robot->memory, *track, to) ? RP_OK : RP_OUT_OF_MEMORY;
}

/* Links the track to the next usable place that is at least so far on. */
static rp_status rejoin(layer *it, double least) {
    rp_coverage *const coverage = it->coverage;
    rp_polyline *const track = &coverage->track;
    while (track->count > it->fixed && !rp_is_usable(coverage, rp_polyline_end(track))) {
        it->length -= rp_polyline_length(track, track->count - 2);
        track->count--;
    }
    const double skipped = seek_usable(coverage, &it->place, least);
    /* A robot that is about to turn off the plan must not be called back to it. */
    const double soon = coverage->def.arrival_distance + coverage->where.stride;
    if (track->count == it->fixed || it->length <= rp_cells_in(coverage, soon)) {
        coverage->plan.reached = it->place;
        coverage->plan.gapped |= skipped > 0;
    }
    if (is_past_end(&coverage->plan, it->place)) return RP_OK;

    const size_t from = track->count - 1;
    RP_TRY(rp_link_to(&coverage->linker, track, it->place.point));
    const double detour = rp_polyline_length(track, from);
    it->length += detour;
    coverage->plan.stale |= least > 0 && coverage->chart.counts.unforeseen > 0 &&
                            detour - skipped > LONGEST_DETOUR * 2 * coverage->chart.reach;
    return RP_OK;
}

/* A robot that is beside the plan makes for it at a slant. */
static rp_status join_plan(layer *it) {
    rp_coverage *const coverage = it->coverage;
    const rp_vector from = rp_polyline_end(&coverage->track);
    const double off = rp_apart(from, it->place.point);
    if (off < RP_HAIR) return RP_OK;
    rp_plan_place ahead = it->place;
    step_along(&coverage->plan, &ahead, 2 * off);
    const rp_inflated_map *const map = &coverage->robot->map;
    if (off > coverage->chart.reach || !rp_is_on_map(&map->costs, ahead.point) ||
        !rp_line_is_clear(map, RP_OBSTACLES, from, ahead.point))
        return rejoin(it, 0);
    if (rp_is_at_hand(coverage, ahead.point) && !rp_is_at_hand(coverage, it->place.point))
        coverage->plan.reached = ahead; /* it came from that side, and may go no further */
    it->place = ahead;
    return extend(it, ahead.point);
}

/* The fraction of a line that may be driven. One that is clear may yet end beyond a gap that the
 * grid takes for shut, from where there would be no way home. */
static double open_fraction(const rp_coverage *coverage, rp_vector from, rp_vector to) {
    const rp_inflated_map *const map = &coverage->robot->map;
    double open = rp_clear_fraction(map, RP_OBSTACLES, from, to);
    rp_cell cell;
    if (open < 1 || !rp_find_foothold(map, to, &cell) || rp_chart_has_room(&coverage->chart, cell))
        return open;
    while (open > 0 && !rp_is_usable(coverage, rp_between(from, to, open)))
        open = rp_greater(open - 1 / rp_greater(rp_apart(from, to), 1), 0);
    return open;
}

/* Goes on to the next corner; or up to what is in the way, and round it. */
static rp_status follow_line(layer *it, double most) {
    const rp_vector from = rp_polyline_end(&it->coverage->track);
    rp_plan_place ahead = it->place;
    const double length = step_along(&it->coverage->plan, &ahead, most);
    const double clear = open_fraction(it->coverage, from, ahead.point);
    if (clear == 1) {
        it->place = ahead;
        return extend(it, ahead.point);
    }
    /* A cell short of touching, there is mostly a foothold. */
    const double short_of_it = clear * length - 1;
    if (short_of_it > 0) RP_TRY(extend(it, rp_between(from, ahead.point, short_of_it / length)));
    return rejoin(it, clear * length + 1);
}

rp_status rp_lay_plan_track(rp_coverage *coverage, double length) {
    RP_TRY(rp_begin_track(coverage));
    layer it = {coverage, coverage->plan.reached, coverage->track.count, 0};
    if (!is_past_end(&coverage->plan, it.place)) RP_TRY(join_plan(&it));
    while (!is_past_end(&coverage->plan, it.place) && it.length < length)
        RP_TRY(follow_line(&it, length - it.length + 1));
    while (isinf(length) && coverage->track.count > it.fixed &&
           !rp_is_usable(coverage, rp_polyline_end(&coverage->track)))
        coverage->track.count--;
    /* A follower would not set out on a path that ends where it stands. */
    while (isfinite(length) && coverage->track.count > it.fixed + 1 &&
           rp_is_at_hand(coverage, rp_polyline_end(&coverage->track)))
        coverage->track.count--;
    return RP_OK;
}
