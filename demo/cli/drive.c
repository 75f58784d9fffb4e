/* `replan drive`: a robot that takes unseen ground to be free, and replans when it sees otherwise.
 * A* from scratch is asked each of the same questions, as a check and for its time. */
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/places.h"
#include "cli/progress.h"
#include "cli/search.h"
#include "common/sensor.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct trip {
    input *file; /* its cells are what the robot believes */
    point from, to;
    search driver, rival;
    uint8_t *truth;
    sensor eye;
    points track;
    answer last;
    int64_t plans, mismatches;
    double seconds, rival_seconds;
} trip;

static bool inform(search *whom, rp_rect window, problem *why) {
    return check_answer(whom, whom->on->format->refresh(whom, window), why);
}

static bool refresh(trip *it, rp_rect window, problem *why) {
    return inform(&it->driver, window, why) && inform(&it->rival, window, why);
}

/* One plan on the whole map finds ends that are outside or blocked, without a drive to them. */
static bool survey(trip *it, problem *why) {
    search surveyor;
    const bool sound =
        begin_and_plan(it->file, RP_AUTO, it->from, it->to, &surveyor, &it->last, why);
    end_search(&surveyor);
    return sound;
}

static bool set_out(trip *it, problem *why) {
    input *const file = it->file;
    const size_t count = (size_t)file->width * (size_t)file->height;
    const double range =
        isnan(file->asked->range) ? file->format->default_range : file->asked->range;
    it->truth = malloc(count);
    it->eye = (sensor){file->width,
                       file->height,
                       (int32_t)clamp(range / file->cell_size, 2, 1000),
                       file->format->wall_cell,
                       it->truth,
                       file->cells,
                       malloc(count)};
    if (!it->truth || !it->eye.marks) return fail_with(why, RP_OUT_OF_MEMORY);
    memcpy(it->truth, file->cells, count);
    sensor_forget(&it->eye, file->format->open_cell);
    /* In this order, so that an index is built on what the robot believes, and not on the truth. */
    return begin_search(file, RP_ASTAR, &it->rival, why) &&
           inform(&it->rival, (rp_rect){0, 0, file->width, file->height}, why) &&
           build_index(file, why) && begin_search(file, file->asked->algorithm, &it->driver, why);
}

static bool replan(trip *it, point here, problem *why) {
    it->last = plan(&it->driver, here, it->to);
    const answer check = plan(&it->rival, here, it->to);
    it->plans++;
    it->seconds += it->last.seconds;
    it->rival_seconds += check.seconds;
    const bool comparable = it->last.status != RP_PENDING && check.status != RP_PENDING &&
                            it->last.stats.quality == RP_OPTIMAL &&
                            check.stats.quality == RP_OPTIMAL &&
                            same_cell(it->last.start, check.start);
    it->mismatches += comparable && it->last.exact_cost != check.exact_cost;
    return check_answer(&it->driver, it->last.status, why) &&
           check_answer(&it->rival, check.status, why);
}

static bool travel(trip *it, problem *why) {
    point here = it->from;
    for (size_t next = 1;; next++) {
        if (!resize_points(&it->track, it->track.count + 1))
            return fail_with(why, RP_OUT_OF_MEMORY);
        it->track.items[it->track.count - 1] = here;
        const point on_map = it->file->format->locate(it->file, here);
        const rp_rect news = sensor_sweep(&it->eye, cell_at(on_map));
        if (!rect_is_empty(news) && !refresh(it, news, why)) return false;
        if (!rect_is_empty(news) || it->plans == 0) {
            if (!replan(it, here, why)) return false;
            next = 1;
        }
        if (!found_path(it->last.status) || next >= it->driver.path.count) return true;
        here = it->driver.path.items[next];
        if (progress_is_due())
            (void)fprintf(stderr, "replan: %zu steps driven, and at least %zu to go\n",
                          it->track.count, it->driver.path.count - next);
    }
}

static void report_trip(const trip *it, report *out) {
    report_status(out, it->last.status);
    report_blocker(it->file, it->last.status, it->last.blocked_by, out);
    report_integer(out, "steps", (int64_t)MAX(it->track.count, 1) - 1);
    report_integer(out, "replans", MAX(it->plans, 1) - 1);
    report_number(out, "distance", length_of(&it->track), 3);
    report_text(out, "algorithm", rp_algorithm_name(it->file->asked->algorithm));
    report_milliseconds(out, "time_ms", it->seconds);
    report_index_time(it->file, out);
    report_milliseconds(out, "astar_time_ms", it->rival_seconds);
    report_number(out, "speedup", it->seconds > 0 ? it->rival_seconds / it->seconds : NAN, 1);
    report_integer(out, "mismatches", it->mismatches);
    report_places(out, "path", it->file->format->notation, it->track.items, it->track.count);
}

static bool drive(trip *it, problem *why) {
    if (!read_ends(it->file, &it->from, &it->to, why) || !survey(it, why)) return false;
    if (!set_out(it, why) || (!is_blocked_end(it->last.status) && !travel(it, why))) return false;
    const scenery shown = {.search = &it->driver,
                           .marks = it->eye.marks,
                           .path = &it->track,
                           .from = &it->from,
                           .to = &it->to};
    return save_picture(&shown, why);
}

outcome run_drive(input *file, report *out, problem *why) {
    trip it = {.file = file};
    const bool driven = drive(&it, why);
    if (driven) report_trip(&it, out);
    end_search(&it.driver);
    end_search(&it.rival);
    free(it.truth);
    free(it.eye.marks);
    free(it.track.items);
    return outcome_of(driven, found_path(it.last.status) && it.mismatches == 0);
}
