#include "support/fleet_depot.h"

#include <inttypes.h>
#include <string.h>

#include "support/grids.h"
#include "support/seeds.h"

int depot_set_up(void **state) {
    depot *const d = *state = calloc(1, sizeof *d);
    if (d) d->def = rp_fleet_defaults();
    return !d;
}

static char letter_of(const depot *d, int cell) {
    const int agent = d->holders[cell];
    if (agent != NOBODY && d->agents[agent].at == cell) return (char)('a' + agent % 26);
    if (!depot_is_open(d, cell)) return '#';
    return "0123456789ABCDE."[d->directions[cell]];
}

/* A failure jumps out of the test, so its seed and its floor are printed from here. */
int depot_tear_down(void **state) {
    depot *const d = *state;
    if (d->first_seed)
        print_error("To play it again: REPLAN_SEQUENCES=%" PRIu64 "\n", d->first_seed);
    for (int cell = 0; d->first_seed && d->size < 1000 && cell < d->size; cell++)
        print_error("%c%s", letter_of(d, cell), (cell + 1) % d->width ? "" : "\n");
    depot_close(d);
    free(d);
    return 0;
}

bool depot_play(depot *d, uint64_t count, void (*play)(depot *)) {
    const seeds range = seeds_or(1, count);
    for (uint64_t i = 0; i < range.count; i++) {
        d->seed = d->first_seed = range.first + i;
        d->def = rp_fleet_defaults();
        d->def.seed = d->seed;
        play(d);
    }
    d->first_seed = 0;
    return range.count >= count;
}

/* Floors */

void depot_close(depot *d) {
    rp_fleet_destroy(d->fleet);
    rp_grid_destroy(d->grid);
    d->fleet = nullptr;
    d->grid = nullptr;
    assert_int_equal(d->accounts.held, 0);
}

void depot_open(depot *d, int width, int height) {
    depot_close(d);
    d->width = width;
    d->height = height;
    d->size = width * height;
    assert_in_range(d->size, 1, DEPOT_CELLS);
    for (; d->count > 0; d->count--) d->agents[d->count - 1] = (porter){};
    for (int cell = 0; cell < d->size; cell++) {
        d->weights[cell] = 1;
        d->directions[cell] = RP_ANY_DIRECTION;
        d->holders[cell] = NOBODY;
    }
    const rp_grid_def def = {width, height, .kernel = d->kernel,
                             .allocator = ledger_allocator(&d->accounts)};
    assert_ok_at_second_try(rp_grid_create(&def, &d->grid));
    assert_ok_at_second_try(rp_fleet_create(d->grid, &d->def, &d->fleet));
}

void depot_draw(depot *d, const char *rows) {
    const int stride = (int)strcspn(rows, "\n") + 1;
    depot_open(d, stride - 1, (int)strlen(rows) / stride);
    for (int i = 0; rows[i]; i++)
        if (rows[i] == '#') depot_set_weight(d, i - i / stride, 0);
    for (const char *start; (start = strchr(rows, 'a' + d->count));) {
        const char *const goal = strchr(rows, 'A' + d->count);
        const int from = (int)(start - rows), to = goal ? (int)(goal - rows) : NO_CELL;
        depot_add(d, from - from / stride, goal ? to - to / stride : NO_CELL);
    }
}

void depot_invent(depot *d, int width, int height) {
    depot_open(d, width, height);
    const int style = depot_roll(d, 0, 3), percent = depot_roll(d, 0, 30);
    const int heaviest = depot_chance(d, 3) ? depot_roll(d, 2, depot_chance(d, 5) ? 255 : 5) : 1;
    for (int cell = 0; cell < d->size; cell++) {
        const int x = cell % width, y = cell / width;
        const bool is_chosen = depot_roll(d, 0, 99) < percent;
        const bool walls[] = {is_chosen, x % 4 && y % 3 && !is_chosen,
                              x % 2 && y % 6 != 0 && y % 6 != 5 && !is_chosen,
                              (x % 5 == 2 || y % 5 == 4) && !is_chosen};
        depot_set_weight(d, cell, walls[style] ? 0 : depot_roll(d, 1, heaviest));
    }
    for (int left = depot_chance(d, 3) ? depot_roll(d, 1, 4) : 0; left > 0; left--)
        depot_lay_random_lane(d);
}

