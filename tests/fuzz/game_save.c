/* The input is a saved game, but for its CRC-32, which is made to fit. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "support/games.h"
#include "support/ledger.h"
#include "support/saves.h"

/* A few bytes can ask for many players, or for a unit with a high number. */
enum { MOST_MEMORY = 4 << 20, TICKS = 3 };

static void *allocate_within_cap(void *context, size_t size) {
    ledger *const accounts = context;
    if (size > MOST_MEMORY - accounts->held) return nullptr;
    return ledger_allocator(accounts).allocate(accounts, size);
}

/* The reader takes nothing that the writer would not write. */
static void assert_saves_alike(const rp_game *game, const uint8_t *bytes, size_t size) {
    size_t saved_size;
    uint8_t *const saved = save_game(game, &saved_size);
    assert_int_equal(saved_size, size);
    assert_memory_equal(saved, bytes, size);
    free(saved);
}

static void play(rp_game *game) {
    rp_game_info info;
    assert_ok(rp_game_read(game, &info));
    for (uint64_t tick = 1; tick <= TICKS; tick++) {
        const uint64_t work = tick % TICKS * 10; /* the last has no budget */
        const rp_status status = rp_game_tick(game, &(rp_tick_def){.work = work}, nullptr);
        assert_true(status == RP_OK || status == RP_OUT_OF_MEMORY ||
                    (work && status == RP_PENDING));
        for (uint32_t unit = 0; unit < info.unit_end; unit++) {
            rp_step step;
            const rp_status answer = rp_game_waypoint(game, unit, &step);
            if (answer == RP_INVALID_ARGUMENT) continue;
            assert_true(status != RP_OK || answer != RP_PENDING);
            take_step(game, unit);
        }
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    uint8_t *const sealed = malloc(size + (size == 0));
    if (!sealed) abort();
    memcpy(sealed, bytes, size);
    if (size >= SAVE_CHECK_SIZE) seal_save(sealed, size);

    ledger accounts = {};
    rp_game_def machine = {.allocator = ledger_allocator(&accounts)};
    machine.allocator.allocate = allocate_within_cap;
    rp_game *game;
    const rp_status status = rp_game_load(sealed, size, &machine, &game);
    assert_int_equal(status == RP_OK, game != nullptr);
    if (game) {
        assert_saves_alike(game, sealed, size);
        play(game);
    } else {
        assert_true(status == RP_MALFORMED_FILE || status == RP_UNSUPPORTED ||
                    status == RP_OUT_OF_MEMORY);
    }
    rp_game_destroy(game);
    assert_int_equal(accounts.held, 0);
    free(sealed);
}
