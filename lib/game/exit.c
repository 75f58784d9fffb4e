#include "game/exit.h"

enum {
    WORK_PER_FOOTING = 1, /* and more for a larger unit */
    /* A component with no goal is a pocket if it has fewer cells than this, and less than this
     * share of the map. More keeps units out of larger yards, and takes more to the far side. */
    POCKET_CELLS = 1024,
    POCKET_SHARE = 8
};

/* Where a search may end. Each is a part of the one before. */
typedef enum ground_rank { ANY_GROUND, NO_POCKET, WITH_GOAL } ground_rank;

/* What the searches learn as they go. */
typedef struct findings {
    uint32_t component; /* the last one looked at */
    ground_rank rank;
    bool failed; /* for lack of memory */
} findings;

typedef struct escape {
    rp_exit_search *search;
    const rp_exit_request *request;
    rp_meter *meter;
    ground_rank least_rank;
    findings *found;
} escape;

void rp_exit_search_destroy(rp_exit_search *search) {
    RP_ARRAY_RELEASE(search->way.memory, search->overhead);
    rp_way_out_destroy(&search->way);
}

static void note_overhead(void *context, const rp_building_slot *slot) {
    const escape *const out = context;
    if (slot->building.open_to >> out->request->layer->player & 1) return;
    out->found->failed |=
        !RP_ARRAY_PUSH(out->search->way.memory, out->search->overhead, slot->building.rect);
}

static ground_rank rank_at(const escape *out, rp_cell cell) {
    const rp_components *const components = out->request->layer->components;
    const uint32_t component = rp_component_at(components, cell);
    findings *const found = out->found;
    if (component == found->component) return found->rank;
    const size_t pocket = RP_MIN(rp_land_cells(out->request->land) / POCKET_SHARE, POCKET_CELLS);
    rp_meter_charge(out->meter, RP_WORK_PER_TILE);
    found->component = component;
    if (rp_component_holds_goal(components, component, out->request->goals, out->meter))
        found->rank = WITH_GOAL;
    else
        found->rank = rp_rect_is_empty(rp_small_component(components, cell, (uint32_t)pocket))
                          ? NO_POCKET
                          : ANY_GROUND;
    return found->rank;
}

static bool has_kind(const rp_planes *planes, rp_rect square, uint8_t kind) {
    for (rp_cell row = {square.x, square.y}; row.y < square.y + square.height; row.y++)
        if (memchr(planes->kinds + rp_plane_index(planes, row), kind, (size_t)square.width))
            return true;
    return false;
}

/* Whether all that blocks a cell is on the unit's square already. */
static bool holds_nothing_new(const escape *out, rp_rect square, rp_cell cell) {
    const rp_layer *const layer = out->request->layer;
    const size_t index = rp_plane_index(&layer->planes, cell);
    const uint8_t kind = layer->planes.kinds[index];
    if (layer->unit_class.weights[kind] == RP_BLOCKED && !has_kind(&layer->planes, square, kind))
        return false;
    uint32_t others = rp_cover_at(&layer->planes, index);
    for (size_t i = 0; others > 0 && i < out->search->overhead.count; i++) {
        const rp_rect building = out->search->overhead.items[i];
        others -= rp_rect_holds(building, cell) && rp_rects_overlap(building, square);
    }
    return others == 0;
}

/* A square that hangs over the map's edge may only hang less. */
static bool may_cross(const escape *out, rp_cell from, rp_cell to) {
    const rp_layer *const layer = out->request->layer;
    const rp_rect before = rp_rect_clip(rp_unit_square(layer, from), 0, layer->planes.bounds);
    const rp_rect after = rp_rect_clip(rp_unit_square(layer, to), 0, layer->planes.bounds);
    if (after.width < before.width || after.height < before.height) return false;
    const rp_strips entered = rp_rect_difference(after, before);
    for (const rp_rect *strip = entered.items; strip < entered.items + RP_COUNT_OF(entered.items);
         strip++)
        for (int32_t i = 0; i < strip->width * strip->height; i++)
            if (!holds_nothing_new(
                    out, before,
                    (rp_cell){strip->x + i % strip->width, strip->y + i / strip->width}))
                return false;
    return true;
}

/* Open ground that will not do is no thoroughfare: a unit that got there would stay. */
static rp_footing footing(const void *context, rp_cell from, rp_cell cell) {
    const escape *const out = context;
    const rp_layer *const layer = out->request->layer;
    rp_meter_charge(out->meter, WORK_PER_FOOTING + (uint64_t)layer->unit_class.size / 2);
    if (*rp_weight_at(layer->derived.grid, cell) != RP_BLOCKED)
        return out->least_rank == ANY_GROUND || rank_at(out, cell) >= out->least_rank
                   ? RP_FOOTING_OPEN
                   : RP_FOOTING_SHUNNED;
    return rp_same_cell(from, cell) || may_cross(out, from, cell) ? RP_FOOTING_PASSABLE
                                                                  : RP_FOOTING_SOLID;
}

static int64_t length_of(const rp_way_out *way) {
    int64_t length = 0;
    for (size_t i = 1; i < way->cells.count; i++)
        length +=
            rp_distance(rp_metric_of(RP_MOVES_8, 1), way->cells.items[i - 1], way->cells.items[i]);
    return length;
}

/* Takes the nearest ground of each rank in turn, for as long as that is an improvement. */
static rp_outcome search_by_rank(escape *out, rp_exit *found) {
    rp_way_out *const way = &out->search->way;
    int64_t longest = (int64_t)RP_GAME_MAX_WAY_OUT * RP_GRID_COST_SCALE;
    for (;;) {
        const int64_t reach = (longest + RP_GRID_COST_SCALE - 1) / RP_GRID_COST_SCALE;
        RP_DO(rp_way_out_find(way, out->request->layer->derived.grid, (rp_ground){footing, out},
                              out->request->from, (int32_t)reach));
        if (length_of(way) > longest) return RP_DONE;
        const ground_rank rank = rank_at(out, way->cells.items[way->cells.count - 1]);
        *found = (rp_exit){way->cells.items[1], rank == WITH_GOAL};
        if (rank == WITH_GOAL) return RP_DONE;
        if (rank == NO_POCKET) longest = length_of(way);
        out->least_rank = rank == NO_POCKET ? WITH_GOAL : NO_POCKET;
    }
}

rp_outcome rp_find_exit(rp_exit_search *search, const rp_exit_request *request, rp_meter *meter,
                        rp_exit *found) {
    findings learnt = {.component = RP_NO_COMPONENT};
    escape out = {search, request, meter, ANY_GROUND, &learnt};
    const rp_rect square = rp_unit_square(request->layer, request->from);
    *found = (rp_exit){.next = request->from};
    search->overhead.count = 0;
    rp_buildings_visit(&request->land->buildings, rp_rect_clip(square, 0, request->land->bounds),
                       note_overhead, &out);
    return learnt.failed || search_by_rank(&out, found) == RP_NO_MEMORY ? RP_NO_MEMORY : RP_DONE;
}
