/* One object's memory: from its reserve while that lasts, and then from the caller's allocator. */
#ifndef RP_BASE_MEMORY_H
#define RP_BASE_MEMORY_H

#include "base/basics.h"

typedef struct rp_memory {
    rp_allocator allocator;
    unsigned char *reserve;
    size_t reserve_size, reserve_used;
    size_t asked; /* bytes handed out so far: a reserve this large would have served them all */
} rp_memory;

/* Refuses an allocator that has only one of its two functions. */
rp_status rp_memory_init(rp_memory *memory, rp_allocator allocator);
rp_status rp_memory_reserve(rp_memory *memory, size_t size);
/* Gives back the reserve. Everything else must have been released. */
void rp_memory_destroy(rp_memory *memory);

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
#define RP_ARRAY_PUSH(memory, array, item)                                                         \
    (RP_ARRAY_RESERVE(memory, array, (array).count + 1) &&                                         \
     ((array).items[(array).count++] = (item), true))

#define RP_ARRAY_RELEASE(memory, array)                                                            \
    rp_release(memory, (array).items, (array).capacity, sizeof *(array).items)

#endif
