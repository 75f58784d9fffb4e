/* The commands. None reports anything before it is past all that can go wrong. */
#ifndef DEMO_CLI_COMMANDS_H
#define DEMO_CLI_COMMANDS_H

#include "cli/input.h"

/* The program's exit status. With REFUSED, there is a problem to tell of. */
typedef enum outcome { ANSWERED, NO_ANSWER, REFUSED } outcome;

static inline outcome outcome_of(bool sound, bool answered) {
    return !sound ? REFUSED : answered ? ANSWERED : NO_ANSWER;
}

outcome run_route(input *file, report *out, problem *why);
outcome run_drive(input *file, report *out, problem *why);
outcome run_vehicle_route(input *file, report *out, problem *why);
outcome run_vehicle_drive(input *file, report *out, problem *why);
outcome run_compare(input *file, report *out, problem *why);
outcome run_cover(input *file, report *out, problem *why);
outcome run_info(input *file, report *out, problem *why);

outcome run_scen(const settings *asked, const rp_scenarios *list, report *out, problem *why);
outcome run_fleet(const settings *asked, const rp_scenarios *list, report *out, problem *why);
outcome run_scenario_info(const settings *asked, const rp_scenarios *list, report *out,
                          problem *why);

#endif
