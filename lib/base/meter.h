/* Counts the work of one planning call, and says when it must pause.
 *
 * Work is counted in work. A search pays for each step before taking it, and no step costs more
 * than a unit, so a call never overspends and a budget of one unit still gets somewhere. */
#ifndef RP_BASE_METER_H
#define RP_BASE_METER_H

#include "base/basics.h"

enum {
    RP_WORK_PER_UNIT = 128,
    RP_WORK_PER_TILE = RP_WORK_PER_UNIT,
    RP_WORK_PER_NODE = RP_WORK_PER_UNIT / 8,
    RP_WORK_PER_STEP = 1
};

typedef struct rp_meter {
    uint64_t spent;
    uint64_t checkpoint; /* the least of the three below, so that paying is one comparison */
    uint64_t limit, turn_end, next_poll;
    rp_budget budget;
    bool exhausted; /* the call must pause, and not just the turn end */
} rp_meter;

rp_meter rp_meter_start(rp_budget budget);

/* Refuses payment after `work` more, so that searches can take turns. UINT64_MAX lifts that. */
void rp_meter_begin_turn(rp_meter *meter, uint64_t work);

bool rp_meter_pass_checkpoint(rp_meter *meter, uint64_t work);

static inline bool rp_meter_pay(rp_meter *meter, uint64_t work) {
    if (meter->spent + work > meter->checkpoint) return rp_meter_pass_checkpoint(meter, work);
    meter->spent += work;
    return true;
}

static inline uint64_t rp_meter_units(const rp_meter *meter) {
    return (meter->spent + RP_WORK_PER_UNIT - 1) / RP_WORK_PER_UNIT;
}

#endif
