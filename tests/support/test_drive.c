#include "support/test_drive.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "support/random.h"

constexpr double ROUNDING = 1e-9;
constexpr double WALKER_STEP = 0.002; /* the most that a gap closes unseen, in metres */
constexpr double SLIGHT_TURN_RATE = 0.15;

/* A stop that clears everything by this many metres could have been promised. */
constexpr double AMPLE_ROOM = 0.03;

void drive_describe(const test_drive *d) {
    if (d->label > 0) print_message("seed %" PRIu64 " ", d->label);
    print_message("at %.2f s: pose %.4f,%.4f,%.4f, velocity %.4f,%.4f, command %.4f,%.4f; %s with "
                  "%.3f m left, and the planner's %s\n",
                  d->log.seconds, d->pose.x, d->pose.y, d->pose.yaw, d->velocity.speed,
                  d->velocity.turn_rate, d->command.velocity.speed, d->command.velocity.turn_rate,
                  rp_status_name(d->status), d->command.remaining, rp_status_name(d->planned));
}

static void require(const test_drive *d, bool holds, const char *rule) {
    if (holds) return;
    drive_describe(d);
    fail_msg("broken: %s", rule);
}

/* Setting up */

int drive_set_up(void **state) {
    test_drive *const d = calloc(1, sizeof *d);
    if (!d) return -1;
    d->floor = new_floor(10, 6, 0.05, (rp_pose){});
    d->def = rp_controller_defaults();
    d->def.footprint.radius = 0.25;
    d->def.period = 0.1;
    drive_limits(d, 1, 1.5, 1, 3);
    *state = d;
    return 0;
}

static void drop_planner(test_drive *d) {
    rp_robot_destroy(d->robot);
    rp_vehicle_destroy(d->vehicle);
    d->robot = nullptr;
    d->vehicle = nullptr;
    d->planned = RP_OK;
    d->path_count = 0;
}

int drive_tear_down(void **state) {
    test_drive *const d = *state;
    drop_planner(d);
    rp_controller_destroy(d->controller);
    free_floor(&d->floor);
    free_floor(&d->local);
    free_trodden(&d->trodden);
    free(d);
    return 0;
}

void drive_limits(test_drive *d, double speed, double turn_rate, double acceleration,
                  double turn_acceleration) {
    d->def.max_speed = speed;
    d->def.max_turn_rate = turn_rate;
    d->def.acceleration = acceleration;
    d->def.turn_acceleration = turn_acceleration;
}

void drive_start(test_drive *d, rp_pose pose) {
    drop_planner(d);
    rp_controller_destroy(d->controller);
    assert_ok(rp_controller_create(&d->def, &d->controller));
    d->floor.lethal_occupancy = d->def.lethal_occupancy;
    d->floor.unknown_blocks = !d->def.enters_unknown;
    free_floor(&d->local);
    if (d->window > 0) d->local = new_floor(d->window, d->window, d->floor.map.resolution, pose);
    d->pose = pose;
    d->velocity = d->leaning = (rp_velocity){};
    for (size_t age = 0; age < DRIVE_MOST_SENT; age++) d->sent[age] = (rp_velocity){};
    free_trodden(&d->trodden);
    d->walker_count = 0;
    d->has_path = false;
    d->command = (rp_command){};
    d->log = (drive_log){.nearest_walker = INFINITY};
}

static void hand_over(test_drive *d, const rp_pose *poses, size_t count) {
    assert_ok(rp_controller_set_path(d->controller, poses, count));
    d->has_path = count > 0;
    if (count > 0) d->path_end = poses[count - 1];
}

void drive_by_robot(test_drive *d, rp_pose goal, double spacing) {
    rp_robot_def def = rp_robot_defaults();
    def.radius = body_reach(d->def.footprint);
    def.period = d->def.period;
    def.spacing = spacing;
    drop_planner(d);
    assert_ok(rp_robot_create(&def, &d->robot));
    assert_ok(rp_robot_sync(d->robot, &d->floor.map));
    d->goal = goal;
}

