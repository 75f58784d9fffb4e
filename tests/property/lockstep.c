/* A long battle must go the same way everywhere. */
#include <inttypes.h>

#include "support/battle.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/testing.h"
#include "support/workers.h"

/* A change to the work that a search counts, or to how it breaks ties, changes this. Games made
 * before and after such a change cannot play together. */
constexpr uint64_t GOLDEN_HASH = 0x197ff09e1ef358cc;
enum { TICKS = 500 };

static battle_def long_battle(rp_kernel kernel) {
    return (battle_def){
        .seed = 1066, .width = 200, .height = 150, .orders = 8, .units = 240, .kernel = kernel};
}

/* Budgets go from none, through ample, to less than a unit for each order. */
static uint64_t play_tick(battle *fight, int tick, workers *pool) {
    static const uint64_t budgets[] = {0, 600, 150, 5, 300};
    const rp_tick_def def = {budgets[tick / 10 % 5], pool ? run_on_workers : nullptr, pool};
    stir_battle(fight);
    rp_tick_stats stats;
    assert_in_range(rp_game_tick(fight->game, &def, &stats), RP_OK, RP_PENDING);
    return rp_game_hash(fight->game) + march(fight) * (stats.work + 1) + stats.pending_orders;
}

static void assert_battle_is_golden(rp_kernel kernel, workers *pool) {
    battle fight = begin_battle(long_battle(kernel));
    uint64_t digest = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        digest += play_tick(&fight, tick, pool);
        digest = random_bits(&digest);
    }
    end_battle(&fight);
    if (digest != GOLDEN_HASH) fail_msg("the hash is 0x%016" PRIx64, digest);
}

static void every_kernel_gives_the_golden_hash(void **) {
    for (rp_kernel kernel = RP_KERNEL_PLAIN; rp_kernel_name(kernel); kernel++) {
        rp_grid *grid;
        if (rp_grid_create(&(rp_grid_def){.width = 1, .height = 1, .kernel = kernel}, &grid) ==
            RP_UNSUPPORTED)
            continue;
        rp_grid_destroy(grid);
        assert_battle_is_golden(kernel, nullptr);
    }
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
    rp_step step;
    const rp_status planned = rp_grid_plan(planner, from, to, &path);
    if (planned == RP_OK || planned == RP_NO_PATH)
        assert_status(rp_game_check_reach(fight->game, 0, from, (rp_goal){{to.x, to.y, 1, 1}, 0}),
                      planned);
    rp_game_waypoint(fight->game, (uint32_t)random_below(seed, BATTLE_MOST_UNITS), &step);
}

static void previews_leave_a_game_in_step_with_its_twin(void **) {
    battle plain = begin_battle(long_battle(RP_KERNEL_AUTO));
    battle curious = begin_battle(long_battle(RP_KERNEL_AUTO));
    rp_grid_planner *const planner = new_planner(rp_game_grid(curious.game, 0), RP_AUTO);
    workers *const pool = start_workers(8);
    uint64_t seed = 7;
    for (int tick = 0; tick < 100; tick++) {
        ask_previews(&curious, planner, &seed);
        assert_int_equal(play_tick(&plain, tick, nullptr), play_tick(&curious, tick, pool));
    }
    stop_workers(pool);
    rp_grid_planner_destroy(planner);
    end_battle(&plain);
    end_battle(&curious);
}

/* Resets fall under each budget in turn, and so in the midst of searches too. */
static void play_with_resets(battle_def def) {
    battle host = begin_battle(def), guest = begin_battle(def);
    for (int tick = 0; tick < 120; tick++) {
        if (tick % 23 == 22) {
            rp_game_reset(host.game);
            reload_battle(&guest);
            assert_int_equal(rp_game_hash(host.game), rp_game_hash(guest.game));
        }
        assert_int_equal(play_tick(&host, tick, nullptr), play_tick(&guest, tick, nullptr));
    }
    end_battle(&host);
    end_battle(&guest);
}

static void a_reset_game_is_in_step_with_a_new_one(void **) {
    play_with_resets(long_battle(RP_KERNEL_AUTO));
    for (uint64_t seed = 0; seed < 8; seed++)
        play_with_resets((battle_def){seed, 90, 60, 4, 60, .moves = (rp_moves)(seed % 4)});
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_golden_hash),
        cmocka_unit_test(any_number_of_threads_gives_the_golden_hash),
        cmocka_unit_test(previews_leave_a_game_in_step_with_its_twin),
        cmocka_unit_test(a_reset_game_is_in_step_with_a_new_one),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
