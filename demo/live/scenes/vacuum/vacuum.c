#include "live/scenes/vacuum/vacuum.h"
#include "common/map_files.h"
#include "common/robot_picture.h"

#include <stdlib.h>
#include <string.h>

constexpr double USUAL_STRIDE = 0.04;
constexpr double CHARGE_EACH_TICK = FULL_RANGE / 120;
constexpr int TICKS_BEFORE_NEXT_FLAT = 180;

constexpr int TICKS_BETWEEN_CHAIRS = 300;
constexpr int TICKS_FOR_CHAIR_STEP = 3;
constexpr int CHAIR_REACH = 14; /* cells from its home */

/* The cycle */

static void learn_flat(navigator *it, const world *on, rp_rect window) {
    cleaning *const job = on->state;
    learn_weights(it, on, window);
    for (rp_cell cell = {.y = window.y}; cell.y < window.y + window.height; cell.y++)
        for (cell.x = window.x; cell.x < window.x + window.width; cell.x++) {
            const size_t at = cell_index(cell, on->width);
            job->occupancy[at] = on->truth[at] == RP_BLOCKED ? OCCUPIED : FREE;
        }
    job->map_changed = true;
}

static rp_pose pose_at(const world *on, point at, double yaw) {
    const rp_pose place = point_in_world(&on->frame, at);
    return (rp_pose){place.x, place.y, yaw};
}

static double dock_yaw(const flat *rooms) { return rooms->dock_side > 0 ? 0 : FULL_TURN / 2; }

static bool keep_poses(const world *on, const rp_coverage_path *path, points *kept) {
    if (!resize_points(kept, path->count)) return false;
    for (size_t i = 0; i < path->count; i++)
        kept->items[i] = pose_on_map(&on->frame, path->poses[i]);
    return true;
}

/* Only the picture and the panel need these. A vacuum that is hemmed in has no route. */
static bool read_progress(const world *on, cleaning *job) {
    rp_coverage_path route = {};
    if (job->phase != RP_FINISHED) rp_coverage_route(job->coverage, &route);
    return keep_poses(on, &route, &job->route) &&
           rp_coverage_read(job->coverage, &job->areas, job->states, FLAT_CELLS) == RP_OK;
}

static void run_cycle(navigator *it, const world *on, point from, point to, uint64_t) {
    cleaning *const job = on->state;
    rp_coverage_path path = {.way_home = INFINITY, .phase = job->phase};
    const instant began = now();
    it->status = job->map_changed ? rp_coverage_sync(job->coverage, &on->frame) : RP_OK;
    job->map_changed = it->status != RP_OK;
    if (it->status == RP_OK)
        it->status = rp_coverage_plan(job->coverage, pose_at(on, from, job->yaw),
                                      pose_at(on, to, dock_yaw(&job->rooms)), job->range, &path);
    it->seconds = seconds_since(began);
    it->cost = path.length;
    job->phase = path.phase;
    job->way_home = path.way_home;
    job->plans += path.replanned;
    if (!keep_poses(on, &path, &it->path) || !read_progress(on, job)) it->status = RP_OUT_OF_MEMORY;
}

static const navigation coverage_navigation = {ON_A_GRID, .name = "rp_coverage",
                                               .learn = learn_flat, .plan = run_cycle};

/* A flat */

static rp_coverage_def vacuum_def() {
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = VACUUM_RADIUS;
    def.overlap = 0.03;
    def.approach = (rp_approach){.length = DOCK_APPROACH, .contact = 0.1};
    def.range_reserve = 4;
    def.horizon = 5;
    def.arrival_distance = 0.01;
    return def;
}

/* On failure the old flat stays. */
static rp_status move_in(world *it) {
    cleaning *const job = it->state;
    const rp_coverage_def def = vacuum_def();
    rp_coverage *fresh;
    const rp_status status = rp_coverage_create(&def, &fresh);
    if (status != RP_OK) return status;
    rp_coverage_destroy(job->coverage);
    job->coverage = fresh;
    job->held = job->wanderer = nullptr;
    job->range = FULL_RANGE;
    job->plans = job->charges = 0;
    job->idle_ticks = 0;
    job->flats++;

    lay_flat(it, &job->rooms);
    const box dock = box_over(job->rooms.dock);
    it->goal = box_centre(dock);
    it->goal.x -= job->rooms.dock_side * (dock.width / 2 + it->body);
    it->unit = it->goal;
    job->yaw = job->shown_yaw = dock_yaw(&job->rooms);
    job->map_changed = it->stale = true;
    return RP_OK;
}

