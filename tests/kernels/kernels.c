/* Every kernel gives the plain one's paths for the plain one's work, and those are right. */
#include "field/kernel.h"
#include "support/grid_sequence.h"
#include "support/testing.h"

enum { SEQUENCES = 30, TURNS = 60 };

static grid_sequence_def sequence_for(uint64_t seed) {
    grid_sequence_def def = {
        .seed = 7000 + seed, .turns = TURNS, .algorithm = RP_DSTAR_LITE, .kernel = RP_KERNEL_PLAIN};
    if (seed % 2) def.index = OWN_INDEX;
    if (seed % 10 == 1) def.algorithm = RP_JPS;
    if (seed % 10 == 3) def.algorithm = RP_AUTO;
    if (seed % 10 == 5) def.algorithm = RP_HIERARCHICAL, def.ground = LARGE_GROUND, def.turns /= 4;
    return def;
}

static uint64_t plain_hashes[SEQUENCES];

static int play_plain(void **) {
    for (uint64_t seed = 0; seed < SEQUENCES; seed++)
        plain_hashes[seed] = play_grid_sequence(sequence_for(seed));
    return 0;
}

static void assert_agrees_with_plain(rp_kernel kernel, const rp_tile_kernel *emulated) {
    for (uint64_t seed = 0; seed < SEQUENCES; seed++) {
        grid_sequence_def def = sequence_for(seed);
        def.kernel = kernel;
        def.emulated = emulated;
        def.unchecked = true;
        assert_int_equal(play_grid_sequence(def), plain_hashes[seed]);
    }
}

static void assert_native_agrees(rp_kernel kernel) {
    if (rp_choose_kernel(&kernel) != RP_OK) skip();
    assert_agrees_with_plain(kernel, nullptr);
}

#define KERNEL_TEST(name, check)                                                                   \
    static void name(void **) { check; }

KERNEL_TEST(neon_agrees, assert_native_agrees(RP_KERNEL_NEON))
KERNEL_TEST(avx2_agrees, assert_native_agrees(RP_KERNEL_AVX2))
KERNEL_TEST(avx512_agrees, assert_native_agrees(RP_KERNEL_AVX512))

#if defined(HAS_EMULATED_KERNELS)
extern const rp_tile_kernel emulated_avx512, emulated_neon;
KERNEL_TEST(emulated_neon_agrees, assert_agrees_with_plain(RP_KERNEL_PLAIN, &emulated_neon))
KERNEL_TEST(emulated_avx512_agrees, assert_agrees_with_plain(RP_KERNEL_PLAIN, &emulated_avx512))
#else
KERNEL_TEST(emulated_neon_agrees, skip())
KERNEL_TEST(emulated_avx512_agrees, skip())
#endif

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neon_agrees),
        cmocka_unit_test(avx2_agrees),
        cmocka_unit_test(avx512_agrees),
        cmocka_unit_test(emulated_neon_agrees),
        cmocka_unit_test(emulated_avx512_agrees),
    };
    return cmocka_run_group_tests(tests, play_plain, nullptr);
}
