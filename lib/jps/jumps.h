/* Jump points, and the jumps between them. Weights count only as open or blocked.
 *
 * Nothing is worked out in advance. The jumps from a point are scanned for when a search first asks
 * for them, and remembered until a tile that the scan crossed changes. */
#ifndef RP_JPS_JUMPS_H
#define RP_JPS_JUMPS_H

#include "base/meter.h"
#include "base/pages.h"
#include "field/kernel.h"
#include "jps/scan.h"

/* It fills one cache line, and its ranges two more. */
typedef struct rp_jump_point {
    rp_cell cell;

    uint32_t first_fan; /* a link; see rp_fan_at */
    bool ranged;        /* `ranges` holds */

    /* These belong to the search whose number is `search`. */
    int64_t g;
    struct rp_jump_point *parent;
    uint32_t search;
    bool closed;

    /* These belong to its series; see jps.h. */
    bool solved;         /* h is its very cost */
    bool straight_first; /* on the way to the target, if it sees that */
    int64_t h;
    const struct rp_jump_point *onward; /* then, the next point; null where it sees the target */

    /* Its heuristic at weight 1, if `aim` is that of the search. */
    uint32_t aim, estimate;
    rp_cost_ranges ranges[]; /* one, in a map that has them; it serves any target */
} rp_jump_point;

typedef struct rp_jump {
    uint32_t to;   /* the point's index */
    uint32_t cost; /* at weight 1 */
} rp_jump;

/* The jumps that a cheapest path may take from a point, after arriving in one direction. */
typedef struct rp_fan {
    uint64_t checked_at; /* the grid's version */
    rp_cell least, most; /* the corners of the box that its scans crossed */
    uint32_t next;       /* a link to the point's next fan */
    uint8_t arrival, count, room;
    rp_jump jumps[];
} rp_fan;

typedef struct rp_jump_map {
    const rp_grid *grid;
    rp_pages points;
    RP_ARRAY(uint64_t) fans; /* one after another, each with its jumps */
} rp_jump_map;

void rp_jump_map_init(rp_jump_map *map, const rp_grid *grid, rp_memory *memory);
void rp_jump_map_destroy(rp_jump_map *map);
void rp_jump_map_clear(rp_jump_map *map);

/* From now on, points have `ranges`. The map must be clear. */
void rp_jump_map_add_ranges(rp_jump_map *map);

/* A link is a place in `fans` plus one, or 0 for none. */
static inline rp_fan *rp_fan_at(const rp_jump_map *map, uint32_t link) {
    return (rp_fan *)(void *)&map->fans.items[link - 1];
}

/* Null where memory runs out, and the map must then be cleared. */
rp_jump_point *rp_jump_point_at(rp_jump_map *map, rp_cell cell);

/* These lend a point's fan until the next call, and charge for their work. The first gives null
 * unless it is remembered and current. The second is rp_scan_jumps, and fails as above. */
const rp_fan *rp_known_fan(rp_jump_map *map, const rp_jump_point *point, unsigned arrival,
                           rp_meter *meter);
const rp_fan *rp_scan_fan(rp_jump_map *map, rp_jump_point *point, unsigned arrival,
                          uint32_t most_windows, rp_meter *meter);

#endif
