#include "base/meter.h"

/* More lets a call run late; less makes searches under small budgets start over more often. */
enum { MOST_OVERDRAFT = 64 * RP_WORK_PER_UNIT };

static void set_checkpoint(rp_meter *meter) {
    const uint64_t end = RP_MIN(meter->limit, meter->turn_end);
    meter->checkpoint = meter->exhausted ? 0 : RP_MIN(end, meter->next_poll);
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
        meter->next_poll = (total / RP_WORK_PER_POLL + 1) * RP_WORK_PER_POLL;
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
