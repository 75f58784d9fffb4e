/* The priority queue of every search: a 4-ary heap, ordered by key and then by tie.
 *
 * It has no decrease-key. A search pushes an item again, and skips outdated entries as they come
 * up, which spares each node a place in the heap to keep current. */
#ifndef RP_BASE_HEAP_H
#define RP_BASE_HEAP_H

#include "base/memory.h"

typedef struct rp_heap_entry {
    int64_t key; /* below INT64_MAX */
    uint32_t tie;
    uint32_t item;
} rp_heap_entry;

/* items[0] is the least. */
typedef RP_ARRAY(rp_heap_entry) rp_heap;

/* Wider makes the heap shallower, and each level more comparisons. Four fill a cache line. */
enum { RP_HEAP_ARITY = 4 };

static inline bool rp_heap_precedes(const rp_heap_entry *a, const rp_heap_entry *b) {
    return a->key < b->key + (a->tie < b->tie);
}

static inline void rp_heap_sift_up(rp_heap *heap, size_t hole, rp_heap_entry entry) {
    while (hole > 0) {
        const size_t parent = (hole - 1) / RP_HEAP_ARITY;
        if (!rp_heap_precedes(&entry, &heap->items[parent])) break;
        heap->items[hole] = heap->items[parent];
        hole = parent;
    }
    heap->items[hole] = entry;
}

/* Returns false where memory runs out. */
static inline bool rp_heap_push(rp_heap *heap, rp_memory *memory, rp_heap_entry entry) {
    if (!RP_ARRAY_RESERVE(memory, *heap, heap->count + 1)) return false;
    rp_heap_sift_up(heap, heap->count++, entry);
    return true;
}

/* Puts `entry` in place of the least. */
static inline void rp_heap_replace_top(rp_heap *heap, rp_heap_entry entry) {
    rp_heap_entry *const items = heap->items;
    const size_t count = heap->count;
    size_t hole = 0;
    for (size_t first = 1; first < count; first = RP_HEAP_ARITY * hole + 1) {
        size_t least = first;
        if (first + RP_HEAP_ARITY <= count) { /* a knockout, which needs no branches */
            const size_t left = first + rp_heap_precedes(&items[first + 1], &items[first]);
            const size_t right = first + 2 + rp_heap_precedes(&items[first + 3], &items[first + 2]);
            least = left + (right - left) * rp_heap_precedes(&items[right], &items[left]);
        } else {
            for (size_t child = first + 1; child < count; child++)
                if (rp_heap_precedes(&items[child], &items[least])) least = child;
        }
        if (!rp_heap_precedes(&items[least], &entry)) break;
        items[hole] = items[least];
        hole = least;
    }
    items[hole] = entry;
}

static inline void rp_heap_pop(rp_heap *heap) {
    heap->count--;
    rp_heap_replace_top(heap, heap->items[heap->count]);
}

#endif
