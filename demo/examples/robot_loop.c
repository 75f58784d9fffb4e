/* A robot crosses a room of 10 m by 5 m while a person walks across its way. */
#include <replan/replan.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 100 };

/* Stands for the robot's mapping: a wall with a door, and the person. */
static rp_costmap sense(int cycle) {
    static uint8_t cells[HEIGHT][WIDTH];
    memset(cells, RP_COST_FREE, sizeof cells);
    for (int y = 0; y < 60; y++) cells[y][120] = RP_COST_LETHAL;
    cells[(20 + cycle) % HEIGHT][60] = RP_COST_LETHAL;
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

/* Stands for its controller. */
static rp_pose follow(const rp_robot_path *path) { return path->poses[path->count > 1]; }

int main() {
    rp_pose pose = {1, 1, 0};
    const rp_pose goal = {9, 1, 0};

    rp_robot_def def = rp_robot_defaults();
    def.radius = 0.22;
    rp_robot *robot;
    if (rp_robot_create(&def, &robot) != RP_OK) return 1;
    rp_robot_path path = {};
    for (int cycle = 0; cycle < 1000 && !path.arrived; cycle++) {
        const rp_costmap map = sense(cycle);
        if (rp_robot_sync(robot, &map) != RP_OK) break;
        rp_robot_plan(robot, pose, goal, &path);
        if (path.changed) printf("a new path of %.2f m\n", path.length);
        if (path.safe) pose = follow(&path); /* or else stand still */
    }
    rp_robot_destroy(robot);

    return !path.arrived;
}
