/* The fleet scene's part of the panel. */
#include "live/scenes/fleet/picture.h"

static uint64_t count_broken(const cart_fleet *all) {
    uint64_t count = 0;
    for (size_t i = 0; i < CARTS; i++) count += all->carts[i].broken;
    return count;
}

void draw_fleet_figures(app *it, painter *brush, box *room) {
    static const swatch key[] = {
        {INK_FETCHING, INK_FETCHING, "fetching"}, {0x1c3144, INK_CHOSEN, "cleared cell"},
        {INK_CARRYING, INK_CARRYING, "carrying"}, {INK_STATION, INK_STATION, "station"},
        {INK_ALARM, INK_ALARM, "broken down"},    {0x341e2b, INK_ALARM, "shut aisle"}};
    const cart_fleet *const all = it->world->state;
    draw_tick_times(it, brush, room, 150);
    draw_count(brush, room, "Vehicles", CARTS);
    draw_count(brush, room, "Broken down", count_broken(all));
    draw_measure(brush, room, "Goals reached", all->goals_a_step, "a step");
    draw_count(brush, room, "Longest wait now, in steps", longest_wait(it->world));
    draw_count(brush, room, "Deliveries", all->deliveries);
    draw_rule(brush, room);
    draw_swatches(brush, room, key, COUNT_OF(key));
}
