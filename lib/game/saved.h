/* What the writers and the readers of saves share. docs/saving.md gives the format. */
#ifndef RP_GAME_SAVED_H
#define RP_GAME_SAVED_H

#include <replan/game.h>

#include "base/memory.h"

/* A game is saved in the first version that can hold it. */
enum { RP_SAVE_OF_GAME = 1, RP_SAVE_WITH_CROWD = 2 };
enum { RP_SAVE_MAGIC_SIZE = 8, RP_SAVE_CHECK_SIZE = 4 };

static const uint8_t RP_SAVE_MAGIC[RP_SAVE_MAGIC_SIZE] = {'R', 'P', 'L', 'N', 'G', 'A', 'M', 'E'};

/* save.c */

/* CRC-32, as in zlib and PNG. */
uint32_t rp_save_check(const uint8_t *bytes, size_t size);

/* With no bytes, it only counts. */
typedef struct rp_writer {
    uint8_t *bytes;
    size_t size;
} rp_writer;

void rp_put(rp_writer *out, uint32_t word);
void rp_put_pair(rp_writer *out, int32_t one, int32_t other);

/* load.c */

/* Once it has failed, all that it gives is zero. */
typedef struct rp_reader {
    const uint8_t *next;
    size_t left;
    bool failed;
    uint32_t version;
    rp_memory memory;
} rp_reader;

uint32_t rp_get(rp_reader *in);
int32_t rp_get_between(rp_reader *in, int32_t least, int32_t most);

/* Numbers rise, up to one that ends the list. Begin with `*least` at 0. */
bool rp_get_number(rp_reader *in, uint32_t *least, uint32_t *number);

/* rp_game_load(), which leaves `in` at whatever follows the game. */
rp_status rp_load(const void *bytes, size_t size, const rp_game_def *machine, rp_reader *in,
                  rp_game **game);

/* What a status that came up while loading means for the caller. */
static inline rp_status rp_verdict_on_save(const rp_reader *in, rp_status status) {
    if (status == RP_OUT_OF_MEMORY || status == RP_UNSUPPORTED) return status;
    return status != RP_OK || in->failed ? RP_MALFORMED_FILE : RP_OK;
}

#endif
