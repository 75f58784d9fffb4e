/* Counts the work of one planning call, and says when it must pause.
 *
 * Work is counted in 128ths of a budget's unit. A loop pays for each step before taking it, and no
 * step costs more than a unit, so a budget of one still gets somewhere. What a step turns out to
 * cost beyond that is charged afterwards. Any overdraft is a debt, which the next call pays first.
 */
#ifndef RP_BASE_METER_H
#define RP_BASE_METER_H

#include "base/outcome.h"

/* The prices that rp_budget states. All others are set beside these, by the time that they take. */
enum {
    RP_WORK_PER_UNIT = 128,
    RP_WORK_PER_TILE = RP_WORK_PER_UNIT,
    RP_WORK_PER_NODE = RP_WORK_PER_UNIT / 8,
    RP_WORK_PER_STEP = 1,
    RP_WORK_PER_POLL = 32 * RP_WORK_PER_UNIT
};

constexpr uint64_t RP_NO_LIMIT = UINT64_MAX;
typedef struct rp_meter {
    uint64_t spent;
    uint64_t checkpoint; /* the least of the three below, so that paying is one comparison */
    uint64_t limit, turn_end, next_poll;
    rp_budget budget;
    bool exhausted; /* the call must pause, and not just the turn end */
} rp_meter;

static inline rp_meter rp_meter_start(rp_budget budget, uint64_t debt) {
    const bool limited = budget.work != 0 && budget.work < RP_NO_LIMIT / RP_WORK_PER_UNIT;
    const uint64_t limit = limited ? budget.work * RP_WORK_PER_UNIT : RP_NO_LIMIT;
    const uint64_t poll = budget.cancel ? RP_WORK_PER_POLL : RP_NO_LIMIT;
    return (rp_meter){debt, RP_MIN(limit, poll), limit, RP_NO_LIMIT, poll, budget, false};
}

static inline rp_meter rp_meter_with_limit(uint64_t limit, uint64_t debt) {
    return (rp_meter){debt, limit, limit, RP_NO_LIMIT, RP_NO_LIMIT, {0}, false};
}

/* Refuses payment after `work` more, so that searches can take turns. RP_NO_LIMIT lifts that. */
void rp_meter_begin_turn(rp_meter *meter, uint64_t work);

bool rp_meter_pass_checkpoint(rp_meter *meter, uint64_t work);

static inline bool rp_meter_pay(rp_meter *meter, uint64_t work) {
    RP_ASSERT(work <= RP_WORK_PER_UNIT);
    if (meter->spent + work > meter->checkpoint) return rp_meter_pass_checkpoint(meter, work);
    meter->spent += work;
    return true;
}

static inline void rp_meter_charge(rp_meter *meter, uint64_t work) { meter->spent += work; }

/* Refuses all further payment. */
static inline void rp_meter_stop(rp_meter *meter) {
    meter->exhausted = true;
    meter->checkpoint = 0;
}

/* Charges for a job that cannot be split, unless it would overrun the call by much. */
bool rp_meter_charge_if_affordable(rp_meter *meter, uint64_t work);

static inline bool rp_meter_is_limited(const rp_meter *meter) {
    return meter->limit != RP_NO_LIMIT || meter->budget.cancel;
}

/* For readying memory, which depends on a planner's past. It counts only where it must, so that the
 * work of an unlimited call tells of its search alone. */
static inline bool rp_meter_pay_upkeep(rp_meter *meter, uint64_t work) {
    return !rp_meter_is_limited(meter) || rp_meter_pay(meter, work);
}

static inline uint64_t rp_meter_paid(const rp_meter *meter) {
    return RP_MIN(meter->spent, meter->limit);
}

static inline uint64_t rp_meter_debt(const rp_meter *meter) {
    return meter->spent - rp_meter_paid(meter);
}

/* Rounds up. */
static inline uint64_t rp_units_of(uint64_t work) {
    return (work + RP_WORK_PER_UNIT - 1) / RP_WORK_PER_UNIT;
}

#endif
