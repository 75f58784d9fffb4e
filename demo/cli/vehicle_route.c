/* `replan route`, for a vehicle. */
#include "cli/commands.h"
#include "cli/places.h"
#include "cli/vehicle_trip.h"

typedef struct route {
    vehicle_trip trip;
    deadline clock;
    rp_vehicle *vehicle;
    rp_status status;
    rp_vehicle_path path;
    double seconds;
} route;

static bool plan_route(input *file, route *it, problem *why) {
    it->trip.def.unknown = file->unknown;
    rp_vehicle_destroy(it->vehicle);
    it->status = rp_vehicle_create(&it->trip.def, &it->vehicle);
    if (it->status == RP_OK) it->status = rp_vehicle_sync(it->vehicle, &file->costmap);
    if (it->status == RP_OK) {
        it->clock = search_deadline(file);
        rp_vehicle_set_budget(it->vehicle, budget_until(&it->clock));
        it->status = (it->trip.any_yaw ? rp_vehicle_plan_any_yaw : rp_vehicle_plan)(
            it->vehicle, it->trip.from, it->trip.to, &it->path);
        it->seconds += seconds_since(it->clock.began);
    }
    return check_vehicle_answer(file, it->vehicle, it->status, why);
}

static void report_route(const input *file, const route *it, report *out) {
    const rp_vehicle_path *const path = &it->path;
    report_status(out, it->status);
    report_number(out, "cost", path->cost, 6);
    report_blocker(file, it->status, path->blocked_by, out);
    if (found_path(it->status)) {
        int64_t reversals = 0;
        for (size_t i = 1; i < path->count; i++)
            reversals += path->reversing[i] != path->reversing[i - 1];
        report_number(out, "length", path->length, 6);
        report_number(out, "known_length", path->known_clear, 6);
        report_integer(out, "reversals", reversals);
    }
    report_poses(out, "path", path->poses, path->count);
    if (out->json) report_flags(out, "reversing", path->reversing, path->count);
    report_integer(out, "work", (int64_t)path->work);
    report_milliseconds(out, "time_ms", it->seconds);
    if (path->escaping > 0)
        (void)fprintf(stderr,
                      "replan: the vehicle does not fit at the start, and is first led clear\n");
    if (file->unknown == RP_UNKNOWN_LAST_RESORT && found_path(it->status))
        (void)fprintf(stderr,
                      "replan: no route keeps to known ground; this one crosses unknown space\n");
}

outcome run_vehicle_route(input *file, report *out, problem *why) {
    route it = {};
    bool sound = read_vehicle_trip(file, &it.trip, why);
    it.trip.def.arrival_distance = it.trip.def.arrival_angle = 0; /* however near, it is the goal */
    it.trip.def.steering_reserve = 0; /* the radius is the one to plan with */
    sound = sound && plan_route(file, &it, why);
    if (sound && relax_after(file, it.status)) sound = plan_route(file, &it, why);
    sound = sound && save_vehicle_picture(file, &it.trip, it.vehicle, nullptr, it.path.poses,
                                          it.path.count, why);
    if (sound) report_route(file, &it, out);
    rp_vehicle_destroy(it.vehicle);
    return outcome_of(sound, found_path(it.status));
}
