/* What each fuzz target defines. It fails as a test does. */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include "support/testing.h"

void try_input(const uint8_t *bytes, size_t size);

#endif
