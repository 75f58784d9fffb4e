/* A long battle must go the same way everywhere. */
#include <inttypes.h>
#include <stdlib.h>

#include "support/battle_map.h"
#include "support/fleet_depot.h"
#include "support/games.h"
#include "support/grids.h"
#include "support/melee.h"
#include "support/random.h"
#include "support/seeds.h"
#include "support/testing.h"
#include "support/workers.h"

/* A change to the work that a search counts, or to how it breaks ties, changes this. Games made
 * before and after such a change cannot play together. */
constexpr uint64_t GOLDEN_HASH = 0x639bde49269cad81;
/* And so does any change to how a crowd steers. */
constexpr uint64_t GOLDEN_CROWD_HASH = 0xfca0d8d91b974220;
/* And any to how a fleet moves or plans. */
constexpr uint64_t GOLDEN_FLEET_HASH = 0xd0dfac48a523ba93;
enum { TICKS = 100 };

/* It has more orders than a tick has tasks, and less memory than they would like. */
static battle_def long_battle(rp_kernel kernel) {
    return (battle_def){.seed = 1066,
                        .width = 140,
                        .height = 100,
                        .orders = 40,
                        .units = 240,
                        .kernel = kernel,
                        .players = 2,
                        .memory_limit = 1'000'000};
}

static battle_def scouting(rp_kernel kernel, rp_algorithm algorithm) {
    return (battle_def){.seed = 1415,
                        .width = 130,
                        .height = 90,
                        .orders = 12,
                        .units = 36,
                        .kernel = kernel,
                        .algorithm = algorithm,
                        .scouts = true,
                        .open_land = true};
}

/* Budgets go from none, through ample, to less than a unit for each order. */
static uint64_t play_tick(battle *fight, int tick, workers *pool) {
    static const uint64_t budgets[] = {0, 600, 150, 5, 300};
    const rp_tick_def def = {budgets[tick / 5 % 5], pool ? run_on_workers : nullptr, pool};
    stir_battle(fight);
    rp_tick_stats stats;
    assert_in_range(rp_game_tick(fight->game, &def, &stats), RP_OK, RP_PENDING);
    return rp_game_hash(fight->game) + march(fight) * (stats.work + 1) + stats.pending_orders;
}

static uint64_t digest_of(battle_def def, int ticks, workers *pool) {
    battle fight = begin_battle(def);
    uint64_t digest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        digest += play_tick(&fight, tick, pool);
        digest = random_bits(&digest);
    }
    end_battle(&fight);
    return digest;
}

static void assert_battle_is_golden(rp_kernel kernel, workers *pool) {
    const uint64_t digest = digest_of(long_battle(kernel), TICKS, pool) +
                            digest_of(scouting(kernel, RP_AUTO), TICKS / 4, pool) +
                            digest_of(scouting(kernel, RP_HIERARCHICAL), TICKS / 4, pool);
    if (digest != GOLDEN_HASH) fail_msg("the hash is 0x%016" PRIx64, digest);
}

static bool runs_here(rp_kernel kernel) {
    rp_grid *grid;
    const rp_status status =
        rp_grid_create(&(rp_grid_def){.width = 1, .height = 1, .kernel = kernel}, &grid);
    rp_grid_destroy(grid);
    return status != RP_UNSUPPORTED;
}

static void every_kernel_gives_the_golden_hash(void **) {
    for (rp_kernel kernel = RP_KERNEL_PLAIN; rp_kernel_name(kernel); kernel++)
        if (runs_here(kernel)) assert_battle_is_golden(kernel, nullptr);
}

static void any_number_of_threads_gives_the_golden_hash(void **) {
    static const size_t counts[] = {1, 2, 8};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        workers *const pool = start_workers(counts[i]);
        assert_battle_is_golden(RP_KERNEL_AUTO, pool);
        stop_workers(pool);
    }
}

static void ask_previews(const battle *fight, rp_grid_planner *planner, uint64_t *seed) {
    const rp_cell from = random_battle_cell(fight, seed), to = random_battle_cell(fight, seed);
    rp_grid_path path;
    const rp_status planned = rp_grid_plan(planner, from, to, &path);
    if (planned == RP_OK || planned == RP_NO_PATH)
        assert_status(rp_game_check_reach(fight->game, 0, from, (rp_goal){{to.x, to.y, 1, 1}, 0}),
                      planned);
    const uint32_t unit = (uint32_t)random_below(seed, (int32_t)fight->def.units);
    rp_step steps[RP_MOST_STEPS];
    rp_cell cells[20];
    size_t size;
    rp_game_waypoint(fight->game, unit, steps);
    rp_game_rank_steps(fight->game, unit, steps, &size);
    rp_game_path(fight->game, unit, cells, sizeof cells / sizeof *cells, &size);
    free(save_game(fight->game, &size));
}

