#include "cli/progress.h"

#include "common/basics.h"

bool progress_is_due() {
    static instant last;
    if (last.tv_sec == 0) last = now();
    if (seconds_since(last) < 2) return false;
    last = now();
    return true;
}
