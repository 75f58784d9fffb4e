/* Armies on a map under construction: 90 squads on the march and 10 rallies from all over, with a
 * building placed or removed every tick. Times cover the edit, the tick and every unit's move.
 *
 * Usage: bench_armies MAP [march|threads|budget|units|chase|calls|dijkstra] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/ledger.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"
#include "support/workers.h"

constexpr int ORDERS = 100;
constexpr int RALLIES = 10;
constexpr int UNITS = 10000;
constexpr int TICKS = 300;
constexpr int BUILDINGS = 50;
constexpr int CAMP_REACH = 12;
constexpr int REPEATS = 3;

typedef struct scenario {
    const rp_grid *map;
    uint32_t units;
    rp_tick_def tick;
    rp_allocator allocator;
    bool moves_in_parallel;
    bool targets_move;
    bool reopens; /* each order whose target has moved, so that nothing is reused */
} scenario;

typedef struct war {
    scenario is;
    rp_game *game;
    uint64_t seed;
    rp_cell hub; /* in the region that the armies are in */
    rp_cell goals[ORDERS], headings[ORDERS];
    uint64_t waits[ORDERS]; /* steps at which a unit had none to take */
    rp_cell *cells;
    rp_rect buildings[BUILDINGS];
} war;

typedef struct outcome {
    double tick_us[TICKS];
    bool busy[TICKS]; /* the budget ran out */
    uint64_t work, waits, hash;
} outcome;

static rp_goal goal_at(rp_cell cell) { return (rp_goal){{cell.x, cell.y, 1, 1}, 0}; }

static bool joins(const war *on, rp_cell cell, rp_cell other) {
    return rp_grid_weight(rp_game_grid(on->game, 0), cell) != RP_BLOCKED &&
           rp_game_check_reach(on->game, 0, cell, goal_at(other)) == RP_OK;
}

static rp_cell anywhere(war *on) {
    const rp_rect bounds = rp_grid_bounds(on->is.map);
    const int32_t x = random_below(&on->seed, bounds.width);
    return (rp_cell){x, random_below(&on->seed, bounds.height)};
}

static rp_cell around(war *on, rp_cell centre, int32_t reach) {
    const int32_t x = centre.x + random_between(&on->seed, -reach, reach);
    return (rp_cell){x, centre.y + random_between(&on->seed, -reach, reach)};
}

/* Near a centre, or anywhere for a reach of 0. */
static rp_cell open_cell(war *on, rp_cell centre, int32_t reach) {
    for (;;) {
        const rp_cell cell = reach > 0 ? around(on, centre, reach) : anywhere(on);
        if (joins(on, cell, on->hub)) return cell;
    }
}

static void find_hub(war *on) {
    for (int friends = 0; friends < 5;) {
        on->hub = anywhere(on);
        friends = 0;
        for (int i = 0; i < 20; i++) friends += joins(on, anywhere(on), on->hub);
    }
}

static uint32_t order_of(const war *on, uint32_t unit) { return unit / (on->is.units / ORDERS); }

static void send_order(war *on, uint32_t order) {
    const rp_goal goal = goal_at(on->goals[order]);
    assert_ok(rp_game_set_order(on->game, order, 0, &goal, 1));
}

static war declare_war(scenario is) {
    war on = {.is = is, .seed = 1, .cells = calloc(is.units, sizeof *on.cells)};
    const rp_rect bounds = rp_grid_bounds(is.map);
    uint8_t *const terrain = malloc((size_t)bounds.width * (size_t)bounds.height);
    assert_ok(rp_grid_read(is.map, bounds, terrain, (size_t)bounds.width));
    const rp_unit_class infantry = {1, {RP_BLOCKED, 1}};
    const rp_game_def def = {
        bounds.width, bounds.height, terrain, &infantry, 1, .allocator = is.allocator};
    assert_ok(rp_game_create(&def, &on.game));
    free(terrain);

    find_hub(&on);
    rp_cell camps[ORDERS];
    for (uint32_t order = 0; order < ORDERS; order++) {
        camps[order] = open_cell(&on, on.hub, 0);
        on.goals[order] = open_cell(&on, on.hub, 0);
        send_order(&on, order);
    }
    for (uint32_t unit = 0; unit < is.units; unit++) {
        const uint32_t order = order_of(&on, unit);
        on.cells[unit] = open_cell(&on, camps[order], order < RALLIES ? 0 : CAMP_REACH);
        assert_ok(rp_game_set_unit(on.game, unit, order, on.cells[unit]));
    }
    on.seed = 2;
    return on;
}

static void make_peace(war *on) {
    rp_game_destroy(on->game);
    free(on->cells);
}

