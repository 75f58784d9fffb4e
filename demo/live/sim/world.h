/* The demo's simulation: a map, obstacles that move on it, and a unit that replans every tick.
 * It needs no SDL, and the same scene and seed always play out the same way. */
#ifndef DEMO_LIVE_SIM_WORLD_H
#define DEMO_LIVE_SIM_WORLD_H

#include "common/problem.h"
#include "common/sensor.h"
#include "live/sim/navigation.h"
#include "live/sim/obstacles.h"
#include "live/sim/timings.h"

enum { SCENE_WIDTH = 480, SCENE_HEIGHT = 360 }; /* of most maps */

constexpr int MOST_STOPS = 6;
constexpr int TRAIL_LENGTH = 90;

typedef struct scene {
    const char *name;
    size_t state_size; /* of the world's `state`, which begins all zero */
    /* Calls world_make_map(), draws the terrain, calls world_open(), then adds obstacles. */
    bool (*build)(world *it, problem *why);
    void (*tick)(world *it);    /* optional: whatever is special to the scene */
    void (*arrive)(world *it);  /* optional: by default the unit heads for its next stop */
    void (*destroy)(world *it); /* optional: frees what the state holds */
} scene;

typedef struct world_def {
    const scene *scene;
    const char *file; /* for the file scene; read only while the world is made */
    uint64_t seed;
    method method;
    double radius; /* of a robot, in metres; NaN for the assumed one */
} world_def;

typedef enum material { GROUND, WALL, HEAVY } material;

struct world {
    world_def def;
    void *state; /* the scene's own */
    uint64_t random;
    uint64_t tick;

    /* The layers hold the navigation's own values for cells, row by row. */
    const navigation *navigation;
    int32_t width, height;
    rp_costmap frame; /* where a robot's map lies, in metres */
    uint8_t *terrain;
    uint16_t *cover; /* how many obstacles are on each cell */
    uint8_t *truth;  /* the terrain with the obstacles on it */
    uint8_t *belief; /* what is planned on: the truth itself, unless there is fog */
    uint8_t *marks;
    sensor eye; /* its range is 0 without fog */

    obstacle obstacles[MOST_OBSTACLES];
    size_t obstacle_count;

    point unit, goal;
    point shown_unit; /* glides after the unit, which moves in steps */
    point trail[TRAIL_LENGTH];
    double body;        /* the unit's radius, in cells */
    double speed, owed; /* cells for each tick, and cells not yet moved */
    bool held;          /* the mouse has the unit or the goal */
    point stops[MOST_STOPS];
    size_t stop_count, next_stop;
    double farthest; /* about the greatest g on this map */

    navigator driver;
    bool stale; /* something has changed since the last answer */
    timings timings;

    uint64_t calls;        /* planning calls so far */
    uint64_t search_began; /* the first call of the last search, which may take several */
    bool from_scratch;     /* that search was no repair */
    /* Optional: follows each planning call, of which a frame may have several. */
    void (*watch)(void *watcher);
    void *watcher;
};

/* Null on failure. */
world *world_create(const world_def *def, problem *why);
void world_destroy(world *it);

/* Moves everything, then replans. While a search is unfinished, only carries on with that. */
void world_tick(world *it);
/* Replans if anything has changed, with nothing moving. */
void world_settle(world *it);

/* The algorithm, such as "dstar-lite"; or what plans instead, such as "rp_fleet". */
const char *planner_name(const world *it);
/* Leaves the world as it was on failure. */
rp_status world_set_method(world *it, method how);
/* Paints a stroke with round ends. */
void world_paint(world *it, point from, point to, double radius, material with);
/* Moves `it->unit` or `it->goal` to the nearest cell on the map. */
void world_move_end(world *it, point *end, point to);

/* For scenes. */

bool world_make_map(world *it, const navigation *way, int32_t width, int32_t height, problem *why);
/* Starts planning on the terrain, and puts the unit and the goal on two of the stops. */
bool world_open(world *it, problem *why);
/* Hides the map, which from now on the unit sees only as far as `range`. */
bool world_lower_fog(world *it, int32_t range);
void world_head_for_next_stop(world *it);
/* Passes on a change of the terrain or the cover. */
void world_refresh(world *it, rp_rect window);

/* Moves `*at` from the path's first point to a later one, and keeps in `*owed` what is left of the
 * stride. True at the last point. */
bool follow_path(const points *path, double stride, double *owed, point *at);

static inline rp_rect world_bounds(const world *it) {
    return (rp_rect){0, 0, it->width, it->height};
}

static inline size_t world_area(const world *it) { return (size_t)it->width * (size_t)it->height; }

/* Where a window begins in one of the layers. */
static inline const uint8_t *first_of(const world *on, const uint8_t *layer, rp_rect window) {
    return &layer[cell_index((rp_cell){window.x, window.y}, on->width)];
}

/* From `low` up to, but without, `high`. */
double world_random(world *it, double low, double high);

static inline size_t random_index(world *it, size_t count) {
    return (size_t)world_random(it, 0, (double)count);
}

#endif
