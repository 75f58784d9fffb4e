/* The index that a game keeps for its lone units' long searches.
 *
 * Classes that differ little form a family. It has one set of landmarks, on the bare terrain at the
 * lightest weight that any of them has, which no building or gate can make wrong. A hierarchical
 * game also has a hierarchy for each size in a family, with every gate open. */
#ifndef RP_GAME_INDEX_H
#define RP_GAME_INDEX_H

#include "game/land.h"
#include "index/hierarchy.h"
#include "index/landmarks.h"

typedef struct rp_family {
    rp_unit_class lightest;
    rp_landmarks landmarks; /* with a count of 0 if the memory limit leaves no room */
    uint64_t credit;        /* work that long searches have taken, and that mending them may */
} rp_family;

/* Neither array ever grows. */
typedef struct rp_game_index {
    rp_land *land;
    RP_ARRAY(rp_family) families;
    RP_ARRAY(rp_hierarchy) hierarchies;
    uint64_t built_at; /* the land's count of terrain edits when all were built; or UINT64_MAX */
} rp_game_index;

/* Destroy it whether or not this succeeds. */
rp_status rp_game_index_init(rp_game_index *index, rp_land *land);
void rp_game_index_destroy(rp_game_index *index);

/* Leaves no trace of the map's history, which landmarks keep. So it builds them anew, unless the
 * terrain is as they found it. On a large map that is nearly blank, that is left to the credit. */
rp_outcome rp_game_index_begin(rp_game_index *index);

/* Hierarchies depend on the map alone, so this counts as a part of the edits, and not as work. */
rp_outcome rp_refresh_hierarchies(rp_game_index *index);

/* Builds the landmarks that wait, and mends them where terrain has grown lighter. Rent or buy: each
 * family spends only its credit. */
rp_outcome rp_refresh_landmarks(rp_game_index *index, rp_meter *meter);

#endif
