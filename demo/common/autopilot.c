#include "common/autopilot.h"

#include <math.h>

rp_status autopilot_create(autopilot *it, rp_vehicle_def planning, rp_controller_def driving,
                           rp_pose pose) {
    *it = (autopilot){.period = driving.period, .pose = pose};
    driving.footprint = planning.footprint;
    driving.turning_radius = planning.turning_radius;
    planning.period = driving.period;
    const rp_status status = rp_vehicle_create(&planning, &it->vehicle);
    return status == RP_OK ? rp_controller_create(&driving, &it->controller) : status;
}

void autopilot_destroy(autopilot *it) {
    rp_vehicle_destroy(it->vehicle);
    rp_controller_destroy(it->controller);
    *it = (autopilot){};
}

rp_status autopilot_sync(autopilot *it, const rp_costmap *map) {
    const rp_status status = rp_vehicle_sync(it->vehicle, map);
    return status == RP_OK ? rp_controller_sync(it->controller, map) : status;
}

rp_status autopilot_sync_window(autopilot *it, rp_rect window, const void *data, size_t stride) {
    const rp_status status = rp_vehicle_sync_window(it->vehicle, window, data, stride);
    return status == RP_OK ? rp_controller_sync_window(it->controller, window, data, stride)
                           : status;
}

rp_status autopilot_set_footprint(autopilot *it, rp_footprint footprint) {
    const rp_status status = rp_vehicle_set_footprint(it->vehicle, footprint);
    return status == RP_OK ? rp_controller_set_footprint(it->controller, footprint) : status;
}

static bool is_a_failure(rp_status status) {
    return status == RP_INVALID_ARGUMENT || status == RP_OUT_OF_MEMORY || status == RP_TOO_LARGE;
}

rp_status autopilot_think(autopilot *it, rp_pose goal, bool any_yaw,
                          const rp_moving_obstacle *movers, size_t count) {
    it->planned = (any_yaw ? rp_vehicle_plan_any_yaw : rp_vehicle_plan)(it->vehicle, it->pose, goal,
                                                                        &it->path);
    if (is_a_failure(it->planned)) return it->planned;
    if (it->path.changed) {
        const rp_status status =
            rp_controller_set_path(it->controller, it->path.poses, it->path.count);
        if (status != RP_OK) return status;
    }
    it->commanded =
        rp_controller_command(it->controller, it->pose, it->velocity, movers, count, &it->command);
    return is_a_failure(it->commanded) ? it->commanded : RP_OK;
}

void autopilot_move(autopilot *it) {
    it->velocity = it->command.velocity;
    const double half_turn = it->velocity.turn_rate * it->period / 2;
    const double chord =
        it->velocity.speed * it->period * (half_turn == 0 ? 1 : sin(half_turn) / half_turn);
    it->pose.x += chord * cos(it->pose.yaw + half_turn);
    it->pose.y += chord * sin(it->pose.yaw + half_turn);
    it->pose.yaw = remainder(it->pose.yaw + 2 * half_turn, 2 * acos(-1));
}

bool autopilot_has_arrived(const autopilot *it) {
    return it->path.arrived && it->velocity.speed == 0 && it->velocity.turn_rate == 0;
}
