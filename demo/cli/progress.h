/* Holds a long run to its time limit, and shows on standard error that it is alive. */
#ifndef DEMO_CLI_PROGRESS_H
#define DEMO_CLI_PROGRESS_H

#include "common/basics.h"

/* True every two seconds, counted from the first call. */
bool progress_is_due();

typedef struct deadline {
    const char *activity; /* such as "searching" */
    double seconds;       /* NaN for no limit */
    instant began;
} deadline;

/* A budget that ends when the deadline passes, and tells of progress meanwhile. It reads `end`,
 * which must stay where it is. */
rp_budget budget_until(deadline *end);

#endif
