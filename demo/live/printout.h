/* What the demo prints, for people and for scripts. */
#ifndef DEMO_LIVE_PRINTOUT_H
#define DEMO_LIVE_PRINTOUT_H

#include "live/ui/app.h"

typedef struct frame_times {
    int64_t count, late; /* the late ones took over 16 ms */
    double seconds, slowest;
} frame_times;

void count_frame(frame_times *frames, double seconds);
void print_summary(const world *on, frame_times frames);

typedef struct trace_line {
    char text[256];
} trace_line;

/* Prints the state if it differs from `last`, which it then replaces. */
void print_trace(const app *state, trace_line *last);

#endif
