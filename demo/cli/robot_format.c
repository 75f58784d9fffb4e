/* map_server maps, planned on by a round robot. */
#include "cli/picture.h"
#include "cli/places.h"
#include "common/robot_picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool open_costmap(input *file, problem *why) {
    const settings *const asked = file->asked;
    file->cells = load_robot_file(asked->file, &file->costmap, why);
    if (!file->cells) return false;
    file->width = file->costmap.width;
    file->height = file->costmap.height;
    file->cell_size = file->costmap.resolution;
    if (isnan(asked->radius) && !asked->footprint && (asked->command != INFO || asked->picture))
        (void)fprintf(stderr, "replan: assuming a robot of radius %g m; --radius sets another\n",
                      ASSUMED_RADIUS);
    return true;
}

static bool describe_costmap(input *file, report *out, problem *) {
    const int64_t count = (int64_t)file->width * file->height;
    int64_t tally[UINT8_MAX + 1] = {};
    for (int64_t i = 0; i < count; i++) tally[file->cells[i]]++;
    report_status(out, RP_OK);
    report_integer(out, "width", file->width);
    report_integer(out, "height", file->height);
    report_integer(out, "free", tally[FREE]);
    report_integer(out, "occupied", tally[OCCUPIED]);
    report_integer(out, "unknown", tally[NEVER_SEEN]);
    report_integer(out, "graded", count - tally[FREE] - tally[OCCUPIED] - tally[NEVER_SEEN]);
    report_number(out, "resolution", file->costmap.resolution, 6);
    report_number(out, "origin_x", file->costmap.origin.x, 6);
    report_number(out, "origin_y", file->costmap.origin.y, 6);
    report_number(out, "origin_yaw", file->costmap.origin.yaw, 6);
    return true;
}

static rp_status create_robot(search *it, rp_algorithm algorithm, rp_budget budget) {
    if (algorithm == RP_HIERARCHICAL) return RP_UNSUPPORTED; /* there is no index of its grid */
    const settings *const asked = it->on->asked;
    rp_robot_def def = robot_of_radius(asked->radius, &it->on->costmap);
    def.unknown = it->on->unknown;
    def.settle_time = def.hesitation = 0; /* nothing moves on a saved map */
    def.goal_tolerance = asked->tolerance;
    def.planner = grid_planner_def(asked, algorithm);
    rp_robot *robot = nullptr;
    const rp_status status = rp_robot_create(&def, &robot);
    if (status != RP_OK) return status;
    it->planner = robot;
    rp_robot_set_budget(robot, budget);
    return rp_robot_sync(robot, &it->on->costmap);
}

static void destroy_robot(void *robot) { rp_robot_destroy(robot); }

static rp_pose pose_at(point place) { return (rp_pose){place.x, place.y, 0}; }

static answer plan_for_robot(search *it, point from, point to) {
    rp_robot_path path;
    const rp_status status = rp_robot_plan(it->planner, pose_at(from), pose_at(to), &path);
    const answer found = {.status = status,
                          .cost = path.cost,
                          .exact_cost = path.search.exact_cost,
                          .stats = path.search.stats,
                          .seconds = seconds_since(it->clock.began),
                          .start = path.search.count > 0 ? path.search.cells[0] : (rp_cell){0, 0},
                          .blocked_by = path.blocked_by};
    if (!resize_points(&it->path, path.count)) return (answer){.status = RP_OUT_OF_MEMORY};
    for (size_t i = 0; i < path.count; i++)
        it->path.items[i] = (point){path.poses[i].x, path.poses[i].y};
    return found;
}

static bool allow_unknown(input *file) {
    const size_t count = (size_t)file->width * (size_t)file->height;
    if (!file->asked->avoids_unknown || file->unknown != RP_UNKNOWN_BLOCKED ||
        !memchr(file->cells, NEVER_SEEN, count))
        return false;
    file->unknown = RP_UNKNOWN_LAST_RESORT;
    return true;
}

static void describe_route(const search *it, const answer *found, report *out) {
    report_blocker(it->on, found->status, found->blocked_by, out);
    rp_pose *const poses = calloc(it->path.count + 1, sizeof *poses);
    for (size_t i = 0; poses && i < it->path.count; i++) poses[i] = pose_at(it->path.items[i]);
    rp_pose_check check;
    const rp_status status = rp_robot_check(it->planner, poses, it->path.count, &check);
    free(poses);
    if (status != RP_OK) return;
    report_number(out, "clearance", check.clearance, 3);
    report_number(out, "unknown_length", check.unknown_length, 3);
    if (!check.safe)
        (void)fprintf(stderr,
                      "replan: the robot does not fit at the start, and is first led clear\n");
    if (it->on->unknown == RP_UNKNOWN_LAST_RESORT && check.unknown_length > 0)
        (void)fprintf(
            stderr,
            "replan: no route keeps to known ground; %.2f m of this one crosses unknown space\n",
            check.unknown_length);
}

static bool draw_costmap(const scenery *shown, canvas *page, viewport *view, problem *why) {
    const input *const file = shown->search->on;
    map_picture map = robot_picture(shown->search->planner, file->unknown, shown->marks);
    map.farthest = shown->cost / file->cell_size * map.lightest;
    if (shown->cost == 0) map.planner = nullptr;
    return draw_robot_map(file, map, page, view, why);
}

static point locate_pose(const input *file, point place) {
    return pose_on_map(&file->costmap, pose_at(place));
}

static rp_status refresh_robot(search *it, rp_rect window) {
    const input *const file = it->on;
    const size_t first = cell_index((rp_cell){window.x, window.y}, file->width);
    return rp_robot_sync_window(it->planner, window, &file->cells[first], (size_t)file->width);
}

const format robot_format = {
    .notation = IN_METRES,
    .open = open_costmap,
    .describe = describe_costmap,
    .create_planner = create_robot,
    .destroy_planner = destroy_robot,
    .plan = plan_for_robot,
    .relax = allow_unknown,
    .describe_path = describe_route,
    .draw = draw_costmap,
    .locate = locate_pose,
    .open_cell = FREE,
    .wall_cell = OCCUPIED,
    .default_range = 3,
    .refresh = refresh_robot,
};
