/* The names of statuses and algorithms. */
#include <replan/core.h>

#include "base/basics.h"

static const struct {
    const char *name, *text;
} statuses[] = {
    [RP_OK] = {"ok", "done"},
    [RP_PENDING] = {"pending", "the search is not finished yet"},
    [RP_NO_PATH] = {"no_path", "there is no path"},
    [RP_START_BLOCKED] = {"start_blocked", "the start is blocked"},
    [RP_GOAL_BLOCKED] = {"goal_blocked", "the goal is blocked"},
    [RP_START_OUTSIDE] = {"start_outside", "the start is outside the map"},
    [RP_GOAL_OUTSIDE] = {"goal_outside", "the goal is outside the map"},
    [RP_OUTSIDE_MAP] = {"outside_map", "a place is outside the map"},
    [RP_INVALID_ARGUMENT] = {"invalid_argument", "an argument is null or out of range"},
    [RP_TOO_LARGE] = {"too_large", "a size is past the library's limit"},
    [RP_UNSUPPORTED] = {"unsupported", "that kernel or algorithm cannot be used here"},
    [RP_OUT_OF_MEMORY] = {"out_of_memory", "out of memory"},
    [RP_UNREADABLE_FILE] = {"unreadable_file", "the file cannot be read"},
    [RP_MALFORMED_FILE] = {"malformed_file", "the file is malformed"},
};

static const char *const algorithms[] = {
    [RP_AUTO] = "auto",
    [RP_DSTAR_LITE] = "dstar-lite",
    [RP_DSTAR_LITE_PER_NODE] = "dstar-lite-per-node",
    [RP_ASTAR] = "astar",
    [RP_DIJKSTRA] = "dijkstra",
    [RP_JPS] = "jps",
};

const char *rp_status_text(rp_status status) {
    return (size_t)status < RP_COUNT_OF(statuses) ? statuses[status].text : "unknown status";
}

const char *rp_status_name(rp_status status) {
    return (size_t)status < RP_COUNT_OF(statuses) ? statuses[status].name : "unknown";
}

const char *rp_algorithm_name(rp_algorithm algorithm) {
    return (size_t)algorithm < RP_COUNT_OF(algorithms) ? algorithms[algorithm] : NULL;
}
