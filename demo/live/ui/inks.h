/* The demo's colours, besides those of the map in common/map_picture.h. */
#ifndef DEMO_LIVE_UI_INKS_H
#define DEMO_LIVE_UI_INKS_H

#include "common/map_picture.h"

/* Round the map. */
enum {
    INK_PANEL = 0x121722,
    INK_WELL = 0x0b0e15,
    INK_RULE = 0x232b3d,
    INK_BUTTON = 0x1c2333,
    INK_CHOSEN = 0x33405e,
    INK_TEXT = 0xe8ecf5,
    INK_QUIET = 0x9aa5bd
};

/* On the map. Each has one meaning, in every scene. */
enum {
    INK_OBSTACLE = 0xff6b6b, /* in the way, and moving */
    INK_ALARM = 0xd93a4a,    /* blocked or stopped */
    INK_REPAIR = 0xc6ff3d,
    INK_FROM_SCRATCH = 0xffa040,
    INK_INDEX = 0xdfe6ff,
    INK_CORRIDOR = 0xaab6dc, /* a shade of that */
    INK_STANDING_BY = 0xb4bccd,
    INK_DONE = 0x2f9e62,
    INK_LOAD = 0xcfa670,
    INK_SPARK = 0xffe9a8
};

/* These tell sides apart. The first is the user's: a darker INK_START, so that white shows on it.
 */
constexpr colour SIDE_INKS[] = {0x33c2ee, 0xff8fc8, 0x6fe8b8, 0xb995ff, 0xe9dcc0};

/* One of a few dull colours for goods on shelves. */
static inline colour crate_ink(int32_t slot, int32_t row) {
    static const colour inks[] = {0x46536f, 0x565468, 0x3f5a68};
    return inks[(size_t)(slot * slot / 3 + row) % COUNT_OF(inks)];
}

#endif
