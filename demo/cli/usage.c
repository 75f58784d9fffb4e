#include "cli/usage.h"

const command_usage commands[COMMAND_COUNT] = {
    [ROUTE] = {"route", "FILE --from A --to B", "Find one path", ON_ANY & ~ON_SCENARIOS,
               "a .map, .yaml or .gr file"},
    [DRIVE] = {"drive", "FILE --from A --to B", "Discover the map on the way, replanning",
               ON_GRIDS | ON_ROBOTS, "a .map or .yaml file"},
    [COMPARE] = {"compare", "FILE --from A --to B", "Put one query to every algorithm",
                 ON_ANY & ~ON_SCENARIOS, "a .map, .yaml or .gr file"},
    [SCEN] = {"scen", "FILE.scen", "Check every scenario's published length", ON_SCENARIOS,
              "a .scen file"},
    [FLEET] = {"fleet", "FILE.scen --agents N", "Move many agents at once, without collisions",
               ON_SCENARIOS, "a .scen file"},
    [COVER] = {"cover", "FILE.yaml --from DOCK", "Pass over all the floor, and return", ON_ROBOTS,
               "a .yaml file"},
    [INFO] = {"info", "FILE", "Show what was read", ON_ANY, "a .map, .yaml, .gr or .scen file"},
};

static const char *kernel_choices(int index) { return rp_kernel_name((rp_kernel)index); }

static const char *solver_choices(int index) {
    return rp_fleet_solver_name((rp_fleet_solver)index);
}

static const char *heuristic_choices(int index) {
    return index < RP_HEURISTIC_CUSTOM ? rp_heuristic_name((rp_heuristic)index) : nullptr;
}

static const char *moves_choices(int index) {
    return (const char *[]){"8", "8-cut-corners", "8-squeeze", "4", nullptr}[index];
}

static const char *unknown_choices(int index) {
    return (const char *[]){"avoid", "dear", "blocked", "free", nullptr}[index];
}