void drive_by_vehicle(test_drive *d, rp_pose goal, bool reverses) {
    rp_vehicle_def def = rp_vehicle_defaults();
    def.footprint = d->def.footprint;
    def.turning_radius = d->def.turning_radius;
    def.reverses = reverses;
    def.period = d->def.period;
    drop_planner(d);
    assert_ok(rp_vehicle_create(&def, &d->vehicle));
    assert_ok(rp_vehicle_sync(d->vehicle, &d->floor.map));
    d->goal = goal;
}

void drive_by_poses(test_drive *d, const rp_pose *poses, size_t count) {
    assert_true(count <= DRIVE_MOST_POSES);
    drop_planner(d);
    for (; d->path_count < count; d->path_count++) d->goal = d->path[d->path_count] = *poses++;
    hand_over(d, d->path, count);
}

void drive_add_leg(test_drive *d, double length, double turn) {
    if (d->path_count == 0) d->path[d->path_count++] = d->pose;
    const rp_pose from = d->path[d->path_count - 1];
    const size_t steps = (size_t)ceil(fmax(fabs(length) / 0.05, fabs(turn) / 0.1));
    assert_true(d->path_count + steps <= DRIVE_MOST_POSES);
    for (size_t i = 1; i <= steps; i++) {
        const double share = (double)i / (double)steps;
        d->goal = d->path[d->path_count++] = pose_after(from, share * length, share * turn);
    }
    hand_over(d, d->path, d->path_count);
}

void drive_add_walker(test_drive *d, rp_moving_obstacle walker) {
    if (d->walker_count < DRIVE_MOST_WALKERS)
        d->walkers[d->walker_count++] = walker;
    else
        fail_msg("too many walkers");
}

/* Geometry */

static double distance_to_line(rp_vertex p, rp_vertex a, rp_vertex b) {
    const double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    const double along = square > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / square : 0;
    const double t = along < 0 ? 0 : along > 1 ? 1 : along;
    const double x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
    return sqrt(x * x + y * y);
}

static double gap_to_walker(rp_footprint body, rp_pose pose, rp_moving_obstacle walker,
                            double seconds) {
    const rp_vertex centre = {walker.x + walker.velocity_x * seconds,
                              walker.y + walker.velocity_y * seconds};
    return gap_to_point(body, pose, centre) - walker.radius;
}

static bool stands(rp_velocity velocity) { return velocity.speed == 0 && velocity.turn_rate == 0; }

/* To keep to an arc, speed and turn rate must fall together, so the slower of them sets this. */
static double seconds_to_stop(const rp_controller_def *def, rp_velocity velocity) {
    return fmax(fabs(velocity.speed) / def->acceleration,
                fabs(velocity.turn_rate) / def->turn_acceleration);
}

/* Holds a velocity and then brakes evenly, beginning `start` seconds from now. Nobody is to blame
 * for being walked into while standing. */
static bool run_is_clear(const test_drive *d, const floor_plan *seen, rp_pose from, double room,
                         rp_velocity v, double start, double held, double braking) {
    rp_footprint body = d->def.footprint;
    body.radius += room;
    const double whole = held + braking / 2;
    if (!arc_is_clear(seen, body, from, v.speed * whole, v.turn_rate * whole)) return false;
    for (size_t i = 0; i < d->walker_count && !stands(v); i++) {
        const rp_moving_obstacle walker = d->walkers[i];
        const double closing = fabs(v.speed) + fabs(v.turn_rate) * body_reach(body) +
                               hypot(walker.velocity_x, walker.velocity_y);
        double time = 0;
        while (time <= held + braking) {
            const double left = held + braking - time;
            const double driven = time <= held ? time : whole - left * left / (2 * braking);
            const rp_pose pose = pose_after(from, v.speed * driven, v.turn_rate * driven);
            const double gap = gap_to_walker(body, pose, walker, start + time);
            if (gap <= 0) return false;
            time += fmax(gap, WALKER_STEP) / closing;
        }
    }
    return true;
}

