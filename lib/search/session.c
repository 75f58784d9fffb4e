#include "search/session.h"

/* Below this much, a repair is too cheap to be worth giving up. */
enum { LEAST_ALLOWANCE = 64 * RP_WORK_PER_NODE };

static rp_status carry_on(rp_session *session, const rp_session_call *call, rp_meter *meter) {
    const uint64_t before = meter->spent;
    if (session->algorithm == RP_AUTO && session->answered) {
        const uint64_t allowance = LEAST_ALLOWANCE + 2 * session->first_work;
        rp_meter_begin_turn(meter, allowance - session->repair_work);
    }
    const rp_status status = call->carry_on(call->planner, meter);
    rp_meter_begin_turn(meter, UINT64_MAX);

    *(session->answered ? &session->repair_work : &session->first_work) += meter->spent - before;
    session->paused = status == RP_PENDING;
    if (status == RP_OK || status == RP_NO_PATH) {
        session->answered = true;
        session->repair_work = 0;
    } else if (!session->paused) {
        session->live = false;
    }
    return status;
}

rp_status rp_session_answer(rp_session *session, const rp_session_call *call, rp_meter *meter,
                            rp_stats *stats) {
    stats->algorithm = rp_session_algorithm(session);
    if (session->live && call->related && (rp_repairs(session->algorithm) || session->paused)) {
        const rp_status status = carry_on(session, call, meter);
        const bool too_slow = status == RP_PENDING && !meter->exhausted;
        /* Labels from before a change may overflow where today's costs would not. */
        const bool too_stale = status == RP_COST_OVERFLOW && session->version != call->version;
        if (!too_slow && !too_stale) return status;
    }
    *session = (rp_session){.algorithm = session->algorithm, .version = call->version};
    stats->from_scratch = true;
    RP_TRY(call->start_over(call->planner));
    session->live = true;
    return carry_on(session, call, meter);
}
