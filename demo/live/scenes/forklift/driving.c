/* The forklift's body, and how a world is planned on for it. */
#include "common/map_files.h"
#include "common/robot_picture.h"
#include "live/scenes/forklift/forklift.h"

rp_footprint forklift_footprint(bool loaded) {
    constexpr double rear = FORKLIFT_BODY.x;
    constexpr double tips = rear + FORKLIFT_BODY.width;
    constexpr double mast = PALLET.x;
    constexpr double front = mast + PALLET.width;
    constexpr double side = FORKLIFT_BODY.height / 2;
    constexpr double edge = PALLET.height / 2;
    static const rp_vertex bare[] = {{rear, -side}, {tips, -side}, {tips, side}, {rear, side}};
    static const rp_vertex laden[] = {{rear, -side}, {mast, -side}, {mast, -edge}, {front, -edge},
                                      {front, edge}, {mast, edge},  {mast, side},  {rear, side}};
    return loaded ? (rp_footprint){laden, .count = COUNT_OF(laden)}
                  : (rp_footprint){bare, .count = COUNT_OF(bare)};
}

double distance_to_forklift(const world *it, point at) {
    const rp_costmap from_axle = {.resolution = 1, .origin = it->driver.pilot.pose};
    const point seen = pose_on_map(&from_axle, (rp_pose){at.x, at.y, 0});
    const double to_body = distance_to_shape((shape){FORKLIFT_BODY, 0}, seen);
    const double to_load = distance_to_shape((shape){PALLET, 0}, seen);
    return ((const shift *)it->state)->loaded ? MIN(to_body, to_load) : to_body;
}

rp_status start_forklift(world *it, rp_pose pose) {
    rp_vehicle_def planning = rp_vehicle_defaults();
    planning.footprint = forklift_footprint(false);
    planning.turning_radius = 0.5;
    planning.reverses = true;
    rp_controller_def driving = rp_controller_defaults();
    driving.max_speed = 1.2;
    driving.max_turn_rate = 1.2;
    driving.acceleration = 1;
    driving.turn_acceleration = 3;
    driving.period = CYCLE_SECONDS;
    rp_costmap map = it->frame;
    map.data = it->belief;
    it->unit = it->shown_unit = floor_point(pose);
    const rp_status status = autopilot_create(&it->driver.pilot, planning, driving, pose);
    return status == RP_OK ? autopilot_sync(&it->driver.pilot, &map) : status;
}

static void learn(navigator *it, const world *on, rp_rect window) {
    autopilot_sync_window(&it->pilot, window, first_of(on, on->belief, window), (size_t)on->width);
}

/* The world's unit is elsewhere only if the user has dragged it. */
static void put_down_at(autopilot *pilot, const world *on, point unit) {
    if (distance(unit, floor_point(pilot->pose)) < 1e-9) return;
    const rp_pose place = point_in_world(&on->frame, unit);
    pilot->pose = (rp_pose){place.x, place.y, pilot->pose.yaw};
    pilot->velocity = (rp_velocity){};
}

static void think(navigator *it, const world *on, point from, point to, uint64_t work) {
    shift *const job = on->state;
    autopilot *const pilot = &it->pilot;
    const bool errand = is_on_errand(on);
    const rp_pose goal = errand ? point_in_world(&on->frame, to) : job->target->stand;
    put_down_at(pilot, on, from);
    rp_vehicle_set_budget(pilot->vehicle, (rp_budget){.work = work});
    const instant began = now();
    const rp_status status = autopilot_think(pilot, goal, errand, job->people, WALKERS);
    it->seconds = seconds_since(began);
    it->status = status == RP_OK ? pilot->planned : status;
    if (it->status == RP_PENDING) it->status = RP_OK; /* people do not wait for a search */
    it->cost = pilot->path.cost;
    if (!pilot->path.changed || pilot->path.count == 0) return;
    job->replans += goal.x == job->goal.x && goal.y == job->goal.y;
    job->goal = goal;
}

static map_picture picture(const navigator *it) {
    const uint8_t lightest = free_space_weight(RP_UNKNOWN_DEAR);
    return (map_picture){.grid = rp_vehicle_grid(it->pilot.vehicle),
                         .lightest = lightest,
                         .heaviest = (uint8_t)(5 * lightest)};
}

/* Hides the inflation, which the rollouts would be lost against. */
static void mark_floor(const uint8_t *terrain, const uint16_t *, uint8_t *marks, size_t count) {
    for (size_t i = 0; i < count; i++)
        marks[i] = terrain[i] == FREE ? MARK_COVERED : mark_of_occupancy(terrain[i]);
}

const navigation forklift_navigation = {
    .values = {[GROUND] = FREE, [WALL] = OCCUPIED, [HEAVY] = HEAVY_OCCUPANCY},
    .y_up = true,
    .name = "rp_vehicle",
    .learn = learn,
    .plan = think,
    .picture = picture,
    .mark = mark_floor,
};
