/* Each allocation of a crowd fails in turn: the call says so, nothing leaks, and the crowd works.
 */
#include <stdlib.h>

#include "support/crowds.h"
#include "support/ledger.h"
#include "support/testing.h"

enum { SQUAD = 3, GUARD = 40 };

/* A guard holds the nearer door, so the squad must seek a way round; and one of it is buried. */
static arena begin(ledger *accounts) {
    rp_game_def def = game_def(14, 12);
    def.class_count = 1;
    def.allocator = ledger_allocator(accounts);
    arena field = {.unit_end = GUARD + 1};
    assert_ok_at_second_try(rp_game_create(&def, &field.game));
    static const rp_rect walls[] = {{6, 0, 1, 2}, {6, 3, 1, 5}, {6, 9, 1, 3}, {1, 1, 2, 2}};
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++)
        assert_ok_at_second_try(rp_game_place_building(field.game, walls[i]));
    const rp_goal goal = cell_goal(10, 2);
    assert_ok_at_second_try(rp_game_set_order(field.game, 0, SMALL, &goal, 1));

    const rp_crowd_def settings = rp_crowd_defaults();
    assert_changes_nothing_unless_ok(field.game,
                                     rp_crowd_create(field.game, &settings, &field.crowd));
    for (uint32_t unit = 0; unit < SQUAD; unit++) {
        rp_body body = soldier_at(2 + (int32_t)unit, 2);
        body.speed = 2 * SPEED;
        assert_changes_nothing_unless_ok(field.game, rp_crowd_add(field.crowd, unit, &body));
        assert_changes_nothing_unless_ok(field.game, rp_crowd_set_order(field.crowd, unit, 0));
    }
    const rp_body guard = soldier_at(6, 2);
    assert_changes_nothing_unless_ok(field.game, rp_crowd_add(field.crowd, GUARD, &guard));
    assert_ok(rp_crowd_stop(field.crowd, GUARD, true));
    return field;
}

/* A tick that fails may leave the units as they were, velocities too, so the marshal is spared. */
static bool tick_fails(const arena *field, const ledger *accounts) {
    const size_t before = accounts->allocations;
    const rp_status status = rp_crowd_tick(field->crowd, nullptr);
    const bool met = before < accounts->fail_at && accounts->fail_at <= accounts->allocations;
    assert_status(status, met ? RP_OUT_OF_MEMORY : RP_OK);
    check_neighbours(field, centre_of(5, 3), 2 * CELL, MOST_BODIES);
    return met;
}

static void assert_back_in_step_after_a_reset(arena *field) {
    rp_game_reset(field->game);
    arena twin = {};
    load_arena(&twin, field, nullptr);
    for (int tick = 0; tick < 10; tick++) {
        assert_int_equal(rp_game_hash(twin.game), rp_game_hash(field->game));
        run_ticks(field, 1);
        run_ticks(&twin, 1);
    }
    end_arena(&twin);
}

static void play(ledger *accounts, bool resets) {
    arena field = begin(accounts);
    for (int tick = 0; tick < 800 && count_in_state(&field, RP_UNIT_ARRIVED) < SQUAD; tick++)
        if (tick_fails(&field, accounts) && resets) assert_back_in_step_after_a_reset(&field);
    assert_gathered(&field, 0, SQUAD, (rp_cell){10, 2}, 3);
    assert_int_equal(count_overlaps(&field), 0);
    end_arena(&field);
    assert_int_equal(accounts->held, 0);
}

static void fail_each_allocation(bool resets) {
    ledger plenty = {};
    play(&plenty, resets);
    for (size_t failing = 1; failing <= plenty.allocations; failing++)
        play(&(ledger){.fail_at = failing}, resets);
}

static void a_crowd_goes_on_after_a_failure(void **) { fail_each_allocation(false); }
static void a_reset_after_a_failure_restores_lockstep(void **) { fail_each_allocation(true); }

static void loading_survives(void **) {
    ledger plenty = {};
    arena saved = begin(&plenty);
    run_ticks(&saved, 5);
    rp_game_reset(saved.game);
    size_t size;
    uint8_t *const bytes = save_game(saved.game, &size);
    rp_status status = RP_OUT_OF_MEMORY;
    for (size_t failing = 1; status != RP_OK; failing++) {
        ledger accounts = {.fail_at = failing};
        const rp_game_def machine = {.allocator = ledger_allocator(&accounts)};
        arena loaded = saved;
        status = rp_crowd_load(bytes, size, &machine, &loaded.game, &loaded.crowd);
        assert_status(status, accounts.allocations < failing ? RP_OK : RP_OUT_OF_MEMORY);
        assert_int_equal(loaded.crowd != nullptr, status == RP_OK);
        assert_int_equal(rp_game_hash(loaded.game), status == RP_OK ? rp_game_hash(saved.game) : 0);
        end_arena(&loaded);
        assert_int_equal(accounts.held, 0);
    }
    free(bytes);
    end_arena(&saved);
}

static void changing_and_listing_never_allocate(void **) {
    ledger accounts = {};
    arena field = begin(&accounts);
    run_ticks(&field, 5);
    const size_t before = accounts.allocations;
    for (int32_t i = 0; i < 100; i++) {
        const rp_body body = soldier_at(i % 14, i % 12);
        assert_ok(rp_crowd_change(field.crowd, i % 4 < SQUAD ? (uint32_t)i % 4 : GUARD, &body));
        check_neighbours(&field, body.position, i * 100, MOST_BODIES);
    }
    assert_int_equal(accounts.allocations, before);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_goes_on_after_a_failure),
        cmocka_unit_test(a_reset_after_a_failure_restores_lockstep),
        cmocka_unit_test(loading_survives),
        cmocka_unit_test(changing_and_listing_never_allocate),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
