/* `replan-demo`: each frame takes in events, advances the simulation, and draws it. */
#include "live/launch.h"
#include "live/printout.h"
#include "live/ui/draw.h"
#include "live/ui/events.h"
#include "live/window.h"

constexpr int FRAMES_A_SECOND = 60;
constexpr int MOST_FRAMES_MADE_UP = 4;
constexpr int UNSEEN_FRAMES = 300;

/* A* may run until so many seconds into a frame, which leaves time to show the picture. */
constexpr double ASTAR_DEADLINE = 0.009;

typedef struct show {
    launch asked;
    app app;
    painter brush;
    window window;
    frame_times frames;
    trace_line last_trace;
} show;

static void take_events(show *it) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) handle_event(&it->app, &event, window_density(&it->window));
    app_resize(&it->app, window_size(&it->window));
}

static bool play_frame(show *it, double frames, problem *why) {
    if (it->window.frame) take_events(it);
    if (!painter_prepare(&it->brush, it->app.size, it->app.unit, why)) return false;
    const instant began = now();
    app_advance(&it->app, frames);
    if (!draw_app(&it->app, &it->brush)) return fail_with(why, RP_OUT_OF_MEMORY);
    run_astar(it->app.world, ASTAR_DEADLINE - seconds_since(began));
    if (it->window.frame && !window_show(&it->window, &it->brush.page, why)) return false;
    count_frame(&it->frames, seconds_since(began));
    if (it->asked.trace) print_trace(&it->app, &it->last_trace);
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

static bool play_counted(show *it, problem *why) {
    do {
        if (!play_frame(it, 1, why)) return false;
    } while (it->frames.count < it->asked.frames && !it->app.done);
    print_summary(it->app.world, it->frames);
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
