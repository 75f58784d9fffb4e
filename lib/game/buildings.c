#include "game/buildings.h"

#include "game/hash.h"

bool rp_buildings_init(rp_buildings *buildings, rp_memory *memory, rp_rect bounds) {
    const rp_rect frame = rp_whole_tiles(bounds);
    const uint32_t columns = (uint32_t)frame.width / RP_TILE_SIDE;
    const uint32_t tiles = columns * ((uint32_t)frame.height / RP_TILE_SIDE);
    *buildings = (rp_buildings){.memory = memory, .columns = columns, .tiles = tiles};
    buildings->chains = rp_allocate_zeroed(memory, (size_t)tiles + 1, sizeof *buildings->chains);
    return buildings->chains != nullptr;
}

void rp_buildings_destroy(rp_buildings *buildings) {
    RP_ARRAY_RELEASE(buildings->memory, buildings->slots);
    rp_release(buildings->memory, buildings->chains, (size_t)buildings->tiles + 1,
               sizeof *buildings->chains);
}

static uint32_t *chain_of(const rp_buildings *buildings, rp_rect rect) {
    if (RP_MAX(rect.width, rect.height) > RP_TILE_SIDE) return &buildings->chains[buildings->tiles];
    return &buildings->chains[(uint32_t)rect.y / RP_TILE_SIDE * buildings->columns +
                              (uint32_t)rect.x / RP_TILE_SIDE];
}

static rp_building_slot *slot_at(const rp_buildings *buildings, uint32_t link) {
    return link == 0 ? nullptr : &buildings->slots.items[link - 1];
}

static uint64_t hash_building(rp_building building) {
    return rp_hash_rect(2 * (uint64_t)building.open_to + building.is_gate, building.rect);
}

bool rp_buildings_add(rp_buildings *buildings, rp_building building, uint64_t placed_at) {
    if (buildings->first_free == 0) {
        if (buildings->count == UINT32_MAX ||
            !RP_ARRAY_PUSH(buildings->memory, buildings->slots, (rp_building_slot){}))
            return false;
        buildings->first_free = (uint32_t)buildings->slots.count;
    }
    const uint32_t link = buildings->first_free;
    uint32_t *const chain = chain_of(buildings, building.rect);
    rp_building_slot *const slot = &buildings->slots.items[link - 1];
    buildings->first_free = slot->next;
    *slot = (rp_building_slot){building, placed_at, *chain};
    *chain = link;
    buildings->count++;
    buildings->hash += hash_building(building);
    return true;
}

const rp_building_slot *rp_buildings_find(const rp_buildings *buildings, rp_rect rect,
                                          bool is_gate) {
    const rp_building_slot *slot = slot_at(buildings, *chain_of(buildings, rect));
    while (slot && !(rp_same_rect(slot->building.rect, rect) && slot->building.is_gate == is_gate))
        slot = slot_at(buildings, slot->next);
    return slot;
}

void rp_buildings_remove(rp_buildings *buildings, const rp_building_slot *slot) {
    const uint32_t link = (uint32_t)(slot - buildings->slots.items) + 1;
    uint32_t *before = chain_of(buildings, slot->building.rect);
    while (*before != link) before = &buildings->slots.items[*before - 1].next;
    *before = slot->next;
    buildings->count--;
    buildings->hash -= hash_building(slot->building);
    buildings->slots.items[link - 1] = (rp_building_slot){.next = buildings->first_free};
    buildings->first_free = link;
}

static void visit_chain(const rp_buildings *buildings, uint32_t chain, rp_rect rect,
                        rp_building_visitor *visit, void *context) {
    for (const rp_building_slot *slot = slot_at(buildings, buildings->chains[chain]); slot;
         slot = slot_at(buildings, slot->next))
        if (rp_rects_overlap(slot->building.rect, rect)) visit(context, slot);
}

