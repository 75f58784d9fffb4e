#include "live/scenes/fleet/picture.h"

/* The floor */

static void draw_tile(const app *it, canvas *page, rp_cell cell, double side, colour ink) {
    draw_rounded_box(page, to_pixel_box(it->view, box_round(centre_of(cell), side / 2)),
                     0.12 * it->view.scale, ink);
}

static void draw_shelf(const app *it, canvas *page, rp_rect shelf) {
    for (rp_cell cell = {.y = shelf.y}; cell.y < shelf.y + shelf.height; cell.y++)
        for (cell.x = shelf.x; cell.x < shelf.x + shelf.width; cell.x++)
            draw_tile(it, page, cell, 0.6, crate_ink(cell.x, cell.y));
}

static void draw_station(const app *it, canvas *page, station which) {
    draw_tile(it, page, which.desk, 0.7, INK_STATION);
    draw_tile(it, page, which.stand, 0.9, faded(INK_STATION, 0.2));
}

void shut_aisle_symbol(canvas *page, box area, colour ink) {
    const double cell = area.height / AISLE_WIDTH, bar = 0.25 * cell;
    draw_box(page, area, faded(ink, 0.16));
    for (int i = 0; i + AISLE_WIDTH <= lround(area.width / cell); i++)
        draw_line(page, (point){area.x + i * cell + bar, area.y + area.height - bar},
                  (point){area.x + i * cell + area.height - bar, area.y + bar}, 0.1 * cell,
                  faded(ink, 0.35));
    draw_box(page, (box){area.x, area.y, bar, area.height}, ink);
    draw_box(page, (box){area.x + area.width - bar, area.y, bar, area.height}, ink);
}

static void draw_stockroom(const app *it, canvas *page, const stockroom *floor) {
    for (size_t i = 0; i < SHELVES; i++) draw_shelf(it, page, floor->shelves[i]);
    for (size_t i = 0; i < STATIONS; i++) draw_station(it, page, floor->stations[i]);
    for (size_t i = 0; i < AISLES; i++)
        if (floor->aisles[i].shut)
            shut_aisle_symbol(page, pixels_of(it, floor->aisles[i].area), INK_ALARM);
}

/* The carts */

static colour ink_of(const cart *which) {
    return which->broken ? INK_ALARM : which->loaded ? INK_LOAD : INK_EMPTY_CART;
}

static void draw_clearance(const app *it, canvas *page, const cart *which) {
    for (uint32_t i = 0; i < which->move.cleared; i++)
        draw_tile(it, page, which->move.cells[i], 0.86, faded(ink_of(which), CLEARANCE_TINT));
}

/* In cells, along the cart from its middle. */
static void draw_cart_part(const app *it, canvas *page, const cart *which, double back,
                           double front, double width, colour ink) {
    const point ahead = {which->at.x + cos(which->heading), which->at.y + sin(which->heading)};
    draw_plank(page, to_pixel(it->view, between(which->at, ahead, back)),
               to_pixel(it->view, between(which->at, ahead, front)), width * it->view.scale, ink);
}

static void draw_cart(const app *it, canvas *page, const cart *which) {
    const double nose = CART_LENGTH / 2;
    const colour ink = ink_of(which);
    const colour deck = mix(ink, INK_GROUND, which->loaded ? 110 : 150);
    draw_cart_part(it, page, which, -nose, nose, CART_WIDTH, ink);
    draw_cart_part(it, page, which, 0.1 - nose, 0.1, CART_WIDTH - 0.2, deck);
    draw_cart_part(it, page, which, nose - 0.14, nose, CART_WIDTH - 0.2, INK_PATH);
    if (which->broken)
        draw_ring(page, to_pixel(it->view, which->at), 0.8 * it->view.scale, 2 * it->unit, ink);
}

/* Shows what a click would hit. */
static void draw_aim(const app *it, canvas *page) {
    cart_fleet *const all = it->world->state;
    const point at = to_map(it->view, it->pointer);
    const cart *const vehicle = it->tool == SELECT_TOOL ? cart_at(it->world, at) : nullptr;
    const aisle *const way = aisle_at(&all->floor, at);
    if (vehicle) {
        draw_ring(page, to_pixel(it->view, vehicle->at), 0.8 * it->view.scale, it->unit, INK_PATH);
        draw_goal(page, to_pixel(it->view, centre_of(vehicle->goal)), 6 * it->unit);
    } else if (way) {
        draw_frame(page, pixels_of(it, way->area), hairline(it), INK_PATH);
    }
}

void draw_fleet(const app *it, canvas *page) {
    const cart_fleet *const all = it->world->state;
    draw_stockroom(it, page, &all->floor);
    for (size_t i = 0; i < CARTS; i++) draw_clearance(it, page, &all->carts[i]);
    for (size_t i = 0; i < CARTS; i++) draw_cart(it, page, &all->carts[i]);
    if (is_hovering(it) && it->tool != PAN_TOOL) draw_aim(it, page);
}
