#include "live/ui/editing.h"

enum { END_REACH = 15, OBSTACLE_REACH = 2 }; /* in units of the layout */

const control editing_help[] = {{"Drag", "paint, or move anything"},
                                {"Right drag", "erase"},
                                {"W H E P  [ ]", "tool, brush size"},
                                {"A, L", "algorithm, landmarks"},
                                {nullptr, nullptr}};

static double in_cells(const app *it, double units) { return units * it->unit / it->view.scale; }

/* A stroke is never so thin that it has gaps, and one pass of the eraser undoes it. */
double brush_radius(const app *it, bool erasing) {
    return (erasing ? 1.5 : 1) * MAX(in_cells(it, it->brush), 0.75);
}

point *end_at(const app *it, point on_map) {
    world *const on = it->world;
    const double to_unit = distance(on_map, on->shown_unit), to_goal = distance(on_map, on->goal);
    if (MIN(to_unit, to_goal) > MAX(in_cells(it, END_REACH), 0.5)) return nullptr;
    return to_unit < to_goal ? &on->unit : &on->goal;
}

obstacle *obstacle_to_grab(const app *it, point on_map) {
    return end_at(it, on_map) ? nullptr
                              : obstacle_at(it->world, on_map, in_cells(it, OBSTACLE_REACH));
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

void edit_world(app *it, gesture made) {
    if (made.phase == RELEASE) {
        hold(it, nullptr, nullptr);
        return;
    }
    const bool erasing = made.secondary || it->tool == ERASE_TOOL;
    if (made.phase == PRESS && !erasing)
        hold(it, end_at(it, made.to), obstacle_to_grab(it, made.to));

    if (it->held_end) {
        if (made.phase == DRAG) world_move_end(it->world, it->held_end, made.to);
    } else if (it->held_obstacle) {
        drag_obstacle(it->world, it->held_obstacle, made);
    } else {
        const material with = erasing ? GROUND : it->tool == HEAVY_TOOL ? HEAVY : WALL;
        world_paint(it->world, made.from, made.to, brush_radius(it, erasing), with);
    }
}
