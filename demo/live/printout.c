#include "live/printout.h"

#include <inttypes.h>
#include <string.h>

constexpr double FRAME_DEADLINE = 0.016;

void count_frame(frame_times *frames, double seconds) {
    frames->count++;
    frames->late += seconds > FRAME_DEADLINE;
    frames->seconds += seconds;
    frames->slowest = MAX(frames->slowest, seconds);
}

/* A scene that has its own planning keeps the method only to hand it on to the next. */
static bool has_landmarks(const world *on) {
    return on->driver.index && uses_landmarks(on->def.method);
}

void print_summary(const world *on, frame_times frames) {
    const tally sum = on->timings.total;
    printf("scene       %s: %dx%d cells", on->def.scene->name, on->width, on->height);
    if (on->obstacle_count > 0) printf(", %zu obstacles", on->obstacle_count);
    printf("\n");
    printf("frames      %" PRId64 ": mean %.2f ms, slowest %.2f ms, %" PRId64 " over 16 ms\n",
           frames.count, 1e3 * frames.seconds / (double)frames.count, 1e3 * frames.slowest,
           frames.late);
    printf("replans     %" PRIu64 " by %s%s: mean %.1f us\n", sum.count, planner_name(on),
           has_landmarks(on) ? " with landmarks" : "", sum.count ? 1e6 * mean_seconds(sum) : 0);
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

/* Places are in the window's pixels, so that a script can aim the mouse at them. */
void print_trace(const app *state, trace_line *last) {
    const world *const on = state->world;
    const point start = to_pixel(state->view, on->unit), goal = to_pixel(state->view, on->goal);
    char line[sizeof last->text];
    (void)snprintf(line, sizeof line,
                   "scene=%s algorithm=%s landmarks=%d tick=%" PRIu64
                   " status=%s cost=%.3f start_x=%.0f "
                   "start_y=%.0f goal_x=%.0f goal_y=%.0f scale=%.2f\n",
                   on->def.scene->name, planner_name(on), has_landmarks(on), on->tick,
                   rp_status_name(on->driver.status), on->driver.cost, start.x, start.y, goal.x,
                   goal.y, state->view.scale);
    if (strcmp(line, last->text) == 0) return;
    memcpy(last->text, line, sizeof line);
    (void)fputs(line, stdout);
    (void)fflush(stdout);
}
