/* A forklift drives nose first into a bay, picks up a pallet, and backs out with it. */
#include <replan/replan.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 100 };

/* A hall of 8 m by 5 m. Its last 2 m are racks, but for a bay that is 1.3 m wide. */
static rp_costmap hall() {
    static uint8_t cells[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        if (y < 57 || y >= 83) memset(&cells[y][120], RP_COST_LETHAL, 40);
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

/* Returns how many stretches are driven backwards, or -1 if there is no path. */
static int plan(rp_vehicle *forklift, rp_pose from, rp_pose to) {
    rp_vehicle_path path;
    if (rp_vehicle_plan(forklift, from, to, &path) != RP_OK) return -1;
    printf("a path of %.2f m\n", path.length);
    int stretches = 0;
    for (size_t i = 0; i < path.count; i++) {
        if (path.reversing[i] == (i > 0 && path.reversing[i - 1])) continue;
        printf("  %s from %.2f, %.2f\n", path.reversing[i] ? "backwards" : "forwards",
               path.poses[i].x, path.poses[i].y);
        stretches += path.reversing[i];
    }
    return stretches;
}

int main() {
    /* In metres from the rear axle. The pallet is wider than the body, and reaches further. */
    const rp_vertex empty[] = {{-0.2, -0.35}, {1.0, -0.35}, {1.0, 0.35}, {-0.2, 0.35}};
    const rp_vertex loaded[] = {{-0.2, -0.35}, {0.6, -0.35}, {0.6, -0.45}, {1.4, -0.45},
                                {1.4, 0.45},   {0.6, 0.45},  {0.6, 0.35},  {-0.2, 0.35}};
    const rp_pose dock = {2, 1, 3.14159}, bay = {6.4, 3.5, 0};

    rp_vehicle_def def = rp_vehicle_defaults();
    def.footprint = (rp_footprint){empty, .count = 4};
    def.turning_radius = 0.5;
    def.reverses = true;
    rp_vehicle *forklift;
    if (rp_vehicle_create(&def, &forklift) != RP_OK) return 1;

    const rp_costmap map = hall();
    const bool done =
        rp_vehicle_sync(forklift, &map) == RP_OK && plan(forklift, dock, bay) >= 0 &&
        rp_vehicle_set_footprint(forklift, (rp_footprint){loaded, .count = 8}) == RP_OK &&
        plan(forklift, bay, dock) > 0; /* the bay is too narrow to turn in */
    rp_vehicle_destroy(forklift);

    return !done;
}
