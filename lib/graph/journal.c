#include "graph/journal.h"

bool rp_journal_reserve(rp_journal *journal, rp_memory *memory, size_t size) {
    if (size <= journal->size) return true;
    rp_journal grown = {.size = 1, .first = journal->first, .end = journal->first};
    while (grown.size < size) grown.size *= 2;
    grown.ring = rp_allocate(memory, grown.size, sizeof *grown.ring);
    if (!grown.ring) return false;
    while (grown.end < journal->end) rp_journal_add(&grown, rp_journal_at(journal, grown.end));
    rp_journal_destroy(journal, memory);
    *journal = grown;
    return true;
}
