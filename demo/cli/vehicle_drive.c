/* `replan drive`, for a vehicle: it plans as if unseen ground were free, and its controller keeps
 * to a speed from which it can stop on what the lidar has seen. */
#include "cli/commands.h"
#include "cli/places.h"
#include "cli/progress.h"
#include "cli/vehicle_trip.h"
#include "common/autopilot.h"
#include "common/sensor.h"

#include <stdlib.h>

/* In simulated seconds. It gives up after so long with no new ground seen and no headway made,
 * beyond the time that a full turn takes. */
constexpr double PATIENCE = 120;

typedef struct drive {
    vehicle_trip trip;
    autopilot pilot;
    deadline clock;
    uint8_t *truth;
    sensor lidar;
    rp_cell swept_from;
    rp_costmap belief;
    rp_pose *trace;
    size_t count, capacity;
    rp_status status;
    int64_t plans;
    double seconds, distance, patience;
} drive;

static bool read_limits(const char *text, rp_controller_def *def, problem *why) {
    double limits[] = {1, 1.5, 1, 3};
    if (text && (read_numbers(text, limits, COUNT_OF(limits)) != COUNT_OF(limits)))
        return FAIL_USAGE(why,
                          "--limits must be SPEED,TURN_RATE,ACCELERATION,TURN_ACCELERATION, such "
                          "as 1,1.5,1,3, not \"%s\"",
                          text);
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i] < 0.01 || limits[i] > 1000)
            return FAIL_USAGE(why, "each of --limits must be from 0.01 to 1000");
    def->max_speed = limits[0];
    def->max_turn_rate = limits[1];
    def->acceleration = limits[2];
    def->turn_acceleration = limits[3];
    return true;
}

static bool mount_lidar(const input *file, drive *it, problem *why) {
    const size_t count = (size_t)file->width * (size_t)file->height;
    const double reach = it->trip.reach;
    const double range =
        isnan(file->asked->range) ? reach + file->format->default_range : file->asked->range;
    const double cells = MIN(range / file->cell_size, 1000);
    if (cells < reach / file->cell_size + 4)
        return FAIL_USAGE(
            why, "the lidar must see 4 cells past the body, which reaches %.2f m; see --range",
            reach);
    it->truth = malloc(count);
    it->lidar = (sensor){file->width, file->height,  (int32_t)cells, OCCUPIED,
                         it->truth,   malloc(count), malloc(count)};
    if (!it->truth || !it->lidar.belief || !it->lidar.marks)
        return fail_with(why, RP_OUT_OF_MEMORY);
    const uint8_t grey = file->unknown == RP_UNKNOWN_BLOCKED ? OCCUPIED : FREE;
    for (size_t i = 0; i < count; i++) {
        const uint8_t cell = file->cells[i];
        it->truth[i] = cell == NEVER_SEEN ? grey : cell >= LIKELY_OCCUPIED ? OCCUPIED : cell;
    }
    sensor_forget(&it->lidar, NEVER_SEEN);
    it->belief = file->costmap;
    it->belief.data = it->lidar.belief;
    return true;
}

static bool set_out(input *file, drive *it, problem *why) {
    rp_controller_def driving = rp_controller_defaults();
    if (!read_vehicle_trip(file, &it->trip, why) ||
        !read_limits(file->asked->limits, &driving, why) || !mount_lidar(file, it, why))
        return false;
    it->trip.def.unknown = RP_UNKNOWN_FREE;
    it->patience = PATIENCE + 2 * acos(-1) / driving.max_turn_rate;
    rp_cell cell;
    if (!rp_costmap_cell(&file->costmap, it->trip.from, &cell))
        return refuse_place(file, RP_START_OUTSIDE, why);
    if (!rp_costmap_cell(&file->costmap, it->trip.to, &cell))
        return refuse_place(file, RP_GOAL_OUTSIDE, why);
    it->swept_from = (rp_cell){-1, -1};
    rp_status status = autopilot_create(&it->pilot, it->trip.def, driving, it->trip.from);
    if (status == RP_OK) status = autopilot_sync(&it->pilot, &it->belief);
    if (status == RP_OK) rp_vehicle_set_budget(it->pilot.vehicle, budget_until(&it->clock));
    return check_vehicle_answer(file, it->pilot.vehicle, status, why);
}

