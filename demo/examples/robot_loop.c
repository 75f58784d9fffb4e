/* A round robot crosses a room of 10 m by 5 m while a person walks across its path.
 *
 * main() is the loop that a real robot runs. Replace sense() with your mapping, and follow() with
 * your controller. */
#include <replan/replan.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 200, HEIGHT = 100 }; /* in cells of 5 cm */

/* Returns the latest costmap. It holds obstacles only: the library inflates them. */
static rp_costmap sense(int cycle) {
    static uint8_t cells[HEIGHT][WIDTH];
    memset(cells, RP_COST_FREE, sizeof cells);
    for (int y = 0; y < 60; y++) cells[y][120] = RP_COST_LETHAL; /* a wall, 3 m long */
    cells[HEIGHT - 1 - cycle % HEIGHT][60] = RP_COST_LETHAL;     /* the person */
    return (rp_costmap){.data = cells,
                        .format = RP_NAV2_COSTS,
                        .width = WIDTH,
                        .height = HEIGHT,
                        .resolution = 0.05};
}

/* Moves the robot one pose along the path, whose first pose is where the robot is now. */
static rp_pose follow(const rp_robot_path *path) { return path->poses[path->count > 1 ? 1 : 0]; }

int main() {
    rp_pose pose = {.x = 1, .y = 1, .yaw = 0}; /* in metres and radians */
    const rp_pose goal = {.x = 9, .y = 1, .yaw = 0};

    rp_robot_def def = rp_robot_defaults();
    def.radius = 0.22; /* metres */
    rp_robot *robot;
    if (rp_robot_create(&def, &robot) != RP_OK) return 1;

    rp_robot_path path = {};
    for (int cycle = 0; cycle < 1000 && !path.arrived; cycle++) {
        const rp_costmap map = sense(cycle);
        if (rp_robot_sync(robot, &map) != RP_OK) break;
        rp_robot_plan(robot, pose, goal, &path);
        if (path.changed) printf("a new path of %.2f m\n", path.length);
        if (path.safe) pose = follow(&path); /* otherwise stand still, and plan again */
    }
    puts(path.arrived ? "arrived" : rp_robot_error(robot));
    rp_robot_destroy(robot);

    return !path.arrived;
}
