#include "base/meter.h"

enum { WORK_PER_POLL = 32 * RP_WORK_PER_UNIT };

static void set_checkpoint(rp_meter *meter) {
    const uint64_t end = RP_MIN(meter->limit, meter->turn_end);
    meter->checkpoint = meter->exhausted ? 0 : RP_MIN(end, meter->next_poll);
}

rp_meter rp_meter_start(rp_budget budget) {
    const bool limited = budget.work != 0 && budget.work < UINT64_MAX / RP_WORK_PER_UNIT;
    rp_meter meter = {.limit = limited ? budget.work * RP_WORK_PER_UNIT : UINT64_MAX,
                      .turn_end = UINT64_MAX,
                      .next_poll = budget.cancel ? WORK_PER_POLL : UINT64_MAX,
                      .budget = budget};
    set_checkpoint(&meter);
    return meter;
}

void rp_meter_begin_turn(rp_meter *meter, uint64_t work) {
    meter->turn_end = meter->spent + RP_MIN(work, UINT64_MAX - meter->spent);
    set_checkpoint(meter);
}

bool rp_meter_pass_checkpoint(rp_meter *meter, uint64_t work) {
    const uint64_t total = meter->spent + work;
    if (total > meter->limit) meter->exhausted = true;
    if (!meter->exhausted && total > meter->next_poll) {
        meter->exhausted = meter->budget.cancel(meter->budget.context);
        meter->next_poll += WORK_PER_POLL;
    }
    set_checkpoint(meter);
    if (meter->exhausted || total > meter->turn_end) return false;
    meter->spent = total;
    return true;
}
