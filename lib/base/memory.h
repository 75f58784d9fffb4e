/* One object's memory: from its reserve while that lasts, and then from the caller's allocator. */
#ifndef RP_BASE_MEMORY_H
#define RP_BASE_MEMORY_H

#include <string.h>

#include "base/basics.h"

typedef struct rp_memory {
    rp_allocator allocator;
    unsigned char *reserve;
    size_t reserve_size, reserve_used;
    size_t asked; /* bytes handed out so far: a reserve this large would have served them all */
} rp_memory;

/* Refuses an allocator that has only one of its two functions. */
rp_status rp_memory_init(rp_memory *memory, rp_allocator allocator);

/* Allocates an object that is to hold this memory, and a reserve for it; or gives null. */
void *rp_allocate_owner(rp_memory *memory, rp_allocator allocator, size_t size, size_t reserve);
/* Gives both back. Everything else must have been released. */
void rp_release_owner(rp_memory memory, void *owner, size_t size);

/* Room for `count` items, not cleared; or null. */
void *rp_allocate(rp_memory *memory, size_t count, size_t item_size);
void *rp_allocate_zeroed(rp_memory *memory, size_t count, size_t item_size);
/* Null is ignored. */
void rp_release(rp_memory *memory, void *block, size_t count, size_t item_size);

/* An array that grows. All zero is an empty one. */
#define RP_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Returns the moved items. Where memory runs out, returns `items` and leaves `*capacity` alone. */
void *rp_array_grow(rp_memory *memory, void *items, size_t *capacity, size_t needed,
                    size_t item_size);

/* These return false where memory runs out, and leave the array as it was. */
#define RP_ARRAY_RESERVE(memory, array, needed)                                                    \
    ((needed) <= (array).capacity ||                                                               \
     ((array).items =                                                                              \
          rp_array_grow(memory, (array).items, &(array).capacity, needed, sizeof *(array).items),  \
      (needed) <= (array).capacity))
/* For arrays that are many and mostly hold one item: the first block has no room to spare. */
#define RP_ARRAY_RESERVE_TIGHTLY(memory, array, needed)                                            \
    ((array).capacity > 0                                                                          \
         ? RP_ARRAY_RESERVE(memory, array, needed)                                                 \
         : ((array).items = rp_allocate(memory, needed, sizeof *(array).items)) &&                 \
               ((array).capacity = (needed), true))
#define RP_ARRAY_PUSH(memory, array, item)                                                         \
    (RP_ARRAY_RESERVE(memory, array, (array).count + 1) &&                                         \
     ((array).items[(array).count++] = (item), true))

/* Makes the array a copy of `length` items, which is at least one. */
#define RP_ARRAY_ASSIGN(memory, array, source, length)                                             \
    (RP_ARRAY_RESERVE(memory, array, length) &&                                                    \
     (memcpy((array).items, source, (length) * sizeof *(array).items), (array).count = (length),   \
      true))

/* Whether it holds just those items. */
#define RP_ARRAY_EQUALS(array, source, length)                                                     \
    ((array).count == (length) &&                                                                  \
     memcmp((array).items, source, (length) * sizeof *(array).items) == 0)

#define RP_ARRAY_REVERSE(array)                                                                    \
    for (size_t low_ = 0, high_ = (array).count; low_ + 1 < high_; low_++, high_--) {              \
        auto const item_ = (array).items[low_];                                                    \
        (array).items[low_] = (array).items[high_ - 1];                                            \
        (array).items[high_ - 1] = item_;                                                          \
    }

#define RP_ARRAY_RELEASE(memory, array)                                                            \
    rp_release(memory, (array).items, (array).capacity, sizeof *(array).items)

#endif
