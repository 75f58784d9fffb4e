#include "live/ui/app.h"

#include "common/map_files.h"
#include "live/scenes/journey/journey.h"

#include <stdlib.h>

constexpr int SLOWEST = -3;
constexpr int FASTEST = 3;
constexpr int PAN_STEP = 60;

constexpr double SECONDS_FOR_TICKS = 0.03;

void app_notify(app *it, const char *text) {
    (void)snprintf(it->notice, sizeof it->notice, "%s", text);
    it->noticed = now();
}

map_picture app_picture(const app *it) {
    const world *const on = it->world;
    map_picture map = on->navigation->picture(&on->driver);
    map.marks = on->marks;
    map.farthest = on->farthest;
    if (it->stage->show_search) it->stage->show_search(it, &map);
    return map;
}

static void watch(void *watcher) {
    app *const it = watcher;
    const map_picture map = app_picture(it);
    watch_search(&it->search, it->world, &map);
}

/* The tool stays in hand while the mouse works the same way. */
static void enter_stage(app *it, const scene *which) {
    size_t place = 0;
    while (stages[place]->scene != which) place++;
    if (!it->stage || it->stage->mouse != stages[place]->mouse)
        it->tool = stages[place]->mouse->first_tool;
    it->stage = stages[place];
    it->mouse = HOVERING;
    it->held_end = nullptr;
    it->held_obstacle = nullptr;
    it->notice[0] = '\0';
    it->search.order = app_picture(it).order;
    it->world->watch = watch;
    it->world->watcher = it;
    watch(it);
    app_fit_view(it);
}

/* On failure the old world stays. */
static bool replace_world(app *it, world_def def, problem *why) {
    world *const fresh = world_create(&def, why);
    if (!fresh) return false;
    search_watch search;
    if (!start_watch(&search, fresh)) {
        world_destroy(fresh);
        return fail_with(why, RP_OUT_OF_MEMORY);
    }
    app_destroy(it);
    it->world = fresh;
    it->search = search;
    if (def.file && def.file != it->file) (void)snprintf(it->file, sizeof it->file, "%s", def.file);
    it->def = def;
    it->def.file = it->file;
    enter_stage(it, def.scene);
    if (def.scene == &file_scene && fresh->navigation == &robot_navigation && isnan(def.radius)) {
        (void)FAIL_USAGE(why, "Assuming a robot of radius %g m; --radius sets another",
                         ASSUMED_RADIUS);
        app_notify(it, why->message);
    }
    return true;
}

bool app_init(app *it, world_def def, point size, problem *why) {
    *it = (app){.brush = 7, .pointer = {-1, -1}};
    app_resize(it, size);
    return replace_world(it, def, why);
}

void app_destroy(app *it) {
    world_destroy(it->world);
    free(it->search.worked_in);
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
    app_notify(it, why.message);
}

void app_open_file(app *it, const char *path) { start_over(it, &file_scene, path, it->def.seed); }

static void show_scene(app *it, size_t place) {
    if (place < tab_count(it)) start_over(it, stages[place]->scene, it->file, it->def.seed);
}

static void show_next_scene(app *it) {
    size_t place = 0;
    while (stages[place] != it->stage) place++;
    show_scene(it, (place + 1) % tab_count(it));
}

void app_obey(app *it, request given) {
    const int amount = given.amount;
    switch (given.action) {
    case NO_ACTION: break;
    case TOGGLE_PAUSE: it->paused = !it->paused; break;
    case STEP:
        it->paused = true;
        world_tick(it->world);
        break;
    case CHANGE_SPEED: it->speed = (int)clamp(it->speed + amount, SLOWEST, FASTEST); break;
    case RESET: start_over(it, it->def.scene, it->file, it->def.seed); break;
    case NEW_SEED: start_over(it, it->def.scene, it->file, it->def.seed + 1); break;
    case SHOW_SCENE: show_scene(it, (size_t)amount); break;
    case NEXT_SCENE: show_next_scene(it); break;
    case SCENE_KEY:
        if (it->stage->press) it->stage->press(it, (char)amount);
        break;
    case PICK_TOOL:
        if (has_tool(it->stage, (tool)amount)) it->tool = (tool)amount;
        break;
    case CHANGE_BRUSH: it->brush = clamp(it->brush * pow(1.3, amount), 2, 60); break;
    case PAN_ACROSS: app_pan(it, (point){-amount * PAN_STEP * it->unit, 0}); break;
    case PAN_DOWN: app_pan(it, (point){0, -amount * PAN_STEP * it->unit}); break;
    case FIT_VIEW: app_fit_view(it); break;
    case QUIT: it->done = true; break;
    }
}

void app_advance(app *it, double frames) {
    const instant began = now();
    if (!it->paused) it->ticks_owed += ldexp(frames, it->speed);
    const int ticks = (int)it->ticks_owed;
    it->ticks_owed -= ticks;
    /* A machine that cannot keep up plays slower, and stays responsive. */
    for (int i = 0; i < ticks && (i == 0 || seconds_since(began) < SECONDS_FOR_TICKS); i++)
        world_tick(it->world);
    if (ticks == 0) world_settle(it->world);
    watch(it); /* the user may have picked another search to show */
}
