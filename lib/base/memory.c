#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_ALIGNMENT = 16 };
/* Items in a new array. More saves early doublings, and wastes room in short arrays. */
enum { FIRST_CAPACITY = 16 };

static void *allocate_from_libc(void *, size_t size) { return malloc(size); }

static void release_to_libc(void *, void *block, size_t) { free(block); }

rp_status rp_memory_init(rp_memory *memory, rp_allocator allocator) {
    if (!allocator.allocate != !allocator.release) return RP_INVALID_ARGUMENT;
    if (!allocator.allocate)
        allocator = (rp_allocator){allocate_from_libc, release_to_libc, nullptr};
    *memory = (rp_memory){.allocator = allocator};
    return RP_OK;
}

void *rp_allocate_owner(rp_memory *memory, rp_allocator allocator, size_t size, size_t reserve) {
    *memory = (rp_memory){.allocator = allocator};
    void *const owner = rp_allocate(memory, 1, size);
    /* Zeroed, so that no search waits for the pages to be mapped. */
    if (owner && reserve > 0) memory->reserve = rp_allocate_zeroed(memory, reserve, 1);
    if (reserve > 0 && !memory->reserve) {
        rp_release(memory, owner, 1, size);
        return nullptr;
    }
    memory->reserve_size = reserve;
    memory->asked = 0;
    return owner;
}

void rp_release_owner(rp_memory memory, void *owner, size_t size) {
    rp_release(&memory, owner, 1, size);
    if (memory.reserve)
        memory.allocator.release(memory.allocator.context, memory.reserve, memory.reserve_size);
}

static size_t padded_size(size_t size) {
    return (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
}

void *rp_allocate(rp_memory *memory, size_t count, size_t item_size) {
    if (count > PTRDIFF_MAX / item_size) return nullptr;
    const size_t size = RP_MAX(count * item_size, 1);
    const size_t padded = padded_size(size);
    void *block = nullptr;
    if (padded <= memory->reserve_size - memory->reserve_used) {
        block = memory->reserve + memory->reserve_used;
        memory->reserve_used += padded;
    } else {
        block = memory->allocator.allocate(memory->allocator.context, size);
    }
    if (block) memory->asked += padded;
    return block;
}

void *rp_allocate_zeroed(rp_memory *memory, size_t count, size_t item_size) {
    void *block = rp_allocate(memory, count, item_size);
    return block ? memset(block, 0, count * item_size) : nullptr;
}

void rp_release(rp_memory *memory, void *block, size_t count, size_t item_size) {
    const bool reserved = (uintptr_t)block - (uintptr_t)memory->reserve < memory->reserve_size;
    if (!block || reserved) return;
    memory->allocator.release(memory->allocator.context, block, RP_MAX(count * item_size, 1));
}

/* libc can move a large block without copying it, which would hold up a call under a budget. */
static void *reallocate(rp_memory *memory, void *items, size_t count, size_t new_count,
                        size_t item_size) {
    if (memory->allocator.allocate == allocate_from_libc && !memory->reserve &&
        new_count <= PTRDIFF_MAX / item_size) {
        void *const moved = realloc(items, new_count * item_size);
        if (moved) memory->asked += padded_size(new_count * item_size);
        return moved;
    }
    void *const moved = rp_allocate(memory, new_count, item_size);
    if (!moved) return nullptr;
    if (items) memcpy(moved, items, count * item_size);
    rp_release(memory, items, count, item_size);
    return moved;
}

void *rp_array_grow(rp_memory *memory, void *items, size_t *capacity, size_t needed,
                    size_t item_size) {
    const size_t doubled = RP_MAX(2 * *capacity, FIRST_CAPACITY);
    const size_t grown = RP_MAX(doubled, needed);
    void *const moved = reallocate(memory, items, *capacity, grown, item_size);
    if (!moved) return items;
    *capacity = grown;
    return moved;
}
