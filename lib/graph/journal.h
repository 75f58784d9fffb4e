/* The latest changes to a graph, in a ring. Each planner keeps its own place in it and reads on
 * from there when it is next asked, so that an update never visits a planner. */
#ifndef RP_GRAPH_JOURNAL_H
#define RP_GRAPH_JOURNAL_H

#include "base/memory.h"

typedef struct rp_journal {
    uint64_t *ring;
    size_t size;         /* a power of two */
    uint64_t first, end; /* entries are numbered from 0 for ever; the ring holds these */
} rp_journal;

/* Makes the ring hold at least `size` entries. False where memory runs out. */
bool rp_journal_reserve(rp_journal *journal, rp_memory *memory, size_t size);

static inline void rp_journal_destroy(rp_journal *journal, rp_memory *memory) {
    rp_release(memory, journal->ring, journal->size, sizeof *journal->ring);
}

static inline void rp_journal_add(rp_journal *journal, uint64_t entry) {
    journal->first += journal->end - journal->first == journal->size;
    journal->ring[journal->end++ & (journal->size - 1)] = entry;
}

static inline uint64_t rp_journal_at(const rp_journal *journal, uint64_t place) {
    return journal->ring[place & (journal->size - 1)];
}

/* Whether a reader at `place` has missed nothing. */
static inline bool rp_journal_holds(const rp_journal *journal, uint64_t place) {
    return place >= journal->first;
}

#endif
