/* The forklift's work: it fetches a pallet, and takes that to the other side of the floor. */
#include "live/scenes/forklift/forklift.h"

#include <string.h>

constexpr double LIFT_SECONDS = 0.8;

static shape pallet_in(const bay *which) {
    const rp_pose stand = which->stand;
    const point middle = {stand.x + cos(stand.yaw) * (PALLET.x + PALLET.width / 2), stand.y};
    return (shape){box_round(middle, PALLET.width / 2), 0};
}

/* A pallet that was set down stays off the map until the forks are well out of it. */
static void map_pallets(world *it) {
    shift *const job = it->state;
    for (bay *each = job->floor.bays; each < job->floor.bays + BAYS; each++) {
        const shape pallet = pallet_in(each);
        const bool wanted =
            each->full && each != job->target &&
            (each->mapped || distance_to_forklift(it, shape_centre(pallet)) > PALLET.width);
        if (wanted != each->mapped) cover_shape(it, in_floor_cells(pallet), wanted ? 1 : -1);
        each->mapped = wanted;
    }
}

/* Each side begins with two pallets and two free bays, so there is always one to choose. */
static void choose_target(world *it) {
    shift *const job = it->state;
    const bay *const last = job->target;
    const bool in_store = last >= job->floor.bays + BAYS_A_SIDE;
    bay *const side = job->floor.bays + (in_store != job->loaded ? BAYS_A_SIDE : 0);
    do job->target = &side[random_index(it, BAYS_A_SIDE)];
    while (job->target == last || job->target->full == job->loaded);
    it->goal = floor_point(job->target->stand);
}

static void work_at_goal(world *it) {
    shift *const job = it->state;
    if (is_on_errand(it)) {
        it->goal = floor_point(job->target->stand);
        return;
    }
    job->lifting += CYCLE_SECONDS;
    if (job->lifting < LIFT_SECONDS) return;
    if (autopilot_set_footprint(&it->driver.pilot, forklift_footprint(!job->loaded)) != RP_OK)
        return;
    job->deliveries += job->loaded;
    job->target->full = job->loaded;
    job->loaded = !job->loaded;
    choose_target(it);
}

static void run_shift(world *it) {
    shift *const job = it->state;
    autopilot *const pilot = &it->driver.pilot;
    if (!it->held) autopilot_move(pilot);
    it->unit = it->shown_unit = floor_point(pilot->pose);
    if (!it->held && pilot->planned == RP_OK && autopilot_has_arrived(pilot))
        work_at_goal(it);
    else
        job->lifting = 0;
    map_pallets(it);
    move_walkers(it);
}

static bool build_shift(world *it, problem *why) {
    shift *const job = it->state;
    it->frame = (rp_costmap){.format = RP_OCCUPANCY,
                             .width = (int32_t)lround(FLOOR_WIDTH / FLOOR_CELL),
                             .height = (int32_t)lround(FLOOR_HEIGHT / FLOOR_CELL),
                             .resolution = FLOOR_CELL};
    if (!world_make_map(it, &forklift_navigation, it->frame.width, it->frame.height, why))
        return false;
    lay_warehouse(it, &job->floor);
    memcpy(it->truth, it->terrain, world_area(it));
    for (size_t i = 0; i < BAYS; i++) job->floor.bays[i].full = i % 2;

    job->target = &job->floor.bays[2];
    const rp_status status = start_forklift(it, job->target->stand);
    if (status != RP_OK) return fail_with(why, status);
    world_refresh(it, world_bounds(it));
    choose_target(it);
    map_pallets(it);
    place_walkers(it);
    it->stale = true;
    return true;
}

const scene forklift_scene = {
    .name = "forklift",
    .state_size = sizeof(shift),
    .build = build_shift,
    .tick = run_shift,
};
