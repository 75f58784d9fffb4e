#include "live/ui/events.h"

static const double zoom_for_each_notch = 1.2;

static const struct {
    SDL_Keycode key;
    request request;
    bool repeats;
} keys[] = {
    {SDLK_SPACE, {TOGGLE_PAUSE, 0}, false},
    {SDLK_s, {STEP, 0}, true},
    {SDLK_MINUS, {CHANGE_SPEED, -1}, false},
    {SDLK_KP_MINUS, {CHANGE_SPEED, -1}, false},
    {SDLK_PLUS, {CHANGE_SPEED, 1}, false},
    {SDLK_EQUALS, {CHANGE_SPEED, 1}, false},
    {SDLK_KP_PLUS, {CHANGE_SPEED, 1}, false},
    {SDLK_r, {RESET, 0}, false},
    {SDLK_n, {NEW_SEED, 0}, false},
    {SDLK_TAB, {NEXT_SCENE, 0}, false},
    {SDLK_v, {PICK_TOOL, SELECT_TOOL}, false},
    {SDLK_w, {PICK_TOOL, WALL_TOOL}, false},
    {SDLK_h, {PICK_TOOL, HEAVY_TOOL}, false},
    {SDLK_e, {PICK_TOOL, ERASE_TOOL}, false},
    {SDLK_p, {PICK_TOOL, PAN_TOOL}, false},
    {SDLK_LEFTBRACKET, {CHANGE_BRUSH, -1}, true},
    {SDLK_RIGHTBRACKET, {CHANGE_BRUSH, 1}, true},
    {SDLK_LEFT, {PAN_ACROSS, -1}, true},
    {SDLK_RIGHT, {PAN_ACROSS, 1}, true},
    {SDLK_UP, {PAN_DOWN, -1}, true},
    {SDLK_DOWN, {PAN_DOWN, 1}, true},
    {SDLK_f, {FIT_VIEW, 0}, false},
    {SDLK_q, {QUIT, 0}, false},
    {SDLK_ESCAPE, {QUIT, 0}, false},
};

static request request_of_key(const SDL_KeyboardEvent *event) {
    const SDL_Keysym key = event->keysym;
    if (key.mod & KMOD_LALT) return (request){NO_ACTION, 0}; /* Alt+Tab is the desktop's */
    /* By position, since some layouts need Shift for digits. */
    if (!event->repeat && key.scancode == SDL_SCANCODE_0)
        return (request){SHOW_SCENE, (int)stage_count - 1};
    if (!event->repeat && key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_9)
        return (request){SHOW_SCENE, (int)key.scancode - SDL_SCANCODE_1};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].key == key.sym && (keys[i].repeats || !event->repeat)) return keys[i].request;
    const bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    return is_letter && !event->repeat ? (request){SCENE_KEY, key.sym - SDLK_a + 'A'}
                                       : (request){NO_ACTION, 0};
}

static void make_gesture(app *it, gesture made, point from) {
    if (it->mouse != USING_PRIMARY && it->mouse != USING_SECONDARY) return;
    made.secondary = it->mouse == USING_SECONDARY;
    made.from = to_map(it->view, from);
    made.to = to_map(it->view, it->pointer);
    it->stage->mouse->handle(it, made);
}

static void move_pointer(app *it, point to) {
    const point from = it->pointer;
    it->pointer = to;
    if (it->mouse == PANNING) app_pan(it, (point){to.x - from.x, to.y - from.y});
    make_gesture(it, (gesture){.phase = DRAG}, from);
}

static void press(app *it, uint8_t button) {
    if (it->mouse != HOVERING) return;
    for (size_t i = 0; i < it->button_count && button == SDL_BUTTON_LEFT; i++)
        if (box_holds(it->buttons[i].area, it->pointer)) app_obey(it, it->buttons[i].request);
    if (!points_at_map(it)) return;

    if (button == SDL_BUTTON_MIDDLE) it->mouse = PANNING;
    if (button == SDL_BUTTON_RIGHT) it->mouse = USING_SECONDARY;
    if (button == SDL_BUTTON_LEFT) it->mouse = it->tool == PAN_TOOL ? PANNING : USING_PRIMARY;
    make_gesture(it, (gesture){.phase = PRESS}, it->pointer);
}

static void release(app *it) {
    make_gesture(it, (gesture){.phase = RELEASE}, it->pointer);
    it->mouse = HOVERING;
}

void handle_event(app *it, const SDL_Event *event, double density) {
    switch (event->type) {
    case SDL_QUIT: it->done = true; break;
    case SDL_KEYDOWN: app_obey(it, request_of_key(&event->key)); break;
    case SDL_MOUSEMOTION:
        move_pointer(it, (point){event->motion.x * density, event->motion.y * density});
        break;
    case SDL_MOUSEBUTTONDOWN:
        move_pointer(it, (point){event->button.x * density, event->button.y * density});
        press(it, event->button.button);
        break;
    case SDL_MOUSEBUTTONUP: release(it); break;
    case SDL_MOUSEWHEEL:
        if (points_at_map(it)) app_zoom(it, pow(zoom_for_each_notch, event->wheel.y));
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE && it->mouse == HOVERING)
            it->pointer = (point){-1, -1};
        break;
    case SDL_DROPFILE:
        app_open_file(it, event->drop.file);
        SDL_free(event->drop.file);
        break;
    default: break;
    }
}