/* A tick */

static void drive(world *it) {
    cleaning *const job = it->state;
    const points *const path = &it->driver.path;
    double owed = MIN(job->stride, job->range);
    for (size_t next = 1; next < path->count && owed > 0; next++) {
        const point to = path->items[next];
        const double gap = distance(it->unit, to) * FLAT_CELL, step = MIN(gap, owed);
        if (gap < 1e-9) continue;
        job->yaw = atan2(to.y - it->unit.y, to.x - it->unit.x);
        it->unit = between(it->unit, to, step / gap);
        owed -= step;
        job->range = MAX(job->range - step, 0);
    }
    job->shown_yaw += 0.35 * remainder(job->yaw - job->shown_yaw, FULL_TURN);
}

static void charge(cleaning *job) {
    job->range = MIN(job->range + CHARGE_EACH_TICK, FULL_RANGE);
    if (job->range < FULL_RANGE) return;
    job->charges++;
    rp_coverage_resume(job->coverage);
}

/* A chair that is out goes back, and any other is pulled out. */
static void choose_chair(world *it) {
    cleaning *const job = it->state;
    furniture *chair;
    do chair = &job->rooms.pieces[random_index(it, job->rooms.count)];
    while (chair->kind != CHAIR);
    job->wanderer = chair;
    job->wandering_from = (rp_cell){chair->area.x, chair->area.y};
    job->wandering_to = chair->home;
    job->had_way_home = isfinite(job->way_home);
    if (!same_cell(chair->home, job->wandering_from)) return;
    job->wandering_to.x += (int32_t)world_random(it, -CHAIR_REACH, CHAIR_REACH);
    job->wandering_to.y += chair->back.y * (int32_t)world_random(it, 4, CHAIR_REACH);
}

/* A chair that shuts the vacuum in goes back to where it was. */
static void move_chairs(world *it) {
    cleaning *const job = it->state;
    if (it->tick % TICKS_BETWEEN_CHAIRS == 0 && job->phase != RP_FINISHED) choose_chair(it);
    if (job->wanderer == job->held) job->wanderer = nullptr;
    const bool shut_in = job->had_way_home && !isfinite(job->way_home);
    if (shut_in) job->wandering_to = job->wandering_from;
    if (job->wanderer && (shut_in || it->tick % TICKS_FOR_CHAIR_STEP == 0))
        nudge_furniture(it, &job->rooms, job->wanderer, job->wandering_to);
}

static void run_vacuum(world *it) {
    cleaning *const job = it->state;
    drive(it);
    if (job->phase == RP_CHARGING) charge(job);
    move_chairs(it);
    job->idle_ticks = job->phase == RP_FINISHED || is_stranded(job) ? job->idle_ticks + 1 : 0;
    if (job->idle_ticks >= TICKS_BEFORE_NEXT_FLAT && !job->held) move_in(it);
    it->shown_unit = it->unit;
}

/* The scene */

static bool build_cleaning(world *it, problem *why) {
    cleaning *const job = it->state;
    job->stride = USUAL_STRIDE;
    if (!world_make_map(it, &coverage_navigation, FLAT_WIDTH, FLAT_HEIGHT, why)) return false;
    it->frame = (rp_costmap){job->occupancy, RP_OCCUPANCY, FLAT_WIDTH, FLAT_HEIGHT,
                             .resolution = FLAT_CELL};
    it->body = VACUUM_RADIUS / FLAT_CELL;
    it->held = true; /* drive() moves the unit, between the path's points too */
    memcpy(it->truth, it->terrain, world_area(it));
    const rp_grid_def walls = {it->width, it->height, .weights = it->terrain}; /* to be drawn */
    rp_status status = rp_grid_create(&walls, &it->driver.grid);
    if (status == RP_OK) status = move_in(it);
    return status == RP_OK || fail_with(why, status);
}

static void free_cleaning(world *it) {
    cleaning *const job = it->state;
    rp_coverage_destroy(job->coverage);
    free(job->route.items);
}

const scene vacuum_scene = {
    .name = "vacuum",
    .state_size = sizeof(cleaning),
    .build = build_cleaning,
    .tick = run_vacuum,
    .destroy = free_cleaning,
};
