/* How far apart the ends of strokes are, round the obstacles between them.
 *
 * One flood from all ends at once gives each cell of the room to its nearest. Where two floods meet
 * there is a road. So the roads join all ends, are about three for each, and never cross a wall.
 * The flood keeps to paved cells: the room's contours, and a mesh that is as wide as the tool. */
#include "lanes/draft.h"

/* The flood takes straight steps only. A taut way round an obstacle is about this share of those.
 */
constexpr double TAUT = 0.85;

/* What the two turns of a link cost, in tool widths. More gives fewer links, and longer. */
constexpr double LINK_TURNS = 0.2;

enum { BAND = 64 };      /* rows of the map, within which strokes are sorted from left to right */
enum { LOOKAHEAD = 12 }; /* cells of the flood, whose memory is asked for early */
enum { CELLS_AT_ONCE = 256 }; /* of the flood, in one step */

static void release_flood(rp_draft *draft) {
    rp_roadmap *const map = &draft->roadmap;
    rp_release(draft->memory, map->owners, rp_raster_size(&draft->cells), sizeof *map->owners);
    map->owners = nullptr;
}

void rp_roadmap_destroy(rp_draft *draft) {
    release_flood(draft);
    RP_ARRAY_RELEASE(draft->memory, draft->roadmap.sites);
    RP_ARRAY_RELEASE(draft->memory, draft->roadmap.roads);
    RP_ARRAY_RELEASE(draft->memory, draft->roadmap.wave);
    RP_ARRAY_RELEASE(draft->memory, draft->roadmap.next_wave);
    RP_ARRAY_RELEASE(draft->memory, draft->roadmap.queue);
}

static int32_t mesh_of(const rp_draft *draft) {
    return (int32_t)rp_greater(rp_tool_width(draft), 1);
}

/* Down to the mesh, or to a contour that lies lower. */
static void pave_way_out(const rp_draft *draft, rp_cell cell) {
    for (; cell.y % mesh_of(draft) != 0 && rp_is_room(draft, cell); cell.y--)
        *rp_raster_at(&draft->cells, cell) |= RP_CELL_PAVED;
}

void rp_pave_contour(const rp_draft *draft) {
    rp_cell lowest = {0, INT32_MAX};
    for (size_t i = 0; i < draft->contour.count; i++) {
        const rp_cell cell = rp_cell_under(draft->contour.items[i]);
        *rp_raster_at(&draft->cells, cell) |= RP_CELL_PAVED;
        if (cell.y < lowest.y) lowest = cell;
    }
    pave_way_out(draft, lowest);
}

static void pave_mesh(const rp_draft *draft) {
    const int32_t mesh = mesh_of(draft), width = draft->cells.width;
    for (int32_t y = 0; y < draft->cells.height; y++) {
        uint8_t *const row = rp_raster_at(&draft->cells, (rp_cell){0, y});
        const int32_t step = y % mesh ? mesh : 1;
        for (int32_t x = 0; x < width; x += step)
            row[x] |= row[x] & RP_CELL_ROOM ? RP_CELL_PAVED : 0;
    }
    rp_meter_charge(draft->meter, rp_raster_size(&draft->cells) / 32);
}

static bool add_end(rp_draft *draft, rp_vector point) {
    rp_roadmap *const map = &draft->roadmap;
    rp_cell cell;
    [[maybe_unused]] const bool found = rp_room_beside(draft, point, &cell);
    RP_ASSERT(found);
    const uint32_t index = (uint32_t)(rp_raster_at(&draft->cells, cell) - draft->cells.block);
    if (!(draft->cells.block[index] & RP_CELL_FLOODED)) {
        pave_way_out(draft, cell);
        draft->cells.block[index] |= RP_CELL_FLOODED;
        const rp_end_site site = {.cell = cell, .first_end = RP_NO_END, .first_road = RP_NO_END};
        map->owners[index] = (uint32_t)map->sites.count;
        if (!RP_ARRAY_PUSH(draft->memory, map->sites, site) ||
            !RP_ARRAY_PUSH(draft->memory, map->wave, index))
            return false;
    }
    rp_end_site *const site = &map->sites.items[map->owners[index]];
    const uint32_t number = (uint32_t)draft->ends.count;
    const rp_end end = {.point = point,
                        .site = map->owners[index],
                        .next = site->first_end,
                        .mate = RP_NO_END,
                        .chain = number ^ 1};
    site->first_end = number;
    return RP_ARRAY_PUSH(draft->memory, draft->ends, end);
}

