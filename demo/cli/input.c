#include "cli/input.h"

#include "cli/progress.h"
#include "common/robot_picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool open_input(const settings *asked, input *file, problem *why) {
    const format *const formats[] = {
        [GRID_FILE] = &grid_format, [ROBOT_FILE] = &robot_format, [GRAPH_FILE] = &graph_format};
    *file = (input){.format = formats[asked->kind], .asked = asked, .unknown = asked->unknown};
    return file->format->open(file, why);
}

void close_input(input *file) {
    free(file->cells);
    rp_grid_index_destroy(file->grid_index);
    rp_graph_index_destroy(file->graph_index);
    rp_grid_destroy(file->grid);
    rp_graph_destroy(file->graph);
    *file = (input){};
}

size_t take_numbers(const char **text, double *values, size_t most) {
    size_t count = 0;
    for (; count < most && (count == 0 || **text == ','); count++) {
        const char *const first = *text + (count > 0);
        char *end = nullptr;
        values[count] = strtod(first, &end);
        if (end == first || !isfinite(values[count])) break;
        *text = end + strspn(end, " \t\r\n");
    }
    return count;
}

size_t read_numbers(const char *text, double *values, size_t most) {
    text += strspn(text, " ([");
    const size_t count = take_numbers(&text, values, most);
    return text[strspn(text, " )]")] ? 0 : count;
}

static bool read_place(notation written, const char *name, const char *text, point *place,
                       problem *why) {
    static const char *const forms[] = {[IN_CELLS] = "X,Y in whole cells, such as 12,40",
                                        [IN_METRES] = "X,Y in metres, such as 1.5,-2",
                                        [AS_NODE_IDS] = "a node id, such as 12"};
    const size_t count = written == AS_NODE_IDS ? 1 : 2;
    double values[2] = {};
    bool sound = read_numbers(text, values, count) == count;
    for (size_t i = 0; i < count && written != IN_METRES; i++) {
        sound &= values[i] == floor(values[i]);
        values[i] = clamp(values[i], -1e9, 1e9); /* as far outside as any, and it fits an integer */
    }
    *place = (point){values[0], values[1]};
    if (sound) return true;
    if (written == IN_METRES && read_numbers(text, (double[3]){}, 3) == 3)
        return FAIL_USAGE(why,
                          "--%s must be X,Y in metres; a yaw is for a vehicle, which has "
                          "--footprint or --turning-radius",
                          name);
    return FAIL_USAGE(why, "--%s must be %s, not \"%s\"", name, forms[written], text);
}

bool read_ends(const input *file, point *from, point *to, problem *why) {
    return read_place(file->format->notation, "from", file->asked->from, from, why) &&
           read_place(file->format->notation, "to", file->asked->to, to, why);
}

static void tell_progress(const char *activity, double seconds) {
    if (seconds > 1 && progress_is_due())
        (void)fprintf(stderr, "replan: still %s, after %.0f s\n", activity, seconds);
}

static bool watch_indexing(void *began) {
    tell_progress("indexing", seconds_since(*(const instant *)began));
    return false;
}

bool build_index(input *file, problem *why) {
    if (!file->format->create_index) return true;
    instant began = now();
    const rp_status status =
        file->format->create_index(file, (rp_budget){.cancel = watch_indexing, .context = &began});
    file->index_seconds = seconds_since(began);
    return status == RP_OK || fail_with(why, status);
}

static bool is_out_of_time(void *context) {
    const search *const it = context;
    const double seconds = seconds_since(it->began);
    tell_progress("searching", seconds);
    return seconds > it->time_limit;
}

rp_budget start_clock(input *file, search *it) {
    const double limit = file->asked->time_limit;
    *it = (search){.on = file, .time_limit = isnan(limit) ? INFINITY : limit, .began = now()};
    return (rp_budget){.cancel = is_out_of_time, .context = it};
}

bool begin_search(input *file, rp_algorithm algorithm, search *it, problem *why) {
    const rp_status status = file->format->create_planner(it, algorithm, start_clock(file, it));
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
    it->began = now();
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
        const bool failed = !found_path(found->status) && found->status != RP_PENDING;
        if (!failed || !file->format->relax || !file->format->relax(file)) return true;
        end_search(it);
    }
}

bool refuse_place(const input *file, rp_status status, problem *why) {
    const char *const name = status == RP_START_OUTSIDE ? "from" : "to";
    const char *const text = status == RP_START_OUTSIDE ? file->asked->from : file->asked->to;
    if (file->format->notation == AS_NODE_IDS)
        return FAIL(why, status, "--%s %s is not a node; ids run from 1 to %zu", name, text,
                    rp_graph_node_count(file->graph));
    if (file->format->notation == IN_CELLS)
        return FAIL(why, status, "--%s %s is outside the map, which runs from 0,0 to %d,%d", name,
                    text, file->width - 1, file->height - 1);
    const rp_pose corner = file->costmap.origin;
    return FAIL(why, status, "--%s %s is outside the map, which is %g by %g m from %g,%g%s", name,
                text, file->width * file->cell_size, file->height * file->cell_size, corner.x,
                corner.y, corner.yaw != 0 ? ", turned by its yaw" : "");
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

void report_index_time(const input *file, report *out) {
    if (has_index(file)) report_milliseconds(out, "index_ms", file->index_seconds);
}

double length_of(const points *path) {
    double sum = 0;
    for (const point *at = path->items; at && at + 1 < path->items + path->count; at++)
        sum += distance(at[0], at[1]);
    return sum;
}
