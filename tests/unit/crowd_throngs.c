/* Units that have more neighbours than they can list. They are too many for the marshal. */
#include <stdlib.h>

#include "support/crowds.h"
#include "support/random.h"
#include "support/testing.h"

enum { FILES = 24, THRONG = FILES * FILES };
constexpr int32_t TINY = RP_CROWD_MIN_RADIUS;

static bool overlap(const rp_body *a, const rp_body *b) {
    const int64_t dx = a->position.x - b->position.x, dy = a->position.y - b->position.y;
    const int64_t touching = a->radius + b->radius;
    return dx * dx + dy * dy < touching * touching;
}

static rp_body *read_bodies(const arena *field) {
    rp_body *const bodies = calloc(field->unit_end, sizeof *bodies);
    if (!bodies) abort();
    for (uint32_t unit = 0; unit < field->unit_end; unit++)
        bodies[unit] = body_info(field, unit).body;
    return bodies;
}

/* Fails if two that were apart meet. Returns how many pairs are still in each other. */
static size_t tick_apart(arena *field) {
    rp_body *const before = read_bodies(field);
    assert_ok(rp_crowd_tick(field->crowd, nullptr));
    rp_body *const after = read_bodies(field);
    size_t overlaps = 0;
    for (uint32_t a = 0; a < field->unit_end; a++)
        for (uint32_t b = 0; b < a; b++) {
            if (!overlap(&after[a], &after[b])) continue;
            if (!overlap(&before[a], &before[b])) fail_msg("units %u and %u have met", a, b);
            overlaps++;
        }
    free(before);
    free(after);
    return overlaps;
}

static void a_throng_of_tiny_and_fast_units_marches(void **) {
    arena field = new_arena(40, 12);
    aim(&field, 0, cell_goal(35, 6));
    for (int32_t i = 0; i < THRONG; i++) {
        const rp_point at = {4 * CELL + i % FILES * 2 * TINY, 4 * CELL + i / FILES * 2 * TINY};
        add_marcher(&field, (rp_body){.position = at, .radius = TINY, .speed = 2 * CELL}, 0);
    }
    for (int tick = 0; tick < 16; tick++) tick_apart(&field);
    assert_in_range(rp_crowd_neighbours(field.crowd, centre_of(5, 5), 4 * CELL, nullptr, 0), 0,
                    THRONG - FILES);
    end_arena(&field);
}

static void a_giant_walks_away_from_a_throng_at_its_back(void **) {
    arena field = new_arena(24, 12);
    aim(&field, 0, cell_goal(20, 6));
    const rp_point start = centre_of(8, 6);
    for (int32_t i = 0; i < THRONG; i++) {
        const rp_point at = {start.x - CELL / 2 - TINY - i % FILES * 2 * TINY,
                             start.y + (i / FILES - FILES / 2) * 2 * TINY};
        add_idle(&field, (rp_body){.position = at, .radius = TINY});
    }
    const uint32_t giant =
        add_marcher(&field, (rp_body){.position = start, .radius = CELL / 2, .speed = 2 * CELL}, 0);
    for (int tick = 0; tick < 12; tick++) tick_apart(&field);
    assert_stands_at(&field, giant, 20, 6);
    end_arena(&field);
}

static void a_heap_spreads_and_no_two_meet_again(void **) {
    arena field = new_arena(24, 24);
    uint64_t seed = 1;
    for (int32_t i = 0; i < THRONG + THRONG / 4; i++) {
        rp_body body = {.position = centre_of(12, 12), .radius = 2 * TINY, .speed = TINY};
        body.position.x += random_between(&seed, -2 * TINY, 2 * TINY);
        body.position.y += random_between(&seed, -2 * TINY, 2 * TINY);
        add_idle(&field, body);
    }
    const size_t overlaps = tick_apart(&field);
    for (int tick = 0; tick < 12; tick++) tick_apart(&field);
    assert_in_range(tick_apart(&field), 0, overlaps / 4);
    end_arena(&field);
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throng_of_tiny_and_fast_units_marches),
        cmocka_unit_test(a_giant_walks_away_from_a_throng_at_its_back),
        cmocka_unit_test(a_heap_spreads_and_no_two_meet_again),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
