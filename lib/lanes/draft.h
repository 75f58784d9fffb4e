/* Lays out one path over the floor that is left, a step at a time. docs/coverage-search.md explains
 * it all.
 *
 * First come strokes, which are the lines that must be driven: along the walls (walls.c), in lanes
 * (seeds.c, lanes.c), and on single spots (spots.c). Then their ends are joined into one tour, over
 * a roadmap (roadmap.c, pairing.c, exchange.c), and that is driven and pulled tight (tighten.c).
 *
 * Lengths are in cells, and points are on the inflated map. */
#ifndef RP_LANES_DRAFT_H
#define RP_LANES_DRAFT_H

#include "base/heap.h"
#include "base/meter.h"
#include "lanes/link.h"
#include "lanes/raster.h"

/* What a draft reads of each cell. Other bits are the caller's. */
enum {
    RP_CELL_ROOM = 1,  /* the body fits on its centre, and can get there */
    RP_CELL_FLOOR = 2, /* it is to be cleaned, and the tool reaches it from one of those */
    RP_CELL_SWEPT = 4
};

/* The draft's copy has these in place of the caller's other bits. */
enum {
    RP_CELL_TRACED = 8,  /* a contour has passed its west side */
    RP_CELL_PAVED = 16,  /* the roadmap's flood may enter it, */
    RP_CELL_FLOODED = 32 /* or has */
};

static inline bool rp_is_left(uint8_t cell) {
    return (cell & (RP_CELL_FLOOR | RP_CELL_SWEPT)) == RP_CELL_FLOOR;
}

typedef struct rp_draft_job {
    double reach;         /* of the tool: half its width */
    double overlap;       /* of lanes */
    rp_vector start, end; /* each with a foothold in the room */
    int64_t left;         /* cells of the floor that are not swept */
    int64_t allowance;    /* how many of those may stay so */
} rp_draft_job;

/* Stroke s has the ends 2s, at its first point, and 2s + 1. Stroke 0 stands for the job itself: it
 * leads from the job's end to its start, and so closes the tour. */
typedef struct rp_stroke {
    uint32_t first, last; /* among the draft's points */
} rp_stroke;

constexpr uint32_t RP_NO_END = UINT32_MAX;

typedef struct rp_end {
    rp_vector point;
    uint32_t site;
    uint32_t next;  /* on the same site */
    uint32_t mate;  /* the end that a link joins it to */
    uint32_t chain; /* the far end of its chain, while that is open; then a member of its cycle */
    uint32_t place; /* in the tour */
    float gap;      /* the cost of its link */
    bool closes;    /* the link that it has queued would close its chain */
    bool queued;    /* for an exchange */
} rp_end;

/* A cell that has some ends, and its neighbours in their Voronoi diagram within the room. */
typedef struct rp_end_site {
    rp_cell cell;
    uint32_t first_end, first_road;
    uint32_t visit; /* the last search that reached it, */
    float distance; /* and how far it had come */
} rp_end_site;

typedef struct rp_road {
    uint32_t to, next;    /* a site; and the next longer road from the same one */
    float length, detour; /* in all, and beyond the straight line */
} rp_road;

typedef RP_ARRAY(uint32_t) rp_numbers;

typedef struct rp_roadmap {
    RP_ARRAY(rp_end_site) sites;
    RP_ARRAY(rp_road) roads;
    uint32_t *owners; /* while it is being made: for each byte of a raster, the nearest site */
    rp_numbers wave, next_wave;
    uint32_t depth, visits;
    rp_heap queue;
    bool failed; /* memory ran out in a search */
} rp_roadmap;

/* A stretch of a line that may become a lane. */
typedef struct rp_lane {
    rp_vector origin, along; /* a point of the line, and its direction */
    double from, to;
    double side; /* 1 if the floor that is left lies to the left of the line, or else -1 */
    int64_t gain;
    bool follows; /* it lies beside a lane, not beside a wall */
} rp_lane;

enum { RP_MOST_DIRECTIONS = 24 };

/* A straight part of the outline of the floor that is left, which lies to its left. */
typedef struct rp_edge {
    rp_vector along;
    double length;
    uint32_t first, count; /* its cells, among the outlines */
} rp_edge;

typedef struct rp_lanes {
    rp_cells outlines;
    RP_ARRAY(rp_edge) edges;
    RP_ARRAY(rp_lane) offers;
    rp_heap longest, best; /* of those two */
    rp_vector directions[RP_MOST_DIRECTIONS];
    size_t direction_count;
} rp_lanes;

/* Some of a contour, from one of its cells to another. */
typedef struct rp_chord {
    uint32_t first, last;
} rp_chord;

typedef struct rp_draft {
    rp_linker *linker;
    rp_memory *memory;
    rp_meter *meter;
    rp_draft_job job;
    size_t stage;
    size_t cursor; /* each stage's own, from 0 */
    double reach;  /* that is counted on: until the lanes are laid, less half the overlap */
    double price;  /* of the stage: a cell of driving is worth this share of the tool's width */

    rp_raster cells;  /* a copy of the caller's */
    rp_raster passes; /* how often the tool is to pass over each; one more if it needs none */
    int64_t left;     /* the cells that have none */

    rp_polyline contour; /* the centres of the cells round one region, and the first again */
    RP_ARRAY(rp_chord) chords;
    rp_polyline corners; /* scratch */
    rp_lanes lanes;
    rp_heap queue;

    rp_polyline points;
    RP_ARRAY(rp_stroke) strokes;
    RP_ARRAY(rp_end) ends;
    rp_roadmap roadmap;
    size_t cycles;   /* that the links make, until they are one */
    rp_numbers tour; /* the ends, from the job's start. A link joins each even place to the next */
    rp_numbers waiting, scratch;

    rp_polyline path; /* from the job's start, up to the link to its end */
    size_t kept;      /* of its points, so far in tightening */
    int64_t slack;    /* the cells that tightening may miss */
} rp_draft;

