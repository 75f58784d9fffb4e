#include "live/ui/painter.h"

#include <fontconfig/fontconfig.h>

static const struct {
    const char *pattern;
    double size;
} faces[TYPEFACE_COUNT] = {
    [SMALL] = {"DejaVu Sans,sans-serif", 11},       [BODY] = {"DejaVu Sans,sans-serif", 13},
    [STRONG] = {"DejaVu Sans,sans-serif:bold", 13}, [HEADING] = {"DejaVu Sans,sans-serif:bold", 20},
    [FIGURE] = {"DejaVu Sans,sans-serif:bold", 30},
};

static const SDL_Color white = {255, 255, 255, 255};

static TTF_Font *open_font(const char *name, double size) {
    FcPattern *const wanted = FcNameParse((const FcChar8 *)name);
    if (!wanted) return nullptr;
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *const found = FcFontMatch(nullptr, wanted, &result);
    FcChar8 *path = nullptr;
    TTF_Font *font = nullptr;
    if (found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch)
        font = TTF_OpenFont((const char *)path, (int)lround(size));
    if (font) TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    if (found) FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return font;
}

bool painter_prepare(painter *it, point size, double unit, problem *why) {
    if ((size.x != it->page.width || size.y != it->page.height) &&
        !canvas_resize(&it->page, (int32_t)size.x, (int32_t)size.y))
        return fail_with(why, RP_OUT_OF_MEMORY);
    if (unit == it->unit) return true;
    if (!TTF_WasInit() && TTF_Init() != 0) return FAIL(why, RP_UNSUPPORTED, "%s", TTF_GetError());
    it->unit = unit;
    for (int face = 0; face < TYPEFACE_COUNT; face++) {
        if (it->fonts[face]) TTF_CloseFont(it->fonts[face]);
        it->fonts[face] = open_font(faces[face].pattern, faces[face].size * unit);
        if (!it->fonts[face])
            return FAIL(why, RP_UNSUPPORTED, "no font was found; install DejaVu Sans");
    }
    return true;
}

void painter_destroy(painter *it) {
    for (int face = 0; face < TYPEFACE_COUNT; face++)
        if (it->fonts[face]) TTF_CloseFont(it->fonts[face]);
    if (TTF_WasInit()) TTF_Quit();
    FcFini();
    canvas_destroy(&it->page);
}

double text_width(const painter *it, typeface face, const char *text) {
    int width = 0;
    TTF_SizeUTF8(it->fonts[face], text, &width, nullptr);
    return width;
}

/* Lays ink through rendered text, whose pixels have their opacity in the top byte. */
static void stencil(canvas *page, const SDL_Surface *text, point corner, colour ink) {
    const rp_rect whole = box_pixels((box){corner.x, corner.y, text->w, text->h});
    const rp_rect part = rect_overlap(whole, page->clip);
    for (int32_t y = part.y; y < part.y + part.height; y++) {
        const uint32_t *const row =
            (const uint32_t *)text->pixels + (ptrdiff_t)(y - whole.y) * text->pitch / 4;
        colour *const pixels = &page->pixels[cell_index((rp_cell){0, y}, page->width)];
        for (int32_t x = part.x; x < part.x + part.width; x++) {
            const uint32_t opacity = row[x - whole.x] >> 24;
            pixels[x] = mix(pixels[x], ink, opacity + (opacity >> 7));
        }
    }
}

double draw_text(painter *it, typeface face, point at, alignment align, colour ink,
                 const char *text) {
    SDL_Surface *const rendered = TTF_RenderUTF8_Blended(it->fonts[face], text, white);
    if (!rendered) return 0;
    const double width = rendered->w;
    const point corner = {at.x - width * (int)align / 2, at.y - rendered->h / 2.0};
    stencil(&it->page, rendered, corner, ink);
    if (it->wrote) it->wrote(text, (box){corner.x, corner.y, width, rendered->h});
    SDL_FreeSurface(rendered);
    return width;
}

double draw_paragraph(painter *it, box area, colour ink, const char *text, bool visible) {
    SDL_Surface *const rendered =
        TTF_RenderUTF8_Blended_Wrapped(it->fonts[BODY], text, white, (Uint32)MAX(area.width, 1));
    if (!rendered) return 0;
    const double height = rendered->h;
    if (visible) stencil(&it->page, rendered, (point){area.x, area.y}, ink);
    SDL_FreeSurface(rendered);
    return height;
}
