/* How a scene is shown and handled. The layout, the keys and the tools are common to all. */
#ifndef DEMO_LIVE_UI_STAGE_H
#define DEMO_LIVE_UI_STAGE_H

#include "live/sim/world.h"

typedef struct app app;
typedef struct report report;

typedef enum tool { SELECT_TOOL, WALL_TOOL, HEAVY_TOOL, ERASE_TOOL, PAN_TOOL, TOOL_COUNT } tool;

/* The mouse on the map, with a button that is not panning. */
typedef struct gesture {
    enum { PRESS, DRAG, RELEASE } phase;
    bool secondary; /* the right button */
    point from, to; /* on the map: where it was at the last gesture, and where it is */
} gesture;

/* What the mouse does, and a few words on that for the panel. */
typedef struct mouse_use {
    void (*handle)(app *it, gesture made);
    tool first_tool;
    const char *tools[PAN_TOOL]; /* null for one that the scene lacks */
    const char *right_button;
} mouse_use;

typedef struct stage {
    const scene *scene;
    const char *shows, *to_try; /* the two share one line */
    const mouse_use *mouse;
    void (*draw)(const app *it, canvas *page); /* whatever goes on top of the map */
    void (*describe)(const app *it, report *out);
    /* Optional. Hears the capital letter of a key, or of one of its report's buttons. */
    void (*press)(app *it, char key);
    /* Optional: puts a search of the scene's own on the map. */
    void (*show_search)(const app *it, map_picture *map);
} stage;

/* In the order of their tabs. The last is for the user's own map. */
extern const stage *const stages[];
extern const size_t stage_count;

static inline bool has_tool(const stage *it, tool which) {
    return which == PAN_TOOL || it->mouse->tools[which];
}

#endif
