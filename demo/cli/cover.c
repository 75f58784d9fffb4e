/* `replan cover`. */
#include "cli/cover.h"

#include "cli/commands.h"
#include "cli/corners.h"
#include "cli/places.h"

#include <stdlib.h>

static bool read_zones(const char *name, const char *text, bool keep_out, cover_job *it,
                       problem *why) {
    if (!text) return true;
    const size_t before = it->corner_count;
    size_t first = before;
    corner_reader reader = {.rest = text};
    while (next_corner(&reader)) {
        if (it->corner_count == RP_MAX_ZONE_CORNERS)
            return FAIL_USAGE(why, "the zones have over %d corners", RP_MAX_ZONE_CORNERS);
        it->corners[it->corner_count++] = (rp_pose){reader.corner.x, reader.corner.y, 0};
        if (!reader.ends_polygon) continue;
        it->zones[it->def.zone_count++] =
            (rp_coverage_zone){it->corners + first, it->corner_count - first, keep_out};
        first = it->corner_count;
    }
    return (!reader.malformed && it->corner_count > before) ||
           FAIL_USAGE(why,
                      "--%s must be polygons in metres, such as \"[[0,0],[2,0],[2,1]], "
                      "[[5,5],[6,5],[6,6]]\", not \"%s\"",
                      name, text);
}

static bool read_job(const settings *asked, cover_job *it, problem *why) {
    double dock[3] = {};
    if (read_numbers(asked->from, dock, 3) < 2)
        return FAIL_USAGE(why, "--from must be X,Y in metres, such as 1.5,-2, not \"%s\"",
                          asked->from);
    it->dock = (rp_pose){dock[0], dock[1], dock[2]};
    it->def = rp_coverage_defaults();
    it->def.radius = isnan(asked->radius) ? ASSUMED_RADIUS : asked->radius;
    it->def.tool_width = asked->tool_width;
    it->def.overlap = asked->overlap;
    if (!isnan(asked->thoroughness)) it->def.thoroughness = asked->thoroughness;
    it->def.zones = it->zones;
    if (!read_zones("zones", asked->zones, false, it, why) ||
        !read_zones("keep-out", asked->keep_out, true, it, why))
        return false;
    const char *const error = rp_coverage_def_error(&it->def);
    return !error || FAIL_USAGE(why, "%s", error);
}

static bool plan_job(input *file, cover_job *it, problem *why) {
    const size_t cells = (size_t)file->width * (size_t)file->height;
    it->states = calloc(cells, 1);
    it->status = it->states ? rp_coverage_create(&it->def, &it->coverage) : RP_OUT_OF_MEMORY;
    if (it->status != RP_OK) return fail_with(why, it->status);
    it->status = rp_coverage_sync(it->coverage, &file->costmap);
    if (it->status != RP_OK) return FAIL(why, it->status, "%s", rp_coverage_error(it->coverage));

    it->clock = search_deadline(file);
    rp_coverage_set_budget(it->coverage, budget_until(&it->clock));
    rp_coverage_path first;
    it->status = rp_coverage_plan(it->coverage, it->dock, it->dock, INFINITY, &first);
    if (it->status == RP_OK) it->status = rp_coverage_route(it->coverage, &it->route);
    it->seconds = seconds_since(it->clock.began);
    it->work = first.work;
    if (it->status == RP_START_OUTSIDE) return refuse_place(file, it->status, why);
    return (it->status != RP_OUT_OF_MEMORY &&
            rp_coverage_read(it->coverage, &it->areas, it->states, cells) == RP_OK) ||
           fail_with(why, RP_OUT_OF_MEMORY);
}

static void report_job(const cover_job *it, report *out) {
    report_status(out, it->status);
    if (it->status == RP_OK) {
        report_number(out, "length", it->route.length, 3);
        report_number(out, "covered_area", it->route.planned_area, 3);
        report_number(out, "left_area", MAX(it->areas.left - it->route.planned_area, 0), 3);
        report_number(out, "unreachable_area", it->areas.unreachable, 3);
    }
    report_poses(out, "path", it->route.poses, it->route.count);
    report_integer(out, "work", (int64_t)it->work);
    report_milliseconds(out, "time_ms", it->seconds);
}

outcome run_cover(input *file, report *out, problem *why) {
    cover_job *const it = calloc(1, sizeof *it);
    if (!it) {
        fail_with(why, RP_OUT_OF_MEMORY);
        return REFUSED;
    }
    const bool sound = read_job(file->asked, it, why) && plan_job(file, it, why) &&
                       save_cover_picture(file, it, why);
    if (sound) report_job(it, out);
    const outcome result = outcome_of(sound, it->status == RP_OK);
    rp_coverage_destroy(it->coverage);
    free(it->states);
    free(it);
    return result;
}
