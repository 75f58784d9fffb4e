/* The goal runs away, by a planner of its own, to whichever stop is safest. */
#include "live/scenes/journey/journey.h"
#include "live/sim/terrain.h"

enum { TREES = 130 };

static const double quarry_pace = 0.7; /* beside the unit's */

typedef struct quarry {
    navigator mind;
    point refuge;
    double owed;
} quarry;

static point stop_farthest_from(const world *it, point a, point b) {
    point best = it->stops[0];
    for (const point *stop = it->stops; stop < it->stops + it->stop_count; stop++)
        if (MIN(distance(*stop, a), distance(*stop, b)) > MIN(distance(best, a), distance(best, b)))
            best = *stop;
    return best;
}

static bool build_chase(world *it, problem *why) {
    quarry *const prey = it->state;
    if (!world_make_map(it, &grid_navigation, SCENE_WIDTH, SCENE_HEIGHT, why)) return false;
    lay_blobs(it, 50, 0.7, HEAVY);
    for (int i = 0; i < TREES; i++) {
        const double x = world_random(it, 0, it->width), y = world_random(it, 0, it->height);
        lay_shape(it, disc((point){x, y}, world_random(it, 4, 12)), WALL);
    }
    if (!world_open(it, why)) return false;
    scatter_obstacles(it, 16, 5, 8, 0.35);
    prey->refuge = it->goal;
    const rp_status status = grid_navigation.open(&prey->mind, it, (method){.algorithm = RP_AUTO});
    return status == RP_OK || fail_with(why, status);
}

static void flee(world *it) {
    quarry *const prey = it->state;
    if (it->held) return;
    grid_navigation.learn(&prey->mind, it, world_bounds(it));
    grid_navigation.plan(&prey->mind, it, it->goal, prey->refuge, 0);
    if (follow_path(&prey->mind.path, quarry_pace * it->speed, &prey->owed, &it->goal) ||
        prey->mind.path.count == 0)
        prey->refuge = stop_farthest_from(it, it->unit, it->goal);
}

static void release_another(world *it) {
    quarry *const prey = it->state;
    prey->refuge = it->goal = stop_farthest_from(it, it->unit, it->unit);
}

static void free_quarry(world *it) { close_navigator(&((quarry *)it->state)->mind); }

const scene chase_scene = {
    .name = "chase",
    .state_size = sizeof(quarry),
    .build = build_chase,
    .tick = flee,
    .arrive = release_another,
    .destroy = free_quarry,
};
