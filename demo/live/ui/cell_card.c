/* The card by the pointer: what the search knows of that cell, in plain words. */
#include "common/robot_picture.h"
#include "live/ui/draw.h"

/* In units of the layout. */
constexpr int CARD_WIDTH = 330;
constexpr int PADDING = 10;
constexpr int LINE = 18;
constexpr int CLEARANCE = 14; /* from the path, which leaves room for the unit and the goal */

/* Where it goes */

static size_t count_covered(const app *it, box area) {
    const world *const on = it->world;
    const points *const path = &on->driver.path;
    const box near = box_grown(area, CLEARANCE * it->unit);
    size_t count = (size_t)box_holds(near, to_pixel(it->view, on->shown_unit)) +
                   (size_t)box_holds(near, to_pixel(it->view, on->goal));
    for (size_t i = 1; i < path->count; i++) {
        const point from = to_pixel(it->view, path->items[i - 1]);
        const point to = to_pixel(it->view, path->items[i]);
        const int steps = 1 + (int)(distance(from, to) / (CLEARANCE * it->unit));
        for (int step = 1; step <= steps; step++)
            count += box_holds(near, between(from, to, (double)step / steps));
    }
    return count;
}

/* The nearest place round the pointer that leaves the path in view, or else the most of it. */
static box place_card(const app *it, point size) {
    static const double gaps[] = {24, 80, 160, 280, 440};
    static const point ways[] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1},
                                 {0, 1}, {0, -1}, {1, 0},  {-1, 0}};
    const box room = box_grown(app_map_area(it), -4 * it->unit);
    box best = {room.x, room.y, size.x, size.y};
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(gaps) * COUNT_OF(ways) && least > 0; i++) {
        const double gap = gaps[i / COUNT_OF(ways)] * it->unit;
        const point way = ways[i % COUNT_OF(ways)];
        const point corner = {it->pointer.x + way.x * (gap + size.x / 2) - size.x / 2,
                              it->pointer.y + way.y * (gap + size.y / 2) - size.y / 2};
        const box area = {round(clamp(corner.x, room.x, room.x + room.width - size.x)),
                          round(clamp(corner.y, room.y, room.y + room.height - size.y)), size.x,
                          size.y};
        if (box_holds(box_grown(area, CLEARANCE * it->unit), it->pointer)) continue;
        const size_t covered = count_covered(it, area);
        if (covered >= least) continue;
        least = covered;
        best = area;
    }
    return best;
}

/* What it says */

static label cell_title(const world *on, rp_cell cell, uint8_t weight) {
    const rp_pose pose = point_in_world(&on->frame, centre_of(cell));
    const label place = on->driver.robot ? labelled("At %.4g, %.4g m", pose.x, pose.y)
                                         : labelled("Cell %d, %d", cell.x, cell.y);
    return weight == RP_BLOCKED ? labelled("%s  ·  blocked", place.text)
                                : labelled("%s  ·  weight %d", place.text, weight);
}

static const char *meaning_of(rp_cell_state state) {
    if (isinf(state.g) && isinf(state.rhs)) return "The search has not needed this cell.";
    if (isinf(state.g)) return "The search stopped just short of this cell.";
    /* Both were whole numbers, so that equal costs are equal here too. */
    if (state.g == state.rhs) return "They agree, so there is nothing to do here.";
    return state.rhs < state.g ? "A cheaper way is known, and g will fall if it matters."
                               : "g is too low, and will rise if the path comes here.";
}

static void draw_reading(painter *brush, point at, const char *name, double value,
                         const char *words) {
    const double u = brush->unit;
    const label number =
        isfinite(value) ? labelled("%.*f", value < 1e3 ? 2 : 0, value) : (label){"∞"};
    draw_text(brush, STRONG, at, LEFT, INK_TEXT, name);
    draw_text(brush, STRONG, (point){at.x + 84 * u, at.y}, RIGHT, INK_TEXT, number.text);
    draw_text(brush, SMALL, (point){at.x + 94 * u, at.y}, LEFT, INK_QUIET, words);
}

void draw_cell_card(const app *it, painter *brush, const map_picture *map) {
    const world *const on = it->world;
    const rp_cell cell = cell_at(to_map(it->view, it->pointer));
    if (!is_hovering(it) || !rect_holds(world_bounds(on), cell)) return;
    const rp_rect bounds = rp_grid_bounds(map->grid);
    const rp_cell on_grid = {bounds.x + cell.x, bounds.y + cell.y};
    rp_cell_state state;
    if (rp_grid_planner_inspect(map->planner, on_grid, &state) != RP_OK) return;

    const uint8_t weight = rp_grid_weight(map->grid, on_grid);
    const bool has_g = it->search.has_costs && !it->search.from_unit &&
                       on->driver.stats.algorithm != RP_HIERARCHICAL;
    const bool has_readings = has_g && weight != RP_BLOCKED;
    const double u = it->unit;
    const box area = place_card(
        it, (point){round(CARD_WIDTH * u), round(((has_readings ? 4 : 2) * LINE + PADDING) * u)});
    draw_card(brush, area);
    point at = {area.x + PADDING * u, area.y + (PADDING + LINE) * u / 2};
    const label title = cell_title(on, cell, weight);
    draw_text(brush, SMALL, at, LEFT, INK_QUIET, title.text);
    at.y += LINE * u;
    if (!has_readings) {
        draw_text(brush, SMALL, at, LEFT, INK_TEXT,
                  weight == RP_BLOCKED ? "No path passes here."
                                       : "This search gives no costs for single cells.");
        return;
    }
    /* A robot's costs are shown in metres of free space, as that of its path is. */
    const double worth = on->driver.robot ? on->frame.resolution / map->lightest : 1;
    draw_reading(brush, at, "g", worth * state.g, "cost to the goal, as last worked out");
    at.y += LINE * u;
    draw_reading(brush, at, "rhs", worth * state.rhs, "cost through the best neighbour now");
    at.y += LINE * u;
    draw_text(brush, SMALL, at, LEFT, INK_TEXT, meaning_of(state));
}
