/* An allocator that keeps accounts, checks the sizes that come back, and fails on request. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include <replan/core.h>

typedef struct ledger {
    size_t held, peak;  /* bytes */
    size_t allocations; /* asked for so far */
    size_t fail_at;     /* the one that fails, counted from 1; 0 for none */
} ledger;

rp_allocator ledger_allocator(ledger *accounts);

#endif
