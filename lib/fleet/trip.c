/* One trip among the known paths of others. */
#include "fleet/fleet.h"

enum { WORK_PER_RESERVED_SITE = 4 };

/* What the call holds. */
typedef struct trip_search {
    rp_sipp search;
    rp_distance_workspace workspace;
    rp_distances table;
    rp_sites path;
} trip_search;

static bool swaps(const rp_reservations *reserved, const rp_sites *path) {
    for (uint32_t step = 0; step + 1 < path->count; step++) {
        const rp_stay *const ahead = rp_stay_at(reserved, path->items[step + 1], step);
        if (ahead && ahead->last == step && ahead->next == path->items[step]) return true;
    }
    return false;
}

static rp_status reserve_other(rp_fleet *fleet, trip_search *it, rp_timed_path other,
                               unsigned index) {
    const rp_floor *const floor = &fleet->floor;
    if (other.count > 0 && !other.cells) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    if (other.count > RP_FLEET_MAX_STEPS)
        return rp_fleet_fail_because(fleet, RP_TOO_LARGE, "path %u has over %u steps", index,
                                     (unsigned)RP_FLEET_MAX_STEPS);
    if (!RP_ARRAY_RESERVE(&fleet->memory, it->path, other.count))
        return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    for (it->path.count = 0; it->path.count < other.count; it->path.count++) {
        const size_t step = it->path.count;
        if (!rp_rect_holds(floor->bounds, other.cells[step]))
            return rp_fleet_fail_because(fleet, RP_OUTSIDE_MAP, "path %u leaves the map", index);
        const rp_site site = it->path.items[step] = rp_site_at(floor, other.cells[step]);
        if (step > 0 && site != it->path.items[step - 1] &&
            rp_direction_to(floor, it->path.items[step - 1], site) == RP_STAY)
            return rp_fleet_fail_because(fleet, RP_INVALID_ARGUMENT, "path %u jumps at step %u",
                                         index, (unsigned)step);
    }
    const rp_outcome outcome = swaps(&it->search.reserved, &it->path)
                                   ? RP_UNREACHABLE
                                   : rp_reserve_path(&it->search.reserved, &it->path, index);
    if (outcome == RP_UNREACHABLE)
        return rp_fleet_fail_because(fleet, RP_OCCUPIED, "path %u meets one before it", index);
    return outcome == RP_DONE ? RP_OK : rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
}

static rp_status search_trip(rp_fleet *fleet, trip_search *it, const rp_fleet_trip *trip,
                             rp_meter *meter) {
    const rp_floor *const floor = &fleet->floor;
    const rp_fleet_job rules = rp_rules_of(fleet);
    if (!rp_sipp_init(&it->search, &rules)) return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    for (unsigned i = 0; i < trip->count; i++) {
        RP_TRY(reserve_other(fleet, it, trip->others[i], i));
        rp_meter_charge(meter, WORK_PER_RESERVED_SITE * it->path.count);
    }
    rp_sipp_query query = {&it->table, rp_site_at(floor, trip->start), 0, UINT64_MAX, 0};
    const rp_stay *const there = rp_stay_at(&it->search.reserved, query.start, 0);
    if (there)
        return rp_fleet_fail_because(fleet, RP_OCCUPIED, "path %u begins at the start",
                                     (unsigned)there->agent);
    if (!rp_distances_build(&it->table, &it->workspace, floor, rp_site_at(floor, trip->goal),
                            query.start, &query.least_cost))
        return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    rp_meter_charge(meter, it->workspace.work);
    if (query.least_cost == RP_NO_WAY) return rp_fleet_fail(fleet, RP_NO_PATH);
    const rp_outcome outcome = rp_sipp_run(&it->search, query, meter, &it->path);
    if (outcome != RP_DONE)
        return rp_fleet_fail(fleet,
                             outcome == RP_OVERFLOWED ? RP_TOO_LARGE : rp_status_of(outcome));
    return RP_OK;
}

static rp_status check_trip(const rp_floor *floor, const rp_fleet_trip *trip) {
    if (trip->count > 0 && !trip->others) return RP_INVALID_ARGUMENT;
    if (!rp_rect_holds(floor->bounds, trip->start)) return RP_START_OUTSIDE;
    if (!rp_rect_holds(floor->bounds, trip->goal)) return RP_GOAL_OUTSIDE;
    if (!floor->weights[rp_site_at(floor, trip->start)]) return RP_START_BLOCKED;
    return floor->weights[rp_site_at(floor, trip->goal)] ? RP_OK : RP_GOAL_BLOCKED;
}

rp_status rp_fleet_plan_trip(rp_fleet *fleet, const rp_fleet_trip *trip, const rp_budget *budget,
                             rp_timed_path *path) {
    if (path) *path = (rp_timed_path){};
    if (!fleet || !trip || !path) return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    if (trip->others && trip->count > RP_FLEET_MAX_AGENTS)
        return rp_fleet_fail_because(fleet, RP_TOO_LARGE, "a trip has at most %u others",
                                     (unsigned)RP_FLEET_MAX_AGENTS);
    RP_TRY(rp_grow_floor(fleet));
    rp_fleet_sync(fleet);
    rp_status status = check_trip(&fleet->floor, trip);
    if (status != RP_OK) return rp_fleet_fail(fleet, status);
    rp_meter meter = rp_fleet_meter(budget, 0);
    trip_search it = {};
    status = search_trip(fleet, &it, trip, &meter);
    if (status == RP_OK && !RP_ARRAY_RESERVE(&fleet->memory, fleet->trip, it.path.count))
        status = rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    fleet->trip.count = 0;
    if (status == RP_OK) *path = rp_publish_path(&fleet->floor, &it.path, &fleet->trip);
    rp_sipp_destroy(&it.search);
    rp_distance_workspace_destroy(&it.workspace);
    rp_distances_release(&it.table, &fleet->floor);
    RP_ARRAY_RELEASE(&fleet->memory, it.path);
    return status;
}
