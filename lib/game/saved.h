/* What the writer and the reader of saves share. docs/games.md gives the format. */
#ifndef RP_GAME_SAVED_H
#define RP_GAME_SAVED_H

#include "base/basics.h"

enum { RP_SAVE_VERSION = 1, RP_SAVE_MAGIC_SIZE = 8, RP_SAVE_CHECK_SIZE = 4 };

static const uint8_t RP_SAVE_MAGIC[RP_SAVE_MAGIC_SIZE] = {'R', 'P', 'L', 'N', 'G', 'A', 'M', 'E'};

/* CRC-32, as in zlib and PNG. */
uint32_t rp_save_check(const uint8_t *bytes, size_t size);

#endif
