/* A robot docks at the end of a corridor. It waits for a person who stands there for a while. */
#include <replan/replan.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 20 };

static rp_costmap sense(int cycle) {
    static uint8_t cells[HEIGHT][WIDTH];
    memset(cells, RP_COST_FREE, sizeof cells);
    for (int y = 6; y < 14; y++) {
        cells[y][150] = RP_COST_LETHAL;                               /* the dock */
        if (cycle >= 10 && cycle < 70) cells[y][80] = RP_COST_LETHAL; /* the person */
    }
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

int main() {
    rp_pose pose = {0.5, 0.5, 0};
    const rp_pose dock = {7.3, 0.5, 0};

    rp_robot_def def = rp_robot_defaults();
    def.radius = 0.22;
    def.patience = 10; /* seconds */
    def.arrival_distance = 0.01;
    rp_robot *robot;
    if (rp_robot_create(&def, &robot) != RP_OK) return 1;
    rp_robot_set_approach(robot, (rp_approach){.length = 1, .contact = 0.05});

    rp_robot_path path = {};
    int waits = 0;
    for (int cycle = 0; cycle < 1000 && !path.arrived; cycle++) {
        const rp_costmap map = sense(cycle);
        if (rp_robot_sync(robot, &map) != RP_OK) break;
        waits += rp_robot_plan(robot, pose, dock, &path) == RP_WAITING;
        if (path.safe) pose = path.poses[path.count > 1 ? 1 : 0];
    }
    rp_robot_destroy(robot);

    printf("the path was blocked for %.1f s\n", waits * def.period);
    return !path.arrived || waits == 0;
}