/* `cells` has a rim wider than `reach` and a strip. Destroy the draft whether or not this succeeds.
 */
rp_status rp_draft_init(rp_draft *draft, rp_linker *linker, const rp_raster *cells,
                        const rp_draft_job *job);
/* Leaves it all zero, which is no draft. */
void rp_draft_destroy(rp_draft *draft);

/* RP_OK once `path` is laid out, RP_PENDING, or RP_OUT_OF_MEMORY. The map may change in between,
 * but not its frame; the path is then clear only where it has not. `linker` may be replaced by one
 * on a copy of the map. */
rp_status rp_draft_run(rp_draft *draft, rp_meter *meter);

/* The rest is for the stages. Each call takes a step, and gives RP_PENDING if there are more. */

rp_status rp_trace_walls(rp_draft *draft);
rp_status rp_find_edges(rp_draft *draft);
rp_status rp_lay_lanes(rp_draft *draft);
rp_status rp_visit_spots(rp_draft *draft);
rp_status rp_sort_strokes(rp_draft *draft);
rp_status rp_place_sites(rp_draft *draft);
rp_status rp_spread_sites(rp_draft *draft);
rp_status rp_pair_ends(rp_draft *draft);
rp_status rp_merge_cycles(rp_draft *draft);
rp_status rp_exchange_links(rp_draft *draft);
rp_status rp_tighten_path(rp_draft *draft);

static inline double rp_tool_width(const rp_draft *draft) { return 2 * draft->reach; }

/* The fewest cells that are worth driving so far for. */
static inline double rp_worth(const rp_draft *draft, double length) {
    return draft->price * rp_tool_width(draft) * length;
}

static inline bool rp_is_room(const rp_draft *draft, rp_cell cell) {
    return *rp_raster_at(&draft->cells, cell) & RP_CELL_ROOM;
}

static inline bool rp_is_clear(const rp_draft *draft, rp_vector a, rp_vector b) {
    rp_meter_charge(draft->meter, 64 + 2 * (uint64_t)(fabs(a.x - b.x) + fabs(a.y - b.y)));
    return rp_line_is_clear(draft->linker->map, RP_OBSTACLES, a, b);
}

/* Adds passes along some points as rp_add_to_swath() does, and keeps `left` true. */
int64_t rp_add_passes(rp_draft *draft, const rp_vector *points, size_t count, int32_t change);

/* For a line whose passes have been added, and whose ends have a cell of the room beside them. */
bool rp_add_stroke(rp_draft *draft, const rp_vector *points, size_t count);

/* Finds a cell of the room among the four round a point. */
bool rp_room_beside(const rp_draft *draft, rp_vector point, rp_cell *cell);

/* contour.c */

typedef enum rp_region { RP_ROOM, RP_UNPASSED } rp_region;

/* Traces the next contour, with the region on its left. RP_OK, and none, when there is no more. */
rp_status rp_trace_contour(rp_draft *draft, rp_region which);

/* The points of the contour that lie furthest to each side of a chord. */
typedef struct rp_bulges {
    uint32_t inner, outer; /* to the left, and to the right */
    double inward, outward;
} rp_bulges;

rp_bulges rp_bulges_of(const rp_draft *draft, rp_chord chord);

/* Douglas and Peucker's simplification: begin, then take each chord in turn and keep or split it.
 */
bool rp_begin_chords(rp_draft *draft);
bool rp_split_chord(rp_draft *draft, rp_chord chord, uint32_t at);

/* seeds.c */

/* Takes the longest edge that is left, and gives the line of a lane that would lie flush with it.
 */
rp_lane rp_take_seed(rp_draft *draft);

static inline rp_vector rp_across(const rp_lane *lane) {
    return (rp_vector){-lane->side * lane->along.y, lane->side * lane->along.x};
}

/* roadmap.c */

void rp_roadmap_destroy(rp_draft *draft);

/* To be called for each contour of the room. */
void rp_pave_contour(const rp_draft *draft);

/* The cost of a link between two ends that are so much further apart than a straight line. */
float rp_link_cost(const rp_draft *draft, uint32_t a, uint32_t b, float detour);

/* An estimate of that for two ends that have a road or a line between them; or else infinity. */
float rp_estimate_link(const rp_draft *draft, uint32_t a, uint32_t b);

/* Dijkstra's search from a site. Each call of the second gives the next site, or RP_NO_END if there
 * is none within `limit` or memory runs out. */
void rp_search_sites(rp_draft *draft, uint32_t site);
uint32_t rp_next_site(rp_draft *draft, float limit);

/* The ends on an end's own site and on those next to it, the nearest first. */
typedef struct rp_neighbours {
    uint32_t end, road;
    float detour;
} rp_neighbours;

rp_neighbours rp_neighbours_of(const rp_draft *draft, uint32_t end);
/* Moves on to the next; `end` is RP_NO_END after the last. */
void rp_next_neighbour(const rp_draft *draft, rp_neighbours *at);

static inline void rp_join_ends(const rp_draft *draft, uint32_t a, uint32_t b, float gap) {
    rp_end *const ends = draft->ends.items;
    ends[a].mate = b;
    ends[b].mate = a;
    ends[a].gap = ends[b].gap = gap;
}

/* For a heap, whose keys are whole numbers. */
constexpr double RP_KEYS_PER_CELL = 1024;

static inline int64_t rp_key_of(double cost) { return (int64_t)(cost * RP_KEYS_PER_CELL); }

#endif
