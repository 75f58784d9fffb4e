/* The --picture option. */
#ifndef DEMO_CLI_PICTURE_H
#define DEMO_CLI_PICTURE_H

#include "cli/input.h"

/* Does nothing unless a picture was asked for. */
bool save_picture(const scenery *shown, problem *why);

/* For formats: makes a canvas that suits something of this size, and fits that on it. */
bool frame_picture(double width, double height, bool y_up, canvas *page, viewport *view,
                   problem *why);

/* Makes a canvas, and draws a map_server map on it. The picture's marks are a sensor's, or null. */
bool draw_robot_map(const input *file, map_picture map, canvas *page, viewport *view, problem *why);

#endif
