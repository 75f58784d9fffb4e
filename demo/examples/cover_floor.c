/* One plan that sweeps a room of 5 by 4 metres, round a cupboard and a pet's bowls. */
#include <math.h>
#include <replan/replan.h>
#include <stdio.h>

enum { WIDTH = 100, HEIGHT = 80 };

static rp_costmap sense() {
    static uint8_t cells[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const bool wall = x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
            const bool cupboard = x >= 30 && x < 60 && y >= 66;
            cells[y][x] = wall || cupboard ? RP_COST_LETHAL : RP_COST_FREE;
        }
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

int main() {
    const rp_costmap map = sense();
    const rp_pose dock = {0.5, 0.5, 0};

    const rp_pose bowls[] = {{3, 1, 0}, {4, 1, 0}, {4, 1.6, 0}, {3, 1.6, 0}};
    const rp_coverage_zone zone = {bowls, .count = 4, .keep_out = true};
    rp_coverage_def def = rp_coverage_defaults();
    def.radius = 0.17;
    def.zones = &zone;
    def.zone_count = 1;
    rp_coverage *coverage;
    if (rp_coverage_create(&def, &coverage) != RP_OK) return 1;

    rp_coverage_path path;
    rp_coverage_areas areas;
    rp_status status = rp_coverage_sync(coverage, &map);
    if (status == RP_OK) status = rp_coverage_plan(coverage, dock, dock, INFINITY, &path);
    if (status == RP_OK) status = rp_coverage_read(coverage, &areas, nullptr, 0);
    if (status == RP_OK) status = rp_coverage_route(coverage, &path);
    if (status == RP_OK) {
        printf("%.1f m2 is within reach, and %.2f m2 is not\n", areas.left, areas.unreachable);
        printf("a route of %.1f m sweeps %.1f m2\n", path.length, path.planned_area);
    } else {
        puts(rp_coverage_error(coverage));
    }
    rp_coverage_destroy(coverage);

    return status != RP_OK || path.planned_area < def.thoroughness * areas.left;
}
