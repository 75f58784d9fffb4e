/* What the command line asks for. */
#ifndef DEMO_CLI_SETTINGS_H
#define DEMO_CLI_SETTINGS_H

#include "common/map_files.h"

#include <replan/fleet_plan.h>

typedef enum command { ROUTE, DRIVE, COMPARE, SCEN, FLEET, COVER, INFO, HELP, VERSION } command;

enum { COMMAND_COUNT = HELP }; /* of those that read a file */
enum { LANDMARKS_NOT_GIVEN = -1 };

/* Texts are null, and numbers NaN, where no option gives them and there is no one default. */
typedef struct settings {
    command command;
    command topic; /* of HELP */
    bool json;
    const char *file;
    file_kind kind;
    const char *from, *to;
    const char *map, *coordinates, *picture;
    rp_algorithm algorithm;
    rp_guidance guidance;
    int64_t landmarks;
    rp_kernel kernel;
    rp_moves moves;
    rp_unknown_space unknown;
    bool avoids_unknown; /* it is blocked, unless there is then no path */
    double radius, tolerance, range, time_limit;
    bool is_vehicle; /* some option is given that only a vehicle has */
    bool reverses;
    const char *footprint, *limits;
    double turning_radius;
    int64_t agents, steps, seed; /* 0 where not given */
    double delay;
    rp_fleet_solver solver;
    bool allows_cycles;
    double tool_width, overlap, thoroughness;
    const char *zones, *keep_out;
} settings;

/* `json` is set even on failure. */
bool read_settings(int argc, char **argv, settings *asked, problem *why);

static inline rp_grid_planner_def grid_planner_def(const settings *asked, rp_algorithm algorithm) {
    rp_grid_planner_def def = rp_grid_planner_defaults();
    def.algorithm = algorithm;
    def.guidance = asked->guidance;
    return def;
}

#endif
