/* Each agent's next few steps, planned round those of the others (local guidance: Arita and
 * Okumura, 2026). Meeting another agent is costly but not forbidden, so that there is always an
 * answer, and the local paths settle down as agents plan in turn. */
#ifndef RP_PILOT_LOOKAHEAD_H
#define RP_PILOT_LOOKAHEAD_H

#include "pilot/pibt.h"

enum {
    RP_PATCH_WIDTH = 16,
    RP_PATCH_MIDDLE = RP_PATCH_WIDTH / 2,
    RP_LOAD_PLANES = 3,
    RP_LOOKAHEAD_STEPS = 14 /* 8 take half the time, and move 5% fewer in a crowd */
};

typedef uint8_t rp_patch_row [[gnu::vector_size(RP_PATCH_WIDTH), gnu::aligned(1)]];

/* What each action at each site round an agent loses, against the best there. */
typedef struct rp_regrets {
    rp_patch_row rows[RP_PATCH_WIDTH][RP_ACTIONS];
} rp_regrets;

typedef struct rp_local_path {
    rp_site start;
    uint8_t actions[RP_LOOKAHEAD_STEPS];
    uint8_t count;
    uint8_t heading; /* of the last move that has gone by */
    uint8_t weight;  /* what meeting it costs another agent */
    bool is_ideal;   /* when it was planned, it lost nothing and met nobody */
} rp_local_path;

typedef struct rp_lookahead {
    const rp_floor *floor;
    /* For each step ahead, in a ring: the weights of the local paths that enter each site, that
     * cross its edge to the next column, and that cross its edge to the next row. */
    uint8_t *loads; /* and after those, a layer that stays empty */
    uint8_t *layers[RP_LOOKAHEAD_STEPS];

    uint64_t rng;
} rp_lookahead;

/* The first site of the patch round an agent. */
static inline rp_site rp_patch_corner(const rp_floor *floor, rp_site site) {
    return site - RP_PATCH_MIDDLE * floor->stride - RP_PATCH_MIDDLE;
}

/* Where a layer has the edge that a move crosses. */
static inline uint32_t rp_edge_of(const rp_floor *floor, rp_site from, uint32_t side) {
    return (1 + side % 2) * floor->size + (side < 2 ? from : rp_beside(floor, from, side));
}

/* Destroy it even after a failure. */
bool rp_lookahead_init(rp_lookahead *ahead, const rp_floor *floor, uint64_t seed);
void rp_lookahead_destroy(rp_lookahead *ahead);

/* For an agent at a site that leads to the table's goal, or with a null table for one with none. */
void rp_find_regrets(const rp_floor *floor, const rp_prices *prices, const rp_distances *table,
                     rp_site site, rp_regrets *regrets);

/* Starts to fetch what that will read. */
void rp_prefetch_patch(const rp_floor *floor, const rp_distances *table, rp_site site);

/* Leaves the agent no way on but along these sites, each beside the last. */
void rp_impose_course(const rp_floor *floor, rp_site site, const rp_site *course, uint32_t count,
                      rp_regrets *regrets);

typedef struct rp_look {
    rp_site site;
    const rp_regrets *regrets;
    uint8_t weight;
    bool insists; /* it takes no heed of others */
} rp_look;

/* Replaces an agent's local path with the best, and scores its first actions. */
void rp_plan_local_path(rp_lookahead *ahead, rp_local_path *local_path, rp_look look,
                        rp_preference *preference);

/* Whether it is ideal still, so that planning it again could gain nothing. */
bool rp_local_path_is_clear(const rp_lookahead *ahead, const rp_local_path *local_path);
void rp_local_path_place(rp_lookahead *ahead, const rp_local_path *local_path);
void rp_local_path_withdraw(rp_lookahead *ahead, rp_local_path *local_path);

/* Moves on a step: every local path, and then the lookahead. */
void rp_local_path_advance(rp_lookahead *ahead, rp_local_path *local_path);
void rp_lookahead_advance(rp_lookahead *ahead);

/* The site that it moves to after so many steps, if it is then at `site`, and no other local path
 * gets there as soon; or RP_NOWHERE. */
rp_site rp_local_path_after(const rp_lookahead *ahead, const rp_local_path *local_path,
                            rp_site site, uint32_t steps);

#endif
