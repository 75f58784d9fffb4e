/* Caves that the unit has never seen. It forgets them again each time that it arrives. */
#include "live/scenes/journey/journey.h"
#include "live/sim/terrain.h"

enum { SIGHT = 64 };

static bool build_fog(world *it, problem *why) {
    if (!world_make_map(it, &grid_navigation, SCENE_WIDTH, SCENE_HEIGHT, why)) return false;
    lay_blobs(it, 24, 0.56, WALL);
    return world_open(it, why) && (world_lower_fog(it, SIGHT) || fail_with(why, RP_OUT_OF_MEMORY));
}

static void forget_the_way(world *it) {
    world_lower_fog(it, SIGHT);
    world_head_for_next_stop(it);
}

const scene fog_scene = {
    .name = "fog",
    .build = build_fog,
    .arrive = forget_the_way,
};
