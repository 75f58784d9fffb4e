/* A unit that has a body: what it is, where it is going, and how it is getting on. */
#ifndef RP_CROWD_WALKER_H
#define RP_CROWD_WALKER_H

#include "crowd/currents.h"
#include "crowd/plane.h"
#include "game/layer.h"

typedef enum rp_stance : uint8_t {
    RP_NO_BODY,
    RP_AT_EASE,
    RP_HOLDING,
    RP_MARCHING,
    RP_AT_REST
} rp_stance;

/* Where a waypoint comes from. */
typedef enum rp_bearing : uint8_t {
    RP_LOST,        /* nowhere yet */
    RP_PROVISIONAL, /* a step that the game gave while its search was pending */
    RP_BY_FIELD,    /* the game's path */
    RP_BY_DETOUR,
    RP_IN_RANKS, /* its slot in a formation on the march */
    RP_HOMING,   /* it is where the unit means to stop */
    RP_WAY_OUT   /* from under a building */
} rp_bearing;

/* The corners of a way round a jam, as far as the goal. */
typedef struct rp_detour {
    uint32_t count, next;
    rp_cell corners[];
} rp_detour;

/* A reset forgets it, and all zero is a fresh one. */
typedef struct rp_course {
    rp_point waypoint;
    rp_point onward;  /* from there to a later point of its path; or zero */
    rp_cell cell;     /* the unit's, when it last plotted */
    rp_cell end;      /* of its path, if `sees_end` */
    int32_t leg;      /* how far off the waypoint was then */
    uint32_t cost;    /* of the path, when last seen */
    int32_t slack;    /* how far beyond its group's ground it has had to settle */
    uint16_t version; /* of its group's goals */
    rp_bearing bearing;
    uint8_t heaviest; /* weight, on the next stretch of its path */
    bool is_stale;    /* it is to plot again when its turn comes */
    bool sees_end;
    bool cut_off; /* its path ends short of the goal */
    bool beside;  /* but only because the goal is blocked, which counts as reaching it */

    /* These are arrival.c's. */
    bool to_slot;      /* its home is its slot */
    bool is_tentative; /* its home is to be chosen again */
    bool near_ground, on_ground;
    bool may_stop; /* wherever it is */
} rp_course;

/* How it is getting on. A reset forgets this too. */
typedef struct rp_progress {
    /* Directions. */
    rp_point course;  /* of its waypoint; zero if that must be worked out anew */
    rp_point heading; /* the same, turned for the currents */
    rp_point trend;   /* of its path on the whole, past the next corner */

    /* Fractions of its speed. */
    rp_point drive;  /* where it tries to go */
    rp_point intent; /* where it would go if it could */
    int16_t delay;   /* what it has lost of late */

    /* A fraction: how surely it or the queue ahead meets a stream head on. Above 1, it is waiting
     * for that stream to go by. */
    int16_t alarm;
    rp_outlook outlook;
    int32_t lent_rank; /* or 0 */

    int32_t gain;        /* along its course, since it last made headway */
    rp_point milestone;  /* where it last got anywhere */
    int32_t wandered;    /* how far it could have gone since */
    uint32_t least_cost; /* of its path, since the map or its goals changed; or 0 */

    /* Ticks. */
    int16_t stalled;    /* since it made headway */
    int16_t waited;     /* the same, or fewer if its queue has made any */
    int16_t cornered;   /* of being pushed with nowhere to go; below 0, of pushing back */
    int16_t standoff;   /* left of taking turns, where passing has failed */
    int16_t lingered;   /* since it met its group at rest */
    int32_t thwarted;   /* since it met a stream, if it has come no nearer to its goal */
    int16_t turn;       /* since its turn began; or 0 */
    uint8_t unopposed;  /* in its turn, since it last saw that stream */
    uint8_t overlapped; /* of being in a wall or a body */

    uint8_t vain_detours; /* taken since `least_cost` last changed */
    uint8_t vain_turns;   /* the same */
    bool gives_way;       /* to a unit whose turn it is */
    bool backs_away;      /* to loosen a knot */
    bool steady;          /* it may coast: its last step was much like the one before */
    bool calm;            /* nothing moved it in the last tick */
    /* How far it can go and be sure to touch no wall; below 0, ticks until it looks again. */
    int16_t wall_clearance;
} rp_progress;

