#include "search/rooting.h"

enum {
    /* Goals that have moved twice within so many calls are taken to be on the move. More catches
     * slower targets, and costs a second search for goals that were only changed in haste. */
    RECENT_CALLS = 8,
    MOST_DROPS = 2, /* the first may be for a goal that is simply new */
    /* Calls for which a finished search waits for an end that flickers to come back. More catches
     * slower flicker, and delays the next search when the end has left for good. */
    MOST_WAITS = 8
};

void rp_rooting_note_moves(rp_rooting *rooting, bool start_moved, bool goals_moved) {
    if (start_moved) rooting->start_moved_in = rooting->call;
    if (!goals_moved || rooting->goals_moved_in == rooting->call) return;
    rooting->goals_moved_earlier = rooting->goals_moved_in;
    rooting->goals_moved_in = rooting->call;
}

static bool is_recent(const rp_rooting *rooting, uint64_t call) {
    return call != 0 && rooting->call - call <= RECENT_CALLS;
}

/* Once both ends have come to rest, the search in hand only delays the one that is wanted. Each
 * drop doubles the rest that it takes, so that ends which move slowly cannot starve it either. */
static bool has_come_to_rest(const rp_rooting *rooting) {
    const uint64_t rest = rooting->call - RP_MAX(rooting->start_moved_in, rooting->goals_moved_in);
    return rest >> RP_MIN(rooting->drops, 63) > 1;
}

static rp_root choose_in_a_pause(rp_rooting *rooting) {
    if (rooting->live && rooting->drops >= MOST_DROPS) {
        if (!has_come_to_rest(rooting)) return RP_SAME_ROOT;
        rooting->drops++;
        return RP_ROOT_AT_GOALS;
    }
    return ++rooting->drops < MOST_DROPS ? RP_ROOT_AT_GOALS : RP_ROOT_AT_START;
}

rp_root rp_rooting_choose(rp_rooting *rooting, rp_pursuit pursuit, bool unmoved, bool on_path) {
    if (rooting->live && !rooting->at_start && unmoved) return RP_SAME_ROOT;
    if (pursuit == RP_NO_PURSUIT) return RP_ROOT_AT_GOALS;
    const bool may_serve = rooting->live && rooting->at_start && (unmoved || on_path);
    if (rooting->paused) return may_serve ? RP_SAME_ROOT : choose_in_a_pause(rooting);
    if (may_serve && is_recent(rooting, rooting->goals_moved_in)) return RP_SAME_ROOT;
    const bool pursue = pursuit == RP_PURSUIT_AT_ONCE
                            ? rooting->goals_moved_in == rooting->call
                            : pursuit == RP_PURSUIT_OF_MOVERS && on_path &&
                                  is_recent(rooting, rooting->goals_moved_earlier);
    return pursue ? RP_ROOT_AT_START : RP_ROOT_AT_GOALS;
}

/* An end is at rest if it has not moved for the second half of the search. */
rp_root rp_rooting_after_miss(rp_rooting *rooting, const rp_meter *meter) {
    const uint64_t half_way = rooting->call - (rooting->call - rooting->rooted_in) / 2;
    if (!rooting->paused)
        return is_recent(rooting, rooting->goals_moved_earlier) ? RP_ROOT_AT_START
                                                                : RP_ROOT_AT_GOALS;
    if (rooting->goals_moved_in < half_way) return RP_ROOT_AT_GOALS;
    if (rooting->start_moved_in < half_way) return RP_ROOT_AT_START;
    /* Waiting makes sense only where a new search could not finish in this call either. */
    if (rooting->work + meter->spent > meter->limit && rooting->waits++ < MOST_WAITS)
        return RP_SAME_ROOT;
    return rooting->at_start ? RP_ROOT_AT_GOALS : RP_ROOT_AT_START;
}

void rp_rooting_set(rp_rooting *rooting, rp_root root) {
    rooting->live = true;
    rooting->at_start = root == RP_ROOT_AT_START;
    rooting->rooted_in = rooting->call;
    rooting->work = rooting->waits = 0;
}

void rp_rooting_end_call(rp_rooting *rooting, const rp_meter *meter, bool paused) {
    rooting->paused = paused;
    if (paused)
        rooting->work += rp_meter_paid(meter);
    else
        rooting->drops = rooting->waits = 0;
}
