/* The commands. None reports anything before it is past all that can go wrong. */
#ifndef DEMO_CLI_COMMANDS_H
#define DEMO_CLI_COMMANDS_H

#include "cli/input.h"

/* The program's exit status. With REFUSED, there is a problem to tell of. */
typedef enum outcome { ANSWERED, NO_ANSWER, REFUSED } outcome;

outcome run_route(input *file, report *out, problem *why);
outcome run_drive(input *file, report *out, problem *why);
outcome run_vehicle_route(input *file, report *out, problem *why);
outcome run_vehicle_drive(input *file, report *out, problem *why);
outcome run_compare(input *file, report *out, problem *why);
outcome run_cover(input *file, report *out, problem *why);
outcome run_info(input *file, report *out, problem *why);

outcome run_fleet(const settings *asked, const rp_scenarios *list, report *out, problem *why);

/* Any command, on a file of scenarios. */
outcome run_on_scenarios(const settings *asked, report *out, problem *why);

#endif
