/* A forklift drives through a door in a hall of 10 m by 5 m while a person crosses its path. */
#include <math.h>
#include <replan/replan.h>
#include <stdio.h>

enum { WIDTH = 200, HEIGHT = 100 };

static const double period = 0.05;

/* Simulates the forklift's mapping: a wall with a door. The person is not on the map. */
static rp_costmap sense() {
    static uint8_t cells[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        if (y < 55 || y >= 80) cells[y][120] = RP_COST_LETHAL;
    return (rp_costmap){cells, RP_NAV2_COSTS, WIDTH, HEIGHT, .resolution = 0.05};
}

/* Simulates its tracking of people. */
static rp_moving_obstacle track(double time) {
    return (rp_moving_obstacle){3.5, 4.5 - 0.8 * time, .velocity_y = -0.8, .radius = 0.25};
}

/* Simulates its wheels and odometry. */
static void move(rp_pose *pose, rp_velocity *odometry, rp_velocity command) {
    const double step = command.speed * period, turn = command.turn_rate * period;
    *pose = (rp_pose){pose->x + step * cos(pose->yaw + turn / 2),
                      pose->y + step * sin(pose->yaw + turn / 2), pose->yaw + turn};
    *odometry = command;
}

static bool drive(rp_vehicle *vehicle, rp_controller *controller, rp_pose pose, rp_pose goal) {
    rp_velocity odometry = {};
    for (int cycle = 0; cycle < 1000; cycle++) {
        const rp_costmap map = sense();
        if (rp_vehicle_sync(vehicle, &map) != RP_OK) break;
        if (rp_controller_sync(controller, &map) != RP_OK) break;

        rp_vehicle_path path;
        rp_vehicle_plan(vehicle, pose, goal, &path); /* with no path, the controller stops */
        if (path.changed && rp_controller_set_path(controller, path.poses, path.count) != RP_OK)
            break;

        const rp_moving_obstacle person = track(cycle * period);
        rp_command command;
        rp_controller_command(controller, pose, odometry, &person, 1, &command);
        move(&pose, &odometry, command.velocity); /* send the command whatever its status */
        if (command.arrived) {
            printf("at %.2f, %.2f after %.1f s\n", pose.x, pose.y, cycle * period);
            return true;
        }
    }
    return false;
}

int main() {
    const rp_vertex body[] = {{-0.2, -0.35}, {1.0, -0.35}, {1.0, 0.35}, {-0.2, 0.35}};
    rp_vehicle_def planning = rp_vehicle_defaults();
    rp_controller_def driving = rp_controller_defaults();
    planning.footprint = driving.footprint = (rp_footprint){body, .count = 4};
    planning.turning_radius = driving.turning_radius = 0.5;
    planning.period = driving.period = period;
    planning.reverses = true;
    driving.max_speed = 1;
    driving.max_turn_rate = 1.2;
    driving.acceleration = 1;
    driving.turn_acceleration = 3;

    rp_vehicle *vehicle = nullptr;
    rp_controller *controller = nullptr;
    const bool arrived = rp_vehicle_create(&planning, &vehicle) == RP_OK &&
                         rp_controller_create(&driving, &controller) == RP_OK &&
                         drive(vehicle, controller, (rp_pose){1, 1, 0}, (rp_pose){8.5, 1, 0});
    rp_controller_destroy(controller);
    rp_vehicle_destroy(vehicle);

    return !arrived;
}
