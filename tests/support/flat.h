/* Furnished flats of any size, as a robot that has mapped one has it: rooms with doors, furniture
 * along the walls, and the legs of tables and chairs. It needs no cmocka, and aborts without
 * memory.
 */
#ifndef TESTS_SUPPORT_FLAT_H
#define TESTS_SUPPORT_FLAT_H

#include <replan/costmap.h>

enum { FLAT_FREE = 0, FLAT_OCCUPIED = 100, FLAT_UNKNOWN = 255 };

typedef struct flat_def {
    uint64_t seed;
    double width, depth; /* in metres; at least 2 */
    double resolution;
    double turn; /* of the walls from the map's axes, in degrees */
} flat_def;

typedef struct flat {
    rp_costmap map; /* RP_OCCUPANCY, at the world's origin; unknown outside the walls */
    uint8_t *cells; /* of that map */
    uint8_t *fixed; /* the same without the chairs */
    /* It faces a wall 0.45 m away. Nothing stands within 0.45 m of it, or of the half metre behind.
     */
    rp_pose dock;
    rp_pose *chairs; /* their middles, in the world; each has four legs, 0.4 m apart */
    size_t chair_count;
} flat;

flat new_flat(flat_def def);
void free_flat(flat *home);

/* Redraws the map. A chair that is put off it is gone. */
void move_chair(flat *home, size_t index, rp_pose to);

/* Moves some chair by up to half a metre each way, unless that would bring a leg within `gap` of
 * the robot, or within 0.45 m of the way into the dock. Returns whether it did. */
bool push_a_chair(flat *home, uint64_t *seed, rp_pose robot, double gap);

#endif
