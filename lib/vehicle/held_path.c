#include "vehicle/held_path.h"

double rp_advance_place(rp_held_path *held, const rp_pricer *pricer, rp_axle body, double ahead) {
    const double lever = rp_outer_radius(pricer->sweeper.outline);
    const rp_place_search within = {rp_end_index(held), ahead, lever};
    held->place = rp_find_place(held->segments.items, held->place, body, within);
    if (held->place.fraction > 1 - 1e-9) held->place = (rp_waypoint){held->place.segment + 1, 0};
    return rp_pose_gap(rp_axle_on(held->segments.items, held->place), body, lever);
}

static double share_ahead(const rp_held_path *held, size_t index) {
    return index == held->place.segment ? 1 - held->place.fraction : 1;
}

static rp_segment part_ahead(const rp_held_path *held, size_t index) {
    rp_segment part = held->segments.items[index];
    if (index == held->place.segment) {
        part.from = rp_axle_on(held->segments.items, held->place);
        part.motion = rp_part_of(part.motion, share_ahead(held, index));
    }
    return part;
}

static rp_pricer for_keeping(const rp_pricer *pricer) {
    rp_pricer keeper = *pricer;
    keeper.sweeper.margin = RP_KEEPING_MARGIN;
    keeper.lenient = true;
    keeper.met_unknown = false;
    return keeper;
}

void rp_reprice(rp_held_path *held, const rp_pricer *pricer, rp_inflated_map *map) {
    if (held->priced && !pricer->escapes && held->map_edits == map->edits &&
        held->first_unknown >= held->place.segment)
        return;
    held->priced = !pricer->escapes; /* or else the prices hold only from where it is now */
    held->map_edits = map->edits;
    held->first_unknown = RP_NO_SEGMENT;
    rp_pricer keeper = for_keeping(pricer);
    for (size_t i = held->place.segment; i < held->segments.count; i++) {
        const rp_segment part = part_ahead(held, i);
        rp_refresh_under(pricer, map, part.from, part.motion);
        held->segments.items[i].cost =
            rp_price_segment(&keeper, part.from, part.motion) / share_ahead(held, i);
        if (keeper.met_unknown) held->first_unknown = RP_MIN(held->first_unknown, i);
    }
}

size_t rp_blocked_segment(const rp_held_path *held) {
    for (size_t i = held->place.segment; i < held->segments.count; i++)
        if (held->segments.items[i].cost == INFINITY) return i;
    return RP_NO_SEGMENT;
}

rp_cell rp_blocker_of_segment(const rp_held_path *held, const rp_pricer *pricer, size_t index) {
    rp_pricer keeper = for_keeping(pricer);
    const rp_segment part = part_ahead(held, index);
    if (!rp_motion_is_clear(&keeper.sweeper, part.from, part.motion)) return keeper.sweeper.blocker;
    return rp_centre_cell(pricer, rp_after(part.from, part.motion));
}

double rp_length_ahead(const rp_held_path *held, size_t first, size_t end) {
    double length = 0;
    for (size_t i = RP_MAX(first, held->place.segment); i < end; i++)
        length += fabs(held->segments.items[i].motion.length) * share_ahead(held, i);
    return length;
}

double rp_cost_ahead(const rp_held_path *held, const rp_kinematics *vehicle, size_t first,
                     size_t end) {
    first = RP_MAX(first, held->place.segment);
    if (first >= end) return 0;
    const rp_segment *const own = &held->segments.items[first];
    return own->cost * share_ahead(held, first) +
           rp_cost_of_run(vehicle, own + 1, end - first - 1, rp_gear_of(own->motion), RP_NO_GEAR);
}

static void append(rp_segments *list, const rp_segments *from, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) list->items[list->count++] = from->items[i];
}

/* What lies behind the vehicle is dropped. */
rp_outcome rp_splice(rp_held_path *held, size_t first, size_t end, const rp_segments *run,
                     rp_memory *memory) {
    if (!RP_ARRAY_RESERVE(memory, held->spare, held->segments.count + run->count))
        return RP_NO_MEMORY;
    rp_segments spliced = held->spare;
    spliced.count = 0;
    append(&spliced, &held->segments, held->place.segment, first);
    held->place = (rp_waypoint){0, spliced.count > 0 ? held->place.fraction : 0};
    append(&spliced, run, 0, run->count);
    append(&spliced, &held->segments, end, held->segments.count);
    held->spare = held->segments;
    held->segments = spliced;
    held->priced = false;
    held->edits++;
    return RP_DONE;
}
