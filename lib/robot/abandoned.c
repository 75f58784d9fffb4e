#include "robot/abandoned.h"

/* Courses that are nearer than this many cells differ only by how they were smoothed. */
constexpr double LEAST_GAP = 2;

static bool returns_to(rp_vector place, rp_stretch held, rp_stretch rival) {
    const double gap = rp_find_foot(held, place, LEAST_GAP).distance;
    return gap >= LEAST_GAP && rp_find_foot(rival, place, gap / 2).distance < gap / 2;
}

/* A swerve is forgotten before another route, and an old one before a new. */
static double worth(const rp_abandoned *routes, const rp_abandoned_place *place) {
    return place->gap / ((double)(routes->now - place->since) + routes->settle_calls);
}

static void remember(rp_abandoned *routes, rp_vector point, rp_stretch taken) {
    const double gap = rp_find_foot(taken, point, LEAST_GAP).distance;
    if (gap < LEAST_GAP) return;
    rp_abandoned_place *slot = routes->places;
    if (routes->count < RP_MOST_ABANDONED)
        slot += routes->count++;
    else
        for (size_t i = 1; i < RP_MOST_ABANDONED; i++)
            if (worth(routes, &routes->places[i]) < worth(routes, slot)) slot = &routes->places[i];
    *slot = (rp_abandoned_place){point, gap, routes->now, routes->round};
}

void rp_abandon(rp_abandoned *routes, const rp_grid *grid, rp_stretch old, rp_stretch taken) {
    if (routes->settle_calls == 0) return;
    for (size_t i = routes->count; i-- > 0;)
        if (returns_to(routes->places[i].point, old, taken))
            routes->places[i] = routes->places[--routes->count];
    remember(routes, rp_widest_gap(old, taken).point, taken);
    if (rp_stretch_cost(old) == RP_INFINITE)
        remember(routes, rp_point_at(rp_find_blockage(grid, old).first), taken);
}

void rp_begin_round(rp_abandoned *routes, rp_stretch held, double sidestep) {
    routes->round++;
    if (routes->count == 0) return;
    rp_abandoned_place *const place = &routes->places[routes->round % routes->count];
    if (place->gap <= sidestep && rp_find_foot(held, place->point, sidestep).distance > sidestep)
        *place = routes->places[--routes->count];
}

bool rp_may_return(rp_abandoned *routes, rp_stretch held, rp_stretch rival) {
    bool settled = true;
    for (size_t i = 0; i < routes->count; i++) {
        rp_abandoned_place *const place = &routes->places[i];
        if (!returns_to(place->point, held, rival)) continue;
        if (place->round + 1 < routes->round) place->since = routes->now - 1;
        place->round = routes->round;
        settled &= (double)(routes->now - place->since) >= routes->settle_calls;
    }
    return settled;
}
