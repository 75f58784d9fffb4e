#include "support/flat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"

/* All in metres. */
constexpr double WALL = 0.12;
constexpr double DOOR = 0.85;
constexpr double MARGIN = 0.3;
constexpr double LEAST_ROOM = 2.4;
constexpr double LARGEST_ROOM = 5.5;
constexpr double DOCK_GAP = 0.45;
constexpr double DOCK_RUN = 0.5;
constexpr double CHAIR_HALF = 0.2;
constexpr double CHAIR_REACH = 0.29;
constexpr double TABLE_LEG = 0.06;

constexpr double DEGREE = 3.14159265358979323846 / 180;

/* Along the walls, from the flat's corner. */
typedef struct box {
    double low[2], high[2];
} box;

typedef struct boxes {
    box *items;
    size_t count;
} boxes;

typedef struct builder {
    flat *home;
    uint64_t seed;
    rp_pose corner; /* of the flat, in the world */
    boxes rooms, doors, taken;
} builder;

static void *checked(void *memory) {
    if (!memory) abort();
    return memory;
}

static void add_box(boxes *list, box item) {
    list->items = checked(realloc(list->items, (list->count + 1) * sizeof item));
    list->items[list->count++] = item;
}

static double uniform(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_below(seed, 1 << 20) / (1 << 20);
}

static rp_pose placed(rp_pose frame, double x, double y, double yaw) {
    const double c = cos(frame.yaw), s = sin(frame.yaw);
    return (rp_pose){frame.x + c * x - s * y, frame.y + s * x + c * y, frame.yaw + yaw};
}

static box grown(box it, double by) {
    return (box){{it.low[0] - by, it.low[1] - by}, {it.high[0] + by, it.high[1] + by}};
}

static box box_round(double x, double y, double half) { return grown((box){{x, y}, {x, y}}, half); }

static double side_of(box it, int axis) { return it.high[axis] - it.low[axis]; }

static size_t count_meeting(const boxes *list, box it) {
    size_t count = 0;
    for (const box *other = list->items; other < list->items + list->count; other++)
        count += other->low[0] < it.high[0] && it.low[0] < other->high[0] &&
                 other->low[1] < it.high[1] && it.low[1] < other->high[1];
    return count;
}

/* Drawing */

static void set_cell_under(const rp_costmap *map, uint8_t *cells, rp_pose point, uint8_t value) {
    const double x = floor(point.x / map->resolution), y = floor(point.y / map->resolution);
    if (x >= 0 && y >= 0 && x < map->width && y < map->height)
        cells[(ptrdiff_t)y * map->width + (ptrdiff_t)x] = value;
}

/* Sets the cells whose centres are in the box. */
static void paint(const builder *it, box area, uint8_t value) {
    const rp_costmap *const map = &it->home->map;
    const double side = map->resolution, c = cos(it->corner.yaw), s = sin(it->corner.yaw);
    const double half_x = side_of(area, 0) / 2, half_y = side_of(area, 1) / 2;
    const rp_pose middle = placed(it->corner, area.low[0] + half_x, area.low[1] + half_y, 0);
    const double span_x = fabs(c) * half_x + fabs(s) * half_y;
    const double span_y = fabs(s) * half_x + fabs(c) * half_y;
    const int32_t end_x = (int32_t)fmin(map->width, (middle.x + span_x) / side + 1);
    const int32_t end_y = (int32_t)fmin(map->height, (middle.y + span_y) / side + 1);
    for (int32_t y = (int32_t)fmax(0, (middle.y - span_y) / side); y < end_y; y++)
        for (int32_t x = (int32_t)fmax(0, (middle.x - span_x) / side); x < end_x; x++) {
            const double dx = (x + 0.5) * side - middle.x, dy = (y + 0.5) * side - middle.y;
            if (fabs(c * dx + s * dy) <= half_x && fabs(c * dy - s * dx) <= half_y)
                it->home->fixed[(ptrdiff_t)y * map->width + x] = value;
        }
    set_cell_under(map, it->home->fixed, middle, value);
}

static size_t cell_count(const flat *home) {
    return (size_t)home->map.width * (size_t)home->map.height;
}

