#include "support/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

enum { HEADER = 16, GARBAGE = 0xa5 };

static void *allocate(void *context, size_t size) {
    ledger *accounts = context;
    if (++accounts->allocations == accounts->fail_at) return nullptr;
    unsigned char *block = malloc(HEADER + size);
    if (!block) return nullptr;
    memcpy(block, &size, sizeof size);
    accounts->held += size;
    if (accounts->held > accounts->peak) accounts->peak = accounts->held;
    return memset(block + HEADER, GARBAGE, size);
}

static void release(void *context, void *block, size_t size) {
    ledger *accounts = context;
    unsigned char *header = (unsigned char *)block - HEADER;
    assert_memory_equal(header, &size, sizeof size);
    accounts->held -= size;
    free(header);
}

rp_allocator ledger_allocator(ledger *accounts) {
    return (rp_allocator){allocate, release, accounts};
}