void depot_set_weight(depot *d, int cell, int weight) {
    set_cell(d->grid, cell % d->width, cell / d->width, d->weights[cell] = (uint8_t)weight);
}

void depot_set_directions(depot *d, rp_rect area, unsigned directions) {
    assert_ok(rp_fleet_set_directions(d->fleet, area, directions));
    for (int y = area.y; y < area.y + area.height; y++)
        memset(&d->directions[y * d->width + area.x], (int)directions, (size_t)area.width);
}

void depot_lay_random_lane(depot *d) {
    const rp_cell from = depot_cell(d, depot_roll(d, 0, d->size - 1));
    const int side = depot_roll(d, 0, 3);
    const int length = depot_roll(d, 1, side % 2 ? d->height - from.y : d->width - from.x);
    depot_set_directions(d, (rp_rect){from.x, from.y, side % 2 ? 1 : length, side % 2 ? length : 1},
                         depot_chance(d, 5) ? (unsigned)depot_roll(d, 0, RP_ANY_DIRECTION)
                                            : RP_ANY_DIRECTION & ~(1U << side));
}

int depot_beside(const depot *d, int cell, int side) {
    const int x = cell % d->width + (side == 0) - (side == 2);
    const int y = cell / d->width + (side == 1) - (side == 3);
    return x < 0 || y < 0 || x >= d->width || y >= d->height ? NO_CELL : y * d->width + x;
}

bool depot_is_open(const depot *d, int cell) {
    return d->weights[cell] && (d->holders[cell] == NOBODY || !d->agents[d->holders[cell]].broken);
}

static int cost_towards(const depot *d, int from, int to, int side) {
    if (to == NO_CELL || !depot_is_open(d, to)) return 0;
    return (d->directions[from] & d->directions[to]) >> side & 1 ? d->weights[to] : 0;
}

int depot_step_cost(const depot *d, int from, int to) {
    for (int side = 0; side < 4; side++)
        if (depot_beside(d, from, side) == to) return cost_towards(d, from, to, side);
    return from == to;
}

const int *depot_flood(depot *d, int from) {
    static uint16_t queue[DEPOT_CELLS];
    static bool is_queued[DEPOT_CELLS];
    for (int cell = 0; cell < d->size; cell++) d->costs[cell] = cell == from ? 0 : FAR;
    queue[0] = (uint16_t)from;
    for (uint16_t head = 0, tail = 1; head != tail; head++) {
        const int cell = queue[head];
        is_queued[cell] = false;
        for (int side = 0; side < 4; side++) {
            const int to = depot_beside(d, cell, side), cost = cost_towards(d, cell, to, side);
            if (cost == 0 || d->costs[cell] + cost >= d->costs[to]) continue;
            d->costs[to] = d->costs[cell] + cost;
            if (!is_queued[to]) queue[tail++] = (uint16_t)to;
            is_queued[to] = true;
        }
    }
    return d->costs;
}

/* Agents */

/* In lockstep, a follower may have taken a cell over already. */
static void let_go(depot *d, int agent) {
    const porter *const it = &d->agents[agent];
    for (int i = -1; i < it->known; i++) {
        int *const holder = &d->holders[i < 0 ? it->at : it->cells[i]];
        if (*holder == agent) *holder = NOBODY;
    }
}

/* One that has broken down keeps even the cells that were cut off. */
static void take_hold(depot *d, int agent) {
    const porter *const it = &d->agents[agent];
    for (int i = 0; i < (it->broken ? it->known : it->cleared); i++) {
        const int holder = d->holders[it->cells[i]];
        if (holder != NOBODY || it->cells[i] == it->at)
            fail_msg("agent %d is cleared for cell %d of agent %d", agent, it->cells[i], holder);
        d->holders[it->cells[i]] = agent;
    }
    if (d->holders[it->at] == NOBODY) d->holders[it->at] = agent;
}

