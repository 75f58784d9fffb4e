/* How the vacuum's flat is handled, and its part of the panel. */
#include "live/scenes/stages.h"
#include "live/scenes/vacuum/picture.h"
#include "live/ui/editing.h"

static void grab(cleaning *job, point at) {
    job->held = furniture_at(&job->rooms, at);
    if (job->held) job->grip = (point){at.x - job->held->area.x, at.y - job->held->area.y};
}

static void rearrange_flat(app *it, gesture made) {
    cleaning *const job = it->world->state;
    if (made.phase == RELEASE)
        job->held = nullptr;
    else if (job->held)
        drag_furniture(
            it->world, &job->rooms, job->held,
            cell_at((point){made.to.x - job->grip.x + 0.5, made.to.y - job->grip.y + 0.5}));
    else if (brush_radius(it) > 0)
        paint_stroke(it, made);
    else if (made.phase == PRESS)
        grab(job, made.to);
}

static void describe_vacuum(const app *it, report *out) {
    const cleaning *const job = it->world->state;
    add_figure(
        out, "The vacuum is",
        labelled("%s", is_stranded(job) ? "out of charge" : rp_coverage_phase_name(job->phase)));
    add_figure(out, "Swept", amount_label(job->areas.covered, "m²"));
    add_figure(out, "Left to sweep", amount_label(job->areas.left, "m²"));
    add_figure(out, "Out of reach", amount_label(job->areas.unreachable, "m²"));
    add_figure(out, "Battery, good for", amount_label(job->range, "m"));
    add_figure(out, "Path to the dock", amount_label(job->way_home, "m"));
    add_figure(out, "Charges", count_label(job->charges));
    add_figure(out, "Replans", count_label(job->plans - (job->plans > 0)));

    add_symbol(out, "vacuum", dot_symbol, INK_START);
    add_symbol(out, "dock", patch_symbol, INK_GOAL);
    add_symbol(out, "path", line_symbol, INK_PATH);
    add_symbol(out, "rest of the plan", line_symbol, INK_LATER_PATH);
    add_symbol(out, "swept", patch_symbol, INK_SWEPT);
    add_symbol(out, "left to sweep", patch_symbol, INK_GROUND);
    add_symbol(out, "out of reach", patch_symbol, INK_OUT_OF_REACH);
    add_cell(out, "wall", RP_BLOCKED, MARK_NONE);
}

static const mouse_use mouse = {
    rearrange_flat,
    SELECT_TOOL,
    {[SELECT_TOOL] = "move furniture", [WALL_TOOL] = "draw walls", [ERASE_TOOL] = "erase"},
    "erase"};

const stage vacuum_stage = {
    .scene = &vacuum_scene,
    .shows = "A vacuum sweeps all that it can reach, and goes back to charge in time.",
    .to_try = "drag the cupboard away from the red room.",
    .mouse = &mouse,
    .draw = draw_flat,
    .describe = describe_vacuum,
};
