#include "referee.h"

#include <math.h>
#include <string.h>

#include "need.h"
#include "support/random.h"
#include "support/stopwatch.h"

constexpr double ENOUGH = 0.99;    /* the share that must arrive */
constexpr double TOLERANCE = 0.1;  /* of an overlap, as a share of the radii */
constexpr double SETTLING = 0.5;   /* in walks */
constexpr int32_t LAST_TICKS = 10; /* over which restlessness is taken */
constexpr int32_t BUILDING_SIDE = 3;
constexpr int32_t TICKS_PER_BUILDING = 10;

typedef struct pitch {
    const scene *job;
    const mover *library;
    void *state;
    uint32_t count; /* of units */
    double widest;  /* of their radii */
    spot *at;
    bool *walls; /* for each cell */
    bool *was_in_wall;
    /* Lists of the units in each cell, as their numbers plus 1. Empty between ticks. */
    uint32_t *first, *next;
    uint64_t seed;
} pitch;

static double radius_of(const pitch *it, uint32_t unit) {
    return RADIUS_PER_SIZE * it->job->units[unit].size;
}

static double length(double x, double y) { return sqrt(x * x + y * y); }

static double outside(double at, int32_t low, int32_t extent) {
    if (at < low) return low - at;
    return at > low + extent ? at - low - extent : 0;
}

static double distance_to(rp_rect area, spot from) {
    return length(outside(from.x, area.x, area.width), outside(from.y, area.y, area.height));
}

static rp_rect cells_near(spot centre, double range) {
    const int32_t x = (int32_t)floor(centre.x - range), y = (int32_t)floor(centre.y - range);
    return (rp_rect){x, y, (int32_t)floor(centre.x + range) - x + 1,
                     (int32_t)floor(centre.y + range) - y + 1};
}

/* Walls */

static bool is_on_map(const pitch *it, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < it->job->width && y < it->job->height;
}

static void mark_wall(pitch *it, rp_rect wall) {
    for (int32_t y = wall.y; y < wall.y + wall.height; y++)
        for (int32_t x = wall.x; x < wall.x + wall.width; x++)
            it->walls[y * it->job->width + x] = true;
}

static bool touches_wall(const pitch *it, spot centre, double range) {
    const rp_rect near = cells_near(centre, range);
    for (int32_t y = near.y; y < near.y + near.height; y++)
        for (int32_t x = near.x; x < near.x + near.width; x++)
            if ((!is_on_map(it, x, y) || it->walls[y * it->job->width + x]) &&
                distance_to((rp_rect){x, y, 1, 1}, centre) < range)
                return true;
    return false;
}

/* Every library is offered the same sites. One is passed over if a unit stands there, or if it is
 * so near another that they might wall a unit in. */
static bool find_site(pitch *it, rp_rect *site) {
    const rp_rect zone = it->job->sites;
    *site = (rp_rect){.width = BUILDING_SIDE, .height = BUILDING_SIDE};
    site->x = zone.x + random_below(&it->seed, zone.width - BUILDING_SIDE);
    site->y = zone.y + random_below(&it->seed, zone.height - BUILDING_SIDE);
    for (uint32_t unit = 0; unit < it->count; unit++)
        if (distance_to(*site, it->at[unit]) < 2 * radius_of(it, unit)) return false;
    const spot centre = {site->x + BUILDING_SIDE / 2., site->y + BUILDING_SIDE / 2.};
    return !touches_wall(it, centre, BUILDING_SIDE);
}

/* Units */

static uint32_t *list_at(const pitch *it, spot at) {
    const int32_t x = (int32_t)floor(at.x), y = (int32_t)floor(at.y);
    return is_on_map(it, x, y) ? &it->first[y * it->job->width + x] : nullptr;
}

static bool overlaps_another(const pitch *it, uint32_t unit) {
    const spot at = it->at[unit];
    const rp_rect near = cells_near(at, radius_of(it, unit) + it->widest);
    for (int32_t y = near.y; y < near.y + near.height; y++)
        for (int32_t x = near.x; x < near.x + near.width; x++) {
            if (!is_on_map(it, x, y)) continue;
            for (uint32_t link = it->first[y * it->job->width + x]; link;
                 link = it->next[link - 1]) {
                const uint32_t other = link - 1;
                const double least = (1 - TOLERANCE) * (radius_of(it, unit) + radius_of(it, other));
                if (other != unit && length(at.x - it->at[other].x, at.y - it->at[other].y) < least)
                    return true;
            }
        }
    return false;
}

