/* Times RP_AUTO on a stored graph with and without landmarks, and checks that the costs agree.
 *
 *   bench_landmarks [--job JOB] [--landmarks COUNT] [--seed SEED] [GRAPH...]
 *
 * GRAPH is a .gr file, with any .co file beside it; or roads:SIDE or bare:SIDE (without positions),
 * for SIDE^2 nodes. docs/graphs.md describes the jobs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/networks.h"
#include "support/random.h"
#include "support/stopwatch.h"

enum {
    RUNS = 3,
    STEPS_PER_TRIP = 40,
    JAMS_ON_ROUTE = 2,
    RARE_ODDS = 10,
    SHORT_WALK = 30,
    MOST_GOALS = 8
};

typedef struct job {
    const char *name;
    size_t goal_count;
    bool near;       /* the goal is a short walk from the start */
    bool drives;     /* the steps of a trip follow each first query */
    bool chases;     /* the goal takes an arc at each step */
    bool jams;       /* arcs of the route jam, and others get a new delay */
    bool rarely;     /* one arc changes at each step, and it is seldom on the route */
    bool delayed;    /* every arc begins with a delay */
    bool undercuts;  /* those others get cheaper than they began, in place of a delay */
    uint64_t budget; /* for the refresh of a later step */
} job;

static const job jobs[] = {
    {"first", 1, .near = false},
    {"short", 1, .near = true},
    {"any", MOST_GOALS, .near = false},
    {"delayed", 1, .delayed = true},
    {"chase", 1, .drives = true, .chases = true},
    {"trickle", 1, .drives = true, .jams = true, .rarely = true},
    {"jams", 1, .drives = true, .jams = true},
    {"churn", 1, .drives = true, .jams = true, .delayed = true},
    {"lagging", 1, .drives = true, .jams = true, .undercuts = true, .budget = 4},
    {"undercut", 1, .drives = true, .jams = true, .undercuts = true},
};

/* One query, and the changes before it. */
typedef struct step {
    rp_node_id start, goals[MOST_GOALS];
    rp_arc_change *changes;
    size_t change_count;
    bool fresh;
    int64_t cost;
} step;

typedef struct bench {
    network net;
    rp_graph_index_def what;
    const char *only; /* this job; or null for all */
    uint64_t seed;
    step *steps;
    size_t step_count;
} bench;

typedef struct rig {
    rp_graph *graph;
    rp_graph_index *index;
    rp_graph_planner *planner;
    rp_graph_path path;
} rig;

static void require(bool condition, const char *complaint) {
    if (condition) return;
    (void)fprintf(stderr, "bench_landmarks: %s\n", complaint);
    exit(2);
}

static void *zeroed(size_t count, size_t size) {
    void *const block = calloc(count + 1, size);
    require(block, "out of memory");
    return block;
}

static rig open_rig(const bench *b, bool indexed) {
    rig made = {.graph = network_graph(&b->net)};
    require(!indexed || !rp_graph_index_create(made.graph, &b->what, &made.index), "no index");
    rp_graph_planner_def how = rp_graph_planner_defaults();
    how.index = made.index;
    require(!rp_graph_planner_create(made.graph, &how, &made.planner), "no planner");
    return made;
}

static void close_rig(const rig *r) {
    rp_graph_planner_destroy(r->planner);
    rp_graph_index_destroy(r->index);
    rp_graph_destroy(r->graph);
}

/* Returns microseconds. The changes before a first query only set the scene, and are left out. */
static double play(rig *r, const job *what, const step *next) {
    double began = now_us();
    rp_graph_update(r->graph, next->changes, next->change_count);
    if (r->index)
        rp_graph_index_refresh(r->index, (rp_budget){.work = next->fresh ? 0 : what->budget});
    if (next->fresh) {
        began = now_us();
        rp_graph_planner_reset(r->planner);
    }
    rp_graph_plan_to_any(r->planner, next->start, next->goals, what->goal_count, &r->path);
    return now_us() - began;
}

static uint32_t pick(bench *b, size_t count) { return (uint32_t)(random_bits(&b->seed) % count); }

static void add_change(const bench *b, step *next, rp_arc_id arc, int64_t percent) {
    const int64_t cost = b->net.arcs[arc].cost;
    next->changes[next->change_count++] = (rp_arc_change){arc, cost + cost * percent / 100};
}

/* Takes so many arcs towards some far node. */
static rp_node_id wander(bench *b, rp_graph_planner *guide, rp_node_id from, size_t arcs) {
    rp_graph_path path;
    if (rp_graph_plan(guide, from, pick(b, b->net.node_count), &path)) return from;
    return path.nodes[arcs < path.arc_count ? arcs : path.arc_count];
}

static step first_step(bench *b, const job *what, rp_graph_planner *guide, bool sets_costs) {
    step next = {.start = pick(b, b->net.node_count), .fresh = true};
    for (size_t i = 0; i < what->goal_count; i++) next.goals[i] = pick(b, b->net.node_count);
    if (what->near) next.goals[0] = wander(b, guide, next.start, 1 + pick(b, SHORT_WALK));
    if (!sets_costs) return next;
    next.changes = zeroed(b->net.arc_count, sizeof *next.changes);
    for (rp_arc_id arc = 0; arc < b->net.arc_count; arc++)
        add_change(b, &next, arc, what->delayed ? pick(b, 100) : 0);
    return next;
}

