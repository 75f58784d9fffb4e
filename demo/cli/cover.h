/* The parts of `replan cover`. */
#ifndef DEMO_CLI_COVER_H
#define DEMO_CLI_COVER_H

#include "cli/input.h"

typedef struct cover_job {
    rp_coverage_def def;
    rp_coverage_zone zones[RP_MAX_ZONE_CORNERS];
    rp_pose corners[RP_MAX_ZONE_CORNERS];
    size_t corner_count;
    rp_pose dock;
    rp_coverage *coverage;
    deadline clock;
    rp_status status;
    rp_coverage_path route;
    rp_coverage_areas areas;
    uint8_t *states;
    uint64_t work;
    double seconds;
} cover_job;

/* Shows the floor as it will be once the route has been driven, and marks that in `states`. Does
 * nothing unless a picture was asked for. */
bool save_cover_picture(const input *file, cover_job *it, problem *why);

#endif
