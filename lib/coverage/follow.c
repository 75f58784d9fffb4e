/* Follows the plan on the map as it is now. */
#include "coverage/coverage.h"

/* A way round an obstacle that is this many tool widths longer than the stretch that it replaces
 * calls for a new plan, since each lane that meets the obstacle would take it. */
constexpr double LONGEST_DETOUR = 12;

rp_status rp_begin_track(rp_coverage *coverage) {
    const rp_vector ends[] = {coverage->where.at, coverage->where.lead.point};
    const size_t count = rp_squared_distance(ends[0], ends[1]) > 0 ? 2 : 1;
    return RP_ARRAY_ASSIGN(&coverage->robot->memory, coverage->track, ends, count)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

rp_status rp_skip_far_places(rp_coverage *coverage, double farthest) {
    rp_sweep_plan *const plan = &coverage->plan;
    for (rp_seek_usable(coverage, &plan->reached, 0); !rp_plan_has_ended(plan);) {
        RP_TRY(rp_begin_track(coverage));
        RP_TRY(rp_link_to(&coverage->linker, &coverage->track, plan->reached.point));
        const double excess = rp_polyline_length(&coverage->track, 0) - farthest;
        if (excess <= 0) break;
        plan->gapped = true;
        rp_seek_usable(coverage, &plan->reached, rp_greater(excess, 2 * coverage->chart.reach));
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
    const double skipped = rp_seek_usable(coverage, &it->place, least);
    /* A robot that is about to turn off the plan must not be called back to it. */
    const double soon = coverage->def.arrival_distance + coverage->where.stride;
    if (track->count == it->fixed || it->length <= rp_cells_in(coverage, soon)) {
        coverage->plan.reached = it->place;
        coverage->plan.gapped |= skipped > 0;
    }
    if (rp_is_past_end(&coverage->plan, it->place)) return RP_OK;

    const size_t from = track->count - 1;
    RP_TRY(rp_link_to(&coverage->linker, track, it->place.point));
    const double detour = rp_polyline_length(track, from);
    it->length += detour;
    coverage->plan.stale |= least > 0 && coverage->chart.counts.changed > 0 &&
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
    rp_step_along(&coverage->plan, &ahead, 2 * off);
    const rp_inflated_map *const map = &coverage->robot->map;
    if (off > coverage->chart.reach || !rp_is_on_map(&map->costs, ahead.point) ||
        !rp_line_is_clear(map, RP_OBSTACLES, from, ahead.point))
        return rejoin(it, 0);
    if (rp_has_arrived_at(coverage, ahead.point) && !rp_has_arrived_at(coverage, it->place.point))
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
    const double length = rp_step_along(&it->coverage->plan, &ahead, most);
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
    if (!rp_is_past_end(&coverage->plan, it.place)) RP_TRY(join_plan(&it));
    while (!rp_is_past_end(&coverage->plan, it.place) && it.length < length)
        RP_TRY(follow_line(&it, length - it.length + 1));
    while (isinf(length) && coverage->track.count > it.fixed &&
           !rp_is_usable(coverage, rp_polyline_end(&coverage->track)))
        coverage->track.count--;
    /* A follower would not set out on a path that ends where it stands. */
    while (isfinite(length) && coverage->track.count > it.fixed + 1 &&
           rp_has_arrived_at(coverage, rp_polyline_end(&coverage->track)))
        coverage->track.count--;
    return RP_OK;
}
