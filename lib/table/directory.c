#include "table/directory.h"

enum { CLEARS_PER_UNIT = 1024, WORK_PER_LISTING = 1 };

#define FOUR(value) value, value, value, value
static const uint32_t no_tile[RP_TILE_CELLS] = {FOUR(FOUR(FOUR(FOUR(RP_FAR))))};

static rp_outcome clear(rp_directory *directory, rp_memory *memory, rp_meter *meter) {
    const size_t count =
        (size_t)directory->area.width * (size_t)directory->area.height / RP_TILE_CELLS;
    if (!RP_ARRAY_RESERVE(memory, directory->tiles, count)) return RP_NO_MEMORY;
    while (directory->tiles.count < count) {
        const size_t more = RP_MIN(count - directory->tiles.count, CLEARS_PER_UNIT);
        if (!rp_meter_pay(meter, more * RP_WORK_PER_UNIT / CLEARS_PER_UNIT)) return RP_PAUSED;
        for (size_t i = 0; i < more; i++)
            directory->tiles.items[directory->tiles.count++] = no_tile;
    }
    return RP_DONE;
}

rp_outcome rp_directory_update(rp_directory *directory, const rp_whole_field *whole,
                               rp_meter *meter) {
    const rp_pages *const pages = &whole->field.tiles;
    const rp_rect area = rp_rect_widen(whole->field.grid->frame, RP_TILE_SIDE);
    if (directory->build != whole->builds || !rp_same_rect(directory->area, area)) {
        directory->tiles.count = 0;
        *directory = (rp_directory){directory->tiles, area, whole->builds, 0};
    }
    RP_DO(clear(directory, pages->memory, meter));
    for (; directory->listed < pages->count; directory->listed++) {
        if (!rp_meter_pay(meter, WORK_PER_LISTING)) return RP_PAUSED;
        const rp_tile *const tile = rp_page_at(pages, directory->listed);
        RP_ASSERT(tile->opened);
        if (rp_rect_holds(area, tile->corner))
            directory->tiles.items[rp_directory_index(directory, tile->corner)] = tile->g;
    }
    return RP_DONE;
}
