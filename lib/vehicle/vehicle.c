/* The vehicle's public calls: they check what the caller gives, and say how they ended. */
#include "vehicle/vehicle.h"

#include "costmap/intake.h"
#include "costmap/placement.h"

rp_vehicle_def rp_vehicle_defaults() {
    return (rp_vehicle_def){.steering_reserve = 0.1,
                            .turn_cost = 0.2,
                            .reverse_cost = 2,
                            .stop_cost = 0.5,
                            .inflation_distance = RP_USUAL_FALLOFF,
                            .cost_scaling = RP_USUAL_COST_SCALING,
                            .lethal_occupancy = RP_USUAL_LETHAL_OCCUPANCY,
                            .unknown = RP_UNKNOWN_DEAR,
                            .switch_margin = 0.1,
                            .period = 0.1,
                            .wait_distance = 0.5,
                            .tracking_tolerance = 0.1,
                            .arrival_distance = 0.1,
                            .arrival_angle = 0.1,
                            .spacing = 0.05};
}

/* With no disc yet. */
static rp_cost_rules cost_rules_of(const rp_vehicle_def *def) {
    return (rp_cost_rules){.cost_scaling = def->cost_scaling,
                           .beyond_edge = def->beyond_edge,
                           .lethal_occupancy = def->lethal_occupancy,
                           .already_inflated = def->already_inflated,
                           .unknown = def->unknown,
                           .layers = RP_BOTH_LAYERS};
}

const char *rp_vehicle_def_error(const rp_vehicle_def *def) {
    if (!def) return "the settings are null";

    const rp_setting settings[] = {
        {def->turning_radius, 0, 1000, "turning_radius is not from 0 to 1000"},
        {def->steering_reserve, 0, 10, "steering_reserve is not from 0 to 10"},
        {def->turn_cost, 0, 1000, "turn_cost is not from 0 to 1000"},
        {def->reverse_cost, 1, 1000, "reverse_cost is not from 1 to 1000"},
        {def->stop_cost, 0, 1000, "stop_cost is not from 0 to 1000"},
        {def->already_inflated ? 0 : def->inflation_distance, 0, DBL_MAX,
         "inflation_distance is negative or not finite"},
        {def->switch_margin, 0, DBL_MAX, "switch_margin is negative or not finite"},
        {def->period, DBL_MIN, DBL_MAX, "period is not a positive number"},
        {def->patience, 0, DBL_MAX, "patience is negative or not finite"},
        {def->wait_distance, 0, DBL_MAX, "wait_distance is negative or not finite"},
        {def->goal_tolerance, 0, DBL_MAX, "goal_tolerance is negative or not finite"},
        {def->tracking_tolerance, 0, DBL_MAX, "tracking_tolerance is negative or not finite"},
        {def->arrival_distance, 0, DBL_MAX, "arrival_distance is negative or not finite"},
        {def->arrival_angle, 0, DBL_MAX, "arrival_angle is negative or not finite"},
        {def->spacing, 0.001, DBL_MAX, "spacing is under 0.001 or not finite"}};
    const rp_cost_rules rules = cost_rules_of(def);
    const char *error = rp_footprint_error(def->footprint);
    if (!error) error = rp_range_error(settings, RP_COUNT_OF(settings));
    if (!error) error = rp_rules_error(&rules);
    return error ? error : rp_allocator_error(def->allocator);
}

/* Inflates the map for a body's widest disc, if that is another. */
static rp_status inflate_for(rp_vehicle *vehicle, const rp_outline *outline) {
    rp_inflated_map *const map = &vehicle->map;
    rp_cost_rules rules = map->rules;
    if (rules.already_inflated ||
        (map->given && fabs(outline->inscribed_radius - rules.radius) < 1e-4))
        return RP_OK;
    rules.radius = outline->inscribed_radius;
    /* The default gives way to the limit on a fine map, as a robot's does. */
    rules.inflation_radius = vehicle->def.inflation_distance == RP_USUAL_FALLOFF
                                 ? NAN
                                 : rules.radius + vehicle->def.inflation_distance;
    rp_costmap shown = map->shown;
    shown.data = map->given;
    if (map->given) RP_TRY(rp_check_costmap(&rules, &shown, &vehicle->error));
    return rp_report(&vehicle->error,
                     rp_inflated_map_set_disc(map, rules.radius, rules.inflation_radius));
}

