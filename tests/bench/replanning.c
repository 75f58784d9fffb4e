/* The README's headline: update-and-replan cycles on generated maps, beside the textbook searches.
 *
 * Each job is played once to make a script. Every planner then gets those very edits and queries,
 * and must give the same costs. A time covers the edits, any refresh, and whole paths. */
#include <stdio.h>
#include <stdlib.h>

#include "grid/geometry.h"
#include "support/grids.h"
#include "support/random.h"
#include "support/stopwatch.h"
#include "support/testing.h"

enum { SIDE = 512, TRIPS = 3, CYCLES = 50, ROUNDS = 3, SQUAD = 10, MOVERS = 100, WALLS = 6 };

typedef struct edit {
    rp_rect rect;
    bool blocks; /* or else gives the ground back */
} edit;

typedef struct cycle {
    edit edits[2 * MOVERS];
    size_t edit_count;
    rp_cell starts[SQUAD], goal;
    size_t start_count;
    int64_t cost; /* of all its paths */
} cycle;

typedef struct trip {
    cycle cycles[CYCLES];
    rp_rect obstacles[MOVERS];
    rp_cell headings[MOVERS];
    uint64_t seed;
} trip;

/* Adds to a cycle what happens in it, given the map and the path that the last one left. */
typedef void happening(trip *t, cycle *now, const rp_grid *grid, const rp_grid_path *last);

typedef struct job {
    const char *name;
    bool weighted;
    size_t units;
    happening *happen;
} job;

typedef struct entrant {
    rp_algorithm algorithm;
    bool indexed;
} entrant;

static rp_grid *new_map(bool weighted) {
    if (weighted) return new_countryside(&(rp_grid_def){.width = SIDE, .height = SIDE}, 1);
    rp_grid *const town = new_grid(SIDE, SIDE, 1);
    scatter_blocks(town, 12, 25, 1);
    return town;
}

/* The jobs */

static bool is_near_a_unit(const cycle *now, rp_rect rect) {
    const rp_rect near = rp_rect_widen(rect, 4);
    bool is_near = rp_rect_holds(near, now->goal);
    for (size_t i = 0; i < now->start_count; i++) is_near |= rp_rect_holds(near, now->starts[i]);
    return is_near;
}

static void move_obstacle(cycle *now, rp_rect *obstacle, rp_rect to) {
    to = rp_rect_clip(to, 0, (rp_rect){0, 0, SIDE, SIDE});
    if (is_near_a_unit(now, to)) return;
    now->edits[now->edit_count++] = (edit){*obstacle, false};
    now->edits[now->edit_count++] = (edit){to, true};
    *obstacle = to;
}

static void move_traffic(trip *t, cycle *now, const rp_grid *grid, const rp_grid_path *) {
    for (size_t i = 0; i < MOVERS; i++) {
        rp_rect *const mover = &t->obstacles[i];
        rp_cell *const heading = &t->headings[i];
        if (one_in(&t->seed, 20) || now == t->cycles + 1) {
            heading->x = random_between(&t->seed, -1, 1);
            heading->y = random_between(&t->seed, -1, 1);
        }
        const rp_cell to = rp_rect_is_empty(*mover)
                               ? open_cell_near(grid, (rp_cell){0, 0}, SIDE, &t->seed)
                               : (rp_cell){mover->x + heading->x, mover->y + heading->y};
        move_obstacle(now, mover, (rp_rect){to.x, to.y, 3, 3});
    }
}

static void drop_wall(trip *t, cycle *now, const rp_grid *, const rp_grid_path *last) {
    if (last->count < 2) return;
    const rp_cell *const at = &last->cells[random_below(&t->seed, (int32_t)last->count - 1)];
    const rp_rect wall =
        at[1].x != at->x ? (rp_rect){at->x, at->y - 8, 2, 16} : (rp_rect){at->x - 8, at->y, 16, 2};
    move_obstacle(now, &t->obstacles[(now - t->cycles) % WALLS], wall);
}

static void move_goal(trip *t, cycle *now, const rp_grid *grid, const rp_grid_path *) {
    now->goal = open_cell_near(grid, now->goal, 1, &t->seed);
}

static const job JOBS[] = {
    {"Town: 100 obstacles move", false, 1, move_traffic},
    {"Town: a wall drops on the path", false, 1, drop_wall},
    {"Terrain: 100 obstacles move", true, 1, move_traffic},
    {"Terrain: a wall drops on the path", true, 1, drop_wall},
    {"Terrain: the goal moves", true, 1, move_goal},
    {"Terrain: the same wall, 10 units", true, SQUAD, drop_wall},
};

/* Playing */

typedef struct table {
    rp_grid *grid;
    uint8_t ground[SIDE * SIDE];
    rp_grid_index *index;
    rp_grid_planner *planner;
    rp_grid_path path; /* the last */
} table;

