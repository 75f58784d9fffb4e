#include "cli/progress.h"

#include <stdio.h>

bool progress_is_due() {
    static instant last;
    if (last.tv_sec == 0) last = now();
    if (seconds_since(last) < 2) return false;
    last = now();
    return true;
}

static bool has_passed(void *context) {
    const deadline *const end = context;
    const double seconds = seconds_since(end->began);
    if (seconds > 1 && progress_is_due())
        (void)fprintf(stderr, "replan: still %s, after %.0f s\n", end->activity, seconds);
    return seconds >= end->seconds;
}

rp_budget budget_until(deadline *end) { return (rp_budget){.cancel = has_passed, .context = end}; }
