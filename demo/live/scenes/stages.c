#include "live/scenes/stages.h"

/* The first nine have number keys. */
const stage *const stages[] = {&traffic_stage, &fog_stage,   &maze_stage,     &chase_stage,
                               &robot_stage,   &city_stage,  &armies_stage,   &depots_stage,
                               &terrain_stage, &match_stage, &forklift_stage, &fleet_stage,
                               &vacuum_stage,  &file_stage};

const size_t stage_count = COUNT_OF(stages);
