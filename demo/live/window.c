#include "live/window.h"

#include <string.h>

static bool fail_in_sdl(problem *why) { return FAIL(why, RP_UNSUPPORTED, "%s", SDL_GetError()); }

static bool find_display() {
#ifdef __linux__ /* where SDL would otherwise complain, or take over the console */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    const char *const driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

/* As asked where that fits, but never a small patch on a dense screen. */
static point suit_screen(point size) {
    SDL_Rect screen;
    if (SDL_GetDisplayUsableBounds(0, &screen) != 0) return size;
    const double filling = MIN(screen.w / size.x, screen.h / size.y);
    const double factor = clamp(1, 0.7 * filling, 0.94 * filling);
    return (point){size.x * factor, size.y * factor};
}

bool window_open(window *it, point size, bool shrink_or_grow, bool paced, problem *why) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (!find_display()) return true;
    if (shrink_or_grow) size = suit_screen(size);
    it->frame =
        SDL_CreateWindow("replan", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)size.x,
                         (int)size.y, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!it->frame) return fail_in_sdl(why);
    SDL_SetWindowMinimumSize(it->frame, LEAST_WIDTH, LEAST_HEIGHT);
    it->renderer = SDL_CreateRenderer(it->frame, -1, paced ? SDL_RENDERER_PRESENTVSYNC : 0);
    return it->renderer || fail_in_sdl(why);
}

void window_close(window *it) {
    if (it->texture) SDL_DestroyTexture(it->texture);
    if (it->renderer) SDL_DestroyRenderer(it->renderer);
    if (it->frame) SDL_DestroyWindow(it->frame);
    SDL_Quit();
}

point window_size(const window *it) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(it->renderer, &width, &height);
    return (point){MAX(width, 1), MAX(height, 1)};
}

double window_density(const window *it) {
    int width = 0;
    SDL_GetWindowSize(it->frame, &width, nullptr);
    return window_size(it).x / MAX(width, 1);
}

bool window_show(window *it, const canvas *page, problem *why) {
    if (it->texture_size.x != page->width || it->texture_size.y != page->height) {
        if (it->texture) SDL_DestroyTexture(it->texture);
        it->texture = SDL_CreateTexture(it->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, page->width, page->height);
        it->texture_size = (point){page->width, page->height};
    }
    const int pitch = page->width * (int)sizeof *page->pixels;
    if (!it->texture || SDL_UpdateTexture(it->texture, nullptr, page->pixels, pitch) != 0 ||
        SDL_RenderCopy(it->renderer, it->texture, nullptr, nullptr) != 0)
        return fail_in_sdl(why);
    SDL_RenderPresent(it->renderer);
    return true;
}
