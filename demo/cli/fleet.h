/* The parts of `replan fleet`. */
#ifndef DEMO_CLI_FLEET_H
#define DEMO_CLI_FLEET_H

#include "cli/commands.h"
#include "cli/scenario_map.h"

/* Of a run with --steps, only so many of the last cells are drawn. */
enum { LONGEST_TRAIL = 24 };

/* Agent i has begun at the start of line i, and has that line's goal. */
typedef struct fleet_job {
    const settings *asked;
    const rp_scenarios *lines;
    scenario_map map;
    rp_fleet *fleet;
    uint32_t agents;
    instant began; /* once the files were read */
} fleet_job;

/* With --steps. */
outcome run_shift(const fleet_job *job, report *out, problem *why);

/* Does nothing unless a picture was asked for. `paths` has one for each agent, or is null. */
bool save_fleet_picture(const fleet_job *job, const rp_timed_path *paths, problem *why);

#endif
