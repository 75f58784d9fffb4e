/* The input makes the choices of a battle, under the referee. From some turn on it makes any calls
 * at all, of which the battle has no record. Answers are then held to those of a loaded copy. */
#include "fuzz/target.h"
#include "support/games.h"
#include "support/oracle.h"
#include "support/referee.h"
#include "support/wild_calls.h"

enum { MOST_TURNS = 40, MOST_WILD_TURNS = 120, LONGEST_PATH = 4096 };

static battle_def choose_battle(dice *d) {
    battle_def def = {.seed = (uint64_t)roll_below(d, 1 << 16)};
    const int32_t side = roll_below(d, 8) == 7 ? 110 : 40;
    def.width = 1 + roll_below(d, side);
    def.height = 1 + roll_below(d, side / 2);
    def.orders = 1 + (uint32_t)roll_below(d, 4);
    def.units = 2 * def.orders + (uint32_t)roll_below(d, 12);
    def.moves = (rp_moves)roll_below(d, RP_MOVES_4 + 1);
    def.kernel = roll_below(d, 8) == 7 ? RP_KERNEL_PLAIN : RP_KERNEL_AUTO;
    def.algorithm = roll_below(d, 4) == 3 ? RP_HIERARCHICAL : RP_AUTO;
    def.players = (uint32_t)roll_below(d, 3);
    def.memory_limit = chance(d, 2) ? 0 : UINT64_C(1) << roll_below(d, 64);
    def.scouts = chance(d, 4);
    def.open_land = chance(d, 2);
    return def;
}

/* False once the input has had enough of the referee. */
static bool take_turn(battle *fight, tally *seen) {
    dice *const d = &fight->dice;
    const int32_t choice = roll_below(d, 32);
    if (choice < 10) {
        stir_battle(fight);
    } else if (choice < 20) {
        const bool is_pending = tick_battle(fight, wild_budget(d));
        if (choice < 16) referee_battle(fight, is_pending, seen);
        if (choice == 16 && !is_pending) referee_ways_out(fight, seen);
    } else if (choice < 26) {
        march(fight);
    } else if (choice < 28) {
        make_wild_game_query(d, fight->game, fight->def.units);
    } else if (choice == 28) {
        referee_battle(fight, true, seen);
    } else if (choice == 29) {
        rp_game_reset(fight->game);
    } else if (choice == 30) {
        load_battle(fight, fight->game);
    }
    return choice != 31;
}

static void check_unit(const battle *fight, const rp_game *copy, uint32_t unit) {
    rp_unit_info info;
    if (rp_game_read_unit(fight->game, unit, &info) != RP_OK) return;
    const rp_order_info order = order_info(fight->game, info.order);
    rp_step step, fresh;
    const rp_status status = rp_game_step(fight->game, unit, &step);
    if (order.options.most_detour == 0) { /* which depends on where the units once stood */
        assert_status(status, rp_game_step(copy, unit, &fresh));
        if (fight->def.algorithm == RP_AUTO) assert_int_equal(step.exact_cost, fresh.exact_cost);
    }
    if (status == RP_START_BLOCKED) return;
    static rp_cell cells[LONGEST_PATH];
    size_t count;
    assert_true(status == RP_OK || status == RP_NEAR_GOAL);
    assert_status(rp_game_path(fight->game, unit, cells, LONGEST_PATH, &count), status);
    assert_int_equal(
        oracle_walk(rp_game_grid(fight->game, order.unit_class), fight->def.moves, cells, count),
        step.exact_cost);
}

static void check_against_copy(battle *fight, ledger *accounts) {
    accounts->fail_at = 0;
    rp_game *const copy = copy_game(fight->game, nullptr);
    tick_fully(copy);
    tick_fully(fight->game);
    for (uint32_t unit = 0; unit < fight->def.units; unit++) check_unit(fight, copy, unit);
    rp_game_destroy(copy);
}

static void take_wild_turn(battle *fight, ledger *accounts) {
    dice *const d = &fight->dice;
    const uint32_t units = fight->def.units;
    const int32_t choice = roll_below(d, 32);
    if (choice < 18) {
        make_wild_game_call(d, fight->game, units);
    } else if (choice < 22) {
        make_wild_game_query(d, fight->game, units);
    } else if (choice < 27) {
        const rp_status status =
            rp_game_tick(fight->game, &(rp_tick_def){.work = wild_budget(d)}, nullptr);
        assert_true(status <= RP_PENDING || (status == RP_OUT_OF_MEMORY && accounts->fail_at));
    } else if (choice < 29) {
        rp_unit_info info;
        for (uint32_t unit = 0; unit < units; unit++)
            if (rp_game_read_unit(fight->game, unit, &info) == RP_OK) take_step(fight->game, unit);
    } else if (choice == 29) {
        fail_soon(d, accounts);
    } else if (choice == 30) {
        rp_game_reset(fight->game);
    } else {
        check_against_copy(fight, accounts);
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    dice script = {.script = bytes, .left = size};
    ledger accounts = {};
    battle_def def = choose_battle(&script);
    def.allocator = ledger_allocator(&accounts);
    battle fight = begin_battle(def);
    fight.dice = script;
    tally seen = {};
    for (int turn = 0; turn < MOST_TURNS && !script_is_over(&fight.dice); turn++)
        if (!take_turn(&fight, &seen)) break;
    referee_battle(&fight, tick_battle(&fight, 0), &seen);
    int turn = 0;
    for (; turn < MOST_WILD_TURNS && !script_is_over(&fight.dice); turn++)
        take_wild_turn(&fight, &accounts);
    if (turn > 0) check_against_copy(&fight, &accounts);
    end_battle(&fight);
    assert_int_equal(accounts.held, 0);
}
