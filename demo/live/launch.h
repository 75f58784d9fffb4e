/* What the demo's command line asks for. */
#ifndef DEMO_LIVE_LAUNCH_H
#define DEMO_LIVE_LAUNCH_H

#include "live/sim/world.h"

typedef struct launch {
    bool only_asking; /* for the help or the version, which has been printed */
    world_def world;
    point size;
    bool size_given, paused, trace;
    int64_t frames; /* 0 for no end */
    const char *screenshot;
} launch;

bool read_launch(int argc, char **argv, launch *asked, problem *why);

#endif
