/* `replan compare`: one question, put to a new planner of every algorithm. */
#include "cli/commands.h"
#include "cli/places.h"
#include "cli/search.h"

#include <math.h>

enum { MOST_ALGORITHMS = 32, MOST_TRIES = 5 };

static const double default_time_limit = 2;
/* A quicker search is tried again, since a first run is slowed by cold caches. */
static const double long_enough = 0.05;

static bool time_once(input *file, rp_algorithm algorithm, point from, point to, answer *found,
                      problem *why) {
    search it;
    bool sound = begin_search(file, algorithm, &it, why);
    if (sound) {
        if (isnan(it.clock.seconds)) it.clock.seconds = default_time_limit;
        *found = plan(&it, from, to);
        found->cost = unsmoothed_cost(file, found); /* equal paths may smooth unequally */
        sound = check_answer(&it, found->status, why);
    }
    end_search(&it);
    if (sound) return true;
    *found = (answer){.status = why->status, .cost = INFINITY, .seconds = NAN};
    return why->status == RP_UNSUPPORTED || why->status == RP_NEGATIVE_COST;
}

static bool time_best(input *file, rp_algorithm algorithm, point from, point to, answer *best,
                      problem *why) {
    if (!time_once(file, algorithm, from, to, best, why)) return false;
    for (int tries = 1; tries < MOST_TRIES && best->seconds < long_enough; tries++) {
        answer again;
        if (!time_once(file, algorithm, from, to, &again, why)) return false;
        best->seconds = MIN(best->seconds, again.seconds);
    }
    return true;
}

static void report_row(const input *file, rp_algorithm algorithm, const answer *found,
                       report *out) {
    char result[32];
    const bool is_bounded = found->status == RP_OK && found->stats.quality == RP_WITHIN_FACTOR;
    const double factor = rounded_bound(found->stats.factor);
    if (is_bounded && !out->json)
        (void)snprintf(result, sizeof result, "within %gx", factor);
    else
        (void)snprintf(result, sizeof result, "%s",
                       found_path(found->status) ? rp_quality_name(found->stats.quality) : "-");
    report_begin_row(out);
    report_text(out, "algorithm", rp_algorithm_name(algorithm));
    report_status(out, found->status);
    report_cost(file, out, "cost", found);
    if (found_path(found->status) || !out->json) report_text(out, "quality", result);
    if (is_bounded && out->json) report_number(out, "factor", factor, 3);
    report_integer(out, "work", (int64_t)found->stats.work);
    report_milliseconds(out, "time_ms", found->seconds);
    report_end_row(out);
}

static bool claims_optimal(const answer *found) {
    return found->status == RP_OK && found->stats.quality == RP_OPTIMAL;
}

outcome run_compare(input *file, report *out, problem *why) {
    point from, to;
    if (!read_ends(file, &from, &to, why) || !build_index(file, why)) return REFUSED;
    answer answers[MOST_ALGORITHMS];
    if (file->format->relax) { /* so that all are asked under the rules that `route` would use */
        search it;
        const bool sound = begin_and_plan(file, RP_ASTAR, from, to, &it, answers, why);
        end_search(&it);
        if (!sound) return REFUSED;
    }
    int count = 0;
    for (; count < MOST_ALGORITHMS && rp_algorithm_name((rp_algorithm)count); count++)
        if (!time_best(file, (rp_algorithm)count, from, to, &answers[count], why)) return REFUSED;

    int64_t least = INT64_MAX, mismatches = 0;
    for (int i = 0; i < count; i++)
        if (answers[i].status == RP_OK) least = MIN(least, answers[i].exact_cost);
    rp_status status = RP_NO_PATH; /* of the first search that found a path, or else of the first */
    report_begin_table(out, "algorithms");
    for (int i = 0; i < count; i++) {
        report_row(file, (rp_algorithm)i, &answers[i], out);
        mismatches += claims_optimal(&answers[i]) && answers[i].exact_cost != least;
        if (i == 0 || (!found_path(status) && found_path(answers[i].status)))
            status = answers[i].status;
    }
    report_end_table(out);
    report_text(out, "status", mismatches > 0 ? "mismatch" : rp_status_name(status));
    report_integer(out, "mismatches", mismatches);
    report_index_time(file, out);
    return outcome_of(true, found_path(status) && mismatches == 0);
}
