#include "support/floor_plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

static const rp_vertex CART_CORNERS[] = {{-0.5, -0.3}, {0.5, -0.3}, {0.5, 0.3}, {-0.5, 0.3}};
static const rp_vertex FORKLIFT_CORNERS[] = {{-0.2, -0.35}, {1, -0.35}, {1, 0.35}, {-0.2, 0.35}};
static const rp_vertex FORKED_CORNERS[] = {{-0.2, -0.35}, {1, -0.35}, {1, -0.23}, {0.3, -0.23},
                                           {0.3, 0.23},   {1, 0.23},  {1, 0.35},  {-0.2, 0.35}};
const rp_footprint CART = {CART_CORNERS, 4, 0};
const rp_footprint FORKLIFT = {FORKLIFT_CORNERS, 4, 0};
const rp_footprint FORKED = {FORKED_CORNERS, 8, 0};

constexpr double SAMPLE_STEP = 0.002;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static double squared_distance_to_side(rp_vertex p, rp_vertex a, rp_vertex b) {
    const double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    const double along = square > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / square : 0;
    const double t = greater(0, lesser(1, along));
    const double x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
    return x * x + y * y;
}

/* Drawing */

floor_plan new_floor(double width, double height, double resolution, rp_pose origin) {
    const int32_t columns = (int32_t)lround(width / resolution);
    const int32_t rows = (int32_t)lround(height / resolution);
    uint8_t *const cells = calloc((size_t)columns, (size_t)rows);
    assert_non_null(cells);
    return (floor_plan){.cells = cells,
                        .map = {cells, RP_NAV2_COSTS, columns, rows, resolution, origin},
                        .lethal_occupancy = 65};
}

void free_floor(floor_plan *plan) {
    free(plan->cells);
    *plan = (floor_plan){};
}

void clear_floor(floor_plan *plan, uint8_t value) {
    memset(plan->cells, value, (size_t)plan->map.width * (size_t)plan->map.height);
}

/* The first of `count` cells whose centre is at `metres` or beyond. */
static int32_t first_cell_from(const floor_plan *plan, double metres, int32_t count) {
    return (int32_t)greater(0, lesser(count, ceil(metres / plan->map.resolution - 0.5)));
}

/* Sets the cells of a box that lie within `radius` of the line from `a` to `b`. */
static void draw(floor_plan *plan, rp_vertex low, rp_vertex high, rp_vertex a, rp_vertex b,
                 double radius, uint8_t value) {
    const rp_costmap *const map = &plan->map;
    const int32_t end_x = first_cell_from(plan, high.x, map->width);
    const int32_t end_y = first_cell_from(plan, high.y, map->height);
    for (int32_t y = first_cell_from(plan, low.y, map->height); y < end_y; y++)
        for (int32_t x = first_cell_from(plan, low.x, map->width); x < end_x; x++) {
            const rp_vertex centre = {(x + 0.5) * map->resolution, (y + 0.5) * map->resolution};
            if (squared_distance_to_side(centre, a, b) <= radius * radius)
                plan->cells[y * map->width + x] = value;
        }
}

void paint_box(floor_plan *plan, double x0, double y0, double x1, double y1, uint8_t value) {
    const rp_vertex low = {lesser(x0, x1), lesser(y0, y1)};
    draw(plan, low, (rp_vertex){greater(x0, x1), greater(y0, y1)}, low, low, INFINITY, value);
}

void paint_disc(floor_plan *plan, double x, double y, double radius, uint8_t value) {
    draw_wall(plan, x, y, x, y, 2 * radius, value);
}

void draw_wall(floor_plan *plan, double x0, double y0, double x1, double y1, double thickness,
               uint8_t value) {
    const double half = thickness / 2;
    draw(plan, (rp_vertex){lesser(x0, x1) - half, lesser(y0, y1) - half},
         (rp_vertex){greater(x0, x1) + half, greater(y0, y1) + half}, (rp_vertex){x0, y0},
         (rp_vertex){x1, y1}, half, value);
}

