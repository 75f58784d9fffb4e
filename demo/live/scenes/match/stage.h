/* How the match scene is shown and handled. */
#ifndef DEMO_LIVE_SCENES_MATCH_STAGE_H
#define DEMO_LIVE_SCENES_MATCH_STAGE_H

#include "live/scenes/battlefield/stage.h"
#include "live/scenes/match/match.h"

constexpr colour INK_PENDING = 0xffa9e4;

extern const control match_help[];

void draw_match(app *it, painter *brush);
void draw_match_figures(app *it, painter *brush, box *room);
void command_match(app *it, gesture made);

#endif
