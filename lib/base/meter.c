#include "base/meter.h"

enum {
    WORK_PER_POLL = 32 * RP_WORK_PER_UNIT, /* as rp_budget::cancel states */
    /* More lets a call run late; less makes searches under small budgets start over more often. */
    MOST_OVERDRAFT = 64 * RP_WORK_PER_UNIT
};

static void set_checkpoint(rp_meter *meter) {
    const uint64_t end = RP_MIN(meter->limit, meter->turn_end);
    meter->checkpoint = meter->exhausted ? 0 : RP_MIN(end, meter->next_poll);
}

rp_meter rp_meter_with_limit(uint64_t limit, uint64_t debt) {
    return (rp_meter){.spent = debt,
                      .checkpoint = limit,
                      .limit = limit,
                      .turn_end = RP_NO_LIMIT,
                      .next_poll = RP_NO_LIMIT};
}

rp_meter rp_meter_start(rp_budget budget, uint64_t debt) {
    const bool limited = budget.work != 0 && budget.work < RP_NO_LIMIT / RP_WORK_PER_UNIT;
    rp_meter meter =
        rp_meter_with_limit(limited ? budget.work * RP_WORK_PER_UNIT : RP_NO_LIMIT, debt);
    meter.budget = budget;
    if (budget.cancel) meter.next_poll = WORK_PER_POLL;
    set_checkpoint(&meter);
    return meter;
}

void rp_meter_begin_turn(rp_meter *meter, uint64_t work) {
    meter->turn_end = meter->spent + RP_MIN(work, RP_NO_LIMIT - meter->spent);
    set_checkpoint(meter);
}

bool rp_meter_pass_checkpoint(rp_meter *meter, uint64_t work) {
    const uint64_t total = meter->spent + work;
    if (total > meter->limit) meter->exhausted = true;
    if (!meter->exhausted && total > meter->next_poll) {
        meter->exhausted = meter->budget.cancel(meter->budget.context);
        if (meter->exhausted) meter->limit = meter->next_poll;
        meter->next_poll = (total / WORK_PER_POLL + 1) * WORK_PER_POLL;
    }
    set_checkpoint(meter);
    if (meter->exhausted || total > meter->turn_end) return false;
    meter->spent = total;
    return true;
}

bool rp_meter_charge_if_affordable(rp_meter *meter, uint64_t work) {
    const uint64_t end = RP_MIN(meter->limit, meter->next_poll);
    if (work > MOST_OVERDRAFT && meter->spent + work - MOST_OVERDRAFT > end) return false;
    rp_meter_charge(meter, work);
    return true;
}
