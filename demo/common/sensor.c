#include "common/sensor.h"

#include "common/map_picture.h"

#include <math.h>

void sensor_forget(const sensor *eye, uint8_t guess) {
    const size_t count = (size_t)eye->width * (size_t)eye->height;
    for (size_t i = 0; i < count; i++) {
        eye->marks[i] = eye->truth[i] == eye->wall ? MARK_UNSEEN_WALL : MARK_UNSEEN;
        eye->belief[i] = guess;
    }
}

/* (dx,dy) lies on the square at the sensor's range. True if anything was learnt. */
static bool cast_ray(const sensor *eye, rp_cell from, int32_t dx, int32_t dy) {
    const rp_rect map = {0, 0, eye->width, eye->height};
    const point origin = centre_of(from), step = {(double)dx / eye->range, (double)dy / eye->range};
    const int32_t steps = (int32_t)(eye->range / length(step.x, step.y));
    bool learnt = false;
    for (int32_t i = 0; i <= steps; i++) {
        const rp_cell cell = cell_at((point){origin.x + i * step.x, origin.y + i * step.y});
        if (!rect_holds(map, cell)) break;
        const size_t at = cell_index(cell, eye->width);
        learnt |= eye->belief[at] != eye->truth[at];
        eye->belief[at] = eye->truth[at];
        eye->marks[at] = MARK_SEEN;
        if (eye->truth[at] == eye->wall) break;
    }
    return learnt;
}

rp_rect sensor_sweep(const sensor *eye, rp_cell from) {
    const int32_t range = eye->range;
    bool learnt = false;
    for (int32_t i = -range; i < range; i++) {
        learnt |= cast_ray(eye, from, i, -range);
        learnt |= cast_ray(eye, from, range, i);
        learnt |= cast_ray(eye, from, -i, range);
        learnt |= cast_ray(eye, from, -range, -i);
    }
    if (!learnt) return (rp_rect){};
    return rect_overlap(rect_round(from, range), (rp_rect){0, 0, eye->width, eye->height});
}
