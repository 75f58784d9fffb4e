/* `replan scen`: holds every scenario of a Moving AI file to its published length. */
#include "cli/commands.h"
#include "cli/progress.h"

#include <math.h>
#include <string.h>

enum { MISMATCHES_SHOWN = 10 };

typedef struct trial {
    const settings *asked;
    const char *map_name; /* as the scenarios that are on the open map give it */
    char map_path[FILENAME_MAX];
    settings map_settings;
    input map;
    search search;
    int64_t paths, mismatches;
    double total_excess, worst_excess; /* as shares of the published lengths */
    bool indexed;
    double seconds, index_seconds;
} trial;

static bool open_beside(trial *it, const char *name, problem *why) {
    const char *const file = it->asked->file;
    const int folder_size = name[0] == '/' ? 0 : (int)(base_name(file) - file);
    const int size = snprintf(it->map_path, sizeof it->map_path, "%.*s%s", folder_size, file, name);
    if (size < 0 || (size_t)size >= sizeof it->map_path)
        return FAIL(why, RP_UNREADABLE_FILE, "%s: a map's name is too long", file);
    it->map_settings.file = it->map_path;
    return open_input(&it->map_settings, &it->map, why);
}

/* Published files name folders that do not exist, and keep the map beside them. */
static bool find_map(trial *it, const char *name, problem *why) {
    if (open_beside(it, name, why)) return true;
    if (why->status != RP_UNREADABLE_FILE) return false;
    if (open_beside(it, base_name(name), why)) return true;
    const size_t used = strlen(why->message);
    if (why->status == RP_UNREADABLE_FILE)
        (void)snprintf(why->message + used, sizeof why->message - used, "; --map names another");
    return false;
}

static bool use_map(trial *it, const char *name, problem *why) {
    if (it->map_name && (it->asked->map || strcmp(it->map_name, name) == 0)) return true;
    end_search(&it->search);
    close_input(&it->map);
    it->map_name = name;
    it->map_settings = *it->asked;
    it->map_settings.kind = GRID_FILE;
    it->map_settings.file = it->asked->map;
    const bool opened =
        it->asked->map ? open_input(&it->map_settings, &it->map, why) : find_map(it, name, why);
    if (!opened || !build_index(&it->map, why)) return false;
    it->indexed = has_index(&it->map);
    it->index_seconds += it->map.index_seconds;
    return begin_search(&it->map, it->asked->algorithm, &it->search, why);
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
    if (!use_map(it, asked->map, why)) return false;
    if (asked->width != it->map.width || asked->height != it->map.height)
        return FAIL(why, RP_MALFORMED_FILE,
                    "%s:%zu: the scenario is for a %dx%d map, but %s is %dx%d", file, asked->line,
                    asked->width, asked->height, it->map_settings.file, it->map.width,
                    it->map.height);

    const answer found = plan(&it->search, (point){asked->start.x, asked->start.y},
                              (point){asked->goal.x, asked->goal.y});
    if (!check_answer(&it->search, found.status, why)) return false;
    it->seconds += found.seconds;
    if (found.status == RP_OK) count_excess(it, asked, found.cost);
    if (!matches(asked, &found) && ++it->mismatches <= MISMATCHES_SHOWN)
        tell_of_mismatch(file, asked, &found);
    return true;
}

static outcome try_all(const settings *asked, const rp_scenarios *list, report *out, problem *why) {
    trial it = {.asked = asked};
    bool sound =
        list->count > 0 || FAIL(why, RP_MALFORMED_FILE, "%s has no scenarios", asked->file);
    for (size_t i = 0; sound && i < list->count; i++) {
        sound = try_scenario(&it, &list->items[i], why);
        if (progress_is_due())
            (void)fprintf(stderr, "replan: %zu of %zu scenarios done\n", i + 1, list->count);
    }
    end_search(&it.search);
    close_input(&it.map);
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

outcome run_on_scenarios(const settings *asked, report *out, problem *why) {
    rp_scenarios *list = nullptr;
    rp_file_error error;
    const rp_status status = rp_scenarios_load(asked->file, nullptr, &list, &error);
    if (status != RP_OK) {
        fail_in_file(why, status, asked->file, &error);
        return REFUSED;
    }
    if (asked->command == INFO) report_integer(out, "scenarios", (int64_t)list->count);
    const outcome result = asked->command == INFO ? ANSWERED : try_all(asked, list, out, why);
    rp_scenarios_destroy(list);
    return result;
}
