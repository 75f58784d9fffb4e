/* How the vacuum and its flat look. */
#ifndef DEMO_LIVE_SCENES_VACUUM_PICTURE_H
#define DEMO_LIVE_SCENES_VACUUM_PICTURE_H

#include "common/coverage_picture.h"
#include "live/scenes/vacuum/vacuum.h"
#include "live/ui/draw.h"

enum { INK_SWEPT = 0x1f6246 }; /* a dark INK_DONE */

constexpr colour INK_LATER_PATH = 0xb8ffffff; /* mostly transparent, to show on any floor */

void draw_flat(const app *it, canvas *page);
/* Seen from above. The floor shows through whatever stands on legs. */
void draw_furniture(const app *it, canvas *page, const furniture *piece);

#endif