static void previews_and_saves_leave_a_game_in_step_with_its_twin(void **) {
    battle plain = begin_battle(long_battle(RP_KERNEL_AUTO));
    battle curious = begin_battle(long_battle(RP_KERNEL_AUTO));
    rp_grid_planner *const planner = new_planner(rp_game_grid(curious.game, 0), RP_AUTO);
    workers *const pool = start_workers(8);
    uint64_t seed = 7;
    for (int tick = 0; tick < 30; tick++) {
        ask_previews(&curious, planner, &seed);
        assert_int_equal(play_tick(&plain, tick, nullptr), play_tick(&curious, tick, pool));
    }
    stop_workers(pool);
    rp_grid_planner_destroy(planner);
    end_battle(&plain);
    end_battle(&curious);
}

/* Resets fall under each budget in turn, and so in the midst of searches too. One guest is given
 * the same things backwards, and the other loads a save from before the reset. */
static void play_with_resets(battle_def def, int ticks) {
    battle host = begin_battle(def), told = begin_battle(def), loaded = begin_battle(def);
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % 17 == 16) {
            load_battle(&loaded, host.game);
            remake_battle(&told);
            rp_game_reset(host.game);
            assert_int_equal(rp_game_hash(told.game), rp_game_hash(host.game));
            assert_int_equal(rp_game_hash(loaded.game), rp_game_hash(host.game));
        }
        const uint64_t digest = play_tick(&host, tick, nullptr);
        assert_int_equal(play_tick(&told, tick, nullptr), digest);
        assert_int_equal(play_tick(&loaded, tick, nullptr), digest);
    }
    end_battle(&host);
    end_battle(&told);
    end_battle(&loaded);
}

static battle_def small_battle(uint64_t seed) {
    return (battle_def){seed,
                        70,
                        50,
                        8,
                        40,
                        .moves = (rp_moves)(seed % 4),
                        .algorithm = seed % 5 == 4 ? RP_HIERARCHICAL : RP_AUTO,
                        .players = (uint32_t)(seed % 3),
                        .memory_limit = seed % 7 % 2 * 60'000,
                        .calm = seed % 11 == 5,
                        .scouts = seed % 13 == 3};
}

static void a_reset_game_is_in_step_with_a_new_one_and_a_loaded_one(void **) {
    play_with_resets(long_battle(RP_KERNEL_AUTO), 35);
    play_with_resets(scouting(RP_KERNEL_AUTO, RP_AUTO), 35);
    const seeds range = seeds_or(0, 6);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_with_resets(small_battle(seed), 60);
}

/* Which workspace a search borrows depends on the number of tasks. */
static void small_battles_go_alike_with_and_without_tasks(void **) {
    workers *const pool = start_workers(2);
    const seeds range = seeds_or(10, 5);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        assert_int_equal(digest_of(small_battle(seed), 40, pool),
                         digest_of(small_battle(seed), 40, nullptr));
    stop_workers(pool);
}

/* Crowds */

/* It has enough units for a tick to share them among tasks. */
static melee_def great_melee(rp_kernel kernel) {
    return (melee_def){1815, 40, 32, 5, 400, .kernel = kernel};
}

static uint64_t play_melee_tick(melee *fight, int tick, rp_tick_def def) {
    static const uint64_t budgets[] = {0, 300, 5};
    def.work = budgets[tick / 7 % 3];
    stir_melee(fight);
    const rp_status status = rp_crowd_tick(fight->field.crowd, &def);
    assert_in_range(status, RP_OK, RP_PENDING);
    uint64_t digest = rp_game_hash(fight->field.game) + status;
    for (uint32_t unit = 0; unit < fight->def.units; unit++)
        digest = digest * 7 + rp_crowd_state(fight->field.crowd, unit);
    return digest;
}

static uint64_t digest_of_melee(rp_kernel kernel, rp_tick_def def) {
    melee fight = begin_melee(great_melee(kernel));
    uint64_t digest = 0;
    for (int tick = 0; tick < TICKS / 2; tick++) {
        digest += play_melee_tick(&fight, tick, def);
        digest = random_bits(&digest);
    }
    end_arena(&fight.field);
    return digest;
}

static void every_kernel_gives_the_golden_crowd_hash(void **) {
    const uint64_t digest = digest_of_melee(RP_KERNEL_PLAIN, (rp_tick_def){});
    for (rp_kernel kernel = RP_KERNEL_PLAIN + 1; rp_kernel_name(kernel); kernel++)
        if (runs_here(kernel)) assert_int_equal(digest_of_melee(kernel, (rp_tick_def){}), digest);
    if (digest != GOLDEN_CROWD_HASH) fail_msg("the crowd's hash is 0x%016" PRIx64, digest);
}