enum { RP_LONGEST_FACING = 1 << 21 }; /* along either axis */

typedef struct rp_walker {
    rp_body body; /* `facing` is of no fixed length, but never zero */
    rp_point velocity, slot;
    rp_stance stance;
    bool has_slot;
    bool is_stray;    /* the bins do not know where it is */
    uint8_t lightest; /* weight that its class lists */
    uint32_t order;   /* or RP_NOBODY */
    int32_t goals;    /* its group's digest, which tells those bound for the same place; or 0 */
    bool is_updated;  /* its group has been, since it last moved */
    const rp_layer *layer;
    rp_detour *detour; /* or null */
    rp_course course;
    rp_progress progress;
} rp_walker;

/* It stands on blocked ground, and has no way off it. */
static inline bool rp_is_walled_in(const rp_walker *walker) {
    return walker->course.bearing == RP_WAY_OUT && walker->course.cut_off;
}

static inline bool rp_falls_short(const rp_course *course) {
    return course->cut_off && !course->beside;
}

/* Who has the right of way: the heavier, and then mostly the one whose order has the lower number.
 */
enum { RP_ORDER_BITS = 6, RP_PRECEDENCE_BITS = 8 + RP_ORDER_BITS };

static inline int32_t rp_precedence_of(const rp_walker *walker) {
    return walker->body.mass << RP_ORDER_BITS | (int32_t)(~walker->order % (1U << RP_ORDER_BITS));
}

/* The ground that it takes up at rest. */
static inline int64_t rp_area_at_rest(const rp_body *body) {
    return (int64_t)body->radius * body->radius * RP_GROUP_AREA_TENTHS / 10;
}

/* The ticks that it takes to turn about. */
static inline int32_t rp_ticks_to_turn(const rp_body *body) {
    return body->turn_rate > 0 ? RP_CROWD_TURN / 2 / body->turn_rate : 0;
}

/* A class's grid is for the first cell of its square. So in that grid, a body lies further up and
 * to the left by this much, and is thinner by as much. */
static inline int32_t rp_inset(const rp_layer *layer) {
    return (layer->unit_class.size - 1) * (RP_CELL_PARTS / 2);
}

static inline rp_point rp_to_grid(const rp_layer *layer, rp_point point) {
    return rp_less(point, (rp_point){rp_inset(layer), rp_inset(layer)});
}

static inline rp_point rp_stand_at(const rp_layer *layer, rp_cell cell) {
    return rp_sum(rp_centre_of(cell), (rp_point){rp_inset(layer), rp_inset(layer)});
}

static inline int32_t rp_radius_in_grid(const rp_walker *walker) {
    return RP_MAX(walker->body.radius - rp_inset(walker->layer), RP_CROWD_MIN_RADIUS);
}

/* The class's cell for a body at this point, or the nearest that is on the map. */
static inline rp_cell rp_cell_under(const rp_layer *layer, rp_point point) {
    return rp_rect_nearest(layer->planes.bounds, rp_cell_of(rp_to_grid(layer, point)));
}

static inline rp_cell rp_cell_of_walker(const rp_walker *walker) {
    return rp_cell_under(walker->layer, walker->body.position);
}

static inline const rp_grid *rp_grid_of(const rp_walker *walker) {
    return walker->layer->derived.grid;
}

/* Whether its centre could be at this point. */
static inline bool rp_is_open_at(const rp_walker *walker, rp_point point) {
    const rp_cell cell = rp_cell_of(rp_to_grid(walker->layer, point));
    return rp_rect_holds(walker->layer->planes.bounds, cell) &&
           *rp_weight_at(rp_grid_of(walker), cell) != RP_BLOCKED;
}

#endif