const option options[OPTION_COUNT + 1] = {
    [FROM] = {"from", "PLACE", "The start, or the dock", nullptr, FOR_TRIPS | FOR_COVER | ON_ANY},
    [TO] = {"to", "PLACE", "The goal", nullptr, FOR_TRIPS | ON_ANY},
    [ALGORITHM] = {"algorithm", "NAME", "The search:", algorithm_choices,
                   FOR_ROUTE | FOR_DRIVE | FOR_SCEN | ON_ANY},
    [HEURISTIC] = {"heuristic", "NAME", "For searches from scratch:", heuristic_choices,
                   FOR_SEARCHES | ON_ANY},
    [WEIGHT] = {"weight", "W", "For weighted-astar and dynamic-astar (1.5)", nullptr,
                FOR_SEARCHES | ON_ANY},
    [LANDMARKS] = {"landmarks", "N", "Index a .map or .gr first (0; 12 for hierarchical)", nullptr,
                   FOR_SEARCHES | ON_GRIDS | ON_GRAPHS | ON_SCENARIOS},
    [MOVES] = {"moves", "RULE", "Steps on a .map:", moves_choices,
               FOR_SEARCHES | ON_GRIDS | ON_SCENARIOS},
    [KERNEL] = {"kernel", "NAME", "Instructions on a .map:", kernel_choices,
                FOR_SEARCHES | FOR_INFO | ON_GRIDS | ON_SCENARIOS},
    [RADIUS] = {"radius", "METRES", "The robot's radius on a .yaml (0.22)", nullptr,
                FOR_TRIPS | FOR_COVER | FOR_INFO | ON_ROBOTS},
    [FOOTPRINT] = {"footprint", "CORNERS", "A vehicle's body: \"[[x,y],...]\" about its axle",
                   nullptr, FOR_VEHICLES},
    [TURNING_RADIUS] = {"turning-radius", "METRES", "A vehicle's; 0 turns on the spot (0)", nullptr,
                        FOR_VEHICLES},
    [REVERSE] = {"reverse", nullptr, "The vehicle may drive backwards", nullptr, FOR_VEHICLES},
    [LIMITS] = {"limits", "V,W,A,B", "Speed, turn rate, and their changes (1,1.5,1,3)", nullptr,
                FOR_DRIVE | ON_ROBOTS},
    [UNKNOWN] = {"unknown", "RULE", "Unknown space on a .yaml:", unknown_choices,
                 FOR_TRIPS | FOR_INFO | ON_ROBOTS},
    [TOLERANCE] = {"tolerance", "METRES", "How near a blocked goal on a .yaml will do (0)", nullptr,
                   FOR_TRIPS | ON_ROBOTS},
    [RANGE] = {"range", "DISTANCE", "How far drive sees (20 cells, or 3 metres)", nullptr,
               FOR_DRIVE | ON_ANY},
    [COORDINATES] = {"coordinates", "FILE", "The .co file for a .gr (the one beside it)", nullptr,
                     FOR_TRIPS | FOR_INFO | ON_GRAPHS},
    [AGENTS] = {"agents", "N", "A fleet's size: the first N lines are its trips", nullptr,
                FOR_FLEET | ON_ANY},
    [SOLVER] = {"solver", "NAME", "For a fleet:", solver_choices, FOR_FLEET | ON_ANY},
    [STEPS] = {"steps", "T", "Drive the fleet so long, with later lines as new goals", nullptr,
               FOR_FLEET | ON_ANY},
    [DELAY] = {"delay", "P", "With --steps, the chance that a move is held up (0)", nullptr,
               FOR_FLEET | ON_ANY},
    [ALLOW_CYCLES] = {"allow-cycles", nullptr, "A fleet may move round a loop in one step", nullptr,
                      FOR_FLEET | ON_ANY},
    [SEED] = {"seed", "N", "For a fleet's ties and delays (0)", nullptr, FOR_FLEET | ON_ANY},
    [TOOL_WIDTH] = {"tool-width", "METRES", "What cover sweeps in one pass (twice the radius)",
                    nullptr, FOR_COVER | ON_ANY},
    [OVERLAP] = {"overlap", "METRES", "How far its lanes overlap (0)", nullptr, FOR_COVER | ON_ANY},
    [THOROUGHNESS] = {"thoroughness", "SHARE", "The least of the floor that it covers (0.99)",
                      nullptr, FOR_COVER | ON_ANY},
    [ZONES] = {"zones", "POLYGONS", "Cover only these: \"[[x,y],...], [[x,y],...]\"", nullptr,
               FOR_COVER | ON_ANY},
    [KEEP_OUT] = {"keep-out", "POLYGONS", "Keep the body out of these", nullptr,
                  FOR_COVER | ON_ANY},
    [MAP] = {"map", "FILE", "The .map for a .scen (the one that it names)", nullptr,
             FOR_SCEN | FOR_FLEET | ON_ANY},
    [TIME_LIMIT] = {"time-limit", "SECONDS", "For each search (none; 2 in compare, 10 in fleet)",
                    nullptr, FOR_SEARCHES | FOR_FLEET | FOR_COVER | ON_ANY},
    [PICTURE] = {"picture", "FILE.png", "Draw the map and the path", nullptr,
                 FOR_ROUTE | FOR_DRIVE | FOR_FLEET | FOR_COVER | FOR_INFO | ON_ANY},
    [JSON] = {"json", nullptr, "Print one JSON object", nullptr, ANYWHERE},
    [SHOW_HELP] = {"help", nullptr, "Print this", nullptr, ANYWHERE},
    [SHOW_VERSION] = {"version", nullptr, "Print the version", nullptr, ANYWHERE},
};

static void print_synopsis(const command_usage *it) {
    constexpr int purpose_column = 39;
    const int column = printf("  replan %s %s", it->name, it->arguments);
    printf("%*s%s\n", purpose_column - column, "", it->purpose);
}

static void print_places(command topic) {
    if (topic == COVER)
        printf("The dock is X,Y in metres, or X,Y,YAW with the way that it faces in radians.\n\n");
    if (topic != HELP && !(FOR_TRIPS & 1U << topic)) return;
    printf("A place is X,Y in cells on a Moving AI .map, X,Y in metres on a map_server\n"
           ".yaml, and a node id on a DIMACS .gr. A vehicle's is X,Y,YAW, in radians; its\n"
           "goal may be X,Y, for any heading.\n\n");
}

static void print_options_of(command topic) {
    option taken[OPTION_COUNT + 1] = {};
    size_t count = 0;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (topic == HELP || options[i].scope & 1U << topic) taken[count++] = options[i];
    printf("Options (the default is in brackets, or is the first choice):\n");
    print_options(taken);
}

void print_help(command topic) {
    if (topic == HELP) {
        printf("Paths on maps and graphs. `replan COMMAND --help` tells of one command.\n\n");
        for (size_t i = 0; i < COMMAND_COUNT; i++) print_synopsis(&commands[i]);
        printf("\n");
    } else {
        print_synopsis(&commands[topic]);
        printf("\nIt reads %s.\n\n", commands[topic].reads);
    }
    print_places(topic);
    print_options_of(topic);
    printf("\nThe exit status is 0 for an answer; 1 for none, as with no path, a spent time\n"
           "limit or a mismatch; and 2 for bad input.\n");
}
