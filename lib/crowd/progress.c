/* Keeping track of how a marching unit is getting on. */
#include "base/bits.h"
#include "crowd/crowd.h"

/* Pacing to and fro or in circles looks like headway from tick to tick. To get anywhere, a unit
 * must come nearer to its goal than ever, or go well away from where it was. */
static bool is_wandering(rp_walker *walker, int32_t speed) {
    enum { CELLS = 8 }; /* how far that is, beyond its own width. More takes longer to notice */
    rp_progress *const progress = &walker->progress;
    const int32_t far = CELLS * RP_CROWD_CELL + 8 * walker->body.radius;
    const uint32_t cost = walker->course.cost;
    if (cost > 0 && (cost < progress->least_cost || progress->least_cost == 0)) {
        progress->least_cost = cost;
        progress->vain_detours = progress->vain_turns = 0;
        progress->thwarted = 0;
    } else if (rp_is_within(rp_less(walker->body.position, progress->milestone), far)) {
        progress->wandered = RP_MIN(progress->wandered + speed, 4 * far);
        return progress->wandered >= (walker->course.bearing == RP_BY_DETOUR ? 4 : 2) * far;
    }
    progress->milestone = walker->body.position;
    progress->wandered = 0;
    return false;
}

/* While it is turned aside by an alarm, going aside counts. */
static void note_headway(rp_walker *walker, int32_t speed, int32_t queue_waited) {
    enum { MEMORY = 16 }; /* ticks, over which its delay is averaged */
    rp_progress *const progress = &walker->progress;
    const rp_point forward = progress->alarm > 0 ? progress->heading : progress->course;
    const int32_t gained = (int32_t)(rp_dot(walker->velocity, forward) / RP_ONE);
    const int32_t lost = RP_ONE - rp_clamp(gained * RP_ONE / RP_MAX(speed, 1), 0, RP_ONE);
    progress->delay = (int16_t)(progress->delay + (lost - progress->delay) / MEMORY);
    const int32_t enough = RP_MIN(walker->body.radius, 4 * speed);
    progress->gain = RP_MAX(progress->gain + gained, -4 * enough);
    const bool made_headway = !is_wandering(walker, speed) && progress->gain > enough;
    if (progress->gain > enough) progress->gain = 0;
    progress->stalled = (int16_t)(made_headway ? 0 : RP_MIN(progress->stalled + 1, INT16_MAX));
    progress->waited =
        (int16_t)(speed > 0 ? RP_MIN(progress->stalled, queue_waited + 1) : progress->stalled);
}

/* Where two streams have stopped each other in spite of the alarm, they take turns. */
static void note_alarm(const rp_crowd *crowd, rp_walker *walker, const rp_senses *senses) {
    rp_progress *const progress = &walker->progress;
    const int32_t heard =
        senses->alarm - (senses->alarm > RP_ONE ? RP_WAIT_RELAY_LOSS : RP_ALARM_RELAY_LOSS);
    const int32_t remembered = progress->alarm - RP_ALARM_DECAY;
    progress->alarm = (int16_t)RP_MAX(progress->outlook.alarm, RP_MAX(heard, remembered));
    const bool is_held =
        progress->outlook.alarm > RP_STANDOFF_ALARM
            ? progress->waited > RP_TICKS_TO_STANDOFF
            : progress->outlook.is_opposed && progress->waited > RP_TICKS_TO_LONE_STANDOFF;
    if (is_held && !rp_has_given_up(crowd, walker)) progress->standoff = RP_STANDOFF_TICKS;
    if (progress->standoff == 0) return;
    progress->standoff--;
    progress->alarm = progress->outlook.has_right_of_way ? 0 : 2 * RP_ONE;
}

/* The last resort for friends that have wedged each other: now and then some, at random, back away.
 */
static void note_knot(const rp_crowd *crowd, rp_walker *walker, const rp_senses *senses) {
    rp_progress *const progress = &walker->progress;
    const bool is_knotted = progress->waited > RP_TICKS_TO_UNKNOT && senses->waited < INT16_MAX &&
                            !walker->course.near_ground && !rp_has_given_up(crowd, walker);
    const uint64_t round = crowd->ticks / RP_UNKNOT_TICKS;
    progress->backs_away =
        is_knotted && round % 2 == 0 && rp_hash(rp_number_of(crowd, walker), round) >> 62 != 0;
}

/* One that is pushed into a dead end must at last push its way out. */
static void note_pressure(rp_walker *walker, int32_t speed) {
    rp_progress *const progress = &walker->progress;
    const bool is_cornered = progress->lent_rank > 0 && rp_is_within(walker->velocity, speed / 8);
    progress->cornered =
        (int16_t)(progress->cornered < 0 || is_cornered ? progress->cornered + 1 : 0);
    if (progress->cornered > RP_CORNERED_TICKS) progress->cornered = (int16_t)-RP_PUSH_BACK_TICKS;
}

static void note_lingering(rp_walker *walker, const rp_senses *senses) {
    rp_progress *const progress = &walker->progress;
    const bool lingers = walker->course.near_ground &&
                         (progress->lingered > 0 || senses->meets_settled ||
                          rp_is_within(rp_less(walker->course.waypoint, walker->body.position),
                                       3 * walker->body.radius));
    progress->lingered = (int16_t)(lingers ? RP_MIN(progress->lingered + 1, INT16_MAX) : 0);
}

void rp_note_progress(const rp_crowd *crowd, rp_walker *walker, int32_t speed,
                      const rp_senses *senses) {
    note_headway(walker, speed, senses->waited);
    note_alarm(crowd, walker, senses);
    rp_note_turn(crowd, walker, speed);
    note_knot(crowd, walker, senses);
    note_pressure(walker, speed);
    note_lingering(walker, senses);
}

void rp_note_coasting(const rp_crowd *crowd, rp_walker *walker, int32_t speed) {
    note_headway(walker, speed, INT16_MAX);
    rp_note_turn(crowd, walker, speed);
}

/* It tries again each time that its wait has doubled, as do those that are stuck with it. */
bool rp_has_given_up(const rp_crowd *crowd, const rp_walker *walker) {
    enum { TICKS_PER_TRY = 128 };
    const rp_progress *const progress = &walker->progress;
    if (progress->turn > 0 || progress->gives_way) return false;
    if (progress->waited < RP_MAX(rp_patience_of(crowd, &walker->body), 2 * TICKS_PER_TRY))
        return false;
    return progress->waited - (1 << rp_highest_bit((uint64_t)progress->waited)) >= TICKS_PER_TRY;
}
