#include "control/lag.h"

/* In seconds: how long a misfit is remembered. More is steadier on noise, and slower to follow a
 * lag that changes. */
constexpr double MEMORY = 5;

/* In latencies: a drive that is further than this from its last command is not following it. More
 * bears noisier odometry, and takes longer to notice that something else has stopped the robot. */
constexpr double MOST_TRAIL = 1.5;

/* In changes of the turn rate: the most that one yaw counts for. More is misled by a jump. */
constexpr double MOST_EXCESS = 2;

/* Of a period: a lag below this is taken for noise. More leaves more overshoot. */
constexpr double LEAST_SHARE = 0.05;

bool rp_lag_init(rp_lag *lag, const rp_controller_def *def, rp_memory *memory) {
    const size_t count = (size_t)ceil(def->latency / def->period * (1 - 1e-9)) + 1;
    if (!RP_ARRAY_RESERVE_TIGHTLY(memory, lag->sent, count)) return false;
    while (lag->sent.count < count) lag->sent.items[lag->sent.count++] = (rp_sent){};
    return true;
}

/* By least squares: for what share of each period the drive still turns as the command before the
 * one of this age told it to. */
static double share_of_period(rp_lag *lag, const rp_controller_def *def, size_t age, double yaw) {
    if (age + 1 == lag->sent.count) return 0;
    const double rate = lag->sent.items[age].velocity.turn_rate;
    const double change = lag->sent.items[age + 1].velocity.turn_rate - rate;
    const double excess = rp_wrapped(yaw - lag->last_yaw - rate * def->period) / def->period;
    const double most = MOST_EXCESS * fabs(change), kept = 1 - def->period / MEMORY;
    lag->late_turn = kept * lag->late_turn + rp_clamped(excess, -most, most) * change;
    lag->turn_change = kept * lag->turn_change + change * change;
    const double share = lag->late_turn / (lag->turn_change + RP_HAIR);
    return share < LEAST_SHARE ? 0 : rp_lesser(share, 1);
}

rp_velocity rp_take_odometry(rp_lag *lag, const rp_controller_def *def, rp_velocity measured,
                             double yaw) {
    rp_sent *const sent = lag->sent.items;
    const double most = MOST_TRAIL * (double)(lag->sent.count - 1) * def->period;
    if (!lag->begun || rp_time_to_change(def, measured, sent[0].velocity) >= most)
        for (size_t age = 0; age < lag->sent.count; age++) sent[age].velocity = measured;
    lag->begun = true;

    size_t best = 0;
    for (size_t age = 0; age < lag->sent.count; age++) {
        const double error = rp_time_to_change(def, measured, sent[age].velocity);
        sent[age].misfit = sent[age].misfit * (1 - def->period / MEMORY) + error * error;
        if (sent[age].misfit < sent[best].misfit) best = age;
    }
    lag->shown = rp_lesser((double)best * def->period, def->latency);
    const double periods = (double)best + share_of_period(lag, def, best, yaw);
    lag->likely = rp_lesser(periods * def->period, def->latency);
    lag->last_yaw = yaw;
    return sent[0].velocity;
}

void rp_note_command(rp_lag *lag, rp_velocity command) {
    rp_sent *const sent = lag->sent.items;
    for (size_t age = lag->sent.count - 1; age > 0; age--)
        sent[age].velocity = sent[age - 1].velocity;
    sent[0].velocity = command;
}

rp_axle rp_after_lag(const rp_lag *lag, const rp_controller_def *def, rp_axle axle,
                     double seconds) {
    for (size_t age = lag->sent.count; age-- > 0;) {
        const double owed = rp_time_owed(def, seconds, age);
        if (owed > 0) axle = rp_after(axle, rp_motion_at(lag->sent.items[age].velocity, owed));
    }
    return axle;
}
