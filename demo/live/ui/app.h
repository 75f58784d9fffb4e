/* The state of the demo, and what its user can do. Nothing here knows of SDL. */
#ifndef DEMO_LIVE_UI_APP_H
#define DEMO_LIVE_UI_APP_H

#include "live/ui/search_watch.h"
#include "live/ui/stage.h"

/* The layout is in units of which the window has at least this many across and down. */
constexpr int LAYOUT_WIDTH = 1280;
constexpr int LAYOUT_HEIGHT = 800;
constexpr int BAR_HEIGHT = 38;
constexpr int CAPTION_HEIGHT = 26;
constexpr int PANEL_WIDTH = 304;
enum { MOST_BUTTONS = 32 };

typedef enum action {
    NO_ACTION,
    TOGGLE_PAUSE,
    STEP,
    CHANGE_SPEED, /* by this many doublings */
    RESET,
    NEW_SEED,
    SHOW_SCENE, /* by its place in `stages` */
    NEXT_SCENE,
    SCENE_KEY, /* a capital letter, for the stage */
    PICK_TOOL,
    CHANGE_BRUSH,
    PAN_ACROSS,
    PAN_DOWN,
    FIT_VIEW,
    QUIT
} action;

typedef struct request {
    action action;
    int amount;
} request;

struct app {
    world *world;
    const stage *stage;
    world_def def;
    char file[FILENAME_MAX]; /* the last map that was opened, if any */
    search_watch search;
    bool paused, done;
    int speed; /* in doublings */
    double ticks_owed;

    point size;  /* of the window, in pixels */
    double unit; /* pixels to a unit of the layout */
    viewport view;
    bool view_moved;
    struct {
        box area;
        request request;
    } buttons[MOST_BUTTONS]; /* as last drawn */
    size_t button_count;

    point pointer; /* in pixels */
    enum { HOVERING, PANNING, USING_PRIMARY, USING_SECONDARY } mouse;
    tool tool;
    double brush;    /* its radius, in units of the layout */
    point *held_end; /* the world's unit or goal */
    obstacle *held_obstacle;

    char notice[sizeof(problem){}.message];
    instant noticed;
};

/* Destroy it whether or not this succeeds, and do not move it meanwhile. */
bool app_init(app *it, world_def def, point size, problem *why);
void app_destroy(app *it);

void app_obey(app *it, request given);
/* A bad file gets a notice, and the scene goes on. */
void app_open_file(app *it, const char *path);
/* Runs as many ticks as fit in that many sixtieths of a second. */
void app_advance(app *it, double frames);
/* Shows a message over the map for a few seconds. */
void app_notify(app *it, const char *text);
/* The map, and the search that is shown on it. */
map_picture app_picture(const app *it);

static inline size_t tab_count(const app *it) { return stage_count - (it->file[0] == '\0'); }

/* In camera.c. All in pixels. */

void app_resize(app *it, point size);
box app_map_area(const app *it);
void app_fit_view(app *it);
void app_pan(app *it, point by);
/* About the pointer. */
void app_zoom(app *it, double factor);

static inline box pixels_of(const app *it, rp_rect cells) {
    return to_pixel_box(it->view, box_over(cells));
}

/* The thickness of a fine line. */
static inline double hairline(const app *it) { return MAX(round(it->unit), 1); }

static inline bool points_at_map(const app *it) { return box_holds(app_map_area(it), it->pointer); }

static inline bool is_hovering(const app *it) { return it->mouse == HOVERING && points_at_map(it); }

#endif