int depot_add(depot *d, int cell, int goal) {
    uint32_t number;
    rp_status status = rp_fleet_add(d->fleet, depot_cell(d, cell), &number);
    if (status == RP_OUT_OF_MEMORY) status = rp_fleet_add(d->fleet, depot_cell(d, cell), &number);
    if (status == RP_OCCUPIED) return NOBODY;
    assert_ok(status);
    assert_int_equal(d->holders[cell], NOBODY);
    int agent = 0;
    while (d->agents[agent].present) agent++;
    assert_int_equal(number, agent);
    d->count += agent == d->count;
    d->agents[agent] = (porter){.present = true, .at = cell};
    d->holders[cell] = agent;
    depot_set_goal(d, agent, goal);
    return agent;
}

void depot_remove(depot *d, int agent) {
    assert_ok(rp_fleet_remove(d->fleet, (uint32_t)agent));
    let_go(d, agent);
    d->agents[agent] = (porter){};
}

void depot_set_goal(depot *d, int agent, int goal) {
    const rp_cell cell = depot_cell(d, goal);
    assert_ok(rp_fleet_set_goal(d->fleet, (uint32_t)agent, goal == NO_CELL ? nullptr : &cell));
    d->agents[agent].goal = goal;
    d->agents[agent].arrived = goal == NO_CELL || goal == d->agents[agent].at;
}

void depot_set_broken(depot *d, int agent, bool broken) {
    if (broken) depot_ask(d, agent);
    assert_ok(rp_fleet_set_broken(d->fleet, (uint32_t)agent, broken));
    let_go(d, agent);
    d->agents[agent].broken = broken;
    take_hold(d, agent);
    depot_ask(d, agent);
}

rp_status depot_report(depot *d, int agent, int cell) {
    porter *const it = &d->agents[agent];
    const rp_status status = rp_fleet_set_position(d->fleet, (uint32_t)agent, depot_cell(d, cell));
    if (status != RP_OK || cell == it->at) return status;
    let_go(d, agent);
    int passed = 0;
    while (passed < it->known && it->cells[passed++] != cell) continue;
    it->known -= passed;
    it->cleared = it->cleared > passed ? it->cleared - passed : 0;
    memmove(it->cells, it->cells + passed, (size_t)it->known * sizeof *it->cells);
    it->arrived |= cell == it->goal;
    d->holders[it->at = cell] = agent;
    take_hold(d, agent);
    return status;
}

static bool is_a_goal(const depot *d, int cell) {
    for (int agent = 0; agent < d->count; agent++)
        if (d->agents[agent].goal == cell) return true;
    return false;
}

void depot_populate(depot *d, int count, bool reachable) {
    for (int tries = 40 * count; tries > 0 && d->count < count; tries--) {
        const int start = depot_roll(d, 0, d->size - 1), goal = depot_roll(d, 0, d->size - 1);
        if (d->weights[start] && d->weights[goal] && d->holders[start] == NOBODY &&
            !is_a_goal(d, goal) && (!reachable || depot_flood(d, start)[goal] < FAR))
            depot_add(d, start, goal);
    }
}

/* Plans and steps */

/* An agent that is not there is at NO_CELL. */
static void check_joint_step(depot *d, const int *from, const int *to) {
    static int leavers[DEPOT_CELLS];
    static uint64_t entered[DEPOT_CELLS], left[DEPOT_CELLS], now;
    now++;
    for (int agent = 0; agent < d->count; agent++) {
        if (from[agent] == NO_CELL) continue;
        if (entered[to[agent]] == now) fail_msg("agent %d collides in cell %d", agent, to[agent]);
        entered[to[agent]] = left[from[agent]] = now;
        leavers[from[agent]] = agent;
    }
    for (int agent = 0; agent < d->count; agent++) {
        if (from[agent] == to[agent]) continue;
        int cell = to[agent], length = 1;
        for (; left[cell] == now && cell != from[agent]; length++) cell = to[leavers[cell]];
        if (cell != from[agent]) continue;
        if (length == 2 || !d->def.allow_cycles) fail_msg("%d agents move as a cycle", length);
        d->cycles++;
    }
}

