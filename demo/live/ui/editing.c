#include "live/ui/editing.h"

enum { END_REACH = 15, OBSTACLE_REACH = 2 }; /* in units of the layout */

static double in_cells(const app *it, double units) { return units * it->unit / it->view.scale; }

/* A stroke is never so thin that it has gaps, and one pass of the eraser undoes it. */
double brush_radius(const app *it) {
    if (!is_erasing(it) && it->tool != WALL_TOOL && it->tool != HEAVY_TOOL) return 0;
    return (is_erasing(it) ? 1.5 : 1) * MAX(in_cells(it, it->brush), 0.75);
}

static point *end_at(const app *it, point on_map) {
    world *const on = it->world;
    const double to_unit = distance(on_map, on->shown_unit), to_goal = distance(on_map, on->goal);
    if (MIN(to_unit, to_goal) > MAX(in_cells(it, END_REACH), 0.5)) return nullptr;
    return to_unit < to_goal ? &on->unit : &on->goal;
}

static obstacle *obstacle_to_grab(const app *it, point on_map) {
    return end_at(it, on_map) ? nullptr
                              : obstacle_at(it->world, on_map, in_cells(it, OBSTACLE_REACH));
}

static bool may_grab(const app *it) {
    return is_hovering(it) && !is_erasing(it) && it->tool != PAN_TOOL;
}

const point *end_in_reach(const app *it) {
    return may_grab(it) ? end_at(it, to_map(it->view, it->pointer)) : it->held_end;
}

const obstacle *obstacle_in_reach(const app *it) {
    return may_grab(it) ? obstacle_to_grab(it, to_map(it->view, it->pointer)) : it->held_obstacle;
}

static void hold(app *it, point *end, obstacle *which) {
    if (it->held_obstacle) it->held_obstacle->held = false;
    if (which) which->held = true;
    it->held_end = end;
    it->held_obstacle = which;
    it->world->held = end != nullptr;
}

static void drag_obstacle(world *on, obstacle *which, gesture made) {
    shape moved = which->shape;
    moved.core.x = clamp(moved.core.x + made.to.x - made.from.x, 0, on->width);
    moved.core.y = clamp(moved.core.y + made.to.y - made.from.y, 0, on->height);
    reshape_obstacle(on, which, moved);
}

void paint_stroke(app *it, gesture made) {
    const material with = is_erasing(it) ? GROUND : it->tool == HEAVY_TOOL ? HEAVY : WALL;
    if (brush_radius(it) > 0) world_paint(it->world, made.from, made.to, brush_radius(it), with);
}

void edit_world(app *it, gesture made) {
    if (made.phase == RELEASE) {
        hold(it, nullptr, nullptr);
        return;
    }
    if (made.phase == PRESS && !is_erasing(it))
        hold(it, end_at(it, made.to), obstacle_to_grab(it, made.to));

    if (it->held_end) {
        if (made.phase == DRAG) world_move_end(it->world, it->held_end, made.to);
    } else if (it->held_obstacle) {
        drag_obstacle(it->world, it->held_obstacle, made);
    } else {
        paint_stroke(it, made);
    }
}

const mouse_use editing_mouse = {edit_world, EDITING_TOOLS};
