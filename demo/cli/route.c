/* `replan route`. */
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/places.h"
#include "cli/search.h"

static void report_route(const search *it, const answer *found, report *out) {
    const notation written = it->on->format->notation;
    const bool is_cycle = found->status == RP_NEGATIVE_CYCLE;
    report_status(out, found->status);
    report_cost(it->on, out, "cost", found);
    if (found_path(found->status)) {
        report_text(out, "quality", rp_quality_name(found->stats.quality));
        if (found->stats.quality == RP_WITHIN_FACTOR)
            report_number(out, "factor", rounded_bound(found->stats.factor), 3);
        if (written == IN_METRES) report_number(out, "length", length_of(&it->path), 6);
    }
    if (it->on->format->describe_path) it->on->format->describe_path(it, found, out);
    report_places(out, "path", written, it->path.items, is_cycle ? 0 : it->path.count);
    if (is_cycle) report_integer(out, "cycle_cost", found->exact_cost);
    if (is_cycle || out->json)
        report_places(out, "cycle", written, it->path.items, is_cycle ? it->path.count : 0);
    report_text(out, "algorithm", rp_algorithm_name(found->stats.algorithm));
    report_integer(out, "work", (int64_t)found->stats.work);
    report_milliseconds(out, "time_ms", found->seconds);
    report_index_time(it->on, out);
}

outcome run_route(input *file, report *out, problem *why) {
    point from, to;
    search it = {};
    answer found = {};
    const bool sound =
        read_ends(file, &from, &to, why) && build_index(file, why) &&
        begin_and_plan(file, file->asked->algorithm, from, to, &it, &found, why) &&
        save_picture(
            &(scenery){
                .search = &it, .cost = found.cost, .path = &it.path, .from = &from, .to = &to},
            why);
    if (sound) report_route(&it, &found, out);
    end_search(&it);
    return outcome_of(sound, found_path(found.status));
}
