#include "live/scenes/vacuum/picture.h"

enum {
    INK_CLOTH = 0x5d6fa8,
    INK_LINEN = 0xc9cfdf,
    INK_TIMBER = 0x7d6248,
    INK_LEG = 0xf0c890,
    INK_LEAF = 0x5c9e55
};

typedef struct sketch {
    canvas *page;
    viewport view;
    const furniture *piece;
    double width, depth; /* in cells: along its back, and from there to its front */
} sketch;

/* `part` is in cells, with x along the piece's back and y towards its front. */
static void draw_part(const sketch *it, box part, double radius, colour ink) {
    const rp_cell back = it->piece->back;
    if (back.x + back.y > 0) part.y = it->depth - part.y - part.height;
    if (back.x != 0) part = (box){part.y, part.x, part.height, part.width};
    part.x += it->piece->area.x;
    part.y += it->piece->area.y;
    draw_rounded_box(it->page, to_pixel_box(it->view, part), radius * it->view.scale, ink);
}

static colour darker(colour ink) { return mix(ink, INK_BACKDROP, 90); }

static void draw_sofa(const sketch *it) {
    constexpr double arm = 3;
    constexpr double back = 4.5;
    const int seats = (int)lround(it->width / 15);
    const double seat = (it->width - 2 * arm) / seats;
    draw_part(it, (box){0, 0, it->width, it->depth}, 1, darker(INK_CLOTH));
    for (int i = 0; i < seats; i++)
        draw_part(it, box_grown((box){arm + i * seat, back, seat, it->depth - back}, -0.3), 1.2,
                  INK_CLOTH);
}

static void draw_bed(const sketch *it) {
    const double half = it->width / 2;
    draw_part(it, (box){0, 0, it->width, it->depth}, 0.6, darker(INK_TIMBER));
    draw_part(it, (box){1, 2, it->width - 2, it->depth - 3}, 1, darker(INK_LINEN));
    for (int i = 0; i < 2; i++)
        draw_part(it, (box){2.5 + i * (half - 1.5), 3.5, half - 3.5, 6}, 1.5, INK_LINEN);
    draw_part(it, (box){0.6, 12, it->width - 1.2, it->depth - 12.6}, 1, INK_CLOTH);
    draw_part(it, (box){0.6, 12, it->width - 1.2, 4}, 0.6, mix(INK_CLOTH, INK_LINEN, 110));
}

static void draw_cupboard(const sketch *it) {
    const int doors = (int)lround(it->width / 11);
    const double door = (it->width - 1) / doors;
    draw_part(it, (box){0, 0, it->width, it->depth}, 0.4, darker(INK_TIMBER));
    for (int i = 0; i < doors; i++) {
        draw_part(it, box_grown((box){0.5 + i * door, 0.5, door, it->depth - 1}, -0.2), 0.3,
                  INK_TIMBER);
        draw_part(it, (box){(i + 0.5) * door - 1, it->depth - 2, 3, 0.5}, 0.25, INK_LOAD);
    }
}

static void draw_plant(const sketch *it) {
    constexpr int leaves = 7;
    const point middle = {it->width / 2, it->depth / 2};
    const double size = middle.x;
    draw_part(it, box_round(middle, size), size, darker(darker(INK_LEAF)));
    for (int i = 0; i < leaves; i++) {
        const double angle = FULL_TURN * i / leaves;
        const point leaf = {middle.x + 0.6 * size * cos(angle), middle.y + 0.6 * size * sin(angle)};
        draw_part(it, box_round(leaf, 0.25 * size), 0.25 * size, INK_LEAF);
    }
    draw_part(it, box_round(middle, 0.25 * size), 0.25 * size, mix(INK_LEAF, INK_LINEN, 100));
}

static void draw_on_legs(const sketch *it) {
    const box top = to_pixel_box(it->view, box_over(it->piece->area));
    draw_box(it->page, top, faded(INK_LOAD, 0.16));
    draw_frame(it->page, top, MAX(round(0.2 * it->view.scale), 1), faded(INK_LOAD, 0.75));
    if (it->piece->kind == CHAIR) draw_part(it, (box){0, 0, it->width, 1.4}, 0.3, INK_TIMBER);
    shape feet[LEGS];
    const size_t count = feet_of(it->piece, feet);
    for (size_t i = 0; i < count; i++)
        draw_box(it->page, to_pixel_box(it->view, feet[i].core), INK_LEG);
}

void draw_furniture(const app *it, canvas *page, const furniture *piece) {
    const rp_rect area = piece->area;
    const bool sideways = piece->back.x != 0;
    const sketch drawing = {page, it->view, piece, sideways ? area.height : area.width,
                            sideways ? area.width : area.height};
    switch (piece->kind) {
    case SOFA: draw_sofa(&drawing); break;
    case BED: draw_bed(&drawing); break;
    case CUPBOARD: draw_cupboard(&drawing); break;
    case PLANT: draw_plant(&drawing); break;
    case TABLE:
    case CHAIR: draw_on_legs(&drawing); break;
    }
}
