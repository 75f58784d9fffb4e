/* The path that a vehicle holds, and its place along it. */
#ifndef RP_VEHICLE_HELD_PATH_H
#define RP_VEHICLE_HELD_PATH_H

#include "vehicle/price.h"

constexpr size_t RP_NO_SEGMENT = SIZE_MAX;

typedef struct rp_held_path {
    rp_segments segments; /* none, or a whole path */
    rp_segments spare;
    rp_waypoint place;
    bool priced; /* those ahead are, for the map after so many edits */
    uint64_t map_edits;
    size_t first_unknown; /* the first of them that is over unknown space */
    uint64_t edits;       /* counts the changes to the list */
} rp_held_path;

static inline size_t rp_end_index(const rp_held_path *held) { return held->segments.count - 1; }

static inline rp_axle rp_end_of(const rp_held_path *held) {
    return held->segments.items[rp_end_index(held)].from;
}

/* Moves the place on to the nearest to a body, within so many metres. Returns how far off it is. */
double rp_advance_place(rp_held_path *held, const rp_pricer *pricer, rp_axle body, double ahead);

/* Prices what lies ahead, if the map has changed. */
void rp_reprice(rp_held_path *held, const rp_pricer *pricer, rp_inflated_map *map);

/* The first segment ahead that is not clear, or RP_NO_SEGMENT. */
size_t rp_blocked_segment(const rp_held_path *held);

/* The cell of the grid to blame for such a segment. */
rp_cell rp_blocker_of_segment(const rp_held_path *held, const rp_pricer *pricer, size_t index);

/* These two are of the segments from `first`, or the place if that is later, up to `end`. */
double rp_length_ahead(const rp_held_path *held, size_t first, size_t end);
double rp_cost_ahead(const rp_held_path *held, const rp_kinematics *vehicle, size_t first,
                     size_t end);

/* Puts a run of segments in place of those from `first` up to `end`. If that is past the last, the
 * run must hold the path's end. */
rp_outcome rp_splice(rp_held_path *held, size_t first, size_t end, const rp_segments *run,
                     rp_memory *memory);

#endif
