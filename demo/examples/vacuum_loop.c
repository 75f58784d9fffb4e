/* A vacuum cleans a room on several charges. It is restarted once, and keeps what it has swept. */
#include <math.h>
#include <replan/replan.h>
#include <stdio.h>

enum { WIDTH = 80, HEIGHT = 60, MOST_CYCLES = 5000 };

constexpr double FULL_RANGE = 15; /* metres */

static rp_costmap sense() {
    static uint8_t cells[HEIGHT][WIDTH];
    for (int x = 0; x < WIDTH; x++) cells[0][x] = cells[HEIGHT - 1][x] = RP_COST_LETHAL;
    for (int y = 0; y < HEIGHT; y++) cells[y][0] = cells[y][WIDTH - 1] = RP_COST_LETHAL;
    for (int y = 26; y < 34; y++) cells[y][WIDTH - 2] = RP_COST_LETHAL; /* the dock */
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

/* Null on failure. */
static rp_coverage *start() {
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = 0.17;
    def.approach = (rp_approach){.length = 0.5, .contact = 0.1};
    def.range_reserve = 2;
    rp_coverage *coverage;
    rp_coverage_create(&def, &coverage);
    return coverage;
}

/* A real robot would keep the states in a file, with the costmap's size, resolution and origin. */
static bool restart(rp_coverage **coverage, const rp_costmap *map) {
    static uint8_t states[HEIGHT][WIDTH];
    rp_coverage_areas areas;
    if (rp_coverage_read(*coverage, &areas, states[0], sizeof states) != RP_OK) return false;
    rp_costmap saved = *map;
    saved.data = states;
    rp_coverage_destroy(*coverage);
    printf("restarting with %.1f m2 swept\n", areas.covered);

    *coverage = start();
    return rp_coverage_sync(*coverage, map) == RP_OK &&
           rp_coverage_restore(*coverage, &saved) == RP_OK;
}

/* Simulates the wheels, which go to the path's next pose, if any. Returns the distance driven. */
static double drive(rp_pose *pose, const rp_coverage_path *path) {
    const rp_pose from = *pose;
    if (path->count > 1) *pose = path->poses[1];
    return hypot(pose->x - from.x, pose->y - from.y);
}

int main() {
    const rp_pose dock = {3.73, 1.5, 0};
    rp_pose pose = dock;
    double range = FULL_RANGE;
    int charges = 0;

    rp_coverage *coverage = start();
    rp_coverage_path path = {};
    for (int cycle = 0; cycle < MOST_CYCLES && path.phase != RP_FINISHED; cycle++) {
        const rp_costmap map = sense();
        if (rp_coverage_sync(coverage, &map) != RP_OK) break;
        rp_coverage_plan(coverage, pose, dock, range, &path);
        range -= drive(&pose, &path); /* with no poses, it stands still */
        if (path.phase != RP_CHARGING) continue;
        if (++charges == 1 && !restart(&coverage, &map)) break;
        range = FULL_RANGE;
        rp_coverage_resume(coverage);
    }

    rp_coverage_areas areas;
    rp_coverage_read(coverage, &areas, nullptr, 0);
    rp_coverage_destroy(coverage);
    printf("%.1f m2 swept and %.2f m2 left, after %d charges\n", areas.covered, areas.left,
           charges);
    return path.phase != RP_FINISHED || charges == 0 || areas.left > 0.02 * areas.covered;
}
