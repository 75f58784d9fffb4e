/* Components, under edits on ground so dense that most of them cut or join something. */
#include "reach/components.h"

#include <stdlib.h>

#include "support/grids.h"
#include "support/oracle.h"
#include "support/random.h"
#include "support/testing.h"

enum { WIDTH = 70, HEIGHT = 50, CELLS = WIDTH * HEIGHT, EDITS = 80 };

static rp_cell cell_of(const rp_grid *grid, int32_t index) {
    return (rp_cell){grid->bounds.x + index % WIDTH, grid->bounds.y + index / WIDTH};
}

static int32_t index_of(const rp_grid *grid, rp_cell cell) {
    return (cell.y - grid->bounds.y) * WIDTH + cell.x - grid->bounds.x;
}

/* Floods from a cell by the oracle's steps. Every cell that it reaches must have the same
 * component.
 */
static void flood(const rp_components *components, int32_t from, bool *seen) {
    static int32_t stack[CELLS];
    seen[stack[0] = from] = true;
    for (size_t height = 1; height > 0;) {
        const rp_cell at = cell_of(components->grid, stack[--height]);
        assert_int_equal(rp_component_at(components, at),
                         rp_component_at(components, cell_of(components->grid, from)));
        for (int32_t i = 0; i < 9; i++) {
            const rp_cell next = {at.x + i % 3 - 1, at.y + i / 3 - 1};
            if (!rp_rect_holds(components->grid->bounds, next) ||
                seen[index_of(components->grid, next)] ||
                oracle_step(components->grid, components->grid->moves, at, next) == ORACLE_NONE)
                continue;
            seen[stack[height++] = index_of(components->grid, next)] = true;
        }
    }
}

static void assert_components_are_right(const rp_components *components) {
    bool seen[CELLS] = {false};
    bool *const taken = calloc((size_t)components->last_component + 1, sizeof *taken);
    if (!taken) abort();
    for (int32_t i = 0; i < CELLS; i++) {
        const uint32_t component = rp_component_at(components, cell_of(components->grid, i));
        assert_int_equal(component == RP_NO_COMPONENT,
                         rp_grid_weight(components->grid, cell_of(components->grid, i)) ==
                             RP_BLOCKED);
        if (component == RP_NO_COMPONENT || seen[i]) continue;
        assert_false(taken[component]);
        taken[component] = true;
        flood(components, i, seen);
    }
    free(taken);
}

static void scramble(rp_grid *grid, int32_t cells, uint64_t *seed) {
    /* About where open ground ceases to hang together. */
    const int32_t percent_blocked = grid->moves == RP_MOVES_8_SQUEEZE ? 59 : 40;
    while (cells-- > 0) {
        const rp_cell cell = cell_of(grid, random_below(seed, CELLS));
        set_cell(grid, cell.x, cell.y, random_below(seed, 100) >= percent_blocked);
    }
}

static void components_follow_every_cut_and_join(void **) {
    for (uint64_t round = 0; round < 8; round++) {
        uint64_t seed = round;
        rp_grid *grid = new_grid_from(
            &(rp_grid_def){.width = WIDTH, .height = HEIGHT, .moves = (rp_moves)(round % 4)});
        rp_components components;
        assert_ok(rp_components_init(&components, grid, &grid->memory, nullptr));
        for (int edit = 0; edit < EDITS; edit++) {
            scramble(grid, edit == 0 ? 5 * CELLS : 10, &seed);
            rp_components_update(&components);
            assert_components_are_right(&components);
        }
        rp_components_destroy(&components);
        rp_grid_destroy(grid);
    }
}

static void a_chessboard_has_a_component_for_each_open_cell(void **) {
    rp_grid *grid = new_grid(WIDTH, HEIGHT, 1);
    rp_components components;
    assert_ok(rp_components_init(&components, grid, &grid->memory, nullptr));
    for (int32_t i = 0; i < CELLS; i++) {
        const rp_cell cell = cell_of(grid, i);
        set_cell(grid, cell.x, cell.y, (cell.x + cell.y) % 2 == 0);
        rp_components_update(&components);
    }
    assert_components_are_right(&components);
    rp_components_destroy(&components);
    rp_grid_destroy(grid);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_follow_every_cut_and_join),
        cmocka_unit_test(a_chessboard_has_a_component_for_each_open_cell),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
