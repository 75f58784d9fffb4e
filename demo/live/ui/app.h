/* The state of the demo, and what its user can do. Nothing here knows of SDL. */
#ifndef DEMO_LIVE_UI_APP_H
#define DEMO_LIVE_UI_APP_H

#include "live/sim/world.h"

/* The layout is in units of which the window has at least this many across and down. */
constexpr int LAYOUT_WIDTH = 1280;
constexpr int LAYOUT_HEIGHT = 800;
constexpr int BAR_HEIGHT = 52;
constexpr int PANEL_WIDTH = 304;
enum { MOST_BUTTONS = 32 };

typedef struct app app;
typedef struct painter painter;

typedef enum action {
    NO_ACTION,
    TOGGLE_PAUSE,
    STEP,
    CHANGE_SPEED, /* by this many doublings */
    RESET,
    NEW_SEED,
    SHOW_SCENE, /* by its place in `stages` */
    NEXT_SCENE, /* this many further on */
    NEXT_ALGORITHM,
    TOGGLE_LANDMARKS,
    NEXT_BUDGET,
    HOLD_GROUND,
    TOGGLE_FORMATION,
    PICK_TOOL,
    CHANGE_BRUSH,
    PAN_ACROSS,
    PAN_DOWN,
    FIT_VIEW,
    QUIT
} action;

typedef struct order {
    action action;
    int amount;
} order;

typedef enum tool { WALL_TOOL, HEAVY_TOOL, ERASE_TOOL, PAN_TOOL, TOOL_COUNT } tool;

/* The mouse on the map, with a button that is not panning. */
typedef struct gesture {
    enum { PRESS, DRAG, RELEASE } phase;
    bool secondary; /* the right button */
    point from, to; /* on the map: where it was at the last gesture, and where it is */
} gesture;

typedef struct control {
    const char *input, *effect;
} control;

/* How a scene is shown and handled. A new scene needs one of these in stages.c. */
typedef struct stage {
    const scene *scene;
    void (*draw)(app *it, painter *brush); /* whatever goes on top of the map */
    void (*handle)(app *it, gesture made);
    const control *mouse_help; /* ends in a null input */
    /* Optional: the middle of the panel, for a scene that has no one path to race A* on. */
    void (*draw_figures)(app *it, painter *brush, box *room);
    const char *tool_names[TOOL_COUNT];  /* optional */
    void (*next_budget)(world *it);      /* optional */
    void (*hold_ground)(world *it);      /* optional */
    void (*toggle_formation)(world *it); /* optional */
    /* Optional: puts a search of the scene's own on the map, and sets the glow of its tiles. */
    void (*show_search)(app *it, map_picture *map);
} stage;

/* The last is for the user's own map. */
extern const stage stages[];
extern const size_t stage_count;

struct app {
    world *world;
    const stage *stage;
    world_def def;
    char file[FILENAME_MAX]; /* the last map that was opened, if any */
    bool paused, done;
    int speed; /* in doublings */
    double ticks_owed;

    point size;  /* of the window, in pixels */
    double unit; /* pixels to a unit of the layout */
    viewport view;
    bool view_moved;
    float *glow; /* for each tile: 1 or more when a repair works on it, and then fading */
    struct {
        box area;
        order order;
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

/* `file` is null unless `def.scene` is the file scene. Destroy it whether or not this succeeds. */
bool app_init(app *it, world_def def, point size, problem *why);
void app_destroy(app *it);

void app_obey(app *it, order given);
/* A bad file gets a notice, and the scene goes on. */
void app_open_file(app *it, const char *path);
void app_resize(app *it, point size);
/* Runs as many ticks as fit in that many sixtieths of a second. */
void app_advance(app *it, double frames);

/* In pixels. */
box app_map_area(const app *it);
void app_pan(app *it, point by);
void app_zoom(app *it, double factor);

static inline int32_t tiles_in(int32_t cells) { return (cells + RP_TILE_SIDE - 1) / RP_TILE_SIDE; }

#endif
