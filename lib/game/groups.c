/* Which components a router's members are in. */
#include "game/router.h"

/* Drops the groups that the survey did not meet, readies the rest for the next, and returns whether
 * all were kept. */
static bool keep_present_groups(rp_router *router) {
    const size_t before = router->groups.count;
    router->groups.count = 0;
    for (size_t i = 0; i < before; i++) {
        rp_component_group *const group = &router->groups.items[i];
        if (!group->present) {
            RP_ARRAY_RELEASE(&router->memory, group->nearest.cells);
            continue;
        }
        group->present = false;
        if (router->groups.count++ != i) router->groups.items[router->groups.count - 1] = *group;
    }
    return router->groups.count == before;
}

void rp_drop_groups(rp_router *router) {
    for (size_t i = 0; i < router->groups.count; i++) router->groups.items[i].present = false;
    keep_present_groups(router);
}

/* Lists the groups by component on first use. RP_NOBODY where memory runs out. */
static uint32_t find_group(rp_router *router, rp_pages *index, uint32_t component) {
    if (router->groups.count > 0 && router->groups.items[0].component == component) return 0;
    while (index->count < router->groups.count)
        if (rp_pages_add(index, router->groups.items[index->count].component) == RP_NO_PAGE)
            return RP_NOBODY;
    const uint32_t found = rp_pages_index(index, component);
    if (found != RP_NO_PAGE) return found;
    if (!RP_ARRAY_RESERVE_TIGHTLY(&router->memory, router->groups, router->groups.count + 1))
        return RP_NOBODY;
    router->groups.items[router->groups.count] = (rp_component_group){.component = component};
    return (uint32_t)router->groups.count++;
}

static void check_answer(rp_router *router, const rp_service *service, rp_unit *unit) {
    if (unit->route) rp_route_update(unit->route, service->land, router->layer, unit->cell);
    if (unit->answer.freshness == RP_UNANSWERED) {
        router->moved_in = service->tick;
    } else if (router->outdated &&
               !(rp_is_stranded(unit) &&
                 !rp_news_touches(&service->land->news, rp_exit_bounds(router->layer, unit)))) {
        unit->answer.freshness = RP_OUTDATED;
    }
}

static rp_outcome meet_members(rp_router *router, const rp_service *service) {
    const rp_components *const components = router->layer->components;
    rp_pages *const index = &service->workspace->group_index;
    rp_cell least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    uint32_t costliest = 0, members = 0;
    rp_pages_clear(index);
    RP_FOR_MEMBERS(at, service->roster, router->destination) {
        rp_unit *const unit = at.unit;
        const rp_cell cell = unit->cell;
        const uint32_t component = rp_component_at(components, cell);
        members++;
        check_answer(router, service, unit);
        unit->group = RP_NOBODY;
        if (component == RP_NO_COMPONENT) continue;
        unit->group = find_group(router, index, component);
        if (unit->group == RP_NOBODY) return RP_NO_MEMORY;
        rp_component_group *const group = &router->groups.items[unit->group];

        group->present = true;
        group->cell = cell;
        const rp_tile *const tile = router->field ? rp_field_tile(router->field, cell) : nullptr;
        if (tile) { /* its marks are read next */
            RP_PREFETCH(tile);
            RP_PREFETCH(&tile->g[rp_place_in_tile(cell)]);
            RP_PREFETCH(&tile->steps[rp_place_in_tile(cell)]);
        }
        least = (rp_cell){RP_MIN(least.x, cell.x), RP_MIN(least.y, cell.y)};
        most = (rp_cell){RP_MAX(most.x, cell.x), RP_MAX(most.y, cell.y)};
        if (unit->answer.cost < costliest) continue;
        costliest = unit->answer.cost;
        router->rear = cell;
    }
    router->members = members;
    router->extent = least.x == INT32_MAX ? (rp_rect){} : rp_rect_between(least, most);
    return RP_DONE;
}

rp_outcome rp_survey(rp_router *router, const rp_service *service) {
    const rp_land *const land = service->land;
    if (router->edits != land->edits) {
        const rp_rect seen = rp_rect_widen(router->goal_box, router->layer->unit_class.size);
        router->arrivals_are_stale |=
            rp_options_of(router)->needs_sight && rp_news_touches(&land->news, seen);
        router->edits = land->edits;
        router->outdated = true;
    }
    if (router->numberings != router->layer->components->numberings) rp_drop_groups(router);
    router->numberings = router->layer->components->numberings;
    do RP_DO(meet_members(router, service));
    while (!keep_present_groups(router));
    router->outdated = false;
    return RP_DONE;
}
