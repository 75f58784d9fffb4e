#include "table/turns.h"

rp_status rp_take_turns(rp_turns *turns, rp_budget budget, rp_refresher *refresh, void *table) {
    rp_meter meter = rp_meter_start(budget, turns->debt);
    rp_outcome outcome = RP_DONE;
    for (size_t done = 0; done < turns->count; done++) {
        outcome = refresh(table, turns->next, &meter);
        if (outcome != RP_DONE) break;
        rp_give_up_turn(turns, turns->next);
    }
    turns->debt = rp_meter_debt(&meter);
    return rp_status_of(outcome);
}
