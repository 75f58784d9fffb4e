/* What both kinds of table share: their waypoints take turns at a refresh's budget. */
#ifndef RP_TABLE_TURNS_H
#define RP_TABLE_TURNS_H

#include <replan/table.h>

#include "base/meter.h"

/* A version that no map reaches. */
constexpr uint64_t RP_NEVER = UINT64_MAX;
typedef struct rp_turns {
    size_t count; /* of the waypoints */
    size_t next;  /* the one at which the last refresh stopped */
    uint64_t debt;
} rp_turns;

static inline rp_status rp_check_waypoint_list(const void *waypoints, size_t count) {
    if (!waypoints || count == 0) return RP_INVALID_ARGUMENT;
    return count > RP_TABLE_MAX_WAYPOINTS ? RP_TOO_LARGE : RP_OK;
}

/* For a waypoint that is done, or has moved: one that keeps moving may never be done. */
static inline void rp_give_up_turn(rp_turns *turns, size_t waypoint) {
    if (turns->next == waypoint && ++turns->next == turns->count) turns->next = 0;
}

typedef rp_outcome rp_refresher(void *table, size_t waypoint, rp_meter *meter);

/* Goes once round the waypoints, from where it last stopped, so that none is starved. */
rp_status rp_take_turns(rp_turns *turns, rp_budget budget, rp_refresher *refresh, void *table);

#endif