/* Half of the buildings go up beside a unit, and the rest anywhere on open ground. */
static void build_or_raze(war *on) {
    rp_rect *const building = &on->buildings[random_below(&on->seed, BUILDINGS)];
    if (building->width > 0) {
        assert_ok(rp_game_remove_building(on->game, *building));
        building->width = 0;
        return;
    }
    const bool by_unit = one_in(&on->seed, 2);
    const uint32_t unit = (uint32_t)random_below(&on->seed, ORDERS) * (on->is.units / ORDERS);
    do {
        const rp_cell site = by_unit ? around(on, on->cells[unit], 30) : anywhere(on);
        const int32_t side = random_between(&on->seed, 3, 8);
        *building = (rp_rect){site.x, site.y, side, side};
    } while (rp_grid_weight(on->is.map, (rp_cell){building->x, building->y}) == RP_BLOCKED ||
             rp_game_place_building(on->game, *building) != RP_OK);
}

/* Each squad's target keeps its heading until it is stopped, or for about 20 steps. */
static void move_targets(war *on) {
    for (uint32_t order = RALLIES; order < ORDERS; order++) {
        rp_cell *const goal = &on->goals[order], *const heading = &on->headings[order];
        const rp_cell next = {goal->x + heading->x, goal->y + heading->y};
        const bool open = rp_grid_weight(on->is.map, next) != RP_BLOCKED;
        if (open) *goal = next;
        if (!open || (heading->x == 0 && heading->y == 0) || one_in(&on->seed, 20))
            *heading = around(on, (rp_cell){0, 0}, 1);
        if (on->is.reopens) assert_ok(rp_game_close_order(on->game, order));
        send_order(on, order);
    }
    for (uint32_t unit = 0; on->is.reopens && unit < on->is.units; unit++)
        rp_game_set_unit(on->game, unit, order_of(on, unit), on->cells[unit]);
}

static void move_order(void *context, size_t order) {
    war *const on = context;
    const uint32_t count = on->is.units / ORDERS, first = (uint32_t)order * count;
    uint64_t waits = 0;
    for (uint32_t unit = first; unit < first + count; unit++) {
        rp_step step;
        rp_cell *const cell = &on->cells[unit];
        waits += rp_game_step(on->game, unit, &step) == RP_PENDING && step.next.x == cell->x &&
                 step.next.y == cell->y;
        *cell = step.next;
        rp_game_set_unit(on->game, unit, (uint32_t)order, *cell);
    }
    on->waits[order] += waits;
}

static void move_units(war *on) {
    if (on->is.moves_in_parallel)
        run_on_workers(on->is.tick.context, move_order, on, ORDERS);
    else
        for (size_t order = 0; order < ORDERS; order++) move_order(on, order);
}

static void fight(war *on, outcome *best) {
    best->work = best->waits = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        rp_tick_stats stats;
        const double began = now_us();
        build_or_raze(on);
        if (on->is.targets_move) move_targets(on);
        best->busy[tick] = rp_game_tick(on->game, &on->is.tick, &stats) == RP_PENDING;
        move_units(on);
        const double took = now_us() - began;
        if (best->tick_us[tick] == 0 || took < best->tick_us[tick]) best->tick_us[tick] = took;
        best->work += stats.work;
    }
    for (size_t order = 0; order < ORDERS; order++) best->waits += on->waits[order];
    best->hash = rp_game_hash(on->game);
}

/* Every run does the very same work, so each tick's least time leaves out only the system's noise.
 */
static outcome run(scenario is, int repeats) {
    outcome best = {.work = 0};
    while (repeats-- > 0) {
        war on = declare_war(is);
        fight(&on, &best);
        make_peace(&on);
    }
    return best;
}

static double mean_ms(const outcome *result, int first) {
    double sum = 0;
    for (int tick = first; tick < TICKS; tick++) sum += result->tick_us[tick];
    return sum / (TICKS - first) / 1000;
}

static double report(const char *name, scenario is) {
    const outcome result = run(is, REPEATS);
    printf(
        "%-22s %8.3f ms a tick (first %.1f, later %.3f), %llu units of work a tick, hash %016llx\n",
        name, mean_ms(&result, 0), result.tick_us[0] / 1000, mean_ms(&result, 1),
        (unsigned long long)result.work / TICKS, (unsigned long long)result.hash);
    return mean_ms(&result, 0);
}

static void march(scenario is) {
    report("one thread", is);
    ledger accounts = {};
    is.allocator = ledger_allocator(&accounts);
    run(is, 1);
    printf("peak memory %.0f MB\n", (double)accounts.peak / 1e6);
}

