/* How the scenes with one unit and one goal are shown and handled. */
#include "live/scenes/journey/journey.h"
#include "live/scenes/journey/method.h"
#include "live/scenes/stages.h"
#include "live/ui/editing.h"

/* The map */

static void draw_trail(const app *it, canvas *page) {
    enum { STRIDE = 3 };
    const point *const trail = it->world->trail;
    for (int i = 0; i + STRIDE < TRAIL_LENGTH; i += STRIDE) {
        const double youth = 1 - (double)i / TRAIL_LENGTH;
        draw_line(page, to_pixel(it->view, trail[i]), to_pixel(it->view, trail[i + STRIDE]),
                  5 * youth * it->unit, mix(INK_START, INK_GROUND, (uint32_t)(150 - 100 * youth)));
    }
}

static void draw_journey(const app *it, canvas *page) {
    const world *const on = it->world;
    const viewport view = it->view;
    const point unit = to_pixel(view, on->shown_unit), goal = to_pixel(view, on->goal);
    draw_obstacles(it, page);
    if (on->eye.range)
        draw_ring(page, unit, on->eye.range * view.scale, it->unit, faded(INK_START, 0.6));

    draw_trail(it, page);
    draw_path(page, view, on->driver.path.items, on->driver.path.count, 3 * it->unit, INK_PATH);
    draw_goal(page, goal, 9 * it->unit);
    draw_start(page, unit, MAX(8 * it->unit, on->body * view.scale));
    const rp_status status = on->driver.status;
    if (status == RP_START_BLOCKED || status == RP_NO_PATH)
        draw_ring(page, unit, 21 * it->unit, 3 * it->unit, INK_ALARM);
    if (status == RP_GOAL_BLOCKED || status == RP_NO_PATH)
        draw_ring(page, goal, 21 * it->unit, 3 * it->unit, INK_ALARM);
    draw_edit_aim(it, page);
}

/* The panel */

static label cost_label(const navigator *driver) {
    if (driver->status == RP_PENDING)
        return is_indexing(driver) ? (label){"indexing"} : (label){"searching"};
    return driver->status == RP_OK ? labelled("%.1f", driver->cost) : (label){"none"};
}

static label quality_label(const navigator *driver) {
    if (driver->status != RP_OK) return (label){"–"};
    if (driver->stats.quality == RP_WITHIN_FACTOR)
        return labelled("within %.3f×", rounded_bound(driver->stats.factor));
    return driver->stats.quality == RP_OPTIMAL ? (label){"optimal"} : (label){"any path"};
}

static void add_race(const world *on, report *out) {
    const tally recent = recent_tally(&on->timings);
    const double ratio = mean_astar_seconds(recent) / mean_seconds(recent);
    if (isfinite(ratio)) out->verdict = labelled("%.*f× as fast as A*", ratio < 9.95, ratio);
    const bool sampled = 10 * recent.astar_count < 9 * recent.count;
    add_coloured_figure(out, sampled ? "A* from scratch, sampled" : "A* from scratch",
                        duration_label(mean_astar_seconds(recent)), INK_FROM_SCRATCH);
}

static void add_answer(const world *on, report *out) {
    add_figure(out, "Cost of the path", cost_label(&on->driver));
    add_figure(out, "Quality", quality_label(&on->driver));
    add_figure(out, "Last plan", on->from_scratch ? (label){"from scratch"} : (label){"a repair"});
    add_figure(out, "Its work", count_label(on->driver.stats.work));
    if (on->driver.index)
        add_figure(out, "Index's part of the time",
                   duration_label(mean_index_seconds(recent_tally(&on->timings))));
}

static void add_map_symbols(const world *on, report *out) {
    add_ground(out, out->map.heaviest);
    if (on->def.scene == &terrain_scene) add_cell(out, "rough ground", ROUGH_WEIGHT, MARK_NONE);
    if (on->driver.robot) add_cell(out, "out of reach", RP_BLOCKED, MARK_NO_OBSTACLE);
    if (on->driver.robot && on->driver.unknown == RP_UNKNOWN_LAST_RESORT)
        add_cell(out, "unknown", RP_BLOCKED, MARK_UNKNOWN);
    if (on->eye.range == 0) return;
    add_symbol(out, "range of sight", ring_symbol, faded(INK_START, 0.6));
    add_cell(out, "unseen ground", out->map.lightest, MARK_UNSEEN);
    add_cell(out, "unseen wall", out->map.lightest, MARK_UNSEEN_WALL);
}

static void describe_journey(const app *it, report *out) {
    const world *const on = it->world;
    const method how = on->def.method;
    add_method_buttons(it, out);
    add_race(on, out);
    add_answer(on, out);

    add_search(out, &it->search, may_repair(how.algorithm));
    add_symbol(out, "unit", unit_symbol, INK_START);
    add_symbol(out, "goal", goal_symbol, INK_GOAL);
    add_symbol(out, "path", line_symbol, INK_PATH);
    const char *const obstacle_name = on->def.scene == &maze_scene ? "door"
                                      : on->driver.robot           ? "person"
                                                                   : "obstacle";
    if (on->obstacle_count > 0) add_symbol(out, obstacle_name, dot_symbol, INK_OBSTACLE);
    add_map_symbols(on, out);
    if (uses_landmarks(how)) add_symbol(out, "landmark", landmark_symbol, INK_INDEX);
    if (how.algorithm != RP_HIERARCHICAL) return;
    add_symbol(out, "portal", portal_symbol, INK_INDEX);
    add_symbol(out, "corridor", frame_symbol, INK_CORRIDOR);
}

/* The stages */

#define JOURNEY                                                                                    \
    .mouse = &editing_mouse, .draw = draw_journey, .describe = describe_journey,                   \
    .press = change_method

const stage traffic_stage = {
    &traffic_scene, "Obstacles roam the streets, and the path is planned again on every tick.",
    "pause, and draw a wall across the path.", JOURNEY};

const stage fog_stage = {
    &fog_scene, "The unit takes unseen ground to be open, and replans as it finds the walls.",
    "drag the goal to another cave.", JOURNEY};

const stage maze_stage = {&maze_scene,
                          "Doors open and shut, and one door can change the whole path.",
                          "erase a wall to make a short cut.", JOURNEY};

const stage chase_stage = {&chase_scene,
                           "The goal runs away, so that every cost to it keeps changing.",
                           "press A until it says Automatic, and watch the time.", JOURNEY};

const stage robot_stage = {&robot_scene, "A round robot keeps its distance from walls and people.",
                           "drag a person into its aisle.", JOURNEY};

const stage city_stage = {&city_scene,
                          "A million cells and 500 obstacles, with a plan on every tick.",
                          "turn the wheel to look closer.", JOURNEY};

const stage terrain_stage = {&terrain_scene, "Heavy ground makes a search spread widely.",
                             "press L for landmarks, and then A for the hierarchy.", JOURNEY};

const stage file_stage = {&file_scene, "Your map, with obstacles let loose on it.",
                          "drag the unit or the goal to where you want them.", JOURNEY};
