/* What keeps a body out of walls and out of others.
 *
 * Each thing that it could touch confines its step to a half-plane. It may close all of its gap to
 * a wall, and a share of that to another body, which may close the rest. So whatever the others do
 * in the same tick, none meet. */
#ifndef RP_CROWD_CONTACTS_H
#define RP_CROWD_CONTACTS_H

#include "crowd/snapshots.h"
#include "grid/grid.h"

enum {
    /* It takes a heap, tiny bodies that are very fast, or a giant among them, to pass it. */
    RP_MOST_NEIGHBOURS = 512,
    /* Each row of cells that a body can reach gives at most one contact on either side. */
    RP_MOST_WALLS = 4 * ((RP_CROWD_MAX_RADIUS + RP_CROWD_MAX_SPEED) / RP_CROWD_CELL + 2),
    RP_MOST_CONTACTS = RP_MOST_NEIGHBOURS + RP_MOST_WALLS,
    RP_CONTACT_ROOM = RP_MOST_CONTACTS + RP_MOST_LANES
};

typedef struct rp_crowd_kernel rp_crowd_kernel;

/* A contact allows the steps whose dot product with its (x, y) is at most its limit. That is below
 * 0 if the body is in the thing already, and then counts as 0. */
typedef struct rp_contacts {
    const rp_crowd_kernel *kernel;
    uint32_t count, walls; /* the walls come first */
    bool overlaps;         /* some limit is below 0 */

    int32_t x[RP_CONTACT_ROOM], y[RP_CONTACT_ROOM], limits[RP_CONTACT_ROOM];
} rp_contacts;

static inline void rp_begin_contacts(rp_contacts *contacts, const rp_crowd_kernel *kernel) {
    contacts->kernel = kernel;
    contacts->count = contacts->walls = 0;
    contacts->overlaps = false;
}

/* Fills the last vector with contacts that forbid nothing. */
static inline void rp_end_contacts(rp_contacts *contacts) {
    memset(contacts->x + contacts->count, 0, RP_MOST_LANES * sizeof(int32_t));
    memset(contacts->y + contacts->count, 0, RP_MOST_LANES * sizeof(int32_t));
    memset(contacts->limits + contacts->count, 0, RP_MOST_LANES * sizeof(int32_t));
}

typedef struct rp_disc {
    rp_point centre; /* on an open cell */
    rp_point heading;
    int32_t radius, reach; /* the second with its speed added */
} rp_disc;

void rp_touch_walls(rp_contacts *contacts, const rp_grid *grid, rp_disc body);

/* These give a direction out of those that it is in, or zero. Bodies that are deep in each other
 * then no longer hold each other back, or a heap could not come apart. `lot` chooses the way off a
 * body at the very same point. */
rp_point rp_way_out_of_walls(const rp_contacts *contacts);
rp_point rp_way_out_of_bodies(rp_contacts *contacts, uint64_t lot);

void rp_ignore_bodies(rp_contacts *contacts);

/* An allowed step near to this one, and no longer. */
rp_point rp_slide(const rp_contacts *contacts, rp_point step);

/* As much of a step as is allowed. */
rp_point rp_shorten(const rp_contacts *contacts, rp_point whole);

#endif
