/* `replan-demo`: each frame takes in events, advances the simulation, and draws it. */
#include "live/ui/draw.h"
#include "live/ui/events.h"
#include "live/launch.h"
#include "live/window.h"

#include <inttypes.h>
#include <string.h>

constexpr int FRAMES_A_SECOND = 60;
constexpr int MOST_FRAMES_MADE_UP = 4;
constexpr int UNSEEN_FRAMES = 300;

/* Seconds into a frame. A* may run until the first, which leaves time to show the picture. */
static const double astar_deadline = 0.009, frame_deadline = 0.016;

typedef struct show {
    launch asked;
    app app;
    painter brush;
    window window;
    int64_t frames, late_frames;
    double seconds, slowest_frame;
    char last_trace[256];
} show;

static void take_events(show *it) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) handle_event(&it->app, &event, window_density(&it->window));
    app_resize(&it->app, window_size(&it->window));
}

/* Places are in the window's pixels, so that a script can aim the mouse at them. */
static void trace(show *it) {
    const app *const state = &it->app;
    const world *const on = state->world;
    const point start = to_pixel(state->view, on->unit), goal = to_pixel(state->view, on->goal);
    char line[sizeof it->last_trace];
    (void)snprintf(line, sizeof line,
                   "scene=%s algorithm=%s landmarks=%d tick=%" PRIu64
                   " status=%s cost=%.3f start_x=%.0f "
                   "start_y=%.0f goal_x=%.0f goal_y=%.0f scale=%.2f\n",
                   on->def.scene->name, rp_algorithm_name(on->def.method.algorithm),
                   uses_landmarks(on->def.method), on->tick, rp_status_name(on->driver.status),
                   on->driver.cost, start.x, start.y, goal.x, goal.y, state->view.scale);
    if (strcmp(line, it->last_trace) == 0) return;
    memcpy(it->last_trace, line, sizeof line);
    (void)fputs(line, stdout);
    (void)fflush(stdout);
}

static bool play_frame(show *it, double frames, problem *why) {
    if (it->window.frame) take_events(it);
    if (!painter_prepare(&it->brush, it->app.size, it->app.unit, why)) return false;
    const instant began = now();
    app_advance(&it->app, frames);
    if (!draw_app(&it->app, &it->brush)) return fail_with(why, RP_OUT_OF_MEMORY);
    run_astar(it->app.world, astar_deadline - seconds_since(began));
    if (it->window.frame && !window_show(&it->window, &it->brush.page, why)) return false;
    const double seconds = seconds_since(began);
    it->frames++;
    it->late_frames += seconds > frame_deadline;
    it->seconds += seconds;
    it->slowest_frame = MAX(it->slowest_frame, seconds);
    if (it->asked.trace) trace(it);
    return true;
}

static bool play_until_closed(show *it, problem *why) {
    for (double frames = 1; !it->app.done;) {
        const instant began = now();
        if (!play_frame(it, frames, why)) return false;
        const double spare = 1.0 / FRAMES_A_SECOND - seconds_since(began);
        if (spare > 0.002) SDL_Delay((Uint32)(1000 * spare));
        frames = clamp(FRAMES_A_SECOND * seconds_since(began), 0, MOST_FRAMES_MADE_UP);
        if (fabs(frames - 1) < 0.1) frames = 1; /* an even beat matters more than exact time */
    }
    return true;
}

static void print_figures(const show *it) {
    const world *const on = it->app.world;
    const tally sum = on->timings.total;
    printf("scene       %s: %dx%d cells, %zu obstacles\n", on->def.scene->name, on->width,
           on->height, on->obstacle_count);
    printf("frames      %" PRId64 ": mean %.2f ms, slowest %.2f ms, %" PRId64 " over 16 ms\n",
           it->frames, 1e3 * it->seconds / (double)it->frames, 1e3 * it->slowest_frame,
           it->late_frames);
    printf("replans     %" PRIu64 " by %s%s: mean %.1f us\n", sum.count,
           rp_algorithm_name(on->def.method.algorithm),
           uses_landmarks(on->def.method) ? " with landmarks" : "",
           sum.count ? 1e6 * mean_seconds(sum) : 0);
    if (on->driver.index && sum.count > 0)
        printf("index       mean %.1f us of that, to refresh it\n", 1e6 * mean_index_seconds(sum));
    if (sum.astar_count == 0) return;
    printf("A*          %" PRIu64 " of those from scratch: mean %.1f us, %.1f times as long\n",
           sum.astar_count, 1e6 * mean_astar_seconds(sum),
           mean_astar_seconds(sum) / mean_seconds(sum));
    if (on->timings.worst_excess > 0)
        printf("excess      at worst %.2f%% over the cost that A* found\n",
               100 * on->timings.worst_excess);
    printf("mismatches  %" PRIu64 "\n", on->timings.mismatches);
}

static bool play_counted(show *it, problem *why) {
    do {
        if (!play_frame(it, 1, why)) return false;
    } while (it->frames < it->asked.frames && !it->app.done);
    print_figures(it);
    return true;
}

static bool run(show *it, problem *why) {
    launch *const asked = &it->asked;
    if (!app_init(&it->app, asked->world, asked->size, why) ||
        !window_open(&it->window, asked->size, !asked->size_given && !asked->frames, !asked->frames,
                     why))
        return false;
    it->app.paused = asked->paused;
    if (it->app.notice[0]) (void)fprintf(stderr, "replan-demo: %s\n", it->app.notice);
    if (!it->window.frame && !asked->frames) {
        printf("There is no display, so the scene plays unseen.\n");
        asked->frames = UNSEEN_FRAMES;
        if (!asked->screenshot) asked->screenshot = "replan-demo.png";
    }
    if (!(asked->frames ? play_counted : play_until_closed)(it, why)) return false;
    if (!asked->screenshot) return true;
    if (!canvas_save_png(&it->brush.page, asked->screenshot, why)) return false;
    printf("picture     %s\n", asked->screenshot);
    return true;
}

int main(int argc, char **argv) {
    show it = {};
    problem why;
    bool sound =
        read_launch(argc, argv, &it.asked, &why) && (it.asked.only_asking || run(&it, &why));
    if (sound && (fflush(stdout) != 0 || ferror(stdout)))
        sound = FAIL_USAGE(&why, "the output cannot be written");
    if (!sound) (void)fprintf(stderr, "replan-demo: %s\n", why.message);
    const bool mismatched = it.app.world && it.app.world->timings.mismatches > 0;
    painter_destroy(&it.brush);
    window_close(&it.window);
    app_destroy(&it.app);
    return sound ? mismatched : 2;
}
