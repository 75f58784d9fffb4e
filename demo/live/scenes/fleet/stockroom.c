#include "live/scenes/fleet/stockroom.h"

#include "live/sim/terrain.h"

constexpr int SHELF_DEPTH = 2;
constexpr int MEAN_SHELF_LENGTH = 8;

/* Where that many things begin, to lie in the middle of a side with aisles between them. */
static int32_t margin(int32_t side, int32_t count, int32_t size) {
    return (side - count * (size + AISLE_WIDTH) + AISLE_WIDTH) / 2;
}

static void lay_column(world *it, stockroom *floor, int32_t column, int32_t x, int32_t length) {
    int32_t y = margin(STOCKROOM_HEIGHT, SHELF_ROWS, SHELF_DEPTH);
    for (int32_t i = column; i < SHELVES; i += SHELF_COLUMNS, y += SHELF_DEPTH + AISLE_WIDTH) {
        floor->shelves[i] = (rp_rect){x, y, length, SHELF_DEPTH};
        lay_box(it, box_over(floor->shelves[i]), WALL);
        if (i < AISLES) floor->aisles[i].area = (rp_rect){x, y + SHELF_DEPTH, length, AISLE_WIDTH};
    }
}

/* The seed shifts the lanes between the columns. */
static void lay_shelves(world *it, stockroom *floor) {
    const int32_t left = margin(STOCKROOM_WIDTH, SHELF_COLUMNS, MEAN_SHELF_LENGTH);
    for (int32_t column = 0, x = left; column < SHELF_COLUMNS; column++) {
        const int32_t shift = column + 1 < SHELF_COLUMNS ? round_down(world_random(it, -1, 2)) : 0;
        const int32_t next = left + (column + 1) * (MEAN_SHELF_LENGTH + AISLE_WIDTH) + shift;
        lay_column(it, floor, column, x, next - AISLE_WIDTH - x);
        x = next;
    }
}

static void place_stations(stockroom *floor) {
    const int32_t spacing = STOCKROOM_HEIGHT / (STATIONS / 2);
    for (int32_t i = 0; i < STATIONS; i++) {
        const int32_t y = (i / 2 + 1) * spacing;
        floor->stations[i] = i % 2 ? (station){{STOCKROOM_WIDTH - 1, y}, {STOCKROOM_WIDTH - 2, y}}
                                   : (station){{0, y}, {1, y}};
    }
}

void lay_stockroom(world *it, stockroom *floor) {
    lay_border(it, 1);
    lay_shelves(it, floor);
    place_stations(floor);
}

rp_cell any_shelf_front(world *it, const stockroom *floor) {
    const rp_rect shelf = floor->shelves[random_index(it, SHELVES)];
    const int32_t x = shelf.x + (int32_t)world_random(it, 0, shelf.width);
    return (rp_cell){x, world_random(it, 0, 2) < 1 ? shelf.y - 1 : shelf.y + shelf.height};
}

aisle *aisle_at(stockroom *floor, point at) {
    for (aisle *each = floor->aisles; each < floor->aisles + AISLES; each++)
        if (rect_holds(each->area, cell_at(at))) return each;
    return nullptr;
}
