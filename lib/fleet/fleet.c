/* Making a fleet, and keeping it up with its map. */
#include "fleet/fleet.h"

rp_fleet_def rp_fleet_defaults(void) {
    return (rp_fleet_def){.search_memory = (size_t)1 << 30, .clearance = 1};
}

rp_status rp_fleet_create(const rp_grid *grid, const rp_fleet_def *def, rp_fleet **fleet) {
    if (!fleet) return RP_INVALID_ARGUMENT;
    *fleet = nullptr;
    const rp_fleet_def settings = def ? *def : rp_fleet_defaults();
    if (!grid || settings.clearance < 1 || settings.clearance > RP_FLEET_MAX_CLEARANCE ||
        settings.search_memory == 0)
        return RP_INVALID_ARGUMENT;
    if (!rp_floor_size_is_allowed(grid->bounds)) return RP_TOO_LARGE;

    rp_memory memory;
    rp_fleet *const made = rp_allocate_owner(&memory, grid->memory.allocator, sizeof *made, 0);
    if (!made) return RP_OUT_OF_MEMORY;
    *made = (rp_fleet){.memory = memory, .def = settings};
    if (!rp_make_floor(made, grid, grid->bounds, &made->floor, &made->owners)) {
        rp_release_owner(made->memory, made, sizeof *made);
        return RP_OUT_OF_MEMORY;
    }
    *fleet = made;
    return RP_OK;
}

void rp_fleet_destroy(rp_fleet *fleet) {
    if (!fleet) return;
    rp_memory *const memory = &fleet->memory;
    rp_release_floor(fleet);
    RP_ARRAY_RELEASE(memory, fleet->request.sites);
    RP_ARRAY_RELEASE(memory, fleet->request.paths);
    RP_ARRAY_RELEASE(memory, fleet->request.cells);
    RP_ARRAY_RELEASE(memory, fleet->trip);
    RP_ARRAY_RELEASE(memory, fleet->members);
    rp_release_owner(*memory, fleet, sizeof *fleet);
}

rp_status rp_fleet_set_directions(rp_fleet *fleet, rp_rect area, unsigned directions) {
    if (!fleet || directions > RP_ANY_DIRECTION || area.width < 0 || area.height < 0)
        return rp_fleet_fail(fleet, RP_INVALID_ARGUMENT);
    if (area.width == 0 || area.height == 0) return RP_OK;
    rp_floor *const floor = &fleet->floor;
    const rp_rect bounds = rp_rect_union(floor->bounds, floor->grid->bounds);
    if (!rp_same_rect(rp_rect_clip(area, 0, bounds), area))
        return rp_fleet_fail(fleet, RP_OUTSIDE_MAP);
    RP_TRY(rp_grow_floor(fleet));
    for (int32_t y = area.y; y < area.y + area.height; y++)
        for (int32_t x = area.x; x < area.x + area.width; x++)
            rp_floor_set_directions(floor, rp_site_at(floor, (rp_cell){x, y}), (uint8_t)directions);
    return RP_OK;
}

void rp_fleet_sync(rp_fleet *fleet) {
    rp_floor_sync(&fleet->floor);
    if (fleet->schedule.visits_left == 0) rp_schedule_destroy(&fleet->schedule);
    if (!fleet->schedule.floor || fleet->schedule.floor_version == fleet->floor.version) return;
    bool holds = rp_schedule_holds(&fleet->schedule);
    for (size_t agent = 0; agent < fleet->members.count; agent++) {
        const rp_member *const member = &fleet->members.items[agent];
        holds &= !member->site || member->is_broken || rp_is_clear_to_tip(&fleet->floor, member);
    }
    if (!holds) rp_schedule_destroy(&fleet->schedule);
}
