/* Jump points and the jumps between them (Harabor and Grastien, 2011 and 2014), on grids that cut
 * no corners. Weights count only as open or blocked.
 *
 * Nothing is worked out in advance. The jumps from a point are found by scanning bits when a search
 * first asks for them, and remembered until a tile that the scan crossed changes. */
#ifndef RP_JPS_JUMPS_H
#define RP_JPS_JUMPS_H

#include "base/meter.h"
#include "base/pages.h"
#include "grid/grid.h"

/* How a search arrives at its root: every direction is open from there. */
enum { RP_FROM_NOWHERE = RP_DIRECTIONS };

typedef struct rp_jump_point {
    rp_cell cell;
    uint32_t index;     /* among the pages */
    uint32_t first_fan; /* plus one; 0 for none */

    /* These belong to the search whose number is `search`. */
    uint32_t search;
    uint8_t arrival;
    bool closed;
    int64_t g;
    struct rp_jump_point *parent;

    /* The landmarks' estimate at weight 1, if `aim` is that of the search. */
    uint32_t aim, estimate;

    /* And these to its series; see jps.h. */
    int64_t h;
    bool solved;                        /* h is its very cost */
    const struct rp_jump_point *onward; /* then, the next point; null where it sees the target */
} rp_jump_point;

/* A diagonal run and then a straight one; either may be empty. */
typedef struct rp_jump {
    rp_jump_point *to;
    uint32_t cost; /* at weight 1 */
    uint8_t arrival;
} rp_jump;

/* The jumps that a cheapest path may take from a point, after arriving in one direction. */
typedef struct rp_fan {
    uint64_t checked_at;         /* the grid's version */
    rp_cell least, most;         /* the corners of the box that its scans crossed */
    uint32_t first, count, room; /* among the jumps */
    uint32_t next;               /* the point's next fan, plus one */
    uint8_t arrival;
} rp_fan;

typedef struct rp_jump_map {
    const rp_grid *grid;
    rp_pages points;
    RP_ARRAY(rp_fan) fans;
    RP_ARRAY(rp_jump) jumps;
} rp_jump_map;

void rp_jump_map_init(rp_jump_map *map, const rp_grid *grid, rp_memory *memory);
void rp_jump_map_destroy(rp_jump_map *map);
void rp_jump_map_clear(rp_jump_map *map);

/* Null where memory runs out, and the map must then be cleared. */
rp_jump_point *rp_jump_point_at(rp_jump_map *map, rp_cell cell);

/* These give the fan for a point's `arrival`, lent until the next call, and charge for their
 * work. The first gives null unless it is remembered and current; the second fails as above.
 *
 * A diagonal run ends in a jump point of convenience once so many `words` have been scanned from
 * it. A search then goes on with it only if it leads the right way. */
const rp_fan *rp_known_fan(rp_jump_map *map, const rp_jump_point *point, rp_meter *meter);
const rp_fan *rp_scan_fan(rp_jump_map *map, rp_jump_point *point, uint32_t words, rp_meter *meter);

/* Whether a diagonal run and then a straight one lead from one open cell to another. */
bool rp_jump_is_clear(const rp_grid *grid, rp_cell from, rp_cell to);

#endif