static table *set_table(bool weighted, entrant who) {
    table *const set = calloc(1, sizeof *set);
    assert_non_null(set);
    set->grid = new_map(weighted);
    assert_ok(rp_grid_read(set->grid, rp_grid_bounds(set->grid), set->ground, SIDE));
    const rp_grid_index_def what = rp_grid_index_defaults();
    if (who.indexed) assert_ok(rp_grid_index_create(set->grid, &what, &set->index));
    set->planner = new_indexed_planner(set->grid, who.algorithm, set->index);
    return set;
}

static void clear_table(table *set) {
    rp_grid_planner_destroy(set->planner);
    rp_grid_index_destroy(set->index);
    rp_grid_destroy(set->grid);
    free(set);
}

/* Returns the cost of the paths. Each unit's next cell goes to `steps`. */
static int64_t play_cycle(table *set, const cycle *now, rp_cell *steps) {
    for (const edit *e = now->edits; e < now->edits + now->edit_count; e++)
        assert_ok(e->blocks ? rp_grid_fill(set->grid, e->rect, RP_BLOCKED)
                            : rp_grid_write(set->grid, e->rect,
                                            &set->ground[e->rect.y * SIDE + e->rect.x], SIDE));
    if (set->index) assert_ok(rp_grid_index_refresh(set->index, (rp_budget){}));
    int64_t cost = 0;
    for (size_t i = 0; i < now->start_count; i++) {
        const bool found =
            rp_grid_plan(set->planner, now->starts[i], now->goal, &set->path) == RP_OK;
        cost += found ? set->path.exact_cost : -1;
        steps[i] = set->path.count > 1 ? set->path.cells[1] : now->starts[i];
    }
    return cost;
}

/* From near one edge to near the opposite one. */
static void write_script(trip *t, const job *j, uint64_t seed) {
    *t = (trip){.seed = seed};
    table *const set = set_table(j->weighted, (entrant){RP_AUTO, false});
    cycle next = {.start_count = j->units};
    do {
        const rp_cell home = {SIDE / 16, random_below(&t->seed, SIDE)};
        for (size_t i = 0; i < j->units; i++)
            next.starts[i] = open_cell_near(set->grid, home, SIDE / 16, &t->seed);
        const rp_cell away = {SIDE - SIDE / 16, random_below(&t->seed, SIDE)};
        next.goal = open_cell_near(set->grid, away, SIDE / 16, &t->seed);
    } while (rp_grid_plan(set->planner, next.starts[0], next.goal, &set->path) != RP_OK);
    for (cycle *now = t->cycles; now < t->cycles + CYCLES; now++) {
        *now = next;
        if (now > t->cycles) j->happen(t, now, set->grid, &set->path);
        now->cost = play_cycle(set, now, next.starts);
        next.goal = now->goal;
    }
    clear_table(set);
}

/* The least of some rounds, in microseconds for the whole trip. */
static double time_trip(const trip *t, const job *j, entrant who) {
    constexpr double LONG_US = 500'000; /* a longer round has little noise to shed */
    double least = 1e300, spent = 0;
    for (int round = 0; round < ROUNDS && spent < LONG_US; round++) {
        table *const set = set_table(j->weighted, who);
        rp_cell steps[SQUAD];
        const double began = now_us();
        for (const cycle *now = t->cycles; now < t->cycles + CYCLES; now++)
            assert_int_equal(play_cycle(set, now, steps), now->cost);
        const double took = now_us() - began;
        least = RP_MIN(least, took);
        spent += took;
        clear_table(set);
    }
    return least;
}

int main() {
    static const entrant entrants[] = {
        {RP_AUTO, false}, {RP_AUTO, true}, {RP_DSTAR_LITE_PER_NODE, false}, {RP_ASTAR, false}};
    static trip script;
    printf("Microseconds a cycle on %dx%d cells, the first path included\n\n", SIDE, SIDE);
    printf("%-36s %10s %14s %17s %10s\n", "", "default", "with an index", "textbook D* Lite", "A*");
    for (const job *j = JOBS; j < JOBS + RP_COUNT_OF(JOBS); j++) {
        double us[RP_COUNT_OF(entrants)] = {};
        for (uint64_t seed = 1; seed <= TRIPS; seed++) {
            write_script(&script, j, seed);
            for (size_t i = 0; i < RP_COUNT_OF(entrants); i++)
                us[i] += time_trip(&script, j, entrants[i]) / (TRIPS * CYCLES);
        }
        printf("%-36s %10.1f %14.1f %17.0f %10.0f\n", j->name, us[0], us[1], us[2], us[3]);
        (void)fflush(stdout);
    }
}