void rp_buildings_visit(const rp_buildings *buildings, rp_rect rect, rp_building_visitor *visit,
                        void *context) {
    const uint32_t left = (uint32_t)RP_MAX(rect.x - RP_TILE_LAST, 0) / RP_TILE_SIDE;
    const uint32_t top = (uint32_t)RP_MAX(rect.y - RP_TILE_LAST, 0) / RP_TILE_SIDE;
    for (uint32_t y = top; y <= (uint32_t)(rect.y + rect.height - 1) / RP_TILE_SIDE; y++)
        for (uint32_t x = left; x <= (uint32_t)(rect.x + rect.width - 1) / RP_TILE_SIDE; x++)
            visit_chain(buildings, y * buildings->columns + x, rect, visit, context);
    visit_chain(buildings, buildings->tiles, rect, visit, context);
}

typedef struct backdating {
    rp_building_slot *slots;
    uint64_t edits;
} backdating;

static void backdate(void *context, const rp_building_slot *slot) {
    const backdating *const to = context;
    to->slots[slot - to->slots].placed_at = RP_MIN(slot->placed_at, to->edits);
}

void rp_buildings_backdate(rp_buildings *buildings, rp_rect rect, uint64_t edits) {
    rp_buildings_visit(buildings, rect, backdate, &(backdating){buildings->slots.items, edits});
}

/* Cutting */

/* By their digests, so that the choice among several does not depend on their history. */
static void choose_building(void *context, const rp_building_slot *slot) {
    const rp_building_slot **const chosen = context;
    if (slot->building.is_gate) return;
    if (!*chosen || hash_building(slot->building) < hash_building((*chosen)->building))
        *chosen = slot;
}

typedef RP_ARRAY(rp_rect) rect_stack;

/* Cuts what it can of a rectangle out of a building on its first cell, and stacks the rest. */
static bool cut_one(rp_buildings *buildings, rp_rect rect, rect_stack *left) {
    const rp_building_slot *slot = nullptr;
    rp_buildings_visit(buildings, (rp_rect){rect.x, rect.y, 1, 1}, choose_building, (void *)&slot);
    const rp_building_slot cut = *slot; /* NOLINT(*NullDereference): every cell has a building */
    rp_buildings_remove(buildings, slot);
    const rp_strips standing = rp_rect_difference(cut.building.rect, rect);
    const rp_strips uncut = rp_rect_difference(rect, cut.building.rect);
    for (size_t i = 0; i < RP_COUNT_OF(uncut.items); i++) {
        if (!rp_rect_is_empty(standing.items[i]) &&
            !rp_buildings_add(buildings, (rp_building){.rect = standing.items[i]}, cut.placed_at))
            return false;
        if (!rp_rect_is_empty(uncut.items[i]) &&
            !RP_ARRAY_PUSH(buildings->memory, *left, uncut.items[i]))
            return false;
    }
    return true;
}

/* It works on a copy, since how many pieces there will be is not known beforehand. */
bool rp_buildings_cut(rp_buildings *buildings, rp_rect rect) {
    rp_memory *const memory = buildings->memory;
    const size_t chains = (size_t)buildings->tiles + 1;
    rp_buildings copy = *buildings;
    copy.slots = (typeof(copy.slots)){};
    copy.chains = rp_allocate(memory, chains, sizeof *copy.chains);
    rect_stack left = {};
    bool done =
        copy.chains && buildings->slots.count > 0 &&
        RP_ARRAY_ASSIGN(memory, copy.slots, buildings->slots.items, buildings->slots.count) &&
        RP_ARRAY_PUSH(memory, left, rect);
    if (done) memcpy(copy.chains, buildings->chains, chains * sizeof *copy.chains);
    while (done && left.count > 0) done = cut_one(&copy, left.items[--left.count], &left);
    RP_ARRAY_RELEASE(memory, left);
    rp_buildings_destroy(done ? buildings : &copy);
    if (done) *buildings = copy;
    return done;
}
