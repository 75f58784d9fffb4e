/* A fleet whose agents join, leave, break down and run late, on a floor that keeps changing. */
#include "soak.h"
#include "support/fleet_shift.h"

enum { WIDTH = 24, HEIGHT = 16, AGENTS = 30, TURNS_A_SPELL = 1000, TURNS_A_SAMPLE = 7 };

/* Events close and turn more cells than they open, so each turn puts one back as it was. */
static void mend_cell(depot *d, int cell) {
    const rp_cell at = depot_cell(d, cell);
    depot_set_weight(d, cell, at.x % 4 == 2 && at.y % 4 != 0 ? RP_BLOCKED : 1);
    depot_set_directions(d, (rp_rect){at.x, at.y, 1, 1}, RP_ANY_DIRECTION);
}

static size_t take_turn(void *context, uint64_t turn) {
    static const int lateness[] = {20, LOCKSTEP, 60};
    static const uint64_t budgets[] = {0, 10, 0, 200};
    shift *const r = context;
    depot *const d = r->depot;
    const size_t before = r->seen->checked;
    r->percent_late = lateness[turn / TURNS_A_SPELL % 3];
    r->work = budgets[turn / TURNS_A_SPELL % 4];
    mend_cell(d, (int)(turn % (uint64_t)d->size));
    if (depot_chance(d, 2)) shift_stir(r);
    shift_tick(r, turn % TURNS_A_SAMPLE == 0);
    shift_move(r);
    for (int agent = 0; agent < d->count; agent++) {
        const porter *const it = &d->agents[agent];
        if (!it->present || !it->arrived || !depot_chance(d, 4)) continue;
        r->seen->goals += it->goal != NO_CELL;
        depot_set_goal(d, agent, depot_roll(d, 0, d->size - 1));
    }
    /* No jam may last. */
    if (turn % TURNS_A_SPELL == TURNS_A_SPELL - 1) {
        assert_true(r->seen->goals > AGENTS);
        r->seen->goals = 0;
    }
    return r->seen->checked - before;
}

static void a_fleet_endures(void **state) {
    depot *const d = *state;
    shift_tally seen = {};
    shift r = {d, &seen, .most_agents = AGENTS};
    d->def.clearance = 3;
    depot_open(d, WIDTH, HEIGHT);
    for (int cell = 0; cell < d->size; cell++) mend_cell(d, cell);
    depot_populate(d, AGENTS, true);
    soak_play(&(soak_def){150, 400'000, &d->accounts, &r, take_turn});
}

int main() {
    const struct CMUnitTest tests[] = {FLEET_TEST(a_fleet_endures)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
