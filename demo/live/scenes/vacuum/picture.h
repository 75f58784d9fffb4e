/* How the vacuum scene is shown and handled. */
#ifndef DEMO_LIVE_SCENES_VACUUM_PICTURE_H
#define DEMO_LIVE_SCENES_VACUUM_PICTURE_H

#include "common/coverage_picture.h"
#include "live/ui/draw.h"
#include "live/scenes/vacuum/vacuum.h"

enum {
    INK_SWEPT = 0x1b6f73,
    INK_UNSWEPT = INK_GROUND,
    INK_STRETCH = INK_PATH,
    INK_HOMEWARD = INK_GOAL,
    INK_DOCK = INK_REPAIR
};

constexpr colour INK_ROUTE = 0xa8b4c8f5; /* mostly transparent, so that it shows on any floor */

static inline colour battery_ink(const cleaning *job) {
    return job->phase == RP_RETURNING ? INK_HOMEWARD : INK_DOCK;
}

extern const control vacuum_help[];

void rearrange_flat(app *it, gesture made);
void draw_flat(app *it, painter *brush);
void draw_vacuum_figures(app *it, painter *brush, box *room);

/* Seen from above. The floor shows through whatever stands on legs. */
void draw_furniture(const app *it, canvas *page, const furniture *piece);

#endif
