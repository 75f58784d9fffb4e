#include "contest.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pool.h"
#include "referee.h"
#include "replan.h"

/* Fewer would leave no room for a town. Each worker needs an order. */
constexpr uint64_t FEWEST_UNITS = 50;
constexpr uint64_t MOST_UNITS = RP_GAME_MAX_ORDERS;

typedef struct request {
    uint64_t units, seed, threads;
    rp_kernel kernel;
    const char *scene; /* or null for all */
} request;

/* Options */

static bool read_number(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return errno == 0 && *text >= '0' && *text <= '9' && *end == '\0' && *number >= least &&
           *number <= most;
}

static bool read_kernel(const char *text, rp_kernel *kernel) {
    for (*kernel = RP_KERNEL_AUTO; rp_kernel_name(*kernel); ++*kernel)
        if (strcmp(text, rp_kernel_name(*kernel)) == 0) return true;
    return false;
}

static bool is_scene(const char *text) {
    for (size_t i = 0; scene_name(i); i++)
        if (strcmp(text, scene_name(i)) == 0) return true;
    return false;
}

static bool read_option(const char *name, const char *value, request *asked) {
    if (strcmp(name, "--units") == 0)
        return read_number(value, FEWEST_UNITS, MOST_UNITS, &asked->units);
    if (strcmp(name, "--seed") == 0) return read_number(value, 0, UINT64_MAX, &asked->seed);
    if (strcmp(name, "--threads") == 0) return read_number(value, 1, MOST_THREADS, &asked->threads);
    if (strcmp(name, "--kernel") == 0) return read_kernel(value, &asked->kernel);
    asked->scene = value;
    return strcmp(name, "--scene") == 0 && is_scene(value);
}

static int refuse(const char *program) {
    (void)fprintf(stderr,
                  "usage: %s [--units %" PRIu64 "..%" PRIu64 "] [--seed N] [--threads 1..%zu] "
                  "[--kernel NAME] [--scene NAME]\nkernels:",
                  program, FEWEST_UNITS, MOST_UNITS, MOST_THREADS);
    for (rp_kernel kernel = RP_KERNEL_AUTO; rp_kernel_name(kernel); kernel++)
        (void)fprintf(stderr, " %s", rp_kernel_name(kernel));
    (void)fputs("\nscenes:", stderr);
    for (size_t i = 0; scene_name(i); i++) (void)fprintf(stderr, " %s", scene_name(i));
    (void)fputs("\n", stderr);
    return 2;
}

/* The kernel that a request comes to, or null if this processor lacks it. */
static const char *kernel_in_use(rp_kernel kernel) {
    rp_grid_def def = rp_grid_defaults();
    def.width = def.height = 1;
    def.kernel = kernel;
    rp_grid *grid;
    if (rp_grid_create(&def, &grid) != RP_OK) return nullptr;
    const char *const name = rp_kernel_name(rp_grid_kernel(grid));
    rp_grid_destroy(grid);
    return name;
}

/* The table */

static void print_heading() {
    printf("\n| %-15s | %-18s | µs a unit | Against replan | First tick | Slowest after | Arrived "
           "| Walks | Overlap | Restless | In walls "
           "|\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
           "Scene", "Library");
}

/* `base` is null for the row that the others are held against. */
static verdict play_row(const char *title, const scene *job, const mover *library,
                        const verdict *base) {
    const verdict it = play_scene(job, library);
    printf("| %-15s | %-18s | ", title, library->name);
    if (!it.played) {
        puts("too many units |");
        return it;
    }
    printf("%9.3f | ", it.unit_us);
    if (!base)
        printf("%14s", "");
    else if (it.unit_us <= base->unit_us)
        printf("%5.2fx as fast", base->unit_us / it.unit_us);
    else
        printf("%5.2fx as slow", it.unit_us / base->unit_us);
    printf(" | %7.2f ms | %10.2f ms | %6.1f%% | %c%4.2f | %6.1f%% | %7.1f%% | %8" PRIu32 " |\n",
           it.first_ms, it.slowest_ms, 100 * it.arrived, it.in_time ? ' ' : '>', it.walks,
           100 * it.overlap, 100 * it.restless, it.in_walls);
    (void)fflush(stdout);
    return it;
}

static bool threads_agree(const scene *job, const request *asked, const verdict *base) {
    char name[40];
    (void)snprintf(name, sizeof name, "replan, %" PRIu64 " threads", asked->threads);
    const machine several = {asked->kernel, (size_t)asked->threads};
    const mover library = replan_mover(name, &several);
    if (play_row("", job, &library, base).trail == base->trail) return true;
    (void)fputs("threads changed where the units went\n", stderr);
    return false;
}

int hold_contest(char **argv, const mover *peers, size_t peer_count) {
    request asked = {.units = 1000, .seed = 1, .threads = 1};
    for (char **word = argv + 1; *word; word += 2)
        if (!word[1] || !read_option(word[0], word[1], &asked)) return refuse(argv[0]);
    const char *const kernel = kernel_in_use(asked.kernel);
    if (!kernel) {
        (void)fprintf(stderr, "this processor has no %s\n", rp_kernel_name(asked.kernel));
        return 2;
    }
    printf("%" PRIu64 " units, seed %" PRIu64 ", kernel %s\n", asked.units, asked.seed, kernel);
    print_heading();
    const machine alone = {asked.kernel, 1};
    const mover replan = replan_mover("replan", &alone);
    bool sound = true;
    for (size_t i = 0; scene_name(i); i++) {
        if (asked.scene && strcmp(asked.scene, scene_name(i)) != 0) continue;
        scene job = make_scene(i, (uint32_t)asked.units, asked.seed);
        const verdict base = play_row(scene_name(i), &job, &replan, nullptr);
        sound &= base.in_walls == 0;
        if (asked.threads > 1) sound &= threads_agree(&job, &asked, &base);
        for (size_t peer = 0; peer < peer_count; peer++)
            (void)play_row("", &job, &peers[peer], &base);
        free_scene(&job);
    }
    return sound ? 0 : 1;
}
