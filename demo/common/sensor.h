/* A range sensor that walls stop, for units that discover a map as they go. */
#ifndef DEMO_COMMON_SENSOR_H
#define DEMO_COMMON_SENSOR_H

#include "common/basics.h"

typedef struct sensor {
    int32_t width, height; /* of the map, and so of the three arrays */
    int32_t range;         /* in cells; at least 2, so that every neighbour is seen */
    uint8_t wall;          /* the value that cannot be seen through */
    const uint8_t *truth;
    uint8_t *belief;
    uint8_t *marks; /* for drawing: see map_picture.h */
} sensor;

/* Marks every cell as unseen, and believes it to be `guess`. */
void sensor_forget(const sensor *eye, uint8_t guess);

/* Looks all round. Returns a rectangle that holds every belief that changed, or an empty one. */
rp_rect sensor_sweep(const sensor *eye, rp_cell from);

#endif
