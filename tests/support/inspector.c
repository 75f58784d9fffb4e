#include "support/inspector.h"

#include <math.h>
#include <stdlib.h>

enum { KEPT_OUT = 1, WANTED = 2, SWEPT = 4, FLOOR = 8, VISITED = 16 };

/* In cells. They settle ties: a centre that is just a radius from a wall has no room, and a cell
 * that is just at the tool's rim is swept. */
constexpr double TIE = 1e-6;
constexpr double RIM_TIE = 2e-6;

/* In cells, on the map. */
typedef struct point {
    double x, y;
} point;

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static point point_of(const inspector *it, rp_pose pose) {
    const rp_pose origin = it->map.origin;
    const double c = cos(origin.yaw), s = sin(origin.yaw);
    const double x = pose.x - origin.x, y = pose.y - origin.y;
    return (point){(c * x + s * y) / it->map.resolution, (c * y - s * x) / it->map.resolution};
}

static point centre_of(rp_cell cell) { return (point){cell.x + 0.5, cell.y + 0.5}; }

static size_t cell_count(const inspector *it) {
    return (size_t)it->map.width * (size_t)it->map.height;
}

static size_t index_of(const inspector *it, rp_cell cell) {
    return (size_t)cell.y * (size_t)it->map.width + (size_t)cell.x;
}

static bool is_on_map(const inspector *it, rp_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < it->map.width && cell.y < it->map.height;
}

static bool is_obstacle(const inspector *it, size_t index) {
    const uint8_t value = ((const uint8_t *)it->map.data)[index];
    return value >= (it->map.format == RP_OCCUPANCY ? it->lethal_occupancy : RP_COST_LETHAL) ||
           it->marks[index] & KEPT_OUT;
}

static bool is_inscribed(const inspector *it, size_t index) {
    return it->map.format == RP_NAV2_COSTS &&
           ((const uint8_t *)it->map.data)[index] == RP_COST_INSCRIBED;
}

/* Geometry */

static double squared_distance_to_line(point p, point a, point b) {
    const double dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
    const double along = square > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / square : 0;
    const double t = greater(0, lesser(1, along));
    const double x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
    return x * x + y * y;
}

static double squared_distance_to_cell(point p, rp_cell cell) {
    const double x = greater(0, fabs(p.x - cell.x - 0.5) - 0.5);
    const double y = greater(0, fabs(p.y - cell.y - 0.5) - 0.5);
    return x * x + y * y;
}

/* No axis parts the two: neither of the map's, nor the one across the line. */
static bool crosses_cell(point a, point b, rp_cell cell) {
    const point middle = centre_of(cell);
    const double dx = b.x - a.x, dy = b.y - a.y;
    return greater(a.x, b.x) >= cell.x && lesser(a.x, b.x) <= cell.x + 1 &&
           greater(a.y, b.y) >= cell.y && lesser(a.y, b.y) <= cell.y + 1 &&
           fabs(dx * (middle.y - a.y) - dy * (middle.x - a.x)) <= (fabs(dx) + fabs(dy)) / 2;
}

static bool comes_within(point a, point b, rp_cell cell, double reach) {
    if (squared_distance_to_line(centre_of(cell), a, b) > (reach + 1) * (reach + 1)) return false;
    double least = lesser(squared_distance_to_cell(a, cell), squared_distance_to_cell(b, cell));
    for (int32_t y = cell.y; y <= cell.y + 1; y++)
        for (int32_t x = cell.x; x <= cell.x + 1; x++)
            least = lesser(least, squared_distance_to_line((point){x, y}, a, b));
    return least < reach * reach || crosses_cell(a, b, cell);
}

/* The cells of the map, from `low` up to `end`, that hold all that is within reach of a line. */
typedef struct window {
    rp_cell low, end;
} window;

static window window_round(const inspector *it, point a, point b, double reach) {
    const double width = it->map.width, height = it->map.height;
    return (window){{(int32_t)lesser(width, greater(0, lesser(a.x, b.x) - reach)),
                     (int32_t)lesser(height, greater(0, lesser(a.y, b.y) - reach))},
                    {(int32_t)greater(0, lesser(width, greater(a.x, b.x) + reach + 1)),
                     (int32_t)greater(0, lesser(height, greater(a.y, b.y) + reach + 1))}};
}

static bool is_clear(const inspector *it, point a, point b, double tie) {
    const double reach = it->radius / it->map.resolution + tie;
    if (!(lesser(a.x, b.x) >= reach && greater(a.x, b.x) <= it->map.width - reach &&
          lesser(a.y, b.y) >= reach && greater(a.y, b.y) <= it->map.height - reach))
        return false;
    const window near = window_round(it, a, b, reach);
    for (rp_cell at = near.low; at.y < near.end.y; at.y++)
        for (at.x = near.low.x; at.x < near.end.x; at.x++) {
            const size_t index = index_of(it, at);
            if (is_obstacle(it, index) ? comes_within(a, b, at, reach)
                                       : is_inscribed(it, index) && crosses_cell(a, b, at))
                return false;
        }
    return true;
}

static void mark_swath(inspector *it, point a, point b, uint8_t mark) {
    const double reach = it->tool_width / 2 / it->map.resolution + RIM_TIE;
    const window near = window_round(it, a, b, reach);
    for (rp_cell at = near.low; at.y < near.end.y; at.y++)
        for (at.x = near.low.x; at.x < near.end.x; at.x++) {
            const size_t index = index_of(it, at);
            if (!(it->marks[index] & mark) && !is_obstacle(it, index) &&
                squared_distance_to_line(centre_of(at), a, b) <= reach * reach)
                it->marks[index] |= mark;
        }
}

