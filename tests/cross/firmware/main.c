/* Crosses changing maps of 128x128 in a fixed arena, and prints the memory that this took. */
#include <replan/replan.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../support/random.h"

enum { SIDE = 128, CYCLES = 100, ARENA_SIZE = 384 * 1024, STACK_SIZE = 32 * 1024, PAINT = 0xa5 };

static void require(bool condition, const char *what) {
    if (condition) return;
    printf("failed: %s\n", what);
    exit(EXIT_FAILURE);
}

/* The simplest arena there is: it never takes anything back. */
typedef struct arena {
    alignas(max_align_t) unsigned char bytes[ARENA_SIZE];
    size_t size, used;
} arena;

static void *allocate(void *context, size_t size) {
    arena *const from = context;
    const size_t padded = size + (0 - size) % alignof(max_align_t);
    if (padded > from->size - from->used) return nullptr;
    from->used += padded;
    return from->bytes + from->used - padded;
}

static void release(void *, void *, size_t) {}

typedef uint8_t terrain(int x, int y, uint64_t dice);

static uint8_t rooms(int x, int y, uint64_t) {
    const bool wall = (x % 16 == 8 && (y + 2) % 16 > 3) || (y % 16 == 8 && (x + 2) % 16 > 3);
    return wall ? RP_BLOCKED : 1;
}

static uint8_t rough_ground(int, int, uint64_t dice) { return (uint8_t)(dice % 10); }

static uint8_t one_winding_corridor(int x, int y, uint64_t dice) {
    const bool gap = y % 8 == 3 ? x >= SIDE - 4 : x < 4;
    return y % 4 == 3 && !gap ? RP_BLOCKED : (uint8_t)(1 + dice % 3);
}

typedef struct job {
    rp_grid *grid;
    rp_grid_planner *planner;
} job;

static const rp_cell START = {1, 1}, GOAL = {SIDE - 2, SIDE - 2};

static job begin_job(terrain *weight_at, rp_algorithm algorithm, rp_allocator allocator) {
    static uint8_t weights[SIDE][SIDE];
    uint64_t seed = 1;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) weights[y][x] = weight_at(x, y, random_bits(&seed));
    weights[START.y][START.x] = weights[GOAL.y][GOAL.x] = 1;

    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = SIDE;
    def.weights = weights[0];
    def.allocator = allocator;
    rp_grid_planner_def how = rp_grid_planner_defaults();
    how.algorithm = algorithm;
    job it;
    require(rp_grid_create(&def, &it.grid) == RP_OK, "a grid");
    require(rp_grid_planner_create(it.grid, &how, &it.planner) == RP_OK, "a planner");
    return it;
}

/* Raises `*stack` to the bytes of stack that the call wrote. Nothing here interrupts. */
static rp_status plan_on_painted_stack(job it, rp_cell from, rp_grid_path *path, size_t *stack) {
    volatile unsigned char *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (ptrdiff_t depth = 1; depth <= STACK_SIZE; depth++) top[-depth] = PAINT;
    const rp_status status = rp_grid_plan(it.planner, from, GOAL, path);
    ptrdiff_t depth = STACK_SIZE;
    while (top[-depth] == PAINT) depth--;
    require(depth < STACK_SIZE, "the stack is large enough");
    if ((size_t)depth > *stack) *stack = (size_t)depth;
    return status;
}

/* Each cycle blocks a cell ahead and takes a step. Dijkstra's search, on the heap, checks it. */
static void cross(const char *name, terrain *weight_at, arena *memory) {
    memory->used = 0;
    const job it = begin_job(weight_at, RP_AUTO, (rp_allocator){allocate, release, memory});
    const job check = begin_job(weight_at, RP_DIJKSTRA, (rp_allocator){});
    const size_t at_rest = memory->used;
    size_t stack = 0;
    rp_cell unit = START;
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        rp_grid_path path, cheapest;
        require(plan_on_painted_stack(it, unit, &path, &stack) == RP_OK, "a path");
        rp_grid_plan(check.planner, unit, GOAL, &cheapest);
        require(path.exact_cost == cheapest.exact_cost, "a cheapest path");
        unit = path.cells[1];
        if (cycle % 10 != 0) continue;
        const rp_cell ahead = path.cells[path.count / 2];
        const rp_cell_change change = {ahead.x, ahead.y, RP_BLOCKED};
        rp_grid_update(it.grid, &change, 1);
        rp_grid_update(check.grid, &change, 1);
    }
    printf("%-22s arena %6lu bytes (%lu before the first plan), stack %lu\n", name,
           (unsigned long)memory->used, (unsigned long)at_rest, (unsigned long)stack);
    rp_grid_planner_destroy(check.planner);
    rp_grid_destroy(check.grid);
}

static void outgrow(arena *memory) {
    memory->used = 0;
    const job it = begin_job(rough_ground, RP_AUTO, (rp_allocator){allocate, release, memory});
    rp_grid_path path;
    memory->size = memory->used + ARENA_SIZE / 24;
    require(rp_grid_plan(it.planner, START, GOAL, &path) == RP_OUT_OF_MEMORY, "a full arena");
    memory->size = ARENA_SIZE;
    require(rp_grid_plan(it.planner, START, GOAL, &path) == RP_OK, "a path after a full arena");
}

int main() {
    static arena memory;
    memory.size = ARENA_SIZE;
    cross("rooms", rooms, &memory);
    cross("rough ground", rough_ground, &memory);
    cross("one winding corridor", one_winding_corridor, &memory);
    outgrow(&memory);
    return EXIT_SUCCESS;
}
