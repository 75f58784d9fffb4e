/* `replan scen`: holds every scenario of a Moving AI file to its published length. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/scenario_map.h"
#include "cli/search.h"

#include <math.h>
#include <string.h>

enum { MISMATCHES_SHOWN = 10 };

typedef struct trial {
    const settings *asked;
    const char *map_name; /* as the scenarios that are on the open map give it */
    scenario_map map;
    search search;
    int64_t paths, mismatches;
    double total_excess, worst_excess; /* as shares of the published lengths */
    bool indexed;
    double seconds, index_seconds;
} trial;

static bool use_map(trial *it, const char *name, problem *why) {
    if (it->map_name && (it->asked->map || strcmp(it->map_name, name) == 0)) return true;
    end_search(&it->search);
    close_input(&it->map.input);
    it->map_name = name;
    if (!open_scenario_map(it->asked, name, &it->map, why) || !build_index(&it->map.input, why))
        return false;
    it->indexed = has_index(&it->map.input);
    it->index_seconds += it->map.input.index_seconds;
    return begin_search(&it->map.input, it->asked->algorithm, &it->search, why);
}

/* A path may cost as much more than the published length as its own quality allows; never less. */
static bool matches(const rp_scenario *asked, const answer *found) {
    if (found->status != RP_OK || found->cost < asked->length - asked->tolerance) return false;
    const double factor = found->stats.quality == RP_WITHIN_FACTOR ? found->stats.factor : 1;
    return found->stats.quality == RP_ANY_PATH ||
           found->cost <= factor * (asked->length + asked->tolerance);
}

static void count_excess(trial *it, const rp_scenario *asked, double cost) {
    const double excess = cost > asked->length + asked->tolerance ? cost / asked->length - 1 : 0;
    it->paths++;
    it->total_excess += excess;
    it->worst_excess = MAX(it->worst_excess, excess);
}

static void tell_of_mismatch(const char *file, const rp_scenario *asked, const answer *found) {
    (void)fprintf(stderr, "%s:%zu: the published length is %.10g, but ", file, asked->line,
                  asked->length);
    if (found->status != RP_OK)
        (void)fprintf(stderr, "%s\n", rp_status_text(found->status));
    else if (found->stats.quality == RP_WITHIN_FACTOR && found->cost > asked->length)
        (void)fprintf(stderr, "the path found costs %.10g, which is over its factor of %g\n",
                      found->cost, found->stats.factor);
    else
        (void)fprintf(stderr, "the path found costs %.10g\n", found->cost);
}

static bool try_scenario(trial *it, const rp_scenario *asked, problem *why) {
    const char *const file = it->asked->file;
    if (!use_map(it, asked->map, why) || !check_map_size(it->asked, asked, &it->map, why))
        return false;

    const answer found = plan(&it->search, (point){asked->start.x, asked->start.y},
                              (point){asked->goal.x, asked->goal.y});
    if (!check_answer(&it->search, found.status, why)) return false;
    it->seconds += found.seconds;
    if (found.status == RP_OK) count_excess(it, asked, found.cost);
    if (!matches(asked, &found) && ++it->mismatches <= MISMATCHES_SHOWN)
        tell_of_mismatch(file, asked, &found);
    return true;
}

outcome run_scen(const settings *asked, const rp_scenarios *list, report *out, problem *why) {
    trial it = {.asked = asked};
    bool sound =
        list->count > 0 || FAIL(why, RP_MALFORMED_FILE, "%s has no scenarios", asked->file);
    for (size_t i = 0; sound && i < list->count; i++) {
        sound = try_scenario(&it, &list->items[i], why);
        if (progress_is_due())
            (void)fprintf(stderr, "replan: %zu of %zu scenarios done\n", i + 1, list->count);
    }
    end_search(&it.search);
    close_input(&it.map.input);
    if (!sound) return REFUSED;

    report_text(out, "status", it.mismatches == 0 ? "ok" : "mismatch");
    report_integer(out, "scenarios", (int64_t)list->count);
    report_integer(out, "mismatches", it.mismatches);
    report_number(out, "mean_excess_pct", it.paths ? 100 * it.total_excess / (double)it.paths : NAN,
                  3);
    report_number(out, "worst_excess_pct", it.paths ? 100 * it.worst_excess : NAN, 3);
    report_text(out, "algorithm", rp_algorithm_name(asked->algorithm));
    report_milliseconds(out, "time_ms", it.seconds);
    if (it.indexed) report_milliseconds(out, "index_ms", it.index_seconds);
    return it.mismatches == 0 ? ANSWERED : NO_ANSWER;
}
