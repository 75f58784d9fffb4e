#include "live/sim/world.h"

#include "live/sim/stops.h"
#include "live/sim/terrain.h"

#include <stdlib.h>
#include <string.h>

/* A slow search is spread over several ticks, so that the window stays alive. */
enum { WORK_FOR_EACH_TICK = 8000 };

static const double ticks_to_cross_map = 650;

world *world_create(const world_def *def, problem *why) {
    world *const it = calloc(1, sizeof *it);
    if (!it) {
        fail_with(why, RP_OUT_OF_MEMORY);
        return nullptr;
    }
    it->def = *def;
    it->random = def->seed;
    it->state = calloc(1, MAX(def->scene->state_size, 1));
    if (it->state ? def->scene->build(it, why) : fail_with(why, RP_OUT_OF_MEMORY)) {
        world_settle(it);
        return it;
    }
    world_destroy(it);
    return nullptr;
}

void world_destroy(world *it) {
    if (!it) return;
    if (it->state && it->def.scene->destroy) it->def.scene->destroy(it);
    free(it->state);
    close_navigator(&it->driver);
    close_navigator(&it->timings.astar);
    if (it->belief != it->truth) free(it->belief);
    free(it->terrain);
    free(it->cover);
    free(it->truth);
    free(it->marks);
    free(it);
}

bool world_make_map(world *it, const navigation *way, int32_t width, int32_t height, problem *why) {
    it->navigation = way;
    it->width = width;
    it->height = height;
    it->speed = MAX(width, height) / ticks_to_cross_map;
    it->terrain = malloc(world_area(it));
    it->cover = calloc(world_area(it), sizeof *it->cover);
    it->belief = it->truth = malloc(world_area(it));
    it->marks = malloc(world_area(it));
    if (!it->terrain || !it->cover || !it->truth || !it->marks)
        return fail_with(why, RP_OUT_OF_MEMORY);
    memset(it->terrain, way->values[GROUND], world_area(it));
    return true;
}

/* Under fog, a change shows faintly until the unit sees it. */
static void mark_through_fog(world *it, size_t at) {
    const bool is_wall = it->truth[at] == it->navigation->values[WALL];
    if (it->belief[at] != it->truth[at])
        it->marks[at] = is_wall ? MARK_UNSEEN_WALL : MARK_UNSEEN;
    else if (it->marks[at] == MARK_UNSEEN_WALL)
        it->marks[at] = MARK_UNSEEN;
}

/* Works out the truth in a window. True if that has changed. */
static bool compose(world *it, rp_rect window) {
    const uint8_t wall = it->navigation->values[WALL];
    const size_t count = (size_t)window.width;
    uint8_t difference = 0;
    for (int32_t y = window.y; count > 0 && y < window.y + window.height; y++) {
        const size_t first = cell_index((rp_cell){window.x, y}, it->width);
        const uint8_t *restrict const terrain = &it->terrain[first];
        const uint16_t *restrict const cover = &it->cover[first];
        uint8_t *const truth = &it->truth[first];
        for (size_t x = 0; x < count; x++) {
            const uint8_t below = terrain[x], value = cover[x] ? wall : below;
            difference |= truth[x] ^ value;
            truth[x] = value;
        }
        if (it->eye.range == 0) it->navigation->mark(terrain, cover, &it->marks[first], count);
        for (size_t x = 0; it->eye.range > 0 && x < count; x++) mark_through_fog(it, first + x);
    }
    return difference != 0;
}

void world_refresh(world *it, rp_rect window) {
    if (!compose(it, window)) return;
    if (it->eye.range == 0) it->navigation->learn(&it->driver, it, window);
    it->stale = true;
}

const char *planner_name(const world *it) {
    return it->navigation->open ? rp_algorithm_name(it->def.method.algorithm)
                                : it->navigation->name;
}

rp_status world_set_method(world *it, method how) {
    if (!it->navigation->open) return RP_UNSUPPORTED;
    navigator fresh = {};
    const rp_status status = it->navigation->open(&fresh, it, how);
    close_navigator(status == RP_OK ? &it->driver : &fresh);
    if (status != RP_OK) return status;
    it->driver = fresh;
    it->def.method = how;
    restart_timings(&it->timings);
    it->stale = true;
    return RP_OK;
}

static void jump_unit(world *it, point to) {
    it->unit = it->shown_unit = to;
    for (size_t i = 0; i < TRAIL_LENGTH; i++) it->trail[i] = to;
}