/* On a drive with this lag: the commands that it has yet to act on, and then the new one's stop. */
static bool stop_is_clear(const test_drive *d, const floor_plan *seen, rp_pose from, double room,
                          double lag) {
    const double period = d->def.period;
    double time = 0;
    for (size_t age = DRIVE_MOST_SENT; age-- > 0;) {
        const double held = fmin(lag - (double)age * period, period);
        if (held < ROUNDING) continue;
        const rp_velocity v = d->sent[age];
        if (!run_is_clear(d, seen, from, room, v, time, held, 0)) return false;
        from = pose_after(from, v.speed * held, v.turn_rate * held);
        time += held;
    }
    const rp_velocity v = d->command.velocity;
    return run_is_clear(d, seen, from, room, v, time, period, seconds_to_stop(&d->def, v));
}

static size_t whole_periods_of_lag(const test_drive *d) {
    return (size_t)(d->lag / d->def.period + ROUNDING);
}

static bool is_near(const test_drive *d, rp_pose pose, rp_pose goal, double slack) {
    return hypot(pose.x - goal.x, pose.y - goal.y) <= d->def.arrival_distance + slack &&
           fabs(yaw_change(pose.yaw, goal.yaw)) <= d->def.arrival_angle + slack;
}

/* The rules */

/* A drive that is far from its last command is taken to have been at its own velocity all along. */
static void note_if_overruled(test_drive *d, rp_velocity measured) {
    const rp_velocity gap = {d->sent[0].speed - measured.speed,
                             d->sent[0].turn_rate - measured.turn_rate};
    const double latency = ceil(d->def.latency / d->def.period - ROUNDING) * d->def.period;
    if (d->log.seconds > 0 && seconds_to_stop(&d->def, gap) < 1.5 * latency) return;
    for (size_t age = 0; age < DRIVE_MOST_SENT; age++) d->sent[age] = measured;
}

/* A robot that is already past a limit can only come back to it. */
static bool keeps_to(double value, double before, double most) {
    return value <= most + ROUNDING || value < before;
}

static void check_limits(const test_drive *d) {
    const rp_controller_def *const def = &d->def;
    const rp_velocity v = d->command.velocity, was = d->sent[0];
    const double reverse =
        isnan(def->max_reverse_speed) ? def->max_speed / 2 : def->max_reverse_speed;
    require(d, keeps_to(v.speed, was.speed, def->max_speed), "max_speed");
    require(d, keeps_to(-v.speed, -was.speed, reverse), "max_reverse_speed");
    require(d, keeps_to(fabs(v.turn_rate), fabs(was.turn_rate), def->max_turn_rate),
            "max_turn_rate");
    require(d, fabs(v.speed - was.speed) <= def->acceleration * def->period + ROUNDING,
            "acceleration");
    require(d, fabs(v.turn_rate - was.turn_rate) <= def->turn_acceleration * def->period + ROUNDING,
            "turn_acceleration");
    require(d, fabs(v.turn_rate) * def->turning_radius <= fabs(v.speed) + ROUNDING,
            "turning_radius");
}

static bool brakes(const test_drive *d) {
    const double braking = seconds_to_stop(&d->def, d->sent[0]);
    const double share = braking > d->def.period ? 1 - d->def.period / braking : 0;
    return fabs(d->command.velocity.speed - share * d->sent[0].speed) < 1e-6 &&
           fabs(d->command.velocity.turn_rate - share * d->sent[0].turn_rate) < 1e-6;
}

static void check_safety(const test_drive *d, const floor_plan *seen, const floor_plan *excused,
                         rp_pose told) {
    if (d->command.safe) {
        require(d, d->status != RP_START_BLOCKED, "a blocked start is not safe");
        require(d, stop_is_clear(d, excused, told, 0, d->lag), "a safe command can stop clear");
        return;
    }
    require(d, d->may_be_unsafe, "a world that does as expected always leaves a safe command");
    const double shown = (double)whole_periods_of_lag(d) * d->def.period;
    require(d,
            !stop_is_clear(d, seen, told, AMPLE_ROOM, shown) ||
                !stop_is_clear(d, seen, told, AMPLE_ROOM, d->def.latency),
            "a command that can stop clear is safe");
    /* A body that touches already, or all but does, may be led clear. */
    const bool touches =
        body_clearance(seen, d->def.footprint, told, AMPLE_ROOM) < seen->map.resolution / 10;
    require(d, brakes(d) || (touches && d->status != RP_START_BLOCKED), "an unsafe command brakes");
}