static step later_step(bench *b, const job *what, rp_graph_planner *guide,
                       const rp_graph_path *path) {
    const size_t passed = 1 + path->arc_count / 100,
                 count = what->rarely ? 1 : b->net.arc_count / 1000;
    const size_t on_route = what->rarely ? pick(b, RARE_ODDS) == 0 : JAMS_ON_ROUTE;
    step next = {.start = path->nodes[passed], .goals = {path->nodes[path->arc_count]}};
    if (what->chases) next.goals[0] = wander(b, guide, next.goals[0], 1);
    if (!what->jams) return next;
    next.changes = zeroed(JAMS_ON_ROUTE + count, sizeof *next.changes);
    while (next.change_count < on_route)
        add_change(b, &next, path->arcs[passed + pick(b, path->arc_count - passed)],
                   100 + pick(b, 300));
    while (next.change_count < count) {
        const rp_arc_id arc = pick(b, b->net.arc_count);
        add_change(b, &next, arc, what->undercuts ? -(int64_t)pick(b, 20) : pick(b, 100));
    }
    return next;
}

static void write_script(bench *b, const job *what) {
    rig r = open_rig(b, false);
    rp_graph_planner *guide;
    const rp_graph_planner_def how = rp_graph_planner_defaults();
    require(!rp_graph_planner_create(r.graph, &how, &guide), "no planner");
    for (size_t i = 0, age = 0; i < b->step_count; i++) {
        const bool goes_on = what->drives && r.path.arc_count > 3 && age++ < STEPS_PER_TRIP;
        if (!goes_on) age = 0;
        step *const next = &b->steps[i];
        *next = goes_on ? later_step(b, what, guide, &r.path)
                        : first_step(b, what, guide, i == 0 || what->jams);
        play(&r, what, next);
        next->cost = r.path.cost;
    }
    rp_graph_planner_destroy(guide);
    close_rig(&r);
}

/* Mean microseconds for a step, and for one that is not a first query. */
typedef struct times {
    double all, later;
} times;

static times time_script(const bench *b, const job *what, rig *r) {
    double all = 0, later = 0, later_count = 0;
    for (const step *next = b->steps; next < b->steps + b->step_count; next++) {
        const double time = play(r, what, next);
        require(r->path.cost == next->cost, "the costs disagree");
        all += time;
        later += next->fresh ? 0 : time;
        later_count += !next->fresh;
    }
    return (times){all / (double)b->step_count, later_count > 0 ? later / later_count : 0};
}

/* An index remembers arcs that were undercut, so those jobs come last and are played once. */
static void compare(bench *b, const job *what, rig rigs[2]) {
    write_script(b, what);
    times best[2] = {{0, 0}, {0, 0}};
    for (int run = 0; run < (what->undercuts ? 1 : RUNS); run++)
        for (int i = 0; i < 2; i++) {
            const times time = time_script(b, what, &rigs[i]);
            if (run == 0 || time.all < best[i].all) best[i] = time;
        }
    printf("  %-9s %9.1f us without %9.1f us with %6.2f times", what->name, best[0].all,
           best[1].all, best[0].all / best[1].all);
    if (what->drives) printf("; %.2f after the first query", best[0].later / best[1].later);
    printf("\n");
    (void)fflush(stdout);
    for (size_t i = 0; i < b->step_count; i++) free(b->steps[i].changes);
}

static network load(const char *name, uint64_t seed) {
    const bool bare = strncmp(name, "bare:", 5) == 0;
    if (bare || strncmp(name, "roads:", 6) == 0) {
        network net = network_of_roads((uint32_t)strtoul(strchr(name, ':') + 1, nullptr, 10), seed);
        if (!bare) return net;
        free(net.positions);
        net.positions = nullptr;
        return net;
    }
    char co[FILENAME_MAX];
    (void)snprintf(co, sizeof co, "%.*sco", (int)strlen(name) - 2, name);
    rp_graph *graph;
    rp_file_error error;
    if (rp_graph_load(name, co, nullptr, &graph, &error))
        require(!rp_graph_load(name, nullptr, nullptr, &graph, &error), error.message);
    const network net = network_of_graph(graph);
    rp_graph_destroy(graph);
    return net;
}

static void measure(bench b, const char *name) {
    b.net = load(name, b.seed);
    require(b.net.arc_count > 0, "the graph has no arcs");
    b.step_count = 200 + 80000000 / (b.net.arc_count + 20000);
    b.steps = zeroed(b.step_count, sizeof *b.steps);
    const double began = now_us();
    rig rigs[2] = {open_rig(&b, false)};
    const double opened = now_us();
    rigs[1] = open_rig(&b, true);
    printf("%s: %zu nodes; the index took %.1f ms\n", name, b.net.node_count,
           (now_us() - opened - (opened - began)) / 1000);
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        if (!b.only || strcmp(b.only, jobs[i].name) == 0) compare(&b, &jobs[i], rigs);
    close_rig(&rigs[0]);
    close_rig(&rigs[1]);
    free(b.steps);
    network_free(&b.net);
}

int main(int argc, char **argv) {
    bench b = {.what = rp_graph_index_defaults(), .seed = 1};
    int at = 1;
    for (; at + 1 < argc && argv[at][0] == '-'; at += 2) {
        const uint32_t value = (uint32_t)strtoul(argv[at + 1], nullptr, 10);
        if (strcmp(argv[at], "--seed") == 0) {
            b.seed = value;
        } else if (strcmp(argv[at], "--job") == 0) {
            b.only = argv[at + 1];
        } else {
            require(strcmp(argv[at], "--landmarks") == 0,
                    "the options are --job, --landmarks and --seed");
            b.what.landmarks = value;
        }
    }
    if (at == argc) {
        measure(b, "roads:300");
        measure(b, "bare:300");
    }
    for (; at < argc; at++) measure(b, argv[at]);
    return 0;
}
