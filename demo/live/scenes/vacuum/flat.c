/* A flat is laid out with its living room at the top left, and then mirrored at random. */
#include "live/scenes/vacuum/flat.h"

#include "live/sim/terrain.h"

#include <string.h>

constexpr int THICKNESS = 3; /* of a wall */
constexpr int DOORWAY = 17;
constexpr int CHAIR_SIDE = 8;
constexpr int RIGHT_WALL = FLAT_WIDTH - THICKNESS;
constexpr int BOTTOM_WALL = FLAT_HEIGHT - THICKNESS;

constexpr rp_cell UPWARDS = {0, -1};
constexpr rp_cell DOWNWARDS = {0, 1};
constexpr rp_cell LEFTWARDS = {-1, 0};
constexpr rp_cell RIGHTWARDS = {1, 0};

typedef struct builder {
    world *on;
    flat *rooms;
    bool mirror_x, mirror_y;
} builder;

static int32_t pick(const builder *it, int32_t least, int32_t most) {
    return (int32_t)world_random(it->on, least, most + 1);
}

static rp_rect mirrored(const builder *it, rp_rect area) {
    if (it->mirror_x) area.x = FLAT_WIDTH - area.x - area.width;
    if (it->mirror_y) area.y = FLAT_HEIGHT - area.y - area.height;
    return area;
}

static void build(const builder *it, rp_rect area, material with) {
    lay_box(it->on, box_over(mirrored(it, area)), with);
}

static void furnish(const builder *it, furniture_kind kind, rp_rect area, rp_cell back) {
    area = mirrored(it, area);
    back = (rp_cell){it->mirror_x ? -back.x : back.x, it->mirror_y ? -back.y : back.y};
    it->rooms->pieces[it->rooms->count++] = (furniture){kind, area, back, {area.x, area.y}};
}

static void add_chair(const builder *it, int32_t x, int32_t y, rp_cell back) {
    furnish(it, CHAIR, (rp_rect){x, y, CHAIR_SIDE, CHAIR_SIDE}, back);
}

/* Each room is given by the walls between it and its neighbours. */

static void lay_living_room(const builder *it, int32_t right, int32_t bottom) {
    const int32_t sofa = pick(it, 14, 26);
    build(it, (rp_rect){0, bottom, sofa + 50, THICKNESS}, WALL);
    furnish(it, SOFA, (rp_rect){sofa, THICKNESS, 44, 18}, UPWARDS);
    furnish(it, TABLE, (rp_rect){sofa + 10, pick(it, 30, 34), 24, 15}, UPWARDS);
    furnish(it, SOFA, (rp_rect){sofa + 50, pick(it, 26, 32), 17, 18}, RIGHTWARDS);
    furnish(it, CUPBOARD, (rp_rect){sofa + 8, bottom - 8, 32, 8}, DOWNWARDS);
    furnish(it, PLANT, (rp_rect){right - 12, THICKNESS + 2, 10, 10}, UPWARDS);
    it->rooms->dock = mirrored(it, (rp_rect){THICKNESS, pick(it, 48, 54), 3, 9});
    it->rooms->dock_side = it->mirror_x ? 1 : -1;
}

static void lay_kitchen(const builder *it, int32_t top) {
    const int32_t first = top + THICKNESS;
    furnish(it, CUPBOARD, (rp_rect){THICKNESS, first, 12, BOTTOM_WALL - first}, LEFTWARDS);
    const rp_rect table = {pick(it, 38, 56), (first + BOTTOM_WALL) / 2 - 9, 34, 18};
    furnish(it, TABLE, table, UPWARDS);
    for (int32_t x = table.x + 6; x < table.x + 30; x += 14) {
        add_chair(it, x, table.y - CHAIR_SIDE - 1, UPWARDS);
        add_chair(it, x, table.y + table.height + 1, DOWNWARDS);
    }
}

static void lay_bedroom(const builder *it, int32_t left, int32_t bottom) {
    build(it, (rp_rect){left, pick(it, 30, 50), THICKNESS, DOORWAY}, GROUND);
    build(it, (rp_rect){left, bottom, FLAT_WIDTH - left, THICKNESS}, WALL);
    const int32_t bed = pick(it, 15, 21);
    furnish(it, BED, (rp_rect){RIGHT_WALL - 41, bed, 41, 32}, RIGHTWARDS);
    furnish(it, CUPBOARD, (rp_rect){RIGHT_WALL - 9, bed - 10, 9, 9}, RIGHTWARDS);
    furnish(it, CUPBOARD, (rp_rect){RIGHT_WALL - 36, bottom - 11, 36, 11}, DOWNWARDS);
}

/* A cupboard stands before the box room's doorway, until the user drags it away. */
static void lay_study(const builder *it, int32_t left, int32_t top) {
    build(it, (rp_rect){left, top + pick(it, 8, 18), THICKNESS, DOORWAY}, GROUND);
    const rp_rect store = {RIGHT_WALL - 24, BOTTOM_WALL - 20, 24, 20};
    build(it, rect_enclosing(store, rect_round((rp_cell){store.x, store.y}, THICKNESS)), WALL);
    build(it, store, GROUND);
    build(it, (rp_rect){store.x + 5, store.y - THICKNESS, 14, THICKNESS}, GROUND);
    furnish(it, CUPBOARD, (rp_rect){store.x + 2, store.y - THICKNESS - 9, 20, 9}, DOWNWARDS);
    const int32_t desk = left + pick(it, 5, 10);
    furnish(it, TABLE, (rp_rect){desk, BOTTOM_WALL - 14, 28, 14}, DOWNWARDS);
    add_chair(it, desk + 10, BOTTOM_WALL - 15 - CHAIR_SIDE, UPWARDS);
    furnish(it, PLANT, (rp_rect){RIGHT_WALL - 11, top + THICKNESS + 2, 9, 9}, UPWARDS);
}

void lay_flat(world *it, flat *rooms) {
    *rooms = (flat){};
    memset(it->terrain, it->navigation->values[GROUND], world_area(it));
    memset(it->cover, 0, world_area(it) * sizeof *it->cover);
    builder plan = {.on = it, .rooms = rooms};
    plan.mirror_x = pick(&plan, 0, 1);
    plan.mirror_y = pick(&plan, 0, 1);
    const int32_t spine = pick(&plan, 108, 120);
    const int32_t kitchen = pick(&plan, 72, 80);
    const int32_t study = pick(&plan, 74, 84);
    lay_border(it, THICKNESS);
    build(&plan, (rp_rect){spine, 0, THICKNESS, FLAT_HEIGHT}, WALL);
    lay_living_room(&plan, spine, kitchen);
    lay_kitchen(&plan, kitchen);
    lay_bedroom(&plan, spine, study);
    lay_study(&plan, spine, study);

    world_refresh(it, world_bounds(it));
    cover_closely(it, (shape){box_over(rooms->dock), 0}, 1);
    for (size_t i = 0; i < rooms->count; i++) cover_furniture(it, &rooms->pieces[i], 1);
}
