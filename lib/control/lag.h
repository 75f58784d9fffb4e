/* The commands that a drive may have yet to act on. Its measured velocity shows how many those are,
 * and from them follows where the robot will be when the next takes effect (Smith's predictor). */
#ifndef RP_CONTROL_LAG_H
#define RP_CONTROL_LAG_H

#include <replan/controller.h>

#include "costmap/motion.h"

typedef struct rp_sent {
    rp_velocity velocity;
    double misfit; /* of late, between the measured velocity and the command of this age */
} rp_sent;

typedef struct rp_lag {
    RP_ARRAY(rp_sent) sent; /* newest first: those within the latency, and one more */
    bool begun;
    /* In seconds, up to the latency. Velocities show whole periods, and yaws hint at the rest. */
    double shown, likely;
    double last_yaw;
    double late_turn, turn_change; /* sums of late, whose ratio is that rest in periods */
} rp_lag;

/* How long the limits take over a change of velocity. */
static inline double rp_time_to_change(const rp_controller_def *def, rp_velocity from,
                                       rp_velocity to) {
    return rp_greater(fabs(to.speed - from.speed) / def->acceleration,
                      fabs(to.turn_rate - from.turn_rate) / def->turn_acceleration);
}

static inline rp_motion rp_motion_at(rp_velocity velocity, double seconds) {
    return (rp_motion){velocity.speed * seconds, velocity.turn_rate * seconds};
}

static inline bool rp_stands(rp_velocity velocity) {
    return velocity.speed == 0 && velocity.turn_rate == 0;
}

bool rp_lag_init(rp_lag *lag, const rp_controller_def *def, rp_memory *memory);

/* Returns the velocity that the next command follows on from. */
rp_velocity rp_take_odometry(rp_lag *lag, const rp_controller_def *def, rp_velocity measured,
                             double yaw);

void rp_note_command(rp_lag *lag, rp_velocity command);

/* For how long a drive that lags by so many seconds has yet to hold the command of some age. */
static inline double rp_time_owed(const rp_controller_def *def, double seconds, size_t age) {
    return rp_clamped(seconds - (double)age * def->period, 0, def->period);
}

/* Where such a drive will be once it has held them all. */
rp_axle rp_after_lag(const rp_lag *lag, const rp_controller_def *def, rp_axle axle, double seconds);

#endif
