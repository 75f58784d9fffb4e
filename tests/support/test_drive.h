/* A controller in a closed loop, with or without a planner. Every command is held to the header, by
 * kinematics and geometry that share nothing with the library's. */
#ifndef TESTS_SUPPORT_TEST_DRIVE_H
#define TESTS_SUPPORT_TEST_DRIVE_H

#include <replan/controller.h>
#include <replan/robot.h>
#include <replan/vehicle.h>

#include "support/floor_plan.h"
#include "support/testing.h"
#include "support/trodden.h"

enum { DRIVE_MOST_WALKERS = 8, DRIVE_MOST_POSES = 1024, DRIVE_MOST_SENT = 128 };

/* What has happened since drive_start(). */
typedef struct drive_log {
    double seconds, waited; /* the second with RP_WAITING */
    double forwards, backwards, turned;
    double top_speed;
    double strayed;        /* the furthest from a path that the test gave */
    double nearest_walker; /* the least gap to one, standing or not */
    int32_t reversals;     /* changes of the speed's sign */
    int32_t swerves;       /* and of the turn rate's, where that is not slight */
    int32_t unsafe;        /* commands without `safe` */
} drive_log;

typedef struct test_drive {
    /* A test sets these before drive_start(). */
    rp_controller_def def;
    double window; /* the side of a map that rolls with the robot; 0 shows it the whole floor */
    double lag;    /* seconds before the drive acts on a command */
    double easing; /* or else the time constant with which it does, which only contact is checked
                      for */

    /* And these at any time. A planner sees the floor as it was when the planner was made. */
    floor_plan floor;
    rp_pose pose;
    rp_velocity velocity; /* as odometry measures it */
    rp_moving_obstacle walkers[DRIVE_MOST_WALKERS];
    size_t walker_count;
    bool path_every_cycle; /* and not only when the planner's has changed */
    bool may_be_unsafe;    /* for a world that takes the robot by surprise */
    double noise;          /* the most error in the pose that it is told, in metres and radians */
    double odometry_noise; /* and in its speed and turn rate */
    uint64_t dice;         /* for those */
    uint64_t label;        /* a seed, for messages */

    rp_controller *controller;
    rp_robot *robot;
    rp_vehicle *vehicle;
    rp_pose goal;
    rp_pose path[DRIVE_MOST_POSES]; /* the test's own */
    size_t path_count;
    bool has_path;
    rp_pose path_end;
    floor_plan local;
    trodden trodden;
    rp_velocity sent[DRIVE_MOST_SENT]; /* the commands so far, newest first */
    rp_velocity leaning; /* the last speed and turn rate that counted as having a sign */

    rp_status planned, status;
    rp_command command;
    drive_log log;
} test_drive;

/* A disc of radius 0.25 m with ordinary limits, on an empty floor of 10 by 6 m. */
int drive_set_up(void **state);
int drive_tear_down(void **state);
#define DRIVE_TEST(name) cmocka_unit_test_setup_teardown(name, drive_set_up, drive_tear_down)

void drive_limits(test_drive *d, double speed, double turn_rate, double acceleration,
                  double turn_acceleration);

/* With a new controller, at rest, and with no path, planner or walkers. */
void drive_start(test_drive *d, rp_pose pose);

/* The ways to give it a path. Planners are asked again at each cycle. */
void drive_by_robot(test_drive *d, rp_pose goal, double spacing);
void drive_by_vehicle(test_drive *d, rp_pose goal, bool reverses);
void drive_by_poses(test_drive *d, const rp_pose *poses, size_t count);
/* Adds an arc, a line or a turn on the spot to the test's path, or begins one at the robot. */
void drive_add_leg(test_drive *d, double length, double turn);

void drive_add_walker(test_drive *d, rp_moving_obstacle walker);

/* Prints the state. With REPLAN_TRACE in the environment, each cycle does. */
void drive_describe(const test_drive *d);

/* Plans, asks for a command, checks it, and moves everything on by one period. */
rp_status drive_cycle(test_drive *d);
void drive_for(test_drive *d, double seconds);

/* Until the controller reports arrival, for so many seconds at most. */
bool drive_arrives(test_drive *d, double seconds);
/* The same, but it must; and on the goal, to within the tolerances. */
void drive_home(test_drive *d, double seconds);

#endif
