/* A strategy game's match: eight players in walled bases, with 2,000 workers, 500 fighters and 100
 * scouts that have an order each, 12 squads of 100, and a building placed or razed in every tick.
 * A tick's time covers the edit, the new orders, rp_game_tick() and every unit's move. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "calls.h"
#include "match.h"
#include "support/stopwatch.h"

static const char usage[] =
    "usage: bench_match [FILE.map] [--ticks N] [--repeats N] [--rows NAME,...]\n"
    "rows: match budget hierarchical threads memory workers fighters scouts squads idle calls";

static const struct row {
    const char *name, *title;
    rules rules;
} rows[] = {
    {"match", "The whole match", {.roles = EVERYONE}},
    {"budget", "Under a budget of 2,000", {EVERYONE, .budget = 2000}},
    {"hierarchical", "With `RP_HIERARCHICAL`", {EVERYONE, .algorithm = RP_HIERARCHICAL}},
    {"threads", "On two threads", {EVERYONE, .two_threads = true}},
    {"memory", "Under a 32 MiB limit", {EVERYONE, .memory_limit = 32 << 20}},
    {"workers", "2,000 workers alone", {.roles = WORKER}},
    {"fighters", "500 fighters alone", {.roles = FIGHTER}},
    {"scouts", "100 scouts alone", {.roles = SCOUT}},
    {"squads", "12 squads alone", {.roles = SOLDIER}},
};

constexpr size_t ROWS = sizeof rows / sizeof *rows;
constexpr long MOST_TICKS = 1'000'000;

typedef struct request {
    const char *map;  /* or null */
    const char *rows; /* or null for all */
    long ticks, repeats;
} request;

typedef struct outcome {
    double mean_ms, first_ms, slowest_ms;
    size_t peak_bytes;
    tally total;
} outcome;

/* The length of `name` and its comma if a list begins with it, and otherwise 0. */
static size_t leading(const char *list, const char *name) {
    const size_t length = strcspn(list, ",");
    if (length != strlen(name) || strncmp(list, name, length) != 0) return 0;
    return length + (list[length] == ',');
}

static bool wants(const request *asked, const char *name) {
    for (const char *rest = asked->rows; rest; rest = strchr(rest, ',')) {
        rest += *rest == ',';
        if (leading(rest, name)) return true;
    }
    return !asked->rows;
}

static bool are_rows(const char *list) {
    for (size_t known = 1; known > 0; list += known) {
        known = leading(list, "idle") + leading(list, "calls");
        for (size_t i = 0; i < ROWS; i++) known += leading(list, rows[i].name);
    }
    return *list == '\0';
}

static bool read_count(const char *text, long *count) {
    char *end;
    *count = strtol(text, &end, 10);
    return *end == '\0' && *count > 0 && *count <= MOST_TICKS;
}

static bool read_option(const char *name, const char *value, request *asked) {
    if (strcmp(name, "--ticks") == 0) return read_count(value, &asked->ticks);
    if (strcmp(name, "--repeats") == 0) return read_count(value, &asked->repeats);
    asked->rows = value;
    return strcmp(name, "--rows") == 0 && are_rows(value);
}

static bool read_request(char **words, request *asked) {
    for (; *words; words++) {
        if (**words != '-' && !asked->map) {
            asked->map = *words;
            continue;
        }
        if (!words[1] || !read_option(words[0], words[1], asked)) return false;
        words++;
    }
    return true;
}

/* Every repeat does the very same work, so each tick's least time leaves out only noise. */
static outcome play(const land *ground, rules with, const request *asked) {
    double *const least_ms = calloc((size_t)asked->ticks, sizeof *least_ms);
    if (!least_ms) abort();
    outcome result = {};
    for (long repeat = 0; repeat < asked->repeats; repeat++) {
        match *const it = begin_match(ground, with);
        for (long tick = 0; tick < asked->ticks; tick++) {
            const double began = now_us();
            play_tick(it);
            const double ms = (now_us() - began) / 1000;
            if (repeat == 0 || ms < least_ms[tick]) least_ms[tick] = ms;
        }
        if (repeat == 0 || it->total.planning_us < result.total.planning_us)
            result.total = it->total;
        result.peak_bytes = it->memory.peak;
        end_match(it);
    }
    result.first_ms = least_ms[0];
    for (long tick = 0; tick < asked->ticks; tick++) {
        result.mean_ms += least_ms[tick] / (double)asked->ticks;
        if (tick > 0 && least_ms[tick] > result.slowest_ms) result.slowest_ms = least_ms[tick];
    }
    free(least_ms);
    return result;
}

static void print_matches(const land *ground, const request *asked) {
    outcome results[ROWS];
    const char *titles[ROWS];
    size_t count = 0;
    for (const struct row *row = rows; row < rows + ROWS; row++) {
        if (!wants(asked, row->name)) continue;
        if (count == 0)
            printf("\n| %-24s | Mean tick | Slowest after the first | Peak memory | Stalled "
                   "| Arrivals |\n|---|--:|--:|--:|--:|--:|\n",
                   "");
        const outcome it = results[count] = play(ground, row->rules, asked);
        titles[count++] = row->title;
        printf("| %-24s | %6.2f ms | %20.1f ms | %8.0f MB | %6.2f%% | %8llu |\n", row->title,
               it.mean_ms, it.slowest_ms, (double)it.peak_bytes / 1e6,
               100 * (double)it.total.stalls / (double)it.total.steps,
               (unsigned long long)it.total.arrivals);
        (void)fflush(stdout);
    }
    if (count > 0)
        printf("\n| %-24s | First tick | Work a tick | A unit of work |\n|---|--:|--:|--:|\n", "");
    for (size_t i = 0; i < count; i++) {
        const tally total = results[i].total;
        printf("| %-24s | %7.1f ms | %11.0f | %11.2f µs |\n", titles[i], results[i].first_ms,
               (double)total.work / (double)asked->ticks, total.planning_us / (double)total.work);
    }
}

static int refuse(const char *why) {
    (void)fprintf(stderr, "%s\n", why);
    return 2;
}

int main(int, char **argv) {
    request asked = {.ticks = 400, .repeats = 1};
    if (!read_request(argv + 1, &asked)) return refuse(usage);
    rp_grid *map = nullptr;
    rp_file_error error;
    if (asked.map && rp_grid_load(asked.map, nullptr, &map, &error) != RP_OK)
        return refuse(error.message);
    land ground;
    const bool roomy = survey_land(&ground, map);
    rp_grid_destroy(map);
    if (roomy) {
        printf("%s: %dx%d cells, %ld ticks\n", asked.map ? asked.map : "A generated map",
               ground.bounds.width, ground.bounds.height, asked.ticks);
        print_matches(&ground, &asked);
        if (wants(&asked, "idle")) time_idle_orders(&ground);
        if (wants(&asked, "calls")) time_calls(&ground);
    }
    free(ground.terrain);
    return roomy ? 0 : refuse("the map has no room for eight bases");
}