static void draw_chairs(flat *home) {
    memcpy(home->cells, home->fixed, cell_count(home));
    for (size_t i = 0; i < home->chair_count; i++)
        for (int leg = 0; leg < 4; leg++)
            set_cell_under(&home->map, home->cells,
                           placed(home->chairs[i], leg % 2 ? CHAIR_HALF : -CHAIR_HALF,
                                  leg / 2 ? CHAIR_HALF : -CHAIR_HALF, 0),
                           FLAT_OCCUPIED);
}

/* Rooms */

/* A door joins just two rooms, so no other wall ends in it. */
static void cut_door(builder *it, box wall, int across) {
    const int along = 1 - across;
    box door = wall;
    for (int tries = 0; tries < 100; tries++) {
        door.low[along] =
            uniform(&it->seed, wall.low[along] + 0.15, wall.high[along] - 0.15 - DOOR);
        door.high[along] = door.low[along] + DOOR;
        if (count_meeting(&it->rooms, grown(door, 2 * WALL)) == 2) break;
    }
    door.low[across] -= WALL;
    door.high[across] += WALL;
    add_box(&it->doors, door);
    door.low[across] -= 0.7;
    door.high[across] += 0.7;
    add_box(&it->taken, door);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call has a smaller space. */
static void divide(builder *it, box space, double thickness) {
    const int axis = side_of(space, 1) > side_of(space, 0);
    if (side_of(space, axis) < uniform(&it->seed, 2 * LEAST_ROOM, 1.2 * LARGEST_ROOM)) {
        add_box(&it->rooms, space);
        return;
    }
    const double least = fmax(LEAST_ROOM, side_of(space, axis) / 4);
    const double at = uniform(&it->seed, space.low[axis] + least, space.high[axis] - least);
    box first = space, wall = space, second = space;
    first.high[axis] = wall.low[axis] = at - thickness / 2;
    second.low[axis] = wall.high[axis] = at + thickness / 2;
    divide(it, first, thickness);
    divide(it, second, thickness);
    const int doors = 1 + (int)(side_of(wall, 1 - axis) / (2 * LARGEST_ROOM));
    for (int i = 0; i < doors; i++) cut_door(it, wall, axis);
}

/* On the outer wall of the first room, where no door is. */
static void place_dock(builder *it) {
    const box room = it->rooms.items[0];
    const double x = room.low[0] + uniform(&it->seed, 0.35, 0.65) * side_of(room, 0);
    const double y = room.low[1] + DOCK_GAP + it->home->map.resolution;
    it->home->dock = placed(it->corner, x, y, -90 * DEGREE);
    add_box(&it->taken,
            grown((box){{x, y}, {x, y + DOCK_RUN}}, DOCK_GAP + it->home->map.resolution));
}

/* Furniture */

static void add_cupboard(builder *it, box room) {
    const int across = random_below(&it->seed, 2), along = 1 - across;
    const double depth = uniform(&it->seed, 0.35, 0.9);
    const double length = uniform(&it->seed, 0.5, fmin(2, side_of(room, along) / 2));
    box piece = room;
    if (one_in(&it->seed, 2))
        piece.high[across] = room.low[across] + depth;
    else
        piece.low[across] = room.high[across] - depth;
    piece.low[along] = uniform(&it->seed, room.low[along], room.high[along] - length);
    piece.high[along] = piece.low[along] + length;
    if (count_meeting(&it->taken, piece) > 0) return;
    add_box(&it->taken, piece);
    paint(it, piece, FLAT_OCCUPIED);
    const box inside = grown(piece, -2 * it->home->map.resolution);
    if (side_of(inside, 0) > 0 && side_of(inside, 1) > 0) paint(it, inside, FLAT_UNKNOWN);
}

static void add_chair(builder *it, double x, double y) {
    flat *const home = it->home;
    const double yaw = uniform(&it->seed, -0.4, 0.4);
    if (count_meeting(&it->taken, box_round(x, y, CHAIR_REACH)) > 0) return;
    home->chairs = checked(realloc(home->chairs, (home->chair_count + 1) * sizeof *home->chairs));
    home->chairs[home->chair_count++] = placed(it->corner, x, y, yaw);
}

static bool add_table(builder *it, box room) {
    const double half_x = uniform(&it->seed, 0.4, 0.8), half_y = uniform(&it->seed, 0.35, 0.45);
    const double x = uniform(&it->seed, room.low[0] + half_x, room.high[0] - half_x);
    const double y = uniform(&it->seed, room.low[1] + half_y + 0.5, room.high[1] - half_y - 0.5);
    const box top = {{x - half_x, y - half_y}, {x + half_x, y + half_y}};
    if (count_meeting(&it->taken, grown(top, TABLE_LEG)) > 0) return false;
    const int seats = half_x > 0.6 ? 2 : 1;
    for (int side = -1; side <= 1; side += 2) {
        paint(it, box_round(x - half_x, y + side * half_y, TABLE_LEG / 2), FLAT_OCCUPIED);
        paint(it, box_round(x + half_x, y + side * half_y, TABLE_LEG / 2), FLAT_OCCUPIED);
        for (int seat = 0; seat < seats; seat++) {
            const double out = half_y + uniform(&it->seed, -0.1, 0.25);
            add_chair(it, x + (seat - (seats - 1) / 2.0) * 0.6, y + side * out);
        }
    }
    add_box(&it->taken, grown(top, 0.4));
    return true;
}

static void furnish(builder *it, box room) {
    const double area = side_of(room, 0) * side_of(room, 1);
    for (int tables = 1 + (area > 20), tries = 0; tables > 0 && tries < 8; tries++)
        tables -= add_table(it, room);
    for (int i = 0; i < 2 + (int)(area / 4); i++) add_cupboard(it, room);
    const double x = uniform(&it->seed, room.low[0] + CHAIR_REACH, room.high[0] - CHAIR_REACH);
    add_chair(it, x, uniform(&it->seed, room.low[1] + CHAIR_REACH, room.high[1] - CHAIR_REACH));
}

flat new_flat(flat_def def) {
    const double yaw = def.turn * DEGREE, c = fabs(cos(yaw)), s = fabs(sin(yaw));
    const double span_x = c * def.width + s * def.depth + 2 * MARGIN;
    const double span_y = s * def.width + c * def.depth + 2 * MARGIN;
    flat home = {.map = {.format = RP_OCCUPANCY,
                         .width = (int32_t)ceil(span_x / def.resolution),
                         .height = (int32_t)ceil(span_y / def.resolution),
                         .resolution = def.resolution}};
    home.map.data = home.cells = checked(malloc(cell_count(&home)));
    home.fixed = checked(malloc(cell_count(&home)));
    memset(home.fixed, FLAT_UNKNOWN, cell_count(&home));

    const rp_pose middle = {span_x / 2, span_y / 2, yaw};
    builder it = {&home, def.seed, placed(middle, -def.width / 2, -def.depth / 2, 0), {}, {}, {}};
    const box whole = {{0, 0}, {def.width, def.depth}};
    const double thickness = fmax(WALL, 1.5 * def.resolution);
    divide(&it, whole, thickness);
    paint(&it, grown(whole, thickness), FLAT_OCCUPIED);
    for (size_t i = 0; i < it.rooms.count; i++) paint(&it, it.rooms.items[i], FLAT_FREE);
    for (size_t i = 0; i < it.doors.count; i++) paint(&it, it.doors.items[i], FLAT_FREE);
    place_dock(&it);
    for (size_t i = 0; i < it.rooms.count; i++) furnish(&it, it.rooms.items[i]);
    free(it.rooms.items);
    free(it.doors.items);
    free(it.taken.items);
    draw_chairs(&home);
    return home;
}

void free_flat(flat *home) {
    free(home->cells);
    free(home->fixed);
    free(home->chairs);
    *home = (flat){};
}

void move_chair(flat *home, size_t index, rp_pose to) {
    home->chairs[index] = to;
    draw_chairs(home);
}

static double apart(rp_pose a, rp_pose b) { return hypot(a.x - b.x, a.y - b.y); }

bool push_a_chair(flat *home, uint64_t *seed, rp_pose robot, double gap) {
    if (home->chair_count == 0) return false;
    const size_t index = (size_t)random_below(seed, (int32_t)home->chair_count);
    rp_pose to = home->chairs[index];
    to.x += uniform(seed, -0.5, 0.5);
    to.y += uniform(seed, -0.5, 0.5);
    to.yaw += uniform(seed, -0.5, 0.5);
    const double reach = CHAIR_REACH + 1.5 * home->map.resolution;
    if (apart(to, robot) < gap + reach ||
        apart(to, placed(home->dock, -DOCK_RUN / 2, 0, 0)) < DOCK_GAP + DOCK_RUN / 2 + reach)
        return false;
    move_chair(home, index, to);
    return true;
}
