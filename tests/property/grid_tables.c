/* Random sequences of edits, bounds, moved waypoints and budgets, with every look-up held to the
 * oracle's. REPLAN_SEQUENCES=first,count plays others, or more of them. */
#include "support/grids.h"
#include "support/random.h"
#include "support/seeds.h"
#include "support/tables.h"
#include "support/testing.h"

enum { WAYPOINTS = 2, TURNS = 30 };

typedef struct sequence {
    uint64_t seed;
    rp_grid *grid;
    rp_moves moves;
    int32_t heaviest;
    rp_cell waypoints[WAYPOINTS];
    rp_grid_table *table;
} sequence;

static rp_cell any_cell(sequence *it) {
    const rp_rect bounds = rp_grid_bounds(it->grid);
    const int32_t x = bounds.x + random_below(&it->seed, bounds.width);
    return (rp_cell){x, bounds.y + random_below(&it->seed, bounds.height)};
}

static uint8_t any_weight(sequence *it) {
    return one_in(&it->seed, 3) ? RP_BLOCKED : (uint8_t)random_between(&it->seed, 1, it->heaviest);
}

static void paint(sequence *it, int32_t widest, int32_t highest) {
    const rp_cell corner = any_cell(it);
    const int32_t width = random_between(&it->seed, 1, widest);
    const int32_t height = random_between(&it->seed, 1, highest);
    fill_rect(it->grid, corner.x, corner.y, width, height, any_weight(it));
}

static void move_bounds(sequence *it) {
    rp_rect bounds = rp_grid_bounds(it->grid);
    const int32_t reach = one_in(&it->seed, 8) ? 100 : 12;
    bounds.x += random_between(&it->seed, -reach, reach);
    bounds.y += random_between(&it->seed, -reach, reach);
    if (one_in(&it->seed, 2)) bounds.width = random_between(&it->seed, 1, 110);
    assert_ok(rp_grid_set_bounds(it->grid, bounds, any_weight(it)));
}

static void disturb(sequence *it) {
    const size_t which = (size_t)random_below(&it->seed, WAYPOINTS);
    rp_cell *const waypoint = &it->waypoints[which];
    switch (random_below(&it->seed, 16)) {
    case 0: move_bounds(it); break;
    case 1:
        *waypoint = any_cell(it);
        assert_ok(rp_grid_table_set_waypoint(it->table, which, *waypoint));
        break;
    case 2: fill_rect(it->grid, waypoint->x, waypoint->y, 1, 1, any_weight(it)); break;
    case 3: paint(it, 60, 60); break;
    case 4:
    case 5: paint(it, 70, 2); break;
    case 6:
    case 7: paint(it, 2, 70); break;
    case 8:
        for (int i = 0; i < 30; i++) paint(it, 1, 1);
        break;
    default: paint(it, 5, 5);
    }
}

static bool at_once(void *) { return true; }

static rp_budget any_budget(sequence *it) {
    if (one_in(&it->seed, 8)) return (rp_budget){.cancel = at_once};
    return (rp_budget){.work = (uint64_t)random_between(&it->seed, 1, 40)};
}

static void check(const sequence *it, bool finished) {
    for (size_t i = 0; i < WAYPOINTS; i++)
        assert_true(grid_table_holds(it->table, it->grid, it->moves, i, it->waypoints[i]) ||
                    !finished);
}

static void begin(sequence *it, rp_kernel kernel) {
    rp_grid_def def = rp_grid_defaults();
    def.width = random_between(&it->seed, 1, 110);
    def.height = random_between(&it->seed, 1, 90);
    def.moves = it->moves = (rp_moves)random_below(&it->seed, RP_MOVES_4 + 1);
    def.kernel = kernel;
    it->grid = new_grid_from(&def);
    it->heaviest = (const int32_t[]){1, 1, 3, 255}[random_below(&it->seed, 4)];
    if (one_in(&it->seed, 4))
        carve_maze(it->grid, random_between(&it->seed, 1, 4), 1, 1, it->seed);
    else
        scatter_blocks(it->grid, random_between(&it->seed, 1, 6), random_below(&it->seed, 35),
                       it->seed);
    for (size_t i = 0; i < WAYPOINTS; i++) it->waypoints[i] = any_cell(it);
    const rp_grid_table_def what = {it->waypoints, WAYPOINTS, any_budget(it)};
    assert_ok(rp_grid_table_create(it->grid, &what, &it->table));
}

/* Returns how many calls the sequence took to finish its refreshes. */
static uint64_t play(uint64_t seed, rp_kernel kernel) {
    sequence it = {.seed = seed};
    begin(&it, kernel);
    uint64_t calls = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        rp_status status = RP_PENDING;
        do {
            disturb(&it);
            status =
                one_in(&it.seed, 2) ? rp_grid_table_refresh(it.table, any_budget(&it)) : RP_PENDING;
        } while (!one_in(&it.seed, 3));
        if (one_in(&it.seed, 4)) check(&it, status == RP_OK);
        calls += finish_grid_table(it.table, (uint64_t)random_below(&it.seed, 3));
        check(&it, true);
    }
    rp_grid_table_destroy(it.table);
    rp_grid_destroy(it.grid);
    return calls;
}

static void every_look_up_is_right_or_pending(void **) {
    const seeds range = seeds_or(0, 30);
    for (uint64_t seed = range.first; seed < range.first + range.count; seed++) {
        if (getenv("REPLAN_SEQUENCES")) print_message("sequence %llu\n", (unsigned long long)seed);
        play(seed, RP_KERNEL_AUTO);
    }
}

static void every_kernel_is_right_for_the_same_work(void **) {
    for (uint64_t seed = 100; seed < 103; seed++) {
        const uint64_t calls = play(seed, RP_KERNEL_PLAIN);
        for (rp_kernel kernel = RP_KERNEL_NEON; rp_kernel_name(kernel); kernel++) {
            rp_grid *grid;
            if (rp_grid_create(&(rp_grid_def){1, 1, .kernel = kernel}, &grid) != RP_OK) continue;
            rp_grid_destroy(grid);
            assert_int_equal(play(seed, kernel), calls);
        }
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_look_up_is_right_or_pending),
        cmocka_unit_test(every_kernel_is_right_for_the_same_work),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
