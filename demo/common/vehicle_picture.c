#include "common/vehicle_picture.h"

static point pixel_of(const body_picture *body, rp_pose pose, rp_vertex corner) {
    const double c = cos(pose.yaw), s = sin(pose.yaw);
    const rp_pose place = {pose.x + c * corner.x - s * corner.y,
                           pose.y + s * corner.x + c * corner.y, 0};
    return to_pixel(body->view, pose_on_map(body->map, place));
}

static void draw_outline(const body_picture *body, rp_pose pose, double thickness, colour ink) {
    const rp_footprint shape = body->footprint;
    if (shape.count == 0)
        draw_ring(body->page, pixel_of(body, pose, (rp_vertex){}),
                  shape.radius / body->map->resolution * body->view.scale, thickness, ink);
    for (size_t i = 0; i < shape.count; i++)
        draw_line(body->page, pixel_of(body, pose, shape.vertices[i]),
                  pixel_of(body, pose, shape.vertices[(i + 1) % shape.count]), thickness, ink);
}

void draw_body(const body_picture *body, rp_pose pose, double thickness, colour ink) {
    double front = body->footprint.radius;
    for (size_t i = 0; i < body->footprint.count; i++)
        front = MAX(front, body->footprint.vertices[i].x);
    const point axle = pixel_of(body, pose, (rp_vertex){});
    draw_outline(body, pose, thickness, ink);
    draw_line(body->page, axle, pixel_of(body, pose, (rp_vertex){front, 0}), thickness, ink);
    draw_disc(body->page, axle, 1.5 * thickness, ink);
}

void draw_body_part(const body_picture *body, rp_pose pose, box part, colour ink) {
    const double middle = part.y + part.height / 2;
    draw_plank(body->page, pixel_of(body, pose, (rp_vertex){part.x, middle}),
               pixel_of(body, pose, (rp_vertex){part.x + part.width, middle}),
               part.height / body->map->resolution * body->view.scale, ink);
}

void draw_swept_body(const body_picture *body, const rp_pose *poses, size_t count, double spacing) {
    double travelled = 0;
    for (size_t i = 1; i < count; i++) {
        const double x = poses[i].x - poses[i - 1].x, y = poses[i].y - poses[i - 1].y;
        travelled += length(x, y) + fabs(sin(poses[i].yaw - poses[i - 1].yaw)) / 2;
        if (travelled < spacing) continue;
        travelled = 0;
        const bool reverses = x * cos(poses[i].yaw) + y * sin(poses[i].yaw) < -1e-9;
        draw_outline(body, poses[i], 1, faded(reverses ? INK_REVERSING : INK_START, 0.4));
    }
}
