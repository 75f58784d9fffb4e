#include "crowd/crowd.h"

enum {
    /* Ticks for which a drawing serves. More saves time, and may show a jam that has cleared. */
    SHELF_LIFE = 2 * RP_UPDATE_PERIOD,
    /* The most that a queue multiplies a cell's weight by. More sends units further round. */
    WORST_JAM = 32,
    /* Units that have lost less of their speed than this are left out, which saves time. */
    LEAST_DELAY = RP_ONE / 3,
    WORK_PER_MARK = 4
};

static void copy_rect(rp_grid *grid, const rp_grid *from, rp_rect rect) {
    (void)rp_grid_write(grid, rect, rp_weight_at(from, (rp_cell){rect.x, rect.y}),
                        (size_t)from->stride);
}

static rp_outcome create(rp_traffic *traffic, const rp_grid *base) {
    const rp_grid_def def = {base->bounds.width, base->bounds.height, nullptr,
                             base->moves,        base->kernel,        base->memory.allocator};
    if (rp_grid_create(&def, &traffic->grid) != RP_OK) return RP_NO_MEMORY;
    copy_rect(traffic->grid, base, base->bounds);
    return RP_DONE;
}

static void wipe(rp_traffic *traffic, const rp_grid *base) {
    for (size_t i = 0; i < traffic->marks.count; i++)
        traffic->marks.items[i].weight =
            *rp_weight_at(base, (rp_cell){traffic->marks.items[i].x, traffic->marks.items[i].y});
    (void)rp_grid_update(traffic->grid, traffic->marks.items, traffic->marks.count);
    if (traffic->version == base->version) return;
    for (rp_cell corner = {}; corner.y < base->bounds.height; corner.y += RP_TILE_SIDE)
        for (corner.x = 0; corner.x < base->bounds.width; corner.x += RP_TILE_SIDE)
            if (rp_grid_stamp(base, corner) > traffic->version)
                copy_rect(traffic->grid, base, rp_rect_clip(rp_tile_rect(corner), 0, base->bounds));
}

/* Multiplies the weights of the cells at which the viewer would touch another. Half a cell is added
 * crosswise, so that no step between two cells' centres slips past it. */
static bool mark(rp_traffic *traffic, rp_memory *memory, const rp_walker *viewer,
                 const rp_body *other, int32_t factor) {
    const rp_grid *const base = rp_grid_of(viewer);
    const int32_t reach =
        rp_length((rp_point){viewer->body.radius + other->radius, RP_CROWD_CELL / 2});
    const rp_rect box = rp_rect_between(
        rp_cell_under(viewer->layer, rp_less(other->position, (rp_point){reach, reach})),
        rp_cell_under(viewer->layer, rp_sum(other->position, (rp_point){reach, reach})));
    for (rp_cell cell = {box.x, box.y}; cell.y < box.y + box.height; cell.y++)
        for (cell.x = box.x; cell.x < box.x + box.width; cell.x++) {
            if (!rp_is_within(rp_less(rp_stand_at(viewer->layer, cell), other->position), reach))
                continue;
            const rp_cell_change change = {
                cell.x, cell.y, (uint8_t)RP_MIN(*rp_weight_at(base, cell) * factor, UINT8_MAX)};
            if (!RP_ARRAY_PUSH(memory, traffic->marks, change)) return false;
        }
    return true;
}

static bool stands_firm(const rp_walker *walker, const rp_walker *viewer) {
    if (walker->stance == RP_NO_BODY || walker == viewer) return false;
    if (walker->stance == RP_HOLDING || walker->body.speed == 0) return true;
    return walker->body.team != viewer->body.team && walker->stance != RP_MARCHING;
}

/* Where marks meet the last holds, so those that block come last. */
static bool mark_all(rp_traffic *traffic, const rp_crowd *crowd, const rp_walker *viewer) {
    const rp_entry *const entries = crowd->bins.entries.items;
    traffic->marks.count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < crowd->bins.entries.count; i++) {
            const rp_walker *const walker = &crowd->walkers.items[entries[i].unit];
            const int32_t delay = walker->progress.delay;
            if (pass == 0 ? delay < LEAST_DELAY : !stands_firm(walker, viewer)) continue;
            const int32_t factor =
                pass == 0 ? RP_ONE / RP_MAX(RP_ONE - delay, RP_ONE / WORST_JAM) + 1 : RP_BLOCKED;
            if (!mark(traffic, crowd->memory, viewer, &walker->body, factor)) return false;
        }
    return true;
}

rp_outcome rp_draw_traffic(rp_traffic *traffic, const rp_crowd *crowd, uint32_t unit,
                           rp_meter *meter) {
    const rp_walker *const viewer = &crowd->walkers.items[unit];
    const rp_grid *const base = rp_grid_of(viewer);
    if (traffic->grid && traffic->drawn_in + SHELF_LIFE > crowd->ticks &&
        traffic->team == viewer->body.team && traffic->radius == viewer->body.radius)
        return RP_DONE;
    if (traffic->grid)
        wipe(traffic, base);
    else
        RP_DO(create(traffic, base));
    traffic->version = base->version;
    traffic->radius = 0; /* in case memory runs out */
    if (!mark_all(traffic, crowd, viewer)) return RP_NO_MEMORY;
    (void)rp_grid_update(traffic->grid, traffic->marks.items, traffic->marks.count);
    traffic->drawn_in = crowd->ticks;
    traffic->team = viewer->body.team;
    traffic->radius = viewer->body.radius;
    rp_meter_charge(meter, crowd->count + WORK_PER_MARK * traffic->marks.count);
    return RP_DONE;
}

void rp_traffic_destroy(rp_traffic *traffic, rp_memory *memory) {
    rp_grid_destroy(traffic->grid);
    RP_ARRAY_RELEASE(memory, traffic->marks);
    *traffic = (rp_traffic){};
}
