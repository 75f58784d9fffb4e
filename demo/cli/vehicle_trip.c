#include "cli/vehicle_trip.h"

#include "cli/corners.h"
#include "cli/places.h"

static bool refuse_corners(const char *text, problem *why) {
    return FAIL_USAGE(why,
                      "--footprint must be corners in metres, such as "
                      "\"[[1,0.3],[0,0.3],[0,-0.3],[1,-0.3]]\", not \"%s\"",
                      text);
}

static bool read_corners(const char *text, vehicle_trip *trip, problem *why) {
    size_t count = 0;
    corner_reader reader = {.rest = text};
    while (next_corner(&reader)) {
        if (count == RP_MAX_VERTICES)
            return FAIL_USAGE(why, "--footprint has over %d corners", RP_MAX_VERTICES);
        trip->corners[count++] = (rp_vertex){reader.corner.x, reader.corner.y};
    }
    if (reader.malformed) return refuse_corners(text, why);
    if (count == 0) return FAIL_USAGE(why, "--footprint has no corners; for a disc, give --radius");
    trip->def.footprint = (rp_footprint){trip->corners, count, 0};
    return true;
}

static void warn_of_degrees(const char *name, double yaw) {
    if (fabs(yaw) > 7)
        (void)fprintf(stderr, "replan: the yaw of --%s, %g, is taken as radians, not degrees\n",
                      name, yaw);
}

bool read_vehicle_trip(const input *file, vehicle_trip *trip, problem *why) {
    const settings *const asked = file->asked;
    *trip = (vehicle_trip){.def = rp_vehicle_defaults()};
    double from[3], to[3] = {};
    if (read_numbers(asked->from, from, 3) != 3)
        return FAIL_USAGE(why,
                          "for a vehicle, --from must be X,Y,YAW in metres and radians, such as "
                          "1.5,-2,0, not \"%s\"",
                          asked->from);
    const size_t given = read_numbers(asked->to, to, 3);
    if (given < 2)
        return FAIL_USAGE(
            why, "--to must be X,Y,YAW in metres and radians, or X,Y for any heading, not \"%s\"",
            asked->to);
    trip->from = (rp_pose){from[0], from[1], from[2]};
    trip->to = (rp_pose){to[0], to[1], to[2]};
    trip->any_yaw = given == 2;
    warn_of_degrees("from", from[2]);
    warn_of_degrees("to", to[2]);

    rp_vehicle_def *const def = &trip->def;
    def->footprint.radius = isnan(asked->radius) ? ASSUMED_RADIUS : asked->radius;
    def->turning_radius = asked->turning_radius;
    def->reverses = asked->reverses;
    def->goal_tolerance = asked->tolerance;
    if (asked->footprint && !read_corners(asked->footprint, trip, why)) return false;
    trip->reach = def->footprint.radius;
    for (size_t i = 0; i < def->footprint.count; i++)
        trip->reach = MAX(trip->reach, length(trip->corners[i].x, trip->corners[i].y));
    const char *const error = rp_vehicle_def_error(def);
    if (error) return FAIL_USAGE(why, "%s", error);
    return trip->reach <= length(file->width, file->height) * file->cell_size ||
           FAIL_USAGE(why, "the body reaches %g m, which is more than the map; is it in metres?",
                      trip->reach);
}

bool check_vehicle_answer(const input *file, const rp_vehicle *vehicle, rp_status status,
                          problem *why) {
    if (status == RP_START_OUTSIDE || status == RP_GOAL_OUTSIDE)
        return refuse_place(file, status, why);
    if (status == RP_TOO_LARGE && vehicle)
        return FAIL(why, status, "%s", rp_vehicle_error(vehicle));
    return (status != RP_INVALID_ARGUMENT && status != RP_OUT_OF_MEMORY) || fail_with(why, status);
}
