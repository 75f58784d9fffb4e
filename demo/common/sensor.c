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

/* (dx,dy) lies on the square at the sensor's range. True if anything was learnt. The sensor comes
 * by value, since otherwise each byte written might have changed it, and it would be read again. */
static bool cast_ray(sensor eye, rp_cell from, int32_t dx, int32_t dy) {
    const point origin = centre_of(from), step = {(double)dx / eye.range, (double)dy / eye.range};
    const int32_t steps = (int32_t)(eye.range / length(step.x, step.y));
    const double width = eye.width, height = eye.height;
    bool learnt = false;
    for (int32_t i = 0; i <= steps; i++) {
        const point on = {origin.x + i * step.x, origin.y + i * step.y};
        if (on.x < 0 || on.x >= width || on.y < 0 || on.y >= height) break;
        const size_t at = cell_index((rp_cell){(int32_t)on.x, (int32_t)on.y}, eye.width);
        const uint8_t truth = eye.truth[at];
        learnt |= eye.belief[at] != truth;
        eye.belief[at] = truth;
        eye.marks[at] = MARK_SEEN;
        if (truth == eye.wall) break;
    }
    return learnt;
}

rp_rect sensor_sweep(const sensor *eye, rp_cell from) {
    const int32_t range = eye->range;
    bool learnt = false;
    for (int32_t i = -range; i < range; i++) {
        learnt |= cast_ray(*eye, from, i, -range);
        learnt |= cast_ray(*eye, from, range, i);
        learnt |= cast_ray(*eye, from, -i, range);
        learnt |= cast_ray(*eye, from, -range, -i);
    }
    if (!learnt) return (rp_rect){};
    return rect_overlap(rect_round(from, range), (rp_rect){0, 0, eye->width, eye->height});
}
