#include "table/turns.h"

rp_status rp_take_turns(rp_turns *turns, rp_budget budget, rp_refresher *refresh, void *table) {
    rp_meter meter = rp_meter_start(budget, turns->debt);
    rp_outcome outcome = RP_DONE;
    for (size_t done = 0; done < turns->count; done++) {
        outcome = refresh(table, turns->next, &meter);
        if (outcome != RP_DONE) break;
        if (++turns->next == turns->count) turns->next = 0;
    }
    turns->debt = rp_meter_debt(&meter);
    return rp_status_of(outcome);
}