static double share_overlapping(pitch *it) {
    const uint32_t count = it->count;
    for (uint32_t unit = 0; unit < count; unit++) {
        uint32_t *const list = list_at(it, it->at[unit]);
        if (!list) continue;
        it->next[unit] = *list;
        *list = unit + 1;
    }
    uint32_t found = 0;
    for (uint32_t unit = 0; unit < count; unit++) found += overlaps_another(it, unit);
    for (uint32_t unit = 0; unit < count; unit++) {
        uint32_t *const list = list_at(it, it->at[unit]);
        if (list) *list = 0;
    }
    return (double)found / count;
}

static double share_arrived(const pitch *it) {
    uint32_t ordered = 0, arrived = 0;
    for (uint32_t unit = 0; unit < it->count; unit++) {
        if (it->job->units[unit].order == NO_ORDER) continue;
        const errand order = it->job->orders[it->job->units[unit].order];
        ordered++;
        arrived += distance_to(order.goal, it->at[unit]) <= order.near;
    }
    return ordered > 0 ? (double)arrived / ordered : 1;
}

static uint64_t digest(uint64_t so_far, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits ^= so_far;
    return random_bits(&bits);
}

/* Returns the units' mean speed, as a share of full speed. */
static double inspect(pitch *it, verdict *result) {
    double moved = 0;
    for (uint32_t unit = 0; unit < it->count; unit++) {
        const spot now = it->library->position(it->state, unit);
        moved += length(now.x - it->at[unit].x, now.y - it->at[unit].y);
        it->at[unit] = now;
        result->trail = digest(digest(result->trail, now.x), now.y);
        if (it->was_in_wall[unit]) continue;
        it->was_in_wall[unit] = touches_wall(it, now, (1 - TOLERANCE) * radius_of(it, unit));
        result->in_walls += it->was_in_wall[unit];
    }
    result->overlap = fmax(result->overlap, share_overlapping(it));
    result->arrived = share_arrived(it);
    return moved / it->count / SPEED;
}

/* The game */

/* Returns the microseconds that count. */
static double play_tick(pitch *it, bool may_build) {
    double spent = 0;
    rp_rect site;
    if (may_build && find_site(it, &site)) {
        mark_wall(it, site);
        const double began = now_us();
        it->library->build(it->state, site);
        spent = now_us() - began;
    }
    if (it->library->prepare) it->library->prepare(it->state);
    const double began = now_us();
    it->library->tick(it->state);
    return spent + (now_us() - began);
}

static void march(pitch *it, verdict *result) {
    const scene *const job = it->job;
    double spent = 0;
    int32_t tick = 0;
    for (; !result->in_time && tick < job->most_walks * job->walk; tick++) {
        const double us = play_tick(it, job->sites.width > 0 && tick % TICKS_PER_BUILDING == 0 &&
                                            tick < job->walk);
        spent += us;
        if (tick == 0)
            result->first_ms = us / 1000;
        else
            result->slowest_ms = fmax(result->slowest_ms, us / 1000);
        (void)inspect(it, result);
        result->in_time = result->arrived >= ENOUGH;
    }
    result->unit_us = spent / tick / job->unit_count;
    result->walks = tick / job->walk;
}

static void settle(pitch *it, verdict *result) {
    const int32_t wait = result->in_time ? (int32_t)(SETTLING * it->job->walk) : 0;
    for (int32_t tick = 0; tick < wait + LAST_TICKS; tick++) {
        (void)play_tick(it, false);
        const double speed = inspect(it, result);
        if (tick >= wait) result->restless += speed / LAST_TICKS;
    }
}

verdict play_scene(const scene *job, const mover *library) {
    void *const state = library->begin(job, library->settings);
    if (!state) return (verdict){};
    const size_t cells = (size_t)job->width * (size_t)job->height;
    pitch it = {.job = job,
                .library = library,
                .state = state,
                .count = job->unit_count,
                .at = zeroed(job->unit_count, sizeof *it.at),
                .walls = zeroed(cells, sizeof *it.walls),
                .was_in_wall = zeroed(job->unit_count, sizeof *it.was_in_wall),
                .first = zeroed(cells, sizeof *it.first),
                .next = zeroed(job->unit_count, sizeof *it.next),
                .seed = job->seed};
    for (uint32_t i = 0; i < job->wall_count; i++) mark_wall(&it, job->walls[i]);
    for (uint32_t i = 0; i < job->unit_count; i++) {
        it.at[i] = job->units[i].start;
        it.widest = fmax(it.widest, radius_of(&it, i));
    }
    verdict result = {.played = true};
    march(&it, &result);
    settle(&it, &result);
    library->end(state);
    free(it.at);
    free(it.walls);
    free(it.was_in_wall);
    free(it.first);
    free(it.next);
    return result;
}
