/* The scenes in which one unit travels to one goal. All but the last make their maps from the seed.
 */
#ifndef DEMO_LIVE_SCENES_JOURNEY_JOURNEY_H
#define DEMO_LIVE_SCENES_JOURNEY_JOURNEY_H

#include "live/sim/world.h"

enum { ROUGH_WEIGHT = 2 }; /* of the terrain scene's fields */

extern const scene traffic_scene, city_scene, fog_scene, maze_scene, chase_scene, robot_scene;
extern const scene terrain_scene, file_scene;

/* Like world_make_map(), for a robot in that frame. */
bool make_robot_map(world *it, const rp_costmap *frame, problem *why);

void scatter_people(world *it, size_t count);

#endif
