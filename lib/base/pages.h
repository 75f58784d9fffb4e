/* Blocks of one size, found by a 64-bit key and numbered in the order that they were added.
 *
 * This is how a search holds memory only for what it has touched. Pages never move. Clearing
 * takes constant time and keeps the memory for the next search. */
#ifndef RP_BASE_PAGES_H
#define RP_BASE_PAGES_H

#include "base/memory.h"

constexpr uint32_t RP_NO_PAGE = UINT32_MAX;
typedef struct rp_page_slot {
    uint64_t key;
    uint32_t era; /* the slot is empty unless this is the table's era */
    uint32_t index;
} rp_page_slot;

typedef struct rp_page_slab {
    void *block;
    size_t size;
} rp_page_slab;

typedef struct rp_pages {
    rp_memory *memory;
    size_t page_size;
    uint32_t count;        /* pages in use */
    RP_ARRAY(void *) pool; /* those, and then the spare ones */
    RP_ARRAY(rp_page_slab) slabs;
    rp_page_slot *slots; /* open addressing, at most half full */
    size_t slot_count;
    uint32_t era;
} rp_pages;

/* Pages whose size is a multiple of 64 begin on a cache line. Allocates nothing yet. */
void rp_pages_init(rp_pages *pages, rp_memory *memory, size_t page_size);
void rp_pages_destroy(rp_pages *pages);
void rp_pages_clear(rp_pages *pages);

/* Frees spare pages until about so many are left, counting those in use. */
void rp_pages_trim(rp_pages *pages, size_t most);

/* Adds a page, not cleared, for a key that has none. RP_NO_PAGE where memory runs out. */
uint32_t rp_pages_add(rp_pages *pages, uint64_t key);

static inline void *rp_page_at(const rp_pages *pages, uint32_t index) {
    return pages->pool.items[index];
}

static inline size_t rp_pages_hash(uint64_t key) {
    return (size_t)((key ^ key >> 19) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* For a table that has some page, and is about to be asked for `key`. */
static inline void rp_pages_prefetch(const rp_pages *pages, uint64_t key) {
    RP_PREFETCH(&pages->slots[rp_pages_hash(key) & (pages->slot_count - 1)]);
}

/* The slot that holds `key`, or the empty one where it belongs. */
static inline rp_page_slot *rp_pages_slot(const rp_pages *pages, uint64_t key) {
    for (size_t at = rp_pages_hash(key);; at++) {
        rp_page_slot *slot = &pages->slots[at & (pages->slot_count - 1)];
        if (slot->era != pages->era || slot->key == key) return slot;
    }
}

static inline uint32_t rp_pages_index(const rp_pages *pages, uint64_t key) {
    if (pages->count == 0) return RP_NO_PAGE;
    const rp_page_slot *slot = rp_pages_slot(pages, key);
    return slot->era == pages->era ? slot->index : RP_NO_PAGE;
}

/* The page for a key that is known to have one. */
static inline void *rp_pages_get(const rp_pages *pages, uint64_t key) {
    return rp_page_at(pages, rp_pages_slot(pages, key)->index);
}

/* The page for `key`, or null. */
static inline void *rp_pages_find(const rp_pages *pages, uint64_t key) {
    const uint32_t index = rp_pages_index(pages, key);
    return index == RP_NO_PAGE ? nullptr : rp_page_at(pages, index);
}

#endif
