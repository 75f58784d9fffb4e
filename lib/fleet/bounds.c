/* Keeps the floor over every cell that the grid has had. */
#include "fleet/fleet.h"

bool rp_floor_size_is_allowed(rp_rect bounds) {
    return RP_MAX(bounds.width, bounds.height) <= RP_FLEET_MAX_SIDE &&
           bounds.width * bounds.height <= RP_FLEET_MAX_CELLS;
}

bool rp_make_floor(rp_fleet *fleet, const rp_grid *grid, rp_rect bounds, rp_floor *floor,
                   rp_agent **owners) {
    *owners = rp_floor_init(floor, grid, bounds, &fleet->memory)
                  ? rp_allocate(&fleet->memory, floor->size, sizeof **owners)
                  : nullptr;
    if (*owners)
        memset(*owners, 0xff, floor->size * sizeof **owners);
    else
        rp_floor_destroy(floor);
    return *owners;
}

void rp_release_floor(rp_fleet *fleet) {
    rp_schedule_destroy(&fleet->schedule);
    rp_solver_destroy(&fleet->solver);
    rp_pilot_destroy(&fleet->pilot);
    rp_release(&fleet->memory, fleet->owners, fleet->floor.size, sizeof *fleet->owners);
    rp_floor_destroy(&fleet->floor);
}

static void renumber(const rp_floor *old, const rp_floor *floor, rp_site *site) {
    if (*site != RP_NOWHERE) *site = rp_site_at(floor, rp_cell_of_site(old, *site));
}

static void carry_over(rp_fleet *fleet, rp_floor *floor, rp_agent *owners) {
    const rp_floor *const old = &fleet->floor;
    const rp_rect bounds = old->bounds;
    floor->version = old->version + 1;
    for (rp_cell cell = {bounds.x, bounds.y}; cell.y < bounds.y + bounds.height; cell.y++)
        for (cell.x = bounds.x; cell.x < bounds.x + bounds.width; cell.x++) {
            const rp_site from = rp_site_at(old, cell), to = rp_site_at(floor, cell);
            owners[to] = fleet->owners[from];
            rp_floor_set_directions(floor, to, old->directions[from]);
            if (old->barred[from]) rp_floor_set_barred(floor, to, true);
        }
    for (size_t agent = 0; agent < fleet->members.count; agent++) {
        rp_member *const member = &fleet->members.items[agent];
        renumber(old, floor, &member->site);
        renumber(old, floor, &member->goal);
        renumber(old, floor, &member->wish);
        for (uint32_t i = 0; i < member->claim_count; i++) renumber(old, floor, &member->claims[i]);
    }
}

rp_status rp_grow_floor(rp_fleet *fleet) {
    const rp_grid *const grid = fleet->floor.grid;
    const rp_rect bounds = rp_rect_union(fleet->floor.bounds, grid->bounds);
    if (rp_same_rect(bounds, fleet->floor.bounds)) return RP_OK;
    if (!rp_floor_size_is_allowed(bounds))
        return rp_fleet_fail_because(fleet, RP_TOO_LARGE,
                                     "the grid has grown too large for a fleet");
    rp_floor floor;
    rp_agent *owners;
    if (!rp_make_floor(fleet, grid, bounds, &floor, &owners))
        return rp_fleet_fail(fleet, RP_OUT_OF_MEMORY);
    carry_over(fleet, &floor, owners);
    rp_release_floor(fleet);
    fleet->floor = floor;
    fleet->owners = owners;
    fleet->is_disturbed = true;
    return RP_OK;
}

rp_status rp_locate(rp_fleet *fleet, rp_cell cell, rp_status if_outside, rp_site *site) {
    const rp_floor *const floor = &fleet->floor;
    if (!rp_rect_holds(floor->bounds, cell)) {
        if (!rp_rect_holds(rp_rect_union(floor->bounds, floor->grid->bounds), cell))
            return rp_fleet_fail(fleet, if_outside);
        RP_TRY(rp_grow_floor(fleet));
    }
    *site = rp_site_at(floor, cell);
    return RP_OK;
}
