/* How the fleet is handled, and its part of the panel. */
#include "live/scenes/fleet/picture.h"
#include "live/scenes/stages.h"

static void flip(world *on, point at) {
    cart_fleet *const all = on->state;
    cart *const vehicle = cart_at(on, at);
    aisle *const way = aisle_at(&all->floor, at);
    if (vehicle)
        set_cart_broken(on, vehicle, !vehicle->broken);
    else if (way)
        set_aisle_shut(on, way, !way->shut);
}

static void shut_or_open(world *on, point at, bool shut) {
    cart_fleet *const all = on->state;
    cart *const vehicle = cart_at(on, at);
    aisle *const way = aisle_at(&all->floor, at);
    if (way) set_aisle_shut(on, way, shut);
    if (vehicle && vehicle->broken && !shut) set_cart_broken(on, vehicle, false);
}

static void disrupt_fleet(app *it, gesture made) {
    if (it->tool == SELECT_TOOL && !made.secondary) {
        if (made.phase == PRESS) flip(it->world, made.to);
        return;
    }
    const int dabs = 1 + (int)(2 * distance(made.from, made.to));
    for (int i = 1; i <= dabs; i++)
        shut_or_open(it->world, between(made.from, made.to, (double)i / dabs),
                     it->tool == WALL_TOOL && !made.secondary);
}

static uint64_t count_broken(const cart_fleet *all) {
    uint64_t count = 0;
    for (size_t i = 0; i < CARTS; i++) count += all->carts[i].broken;
    return count;
}

static void describe_fleet(const app *it, report *out) {
    const cart_fleet *const all = it->world->state;
    add_figure(out, "Vehicles", count_label(CARTS));
    add_figure(out, "Broken down", count_label(count_broken(all)));
    add_figure(out, "Goals reached", amount_label(all->goals_a_step, "a step"));
    add_figure(out, "Longest wait now, in steps", count_label(longest_wait(it->world)));
    add_figure(out, "Deliveries", count_label(all->deliveries));

    add_symbol(out, "fetching", patch_symbol, INK_EMPTY_CART);
    add_symbol(out, "carrying", patch_symbol, INK_LOAD);
    add_symbol(out, "broken down", ring_symbol, INK_ALARM);
    add_symbol(out, "cleared cell", patch_symbol,
               mix(INK_GROUND, INK_EMPTY_CART, (uint32_t)(256 * CLEARANCE_TINT)));
    add_symbol(out, "station", patch_symbol, INK_STATION);
    add_symbol(out, "shut aisle", shut_aisle_symbol, INK_ALARM);
    add_cell(out, "wall or shelf", RP_BLOCKED, MARK_NONE);
}

static const mouse_use mouse = {disrupt_fleet,
                                SELECT_TOOL,
                                {[SELECT_TOOL] = "flip an aisle or a vehicle",
                                 [WALL_TOOL] = "shut aisles",
                                 [ERASE_TOOL] = "open aisles"},
                                "open aisles"};

const stage fleet_stage = {
    .scene = &fleet_scene,
    .shows = "Vehicles drive only through cells that the fleet has cleared, so none collide.",
    .to_try = "click an aisle, or a vehicle.",
    .mouse = &mouse,
    .draw = draw_fleet,
    .describe = describe_fleet,
};