static bool record_pose(drive *it) {
    if (it->count == it->capacity) {
        rp_pose *const larger = realloc(it->trace, (2 * it->capacity + 1) * sizeof *larger);
        if (!larger) return false;
        it->trace = larger;
        it->capacity = 2 * it->capacity + 1;
    }
    it->trace[it->count++] = it->pilot.pose;
    return true;
}

/* Returns where the belief has changed. Nothing else moves, so one look from a cell is enough. */
static rp_rect look_round(drive *it) {
    rp_cell cell;
    if (!rp_costmap_cell(&it->belief, it->pilot.pose, &cell) || same_cell(cell, it->swept_from))
        return (rp_rect){};
    it->swept_from = cell;
    return sensor_sweep(&it->lidar, cell);
}

static rp_status run_cycle(const input *file, drive *it, rp_rect news) {
    autopilot *const pilot = &it->pilot;
    const uint8_t *const first =
        &it->lidar.belief[cell_index((rp_cell){news.x, news.y}, file->width)];
    it->clock = search_deadline(file);
    rp_status status = rect_is_empty(news)
                           ? RP_OK
                           : autopilot_sync_window(pilot, news, first, (size_t)file->width);
    if (status == RP_OK) status = autopilot_think(pilot, it->trip.to, it->trip.any_yaw, nullptr, 0);
    it->seconds += seconds_since(it->clock.began);
    it->plans += pilot->path.changed && pilot->path.safe;
    return status;
}

static bool travel(input *file, drive *it, problem *why) {
    autopilot *const pilot = &it->pilot;
    double least_left = INFINITY, idle = 0;
    if (!record_pose(it)) return fail_with(why, RP_OUT_OF_MEMORY);
    for (;;) {
        const rp_rect news = look_round(it);
        if (!check_vehicle_answer(file, pilot->vehicle, run_cycle(file, it, news), why))
            return false;
        autopilot_move(pilot);
        it->status = pilot->planned;
        const bool at_rest = pilot->velocity.speed == 0 && pilot->velocity.turn_rate == 0;
        if (autopilot_has_arrived(pilot) || (at_rest && !pilot->path.safe)) return true;
        if (!record_pose(it)) return fail_with(why, RP_OUT_OF_MEMORY);
        it->distance += fabs(pilot->velocity.speed) * pilot->period;

        idle += pilot->period;
        if (!rect_is_empty(news) || pilot->path.length < least_left - 0.01) {
            least_left = pilot->path.length;
            idle = 0;
        }
        it->status = RP_WAITING;
        if (idle > it->patience) return true;
        if (progress_is_due())
            (void)fprintf(stderr, "replan: %.1f m driven, and at least %.1f to go\n", it->distance,
                          pilot->path.length);
    }
}

static void report_drive(const input *file, const drive *it, report *out) {
    report_status(out, it->status);
    report_blocker(file, it->status, it->pilot.path.blocked_by, out);
    report_number(out, "seconds", (double)(it->count - 1) * it->pilot.period, 2);
    report_number(out, "distance", it->distance, 3);
    report_integer(out, "replans", MAX(it->plans, 1) - 1);
    report_milliseconds(out, "time_ms", it->seconds);
    report_poses(out, "trace", it->trace, it->count);
}

outcome run_vehicle_drive(input *file, report *out, problem *why) {
    drive it = {};
    const bool driven = set_out(file, &it, why) && travel(file, &it, why) &&
                        save_vehicle_picture(file, &it.trip, it.pilot.vehicle, it.lidar.marks,
                                             it.trace, it.count, why);
    if (driven) report_drive(file, &it, out);
    autopilot_destroy(&it.pilot);
    free(it.truth);
    free(it.lidar.belief);
    free(it.lidar.marks);
    free(it.trace);
    return outcome_of(driven, found_path(it.status));
}