/* Numbers the strokes band by band, so that ends which are near on the map are near in memory. */
rp_status rp_sort_strokes(rp_draft *draft) {
    rp_heap *const queue = &draft->queue;
    rp_stroke *const strokes = draft->strokes.items;
    const size_t count = draft->strokes.count, turn = ++draft->cursor;
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE / 2);
    if (turn < count) {
        const rp_cell cell = rp_cell_under(draft->points.items[strokes[turn].first]);
        const rp_heap_entry entry = {(int64_t)(cell.y / BAND) * RP_GRID_MAX_SIDE + cell.x,
                                     strokes[turn].first, strokes[turn].last};
        return rp_heap_push(queue, draft->memory, entry) ? RP_PENDING : RP_OUT_OF_MEMORY;
    }
    if (queue->count == 0) return RP_OK;
    strokes[count - queue->count] = (rp_stroke){queue->items[0].tie, queue->items[0].item};
    rp_heap_pop(queue);
    return RP_PENDING;
}

rp_status rp_place_sites(rp_draft *draft) {
    rp_roadmap *const map = &draft->roadmap;
    if (draft->cursor == 0) {
        map->owners =
            rp_allocate(draft->memory, rp_raster_size(&draft->cells), sizeof *map->owners);
        if (!map->owners) return RP_OUT_OF_MEMORY;
        pave_mesh(draft);
    }
    const rp_stroke stroke = draft->strokes.items[draft->cursor++];
    rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
    if (!add_end(draft, draft->points.items[stroke.first]) ||
        !add_end(draft, draft->points.items[stroke.last]))
        return RP_OUT_OF_MEMORY;
    return draft->cursor < draft->strokes.count ? RP_PENDING : RP_OK;
}

/* Whether a line keeps to the room, at a glance. */
static bool is_in_sight(const rp_draft *draft, rp_vector a, rp_vector b) {
    const rp_vector line = rp_offset(a, b);
    const int32_t steps = (int32_t)rp_greater(fabs(line.x), fabs(line.y)) / 2 + 1;
    const rp_vector step = rp_moved((rp_vector){}, line, 1.0 / steps);
    rp_meter_charge(draft->meter, 2 + (uint64_t)steps / 4);
    for (int32_t i = 1; i < steps; i++)
        if (!rp_is_room(draft, rp_cell_under(rp_moved(a, step, i)))) return false;
    return true;
}

static rp_vector point_of_site(const rp_roadmap *map, uint32_t site) {
    return rp_middle_of(map->sites.items[site].cell);
}

/* Floods meet first where they have the least way to go, so roads come in order of length. */
static bool add_road(rp_draft *draft, uint32_t from, rp_road road) {
    rp_roadmap *const map = &draft->roadmap;
    if (!RP_ARRAY_PUSH(draft->memory, map->roads, road)) return false;
    uint32_t *link = &map->sites.items[from].first_road;
    while (*link != RP_NO_END) link = &map->roads.items[*link].next;
    *link = (uint32_t)map->roads.count - 1;
    return true;
}

/* Between two sites; or null. */
static const rp_road *find_road(const rp_roadmap *map, uint32_t from, uint32_t to) {
    for (uint32_t i = map->sites.items[from].first_road; i != RP_NO_END;
         i = map->roads.items[i].next)
        if (map->roads.items[i].to == to) return &map->roads.items[i];
    return nullptr;
}

static bool meet(rp_draft *draft, uint32_t a, uint32_t b) {
    const rp_roadmap *const map = &draft->roadmap;
    if (find_road(map, a, b)) return true;
    const rp_vector from = point_of_site(map, a), to = point_of_site(map, b);
    const double steps = 2 * (double)map->depth + 1.5;
    const float straight = (float)rp_apart(from, to);
    const float length =
        is_in_sight(draft, from, to) ? straight : (float)rp_greater(TAUT * steps, straight);
    return add_road(draft, a, (rp_road){b, RP_NO_END, length, length - straight}) &&
           add_road(draft, b, (rp_road){a, RP_NO_END, length, length - straight});
}

/* Puts the roads of each site side by side, which is how searches read them. */
static rp_status pack_roads(rp_draft *draft) {
    rp_roadmap *const map = &draft->roadmap;
    typeof(map->roads) packed = {};
    if (map->roads.count == 0) return RP_OK;
    if (!RP_ARRAY_RESERVE(draft->memory, packed, map->roads.count)) return RP_OUT_OF_MEMORY;
    for (size_t site = 0; site < map->sites.count; site++) {
        for (uint32_t *link = &map->sites.items[site].first_road; *link != RP_NO_END;
             link = &packed.items[packed.count++].next) {
            packed.items[packed.count] = map->roads.items[*link];
            *link = (uint32_t)packed.count;
        }
    }
    rp_meter_charge(draft->meter, packed.count);
    RP_ARRAY_RELEASE(draft->memory, map->roads);
    map->roads = packed;
    return RP_OK;
}

