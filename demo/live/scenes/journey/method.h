/* The user's choice of algorithm and landmarks. */
#ifndef DEMO_LIVE_SCENES_JOURNEY_METHOD_H
#define DEMO_LIVE_SCENES_JOURNEY_METHOD_H

#include "live/ui/report.h"

void add_method_buttons(const app *it, report *out);
/* A stage's `press`, for those buttons. */
void change_method(app *it, char key);

#endif
