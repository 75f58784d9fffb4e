/* What robots, vehicles and controllers share of their public calls: checking the caller's
 * settings, costmaps and poses. Each call that takes `why` leaves there a phrase for how it ended.
 */
#ifndef RP_COSTMAP_INTAKE_H
#define RP_COSTMAP_INTAKE_H

#include <float.h>

#include "costmap/costmap.h"

static inline rp_status rp_refuse(const char **why, rp_status status, const char *phrase) {
    *why = phrase;
    return status;
}

static inline rp_status rp_report(const char **why, rp_status status) {
    return rp_refuse(why, status, rp_status_text(status));
}

typedef struct rp_setting {
    double value, least, most;
    const char *error; /* if it is not from the one to the other */
} rp_setting;

/* The error of the first setting that has one; or null. */
const char *rp_range_error(const rp_setting *settings, size_t count);

/* Why those would be refused; or null. The radii are not looked at. */
const char *rp_rules_error(const rp_cost_rules *rules);
const char *rp_allocator_error(rp_allocator allocator);

rp_status rp_need_map(const rp_inflated_map *map, const char **why);

/* `*continuous` is as for rp_inflated_map_sync(), and true after a failure. */
rp_status rp_take_costmap(rp_inflated_map *map, const rp_costmap *latest, bool *continuous,
                          const char **why);
rp_status rp_take_window(rp_inflated_map *map, rp_rect window, const void *data, size_t stride,
                         const char **why);

/* Whether a pose is on the caller's costmap or, if that grows, no further off it than it may be. */
bool rp_is_in_reach(const rp_inflated_map *map, rp_pose pose);

/* Widens an annex to hold a pose that is in reach, if that is off the caller's costmap. */
rp_rect rp_annex_with(const rp_inflated_map *map, rp_rect annex, rp_pose pose);

/* How far a pose lies off the caller's costmap; 0 on it. */
double rp_cells_beyond_edge(const rp_inflated_map *map, rp_pose pose);

#endif
