#include "graph/landmarks.h"

#include "base/processor.h"

static int32_t greatest_rise(const int32_t *from, const int32_t *to, uint32_t width) {
    const uint32_t count =
        width / RP_LANDMARK_LANES * RP_LANDMARK_LANES; /* so no tail is compiled */
    int32_t rise = 0;
    for (uint32_t i = 0; i < count; i++) rise = RP_MAX(rise, to[i] - from[i]);
    return rise;
}

#if defined(RP_HAS_X86_KERNELS)
/* The same code, compiled for vectors that have a maximum. */
[[gnu::target("avx2"), gnu::flatten]] static int32_t
greatest_rise_with_avx2(const int32_t *from, const int32_t *to, uint32_t width) {
    return greatest_rise(from, to, width);
}
#define FASTEST                                                                                    \
    (rp_choose_kernel(&(rp_kernel){RP_KERNEL_AVX2}) == RP_OK ? greatest_rise_with_avx2             \
                                                             : greatest_rise)
#else
#define FASTEST greatest_rise
#endif

rp_graph_landmarks rp_graph_landmarks_make(uint32_t count) {
    const uint32_t blocks = (count + RP_LANDMARK_LANES - 1) / RP_LANDMARK_LANES;
    return (rp_graph_landmarks){.greatest_rise = FASTEST, .width = blocks * RP_LANDMARK_LANES};
}
