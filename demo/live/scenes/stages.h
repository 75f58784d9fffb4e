/* Every stage. Each is defined in the stage.c of its folder. */
#ifndef DEMO_LIVE_SCENES_STAGES_H
#define DEMO_LIVE_SCENES_STAGES_H

#include "live/ui/draw.h"

extern const stage traffic_stage, fog_stage, maze_stage, chase_stage, robot_stage, city_stage,
    terrain_stage, file_stage;
extern const stage armies_stage, depots_stage, match_stage, forklift_stage, fleet_stage,
    vacuum_stage;

#endif