rp_status rp_spread_sites(rp_draft *draft) {
    rp_roadmap *const map = &draft->roadmap;
    uint32_t *const owners = map->owners;
    uint8_t *const cells = draft->cells.block;
    const uint32_t stride = (uint32_t)draft->cells.stride;
    const size_t last = RP_MIN(draft->cursor + CELLS_AT_ONCE, map->wave.count);
    if (!RP_ARRAY_RESERVE(draft->memory, map->next_wave,
                          map->next_wave.count + (size_t)4 * CELLS_AT_ONCE))
        return RP_OUT_OF_MEMORY;
    rp_meter_charge(draft->meter, 2 * (last - draft->cursor));
    uint32_t *next = map->next_wave.items + map->next_wave.count;
    for (size_t i = draft->cursor; i < last; i++) {
        const uint32_t soon = map->wave.items[RP_MIN(i + LOOKAHEAD, map->wave.count - 1)];
        for (uint32_t row = soon - stride; row <= soon + stride; row += stride) {
            RP_PREFETCH(&owners[row]);
            RP_PREFETCH(&cells[row]);
        }
        const uint32_t at = map->wave.items[i], own = owners[at];
        const uint32_t around[] = {at - 1, at + 1, at - stride, at + stride};
        for (size_t side = 0; side < RP_COUNT_OF(around); side++) {
            const uint32_t near = around[side];
            if (!(cells[near] & (RP_CELL_PAVED | RP_CELL_FLOODED))) continue;
            if (!(cells[near] & RP_CELL_FLOODED)) {
                cells[near] |= RP_CELL_FLOODED;
                owners[near] = own;
                *next++ = near;
            } else if (owners[near] < own && !meet(draft, own, owners[near])) {
                return RP_OUT_OF_MEMORY;
            }
        }
    }
    map->next_wave.count = (size_t)(next - map->next_wave.items);
    draft->cursor = last;
    if (last < map->wave.count) return RP_PENDING;

    const rp_numbers spent = map->wave;
    map->wave = map->next_wave;
    map->next_wave = spent;
    map->next_wave.count = draft->cursor = 0;
    map->depth++;
    if (map->wave.count > 0) return RP_PENDING;
    release_flood(draft);
    return pack_roads(draft);
}

rp_neighbours rp_neighbours_of(const rp_draft *draft, uint32_t end) {
    const rp_end_site *const site = &draft->roadmap.sites.items[draft->ends.items[end].site];
    return (rp_neighbours){site->first_end, site->first_road, 0};
}

void rp_next_neighbour(const rp_draft *draft, rp_neighbours *at) {
    at->end = draft->ends.items[at->end].next;
    if (at->end != RP_NO_END || at->road == RP_NO_END) return;
    const rp_road road = draft->roadmap.roads.items[at->road];
    *at = (rp_neighbours){draft->roadmap.sites.items[road.to].first_end, road.next, road.detour};
}

static void reach_site(rp_draft *draft, uint32_t number, float distance) {
    rp_roadmap *const map = &draft->roadmap;
    rp_end_site *const site = &map->sites.items[number];
    if (site->visit == map->visits && site->distance <= distance) return;
    site->visit = map->visits;
    site->distance = distance;
    const rp_heap_entry entry = {rp_key_of(distance), 0, number};
    if (!rp_heap_push(&map->queue, draft->memory, entry)) map->failed = true;
}

void rp_search_sites(rp_draft *draft, uint32_t site) {
    draft->roadmap.visits++;
    draft->roadmap.queue.count = 0;
    reach_site(draft, site, 0);
}

uint32_t rp_next_site(rp_draft *draft, float limit) {
    rp_roadmap *const map = &draft->roadmap;
    while (map->queue.count > 0 && (double)map->queue.items[0].key < RP_KEYS_PER_CELL * limit) {
        const rp_heap_entry top = map->queue.items[0];
        const rp_end_site site = map->sites.items[top.item];
        rp_heap_pop(&map->queue);
        if (top.key != rp_key_of(site.distance)) continue;
        rp_meter_charge(draft->meter, RP_WORK_PER_NODE);
        for (uint32_t i = site.first_road; i != RP_NO_END; i = map->roads.items[i].next) {
            const rp_road road = map->roads.items[i];
            reach_site(draft, road.to, site.distance + road.length);
        }
        return top.item;
    }
    return RP_NO_END;
}

float rp_link_cost(const rp_draft *draft, uint32_t a, uint32_t b, float detour) {
    const double straight = rp_apart(draft->ends.items[a].point, draft->ends.items[b].point);
    return straight > 0 ? (float)(straight + LINK_TURNS * rp_tool_width(draft)) + detour : 0;
}

float rp_estimate_link(const rp_draft *draft, uint32_t a, uint32_t b) {
    const rp_roadmap *const map = &draft->roadmap;
    const rp_end from = draft->ends.items[a], to = draft->ends.items[b];
    const float least = rp_link_cost(draft, a, b, 0);
    const rp_road *const road = find_road(map, from.site, to.site);
    if (road) return least + road->detour;
    return from.site == to.site ||
                   is_in_sight(draft, point_of_site(map, from.site), point_of_site(map, to.site))
               ? least
               : INFINITY;
}
