#include "base/pages.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
    /* Larger beginnings save allocations, and add to what a tiny search holds. */
    FIRST_SLOT_COUNT = 32,
    LEAST_SLAB_SIZE = 1024,
    SPARE_SHARE = 8 /* each slab adds an eighth, which bounds the memory that lies unused */
};

void rp_pages_init(rp_pages *pages, rp_memory *memory, size_t page_size) {
    *pages = (rp_pages){.memory = memory, .page_size = page_size, .era = 1};
}

void rp_pages_destroy(rp_pages *pages) {
    for (size_t i = 0; i < pages->slabs.count; i++)
        rp_release(pages->memory, pages->slabs.items[i].block, pages->slabs.items[i].size, 1);
    RP_ARRAY_RELEASE(pages->memory, pages->slabs);
    RP_ARRAY_RELEASE(pages->memory, pages->pool);
    rp_release(pages->memory, pages->slots, pages->slot_count, sizeof *pages->slots);
}

void rp_pages_clear(rp_pages *pages) {
    if (pages->count == 0) return;
    pages->count = 0;
    if (++pages->era != 0) return;
    memset(pages->slots, 0, pages->slot_count * sizeof *pages->slots);
    pages->era = 1;
}

void rp_pages_trim(rp_pages *pages, size_t most) {
    while (pages->pool.count > most) {
        const rp_page_slab last = pages->slabs.items[pages->slabs.count - 1];
        const size_t left = pages->pool.count - (last.size - CACHE_LINE) / pages->page_size;
        if (left < pages->count) return;
        rp_release(pages->memory, last.block, last.size, 1);
        pages->slabs.count--;
        pages->pool.count = left;
    }
}

static bool grow_pool(rp_pages *pages) {
    const size_t added =
        1 + RP_MAX(pages->pool.count / SPARE_SHARE, LEAST_SLAB_SIZE / pages->page_size);
    if (!RP_ARRAY_RESERVE(pages->memory, pages->pool, pages->pool.count + added) ||
        !RP_ARRAY_RESERVE(pages->memory, pages->slabs, pages->slabs.count + 1))
        return false;
    const size_t size = added * pages->page_size + CACHE_LINE;
    unsigned char *block = rp_allocate(pages->memory, size, 1);
    if (!block) return false;
    pages->slabs.items[pages->slabs.count++] = (rp_page_slab){block, size};
    unsigned char *first = block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    for (size_t i = 0; i < added; i++)
        pages->pool.items[pages->pool.count++] = first + i * pages->page_size;
    return true;
}

static bool grow_slots(rp_pages *pages) {
    rp_page_slot *const old = pages->slots;
    const size_t old_count = pages->slot_count;
    const size_t count = RP_MAX(2 * old_count, FIRST_SLOT_COUNT);
    rp_page_slot *slots = rp_allocate_zeroed(pages->memory, count, sizeof *slots);
    if (!slots) return false;
    pages->slots = slots;
    pages->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].era == pages->era) *rp_pages_slot(pages, old[i].key) = old[i];
    rp_release(pages->memory, old, old_count, sizeof *old);
    return true;
}

uint32_t rp_pages_add(rp_pages *pages, uint64_t key) {
    if (pages->count == RP_NO_PAGE) return RP_NO_PAGE;
    if (pages->count == pages->pool.count && !grow_pool(pages)) return RP_NO_PAGE;
    if (pages->count >= pages->slot_count / 2 && !grow_slots(pages)) return RP_NO_PAGE;
    *rp_pages_slot(pages, key) = (rp_page_slot){key, pages->era, pages->count};
    return pages->count++;
}
