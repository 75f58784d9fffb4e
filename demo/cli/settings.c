#include "cli/settings.h"

#include "common/basics.h"
#include "common/options.h"

#include <replan/graph_index.h>

#include <math.h>

/* The paths that a fleet drives are held until the end, at 8 bytes a cell. */
constexpr int64_t MOST_AGENT_STEPS = 100'000'000;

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

static const struct {
    const char *name;
    unsigned scope;
    const char *reads;
} commands[] = {
    [ROUTE] = {"route", ON_ANY & ~ON_SCENARIOS, "a .map, .yaml or .gr file"},
    [DRIVE] = {"drive", ON_GRIDS | ON_ROBOTS, "a .map or .yaml file"},
    [COMPARE] = {"compare", ON_ANY & ~ON_SCENARIOS, "a .map, .yaml or .gr file"},
    [SCEN] = {"scen", ON_SCENARIOS, "a .scen file"},
    [FLEET] = {"fleet", ON_SCENARIOS, "a .scen file"},
    [COVER] = {"cover", ON_ROBOTS, "a .yaml file"},
    [INFO] = {"info", ON_ANY, "a .map, .yaml, .gr or .scen file"},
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

static const option options[OPTION_COUNT + 1] = {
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

void print_help() {
    printf("Cheapest paths on maps and graphs.\n\n"
           "  replan route FILE --from A --to B    Find one path\n"
           "  replan drive FILE --from A --to B    Discover the map on the way, replanning\n"
           "  replan compare FILE --from A --to B  Put one query to every algorithm\n"
           "  replan scen FILE.scen                Check every scenario's published length\n"
           "  replan fleet FILE.scen --agents N    Move many agents at once, without collisions\n"
           "  replan cover FILE.yaml --from DOCK   Pass over all the floor, and return\n"
           "  replan info FILE                     Show what was read\n\n"
           "A place is X,Y in cells on a Moving AI .map, X,Y in metres on a map_server\n"
           ".yaml, and a node id on a DIMACS .gr. A vehicle's is X,Y,YAW, in radians; its\n"
           "goal may be X,Y, for any heading.\n\n"
           "Options (the default is in brackets, or is the first choice):\n");
    print_options(options);
    printf("\nThe exit status is 0 for an answer; 1 for no path, a negative cycle or a\n"
           "mismatch; and 2 for bad input.\n");
}

static bool read_command(const arguments *given, settings *asked, problem *why) {
    if (given->word_count == 0) return FAIL_USAGE(why, "name a command; see --help");
    size_t found = 0;
    while (found < COUNT_OF(commands) && !same_ignoring_case(given->words[0], commands[found].name))
        found++;
    if (found == COUNT_OF(commands))
        return FAIL_USAGE(
            why,
            "\"%s\" is not one of the commands route, drive, compare, scen, fleet, cover and info",
            given->words[0]);
    asked->command = (command)found;
    asked->file = given->words[1];
    if (!asked->file)
        return FAIL_USAGE(why, "%s needs %s", commands[found].name, commands[found].reads);
    asked->kind = kind_of_file(asked->file);
    if (commands[found].scope & (unsigned)ON_FIRST_KIND << asked->kind) return true;
    return FAIL_USAGE(why, "%s reads %s, not %s", commands[found].name, commands[found].reads,
                      asked->file);
}

/* An option that would be ignored is more likely a mistake than meant. */
static bool check_scopes(const arguments *given, const settings *asked, problem *why) {
    const char *const name = commands[asked->command].name;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!given->values[i]) continue;
        if (!(options[i].scope & 1U << asked->command))
            return FAIL_USAGE(why, "--%s does not apply to %s", options[i].name, name);
        if (!(options[i].scope & (unsigned)ON_FIRST_KIND << asked->kind))
            return FAIL_USAGE(why, "--%s does not apply to a file such as %s", options[i].name,
                              asked->file);
    }
    if (asked->command == INFO && asked->kind == SCENARIO_FILE && given->values[PICTURE])
        return FAIL_USAGE(why, "--picture does not apply to a file such as %s", asked->file);
    if (FOR_TRIPS & 1U << asked->command && !(given->values[FROM] && given->values[TO]))
        return FAIL_USAGE(why, "%s needs --from and --to", name);
    return true;
}

/* Otherwise an index would be built and timed, and seem to be of no use. */
static bool check_landmarks(const settings *asked, problem *why) {
    if (asked->landmarks <= 0 || asked->kind == GRAPH_FILE || landmarks_serve(asked->algorithm))
        return true;
    return FAIL_USAGE(
        why, "on a .map, --landmarks serves auto, dstar-lite, jps and hierarchical, not %s",
        rp_algorithm_name(asked->algorithm));
}

static bool read_vehicle(const arguments *given, settings *asked, problem *why) {
    asked->footprint = given->values[FOOTPRINT];
    asked->limits = given->values[LIMITS];
    asked->reverses = given->values[REVERSE];
    asked->is_vehicle =
        asked->footprint || asked->limits || asked->reverses || given->values[TURNING_RADIUS];
    for (int i = ALGORITHM; i <= WEIGHT && asked->is_vehicle; i++)
        if (given->values[i])
            return FAIL_USAGE(why, "--%s does not apply to a vehicle", options[i].name);
    if (asked->footprint && given->values[RADIUS])
        return FAIL_USAGE(why, "give --footprint or --radius, not both");
    return option_number(given, TURNING_RADIUS, 0, 1000, &asked->turning_radius, why);
}

