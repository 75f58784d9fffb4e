#include "live/ui/app.h"

#include "common/map_files.h"
#include "live/scenes/journey/journey.h"

#include <stdlib.h>
#include <string.h>

constexpr int SLOWEST = -3;
constexpr int FASTEST = 3;
constexpr int MAP_MARGIN = 8;
constexpr int PAN_STEP = 60;
constexpr int LARGEST_CELL = 64;

static const double seconds_for_ticks = 0.03, glow_kept_each_tick = 0.88;

static const rp_algorithm algorithms[] = {RP_DSTAR_LITE,          RP_HIERARCHICAL, RP_AUTO,
                                          RP_DSTAR_LITE_PER_NODE, RP_ASTAR,        RP_DIJKSTRA};

static size_t tile_count(const world *on) {
    return (size_t)tiles_in(on->width) * (size_t)tiles_in(on->height);
}

box app_map_area(const app *it) {
    const double top = round(BAR_HEIGHT * it->unit);
    return (box){0, top, it->size.x - round(PANEL_WIDTH * it->unit), it->size.y - top};
}

static viewport fitted_view(const app *it) {
    const world *const on = it->world;
    box area = box_grown(app_map_area(it), -MAP_MARGIN * it->unit);
    const double scale = viewport_fitting(area, on->width, on->height, false).scale;
    if (floor(scale) > 0.9 * scale) { /* whole pixels look sharper, and are worth a little room */
        const double width = on->width * floor(scale), height = on->height * floor(scale);
        area = (box){round(area.x + (area.width - width) / 2),
                     round(area.y + (area.height - height) / 2), width, height};
    }
    return viewport_fitting(area, on->width, on->height, on->navigation->y_up);
}

static void fit_view(app *it) {
    it->view = fitted_view(it);
    it->view_moved = false;
}

void app_resize(app *it, point size) {
    it->size = size;
    it->unit = MAX(floor(20 * MIN(size.x / LAYOUT_WIDTH, size.y / LAYOUT_HEIGHT)) / 20, 0.25);
    if (it->world && !it->view_moved) fit_view(it);
}

void app_pan(app *it, point by) {
    it->view.origin = (point){it->view.origin.x + by.x, it->view.origin.y + by.y};
    it->view_moved = true;
}

void app_zoom(app *it, double factor) {
    const double fitted = fitted_view(it).scale;
    const point fixed = to_map(it->view, it->pointer);
    it->view.scale =
        clamp(it->view.scale * factor, fitted / 2, MAX(LARGEST_CELL * it->unit, fitted));
    const point strayed = to_pixel(it->view, fixed);
    app_pan(it, (point){it->pointer.x - strayed.x, it->pointer.y - strayed.y});
}

static void post_notice(app *it, const char *text) {
    (void)snprintf(it->notice, sizeof it->notice, "%s", text);
    it->noticed = now();
}

/* On failure the old world stays. */
static bool replace_world(app *it, world_def def, problem *why) {
    world *const fresh = world_create(&def, why);
    if (!fresh) return false;
    float *const glow = calloc(tile_count(fresh), sizeof *glow);
    if (!glow) {
        world_destroy(fresh);
        return fail_with(why, RP_OUT_OF_MEMORY);
    }
    app_destroy(it);
    it->world = fresh;
    it->glow = glow;
    if (def.file && def.file != it->file) (void)snprintf(it->file, sizeof it->file, "%s", def.file);
    it->def = def;
    it->def.file = it->file;
    for (it->stage = stages; it->stage->scene != def.scene;) it->stage++;
    it->mouse = HOVERING;
    it->held_end = nullptr;
    it->held_obstacle = nullptr;
    it->notice[0] = '\0';
    if (def.scene == &file_scene && fresh->navigation == &robot_navigation && isnan(def.radius)) {
        (void)FAIL_USAGE(why, "Assuming a robot of radius %g m; --radius sets another",
                         ASSUMED_RADIUS);
        post_notice(it, why->message);
    }
    fit_view(it);
    return true;
}

bool app_init(app *it, world_def def, point size, problem *why) {
    *it = (app){.brush = 7, .pointer = {-1, -1}};
    app_resize(it, size);
    return replace_world(it, def, why);
}

void app_destroy(app *it) {
    world_destroy(it->world);
    free(it->glow);
}

