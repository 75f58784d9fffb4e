#include "live/scenes/fleet/picture.h"

/* What the first tools are for here. */
constexpr tool FLIP_TOOL = WALL_TOOL;
constexpr tool SHUT_TOOL = HEAVY_TOOL;

/* The mouse */

const control fleet_help[] = {{"Click aisle", "shut or open it"},
                              {"Click vehicle", "break down or repair it"},
                              {"Right drag", "open and repair"},
                              {"W H E P", "tool"},
                              {nullptr, nullptr}};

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

void disrupt_fleet(app *it, gesture made) {
    if (it->tool == FLIP_TOOL && !made.secondary) {
        if (made.phase == PRESS) flip(it->world, made.to);
        return;
    }
    const int dabs = 1 + (int)(2 * distance(made.from, made.to));
    for (int i = 1; i <= dabs; i++)
        shut_or_open(it->world, between(made.from, made.to, (double)i / dabs),
                     it->tool == SHUT_TOOL && !made.secondary);
}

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

static void draw_shut_aisle(const app *it, canvas *page, rp_rect cells) {
    const box area = pixels_of(it, cells);
    const double cell = it->view.scale, bar = 0.25 * cell;
    draw_box(page, area, faded(INK_ALARM, 0.16));
    for (int32_t i = 0; i + cells.height <= cells.width; i++)
        draw_line(page, (point){area.x + i * cell + bar, area.y + area.height - bar},
                  (point){area.x + i * cell + area.height - bar, area.y + bar}, 0.1 * cell,
                  faded(INK_ALARM, 0.35));
    draw_box(page, (box){area.x, area.y, bar, area.height}, INK_ALARM);
    draw_box(page, (box){area.x + area.width - bar, area.y, bar, area.height}, INK_ALARM);
}

static void draw_stockroom(const app *it, canvas *page, const stockroom *floor) {
    for (size_t i = 0; i < SHELVES; i++) draw_shelf(it, page, floor->shelves[i]);
    for (size_t i = 0; i < STATIONS; i++) draw_station(it, page, floor->stations[i]);
    for (size_t i = 0; i < AISLES; i++)
        if (floor->aisles[i].shut) draw_shut_aisle(it, page, floor->aisles[i].area);
}

/* The carts */

static colour ink_of(const cart *which) {
    return which->broken ? INK_ALARM : which->loaded ? INK_CARRYING : INK_FETCHING;
}

static void draw_clearance(const app *it, canvas *page, const cart *which) {
    for (uint32_t i = 0; i < which->move.cleared; i++)
        draw_tile(it, page, which->move.cells[i], 0.86, faded(ink_of(which), 0.14));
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
    const colour deck =
        which->loaded ? mix(INK_CARTON, INK_GROUND, 110) : mix(ink, INK_GROUND, 150);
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
    const cart *const vehicle = it->tool == FLIP_TOOL ? cart_at(it->world, at) : nullptr;
    const aisle *const way = aisle_at(&all->floor, at);
    if (vehicle) {
        draw_ring(page, to_pixel(it->view, vehicle->at), 0.8 * it->view.scale, it->unit, INK_PATH);
        draw_goal(page, to_pixel(it->view, centre_of(vehicle->goal)), 6 * it->unit);
    } else if (way) {
        draw_frame(page, pixels_of(it, way->area), MAX(round(it->unit), 1), INK_PATH);
    }
}

void draw_fleet(app *it, painter *brush) {
    const cart_fleet *const all = it->world->state;
    canvas *const page = &brush->page;
    draw_stockroom(it, page, &all->floor);
    for (size_t i = 0; i < CARTS; i++) draw_clearance(it, page, &all->carts[i]);
    for (size_t i = 0; i < CARTS; i++) draw_cart(it, page, &all->carts[i]);
    if (is_hovering(it) && it->tool != PAN_TOOL) draw_aim(it, page);
}
