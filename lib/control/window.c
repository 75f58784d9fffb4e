/* The dynamic window: the velocities that a robot can reach in one period, and which of those are
 * admissible, in that it could brake from them along the same arc and touch nothing. Braking is
 * part of the last command's stop, so in a world that does as it was expected to there is always
 * one.
 *
 * A stop is tried at the lag that the drive has shown, and at the full latency. */
#include "control/controller.h"

/* Samples on each side of the present velocity, on each axis. More find a narrower way. */
constexpr int32_t WINDOW_STEPS = 3;
constexpr int32_t WORK_PER_GAP = 2;

/* People stop short. So each is also tried at so many lesser speeds, down to none. */
constexpr int32_t SLOWINGS = 3;

constexpr double MOVER_MARGIN = 0.01; /* in metres */

/* In metres: a pose that is further than this from where any lag could have put it has jumped. More
 * bears a noisier pose, and trusts a stop after a larger jump. */
constexpr double POSE_NOISE = 0.03;

rp_velocity rp_within_window(const rp_controller_def *def, rp_velocity now, rp_velocity wanted,
                             double seconds) {
    const double change = def->acceleration * seconds,
                 turn_change = def->turn_acceleration * seconds;
    double speed = rp_clamped(wanted.speed, -def->max_reverse_speed, def->max_speed);
    /* A car cannot slow down faster than its turn rate can fall. */
    const double least = def->turning_radius * (fabs(now.turn_rate) - turn_change);
    if (least > 0 && copysign(1, now.speed) * speed < least) speed = copysign(least, now.speed);
    speed = rp_clamped(speed, now.speed - change, now.speed + change);
    const double most = def->turning_radius > 0
                            ? rp_lesser(def->max_turn_rate, fabs(speed) / def->turning_radius)
                            : def->max_turn_rate;
    return (rp_velocity){speed,
                         rp_clamped(rp_clamped(wanted.turn_rate, -most, most),
                                    now.turn_rate - turn_change, now.turn_rate + turn_change)};
}

static double braking_time(const rp_controller_def *def, rp_velocity velocity) {
    return rp_time_to_change(def, velocity, (rp_velocity){});
}

rp_velocity rp_braked(const rp_controller_def *def, rp_velocity now, double seconds) {
    const double time = braking_time(def, now);
    if (time <= seconds * (1 + 1e-9)) return (rp_velocity){};
    return (rp_velocity){now.speed * (1 - seconds / time), now.turn_rate * (1 - seconds / time)};
}

double rp_gap_to_mover(const rp_outline *outline, rp_axle axle, const rp_moving_obstacle *mover,
                       double seconds, double enough) {
    const rp_vector centre = {mover->x + mover->velocity_x * seconds,
                              mover->y + mover->velocity_y * seconds};
    const double at_least = rp_apart(axle.at, centre) - rp_outer_radius(outline) - mover->radius;
    if (at_least > enough) return at_least;
    return rp_gap_to_body(outline, rp_seen_from(axle, centre)) - mover->radius;
}

/* A pose, so many seconds from now. */
typedef struct onset {
    rp_axle axle;
    double time;
} onset;

/* One velocity, held for a time and then braked from for a time. */
typedef struct run {
    onset from;
    rp_velocity velocity;
    double held, braking;
} run;

/* Steps through the run by as long as the gap could take to close. */
static bool stops_short_of(rp_control *call, const run *it, const rp_moving_obstacle *mover,
                           bool strictly) {
    const rp_outline *const outline = &call->controller->outline;
    const double whole = it->held + it->braking;
    const double own_speed = rp_travel(rp_motion_at(it->velocity, 1), outline->lever);
    const double closing = own_speed + hypot(mover->velocity_x, mover->velocity_y);
    /* A robot that brakes in steps is up to half a period behind one that does so evenly. */
    const double margin = strictly ? MOVER_MARGIN + own_speed * call->def->period / 2 : 0;
    const double finest = rp_greater(MOVER_MARGIN / 2, closing * whole / 1024);
    double time = 0;
    while (time < whole) {
        const double slowed = time - it->held;
        const double lost = slowed > 0 ? slowed * slowed / (2 * it->braking) : 0;
        const rp_axle axle = rp_after(it->from.axle, rp_motion_at(it->velocity, time - lost));
        const double gap =
            rp_gap_to_mover(outline, axle, mover, it->from.time + time, margin + 10 * finest) -
            margin;
        rp_meter_charge(&call->meter, WORK_PER_GAP);
        if (!(gap > finest)) return false;
        time += gap / closing;
    }
    return true;
}

static bool is_clear(rp_control *call, const run *it, bool strictly) {
    if (rp_stands(it->velocity)) return true;
    rp_sweeper sweeper = call->sweeper;
    if (!strictly) sweeper.margin = RP_LEAST_MARGIN;
    rp_motion motion = rp_motion_at(it->velocity, it->held + it->braking / 2);
    /* The rest is the same again. */
    motion = rp_part_of(motion, 2 * RP_PI / rp_greater(fabs(motion.turn), 2 * RP_PI));
    if (!rp_motion_is_clear(&sweeper, it->from.axle, motion)) return false;
    for (size_t i = 0; i < call->mover_count; i++)
        for (int32_t slower = 0; slower <= (strictly ? SLOWINGS : 0); slower++) {
            rp_moving_obstacle mover = call->movers[i];
            mover.velocity_x *= 1 - (double)slower / SLOWINGS;
            mover.velocity_y *= 1 - (double)slower / SLOWINGS;
            if (!stops_short_of(call, it, &mover, strictly)) return false;
        }
    return true;
}