/* Zones */

static void mark_zone(inspector *it, const rp_coverage_zone *zone) {
    point *const corners = calloc(zone->count, sizeof *corners);
    if (!corners) abort();
    for (size_t i = 0; i < zone->count; i++) corners[i] = point_of(it, zone->corners[i]);
    for (rp_cell at = {}; at.y < it->map.height; at.y++)
        for (at.x = 0; at.x < it->map.width; at.x++) {
            const point p = centre_of(at);
            bool inside = false, touched = false;
            for (size_t i = 0; i < zone->count; i++) {
                const point a = corners[i], b = corners[(i + 1) % zone->count];
                if ((a.y > p.y) != (b.y > p.y))
                    inside ^= p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
                touched |= zone->keep_out && crosses_cell(a, b, at);
            }
            if (inside || touched)
                it->marks[index_of(it, at)] |= zone->keep_out ? KEPT_OUT : WANTED;
        }
    free(corners);
}

inspector new_inspector(const rp_costmap *map, const rp_coverage_def *def) {
    inspector it = {.map = *map,
                    .radius = def->radius + def->wall_gap,
                    .tool_width = isnan(def->tool_width) ? 2 * def->radius : def->tool_width,
                    .lethal_occupancy = def->lethal_occupancy};
    it.marks = calloc(cell_count(&it), 1);
    if (!it.marks) abort();
    bool all_wanted = true;
    for (size_t i = 0; i < def->zone_count; i++) {
        mark_zone(&it, &def->zones[i]);
        all_wanted &= def->zones[i].keep_out;
    }
    for (size_t i = 0; all_wanted && i < cell_count(&it); i++) it.marks[i] |= WANTED;
    return it;
}

void free_inspector(inspector *it) {
    free(it->marks);
    *it = (inspector){};
}

bool disc_is_clear(const inspector *it, rp_pose from, rp_pose to) {
    return is_clear(it, point_of(it, from), point_of(it, to), 0);
}

size_t first_collision(const inspector *it, const rp_pose *poses, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!disc_is_clear(it, poses[i], poses[i + 1 < count ? i + 1 : i])) return i;
    return count;
}

/* The nearest centre that the robot can move straight to, of the nine round it. */
static bool find_first_cell(const inspector *it, point from, rp_cell *first) {
    double least = INFINITY;
    const window near = window_round(it, from, from, 1);
    for (rp_cell at = near.low; at.y < near.end.y; at.y++)
        for (at.x = near.low.x; at.x < near.end.x; at.x++) {
            const double distance = squared_distance_to_line(centre_of(at), from, from);
            if (distance >= least || !is_clear(it, from, centre_of(at), TIE)) continue;
            least = distance;
            *first = at;
        }
    return isfinite(least);
}

bool survey_floor(inspector *it, rp_pose start) {
    rp_cell first = {};
    if (!find_first_cell(it, point_of(it, start), &first)) return false;
    rp_cell *const queue = malloc(cell_count(it) * sizeof *queue);
    if (!queue) abort();
    for (size_t i = 0; i < cell_count(it); i++) it->marks[i] &= KEPT_OUT | WANTED | SWEPT;
    queue[0] = first;
    it->marks[index_of(it, first)] |= VISITED;
    for (size_t next = 0, count = 1; next < count; next++) {
        const rp_cell at = queue[next];
        const rp_cell beside[] = {
            {at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}};
        mark_swath(it, centre_of(at), centre_of(at), FLOOR);
        for (const rp_cell *to = beside; to < beside + 4; to++) {
            if (!is_on_map(it, *to) || it->marks[index_of(it, *to)] & VISITED) continue;
            it->marks[index_of(it, *to)] |= VISITED;
            if (is_clear(it, centre_of(*to), centre_of(*to), TIE)) queue[count++] = *to;
        }
    }
    free(queue);
    return true;
}

void sweep_line(inspector *it, rp_pose from, rp_pose to) {
    mark_swath(it, point_of(it, from), point_of(it, to), SWEPT);
    it->length += hypot(to.x - from.x, to.y - from.y);
}

void sweep_path(inspector *it, const rp_pose *poses, size_t count) {
    for (size_t i = 0; i < count; i++) sweep_line(it, poses[i], poses[i + 1 < count ? i + 1 : i]);
}

static rp_floor_state state_at(const inspector *it, size_t index) {
    const uint8_t marks = it->marks[index];
    if (!(marks & WANTED)) return RP_NOT_FLOOR;
    if (marks & SWEPT) return RP_SWEPT;
    if (is_obstacle(it, index)) return RP_NOT_FLOOR;
    return marks & FLOOR ? RP_LEFT : RP_OUT_OF_REACH;
}

rp_floor_state inspected_state(const inspector *it, rp_cell cell) {
    return state_at(it, index_of(it, cell));
}

inspection inspect(const inspector *it) {
    double counts[RP_OUT_OF_REACH + 1] = {}, floor = 0;
    for (size_t i = 0; i < cell_count(it); i++) {
        counts[state_at(it, i)]++;
        floor += (it->marks[i] & (FLOOR | WANTED)) == (FLOOR | WANTED);
    }
    const double area = it->map.resolution * it->map.resolution;
    return (inspection){
        .areas = {counts[RP_SWEPT] * area, counts[RP_LEFT] * area, counts[RP_OUT_OF_REACH] * area},
        .floor = floor * area,
        .share = floor > 0 ? (floor - counts[RP_LEFT]) / floor : 1,
        .overhead = it->length * it->tool_width / (floor * area)};
}