static void start_over(app *it, const scene *which, const char *file, uint64_t seed) {
    world_def def = {which, file, seed, it->def.method, it->def.radius};
    problem why;
    if (replace_world(it, def, &why)) return;
    if (why.status == RP_UNSUPPORTED && wants_index(def.method)) { /* then show it without one */
        def.method.landmarks = false;
        if (def.method.algorithm == RP_HIERARCHICAL) def.method.algorithm = RP_DSTAR_LITE;
        problem worse;
        if (!replace_world(it, def, &worse)) why = worse;
    }
    post_notice(it, why.message);
}

void app_open_file(app *it, const char *path) { start_over(it, &file_scene, path, it->def.seed); }

static void show_scene(app *it, int place, bool wrap) {
    const int count = (int)stage_count - (it->file[0] == '\0');
    if (wrap) place = (place + count) % count;
    if (place < count) start_over(it, stages[place].scene, it->file, it->def.seed);
}

static rp_status change_method(app *it, method how) {
    const rp_status status = world_set_method(it->world, how);
    if (status != RP_OK) return status;
    it->def.method = how;
    memset(it->glow, 0, tile_count(it->world) * sizeof *it->glow); /* it was another search's */
    return RP_OK;
}

/* Passes over those that the scene cannot use. */
static void next_algorithm(app *it) {
    method how = it->def.method;
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(algorithms); i++)
        if (algorithms[i] == how.algorithm) next = i + 1;
    rp_status status = RP_UNSUPPORTED;
    for (size_t i = 0; i < COUNT_OF(algorithms) && status == RP_UNSUPPORTED; i++) {
        how.algorithm = algorithms[(next + i) % COUNT_OF(algorithms)];
        status = change_method(it, how);
    }
    if (status != RP_OK) post_notice(it, rp_status_text(status));
}

static void toggle_landmarks(app *it) {
    const method how = {it->def.method.algorithm, !it->def.method.landmarks};
    const rp_status status = change_method(it, how);
    if (status == RP_UNSUPPORTED)
        post_notice(it, "This scene has no landmarks");
    else if (status != RP_OK)
        post_notice(it, rp_status_text(status));
    else if (how.landmarks && !uses_landmarks(how))
        post_notice(it, "This algorithm makes no use of landmarks; A picks another");
}

static void tick(app *it) {
    for (size_t i = 0; i < tile_count(it->world); i++)
        it->glow[i] = it->glow[i] < 0.01 ? 0 : (float)(glow_kept_each_tick * it->glow[i]);
    world_tick(it->world);
}

void app_obey(app *it, order given) {
    const int amount = given.amount;
    switch (given.action) {
    case NO_ACTION: break;
    case TOGGLE_PAUSE: it->paused = !it->paused; break;
    case STEP:
        it->paused = true;
        tick(it);
        break;
    case CHANGE_SPEED: it->speed = (int)clamp(it->speed + amount, SLOWEST, FASTEST); break;
    case RESET: start_over(it, it->def.scene, it->file, it->def.seed); break;
    case NEW_SEED: start_over(it, it->def.scene, it->file, it->def.seed + 1); break;
    case SHOW_SCENE: show_scene(it, amount, false); break;
    case NEXT_SCENE: show_scene(it, (int)(it->stage - stages) + amount, true); break;
    case NEXT_ALGORITHM: next_algorithm(it); break;
    case TOGGLE_LANDMARKS: toggle_landmarks(it); break;
    case NEXT_BUDGET:
        if (it->stage->next_budget) it->stage->next_budget(it->world);
        break;
    case HOLD_GROUND:
        if (it->stage->hold_ground) it->stage->hold_ground(it->world);
        break;
    case TOGGLE_FORMATION:
        if (it->stage->toggle_formation) it->stage->toggle_formation(it->world);
        break;
    case PICK_TOOL: it->tool = (tool)amount; break;
    case CHANGE_BRUSH: it->brush = clamp(it->brush * pow(1.3, amount), 2, 60); break;
    case PAN_ACROSS: app_pan(it, (point){-amount * PAN_STEP * it->unit, 0}); break;
    case PAN_DOWN: app_pan(it, (point){0, -amount * PAN_STEP * it->unit}); break;
    case FIT_VIEW: fit_view(it); break;
    case QUIT: it->done = true; break;
    }
}

void app_advance(app *it, double frames) {
    const instant began = now();
    if (!it->paused) it->ticks_owed += ldexp(frames, it->speed);
    const int ticks = (int)it->ticks_owed;
    it->ticks_owed -= ticks;
    /* A machine that cannot keep up plays slower, and stays responsive. */
    for (int i = 0; i < ticks && (i == 0 || seconds_since(began) < seconds_for_ticks); i++)
        tick(it);
    if (ticks == 0) world_settle(it->world);
}