static bool read_fleet(const arguments *given, settings *asked, problem *why) {
    const char *const *const values = given->values;
    asked->allows_cycles = values[ALLOW_CYCLES];
    if (asked->command == FLEET && !values[AGENTS]) return FAIL_USAGE(why, "fleet needs --agents");
    if (values[DELAY] && !values[STEPS]) return FAIL_USAGE(why, "--delay needs --steps");
    if (values[STEPS] && (values[SOLVER] || values[TIME_LIMIT]))
        return FAIL_USAGE(why, "--%s does not apply with --steps",
                          options[values[SOLVER] ? SOLVER : TIME_LIMIT].name);
    if (!option_whole_number(given, AGENTS, 1, RP_FLEET_MAX_AGENTS, &asked->agents, why) ||
        !option_whole_number(given, STEPS, 1, MOST_AGENT_STEPS / MAX(asked->agents, 1),
                             &asked->steps, why) ||
        !option_whole_number(given, SEED, 0, UINT32_MAX, &asked->seed, why) ||
        !option_number(given, DELAY, 0, 1, &asked->delay, why))
        return false;
    return asked->delay == 0 || !asked->allows_cycles ||
           FAIL_USAGE(why, "give --delay or --allow-cycles, not both: a cycle needs lockstep");
}

static bool read_cover(const arguments *given, settings *asked, problem *why) {
    if (asked->command == COVER && !given->values[FROM])
        return FAIL_USAGE(why, "cover needs --from, which is the dock");
    asked->zones = given->values[ZONES];
    asked->keep_out = given->values[KEEP_OUT];
    return option_number(given, TOOL_WIDTH, 0, 2000, &asked->tool_width, why) &&
           option_number(given, OVERLAP, 0, 1000, &asked->overlap, why) &&
           option_number(given, THOROUGHNESS, 0.5, 1, &asked->thoroughness, why);
}

static bool read_values(const arguments *given, settings *asked, problem *why) {
    int chosen[OPTION_COUNT] = {};
    for (int i = 0; i < OPTION_COUNT; i++)
        if (options[i].choices && !option_choice(given, i, &chosen[i], why)) return false;
    asked->algorithm = (rp_algorithm)chosen[ALGORITHM];
    asked->guidance.heuristic = (rp_heuristic)chosen[HEURISTIC];
    asked->solver = (rp_fleet_solver)chosen[SOLVER];
    asked->moves = (rp_moves)chosen[MOVES];
    asked->kernel = (rp_kernel)chosen[KERNEL];
    asked->avoids_unknown = chosen[UNKNOWN] == 0;
    asked->unknown =
        asked->avoids_unknown ? RP_UNKNOWN_BLOCKED : (rp_unknown_space)(chosen[UNKNOWN] - 1);
    asked->from = given->values[FROM];
    asked->to = given->values[TO];
    asked->map = given->values[MAP];
    asked->coordinates = given->values[COORDINATES];
    asked->picture = given->values[PICTURE];
    const int64_t most_landmarks = asked->kind == GRAPH_FILE ? (int64_t)RP_GRAPH_MAX_LANDMARKS
                                                             : (int64_t)RP_GRID_MAX_LANDMARKS;
    return option_number(given, WEIGHT, 1, 1000, &asked->guidance.weight, why) &&
           option_whole_number(given, LANDMARKS, 0, most_landmarks, &asked->landmarks, why) &&
           check_landmarks(asked, why) && read_vehicle(given, asked, why) &&
           read_fleet(given, asked, why) && read_cover(given, asked, why) &&
           option_number(given, RADIUS, 0, 1000, &asked->radius, why) &&
           option_number(given, TOLERANCE, 0, 1000, &asked->tolerance, why) &&
           option_number(given, RANGE, 0, 1000, &asked->range, why) &&
           option_number(given, TIME_LIMIT, 0, 1e9, &asked->time_limit, why);
}

bool read_settings(int argc, char **argv, settings *asked, problem *why) {
    arguments given;
    const bool sound = read_arguments(argc, argv, options, &given, why);
    *asked = (settings){.json = given.values[JSON],
                        .landmarks = LANDMARKS_NOT_GIVEN,
                        .radius = NAN,
                        .range = NAN,
                        .tool_width = NAN,
                        .thoroughness = NAN,
                        .time_limit = NAN};
    const bool help =
        given.values[SHOW_HELP] || (given.words[0] && same_ignoring_case(given.words[0], "help"));
    if (help || given.values[SHOW_VERSION]) {
        asked->command = help ? HELP : VERSION;
        return true;
    }
    return sound && read_command(&given, asked, why) && check_scopes(&given, asked, why) &&
           read_values(&given, asked, why) && check_picture_name(asked->picture, asked->file, why);
}
