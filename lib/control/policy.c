/* Which policies to roll out, and which wins. Each is scored by how soon it lessens the way to go
 * along the path. That has no minimum but the goal, so no dead end can hold the robot.
 *
 * Scores are shares of the progress at full speed. */
#include "control/controller.h"

/* For each lane from the path. More waits rather than swerves. */
constexpr double COST_PER_LANE = 0.025;

/* For the side that was last chosen. More dithers less between two sides of an obstacle. */
constexpr double HYSTERESIS = 0.15;

/* For a lane that passes what blocks the path. More swerves sooner. */
constexpr double WAY_ROUND = 0.5;

/* The share lost by grazing a moving obstacle. It is below 1, so that squeezing by is better than
 * waiting for ever. */
constexpr double CROWDING = 0.85;

/* In metres: how far the outermost lane lies beyond the berth, and how far a way round must be
 * open beyond the body's length. More passes larger things, and strays further. */
constexpr double OBSTACLE_SIZE = 0.5;

/* The slowest pace, in metres a second and as a share of the fastest. Less threads tighter gaps. */
constexpr double CRAWL = 0.1;

typedef struct selection {
    rp_control *call;
    double sight; /* how far along the path is looked */
    double open;  /* how far of that it is open; or infinity */
    double best_score, best_offset;
    size_t best;
    rp_velocity velocity;
} selection;

/* Lane 0 is the path, and the rest lie to the right and the left by turns. */
static int32_t lanes_aside(int32_t lane) { return (lane + 1) / 2; }

static double offset_of(const rp_control *call, int32_t lane) {
    const double outermost =
        call->controller->outline.inscribed_radius + call->def->berth + OBSTACLE_SIZE;
    return (lane % 2 ? -outermost : outermost) * lanes_aside(lane) / lanes_aside(RP_LANES - 1);
}

/* From the most speed down to a crawl, by equal ratios. */
static double speed_of(const rp_controller_def *def, int32_t pace) {
    return def->max_speed * pow(CRAWL / fmax(def->max_speed, 1), (double)pace / (RP_PACES - 1));
}

static rp_trial try_policy(selection *it, double speed, int32_t lane, bool leads_round) {
    rp_control *const call = it->call;
    const rp_controller_def *const def = call->def;
    const double offset = offset_of(call, lane);
    const bool steeply = lane != 0 && (!leads_round || it->open < 3 * fabs(offset));
    const rp_trial found = rp_roll_out(call, (rp_policy){speed, offset, steeply});

    const double room = def->berth > 0 ? rp_clamped(found.least_gap / def->berth, 0, 1) : 1;
    const double gain = found.progress / (def->max_speed * def->horizon / 2) +
                        (leads_round && !found.blocked ? WAY_ROUND : 0);
    const double hysteresis = offset * call->controller->last_offset > 0 ? HYSTERESIS : 0;
    const double score = gain * (1 - CROWDING * sqrt(1 - room)) + hysteresis - found.danger -
                         COST_PER_LANE * lanes_aside(lane);
    const size_t index = call->controller->rollouts.count - 1;
    if (index == 0 || score > it->best_score + 1e-9) {
        it->best = index;
        it->best_score = score;
        it->best_offset = offset;
        it->velocity = found.first;
    }
    return found;
}

static bool is_unhindered(const rp_control *call, rp_trial found) {
    return !found.blocked && found.least_gap > call->def->berth;
}

/* A slower pace is no better once one is unhindered. The path's fastest has been tried. */
static void try_lane(selection *it, int32_t lane, bool leads_round) {
    rp_control *const call = it->call;
    for (int32_t pace = lane == 0; pace < RP_PACES && rp_meter_pay(&call->meter, 1); pace++)
        if (is_unhindered(call, try_policy(it, speed_of(call->def, pace), lane, leads_round)))
            return;
}

/* Tries the lanes that pass what is on the path, and everyone, at this berth; if there are any. */
static bool try_ways_round(selection *it, double berth) {
    rp_control *const call = it->call;
    if (it->open == INFINITY) return false;
    const double needed =
        it->open + 2 * rp_outer_radius(&call->controller->outline) + OBSTACLE_SIZE;
    bool found = false;
    for (int32_t lane = 1; lane < RP_LANES && rp_meter_pay(&call->meter, 1); lane++) {
        if (rp_open_length(call, offset_of(call, lane), berth, needed) < INFINITY) continue;
        try_lane(it, lane, true);
        found = true;
    }
    return found;
}

/* The robot slows down for someone who will pass. It leaves the path only to get round what will
 * not, or out of the way of someone who would walk into it. */
static void try_others(selection *it) {
    rp_control *const call = it->call;
    const rp_trial standing = try_policy(it, 0, 0, false);
    try_lane(it, 0, false);
    if (try_ways_round(it, call->def->berth) || call->mover_count == 0) return;
    it->open = rp_open_length(call, 0, 0, it->sight);
    if (try_ways_round(it, 0)) return;
    const double nearer = rp_gap_to_movers(call, call->robot.axle, 0) - 0.05;
    if (standing.least_gap >= rp_lesser(call->def->berth, nearer)) return;
    for (int32_t lane = 1; lane < RP_LANES; lane++) try_lane(it, lane, false);
}

rp_velocity rp_choose_policy(rp_control *call) {
    const rp_controller_def *const def = call->def;
    selection it = {.call = call,
                    .sight = def->max_speed * def->horizon + 2 * def->turning_radius + RP_STANDOFF};
    it.open = rp_open_length(call, 0, def->berth, it.sight);
    if (!is_unhindered(call, try_policy(&it, def->max_speed, 0, false)) || it.open < INFINITY)
        try_others(&it);
    call->controller->rollouts.items[it.best].chosen = true;
    call->controller->last_offset = it.best_offset;
    return it.velocity;
}