static void check_report(const test_drive *d, const floor_plan *seen, const floor_plan *excused,
                         rp_pose told) {
    const rp_command *const command = &d->command;
    if (d->status == RP_START_BLOCKED)
        require(d, !body_is_clear(seen, d->def.footprint, told), "a clear start is not blocked");
    else
        require(d,
                d->has_path ? d->status == RP_OK || d->status == RP_WAITING
                            : d->status == RP_NO_PATH,
                "the status tells whether there is a path");
    require(d, isfinite(command->remaining) && command->remaining >= 0, "remaining is a length");
    if (command->arrived)
        require(d,
                d->status == RP_OK && stands(command->velocity) &&
                    is_near(d, told, d->path_end, ROUNDING),
                "arrival is a stop on the last pose");
    double lead = 0; /* the furthest that the commands within the latency can carry it */
    for (size_t age = 0; age < DRIVE_MOST_SENT && (double)age * d->def.period < d->def.latency;
         age++)
        lead += fabs(d->sent[age].speed) * d->def.period;
    size_t chosen = 0;
    for (size_t i = 0; i < command->rollout_count; i++) {
        const rp_rollout *const rollout = &command->rollouts[i];
        require(d, rollout->count > 0 && metres_apart(rollout->poses[0], told) < 1e-6 + lead,
                "a rollout begins where the command takes effect");
        chosen += rollout->chosen;
        if (rollout->chosen && rollout->clear && command->safe)
            require(d, body_is_clear(excused, d->def.footprint, rollout->poses[rollout->count - 1]),
                    "a clear rollout ends clear");
    }
    require(d, chosen == (command->rollout_count > 0), "one rollout is chosen");
}

/* The loop */

static double error_of(test_drive *d, double most) {
    return most * random_between(&d->dice, -1000, 1000) / 1000;
}

static void plan(test_drive *d, rp_pose told) {
    if (d->robot) {
        rp_robot_path path;
        d->planned = rp_robot_plan(d->robot, told, d->goal, &path);
        if (path.changed || d->path_every_cycle) hand_over(d, path.poses, path.count);
    } else if (d->vehicle) {
        rp_vehicle_path path;
        d->planned = rp_vehicle_plan(d->vehicle, told, d->goal, &path);
        if (path.changed || d->path_every_cycle) hand_over(d, path.poses, path.count);
    }
}

static const floor_plan *look_round(test_drive *d) {
    if (d->window == 0) return &d->floor;
    const rp_costmap *const whole = &d->floor.map;
    floor_plan *const local = &d->local;
    const rp_pose here = as_drawn(&d->floor, d->pose);
    const int32_t side = local->map.width;
    const int32_t left = (int32_t)floor(here.x / whole->resolution) - side / 2;
    const int32_t bottom = (int32_t)floor(here.y / whole->resolution) - side / 2;
    for (int32_t y = bottom; y < bottom + side; y++)
        for (int32_t x = left; x < left + side; x++)
            local->cells[(y - bottom) * side + x - left] =
                x >= 0 && y >= 0 && x < whole->width && y < whole->height
                    ? d->floor.cells[y * whole->width + x]
                    : RP_COST_LETHAL;
    local->map.origin =
        on_floor(&d->floor, left * whole->resolution, bottom * whole->resolution, 0);
    local->unknown_blocks = d->floor.unknown_blocks;
    return local;
}

static double distance_from_path(const test_drive *d) {
    double least = INFINITY;
    for (size_t i = 0; i < d->path_count; i++) {
        const rp_pose a = d->path[i - (i > 0)], b = d->path[i];
        least = fmin(least, distance_to_line((rp_vertex){d->pose.x, d->pose.y},
                                             (rp_vertex){a.x, a.y}, (rp_vertex){b.x, b.y}));
    }
    return least;
}

static int32_t changes_sign(double *last, double value, double slight) {
    if (fabs(value) <= slight) return 0;
    const bool changed = *last * value < 0;
    *last = value;
    return changed;
}

