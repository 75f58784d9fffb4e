/* A map or graph that has been read. The commands see every kind of file through this.
 * Places are points in the notation of their file; a node's id is its x. */
#ifndef DEMO_CLI_INPUT_H
#define DEMO_CLI_INPUT_H

#include "cli/progress.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "common/map_picture.h"

#include <replan/replan.h>

typedef struct answer {
    rp_status status;
    double cost;        /* infinite without a path */
    int64_t exact_cost; /* of the search's own path, before any smoothing */
    rp_stats stats;
    double seconds;
    rp_cell start;      /* of a robot's search, which may begin beside it */
    rp_cell blocked_by; /* a robot's start or goal */
} answer;

static inline bool found_path(rp_status status) {
    return status == RP_OK || status == RP_NEAR_GOAL;
}

static inline bool is_blocked_end(rp_status status) {
    return status == RP_START_BLOCKED || status == RP_GOAL_BLOCKED;
}

typedef struct input {
    const struct format *format;
    const settings *asked;
    /* Maps only. After changing `cells`, call `refresh`. */
    int32_t width, height;
    uint8_t *cells;
    double cell_size; /* in the unit of places */
    /* Each for its own format. */
    rp_grid *grid;
    rp_grid_index *grid_index;
    rp_costmap costmap;
    rp_unknown_space unknown;
    rp_graph *graph;
    rp_graph_index *graph_index;
    double index_seconds; /* spent on building and refreshing either index */
} input;

/* One algorithm at work on an input. */
typedef struct search {
    input *on;
    points path; /* of the last answer; or its negative cycle */
    deadline clock;
    void *planner; /* of the format's own type */
} search;

/* What a picture shows. All but the search may be null or 0. */
typedef struct scenery {
    const search *search;
    double cost; /* of the search's answer, to show its g field too */
    const uint8_t *marks;
    const points *path;
    const point *from, *to;
} scenery;

typedef struct format {
    notation notation;
    bool (*open)(input *file, problem *why);
    bool (*describe)(input *file, report *out, problem *why);

    /* Optional. Builds the index that the settings call for, if they call for one. */
    rp_status (*create_index)(input *file, rp_budget budget);
    rp_status (*create_planner)(search *it, rp_algorithm algorithm, rp_budget budget);
    void (*destroy_planner)(void *planner);
    /* Fills in the search's path, outside the time that it reports. */
    answer (*plan)(search *it, point from, point to);

    /* Optional. After a failure, eases the rules for later planners; false if it cannot. */
    bool (*relax)(input *file);
    /* Optional. Says more of the search's answer. */
    void (*describe_path)(const search *it, const answer *found, report *out);

    /* Makes a canvas, and draws all but the path and its ends. */
    bool (*draw)(const scenery *shown, canvas *page, viewport *view, problem *why);
    /* Where a place is in the coordinates of that viewport. */
    point (*locate)(const input *file, point place);

    /* Maps only. */
    uint8_t open_cell, wall_cell;
    double default_range;
    rp_status (*refresh)(search *it, rp_rect window);
} format;

extern const format grid_format, robot_format, graph_format;

/* Close it whether or not this succeeds. */
bool open_input(const settings *asked, input *file, problem *why);
void close_input(input *file);

/* Indexes the file as it is now, if the settings call for that, for the searches begun later. */
bool build_index(input *file, problem *why);

static inline bool has_index(const input *file) { return file->grid_index || file->graph_index; }

/* After a search that found no path, eases the rules for later ones. False if there is no cause to,
 * or no way. */
bool relax_after(input *file, rp_status status);

/* For a search that begins now: --time-limit. */
static inline deadline search_deadline(const input *file) {
    return (deadline){"searching", file->asked->time_limit, now()};
}

/* Says nothing where there is no index. */
void report_index_time(const input *file, report *out);

#endif