/* Poses */

/* The same heading, where a yaw is too large to add another to. */
static double moderate(double yaw) { return fabs(yaw) < 100 ? yaw : atan2(sin(yaw), cos(yaw)); }

rp_pose on_floor(const floor_plan *plan, double x, double y, double yaw) {
    const rp_pose origin = plan->map.origin;
    const double c = cos(origin.yaw), s = sin(origin.yaw);
    return (rp_pose){origin.x + c * x - s * y, origin.y + s * x + c * y, origin.yaw + yaw};
}

rp_pose as_drawn(const floor_plan *plan, rp_pose pose) {
    const rp_pose origin = plan->map.origin;
    const double c = cos(origin.yaw), s = sin(origin.yaw);
    const double x = pose.x - origin.x, y = pose.y - origin.y;
    return (rp_pose){c * x + s * y, c * y - s * x, moderate(pose.yaw) - origin.yaw};
}

double metres_apart(rp_pose a, rp_pose b) { return hypot(a.x - b.x, a.y - b.y); }

double yaw_change(double from, double to) {
    return remainder(moderate(to) - moderate(from), 2 * HALF_TURN);
}

rp_pose pose_after(rp_pose from, double length, double turn) {
    const double chord = turn == 0 ? length : length * sin(turn / 2) / (turn / 2);
    const double bearing = from.yaw + turn / 2;
    return (rp_pose){from.x + chord * cos(bearing), from.y + chord * sin(bearing), from.yaw + turn};
}

/* Clearance */

double body_reach(rp_footprint body) {
    double reach = 0;
    for (size_t i = 0; i < body.count; i++)
        reach = greater(reach, hypot(body.vertices[i].x, body.vertices[i].y));
    return reach + body.radius;
}

double gap_to_point(rp_footprint body, rp_pose pose, rp_vertex point) {
    const double x = point.x - pose.x, y = point.y - pose.y, c = cos(pose.yaw), s = sin(pose.yaw);
    const rp_vertex p = {x * c + y * s, y * c - x * s};
    double least = body.count > 0 ? INFINITY : x * x + y * y;
    bool inside = false;
    for (size_t i = 0; i < body.count; i++) {
        const rp_vertex a = body.vertices[i], b = body.vertices[(i + 1) % body.count];
        least = lesser(least, squared_distance_to_side(p, a, b));
        if ((a.y > p.y) != (b.y > p.y))
            inside ^= p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return (inside ? 0 : sqrt(least)) - body.radius;
}

static bool stops_a_body(const floor_plan *plan, uint8_t value) {
    if (value == RP_COST_UNKNOWN) return plan->unknown_blocks;
    return plan->map.format == RP_OCCUPANCY ? value >= plan->lethal_occupancy
                                            : value == RP_COST_LETHAL;
}

bool is_obstacle_cell(const floor_plan *plan, rp_cell cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= plan->map.width || cell.y >= plan->map.height)
        return !plan->open_edge;
    return stops_a_body(plan, plan->cells[cell.y * plan->map.width + cell.x]);
}

/* A disc's has one corner. */
typedef struct polygon {
    rp_vertex corners[RP_MAX_VERTICES], low, high;
    size_t count;
} polygon;

static void place_body(polygon *shape, rp_footprint body, rp_pose pose) {
    const double c = cos(pose.yaw), s = sin(pose.yaw);
    shape->count = body.count > 0 ? body.count : 1;
    shape->low = (rp_vertex){INFINITY, INFINITY};
    shape->high = (rp_vertex){-INFINITY, -INFINITY};
    for (size_t i = 0; i < shape->count; i++) {
        const rp_vertex own = body.count > 0 ? body.vertices[i] : (rp_vertex){};
        const rp_vertex p = {pose.x + c * own.x - s * own.y, pose.y + s * own.x + c * own.y};
        shape->corners[i] = p;
        shape->low = (rp_vertex){lesser(shape->low.x, p.x), lesser(shape->low.y, p.y)};
        shape->high = (rp_vertex){greater(shape->high.x, p.x), greater(shape->high.y, p.y)};
    }
}