static rp_status take_footprint(rp_vehicle *vehicle, rp_footprint footprint) {
    rp_outline outline;
    rp_status status =
        rp_report(&vehicle->error, rp_outline_init(&outline, footprint, &vehicle->memory));
    if (status == RP_OK) status = inflate_for(vehicle, &outline);
    rp_outline_destroy(status == RP_OK ? &vehicle->outline : &outline, &vehicle->memory);
    RP_TRY(status);
    vehicle->outline = outline;
    const rp_vehicle_def *const def = &vehicle->def;
    const bool spins = def->turning_radius == 0;
    /* One that can spin still curves as it drives, about as tightly as its own size. */
    const double radius = spins ? rp_outer_radius(&outline) : fmax(def->turning_radius, 1e-3);
    vehicle->kinematics = (rp_kinematics){spins ? radius : radius * (1 + def->steering_reserve),
                                          radius,
                                          def->turn_cost,
                                          def->reverse_cost,
                                          def->stop_cost,
                                          spins,
                                          def->reverses};
    return RP_OK;
}

static rp_status set_up(rp_vehicle *vehicle, rp_footprint footprint) {
    const rp_cost_rules rules = cost_rules_of(&vehicle->def);
    RP_TRY(rp_inflated_map_init(&vehicle->map, &rules, &vehicle->memory));
    const rp_grid *const grid = vehicle->map.weights.grid;
    rp_pose_search_init(&vehicle->search, &vehicle->map);
    rp_field_init(&vehicle->to_goal.field, grid, &vehicle->memory, true);
    rp_field_init(&vehicle->to_joint.field, grid, &vehicle->memory, true);
    return take_footprint(vehicle, footprint);
}

rp_status rp_vehicle_create(const rp_vehicle_def *def, rp_vehicle **vehicle) {
    if (vehicle) *vehicle = nullptr;
    if (!vehicle || rp_vehicle_def_error(def)) return RP_INVALID_ARGUMENT;
    rp_memory memory;
    RP_TRY(rp_memory_init(&memory, def->allocator));
    rp_vehicle *const made = rp_allocate_zeroed(&memory, 1, sizeof *made);
    if (!made) return RP_OUT_OF_MEMORY;
    made->def = *def;
    made->def.footprint = (rp_footprint){};
    made->memory = memory;
    const rp_status status = set_up(made, def->footprint);
    if (status == RP_OK)
        *vehicle = made;
    else
        rp_vehicle_destroy(made);
    return status;
}

void rp_vehicle_destroy(rp_vehicle *vehicle) {
    if (!vehicle) return;
    rp_memory memory = vehicle->memory;
    if (vehicle->to_goal.field.grid) { /* or else creation failed before these */
        rp_pose_search_destroy(&vehicle->search);
        rp_field_destroy(&vehicle->to_goal.field);
        rp_field_destroy(&vehicle->to_joint.field);
    }
    rp_inflated_map_destroy(&vehicle->map);
    rp_outline_destroy(&vehicle->outline, &memory);
    RP_ARRAY_RELEASE(&memory, vehicle->held.segments);
    RP_ARRAY_RELEASE(&memory, vehicle->held.spare);
    RP_ARRAY_RELEASE(&memory, vehicle->shortcuts.path);
    RP_ARRAY_RELEASE(&memory, vehicle->shortcuts.next);
    RP_ARRAY_RELEASE(&memory, vehicle->laid.poses);
    RP_ARRAY_RELEASE(&memory, vehicle->laid.reversing);
    RP_ARRAY_RELEASE(&memory, vehicle->laid.firsts);
    rp_release(&memory, vehicle, 1, sizeof *vehicle);
}

