/* For the tests of saved games. */
#ifndef TESTS_SUPPORT_SAVES_H
#define TESTS_SUPPORT_SAVES_H

#include <replan/replan.h>

enum { SAVE_CHECK_SIZE = 4 };

/* A small game with something of all that a save holds. unit/saves/version_1 was made from it. */
rp_game *new_sample_game();

/* Makes the CRC-32 with which a save ends fit the bytes before it. */
void seal_save(uint8_t *bytes, size_t size);

#endif
