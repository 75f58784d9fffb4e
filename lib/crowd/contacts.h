/* What keeps a body out of walls and out of others.
 *
 * Each thing that it could touch confines its step to a half-plane. It may close all of its gap to
 * a wall, and half of that to another body, which may close the other half. So whatever the others
 * do in the same tick, none meet. */
#ifndef RP_CROWD_CONTACTS_H
#define RP_CROWD_CONTACTS_H

#include "crowd/crowd.h"

/* Allows the steps whose dot product with `toward` is at most `limit`, which is not negative. */
typedef struct rp_contact {
    rp_point toward;
    int64_t limit;
} rp_contact;

/* Each row of cells that a body can reach gives at most one on either side. */
enum {
    RP_MOST_WALL_CONTACTS = 4 * ((RP_CROWD_MAX_RADIUS + RP_CROWD_MAX_SPEED) / RP_CROWD_CELL + 2)
};

typedef struct rp_contacts {
    rp_point escape; /* a direction out of any walls and bodies that it is in; else zero */
    uint32_t count;
    rp_contact items[RP_MOST_CONTACTS + RP_MOST_WALL_CONTACTS];
} rp_contacts;

/* These add to the list. The first is for a body that is not buried. */
void rp_touch_walls(const rp_walker *walker, int32_t speed, rp_contacts *contacts);
void rp_touch_bodies(const rp_unit_sign *signs, uint32_t place, const rp_senses *senses,
                     rp_contacts *contacts);

/* An allowed step near to this one, and no longer. */
rp_point rp_slide(const rp_contacts *contacts, rp_point step);

/* As much of a step as is allowed. */
rp_point rp_shorten(const rp_contacts *contacts, rp_point step);

#endif
