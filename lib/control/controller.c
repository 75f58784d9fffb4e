/* The controller's public calls: they check what the caller gives, and say how they ended. */
#include "control/controller.h"

#include "costmap/intake.h"

/* Past these, in metres and seconds, a number is a fault and not a measurement. */
constexpr double MOST_RATE = 1e3;
constexpr double MOST_COORDINATE = 1e12;

rp_controller_def rp_controller_defaults() {
    return (rp_controller_def){.max_speed = NAN,
                               .max_turn_rate = NAN,
                               .acceleration = NAN,
                               .turn_acceleration = NAN,
                               .max_reverse_speed = NAN,
                               .period = 0.05,
                               .horizon = 2.5,
                               .latency = 0.1,
                               .berth = 0.3,
                               .arrival_distance = 0.1,
                               .arrival_angle = 0.1,
                               .lethal_occupancy = RP_USUAL_LETHAL_OCCUPANCY};
}

static rp_cost_rules cost_rules_of(const rp_controller_def *def) {
    return (rp_cost_rules){.lethal_occupancy = def->lethal_occupancy,
                           .unknown = def->enters_unknown ? RP_UNKNOWN_FREE : RP_UNKNOWN_BLOCKED,
                           .layers = RP_OBSTACLES_ALONE};
}

const char *rp_controller_def_error(const rp_controller_def *def) {
    if (!def) return "the settings are null";

    const rp_setting settings[] = {
        {def->turning_radius, 0, 1000, "turning_radius is not from 0 to 1000"},
        {def->max_speed, 0.001, MOST_RATE, "state max_speed, from 0.001 to 1000"},
        {def->max_turn_rate, 0.001, MOST_RATE, "state max_turn_rate, from 0.001 to 1000"},
        {def->acceleration, 0.001, MOST_RATE, "state acceleration, from 0.001 to 1000"},
        {def->turn_acceleration, 0.001, MOST_RATE, "state turn_acceleration, from 0.001 to 1000"},
        {isnan(def->max_reverse_speed) ? 0 : def->max_reverse_speed, 0, MOST_RATE,
         "max_reverse_speed is not from 0 to 1000"},
        {def->period, 0.001, 1, "period is not from 0.001 to 1"},
        {def->horizon, 0.5, 10, "horizon is not from 0.5 to 10"},
        {def->latency, 0, 1, "latency is not from 0 to 1"},
        {def->berth, 0, 1000, "berth is not from 0 to 1000"},
        {def->arrival_distance, DBL_MIN, DBL_MAX, "arrival_distance is not a positive number"},
        {def->arrival_angle, DBL_MIN, DBL_MAX, "arrival_angle is not a positive number"}};
    const rp_cost_rules rules = cost_rules_of(def);
    const char *error = rp_footprint_error(def->footprint);
    if (!error) error = rp_range_error(settings, RP_COUNT_OF(settings));
    if (!error) error = rp_rules_error(&rules);
    return error ? error : rp_allocator_error(def->allocator);
}

