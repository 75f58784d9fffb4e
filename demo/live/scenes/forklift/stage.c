/* The forklift scene's part of the panel. */
#include "live/scenes/forklift/picture.h"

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

void draw_forklift_figures(app *it, painter *brush, box *room) {
    static const swatch key[] = {{INK_START, INK_START, "path forwards"},
                                 {INK_CLEAR, INK_CLEAR, "clear rollout"},
                                 {INK_REVERSING, INK_REVERSING, "path backwards"},
                                 {INK_BLOCKED, INK_BLOCKED, "blocked rollout"},
                                 {INK_PERSON, INK_PERSON, "person"},
                                 {INK_TAKEN, INK_TAKEN, "chosen rollout"}};
    const shift *const job = it->world->state;
    const autopilot *const pilot = &it->world->driver.pilot;
    draw_tick_times(it, brush, room, 150);
    draw_figure(brush, take(brush, room, FIGURE_LINE), "The forklift is", INK_TEXT,
                activity(it->world));
    draw_measure(brush, room, "Speed", pilot->velocity.speed, "m/s");
    draw_measure(brush, room, "Path left", pilot->path.length, "m");
    draw_count(brush, room, "Rollouts", pilot->command.rollout_count);
    draw_count(brush, room, "Replans on the way", job->replans);
    draw_count(brush, room, "Deliveries", job->deliveries);
    draw_rule(brush, room);
    draw_swatches(brush, room, key, COUNT_OF(key));
}
