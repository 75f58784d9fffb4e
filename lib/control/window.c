/* The dynamic window: the velocities that a robot can reach in one period, and which of those are
 * admissible, in that it could brake from them along the same arc and touch nothing. Braking is
 * part of the last command's stop, so in a world that does as it was expected to there is always
 * one. */
#include "control/controller.h"

/* Samples on each side of the present velocity, on each axis. More find a narrower way. */
constexpr int32_t WINDOW_STEPS = 3;
constexpr int32_t WORK_PER_GAP = 2;

/* People stop short. So each is also tried at so many lesser speeds, down to none. */
constexpr int32_t SLOWINGS = 3;

constexpr double MOVER_MARGIN = 0.01; /* in metres */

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
    return rp_greater(fabs(velocity.speed) / def->acceleration,
                      fabs(velocity.turn_rate) / def->turn_acceleration);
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

/* Steps through the stop by as long as the gap could take to close. */
static bool stops_short_of(rp_control *call, rp_velocity velocity, const rp_moving_obstacle *mover,
                           bool strictly) {
    const rp_outline *const outline = &call->controller->outline;
    const double period = call->def->period, braking = braking_time(call->def, velocity);
    const double own_speed = rp_travel(rp_motion_at(velocity, 1), outline->lever);
    const double closing = own_speed + hypot(mover->velocity_x, mover->velocity_y);
    /* A robot that brakes in steps is up to half a period behind one that does so evenly. */
    const double margin = strictly ? MOVER_MARGIN + own_speed * period / 2 : 0;
    const double finest = rp_greater(MOVER_MARGIN / 2, closing * (period + braking) / 1024);
    double time = 0;
    while (time < period + braking) {
        const double slowed = rp_greater(time - period, 0);
        const rp_axle axle = rp_after(
            call->robot.axle, rp_motion_at(velocity, time - slowed * slowed / (2 * braking)));
        const double gap =
            rp_gap_to_mover(outline, axle, mover, time, margin + 10 * finest) - margin;
        rp_meter_charge(&call->meter, WORK_PER_GAP);
        if (!(gap > finest)) return false;
        time += gap / closing;
    }
    return true;
}

static bool can_stop(rp_control *call, rp_velocity velocity, bool strictly) {
    const double braking = braking_time(call->def, velocity);
    if (braking == 0) return true;
    rp_sweeper sweeper = call->sweeper;
    if (!strictly) sweeper.margin = RP_LEAST_MARGIN;
    rp_motion stop = rp_motion_at(velocity, call->def->period + braking / 2);
    stop = rp_part_of(
        stop, 2 * RP_PI / rp_greater(fabs(stop.turn), 2 * RP_PI)); /* the rest is the same again */
    if (!rp_motion_is_clear(&sweeper, call->robot.axle, stop)) return false;
    for (size_t i = 0; i < call->mover_count; i++)
        for (int32_t slower = 0; slower <= (strictly ? SLOWINGS : 0); slower++) {
            rp_moving_obstacle mover = call->movers[i];
            mover.velocity_x *= 1 - (double)slower / SLOWINGS;
            mover.velocity_y *= 1 - (double)slower / SLOWINGS;
            if (!stops_short_of(call, velocity, &mover, strictly)) return false;
        }
    return true;
}

static double difference(const rp_controller_def *def, rp_velocity a, rp_velocity b) {
    return hypot((a.speed - b.speed) / def->acceleration,
                 (a.turn_rate - b.turn_rate) / def->turn_acceleration);
}

bool rp_make_safe(rp_control *call, rp_velocity *velocity) {
    if (can_stop(call, *velocity, true)) return true;
    const rp_controller_def *const def = call->def;
    const rp_velocity now = call->robot.velocity, wanted = *velocity;
    *velocity = rp_braked(def, now, def->period);
    bool safe = can_stop(call, *velocity, false);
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
                !can_stop(call, sample, true))
                continue;
            least = difference(def, sample, wanted);
            *velocity = sample;
            safe = true;
        }
    return safe;
}