static void hold(test_drive *d, rp_velocity v, double seconds) {
    const double length = v.speed * seconds, turn = v.turn_rate * seconds;
    /* Otherwise the check of a safe stop has covered this. */
    if (d->noise > 0 || d->easing > 0)
        require(d, arc_is_clear(&d->floor, d->def.footprint, d->pose, length, turn), "no contact");
    d->pose = pose_after(d->pose, length, turn);
    d->velocity = v;
}

static void act_on_commands(test_drive *d) {
    for (size_t age = DRIVE_MOST_SENT - 1; age > 0; age--) d->sent[age] = d->sent[age - 1];
    d->sent[0] = d->command.velocity;
    const size_t age = whole_periods_of_lag(d);
    const double period = d->def.period, rest = d->lag - (double)age * period;
    if (rest > ROUNDING) hold(d, d->sent[age + 1], rest);
    rp_velocity v = d->sent[age];
    v.speed += (d->velocity.speed - v.speed) * d->easing / (d->easing + period);
    v.turn_rate += (d->velocity.turn_rate - v.turn_rate) * d->easing / (d->easing + period);
    hold(d, v, period - rest);
}

static void move(test_drive *d) {
    act_on_commands(d);
    const rp_velocity v = d->velocity;
    const double period = d->def.period, length = v.speed * period, turn = v.turn_rate * period;
    drive_log *const log = &d->log;
    for (size_t i = 0; i < d->walker_count; i++) {
        rp_moving_obstacle *const walker = &d->walkers[i];
        walker->x += walker->velocity_x * period;
        walker->y += walker->velocity_y * period;
        log->nearest_walker =
            fmin(log->nearest_walker, gap_to_walker(d->def.footprint, d->pose, *walker, 0));
    }
    log->seconds += period;
    log->waited += d->status == RP_WAITING ? period : 0;
    log->forwards += fmax(length, 0);
    log->backwards += fmax(-length, 0);
    log->turned += fabs(turn);
    log->top_speed = fmax(log->top_speed, fabs(v.speed));
    log->reversals += changes_sign(&d->leaning.speed, v.speed, 1e-3);
    log->swerves += changes_sign(&d->leaning.turn_rate, v.turn_rate, SLIGHT_TURN_RATE);
    log->unsafe += !d->command.safe;
    if (d->path_count > 0) log->strayed = fmax(log->strayed, distance_from_path(d));
}

rp_status drive_cycle(test_drive *d) {
    rp_pose told = d->pose;
    told.x += error_of(d, d->noise);
    told.y += error_of(d, d->noise);
    told.yaw = yaw_change(0, told.yaw + error_of(d, d->noise));
    rp_velocity measured = d->velocity;
    if (d->odometry_noise > 0) {
        measured.speed += error_of(d, d->odometry_noise);
        measured.turn_rate += error_of(d, d->odometry_noise);
    }
    plan(d, told);
    const floor_plan *const seen = look_round(d);
    assert_ok(rp_controller_sync(d->controller, &seen->map));
    d->status = rp_controller_command(d->controller, told, measured, d->walkers, d->walker_count,
                                      &d->command);
    if (getenv("REPLAN_TRACE")) drive_describe(d);
    const floor_plan *const excused = tread(&d->trodden, seen, d->def.footprint, told);
    note_if_overruled(d, measured);
    check_limits(d);
    check_safety(d, seen, excused, told);
    check_report(d, seen, excused, told);
    move(d);
    return d->status;
}

void drive_for(test_drive *d, double seconds) {
    const double end = d->log.seconds + seconds - ROUNDING;
    while (d->log.seconds < end) drive_cycle(d);
}

bool drive_arrives(test_drive *d, double seconds) {
    const double end = d->log.seconds + seconds - ROUNDING;
    while (d->log.seconds < end) {
        drive_cycle(d);
        if (d->command.arrived) return true;
    }
    drive_describe(d);
    return false;
}

void drive_home(test_drive *d, double seconds) {
    assert_true(drive_arrives(d, seconds));
    require(d, is_near(d, d->pose, d->goal, 2 * d->noise + ROUNDING), "it arrives on the goal");
}