static rp_status set_up(rp_controller *controller, rp_footprint footprint) {
    rp_controller_def *const def = &controller->def;
    def->footprint = (rp_footprint){};
    if (isnan(def->max_reverse_speed)) def->max_reverse_speed = def->max_speed / 2;
    const rp_cost_rules rules = cost_rules_of(def);
    RP_TRY(rp_inflated_map_init(&controller->map, &rules, &controller->memory));
    RP_TRY(rp_controller_set_footprint(controller, footprint));
    return rp_reserve_rollouts(controller) &&
                   rp_lag_init(&controller->lag, def, &controller->memory)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

rp_status rp_controller_create(const rp_controller_def *def, rp_controller **controller) {
    if (controller) *controller = nullptr;
    if (!controller || rp_controller_def_error(def)) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_controller *const made = rp_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    made->def = *def;
    made->memory = memory;
    const rp_status status = set_up(made, def->footprint);
    if (status == RP_OK)
        *controller = made;
    else
        rp_controller_destroy(made);
    return status;
}

void rp_controller_destroy(rp_controller *controller) {
    if (!controller) return;
    rp_memory memory = controller->memory;
    rp_inflated_map_destroy(&controller->map);
    rp_outline_destroy(&controller->outline, &memory);
    RP_ARRAY_RELEASE(&memory, controller->reference.segments);
    RP_ARRAY_RELEASE(&memory, controller->reference.stations);
    RP_ARRAY_RELEASE(&memory, controller->rollouts);
    RP_ARRAY_RELEASE(&memory, controller->poses);
    RP_ARRAY_RELEASE(&memory, controller->lag.sent);
    rp_release(&memory, controller, 1, sizeof *controller);
}

rp_status rp_controller_sync(rp_controller *controller, const rp_costmap *map) {
    bool continuous;
    return controller ? rp_take_costmap(&controller->map, map, &continuous, &controller->error)
                      : RP_INVALID_ARGUMENT;
}

rp_status rp_controller_sync_window(rp_controller *controller, rp_rect window, const void *data,
                                    size_t stride) {
    if (!controller) return RP_INVALID_ARGUMENT;
    return rp_take_window(&controller->map, window, data, stride, &controller->error);
}

rp_status rp_controller_set_footprint(rp_controller *controller, rp_footprint footprint) {
    if (!controller) return RP_INVALID_ARGUMENT;
    const char *const error = rp_footprint_error(footprint);
    if (error) return rp_refuse(&controller->error, RP_INVALID_ARGUMENT, error);
    rp_outline outline;
    const rp_status status = rp_outline_init(&outline, footprint, &controller->memory);
    rp_outline_destroy(status == RP_OK ? &controller->outline : &outline, &controller->memory);
    if (status == RP_OK) controller->outline = outline;
    return rp_report(&controller->error, status);
}

static bool is_a_place(double x, double y) {
    return fabs(x) <= MOST_COORDINATE && fabs(y) <= MOST_COORDINATE;
}
static bool is_a_rate(double a, double b) { return fabs(a) <= MOST_RATE && fabs(b) <= MOST_RATE; }

rp_status rp_controller_set_path(rp_controller *controller, const rp_pose *poses, size_t count) {
    if (!controller) return RP_INVALID_ARGUMENT;
    const char **const why = &controller->error;
    if (!poses && count > 0) return rp_refuse(why, RP_INVALID_ARGUMENT, "the poses are null");
    for (size_t i = 0; i < count; i++)
        if (!is_a_place(poses[i].x, poses[i].y) || !isfinite(poses[i].yaw))
            return rp_refuse(why, RP_INVALID_ARGUMENT, "a pose of the path is NaN or infinite");
    RP_TRY(rp_report(why, rp_set_reference(&controller->reference, poses, count, &controller->def,
                                           &controller->memory)));
    controller->place = (rp_waypoint){};
    if (count > 0) controller->last_position = rp_position_of(poses[0]);
    return RP_OK;
}

static const char *state_error(rp_pose pose, rp_velocity velocity, const rp_moving_obstacle *movers,
                               size_t count) {
    if (!is_a_place(pose.x, pose.y) || !isfinite(pose.yaw))
        return "the robot's pose is NaN or infinite";
    if (!is_a_rate(velocity.speed, velocity.turn_rate))
        return "the robot's velocity is NaN or over 1000";
    if (!movers && count > 0) return "the moving obstacles are null";
    for (size_t i = 0; i < count; i++)
        if (!is_a_place(movers[i].x, movers[i].y) ||
            !is_a_rate(movers[i].velocity_x, movers[i].velocity_y) ||
            !rp_is_amount(movers[i].radius))
            return "a moving obstacle has a NaN, a speed over 1000 or a negative radius";
    return nullptr;
}

static rp_status follow_path(rp_control *call, rp_command *command) {
    rp_controller *const controller = call->controller;
    const rp_reference *const path = &controller->reference;
    rp_follower *const robot = &call->robot;
    const double moved = rp_apart(controller->last_position, robot->axle.at);
    rp_keep_place(controller, robot, 2 * moved + controller->outline.inscribed_radius,
                  call->def->period);
    controller->place = robot->place;
    controller->last_position = robot->axle.at;

    command->velocity = rp_choose_policy(call);
    command->safe = rp_make_safe(call, &command->velocity);
    command->rollouts = controller->rollouts.items;
    command->rollout_count = controller->rollouts.count;
    command->remaining = rp_greater(rp_distance_to_end(path, robot->place), 0);
    if (!rp_stands(command->velocity)) return RP_OK;
    if (!rp_is_at_end(controller, robot)) return RP_WAITING;
    command->arrived = rp_pose_gap(call->measured, robot->axle, 1) < 1e-9;
    return RP_OK;
}

static rp_status give_command(rp_control *call, rp_command *command) {
    call->controller->rollouts.count = 0;
    command->velocity = rp_braked(call->def, call->robot.velocity, call->def->period);
    /* Near an obstacle it must make do with less of a margin than a planner does there. */
    if (!rp_allow_for_drift(&call->sweeper, call->measured, 16)) return RP_START_BLOCKED;
    rp_status status = RP_NO_PATH;
    if (call->controller->reference.segments.count > 0)
        status = follow_path(call, command);
    else
        command->safe = rp_make_safe(call, &command->velocity);
    command->safe &= !rp_has_drifted(&call->sweeper);
    return status;
}

rp_status rp_controller_command(rp_controller *controller, rp_pose pose, rp_velocity velocity,
                                const rp_moving_obstacle *obstacles, size_t obstacle_count,
                                rp_command *command) {
    if (command) *command = (rp_command){};
    if (!controller) return RP_INVALID_ARGUMENT;
    const char **const why = &controller->error;
    RP_TRY(rp_need_map(&controller->map, why));
    const char *const error = command ? state_error(pose, velocity, obstacles, obstacle_count)
                                      : "the command to fill in is null";
    if (error) return rp_refuse(why, RP_INVALID_ARGUMENT, error);

    const rp_controller_def *const def = &controller->def;
    rp_lag *const lag = &controller->lag;
    const rp_axle measured = rp_axle_at(pose);
    rp_clear_underfoot(&controller->underfoot, &controller->map, &controller->outline, measured,
                       2 * (controller->outline.inscribed_radius + def->max_speed * def->period));
    const rp_velocity last = rp_take_odometry(lag, def, velocity, measured.yaw);
    rp_control call = {
        .controller = controller,
        .def = def,
        .measured = measured,
        .robot = {rp_after_lag(lag, def, measured, lag->likely), last, controller->place},
        .movers = obstacles,
        .mover_count = obstacle_count,
        .meter = rp_meter_start(controller->budget, 0)};
    call.sweeper =
        rp_sweeper_on(&controller->map, &controller->outline, RP_DRIVING_MARGIN, &call.meter);
    const rp_status status = give_command(&call, command);
    rp_note_command(lag, command->velocity);
    controller->has_promised = command->safe;
    return rp_report(why, status);
}

void rp_controller_set_budget(rp_controller *controller, rp_budget budget) {
    if (controller) controller->budget = budget;
}

const char *rp_controller_error(const rp_controller *controller) {
    return controller ? controller->error : "the controller is null";
}