/* On one thread, from a random task on, forward or backward. */
static void run_in_any_order(void *seed, rp_task *task, void *tasks, size_t count) {
    const size_t first = (size_t)random_below(seed, INT16_MAX);
    const bool backward = one_in(seed, 2);
    for (size_t i = 0; i < count; i++) task(tasks, (first + (backward ? count - i : i)) % count);
}

static void a_crowd_goes_alike_on_threads_and_with_tasks_in_any_order(void **) {
    const uint64_t digest = digest_of_melee(RP_KERNEL_AUTO, (rp_tick_def){});
    uint64_t seed = 3;
    assert_int_equal(digest_of_melee(RP_KERNEL_AUTO, (rp_tick_def){0, run_in_any_order, &seed}),
                     digest);
    workers *const pool = start_workers(3);
    const uint64_t shared = digest_of_melee(RP_KERNEL_AUTO, (rp_tick_def){0, run_on_workers, pool});
    stop_workers(pool);
    assert_int_equal(shared, digest);
}

/* The guest loads a save from before the reset or from after it, in turn, on another kernel. */
static void play_melee_with_resets(melee_def def) {
    static const rp_game_def machine = {.kernel = RP_KERNEL_PLAIN};
    melee host = begin_melee(def), guest = begin_melee(def);
    for (int tick = 0; tick < 150; tick++) {
        if (tick % 37 == 36) {
            stir_melee(&host);
            stir_melee(&guest);
            if (tick % 2) rp_game_reset(host.field.game);
            load_arena(&guest.field, &host.field, &machine);
            if (tick % 2 == 0) rp_game_reset(host.field.game);
        }
        if (rp_game_hash(guest.field.game) != rp_game_hash(host.field.game) ||
            play_melee_tick(&guest, tick, (rp_tick_def){}) !=
                play_melee_tick(&host, tick, (rp_tick_def){}))
            fail_msg("melee %" PRIu64 " is out of step in tick %d", def.seed, tick);
    }
    end_arena(&host.field);
    end_arena(&guest.field);
}

static void a_reset_crowd_is_in_step_with_a_loaded_one(void **) {
    const seeds range = seeds_or(0, 4);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++)
        play_melee_with_resets((melee_def){seed, 30, 24, 4, .units = 50});
}

/* Fleets */

static uint64_t digest_of_fleet(depot *d, rp_kernel kernel) {
    d->kernel = kernel;
    d->seed = d->def.seed = 1851;
    d->def.clearance = 3;
    depot_open(d, 70, 9);
    for (int cell = 73; cell < d->size; cell += 4) depot_set_weight(d, cell, 0);
    depot_populate(d, 50, false);
    rp_fleet_plan plan;
    assert_ok(rp_fleet_solve(d->fleet, RP_FLEET_ANYTIME, &(rp_budget){.work = 8000}, &plan));
    assert_int_equal(plan.solver, RP_FLEET_ANYTIME);
    uint64_t digest = depot_plan_digest(d, &plan) + plan.work;
    for (int tick = 0; tick < TICKS / 2; tick++) {
        const int cell = depot_roll(d, 0, d->size - 1);
        depot_set_weight(d, cell, tick % 4);
        if (tick % 10 == 9) depot_lay_random_lane(d);
        uint64_t work;
        digest += rp_fleet_tick(d->fleet, &(rp_budget){.work = tick % 2 ? 0 : 40}, &work);
        depot_step_as_cleared(d, 20);
        for (int agent = 0; agent < d->count; agent++) {
            depot_ask(d, agent);
            if (d->agents[agent].arrived) depot_set_goal(d, agent, depot_roll(d, 0, d->size - 1));
            digest = digest * 631 + (uint64_t)d->agents[agent].at + work;
        }
    }
    return digest;
}

static void every_kernel_gives_the_golden_fleet_hash(void **state) {
    const uint64_t digest = digest_of_fleet(*state, RP_KERNEL_PLAIN);
    for (rp_kernel kernel = RP_KERNEL_PLAIN + 1; rp_kernel_name(kernel); kernel++)
        if (runs_here(kernel)) assert_int_equal(digest_of_fleet(*state, kernel), digest);
    if (digest != GOLDEN_FLEET_HASH) fail_msg("the fleet's hash is 0x%016" PRIx64, digest);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_golden_hash),
        cmocka_unit_test(any_number_of_threads_gives_the_golden_hash),
        cmocka_unit_test(previews_and_saves_leave_a_game_in_step_with_its_twin),
        cmocka_unit_test(a_reset_game_is_in_step_with_a_new_one_and_a_loaded_one),
        cmocka_unit_test(small_battles_go_alike_with_and_without_tasks),
        cmocka_unit_test(every_kernel_gives_the_golden_crowd_hash),
        cmocka_unit_test(a_crowd_goes_alike_on_threads_and_with_tasks_in_any_order),
        cmocka_unit_test(a_reset_crowd_is_in_step_with_a_loaded_one),
        FLEET_TEST(every_kernel_gives_the_golden_fleet_hash),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