static void threads(scenario is) {
    const double one = report("one thread", is);
    workers *const pool = start_workers(2);
    is.tick = (rp_tick_def){.parallel_for = run_on_workers, .context = pool};
    printf("two threads are %.2f times as fast\n", one / report("two threads", is));
    is.moves_in_parallel = true;
    printf("moving units on both makes that %.2f\n", one / report("and units on both", is));
    stop_workers(pool);
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void budget(scenario is) {
    for (is.tick.work = 2000; is.tick.work <= 8000; is.tick.work *= 2) {
        outcome result = run(is, REPEATS);
        double slowest = 0;
        size_t count = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            if (result.tick_us[tick] > slowest) slowest = result.tick_us[tick];
            if (result.busy[tick]) result.tick_us[count++] = result.tick_us[tick];
        }
        qsort(result.tick_us, count, sizeof *result.tick_us, by_value);
        const double median = result.tick_us[count / 2];
        printf(
            "budget %llu: %zu busy ticks, median %.2f ms; slowest tick %.2f ms, %.2f times that; "
            "%.1f%% of steps waited\n",
            (unsigned long long)is.tick.work, count, median / 1000, slowest / 1000,
            slowest / median, 100.0 * (double)result.waits / TICKS / is.units);
    }
}

static void units(scenario is) {
    const double few = report("10,000 units", is);
    is.units *= 10;
    printf("ten times the units cost %.2f times as much\n", report("100,000 units", is) / few);
}

static void chase(scenario is) {
    is.targets_move = true;
    const double kept = report("targets move", is);
    is.reopens = true;
    printf("keeping the search is %.2f times as fast\n", report("and orders reopen", is) / kept);
}

/* The calls that are made outside a tick, one kind at a time. */
static void calls(scenario is) {
    constexpr int EDITS = 5000;
    war on = declare_war(is);
    assert_ok(rp_game_tick(on.game, nullptr, nullptr));
    double began = now_us();
    for (uint32_t unit = 0; unit < is.units; unit++)
        rp_game_waypoint(on.game, unit, &(rp_step){.exact_cost = 0});
    printf("waypoint %.3f us", (now_us() - began) / is.units);
    began = now_us();
    for (uint32_t unit = 0; unit < is.units; unit++)
        rp_game_check_reach(on.game, 0, on.cells[unit], goal_at(on.cells[is.units - 1 - unit]));
    printf(", reach %.3f us", (now_us() - began) / is.units);
    began = now_us();
    rp_game_hash(on.game);
    printf(", hash %.0f us", now_us() - began);
    double total = 0, slowest = 0;
    for (int edit = 0; edit < EDITS; edit++) {
        began = now_us();
        build_or_raze(&on);
        const double took = now_us() - began;
        total += took;
        if (took > slowest) slowest = took;
    }
    printf(", building %.1f us (slowest %.0f)", total / EDITS, slowest);
    began = now_us();
    rp_game_reset(on.game);
    printf(", reset %.0f us\n", now_us() - began);
    make_peace(&on);
}

/* One tick's worth of searches from scratch. Each stops at the order's furthest unit. */
static void dijkstra(scenario is) {
    war on = declare_war(is);
    assert_ok(rp_game_tick(on.game, nullptr, nullptr));
    rp_cell furthest[ORDERS] = {{0, 0}};
    int64_t costliest[ORDERS] = {};
    for (uint32_t unit = 0; unit < is.units; unit++) {
        rp_step step;
        const uint32_t order = order_of(&on, unit);
        assert_ok(rp_game_step(on.game, unit, &step));
        if (step.exact_cost < costliest[order]) continue;
        costliest[order] = step.exact_cost;
        furthest[order] = on.cells[unit];
    }
    rp_grid_planner *planner;
    assert_ok(
        rp_grid_planner_create(is.map, &(rp_grid_planner_def){.algorithm = RP_DIJKSTRA}, &planner));
    const double began = now_us();
    for (uint32_t order = 0; order < ORDERS; order++) {
        rp_grid_path path;
        assert_ok(rp_grid_plan(planner, furthest[order], on.goals[order], &path));
        assert_int_equal(path.exact_cost, costliest[order]);
    }
    printf("%-22s %8.0f ms a tick\n", "Dijkstra from scratch", (now_us() - began) / 1000);
    rp_grid_planner_destroy(planner);
    make_peace(&on);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(scenario);
    } parts[] = {{"march", march}, {"threads", threads}, {"budget", budget},    {"units", units},
                 {"chase", chase}, {"calls", calls},     {"dijkstra", dijkstra}};
    rp_grid *map;
    rp_file_error error = {0, "usage: bench_armies MAP [PART]"};
    if (argc < 2 || rp_grid_load(argv[1], nullptr, &map, &error) != RP_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (argc < 3 || strcmp(argv[2], parts[i].name) == 0)
            parts[i].run((scenario){.map = map, .units = UNITS});
    rp_grid_destroy(map);
    return 0;
}