bool world_open(world *it, problem *why) {
    memcpy(it->truth, it->terrain, world_area(it));
    compose(it, world_bounds(it));
    rp_status status = choose_stops(it);
    if (status == RP_OK) status = world_set_method(it, it->def.method);
    if (status == RP_OK)
        status = it->navigation->open(&it->timings.astar, it, (method){.algorithm = RP_ASTAR});
    if (status == RP_INVALID_ARGUMENT)
        return FAIL(why, status, "the robot's radius is more than %d of this map's cells",
                    RP_ROBOT_MAX_INFLATION);
    if (status == RP_UNSUPPORTED && it->navigation == &robot_navigation &&
        wants_index(it->def.method))
        return FAIL(why, status, "a robot's map has neither landmarks nor a hierarchy");
    if (status == RP_UNSUPPORTED)
        return FAIL(why, status, "%s cannot search a grid",
                    rp_algorithm_name(it->def.method.algorithm));
    if (status != RP_OK) return fail_with(why, status);
    jump_unit(it, it->stops[it->next_stop++]);
    world_head_for_next_stop(it);
    return true;
}

bool world_lower_fog(world *it, int32_t range) {
    uint8_t *const belief = it->belief == it->truth ? malloc(world_area(it)) : it->belief;
    if (!belief) return false;
    it->belief = belief;
    it->eye = (sensor){it->width, it->height, range,    it->navigation->values[WALL],
                       it->truth, belief,     it->marks};
    sensor_forget(&it->eye, it->navigation->values[GROUND]);
    it->navigation->learn(&it->driver, it, world_bounds(it));
    it->stale = true;
    return true;
}

void world_head_for_next_stop(world *it) {
    for (size_t tries = 0; tries < it->stop_count; tries++) {
        it->goal = it->stops[it->next_stop++ % it->stop_count];
        const bool walled =
            it->truth[cell_index(cell_at(it->goal), it->width)] == it->navigation->values[WALL];
        if (!walled && !obstacle_at(it, it->goal, it->body + 1)) break;
    }
    it->stale = true;
}

void world_move_end(world *it, point *end, point to) {
    *end =
        centre_of(cell_at((point){clamp(to.x, 0, it->width - 1), clamp(to.y, 0, it->height - 1)}));
    if (end == &it->unit) jump_unit(it, *end);
    it->stale = true;
}

void world_paint(world *it, point from, point to, double radius, material with) {
    world_refresh(it, lay_stroke(it, from, to, radius, with));
}

static void plan(world *it) {
    const bool resumes = it->driver.status == RP_PENDING;
    it->navigation->plan(&it->driver, it, it->unit, it->goal, WORK_FOR_EACH_TICK);
    it->calls++;
    if (!resumes) it->search_began = it->calls;
    it->from_scratch = (resumes && it->from_scratch) || it->driver.stats.from_scratch ||
                       !may_repair(it->def.method.algorithm) ||
                       !may_repair(it->driver.stats.algorithm) ||
                       it->driver.stats.algorithm == RP_HIERARCHICAL;
}

void world_settle(world *it) {
    if (!it->stale && it->driver.status != RP_PENDING && it->driver.status != RP_WAITING) return;
    const rp_rect news = it->eye.range ? sensor_sweep(&it->eye, cell_at(it->unit)) : (rp_rect){};
    if (!rect_is_empty(news)) it->navigation->learn(&it->driver, it, news);
    plan(it);
    it->stale = false;
    if (!it->driver.is_resting) record_replan(it);
    if (it->watch) it->watch(it->watcher);
}

bool follow_path(const points *path, double stride, double *owed, point *at) {
    if (path->count == 0) return false;
    *owed += stride;
    for (size_t next = 1; next < path->count; next++) {
        const double step = distance(*at, path->items[next]);
        if (step > *owed) return false;
        *owed -= step;
        *at = path->items[next];
    }
    *owed = 0;
    return true;
}

void world_tick(world *it) {
    world_settle(it);
    if (it->driver.status == RP_PENDING) return;
    it->tick++;
    if (!it->held && follow_path(&it->driver.path, it->speed, &it->owed, &it->unit))
        (it->def.scene->arrive ? it->def.scene->arrive : world_head_for_next_stop)(it);
    it->shown_unit = between(it->shown_unit, it->unit, MIN(it->speed, 0.5));
    memmove(it->trail + 1, it->trail, sizeof it->trail - sizeof *it->trail);
    it->trail[0] = it->shown_unit;
    move_obstacles(it);
    if (it->def.scene->tick) it->def.scene->tick(it);
    it->stale = true;
    world_settle(it);
}
