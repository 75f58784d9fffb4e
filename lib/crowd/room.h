/* Whether a body has room to walk straight to a point. */
#ifndef RP_CROWD_ROOM_H
#define RP_CROWD_ROOM_H

#include "crowd/crowd.h"

/* So far ahead a line is checked from the body's true position, and beyond that only between the
 * centres of cells. More swerves sooner, and takes longer. */
enum { RP_PROBE_CELLS = 6 };

bool rp_can_stand(const rp_walker *walker, rp_point point);

/* Whether the whole line is open, though the body may have to slide past a corner. */
bool rp_can_walk(const rp_walker *walker, rp_point from, rp_point to);

/* These look only as far as the probe. The first allows sliding, and the second does not. Neither
 * allows ground that is heavier than the next stretch of its path. */
bool rp_can_go_on(const rp_walker *walker, rp_point to);
bool rp_has_elbow_room(const rp_walker *walker, rp_point to);

#endif
