/* Circular lists that are threaded through an array by number. Each item begins with its link. */
#ifndef RP_GAME_RING_H
#define RP_GAME_RING_H

#include "base/basics.h"

constexpr uint32_t RP_NOBODY = UINT32_MAX;

typedef struct rp_link {
    uint32_t before, after;
} rp_link;

/* All zero is empty. */
typedef struct rp_ring {
    uint32_t first, count;
} rp_ring;

static inline rp_link *rp_link_of(void *items, size_t item_size, uint32_t number) {
    return (void *)((unsigned char *)items + number * item_size);
}

static inline void rp_ring_append(rp_ring *ring, void *items, size_t item_size, uint32_t number) {
    rp_link *const added = rp_link_of(items, item_size, number);
    if (ring->count++ == 0) added->before = ring->first = number;
    rp_link *const first = rp_link_of(items, item_size, ring->first);
    *added = (rp_link){first->before, ring->first};
    rp_link_of(items, item_size, added->before)->after = number;
    first->before = number;
}

static inline void rp_ring_remove(rp_ring *ring, void *items, size_t item_size, uint32_t number) {
    const rp_link link = *rp_link_of(items, item_size, number);
    rp_link_of(items, item_size, link.before)->after = link.after;
    rp_link_of(items, item_size, link.after)->before = link.before;
    if (ring->first == number) ring->first = link.after;
    ring->count--;
}

#define RP_RING_APPEND(ring, array, number)                                                        \
    rp_ring_append(&(ring), (array).items, sizeof *(array).items, number)
#define RP_RING_REMOVE(ring, array, number)                                                        \
    rp_ring_remove(&(ring), (array).items, sizeof *(array).items, number)

#endif
