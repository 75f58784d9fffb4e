#include "support/grids.h"
#include "support/table_sequence.h"
#include "support/testing.h"

typedef grid_tables sequence;

static int32_t roll(sequence *it, int32_t low, int32_t high) {
    return low + roll_below(&it->dice, high - low + 1);
}

static rp_cell any_cell(sequence *it) {
    const rp_rect bounds = rp_grid_bounds(it->grid);
    const int32_t x = bounds.x + roll_below(&it->dice, bounds.width);
    return (rp_cell){x, bounds.y + roll_below(&it->dice, bounds.height)};
}

static uint8_t any_weight(sequence *it) {
    return chance(&it->dice, 3) ? RP_BLOCKED : (uint8_t)roll(it, 1, it->heaviest);
}

static void paint(sequence *it, int32_t widest, int32_t highest) {
    const rp_cell corner = any_cell(it);
    const int32_t width = roll(it, 1, widest);
    const int32_t height = roll(it, 1, highest);
    fill_rect(it->grid, corner.x, corner.y, width, height, any_weight(it));
}

static void move_bounds(sequence *it) {
    rp_rect bounds = rp_grid_bounds(it->grid);
    const int32_t reach = chance(&it->dice, 8) ? 100 : 12;
    bounds.x += roll(it, -reach, reach);
    bounds.y += roll(it, -reach, reach);
    if (chance(&it->dice, 2)) bounds.width = roll(it, 1, 110);
    assert_ok(rp_grid_set_bounds(it->grid, bounds, any_weight(it)));
}

static void disturb(sequence *it) {
    const size_t which = (size_t)roll_below(&it->dice, TABLE_WAYPOINTS);
    rp_cell *const waypoint = &it->waypoints[which];
    switch (roll_below(&it->dice, 16)) {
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
    if (chance(&it->dice, 8)) return (rp_budget){.cancel = at_once};
    return (rp_budget){.work = (uint64_t)roll(it, 1, 40)};
}

static void check(const sequence *it, bool finished) {
    for (size_t i = 0; i < TABLE_WAYPOINTS; i++)
        assert_true(grid_table_holds(it->table, it->grid, it->moves, i, it->waypoints[i]) ||
                    !finished);
}

void begin_grid_tables(sequence *it, rp_kernel kernel) {
    rp_grid_def def = rp_grid_defaults();
    def.width = roll(it, 1, 110);
    def.height = roll(it, 1, 90);
    def.moves = it->moves = (rp_moves)roll_below(&it->dice, RP_MOVES_4 + 1);
    def.kernel = kernel;
    def.allocator = ledger_allocator(&it->accounts);
    it->grid = new_grid_from(&def);
    it->heaviest = (const int32_t[]){1, 1, 3, 255}[roll_below(&it->dice, 4)];
    if (chance(&it->dice, 4))
        carve_maze(it->grid, roll(it, 1, 4), 1, 1, it->dice.seed);
    else
        scatter_blocks(it->grid, roll(it, 1, 6), roll_below(&it->dice, 35), it->dice.seed);
    for (size_t i = 0; i < TABLE_WAYPOINTS; i++) it->waypoints[i] = any_cell(it);
    const rp_grid_table_def what = {it->waypoints, TABLE_WAYPOINTS, any_budget(it)};
    assert_ok(rp_grid_table_create(it->grid, &what, &it->table));
}

uint64_t turn_grid_tables(sequence *it, bool checks) {
    rp_status status = RP_PENDING;
    do {
        disturb(it);
        status =
            chance(&it->dice, 2) ? rp_grid_table_refresh(it->table, any_budget(it)) : RP_PENDING;
    } while (!chance(&it->dice, 3));
    if (chance(&it->dice, 4) && checks) check(it, status == RP_OK);
    const uint64_t calls = finish_grid_table(it->table, (uint64_t)roll_below(&it->dice, 3));
    if (checks) check(it, true);
    return calls;
}

void end_grid_tables(sequence *it) {
    rp_grid_table_destroy(it->table);
    rp_grid_destroy(it->grid);
    assert_int_equal(it->accounts.held, 0);
}
