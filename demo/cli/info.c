/* `replan info`. */
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/search.h"

outcome run_info(input *file, report *out, problem *why) {
    search it = {};
    const bool drawn = !file->asked->picture || (begin_search(file, RP_AUTO, &it, why) &&
                                                 save_picture(&(scenery){.search = &it}, why));
    end_search(&it);
    return drawn && file->format->describe(file, out, why) ? ANSWERED : REFUSED;
}

outcome run_scenario_info(const settings *, const rp_scenarios *list, report *out, problem *) {
    report_status(out, RP_OK);
    report_integer(out, "scenarios", (int64_t)list->count);
    return ANSWERED;
}
