#include "control/lag.h"

/* In seconds: how long a misfit is remembered. More is steadier on noise, and slower to follow a
 * lag that changes. */
constexpr double MEMORY = 5;

/* In latencies: a drive that is further than this from its last command is not following it. More
 * bears noisier odometry, and takes longer to notice that something else has stopped the robot. */
constexpr double MOST_TRAIL = 1.5;

bool rp_lag_init(rp_lag *lag, const rp_controller_def *def, rp_memory *memory) {
    const size_t count = (size_t)ceil(def->latency / def->period * (1 - 1e-9)) + 1;
    if (!RP_ARRAY_RESERVE_TIGHTLY(memory, lag->sent, count)) return false;
    while (lag->sent.count < count) lag->sent.items[lag->sent.count++] = (rp_sent){};
    return true;
}

rp_velocity rp_take_velocity(rp_lag *lag, const rp_controller_def *def, rp_velocity measured) {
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
