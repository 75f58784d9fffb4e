/* One landmark's field: where it is rooted, and lowering it by tiles of which only the borders are
 * kept. A tile's costs are taken in hand when the field first comes to it, and stored at the end.
 */
#include <replan/grid_index.h>

#include "base/bits.h"
#include "index/landmarks.h"

enum { WORK_PER_COPY = RP_WORK_PER_TILE / 4, WORK_PER_LOOK = RP_WORK_PER_TILE / 16 };

static uint32_t *slots_of(rp_border *border) { return (uint32_t *)border->g; }

static rp_border *take_in_hand(rp_landmarks *landmarks, uint32_t tile) {
    rp_border *const border = &landmarks->borders[tile];
    if (border->in_hand) return border;
    border->in_hand = true;
    landmarks->in_hand.items[landmarks->in_hand.count++] = tile;
    uint32_t *const g = slots_of(border);
    const uint32_t *const stored = rp_landmark_costs(landmarks, tile, 0) + landmarks->field;
    if (landmarks->built)
        for (size_t i = 0; i < RP_BORDER_SLOTS; i++) g[i] = stored[i * landmarks->count];
    else
        for (size_t i = 0; i < RP_BORDER_SLOTS; i++) g[i] = RP_FAR;
    rp_prefetch_window(rp_believed_weight(landmarks, rp_corner_of(&landmarks->tiling, tile)),
                       rp_believed_stride(landmarks));
    return border;
}

static rp_outcome queue_tile(rp_landmarks *landmarks, uint32_t tile, uint32_t key) {
    if (key >= landmarks->borders[tile].key) return RP_DONE;
    landmarks->borders[tile].key = key;
    return rp_heap_push(&landmarks->queue, landmarks->memory, (rp_heap_entry){key, 0, tile})
               ? RP_DONE
               : RP_NO_MEMORY;
}

static rp_outcome offer_cell(rp_landmarks *landmarks, uint32_t tile, uint32_t slot, uint32_t g) {
    uint32_t *const held = &slots_of(take_in_hand(landmarks, tile))[slot];
    if (g >= *held) return RP_DONE;
    *held = g;
    return queue_tile(landmarks, tile, g);
}

static uint32_t cheapest_slot(rp_border *border) {
    const uint32_t *const g = slots_of(border);
    uint32_t cheapest = 0;
    for (uint32_t slot = 1; slot < RP_BORDER_SLOTS; slot++)
        if (g[slot] < g[cheapest]) cheapest = slot;
    return cheapest;
}

/* Lowering */

static rp_outcome lower_tile(rp_landmarks *landmarks, uint32_t number) {
    const rp_tile_kernel *const kernel = rp_kernel_of(landmarks->grid);
    rp_border *const border = &landmarks->borders[number];
    rp_tile tile;
    rp_tile_init_alone(&tile,
                       rp_believed_weight(landmarks, rp_corner_of(&landmarks->tiling, number)),
                       rp_believed_stride(landmarks));
    memcpy(tile.rhs, border->g, sizeof tile.rhs);
    rp_offers offers;
    kernel->lower(&tile, rp_sides_needed(landmarks->grid->moves), &offers);
    memcpy(border->g, tile.border, sizeof border->g);
    border->key = RP_NO_KEY;

    for (unsigned left = offers.made; left != 0; left &= left - 1) {
        const unsigned direction = (unsigned)rp_lowest_bit(left),
                       facing = rp_opposite(direction) / 2;
        const uint32_t beside = rp_tile_beside(&landmarks->tiling, number, direction);
        if (rp_is_diagonal(direction))
            RP_DO(offer_cell(landmarks, beside, rp_slot_of_corner(facing),
                             offers.corners[direction / 2]));
        else
            RP_DO(queue_tile(landmarks, beside,
                             kernel->lower_side(take_in_hand(landmarks, beside)->g[facing],
                                                offers.sides[direction / 2])));
    }
    return RP_DONE;
}

static void consider_tile(rp_region *region, uint32_t tile, uint64_t remoteness) {
    if (remoteness >= region->remoteness) *region = (rp_region){tile, remoteness};
}

static void join_latest_region(rp_landmarks *landmarks, uint32_t tile) {
    rp_border *const border = &landmarks->borders[tile];
    border->region = (uint32_t)landmarks->regions.count;
    border->slot = (uint8_t)cheapest_slot(border);
    consider_tile(&landmarks->regions.items[border->region - 1], tile,
                  slots_of(border)[border->slot]);
}

rp_outcome rp_lower_landmark_field(rp_landmarks *landmarks, rp_meter *meter) {
    while (landmarks->queue.count > 0) {
        const rp_heap_entry top = landmarks->queue.items[0];
        const bool current = top.key == landmarks->borders[top.item].key;
        if (!rp_meter_pay(meter, current ? RP_WORK_PER_TILE : 1)) return RP_PAUSED;
        rp_heap_pop(&landmarks->queue);
        if (!current) continue;
        if (landmarks->stage == RP_TO_FIND_REGIONS && landmarks->borders[top.item].region == 0)
            join_latest_region(landmarks, top.item);
        RP_DO(lower_tile(landmarks, top.item));
    }
    return RP_DONE;
}

/* Placing */

static rp_cell cell_of_slot(const rp_landmarks *landmarks, uint32_t tile, uint32_t slot) {
    return rp_cell_in_tile(rp_corner_of(&landmarks->tiling, tile), rp_place_of_slot(slot));
}

