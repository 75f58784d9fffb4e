/* The commands and options that there are, and the help that lists them. */
#ifndef DEMO_CLI_USAGE_H
#define DEMO_CLI_USAGE_H

#include "cli/settings.h"
#include "common/options.h"

/* An option's scope is the commands and the kinds of file that it applies to. */
enum {
    FOR_ROUTE = 1 << ROUTE,
    FOR_DRIVE = 1 << DRIVE,
    FOR_COMPARE = 1 << COMPARE,
    FOR_SCEN = 1 << SCEN,
    FOR_FLEET = 1 << FLEET,
    FOR_COVER = 1 << COVER,
    FOR_INFO = 1 << INFO,
    FOR_TRIPS = FOR_ROUTE | FOR_DRIVE | FOR_COMPARE,
    FOR_SEARCHES = FOR_TRIPS | FOR_SCEN,
    ON_FIRST_KIND = 1 << HELP,
    ON_GRIDS = ON_FIRST_KIND << GRID_FILE,
    ON_ROBOTS = ON_FIRST_KIND << ROBOT_FILE,
    ON_GRAPHS = ON_FIRST_KIND << GRAPH_FILE,
    ON_SCENARIOS = ON_FIRST_KIND << SCENARIO_FILE,
    ON_ANY = ON_GRIDS | ON_ROBOTS | ON_GRAPHS | ON_SCENARIOS,
    FOR_VEHICLES = FOR_ROUTE | FOR_DRIVE | ON_ROBOTS,
    ANYWHERE = FOR_SEARCHES | FOR_FLEET | FOR_COVER | FOR_INFO | ON_ANY
};

typedef struct command_usage {
    const char *name, *arguments, *purpose;
    unsigned scope;    /* the kinds of file that it reads */
    const char *reads; /* the same in words */
} command_usage;

extern const command_usage commands[COMMAND_COUNT];

enum {
    FROM,
    TO,
    ALGORITHM,
    HEURISTIC,
    WEIGHT,
    LANDMARKS,
    MOVES,
    KERNEL,
    RADIUS,
    FOOTPRINT,
    TURNING_RADIUS,
    REVERSE,
    LIMITS,
    UNKNOWN,
    TOLERANCE,
    RANGE,
    COORDINATES,
    AGENTS,
    SOLVER,
    STEPS,
    DELAY,
    ALLOW_CYCLES,
    SEED,
    TOOL_WIDTH,
    OVERLAP,
    THOROUGHNESS,
    ZONES,
    KEEP_OUT,
    MAP,
    TIME_LIMIT,
    PICTURE,
    JSON,
    SHOW_HELP,
    SHOW_VERSION,
    OPTION_COUNT
};

extern const option options[OPTION_COUNT + 1];

/* On one command, with only the options that it takes; or, for HELP, on them all. */
void print_help(command topic);

#endif
