/* A fleet's picture: each agent's path in a colour of its own, from a ring to a disc. */
#include "cli/fleet.h"
#include "cli/picture.h"

/* Steps of the golden ratio keep near numbers far apart. */
static double share_of(uint32_t agent, double salt) {
    return fmod((agent + salt) * 0.6180339887, 1);
}

/* Each is shifted a little within its cells, so that paths along one lane all show. */
static point pixel_of(viewport view, rp_cell cell, uint32_t agent) {
    const double shift = 0.5 * share_of(agent * 7, 0.3) - 0.25;
    return to_pixel(view, (point){cell.x + 0.5 + shift, cell.y + 0.5 + shift});
}

static void draw_trail(canvas *page, viewport view, rp_timed_path path, uint32_t agent,
                       double opacity) {
    const colour ink = faded(ramp_colour(share_of(agent, 0)), opacity);
    for (size_t step = 1; step < path.count; step++)
        if (!same_cell(path.cells[step - 1], path.cells[step]))
            draw_line(page, pixel_of(view, path.cells[step - 1], agent),
                      pixel_of(view, path.cells[step], agent), clamp(view.scale / 10, 1, 3), ink);
}

static void draw_agents(const fleet_job *job, const rp_timed_path *paths, canvas *page,
                        viewport view) {
    const double opacity = clamp(8 / sqrt(job->agents), 0.3, 1),
                 radius = MAX(0.36 * view.scale, 1.5);
    for (uint32_t agent = 0; paths && agent < job->agents; agent++) {
        rp_timed_path path = paths[agent];
        if (job->asked->steps && path.count > LONGEST_TRAIL)
            path = (rp_timed_path){path.cells + path.count - LONGEST_TRAIL, LONGEST_TRAIL};
        draw_trail(page, view, path, agent, opacity);
    }
    for (uint32_t agent = 0; agent < job->agents; agent++) {
        const rp_scenario *const line = &job->lines->items[agent];
        const colour ink = mix(ramp_colour(share_of(agent, 0)), INK_PATH, 64);
        const rp_cell last = paths ? paths[agent].cells[paths[agent].count - 1] : line->goal;
        draw_disc(page, to_pixel(view, centre_of(last)), 0.75 * radius, ink);
        if (!job->asked->steps)
            draw_ring(page, to_pixel(view, centre_of(line->start)), radius, MAX(radius / 5, 1),
                      ink);
    }
}

bool save_fleet_picture(const fleet_job *job, const rp_timed_path *paths, problem *why) {
    if (!job->asked->picture) return true;
    input file = job->map.input;
    canvas page = {};
    viewport view;
    bool saved = file.format->draw(&(scenery){.search = &(search){.on = &file}}, &page, &view, why);
    if (saved) draw_agents(job, paths, &page, view);
    saved = saved && canvas_save_png(&page, job->asked->picture, why);
    canvas_destroy(&page);
    return saved;
}