static rp_outcome begin_region(rp_landmarks *landmarks, uint32_t tile) {
    for (uint32_t slot = 0; slot < RP_BORDER_SLOTS; slot++) {
        if (*rp_believed_weight(landmarks, cell_of_slot(landmarks, tile, slot)) == RP_BLOCKED)
            continue;
        if (!RP_ARRAY_PUSH(landmarks->memory, landmarks->regions, ((rp_region){tile, 0})))
            return RP_NO_MEMORY;
        return offer_cell(landmarks, tile, slot, 0);
    }
    return RP_DONE;
}

rp_outcome rp_find_regions(rp_landmarks *landmarks, rp_meter *meter) {
    for (;; landmarks->next++) {
        RP_DO(rp_lower_landmark_field(landmarks, meter));
        if (landmarks->next == landmarks->tiling.count) break;
        if (!rp_meter_pay(meter, WORK_PER_LOOK)) return RP_PAUSED;
        const uint32_t tile = (uint32_t)landmarks->next;
        if (landmarks->borders[tile].region == 0) RP_DO(begin_region(landmarks, tile));
    }
    for (; landmarks->in_hand.count > 0; landmarks->in_hand.count--) {
        if (!rp_meter_pay(meter, 1)) return RP_PAUSED;
        landmarks->borders[landmarks->in_hand.items[landmarks->in_hand.count - 1]].in_hand = false;
    }
    landmarks->next = 0;
    return RP_DONE;
}

/* A landmark serves the trips that lead straight toward it or away. So it should lie far from the
 * nearest of the others, and on the rim of the map, which is far from them on average. */
static uint64_t remoteness_of(const uint32_t *by_field, uint32_t slot, uint32_t last) {
    uint64_t nearest = RP_FAR, sum = 0;
    for (size_t i = 0; i <= last; i++) {
        nearest = RP_MIN(nearest, by_field[i * RP_BORDER_SLOTS + slot]);
        sum += by_field[i * RP_BORDER_SLOTS + slot];
    }
    return nearest + sum / ((uint64_t)last + 1);
}

static rp_outcome place_landmark(rp_landmarks *landmarks, rp_region *region) {
    const uint32_t tile = region->remotest, slot = landmarks->borders[tile].slot;
    region->remoteness = 0;
    if (!RP_ARRAY_PUSH(landmarks->memory, landmarks->cells, cell_of_slot(landmarks, tile, slot)))
        return RP_NO_MEMORY;
    return offer_cell(landmarks, tile, slot, 0);
}

static rp_outcome requeue_tile(rp_landmarks *landmarks, uint32_t tile) {
    rp_border *const border = take_in_hand(landmarks, tile);
    border->lightened = false;
    const uint32_t least = slots_of(border)[cheapest_slot(border)];
    return least == RP_FAR ? RP_DONE : queue_tile(landmarks, tile, least);
}

rp_outcome rp_seed_landmark_field(rp_landmarks *landmarks, rp_meter *meter) {
    const size_t count = landmarks->built ? landmarks->lightened.count : landmarks->regions.count;
    for (; landmarks->next < count; landmarks->next++) {
        if (!rp_meter_pay(meter, WORK_PER_COPY)) return RP_PAUSED;
        RP_DO(landmarks->built
                  ? requeue_tile(landmarks, landmarks->lightened.items[landmarks->next])
                  : place_landmark(landmarks, &landmarks->regions.items[landmarks->next]));
    }
    landmarks->next = 0;
    return RP_DONE;
}

static void store_by_slot(uint32_t *costs, size_t count, const uint32_t *field) {
    for (size_t slot = 0; slot < RP_BORDER_SLOTS; slot++) costs[slot * count] = field[slot];
}

/* Until the last field is made, a tile holds them one after another. Storing one by slot would
 * touch all the memory of every tile. */
static void store_new_field(rp_landmarks *landmarks, uint32_t tile, rp_border *border) {
    const size_t count = landmarks->count, field = landmarks->field;
    uint32_t *const costs = rp_landmark_costs(landmarks, tile, 0);
    memcpy(costs + field * RP_BORDER_SLOTS, border->g, sizeof border->g);
    if (field + 1 < count) {
        if (border->region == 0) return;
        consider_tile(&landmarks->regions.items[border->region - 1], tile,
                      remoteness_of(costs, border->slot, landmarks->field));
        return;
    }
    uint32_t by_field[RP_GRID_MAX_LANDMARKS * RP_BORDER_SLOTS];
    memcpy(by_field, costs, count * sizeof border->g);
    for (size_t i = 0; i < count; i++)
        store_by_slot(costs + i, count, by_field + i * RP_BORDER_SLOTS);
}

/* A new field is stored in every tile, reached or not. */
rp_outcome rp_store_landmark_field(rp_landmarks *landmarks, rp_meter *meter) {
    const bool built = landmarks->built;
    const size_t count = built ? landmarks->in_hand.count : landmarks->tiling.count;
    for (; landmarks->next < count; landmarks->next++) {
        if (!rp_meter_pay(meter, WORK_PER_COPY)) return RP_PAUSED;
        const uint32_t tile =
            built ? landmarks->in_hand.items[landmarks->next] : (uint32_t)landmarks->next;
        rp_border *const border = take_in_hand(landmarks, tile);
        if (built)
            store_by_slot(rp_landmark_costs(landmarks, tile, 0) + landmarks->field,
                          landmarks->count, slots_of(border));
        else
            store_new_field(landmarks, tile, border);
        border->in_hand = false;
    }
    landmarks->next = landmarks->in_hand.count = 0;
    return RP_DONE;
}
