/* Making and reading a field. */
#include <math.h>

#include "field/expand.h"
#include "field/spot.h"
#include "grid/cells.h"

const rp_tile_kernel *rp_kernel_of(const rp_grid *grid) {
    const rp_kernel kernel = grid->kernel;
#if defined(RP_HAS_X86_KERNELS)
    if (kernel == RP_KERNEL_AVX2) return &rp_kernel_avx2;
    if (kernel == RP_KERNEL_AVX512) return &rp_kernel_avx512;
#elif defined(RP_HAS_NEON_KERNEL)
    if (kernel == RP_KERNEL_NEON) return &rp_kernel_neon;
#endif
    (void)kernel;
    return &rp_kernel_plain;
}

void rp_field_init(rp_field *field, const rp_grid *grid, rp_memory *memory, bool shared) {
    *field = (rp_field){.grid = grid,
                        .kernel = rp_kernel_of(grid),
                        .sides_needed = rp_sides_needed(grid->moves),
                        .shared = shared};
    rp_pages_init(&field->tiles, memory, sizeof(rp_tile));
}

static void release_arrays(rp_field *field) {
    rp_memory *const memory = field->tiles.memory;
    RP_ARRAY_RELEASE(memory, field->goals);
    RP_ARRAY_RELEASE(memory, field->queue);
    rp_pages_destroy(&field->tiles);
}

void rp_field_destroy(rp_field *field) {
    if (field->probe) release_arrays(field->probe);
    rp_release(field->tiles.memory, field->probe, 1, sizeof *field->probe);
    release_arrays(field);
}

void rp_field_reset(rp_field *field, const rp_grid *grid) {
    RP_ASSERT(grid->moves == field->grid->moves && grid->kernel == field->grid->kernel);
    field->grid = grid;
    field->goals.count = 0;
    field->guide = nullptr;
    field->confined = false;
    rp_pages_clear(&field->tiles);
}

uint64_t rp_field_trim(rp_field *field) {
    enum { TILE_BYTES = 2496, SPARE_TILES = 4 }; /* more spares save allocation, and hold memory */
    static_assert(sizeof(rp_tile) <= TILE_BYTES);
    const uint32_t used = field->tiles.count, most = used ? used + used / 8 + SPARE_TILES : 0;
    rp_pages_trim(&field->tiles, most);
    return (uint64_t)most * TILE_BYTES;
}

rp_field_step rp_field_next_step(const rp_field *field, rp_cell cell) {
    RP_ASSERT(!field->guide);
    const rp_spot at = spot_of(field, cell);
    if (!is_marked(field, at)) return (rp_field_step){RP_NO_STEP, RP_INFINITE};
    const int64_t g = at.tile->g[place_of(at)];
    const bool sure = rp_key_of(field, cell, g) <= field->proven && !field->stale_tiles &&
                      !rp_has_changes(&field->changes, field->grid);
    return (rp_field_step){marked_step(at), sure ? g - field->goal_g : RP_INFINITE};
}

bool rp_field_has_path(const rp_field *field, rp_cell cell, int64_t cost) {
    const rp_spot at = spot_of(field, cell);
    return is_marked(field, at) && at.tile->g[place_of(at)] - field->goal_g == cost &&
           !field->stale_tiles && !field->unseeding &&
           !rp_has_changes(&field->changes, field->grid);
}

size_t rp_field_trace(const rp_field *field, rp_cell from, rp_cell *cells, size_t most) {
    RP_ASSERT(is_marked(field, spot_of(field, from)));
    size_t count = 0;
    for (rp_spot at = spot_of(field, from); at.tile && count < most;) {
        const unsigned direction = marked_step(at);
        const uint32_t steps = marked_repeats(at) + 1;
        if (direction == RP_ARRIVED) {
            cells[count++] = from;
            break;
        }
        const rp_cell step = {RP_DX[direction], RP_DY[direction]};
        rp_write_run(cells + count, from, step, RP_TILE_SIDE);
        count += steps;
        from = (rp_cell){from.x + (int32_t)steps * step.x, from.y + (int32_t)steps * step.y};
        at = step_from(run_from(at, direction, steps - 1), direction);
    }
    return count;
}

/* A list that proves too short is made longer, and traced on from its last cell. */
rp_outcome rp_field_append_path(const rp_field *field, rp_cell from, rp_cells *path,
                                rp_memory *memory) {
    enum { LEAST_ROOM = 4 * RP_TILE_SIDE }; /* any more than one run and its spare will do */
    for (path->count -= path->count > 0;; from = path->items[--path->count]) {
        if (!RP_ARRAY_RESERVE(memory, *path, path->count + LEAST_ROOM)) return RP_NO_MEMORY;
        const size_t most = path->capacity - path->count - RP_TILE_SIDE;
        const size_t count = rp_field_trace(field, from, path->items + path->count, most);
        path->count += count;
        if (count < most) return RP_DONE;
    }
}

/* Where the goals have moved, a g that is out of date may lie below theirs. */
void rp_field_read_tile(const rp_field *field, const rp_tile *tile, uint32_t call,
                        rp_tile_state *state) {
    const int32_t goal_g = (int32_t)field->goal_g;
    state->corner = tile->corner;
    state->touched = tile->touched_in == call;
    for (int y = 0; y < RP_TILE_SIDE; y++)
        for (int x = 0; x < RP_TILE_SIDE; x++) {
            const int32_t g = (int32_t)(tile->opened ? tile->g[y * RP_TILE_SIDE + x] : RP_FAR);
            state->g[y][x] =
                g == RP_FAR ? INFINITY : (float)RP_MAX(g - goal_g, 0) / (float)RP_GRID_COST_SCALE;
        }
}
