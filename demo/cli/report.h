/* What a command has to say, printed as lines for people or as one JSON object. */
#ifndef DEMO_CLI_REPORT_H
#define DEMO_CLI_REPORT_H

#include "common/basics.h"

#include <replan/costmap.h>
#include <replan/fleet_plan.h>

typedef struct report {
    bool json;
    bool needs_comma;
    /* While a table is written for people, its first row is held back until the heading is out. */
    bool in_table, heading_done;
    char row[256];
} report;

/* How places are written. */
typedef enum notation { IN_CELLS, IN_METRES, AS_NODE_IDS } notation;

report report_begin(bool json);
void report_end(report *out);

void report_text(report *out, const char *key, const char *text);
void report_status(report *out, rp_status status);
void report_integer(report *out, const char *key, int64_t value);
/* A value that is not finite is written as null. */
void report_number(report *out, const char *key, double value, int decimals);
void report_milliseconds(report *out, const char *key, double seconds);
void report_place(report *out, const char *key, notation written, point place);
/* People see only the two ends of a long list. */
void report_places(report *out, const char *key, notation written, const point *places,
                   size_t count);

void report_poses(report *out, const char *key, const rp_pose *poses, size_t count);
/* Only in JSON. No coordinate may be negative. */
void report_paths(report *out, const char *key, const rp_timed_path *paths, size_t count);
void report_flags(report *out, const char *key, const bool *flags, size_t count);

/* Between these, each row is some of the calls above, then report_end_row(). */
void report_begin_table(report *out, const char *key);
void report_begin_row(report *out);
void report_end_row(report *out);
void report_end_table(report *out);

#endif
