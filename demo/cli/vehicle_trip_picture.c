/* A vehicle's picture: its body all along its way. */
#include "cli/picture.h"
#include "cli/vehicle_trip.h"
#include "common/vehicle_picture.h"

static void draw_trip(const body_picture *body, const vehicle_trip *trip, const rp_pose *poses,
                      size_t count) {
    const double metres_per_pixel = body->map->resolution / body->view.scale;
    draw_swept_body(body, poses, count, MAX(0.1, 4 * metres_per_pixel));
    for (size_t i = 1; i < count; i++)
        draw_line(body->page, to_pixel(body->view, pose_on_map(body->map, poses[i - 1])),
                  to_pixel(body->view, pose_on_map(body->map, poses[i])), 1.5, INK_PATH);
    if (trip->any_yaw)
        draw_goal(body->page, to_pixel(body->view, pose_on_map(body->map, trip->to)), 6);
    if (!trip->any_yaw || count > 0)
        draw_body(body, trip->any_yaw ? poses[count - 1] : trip->to, 2, INK_GOAL);
    draw_body(body, trip->from, 2, INK_START);
}

bool save_vehicle_picture(const input *file, const vehicle_trip *trip, rp_vehicle *vehicle,
                          const uint8_t *marks, const rp_pose *poses, size_t count, problem *why) {
    if (!file->asked->picture) return true;
    canvas page = {};
    body_picture body = {.page = &page, .map = &file->costmap, .footprint = trip->def.footprint};
    const uint8_t lightest = free_space_weight(trip->def.unknown);
    const map_picture map = {.grid = rp_vehicle_grid(vehicle),
                             .marks = marks,
                             .lightest = lightest,
                             .heaviest = (uint8_t)(5 * lightest)};
    bool saved = draw_robot_map(file, map, &page, &body.view, why);
    if (saved) draw_trip(&body, trip, poses, count);
    saved = saved && canvas_save_png(&page, file->asked->picture, why);
    canvas_destroy(&page);
    return saved;
}
