#include "match.h"

#include <stdlib.h>

#include "grid/steps.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"
#include "support/workers.h"

constexpr int32_t BUILDERS_REACH = 25;

match *begin_match(const land *ground, rules with) {
    match *const it = calloc(1, sizeof *it);
    if (!it) abort();
    it->land = ground;
    it->tick_def.work = with.budget;
    if (with.two_threads) {
        it->tick_def.parallel_for = run_on_workers;
        it->tick_def.context = start_workers(2);
    }
    rp_game_def def = land_def(ground);
    def.algorithm = with.algorithm;
    def.memory_limit = with.memory_limit;
    def.allocator = metered_allocator(&it->memory);
    assert_ok(rp_game_create(&def, &it->game));
    build_bases(ground, it->game);
    muster(it, with.roles);
    return it;
}

void end_match(match *it) {
    if (it->tick_def.context) stop_workers(it->tick_def.context);
    rp_game_destroy(it->game);
    free(it);
}

/* Half are near a unit, where they get in the way, and the rest anywhere. */
static rp_rect choose_plot(match *it) {
    for (;;) {
        const bool near = it->unit_count > 0 && one_in(&it->seed, 2);
        const unit *const by = &it->units[near ? random_bits(&it->seed) % it->unit_count : 0];
        const rp_cell at =
            random_cell(it->land, by->cell, near ? BUILDERS_REACH : ANYWHERE, &it->seed);
        const int32_t side = random_between(&it->seed, 2, 7);
        const rp_rect plot = {at.x, at.y, side, side};
        const rp_grid *const ground = rp_game_grid(it->game, FOOT);
        if (rp_grid_weight(ground, at) != RP_BLOCKED && !is_in_a_base(it->land, plot) &&
            rp_grid_weight(ground, (rp_cell){at.x + side - 1, at.y + side - 1}) != RP_BLOCKED)
            return plot;
    }
}

void build_or_raze(match *it) {
    rp_rect *const plot = &it->plots[random_below(&it->seed, PLOTS)];
    if (plot->width > 0) {
        assert_ok(rp_game_remove_building(it->game, *plot));
        *plot = (rp_rect){};
    } else {
        *plot = choose_plot(it);
        assert_ok(rp_game_place_building(it->game, *plot));
    }
}

/* A unit that is done with its order neither steps nor stalls. */
static void move_unit(match *it, uint32_t number) {
    unit *const who = &it->units[number];
    rp_step step;
    const rp_status status = rp_game_step(it->game, number, &step);
    const bool done = step.exact_cost == 0, stays = rp_same_cell(step.next, who->cell);
    it->total.arrivals += done && !who->done && status == RP_OK;
    who->done |= done;
    it->total.steps += !done;
    it->total.stalls += !done && stays;
    if (stays) return;
    who->cell = step.next;
    rp_game_set_unit(it->game, number, who->order, who->cell);
}

void play_tick(match *it) {
    it->tick++;
    build_or_raze(it);
    give_orders(it);
    rp_tick_stats stats;
    const double began = now_us();
    const rp_status status = rp_game_tick(it->game, &it->tick_def, &stats);
    it->total.planning_us += now_us() - began;
    it->total.work += stats.work;
    if (status != RP_PENDING) assert_ok(status);
    for (uint32_t number = 0; number < it->unit_count; number++) move_unit(it, number);
}
