/* How the forklift is handled, and its part of the panel. */
#include "live/scenes/forklift/picture.h"
#include "live/scenes/stages.h"
#include "live/ui/editing.h"

static const char *activity(const world *on) {
    const shift *const job = on->state;
    const autopilot *const pilot = &on->driver.pilot;
    if (pilot->planned == RP_PENDING) return "searching";
    if (pilot->path.count == 0) return "without a path";
    if (pilot->commanded != RP_OK) return "held up";
    if (is_on_errand(on)) return "going to your goal";
    if (pilot->path.arrived) return job->loaded ? "setting down" : "picking up";
    return job->loaded ? "carrying a pallet" : "fetching a pallet";
}

static void standing_symbol(canvas *page, box square, colour ink) {
    ring_symbol(page, box_grown(square, 1), INK_WALL_EDGE);
    dot_symbol(page, box_grown(square, -square.width / 6), ink);
}

static void describe_forklift(const app *it, report *out) {
    const shift *const job = it->world->state;
    const autopilot *const pilot = &it->world->driver.pilot;
    add_figure(out, "The forklift is", labelled("%s", activity(it->world)));
    add_figure(out, "Speed", amount_label(fabs(pilot->velocity.speed), "m/s"));
    add_figure(out, "Path left", amount_label(pilot->path.length, "m"));
    add_figure(out, "Rollouts, or moves tried", count_label(pilot->command.rollout_count));
    add_figure(out, "Replans on the way", count_label(job->replans));
    add_figure(out, "Deliveries", count_label(job->deliveries));

    add_symbol(out, "path", line_symbol, INK_PATH);
    add_symbol(out, "path in reverse", line_symbol, INK_REVERSING);
    add_symbol(out, "swept body", frame_symbol, faded(INK_START, 0.5));
    add_symbol(out, "chosen rollout", line_symbol, INK_TAKEN);
    add_symbol(out, "clear rollout", line_symbol, INK_CLEAR);
    add_symbol(out, "blocked rollout", line_symbol, INK_BLOCKED);
    add_symbol(out, "person", dot_symbol, INK_OBSTACLE);
    add_symbol(out, "standing still", standing_symbol, INK_OBSTACLE);
    add_symbol(out, "goal", goal_symbol, INK_GOAL);
    add_symbol(out, "bay", frame_symbol, INK_GOAL);
    add_symbol(out, "pallet", patch_symbol, INK_LOAD);
    add_ground(out, out->map.heaviest);
    add_cell(out, "out of reach", RP_BLOCKED, MARK_NO_OBSTACLE);
}

const stage forklift_stage = {
    .scene = &forklift_scene,
    .shows =
        "A forklift plans for its real body and load, and a controller drives it among people.",
    .to_try = "drag the goal, or wall up a door.",
    .mouse = &editing_mouse,
    .draw = draw_warehouse,
    .describe = describe_forklift,
};
