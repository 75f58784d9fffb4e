#include "cli/search.h"

#include "cli/places.h"
#include "common/robot_picture.h"

#include <math.h>
#include <stdlib.h>

bool begin_search(input *file, rp_algorithm algorithm, search *it, problem *why) {
    *it = (search){.on = file, .clock = search_deadline(file)};
    const rp_status status = file->format->create_planner(it, algorithm, budget_until(&it->clock));
    if (status != RP_UNSUPPORTED) return status == RP_OK || check_answer(it, status, why);
    if (algorithm == RP_HIERARCHICAL && !file->grid)
        return FAIL(why, status, "hierarchical cannot search %s; it needs a .map",
                    file->asked->file);
    return FAIL(why, status, "%s cannot search %s%s", rp_algorithm_name(algorithm),
                file->asked->file,
                file->asked->guidance.heuristic ? " with that heuristic; astar can" : "");
}

void end_search(search *it) {
    if (it->planner) it->on->format->destroy_planner(it->planner);
    free(it->path.items);
    *it = (search){};
}

answer plan(search *it, point from, point to) {
    it->clock.began = now();
    return it->on->format->plan(it, from, to);
}

bool begin_and_plan(input *file, rp_algorithm algorithm, point from, point to, search *it,
                    answer *found, problem *why) {
    double seconds = 0;
    for (;;) {
        if (!begin_search(file, algorithm, it, why)) return false;
        *found = plan(it, from, to);
        seconds = found->seconds += seconds;
        if (!check_answer(it, found->status, why)) return false;
        if (!relax_after(file, found->status)) return true;
        end_search(it);
    }
}

bool check_answer(const search *it, rp_status status, problem *why) {
    switch (status) {
    case RP_OK:
    case RP_NEAR_GOAL:
    case RP_PENDING:
    case RP_NO_PATH:
    case RP_START_BLOCKED:
    case RP_GOAL_BLOCKED:
    case RP_NEGATIVE_CYCLE: return true;
    case RP_START_OUTSIDE:
    case RP_GOAL_OUTSIDE: return refuse_place(it->on, status, why);
    case RP_NEGATIVE_COST:
        return FAIL(why, status, "%s has negative costs; use auto, dstar-lite or bellman-ford",
                    it->on->asked->file);
    default:
        if (it->on->format != &robot_format || !it->planner) return fail_with(why, status);
        return FAIL(why, status, "%s", rp_robot_error(it->planner));
    }
}

double unsmoothed_cost(const input *file, const answer *found) {
    if (file->format != &robot_format || isinf(found->cost)) return found->cost;
    return (double)found->exact_cost / (double)RP_GRID_COST_SCALE /
           free_space_weight(file->unknown) * file->cell_size;
}

void report_cost(const input *file, report *out, const char *key, const answer *found) {
    if (file->format->notation == AS_NODE_IDS && isfinite(found->cost))
        report_integer(out, key, found->exact_cost);
    else
        report_number(out, key, found->cost, 6);
}
