#include "live/sim/navigation.h"

#include "common/map_files.h"
#include "common/robot_picture.h"
#include "live/sim/world.h"

#include <stdlib.h>
#include <string.h>

void close_navigator(navigator *it) {
    rp_grid_planner_destroy(it->planner);
    rp_grid_index_destroy(it->index);
    rp_grid_destroy(it->grid);
    rp_robot_destroy(it->robot);
    autopilot_destroy(&it->pilot);
    free(it->path.items);
    *it = (navigator){};
}

/* Makes room for the path's points, or leaves none. */
static void keep_answer(navigator *it, const rp_grid_path *search, double cost, size_t count) {
    it->cost = cost;
    it->exact_cost = search->exact_cost;
    if (search->count > 0) {
        it->start = search->cells[0];
        it->end = search->cells[search->count - 1];
    }
    it->stats = search->stats;
    if (resize_points(&it->path, count)) return;
    it->status = RP_OUT_OF_MEMORY;
    it->path.count = 0;
}

/* An index is built without the obstacles. Otherwise each would uncover ground that the landmarks
 * have never seen open, which is slow to take in. */
void learn_weights(navigator *it, const world *on, rp_rect window) {
    const uint8_t *const layer = is_indexing(it) && on->eye.range == 0 ? on->terrain : on->belief;
    rp_grid_write(it->grid, window, first_of(on, layer, window), (size_t)on->width);
}

static rp_status create_index(navigator *it, const world *on, method how) {
    rp_grid_index_def def = rp_grid_index_defaults();
    if (!how.landmarks) def.landmarks = 0;
    def.hierarchy = how.algorithm == RP_HIERARCHICAL;
    def.budget.work = 1; /* the first plans build it, a slice at a time */
    const rp_status status = rp_grid_index_create(it->grid, &def, &it->index);
    if (status == RP_OK) learn_weights(it, on, world_bounds(on));
    return status;
}

static rp_status open_grid(navigator *it, const world *on, method how) {
    rp_grid_def def = rp_grid_defaults();
    def.width = on->width;
    def.height = on->height;
    def.weights = on->belief;
    rp_status status = rp_grid_create(&def, &it->grid);
    if (status == RP_OK && (uses_landmarks(how) || how.algorithm == RP_HIERARCHICAL))
        status = create_index(it, on, how);
    rp_grid_planner_def search = rp_grid_planner_defaults();
    search.algorithm = how.algorithm;
    search.index = it->index;
    return status == RP_OK ? rp_grid_planner_create(it->grid, &search, &it->planner) : status;
}

/* False until the index has caught up. A search would not be wrong meanwhile, but it would spread
 * unguided. The first building is not timed. */
static bool refresh_index(navigator *it, const world *on, uint64_t work) {
    const rp_budget budget = {.work = work};
    if (is_indexing(it)) {
        it->status = rp_grid_index_refresh(it->index, budget);
        if (it->status != RP_OK) return false;
        it->index_is_built = true;
        learn_weights(it, on, world_bounds(on));
    }
    const instant began = now();
    it->status = rp_grid_index_refresh(it->index, budget);
    it->seconds = it->index_seconds = seconds_since(began);
    return it->status == RP_OK;
}

static void plan_on_grid(navigator *it, const world *on, point from, point to, uint64_t work) {
    if (it->index && !refresh_index(it, on, work)) return;
    rp_grid_path path = {};
    rp_grid_planner_set_budget(it->planner, (rp_budget){.work = work});
    const instant began = now();
    it->status = rp_grid_plan(it->planner, cell_at(from), cell_at(to), &path);
    it->seconds = seconds_since(began) + it->index_seconds;
    keep_answer(it, &path, path.cost, path.count);
    for (size_t i = 0; i < it->path.count; i++) it->path.items[i] = centre_of(path.cells[i]);
}

static void forget_search(navigator *it) { rp_grid_planner_reset(it->planner); }

map_picture picture_of_grid(const navigator *it) {
    return (map_picture){
        .grid = it->grid, .planner = it->planner, .lightest = 1, .heaviest = HEAVY_WEIGHT};
}

void mark_weights(const uint8_t *terrain, const uint16_t *cover, uint8_t *marks, size_t count) {
    for (size_t i = 0; i < count; i++)
        marks[i] = ((cover[i] > 0) & (terrain[i] != RP_BLOCKED)) ? MARK_COVERED : MARK_NONE;
}

const navigation grid_navigation = {
    ON_A_GRID,
    .open = open_grid,
    .learn = learn_weights,
    .plan = plan_on_grid,
    .forget = forget_search,
};

static rp_status open_robot(navigator *it, const world *on, method how) {
    if (wants_index(how)) return RP_UNSUPPORTED; /* its grid is its own */
    rp_costmap map = on->frame;
    map.data = on->belief;
    rp_robot_def def = robot_of_radius(on->def.radius, &map);
    def.planner.algorithm = how.algorithm;
    const bool has_grey = memchr(on->belief, NEVER_SEEN, (size_t)on->width * (size_t)on->height);
    def.unknown = it->unknown = has_grey ? RP_UNKNOWN_LAST_RESORT : RP_UNKNOWN_DEAR;
    def.period = 1.0 / 60; /* a tick */
    const rp_status status = rp_robot_create(&def, &it->robot);
    return status == RP_OK ? rp_robot_sync(it->robot, &map) : status;
}

static void learn_occupancy(navigator *it, const world *on, rp_rect window) {
    rp_robot_sync_window(it->robot, window, first_of(on, on->belief, window), (size_t)on->width);
}

static void plan_for_robot(navigator *it, const world *on, point from, point to, uint64_t work) {
    const rp_pose pose = point_in_world(&on->frame, from), goal = point_in_world(&on->frame, to);
    rp_robot_path path = {};
    rp_robot_set_budget(it->robot, (rp_budget){.work = work});
    const instant began = now();
    it->status = rp_robot_plan(it->robot, pose, goal, &path);
    it->seconds = seconds_since(began);
    keep_answer(it, &path.search, path.cost, path.count);
    for (size_t i = 0; i < it->path.count; i++)
        it->path.items[i] = pose_on_map(&on->frame, path.poses[i]);
}

static map_picture picture_of_robot(const navigator *it) {
    return robot_picture(it->robot, it->unknown, nullptr);
}

static void mark_occupancy(const uint8_t *terrain, const uint16_t *cover, uint8_t *marks,
                           size_t count) {
    (void)cover; /* an obstacle is drawn within the band that it blocks */
    for (size_t i = 0; i < count; i++) marks[i] = mark_of_occupancy(terrain[i]);
}

const navigation robot_navigation = {
    .values = {[GROUND] = FREE, [WALL] = OCCUPIED, [HEAVY] = HEAVY_OCCUPANCY},
    .y_up = true,
    .open = open_robot,
    .learn = learn_occupancy,
    .plan = plan_for_robot,
    .picture = picture_of_robot,
    .mark = mark_occupancy,
};