static bool is_left_of(rp_vertex p, rp_vertex a, rp_vertex b) {
    return (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x);
}

/* From a filled polygon to a filled square, or `most` if that is less. */
static double distance_to_square(const polygon *shape, rp_vertex low, double side, double most) {
    const rp_vertex high = {low.x + side, low.y + side};
    const rp_vertex square[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    const rp_vertex centre = {low.x + side / 2, low.y + side / 2};
    double least = most * most;
    bool inside = false;
    rp_vertex a = shape->corners[shape->count - 1];
    for (size_t i = 0; i < shape->count; a = shape->corners[i++]) {
        const rp_vertex b = shape->corners[i];
        if ((a.y > centre.y) != (b.y > centre.y))
            inside ^= centre.x < a.x + (centre.y - a.y) / (b.y - a.y) * (b.x - a.x);
        if (squared_distance_to_side(centre, a, b) > (most + side) * (most + side)) continue;
        if (b.x >= low.x && b.x <= high.x && b.y >= low.y && b.y <= high.y) return 0;
        for (size_t j = 0; j < 4; j++) {
            const rp_vertex c = square[j], d = square[(j + 1) % 4];
            if (is_left_of(a, c, d) != is_left_of(b, c, d) &&
                is_left_of(c, a, b) != is_left_of(d, a, b))
                return 0;
            least = lesser(least, lesser(squared_distance_to_side(c, a, b),
                                         squared_distance_to_side(b, c, d)));
        }
    }
    return inside ? 0 : sqrt(least);
}

double body_clearance(const floor_plan *plan, rp_footprint body, rp_pose pose, double most) {
    const rp_costmap *const map = &plan->map;
    const double side = map->resolution;
    polygon shape;
    place_body(&shape, body, as_drawn(plan, pose));
    double least = most + body.radius;
    if (!plan->open_edge)
        least = lesser(lesser(least, lesser(shape.low.x, shape.low.y)),
                       lesser(map->width * side - shape.high.x, map->height * side - shape.high.y));
    const double slack = least + side;
    const int32_t first_x = first_cell_from(plan, shape.low.x - slack, map->width);
    const int32_t end_x = first_cell_from(plan, shape.high.x + slack, map->width);
    const int32_t end_y = first_cell_from(plan, shape.high.y + slack, map->height);
    for (int32_t y = first_cell_from(plan, shape.low.y - slack, map->height); y < end_y; y++) {
        const uint8_t *const row = plan->cells + (ptrdiff_t)y * map->width;
        for (int32_t x = first_x; x < end_x; x++)
            if (row[x] != RP_COST_FREE && least > 0 && stops_a_body(plan, row[x]))
                least = distance_to_square(&shape, (rp_vertex){x * side, y * side}, side, least);
    }
    return least - body.radius;
}

bool body_is_clear(const floor_plan *plan, rp_footprint body, rp_pose pose) {
    return body_clearance(plan, body, pose, SAMPLE_STEP) > 0;
}

bool arc_is_clear(const floor_plan *plan, rp_footprint body, rp_pose from, double length,
                  double turn) {
    const double travel = fabs(length) + fabs(turn) * body_reach(body);
    const int64_t steps = (int64_t)(travel / SAMPLE_STEP) + 1;
    const double most = lesser(travel + 2 * SAMPLE_STEP, 0.2);
    for (int64_t step = 0; step <= steps;) {
        const double share = (double)step / (double)steps;
        const double gap =
            body_clearance(plan, body, pose_after(from, share * length, share * turn), most);
        if (gap <= 0) return false;
        /* The poses that are passed over cannot have closed that gap. */
        step += (int64_t)greater(1, gap / SAMPLE_STEP);
    }
    return true;
}
