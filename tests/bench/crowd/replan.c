#include "replan.h"

#include <math.h>
#include <replan/crowd.h>

#include "need.h"
#include "pool.h"

constexpr double PARTS = (double)RP_CROWD_CELL;

typedef struct world {
    rp_game *game;
    rp_crowd *crowd;
    rp_tick_def tick;
} world;

static void must(rp_status status) { need(status == RP_OK, rp_status_text(status)); }

static int32_t in_parts(double cells) { return (int32_t)lround(cells * PARTS); }

static rp_game *make_game(const scene *job, rp_kernel kernel) {
    rp_unit_class classes[SIZES];
    rp_game_def def = rp_game_defaults();
    def.width = job->width;
    def.height = job->height;
    def.kernel = kernel;
    def.classes = classes;
    for (int32_t i = 0; i < SIZES; i++) classes[i] = (rp_unit_class){i + 1, {1}};
    for (uint32_t i = 0; i < job->order_count; i++)
        if ((size_t)job->orders[i].size > def.class_count)
            def.class_count = (size_t)job->orders[i].size;
    rp_game *game;
    must(rp_game_create(&def, &game));
    for (uint32_t i = 0; i < job->wall_count; i++)
        must(rp_game_place_building(game, job->walls[i]));
    for (uint32_t i = 0; i < job->order_count; i++) {
        const errand order = job->orders[i];
        must(rp_game_set_order(game, i, (uint32_t)order.size - 1, &(rp_goal){.area = order.goal},
                               1));
    }
    return game;
}

static void *begin(const scene *job, const void *settings) {
    const machine *const runs_on = settings;
    world *const it = zeroed(1, sizeof *it);
    it->game = make_game(job, runs_on->kernel);
    const rp_crowd_def def = rp_crowd_defaults();
    must(rp_crowd_create(it->game, &def, &it->crowd));
    for (uint32_t i = 0; i < job->unit_count; i++) {
        const recruit unit = job->units[i];
        const rp_body body = {.position = {in_parts(unit.start.x), in_parts(unit.start.y)},
                              .radius = in_parts(RADIUS_PER_SIZE * unit.size),
                              .speed = in_parts(SPEED),
                              .unit_class = (uint32_t)unit.size - 1,
                              .mass = (uint8_t)unit.size};
        must(rp_crowd_add(it->crowd, i, &body));
        if (unit.order != NO_ORDER) must(rp_crowd_set_order(it->crowd, i, unit.order));
    }
    if (runs_on->threads > 1)
        it->tick =
            (rp_tick_def){.parallel_for = run_on_pool, .context = start_pool(runs_on->threads)};
    return it;
}

static void build(void *state, rp_rect site) {
    const world *const it = state;
    must(rp_game_place_building(it->game, site));
}

static void tick(void *state) {
    const world *const it = state;
    must(rp_crowd_tick(it->crowd, &it->tick));
}

static spot position(void *state, uint32_t unit) {
    const world *const it = state;
    const rp_point at = rp_crowd_position(it->crowd, unit);
    return (spot){at.x / PARTS, at.y / PARTS};
}

static void end(void *state) {
    world *const it = state;
    if (it->tick.context) stop_pool(it->tick.context);
    rp_crowd_destroy(it->crowd);
    rp_game_destroy(it->game);
    free(it);
}

mover replan_mover(const char *name, const machine *runs_on) {
    return (mover){name, runs_on, begin, build, nullptr, tick, position, end};
}
