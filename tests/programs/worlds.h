/* The demo's worlds, for tests that need no window. */
#ifndef TESTS_PROGRAMS_WORLDS_H
#define TESTS_PROGRAMS_WORLDS_H

#include "live/sim/world.h"
#include "support/testing.h"

static inline world *make_world(const scene *which, uint64_t seed) {
    problem why;
    world *const it =
        world_create(&(world_def){which, nullptr, seed, {RP_DSTAR_LITE, false}, NAN}, &why);
    if (!it) fail_msg("%s", why.message);
    return it;
}

#endif