int depot_path_cost(const depot *d, rp_timed_path path) {
    int sum = 0, to_last_arrival = 0;
    for (size_t step = 1; step < path.count; step++) {
        const int from = depot_index_at(d, path, step - 1), to = depot_index_at(d, path, step);
        assert_true(depot_step_cost(d, from, to) > 0);
        sum += depot_step_cost(d, from, to);
        if (from != to) to_last_arrival = sum;
    }
    return to_last_arrival;
}

void depot_check_plan(depot *d, const rp_fleet_plan *plan) {
    assert_non_null(plan->paths);
    assert_int_equal(plan->count, d->count);
    int sum = 0, cells[2][DEPOT_AGENTS] = {};
    size_t last_arrival = 0;
    for (int agent = 0; agent < d->count; agent++) {
        const porter *const it = &d->agents[agent];
        const rp_timed_path path = plan->paths[agent];
        cells[0][agent] = cells[1][agent] = NO_CELL;
        assert_int_equal(path.count > 0, it->present);
        if (!it->present) continue;
        assert_true(path.count <= plan->makespan + 1 && (!it->broken || path.count == 1));
        const int start = it->cleared && !it->broken ? it->cells[it->cleared - 1] : it->at;
        assert_int_equal(cells[0][agent] = depot_index_at(d, path, 0), start);
        assert_int_equal(depot_index_at(d, path, SIZE_MAX),
                         it->goal == NO_CELL || it->broken ? start : it->goal);
        sum += depot_path_cost(d, path);
    }
    for (size_t step = 1; step <= plan->makespan; step++) {
        for (int agent = 0; agent < d->count; agent++)
            if (d->agents[agent].present)
                cells[step % 2][agent] = depot_index_at(d, plan->paths[agent], step);
        check_joint_step(d, cells[1 - step % 2], cells[step % 2]);
        if (memcmp(cells[0], cells[1], (size_t)d->count * sizeof(int)) != 0) last_arrival = step;
    }
    assert_int_equal(plan->makespan, last_arrival);
    assert_int_equal(plan->sum_of_costs, sum);
    assert_true(plan->lower_bound <= plan->sum_of_costs);
}

uint64_t depot_plan_digest(const depot *d, const rp_fleet_plan *plan) {
    uint64_t digest = plan->sum_of_costs;
    for (size_t agent = 0; agent < plan->count; agent++)
        for (size_t step = 0; step < plan->paths[agent].count; step++)
            digest = digest * 1'000'003 + (uint64_t)depot_index_at(d, plan->paths[agent], step);
    return digest;
}

void depot_assert_error(const depot *d, const char *phrase) {
    const char *const error = rp_fleet_error(d->fleet);
    if (!strstr(error, phrase)) fail_msg("\"%s\" does not say \"%s\"", error, phrase);
}

rp_status depot_tick(depot *d, uint64_t work) {
    const rp_status status =
        rp_fleet_tick(d->fleet, work ? &(rp_budget){.work = work} : nullptr, nullptr);
    if (status == RP_OUT_OF_MEMORY && d->accounts.fail_at) return status;
    if (status != RP_PENDING || work == 0) assert_ok(status);
    /* What was cut off is given up once its agent has stopped short of it. */
    for (porter *it = d->agents; it < d->agents + d->count; it++)
        if (it->known && it->halted && !d->weights[it->cells[0]]) it->known = 0;
    return status;
}

