/* The input is a saved game with or without a crowd, but for its CRC-32, which is made to fit. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "support/games.h"
#include "support/ledger.h"
#include "support/saves.h"

/* A few bytes can ask for many players, or for a unit with a high number. */
enum { MOST_MEMORY = 4 << 20, TICKS = 3, CROWD_TICKS = 12 };
enum { VERSION = 8 }; /* where it lies in a save */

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

static void assert_is_refusal(rp_status status) {
    assert_true(status == RP_MALFORMED_FILE || status == RP_UNSUPPORTED ||
                status == RP_OUT_OF_MEMORY);
}

static void try_as_game(const uint8_t *bytes, size_t size, const rp_game_def *machine) {
    rp_game *game;
    const rp_status status = rp_game_load(bytes, size, machine, &game);
    assert_int_equal(status == RP_OK, game != nullptr);
    if (game) {
        assert_saves_alike(game, bytes, size);
        play(game);
    } else {
        assert_is_refusal(status);
    }
    rp_game_destroy(game);
}

/* Whatever state it was loaded in, no unit leaves the map, and the crowd can be saved again. */
static void play_crowd(const rp_game *game, rp_crowd *crowd) {
    for (uint64_t tick = 1; tick <= CROWD_TICKS; tick++) {
        const uint64_t work = tick % 3 * 10;
        const rp_status status = rp_crowd_tick(crowd, &(rp_tick_def){.work = work});
        assert_true(status == RP_OK || status == RP_OUT_OF_MEMORY ||
                    (work && status == RP_PENDING));
    }
    size_t size;
    uint8_t *const bytes = save_game(game, &size);
    rp_game *game_again;
    rp_crowd *crowd_again;
    assert_ok(rp_crowd_load(bytes, size, nullptr, &game_again, &crowd_again));
    rp_crowd_destroy(crowd_again);
    rp_game_destroy(game_again);
    free(bytes);
}

static void try_as_crowd(const uint8_t *bytes, size_t size, const rp_game_def *machine) {
    rp_game *game;
    rp_crowd *crowd;
    const rp_status status = rp_crowd_load(bytes, size, machine, &game, &crowd);
    assert_int_equal(status == RP_OK, game != nullptr);
    assert_int_equal(status == RP_OK, crowd != nullptr);
    if (!crowd) {
        assert_is_refusal(status);
    } else if (size > VERSION && bytes[VERSION] > 1) {
        assert_saves_alike(game, bytes, size);
        play_crowd(game, crowd);
    }
    rp_crowd_destroy(crowd);
    rp_game_destroy(game);
}

void try_input(const uint8_t *bytes, size_t size) {
    uint8_t *const sealed = malloc(size + (size == 0));
    if (!sealed) abort();
    memcpy(sealed, bytes, size);
    if (size >= SAVE_CHECK_SIZE) seal_save(sealed, size);

    ledger accounts = {};
    rp_game_def machine = {.allocator = ledger_allocator(&accounts)};
    machine.allocator.allocate = allocate_within_cap;
    try_as_game(sealed, size, &machine);
    try_as_crowd(sealed, size, &machine);
    assert_int_equal(accounts.held, 0);
    free(sealed);
}
