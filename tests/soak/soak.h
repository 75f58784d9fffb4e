/* A soak plays objects that are never reset, on maps that never stop changing. Their memory must
 * stay flat, and the caller holds a sample of their answers to a checker. */
#ifndef TESTS_SOAK_SOAK_H
#define TESTS_SOAK_SOAK_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/ledger.h"
#include "support/testing.h"

typedef struct soak_def {
    uint64_t turns_as_test; /* without REPLAN_SOAK */
    uint64_t turns_in_full; /* REPLAN_SOAK is the percentage of these to play */
    const ledger *accounts;
    void *context;
    size_t (*take_turn)(void *context, uint64_t turn); /* returns how many answers it checked */
} soak_def;

static inline void soak_play(const soak_def *def) {
    const char *const setting = getenv("REPLAN_SOAK");
    const uint64_t percent = setting ? strtoull(setting, nullptr, 10) : 0;
    const uint64_t turns = percent ? def->turns_in_full * percent / 100 : def->turns_as_test;
    size_t warm_peak = 0, checked = 0;
    for (uint64_t turn = 0; turn < turns; turn++) {
        checked += def->take_turn(def->context, turn);
        if (turn == turns / 10) warm_peak = def->accounts->peak;
    }
    printf("%" PRIu64 " turns, %zu answers checked; at most %zu bytes held in the first tenth, "
           "and %zu in all\n",
           turns, checked, warm_peak, def->accounts->peak);
    assert_true(checked > 0);
    /* A short run has not warmed up. In a long one, a rare wide search may still double an array.
     */
    if (percent >= 40) assert_in_range(def->accounts->peak, 0, warm_peak * 5 / 4);
}

#endif
