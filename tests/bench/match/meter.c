#include "meter.h"

#include <stdatomic.h>
#include <stdlib.h>

static void *allocate(void *context, size_t size) {
    meter *const count = context;
    const size_t held = count->held += size;
    for (size_t peak = count->peak; peak < held;)
        if (atomic_compare_exchange_weak(&count->peak, &peak, held)) break;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((meter *)context)->held -= size;
    free(block);
}

rp_allocator metered_allocator(meter *count) { return (rp_allocator){allocate, release, count}; }
