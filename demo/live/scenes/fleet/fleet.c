#include "live/scenes/fleet/fleet.h"

#include <string.h>

constexpr uint32_t CLEARANCE = 3;
constexpr int STEPS_IN_MEAN = 50;
constexpr double SLOWEST = 0.09; /* cells a tick */
constexpr double FASTEST = 0.14;

static uint32_t agent_of(const cart_fleet *all, const cart *which) {
    return (uint32_t)(which - all->carts);
}

/* The user's doings */

/* Blocking its cells would trap whoever is in it. So each half becomes one-way, outwards. */
void set_aisle_shut(world *it, aisle *which, bool shut) {
    const cart_fleet *const all = it->state;
    if (which->shut == shut) return;
    which->shut = shut;
    rp_rect left = which->area, right = which->area;
    left.width /= 2;
    right.x += left.width;
    right.width -= left.width;
    rp_fleet_set_directions(all->fleet, left, RP_ANY_DIRECTION & ~(shut ? RP_PLUS_X : 0U));
    rp_fleet_set_directions(all->fleet, right, RP_ANY_DIRECTION & ~(shut ? RP_MINUS_X : 0U));
}

void set_cart_broken(world *it, cart *which, bool broken) {
    const cart_fleet *const all = it->state;
    which->broken = broken;
    which->speed = 0;
    which->entered = it->tick;
    rp_fleet_set_broken(all->fleet, agent_of(all, which), broken);
}

cart *cart_at(world *it, point at) {
    cart_fleet *const all = it->state;
    for (cart *each = all->carts; each < all->carts + CARTS; each++)
        if (distance(each->at, at) < 0.5) return each;
    return nullptr;
}

/* The work */

static void choose_goal(world *it, cart *which) {
    const cart_fleet *const all = it->state;
    which->goal = which->loaded ? all->floor.stations[random_index(it, STATIONS)].stand
                                : any_shelf_front(it, &all->floor);
    rp_fleet_set_goal(all->fleet, agent_of(all, which), &which->goal);
}

static void finish_trip(world *it, cart *which) {
    cart_fleet *const all = it->state;
    all->goals_in_step++;
    all->deliveries += which->loaded;
    which->loaded = !which->loaded;
    choose_goal(it, which);
}

static void run_cart(world *it, cart *which) {
    const cart_fleet *const all = it->state;
    const uint32_t agent = agent_of(all, which);
    rp_fleet_next(all->fleet, agent, &which->move);
    if (drive_cart(which)) {
        which->entered = it->tick;
        rp_fleet_set_position(all->fleet, agent, which->cell);
        rp_fleet_next(all->fleet, agent, &which->move);
    }
    const bool is_cut_off =
        which->move.status == RP_NO_PATH || which->move.status == RP_GOAL_BLOCKED;
    if (same_cell(which->cell, which->goal))
        finish_trip(it, which);
    else if (is_cut_off)
        choose_goal(it, which);
}

static void run_carts(world *it) {
    cart_fleet *const all = it->state;
    for (cart *each = all->carts; each < all->carts + CARTS; each++)
        if (!each->broken) run_cart(it, each);
}

static void count_step(cart_fleet *all) {
    all->steps++;
    const double weight = 1.0 / (double)MIN(all->steps, STEPS_IN_MEAN);
    all->goals_a_step += weight * (all->goals_in_step - all->goals_a_step);
    all->goals_in_step = 0;
}

static void tick_fleet(navigator *it, const world *on, point, point, uint64_t) {
    cart_fleet *const all = on->state;
    it->is_resting = on->tick < all->steps * TICKS_IN_STEP;
    if (it->is_resting) return;
    const instant began = now();
    const rp_status status = rp_fleet_tick(all->fleet, nullptr, nullptr);
    it->seconds = seconds_since(began);
    it->status = status == RP_PENDING ? RP_OK : status; /* the moves are safe meanwhile */
    count_step(all);
}

static const navigation fleet_navigation = {ON_A_GRID, .name = "rp_fleet", .learn = learn_weights,
                                            .plan = tick_fleet};

uint64_t longest_wait(const world *it) {
    const cart_fleet *const all = it->state;
    uint64_t ticks = 0;
    for (const cart *each = all->carts; each < all->carts + CARTS; each++)
        if (!each->broken) ticks = MAX(ticks, it->tick - each->entered);
    return ticks / TICKS_IN_STEP;
}

/* The scene */

/* Half begin with a load, so that they do not all reach the stations at once. */
static rp_status add_cart(world *it) {
    cart_fleet *const all = it->state;
    rp_cell cell;
    uint32_t agent;
    rp_status status;
    do {
        cell.x = (int32_t)world_random(it, 0, it->width);
        cell.y = (int32_t)world_random(it, 0, it->height);
        status = rp_fleet_add(all->fleet, cell, &agent);
    } while (status == RP_START_BLOCKED || status == RP_OCCUPIED);
    if (status != RP_OK) return status;
    all->carts[agent] = (cart){.cell = cell,
                               .at = centre_of(cell),
                               .top_speed = world_random(it, SLOWEST, FASTEST),
                               .loaded = agent % 2};
    choose_goal(it, &all->carts[agent]);
    return RP_OK;
}

static rp_status open_fleet(world *it, cart_fleet *all) {
    const rp_grid_def map = {it->width, it->height, .weights = it->terrain};
    rp_fleet_def def = rp_fleet_defaults();
    def.seed = it->def.seed;
    def.clearance = CLEARANCE;
    rp_status status = rp_grid_create(&map, &it->driver.grid);
    if (status == RP_OK) status = rp_fleet_create(it->driver.grid, &def, &all->fleet);
    for (int i = 0; i < CARTS && status == RP_OK; i++) status = add_cart(it);
    return status;
}

static bool build_fleet(world *it, problem *why) {
    cart_fleet *const all = it->state;
    if (!world_make_map(it, &fleet_navigation, STOCKROOM_WIDTH, STOCKROOM_HEIGHT, why))
        return false;
    lay_stockroom(it, &all->floor);
    memcpy(it->truth, it->terrain, world_area(it));
    const rp_status status = open_fleet(it, all);
    if (status != RP_OK) return fail_with(why, status);
    world_refresh(it, world_bounds(it));
    it->stale = true;
    return true;
}

static void free_fleet(world *it) { rp_fleet_destroy(((cart_fleet *)it->state)->fleet); }

const scene fleet_scene = {
    .name = "fleet",
    .state_size = sizeof(cart_fleet),
    .build = build_fleet,
    .tick = run_carts,
    .destroy = free_fleet,
};
