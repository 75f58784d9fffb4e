#include "live/scenes/vacuum/flat.h"

size_t feet_of(const furniture *piece, shape feet[static LEGS]) {
    const box area = box_over(piece->area);
    if (!has_legs(piece)) {
        const double radius = piece->kind == PLANT ? area.width / 2 : 0;
        feet[0] = (shape){box_grown(area, -radius), radius};
        return 1;
    }
    const double side = piece->kind == TABLE ? 2 : 1;
    for (size_t i = 0; i < LEGS; i++)
        feet[i] = (shape){{area.x + (i & 1 ? area.width - side : 0),
                           area.y + (i & 2 ? area.height - side : 0), side, side},
                          0};
    return LEGS;
}

void cover_closely(world *it, shape where, int amount) {
    if (where.radius > 0)
        where.radius -= 0.5;
    else
        where.core = box_grown(where.core, -0.5);
    cover_shape(it, where, amount);
}

void cover_furniture(world *it, const furniture *piece, int amount) {
    shape feet[LEGS];
    const size_t count = feet_of(piece, feet);
    for (size_t i = 0; i < count; i++) cover_closely(it, feet[i], amount);
}

furniture *furniture_at(flat *rooms, point at) {
    for (size_t i = 0; i < rooms->count; i++)
        if (box_holds(box_over(rooms->pieces[i].area), at)) return &rooms->pieces[i];
    return nullptr;
}

static bool overlap(rp_rect a, rp_rect b) { return !rect_is_empty(rect_overlap(a, b)); }

static bool touches_unit(const world *it, const furniture *piece) {
    shape feet[LEGS];
    const size_t count = feet_of(piece, feet);
    for (size_t i = 0; i < count; i++)
        if (distance_to_shape(feet[i], it->unit) < it->body + 1) return true;
    return false;
}

/* False, with nothing changed, where it does not fit. */
static bool put(world *it, const flat *rooms, furniture *piece, rp_cell corner) {
    furniture moved = *piece;
    moved.area.x = corner.x;
    moved.area.y = corner.y;
    if (walls_under(it, (shape){box_over(moved.area), 0}) > 0 || overlap(moved.area, rooms->dock) ||
        touches_unit(it, &moved))
        return false;
    for (const furniture *other = rooms->pieces; other < rooms->pieces + rooms->count; other++)
        if (other != piece && overlap(moved.area, other->area)) return false;
    cover_furniture(it, piece, -1);
    *piece = moved;
    cover_furniture(it, piece, 1);
    return true;
}

static rp_cell kept_on_map(const furniture *piece, rp_cell corner) {
    return (rp_cell){MIN(MAX(corner.x, 0), FLAT_WIDTH - piece->area.width),
                     MIN(MAX(corner.y, 0), FLAT_HEIGHT - piece->area.height)};
}

static int32_t step_towards(int32_t from, int32_t to) { return from + (to > from) - (to < from); }

bool nudge_furniture(world *it, const flat *rooms, furniture *piece, rp_cell towards) {
    const rp_rect *const at = &piece->area;
    const rp_cell to = kept_on_map(piece, towards);
    const bool across =
        at->x != to.x && put(it, rooms, piece, (rp_cell){step_towards(at->x, to.x), at->y});
    const bool down =
        at->y != to.y && put(it, rooms, piece, (rp_cell){at->x, step_towards(at->y, to.y)});
    return across || down;
}

void drag_furniture(world *it, const flat *rooms, furniture *piece, rp_cell to) {
    bool sliding = !put(it, rooms, piece, kept_on_map(piece, to));
    while (sliding) sliding = nudge_furniture(it, rooms, piece, to);
    piece->home = (rp_cell){piece->area.x, piece->area.y};
}
