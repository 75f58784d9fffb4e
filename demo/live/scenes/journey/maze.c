/* A maze in which there is always a long way round, and doors that open short cuts for a while. */
#include "live/scenes/journey/journey.h"
#include "live/sim/terrain.h"

constexpr int PITCH = 25;
constexpr int THICKNESS = 4;
constexpr int GAP = PITCH - THICKNESS;
constexpr int ACROSS = 19;
constexpr int DOWN = 14;
enum { ROOMS = ACROSS * DOWN };

static const double share_of_doors = 0.13, share_for_each_tick = 0.06;

/* Between a room and the next to the right, or the next below. */
typedef struct partition {
    int room;
    bool below;
} partition;

typedef struct door {
    partition where;
    double shut; /* from 0 to 1 */
    uint64_t period, phase;
} door;

static box box_of(partition wall) {
    const int x = wall.room % ACROSS * PITCH, y = wall.room / ACROSS * PITCH;
    return wall.below ? (box){x + THICKNESS, y + PITCH, GAP, THICKNESS}
                      : (box){x + PITCH, y + THICKNESS, THICKNESS, GAP};
}

static shape shape_of(const door *which) {
    const box gap = box_of(which->where);
    const double half = THICKNESS / 2.0, reach = which->shut * (GAP + THICKNESS);
    return (shape){which->where.below ? (box){gap.x - half, gap.y + half, reach, 0}
                                      : (box){gap.x + half, gap.y - half, 0, reach},
                   half};
}

/* The room on one of four sides, and the partition between; or -1. */
static int neighbour(int room, int side, partition *wall) {
    const int x = room % ACROSS + (side == 0) - (side == 2),
              y = room / ACROSS + (side == 1) - (side == 3);
    if (x < 0 || x >= ACROSS || y < 0 || y >= DOWN) return -1;
    *wall = (partition){MIN(room, y * ACROSS + x), side % 2};
    return y * ACROSS + x;
}

/* A random walk that backs out of dead ends, which makes long and winding corridors. */
static void carve_corridors(world *it) {
    bool visited[ROOMS] = {true};
    int way_back[ROOMS] = {};
    for (int depth = 0; depth >= 0;) {
        const int first_side = (int)world_random(it, 0, 4);
        partition wall;
        int next = -1;
        for (int turn = 0; turn < 4 && (next < 0 || visited[next]); turn++)
            next = neighbour(way_back[depth], (first_side + turn) % 4, &wall);
        if (next < 0 || visited[next]) {
            depth--;
            continue;
        }
        lay_box(it, box_of(wall), GROUND);
        visited[next] = true;
        way_back[++depth] = next;
    }
}

/* Fewer partitions are left standing than there are rooms. */
static size_t add_doors(world *it, door *doors) {
    size_t count = 0;
    for (int i = 0; i < 2 * ROOMS; i++) {
        partition wall;
        if (neighbour(i / 2, i % 2, &wall) < 0) continue;
        const box gap = box_of(wall);
        const bool stands =
            it->terrain[cell_index(cell_at((point){gap.x, gap.y}), it->width)] == RP_BLOCKED;
        if (!stands || world_random(it, 0, 1) > share_of_doors) continue;
        lay_box(it, gap, GROUND);
        doors[count++] = (door){.where = wall};
    }
    return count;
}

static bool build_maze(world *it, problem *why) {
    const int32_t width = ACROSS * PITCH + THICKNESS, height = DOWN * PITCH + THICKNESS;
    door *const doors = it->state;
    if (!world_make_map(it, &grid_navigation, width, height, why)) return false;
    for (int32_t x = 0; x < width; x += PITCH) lay_box(it, (box){x, 0, THICKNESS, height}, WALL);
    for (int32_t y = 0; y < height; y += PITCH) lay_box(it, (box){0, y, width, THICKNESS}, WALL);
    carve_corridors(it);
    const size_t door_count = add_doors(it, doors);
    if (!world_open(it, why)) return false;
    it->farthest *= 1.25; /* that was measured with every door open */
    for (size_t i = 0; i < door_count; i++) {
        doors[i].period = (uint64_t)world_random(it, 300, 800);
        doors[i].phase = (uint64_t)world_random(it, 0, 800);
        add_obstacle(it, shape_of(&doors[i]));
    }
    return true;
}

static void slide_doors(world *it) {
    for (size_t i = 0; i < it->obstacle_count; i++) {
        door *const which = (door *)it->state + i;
        door next = *which;
        const bool shutting = (it->tick + which->phase) % which->period < which->period / 2;
        next.shut = clamp(next.shut + (shutting ? 1 : -1) * share_for_each_tick, 0, 1);
        const bool in_the_way = shutting && intrusion(it, shape_of(&next)) > 0;
        if (next.shut == which->shut || in_the_way || it->obstacles[i].held) continue;
        *which = next;
        reshape_obstacle(it, &it->obstacles[i], shape_of(which));
    }
}

const scene maze_scene = {
    .name = "maze",
    .state_size = ROOMS * sizeof(door),
    .build = build_maze,
    .tick = slide_doors,
};
