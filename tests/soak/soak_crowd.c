/* A crowd on its game, while units, orders and buildings come and go. */
#include "soak.h"
#include "support/melee.h"
#include "support/oracle.h"

enum { UNITS = 60, TURNS_A_SAMPLE = 17, TURNS_A_BUDGET = 500, TURNS_A_STIR = 4 };

/* A unit whose goals are plain areas for a class of one cell must be told the oracle's cost. */
static size_t check_cost(const arena *field, uint32_t unit) {
    rp_unit_info info;
    rp_game_info game;
    rp_step step;
    assert_ok(rp_game_read(field->game, &game));
    if (rp_game_read_unit(field->game, unit, &info) != RP_OK ||
        rp_game_step(field->game, unit, &step) != RP_OK)
        return 0;
    const rp_order_info order = order_info(field->game, info.order);
    if (game.def.classes[order.unit_class % RP_PLAYER_CLASS(0, 1)].size > 1) return 0;
    const rp_grid *const grid = rp_game_grid(field->game, order.unit_class);
    int64_t *const costs = oracle_field(grid, game.def.moves, order.goals, order.goal_count);
    assert_int_equal(step.exact_cost, oracle_at(grid, costs, info.cell));
    free(costs);
    return 1;
}

static size_t take_turn(void *context, uint64_t turn) {
    static const uint64_t budgets[] = {0, 200, 0, 3};
    melee *const fight = context;
    arena *const field = &fight->field;
    field->tick_def.work = budgets[turn / TURNS_A_BUDGET % 4];
    if (turn % TURNS_A_STIR == 0) stir_melee(fight);
    if (turn % TURNS_A_SAMPLE != 0) {
        assert_in_range(rp_crowd_tick(field->crowd, &field->tick_def), RP_OK, RP_PENDING);
        return 0;
    }
    run_ticks(field, 1);
    return UNITS - count_in_state(field, RP_UNIT_ABSENT) +
           check_cost(field, (uint32_t)(turn / TURNS_A_SAMPLE % UNITS));
}

static void a_crowd_endures(void **) {
    ledger accounts = {};
    melee fight =
        begin_melee((melee_def){1, 48, 40, 8, UNITS, .allocator = ledger_allocator(&accounts)});
    soak_play(&(soak_def){300, 600'000, &accounts, &fight, take_turn});
    end_arena(&fight.field);
    assert_int_equal(accounts.held, 0);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_crowd_endures)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