rp_status rp_vehicle_sync(rp_vehicle *vehicle, const rp_costmap *map) {
    if (!vehicle) return RP_INVALID_ARGUMENT;
    const rp_pose before = vehicle->map.shown.origin;
    bool continuous;
    RP_TRY(rp_take_costmap(&vehicle->map, map, &continuous, &vehicle->error));
    if (!continuous) rp_forget_searches(vehicle);
    /* The same cells may now lie elsewhere under the path. */
    if (!continuous || before.x != map->origin.x || before.y != map->origin.y)
        vehicle->held.priced = vehicle->journey.stuck = false;
    return RP_OK;
}

rp_status rp_vehicle_sync_window(rp_vehicle *vehicle, rp_rect window, const void *data,
                                 size_t stride) {
    if (!vehicle) return RP_INVALID_ARGUMENT;
    return rp_take_window(&vehicle->map, window, data, stride, &vehicle->error);
}

rp_status rp_vehicle_set_footprint(rp_vehicle *vehicle, rp_footprint footprint) {
    if (!vehicle) return RP_INVALID_ARGUMENT;
    const char *const error = rp_footprint_error(footprint);
    if (error) return rp_refuse(&vehicle->error, RP_INVALID_ARGUMENT, error);
    RP_TRY(take_footprint(vehicle, footprint));
    rp_end_job(vehicle);
    vehicle->journey.goal_choice.refusal = RP_OK;
    vehicle->held.priced = vehicle->journey.stuck = false;
    return RP_OK;
}

static rp_status plan(rp_vehicle *vehicle, rp_pose pose, rp_pose goal, bool any_yaw,
                      rp_vehicle_path *path) {
    if (path) *path = (rp_vehicle_path){.cost = INFINITY};
    if (!vehicle) return RP_INVALID_ARGUMENT;
    const char **const why = &vehicle->error;
    RP_TRY(rp_need_map(&vehicle->map, why));
    if (!path) return rp_refuse(why, RP_INVALID_ARGUMENT, "the path to fill in is null");
    if (!rp_pose_is_finite(pose))
        return rp_refuse(why, RP_INVALID_ARGUMENT, "the vehicle's pose is NaN or infinite");
    if (!rp_pose_is_finite(goal))
        return rp_refuse(why, RP_INVALID_ARGUMENT, "the goal's pose is NaN or infinite");

    const rp_status status = rp_run_drive(vehicle, pose, goal, any_yaw, path);
    if (!path->safe) {
        path->changed = vehicle->laid.shown;
        vehicle->laid.shown = false;
    }
    return status == RP_TOO_LARGE ? status : rp_report(why, status);
}

rp_status rp_vehicle_plan(rp_vehicle *vehicle, rp_pose pose, rp_pose goal, rp_vehicle_path *path) {
    return plan(vehicle, pose, goal, false, path);
}

rp_status rp_vehicle_plan_any_yaw(rp_vehicle *vehicle, rp_pose pose, rp_pose goal,
                                  rp_vehicle_path *path) {
    return plan(vehicle, pose, (rp_pose){goal.x, goal.y, 0}, true, path);
}

void rp_vehicle_set_budget(rp_vehicle *vehicle, rp_budget budget) {
    if (vehicle) vehicle->budget = budget;
}

void rp_vehicle_reset(rp_vehicle *vehicle) {
    if (!vehicle) return;
    rp_forget_searches(vehicle);
    vehicle->journey = (rp_journey){};
    vehicle->underfoot = (rp_underfoot){};
    vehicle->debt = 0;
    vehicle->laid.shown = false;
}

const char *rp_vehicle_error(const rp_vehicle *vehicle) {
    return vehicle ? vehicle->error : "the vehicle is null";
}

const rp_grid *rp_vehicle_grid(rp_vehicle *vehicle) {
    if (!vehicle) return nullptr;
    rp_inflated_map_refresh(&vehicle->map);
    return vehicle->map.weights.grid;
}
