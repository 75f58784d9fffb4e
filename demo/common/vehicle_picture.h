/* How a vehicle's body looks, standing and swept along a path. */
#ifndef DEMO_COMMON_VEHICLE_PICTURE_H
#define DEMO_COMMON_VEHICLE_PICTURE_H

#include "common/robot_picture.h"

#include <replan/footprint.h>

enum { INK_REVERSING = 0x8f9dff };

/* A body on a map on a canvas. */
typedef struct body_picture {
    canvas *page;
    viewport view;
    const rp_costmap *map;
    rp_footprint footprint; /* a polygon's margin is not drawn */
} body_picture;

/* Its outline, and a line forwards from its axle. The thickness is in pixels. */
void draw_body(const body_picture *body, rp_pose pose, double thickness, colour ink);

/* Fills a box that is given in metres from the axle, with x forwards. */
void draw_body_part(const body_picture *body, rp_pose pose, box part, colour ink);

/* Faint outlines, so many metres apart. Those that are driven backwards have another colour. */
void draw_swept_body(const body_picture *body, const rp_pose *poses, size_t count, double spacing);

#endif
