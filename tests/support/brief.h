/* One order of a battle as the oracle sees it: where its units may arrive, and at what cost. */
#ifndef TESTS_SUPPORT_BRIEF_H
#define TESTS_SUPPORT_BRIEF_H

#include "support/battle.h"

typedef struct brief {
    const battle *fight;
    const battle_terms *terms;
    const rp_grid *grid;
    rp_goal widened[BATTLE_MOST_GOALS]; /* to hold the positions that cover a part of them */
    rp_goal *targets;                   /* what the options leave of those; or else all of them */
    size_t target_count;
    bool can_arrive; /* the options leave something */
    int64_t *to_targets;
    int64_t *to_nearest; /* for the last region without a target that came up, or null */
} brief;

brief open_brief(const battle *fight, uint32_t order);
void close_brief(brief *on);

/* Whether the order's options rule out some positions within range. */
bool is_narrowed(const brief *on);

bool reaches_target(const brief *on, rp_cell cell);

/* The costs toward where a unit on open ground should go: a target, or else the nearest it can. */
const int64_t *field_for(brief *on, rp_cell cell);

#endif
