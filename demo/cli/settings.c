#include "cli/settings.h"

#include "cli/usage.h"
#include "common/basics.h"

#include <replan/graph_index.h>

#include <inttypes.h>
#include <math.h>

/* For --json, the paths that a fleet drives are held until the end, at 8 bytes a cell. */
constexpr int64_t MOST_AGENT_STEPS = 100'000'000;

/* HELP if there is none of that name. */
static command command_named(const char *name) {
    size_t found = 0;
    while (found < COMMAND_COUNT && !(name && same_ignoring_case(name, commands[found].name)))
        found++;
    return (command)found;
}

static bool read_command(const arguments *given, settings *asked, problem *why) {
    if (given->word_count == 0) return FAIL_USAGE(why, "name a command; see --help");
    const command found = command_named(given->words[0]);
    if (found == HELP)
        return FAIL_USAGE(
            why,
            "\"%s\" is not one of the commands route, drive, compare, scen, fleet, cover and info",
            given->words[0]);
    asked->command = found;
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
        !option_whole_number(given, STEPS, 1, MOST_AGENT_STEPS, &asked->steps, why) ||
        !option_whole_number(given, SEED, 0, UINT32_MAX, &asked->seed, why) ||
        !option_number(given, DELAY, 0, 1, &asked->delay, why))
        return false;
    if (asked->json && asked->agents * asked->steps > MOST_AGENT_STEPS)
        return FAIL(why, RP_TOO_LARGE,
                    "--json lists every step, so --agents times --steps may be at most %" PRId64,
                    MOST_AGENT_STEPS);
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
    const bool begins_with_help = given.words[0] && same_ignoring_case(given.words[0], "help");
    const bool help = begins_with_help || given.values[SHOW_HELP];
    if (help || given.values[SHOW_VERSION]) {
        asked->command = help ? HELP : VERSION;
        asked->topic = command_named(given.words[begins_with_help]);
        return true;
    }
    return sound && read_command(&given, asked, why) && check_scopes(&given, asked, why) &&
           read_values(&given, asked, why) && check_picture_name(asked->picture, asked->file, why);
}