rp_fleet_move depot_ask(depot *d, int agent) {
    porter *const it = &d->agents[agent];
    rp_fleet_move move;
    assert_ok(rp_fleet_next(d->fleet, (uint32_t)agent, &move));
    assert_in_range(move.cleared, 0, d->def.clearance);
    if (move.waits_for != RP_NO_AGENT)
        assert_true((int)move.waits_for != agent && d->agents[move.waits_for].present);
    assert_int_equal(move.arrived, it->at == it->goal);
    it->halted = move.cleared == 0 && !it->broken;
    if (it->broken) {
        assert_status(move.status, RP_START_BLOCKED);
        assert_true(move.cleared == 0 && depot_index(d, move.next) == it->at);
        return move;
    }
    const int count = (int)move.cleared;
    if (count < it->cleared && d->weights[it->cells[count]])
        fail_msg("agent %d is no longer cleared for cell %d", agent, it->cells[count]);
    let_go(d, agent);
    for (int i = 0; i < count; i++) {
        const int cell = depot_index(d, move.cells[i]);
        assert_true(depot_is_open(d, cell));
        if (i < it->known && cell == it->cells[i]) continue;
        assert_true(i >= it->cleared);
        assert_true(depot_step_cost(d, i ? it->cells[i - 1] : it->at, cell) > 0);
        it->cells[i] = cell;
        it->known = i + 1;
    }
    it->cleared = count;
    take_hold(d, agent);
    if (count > 0) assert_int_equal(depot_index(d, move.next), it->cells[0]);
    return move;
}

static int shuffle_agents(depot *d, int *order) {
    int count = 0;
    for (int agent = 0; agent < d->count; agent++) {
        if (!d->agents[agent].present) continue;
        const int place = depot_roll(d, 0, count);
        order[count++] = order[place];
        order[place] = agent;
    }
    return count;
}

void depot_step_in_lockstep(depot *d) {
    int order[DEPOT_AGENTS] = {}, from[DEPOT_AGENTS] = {}, to[DEPOT_AGENTS] = {};
    const int count = shuffle_agents(d, order);
    const bool reports_at_once = depot_chance(d, 2);
    for (int agent = 0; agent < d->count; agent++) from[agent] = to[agent] = NO_CELL;
    for (int i = 0; i < count; i++) {
        const int agent = order[i];
        const rp_fleet_move move = depot_ask(d, agent);
        from[agent] = d->agents[agent].at;
        to[agent] = depot_index(d, move.next);
        assert_true(move.cleared > 0 || depot_step_cost(d, from[agent], to[agent]) > 0);
        if (reports_at_once) assert_ok(depot_report(d, agent, to[agent]));
    }
    check_joint_step(d, from, to);
    for (int i = 0; i < count; i++) assert_ok(depot_report(d, order[i], to[order[i]]));
}

void depot_step_as_cleared(depot *d, int percent_late) {
    int order[DEPOT_AGENTS] = {};
    bool is_done[DEPOT_AGENTS] = {};
    const int count = shuffle_agents(d, order);
    for (int i = 0; i < 2 * count; i++) {
        const int agent = order[i % count];
        const porter *const it = &d->agents[agent];
        if (is_done[agent] || it->broken) continue;
        if (depot_roll(d, 0, 199) >= percent_late) depot_ask(d, agent);
        is_done[agent] = it->cleared > 0;
        if (!it->cleared || depot_roll(d, 0, 99) < percent_late) continue;
        const int last = percent_late && depot_chance(d, 4) ? depot_roll(d, 0, it->cleared - 1) : 0;
        assert_ok(depot_report(d, agent, it->cells[last]));
    }
}

int depot_drive_home(depot *d, int percent_late, int most_steps) {
    for (int step = 0; step <= most_steps; step++) {
        const porter *it = d->agents;
        while (it < d->agents + d->count && (!it->present || it->broken || it->arrived)) it++;
        if (it == d->agents + d->count) return step;
        depot_tick(d, 0);
        depot_step_as_cleared(d, percent_late);
    }
    return FAR;
}
