/* The steps of the tile engine: queueing, lowering and raising one tile.
 *
 * Where memory runs out they set the field's `failed`, which the loops that call them check. */
#ifndef RP_FIELD_EXPAND_H
#define RP_FIELD_EXPAND_H

#include "field/field.h"

enum { RP_WORK_PER_REKEY = RP_WORK_PER_TILE / 8 };

/* The tile with this corner, added if need be; null where memory runs out. */
rp_tile *rp_touch_tile(rp_field *field, rp_cell corner);

/* Lets a confined field spread to a tile, if that is on the map. */
void rp_admit_tile(rp_field *field, rp_cell corner);

/* A value of `proven` that proves nothing. */
enum { RP_UNPROVEN = -1 };

/* Notes that a tile's g, goals or weights may have changed. */
static inline void rp_flag_marks(rp_field *field, rp_tile *tile) {
    if (tile->marks_stale || tile->marked_in != field->epoch) return;
    tile->marks_stale = true;
    tile->next_stale = field->stale_tiles;
    field->stale_tiles = tile;
}

static inline void rp_break_marks(rp_field *field, rp_tile *tile) {
    rp_flag_marks(field, tile);
    tile->marks_broken = tile->marks_stale;
}

/* Without km. */
static inline int64_t rp_key_of(const rp_field *field, rp_cell cell, int64_t g) {
    return g + rp_distance(field->heuristic, cell, field->focus);
}

/* Sets a heuristic of at most `weight` a cell. On a long map it is less, to fit in 31 bits. */
void rp_fit_heuristic(rp_field *field, uint32_t weight);

rp_focus rp_focus_on(const rp_field *field, const rp_tile *tile);

/* Sees that the tile is queued with at most this key, to which km is added. */
void rp_queue_tile(rp_field *field, rp_tile *tile, uint32_t key);

/* The key of a tile that is neither unsettled nor due for a raise, for today's focus and without
 * km. */
uint32_t rp_calculate_key(const rp_field *field, const rp_tile *tile);

/* Without km. No tile has a lower key, though none may have this one. */
static inline int64_t rp_least_key(const rp_field *field) {
    return field->queue.count > 0 ? field->queue.items[0].key - field->km : RP_INFINITE;
}

/* Drops outdated entries from the top of the queue, and finds the tile there; or null. */
rp_outcome rp_top_tile(rp_field *field, rp_meter *meter, rp_tile **tile);

/* Leaves one entry for each queued tile, and km at zero. */
void rp_rebase_queue(rp_field *field);

void rp_lower_tile(rp_field *field, rp_tile *tile);

/* Adds a tile to the raise under way. */
void rp_join_wave(rp_field *field, rp_tile *tile);

/* Raises the wave's first tile, and passes the wave on to the neighbours that rested on it. Many
 * tiles in an obstacle's shadow are not `supported` at all, and those are just wiped. */
void rp_advance_wave(rp_field *field, bool supported);

#endif