static bool can_stop(rp_control *call, onset from, rp_velocity velocity, bool strictly) {
    const run stop = {from, velocity, call->def->period, braking_time(call->def, velocity)};
    return is_clear(call, &stop, strictly);
}

/* Whether the commands that the drive has yet to act on, which lead up to an onset, are clear. */
static bool is_reached(rp_control *call, onset at) {
    const rp_lag *const lag = &call->controller->lag;
    onset from = at;
    for (size_t age = 0; age < lag->sent.count; age++) {
        const rp_velocity velocity = lag->sent.items[age].velocity;
        const double owed = rp_time_owed(call->def, at.time, age);
        if (owed == 0) break;
        from = (onset){rp_after(from.axle, rp_motion_at(velocity, -owed)), from.time - owed};
        if (!is_clear(call, &(run){from, velocity, owed, 0}, false)) return false;
    }
    return true;
}

/* The soonest and the latest that the command may take effect. */
typedef struct onsets {
    onset soonest, latest;
    bool reached;
} onsets;

static onsets onsets_up_to(rp_control *call, rp_axle latest) {
    const rp_lag *const lag = &call->controller->lag;
    onsets at = {.soonest = {rp_after_lag(lag, call->def, call->measured, lag->shown), lag->shown},
                 .latest = {latest, call->def->latency}};
    if (at.latest.time == at.soonest.time) at.latest = at.soonest;
    at.reached = is_reached(call, at.soonest) && is_reached(call, at.latest);
    return at;
}

static bool is_admissible(rp_control *call, const onsets *at, rp_velocity velocity, bool strictly) {
    return at->reached && can_stop(call, at->soonest, velocity, strictly) &&
           (at->latest.time == at->soonest.time || can_stop(call, at->latest, velocity, strictly));
}

/* A shorter lag swaps one of the commands within the latency for another, and explains no more. */
static bool has_jumped(const rp_control *call, rp_axle latest) {
    const rp_controller *const controller = call->controller;
    const rp_sent *const sent = controller->lag.sent.items;
    const size_t count = controller->lag.sent.count;
    const rp_velocity oldest = sent[count - 1].velocity;
    const double seconds = rp_lesser(call->def->period, call->def->latency);
    double most = 0;
    for (size_t age = 0; age < count; age++) {
        const rp_velocity change = {sent[age].velocity.speed - oldest.speed,
                                    sent[age].velocity.turn_rate - oldest.turn_rate};
        most =
            rp_greater(most, rp_travel(rp_motion_at(change, seconds), controller->outline.lever));
    }
    return rp_pose_gap(controller->foretold, latest, controller->outline.lever) > most + POSE_NOISE;
}

/* A drive that lags by less than the latency is never quite where that foretold. So braking goes on
 * with the stop that was last promised, which ends where it did whatever the lag. If that serves,
 * `*from` becomes the place where it goes on. */
static bool can_brake(rp_control *call, const onsets *at, rp_velocity braked, rp_axle *from) {
    if (call->controller->has_promised && !has_jumped(call, at->latest.axle)) {
        const onsets promised = onsets_up_to(call, call->controller->promised);
        if (is_admissible(call, &promised, braked, false)) {
            *from = promised.latest.axle;
            return true;
        }
    }
    return is_admissible(call, at, braked, false);
}

static double difference(const rp_controller_def *def, rp_velocity a, rp_velocity b) {
    return hypot((a.speed - b.speed) / def->acceleration,
                 (a.turn_rate - b.turn_rate) / def->turn_acceleration);
}

/* Returns whether it has found a velocity. `*from` is where the latest stop from that begins. */
static bool search_window(rp_control *call, const onsets *at, rp_velocity *velocity,
                          rp_axle *from) {
    const rp_controller_def *const def = call->def;
    const rp_velocity now = call->robot.velocity, wanted = *velocity;
    *velocity = rp_braked(def, now, def->period);
    bool safe = can_brake(call, at, *velocity, from);
    double least = safe ? difference(def, *velocity, wanted) : INFINITY;
    const double step = def->period / WINDOW_STEPS;
    for (int32_t i = -WINDOW_STEPS; i <= WINDOW_STEPS; i++)
        for (int32_t j = -WINDOW_STEPS; j <= WINDOW_STEPS; j++) {
            const rp_velocity change = {now.speed + i * step * def->acceleration,
                                        now.turn_rate + j * step * def->turn_acceleration};
            const rp_velocity sample = rp_within_window(def, now, change, def->period);
            const bool wrong_way = sample.speed != 0 && sample.speed * wanted.speed <= 0 &&
                                   sample.speed * now.speed <= 0;
            if (wrong_way || difference(def, sample, wanted) >= least ||
                !is_admissible(call, at, sample, true))
                continue;
            least = difference(def, sample, wanted);
            *velocity = sample;
            *from = at->latest.axle;
            safe = true;
        }
    return safe;
}

bool rp_make_safe(rp_control *call, rp_velocity *velocity) {
    const rp_controller_def *const def = call->def;
    const onsets at =
        onsets_up_to(call, rp_after_lag(&call->controller->lag, def, call->measured, def->latency));
    rp_axle from = at.latest.axle;
    const bool safe =
        is_admissible(call, &at, *velocity, true) || search_window(call, &at, velocity, &from);
    const rp_motion next = rp_motion_at(*velocity, def->period);
    call->controller->promised = rp_after(from, next);
    call->controller->foretold = rp_after(at.latest.axle, next);
    return safe;
}
