/* The list of a game's buildings and gates, found by where they stand. */
#ifndef RP_GAME_BUILDINGS_H
#define RP_GAME_BUILDINGS_H

#include <replan/game_state.h>

#include "base/memory.h"

typedef struct rp_building_slot {
    rp_building building; /* with an empty rectangle where the slot is free */
    uint64_t placed_at;   /* the land's count of edits, after the one that placed it; or less */
    uint32_t next;        /* in its chain, plus one */
} rp_building_slot;

typedef struct rp_buildings {
    rp_memory *memory;
    RP_ARRAY(rp_building_slot) slots;
    /* The first slot, plus one, of those whose corner lies in each tile; and last, of those that
     * are larger than a tile. */
    uint32_t *chains;
    uint32_t columns, tiles;
    uint32_t first_free; /* plus one */
    uint32_t count;
    uint64_t hash; /* a sum, so that it does not depend on their history */
} rp_buildings;

/* For a map that begins at (0, 0). Destroy them even if this fails. */
bool rp_buildings_init(rp_buildings *buildings, rp_memory *memory, rp_rect bounds);
void rp_buildings_destroy(rp_buildings *buildings);

/* False where memory runs out, which it cannot just after a removal. */
bool rp_buildings_add(rp_buildings *buildings, rp_building building, uint64_t placed_at);

/* The newest with this very rectangle, or null. It is lent until the next change. */
const rp_building_slot *rp_buildings_find(const rp_buildings *buildings, rp_rect rect,
                                          bool is_gate);

void rp_buildings_remove(rp_buildings *buildings, const rp_building_slot *slot);

/* Lowers `placed_at` to this count for all that overlap a rectangle of the map. */
void rp_buildings_backdate(rp_buildings *buildings, rp_rect rect, uint64_t edits);

/* Takes one building off each cell of a rectangle, every cell of which has one. False, with nothing
 * changed, where memory runs out. */
bool rp_buildings_cut(rp_buildings *buildings, rp_rect rect);

typedef void rp_building_visitor(void *context, const rp_building_slot *slot);

/* Visits those that overlap a rectangle of the map, in a sequence that nothing may depend on. */
void rp_buildings_visit(const rp_buildings *buildings, rp_rect rect, rp_building_visitor *visit,
                        void *context);

#endif
