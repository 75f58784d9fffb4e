/* Inflation, for any one patch of a map: Nav2's curve, on the distance from a cell's centre to the
 * edge of an obstacle or of the map. It keeps no state, so it cannot fall behind. */
#ifndef RP_COSTMAP_INFLATION_H
#define RP_COSTMAP_INFLATION_H

#include <replan/costmap.h>

#include "grid/derived.h"

enum { RP_STRIP = 32 }; /* cells that are worked on at once: a vector of bytes */

static inline int32_t rp_whole_strips(int32_t cells) {
    return rp_round_down(cells + RP_STRIP - 1, RP_STRIP);
}

/* What is derived from a costmap: a disc's weights, a grid on which only obstacles are blocked, or
 * both. */
typedef enum rp_map_layers { RP_WEIGHTS_ALONE, RP_BOTH_LAYERS, RP_OBSTACLES_ALONE } rp_map_layers;

/* How obstacles become costs for one body. The fields are those of rp_robot_def. */
typedef struct rp_cost_rules {
    double radius, inflation_radius, cost_scaling, beyond_edge;
    int32_t lethal_occupancy;
    bool already_inflated;
    rp_unknown_space unknown;
    rp_map_layers layers;
} rp_cost_rules;

/* Whether what lies beyond the edge is unknown, and no wall. */
static inline bool rp_grows(const rp_cost_rules *rules) { return rules->beyond_edge > 0; }

static inline bool rp_unknown_is_costly(const rp_cost_rules *rules) {
    return rules->unknown == RP_UNKNOWN_DEAR || rules->unknown == RP_UNKNOWN_LAST_RESORT;
}

typedef struct rp_inflation {
    double radius; /* of the body, in cells; 0 on a map that is inflated already */
    int32_t reach; /* of an obstacle's costs, in cells; 0 where there is nothing to inflate */
    int32_t unknown_reach; /* the same for unknown space */
    /* How many rows the body overlaps on each side, with its own, so many columns away. */
    uint8_t rows_under_body[RP_ROBOT_MAX_INFLATION + 1];
    /* The cost at each rank of distance, up to one that is out of reach. */
    uint8_t curve[RP_ROBOT_MAX_INFLATION * (RP_ROBOT_MAX_INFLATION + 1) + 2];
} rp_inflation;

/* How far these settings reach at a resolution; anything past the limit counts as one past it. */
int32_t rp_inflation_reach(const rp_cost_rules *rules, double resolution);

/* How far costs reach beyond the body by default, in metres, as with Nav2's usual settings. */
constexpr double RP_USUAL_FALLOFF = 0.48;
constexpr double RP_USUAL_COST_SCALING = 3;

/* SLAM packages' usual threshold for a wall. */
constexpr int32_t RP_USUAL_LETHAL_OCCUPANCY = 65;

/* The reach must be within the limit. */
void rp_inflation_init(rp_inflation *inflation, const rp_cost_rules *rules, double resolution);

/* The least cost of a cell whose centre is within so many cells of an obstacle. */
uint8_t rp_least_cost_within(const rp_inflation *inflation, double distance);

/* Writes the inflated costs of a patch of `map`, which holds Nav2's costs, to rows that begin
 * RP_PATCH_SIDE bytes apart. It writes whole strips, and reads up to RP_STRIP bytes past the map's
 * last cell. */
void rp_inflate(const rp_inflation *inflation, rp_kernel kernel, const rp_costmap *map,
                rp_rect patch, uint8_t *costs);

#endif
