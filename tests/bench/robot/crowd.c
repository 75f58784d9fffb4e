#include "crowd.h"

#include <math.h>
#include <string.h>

#include "support/random.h"

enum { NOISY_RAYS = 40, SPECKS = 3, OCCUPIED = 100 };

/* In metres. */
static const double SENSOR_RANGE = 5, BODY_RADIUS = 0.25, STRIDE = 0.12;

static double uniform(crowd *scene, double low, double high) {
    return low + (high - low) * random_below(&scene->seed, 1 << 20) / (1 << 20);
}

static rp_pose ahead(rp_pose pose, double metres) {
    return (rp_pose){pose.x + metres * cos(pose.yaw), pose.y + metres * sin(pose.yaw), pose.yaw};
}

static rp_pose turned_at_random(crowd *scene, rp_pose pose) {
    return (rp_pose){pose.x, pose.y, uniform(scene, -acos(-1), acos(-1))};
}

static rp_pose somewhere_near(crowd *scene, rp_pose robot) {
    const rp_pose facing = turned_at_random(scene, robot);
    return ahead(facing, uniform(scene, scene->personal_space, SENSOR_RANGE));
}

static bool is_free(const rp_costmap *map, rp_pose point) {
    rp_cell cell;
    return rp_costmap_cell(map, point, &cell) &&
           ((const int8_t *)map->data)[cell.y * map->width + cell.x] == 0;
}

static void mark(const rp_costmap *map, rp_pose centre, double radius, int8_t *seen) {
    rp_cell cell;
    if (!rp_costmap_cell(map, centre, &cell)) return;
    const int32_t reach = (int32_t)(radius / map->resolution);
    for (int32_t y = cell.y - reach; y <= cell.y + reach; y++)
        for (int32_t x = cell.x - reach; x <= cell.x + reach; x++)
            if (x >= 0 && y >= 0 && x < map->width && y < map->height &&
                hypot(x - cell.x, y - cell.y) * map->resolution <= radius)
                seen[y * map->width + x] = OCCUPIED;
}

static bool can_stand(const crowd *scene, rp_pose person, rp_pose robot) {
    const double distance = hypot(person.x - robot.x, person.y - robot.y);
    return distance >= scene->personal_space && distance <= SENSOR_RANGE &&
           is_free(scene->saved, person);
}

/* People turn at walls, and one whom the robot leaves behind is replaced by another. */
static rp_pose walk(crowd *scene, rp_pose person, rp_pose robot) {
    for (int tries = 0; tries < 100; tries++) {
        if (can_stand(scene, ahead(person, STRIDE), robot)) return ahead(person, STRIDE);
        person = turned_at_random(scene, tries < 10 ? person : somewhere_near(scene, robot));
    }
    return (rp_pose){NAN, NAN, 0};
}

/* A laser return that falls one cell short of its wall. */
static void cast_noisy_ray(crowd *scene, rp_pose robot, int8_t *seen) {
    const rp_costmap *const map = scene->saved;
    const rp_pose ray = turned_at_random(scene, robot);
    for (int step = 1; step * map->resolution < SENSOR_RANGE; step++) {
        if (is_free(map, ahead(ray, step * map->resolution))) continue;
        if (step > 1) mark(map, ahead(ray, (step - 1) * map->resolution), 0, seen);
        return;
    }
}

void crowd_step(crowd *scene, rp_pose robot, int8_t *seen) {
    const rp_costmap *const map = scene->saved;
    memcpy(seen, map->data, (size_t)map->width * (size_t)map->height);
    for (size_t i = 0; i < PEOPLE; i++) {
        scene->people[i] = walk(scene, scene->people[i], robot);
        mark(map, scene->people[i], BODY_RADIUS, seen);
    }
    if (scene->is_quiet) return;
    for (int i = 0; i < NOISY_RAYS; i++) cast_noisy_ray(scene, robot, seen);
    for (int i = 0; i < SPECKS; i++) mark(map, somewhere_near(scene, robot), 0, seen);
}
